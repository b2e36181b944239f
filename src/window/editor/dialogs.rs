//! The editor's dialogs: confirming a damaging change, resizing the map, and printing or exporting it.

use egui::Ui;

use super::{Editor, check};
use crate::campaign::{CampaignSetup, PrintJob, Viewer};
use crate::chart;
use crate::map::{MapEdge, tiled};
use crate::paper::{self, PaperSize, PrintableMap, PrintoutPage};
use crate::rules::editing::EditorDocument;
use crate::window::app::AppRequest;
use crate::window::file_request::{FileKind, FileRequest, WantedFile};
use crate::window::theme;

const MOST_WARNINGS_LISTED: usize = 8;

/// The dialog that is open over the editor.
pub enum EditorDialog {
    /// Lists what a change would break. `changed` replaces the document if the user accepts.
    ConfirmDamage {
        warnings: Vec<String>,
        changed: Box<EditorDocument>,
    },
    Resize,
    Export,
}

impl Editor {
    pub(super) fn show_dialog(&mut self, ui: &Ui, paper: &mut PaperSize) -> Option<AppRequest> {
        let dialog = self.dialog.take()?;
        let mut request = None;
        let is_open = match &dialog {
            EditorDialog::ConfirmDamage { warnings, changed } => self.confirm_damage(ui, warnings, changed),
            EditorDialog::Resize => theme::dialog(ui, "Resize the map", 440.0, |ui| self.resize_buttons(ui)),
            EditorDialog::Export => {
                theme::dialog(ui, "Print or export", 620.0, |ui| request = self.export_buttons(ui, paper))
            }
        };
        // Resizing may have opened a request for confirmation, which then replaces the resizing dialog.
        if is_open && self.dialog.is_none() {
            self.dialog = Some(dialog);
        }
        ui.ctx().request_repaint_after_secs(if self.dialog.is_none() { 0.0 } else { 3_600.0 });
        request
    }

    /// Asks whether to make a damaging change. Returns whether the dialog is still open.
    fn confirm_damage(&mut self, ui: &Ui, warnings: &[String], changed: &EditorDocument) -> bool {
        let mut is_answered = false;
        let is_open = theme::dialog(ui, "That would break something", 560.0, |ui| {
            for warning in warnings.iter().take(MOST_WARNINGS_LISTED) {
                ui.label(theme::warning(warning));
            }
            if warnings.len() > MOST_WARNINGS_LISTED {
                ui.label(theme::warning(format!("And {} more.", warnings.len() - MOST_WARNINGS_LISTED)));
            }
            ui.columns(2, |columns| {
                if theme::wide_button(&mut columns[0], "Change it anyway", false).clicked() {
                    self.document = changed.clone();
                    is_answered = true;
                }
                if theme::wide_button(&mut columns[1], "Leave it as it was", false).clicked() {
                    is_answered = true;
                }
            });
        });
        is_open && !is_answered
    }

    fn resize_buttons(&mut self, ui: &mut Ui) {
        let draft = self.document.draft();
        ui.label(format!("It is {} by {} hexes.", draft.columns, draft.rows));
        for edge in MapEdge::ALL {
            let line = if matches!(edge, MapEdge::North | MapEdge::South) { "row" } else { "column" };
            let side = format!("{edge:?}").to_lowercase();
            ui.horizontal(|ui| {
                if theme::button(ui, &format!("Add a {line} in the {side}")).clicked() {
                    self.resize(edge, 1);
                }
                if theme::button(ui, &format!("Take one from the {side}")).clicked() {
                    self.resize(edge, -1);
                }
            });
        }
        ui.label(theme::aside("A change in the west also adds a row, since every other column must drop to keep its neighbours."));
    }

    fn resize(&mut self, edge: MapEdge, by: i16) {
        let Some(changed) = self.document.resized(edge, by) else { return };
        let sites = self.document.draft().sites.iter();
        let lost = sites.filter(|site| changed.draft().site_named(&site.name).is_none());
        let warnings = lost.map(|site| format!("{} would fall off the map.", site.name)).collect();
        self.propose(warnings, changed);
        self.hills_under_woods.clear();
        self.tools.place = None;
    }

    fn export_buttons(&self, ui: &mut Ui, paper: &mut PaperSize) -> Option<AppRequest> {
        let sizes = PaperSize::ALL.iter().map(|&size| (size, size.spelling()));
        theme::fact(ui, "Paper", |ui| ui.horizontal(|ui| theme::choice(ui, paper, sizes)));
        let mut request = None;
        for (label, format, is_tiled) in [
            ("A PDF, on one sheet…", FileKind::PDF, false),
            ("A PDF, about an inch to a hex…", FileKind::PDF, true),
            ("A PNG…", FileKind::PNG, false),
        ] {
            if theme::wide_button(ui, label, false).clicked() {
                let job = PrintJob { paper: *paper, is_tiled, ..PrintJob::default() };
                request = Some(self.print(job, format));
            }
        }
        if theme::wide_button(ui, "A map for Tiled…", false).clicked() {
            request = Some(self.export_to_tiled());
        }
        request
    }

    fn export_to_tiled(&self) -> AppRequest {
        let draft = self.document.draft().clone();
        let wanted = WantedFile::new_file(FileKind::TILED_MAP, self.document.title());
        FileRequest::to_write("Export to Tiled", wanted, "It is ready for Tiled.", move |path| {
            tiled::export(&draft, path, |terrain| chart::wash(terrain).0)
        })
        .or_by_command("musket map convert MAP FILE.tmx")
        .into()
    }

    fn print(&self, job: PrintJob, format: FileKind) -> AppRequest {
        let pages = self.pages_with_forces(job).unwrap_or_else(|| self.pages_of_the_bare_map(job));
        let (name_ending, option) = if job.is_tiled { (", tiled", " --tiled") } else { ("", "") };
        let wanted = WantedFile::new_file(format, &format!("{}{name_ending}", self.document.title()));
        FileRequest::to_write("Print the map", wanted, "It is ready to print.", move |path| {
            paper::write(&pages, path)
        })
        .or_by_command(format!("musket print MAP{option} -o {}", format.file_name("FILE")))
        .into()
    }

    /// The map with every force at its starting place. `None` unless the scenario can be played.
    fn pages_with_forces(&self, job: PrintJob) -> Option<Vec<PrintoutPage>> {
        let (scenario, _) = self.document.playable()?.ok()?;
        let game = scenario.start(&CampaignSetup::default()).ok()?;
        game.print(job, Viewer::Umpire).ok()
    }

    fn pages_of_the_bare_map(&self, job: PrintJob) -> Vec<PrintoutPage> {
        let map = self.document.draft().map();
        let plan = PrintableMap {
            map: &map,
            notes: &self.document.draft().notes,
            politics: check::politics(&self.document, &map),
            chits: Vec::new(),
            caption: self.document.title().into(),
        };
        if job.is_tiled { plan.tiled(job.paper) } else { vec![plan.on_one_sheet(job.paper)] }
    }
}
