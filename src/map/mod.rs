//! The ground: hexes, terrain, rivers, roads, places, and searches over them.

pub mod continent;
pub mod corner;
pub mod draft;
pub mod earth;
mod file;
mod hex;
mod provinces;
mod search;
mod terrain;
#[cfg(test)]
mod tests;
pub mod tiled;
mod waterways;

use std::collections::{BTreeMap, VecDeque};

pub use corner::Corner;
pub use draft::{Draft, Edge, Layer, Site};
pub use file::MapFile;
pub use hex::{Hex, Hexside};
pub use provinces::{Provinces, distances};
pub use search::{Costs, Reach};
use serde::{Deserialize, Serialize};
pub use terrain::Terrain;
pub use waterways::Stream;

use crate::files::words::{self, Name, spelt_enum};

/// A fortress's place in [`Map::fortresses`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FortressId(pub u16);

impl FortressId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

spelt_enum! {
    FortressClass as "class of fortress" { First, Second, Third }
}

impl FortressClass {
    /// What a country starts with, by the printed rules.
    pub const HOLDINGS: [Self; 7] =
        [Self::First, Self::Second, Self::Second, Self::Third, Self::Third, Self::Third, Self::Third];

    pub fn number(self) -> u32 {
        self as u32 + 1
    }
}

#[derive(Clone, Debug)]
pub struct Fortress {
    pub name: Name,
    pub hex: Hex,
    pub class: FortressClass,
}

#[derive(Clone, Debug)]
pub struct Town {
    pub name: Name,
    pub hex: Hex,
}

#[derive(Clone, Debug, PartialEq)]
pub struct River {
    pub name: Name,
    /// From source to mouth.
    pub course: Vec<Hexside>,
}

/// What lies on a hexside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Crossing {
    pub road: bool,
    pub river: bool,
    pub bridge: bool,
}

#[derive(Clone, Debug, Default)]
struct Tile {
    terrain: Option<Terrain>,
    crossings: [Crossing; 6],
    nearest_fortress: Option<(FortressId, u32)>,
    painted_province: Option<FortressId>,
}

/// A checked map.
#[derive(Clone, Debug)]
pub struct Map {
    pub columns: u16,
    pub rows: u16,
    /// By class, then by hex number, which is the order that settles ties between them.
    pub fortresses: Vec<Fortress>,
    pub towns: Vec<Town>,
    pub rivers: Vec<River>,
    tiles: Vec<Tile>,
    flow: BTreeMap<Hexside, Hex>,
    /// Places, by their folded names.
    by_name: BTreeMap<String, Hex>,
}

impl Map {
    pub fn contains(&self, hex: Hex) -> bool {
        (1..=self.columns).contains(&hex.column) && (1..=self.rows).contains(&hex.row)
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> + use<> {
        hex::all(self.columns, self.rows)
    }

    /// Beyond the edge there is only sea.
    pub fn terrain(&self, hex: Hex) -> Terrain {
        self.tile(hex).and_then(|tile| tile.terrain).unwrap_or(Terrain::Sea)
    }

    pub fn neighbours(&self, hex: Hex) -> impl Iterator<Item = (Hex, Crossing)> {
        let crossings = self.tile(hex).map(|tile| tile.crossings).unwrap_or_default();
        hex.neighbours().into_iter().zip(crossings).filter(|(next, _)| self.contains(*next))
    }

    /// `None` unless the hexes are adjacent.
    pub fn crossing(&self, from: Hex, to: Hex) -> Option<Crossing> {
        Some(self.tile(from)?.crossings[from.direction_to(to)?])
    }

    pub fn fortress(&self, id: FortressId) -> &Fortress {
        &self.fortresses[id.index()]
    }

    pub fn fortress_ids(&self) -> impl Iterator<Item = FortressId> + use<> {
        (0..self.fortresses.len() as u16).map(FortressId)
    }

    pub fn fortress_at(&self, hex: Hex) -> Option<FortressId> {
        self.nearest_fortress(hex).filter(|(_, distance)| *distance == 0).map(|(id, _)| id)
    }

    pub fn fortress_named(&self, name: &str) -> Result<FortressId, String> {
        self.place_named(name)
            .and_then(|hex| self.fortress_at(hex))
            .ok_or_else(|| words::unknown("fortress", name, self.fortresses.iter().map(|f| &*f.name)))
    }

    /// The nearest fortress and how many hexes away it is.
    pub fn nearest_fortress(&self, hex: Hex) -> Option<(FortressId, u32)> {
        self.tile(hex)?.nearest_fortress
    }

    pub fn painted_province(&self, hex: Hex) -> Option<FortressId> {
        self.tile(hex)?.painted_province
    }

    /// The fortress whose province the hex is in: as it is painted, or else the nearest within `radius`.
    pub fn province(&self, hex: Hex, radius: u32) -> Option<FortressId> {
        let tile = self.tile(hex).filter(|tile| tile.terrain != Some(Terrain::Sea))?;
        tile.painted_province
            .or(tile.nearest_fortress.filter(|(_, distance)| *distance <= radius).map(|(id, _)| id))
    }

    /// For the editor, which draws a stroke before it works out what follows from it.
    pub fn set_terrain(&mut self, hex: Hex, terrain: Terrain) {
        if let Some(index) = self.index(hex) {
            self.tiles[index].terrain = Some(terrain);
        }
    }

    /// Fortresses, then towns.
    pub fn places(&self) -> impl Iterator<Item = (&str, Hex)> {
        let fortresses = self.fortresses.iter().map(|place| (&*place.name, place.hex));
        fortresses.chain(self.towns.iter().map(|place| (&*place.name, place.hex)))
    }

    pub fn place_at(&self, hex: Hex) -> Option<&str> {
        self.places().find(|place| place.1 == hex).map(|place| place.0)
    }

    /// The hex's number as printed on the map.
    pub fn number(&self, hex: Hex) -> String {
        hex.number(self.columns, self.rows)
    }

    /// The name of the place there, or else the hex's number.
    pub fn name_of(&self, hex: Hex) -> String {
        self.place_at(hex).map_or_else(|| self.number(hex), str::to_owned)
    }

    /// The name of the place in the hex or next to it, or else its number.
    pub fn nearest_name(&self, hex: Hex) -> String {
        [hex]
            .into_iter()
            .chain(hex.neighbours())
            .find_map(|hex| self.place_at(hex))
            .map_or_else(|| self.number(hex), str::to_owned)
    }

    /// Reads a hex number, with or without the leading zeros that spreadsheets drop.
    pub fn parse_hex(&self, typed: &str) -> Result<Hex, String> {
        let typed = typed.trim();
        let digits = hex::digits(self.columns, self.rows);
        let is_number =
            typed.len() > digits && typed.len() <= 2 * digits && typed.bytes().all(|b| b.is_ascii_digit());
        let number: u32 = typed.parse().ok().filter(|_| is_number).ok_or_else(|| {
            format!("\"{typed}\" is not a hex number such as {}", self.number(Hex::new(3, 2)))
        })?;
        let base = 10_u32.pow(digits as u32);
        let hex = Hex::new((number / base) as u16, (number % base) as u16);
        if !self.contains(hex) {
            let [first, last] =
                [Hex::new(1, 1), Hex::new(self.columns, self.rows)].map(|hex| self.number(hex));
            return Err(format!(
                "hex {} is off the map, which runs from {first} to {last}",
                self.number(hex)
            ));
        }
        Ok(hex)
    }

    /// Reads a hex number or a place's name.
    pub fn find(&self, typed: &str) -> Result<Hex, String> {
        if typed.trim().bytes().all(|byte| byte.is_ascii_digit()) {
            return self.parse_hex(typed);
        }
        self.place_named(typed)
            .ok_or_else(|| words::unknown("place", typed, self.places().map(|place| place.0)))
    }

    pub fn place_named(&self, name: &str) -> Option<Hex> {
        self.by_name.get(&words::fold(name)).copied()
    }

    fn index(&self, hex: Hex) -> Option<usize> {
        hex.index(self.columns, self.rows)
    }

    fn tile(&self, hex: Hex) -> Option<&Tile> {
        self.index(hex).map(|index| &self.tiles[index])
    }

    fn mark(&mut self, side: Hexside, change: impl Fn(&mut Crossing)) {
        let [a, b] = side.hexes();
        for (from, to) in [(a, b), (b, a)] {
            if let (Some(index), Some(direction)) = (self.index(from), from.direction_to(to)) {
                change(&mut self.tiles[index].crossings[direction]);
            }
        }
    }

    /// `terrain` goes column by column.
    fn of_bare_ground(columns: u16, rows: u16, terrain: impl Iterator<Item = Terrain>) -> Self {
        let (fortresses, towns, rivers, flow, by_name) = Default::default();
        let tiles = terrain.map(|terrain| Tile { terrain: Some(terrain), ..Tile::default() }).collect();
        Self { columns, rows, fortresses, towns, rivers, tiles, flow, by_name }
    }

    /// Works out what follows from its rivers and places. `provinces` has each painted hex with its fortress's.
    fn finish(&mut self, provinces: &BTreeMap<Hex, Hex>) {
        self.fortresses.sort_by_key(|fortress| (fortress.class, fortress.hex));
        self.find_nearest_fortresses();
        self.flow = waterways::flow(&self.rivers);
        self.by_name = self.places().map(|(name, hex)| (words::fold(name), hex)).collect();
        // A fortress is always in its own province.
        for (&hex, &seat) in provinces {
            if let Some(index) = self.index(hex).filter(|_| self.fortress_at(hex).is_none()) {
                self.tiles[index].painted_province = self.fortress_at(seat);
            }
        }
    }

    /// Spreads from every fortress at once; the queue keeps their order, and so the ties.
    fn find_nearest_fortresses(&mut self) {
        let mut queue: VecDeque<_> = self.fortress_ids().map(|id| (self.fortress(id).hex, id, 0)).collect();
        while let Some((hex, id, distance)) = queue.pop_front() {
            if let Some(index) = self.index(hex)
                && self.tiles[index].nearest_fortress.is_none()
            {
                self.tiles[index].nearest_fortress = Some((id, distance));
                queue.extend(hex.neighbours().map(|next| (next, id, distance + 1)));
            }
        }
    }
}
