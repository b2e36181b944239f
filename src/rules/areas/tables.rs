//! Every number, as `assets/rules/areas.ron` has it.

use serde::{Deserialize, Serialize};

use crate::files::words::spelt_enum;

spelt_enum! {
    Training as "training" { Raw, Seasoned, Veteran }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    PikeAndShot,
    PikeHeavy,
    ShotHeavy,
    SwedishHorse,
    DutchHorse,
    Cuirassiers,
    Dragoons,
    Artillery,
    Scots,
    Rabble,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub months_die: u32,
    /// Each a year and a month.
    pub swedish_from: (i32, i32),
    pub scots_from: (i32, i32),
    pub new_model_from: (i32, i32),
    pub new_model_on: u32,
    /// Per cent, battle by battle.
    pub conversion: Vec<u32>,
    pub economy_areas: usize,
    pub royalists_fall_below: usize,
    pub victories: Vec<Triumph>,
    pub neutralize_cost: i32,
    pub claim_cost: i32,
    pub fortify_cost: u32,
    pub gather_cost: u32,
    pub least_cost: u32,
    pub least_siege_cost: u32,
    pub highest_works: u8,
    /// By level, from 1.
    pub siege_needs: Vec<i32>,
    pub army_points: u32,
    pub points_for_each_area_of_lead: u32,
    pub fewest_units: u32,
    pub most_units: u32,
    pub brigades: u32,
    pub general_on: u32,
    pub recruiting: Recruiting,
    pub kind_worth: Vec<(Kind, u32)>,
    pub training_worth: [u32; 3],
    pub training: Vec<Period>,
    pub points_for_a_modifier: u32,
    pub events: Vec<Event>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Triumph {
    pub name: String,
    /// The least by which the dice give it.
    pub margin: i32,
    pub winner: u32,
    pub loser: u32,
}

/// What each face of a D12 raises.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recruiting {
    pub royalists: Vec<Kind>,
    pub wealthy_royalists: Vec<Kind>,
    pub parliament: Vec<Kind>,
    pub with_scots: Vec<Kind>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Period {
    pub name: String,
    pub from: (i32, i32),
    /// Raw, seasoned and veteran, for each face of a D6.
    pub ratios: [[u32; 3]; 6],
}

/// Each takes two faces of the D100, in order.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    pub name: String,
    pub text: String,
    pub effect: Effect,
    /// For a battle that is settled by dice.
    pub modifier: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    /// It matters only on the table.
    Table,
    RawUnit,
    SeasonedUnit,
    Rabble,
    Demotion,
    Promotion,
    Gallantry,
    PoorMounts,
    Cuirassiers,
    FaultyMuskets,
    Untried,
    BestTraining,
    WorstTraining,
    Points(i32),
    PointsForBoth(i32),
    Levelling,
    Months(i32),
    SiegeTrain,
    Ruse,
    Revolt,
    Declaration,
    Shelter,
    NoClaims,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::PikeAndShot => "Pike and shot",
            Self::PikeHeavy => "Pike-heavy foot",
            Self::ShotHeavy => "Shot-heavy foot",
            Self::SwedishHorse => "Swedish horse",
            Self::DutchHorse => "Dutch horse",
            Self::Cuirassiers => "Cuirassiers",
            Self::Dragoons => "Dragoons",
            Self::Artillery => "Artillery",
            Self::Scots => "Scots foot",
            Self::Rabble => "Rabble",
        }
    }
}
