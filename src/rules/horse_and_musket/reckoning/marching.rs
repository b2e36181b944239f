//! What a force may spend on marching, and what each hex costs.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::super::{
    board::{Board, War},
    calendar::Weather,
    measures::Mp,
    orders::Refusal,
    pieces::{Equipment, Force, Supply},
    roll::Cause,
    tables::{Going, Tables},
};
use crate::map::{Crossing, Hex, Reach, Terrain};

/// A week's MP, and what went into them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Allowance {
    pub base: Mp,
    pub modifiers: Vec<(Cause, Mp)>,
}

impl Allowance {
    pub fn of(force: &Force, weather: Weather, tables: &Tables) -> Self {
        let table = &tables.march;
        let supply = force.condition.supply;
        let modifiers = [
            (weather == Weather::Rain, Cause::Rain, table.rain),
            (weather == Weather::Snow, Cause::Snow, table.snow),
            (supply == Supply::HalfRations, Cause::HalfRations, table.half_rations),
            (supply == Supply::Out, Cause::OutOfSupply, table.out_of_supply),
            (force.has(Equipment::SiegeGuns), Cause::SiegeGuns, table.siege_guns),
        ];
        let is_cavalry = force.troops.are_a_cavalry_detachment(tables) && force.baggage.is_empty();
        Self {
            base: if is_cavalry { table.cavalry_allowance } else { table.allowance },
            modifiers: modifiers.into_iter().filter(|it| it.0).map(|(_, cause, mp)| (cause, mp)).collect(),
        }
    }

    pub fn mp(&self) -> Mp {
        (self.base + self.modifiers.iter().map(|(_, mp)| *mp).sum()).max(Mp::ZERO)
    }
}

impl fmt::Display for Allowance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} MP", self.mp())?;
        if !self.modifiers.is_empty() {
            let terms: Vec<_> = self.modifiers.iter().map(|(cause, mp)| format!("{mp} {cause}")).collect();
            write!(f, " ({}, {})", self.base, terms.join(", "))?;
        }
        Ok(())
    }
}

/// Why one hex cannot be entered from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstacle {
    NotAdjacent,
    Sea,
    Forest,
    Mountains,
    River,
    BrokenBridge,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotAdjacent => "the hexes are not adjacent",
            Self::Sea => "it is sea",
            Self::BrokenBridge => "the bridge is broken, and the force has no pontoon train",
            Self::Forest => "forest is impassable except by road",
            Self::Mountains => "mountains are impassable except by road",
            Self::River => "a river lies between, with no bridge, and the force has no pontoon train",
        })
    }
}

/// The cost of the ground alone.
pub fn ground_cost(board: &Board, to: Hex, crossing: Crossing) -> Result<Mp, Obstacle> {
    let terrain = board.map.terrain(to);
    let going = Going::of(terrain).ok_or(Obstacle::Sea)?;
    if crossing.road {
        return Ok(board.tables.march.by_road[going]);
    }
    board.tables.march.across_country[going].ok_or(if terrain == Terrain::Forest {
        Obstacle::Forest
    } else {
        Obstacle::Mountains
    })
}

/// How a particular force gets about.
#[derive(Clone, Copy)]
pub struct Marcher<'a> {
    pub board: &'a Board,
    pub war: &'a War,
    pub has_pontoons: bool,
}

impl<'a> Marcher<'a> {
    pub fn new(board: &'a Board, war: &'a War, force: &Force) -> Self {
        Self { board, war, has_pontoons: force.has(Equipment::PontoonTrain) }
    }

    pub fn step(self, from: Hex, to: Hex) -> Result<Mp, Obstacle> {
        self.cost(from, to, self.board.map.crossing(from, to).ok_or(Obstacle::NotAdjacent)?)
    }

    fn cost(self, from: Hex, to: Hex, crossing: Crossing) -> Result<Mp, Obstacle> {
        let ground = ground_cost(self.board, to, crossing)?;
        let river = match crossing {
            Crossing { river: false, .. } => Mp::ZERO,
            Crossing { bridge: true, .. } if !self.war.is_broken(from, to) => self.board.tables.march.bridge,
            _ if self.has_pontoons => self.board.tables.march.pontoons,
            Crossing { bridge: true, .. } => return Err(Obstacle::BrokenBridge),
            _ => return Err(Obstacle::River),
        };
        Ok(ground + river)
    }

    /// The cheapest ways from `from` that enter no hex to `avoid`, up to the first that `is_goal`.
    pub fn explore(self, from: Hex, avoid: impl Fn(Hex) -> bool, is_goal: impl Fn(Hex) -> bool) -> Reach<'a> {
        let step =
            |from, to, crossing| self.cost(from, to, crossing).ok().filter(|_| !avoid(to)).map(Mp::quarters);
        self.board.map.explore([from], u32::MAX, step, is_goal)
    }

    /// The cheapest route between two hexes. It takes no account of enemies, so it cannot betray one.
    pub fn leg(self, from: Hex, to: Hex) -> Result<Vec<Hex>, Refusal> {
        let map = &self.board.map;
        let no_way = || match ground_cost(self.board, to, Crossing::default()) {
            Err(obstacle) => Refusal::Blocked { from: map.number(from), to: map.number(to), obstacle },
            Ok(_) => Refusal::NoWay { from: map.number(from), to: map.number(to) },
        };
        self.explore(from, |_| false, |hex| hex == to).route_to_goal().ok_or_else(no_way)
    }

    /// Where a march would stand after each hex, at `allowance` a week, as far as the route is open.
    pub fn timetable(self, from: Hex, route: &[Hex], allowance: Mp) -> Vec<Stage> {
        let mut stages: Vec<Stage> = Vec::new();
        for &hex in route {
            let last = stages.last();
            let Ok(cost) = self.step(last.map_or(from, |stage| stage.hex), hex) else { break };
            let this_week = last.and_then(|last| Some((last.week, pay(last.mp_left, cost, false)?)));
            let next_week = (last.map_or(1, |last| last.week + 1), allowance.less(cost));
            let (week, mp_left) = this_week.unwrap_or(next_week);
            stages.push(Stage { hex, cost, week, mp_left });
        }
        stages
    }
}

/// The MP left after a step, if it can be taken. The minimum move pays for any first hex.
pub fn pay(mp: Mp, cost: Mp, is_minimum_move: bool) -> Option<Mp> {
    (cost <= mp || is_minimum_move).then(|| mp.less(cost))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stage {
    pub hex: Hex,
    pub cost: Mp,
    /// 1 is this week.
    pub week: u32,
    pub mp_left: Mp,
}
