//! The editor's steps that make a scenario from a map, under whichever rule book the user chooses.

use egui::Ui;

use super::playtest::PlaytestPanel;
use super::steps::EditorTab;
use super::tools::EditorTools;
use crate::rules::contest::TwoSidedRuleBookKind;
use crate::rules::editing::EditorDocument;
use crate::window::app::AppRequest;
use crate::window::books::ScenarioForm;
use crate::window::books::contest;
use crate::window::theme;

/// The editor's side panel during the scenario's steps: countries, forces, dates and rules, and play.
#[derive(Default)]
pub struct ScenarioPanel {
    /// The rule book chosen for a new scenario. `None` stands for Horse & Musket.
    chosen_book: Option<TwoSidedRuleBookKind>,
    horse_and_musket_form: ScenarioForm,
    playtest: PlaytestPanel,
}

impl ScenarioPanel {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        step: EditorTab,
        tools: &mut EditorTools,
        document: &mut EditorDocument,
    ) -> Option<AppRequest> {
        match document {
            EditorDocument::Map(_) => {
                ui.label("A scenario puts countries and their armies on the map.");
                self.offer_a_new_scenario(ui, document);
                return None;
            }
            _ if step == EditorTab::Playtest => {
                ui.label(step.advice());
                return self.playtest.show(ui, document);
            }
            EditorDocument::HorseAndMusket { draft, scenario } => {
                if let Some(request) = self.horse_and_musket_form.show(ui, step, scenario, draft, tools) {
                    return Some(request);
                }
            }
            EditorDocument::TwoSided { draft, scenario } => {
                contest::show_scenario_form(ui, step, scenario, draft, tools)
            }
        }
        if step == EditorTab::Countries {
            ui.separator();
            egui::CollapsingHeader::new("Start afresh")
                .show(ui, |ui| self.offer_a_new_scenario(ui, document));
        }
        None
    }

    fn offer_a_new_scenario(&mut self, ui: &mut Ui, document: &mut EditorDocument) {
        if document.draft().fortresses().count() < 2 {
            ui.label(theme::warning("The map needs at least two fortresses first."));
            return;
        }
        let two_sided = TwoSidedRuleBookKind::ALL.iter().map(|&book| (Some(book), book.spelling()));
        let books = std::iter::once((None, "Horse & Musket")).chain(two_sided);
        theme::fact(ui, "Rules", |ui| {
            ui.horizontal_wrapped(|ui| theme::choice(ui, &mut self.chosen_book, books))
        });
        match self.chosen_book {
            None => self.horse_and_musket_form.offer_to_deal(ui, document),
            Some(book) => offer_to_draft(ui, book, document),
        }
    }
}

fn offer_to_draft(ui: &mut Ui, book: TwoSidedRuleBookKind, document: &mut EditorDocument) {
    ui.label(book.schema().summary);
    ui.label(theme::aside(
        "The map is shared between two sides, with forces to suit. All of it can be changed.",
    ));
    if theme::wide_button(ui, "Draft the scenario", true).clicked() {
        let draft = document.draft().clone();
        let scenario = book.draft(document.title(), &draft.map());
        *document = EditorDocument::TwoSided { draft, scenario };
    }
}
