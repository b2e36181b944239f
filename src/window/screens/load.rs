use egui::Ui;

use crate::campaign::earlier::EarlierTurn;
use crate::campaign::saves::{ListedSave, SavesFolder};
use crate::window::app::AppRequest;
use crate::window::file_request::{FileKind, FileRequest, WantedFile};
use crate::window::theme;

/// The dialog that lists saves to open.
pub struct LoadDialog {
    saves: Vec<ListedSave>,
}

impl LoadDialog {
    pub fn new(saves: &SavesFolder) -> Self {
        Self { saves: saves.list() }
    }

    /// Returns whether the dialog is still open.
    pub fn show(&mut self, ui: &Ui, request: &mut Option<AppRequest>) -> bool {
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
                        *request = Some(AppRequest::Open(save.path.clone()));
                    }
                }
            });
            ui.separator();
            if theme::wide_button(ui, "Open a save or a briefing…", false).clicked() {
                let wanted = WantedFile::Existing(FileKind::ANY_CAMPAIGN);
                let file = FileRequest::new("Open a save or a briefing", wanted, |path| {
                    Some(AppRequest::Open(path))
                });
                *request = Some(file.or_by_command("musket FILE").into());
            }
        })
    }
}

/// Says why a save cannot be opened, and offers the sound copies that are kept of it.
pub struct DamagedSaveDialog {
    pub cause: String,
    pub copies: Vec<EarlierTurn>,
}

impl DamagedSaveDialog {
    /// Returns whether the dialog is still open.
    pub fn show(&self, ui: &Ui, request: &mut Option<AppRequest>) -> bool {
        theme::dialog(ui, "That save cannot be opened", 640.0, |ui| {
            ui.label(&self.cause);
            ui.label(theme::aside(
                "Sound copies of it are kept. Opening one leaves the damaged file as it is.",
            ));
            egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                for copy in &self.copies {
                    if theme::button(ui, &copy.date).clicked() {
                        *request = Some(AppRequest::GoBack(copy.path.clone()));
                    }
                }
            });
        })
    }
}
