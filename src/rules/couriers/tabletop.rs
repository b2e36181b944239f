//! A battle for the table: its orders of battle, and the result that comes back.

use super::battle::{Battle, Verdict};
use super::intelligence::men;
use super::pieces::{CONDITIONS, Commander, Unit};
use super::{War, hex, name};
use crate::rules::contest::{Array, Board, Engagement, Field, Side};

const FIGURES_IN_A_BRIGADE: [u32; 6] = [0, 16, 16, 20, 24, 24];

impl War {
    pub(super) fn for_the_table(&self, board: &Board<Self>, battle: &Battle) -> Engagement {
        let hosts = Side::BOTH.map(|side| self.host(battle.town, side));
        let describe = |unit: &Unit| {
            let die = battle.musters.iter().find(|it| it.0 == unit.id).map_or(1, |it| it.1);
            let brigades =
                (u32::from(unit.steps) + u32::from(die > 4)).saturating_sub((die < 3).into()).max(2);
            let brigades = unit.is_division().then(|| {
                format!("; {brigades} brigades of {} figures", FIGURES_IN_A_BRIGADE[usize::from(unit.steps)])
            });
            let hits = (unit.is_division() && unit.is_fatigued).then(|| ", with D3 hits each".to_owned());
            let arrival = battle
                .arrivals
                .iter()
                .find(|it| it.0 == unit.id)
                .map(|it| format!("; arrives in reinforcement phase {}", it.1 - 1));
            [
                unit.name.to_string(),
                [Some(unit.state()), brigades, hits, arrival].into_iter().flatten().collect(),
            ]
        };
        let array = |side: Side| {
            let units = || hosts[side].iter().map(|&at| &self.units[at]);
            let role = if side == battle.attacker { "attacking" } else { "defending" };
            Array {
                name: board.name(side).into(),
                summary: format!("{}, {role}.", men(units().map(|unit| unit.men(&board.tables)).sum())),
                notes: vec![format!(
                    "With dice: strength {}.",
                    self.strength(board, &hosts[side]).div_ceil(100)
                )],
                units: units().map(describe).collect(),
            }
        };
        let mut fields = vec![Field::choice("Winner", Side::BOTH.map(|side| board.name(side)))];
        for side in Side::BOTH {
            let ways = self.ways_out(board, battle.town, side).into_iter().map(|town| name(board, town));
            fields.push(Field::choice(
                format!("If beaten, {} retreats to", board.name(side)),
                ["As the rules say"].into_iter().chain(ways),
            ));
            for unit in hosts[side].iter().map(|&at| &self.units[at]) {
                let label = format!("{}, {}", self.wings[unit.wing].name, unit.name);
                fields.push(match &unit.staff {
                    Some(staff) => {
                        Field::choice(format!("{label}: {}", staff.commander.name), ["Safe", "Killed"])
                    }
                    None => {
                        Field::choice(label, CONDITIONS[..=usize::from(unit.steps)].iter().rev().copied())
                    }
                });
            }
        }
        Engagement {
            title: format!("Battle of {}", name(board, battle.town)),
            hex: hex(board, battle.town),
            notes: vec![
                format!("The weather: {}.", self.state_of(battle.town).weather.name()),
                "Reinforcement phases 1 and 2 are a third and two thirds of the way through the game.".into(),
            ],
            arrays: Side::BOTH.map(array),
            by_dice: "Roll the dice",
            fields,
        }
    }

    pub(super) fn take_from_the_table(
        &mut self,
        board: &Board<Self>,
        battle: &Battle,
        values: &[u32],
    ) -> Result<Verdict, String> {
        let winner = Side::BOTH[values[0] as usize];
        let mut rest = values[1..].iter().copied();
        let mut units = self.units.clone();
        let mut road = None;
        for side in Side::BOTH {
            let way = rest.next().and_then(|chosen| {
                self.ways_out(board, battle.town, side).get((chosen as usize).checked_sub(1)?).copied()
            });
            road = road.or(way.filter(|_| side != winner));
            for (at, value) in self.host(battle.town, side).into_iter().zip(rest.by_ref()) {
                let unit = &mut units[at];
                match &mut unit.staff {
                    Some(staff) if value > 0 => staff.commander = Commander::deputy(),
                    Some(_) => {}
                    None => unit.steps -= value as u8,
                }
            }
        }
        if self
            .host(battle.town, winner)
            .into_iter()
            .all(|at| units[at].staff.is_some() || units[at].steps == 0)
        {
            return Err("the winner must have troops left".into());
        }
        self.units = units;
        Ok(Verdict { winner, road, why: vec!["Fought on the table.".into()] })
    }
}
