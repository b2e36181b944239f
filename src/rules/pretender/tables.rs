//! The numbers of the Pretender rules, read from `assets/rules/pretender.ron`.
//! An array of three has entries for foot, horse and villagers.

use serde::{Deserialize, Serialize};

/// What the people of a town do when a band enters it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TownspeopleReaction {
    /// This many men join the band.
    Join(u32),
    Nothing,
    /// This many men leave the band.
    Desert(u32),
    /// The villagers take up arms against the band.
    Fight,
}

/// A card from the deck that decides what happens next in an encounter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SkirmishDeckCard {
    LoyalistsFire,
    RebelsFire,
    BothFire,
    Morale,
    Advance,
    Melee,
}

impl SkirmishDeckCard {
    pub fn name(self) -> &'static str {
        ["Loyalists fire", "Rebels fire", "Both fire", "Morale", "Advance", "Melee"][self as usize]
    }
}

/// Every number in the Pretender rules.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub unit_size: u32,
    pub foot_hexes: u32,
    pub horse_hexes: u32,
    /// The fewest hexes between two towns, and between the capital and a beach where rebels may land.
    pub towns_apart: u32,
    /// The officers that each side begins with: a fixed number, and the faces of a die to add.
    pub officers: (u32, u32),
    /// The villagers who rise when a town fights: a fixed number, and the faces of a die to add.
    pub villagers: (u32, u32),
    /// For each side, a town's possible responses, each with the highest D100 total that gives it.
    pub responses: [Vec<(i32, TownspeopleReaction)>; 2],
    pub capital_modifier: i32,
    pub opening_range: i32,
    pub deck: Vec<SkirmishDeckCard>,
    /// After this many cards night falls, and the attacker gives up the encounter.
    pub most_cards: u32,
    pub advance: [i32; 3],
    /// The chance that the enemy fires on a side that advances or pulls back.
    pub reaction_per_cent: u32,
    pub per_cent_to_hit: u32,
    pub morale: [i32; 3],
    pub morale_for_a_marker: i32,
    pub morale_for_a_man: i32,
    /// The amounts that a player may have each officer add to a morale test.
    pub officers_help: Vec<u32>,
    /// An officer's percentage chance of being killed, for each point that he adds to a morale test.
    pub officers_risk: u32,
    pub combat_value: [i32; 3],
    pub horse_value: i32,
    pub value_for_a_marker: i32,
    pub value_for_cover: i32,
    pub winners_markers: u32,
    pub losers_markers: u32,
    /// The losers of a melee are driven back this many inches for each pip of a D10.
    pub recoil_multiple: u32,
}
