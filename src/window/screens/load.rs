use egui::Ui;

use super::super::app::Request;
use super::super::saves::{Listed, Saves};
use super::super::theme;
use super::picker::Picker;

pub struct LoadDialog {
    folder: String,
    saves: Vec<Listed>,
    /// For a file that is somewhere else.
    picker: Option<Picker>,
}

impl LoadDialog {
    pub fn new(saves: &Saves) -> Self {
        Self { folder: saves.0.display().to_string(), saves: saves.list(), picker: None }
    }

    /// Returns whether it is still open.
    pub fn show(&mut self, ui: &Ui, request: &mut Option<Request>) -> bool {
        theme::dialog(ui, "Load a campaign", 640.0, |ui| {
            if let Some(picker) = &mut self.picker {
                return *request = picker.show(ui).map(Request::Load).or(request.take());
            }
            let state = if self.saves.is_empty() { "Nothing is saved yet in" } else { "Saved in" };
            ui.label(theme::aside(format!("{state} {}", self.folder)));
            egui::ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
                for save in &self.saves {
                    let sides = egui::Sides::new().height(26.0);
                    let (name, _) = sides.show(
                        ui,
                        |ui| theme::button(ui, &save.name),
                        |ui| ui.label(theme::aside(save.when())),
                    );
                    if name.clicked() {
                        *request = Some(Request::Load(save.path.clone()));
                    }
                }
            });
            ui.separator();
            if theme::button(ui, "A save or a briefing in another folder…").clicked() {
                self.picker = Some(Picker::new(".".as_ref(), &[".save"]));
            }
        })
    }
}
