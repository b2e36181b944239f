//! Finding the way by river and by sea.
//!
//! A route by water is a list of hexes to reach. A flotilla reaches a hex by lying beside it, and so
//! does a fleet if the hex is land and no friendly port.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::marching::{self, MarchObstacle};
use crate::campaign::CountryId;
use crate::map::{Hex, Hexside, HexsideFeatures, RiverDirection};
use crate::rules::bailey::board::{Board, War};
use crate::rules::bailey::measures::Mp;
use crate::rules::bailey::pieces::{Force, LONGEST_ROUTE, VesselKind};
use crate::rules::bailey::refusal::Refusal;

/// Where a vessel lies: a flotilla on a river hexside, or a fleet in a hex.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Berth {
    River(Hexside),
    /// A sea hex, or the land hex of a port.
    Sea(Hex),
}

impl Berth {
    pub fn of(craft: VesselKind, hex: Hex) -> Self {
        craft.berth().map_or(Self::Sea(hex), Self::River)
    }
}

/// One step of a voyage, to the next river hexside or sea hex, with its cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VoyageLeg {
    pub to: Berth,
    pub cost: Mp,
}

/// The MP to land from a boat in `hex`. Troops can land in forest or mountains only if the hex has a road.
pub fn landing_cost(board: &Board, hex: Hex) -> Result<Mp, MarchObstacle> {
    marching::ground_cost(board, hex, HexsideFeatures::default()).or_else(|obstacle| {
        let road = board.map.neighbours(hex).find(|(_, crossing)| crossing.road).ok_or(obstacle)?;
        marching::ground_cost(board, hex, road.1)
    })
}

/// Finds routes by river and sea for one country's vessels. Enemy forces are ignored, so a route cannot betray one.
#[derive(Clone, Copy)]
pub struct WaterRouter<'a> {
    pub board: &'a Board,
    pub war: &'a War,
    pub country: CountryId,
}

impl WaterRouter<'_> {
    pub fn has_reached(self, berth: Berth, waypoint: Hex) -> bool {
        match berth {
            Berth::River(side) => side.touches(waypoint),
            Berth::Sea(hex) if self.is_navigable(waypoint) => hex == waypoint,
            Berth::Sea(hex) => self.board.map.is_sea(hex) && hex.distance(waypoint) == 1,
        }
    }

    pub fn is_navigable(self, hex: Hex) -> bool {
        self.board.map.is_sea(hex) || self.war.is_friendly_port(self.board, hex, self.country)
    }

    /// The hex of a fortress that closes this river hexside, if any: a foreign one on either bank that is not under
    /// siege.
    pub fn closing_fortress(self, side: Hexside) -> Option<Hex> {
        side.hexes().into_iter().find(|&bank| {
            self.war
                .foreign_fortress(self.board, bank, self.country)
                .is_some_and(|id| !self.war.is_besieged(id))
        })
    }

    /// The vessel's cheapest course through the waypoints, even if an enemy closes the river somewhere along it.
    pub fn course(self, vessel: &Force, waypoints: &[Hex]) -> Result<Vec<VoyageLeg>, Refusal> {
        let mut legs: Vec<VoyageLeg> = Vec::new();
        for &waypoint in waypoints {
            let from = legs.last().map_or(Berth::of(vessel.craft, vessel.hex()), |leg| leg.to);
            let more = match from {
                Berth::River(side) => self.by_river(side, waypoint),
                Berth::Sea(hex) => {
                    self.by_sea(hex, |_| false, |hex| self.has_reached(Berth::Sea(hex), waypoint))
                }
            };
            let name = vessel.name().clone();
            let place = self.board.map.name_of(waypoint);
            legs.extend(more.ok_or(match from {
                Berth::River(_) => Refusal::NoRiver(name, place),
                Berth::Sea(_) => Refusal::NoSeaway(name, place),
            })?);
            if legs.len() > LONGEST_ROUTE {
                return Err(Refusal::RouteTooLong(LONGEST_ROUTE));
            }
        }
        Ok(legs)
    }

    fn by_river(self, from: Hexside, to: Hex) -> Option<Vec<VoyageLeg>> {
        let table = &self.board.tables.barges;
        let price = |_, _, stream| {
            Some(if stream == RiverDirection::Down { table.downstream } else { table.upstream }.quarters())
        };
        let way = self.board.map.navigate(from, price, |side| side.touches(to))?;
        Some(
            way.into_iter()
                .map(|(side, cost)| VoyageLeg { to: Berth::River(side), cost: Mp(cost.into()) })
                .collect(),
        )
    }

    /// The sea route to the nearest hex that satisfies `is_goal`, entering no hex that `avoid` accepts.
    pub fn by_sea(
        self,
        from: Hex,
        avoid: impl Fn(Hex) -> bool,
        is_goal: impl Fn(Hex) -> bool,
    ) -> Option<Vec<VoyageLeg>> {
        let map = &self.board.map;
        let cost = self.board.tables.fleets.sea_hex;
        let step = |hex, next, _| {
            let is_open = map.is_sea(next) || (map.is_sea(hex) && self.is_navigable(next) && is_goal(next));
            (is_open && !avoid(next)).then(|| cost.quarters())
        };
        let route = map.explore([from], u32::MAX, step, &is_goal).route_to_goal()?;
        Some(route.into_iter().map(|hex| VoyageLeg { to: Berth::Sea(hex), cost }).collect())
    }

    /// The hexes that the vessel could be in, or beside if it is a flotilla, after sailing on `mp`.
    pub fn within(self, vessel: &Force, mp: Mp) -> Vec<Hex> {
        let map = &self.board.map;
        let Some(berth) = vessel.craft.berth() else {
            let cost = self.board.tables.fleets.sea_hex.quarters();
            let step = |hex, next, _| {
                ((map.is_sea(hex) || hex == vessel.hex()) && self.is_navigable(next)).then_some(cost)
            };
            let reach = map.explore([vessel.hex()], mp.quarters(), step, |_| false);
            return map.hexes().filter(|&hex| reach.cost(hex).is_some()).collect();
        };
        let is_open =
            |leg: &VoyageLeg| !matches!(leg.to, Berth::River(side) if self.closing_fortress(side).is_some());
        let is_near = |&bank: &Hex| {
            self.by_river(berth, bank).is_some_and(|legs| {
                legs.iter().all(is_open) && legs.iter().map(|leg| leg.cost).sum::<Mp>() <= mp
            })
        };
        let is_bank =
            |&hex: &Hex| hex.distance(vessel.hex()) <= mp.quarters() && map.riversides(hex).next().is_some();
        map.hexes().filter(is_bank).filter(is_near).collect()
    }

    /// The sea route to the nearest friendly port. The route is empty if the fleet is in such a port already.
    pub fn to_port(self, from: Hex, avoid: impl Fn(Hex) -> bool) -> Option<Vec<Hex>> {
        let legs =
            self.by_sea(from, avoid, |hex| self.war.is_friendly_port(self.board, hex, self.country))?;
        Some(
            legs.iter()
                .filter_map(|leg| if let Berth::Sea(hex) = leg.to { Some(hex) } else { None })
                .collect(),
        )
    }

    /// The friendly fortress that both flotillas lie beside, if any. Only one of them may load there in a week.
    pub fn shared_quay(self, ours: VesselKind, other: VesselKind) -> Option<Hex> {
        let other = other.berth()?;
        let is_shared = |&bank: &Hex| {
            other.touches(bank) && self.war.friendly_fortress(self.board, bank, self.country).is_some()
        };
        ours.berth()?.hexes().into_iter().find(is_shared)
    }

    /// The bank on which troops land when their barges stop at the river hexside `side`. A bank that `route` names
    /// comes first, and of two the one named later.
    pub fn bank(self, side: Hexside, route: &[Hex]) -> Option<Hex> {
        let Self { board, war, country } = self;
        side.hexes().into_iter().filter(|&bank| landing_cost(board, bank).is_ok()).min_by_key(|&bank| {
            let is_trespass = war.trespass(board, bank, country).is_some();
            (
                Reverse(route.iter().rposition(|&hex| hex == bank)),
                is_trespass,
                war.friendly_fortress(board, bank, country).is_none(),
                route.last().map(|&goal| bank.distance(goal)),
            )
        })
    }
}

/// For each leg of a voyage, the week in which it is sailed (1 is this week) and the MP left after it.
pub fn timetable(legs: &[VoyageLeg], allowance: Mp) -> Vec<(u32, Mp)> {
    marching::schedule(legs.iter().map(|leg| leg.cost), allowance).collect()
}
