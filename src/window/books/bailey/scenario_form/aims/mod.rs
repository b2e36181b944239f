//! The editor's step for a scenario's aims, its par and its events. It shows a list, or the one entry that is open.

pub mod aim;
pub mod choices;
pub mod dates;
mod renaming;

use egui::{DragValue, Ui};

use self::choices::ScenarioChoices;
use self::renaming::Renamings;
use super::{events, terms};
use crate::map::MapDraft;
use crate::rules::bailey::ScenarioEntries;
use crate::rules::bailey::aims::AimEntry;
use crate::rules::bailey::scenario_events::ScenarioEvent;
use crate::window::theme;

/// Which of a scenario's aims or events is open for editing.
#[derive(Default)]
pub struct AimsForm {
    is_on_events: bool,
    opened: Option<usize>,
    /// Whether the open event has just been added, so that typing should replace its name.
    is_new: bool,
    renamings: Renamings,
    refusal: Option<String>,
}

impl AimsForm {
    pub fn show(&mut self, ui: &mut Ui, scenario: &mut ScenarioEntries, map: &MapDraft) {
        ui.horizontal(|ui| {
            for (is_on_events, label) in [(false, "Aims and par"), (true, "Events")] {
                if theme::option(ui, label, self.is_on_events == is_on_events).clicked() {
                    *self = Self { is_on_events, ..Self::default() };
                }
            }
        });
        ui.separator();
        let choices = ScenarioChoices::of(scenario, map);
        let count = if self.is_on_events { scenario.events.len() } else { scenario.aims.len() };
        match self.opened.filter(|&at| at < count) {
            Some(at) => self.show_the_open_entry(ui, at, scenario, &choices),
            None if self.is_on_events => self.list_events(ui, scenario, &choices),
            None => self.list_aims(ui, scenario, map, &choices),
        }
    }

    fn list_aims(
        &mut self,
        ui: &mut Ui,
        scenario: &mut ScenarioEntries,
        map: &MapDraft,
        choices: &ScenarioChoices,
    ) {
        self.opened = list(ui, scenario.aims.iter().map(title_of_an_aim));
        ui.horizontal(|ui| {
            if theme::button(ui, "Add an aim").clicked() {
                let country =
                    scenario.aims.last().map_or(choices.first_country(), |last| last.alliance.clone());
                self.opened = Some(scenario.aims.len());
                scenario.aims.push(aim::new(&country, choices));
            }
            if scenario.aims.is_empty() && theme::button(ui, "Suggest some").clicked() {
                self.refusal = scenario.suggest_aims(map).err().map(|problems| problems.to_string());
            }
        });
        if let Some(refusal) = self.refusal.as_ref().filter(|_| scenario.aims.is_empty()) {
            ui.label(theme::warning(refusal));
        }
        if !scenario.aims.is_empty() || !scenario.par.is_empty() {
            ui.separator();
            terms::last_week(ui, scenario);
            par(ui, scenario);
        }
    }

    fn list_events(&mut self, ui: &mut Ui, scenario: &mut ScenarioEntries, choices: &ScenarioChoices) {
        self.opened = list(ui, scenario.events.iter().map(title_of_an_event));
        let country = scenario.events.last().map_or(choices.first_country(), |last| last.country.clone());
        let added = ui.horizontal(|ui| {
            let troops = theme::button(ui, "Add reinforcements")
                .clicked()
                .then(|| events::reinforcements(&country, choices));
            theme::button(ui, "Add an event").clicked().then(|| events::news(&country, choices)).or(troops)
        });
        if let Some(event) = added.inner {
            (self.opened, self.is_new) = (Some(scenario.events.len()), true);
            scenario.events.push(event);
        }
    }

    fn show_the_open_entry(
        &mut self,
        ui: &mut Ui,
        at: usize,
        scenario: &mut ScenarioEntries,
        choices: &ScenarioChoices,
    ) {
        let title = if self.is_on_events {
            title_of_an_event(&scenario.events[at])
        } else {
            title_of_an_aim(&scenario.aims[at])
        };
        let is_closed = ui.add(egui::Button::new(title).selected(true).truncate()).clicked();
        let opened = if self.is_on_events {
            entry_buttons(ui, &mut scenario.events, at, |copy| {
                copy.name = events::free_name(&copy.name, choices)
            })
        } else {
            entry_buttons(ui, &mut scenario.aims, at, |_| ())
        };
        self.opened = opened.filter(|_| !is_closed);
        if self.opened != Some(at) {
            self.renamings = Renamings::default();
            return;
        }
        ui.separator();
        ui.push_id((self.is_on_events, at), |ui| {
            if self.is_on_events {
                events::edit(ui, &mut scenario.events[at], choices, std::mem::take(&mut self.is_new));
            } else {
                aim::edit(ui, &mut scenario.aims[at], choices);
            }
        });
        self.renamings.follow(scenario, choices);
    }
}

fn title_of_an_aim(aim: &AimEntry) -> String {
    format!("{}: {} ({})", aim.alliance, aim.text, aim.points)
}

fn title_of_an_event(event: &ScenarioEvent) -> String {
    let from = event.when.from.and_then(|from| from.checked().ok());
    let month = from.map(|from| format!(" ({})", dates::month_of(from))).unwrap_or_default();
    format!("{}: {}{month}", event.country, event.name)
}

/// Shows a button for each title, and returns the index of any that is clicked.
fn list(ui: &mut Ui, titles: impl Iterator<Item = String>) -> Option<usize> {
    let mut clicked = None;
    for (at, title) in titles.enumerate() {
        if theme::tab(ui, &title, false).clicked() {
            clicked = Some(at);
        }
    }
    clicked
}

/// Shows the buttons for the open entry of a list. Returns the index of the entry that is open afterwards.
fn entry_buttons<T: Clone>(
    ui: &mut Ui,
    entries: &mut Vec<T>,
    at: usize,
    set_apart: impl Fn(&mut T),
) -> Option<usize> {
    let mut opened = Some(at);
    ui.horizontal(|ui| {
        if theme::button(ui, "Done").clicked() {
            opened = None;
        }
        if theme::link(ui, "Copy it").clicked() {
            entries.insert(at + 1, entries[at].clone());
            set_apart(&mut entries[at + 1]);
            opened = Some(at + 1);
        }
        if at > 0 && theme::link(ui, "Move it up").clicked() {
            entries.swap(at - 1, at);
            opened = None;
        }
        if theme::link(ui, "Remove it").clicked() {
            entries.remove(at);
            opened = None;
        }
    });
    opened
}

fn par(ui: &mut Ui, scenario: &mut ScenarioEntries) {
    ui.label(theme::aside(
        "Par: the lead that a country's alliance needs for a draw. The balance test, under Play, finds a fair one.",
    ));
    let mut names: Vec<_> = scenario.countries.iter().map(|country| country.name.clone()).collect();
    names.extend(scenario.par.keys().filter(|name| !names.contains(name)).cloned().collect::<Vec<_>>());
    for name in names {
        let mut lead = scenario.par.get(&name).copied().unwrap_or(0);
        if theme::fact(ui, &name, |ui| ui.add(DragValue::new(&mut lead))).changed() {
            scenario.par.insert(name, lead);
            scenario.par.retain(|_, lead| *lead != 0);
        }
    }
}
