//! Brigades: named groups of a force's units, which are listed together and can be detached together.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Commander, Force, Unit};
use crate::files::names::Name;
use crate::rules::bailey::measures::Points;

/// The brigade that a unit belongs to, in whichever force the unit serves.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Brigade {
    pub name: Name,
    /// The general who leads it whenever he is in the same force. He may since have left, or been killed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub brigadier: Option<Name>,
}

/// As much of a brigade as is in one force.
pub struct BrigadeInForce<'a> {
    pub name: &'a Name,
    /// `None` if the brigade has no brigadier, or he is not with this force.
    pub brigadier: Option<&'a Commander>,
    pub units: Vec<&'a Unit>,
}

impl BrigadeInForce<'_> {
    pub fn points(&self) -> Points {
        self.units.iter().map(|unit| unit.points).sum()
    }
}

/// Such as "1st Brigade under Powell", or just "Powell's Brigade".
impl fmt::Display for BrigadeInForce<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.brigadier.filter(|general| !self.name.contains(&*general.name)) {
            Some(general) => write!(f, "{} under {}", self.name, general.name),
            None => f.write_str(self.name),
        }
    }
}

impl Force {
    /// The force's brigades, in the order of their first units.
    pub fn brigades(&self) -> Vec<BrigadeInForce<'_>> {
        let mut brigades: Vec<BrigadeInForce> = Vec::new();
        for unit in &self.troops.0 {
            let Some(Brigade { name, brigadier }) = unit.brigade.as_deref() else { continue };
            let brigadier = self.banner.commanders.iter().find(|it| Some(&it.name) == brigadier.as_ref());
            match brigades.iter_mut().find(|known| known.name == name) {
                Some(known) => {
                    known.units.push(unit);
                    known.brigadier = known.brigadier.or(brigadier);
                }
                None => brigades.push(BrigadeInForce { name, brigadier, units: vec![unit] }),
            }
        }
        brigades
    }

    pub fn unbrigaded_units(&self) -> impl Iterator<Item = &Unit> {
        self.troops.0.iter().filter(|unit| unit.brigade.is_none())
    }
}
