//! A country's forces: typed, pasted from a spreadsheet, or the standard army.

use egui::{DragValue, Ui};

use crate::files::words;
use crate::map::Draft;
use crate::rules::bailey::pieces::{Arm, Class, Commander, Equipment, Kind, MOST_SHIPS};
use crate::rules::bailey::tables::Tables;
use crate::rules::bailey::{Entries, ForceEntry, PASTED_HEADINGS, UnitEntry};
use crate::window::editor::tools::Tools;
use crate::window::{fields, theme};

#[derive(Default)]
pub struct Paste {
    is_open: bool,
    text: String,
    refusal: Option<String>,
}

/// A troop type's name, or an arm and a class.
type Sort = (Option<String>, Option<Arm>, Option<Class>);

pub fn show(ui: &mut Ui, scenario: &mut Entries, map: &Draft, tools: &mut Tools, paste: &mut Paste) {
    super::choose_country(ui, scenario, tools);
    let Some(country) = scenario.countries.get(tools.country).cloned() else { return };
    let before = scenario.forces.clone();
    ui.horizontal(|ui| {
        if theme::button(ui, "Add a force").clicked() {
            let name = words::free_name("Corps", |name| {
                scenario.forces.iter().any(|it| it.name == name && it.country == country.name)
            });
            let force = ForceEntry::new(
                &name,
                &country.name,
                Kind::Army,
                country.fortresses.first().map_or("", String::as_str),
            );
            tools.force = Some(scenario.forces.len());
            scenario
                .forces
                .push(ForceEntry { units: vec![UnitEntry::of(Arm::Foot, Class::Line, 8)], ..force });
        }
        paste.is_open |= theme::button(ui, "Paste…").clicked();
        if theme::button(ui, "The standard army").on_hover_text("In place of all its forces").clicked() {
            scenario.raise_standard_army(tools.country, map);
            tools.force = None;
        }
    });
    paste.show(ui, scenario, &country.name);

    let plain = Arm::ALL.iter().flat_map(|&arm| {
        Class::ALL.iter().map(move |&class| {
            (
                (None, Some(arm), Some(class)),
                format!("{} {}", class.spelling(), arm.spelling().to_lowercase()),
            )
        })
    });
    let sorts: Vec<(Sort, _)> = scenario
        .troop_types
        .iter()
        .map(|it| ((Some(it.name.clone()), None, None), it.name.clone()))
        .chain(plain)
        .collect();
    let tables = Tables::standard();
    let mut removed = None;
    for at in (0..scenario.forces.len())
        .filter(|&at| words::same(&scenario.forces[at].country, &country.name))
        .collect::<Vec<_>>()
    {
        let points = scenario.points_of(&scenario.forces[at], &tables);
        let force = &mut scenario.forces[at];
        let size =
            if force.units.is_empty() { force.kind.noun().into() } else { points.rounded().to_string() };
        if theme::tab(ui, &format!("{}, {size}", force.name), tools.force == Some(at)).clicked() {
            tools.force = Some(at).filter(|_| tools.force != Some(at));
        }
        if tools.force == Some(at) {
            removed = ui.push_id(at, |ui| (!edit(ui, force, &sorts)).then_some(at)).inner;
            ui.separator();
        }
        // Whether it is an army or a detachment follows from its size.
        if matches!(force.kind, Kind::Army | Kind::Detachment) && before.get(at) != Some(force) {
            let is_army =
                scenario.points_of(&scenario.forces[at], &tables) > tables.troops.largest_detachment;
            scenario.forces[at].kind = if is_army { Kind::Army } else { Kind::Detachment };
        }
    }
    if let Some(at) = removed {
        scenario.forces.remove(at);
        tools.force = None;
    }
}

/// Returns whether it is kept.
fn edit(ui: &mut Ui, force: &mut ForceEntry, sorts: &[(Sort, String)]) -> bool {
    fields::line(ui, "Name", &mut force.name);
    fields::line(ui, "Place", &mut force.hex);
    let afield = if matches!(force.kind, Kind::Garrison | Kind::Flotilla | Kind::Fleet) {
        Kind::Army
    } else {
        force.kind
    };
    let kinds = [
        (afield, "In the field"),
        (Kind::Garrison, "Garrison"),
        (Kind::Flotilla, "Flotilla"),
        (Kind::Fleet, "Fleet"),
    ];
    let was = force.kind;
    ui.horizontal(|ui| theme::choice(ui, &mut force.kind, kinds));
    if matches!(force.kind, Kind::Flotilla | Kind::Fleet) {
        if force.kind != was {
            *force = ForceEntry {
                ships: (force.kind == Kind::Fleet).then_some(8),
                ..ForceEntry::new(&force.name, &force.country, force.kind, &force.hex)
            };
        }
        force.ships.iter_mut().for_each(|ships| {
            drop(theme::fact(ui, "Ships", |ui| ui.add(DragValue::new(ships).range(1..=MOST_SHIPS))))
        });
    } else {
        force.ships = None;
        troops(ui, force, sorts);
        commanders(ui, force);
    }
    !theme::link(ui, "Remove this force").clicked()
}

fn troops(ui: &mut Ui, force: &mut ForceEntry, sorts: &[(Sort, String)]) {
    ui.label(theme::aside("Units: how many, of what, and any names"));
    let mut row = 0;
    force.units.retain_mut(|units| {
        row += 1;
        let shown = ui.horizontal(|ui| {
            let mut sort = (units.troop_type.clone(), units.arm, units.class);
            let mut count = units.number();
            let mut names = units.names.join(",");
            if ui.add(DragValue::new(&mut count).range(1..=500)).changed() {
                units.count = Some(count);
                units.names.truncate(count as usize);
            }
            fields::menu(ui, row, &mut sort, sorts);
            (units.troop_type, units.arm, units.class) = sort;
            let field = fields::text(ui, &format!("Names {row}"), &mut names, 130.0)
                .on_hover_text("Their names, if you like, with commas between");
            if field.changed() {
                units.names =
                    if names.is_empty() { Vec::new() } else { names.split(',').map(str::to_owned).collect() };
                units.count = Some(count.max(units.names.len() as u32));
            } else if field.lost_focus() {
                units.names = units
                    .names
                    .iter()
                    .map(|name| name.trim().to_owned())
                    .filter(|name| !name.is_empty())
                    .collect();
            }
            !theme::link(ui, "×").clicked()
        });
        shown.inner
    });
    force
        .units
        .extend(theme::link(ui, "Add units").clicked().then(|| UnitEntry::of(Arm::Horse, Class::Line, 2)));
    ui.label(theme::aside("Equipment and commanders"));
    ui.horizontal_wrapped(|ui| {
        for &kind in Equipment::ALL {
            let mut count = force.equipment.iter().filter(|&&piece| piece == kind).count();
            let field = ui.add(DragValue::new(&mut count).range(0..=20).suffix(format!(" {}", kind.name())));
            if field.changed() {
                force.equipment.retain(|&piece| piece != kind);
                force.equipment.extend(vec![kind; count]);
            }
        }
    });
}

fn commanders(ui: &mut Ui, force: &mut ForceEntry) {
    let (mut all, mut row): (Vec<_>, _) =
        (force.commander.iter().chain(&force.generals).cloned().collect(), 0);
    let before = all.clone();
    all.retain_mut(|commander| {
        row += 1;
        let shown = ui.horizontal(|ui| {
            let mut name = commander.name.to_string();
            fields::text(ui, &format!("Commander {row}"), &mut name, 150.0);
            commander.name = name.into();
            theme::choice(ui, &mut commander.rating, [(-1, "−1"), (0, "0"), (1, "+1"), (2, "+2")]);
            !theme::link(ui, "×").clicked()
        });
        shown.inner
    });
    all.extend(
        theme::link(ui, "Add a commander")
            .clicked()
            .then(|| Commander { name: "A general".into(), rating: 0 }),
    );
    if all != before {
        force.commander = all.first().cloned();
        force.generals = all.into_iter().skip(1).collect();
    }
}

impl Paste {
    fn show(&mut self, ui: &Ui, scenario: &mut Entries, country: &str) {
        if !self.is_open {
            return;
        }
        let mut is_done = false;
        let is_open = theme::dialog(ui, &format!("Paste {country}'s forces"), 760.0, |ui| {
            ui.label(format!("Copy the rows from a spreadsheet, with their headings: {}. Only Force and Type are needed, and a row with no force goes on with the one above.", PASTED_HEADINGS.join(", ")));
            let example = "Force, Place, Type, Class, Count, Commander, Rating\nMain Army, Milan, Foot, Line, 14, Eugene, 2\n, , Horse, Guard, 3\n, , Siege guns";
            egui::ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
                let field = ui.add(
                    egui::TextEdit::multiline(&mut self.text)
                        .hint_text(example)
                        .desired_width(f32::INFINITY)
                        .desired_rows(8),
                );
                if ui.memory(|memory| memory.focused().is_none()) {
                    field.request_focus();
                }
            });
            self.refusal.iter().for_each(|refusal| drop(ui.label(theme::warning(refusal))));
            if theme::wide_button(ui, "Add them", true).clicked() {
                self.refusal = scenario
                    .paste(country, &self.text)
                    .err()
                    .map(|problems| problems.to_string().replace("error: what was pasted: line", "Line"));
                is_done = self.refusal.is_none();
            }
        });
        self.is_open = is_open;
        if is_done {
            *self = Self::default();
        }
    }
}
