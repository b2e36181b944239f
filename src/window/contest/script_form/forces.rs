//! The forces, with their leaders, units and depots.

use egui::{DragValue, Ui};

use super::choose_role;
use crate::files::words;
use crate::rules::contest::{
    ForceEntry, LARGEST_DEPOT, LARGEST_POOL, Leader, MOST_DEPOTS, MOST_UNITS, RATINGS, Schema, Script,
    USUAL_POOL, UnitEntry,
};
use crate::window::editor::tools::Tools;
use crate::window::{fields, theme};

pub fn show(ui: &mut Ui, script: &mut Script, tools: &mut Tools) {
    let schema = script.rules.schema();
    ui.label(schema.about_forces);
    let Some(usual) = schema.force_roles.first() else { return };
    ui.horizontal_wrapped(|ui| {
        for (at, force) in script.forces.iter().enumerate() {
            ui.visuals_mut().selection.bg_fill =
                theme::colour(script.livery(schema.force_roles, &force.role).colour);
            if theme::option(ui, &force.name, tools.force == Some(at)).clicked() {
                tools.force = Some(at);
            }
        }
    });
    if theme::button(ui, "Add a force").clicked() {
        let name = words::free_name("New force", |name| script.forces.iter().any(|it| it.name == name));
        tools.force = Some(script.forces.len());
        script.add_force(&name, usual.name, "", &[], &[(1, schema.unit_kinds[0].name)]);
    }
    let Some(at) = tools.force.filter(|&at| at < script.forces.len()) else { return };
    ui.separator();
    details(ui, schema, &mut script.forces[at]);
    if theme::link(ui, "Remove this force").clicked() {
        script.forces.remove(at);
        tools.force = None;
    }
}

/// A line for each, with a button that takes it away, and one that adds another.
fn lines<T>(
    ui: &mut Ui,
    items: &mut Vec<T>,
    (what, most): (&str, usize),
    new: T,
    mut line: impl FnMut(&mut Ui, &mut T),
) {
    let mut at = 0;
    items.retain_mut(|item| {
        at += 1;
        ui.push_id((what, at), |ui| {
            ui.horizontal(|ui| (line(ui, item), !theme::link(ui, "Remove").clicked()).1).inner
        })
        .inner
    });
    if items.len() < most && theme::link(ui, &format!("Add {what}")).clicked() {
        items.push(new);
    }
}

fn details(ui: &mut Ui, schema: &Schema, force: &mut ForceEntry) {
    fields::line(ui, "Name", &mut force.name);
    choose_role(ui, schema.force_roles, &mut force.role);
    fields::line(ui, "Place", &mut force.place);
    ui.label(theme::aside("Or click a place on the map."));
    if schema.has_pools_and_seas {
        let mut points = force.points.unwrap_or(USUAL_POOL);
        if theme::fact(ui, "Points", |ui| ui.add(DragValue::new(&mut points).range(0..=LARGEST_POOL)))
            .changed()
        {
            force.points = Some(points);
        }
    }
    lines(
        ui,
        &mut force.leaders,
        ("a leader", schema.most_leaders),
        Leader { name: "A general".into(), rating: 0 },
        |ui, leader| {
            fields::text(ui, "Leader", &mut leader.name, 170.0);
            ui.add(DragValue::new(&mut leader.rating).range(RATINGS).prefix("rating "));
        },
    );
    let kinds: Vec<_> =
        schema.unit_kinds.iter().map(|kind| (kind.name.to_owned(), kind.name.to_owned())).collect();
    lines(
        ui,
        &mut force.units,
        ("units", MOST_UNITS as usize),
        UnitEntry { count: 1, kind: kinds[0].0.clone(), value: None },
        |ui, unit| {
            ui.add(DragValue::new(&mut unit.count).range(0..=MOST_UNITS).suffix(" ×"));
            fields::menu(ui, "kind", &mut unit.kind, &kinds);
            if let Some((usual, values)) =
                schema.unit_kinds.iter().find(|kind| words::same(kind.name, &unit.kind)).map(|it| &it.value)
            {
                let mut value = unit.value.unwrap_or(*usual);
                if ui.add(DragValue::new(&mut value).range(values.clone()).prefix("value ")).changed() {
                    unit.value = Some(value);
                }
            }
        },
    );
    lines(
        ui,
        &mut force.depots,
        ("a depot", if schema.has_depots { MOST_DEPOTS } else { 0 }),
        10,
        |ui, points| {
            ui.add(DragValue::new(points).range(0..=LARGEST_DEPOT).prefix("A depot of "));
        },
    );
}
