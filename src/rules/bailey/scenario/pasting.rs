//! Reads an order of battle that is pasted into the editor from a spreadsheet.

use super::file::{ForceEntry, ScenarioEntries, UnitEntry};
use crate::files::sheet::{ExpectedColumns, ParsedSpreadsheet, SheetRow};
use crate::files::{Problem, Problems, SourceFile, names};
use crate::rules::bailey::pieces::{Arm, Commander, Equipment, ForceKind, TroopQualityClass};

pub const HEADINGS: &[&str] = &["Force", "Place", "Type", "Class", "Count", "Unit", "Commander", "Rating"];
const LAYOUT: ExpectedColumns = ExpectedColumns::new(HEADINGS, &["Force", "Type"]);
const MOST_PROBLEMS: usize = 20;

impl ScenarioEntries {
    /// Adds the pasted rows to a country's forces, or changes nothing if any row is wrong. A row that names no
    /// force continues the force above.
    pub fn paste(&mut self, country: &str, text: &str) -> Result<(), Problems> {
        let source = SourceFile::new("what was pasted", text.replace('\r', ""));
        let sheet = ParsedSpreadsheet::read(&source, &LAYOUT)?;
        let mut pasted = self.clone();
        let mut force = None;
        let mut problems = Vec::new();
        for row in &sheet.rows {
            if let Err(cause) = pasted.paste_row(&sheet, row, country, &mut force) {
                problems.push(Problem::new(&source.name, cause).at(format_args!("line {}", row.line)));
            }
            if problems.len() == MOST_PROBLEMS {
                break;
            }
        }
        if !problems.is_empty() {
            return Err(Problems(problems));
        }
        *self = pasted;
        Ok(())
    }

    fn paste_row(
        &mut self,
        sheet: &ParsedSpreadsheet,
        row: &SheetRow,
        country: &str,
        current: &mut Option<usize>,
    ) -> Result<(), String> {
        let [name, place, kind, class, count, unit, commander, rating] =
            std::array::from_fn(|column| sheet.cell(row, HEADINGS[column]));
        if let Some(name) = name {
            let known = self
                .forces
                .iter()
                .position(|it| names::same(&it.name, name) && names::same(&it.country, country));
            *current = Some(known.unwrap_or(self.forces.len()));
            let kind =
                if names::fold(name).ends_with("garrison") { ForceKind::Garrison } else { ForceKind::Army };
            if known.is_none() {
                self.forces.push(ForceEntry::new(name, country, kind, ""));
            }
        }
        let force = &mut self.forces[current.ok_or("the first row must name its force")?];
        if let Some(place) = place {
            force.hex = place.to_owned();
        }
        if let Some(name) = commander {
            let rating = rating.map_or(Ok(0), |it| {
                it.replace('−', "-").parse().map_err(|_| format!("\"{it}\" is not a rating from -1 to 2"))
            })?;
            let general = Commander::new(name, rating);
            match force.commander {
                None => force.commander = Some(general),
                Some(_) => force.generals.push(general),
            }
        }
        let count = count.map_or(Ok(1), |it| {
            it.parse()
                .ok()
                .filter(|count| *count <= 500)
                .ok_or(format!("\"{it}\" is not a count from 0 to 500"))
        })?;
        let Some(kind) = kind else { return Ok(()) };
        let units = UnitEntry {
            names: unit.map(str::to_owned).into_iter().collect(),
            ..UnitEntry::of(Arm::Foot, class.map_or(Ok(TroopQualityClass::Line), str::parse)?, count)
        };
        if let Some(known) = self.troop_types.iter().find(|it| names::same(&it.name, kind)) {
            force.units.push(UnitEntry {
                troop_type: Some(known.name.clone()),
                arm: None,
                class: None,
                ..units
            });
        } else if let Ok(piece) = kind.parse::<Equipment>() {
            force.equipment.extend(vec![piece; count as usize]);
        } else {
            let known = Arm::ALL
                .iter()
                .map(|arm| arm.spelling())
                .chain(Equipment::ALL.iter().map(|piece| piece.name()))
                .chain(self.troop_types.iter().map(|it| &*it.name));
            let arm = parse_arm(kind).ok_or_else(|| names::unknown("type", kind, known))?;
            force.units.push(UnitEntry { arm: Some(arm), ..units });
        }
        Ok(())
    }
}

/// Reads an arm from its own name or from a common word for it, such as "dragoons".
fn parse_arm(kind: &str) -> Option<Arm> {
    match &*names::fold(kind) {
        "infantry" | "fusiliers" | "musketeers" | "grenadiers" => Some(Arm::Foot),
        "cavalry" | "dragoons" | "hussars" | "cuirassiers" => Some(Arm::Horse),
        "artillery" | "battery" => Some(Arm::Guns),
        _ => kind.parse().ok(),
    }
}
