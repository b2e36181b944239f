//! Every number, as `assets/rules/pretender.ron` has it. Arrays of three are for foot, horse and villagers.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Response {
    Join(u32),
    Nothing,
    Desert(u32),
    Fight,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Card {
    LoyalistsFire,
    RebelsFire,
    BothFire,
    Morale,
    Advance,
    Melee,
}

impl Card {
    pub fn name(self) -> &'static str {
        ["Loyalists fire", "Rebels fire", "Both fire", "Morale", "Advance", "Melee"][self as usize]
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub unit_size: u32,
    pub foot_hexes: u32,
    pub horse_hexes: u32,
    pub towns_apart: u32,
    /// So many, and a die of so many faces.
    pub officers: (u32, u32),
    pub villagers: (u32, u32),
    /// For each side, each row with the highest roll that gives it.
    pub responses: [Vec<(i32, Response)>; 2],
    pub capital_modifier: i32,
    pub opening_range: i32,
    pub deck: Vec<Card>,
    pub most_cards: u32,
    pub advance: [i32; 3],
    pub reaction_per_cent: u32,
    pub per_cent_to_hit: u32,
    pub morale: [i32; 3],
    pub morale_for_a_marker: i32,
    pub morale_for_a_man: i32,
    pub officers_help: Vec<u32>,
    pub officers_risk: u32,
    pub combat_value: [i32; 3],
    pub horse_value: i32,
    pub value_for_a_marker: i32,
    pub value_for_cover: i32,
    pub winners_markers: u32,
    pub losers_markers: u32,
    pub recoil_multiple: u32,
}
