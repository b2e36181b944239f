//! Which way the rivers run, where they join, and where land meets sea.

use std::collections::{BTreeMap, BTreeSet};

use super::{Hex, Hexside, Map, River, Terrain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Down,
    Up,
}

/// For each hexside of a river, the hex that its downstream end points at.
pub(super) fn flow(rivers: &[River]) -> BTreeMap<Hexside, Hex> {
    let mut flow = BTreeMap::new();
    for course in rivers.iter().map(|river| &river.course) {
        for (at, &side) in course.iter().enumerate() {
            let leads_to = |end: Hex, other: Option<&Hexside>| other.is_some_and(|other| other.touches(end));
            let before = course[..at].last();
            let after = course.get(at + 1);
            let [first, second] = side.ends();
            let runs_to_first =
                if after.is_some() { leads_to(first, after) } else { leads_to(second, before) };
            flow.entry(side).or_insert(if runs_to_first { first } else { second });
        }
    }
    flow
}

impl Map {
    pub fn is_river(&self, side: Hexside) -> bool {
        self.flow.contains_key(&side)
    }

    pub fn is_bridge(&self, side: Hexside) -> bool {
        let [a, b] = side.hexes();
        self.crossing(a, b).is_some_and(|crossing| crossing.bridge)
    }

    /// The hexsides of `hex` that a river runs along.
    pub fn riversides(&self, hex: Hex) -> impl Iterator<Item = Hexside> {
        self.neighbours(hex).filter(|it| it.1.river).filter_map(move |(far, _)| Hexside::between(hex, far))
    }

    pub fn river_at(&self, side: Hexside) -> Option<&River> {
        self.rivers.iter().find(|river| river.course.contains(&side))
    }

    /// The hexsides that a boat can enter from `side`, and which way it then travels along each.
    fn next_reaches(&self, side: Hexside) -> impl Iterator<Item = (Hexside, Stream)> {
        let [a, b] = side.hexes();
        let turns = side.ends().into_iter().flat_map(move |end| [(a, end, b), (b, end, a)]);
        turns.filter_map(|(bank, end, behind)| {
            let next = Hexside::between(bank, end)?;
            Some((next, if *self.flow.get(&next)? == behind { Stream::Up } else { Stream::Down }))
        })
    }

    /// Every hexside that a boat could reach from `side`.
    pub fn waters_joined_to(&self, side: Hexside) -> BTreeSet<Hexside> {
        let mut joined = BTreeSet::from([side]);
        let mut frontier = vec![side];
        while let Some(side) = frontier.pop() {
            frontier
                .extend(self.next_reaches(side).map(|(next, _)| next).filter(|&next| joined.insert(next)));
        }
        joined
    }

    /// The cheapest way by river to a hexside that `is_goal`: each hexside entered, with its price.
    pub fn navigate(
        &self,
        from: Hexside,
        price: impl Fn(Hexside, Hexside, Stream) -> Option<u32>,
        is_goal: impl Fn(Hexside) -> bool,
    ) -> Option<Vec<(Hexside, u32)>> {
        let mut reached = BTreeMap::new();
        let mut frontier = BTreeSet::from([(0_u32, from, None)]);
        while let Some((cost, side, step)) = frontier.pop_first() {
            if reached.contains_key(&side) {
                continue;
            }
            reached.insert(side, step);
            if is_goal(side) {
                let mut way = Vec::new();
                let mut side = side;
                while let Some((before, paid)) = reached[&side] {
                    way.push((side, paid));
                    side = before;
                }
                way.reverse();
                return Some(way);
            }
            frontier.extend(self.next_reaches(side).filter_map(|(next, stream)| {
                price(side, next, stream).map(|paid| (cost.saturating_add(paid), next, Some((side, paid))))
            }));
        }
        None
    }

    /// Sea that is on the map.
    pub fn is_sea(&self, hex: Hex) -> bool {
        self.contains(hex) && self.terrain(hex) == Terrain::Sea
    }

    pub fn is_coast(&self, hex: Hex) -> bool {
        self.terrain(hex) != Terrain::Sea && hex.neighbours().into_iter().any(|next| self.is_sea(next))
    }
}
