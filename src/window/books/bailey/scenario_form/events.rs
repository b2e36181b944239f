//! The editor's fields for one event: its words, when it happens, and its choices.

use egui::text::{CCursor, CCursorRange};
use egui::{DragValue, Response, Ui};

use super::aims::choices::{PlaceKind, ScenarioChoices, first, name_menu};
use super::aims::dates::{DateField, UsualWeek};
use super::effects;
use crate::files::names;
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::scenario_events::{EventChoice, EventEffect, EventTrigger, ScenarioEvent};
use crate::window::{fields, theme};

const WHEN: DateField =
    DateField { caption: "When", without: Some("From the start"), usual_week: UsualWeek::First };
const UNTIL: DateField =
    DateField { caption: "Not after", without: Some("No limit"), usual_week: UsualWeek::Last };

pub fn free_name(wanted: &str, choices: &ScenarioChoices) -> String {
    let is_taken = |name: &str| choices.events_and_choices.iter().any(|other| names::same(other, name));
    names::free_name(wanted, is_taken).to_string()
}

pub fn news(country: &str, choices: &ScenarioChoices) -> ScenarioEvent {
    let event = ScenarioEvent {
        name: free_name("News", choices),
        country: country.into(),
        ..ScenarioEvent::default()
    };
    ScenarioEvent { text: story(&event), ..event }
}

/// An event that brings one unit as a force of its own. Both are named after the event.
pub fn reinforcements(country: &str, choices: &ScenarioChoices) -> ScenarioEvent {
    let name = free_name("Reinforcements", choices);
    let arrival = EventEffect::Arrive {
        pieces: String::new(),
        units: vec![effects::new_unit(&name)],
        at: None,
        name: Some(name.clone()),
        general: None,
    };
    let event = ScenarioEvent { name, effects: vec![arrival], ..news(country, choices) };
    ScenarioEvent { text: story(&event), ..event }
}

/// The story that an event has until the user writes another.
fn story(event: &ScenarioEvent) -> String {
    match event.effects.first() {
        Some(EventEffect::Arrive { name: Some(name), at, .. }) => {
            format!("Fresh troops have come to {}: {name}.", at.as_deref().unwrap_or("the capital"))
        }
        _ => "A courier has come from the capital.".into(),
    }
}

/// If the event `is_new`, its name is ready to be typed over.
pub fn edit(ui: &mut Ui, event: &mut ScenarioEvent, choices: &ScenarioChoices, is_new: bool) {
    let has_the_usual_story = event.text == story(event);
    name(ui, event, is_new);
    theme::fact(ui, "Whose", |ui| choices.country(ui, &mut event.country));
    trigger(ui, &mut event.when, &event.country, choices);
    ui.separator();
    effects::list(ui, &mut event.effects, &event.country, choices);
    let mut has_choices = !event.choices.is_empty();
    if ui.checkbox(&mut has_choices, "It offers a choice").changed() {
        let answers = ["Agree", "Refuse"].map(|name| EventChoice { name: name.into(), effects: Vec::new() });
        event.choices = if has_choices { answers.into() } else { Vec::new() };
    }
    for (number, choice) in (1..).zip(&mut event.choices) {
        ui.push_id(number, |ui| {
            ui.separator();
            fields::line(ui, &format!("Choice {number}"), &mut choice.name);
            effects::list(ui, &mut choice.effects, &event.country, choices);
        });
    }
    ui.separator();
    if has_the_usual_story {
        event.text = story(event);
    }
    fields::paragraph(ui, "Story", &mut event.text);
    ui.checkbox(&mut event.secret, "Secret from the enemy");
}

/// A force or a unit that the event brings, and that has the event's name, is renamed with it.
fn name(ui: &mut Ui, event: &mut ScenarioEvent, is_new: bool) {
    let old = event.name.clone();
    let field = fields::line(ui, "Name", &mut event.name);
    if is_new {
        select_all(&field, &old);
    }
    for effect in &mut event.effects {
        if let EventEffect::Arrive { name, units, .. } = effect {
            let names = name.iter_mut().chain(units.iter_mut().map(|unit| &mut unit.name));
            names.filter(|name| **name == old).for_each(|name| name.clone_from(&event.name));
        }
    }
}

fn select_all(field: &Response, text: &str) {
    field.request_focus();
    let mut state = egui::TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(&field.ctx, field.id);
}

fn trigger(ui: &mut Ui, when: &mut EventTrigger, country: &str, choices: &ScenarioChoices) {
    WHEN.show(ui, &mut when.from, choices.dates);
    if when.until.is_some() {
        UNTIL.show(ui, &mut when.until, choices.dates);
    }
    if !when.seasons.is_empty() {
        theme::fact(ui, "Only in", |ui| ui.horizontal_wrapped(|ui| seasons(ui, &mut when.seasons)));
    }
    let fortress = |ui: &mut Ui, place: &mut String| choices.place(ui, place, PlaceKind::HeldFortress);
    condition(ui, "Only while this fortress is lost to the enemy", &mut when.taken, fortress);
    condition(ui, "Only during a siege of", &mut when.besieged, fortress);
    condition(ui, "Only after the event or choice", &mut when.after, |ui, name| {
        name_menu(ui, name, &choices.events_and_choices)
    });
    condition(ui, "Only with this lead (minus means behind)", &mut when.lead, |ui, lead| {
        ui.add(DragValue::new(lead).suffix(" points"));
    });
    condition(ui, "With a chance each week of", &mut when.chance, |ui, chance| {
        ui.add(DragValue::new(chance).range(1..=100).clamp_existing_to_range(false).suffix("%"));
    });
    let add = theme::link(ui, "Add a condition…").on_hover_text(
        "An event happens once, at the end of the first week in which all its conditions hold",
    );
    egui::Popup::menu(&add).show(|ui| offer_conditions(ui, when, country, choices));
}

fn offer_conditions(ui: &mut Ui, when: &mut EventTrigger, country: &str, choices: &ScenarioChoices) {
    let mut is_added = |is_lacking: bool, label| is_lacking && theme::link(ui, label).clicked();
    if is_added(when.taken.is_none(), "A fortress has been taken") {
        when.taken = Some(choices.a_fortress(country, true));
    }
    if is_added(when.besieged.is_none(), "A fortress is under siege") {
        when.besieged = Some(choices.a_fortress(country, true));
    }
    if is_added(when.after.is_none(), "After another event or choice") {
        when.after = Some(first(&choices.events_and_choices));
    }
    if is_added(when.lead.is_none(), "Its side is winning or losing") {
        when.lead = Some(5);
    }
    if is_added(when.chance.is_none(), "By chance") {
        when.chance = Some(25);
    }
    if is_added(when.until.is_none(), "Not after a date") {
        when.until =
            Some(choices.dates.last.map(Into::into).or(when.from).unwrap_or(choices.dates.first.into()));
    }
    if is_added(when.seasons.is_empty(), "Only in some seasons") {
        when.seasons = vec![choices.dates.first.season()];
    }
}

/// Shows a condition that the event has, with a button that takes it away.
fn condition<T>(ui: &mut Ui, caption: &str, value: &mut Option<T>, edit: impl FnOnce(&mut Ui, &mut T)) {
    value.take_if(|value| {
        let row = ui.horizontal(|ui| {
            ui.label(theme::aside(caption));
            theme::link(ui, "×")
        });
        ui.indent(caption, |ui| edit(ui, value));
        row.inner.clicked()
    });
}

fn seasons(ui: &mut Ui, seasons: &mut Vec<Season>) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for &season in Season::ALL {
        let is_chosen = seasons.contains(&season);
        if theme::option(ui, season.spelling(), is_chosen).clicked() {
            seasons.retain(|&other| other != season);
            seasons.extend((!is_chosen).then_some(season));
        }
    }
}
