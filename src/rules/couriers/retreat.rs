//! Retreats: where beaten or outmatched troops go, and what they lose on the way.

use super::dice::{RollPurpose, happens};
use super::ids::TownId;
use super::orders::GarrisonDroppingOrder;
use super::units::{TroopArm, Unit};
use super::{Context, War, town_name};
use crate::rules::contest::{Board, Side};

impl War {
    /// The neighbouring towns that the side can retreat to: those with no enemy unit, except the town that the
    /// enemy came from.
    pub(super) fn ways_out(&self, board: &Board<Self>, town: TownId, side: Side) -> Vec<TownId> {
        let barred = self.troops_at(town, side.other()).find(|it| it.has_moved).and_then(|it| it.came_from);
        let is_clear = |&next: &TownId| {
            Some(next) != barred
                && self.units.iter().all(|it| it.town != next || it.side == side || it.aboard.is_some())
        };
        board.ground.neighbours[town].iter().copied().filter(is_clear).collect()
    }

    /// The unit's line of retreat. In order of preference: back the way it came, towards its corps
    /// headquarters, towards its centre of communications, to a friendly town, by a major road.
    fn way_out(&self, board: &Board<Self>, unit: &Unit, ways: &[TownId]) -> Option<TownId> {
        let nears =
            |next: TownId, goal: TownId| board.ground.legs(next, goal) < board.ground.legs(unit.town, goal);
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

    /// Withdraws the side from the town, or into its fortress. Returns words to follow "We", such as "fall back
    /// on Ulm".
    pub(super) fn retreat(
        &mut self,
        context: &mut Context,
        town: TownId,
        side: Side,
        road: Option<TownId>,
    ) -> String {
        let board = context.board.clone();
        let army = self.units_in_the_open(town, side);
        let rules = &board.tables.battle;
        if road.is_none()
            && board.is_fortress(town)
            && self.garrison_at(town).is_some_and(|it| it.side == side)
        {
            for at in army {
                self.units[at].is_inside = true;
            }
            return "are shut up in the fortress".into();
        }
        let [ours, theirs] =
            [side, side.other()].map(|side| self.strength(&board, &self.units_in_the_open(town, side)));
        let chance = (rules.pursuit * theirs.saturating_sub(ours) / ours.max(1)).min(rules.worst_pursuit);
        let ways = self.ways_out(&board, town, side);
        let mut taken = None;
        let goals: Vec<_> =
            army.iter().map(|&at| road.or(self.way_out(&board, &self.units[at], &ways))).collect();
        for (at, goal) in army.into_iter().zip(goals) {
            let unit = &mut self.units[at];
            let Some(to) = goal.filter(|_| unit.arm != TroopArm::Garrison) else {
                unit.steps = 0;
                continue;
            };
            if unit.is_division()
                && unit.steps > 1
                && happens(context, chance, RollPurpose::Pursuit, side, town)
            {
                unit.lose_a_step();
            }
            unit.is_fatigued |= happens(context, rules.retreat_fatigue, RollPurpose::Fatigue, side, town);
            unit.town = to;
            unit.came_from = None;
            unit.has_moved = true;
            // A retreat cancels the march, so that the unit does not walk back into the enemy without a new order.
            unit.mandate.order.to = None;
            unit.mandate.waypoints.clear();
            unit.mandate.order.garrisons = GarrisonDroppingOrder::None;
            if let Some(staff) = &mut unit.staff {
                staff.works = 0;
            }
            taken = taken.or(Some(to));
        }
        taken.map_or("have no way out".into(), |to| format!("fall back on {}", town_name(&board, to)))
    }
}
