//! The editor's dialogs.

use egui::Ui;

use super::Editor;
use crate::campaign::{PrintJob, Setup, Viewer};
use crate::chart;
use crate::map::{Edge, tiled};
use crate::paper::{self, Page, Plan, Size};
use crate::rules::work::Work;
use crate::window::app::Request;
use crate::window::file_request::{FileKind, FileRequest, Wanted};
use crate::window::theme;

pub enum Dialog {
    /// What a change would break, and the work with that change made.
    Breakage(Vec<String>, Box<Work>),
    Resize,
    Export,
}

impl Editor {
    pub(super) fn show_dialog(&mut self, ui: &Ui, paper: &mut Size) -> Option<Request> {
        let mut dialog = self.dialog.take()?;
        let mut is_done = false;
        let mut request = None;
        let is_open = match &mut dialog {
            Dialog::Breakage(harms, changed) => {
                theme::dialog(ui, "That would break something", 560.0, |ui| {
                    harms.iter().take(8).for_each(|harm| drop(ui.label(theme::warning(harm))));
                    if harms.len() > 8 {
                        ui.label(theme::warning(format!("And {} more.", harms.len() - 8)));
                    }
                    ui.columns(2, |columns| {
                        if theme::wide_button(&mut columns[0], "Change it anyway", false).clicked() {
                            self.work = (**changed).clone();
                            is_done = true;
                        }
                        is_done |= theme::wide_button(&mut columns[1], "Leave it as it was", false).clicked();
                    });
                })
            }
            Dialog::Resize => theme::dialog(ui, "Resize the map", 440.0, |ui| self.resize(ui)),
            Dialog::Export => theme::dialog(ui, "Print or export", 620.0, |ui| {
                theme::fact(ui, "Paper", |ui| {
                    ui.horizontal(|ui| {
                        theme::choice(ui, paper, Size::ALL.iter().map(|&size| (size, size.spelling())))
                    })
                });
                for (label, format, is_tiled) in [
                    ("A PDF, on one sheet…", FileKind::PDF, false),
                    ("A PDF, about an inch to a hex…", FileKind::PDF, true),
                    ("A PNG…", FileKind::PNG, false),
                ] {
                    if theme::wide_button(ui, label, false).clicked() {
                        request = Some(
                            self.print(PrintJob { paper: *paper, is_tiled, ..PrintJob::default() }, format),
                        );
                    }
                }
                if theme::wide_button(ui, "A map for Tiled…", false).clicked() {
                    request = Some(self.export_to_tiled());
                }
            }),
        };
        if is_open && !is_done && self.dialog.is_none() {
            self.dialog = Some(dialog);
        }
        ui.ctx().request_repaint_after_secs(if self.dialog.is_none() { 0.0 } else { 3_600.0 });
        request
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
                    self.hills = Vec::new();
                    self.tools.place = None;
                }
            });
        }
        ui.label(theme::aside("A change in the west also adds a row, since every other column must drop to keep its neighbours."));
    }

    fn export_to_tiled(&self) -> Request {
        let map = self.work.map.clone();
        let wanted = Wanted::new_file(FileKind::TILED_MAP, self.work.title());
        FileRequest::to_write("Export to Tiled", wanted, "It is ready for Tiled.", move |path| {
            tiled::export(&map, path, |terrain| chart::wash(terrain).0)
        })
        .or_by_command("musket map convert MAP FILE.tmx")
        .into()
    }

    fn print(&self, job: PrintJob, format: FileKind) -> Request {
        let pages = self.pages(job);
        let (name_ending, option) = if job.is_tiled { (", tiled", " --tiled") } else { ("", "") };
        let wanted = Wanted::new_file(format, &format!("{}{name_ending}", self.work.title()));
        FileRequest::to_write("Print the map", wanted, "It is ready to print.", move |path| {
            paper::write(&pages, path)
        })
        .or_by_command(format!("musket print MAP{option} -o {}", format.file_name("FILE")))
        .into()
    }

    /// With its forces, if it is ready to play.
    fn pages(&self, job: PrintJob) -> Vec<Page> {
        let map = self.work.map.map();
        let game = self.work.playable().and_then(|read| read.ok()?.0.start(&Setup::default()).ok());
        game.and_then(|game| game.print(job, Viewer::Umpire).ok()).unwrap_or_else(|| {
            let plan = Plan {
                map: &map,
                politics: super::survey::politics(&self.work, &map),
                chits: Vec::new(),
                caption: self.work.title().into(),
            };
            if job.is_tiled { plan.tiled(job.paper) } else { vec![plan.on_one_sheet(job.paper)] }
        })
    }
}
