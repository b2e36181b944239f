//! The editor of maps and scenarios.
//!
//! Panels and pointer strokes change the document directly, and each frame redraws whatever differs from the last.
//! A change enters the undo history once the user has released the mouse button or left the text field.

mod canvas;
mod check;
mod damage;
mod dialogs;
mod history;
mod palette;
mod panels;
pub mod place_picking;
mod playtest;
mod scenario;
mod start;
pub mod steps;
pub mod tools;
mod tracing;
mod world_picker;

use std::path::{Path, PathBuf};

use egui::{Pos2, Ui};

use self::canvas::EditorCanvas;
use self::check::BackgroundDocumentChecker;
use self::dialogs::EditorDialog;
use self::history::UndoHistory;
use self::scenario::ScenarioPanel;
pub use self::start::{EditorStart, MakeAMapDialog};
use self::steps::EditorTab;
use self::tools::EditorTools;
use self::tracing::TracingImage;
use super::app::AppRequest;
use super::chart_view::MapCamera;
use super::file_request::{FileKind, PendingFileChoice, WantedFile};
use super::probe;
use super::settings::Settings;
use crate::files::Problem;
use crate::map::{Hex, MapFeatureKind, Terrain};
use crate::rules::editing::{DocumentFiles, EditorDocument};
use crate::rules::recovery::RecoveryCopy;

/// The screen on which a map is drawn and a scenario is made for it.
pub struct Editor {
    pub document: EditorDocument,
    history: UndoHistory<EditorDocument>,
    /// The document as it was last saved or opened. `None` if it has never been in a file.
    saved: Option<EditorDocument>,
    files: DocumentFiles,
    recovery: RecoveryCopy,
    /// Whether the document was restored from its recovery copy.
    is_recovered: bool,
    step: EditorTab,
    tools: EditorTools,
    canvas: EditorCanvas,
    /// The document as it was when the mouse button went down. Each frame applies the whole stroke to a copy of it.
    before_the_stroke: Option<EditorDocument>,
    check: BackgroundDocumentChecker,
    scenario_panel: ScenarioPanel,
    dialog: Option<EditorDialog>,
    tracing: Option<TracingImage>,
    /// Receives the image file that the user picks to trace a map from.
    file_to_trace: PendingFileChoice,
    /// Hill hexes that the last stroke of woods crossed. The panel offers to turn them into wooded hills.
    hills_under_woods: Vec<Hex>,
    /// An error message that has yet to be shown to the user.
    complaint: Option<String>,
}

impl Editor {
    pub fn new(EditorStart { document, files, is_saved, recovery }: EditorStart, home: &Path) -> Self {
        let mut check = BackgroundDocumentChecker::default();
        check.is_due = true;
        Self {
            is_recovered: recovery.is_some(),
            recovery: recovery.unwrap_or_else(|| RecoveryCopy::fresh(home, document.title())),
            history: UndoHistory::new(document.clone()),
            saved: is_saved.then(|| document.clone()),
            canvas: EditorCanvas::new(document.draft()),
            step: EditorTab::Draw(MapFeatureKind::Sea),
            document,
            files,
            tools: EditorTools::default(),
            check,
            scenario_panel: ScenarioPanel::default(),
            dialog: None,
            before_the_stroke: None,
            tracing: None,
            file_to_trace: PendingFileChoice::default(),
            hills_under_woods: Vec::new(),
            complaint: None,
        }
    }

    pub fn chart(&self) -> &MapCamera {
        &self.canvas.chart
    }

    pub fn show(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<AppRequest> {
        let from_bar = self.top_bar(ui);
        let from_panel = self.side_panel(ui);
        let (response, has_stroke_ended) = self.canvas.follow_the_pointer(ui);
        self.apply_the_stroke();
        let ended_stroke = self.canvas.stroke.as_ref().filter(|_| has_stroke_ended);
        let clicked = ended_stroke.and_then(|stroke| stroke.0.last().copied()).map(Hex::nearest);
        if has_stroke_ended {
            self.finish_the_stroke();
            ui.ctx().request_repaint();
        }
        let from_dialog = self.show_dialog(ui, &mut settings.paper);
        self.open_any_image_to_trace(ui);
        place_picking::end_the_frame(&ui.painter_at(self.chart().area()), self.chart(), clicked);
        self.paint(ui, response.hover_pos());
        self.record_a_finished_change(ui);
        self.poll_the_check(ui);
        probe::mark(ui.ctx(), || format!("changes {}.", self.history.len()), Pos2::ZERO);
        from_bar.or(from_panel).or(from_dialog).or_else(|| self.complaint.take().map(AppRequest::Complain))
    }

    fn open_any_image_to_trace(&mut self, ui: &Ui) {
        let Some(path) = self.file_to_trace.take() else { return };
        match TracingImage::open(&path, ui.ctx()) {
            Ok(image) => self.tracing = Some(image),
            Err(problem) => self.complaint = Some(problem.to_string()),
        }
    }

    fn paint(&mut self, ui: &Ui, pointer: Option<Pos2>) {
        // While the user is asked to confirm a damaging change, the map previews that change.
        let shown = match &self.dialog {
            Some(EditorDialog::ConfirmDamage { changed, .. }) => &**changed,
            _ => &self.document,
        };
        self.canvas.draw(shown.draft());
        let painter = ui.painter_at(self.chart().area());
        if let Some(image) = &self.tracing {
            image.paint(&painter, self.chart());
        }
        self.canvas.annotate(&painter, &self.document, self.step, &self.tools, &self.check.problems, pointer);
    }

    fn record_a_finished_change(&mut self, ui: &Ui) {
        let is_typing = ui.ctx().text_edit_focused();
        let is_under_way =
            self.canvas.stroke.is_some() || is_typing || ui.input(|input| input.pointer.any_down());
        if !is_under_way && self.history.record(&self.document) {
            self.check.is_due = true;
        }
        // Typed text is checked at each key, although it enters the undo history only when the field is left.
        if is_typing && ui.input(|input| !input.keys_down.is_empty()) {
            self.check.is_due = true;
        }
    }

    fn poll_the_check(&mut self, ui: &Ui) {
        let recovery = (self.check.is_due && self.has_unsaved_changes()).then_some(&self.recovery);
        if let Some(politics) = self.check.poll(&self.document, recovery) {
            self.canvas.chart.sheets.set_politics(politics);
            ui.ctx().request_repaint();
        }
        if self.check.is_busy() {
            ui.ctx().request_repaint();
        }
    }

    fn apply_the_stroke(&mut self) {
        let Some(stroke) = &self.canvas.stroke else { return };
        if self.before_the_stroke.is_none() {
            self.tools.place_before_the_stroke = self.tools.place;
        }
        self.document = self.before_the_stroke.get_or_insert_with(|| self.document.clone()).clone();
        self.tools.apply(self.step, stroke, &mut self.document);
    }

    fn finish_the_stroke(&mut self) {
        let Some(stroke) = self.canvas.stroke.take() else { return };
        let Some(before) = self.before_the_stroke.take() else { return };
        self.canvas.chart.ringed = None;
        self.hills_under_woods.clear();
        if matches!(self.step, EditorTab::Draw(MapFeatureKind::Woods | MapFeatureKind::HillsAndWoods))
            && !self.tools.rubs_out
        {
            let mut hills = self.tools.covered(before.draft(), &stroke);
            hills.retain(|&hex| before.draft().terrain(hex) == Terrain::Hills);
            hills.sort();
            hills.dedup();
            self.hills_under_woods = hills;
        }
        // Text that was typed before the stroke began becomes a separate step in the undo history.
        if self.history.record(&before) {
            self.check.is_due = true;
        }

        let changed = std::mem::replace(&mut self.document, before);
        let warnings = match self.step {
            // Removing a bridge breaks a road, which is an earlier layer, so every layer is examined.
            EditorTab::Draw(MapFeatureKind::Bridges) => {
                damage::to_the_map(self.document.draft(), changed.draft(), None)
            }
            EditorTab::Draw(layer) => damage::to_the_map(self.document.draft(), changed.draft(), Some(layer)),
            _ => Vec::new(),
        };
        self.propose(warnings, changed);
    }

    /// Adopts the changed document, or first asks the user if the change would damage the map or the scenario.
    fn propose(&mut self, mut warnings: Vec<String>, mut changed: EditorDocument) {
        warnings.extend(damage::to_the_scenario(&self.document, &mut changed));
        if warnings.is_empty() {
            self.document = changed;
        } else {
            self.dialog = Some(EditorDialog::ConfirmDamage { warnings, changed: Box::new(changed) });
        }
    }

    fn go_to(&mut self, step: EditorTab) {
        self.step = step;
        self.tools.rubs_out = false;
        self.hills_under_woods.clear();
    }

    fn undo(&mut self) {
        self.move_through_history(UndoHistory::undo);
    }

    fn redo(&mut self) {
        self.move_through_history(UndoHistory::redo);
    }

    fn move_through_history(&mut self, undo_or_redo: fn(&mut UndoHistory<EditorDocument>)) {
        self.history.record(&self.document);
        undo_or_redo(&mut self.history);
        self.document = self.history.present.clone();
        self.hills_under_woods.clear();
        self.check.is_due = true;
    }

    fn is_saved(&self) -> bool {
        self.saved.as_ref() == Some(&self.document)
    }

    /// A new map that the user has not touched yet does not count as unsaved, since it is easily made again.
    fn has_unsaved_changes(&self) -> bool {
        !self.is_saved()
            && (self.saved.is_some()
                || self.is_recovered
                || self.history.can_undo()
                || self.document != self.history.present)
    }

    /// The file that Save writes: the pack, the scenario's or a lone map's. `None` until it is chosen.
    pub fn path(&self) -> Option<PathBuf> {
        if let Some(pack) = &self.files.pack {
            return self.document.has_a_scenario().then(|| pack.path.clone());
        }
        let map = self.files.map.as_ref()?;
        let file = if self.document.has_a_scenario() { self.files.scenario.as_ref()? } else { map };
        Some(file.path.clone())
    }

    pub fn is_in_two_files(&self) -> bool {
        self.document.has_a_scenario() && self.files.pack.is_none()
    }

    /// The document's own file and its recovery copy, either of which may not have been written yet.
    pub fn files(&self) -> Vec<PathBuf> {
        self.path().into_iter().chain([self.recovery.path.clone()]).collect()
    }

    pub fn wanted_file(&self) -> WantedFile {
        let kind = if self.document.has_a_scenario() { FileKind::SCENARIO } else { FileKind::MAP };
        WantedFile::new_file(kind, self.document.title())
    }

    /// Saves the document. Returns remarks for the user, such as that the map had to take a new name.
    pub fn save_to(&mut self, path: &Path) -> Result<Vec<String>, Problem> {
        let files = if self.path().as_deref() == Some(path) {
            self.files.clone()
        } else if self.document.has_a_scenario() {
            DocumentFiles::named_after(path)
        } else {
            DocumentFiles::of_a_map(path)
        };
        self.save_in(files)
    }

    /// Writes a pack. If the document has no file yet, the pack becomes the one that Save writes.
    pub fn share_to(&mut self, path: &Path) -> Result<Vec<String>, Problem> {
        match self.path() {
            None => self.save_in(DocumentFiles::of_a_pack(path)),
            Some(own) if own == path => self.save_to(path),
            Some(_) => self.document.save(&mut DocumentFiles::of_a_pack(path)),
        }
    }

    fn save_in(&mut self, mut files: DocumentFiles) -> Result<Vec<String>, Problem> {
        let remarks = self.document.save(&mut files)?;
        self.wait_for_the_check();
        self.recovery.forget();
        self.files = files;
        self.saved = Some(self.document.clone());
        Ok(remarks)
    }

    /// Blocks until any running background check has ended, and takes its results.
    pub fn wait_for_the_check(&mut self) {
        if let Some(politics) = self.check.wait() {
            self.canvas.chart.sheets.set_politics(politics);
        }
    }

    /// Writes any unsaved changes to the recovery copy, and returns the warning to show before the editor closes.
    pub fn finish(&mut self) -> Option<String> {
        self.wait_for_the_check();
        if self.is_saved() {
            self.recovery.forget();
        }
        if !self.has_unsaved_changes() {
            return None;
        }
        Some(match self.recovery.keep(&self.document) {
            Ok(()) => "This work is not saved. The map editor will offer to recover it.".into(),
            Err(problem) => format!("This work is not saved, and cannot be kept for recovery.\n\n{problem}"),
        })
    }
}
