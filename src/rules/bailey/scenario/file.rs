//! `NAME.scenario.ron`, as it is written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::campaign::shelf::SCENARIO_FORMAT;
use crate::files::words::spelt_enum;
use crate::rules::bailey::board::Temperament;
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{Arm, Class, Commander, Equipment, Kind};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Scenario")]
pub struct Entries {
    pub format: Format,
    /// The comments at the head of its file.
    #[serde(skip)]
    pub notes: String,
    pub name: String,
    pub rules: Rules,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub briefing: String,
    pub map: String,
    pub start: Start,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_year: Option<u32>,
    /// By path in the rules file.
    #[serde(
        default,
        skip_serializing_if = "BTreeMap::is_empty",
        deserialize_with = "crate::files::unique_keys"
    )]
    pub house_rules: BTreeMap<String, ron::Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub troop_types: Vec<TroopType>,
    /// The countries are not meant to have the printed 1, 2 and 4 fortresses each.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub any_fortresses: bool,
    pub countries: Vec<CountryEntry>,
    pub forces: Vec<ForceEntry>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub year: u32,
    pub season: Season,
    pub week: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TroopType {
    pub name: String,
    pub arm: Arm,
    pub class: Class,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Points>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Country")]
pub struct CountryEntry {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adjective: Option<String>,
    /// Its own name, unless one is given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alliance: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub neutral: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub emblem: Option<u8>,
    #[serde(default)]
    pub temperament: Temperament,
    pub fortresses: Vec<String>,
}

impl CountryEntry {
    pub fn alliance(&self) -> &String {
        self.alliance.as_ref().unwrap_or(&self.name)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Force")]
pub struct ForceEntry {
    pub name: String,
    pub country: String,
    pub kind: Kind,
    /// A hex number or a place's name.
    pub hex: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commander: Option<Commander>,
    /// Subordinates, who can be given forces of their own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub generals: Vec<Commander>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<UnitEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub equipment: Vec<Equipment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ships: Option<u16>,
}

/// Some units of one sort, which is given either by `type` or by `arm` and `class`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Units")]
pub struct UnitEntry {
    #[serde(rename = "type")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub troop_type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arm: Option<Arm>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<Class>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    /// Of each, if it is under strength.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<Points>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Format(u32);

impl Default for Format {
    fn default() -> Self {
        Self(SCENARIO_FORMAT)
    }
}

spelt_enum! {
    #[derive(Default)]
    Rules as "rule book" { #[default] HorseAndMusket }
}
