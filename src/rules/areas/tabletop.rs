//! The briefing and the result form for a battle that players fight with figures.

use super::army::{Brigadier, Unit};
use super::battle::possible_victories;
use super::tables::TroopKind;
use super::{PARLIAMENT, ROYALISTS, War};
use crate::battlefield::{PlaceOnField, SceneryRules, SetUp, UnitArm};
use crate::files::english;
use crate::rules::contest::{
    ArmyRoster, BattleResultFormField, Board, Engagement, RosterUnit, Side, TableSetting, chances,
};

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
            table: TableSetting {
                attacker: None,
                came_from: None,
                place: PlaceOnField::OutOfSight,
                set_up: SetUp::Boxes,
                scenery_rules: SceneryRules::Given,
            },
            terms: terms(board),
            are_rosters_secret: false,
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
        notes.push(format!("Its brigadiers are {}.", describe_brigadiers(&army.officers)));
        notes.push(format!("With dice: {}.", self.modifiers(board, side)));
        ArmyRoster {
            name: board.name(side).into(),
            summary: format!("{} units, {} points.", army.units.len(), army.points()),
            notes,
            units: army.units.iter().map(describe_unit).collect(),
        }
    }
}

fn terms(board: &Board<War>) -> Vec<(&'static str, String)> {
    let points =
        board.tables.victories.iter().map(|it| format!("{} and {} for a {}", it.winner, it.loser, it.name));
    vec![
        (
            "Setting up",
            "Each side shares its units among its brigadiers, under one commanding general, and rolls a die. The \
             lower sets up first, in the two rows of boxes along its edge. The higher then does so, and moves first. \
             Any event that is printed with an army comes before all this."
                .into(),
        ),
        (
            "Winning",
            "The campaign was written for For King and Parliament, but any rules will do. If yours do not say, an \
             army is beaten once half its units have broken, and the battle is a draw if neither is by turn 12."
                .into(),
        ),
        (
            "The grade",
            "Agree it from the losses and the state of the field. As a guide, it is a major victory if the winner \
             lost under a third as many units as the loser, and a narrow one if over two thirds. Fresh horse to \
             pursue with may raise it a grade."
                .into(),
        ),
        (
            "On the map",
            format!(
                "The winner and the loser earn strategic points to spend on areas: {}. A draw earns none. Losses are \
                 not recorded, since the armies are raised anew for each battle.",
                english::list(points)
            ),
        ),
    ]
}

/// How many there are of each kind, such as "a gallant general and 2 colonels".
fn describe_brigadiers(brigadiers: &[Brigadier]) -> String {
    let kinds = [
        (true, true, "gallant general"),
        (true, false, "general"),
        (false, true, "gallant colonel"),
        (false, false, "colonel"),
    ];
    english::list(kinds.into_iter().filter_map(|(is_general, is_gallant, kind)| {
        let is_of_the_kind = |it: &&Brigadier| (it.is_general, it.is_gallant) == (is_general, is_gallant);
        match brigadiers.iter().filter(is_of_the_kind).count() {
            0 => None,
            1 => Some(format!("a {kind}")),
            count => Some(format!("{count} {kind}s")),
        }
    }))
}

/// A unit's row in the briefing: its kind, and then its training, points and special traits.
fn describe_unit(unit: &Unit) -> RosterUnit {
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
    RosterUnit {
        name: unit.kind.name().into(),
        state,
        arm: Some(match unit.kind {
            TroopKind::SwedishHorse
            | TroopKind::DutchHorse
            | TroopKind::Cuirassiers
            | TroopKind::Dragoons => UnitArm::Horse,
            TroopKind::Artillery => UnitArm::Guns,
            _ => UnitArm::Foot,
        }),
        quality: unit.training as i64,
        comes_late_from: None,
    }
}
