//! Which way the rivers flow, and routes along them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Add;

use pathfinding::num_traits::Zero;
use pathfinding::prelude::{bfs_reach, dijkstra_reach};

use super::{Hex, Hexside, Map, River};

/// Whether a boat is travelling downstream or upstream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RiverDirection {
    Down,
    Up,
}

/// The cost of a route by river, and the route's last move. `pathfinding` does not say how it breaks ties,
/// so the last move is part of the cost, and a seeded game takes the same routes with any version of that crate.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RiverRouteCost {
    total: u32,
    /// The hexside entered, the hexside left, and the price of that move.
    last_move: Option<(Hexside, Hexside, u32)>,
}

impl Add for RiverRouteCost {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        Self { total: self.total.saturating_add(step.total), last_move: step.last_move }
    }
}

impl Zero for RiverRouteCost {
    fn zero() -> Self {
        Self { total: 0, last_move: None }
    }

    fn is_zero(&self) -> bool {
        *self == Self::zero()
    }
}

/// For each hexside that has a river, the hex that the hexside's downstream end points at.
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

    /// The river hexsides that a boat can enter from `side`, each with whether the boat then goes upstream or
    /// downstream.
    fn next_reaches(&self, side: Hexside) -> impl Iterator<Item = (Hexside, RiverDirection)> {
        let [a, b] = side.hexes();
        let turns = side.ends().into_iter().flat_map(move |end| [(a, end, b), (b, end, a)]);
        turns.filter_map(|(bank, end, behind)| {
            let next = Hexside::between(bank, end)?;
            Some((
                next,
                if *self.flow.get(&next)? == behind { RiverDirection::Up } else { RiverDirection::Down },
            ))
        })
    }

    /// Every hexside that a boat could reach from `side`.
    pub fn waters_joined_to(&self, side: Hexside) -> BTreeSet<Hexside> {
        bfs_reach(side, |&side| self.next_reaches(side).map(|(next, _)| next)).collect()
    }

    /// The cheapest route by river from `from` to a hexside that `is_goal`, as each hexside entered and the
    /// price of entering it.
    pub fn navigate(
        &self,
        from: Hexside,
        price: impl Fn(Hexside, Hexside, RiverDirection) -> Option<u32>,
        is_goal: impl Fn(Hexside) -> bool,
    ) -> Option<Vec<(Hexside, u32)>> {
        let price = &price;
        // Between routes of equal cost, the lower hexside entered wins, and then the lower hexside left.
        let moves = |&side: &Hexside| {
            self.next_reaches(side).filter_map(move |(next, stream)| {
                let cost = price(side, next, stream)?;
                Some((next, RiverRouteCost { total: cost, last_move: Some((next, side, cost)) }))
            })
        };
        let mut last_moves = BTreeMap::new();
        for reached in dijkstra_reach(&from, moves) {
            if let Some((side, before, paid)) = reached.total_cost.last_move {
                last_moves.insert(side, (before, paid));
            }
            if is_goal(reached.node) {
                let mut route = Vec::new();
                let mut side = reached.node;
                while let Some(&(before, paid)) = last_moves.get(&side) {
                    route.push((side, paid));
                    side = before;
                }
                route.reverse();
                return Some(route);
            }
        }
        None
    }
}
