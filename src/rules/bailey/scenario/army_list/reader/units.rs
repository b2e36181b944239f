//! Reading the units or the equipment on one row.

use super::super::amounts::{self, Amount, Measure};
use super::super::columns::ColumnMeaning::*;
use super::super::glossary::Guess;
use super::super::headings::NamedGeneral;
use super::super::listed::ListedUnits;
use super::super::row::ListRow;
use super::super::troops::{self, TypeMeaning};
use super::ListReader;
use crate::rules::bailey::kinds::{Arm, Experience, TroopQualityClass};
use crate::rules::bailey::scenario::file::UnitEntry;
use crate::rules::bailey::scenario::forces::MOST_UNITS;

impl ListReader<'_> {
    pub(super) fn read_units(&mut self, row: ListRow, name: Option<&str>) {
        let (name, strength_in_the_name) = match name {
            Some(name) if !row.columns.has_strengths() => split_off_a_strength(name),
            Some(name) => (name, None),
            None => ("", None),
        };
        let name = Some(name).filter(|name| !name.is_empty());
        let Some(sort) = self.sort_of(row, name) else {
            if [Quality, Men, Figures, Guns, Count].into_iter().any(|meaning| row.get(meaning).is_some()) {
                self.warn(format_args!("\"{}\" is left out, since it has no name and no type", row.text()));
            }
            return;
        };
        let Some(count) = self.count(row) else { return };
        let own_types = &self.scenario.troop_types;
        let (arm, class) = match sort {
            TypeMeaning::Troops(arm, class) => (arm, class),
            TypeMeaning::OwnType(at) if at < own_types.len() => (own_types[at].arm, own_types[at].class),
            TypeMeaning::Equipment(piece) => {
                let has_a_strength =
                    [Men, Figures, Guns].into_iter().any(|meaning| row.get(meaning).is_some());
                if has_a_strength || strength_in_the_name.is_some() || name.zip(row.get(Type)).is_some() {
                    self.leave_unused(format_args!(
                        "the name and strength in \"{}\", since it is equipment",
                        row.text()
                    ));
                }
                self.listed_units += count as usize;
                return self.force().equipment.extend(vec![piece; count as usize]);
            }
            TypeMeaning::General => return self.read_a_generals_row(row, name),
            TypeMeaning::OwnType(_) | TypeMeaning::Unused => {
                return self.leave_unused(format_args!("\"{}\"", row.text()));
            }
        };
        let mut strengths = self.strengths(row, arm, count);
        strengths.extend(strength_in_the_name);
        if !strengths.is_empty() && strengths.iter().all(|(_, number)| *number == 0) {
            return self.leave_unused(format_args!("\"{}\", which has a strength of 0", row.text()));
        }
        strengths.retain(|(_, number)| *number > 0);
        if let (Some(rating), None) = (row.get(Rating), row.get(Commander).or(row.get(Brigadier))) {
            self.leave_the_rating_unused(rating);
        }
        let entry = self.entry(row, sort, UnitEntry::of(arm, class, count));
        let (row, brigade) = (self.row.clone(), self.brigade);
        self.listed_units += count as usize;
        self.force().units.push(ListedUnits {
            row,
            name: name.map(str::to_owned),
            arm,
            entry,
            strengths,
            brigade,
        });
    }

    /// A general who is listed like a unit may have his rating where units have their quality.
    fn read_a_generals_row(&mut self, row: ListRow, name: Option<&str>) {
        match (name, row.get(Commander).or(row.get(Brigadier))) {
            (Some(name), None) => {
                let mut general = NamedGeneral::read(name);
                if let Some(rating) = row.get(Rating).or(row.get(Quality)) {
                    general = self.rated_as(general, rating);
                }
                self.appoint(general);
            }
            (Some(name), Some(_)) => self.leave_unused(format_args!("\"{name}\", beside a general's name")),
            (None, None) => self.leave_unused(format_args!("\"{}\", a general with no name", row.text())),
            (None, Some(_)) => {}
        }
    }

    /// What the row stands for, by its type, or else by its name or its brigade's.
    fn sort_of(&mut self, row: ListRow, name: Option<&str>) -> Option<TypeMeaning> {
        let own_types = &self.scenario.troop_types;
        let completed =
            row.get(Type).zip(name).and_then(|(word, name)| troops::with_the_arm_of(name, word, own_types));
        let word = completed.as_deref().or(row.get(Type)).or(name)?;
        let brigade =
            self.force.zip(self.brigade).map(|(force, at)| &self.armies.forces[force].brigades[at].name);
        let guess = || {
            let by_itself = troops::guess_type(word, own_types);
            let by_its_brigade = brigade.map(|brigade| troops::guess_type(brigade, &[]).meaning);
            // A regiment may well be called "General Wolfe's".
            let is_a_name = row.get(Type).is_none();
            let is_known = by_itself.is_sure && !(is_a_name && by_itself.meaning == TypeMeaning::General);
            match by_its_brigade {
                _ if is_known || !is_a_name => by_itself,
                _ if row.get(Guns).is_some() => {
                    Guess::unsure(TypeMeaning::Troops(Arm::Guns, TroopQualityClass::Line))
                }
                Some(TypeMeaning::Troops(arm, _)) => {
                    Guess::unsure(TypeMeaning::Troops(arm, TroopQualityClass::Line))
                }
                _ => Guess::unsure(TypeMeaning::Troops(Arm::Foot, TroopQualityClass::Line)),
            }
        };
        Some(self.understanding.types.look_up(word, &self.corrections.types, guess))
    }

    /// How many units the row has. `None` if it is left out.
    fn count(&mut self, row: ListRow) -> Option<u32> {
        let Some(cell) = row.get(Count).or(row.get(Battalions)) else { return Some(1) };
        match amounts::count_in(cell) {
            Some(0) if row.get(Count).is_none() => return Some(1),
            Some(0) => self.leave_unused(format_args!("\"{}\", which has a count of 0", row.text())),
            Some(count) if count as usize <= MOST_UNITS => return Some(count),
            _ => self.warn(format_args!(
                "the row is left out, since \"{cell}\" is not a count from 0 to {MOST_UNITS}"
            )),
        }
        None
    }

    /// The strength of each of the row's `count` units.
    fn strengths(&mut self, row: ListRow, arm: Arm, count: u32) -> Vec<(Measure, u32)> {
        let sharers = if row.get(Count).is_some() { 1 } else { count };
        let mut strengths = Vec::new();
        for (column, measure) in [(Men, Measure::Men), (Figures, Measure::Figures), (Guns, Measure::Guns)] {
            let Some(cell) = row.get(column) else { continue };
            let of_its_size =
                || Some(Amount { number: troops::men_of_size(cell, arm)?, measure: Some(Measure::Men) });
            match Amount::read(cell).or_else(of_its_size) {
                Some(amount) => strengths
                    .push((amount.measure.unwrap_or(measure), (amount.number + sharers / 2) / sharers)),
                None => self.warn(format_args!("\"{cell}\" cannot be read as a strength")),
            }
        }
        strengths
    }

    /// Gives `units` the row's quality, or the scenario's own troop type where the quality agrees with that.
    fn entry(&mut self, row: ListRow, sort: TypeMeaning, mut units: UnitEntry) -> UnitEntry {
        let class_of_its_type = units.class;
        if let Some(word) = row.get(Quality) {
            let guess = || troops::guess_quality(word);
            let troops::Quality(class, experience) =
                self.understanding.qualities.look_up(word, &self.corrections.qualities, guess);
            units.class = Some(class);
            units.experience = Some(experience).filter(|it| *it != Experience::Seasoned);
        }
        match sort {
            TypeMeaning::OwnType(at) if units.class == class_of_its_type => {
                let troop_type = Some(self.scenario.troop_types[at].name.clone());
                UnitEntry { troop_type, arm: None, class: None, ..units }
            }
            _ => units,
        }
    }
}

/// Divides a text such as "24th Foot (528)" into a name and a strength.
fn split_off_a_strength(text: &str) -> (&str, Option<(Measure, u32)>) {
    let split_at = |mark: &&str| {
        let (name, last) = text.rsplit_once(mark)?;
        let Amount { number, measure } = Amount::read(last)?;
        Some((name.trim(), Some((measure.unwrap_or(Measure::likely_for(number)), number))))
    };
    ["(", " - ", " – ", ":", ", "].iter().find_map(split_at).unwrap_or((text, None))
}
