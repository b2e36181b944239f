use egui::Ui;

use crate::window::app::Request;
use crate::window::file_request::{FileKind, FileRequest, Wanted};
use crate::window::saves::{Listed, Saves};
use crate::window::theme;

pub struct LoadDialog {
    saves: Vec<Listed>,
}

impl LoadDialog {
    pub fn new(saves: &Saves) -> Self {
        Self { saves: saves.list() }
    }

    /// Returns whether it is still open.
    pub fn show(&mut self, ui: &Ui, request: &mut Option<Request>) -> bool {
        theme::dialog(ui, "Load a campaign", 640.0, |ui| {
            ui.label(theme::aside(if self.saves.is_empty() {
                "Nothing has been saved yet."
            } else {
                "Your autosaves, and the files that you have lately saved or opened."
            }));
            egui::ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
                for save in &self.saves {
                    let sides = egui::Sides::new().height(26.0);
                    let (name, _) = sides.show(
                        ui,
                        |ui| theme::button(ui, &save.name).on_hover_text(save.path.display().to_string()),
                        |ui| ui.label(theme::aside(save.when())),
                    );
                    if name.clicked() {
                        *request = Some(Request::Open(save.path.clone()));
                    }
                }
            });
            ui.separator();
            if theme::wide_button(ui, "Open a save or a briefing…", false).clicked() {
                let wanted = Wanted::Existing(FileKind::ANY_CAMPAIGN);
                let file =
                    FileRequest::new("Open a save or a briefing", wanted, |path| Some(Request::Open(path)));
                *request = Some(file.or_by_command("musket FILE").into());
            }
        })
    }
}
