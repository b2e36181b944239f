//! Each side's random event, and those that change the map or the calendar.

use super::tables::Effect;
use super::{Roll, Stage, Umpire, War, name};
use crate::rules::contest::{Board, Side, Topic};

impl War {
    pub(super) fn roll_events(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        for side in Side::BOTH {
            let die = umpire.die(100, Roll::Event, side);
            let row = (die as usize - 1) / 2;
            let Some(event) = board.tables.events.get(row) else {
                umpire
                    .tell(Topic::Event, format!("{}: no event.", board.name(side)))
                    .why(format!("D100: {die}."));
                continue;
            };
            self.turn[side].event = Some(row);
            let text = format!("{}: {}. {}", board.name(side), event.name.to_lowercase(), event.text);
            umpire.tell(Topic::Event, text).notable().why(format!("D100: {die}."));
            match event.effect {
                Effect::Months(months) => {
                    self.shift(umpire, months);
                    self.catch_up_with_history(umpire);
                }
                Effect::Revolt => self.turn_an_area(umpire, side, Some(side), None),
                Effect::Declaration => self.turn_an_area(umpire, side, None, Some(side)),
                _ => {}
            }
        }
        self.stage = self.after_events(&board);
        self.look_for_a_winner(umpire);
    }

    pub(super) fn after_events(&self, board: &Board<Self>) -> Stage {
        let must_choose = |&side: &Side| {
            self.effect(board, side) == Some(Effect::Shelter)
                && self.turn[side].sheltered.is_none()
                && self.held(side).next().is_some()
        };
        Side::BOTH.into_iter().find(must_choose).map_or(Stage::Muster, Stage::Shelter)
    }

    fn turn_an_area(&mut self, umpire: &mut Umpire, side: Side, from: Option<Side>, to: Option<Side>) {
        let board = umpire.board.clone();
        let open: Vec<_> = (0..self.areas.len())
            .filter(|&at| self.areas[at].holder == from && self.areas[at].works == 0)
            .collect();
        let Some(area) = umpire.pick(&open, Roll::Target, side) else {
            umpire.tell(Topic::Territory, "There is no such area, so nothing comes of it.");
            return;
        };
        self.areas[area].holder = to;
        let deed = if to.is_some() { "declares for" } else { "rises against" };
        (umpire.tell(Topic::Territory, format!("{} {deed} {}.", name(&board, area), board.name(side))))
            .at(board.provinces.seats[area])
            .notable()
            .why(format!("Drawn by lot from {}.", open.len()));
    }
}
