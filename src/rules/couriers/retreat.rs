//! Giving up a town.

use super::pieces::{Arm, Unit};
use super::{Roll, Town, Umpire, War, happens, name};
use crate::rules::contest::{Board, Side};

impl War {
    /// The roads that no enemy stands on. The one by which the enemy came is barred.
    pub(super) fn ways_out(&self, board: &Board<Self>, town: Town, side: Side) -> Vec<Town> {
        let barred = self.troops_at(town, side.other()).find(|it| it.has_moved).and_then(|it| it.came_from);
        let is_clear = |&next: &Town| {
            Some(next) != barred
                && self.units.iter().all(|it| it.town != next || it.side == side || it.aboard.is_some())
        };
        board.ground.neighbours[town].iter().copied().filter(is_clear).collect()
    }

    /// The way that it came; towards its corps; towards its centre; to a friendly town; or anywhere, by a major road first.
    fn way_out(&self, board: &Board<Self>, unit: &Unit, ways: &[Town]) -> Option<Town> {
        let nears =
            |next: Town, goal: Town| board.ground.legs(next, goal) < board.ground.legs(unit.town, goal);
        let chief = self.unit(unit.corps).map(|chief| chief.town);
        let centre = self.centre_of(unit);
        ways.iter().copied().max_by_key(|&next| {
            let is_friendly = self.towns[next].holder == Some(unit.side);
            (
                unit.came_from == Some(next),
                chief.is_some_and(|it| nears(next, it)),
                nears(next, centre),
                is_friendly,
                board.ground.road(unit.town, next).is_major,
            )
        })
    }

    /// Says what the side does, after "we".
    pub(super) fn retreat(
        &mut self,
        umpire: &mut Umpire,
        town: Town,
        side: Side,
        road: Option<Town>,
    ) -> String {
        let board = umpire.board.clone();
        let host = self.host(town, side);
        let rules = &board.tables.battle;
        if road.is_none()
            && board.is_fortress(town)
            && self.garrison_at(town).is_some_and(|it| it.side == side)
        {
            host.into_iter().for_each(|at| self.units[at].is_inside = true);
            return "are shut up in the fortress".into();
        }
        let [ours, theirs] = [side, side.other()].map(|side| self.strength(&board, &self.host(town, side)));
        let chance = (rules.pursuit * theirs.saturating_sub(ours) / ours.max(1)).min(rules.worst_pursuit);
        let ways = self.ways_out(&board, town, side);
        let mut taken = None;
        let goals: Vec<_> =
            host.iter().map(|&at| road.or(self.way_out(&board, &self.units[at], &ways))).collect();
        for (at, goal) in host.into_iter().zip(goals) {
            let unit = &mut self.units[at];
            let Some(to) = goal.filter(|_| unit.arm != Arm::Garrison) else {
                unit.steps = 0;
                continue;
            };
            if unit.is_division() && unit.steps > 1 && happens(umpire, chance, Roll::Pursuit, side, town) {
                unit.lose_a_step();
            }
            unit.is_fatigued |= happens(umpire, rules.retreat_fatigue, Roll::Fatigue, side, town);
            // It has been stopped, so it does not try the same road again unbidden.
            (unit.town, unit.came_from, unit.has_moved, unit.mandate.order.to, unit.mandate.waypoints) =
                (to, None, true, None, Vec::new());
            unit.mandate.order.garrisons = Default::default();
            unit.staff.iter_mut().for_each(|staff| staff.works = 0);
            taken = taken.or(Some(to));
        }
        taken.map_or("have no way out".into(), |to| format!("fall back on {}", name(&board, to)))
    }
}
