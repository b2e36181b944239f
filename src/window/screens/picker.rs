//! Choosing a file: by walking the folders, by typing its path, or by dropping it on the window.

use std::fs;
use std::path::{Path, PathBuf};

use egui::Ui;

use crate::window::theme;

const MOST_LISTED: usize = 500;

pub struct Picker {
    endings: &'static [&'static str],
    folder: PathBuf,
    /// Each with whether it is a file, so that folders come first.
    entries: Vec<(bool, String)>,
    typed: String,
}

impl Picker {
    /// It starts in `folder`, or the nearest above it that exists.
    pub fn new(folder: &Path, endings: &'static [&'static str]) -> Self {
        let folder = std::path::absolute(folder.ancestors().find(|it| it.is_dir()).unwrap_or(Path::new(".")))
            .unwrap_or_default();
        let entry = |entry: fs::DirEntry| {
            let (name, is_file) = (entry.file_name().into_string().ok()?, !entry.path().is_dir());
            let is_wanted = !is_file || endings.iter().any(|ending| name.to_lowercase().ends_with(ending));
            (is_wanted && !name.starts_with('.')).then_some((is_file, name))
        };
        let mut entries: Vec<_> = fs::read_dir(&folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(entry)
            .take(MOST_LISTED)
            .collect();
        entries.sort_by_key(|(is_file, name)| (*is_file, name.to_lowercase()));
        Self { endings, folder, entries, typed: String::new() }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let mut chosen = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        ui.label(theme::aside(self.folder.display().to_string()));
        ui.horizontal(|ui| {
            let folders = directories::UserDirs::new();
            let usual = [
                ("Up a folder", self.folder.parent()),
                ("Home", folders.as_ref().map(|it| it.home_dir())),
                ("Downloads", folders.as_ref().and_then(|it| it.download_dir())),
            ];
            for (label, folder) in usual.into_iter().filter_map(|(label, folder)| Some((label, folder?))) {
                chosen = theme::button(ui, label).clicked().then(|| folder.to_owned()).or(chosen.take());
            }
        });
        egui::ScrollArea::vertical()
            .id_salt(&self.folder)
            .auto_shrink(false)
            .max_height(260.0)
            .min_scrolled_height(260.0)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (is_file, name) in &self.entries {
                    if theme::link(ui, &if *is_file { name.clone() } else { format!("{name}/") }).clicked() {
                        chosen = Some(self.folder.join(name));
                    }
                }
                if self.entries.iter().all(|(is_file, _)| !is_file) {
                    ui.label(theme::aside(format!("No {} file is here.", self.endings[0])));
                }
            });
        ui.separator();
        ui.horizontal(|ui| {
            let caption = ui.label("Or its path:");
            let field = ui
                .add(egui::TextEdit::singleline(&mut self.typed).desired_width(ui.available_width() - 80.0))
                .labelled_by(caption.id);
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if (theme::button(ui, "Open").clicked() || is_entered) && !self.typed.trim().is_empty() {
                chosen = Some(self.folder.join(self.typed.trim().trim_matches('"')));
            }
        });
        if let Some(folder) = chosen.take_if(|path| path.is_dir()) {
            *self = Self::new(&folder, self.endings);
        }
        chosen
    }
}
