//! The editor's dialogs.

use std::path::Path;

use egui::Ui;

use super::Editor;
use super::tracing::Tracing;
use crate::campaign::{PrintJob, Setup, Viewer};
use crate::chart;
use crate::files::{self, Problem, words};
use crate::map::{Edge, tiled};
use crate::paper::{self, Plan, Size};
use crate::rules::work::{Files, Work};
use crate::window::screens::picker::Picker;
use crate::window::screens::print;
use crate::window::{fields, theme};

pub enum Dialog {
    /// What a change would break, and the work with that change made.
    Breakage(Vec<String>, Box<Work>),
    SaveAs(String),
    Resize,
    Picture(Picker),
    Export(Option<Result<String, String>>),
}

impl Editor {
    pub(super) fn show_dialog(&mut self, ui: &Ui, paper: &mut Size) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let mut is_done = false;
        let is_open = match &mut dialog {
            Dialog::Breakage(harms, changed) => {
                theme::dialog(ui, "That would break something", 560.0, |ui| {
                    harms.iter().take(8).for_each(|harm| drop(ui.label(theme::warning(harm))));
                    if harms.len() > 8 {
                        ui.label(theme::warning(format!("And {} more.", harms.len() - 8)));
                    }
                    ui.columns(2, |columns| {
                        if theme::wide_button(&mut columns[0], "Change it anyway", false).clicked() {
                            (self.work, is_done) = ((**changed).clone(), true);
                        }
                        is_done |= theme::wide_button(&mut columns[1], "Leave it as it was", false).clicked();
                    });
                })
            }
            Dialog::SaveAs(name) => {
                theme::dialog(ui, "Save the map", 620.0, |ui| is_done = self.name_the_files(ui, name))
            }
            Dialog::Resize => theme::dialog(ui, "Resize the map", 440.0, |ui| self.resize(ui)),
            Dialog::Picture(picker) => theme::dialog(ui, "A picture to trace", 680.0, |ui| {
                match picker.show(ui).map(|path| Tracing::open(&path, ui.ctx())) {
                    Some(Ok(tracing)) => (self.tracing, is_done) = (Some(tracing), true),
                    Some(Err(problem)) => self.trouble = Some(problem.to_string()),
                    None => {}
                }
            }),
            Dialog::Export(outcome) => theme::dialog(ui, "Print or export", 620.0, |ui| {
                theme::fact(ui, "Paper", |ui| {
                    ui.horizontal(|ui| {
                        theme::choice(ui, paper, Size::ALL.iter().map(|&size| (size, size.spelling())))
                    })
                });
                for (label, ending) in [
                    ("A PDF, on one sheet", ".pdf"),
                    ("A PDF, about an inch to a hex", ", tiled.pdf"),
                    ("A PNG", ".png"),
                    ("A map for Tiled", ".tmx"),
                ] {
                    if theme::wide_button(ui, label, false).clicked() {
                        let path = |name: &str| self.home.join("papers").join(format!("{name}{ending}"));
                        // An earlier one may have been worked on since.
                        let path = path(&words::free_name(&words::file_name(self.work.title()), |name| {
                            path(name).exists()
                        }));
                        *outcome = Some(
                            self.export(&path, *paper)
                                .map(|()| format!("Written: {}", path.display()))
                                .map_err(|it| it.to_string()),
                        );
                    }
                }
                print::outcome(ui, outcome);
            }),
        };
        if is_open && !is_done && self.dialog.is_none() {
            self.dialog = Some(dialog);
        }
        ui.ctx().request_repaint_after_secs(if self.dialog.is_none() { 0.0 } else { 3_600.0 });
    }

    fn name_the_files(&mut self, ui: &mut Ui, name: &mut String) -> bool {
        ui.label("A name, or a full path. A scenario that is saved by name is offered under New campaign.");
        fields::text(ui, "File", name, f32::INFINITY);
        let files = Files::named(name, &self.home.join("scenarios"));
        for path in files.of(&self.work) {
            ui.label(if path.exists() {
                theme::warning(format!("{} exists already.", path.display()))
            } else {
                theme::aside(path.display().to_string())
            });
        }
        let label = if files.of(&self.work).any(|path| path.exists()) { "Replace it" } else { "Save" };
        ui.add_enabled_ui(!name.trim().is_empty(), |ui| theme::wide_button(ui, label, true)).inner.clicked()
            && self.save_to(files)
    }

    fn resize(&mut self, ui: &mut Ui) {
        ui.label(format!("It is {} by {} hexes.", self.work.map.columns, self.work.map.rows));
        for edge in Edge::ALL {
            let line = if matches!(edge, Edge::North | Edge::South) { "row" } else { "column" };
            let side = format!("{edge:?}").to_lowercase();
            ui.horizontal(|ui| {
                let clicked =
                    [(1, format!("Add a {line} in the {side}")), (-1, format!("Take one from the {side}"))]
                        .map(|(by, label)| theme::button(ui, &label).clicked().then_some(by));
                if let Some(changed) =
                    clicked.into_iter().flatten().find_map(|by| self.work.resized(edge, by))
                {
                    let lost = self
                        .work
                        .map
                        .sites
                        .iter()
                        .filter(|site| changed.map.site_named(&site.name).is_none());
                    self.propose(
                        lost.map(|site| format!("{} would fall off the map.", site.name)).collect(),
                        changed,
                    );
                    (self.hills, self.tools.place) = (Vec::new(), None);
                }
            });
        }
        ui.label(theme::aside("A change in the west also adds a row, since every other column must drop to keep its neighbours."));
    }

    /// With its forces, if it is ready to play.
    fn export(&self, path: &Path, paper: Size) -> Result<(), Problem> {
        files::make_folder(path.parent().unwrap_or(path))?;
        let name = path.to_string_lossy();
        if name.ends_with(".tmx") {
            return tiled::export(&self.work.map, path, |terrain| chart::wash(terrain).0);
        }
        let (job, map) = (
            PrintJob { paper, is_tiled: name.ends_with(", tiled.pdf"), ..PrintJob::default() },
            self.work.map.map(),
        );
        let game = self.work.playable().and_then(|read| read.ok()?.0.start(&Setup::default()).ok());
        let pages = game.and_then(|game| game.print(job, Viewer::Umpire).ok()).unwrap_or_else(|| {
            let plan = Plan {
                map: &map,
                politics: super::survey::politics(&self.work, &map),
                chits: Vec::new(),
                caption: self.work.title().into(),
            };
            if job.is_tiled { plan.tiled(paper) } else { vec![plan.on_one_sheet(paper)] }
        });
        paper::write(&pages, path)
    }
}
