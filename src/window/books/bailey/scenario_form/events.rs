//! The editor's fields for one event: its words, when it happens, and its choices.

use egui::{DragValue, Ui};

use super::aims::{ScenarioMenus, first};
use super::{effects, terms};
use crate::files::names;
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::scenario_events::{EventChoice, EventTrigger, ScenarioEvent};
use crate::window::{fields, theme};

pub fn new(menus: &ScenarioMenus) -> ScenarioEvent {
    let is_taken = |name: &str| menus.events_and_choices.iter().any(|(other, _)| names::same(other, name));
    ScenarioEvent {
        name: names::free_name("News", is_taken).to_string(),
        country: first(&menus.countries),
        text: "A courier has come from the capital.".into(),
        when: EventTrigger { from: Some(menus.start), ..EventTrigger::default() },
        ..ScenarioEvent::default()
    }
}

pub fn edit(ui: &mut Ui, event: &mut ScenarioEvent, menus: &ScenarioMenus) {
    fields::line(ui, "Name", &mut event.name);
    theme::fact(ui, "Befalls", |ui| {
        ui.horizontal(|ui| {
            fields::menu(ui, "country", &mut event.country, &menus.countries);
            ui.checkbox(&mut event.secret, "Secret from the enemy");
        })
    });
    fields::paragraph(ui, "Story", &mut event.text);
    ui.label(theme::aside("It happens once, at the end of the first week in which all that is ticked holds"));
    trigger(ui, &mut event.when, menus);
    ui.label(theme::aside("Its effects"));
    effects::list(ui, &mut event.effects, menus);
    let mut has_choices = !event.choices.is_empty();
    if ui.checkbox(&mut has_choices, "It offers a choice").changed() {
        let choices = ["Agree", "Refuse"].map(|name| EventChoice { name: name.into(), effects: Vec::new() });
        event.choices = if has_choices { choices.into() } else { Vec::new() };
    }
    for (number, choice) in (1..).zip(&mut event.choices) {
        ui.push_id(number, |ui| {
            fields::line(ui, &format!("Choice {number}"), &mut choice.name);
            effects::list(ui, &mut choice.effects, menus);
        });
    }
}

fn trigger(ui: &mut Ui, when: &mut EventTrigger, menus: &ScenarioMenus) {
    fields::ticked(ui, "From", &mut when.from, menus.start, terms::week);
    fields::ticked(ui, "Until", &mut when.until, when.from.unwrap_or(menus.start), terms::week);
    ui.horizontal(|ui| {
        ui.label("Only in");
        for &season in Season::ALL {
            let is_chosen = when.seasons.contains(&season);
            if theme::option(ui, season.spelling(), is_chosen).clicked() {
                when.seasons.retain(|&other| other != season);
                when.seasons.extend((!is_chosen).then_some(season));
            }
        }
    });
    for (caption, name, menu) in [
        ("An enemy has taken", &mut when.taken, &menus.fortresses),
        ("There is a siege of", &mut when.besieged, &menus.fortresses),
        ("After the event or choice", &mut when.after, &menus.events_and_choices),
    ] {
        fields::ticked(ui, caption, name, first(menu), |ui, name| fields::menu(ui, "name", name, menu));
    }
    fields::ticked(ui, "Its side leads by (below 0, trails by)", &mut when.lead, 5, |ui, lead| {
        ui.add(DragValue::new(lead));
    });
    fields::ticked(ui, "With a chance each week of", &mut when.chance, 25, |ui, chance| {
        ui.add(DragValue::new(chance).range(1..=100).suffix("%"));
    });
}
