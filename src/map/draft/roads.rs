//! Laying roads, and bridging them.

use std::collections::BTreeSet;

use super::Draft;
use crate::map::corner::gap;
use crate::map::{Crossing, Hex, Hexside, Map, Terrain};

/// The easiest way, which keeps to `paved` hexsides where it can and shuns new bridges. It is empty if there is none.
pub fn survey(map: &Map, from: Hex, to: Hex, paved: &BTreeSet<Hexside>) -> Vec<Hex> {
    let step = |from, to, crossing: Crossing| {
        let ground = match map.terrain(to) {
            Terrain::Sea => return None,
            _ if paved.contains(&Hexside::between(from, to)?) => return Some(2),
            Terrain::Open => 3,
            Terrain::Woods | Terrain::Hills => 5,
            Terrain::HillsAndWoods => 8,
            Terrain::Forest | Terrain::Mountains => 12,
        };
        Some(ground + if crossing.river { 7 } else { 0 })
    };
    // A search for a place over the water gives up long before it has covered the land.
    let limit = from.distance(to) * 14 + 30;
    map.explore([to], limit, step, |hex| hex == from).way_back(from).unwrap_or_default()
}

/// The pairs that no third place lies well between, the nearest first. They join all the places.
pub fn neighbours(places: &[Hex]) -> Vec<(Hex, Hex)> {
    let apart = |a: Hex, b: Hex| gap(a.point(), b.point());
    let are_neighbours = |&(a, b): &(Hex, Hex)| {
        a < b && places.iter().all(|&third| apart(a, third) + apart(third, b) >= apart(a, b) * 0.999)
    };
    let mut pairs: Vec<_> =
        places.iter().flat_map(|&a| places.iter().map(move |&b| (a, b))).filter(are_neighbours).collect();
    pairs.sort_by_key(|(a, b)| a.distance(*b));
    pairs
}

pub fn sides(road: &[Hex]) -> impl Iterator<Item = Hexside> {
    road.windows(2).filter_map(|pair| Hexside::between(pair[0], pair[1]))
}

impl Draft {
    pub fn road_sides(&self) -> impl Iterator<Item = Hexside> {
        self.roads.iter().flat_map(|road| sides(road))
    }

    /// Along a chain of hexes, leaving out what is sea.
    pub fn draw_road(&mut self, chain: &[Hex]) {
        let paved: BTreeSet<_> = self.road_sides().collect();
        let stretches = chain
            .split(|&hex| self.terrain(hex) == Terrain::Sea)
            .filter(|road| sides(road).any(|side| !paved.contains(&side)));
        self.roads.extend(stretches.map(Vec::from).collect::<Vec<_>>());
    }

    pub fn take_up_roads(&mut self, hex: Hex) {
        let stretches = self.roads.iter().flat_map(|road| road.split(|&known| known == hex));
        self.roads = stretches.filter(|road| road.len() > 1).map(Vec::from).collect();
    }

    /// Roads between all neighbouring places, with their bridges.
    pub fn join_places(&mut self) {
        let map = self.map();
        let mut paved = self.road_sides().collect::<BTreeSet<_>>();
        for (from, to) in neighbours(&self.sites.iter().map(|site| site.hex).collect::<Vec<_>>()) {
            let road = survey(&map, from, to, &paved);
            if sides(&road).filter(|&side| paved.insert(side)).count() > 0 {
                self.roads.push(road);
            }
        }
        self.bridges.extend(self.fords());
    }

    /// Where a road meets a river with no bridge.
    pub fn fords(&self) -> BTreeSet<Hexside> {
        let rivers = self.river_sides();
        self.road_sides().filter(|side| rivers.contains(side) && !self.bridges.contains(side)).collect()
    }
}
