//! The briefing and the result form for a battle that players fight with figures.

use super::army::{Brigadier, Unit};
use super::battle::possible_victories;
use super::{PARLIAMENT, ROYALISTS, War};
use crate::files::english;
use crate::rules::contest::{ArmyRoster, BattleResultFormField, Board, Engagement, Side, chances};

impl War {
    pub(super) fn table_briefing(&self, board: &Board<Self>) -> Engagement {
        let edge = self.modifiers(board, ROYALISTS).total() - self.modifiers(board, PARLIAMENT).total();
        let [royalists, draw, parliament] = chances(2, 2, edge);
        let field = self.battlefield(board);
        let mut outcomes = vec!["Draw".to_owned()];
        outcomes.extend(
            possible_victories(board).map(|(side, grade)| format!("{}: {}", board.name(side), grade.name)),
        );
        Engagement {
            title: format!("Battle near {}", field.name(board)),
            hex: field.seat(board),
            notes: vec![format!(
                "With dice: {} {royalists}%, a draw {draw}%, {} {parliament}%.",
                board.name(ROYALISTS),
                board.name(PARLIAMENT)
            )],
            arrays: Side::BOTH.map(|side| self.order_of_battle(board, side)),
            by_dice: "Roll the dice",
            fields: vec![BattleResultFormField::choice("Outcome", outcomes)],
        }
    }

    fn order_of_battle(&self, board: &Board<Self>, side: Side) -> ArmyRoster {
        let army = &self.turn[side].army;
        let mut notes = Vec::new();
        if let Some(event) = self.event(board, side) {
            notes.push(format!("{}: {}", event.name, event.text));
        }
        notes.push(format!(
            "Its brigadiers are {}.",
            english::list(army.officers.iter().map(describe_brigadier))
        ));
        notes.push(format!("With dice: {}.", self.modifiers(board, side)));
        ArmyRoster {
            name: board.name(side).into(),
            summary: format!("{} units, {} points.", army.units.len(), army.points()),
            notes,
            units: army.units.iter().map(describe_unit).collect(),
        }
    }
}

fn describe_brigadier(brigadier: &Brigadier) -> String {
    let rank = if brigadier.is_general { "general" } else { "colonel" };
    if brigadier.is_gallant { format!("a gallant {rank}") } else { format!("a {rank}") }
}

/// A unit's row in the briefing: its kind, and then its training, points and special traits.
fn describe_unit(unit: &Unit) -> [String; 2] {
    let mut state = format!("{}, {} points", unit.training.spelling().to_lowercase(), unit.points);
    if unit.is_poorly_mounted {
        state += ", poorly mounted";
    }
    if unit.is_untried {
        state += ", untried";
    }
    if unit.is_extra {
        state += ", extra";
    }
    [unit.kind.name().into(), state]
}
