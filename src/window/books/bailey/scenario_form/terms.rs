//! The title, the dates, the troop types and the house rules.

use egui::{DragValue, Ui};

use crate::files::words;
use crate::rules::bailey::calendar::{Season, WEEKS_IN_SEASON};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{Arm, Class};
use crate::rules::bailey::tables::Tables;
use crate::rules::bailey::{Entries, TroopType};
use crate::window::{fields, theme};

#[derive(Default)]
pub struct NewRule {
    path: String,
    value: String,
    refusal: Option<String>,
}

pub fn show(ui: &mut Ui, scenario: &mut Entries, rule: &mut NewRule) {
    fields::line(ui, "Title", &mut scenario.name);
    theme::fact(ui, "Briefing", |ui| {
        ui.add(egui::TextEdit::multiline(&mut scenario.briefing).desired_rows(3).desired_width(f32::INFINITY))
    });
    let start = &mut scenario.start;
    theme::fact(ui, "Begins", |ui| {
        ui.horizontal(|ui| {
            fields::menu(
                ui,
                "season",
                &mut start.season,
                &Season::ALL.iter().map(|&it| (it, it.spelling().into())).collect::<Vec<_>>(),
            );
            ui.add(DragValue::new(&mut start.year).range(1..=9_999));
            ui.add(DragValue::new(&mut start.week).range(1..=WEEKS_IN_SEASON).prefix("week "));
        })
    });
    theme::fact(ui, "Ends", |ui| {
        ui.horizontal(|ui| {
            let mut is_limited = scenario.last_year.is_some();
            if ui.checkbox(&mut is_limited, "On points, after the year").changed() {
                scenario.last_year = is_limited.then_some(start.year + 4);
            }
            scenario
                .last_year
                .iter_mut()
                .for_each(|year| drop(ui.add(DragValue::new(year).range(1..=9_999))));
        })
    });
    ui.checkbox(&mut scenario.any_fortresses, "Countries may have any number of fortresses");
    ui.separator();
    troop_types(ui, scenario);
    ui.separator();
    house_rules(ui, scenario, rule);
}

fn troop_types(ui: &mut Ui, scenario: &mut Entries) {
    ui.label(theme::aside("Troop types of your own, with the points in a unit"));
    let names: Vec<_> = scenario.troop_types.iter().map(|kind| kind.name.clone()).collect();
    let forces = &mut scenario.forces;
    let tables = Tables::standard();
    let mut row = 0;
    scenario.troop_types.retain_mut(|kind| {
        row += 1;
        let old = kind.name.clone();
        let mut size = kind.size.unwrap_or(tables.troops.full_strength[kind.arm]).fraction();
        let shown = ui.horizontal(|ui| {
            ui.spacing_mut().combo_width = 70.0;
            fields::text(ui, &format!("Troop type {row}"), &mut kind.name, 100.0);
            // Two of one name would lose track of whose units were whose.
            if names.iter().any(|other| *other != old && words::same(other, &kind.name)) {
                kind.name.clone_from(&old);
            }
            fields::menu(
                ui,
                ("arm", row),
                &mut kind.arm,
                &Arm::ALL.iter().map(|&it| (it, it.spelling().into())).collect::<Vec<_>>(),
            );
            fields::menu(
                ui,
                ("class", row),
                &mut kind.class,
                &Class::ALL.iter().map(|&it| (it, it.spelling().into())).collect::<Vec<_>>(),
            );
            if ui.add(DragValue::new(&mut size).range(5.0..=1_000.0).max_decimals(0)).changed() {
                kind.size = Some(Points::nearest(size));
            }
            !theme::link(ui, "×").clicked()
        });
        // Its units follow a new name, and go by their arm and class if it is removed.
        for units in forces
            .iter_mut()
            .flat_map(|force| &mut force.units)
            .filter(|units| units.troop_type.as_ref() == Some(&old))
        {
            (units.troop_type, units.arm, units.class) = if shown.inner {
                (Some(kind.name.clone()), None, None)
            } else {
                (None, Some(kind.arm), Some(kind.class))
            };
        }
        shown.inner
    });
    if theme::link(ui, "Add a troop type").clicked() {
        let name = words::free_name("Grenadiers", |name| {
            scenario.troop_types.iter().any(|it| words::same(&it.name, name))
        })
        .to_string();
        scenario.troop_types.push(TroopType { name, arm: Arm::Foot, class: Class::Guard, size: None });
    }
}

fn house_rules(ui: &mut Ui, scenario: &mut Entries, rule: &mut NewRule) {
    ui.label(theme::aside("House rules"));
    let standard = Tables::standard();
    let rules = &mut scenario.house_rules;
    for switch in standard.offered_switches() {
        let path = format!("switches.{}", switch.name);
        let mut is_on = rules.get(&path) == Some(&true.into());
        if ui.checkbox(&mut is_on, switch.label).on_hover_text(switch.meaning).changed() {
            if is_on {
                rules.insert(path, true.into())
            } else {
                rules.remove(&path)
            };
        }
    }
    rules.retain(|path, value| {
        let row = |ui: &mut Ui| {
            (
                ui.label(format!("{path}: {}", ron::to_string(value).unwrap_or_default())),
                !theme::link(ui, "×").clicked(),
            )
                .1
        };
        path.starts_with("switches.") || ui.horizontal(row).inner
    });
    let numbers = standard.numbers();
    let chosen = rule.path.clone();
    theme::fact(ui, "Change a figure", |ui| {
        fields::menu(
            ui,
            "rule",
            &mut rule.path,
            &numbers.iter().map(|(path, _)| (path.clone(), path.clone())).collect::<Vec<_>>(),
        )
    });
    let Some((_, usual)) = numbers.iter().find(|(path, _)| *path == rule.path) else { return };
    if chosen != rule.path {
        rule.value.clone_from(usual);
    }
    fields::line(ui, "Becomes", &mut rule.value);
    if theme::button(ui, "Make it a house rule").clicked() {
        let value = ron::from_str::<ron::Value>(&rule.value)
            .map_err(|_| format!("\"{}\" is not a number", rule.value));
        let checked = value.and_then(|value| {
            standard
                .clone()
                .amend(&rule.path, serde_json::to_value(&value).unwrap_or_default())
                .map(|()| value)
        });
        rule.refusal = checked.map(|value| rules.insert(rule.path.clone(), value)).err();
    }
    rule.refusal.iter().for_each(|refusal| drop(ui.label(theme::warning(words::sentence(refusal)))));
}
