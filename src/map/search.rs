//! Finding the cheapest routes across a map.

use std::ops::Add;

use pathfinding::num_traits::Zero;
use pathfinding::prelude::dijkstra_reach;

use super::{Crossing, Hex, Map};

/// The cost of a route, with a value that decides between routes of equal cost. `pathfinding` does not say
/// how it breaks ties, and a seeded game must take the same routes with every version of that crate.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RankedCost<T> {
    pub cost: u32,
    /// Set by the last step of the route. Of two routes of equal cost, the one with the lower value wins.
    pub tie_break: Option<T>,
}

impl<T> Add for RankedCost<T> {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        Self { cost: self.cost.saturating_add(step.cost), tie_break: step.tie_break }
    }
}

impl<T> Zero for RankedCost<T> {
    fn zero() -> Self {
        Self { cost: 0, tie_break: None }
    }

    fn is_zero(&self) -> bool {
        self.cost == 0 && self.tie_break.is_none()
    }
}

/// The hexes that a search of the map reached, with the cost of each and the cheapest route to each.
pub struct Reach<'a> {
    map: &'a Map,
    /// One entry for each hex of the map: its position in `hexes` plus 1, or 0 if the search did not reach
    /// the hex. A vector of zeros is far quicker to allocate on a large map than a vector of `None`.
    positions: Vec<u32>,
    /// The hexes that were reached, the cheapest first.
    hexes: Vec<Hex>,
    /// One entry for each of `hexes`: its cost, and the hex before it on the cheapest route.
    arrivals: Vec<(u32, Option<Hex>)>,
    /// The cheapest hex that met the search's goal.
    pub found: Option<Hex>,
}

impl Map {
    /// Searches outwards from `starts`, up to a cost of `limit` or as far as the first hex that `is_goal`.
    /// `step` gives the cost of moving between adjacent hexes, or `None` if that move is forbidden.
    /// Ties go to the lower hex number, so that a route never depends on anything but the map.
    pub fn explore(
        &self,
        starts: impl IntoIterator<Item = Hex>,
        limit: u32,
        step: impl Fn(Hex, Hex, Crossing) -> Option<u32>,
        is_goal: impl Fn(Hex) -> bool,
    ) -> Reach<'_> {
        self.explore_at_a_price(starts.into_iter().map(|start| (start, 0)), limit, step, is_goal)
    }

    /// Like [`Map::explore`], but each starting hex comes with a cost of its own.
    pub fn explore_at_a_price(
        &self,
        starts: impl IntoIterator<Item = (Hex, u32)>,
        limit: u32,
        step: impl Fn(Hex, Hex, Crossing) -> Option<u32>,
        is_goal: impl Fn(Hex) -> bool,
    ) -> Reach<'_> {
        /// `pathfinding` searches from one node, so this hex off the map leads to each of the starts.
        const ROOT: Hex = Hex::new(0, 0);
        let move_to = |hex, cost| (hex, RankedCost { cost, tie_break: Some(hex) });
        let first_moves: Vec<_> = starts
            .into_iter()
            .filter(|&(hex, _)| self.contains(hex))
            .map(|(hex, cost)| move_to(hex, cost))
            .collect();
        let moves = |&hex: &Hex| {
            if hex == ROOT {
                return first_moves.clone();
            }
            let mut moves = Vec::with_capacity(6);
            for (next, crossing) in self.neighbours(hex) {
                if let Some(cost) = step(hex, next, crossing) {
                    moves.push(move_to(next, cost));
                }
            }
            moves
        };
        let positions = vec![0; self.contents.len()];
        let mut reach = Reach { map: self, positions, hexes: Vec::new(), arrivals: Vec::new(), found: None };
        for reached in dijkstra_reach(&ROOT, moves).take_while(|reached| reached.total_cost.cost <= limit) {
            let Some(index) = self.index(reached.node) else { continue };
            reach.hexes.push(reached.node);
            reach.arrivals.push((reached.total_cost.cost, reached.parent.filter(|&before| before != ROOT)));
            reach.positions[index] = reach.hexes.len() as u32;
            if is_goal(reached.node) {
                reach.found = Some(reached.node);
                break;
            }
        }
        reach
    }
}

/// The cost of reaching each hex in a finished search, in a compact form that can be cached.
#[derive(Debug)]
pub struct Costs {
    rows: usize,
    /// One entry for each hex, column by column. `u16::MAX` stands for a hex that was not reached.
    costs: Vec<u16>,
}

impl Costs {
    pub fn of(&self, hex: Hex) -> Option<u32> {
        let index =
            usize::from(hex.column).checked_sub(1)? * self.rows + usize::from(hex.row).checked_sub(1)?;
        self.costs.get(index).filter(|cost| **cost < u16::MAX).map(|&cost| cost.into())
    }
}

impl Reach<'_> {
    /// The hexes that were reached, the cheapest first.
    pub fn hexes(&self) -> &[Hex] {
        &self.hexes
    }

    pub fn costs(&self) -> Costs {
        let compact = |hex| self.cost(hex).map_or(u16::MAX, |cost| cost.min(u32::from(u16::MAX) - 1) as u16);
        Costs { rows: self.map.rows.into(), costs: self.map.hexes().map(compact).collect() }
    }

    pub fn cost(&self, hex: Hex) -> Option<u32> {
        self.arrival(hex).map(|(cost, _)| cost)
    }

    /// The cheapest route in reverse: from `hex` back to a starting hex, with both of them included.
    pub fn way_back(&self, hex: Hex) -> Option<Vec<Hex>> {
        self.arrival(hex)?;
        Some(std::iter::successors(Some(hex), |&hex| self.arrival(hex)?.1).collect())
    }

    /// The hexes entered on the cheapest route to `hex`. The starting hex is left out.
    pub fn route_to(&self, hex: Hex) -> Option<Vec<Hex>> {
        Some(self.way_back(hex)?.into_iter().rev().skip(1).collect())
    }

    pub fn route_to_goal(&self) -> Option<Vec<Hex>> {
        self.route_to(self.found?)
    }

    fn arrival(&self, hex: Hex) -> Option<(u32, Option<Hex>)> {
        let position = self.positions[self.map.index(hex)?].checked_sub(1)?;
        Some(self.arrivals[position as usize])
    }
}
