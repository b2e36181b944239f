//! Printing to a file.

use std::path::{Path, PathBuf};

use egui::{RichText, Ui};

use crate::campaign::{Campaign, PrintJob, Printable, Viewer};
use crate::files::{self, Problem, words};
use crate::paper::{self, Size};
use crate::window::theme;

const THINGS: [(Printable, &str); 9] = [
    (Printable::Map, "Map"),
    (Printable::Counters, "Counters"),
    (Printable::Orders, "Order sheet"),
    (Printable::BlankOrders, "Blank order sheet"),
    (Printable::Reference, "Quick reference"),
    (Printable::Briefing, "Briefing"),
    (Printable::Battle, "Battle briefing"),
    (Printable::Gazette, "Gazette"),
    (Printable::History, "History"),
];

pub struct PrintDialog {
    viewer: Viewer,
    job: PrintJob,
    ending: &'static str,
    folder: String,
    outcome: Option<Result<String, String>>,
}

/// Writes it in `folder`, named after what it is, whose it is and the date.
pub fn print(
    game: &dyn Campaign,
    job: PrintJob,
    viewer: Viewer,
    folder: &Path,
    ending: &str,
) -> Result<PathBuf, Problem> {
    let thing = THINGS.into_iter().find(|(thing, _)| *thing == job.what).map_or("", |(_, label)| label);
    let tiled = if job.is_tiled && job.what == Printable::Map { ", tiled" } else { "" };
    let path = folder.join(paper_name(game, &format!("{thing}{tiled}"), viewer, ending));
    let pages = game.print(job, viewer).map_err(|cause| Problem::new(path.display(), cause))?;
    files::make_folder(folder)?;
    paper::write(&pages, &path).map(|()| path)
}

pub fn paper_name(game: &dyn Campaign, thing: &str, viewer: Viewer, ending: &str) -> String {
    let whose = game
        .seats()
        .into_iter()
        .find(|it| viewer == Viewer::Country(it.country))
        .map(|it| format!("{}, ", it.name));
    format!(
        "{}, {}.{ending}",
        words::file_name(&(whose.unwrap_or_default() + thing)),
        game.position(viewer).date
    )
}

/// What has been written, or why not.
pub fn outcome(ui: &mut Ui, outcome: &Option<Result<String, String>>) {
    match outcome {
        Some(Ok(done)) => {
            drop(ui.add(egui::Label::new(RichText::new(done).color(theme::NAVY)).selectable(true)))
        }
        Some(Err(refusal)) => drop(ui.label(theme::warning(refusal))),
        None => {}
    }
}

impl PrintDialog {
    pub fn new(viewer: Viewer, folder: &Path) -> Self {
        Self {
            viewer,
            job: PrintJob::default(),
            ending: "pdf",
            folder: folder.display().to_string(),
            outcome: None,
        }
    }

    /// Returns whether it is still open.
    pub fn show(&mut self, ui: &Ui, game: &dyn Campaign, paper: &mut Size) -> bool {
        theme::dialog(ui, "Print", 660.0, |ui| {
            let is_secret = |thing: &Printable| {
                matches!(thing, Printable::Orders | Printable::Briefing | Printable::Battle)
            };
            let things =
                THINGS.into_iter().filter(|(thing, _)| self.viewer != Viewer::Umpire || !is_secret(thing));
            theme::fact(ui, "What", |ui| {
                ui.horizontal_wrapped(|ui| theme::choice(ui, &mut self.job.what, things))
            });
            if self.job.what == Printable::Map {
                let sizes = [(false, "One sheet, with the forces"), (true, "Tiled, an inch to a hex")];
                theme::fact(ui, "Size", |ui| {
                    ui.horizontal(|ui| theme::choice(ui, &mut self.job.is_tiled, sizes))
                });
            }
            theme::fact(ui, "Paper", |ui| {
                ui.horizontal(|ui| {
                    theme::choice(ui, paper, Size::ALL.iter().map(|&size| (size, size.spelling())))
                })
            });
            theme::fact(ui, "Format", |ui| {
                ui.horizontal(|ui| {
                    theme::choice(
                        ui,
                        &mut self.ending,
                        ["pdf", "png", "svg"].map(|it| (it, it.to_uppercase())),
                    )
                })
            });
            theme::fact(ui, "Folder", |ui| {
                ui.add(egui::TextEdit::singleline(&mut self.folder).desired_width(f32::INFINITY))
            });
            if theme::wide_button(ui, "Write the file", true).clicked() {
                let written = print(
                    game,
                    PrintJob { paper: *paper, ..self.job },
                    self.viewer,
                    Path::new(self.folder.trim()),
                    self.ending,
                );
                self.outcome = Some(
                    written.map(|path| format!("Written: {}", path.display())).map_err(|it| it.to_string()),
                );
            }
            outcome(ui, &self.outcome);
        })
    }
}
