//! The steps that make a scenario of a map, under whichever rules are chosen.

use egui::Ui;

use super::steps::Step;
use super::tools::Tools;
use super::trial::Trial;
use crate::rules::contest::Book;
use crate::rules::work::Work;
use crate::window::app::Request;
use crate::window::books::ScenarioForm;
use crate::window::{contest, theme};

#[derive(Default)]
pub struct ScenarioSteps {
    /// For a scenario that is yet to be begun. `None` is Horse & Musket.
    rules: Option<Book>,
    form: ScenarioForm,
    trial: Trial,
}

impl ScenarioSteps {
    pub fn show(&mut self, ui: &mut Ui, step: Step, tools: &mut Tools, work: &mut Work) -> Option<Request> {
        if !work.has_a_scenario() {
            ui.label("A scenario puts countries and their armies on the map.");
            self.begin(ui, work);
            return None;
        } else if step == Step::Trial {
            ui.label(step.advice());
            return self.trial.show(ui, work);
        }
        match &mut work.script {
            Some(script) => contest::show_script(ui, step, script, &work.map, tools),
            None => self.form.show(ui, step, tools, work),
        }
        if step == Step::Countries {
            ui.separator();
            egui::CollapsingHeader::new("Start afresh").show(ui, |ui| self.begin(ui, work));
        }
        None
    }

    fn begin(&mut self, ui: &mut Ui, work: &mut Work) {
        if work.map.fortresses().count() < 2 {
            return drop(ui.label(theme::warning("The map needs at least two fortresses first.")));
        }
        let books = [(None, "Horse & Musket")]
            .into_iter()
            .chain(Book::ALL.iter().map(|&book| (Some(book), book.spelling())));
        theme::fact(ui, "Rules", |ui| ui.horizontal_wrapped(|ui| theme::choice(ui, &mut self.rules, books)));
        let Some(book) = self.rules else { return self.form.deal(ui, work) };
        ui.label(book.schema().summary);
        ui.label(theme::aside(
            "The map is shared between two sides, with forces to suit. All of it can be changed.",
        ));
        if theme::wide_button(ui, "Draft the scenario", true).clicked() {
            work.script = Some(book.draft(work.title(), &work.map.map()));
            work.scenario = None;
        }
    }
}
