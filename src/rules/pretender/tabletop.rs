//! An encounter that players fight with figures: its briefing, and the form for its result.

use super::melee::combat_value;
use super::{CardDrivenSkirmish, Context, War, whereabouts};
use crate::rules::contest::{ArmyRoster, BattleResultFormField, Board, Engagement, Side};

/// The most impact markers that the result form lets a squad gain in one encounter.
const MOST_NEW_MARKERS: u32 = 30;

impl War {
    pub(super) fn table_briefing(&self, board: &Board<Self>, encounter: &CardDrivenSkirmish) -> Engagement {
        Engagement {
            title: format!("Encounter {}", whereabouts(board, encounter.hex)),
            hex: encounter.hex,
            notes: vec![format!("The sides begin {} inches apart.", board.tables.opening_range)],
            arrays: Side::BOTH.map(|side| self.order_of_battle(board, encounter, side)),
            by_dice: "Draw the cards",
            fields: self.result_form(board, encounter),
        }
    }

    fn officers_present(&self, encounter: &CardDrivenSkirmish, side: Side) -> u32 {
        if encounter.is_villagers(side) { 0 } else { self.officers[side] }
    }

    fn order_of_battle(&self, board: &Board<Self>, encounter: &CardDrivenSkirmish, side: Side) -> ArmyRoster {
        let tables = &board.tables;
        let mut units = Vec::new();
        for (number, squad) in (1..).zip(self.line(side)) {
            let state = format!(
                "morale {}%, combat value {}",
                squad.morale(tables),
                combat_value(tables, &squad, false)
            );
            units.push([format!("{number}: {}", squad.describe()), state]);
        }
        let is_in_cover = encounter.has_cover && side != encounter.attacker;
        ArmyRoster {
            name: encounter.name(board, side).into(),
            summary: format!(
                "{} men and {} officers.",
                self.men_in_line(side),
                self.officers_present(encounter, side)
            ),
            notes: if is_in_cover { vec!["In cover.".into()] } else { Vec::new() },
            units,
        }
    }

    /// The form asks who holds the field, and then for each side's officers killed and each squad's losses
    /// and markers.
    fn result_form(&self, board: &Board<Self>, encounter: &CardDrivenSkirmish) -> Vec<BattleResultFormField> {
        let names = Side::BOTH.map(|side| encounter.name(board, side));
        let mut fields = vec![BattleResultFormField::choice("Holds the field", names)];
        for side in Side::BOTH {
            let name = names[side];
            fields.push(BattleResultFormField::number(
                format!("{name}: officers killed"),
                self.officers_present(encounter, side),
            ));
            for (number, squad) in (1..).zip(self.line(side)) {
                fields.push(BattleResultFormField::number(
                    format!("{name}, unit {number}: men lost"),
                    squad.men,
                ));
                let label = format!("{name}, unit {number}: markers at the end");
                fields.push(BattleResultFormField {
                    usual: squad.markers,
                    ..BattleResultFormField::number(label, squad.markers + MOST_NEW_MARKERS)
                });
            }
        }
        fields
    }

    /// `values` has one answer for each field of `War::result_form`.
    pub(super) fn take_table_result(&mut self, context: &mut Context, values: &[u32]) -> Result<(), String> {
        let mut after = self.clone();
        let winner = Side::BOTH[values[0] as usize];
        let mut rest = values[1..].iter().copied();
        for side in Side::BOTH {
            after.officers[side] -= rest.next().unwrap_or(0);
            for squad in after.line_mut(side) {
                squad.men -= rest.next().unwrap_or(0);
                squad.markers = rest.next().unwrap_or(0);
            }
        }
        if after.line(winner).is_empty() {
            return Err("the side that holds the field must have a man left".into());
        }
        *self = after;
        self.end_the_encounter(context, winner.other(), "Fought on the table");
        Ok(())
    }
}
