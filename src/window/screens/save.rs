use std::path::Path;

use egui::Ui;

use super::super::app::Request;
use super::super::saves::Saves;
use super::super::theme;

pub struct SaveDialog {
    name: String,
}

impl SaveDialog {
    pub fn new(name: String) -> Self {
        Self { name }
    }

    /// Returns whether it is still open.
    pub fn show(&mut self, ui: &Ui, saves: &Saves, request: &mut Option<Request>) -> bool {
        theme::dialog(ui, "Save the campaign", 560.0, |ui| {
            let caption = ui.label("A name, or the full path of a file:");
            let field = ui
                .add(egui::TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY))
                .labelled_by(caption.id);
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            let typed = Path::new(self.name.trim());
            let path = if typed.is_absolute() { typed.to_owned() } else { saves.path_for(&self.name) };
            let exists = path.exists();
            ui.label(if exists {
                theme::warning(format!("{} exists already.", path.display()))
            } else {
                theme::aside(path.display().to_string())
            });
            ui.add_enabled_ui(!self.name.trim().is_empty(), |ui| {
                let clicked =
                    theme::wide_button(ui, if exists { "Replace it" } else { "Save" }, true).clicked();
                if clicked || (entered && !exists && ui.is_enabled()) {
                    *request = Some(Request::SaveTo(path));
                }
            });
        })
    }
}
