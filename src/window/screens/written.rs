//! The card that says where a file has gone, and offers to open it.

use std::path::PathBuf;

use egui::{Align2, RichText, Ui, vec2};

use crate::window::app::AppRequest;
use crate::window::theme;

/// The card that says where a file has just been written, and offers to open the file or its folder.
pub struct FileWrittenCard {
    pub remark: String,
    /// The file or the folder that was written.
    pub path: PathBuf,
    /// Whether to offer to open the file in another program. False for a save or a map, which the game has open.
    pub can_be_opened: bool,
}

impl FileWrittenCard {
    /// Returns whether the card is still open. Any click outside the card closes it.
    pub fn show(&self, ui: &Ui, request: &mut Option<AppRequest>) -> bool {
        // The card is drawn above any dialog, which would otherwise take the card's clicks.
        let area = egui::Area::new("written".into())
            .order(egui::Order::Tooltip)
            .anchor(Align2::CENTER_TOP, vec2(-theme::SIDE_PANEL_WIDTH / 2.0, 96.0))
            .sense(egui::Sense::click());
        let card = area.show(ui.ctx(), |ui| {
            theme::card().inner_margin(14).show(ui, |ui| {
                ui.set_width(520.0);
                ui.label(RichText::new(&self.remark).size(19.0).color(theme::NAVY));
                ui.add(egui::Label::new(theme::aside(self.path.display().to_string())).selectable(true));
                ui.horizontal(|ui| self.buttons(ui, request)).inner
            })
        });
        let is_passed_over = ui
            .input(|input| input.pointer.any_pressed() || input.key_pressed(egui::Key::Escape))
            && !card.response.contains_pointer();
        !(card.inner.inner || is_passed_over)
    }

    /// Returns whether Dismiss was clicked.
    fn buttons(&self, ui: &mut Ui, request: &mut Option<AppRequest>) -> bool {
        let is_a_folder = self.path.is_dir();
        let folder = self.path.parent().filter(|_| !is_a_folder).unwrap_or(&self.path);
        let offers = [
            (self.can_be_opened && !is_a_folder).then_some(("Open it", &*self.path)),
            Some((if is_a_folder { "Show the folder" } else { "Show its folder" }, folder)),
        ];
        for (label, path) in offers.into_iter().flatten() {
            if theme::button(ui, label).clicked() {
                *request = Some(AppRequest::OpenOutside(path.to_owned()));
            }
        }
        theme::link(ui, "Dismiss").clicked()
    }
}
