//! Where a marching unit goes next.

use super::ids::{TownId, UnitIndex};
use super::network::FAR;
use super::politics::StatePoliticalStatus;
use super::units::{TroopQuality, Unit};
use super::{Context, War};
use crate::rules::contest::Board;

/// An allied division with no orders stays where it is if it has fewer steps than this.
const WORN: u8 = 3;

/// A marching unit's next move.
#[derive(Default)]
pub(super) struct MarchLeg {
    /// The neighbouring town that it marches to, or `None` if it stays where it is.
    pub to: Option<TownId>,
    /// The town that it would have marched to, if the road there were not full.
    pub missed: Option<TownId>,
}

impl War {
    /// The town that the unit is steering for. A unit sees only three legs, so this is the head of its column,
    /// a waypoint, its corps headquarters or its centre of communications.
    fn march_goal(&self, context: &mut Context, unit: &Unit, lead: Option<&Unit>) -> Option<TownId> {
        let board = context.board.clone();
        let is_in_sight = |&town: &TownId| board.ground.legs(unit.town, town) <= board.tables.post.sight;
        let chief = self
            .unit(unit.corps)
            .filter(|chief| chief.is_afield() && chief.id != unit.id)
            .map(|chief| chief.town)
            .filter(is_in_sight);
        let Some(to) = unit.order().to else { return self.goal_without_orders(context, unit, chief) };
        if let Some(lead) = lead {
            if lead.id == unit.id {
                // The head of a column does not set out until the corps commander has joined it.
                if unit.came_from.is_none() && chief.is_some_and(|town| town != unit.town) {
                    return None;
                }
            } else if to != unit.town && is_in_sight(&lead.town) && !self.is_ahead(&board, unit, lead, to) {
                return Some(lead.town);
            }
        }
        let waypoints = unit.mandate.waypoints.iter().copied().chain([to]);
        waypoints.chain(chief).chain([self.centre_of(unit)]).find(is_in_sight)
    }

    pub(super) fn march_leg(&self, context: &mut Context, at: UnitIndex) -> MarchLeg {
        let board = context.board.clone();
        let unit = &self.units[at];
        let lead = unit
            .mandate
            .lead
            .and_then(|lead| self.unit(lead))
            .filter(|lead| lead.is_afield() && lead.mandate.written == unit.mandate.written);
        let Some(goal) = self.march_goal(context, unit, lead).filter(|&goal| goal != unit.town) else {
            return MarchLeg::default();
        };
        let is_shy = unit.staff.is_some() || unit.order().avoids_battle;
        let is_safe = |town: TownId| {
            !is_shy
                || self.troops_at(town, unit.side.other()).next().is_none()
                || self.troops_at(town, unit.side).next().is_some()
        };
        let is_allowed =
            |town: TownId| self.state_of(town).standing != StatePoliticalStatus::Neutral && is_safe(town);
        let mut legs = board.ground.legs_from(goal, is_allowed);
        if legs[unit.town] >= FAR {
            legs = board.ground.legs_from(goal, |_| true);
        }
        let is_nearer = |next: TownId| legs[next] < legs[unit.town];
        // When the best road is full, a unit that is not in a column takes another road that loses no ground.
        let is_a_sidestep = |next: TownId| {
            legs[next] == legs[unit.town]
                && lead.is_none()
                && is_allowed(next)
                && unit.came_from != Some(next)
        };
        let mut ways = board.ground.neighbours[unit.town].clone();
        ways.retain(|&next| is_safe(next) && (is_nearer(next) || is_a_sidestep(next)));
        ways.sort_by_cached_key(|&next| (legs[next], !is_allowed(next), self.risk(&board, unit.side, next)));
        let to = ways.iter().copied().find(|&next| self.has_room(&board, unit.town, next));
        let missed = ways.first().copied().filter(|&best| is_nearer(best) && Some(best) != to);
        MarchLeg { to, missed }
    }

    /// Whether the unit is nearer the destination than the head of its column, and so marches on. Only a corps
    /// commander turns back, to fetch a leading division that has not set out.
    fn is_ahead(&self, board: &Board<Self>, unit: &Unit, lead: &Unit, to: TownId) -> bool {
        board.ground.legs(unit.town, to) < board.ground.legs(lead.town, to)
            && (unit.staff.is_none() || lead.came_from.is_some())
    }

    /// The goal of guerrillas with no orders, or of allied troops with no orders and no commander near. They
    /// make for their capital if the enemy rules it, and otherwise wander in their own state. Guerrillas first
    /// raid enemy reinforcements next door.
    fn goal_without_orders(
        &self,
        context: &mut Context,
        unit: &Unit,
        chief: Option<TownId>,
    ) -> Option<TownId> {
        let board = context.board.clone();
        let is_guerrilla = unit.quality == TroopQuality::Guerrilla;
        let nation = unit
            .nation
            .filter(|_| !unit.has_moved && (is_guerrilla || (chief.is_none() && unit.steps >= WORN)))?;
        let state = &self.states[nation];
        let near = &board.ground.neighbours[unit.town];
        let is_guarded = |town: TownId| self.troops_at(town, unit.side.other()).any(Unit::is_division);
        let prey = self.drafts.iter().find(|it| {
            is_guerrilla
                && self.wings[it.wing].side != unit.side
                && near.contains(&it.town)
                && !is_guarded(it.town)
        });
        // Guerrillas give up on a capital whose road is barred, or they would run into the same army every morning.
        let is_barred = near.iter().any(|&next| {
            board.ground.legs(next, state.capital) < board.ground.legs(unit.town, state.capital)
                && is_guarded(next)
        });
        let is_held_strongly =
            is_guerrilla && (is_barred || self.men_at(&board, state.capital, unit.side.other()) > 0);
        let capital = (self.ruler(nation) != Some(unit.side) && !is_held_strongly).then_some(state.capital);
        let is_quiet = |&town: &TownId| {
            self.towns[town].state == nation && self.troops_at(town, unit.side.other()).next().is_none()
        };
        let quiet: Vec<_> = near.iter().copied().filter(is_quiet).collect();
        prey.map(|draft| draft.town).or(capital).or_else(|| self.draw_a_town(context, &quiet, unit.wing))
    }
}
