//! Generals: their ratings, traits and records, and where they are when they are with no force.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::calendar::CampaignWeek;
use super::kinds::GeneralTrait;
use super::measures::Mp;
use super::roll::signed;
use super::tables::Tables;
use crate::campaign::CountryId;
use crate::files::english;
use crate::files::names::{self, Name};

pub const RATINGS: RangeInclusive<i8> = -1..=2;
pub const MOST_TRAITS: usize = 2;

/// A named general, whose rating is added to his side's die in battle.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Commander {
    pub name: Name,
    pub rating: i8,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub traits: Vec<GeneralTrait>,
    #[serde(default, skip_serializing_if = "GeneralsRecord::is_blank")]
    pub record: GeneralsRecord,
}

/// The battles that a general has won and lost in command, and the fortresses that he has taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GeneralsRecord {
    pub victories: u8,
    pub defeats: u8,
    pub fortresses: u8,
}

impl GeneralsRecord {
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for GeneralsRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            (self.victories, "victory", "victories"),
            (self.defeats, "defeat", "defeats"),
            (self.fortresses, "fortress taken", "fortresses taken"),
        ];
        let deeds = counts.into_iter().filter(|(count, ..)| *count > 0);
        f.write_str(&english::list(deeds.map(|(count, one, many)| english::count(count.into(), one, many))))
    }
}

impl Commander {
    pub fn new(name: &str, rating: i8) -> Self {
        Self { name: name.into(), rating, traits: Vec::new(), record: GeneralsRecord::default() }
    }

    /// The general as a campaign with those rules has him. Without careers he has no traits or record.
    pub fn under(self, tables: &Tables) -> Self {
        if tables.switches.careers { self } else { Self::new(&self.name, self.rating) }
    }

    pub fn is(&self, quality: GeneralTrait) -> bool {
        self.traits.contains(&quality)
    }

    /// Checks a general whom a scenario names.
    pub fn check(&self) -> Result<(), String> {
        let Self { name, rating, traits, .. } = self;
        check_listed_name(name)?;
        if !RATINGS.contains(rating) {
            return Err(format!("{name}'s rating of {rating} is not from -1 to 2"));
        }
        if traits.len() > MOST_TRAITS || matches!(traits[..], [first, second] if first == second) {
            return Err(format!("{name} may have at most {MOST_TRAITS} traits, and each only once"));
        }
        Ok(())
    }
}

/// Checks the name of a unit, brigade or commander, which must not hold the separators of an order sheet's lists.
pub fn check_listed_name(name: &str) -> Result<(), String> {
    names::check_name(name).map_err(|cause| format!("\"{name}\": {cause}"))?;
    if name.contains([',', ';', '+']) {
        return Err(format!("\"{name}\": the name of a unit, brigade or commander may not hold , ; or +"));
    }
    Ok(())
}

impl fmt::Display for Commander {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let traits: String = self.traits.iter().map(|quality| format!(", {}", quality.name())).collect();
        write!(f, "{} ({}{traits})", self.name, signed(self.rating.into()))
    }
}

impl GeneralTrait {
    /// What the trait does, as a phrase such as "+1 when defending".
    pub fn effect(self, tables: &Tables) -> String {
        let table = &tables.careers.traits;
        let modifier = |value: i8| signed(value.into());
        let pace = |mp: Mp| format!("{}{mp} MP", if mp > Mp::ZERO { "+" } else { "" });
        match self {
            Self::HardMarcher => pace(table.hard_marcher),
            Self::Slow => pace(table.slow),
            Self::Engineer => format!("{} in the trenches", modifier(table.engineer)),
            Self::Cavalryman => format!("{} when attacking on open ground", modifier(table.cavalryman)),
            Self::Stubborn => format!("{} when defending", modifier(table.stubborn)),
            Self::Rash => {
                format!(
                    "{} when attacking, {} when defending",
                    modifier(table.rash.0),
                    modifier(table.rash.1)
                )
            }
            Self::GoodProvider => format!("{}% fewer deserters", table.good_provider),
        }
    }
}

/// Why a general is with no force.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Absence {
    /// He is free to be appointed.
    Spare,
    Wounded {
        until: CampaignWeek,
    },
    Captive {
        of: CountryId,
    },
}

/// A living general who is with no force.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AbsentGeneral {
    pub country: CountryId,
    pub general: Commander,
    pub absence: Absence,
}
