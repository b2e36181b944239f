//! Dividing the land into provinces round some chief towns, and finding which provinces touch.

use std::cmp::Reverse;

use pathfinding::prelude::connected_components;

use super::{Hex, Map, Terrain, distances};

/// A division of the map's land into provinces, each round a chief town. A province is known by its
/// index in `seats`.
#[derive(Clone, Default)]
pub struct Provinces {
    /// The hex of each province's chief town.
    pub seats: Vec<Hex>,
    /// For each province, the provinces that border it, in ascending order.
    pub neighbours: Vec<Vec<usize>>,
    /// The map's columns and rows.
    size: (u16, u16),
    /// The province of each hex, column by column.
    by_hex: Vec<Option<usize>>,
}

impl Provinces {
    /// How many hexes a province reaches over land from its chief town, unless the map's author painted it.
    pub const REACH: u32 = 8;

    pub fn of(map: &Map, seats: Vec<Hex>) -> Self {
        let is_land = |hex| map.terrain(hex) != Terrain::Sea;
        let nearest = map.nearest_sources(seats.iter().copied(), Self::REACH, is_land);
        let province = |(hex, nearest): (Hex, Option<(u16, u32)>)| match map.painted_province(hex) {
            Some(painted) if is_land(hex) && !seats.contains(&hex) => {
                seats.iter().position(|&seat| seat == map.fortress(painted).hex)
            }
            _ => nearest.map(|(seat, _)| usize::from(seat)),
        };
        let by_hex = map.hexes().zip(nearest).map(province).collect();
        let mut provinces = Self { neighbours: Vec::new(), seats, size: (map.columns, map.rows), by_hex };
        provinces.neighbours = provinces.find_neighbours(map);
        provinces
    }

    fn find_neighbours(&self, map: &Map) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.seats.len()];
        for (hex, here) in map.hexes().filter_map(|hex| Some((hex, self.at(hex)?))) {
            for there in hex.neighbours().into_iter().filter_map(|next| self.at(next)) {
                if there != here && !neighbours[here].contains(&there) {
                    neighbours[here].push(there);
                }
            }
        }
        for list in &mut neighbours {
            list.sort();
        }
        neighbours
    }

    pub fn at(&self, hex: Hex) -> Option<usize> {
        self.by_hex[hex.index(self.size.0, self.size.1)?]
    }

    /// How many borders must be crossed to reach each province from the nearest of `starts`, passing only
    /// through provinces that are `open`.
    pub fn distances(
        &self,
        starts: impl IntoIterator<Item = usize>,
        open: impl Fn(usize) -> bool,
    ) -> Vec<Option<u32>> {
        distances(&self.neighbours, starts, open)
    }

    /// The largest group of provinces that are joined by land, in ascending order.
    pub fn mainland(&self) -> Vec<usize> {
        let all: Vec<_> = (0..self.seats.len()).collect();
        let islands = connected_components(&all, |&province| self.neighbours[province].clone());
        let largest =
            islands.into_iter().max_by_key(|island| (island.len(), Reverse(island.iter().min().copied())));
        let mut mainland: Vec<_> = largest.into_iter().flatten().collect();
        mainland.sort();
        mainland
    }
}
