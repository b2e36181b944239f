//! `NAME.scenario.ron` for a rule book of two sides, as it is written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::campaign::shelf::SCENARIO_FORMAT;
use crate::files::words::spelt_enum;
use crate::files::{Problem, Source};

spelt_enum! {
    Book as "rule book" { Districts, Areas, Pretender, Couriers }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Scenario")]
pub struct Script {
    pub format: u32,
    /// The comments at the head of its file.
    #[serde(skip)]
    pub notes: String,
    pub name: String,
    pub rules: Book,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub briefing: String,
    pub map: String,
    pub sides: Vec<SideEntry>,
    #[serde(
        default,
        skip_serializing_if = "BTreeMap::is_empty",
        deserialize_with = "crate::files::unique_keys"
    )]
    pub figures: BTreeMap<String, i32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub regions: Vec<RegionEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forces: Vec<ForceEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seas: Vec<SeaEntry>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Side")]
pub struct SideEntry {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<String>,
    pub capital: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Region")]
pub struct RegionEntry {
    pub name: String,
    pub role: String,
    /// The first is its capital.
    pub places: Vec<String>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Force")]
pub struct ForceEntry {
    pub name: String,
    pub role: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub place: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub leaders: Vec<Leader>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<UnitEntry>,
    /// The points in each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub depots: Vec<u32>,
    /// Its pool.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<u32>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Sea")]
pub struct SeaEntry {
    pub name: String,
    /// Where its squadrons are shown, if it is on the map.
    pub hex: String,
    /// The fewest and the most that a crossing takes.
    pub days: (u32, u32),
    pub open: bool,
    pub ports: Vec<String>,
    pub joins: Vec<String>,
    pub forts: Vec<String>,
}

impl Default for SeaEntry {
    fn default() -> Self {
        let (name, hex, ports, joins, forts) = Default::default();
        Self { name, hex, days: (2, 3), open: false, ports, joins, forts }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leader {
    pub name: String,
    #[serde(default)]
    pub rating: i32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Unit")]
pub struct UnitEntry {
    pub count: u32,
    pub kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<u32>,
}

impl Script {
    pub fn read(source: &Source) -> Result<Self, Problem> {
        source.expect_format(SCENARIO_FORMAT)?;
        Ok(Self { notes: source.opening_comments(), ..source.parse_ron()? })
    }

    pub fn text(&self) -> String {
        self.notes.clone() + &crate::files::ron_text(self)
    }
}
