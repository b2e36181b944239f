//! Adding roads and bridges to a draft map.

use std::collections::BTreeSet;

use super::MapDraft;
use crate::map::corner::distance_squared;
use crate::map::{Hex, Hexside, HexsideFeatures, Map, Terrain};

/// The most that a step of road may cost, apart from a bridge.
pub const DEAREST_STEP: u32 = 14;

/// The easiest line for a road, which prefers `paved` hexsides and avoids new bridges. The result is empty if
/// no road can be built.
pub fn survey(map: &Map, from: Hex, to: Hex, paved: &BTreeSet<Hexside>) -> Vec<Hex> {
    survey_at_a_price(map, (from, to), paved, |_, _, usual| usual)
}

/// Like [`survey`], but `price` gives the cost of new road between two hexes, from the usual cost of its terrain.
fn survey_at_a_price(
    map: &Map,
    (from, to): (Hex, Hex),
    paved: &BTreeSet<Hexside>,
    price: impl Fn(Hex, Hex, u32) -> u32,
) -> Vec<Hex> {
    let step = |from, to, crossing: HexsideFeatures| {
        let usual = match map.terrain(to) {
            Terrain::Sea => return None,
            _ if paved.contains(&Hexside::between(from, to)?) => return Some(2),
            Terrain::Open => 3,
            Terrain::Woods | Terrain::Hills => 5,
            Terrain::HillsAndWoods => 8,
            Terrain::Forest | Terrain::Mountains => 12,
        };
        Some(price(from, to, usual) + if crossing.river { 7 } else { 0 })
    };
    // The limit makes a search for a place across the sea give up long before it has covered all the land.
    let limit = from.distance(to) * DEAREST_STEP + 30;
    map.explore([to], limit, step, |hex| hex == from).way_back(from).unwrap_or_default()
}

/// The pairs of places that should be joined by a road, the closest pair first: those with no third place
/// roughly between them. These pairs connect all the places.
pub fn neighbours(places: &[Hex]) -> Vec<(Hex, Hex)> {
    let apart = |a: Hex, b: Hex| distance_squared(a.point(), b.point());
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

/// Adds a road's hexsides to `paved`, and returns whether any of them were new.
pub fn pave(road: &[Hex], paved: &mut BTreeSet<Hexside>) -> bool {
    let before = paved.len();
    paved.extend(sides(road));
    paved.len() > before
}

impl MapDraft {
    pub fn road_sides(&self) -> impl Iterator<Item = Hexside> {
        self.roads.iter().flat_map(|road| sides(road))
    }

    /// Adds a road along a chain of adjacent hexes, leaving out any hexes of sea.
    pub fn draw_road(&mut self, chain: &[Hex]) {
        let paved: BTreeSet<_> = self.road_sides().collect();
        let stretches = chain
            .split(|&hex| self.terrain(hex) == Terrain::Sea)
            .filter(|road| sides(road).any(|side| !paved.contains(&side)));
        self.roads.extend(stretches.map(Vec::from).collect::<Vec<_>>());
    }

    /// Removes `hex` from every road, splitting a road that passes through the hex.
    pub fn take_up_roads(&mut self, hex: Hex) {
        let stretches = self.roads.iter().flat_map(|road| road.split(|&known| known == hex));
        self.roads = stretches.filter(|road| road.len() > 1).map(Vec::from).collect();
    }

    /// Adds roads between all neighbouring places, with bridges wherever the roads cross rivers.
    pub fn join_places(&mut self) {
        self.join(&self.neighbouring_places(), |_, _, usual| usual);
    }

    pub fn neighbouring_places(&self) -> Vec<(Hex, Hex)> {
        neighbours(&self.sites.iter().map(|site| site.hex).collect::<Vec<_>>())
    }

    /// Adds a road, with its bridges, between each pair of hexes. `price` is as for [`survey_at_a_price`].
    pub fn join(&mut self, pairs: &[(Hex, Hex)], price: impl Fn(Hex, Hex, u32) -> u32) {
        let map = self.map();
        let mut paved = self.road_sides().collect::<BTreeSet<_>>();
        for &ends in pairs {
            let road = survey_at_a_price(&map, ends, &paved, &price);
            if pave(&road, &mut paved) {
                self.roads.push(road);
            }
        }
        self.bridges.extend(self.fords());
    }

    /// The hexsides where a road crosses a river without a bridge.
    pub fn fords(&self) -> BTreeSet<Hexside> {
        let rivers = self.river_sides();
        self.road_sides().filter(|side| rivers.contains(side) && !self.bridges.contains(side)).collect()
    }
}
