//! The campaign as the map, the accounts and a briefing show it.

use super::melee::combat_value;
use super::{Band, Encounter, KING, REBELS, Stage, War};
use crate::chart::Device;
use crate::files::words;
use crate::paper::Document;
use crate::rules::contest::{Array, Board, Counter, Engagement, Field, Holding, Picture, Side};

const MOST_MARKERS: u32 = 30;

pub fn picture(war: &War, board: &Board<War>) -> Picture {
    let capital = board.sides[KING].capital;
    let has_fallen = matches!(war.stage, Stage::Over(victory) if victory.side == REBELS);
    let holding = |&hex| Holding {
        hex,
        side: (hex == capital).then_some(if has_fallen { REBELS } else { KING }),
        works: if hex == capital { 2 } else { 0 },
        is_capital: hex == capital,
        region: 0,
        note: String::new(),
    };
    let counter = |band: &Band| {
        let device = if band.is_mounted() { Device::Horse } else { Device::Foot };
        Some(Counter {
            points: Some(band.men()),
            is_in_trouble: band.squads.iter().any(|squad| squad.markers > 0),
            note: format!("{}.{}", band.describe(), if band.is_hidden { " Hidden." } else { "" }),
            ..Counter::new(band.id, band.side, band.hex?, &band.name, device)
        })
    };
    let stage = match war.stage {
        Stage::Placing(_) => 0,
        Stage::Dawn | Stage::Marching(REBELS) => 1,
        _ => 2,
    };
    let holdings = board.ground.towns.iter().map(holding).collect();
    Picture { stage, holdings, counters: war.bands.iter().filter_map(counter).collect(), arrows: Vec::new() }
}

pub fn accounts(war: &War, board: &Board<War>) -> Document {
    let mut page = Document::titled("The forces in sight");
    for side in Side::BOTH {
        let officers = words::count(war.officers[side] as usize, "officer", "officers");
        page.heading(format!("{}: {} men and {officers}", board.name(side), war.men(side)));
        let row = |it: &Band| {
            [
                it.name.to_string(),
                it.hex.map_or("not placed".into(), |hex| board.map.name_of(hex)),
                it.describe(),
            ]
        };
        page.table(["Band", "Place", "Units"], war.bands_of(side).map(row));
    }
    page
}

pub fn engagement(war: &War, board: &Board<War>, it: &Encounter) -> Engagement {
    let tables = &board.tables;
    let officers = |side: Side| if it.is_villagers(side) { 0 } else { war.officers[side] };
    let array = |side: Side| {
        let unit = |(number, squad): (u32, super::Squad)| {
            let value = combat_value(tables, &squad, false);
            [
                format!("{number}: {}", squad.describe()),
                format!("morale {}%, combat value {value}", squad.morale(tables)),
            ]
        };
        Array {
            name: it.name(board, side).into(),
            summary: format!(
                "{} men and {} officers.",
                war.line(side).iter().map(|it| it.men).sum::<u32>(),
                officers(side)
            ),
            notes: Vec::from_iter((it.has_cover && side != it.attacker).then(|| "In cover.".to_owned())),
            units: (1..).zip(war.line(side)).map(unit).collect(),
        }
    };
    let mut fields = vec![Field::choice("Holds the field", Side::BOTH.map(|side| it.name(board, side)))];
    for side in Side::BOTH {
        let name = it.name(board, side);
        fields.push(Field::number(format!("{name}: officers killed"), officers(side)));
        for (number, squad) in (1..).zip(war.line(side)) {
            fields.push(Field::number(format!("{name}, unit {number}: men lost"), squad.men));
            let markers = Field::number(
                format!("{name}, unit {number}: markers at the end"),
                squad.markers + MOST_MARKERS,
            );
            fields.push(Field { usual: squad.markers, ..markers });
        }
    }
    Engagement {
        title: format!("Encounter {}", super::whereabouts(board, it.hex)),
        hex: it.hex,
        notes: vec![format!("The sides begin {} inches apart.", tables.opening_range)],
        arrays: Side::BOTH.map(array),
        by_dice: "Draw the cards",
        fields,
    }
}
