//! The land shared out among some places, and which of their shares touch.

use std::collections::VecDeque;

use super::{Hex, Map, Terrain};

/// Provinces are known by their seats' places in `seats`.
#[derive(Clone, Default)]
pub struct Provinces {
    pub seats: Vec<Hex>,
    pub neighbours: Vec<Vec<usize>>,
    size: (u16, u16),
    by_hex: Vec<Option<usize>>,
}

impl Provinces {
    /// How far over land a province reaches, where it is not painted.
    pub const REACH: u32 = 8;

    pub fn of(map: &Map, seats: Vec<Hex>) -> Self {
        let is_land = |hex| map.terrain(hex) != Terrain::Sea;
        let mut by_hex = vec![None; map.tiles.len()];
        let mut queue: VecDeque<_> = seats.iter().enumerate().map(|(at, &hex)| (hex, at, 0)).collect();
        while let Some((hex, province, distance)) = queue.pop_front() {
            if let Some(index) = map.index(hex).filter(|&index| by_hex[index].is_none() && is_land(hex)) {
                by_hex[index] = Some(province);
                let onward = hex.neighbours().map(|next| (next, province, distance + 1));
                queue.extend(onward.into_iter().filter(|_| distance < Self::REACH));
            }
        }
        for (index, hex) in map.hexes().enumerate().filter(|&(_, hex)| is_land(hex)) {
            if let Some(painted) = map.painted_province(hex).filter(|_| !seats.contains(&hex)) {
                by_hex[index] = seats.iter().position(|&seat| seat == map.fortress(painted).hex);
            }
        }
        let mut provinces = Self { neighbours: Vec::new(), seats, size: (map.columns, map.rows), by_hex };
        let mut neighbours = vec![Vec::new(); provinces.seats.len()];
        for (hex, here) in map.hexes().filter_map(|hex| Some((hex, provinces.at(hex)?))) {
            for there in hex.neighbours().into_iter().filter_map(|next| provinces.at(next)) {
                if there != here && !neighbours[here].contains(&there) {
                    neighbours[here].push(there);
                }
            }
        }
        neighbours.iter_mut().for_each(|list| list.sort());
        provinces.neighbours = neighbours;
        provinces
    }

    pub fn at(&self, hex: Hex) -> Option<usize> {
        self.by_hex[hex.index(self.size.0, self.size.1)?]
    }

    /// How many borders each province is from the nearest of `starts`, going only through those that are `open`.
    pub fn distances(
        &self,
        starts: impl IntoIterator<Item = usize>,
        open: impl Fn(usize) -> bool,
    ) -> Vec<Option<u32>> {
        distances(&self.neighbours, starts, open)
    }

    /// The largest set that is joined by land.
    pub fn mainland(&self) -> Vec<usize> {
        let mut largest = Vec::new();
        let mut left = Vec::from_iter(0..self.seats.len());
        while let Some(&start) = left.first() {
            let reached = self.distances([start], |_| true);
            let island: Vec<_> = left.extract_if(.., |at| reached[*at].is_some()).collect();
            largest = std::cmp::max_by_key(island, largest, Vec::len);
        }
        largest
    }
}

/// Over any network. One that is not `open` can be reached, but not passed through.
pub fn distances(
    neighbours: &[Vec<usize>],
    starts: impl IntoIterator<Item = usize>,
    open: impl Fn(usize) -> bool,
) -> Vec<Option<u32>> {
    let mut found = vec![None; neighbours.len()];
    let mut queue: VecDeque<_> = starts.into_iter().map(|at| (at, 0)).collect();
    while let Some((at, distance)) = queue.pop_front() {
        if found[at].is_none() {
            found[at] = Some(distance);
            if distance == 0 || open(at) {
                queue.extend(
                    neighbours[at]
                        .iter()
                        .filter(|&&next| found[next].is_none())
                        .map(|&next| (next, distance + 1)),
                );
            }
        }
    }
    found
}
