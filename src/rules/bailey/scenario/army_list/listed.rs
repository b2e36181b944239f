//! Forces as a list gives them, before they have countries, places or points.

use super::ForceKey;
use super::amounts::Measure;
use super::headings::NamedGeneral;
use crate::rules::bailey::kinds::{Arm, Equipment};
use crate::rules::bailey::scenario::file::UnitEntry;

/// Everything that a list's rows hold.
#[derive(Default)]
pub struct ListedArmies {
    pub forces: Vec<ListedForce>,
    /// The men to a figure, if a title says.
    pub stated_ratio: Option<u16>,
}

pub struct ListedForce {
    pub key: ForceKey,
    pub name: Option<String>,
    pub side: Option<String>,
    pub place: Option<String>,
    pub generals: Vec<NamedGeneral>,
    /// The index among `generals` of the one who commands.
    pub commander: Option<usize>,
    /// Who commands if the list names nobody: Burgoyne, in "Burgoyne's Army".
    pub namesake: Option<NamedGeneral>,
    pub brigades: Vec<ListedBrigade>,
    pub units: Vec<ListedUnits>,
    pub equipment: Vec<Equipment>,
}

pub struct ListedBrigade {
    /// The whole text that the list names it by.
    pub heading: String,
    pub name: String,
    pub division: Option<String>,
    /// An index among its force's generals.
    pub brigadier: Option<usize>,
    pub namesake: Option<NamedGeneral>,
}

/// One row's units.
pub struct ListedUnits {
    /// Where the row is, such as "Line 7".
    pub row: String,
    pub name: Option<String>,
    pub arm: Arm,
    /// Their sort and their number.
    pub entry: UnitEntry,
    /// The strength of each, in every measure that the row gives.
    pub strengths: Vec<(Measure, u32)>,
    /// An index among its force's brigades.
    pub brigade: Option<usize>,
}

impl ListedUnits {
    pub fn strength_in(&self, wanted: Measure) -> Option<u32> {
        self.strengths.iter().find(|(measure, _)| *measure == wanted).map(|(_, number)| *number)
    }
}

impl ListedArmies {
    pub fn units(&self) -> impl Iterator<Item = &ListedUnits> + Clone {
        self.forces.iter().flat_map(|force| &force.units)
    }
}

impl ListedForce {
    pub fn new(key: ForceKey, name: Option<&str>, side: Option<&str>) -> Self {
        Self {
            key,
            name: name.map(str::to_owned),
            side: side.map(str::to_owned),
            place: None,
            generals: Vec::new(),
            commander: None,
            namesake: None,
            brigades: Vec::new(),
            units: Vec::new(),
            equipment: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.units.is_empty() && self.equipment.is_empty()
    }

    /// The index of the general, who is added unless the force has him already.
    pub fn add_general(&mut self, general: NamedGeneral) -> usize {
        match self.generals.iter().position(|known| known.is(&general)) {
            Some(at) => {
                self.generals[at].rating = self.generals[at].rating.or(general.rating);
                at
            }
            None => {
                self.generals.push(general);
                self.generals.len() - 1
            }
        }
    }

    /// Gives the force, and each brigade, to the general that it is named after, if it has no other.
    pub fn appoint_the_namesakes(&mut self) {
        if let (None, Some(namesake)) = (self.commander, self.namesake.take()) {
            self.commander = Some(self.add_general(namesake));
        }
        for brigade in 0..self.brigades.len() {
            self.appoint_the_namesake_of(brigade);
        }
    }

    pub fn appoint_the_namesake_of(&mut self, brigade: usize) {
        if let (None, Some(namesake)) =
            (self.brigades[brigade].brigadier, self.brigades[brigade].namesake.take())
        {
            self.brigades[brigade].brigadier = Some(self.add_general(namesake));
        }
    }
}
