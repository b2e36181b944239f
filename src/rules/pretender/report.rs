//! The campaign as the map and the page of accounts show it.

use super::{BandOfSquads, KING, REBELS, TurnStage, War};
use crate::chart::CounterSymbol;
use crate::files::english;
use crate::paper::PrintableDocument;
use crate::rules::contest::{Board, ForceOnMap, PlaceOnMap, Side, WarOnMap};

pub fn picture(war: &War, board: &Board<War>) -> WarOnMap {
    let capital = board.sides[KING].capital;
    let has_fallen = matches!(war.stage, TurnStage::Over(victory) if victory.side == REBELS);
    let holding = |&hex| PlaceOnMap {
        hex,
        side: (hex == capital).then_some(if has_fallen { REBELS } else { KING }),
        works: if hex == capital { 2 } else { 0 },
        is_capital: hex == capital,
        region: 0,
        note: String::new(),
    };
    let counter = |band: &BandOfSquads| {
        let device = if band.is_mounted() { CounterSymbol::Horse } else { CounterSymbol::Foot };
        Some(ForceOnMap {
            points: Some(band.men()),
            is_in_trouble: band.squads.iter().any(|squad| squad.markers > 0),
            note: format!("{}.{}", band.describe(), if band.is_hidden { " Hidden." } else { "" }),
            ..ForceOnMap::new(band.id.0, band.side, band.hex?, &band.name, device)
        })
    };
    let stage = match war.stage {
        TurnStage::Placing(_) => 0,
        TurnStage::Dawn | TurnStage::Marching(REBELS) => 1,
        _ => 2,
    };
    let holdings = board.ground.towns.iter().map(holding).collect();
    WarOnMap { stage, holdings, counters: war.bands.iter().filter_map(counter).collect(), arrows: Vec::new() }
}

pub fn accounts(war: &War, board: &Board<War>) -> PrintableDocument {
    let mut page = PrintableDocument::titled("The forces in sight");
    for side in Side::BOTH {
        let officers = english::count(war.officers[side] as usize, "officer", "officers");
        page.heading(format!("{}: {} men and {officers}", board.name(side), war.men(side)));
        let row = |band: &BandOfSquads| {
            [
                band.name.to_string(),
                band.hex.map_or("not placed".into(), |hex| board.map.name_of(hex)),
                band.describe(),
            ]
        };
        page.table(["Band", "Place", "Units"], war.bands_of(side).map(row));
    }
    page
}
