//! Who holds each town and state at the end of the day.

use super::ids::StateId;
use super::politics::{StatePoliticalStatus, TownStatus};
use super::units::{TroopArm, TroopQuality};
use super::{Context, War, town_hex, town_name};
use crate::rules::contest::Side;

impl War {
    /// Decides each evening who holds each state, town and depot.
    pub(super) fn settle_control(&mut self, context: &mut Context) {
        let board = context.board.clone();
        for state in self.state_ids() {
            self.settle_the_state(context, state);
        }
        let mut occupiers = vec![None; self.towns.len()];
        for unit in self.units.iter().filter(|unit| unit.is_afield() && unit.staff.is_none()) {
            occupiers[unit.town] = Some(unit.side);
        }
        for town in self.town_ids() {
            let TownStatus { state, holder, .. } = self.towns[town];
            let is_kept = |&side: &Side| {
                board.ground.neighbours[town].iter().any(|&next| occupiers[next] == Some(side))
            };
            self.towns[town].holder = occupiers[town].or(holder.filter(is_kept)).or(self.ruler(state));
        }
        for wing in self.wing_ids() {
            self.lose_depots(context, wing);
        }
    }

    /// Conquers or liberates the state, according to whose garrison is in its capital.
    fn settle_the_state(&mut self, context: &mut Context, id: StateId) {
        let board = context.board.clone();
        let state = &self.states[id];
        let conqueror = self
            .garrison_at(state.capital)
            .filter(|it| state.side == Some(it.side.other()))
            .map(|it| it.wing);
        if conqueror == state.conqueror {
            return;
        }
        let capital = state.capital;
        let was = state.conqueror;
        let text = conqueror.map_or(format!("{} is liberated.", state.name), |wing| {
            let side = board.name(self.wings[wing].side);
            format!(
                "{} is conquered by {side}, with a garrison in {}.",
                state.name,
                town_name(&board, capital)
            )
        });
        let rules = &board.tables.politics;
        let points = if state.standing == StatePoliticalStatus::Power {
            rules.major_capital
        } else {
            rules.minor_capital
        };
        self.states[id].conqueror = conqueror;
        self.states[id].governor = None;
        if let Some(wing) = was {
            self.wings[wing].political_points -= points;
        }
        if let Some(wing) = conqueror {
            self.wings[wing].political_points += points;
        }
        if was.is_none() || conqueror.is_none() {
            self.proclaim(context, town_hex(&board, capital), text);
        }
        // The fall of a capital is public, so every commander knows at once that its garrison is lost.
        let loser = self.states[id].side.filter(|_| conqueror.is_some());
        for known in self.wings.iter_mut().flat_map(|wing| &mut wing.mind.units) {
            if known.arm == TroopArm::Garrison && known.town == capital && Some(known.side) == loser {
                known.steps = 0;
            }
        }
        let nationals = self.units.iter_mut().filter(|it| {
            conqueror.is_some() && it.nation == Some(id) && it.quality != TroopQuality::Guerrilla
        });
        for unit in nationals {
            unit.steps = 0;
        }
        self.remove_destroyed_units(context);
    }
}
