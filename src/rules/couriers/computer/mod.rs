//! A computer wing commander. He has a commander's view and nothing more, and gives one order at a time.

mod diplomacy;
mod fleet;
mod operations;
mod raising;

use super::pieces::Unit;
use super::{Action, Town, War};
use crate::rules::contest::Board;

/// In a day. It stops him from repeating for ever an order that, unknown to him, can have no effect.
const MOST_ACTIONS: u32 = 150;

#[derive(Clone, Copy)]
struct Desk<'a> {
    war: &'a War,
    board: &'a Board<War>,
    me: usize,
}

pub fn choose(war: &War, board: &Board<War>) -> Action {
    let desk = Desk { war, board, me: war.eyes.unwrap_or(0) };
    if war.wing().actions_today >= MOST_ACTIONS {
        return Action::EndTheDay;
    }
    let departments = [Desk::diplomacy, Desk::fleet, Desk::raising, Desk::operations];
    departments
        .into_iter()
        .find_map(|wishes| wishes(desk).into_iter().find(|it| war.vet(board, it).is_ok()))
        .unwrap_or(Action::EndTheDay)
}

impl<'a> Desk<'a> {
    fn legs(self, from: Town, to: Town) -> u32 {
        self.board.ground.legs(from, to)
    }

    fn divisions(self, corps: u32) -> impl Iterator<Item = &'a Unit> {
        self.war.own_units().filter(move |unit| unit.corps == corps && unit.is_division())
    }

    /// Whether it leaves so many points for lines and replacements.
    fn leaves(self, action: &Action, reserve: i32) -> bool {
        self.war.vet(self.board, action).is_ok_and(|cost| self.war.wing().free - cost as i32 >= reserve)
    }
}

#[cfg(test)]
pub fn operations(war: &War, board: &Board<War>) -> Vec<Action> {
    Desk { war, board, me: war.eyes.unwrap_or(0) }.operations()
}
