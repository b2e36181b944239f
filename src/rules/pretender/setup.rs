//! What a Pretender scenario may hold, and how a campaign starts from one.

use super::marching::beaches;
use super::{KING, REBELS, Squad, TroopKind, TurnStage, War};
use crate::rules::contest::{
    Board, ProvinceCentres, RegionOrForceRole, ResolvedScenario, RuleBookSchema, ScenarioFault,
    ScenarioParameter, Side, TwoSidedScenario, UnitKind,
};

const MOST_MEN: usize = 500;

pub const SCHEMA: RuleBookSchema = RuleBookSchema {
    name: "Pretender",
    summary: "A handful of rebels recruit from town to town, and fight card by card for the capital.",
    rulebook: include_str!("../../../assets/rulebook/pretender.md"),
    tables: include_str!("../../../assets/rules/pretender.ron"),
    stages: &["Placing", "The rebels march", "The King marches"],
    turns: "turns",
    has_secrets: true,
    offers_table: false,
    seats_of_provinces: ProvinceCentres::None,
    most_places: 200,
    most_hexes: 10_000,
    sides: ["The King", "The Pretender"],
    about_regions: "These rules have no regions. Every place on the map is a town, and the first side's capital is the prize. The second side's is not used.",
    region_roles: &[],
    about_forces: "A force with no place is placed by its player: the King's in secret among the towns, and the rebels' on the coast. A unit's value is its men.",
    force_roles: &[
        RegionOrForceRole::new("Loyalist", Some(KING), "It begins hidden in a town."),
        RegionOrForceRole::new("Rebel", Some(REBELS), "It lands on the north, east or west coast."),
    ],
    unit_kinds: &[UnitKind::new("Foot", 5, 1..=5), UnitKind::new("Horse", 5, 1..=5)],
    most_leaders: 0,
    has_depots: false,
    has_pools_and_seas: false,
    figures: &[ScenarioParameter::new("turns", 40, 1..=400, "The King wins if he lasts so long.")],
};

/// Fills a new scenario with three squads for the King and two for the rebels, all left for the players to
/// place.
pub fn draft(script: &mut TwoSidedScenario) {
    for (name, role, kind) in [
        ("First Foot", "Loyalist", "Foot"),
        ("Second Foot", "Loyalist", "Foot"),
        ("Royal Horse", "Loyalist", "Horse"),
        ("The Browns", "Rebel", "Foot"),
        ("The Greys", "Rebel", "Foot"),
    ] {
        script.add_force(name, role, "", &[], &[(1, kind)]);
    }
}

pub fn begin(board: &Board<War>, plan: &ResolvedScenario) -> Result<War, ScenarioFault> {
    let mut war = War {
        turn: 1,
        last_turn: plan.figure("turns") as u32,
        stage: TurnStage::Dawn,
        bands: Vec::new(),
        next_band: [0; 2],
        officers: [0; 2],
        encounter: None,
        lot: [0; 2],
    };
    for force in &plan.forces {
        let side = force.role.side.unwrap_or(KING);
        if force.units.is_empty() {
            return Err(ScenarioFault::in_force(force, "it has no units"));
        } else if force.hex.is_some_and(|hex| war.has_enemy_at(hex, side)) {
            return Err(ScenarioFault::in_force(force, "it begins in the same town as the enemy"));
        } else if side == REBELS && force.hex == Some(board.sides[KING].capital) {
            return Err(ScenarioFault::in_force(force, "it cannot begin in the capital"));
        }
        let squads =
            force.units.iter().map(|&(kind, men)| Squad::new([TroopKind::Foot, TroopKind::Horse][kind], men));
        war.form_band(&force.name, side, force.hex, squads.collect()).is_hidden = side == KING;
    }
    if Side::BOTH.iter().any(|&side| !(1..=MOST_MEN).contains(&(war.men(side) as usize))) {
        return Err(ScenarioFault::in_field("forces", format!("each side needs from 1 to {MOST_MEN} men")));
    } else if beaches(board).is_empty() {
        return Err(ScenarioFault::in_field(
            "map",
            "there is no coast or edge from which the capital can be reached",
        ));
    }
    Ok(war)
}
