//! The editor's form for a scenario's seas, with their ports, forts and neighbouring seas.

use egui::{DragValue, Ui};

use crate::rules::contest::{CROSSINGS, SeaEntry};
use crate::window::books::contest::offers::section;
use crate::window::{fields, theme};

/// A text field for a list of names separated by commas. The text is not tidied until the user leaves the field.
fn names(ui: &mut Ui, caption: &str, sea: usize, names: &mut Vec<String>) {
    fields::checked(ui, caption, sea, &names.join(", "), |typed| {
        *names = typed.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect();
        Ok(())
    });
}

pub fn show(ui: &mut Ui, seas: &mut Vec<SeaEntry>) {
    section(ui, "Seas");
    ui.label(theme::aside("A sea with forts is a strait, shut to a side whose enemy holds them all. One with no hex is off the map."));
    let mut number = 0;
    seas.retain_mut(|sea| {
        number += 1;
        ui.push_id(("sea", number), |ui| sea_fields(ui, number, sea)).inner
    });
    if theme::button(ui, "Add a sea").clicked() {
        seas.push(SeaEntry { name: format!("Sea {}", seas.len() + 1), ..SeaEntry::default() });
    }
}

/// Returns `false` if the user removes the sea.
fn sea_fields(ui: &mut Ui, number: usize, sea: &mut SeaEntry) -> bool {
    fields::line(ui, "Sea", &mut sea.name);
    fields::line(ui, "Hex", &mut sea.hex);
    names(ui, "Ports", number, &mut sea.ports);
    names(ui, "Joins", number, &mut sea.joins);
    names(ui, "Forts", number, &mut sea.forts);
    let last_row = ui.horizontal(|ui| {
        ui.add(DragValue::new(&mut sea.days.0).range(CROSSINGS));
        ui.add(DragValue::new(&mut sea.days.1).range(CROSSINGS).prefix("to ").suffix(" days"));
        ui.checkbox(&mut sea.open, "Open sea");
        theme::link(ui, "Remove")
    });
    ui.separator();
    !last_row.inner.clicked()
}
