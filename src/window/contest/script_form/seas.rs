//! The seas, and how they join.

use egui::{DragValue, Ui};

use crate::rules::contest::{CROSSINGS, SeaEntry};
use crate::window::contest::offers::section;
use crate::window::{fields, theme};

/// Names with commas between. What is typed is kept as it is until the field is left.
fn names(ui: &mut Ui, caption: &str, sea: usize, names: &mut Vec<String>) {
    fields::checked(ui, caption, sea, &names.join(", "), |typed| {
        *names = typed.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect();
        Ok(())
    });
}

pub fn show(ui: &mut Ui, seas: &mut Vec<SeaEntry>) {
    section(ui, "Seas");
    ui.label(theme::aside("A sea with forts is a strait, shut to a side whose enemy holds them all. One with no hex is off the map."));
    let mut at = 0;
    seas.retain_mut(|sea| {
        at += 1;
        let form = |ui: &mut Ui| {
            fields::line(ui, "Sea", &mut sea.name);
            fields::line(ui, "Hex", &mut sea.hex);
            [("Ports", &mut sea.ports), ("Joins", &mut sea.joins), ("Forts", &mut sea.forts)]
                .into_iter()
                .for_each(|(caption, list)| names(ui, caption, at, list));
            let line = ui.horizontal(|ui| {
                ui.add(DragValue::new(&mut sea.days.0).range(CROSSINGS));
                ui.add(DragValue::new(&mut sea.days.1).range(CROSSINGS).prefix("to ").suffix(" days"));
                ui.checkbox(&mut sea.open, "Open sea");
                !theme::link(ui, "Remove").clicked()
            });
            ui.separator();
            line.inner
        };
        ui.push_id(("sea", at), form).inner
    });
    if theme::button(ui, "Add a sea").clicked() {
        seas.push(SeaEntry { name: format!("Sea {}", seas.len() + 1), ..SeaEntry::default() });
    }
}
