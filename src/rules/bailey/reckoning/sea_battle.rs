//! The modifiers, losses and chances of a battle between fleets.

use std::cmp::Ordering;

use super::battle::{self, BattleChances};
use crate::rules::bailey::measures::{Percent, Points};
use crate::rules::bailey::roll::RollModifiers;
use crate::rules::bailey::tables::Tables;

pub fn modifiers(ours: u16, theirs: u16, tables: &Tables) -> RollModifiers {
    battle::odds_bonus(Points::whole(ours.into()), Points::whole(theirs.into()), tables)
}

/// The ships that each side loses, given the totals of their rolls.
pub fn losses(ships: [u16; 2], totals: [i32; 2], tables: &Tables) -> [u16; 2] {
    let loser = match totals[0].cmp(&totals[1]) {
        Ordering::Equal => return [0, 0],
        Ordering::Less => 0,
        Ordering::Greater => 1,
    };
    let share = tables.fleets.loss.0 * i64::from(totals[0].abs_diff(totals[1]));
    let nearest = (i64::from(ships[loser]) * share + Percent::ALL.0 / 2) / Percent::ALL.0;
    let mut lost = [0, 0];
    lost[loser] = nearest.max(1).min(ships[loser].into()) as u16;
    lost[1 - loser] =
        lost[loser].checked_div(tables.fleets.exchange.into()).unwrap_or(0).min(ships[1 - loser]);
    lost
}

pub fn chances(ours: u16, theirs: u16, tables: &Tables) -> BattleChances {
    let lead = modifiers(ours, theirs, tables).total() - modifiers(theirs, ours, tables).total();
    let margins = || (1..=10).flat_map(move |first| (1..=10).map(move |second| first + lead - second));
    let count = |ordering| margins().filter(|margin: &i32| margin.cmp(&0) == ordering).count() as u32;
    BattleChances {
        win: count(Ordering::Greater),
        stand_off: count(Ordering::Equal),
        lose: count(Ordering::Less),
    }
}
