//! Going back to an earlier week.

use egui::Ui;

use crate::campaign::earlier::EarlierTurn;
use crate::window::app::AppRequest;
use crate::window::theme;

/// Lists the turns that can be gone back to. Returns whether the dialog is still open.
pub fn show(ui: &Ui, weeks: &[EarlierTurn], request: &mut Option<AppRequest>) -> bool {
    let is_open = theme::dialog(ui, "Go back", 520.0, |ui| {
        ui.label(theme::aside(if weeks.is_empty() {
            "No earlier turn of this campaign is kept on this machine."
        } else {
            "A turn opens as it was kept, and the same orders bring the same dice. The present campaign stays among your saves."
        }));
        egui::ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
            for week in weeks {
                if theme::button(ui, &week.date).clicked() {
                    *request = Some(AppRequest::GoBack(week.path.clone()));
                }
            }
        });
    });
    is_open && request.is_none()
}
