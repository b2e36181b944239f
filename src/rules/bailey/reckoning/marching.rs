//! A force's weekly movement points (MP), the cost of each hex, and routes over land.

use crate::campaign::CountryId;
use crate::map::{FortressId, Hex, HexsideFeatures, ReachedHexes, Terrain};
use crate::rules::bailey::board::{Board, War};
use crate::rules::bailey::measures::Mp;
pub use crate::rules::bailey::pieces::MarchAllowance;
use crate::rules::bailey::pieces::{Equipment, Force};
pub use crate::rules::bailey::refusal::MarchObstacle;
use crate::rules::bailey::refusal::Refusal;
use crate::rules::bailey::tables::TerrainGroup;

/// The MP to enter a hex for its terrain and any road, leaving out the cost of crossing a river.
pub fn ground_cost(board: &Board, to: Hex, crossing: HexsideFeatures) -> Result<Mp, MarchObstacle> {
    let terrain = board.map.terrain(to);
    let going = TerrainGroup::of(terrain).ok_or(MarchObstacle::Sea)?;
    if crossing.road {
        return Ok(board.tables.march.by_road[going]);
    }
    board.tables.march.across_country[going].ok_or(if terrain == Terrain::Forest {
        MarchObstacle::Forest
    } else {
        MarchObstacle::Mountains
    })
}

/// The penalty that route searches add for each hex of neutral land, so that they go round if they can.
const TRESPASS: u32 = 1_000;

/// Finds marching costs and routes over land for one force.
#[derive(Clone, Copy)]
pub struct LandRouter<'a> {
    pub board: &'a Board,
    pub war: &'a War,
    pub country: CountryId,
    pub has_pontoons: bool,
}

impl<'a> LandRouter<'a> {
    pub fn new(board: &'a Board, war: &'a War, force: &Force) -> Self {
        Self { board, war, country: force.country(), has_pontoons: force.has(Equipment::PontoonTrain) }
    }

    pub fn step(self, from: Hex, to: Hex) -> Result<Mp, MarchObstacle> {
        self.cost(from, to, self.board.map.crossing(from, to).ok_or(MarchObstacle::NotAdjacent)?)
    }

    fn cost(self, from: Hex, to: Hex, crossing: HexsideFeatures) -> Result<Mp, MarchObstacle> {
        let ground = ground_cost(self.board, to, crossing)?;
        let river = match crossing {
            HexsideFeatures { river: false, .. } => Mp::ZERO,
            HexsideFeatures { bridge: true, .. } if !self.war.is_broken(from, to) => {
                self.board.tables.march.bridge
            }
            _ if self.has_pontoons => self.board.tables.march.pontoons,
            HexsideFeatures { bridge: true, .. } => return Err(MarchObstacle::BrokenBridge),
            _ => return Err(MarchObstacle::River),
        };
        Ok(ground + river)
    }

    /// Searches out the cheapest routes from `from`, entering no hex that `avoid` accepts, until a hex satisfies
    /// `is_goal`.
    pub fn explore(
        self,
        from: Hex,
        avoid: impl Fn(Hex) -> bool,
        is_goal: impl Fn(Hex) -> bool,
    ) -> ReachedHexes<'a> {
        let step = |from, to, crossing| {
            let cost = self.cost(from, to, crossing).ok().filter(|_| !avoid(to))?.quarters();
            Some(cost + self.war.trespass(self.board, to, self.country).map_or(0, |_| TRESPASS))
        };
        self.board.map.explore([from], u32::MAX, step, is_goal)
    }

    /// The cheapest route between two hexes. Enemy forces are ignored, so the route cannot betray a hidden one.
    pub fn leg(self, from: Hex, to: Hex) -> Result<Vec<Hex>, Refusal> {
        let map = &self.board.map;
        let no_way = || match ground_cost(self.board, to, HexsideFeatures::default()) {
            Err(obstacle) => Refusal::Blocked { from: map.number(from), to: map.number(to), obstacle },
            Ok(_) => Refusal::NoWay { from: map.number(from), to: map.number(to) },
        };
        self.explore(from, |_| false, |hex| hex == to).route_to_goal().ok_or_else(no_way)
    }

    /// The cheapest route to a fortress, where `toll` adds a penalty in quarter MP to each hex on the way.
    pub fn make_for(self, from: Hex, fortress: FortressId, toll: impl Fn(Hex) -> u32) -> Option<Vec<Hex>> {
        let goal = self.board.map.fortress(fortress).hex;
        let rest = self.board.distances_to(fortress, self.has_pontoons);
        // As in A*, a step costs only what it adds to the shortest march, so the search stays near that route.
        let step = |from, to, crossing| {
            let cost = self.cost(from, to, crossing).ok()?.quarters() + if to == goal { 0 } else { toll(to) };
            let trespass = self.war.trespass(self.board, to, self.country).map_or(0, |_| TRESPASS);
            Some((cost + trespass + rest.of(to)?).saturating_sub(rest.of(from)?))
        };
        self.board.map.explore([from], u32::MAX, step, |hex| hex == goal).route_to_goal()
    }

    /// The routes from `from` that cost at most `mp` and enter no hex that `avoid` accepts.
    pub fn this_week(self, from: Hex, mp: Mp, avoid: impl Fn(Hex) -> bool) -> ReachedHexes<'a> {
        let step =
            |from, to, crossing| self.cost(from, to, crossing).ok().filter(|_| !avoid(to)).map(Mp::quarters);
        self.board.map.explore([from], mp.quarters(), step, |_| false)
    }

    /// Every hex that a force with `mp` could reach this week, counting the one hex that it may always move.
    pub fn within(self, from: Hex, mp: Mp) -> Vec<Hex> {
        let next_door = from.neighbours().into_iter().filter(|&hex| self.step(from, hex).is_ok());
        let hexes: std::collections::BTreeSet<_> =
            self.this_week(from, mp, |_| false).hexes().iter().copied().chain(next_door).collect();
        hexes.into_iter().collect()
    }

    /// The week in which each hex of `route` is reached at `allowance` MP a week, up to the first hex that cannot
    /// be entered.
    pub fn timetable(self, from: Hex, route: &[Hex], allowance: Mp) -> Vec<PlannedMarchStep> {
        let starts = [from].into_iter().chain(route.iter().copied());
        let costs: Vec<_> = starts.zip(route).map_while(|(from, &to)| self.step(from, to).ok()).collect();
        let stages = route.iter().zip(&costs).zip(schedule(costs.iter().copied(), allowance));
        stages.map(|((&hex, &cost), (week, mp_left))| PlannedMarchStep { hex, cost, week, mp_left }).collect()
    }
}

/// For each step's cost, the week in which the step is taken (1 is this week) and the MP left after it.
pub fn schedule(costs: impl Iterator<Item = Mp>, allowance: Mp) -> impl Iterator<Item = (u32, Mp)> {
    costs.scan((0, Mp::ZERO), move |(week, mp), cost| {
        match pay(*mp, cost, false) {
            Some(left) if *week > 0 => *mp = left,
            _ => {
                *week += 1;
                *mp = allowance.less(cost);
            }
        }
        Some((*week, *mp))
    })
}

/// The MP left after a step, or `None` if the step costs too much. The week's first step is allowed at any cost.
pub fn pay(mp: Mp, cost: Mp, is_minimum_move: bool) -> Option<Mp> {
    (cost <= mp || is_minimum_move).then(|| mp.less(cost))
}

/// One hex of a planned march: its cost, and when the force will get there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlannedMarchStep {
    pub hex: Hex,
    pub cost: Mp,
    /// The week in which the hex is entered, where 1 is this week.
    pub week: u32,
    pub mp_left: Mp,
}
