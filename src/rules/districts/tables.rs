//! Every number, as `assets/rules/districts.ron` has it. An array of six is a row for each face of a D6.

use serde::{Deserialize, Serialize};

use super::army::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Weather {
    Clear,
    Rain,
    Snow,
    Cold,
    ExtremeCold,
}

impl Weather {
    pub fn name(self) -> &'static str {
        ["clear", "rain", "snow", "cold", "extreme cold"][self as usize]
    }

    pub fn on_the_table(self) -> &'static str {
        match self {
            Self::Clear | Self::Cold => "It has no effect.",
            Self::Rain => "Foot and guns fire at −1. Foot move a third less, and horse and guns half.",
            Self::Snow => "Foot fire at −1. Foot and horse lose their dressing when they move.",
            Self::ExtremeCold => "Foot and guns fire at −1.",
        }
    }
}

/// Each unit's kind and value.
pub type Muster = Vec<(Kind, u32)>;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    /// By season, from spring.
    pub weather: [[Weather; 6]; 4],
    pub alignment_total: u32,
    pub garrisons: Garrisons,
    pub recruiting_month: [i32; 6],
    pub recruits: Muster,
    pub most_horse_per_cent: u32,
    pub most_guns_per_cent: u32,
    /// Foot, horse and guns.
    pub supply_cost: [u32; 3],
    pub home_supply: [u32; 4],
    pub subjugated_supply: [u32; 4],
    pub wintering_divisor: u32,
    pub depot_cost: u32,
    pub condition_change: [i32; 6],
    pub incident_on: i32,
    pub repair_cost: u32,
    pub uprising_loss: [u32; 6],
    /// By condition, from 1.
    pub activity_for_condition: [i32; 6],
    pub activity_for_season: [i32; 4],
    pub defensive_from: i32,
    pub offensive_from: i32,
    pub active_from: u32,
    /// 0 is all of them.
    pub armies_on_the_offensive: [usize; 6],
    pub scots_neutral_from: i32,
    pub scots_change_from: i32,
    pub moves: u32,
    pub moves_in_rain: u32,
    pub attacking_dice: u32,
    pub garrison_dice: u32,
    pub capital_dice: u32,
    pub siege_on: u32,
    pub besiegers: u32,
    pub siege_months: [u32; 6],
    pub assault_loss: [u32; 6],
    pub siege_loss: [u32; 6],
    pub provincial_ships: u32,
    pub ships_for_a_point: u32,
    pub battle: Battle,
    pub points: Points,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Garrisons {
    pub english: Muster,
    pub english_capital: Muster,
    pub scots: Muster,
    pub scots_provincial_capital: Muster,
    pub scots_capital: Muster,
}

/// Arrays of three are for the winner, the loser, and the loser of a major defeat.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub per_cent_for_a_modifier: u32,
    pub most_for_numbers: u32,
    pub major_from: i32,
    /// Per cent, and so much more for each pip of a D6.
    pub losses: [(u32, u32); 3],
    pub killed_per_cent: [u32; 3],
    pub captured_per_cent: [u32; 3],
    pub standard_on: u32,
    pub key_value: u32,
    pub veteran_value: u32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Points {
    pub standard: u32,
    pub key_unit: u32,
    pub veteran_unit: u32,
    /// An alternate, a commander and a commander-in-chief.
    pub killed: [u32; 3],
    pub captured: [u32; 3],
    pub defeat: u32,
    pub major_defeat: u32,
    pub enemy_district: u32,
    pub non_aligned_district: u32,
    pub enemy_capital: u32,
}
