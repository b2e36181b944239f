//! A battle that players fight with figures: its briefing, and the form for its result.

use super::battle::{BattleOutcome, LeaderFate, OneSidesBattleLosses};
use super::unit::Unit;
use super::{Army, ArmyId, PendingBattle, War};
use crate::files::names;
use crate::rules::contest::{ArmyRoster, BattleResultFormField, Board, Engagement, Side};

impl War {
    pub(super) fn table_briefing(&self, board: &Board<Self>, battle: PendingBattle) -> Engagement {
        let armies = self.combatants(battle);
        let weather = self.region_of(battle.district).weather;
        let chance = self.chance_in_battle(board, battle.attacker, &armies[battle.attacker], battle.district);
        Engagement {
            title: format!("Battle in {}", battle.district.name(board)),
            hex: battle.district.seat(board),
            notes: vec![
                format!("The weather: {}. {}", weather.name(), weather.effect_on_the_table()),
                format!("With dice, the attack has a {chance}% chance."),
            ],
            arrays: Side::BOTH.map(|side| self.order_of_battle(board, battle, &armies[side], side)),
            by_dice: "Roll the dice",
            fields: self.result_form(board, &armies),
        }
    }

    fn order_of_battle(
        &self,
        board: &Board<Self>,
        battle: PendingBattle,
        armies: &[ArmyId],
        side: Side,
    ) -> ArmyRoster {
        let strength: u32 = self.look_up(armies).map(Army::strength).sum();
        let role = if side == battle.attacker { "attacking" } else { "defending" };
        let mut notes: Vec<_> =
            self.look_up(armies).map(|army| format!("{}. {}", army.name, army.state())).collect();
        notes.push(format!("With dice: {}.", self.modifiers_in(board, battle, side)));
        ArmyRoster {
            name: self.combatant_name(board, armies, side),
            summary: format!("{strength} BP fit to fight, {role}."),
            notes,
            units: self.look_up(armies).flat_map(|army| &army.units).map(describe).collect(),
        }
    }

    /// The form asks for the outcome, and then for each side's four counts of losses and its leaders' fates.
    fn result_form(&self, board: &Board<Self>, armies: &[Vec<ArmyId>; 2]) -> Vec<BattleResultFormField> {
        let rules = &board.tables.battle;
        let names = Side::BOTH.map(|side| self.combatant_name(board, &armies[side], side));
        let outcomes =
            names.iter().flat_map(|name| [format!("{name}: victory"), format!("{name}: major victory")]);
        let mut fields = vec![BattleResultFormField::choice("Outcome", outcomes)];
        for side in Side::BOTH {
            let units = || self.look_up(&armies[side]).flat_map(|army| &army.units);
            for (what, most) in [
                ("BP lost", units().map(|unit| unit.left).sum()),
                ("standards lost", units().count() as u32),
                ("key units broken", units().filter(|unit| rules.is_key_unit(unit)).count() as u32),
                ("veteran units broken", units().filter(|unit| rules.is_veteran(unit)).count() as u32),
            ] {
                fields.push(BattleResultFormField::number(format!("{}: {what}", names[side]), most));
            }
            for leader in self.look_up(&armies[side]).flat_map(|army| &army.leaders) {
                let is_taken = |name: &str| fields.iter().any(|field| names::same(&field.label, name));
                let label = names::free_name(&leader.name, is_taken);
                fields.push(BattleResultFormField::choice(&*label, ["Safe", "Killed", "Captured"]));
            }
        }
        fields
    }

    /// `values` has one answer for each field of `War::result_form`.
    pub(super) fn read_result_form(&self, armies: &[Vec<ArmyId>; 2], values: &[u32]) -> BattleOutcome {
        const FATES: [LeaderFate; 3] = [LeaderFate::Safe, LeaderFate::Killed, LeaderFate::Captured];
        let mut rest = values[1..].iter().copied();
        let losses = Side::BOTH.map(|side| {
            let [points, standards, key_units, veteran_units] =
                std::array::from_fn(|_| rest.next().unwrap_or(0));
            let leaders = self.look_up(&armies[side]).map(|army| army.leaders.len()).sum();
            let fates = rest.by_ref().take(leaders).map(|fate| FATES[fate as usize]).collect();
            OneSidesBattleLosses { points, standards, key_units, veteran_units, fates }
        });
        BattleOutcome { winner: Side::BOTH[values[0] as usize / 2], is_major: values[0] % 2 == 1, losses }
    }
}

/// A unit's row in the briefing: its kind, and its strength.
fn describe(unit: &Unit) -> [String; 2] {
    let strength = if unit.left < unit.value {
        format!("{} of {} BP", unit.left, unit.value)
    } else {
        format!("{} BP", unit.value)
    };
    [unit.kind.name().into(), strength + if unit.is_green { ", levy (−1)" } else { "" }]
}
