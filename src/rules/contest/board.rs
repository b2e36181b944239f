//! The parts of a two-sided campaign that never change in play: its map, its sides and its rule tables.

use serde::{Deserialize, Serialize};

use super::{Side, TwoSidedRules};
use crate::chart::{Colour, Emblem, Livery};
use crate::files::names::Name;
use crate::map::{Hex, Map, MapFile, Provinces};

/// One of the two warring sides, with its name, colour and capital.
#[derive(Clone, Serialize, Deserialize)]
pub struct SideNameAndCapital {
    pub name: Name,
    pub colour: Colour,
    pub capital: Hex,
}

/// The part of a campaign's [`Board`] that is stored in its save. The rest is rebuilt from this on loading.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedMapAndSides<Tables> {
    pub title: Name,
    pub briefing: String,
    pub map_file: MapFile,
    /// The comment lines at the head of the map's file, which hold its credits.
    #[serde(default)]
    pub map_notes: String,
    pub sides: [SideNameAndCapital; 2],
    pub tables: Tables,
}

/// Everything about a two-sided campaign that stays fixed during play: the map, the sides and the rule tables.
pub struct Board<S: TwoSidedRules> {
    pub(super) charter: SavedMapAndSides<S::Tables>,
    pub map: Map,
    /// The map's division into provinces, which is empty under a rule book that has no provinces.
    pub provinces: Provinces,
    /// What the rule book has worked out from the map in advance, such as which provinces touch.
    pub ground: S::Ground,
}

impl<S: TwoSidedRules> std::ops::Deref for Board<S> {
    type Target = SavedMapAndSides<S::Tables>;
    fn deref(&self) -> &Self::Target {
        &self.charter
    }
}

/// The colour and emblem of a side, or a neutral grey for no side.
pub fn livery(colours: [Colour; 2], side: Option<Side>) -> Livery {
    match side {
        Some(side) => Livery { colour: colours[side], emblem: Emblem(side as u8) },
        None => Livery { colour: Colour::rgb(0x8A8170), emblem: Emblem(2) },
    }
}

impl<S: TwoSidedRules> Board<S> {
    pub fn new(charter: SavedMapAndSides<S::Tables>, map: Map) -> Self {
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
