//! What a rule book says of itself, so that one reader, editor and window can serve them all.

use std::ops::RangeInclusive;

use super::Side;
use crate::map::{Map, Provinces};

pub struct Schema {
    /// As scenarios and saves spell it after `rules:`.
    pub name: &'static str,
    /// One line on what sort of game it is.
    pub summary: &'static str,
    /// The template of its rulebook page.
    pub rulebook: &'static str,
    /// Its rules file.
    pub tables: &'static str,
    /// The steps of a turn.
    pub stages: &'static [&'static str],
    /// What a turn is called, in the plural.
    pub turns: &'static str,
    pub has_secrets: bool,
    /// Whether players are offered each battle for the table, unless they say otherwise.
    pub offers_table: bool,
    pub seats_of_provinces: Seats,
    pub most_places: usize,
    pub most_hexes: usize,
    /// The usual names of its sides.
    pub sides: [&'static str; 2],
    pub about_regions: &'static str,
    pub region_roles: &'static [Role],
    pub about_forces: &'static str,
    pub force_roles: &'static [Role],
    pub unit_kinds: &'static [UnitKind],
    pub most_leaders: usize,
    pub has_depots: bool,
    pub has_pools_and_seas: bool,
    pub figures: &'static [Figure],
}

/// Which places have land round them.
#[derive(Clone, Copy, PartialEq)]
pub enum Seats {
    None,
    Fortresses,
    EveryPlace,
}

/// What a region or a force is to the rules.
pub struct Role {
    pub name: &'static str,
    pub side: Option<Side>,
    pub meaning: &'static str,
}

pub struct UnitKind {
    pub name: &'static str,
    /// What its `value` may be. The first of the pair is the usual one.
    pub value: (u32, RangeInclusive<u32>),
}

/// A number that a scenario may set.
pub struct Figure {
    pub name: &'static str,
    pub meaning: &'static str,
    pub usual: i32,
    pub range: RangeInclusive<i32>,
}

impl Role {
    pub const fn new(name: &'static str, side: Option<Side>, meaning: &'static str) -> Self {
        Self { name, side, meaning }
    }
}

impl UnitKind {
    pub const fn new(name: &'static str, usual: u32, values: RangeInclusive<u32>) -> Self {
        Self { name, value: (usual, values) }
    }
}

impl Figure {
    pub const fn new(
        name: &'static str,
        usual: i32,
        range: RangeInclusive<i32>,
        meaning: &'static str,
    ) -> Self {
        Self { name, meaning, usual, range }
    }
}

impl Schema {
    pub fn provinces(&self, map: &Map) -> Provinces {
        let seats = match self.seats_of_provinces {
            Seats::None => 0,
            Seats::Fortresses => map.fortresses.len(),
            Seats::EveryPlace => usize::MAX,
        };
        Provinces::of(map, map.places().take(seats).map(|(_, hex)| hex).collect())
    }
}
