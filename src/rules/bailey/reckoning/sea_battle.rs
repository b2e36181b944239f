//! The modifiers, losses and chances of a battle between fleets.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::battle::{self, BattleChances};
use crate::rules::bailey::measures::{Percent, Points};
use crate::rules::bailey::roll::{ModifierCause, RollModifiers};
use crate::rules::bailey::tables::Tables;

/// Which side, if either, was blockading a port that the other has come out of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Blockader {
    #[default]
    Neither,
    Ours,
    Theirs,
}

/// Two sides that have met at sea, as one of them sees it. `ours` and `theirs` are the numbers of ships.
#[derive(Clone, Copy, Debug)]
pub struct FleetsInContact {
    pub ours: u16,
    pub theirs: u16,
    pub blockader: Blockader,
}

impl FleetsInContact {
    /// What we add to our die, and what the enemy adds to its own.
    pub fn modifiers(self, tables: &Tables) -> [RollModifiers; 2] {
        let sides = [(self.ours, self.theirs, Blockader::Ours), (self.theirs, self.ours, Blockader::Theirs)];
        sides.map(|(ships, enemy, side)| {
            let mut modifiers =
                battle::odds_bonus(Points::whole(ships.into()), Points::whole(enemy.into()), tables);
            if self.blockader == side {
                modifiers.add(ModifierCause::Blockading, tables.sea_weather.blockader);
            }
            modifiers
        })
    }

    pub fn chances(self, tables: &Tables) -> BattleChances {
        let [ours, theirs] = self.modifiers(tables).map(|modifiers| modifiers.total());
        let margins =
            || (1..=10).flat_map(move |first| (1..=10).map(move |second| first + ours - second - theirs));
        let count = |ordering| margins().filter(|margin: &i32| margin.cmp(&0) == ordering).count() as u32;
        BattleChances {
            win: count(Ordering::Greater),
            stand_off: count(Ordering::Equal),
            lose: count(Ordering::Less),
        }
    }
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
