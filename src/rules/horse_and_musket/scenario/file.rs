//! `NAME.scenario.ron`, as it is written.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::super::board::Temperament;
use super::super::calendar::Season;
use super::super::measures::Points;
use super::super::pieces::{Arm, Class, Commander, Equipment, Kind};
use crate::files::words::Word;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Scenario")]
pub struct Entries {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(rename = "rules")]
    _rules: Word,
    pub name: String,
    #[serde(default)]
    pub briefing: String,
    pub map: String,
    pub start: Start,
    pub last_year: Option<u32>,
    /// By path in the rules file.
    #[serde(default)]
    pub house_rules: BTreeMap<String, ron::Value>,
    #[serde(default)]
    pub troop_types: Vec<TroopType>,
    pub countries: Vec<CountryEntry>,
    pub forces: Vec<ForceEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub year: u32,
    pub season: Season,
    pub week: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TroopType {
    pub name: String,
    pub arm: Arm,
    pub class: Class,
    pub size: Option<Points>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Country")]
pub struct CountryEntry {
    pub name: String,
    pub adjective: Option<String>,
    /// Its own name, unless one is given.
    pub alliance: Option<String>,
    #[serde(default)]
    pub neutral: bool,
    pub colour: Option<String>,
    #[serde(default)]
    pub temperament: Temperament,
    pub fortresses: Vec<String>,
}

impl CountryEntry {
    pub fn alliance(&self) -> &String {
        self.alliance.as_ref().unwrap_or(&self.name)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Force")]
pub struct ForceEntry {
    pub name: String,
    pub country: String,
    pub kind: Kind,
    /// A hex number or a place's name.
    pub hex: String,
    pub commander: Option<Commander>,
    /// Subordinates, who can be given forces of their own.
    #[serde(default)]
    pub generals: Vec<Commander>,
    #[serde(default)]
    pub units: Vec<UnitEntry>,
    #[serde(default)]
    pub equipment: Vec<Equipment>,
    pub ships: Option<u16>,
}

/// Some units of one sort, which is given either by `type` or by `arm` and `class`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Units")]
pub struct UnitEntry {
    #[serde(rename = "type")]
    pub troop_type: Option<String>,
    pub arm: Option<Arm>,
    pub class: Option<Class>,
    pub count: Option<u32>,
    #[serde(default)]
    pub names: Vec<String>,
    /// Of each, if it is under strength.
    pub points: Option<Points>,
}
