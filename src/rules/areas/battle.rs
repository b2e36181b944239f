//! The turn's battle, and the strategic points that it earns.

use super::army::Unit;
use super::history::converted;
use super::tables::{Effect, Triumph};
use super::{PARLIAMENT, ROYALISTS, Roll, Stage, Umpire, War, capital, name};
use crate::files::words;
use crate::rules::contest::{Array, Board, Engagement, Field, Side, Sum, Topic, chances};

impl War {
    /// The rules give a battle no place, so it is named after an area on the frontier.
    fn field(&self, board: &Board<Self>) -> usize {
        let away = Side::BOTH.map(|side| board.provinces.distances(self.held(side), |_| true));
        let gap = |&area: &usize| away[0][area].unwrap_or(99) + away[1][area].unwrap_or(99);
        let nearest = (0..self.areas.len()).map(|area| gap(&area)).min().unwrap_or(0);
        let frontier: Vec<_> = (0..self.areas.len()).filter(|area| gap(area) == nearest).collect();
        frontier
            .get(self.battles as usize * 7 % frontier.len().max(1))
            .copied()
            .unwrap_or(capital(board, ROYALISTS))
    }

    fn modifiers(&self, board: &Board<Self>, side: Side) -> Sum {
        let tables = &board.tables;
        let [ours, theirs] = [side, side.other()].map(|side| &self.turn[side].army);
        let lead = self.budget(board, side).saturating_sub(self.budget(board, side.other()))
            / tables.points_for_a_modifier;
        let [swedish, new_model] =
            [self.history.swedish, self.history.new_model].map(|it| converted(it, &tables.conversion));
        let event = self.turn[side].event.map(|row| &tables.events[row]);
        Sum::default()
            .plus(lead as i32, "numbers")
            .plus((ours.training() > theirs.training()).into(), "training")
            .plus((side == ROYALISTS && swedish < 100).into(), "better horse")
            .plus((side == ROYALISTS && self.history.has_economy).into(), "muskets and guns")
            .plus((side == PARLIAMENT && new_model == 100).into(), "the New Model")
            .plus(
                event.map_or(0, |it| it.modifier),
                event.map(|it| it.name.to_lowercase()).unwrap_or_default(),
            )
    }

    pub(super) fn battle(&self, board: &Board<Self>) -> Engagement {
        let array = |side: Side| {
            let army = &self.turn[side].army;
            let event = self.turn[side].event.map(|row| &board.tables.events[row]);
            let officers = army.officers.iter().map(|it| {
                format!(
                    "a {}{}",
                    if it.is_gallant { "gallant " } else { "" },
                    if it.is_general { "general" } else { "colonel" }
                )
            });
            let notes = [
                format!("Its brigadiers are {}.", words::list(officers)),
                format!("With dice: {}.", self.modifiers(board, side)),
            ];
            Array {
                name: board.name(side).into(),
                summary: format!("{} units, {} points.", army.units.len(), army.points()),
                notes: event.map(|it| format!("{}: {}", it.name, it.text)).into_iter().chain(notes).collect(),
                units: army.units.iter().map(describe).collect(),
            }
        };
        let outcome = |(side, triumph): (Side, &Triumph)| format!("{}: {}", board.name(side), triumph.name);
        let [first, level, second] = chances(
            2,
            2,
            self.modifiers(board, ROYALISTS).total() - self.modifiers(board, PARLIAMENT).total(),
        );
        let field = self.field(board);
        Engagement {
            title: format!("Battle near {}", name(board, field)),
            hex: board.provinces.seats[field],
            notes: vec![format!(
                "With dice: {} {first}%, a draw {level}%, {} {second}%.",
                board.name(ROYALISTS),
                board.name(PARLIAMENT)
            )],
            arrays: Side::BOTH.map(array),
            by_dice: "Roll the dice",
            fields: vec![Field::choice(
                "Outcome",
                ["Draw".to_owned()].into_iter().chain(outcomes(board).map(outcome)),
            )],
        }
    }

    /// `from_the_table` is the outcome's place on the result form.
    pub(super) fn fight(&mut self, umpire: &mut Umpire, from_the_table: Option<u32>) {
        let board = umpire.board.clone();
        let field = self.field(&board);
        let mut why = Vec::new();
        let hex = board.provinces.seats[field];
        let outcome = if let Some(chosen) = from_the_table {
            why.push("Fought on the table.".into());
            (chosen as usize).checked_sub(1).and_then(|at| outcomes(&board).nth(at))
        } else {
            let throws = Side::BOTH
                .map(|side| umpire.throw(2, Roll::Battle, side, hex).with(self.modifiers(&board, side)));
            why.extend(Side::BOTH.map(|side| format!("{}, 2D6: {}.", board.name(side), throws[side])));
            outcomes(&board)
                .find(|(side, it)| throws[*side].total() - throws[side.other()].total() >= it.margin)
        };
        self.battles = self.battles + 1;
        umpire.record.battles = umpire.record.battles + 1;
        [&mut self.history.swedish, &mut self.history.new_model]
            .into_iter()
            .flatten()
            .for_each(|battles| *battles += 1);
        let told = outcome.map_or("a draw, so neither side acts".into(), |(side, it)| {
            format!("a {} for {}", it.name, board.name(side))
        });
        umpire
            .tell(Topic::Battle, format!("The battle near {} is {told}.", name(&board, field)))
            .at(hex)
            .grave()
            .whys(why);
        self.stage = Stage::Calendar;
        if let Some((winner, triumph)) = outcome {
            self.award(umpire, winner, triumph);
        }
    }

    fn award(&mut self, umpire: &mut Umpire, winner: Side, triumph: &Triumph) {
        let board = umpire.board.clone();
        for side in [winner, winner.other()] {
            let earned = if side == winner { triumph.winner } else { triumph.loser };
            let mut sum =
                Sum::of([earned]).plus(std::mem::take(&mut self.gathered[side]) as i32, "strength gathered");
            for (whose, row) in
                Side::BOTH.into_iter().filter_map(|whose| Some((whose, self.turn[whose].event?)))
            {
                let event = &board.tables.events[row];
                let change = match event.effect {
                    Effect::Points(change) if whose == side => change,
                    Effect::PointsForBoth(change) => change,
                    Effect::Levelling if side == winner => -1,
                    Effect::Levelling => 1,
                    _ => 0,
                };
                sum = sum.plus(change, event.name.to_lowercase());
            }
            self.turn[side].points = sum.total().max(0) as u32;
            self.turn[side].held_at_first = self.held(side).collect();
            let points = words::count(self.turn[side].points as usize, "strategic point", "strategic points");
            let role = if side == winner { "winner" } else { "loser" };
            (umpire.tell(Topic::Politics, format!("{}: {points} to spend.", board.name(side))))
                .why(format!("For the {role} of a {}: {sum}.", triumph.name));
        }
        let is_ruse = Side::BOTH.iter().any(|&side| self.effect(&board, side) == Some(Effect::Ruse));
        self.stage = Stage::Actions { side: if is_ruse { winner.other() } else { winner }, is_first: true };
    }
}

/// Each side's victories, the greatest first.
fn outcomes(board: &Board<War>) -> impl Iterator<Item = (Side, &Triumph)> {
    Side::BOTH.into_iter().flat_map(|side| board.tables.victories.iter().map(move |triumph| (side, triumph)))
}

fn describe(unit: &Unit) -> [String; 2] {
    let marks = [
        (unit.is_poorly_mounted, ", poorly mounted"),
        (unit.is_untried, ", untried"),
        (unit.is_extra, ", extra"),
    ];
    let marks: String = marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1).collect();
    [
        unit.kind.name().into(),
        format!("{}, {} points{marks}", unit.training.spelling().to_lowercase(), unit.points),
    ]
}
