//! What an Areas scenario may hold, and how a campaign starts from one.

use super::area::AreaDistances;
use super::{Area, AreaId, ArmyReformsSoFar, PARLIAMENT, ROYALISTS, TurnStage, War};
use crate::map::Map;
use crate::rules::contest::{
    Board, Month, ProvinceCentres, RegionOrForceRole, ResolvedScenario, RuleBookSchema, ScenarioFault,
    ScenarioParameter, Side, TwoSidedScenario,
};

pub const SCHEMA: RuleBookSchema = RuleBookSchema {
    name: "Areas",
    summary: "A battle each turn earns strategic points, which win the country area by area.",
    rulebook: include_str!("../../../assets/rulebook/areas.md"),
    tables: include_str!("../../../assets/rules/areas.ron"),
    stages: &["Months pass", "History", "Events", "Battle", "First to act", "Second to act"],
    turns: "turns",
    has_secrets: false,
    offers_table: true,
    seats_of_provinces: ProvinceCentres::Fortresses,
    most_places: 400,
    most_hexes: 40_000,
    sides: ["Royalists", "Parliament"],
    about_regions: "Each fortress on the map is the seat of an area. An area in no region begins neutral. The capitals begin as fortresses.",
    region_roles: &[
        RegionOrForceRole::new("Royalist", Some(ROYALISTS), "The first side holds it."),
        RegionOrForceRole::new("Parliament", Some(PARLIAMENT), "The second side holds it."),
        RegionOrForceRole::new("Fortified Royalist", Some(ROYALISTS), "The first side holds it, fortified."),
        RegionOrForceRole::new(
            "Fortified Parliament",
            Some(PARLIAMENT),
            "The second side holds it, fortified.",
        ),
    ],
    about_forces: "These rules raise new armies for each battle, so there are none to place.",
    force_roles: &[],
    unit_kinds: &[],
    most_leaders: 0,
    has_depots: false,
    has_pools_and_seas: false,
    figures: &[
        ScenarioParameter::new("year", 1642, 1..=9000, "The year that it begins."),
        ScenarioParameter::new("month", 8, 1..=12, "The month that it begins."),
        ScenarioParameter::new(
            "last year",
            0,
            0..=9000,
            "After it, the side with more areas wins; 0 is no end.",
        ),
    ],
};

/// Fills a new scenario: each side gets the third of the areas that is nearest to its capital.
pub fn draft(script: &mut TwoSidedScenario, map: &Map) {
    let places = script.between_the_capitals(map, map.fortresses.iter().map(|fortress| fortress.hex));
    let share = (places.len() / 3).max(1);
    script.add_region("For the King", "Royalist", &places[..share]);
    script.add_region("For Parliament", "Parliament", &places[places.len() - share..]);
}

pub fn begin(board: &Board<War>, plan: &ResolvedScenario) -> Result<War, ScenarioFault> {
    let starting_area = |&seat| {
        let role = plan.region_at(seat).map(|index| plan.regions[index].role);
        let is_fortified = role.is_some_and(|role| role.name.starts_with("Fortified"));
        Area { holder: role.and_then(|role| role.side), works: if is_fortified { 1 } else { 0 } }
    };
    let mut areas: Vec<Area> = board.provinces.seats.iter().map(starting_area).collect();
    let capitals = Side::BOTH.map(|side| AreaId::capital(board, side));
    for side in Side::BOTH {
        if areas[capitals[side]].holder == Some(side.other()) {
            let place = capitals[side].name(board);
            let cause = format!("{place} is the capital of {}, but is given to the enemy", board.name(side));
            return Err(ScenarioFault::in_field("regions", cause));
        }
        areas[capitals[side]] = Area { holder: Some(side), works: board.tables.highest_works };
    }
    if AreaDistances::new(board, [capitals[ROYALISTS]]).to(capitals[PARLIAMENT]).is_none() {
        return Err(ScenarioFault::in_field("sides", "no chain of areas joins the two capitals"));
    }
    let month = Month::new(plan.figure("year"), plan.figure("month"));
    Ok(War {
        month,
        last_year: Some(plan.figure("last year")).filter(|&year| year > 0),
        stage: TurnStage::Calendar,
        battles: 0,
        areas,
        history: ArmyReformsSoFar::new(month),
        turn: Default::default(),
        gathered: [0; 2],
    })
}
