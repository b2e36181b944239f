//! The warning that is shown before unsaved play is abandoned.

use egui::Ui;

use crate::window::app::AppRequest;
use crate::window::theme;

/// The dialog that asks "Save before leaving?".
pub struct LeaveDialog {
    pub warning: String,
    /// The request that would abandon the unsaved play, which is carried out once the player has answered.
    pub wish: Option<Box<AppRequest>>,
}

impl LeaveDialog {
    /// Returns whether the dialog is still open.
    pub fn show(&mut self, ui: &Ui, request: &mut Option<AppRequest>) -> bool {
        let is_open = theme::dialog(ui, "Save before leaving?", 600.0, |ui| {
            ui.label(&self.warning);
            ui.columns(2, |columns| {
                if theme::wide_button(&mut columns[0], "Save", true).clicked() {
                    *request = self.wish.take().map(AppRequest::SaveAndThen);
                }
                columns[1].spacing_mut().button_padding.y = 11.0;
                if theme::wide_button(&mut columns[1], "Leave without saving", false).clicked() {
                    *request = self.wish.take().map(AppRequest::Anyway);
                }
            });
        });
        is_open && self.wish.is_some()
    }
}
