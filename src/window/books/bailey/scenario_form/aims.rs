//! The editor's form for a scenario's aims and its par.

use std::mem::discriminant;

use egui::{DragValue, Ui};

use super::{events, terms};
use crate::map::MapDraft;
use crate::rules::bailey::ScenarioEntries;
use crate::rules::bailey::aims::{AimEntry, AimGoal};
use crate::rules::bailey::calendar::WrittenWeek;
use crate::rules::bailey::kinds::DegreeOfVictory;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::reckoning::aims::AIM_POINTS;
use crate::rules::bailey::scenario_events::ScenarioEvent;
use crate::window::{fields, theme};

/// Which of a scenario's aims or events is open for editing.
#[derive(Default)]
pub struct AimsForm {
    is_on_events: bool,
    opened: Option<usize>,
    refusal: Option<String>,
}

/// The names in a scenario that an aim or an event can refer to, as the entries of menus.
pub struct ScenarioMenus {
    pub start: WrittenWeek,
    pub countries: Vec<(String, String)>,
    pub fortresses: Vec<(String, String)>,
    alliances: Vec<(String, String)>,
    pub aims: Vec<(String, String)>,
    pub events_and_choices: Vec<(String, String)>,
}

impl ScenarioMenus {
    fn of(scenario: &ScenarioEntries) -> Self {
        fn menu<'a>(names: impl Iterator<Item = &'a String>) -> Vec<(String, String)> {
            let mut entries: Vec<_> = names.map(|name| (name.clone(), name.clone())).collect();
            entries.sort();
            entries.dedup();
            entries
        }
        let countries = || scenario.countries.iter();
        Self {
            start: scenario.start,
            countries: menu(countries().map(|it| &it.name)),
            fortresses: menu(countries().flat_map(|it| &it.fortresses)),
            alliances: menu(countries().flat_map(|it| it.alliance.iter().chain([&it.name]))),
            aims: menu(scenario.aims.iter().map(|aim| &aim.text)),
            events_and_choices: menu(scenario.events.iter().flat_map(|event| event.names())),
        }
    }

    pub fn new_aim(&self) -> AimEntry {
        let place = first(&self.fortresses);
        AimEntry {
            alliance: first(&self.countries),
            text: format!("Take {place}."),
            points: 3,
            goal: AimGoal::Take(place),
            by: None,
            secret: false,
        }
    }
}

/// The first name in a menu, for a new field to start with.
pub fn first(menu: &[(String, String)]) -> String {
    menu.first().map(|(name, _)| name.clone()).unwrap_or_default()
}

impl AimsForm {
    pub fn show(&mut self, ui: &mut Ui, scenario: &mut ScenarioEntries, map: &MapDraft) {
        let was_on_events = self.is_on_events;
        ui.horizontal(|ui| {
            theme::choice(ui, &mut self.is_on_events, [(false, "Aims and par"), (true, "Events")])
        });
        if was_on_events != self.is_on_events {
            self.opened = None;
        }
        let menus = ScenarioMenus::of(scenario);
        if self.is_on_events {
            let title = |event: &ScenarioEvent| format!("{}: {}", event.country, event.name);
            list(ui, &mut scenario.events, &mut self.opened, title, |ui, event| {
                events::edit(ui, event, &menus)
            });
            if theme::button(ui, "Add an event").clicked() {
                self.opened = Some(scenario.events.len());
                scenario.events.push(events::new(&menus));
            }
            return;
        }
        let title = |aim: &AimEntry| format!("{}, {}: {}", aim.alliance, aim.points, aim.text);
        list(ui, &mut scenario.aims, &mut self.opened, title, |ui, aim| edit(ui, aim, &menus));
        ui.horizontal(|ui| {
            if theme::button(ui, "Add an aim").clicked() {
                self.opened = Some(scenario.aims.len());
                scenario.aims.push(menus.new_aim());
            }
            if scenario.aims.is_empty() && theme::button(ui, "Suggest some").clicked() {
                self.refusal = scenario.suggest_aims(map).err().map(|problems| problems.to_string());
            }
        });
        if let Some(refusal) = self.refusal.as_ref().filter(|_| scenario.aims.is_empty()) {
            ui.label(theme::warning(refusal));
        }
        par(ui, scenario);
    }
}

/// Lists aims or events by their titles, with the `opened` one's fields beneath it.
fn list<T>(
    ui: &mut Ui,
    entries: &mut Vec<T>,
    opened: &mut Option<usize>,
    title: impl Fn(&T) -> String,
    edit: impl Fn(&mut Ui, &mut T),
) {
    let mut removed = None;
    for (at, entry) in entries.iter_mut().enumerate() {
        if theme::tab(ui, &title(entry), *opened == Some(at)).clicked() {
            *opened = if *opened == Some(at) { None } else { Some(at) };
        }
        if *opened == Some(at) {
            ui.push_id(at, |ui| edit(ui, entry));
            if theme::link(ui, "Remove it").clicked() {
                removed = opened.take();
            }
            ui.separator();
        }
    }
    if let Some(at) = removed {
        entries.remove(at);
    }
}

pub fn edit(ui: &mut Ui, aim: &mut AimEntry, menus: &ScenarioMenus) {
    theme::fact(ui, "Whose", |ui| fields::menu(ui, "alliance", &mut aim.alliance, &menus.alliances));
    fields::paragraph(ui, "Sentence", &mut aim.text);
    theme::fact(ui, "Worth", |ui| {
        ui.horizontal(|ui| {
            ui.add(DragValue::new(&mut aim.points).range(AIM_POINTS).suffix(" points"));
            ui.checkbox(&mut aim.secret, "Secret until it is met");
        })
    });
    theme::fact(ui, "Goal", |ui| ui.horizontal_wrapped(|ui| goal(ui, &mut aim.goal, menus)));
    fields::ticked(ui, "By", &mut aim.by, menus.start, terms::week);
}

/// A menu of the variants of an enum. Choosing another variant takes its example from `kinds`.
pub fn kind_menu<T: Clone>(ui: &mut Ui, chosen: &mut T, kinds: &[(T, &str)]) {
    let before = discriminant(chosen);
    let mut kind = before;
    let entries: Vec<_> =
        kinds.iter().map(|(example, label)| (discriminant(example), label.to_string())).collect();
    fields::menu(ui, "kind", &mut kind, &entries);
    if let Some((example, _)) =
        kinds.iter().find(|(example, _)| kind != before && discriminant(example) == kind)
    {
        *chosen = example.clone();
    }
}

pub fn troop_points(ui: &mut Ui, points: &mut Points) {
    let mut number = points.fraction();
    let field = DragValue::new(&mut number).range(1.0..=100_000.0).max_decimals(0).suffix(" points");
    if ui.add(field.clamp_existing_to_range(false)).changed() {
        *points = Points::nearest(number);
    }
}

fn goal(ui: &mut Ui, goal: &mut AimGoal<String>, menus: &ScenarioMenus) {
    let place = || goal.place().cloned().unwrap_or_else(|| first(&menus.fortresses));
    let army = Points::whole(500);
    let kinds = [
        (AimGoal::Take(place()), "Take"),
        (AimGoal::Hold(place()), "Hold at the end"),
        (AimGoal::Bring { points: army, to: place() }, "Bring troops"),
        (AimGoal::KeepArmy(army), "Keep an army"),
        (AimGoal::KeepGeneral(String::new()), "Keep a general"),
        (AimGoal::WinBattle { against: army, grade: DegreeOfVictory::Minor }, "Win a battle"),
        (AimGoal::Blockade { port: place(), weeks: 4 }, "Blockade"),
    ];
    kind_menu(ui, goal, &kinds);
    match goal {
        AimGoal::Take(place) | AimGoal::Hold(place) => fields::menu(ui, "place", place, &menus.fortresses),
        AimGoal::Bring { points, to } => {
            troop_points(ui, points);
            ui.label("to");
            fields::text(ui, "Place", to, 110.0);
        }
        AimGoal::KeepArmy(points) => troop_points(ui, points),
        AimGoal::KeepGeneral(name) => {
            fields::text(ui, "General", name, 130.0);
        }
        AimGoal::WinBattle { against, grade } => {
            fields::menu(
                ui,
                "grade",
                grade,
                &fields::menu_entries(&DegreeOfVictory::ALL[1..], DegreeOfVictory::name),
            );
            ui.label("or better, against");
            troop_points(ui, against);
        }
        AimGoal::Blockade { port, weeks } => {
            fields::menu(ui, "place", port, &menus.fortresses);
            ui.add(DragValue::new(weeks).range(1..=u8::MAX).suffix(" weeks"));
        }
    }
}

fn par(ui: &mut Ui, scenario: &mut ScenarioEntries) {
    if scenario.aims.is_empty() && scenario.par.is_empty() {
        return;
    }
    ui.separator();
    ui.label(theme::aside(
        "Par: the lead that a country's alliance needs for a draw. Give it to the stronger side.",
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
