//! The map as towns, and the roads between them. One road is a leg, and a day's march.

use std::collections::{BTreeMap, VecDeque};

use super::Town;
use crate::chart::Highway;
use crate::files::words::Name;
use crate::map::{Hex, Map, Terrain, distances};

/// In hexes. A longer road between two places is no one day's march.
const LONGEST_LEG: usize = 12;
pub const FAR: u32 = 999;

#[derive(Clone, Copy)]
pub struct Road {
    pub is_major: bool,
    pub is_bridged: bool,
}

pub struct Network {
    pub names: Vec<Name>,
    pub neighbours: Vec<Vec<Town>>,
    pub highways: Vec<Highway>,
    roads: BTreeMap<(Town, Town), Road>,
    legs: Vec<Vec<u32>>,
}

/// The places that are reached from `start` by road, without going through another, and the hexes on the way.
fn roads_from(map: &Map, start: Hex, towns: &BTreeMap<Hex, Town>) -> Vec<(Town, Road, Vec<Hex>)> {
    let mut found = Vec::new();
    let mut seen = vec![start];
    let mut queue = VecDeque::from([(start, Road { is_major: true, is_bridged: false }, vec![start])]);
    while let Some((hex, road, way)) = queue.pop_front().filter(|(.., way)| way.len() <= LONGEST_LEG) {
        for (next, crossing) in map.neighbours(hex).filter(|(_, crossing)| crossing.road) {
            if !seen.contains(&next) {
                seen.push(next);
                let is_rough = matches!(
                    map.terrain(next),
                    Terrain::Mountains | Terrain::Forest | Terrain::HillsAndWoods
                );
                let road = Road {
                    is_major: road.is_major && !is_rough,
                    is_bridged: road.is_bridged || crossing.river,
                };
                let way = [&way[..], &[next]].concat();
                match towns.get(&next) {
                    Some(&town) => found.push((town, road, way)),
                    None => queue.push_back((next, road, way)),
                }
            }
        }
    }
    found
}

impl Network {
    pub fn of(map: &Map) -> Self {
        let towns: BTreeMap<_, _> = map.places().zip(0..).map(|((_, hex), town)| (hex, town)).collect();
        let mut roads = BTreeMap::new();
        let mut highways = Vec::new();
        for (&hex, &from) in &towns {
            for (to, road, through) in roads_from(map, hex, &towns) {
                roads.entry((from.min(to), from.max(to))).or_insert_with(|| {
                    highways.push(Highway { through, is_major: road.is_major });
                    road
                });
            }
        }
        let mut neighbours = vec![Vec::new(); towns.len()];
        for &(a, b) in roads.keys() {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        let from = |town| {
            distances(&neighbours, [town], |_| true).into_iter().map(|legs| legs.unwrap_or(FAR)).collect()
        };
        Self {
            names: map.places().map(|place| place.0.into()).collect(),
            legs: (0..towns.len()).map(from).collect(),
            neighbours,
            highways,
            roads,
        }
    }

    /// By the shortest way, whoever holds it. [`FAR`] if there is none.
    pub fn legs(&self, from: Town, to: Town) -> u32 {
        self.legs[from][to]
    }

    pub fn road(&self, a: Town, b: Town) -> Road {
        self.roads[&(a.min(b), a.max(b))]
    }

    /// Going only through towns that are `open`.
    pub fn spread(&self, from: Town, open: impl Fn(Town) -> bool) -> Vec<u32> {
        distances(&self.neighbours, [from], open).into_iter().map(|legs| legs.unwrap_or(FAR)).collect()
    }

    /// The towns after `from`, ending with `to`; none if there is no way.
    pub fn way(&self, from: Town, to: Town, open: impl Fn(Town) -> bool) -> Vec<Town> {
        self.best_way(from, to, open, |_| 0)
    }

    /// Of roads that are equally short, it takes the one to the town of least `risk`.
    pub fn best_way(
        &self,
        from: Town,
        to: Town,
        open: impl Fn(Town) -> bool,
        risk: impl Fn(Town) -> u8,
    ) -> Vec<Town> {
        let legs = self.spread(to, &open);
        let step = |&at: &Town| {
            self.neighbours[at]
                .iter()
                .copied()
                .filter(|&next| legs[next] < legs[at] && (next == to || open(next)))
                .min_by_key(|&next| risk(next))
        };
        std::iter::successors(Some(from), step).skip(1).collect()
    }
}
