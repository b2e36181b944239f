//! A battle fought with miniatures: the orders of battle for the players, and the result that they bring back.

use super::battle::{BattleWinnerAndRetreat, PendingBattle};
use super::reports::men_in_words;
use super::units::{CONDITIONS, Commander, Unit};
use super::{War, town_hex, town_name};
use crate::rules::contest::{ArmyRoster, BattleResultFormField, Board, Engagement, Side};

/// The miniature figures in each brigade of a division, indexed by the division's steps.
const FIGURES_IN_A_BRIGADE: [u32; 6] = [0, 16, 16, 20, 24, 24];

/// A unit's line in the order of battle: its name, and how to field it with miniatures.
fn order_of_battle_line(battle: &PendingBattle, unit: &Unit) -> [String; 2] {
    let mut text = unit.description();
    if unit.is_division() {
        let die = battle.musters.iter().find(|(id, _)| *id == unit.id).map_or(1, |&(_, die)| die);
        let brigades = match die {
            ..=2 => unit.steps.saturating_sub(1),
            3 | 4 => unit.steps,
            _ => unit.steps + 1,
        };
        let figures = FIGURES_IN_A_BRIGADE[usize::from(unit.steps)];
        text += &format!("; {} brigades of {figures} figures", brigades.max(2));
        if unit.is_fatigued {
            text += ", with D3 hits each";
        }
    }
    if let Some((_, round)) = battle.arrivals.iter().find(|(id, _)| *id == unit.id) {
        text += &format!("; arrives in reinforcement phase {}", round - 1);
    }
    [unit.name.to_string(), text]
}

impl War {
    pub(super) fn for_the_table(&self, board: &Board<Self>, battle: &PendingBattle) -> Engagement {
        let armies = Side::BOTH.map(|side| self.units_in_the_open(battle.town, side));
        let array = |side: Side| {
            let units = || armies[side].iter().map(|&at| &self.units[at]);
            let role = if side == battle.attacker { "attacking" } else { "defending" };
            ArmyRoster {
                name: board.name(side).into(),
                summary: format!(
                    "{}, {role}.",
                    men_in_words(units().map(|unit| unit.men(&board.tables)).sum())
                ),
                notes: vec![format!(
                    "With dice: strength {}.",
                    self.strength(board, &armies[side]).div_ceil(100)
                )],
                units: units().map(|unit| order_of_battle_line(battle, unit)).collect(),
            }
        };
        let mut fields =
            vec![BattleResultFormField::choice("Winner", Side::BOTH.map(|side| board.name(side)))];
        for side in Side::BOTH {
            let ways = self.ways_out(board, battle.town, side).into_iter().map(|town| town_name(board, town));
            fields.push(BattleResultFormField::choice(
                format!("If beaten, {} retreats to", board.name(side)),
                ["As the rules say"].into_iter().chain(ways),
            ));
            for unit in armies[side].iter().map(|&at| &self.units[at]) {
                let label = format!("{}, {}", self.wings[unit.wing].name, unit.name);
                fields.push(match &unit.staff {
                    Some(staff) => BattleResultFormField::choice(
                        format!("{label}: {}", staff.commander.name),
                        ["Safe", "Killed"],
                    ),
                    None => BattleResultFormField::choice(
                        label,
                        CONDITIONS[..=usize::from(unit.steps)].iter().rev().copied(),
                    ),
                });
            }
        }
        Engagement {
            title: format!("Battle of {}", town_name(board, battle.town)),
            hex: town_hex(board, battle.town),
            notes: vec![
                format!("The weather: {}.", self.state_of(battle.town).weather.name()),
                "Reinforcement phases 1 and 2 are a third and two thirds of the way through the game.".into(),
            ],
            arrays: Side::BOTH.map(array),
            by_dice: "Roll the dice",
            fields,
        }
    }

    /// Applies a tabletop result. `values` has the players' answer for each field that `for_the_table` made, in
    /// order.
    pub(super) fn take_from_the_table(
        &mut self,
        board: &Board<Self>,
        battle: &PendingBattle,
        values: &[u32],
    ) -> Result<BattleWinnerAndRetreat, String> {
        let winner = Side::BOTH[values[0] as usize];
        let mut rest = values[1..].iter().copied();
        let mut units = self.units.clone();
        let mut road = None;
        for side in Side::BOTH {
            let way = rest.next().and_then(|chosen| {
                self.ways_out(board, battle.town, side).get((chosen as usize).checked_sub(1)?).copied()
            });
            if side != winner {
                road = way;
            }
            for (at, value) in self.units_in_the_open(battle.town, side).into_iter().zip(rest.by_ref()) {
                let unit = &mut units[at];
                match &mut unit.staff {
                    Some(staff) if value > 0 => staff.commander = Commander::deputy(),
                    Some(_) => {}
                    None => unit.steps -= value as u8,
                }
            }
        }
        if self
            .units_in_the_open(battle.town, winner)
            .into_iter()
            .all(|at| units[at].staff.is_some() || units[at].steps == 0)
        {
            return Err("the winner must have troops left".into());
        }
        self.units = units;
        Ok(BattleWinnerAndRetreat { winner, road, why: vec!["Fought on the table.".into()] })
    }
}
