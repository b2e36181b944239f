//! The computer's choice: whatever gains most for each point that it costs.

use super::{Action, ROYALISTS, War, capital};
use crate::rules::contest::{Board, Side};

/// An ordinary area.
const AREA: i32 = 100;
const PRIZE: i32 = 1_500;

pub fn choose(war: &War, board: &Board<War>, side: Side) -> Action {
    let [home, prize] = [side, side.other()].map(|side| capital(board, side));
    let [from_home, from_prize] = [home, prize].map(|area| board.provinces.distances([area], |_| true));
    // Parliament needs the King's areas as well as his capital, so it presses on that less.
    let worth = |area: usize| {
        let near = |distances: &[Option<u32>]| 4 - distances[area].unwrap_or(4).min(4) as i32;
        let (press, guard) = if side == ROYALISTS { (14, 4) } else { (6, 10) };
        let special = match () {
            () if area == prize && side == ROYALISTS => PRIZE,
            () if area == prize || area == home => PRIZE / 3,
            () => 0,
        };
        AREA + press * near(&from_prize) + guard * near(&from_home) + special
    };
    let exposure =
        |area: usize| war.neighbours_held(board, area, side.other()) - war.neighbours_held(board, area, side);
    let points = war.turn[side].points;
    let merit = |&(action, cost): &(Action, u32)| match action {
        Action::Claim(area) => (worth(area) - 4 * exposure(area)) / cost as i32,
        Action::Neutralize(area) => {
            let chance = war.siege_needs(board, side, area).map_or(6, |needs| 7 - needs);
            let mut after = war.clone();
            after.areas[area].holder = None;
            // An area that is left neutral is soon claimed back.
            match after.cost(board, side, Action::Claim(area)).ok().filter(|claim| cost + claim <= points) {
                Some(claim) => {
                    (2 * worth(area) - 4 * exposure(area)) * chance
                        / (6 * cost as i32 + chance * claim as i32)
                }
                None => worth(area) * chance / (9 * cost as i32),
            }
        }
        Action::Fortify(area) if war.neighbours_held(board, area, side.other()) > 0 => {
            worth(area) / (2 * cost as i32)
        }
        Action::Shelter(area) => {
            worth(area) * (1 + war.neighbours_held(board, area, side.other())) + 30 * exposure(area)
        }
        Action::Gather => 2,
        Action::Fortify(_) | Action::Done => 1,
    };
    war.affordable(board, side).into_iter().max_by_key(merit).map_or(Action::Done, |(action, _)| action)
}
