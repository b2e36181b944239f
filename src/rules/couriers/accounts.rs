//! The tables of every wing's units and of the states.

use super::politics::{CountryOrProvince, StatePoliticalStatus};
use super::units::{TroopArm, Unit};
use super::{War, town_name};
use crate::paper::PrintableDocument;
use crate::rules::contest::Board;

pub fn accounts(war: &War, board: &Board<War>) -> PrintableDocument {
    let mut page =
        PrintableDocument::titled(if war.eyes.is_some() { "The war, as far as you know" } else { "The war" });
    for id in war.wing_ids().filter(|&id| war.units.iter().any(|unit| unit.wing == id)) {
        let wing = &war.wings[id];
        page.heading(format!("{}: {} political points", wing.name, wing.political_points));
        let mut units: Vec<_> = war.units.iter().filter(|unit| unit.wing == id).collect();
        units.sort_by_key(|unit| (unit.arm == TroopArm::Garrison, unit.corps, unit.id));
        let row = |unit: &Unit| {
            let corps = war.unit(unit.corps).map(|it| it.name.to_string());
            let seen = war.eyes.map(|_| war.short_day(unit.seen));
            [
                unit.name.to_string(),
                corps.unwrap_or_default(),
                town_name(board, unit.town).into(),
                unit.description(),
                seen.unwrap_or_default(),
            ]
        };
        page.table(["Unit", "Under", "Place", "Is", "As of"], units.into_iter().map(row));
    }
    page.heading("The states");
    let row = |state: &CountryOrProvince| {
        let standing = match (state.standing, state.side.map(|side| board.name(side))) {
            (StatePoliticalStatus::Power, Some(side)) => format!("A great power, of {side}"),
            (StatePoliticalStatus::Province, Some(side)) => format!("A province of {side}"),
            (_, Some(side)) => format!("An ally of {side}"),
            (_, None) => "Neutral".into(),
        };
        let ruler = state
            .conqueror
            .map(|it| format!("Conquered by {}", war.wings[it].name))
            .or(state.governor.map(|it| format!("Governed by {}", war.wings[it].name)));
        [
            state.name.to_string(),
            town_name(board, state.capital).into(),
            standing,
            state.forage.to_string(),
            ruler.unwrap_or_default(),
        ]
    };
    page.table(["State", "Capital", "Standing", "Forage", "Now"], war.states.iter().map(row));
    page
}
