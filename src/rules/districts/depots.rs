//! Depots, which store a side's spare supply from month to month.

use serde::{Deserialize, Serialize};

use super::{Context, DistrictId, War};
use crate::rules::contest::{Board, NewsTopic, Side};

/// A store of supply points, which changes hands with its district.
#[derive(Clone, Serialize, Deserialize)]
pub struct Depot {
    pub district: DistrictId,
    pub side: Side,
    pub points: u32,
}

impl War {
    /// The supply points in those of a side's depots that are within its supply network.
    pub fn stores(&self, board: &Board<Self>, side: Side) -> u32 {
        let network = self.supply_network(board, side);
        let depots =
            self.depots.iter().filter(|depot| depot.side == side && network.contains(depot.district));
        depots.map(|depot| depot.points).sum()
    }

    /// Takes up to `wanted` supply points from the side's depots that are in reach. Returns the points taken.
    pub(super) fn draw_from_depots(
        &mut self,
        side: Side,
        wanted: u32,
        is_in_reach: impl Fn(DistrictId) -> bool,
    ) -> u32 {
        let mut drawn = 0;
        for depot in self.depots.iter_mut().filter(|depot| depot.side == side && is_in_reach(depot.district))
        {
            let part = depot.points.min(wanted - drawn);
            depot.points -= part;
            drawn += part;
        }
        drawn
    }

    /// Pays supply points from the month's surplus, and from the depots once the surplus is gone.
    pub(super) fn spend(&mut self, board: &Board<Self>, side: Side, points: u32) {
        let from_surplus = self.causes[side].surplus.min(points);
        self.causes[side].surplus -= from_surplus;
        let network = self.supply_network(board, side);
        self.draw_from_depots(side, points - from_surplus, |district| network.contains(district));
    }

    /// Hands `side` the enemy's depots in a district. Returns the supply points in them.
    pub(super) fn seize_depots(&mut self, district: DistrictId, side: Side) -> u32 {
        let mut seized = 0;
        for depot in self.depots.iter_mut().filter(|depot| depot.district == district && depot.side != side) {
            depot.side = side;
            seized += depot.points;
        }
        seized
    }

    pub(super) fn build_a_depot(&mut self, context: &mut Context, side: Side, district: DistrictId) {
        let board = context.board.clone();
        let cost = board.tables.depot_cost;
        let points = std::mem::take(&mut self.causes[side].surplus) - cost;
        self.depots.push(Depot { district, side, points });
        let text =
            format!("{} builds a depot at {}, holding {points}.", board.name(side), district.name(&board));
        let why = format!("It cost {cost} of the month's surplus.");
        context.tell(NewsTopic::Supply, text).at(district.seat(&board)).why(why);
    }

    pub(super) fn store_surpluses(&mut self, context: &mut Context) {
        let board = context.board.clone();
        for side in Side::BOTH {
            let surplus = std::mem::take(&mut self.causes[side].surplus);
            if surplus == 0 {
                continue;
            }
            let network = self.supply_network(&board, side);
            let depot =
                self.depots.iter_mut().find(|depot| depot.side == side && network.contains(depot.district));
            let fate = match depot {
                Some(depot) => {
                    depot.points += surplus;
                    format!("is stored at {}", depot.district.name(&board))
                }
                None => "is lost, for want of a depot".into(),
            };
            context.tell(NewsTopic::Supply, format!("{}: a surplus of {surplus} {fate}.", board.name(side)));
        }
    }
}
