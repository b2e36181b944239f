//! Finding the cheapest routes across a map. The search is written out because `pathfinding`'s takes twice as
//! long on the map of Europe, where the computer players spend half of their time in this search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Hex, HexsideFeatures, Map};

/// The hexes that a search of the map reached, with the cost of each and the cheapest route to each.
pub struct ReachedHexes<'a> {
    map: &'a Map,
    /// One entry for each hex: its cost plus 1, and the hex before it packed into a `u32`. Zero means none,
    /// because a vector of zeros is far quicker to allocate on a large map than a vector of `None`.
    reached: Vec<[u32; 2]>,
    /// The hexes whose cost is final, the cheapest first.
    settled: Vec<Hex>,
    /// The cheapest hex that met the search's goal.
    pub found: Option<Hex>,
}

/// A hex as one number, which sorts as the hex does.
fn pack(hex: Hex) -> u32 {
    u32::from(hex.column) << 16 | u32::from(hex.row)
}

fn unpack(packed: u32) -> Hex {
    Hex::new((packed >> 16) as u16, packed as u16)
}

impl Map {
    /// Searches outwards from `starts` by Dijkstra's algorithm, up to a cost of `limit` or as far as the
    /// first hex that `is_goal`. `step` gives the cost of moving between adjacent hexes, or `None` if that
    /// move is forbidden. Ties go to the lower hex number, so that a route never depends on anything but the
    /// map.
    pub fn explore(
        &self,
        starts: impl IntoIterator<Item = Hex>,
        limit: u32,
        step: impl Fn(Hex, Hex, HexsideFeatures) -> Option<u32>,
        is_goal: impl Fn(Hex) -> bool,
    ) -> ReachedHexes<'_> {
        self.explore_at_a_price(starts.into_iter().map(|start| (start, 0)), limit, step, is_goal)
    }

    /// Like [`Map::explore`], but each starting hex comes with a cost of its own.
    pub fn explore_at_a_price(
        &self,
        starts: impl IntoIterator<Item = (Hex, u32)>,
        limit: u32,
        step: impl Fn(Hex, Hex, HexsideFeatures) -> Option<u32>,
        is_goal: impl Fn(Hex) -> bool,
    ) -> ReachedHexes<'_> {
        let mut reach = ReachedHexes {
            map: self,
            reached: vec![[0; 2]; self.contents.len()],
            settled: Vec::new(),
            found: None,
        };
        let mut frontier = BinaryHeap::new();
        for (start, cost) in starts {
            if cost <= limit && reach.improve(start, cost, None) {
                frontier.push(Reverse((cost, pack(start))));
            }
        }
        while let Some(Reverse((cost, packed))) = frontier.pop() {
            let hex = unpack(packed);
            if reach.cost(hex) != Some(cost) {
                continue;
            }
            reach.settled.push(hex);
            if is_goal(hex) {
                reach.found = Some(hex);
                break;
            }
            for (next, crossing) in self.neighbours(hex) {
                // Working out the price is the slow part, so it is skipped where no price could help.
                if reach.cost(next).is_none_or(|known| known > cost)
                    && let Some(total) = step(hex, next, crossing).map(|price| cost.saturating_add(price))
                    && total <= limit
                    && reach.improve(next, total, Some(hex))
                {
                    frontier.push(Reverse((total, pack(next))));
                }
            }
        }
        reach
    }
}

/// The cost of reaching each hex in a finished search, in a compact form that can be cached.
#[derive(Debug)]
pub struct CostsToReachHexes {
    rows: usize,
    /// One entry for each hex, column by column. `u16::MAX` stands for a hex that was not reached.
    costs: Vec<u16>,
}

impl CostsToReachHexes {
    pub fn of(&self, hex: Hex) -> Option<u32> {
        let index =
            usize::from(hex.column).checked_sub(1)? * self.rows + usize::from(hex.row).checked_sub(1)?;
        self.costs.get(index).filter(|cost| **cost < u16::MAX).map(|&cost| cost.into())
    }
}

impl ReachedHexes<'_> {
    /// The hexes that were reached, the cheapest first.
    pub fn hexes(&self) -> &[Hex] {
        &self.settled
    }

    pub fn costs(&self) -> CostsToReachHexes {
        let cost = |[cost, _]: &[u32; 2]| {
            cost.checked_sub(1).map_or(u16::MAX, |cost| cost.min(u32::from(u16::MAX) - 1) as u16)
        };
        CostsToReachHexes { rows: self.map.rows.into(), costs: self.reached.iter().map(cost).collect() }
    }

    pub fn cost(&self, hex: Hex) -> Option<u32> {
        self.entry(hex).map(|(cost, _)| cost)
    }

    /// The cheapest route in reverse: from `hex` back to a starting hex, with both of them included.
    pub fn way_back(&self, hex: Hex) -> Option<Vec<Hex>> {
        self.entry(hex)?;
        Some(std::iter::successors(Some(hex), |&hex| self.entry(hex)?.1).collect())
    }

    /// The hexes entered on the cheapest route to `hex`. The starting hex is left out.
    pub fn route_to(&self, hex: Hex) -> Option<Vec<Hex>> {
        Some(self.way_back(hex)?.into_iter().rev().skip(1).collect())
    }

    pub fn route_to_goal(&self) -> Option<Vec<Hex>> {
        self.route_to(self.found?)
    }

    /// The cost of reaching `hex` and the hex before it, or `None` if the search did not reach `hex`.
    fn entry(&self, hex: Hex) -> Option<(u32, Option<Hex>)> {
        let [cost, before] = self.reached[self.map.index(hex)?];
        Some((cost.checked_sub(1)?, (before > 0).then(|| unpack(before))))
    }

    /// Records a route to `hex` if the route is the cheapest so far, and returns whether it was recorded.
    fn improve(&mut self, hex: Hex, cost: u32, from: Option<Hex>) -> bool {
        let Some(index) = self.map.index(hex) else { return false };
        let is_better = self.reached[index][0].checked_sub(1).is_none_or(|known| cost < known);
        if is_better {
            self.reached[index] = [cost.saturating_add(1), from.map_or(0, pack)];
        }
        is_better
    }
}
