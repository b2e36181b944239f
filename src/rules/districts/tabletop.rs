//! A battle for the table: its briefing, and the result that comes back.

use super::army::Unit;
use super::battle::{Fate, Outcome, Toll};
use super::{Army, Clash, War, name, seat};
use crate::files::words;
use crate::rules::contest::{Array, Board, Engagement, Field, Side};

impl War {
    pub(super) fn battle(&self, board: &Board<Self>, clash: Clash) -> Engagement {
        let hosts = self.hosts(clash);
        let rules = &board.tables.battle;
        let weather = self.region_of(clash.district).weather;
        let names = Side::BOTH.map(|side| self.host_name(board, &hosts[side], side));
        let units = |side: Side| self.those(&hosts[side]).flat_map(|army| &army.units);
        let array = |side: Side| {
            let describe = |unit: &Unit| {
                let state = if unit.left < unit.value {
                    format!("{} of {} BP", unit.left, unit.value)
                } else {
                    format!("{} BP", unit.value)
                };
                [unit.kind.name().into(), state + if unit.is_green { ", levy (−1)" } else { "" }]
            };
            let strength: u32 = self.those(&hosts[side]).map(Army::strength).sum();
            let notes = self.those(&hosts[side]).map(|army| format!("{}. {}", army.name, army.state()));
            Array {
                name: names[side].clone(),
                summary: format!(
                    "{strength} BP fit to fight, {}.",
                    if side == clash.attacker { "attacking" } else { "defending" }
                ),
                notes: notes
                    .chain([format!("With dice: {}.", self.modifiers_in(board, clash, side))])
                    .collect(),
                units: units(side).map(describe).collect(),
            }
        };
        let outcomes = Side::BOTH
            .into_iter()
            .flat_map(|side| ["victory", "major victory"].map(|kind| format!("{}: {kind}", names[side])));
        let mut fields = vec![Field::choice("Outcome", outcomes)];
        for side in Side::BOTH {
            let count = |fit: &dyn Fn(u32) -> bool| units(side).filter(|unit| fit(unit.value)).count() as u32;
            let number = |what: &str, most| Field::number(format!("{}: {what}", names[side]), most);
            fields.extend([
                number("BP lost", units(side).map(|unit| unit.left).sum()),
                number("standards lost", count(&|_| true)),
                number(
                    "key units broken",
                    count(&|value| (rules.key_value..rules.veteran_value).contains(&value)),
                ),
                number("veteran units broken", count(&|value| value >= rules.veteran_value)),
            ]);
            for leader in self.those(&hosts[side]).flat_map(|army| &army.leaders) {
                let label = words::free_name(&leader.name, |name| {
                    fields.iter().any(|field| words::same(&field.label, name))
                });
                fields.push(Field::choice(&*label, ["Safe", "Killed", "Captured"]));
            }
        }
        let chance = self.chance_in_battle(board, clash.attacker, &hosts[clash.attacker], clash.district);
        Engagement {
            title: format!("Battle in {}", name(board, clash.district)),
            hex: seat(board, clash.district),
            notes: vec![
                format!("The weather: {}. {}", weather.name(), weather.on_the_table()),
                format!("With dice, the attack has a {chance}% chance."),
            ],
            arrays: Side::BOTH.map(array),
            by_dice: "Roll the dice",
            fields,
        }
    }

    pub(super) fn read_the_table(&self, hosts: &[Vec<usize>; 2], values: &[u32]) -> Outcome {
        let mut rest = values[1..].iter().copied();
        let tolls = Side::BOTH.map(|side| {
            let [points, standards, key_units, veteran_units] = [0; 4].map(|_| rest.next().unwrap_or(0));
            let leaders = self.those(&hosts[side]).map(|army| army.leaders.len()).sum();
            let fates = rest
                .by_ref()
                .take(leaders)
                .map(|fate| [Fate::Safe, Fate::Killed, Fate::Captured][fate as usize])
                .collect();
            Toll { points, standards, key_units, veteran_units, fates }
        });
        Outcome { winner: Side::BOTH[values[0] as usize / 2], is_major: values[0] % 2 == 1, tolls }
    }
}
