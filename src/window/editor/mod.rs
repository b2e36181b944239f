//! The editor of maps and scenarios.
//!
//! Panels and strokes change the work freely. Each frame redraws what differs, and a change goes into the history
//! once the pointer and the keyboard have let go of it.

mod dialogs;
mod easel;
mod frame;
mod globe;
mod harms;
mod history;
mod palette;
mod scenario;
mod start;
pub mod steps;
mod survey;
pub mod tools;
mod tracing;
mod trial;

use std::path::{Path, PathBuf};

use egui::Ui;

use self::dialogs::Dialog;
use self::easel::Easel;
use self::history::History;
use self::scenario::ScenarioSteps;
pub use self::start::{Beginning, StartDialog};
use self::steps::Step;
use self::survey::Survey;
use self::tools::Tools;
use self::tracing::Tracing;
use super::app::Request;
use super::chart_view::ChartView;
use super::file_request::{ChosenFile, FileKind, Wanted};
use super::probe;
use super::settings::Settings;
use crate::files::Problem;
use crate::map::{Hex, Layer, Terrain};
use crate::rules::recovery::Recovery;
use crate::rules::work::{Files, Work};

pub struct Editor {
    pub work: Work,
    history: History<Work>,
    /// As it is in its files, if it is.
    saved: Option<Work>,
    files: Files,
    recovery: Recovery,
    is_recovered: bool,
    step: Step,
    tools: Tools,
    easel: Easel,
    /// A stroke is applied to this afresh as it grows.
    before_the_stroke: Option<Work>,
    survey: Survey,
    form: ScenarioSteps,
    dialog: Option<Dialog>,
    tracing: Option<Tracing>,
    /// To be traced.
    picture: ChosenFile,
    /// Hills that the last stroke of woods went over.
    hills: Vec<Hex>,
    trouble: Option<String>,
}

impl Editor {
    pub fn new(Beginning { work, files, is_saved, recovery }: Beginning, home: &Path) -> Self {
        let mut editor = Self {
            is_recovered: recovery.is_some(),
            recovery: recovery.unwrap_or_else(|| Recovery::fresh(home, work.title())),
            history: History::new(work.clone()),
            saved: is_saved.then(|| work.clone()),
            easel: Easel::new(&work.map),
            step: Step::Draw(Layer::Sea),
            work,
            files,
            tools: Tools::default(),
            survey: Survey::default(),
            form: ScenarioSteps::default(),
            dialog: None,
            before_the_stroke: None,
            tracing: None,
            picture: ChosenFile::default(),
            hills: Vec::new(),
            trouble: None,
        };
        editor.survey.is_due = true;
        editor
    }

    pub fn chart(&self) -> &ChartView {
        &self.easel.chart
    }

    pub fn show(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<Request> {
        let from_bar = self.top_bar(ui);
        let from_panel = self.side_panel(ui);
        let (response, has_ended) = self.easel.follow_the_pointer(ui);
        self.follow_the_stroke(has_ended);
        let from_dialog = self.show_dialog(ui, &mut settings.paper);
        match self.picture.take().map(|path| Tracing::open(&path, ui.ctx())) {
            Some(Ok(tracing)) => self.tracing = Some(tracing),
            Some(Err(problem)) => self.trouble = Some(problem.to_string()),
            None => {}
        }
        // A change that is in question is shown while it is.
        self.easel.draw(if let Some(Dialog::Breakage(_, changed)) = &self.dialog {
            &changed.map
        } else {
            &self.work.map
        });
        let painter = ui.painter_at(self.chart().area());
        self.tracing.iter().for_each(|tracing| tracing.paint(&painter, self.chart()));
        self.easel.annotate(
            &painter,
            &self.work,
            self.step,
            &self.tools,
            &self.survey.findings,
            response.hover_pos(),
        );

        let is_in_hand = self.easel.stroke.is_some()
            || ui.ctx().text_edit_focused()
            || ui.input(|input| input.pointer.any_down());
        self.survey.is_due |= !is_in_hand && self.history.record(&self.work);
        self.survey.is_due |= ui.ctx().text_edit_focused() && ui.input(|input| !input.keys_down.is_empty());
        let unsaved = (self.survey.is_due && self.has_unsaved_changes()).then_some(&self.recovery);
        let politics = self.survey.tend(&self.work, unsaved);
        if self.survey.is_busy() || politics.is_some() || has_ended {
            ui.ctx().request_repaint();
        }
        politics.into_iter().for_each(|politics| self.easel.chart.sheets.set_politics(politics));
        probe::mark(ui.ctx(), || format!("changes {}.", self.history.len()), egui::Pos2::ZERO);
        from_bar.or(from_panel).or(from_dialog).or_else(|| self.trouble.take().map(Request::Complain))
    }

    fn follow_the_stroke(&mut self, has_ended: bool) {
        let Some(stroke) = &self.easel.stroke else { return };
        if self.before_the_stroke.is_none() {
            self.tools.was_chosen = self.tools.place;
        }
        let before = self.before_the_stroke.get_or_insert_with(|| self.work.clone()).clone();
        self.work = before.clone();
        self.tools.apply(self.step, stroke, &mut self.work);
        if !has_ended {
            return;
        }
        let offers_woods =
            matches!(self.step, Step::Draw(Layer::Woods | Layer::HillsAndWoods)) && !self.tools.rubs_out;
        self.hills = if offers_woods { self.tools.covered(&before.map, stroke) } else { Vec::new() };
        self.hills.retain(|&hex| before.map.terrain(hex) == Terrain::Hills);
        self.hills.sort();
        self.hills.dedup();
        self.easel.stroke = None;
        self.before_the_stroke = None;
        self.easel.chart.ringed = None;
        // Whatever had been typed is a change of its own.
        self.survey.is_due |= self.history.record(&before);

        let changed = std::mem::replace(&mut self.work, before);
        let harms = match self.step {
            // Taking a bridge away harms the road, which is the earlier layer.
            Step::Draw(Layer::Bridges) => harms::to_the_map(&self.work, &changed, None),
            Step::Draw(layer) => harms::to_the_map(&self.work, &changed, Some(layer)),
            _ => Vec::new(),
        };
        self.propose(harms, changed);
    }

    /// Makes the change, unless it does harm and the user must first agree.
    fn propose(&mut self, mut harms: Vec<String>, mut changed: Work) {
        harms.extend(harms::to_the_scenario(&self.work, &mut changed));
        if harms.is_empty() {
            self.work = changed;
        } else {
            self.dialog = Some(Dialog::Breakage(harms, Box::new(changed)));
        }
    }

    fn go_to(&mut self, step: Step) {
        self.step = step;
        self.tools.rubs_out = false;
        self.hills = Vec::new();
    }

    fn travel(&mut self, go: fn(&mut History<Work>)) {
        self.history.record(&self.work);
        go(&mut self.history);
        self.work = self.history.present.clone();
        self.hills = Vec::new();
        self.survey.is_due = true;
    }

    fn is_saved(&self) -> bool {
        self.saved.as_ref() == Some(&self.work)
    }

    /// A map that has only just been cut is no loss.
    fn has_unsaved_changes(&self) -> bool {
        !self.is_saved()
            && (self.saved.is_some()
                || self.is_recovered
                || self.history.can_undo()
                || self.work != self.history.present)
    }

    /// The file that Save writes, with its map if it is a scenario's. `None` until it has been given one.
    pub fn path(&self) -> Option<PathBuf> {
        let map = self.files.map.as_ref()?;
        let file = if self.work.has_a_scenario() { self.files.scenario.as_ref()? } else { map };
        Some(file.path.clone())
    }

    /// Every file that the work is or may come to be in.
    pub fn files(&self) -> Vec<PathBuf> {
        self.path().into_iter().chain([self.recovery.path.clone()]).collect()
    }

    pub fn wanted_file(&self) -> Wanted {
        let kind = if self.work.has_a_scenario() { FileKind::SCENARIO } else { FileKind::MAP };
        Wanted::new_file(kind, self.work.title())
    }

    /// Returns what the user should know of how it was done.
    pub fn save_to(&mut self, path: &Path) -> Result<Vec<String>, Problem> {
        let mut files = if self.path().as_deref() == Some(path) {
            self.files.clone()
        } else if self.work.has_a_scenario() {
            Files::named_after(path)
        } else {
            Files::of_a_map(path)
        };
        let remarks = self.work.save(&mut files)?;
        self.finish_the_survey();
        self.recovery.forget();
        self.files = files;
        self.saved = Some(self.work.clone());
        Ok(remarks)
    }

    pub fn finish_the_survey(&mut self) {
        self.survey.wait().into_iter().for_each(|politics| self.easel.chart.sheets.set_politics(politics));
    }

    /// Keeps any unsaved work for recovery, and says what the user should know before leaving.
    pub fn finish(&mut self) -> Option<String> {
        self.finish_the_survey();
        if self.is_saved() {
            self.recovery.forget();
        }
        self.has_unsaved_changes().then(|| match self.recovery.keep(&self.work) {
            Ok(()) => "This work is not saved. The map editor will offer to recover it.".into(),
            Err(problem) => format!("This work is not saved, and cannot be kept for recovery.\n\n{problem}"),
        })
    }
}
