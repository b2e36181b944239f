//! The map as these rules see it: land, sea and towns, and the routes over the land.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::{bfs, dijkstra_reach};

use super::War;
use crate::map::{Hex, Map, Terrain};
use crate::rules::contest::Board;

/// Which hexes of the map are land, and where the towns are. Nothing else affects a march.
pub struct LandHexesAndTownSites {
    columns: u16,
    rows: u16,
    is_land: Vec<bool>,
    pub towns: Vec<Hex>,
}

/// A hex's column and row, in a form that the route searches can hash.
type HexKey = (u16, u16);

impl LandHexesAndTownSites {
    pub fn of(map: &Map) -> Self {
        Self {
            columns: map.columns,
            rows: map.rows,
            is_land: map.hexes().map(|hex| map.terrain(hex) != Terrain::Sea).collect(),
            towns: map.places().map(|(_, hex)| hex).collect(),
        }
    }

    pub fn is_land(&self, hex: Hex) -> bool {
        hex.index(self.columns, self.rows).is_some_and(|index| self.is_land[index])
    }

    pub fn is_town(&self, hex: Hex) -> bool {
        self.towns.contains(&hex)
    }

    /// Whether a land hex has only sea to its north, east or west. A hex with only sea to its south never
    /// counts.
    pub fn is_landing_coast(&self, Hex { column, row }: Hex) -> bool {
        let is_sea_in_column = |row| !self.is_land(Hex::new(column, row));
        let is_sea_in_row = |column| !self.is_land(Hex::new(column, row));
        let north = (1..row).all(is_sea_in_column);
        let south = (row + 1..=self.rows).all(is_sea_in_column);
        let west = (1..column).all(is_sea_in_row);
        let east = (column + 1..=self.columns).all(is_sea_in_row);
        !south && (north || west || east)
    }

    /// The land hexes next to `hex`, or none if `must_stop` says that a march ends in `hex`.
    fn onward(&self, hex: HexKey, must_stop: bool) -> impl Iterator<Item = HexKey> {
        let neighbours = Hex::from(hex).neighbours().into_iter();
        neighbours.filter(move |&next| !must_stop && self.is_land(next)).map(HexKey::from)
    }

    /// Every hex that can be reached over land from `from`, nearest first, with its distance in hexes.
    fn outward(&self, from: Hex, ends_march: impl Fn(Hex) -> bool) -> impl Iterator<Item = (Hex, u32)> {
        let start = HexKey::from(from);
        let steps = move |&hex: &HexKey| {
            self.onward(hex, hex != start && ends_march(hex.into())).map(|next| (next, 1))
        };
        dijkstra_reach(&start, steps).map(|reached| (reached.node.into(), reached.total_cost))
    }

    /// The distance over land from `from` to every hex that is joined to it.
    pub fn distances(&self, from: Hex) -> BTreeMap<Hex, u32> {
        self.outward(from, |_| false).collect()
    }

    /// The other hexes within `most` steps of `from`, by routes that pass through no hex where `ends_march`
    /// holds.
    pub fn within(&self, from: Hex, most: u32, ends_march: impl Fn(Hex) -> bool) -> BTreeSet<Hex> {
        let near = self.outward(from, ends_march).take_while(|&(_, steps)| steps <= most);
        near.map(|(hex, _)| hex).filter(|&hex| hex != from).collect()
    }

    /// The hex before `to` on a shortest route from `from` that passes through no hex where `ends_march`
    /// holds.
    pub fn last_step(&self, from: Hex, to: Hex, ends_march: impl Fn(Hex) -> bool) -> Option<Hex> {
        let start = HexKey::from(from);
        let steps = |&hex: &HexKey| self.onward(hex, hex != start && ends_march(hex.into()));
        let route = bfs(&start, steps, |&hex| Hex::from(hex) == to)?;
        route.into_iter().nth_back(1).map(Hex::from)
    }
}

pub fn nearest_town_name(board: &Board<War>, hex: Hex) -> String {
    board.map.name_of(board.ground.towns.iter().copied().min_by_key(|town| town.distance(hex)).unwrap_or(hex))
}

/// Describes a hex by the nearest town, as in "at Tansy" or "near Tansy".
pub fn whereabouts(board: &Board<War>, hex: Hex) -> String {
    format!("{} {}", if board.ground.is_town(hex) { "at" } else { "near" }, nearest_town_name(board, hex))
}
