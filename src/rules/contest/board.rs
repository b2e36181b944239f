//! What never changes in a campaign.

use serde::{Deserialize, Serialize};

use super::{Side, System};
use crate::chart::{Colour, Emblem, Livery};
use crate::files::words::Name;
use crate::map::{Hex, Map, MapFile, Provinces};

#[derive(Clone, Serialize, Deserialize)]
pub struct Party {
    pub name: Name,
    pub colour: Colour,
    pub capital: Hex,
}

/// The part that is saved.
#[derive(Clone, Serialize, Deserialize)]
pub struct Charter<Tables> {
    pub title: Name,
    pub briefing: String,
    pub map_file: MapFile,
    pub sides: [Party; 2],
    pub tables: Tables,
}

pub struct Board<S: System> {
    pub(super) charter: Charter<S::Tables>,
    pub map: Map,
    /// Empty if the rule book has none.
    pub provinces: Provinces,
    pub ground: S::Ground,
}

impl<S: System> std::ops::Deref for Board<S> {
    type Target = Charter<S::Tables>;
    fn deref(&self) -> &Self::Target {
        &self.charter
    }
}

pub fn livery(colours: [Colour; 2], side: Option<Side>) -> Livery {
    side.map_or(Livery { colour: Colour::rgb(0x8A8170), emblem: Emblem(2) }, |side| Livery {
        colour: colours[side],
        emblem: Emblem(side as u8),
    })
}

impl<S: System> Board<S> {
    pub fn new(charter: Charter<S::Tables>, map: Map) -> Self {
        Self { charter, provinces: S::SCHEMA.provinces(&map), ground: S::survey(&map), map }
    }

    pub fn name(&self, side: Side) -> &str {
        &self.sides[side].name
    }

    pub fn colours(&self) -> [Colour; 2] {
        Side::BOTH.map(|side| self.sides[side].colour)
    }

    pub fn livery(&self, side: impl Into<Option<Side>>) -> Livery {
        livery(self.colours(), side.into())
    }
}
