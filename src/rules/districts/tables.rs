//! The numbers of the Districts rules, read from `assets/rules/districts.ron`.
//! An array of six has one entry for each face of a D6, and an array of four one for each season from spring.

use serde::{Deserialize, Serialize};

use super::unit::{TroopKind, Unit};

/// One month's weather over a region or the sea.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

    /// What the weather does to a battle that is fought with figures.
    pub fn effect_on_the_table(self) -> &'static str {
        match self {
            Self::Clear | Self::Cold => "It has no effect.",
            Self::Rain => "Foot and guns fire at −1. Foot move a third less, and horse and guns half.",
            Self::Snow => "Foot fire at −1. Foot and horse lose their dressing when they move.",
            Self::ExtremeCold => "Foot and guns fire at −1.",
        }
    }
}

/// A list of units, each given as its kind of troops and its strength in BP.
pub type UnitKindsAndStrengths = Vec<(TroopKind, u32)>;

/// Every number in the Districts rules.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    /// The weather that each face of a D6 gives, in each season.
    pub weather: [[Weather; 6]; 4],
    /// The support that a side needs to win over a wavering region.
    pub alignment_total: u32,
    pub garrisons: StartingGarrisons,
    pub recruiting_month: [i32; 6],
    pub recruits: UnitKindsAndStrengths,
    pub most_horse_per_cent: u32,
    pub most_guns_per_cent: u32,
    /// The supply points that a unit of foot, of horse and of guns needs each month.
    pub supply_cost: [u32; 3],
    pub home_supply: [u32; 4],
    pub subjugated_supply: [u32; 4],
    pub wintering_divisor: u32,
    pub depot_cost: u32,
    pub condition_change: [i32; 6],
    /// The 2D6 total on which an army suffers an incident.
    pub incident_on: i32,
    pub repair_cost: u32,
    pub uprising_loss: [u32; 6],
    /// The modifier to the seasonal activity die for each condition, 1 to 6, of the claimant's army.
    pub activity_for_condition: [i32; 6],
    pub activity_for_season: [i32; 4],
    pub defensive_from: i32,
    pub offensive_from: i32,
    pub active_from: u32,
    /// How many field armies join an offensive, for each face of a D6. 0 means every army.
    pub armies_on_the_offensive: [usize; 6],
    pub scots_neutral_from: i32,
    pub scots_change_from: i32,
    pub moves: u32,
    pub moves_in_rain: u32,
    pub attacking_dice: u32,
    pub garrison_dice: u32,
    pub capital_dice: u32,
    pub siege_on: u32,
    /// The BP that an army must detach for each siege.
    pub besiegers: u32,
    pub siege_months: [u32; 6],
    pub assault_loss: [u32; 6],
    pub siege_loss: [u32; 6],
    pub provincial_ships: u32,
    /// An army that comes by sea loses one BP for each time that this many ships are sunk.
    pub ships_for_a_point: u32,
    pub battle: BattleTables,
    pub points: VictoryPointTable,
}

/// The units that garrison each kind of district when the war begins.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StartingGarrisons {
    pub english: UnitKindsAndStrengths,
    pub english_capital: UnitKindsAndStrengths,
    pub scots: UnitKindsAndStrengths,
    pub scots_provincial_capital: UnitKindsAndStrengths,
    pub scots_capital: UnitKindsAndStrengths,
}

/// The numbers for a battle fought with dice. An array of three has entries for a victory, a defeat and a
/// major defeat.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BattleTables {
    /// A side adds 1 to its dice for each time that it outnumbers the enemy by this percentage.
    pub per_cent_for_a_modifier: u32,
    pub most_for_numbers: u32,
    pub major_from: i32,
    /// The percentage of its BP that a side loses: a base, and an extra amount for each pip of a D6.
    pub losses: [(u32, u32); 3],
    pub killed_per_cent: [u32; 3],
    pub captured_per_cent: [u32; 3],
    pub standard_on: u32,
    pub key_value: u32,
    pub veteran_value: u32,
}

impl BattleTables {
    pub fn is_key_unit(&self, unit: &Unit) -> bool {
        (self.key_value..self.veteran_value).contains(&unit.value)
    }

    pub fn is_veteran(&self, unit: &Unit) -> bool {
        unit.value >= self.veteran_value
    }
}

/// The victory points for each thing that a side can achieve.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VictoryPointTable {
    pub standard: u32,
    pub key_unit: u32,
    pub veteran_unit: u32,
    /// The points for killing a leader, indexed by `LeaderRank`.
    pub killed: [u32; 3],
    pub captured: [u32; 3],
    pub defeat: u32,
    pub major_defeat: u32,
    pub enemy_district: u32,
    pub non_aligned_district: u32,
    pub enemy_capital: u32,
}
