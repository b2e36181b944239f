use egui::Ui;

use super::super::{
    app::Request,
    saves::{Listed, Saves},
    theme,
};

pub struct LoadDialog {
    folder: String,
    saves: Vec<Listed>,
    typed: String,
}

impl LoadDialog {
    pub fn new(saves: &Saves) -> Self {
        Self { folder: saves.0.display().to_string(), saves: saves.list(), typed: String::new() }
    }

    /// Returns whether it is still open.
    pub fn show(&mut self, ui: &Ui, request: &mut Option<Request>) -> bool {
        theme::dialog(ui, "Load a campaign", 640.0, |ui| {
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
            ui.horizontal(|ui| {
                let caption = ui.label("Or the path of a file:");
                let field = ui
                    .add(egui::TextEdit::singleline(&mut self.typed).desired_width(390.0))
                    .labelled_by(caption.id);
                let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
                if (theme::button(ui, "Open").clicked() || entered) && !self.typed.trim().is_empty() {
                    *request = Some(Request::Load(self.typed.trim().trim_matches('"').into()));
                }
            });
        })
    }
}
