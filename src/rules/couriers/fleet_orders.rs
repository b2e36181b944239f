//! Assembling squadrons, and signalling to them.

use super::navy::Squadron;
use super::staffwork::Note;
use super::{Berth, Course, Rate, Roll, Town, Umpire, War, between, name};
use crate::files::words;
use crate::rules::contest::{Board, Topic};

impl War {
    /// Where squadrons can be assembled.
    pub fn yards(&self, board: &Board<Self>) -> Vec<Town> {
        let homes = (0..self.states.len()).filter(|&at| {
            self.states[at].side == Some(self.wing().side) && self.states[at].conqueror.is_none()
        });
        let ports = |state| {
            self.seas
                .iter()
                .flat_map(|sea| &sea.ports)
                .copied()
                .filter(move |&port| self.towns[port].state == state)
        };
        let yards = homes.flat_map(|state| ports(state).take(board.tables.navy.yards_in_a_state));
        yards.filter(|&port| self.towns[port].holder == Some(self.wing().side)).collect()
    }

    pub(super) fn assemble(
        &mut self,
        umpire: &mut Umpire,
        wing: usize,
        rate: Rate,
        port: Town,
        is_fast: bool,
    ) -> Option<Note> {
        let board = umpire.board.clone();
        let id = self.new_id(wing);
        let side = self.wings[wing].side;
        let ready = self.day
            + if is_fast {
                0
            } else {
                between(umpire, board.tables.navy.assembly_days, Roll::Assembly, side)
            };
        self.wings[wing].fast_fleets -= u32::from(is_fast);
        let title =
            words::free_name(&format!("{} {} Squadron", name(&board, port), rate.spelling()), |title| {
                self.squadrons.iter().any(|it| it.side == side && *it.name == *title)
            });
        let text = format!("{title} will be ready on {}.", self.day_name(ready));
        let (came, course, signal, cargo) = Default::default();
        self.squadrons.push(Squadron {
            id,
            name: title,
            side,
            wing,
            rate,
            berth: Berth::Port(port),
            came,
            ready,
            moves: 0,
            course,
            signal,
            cargo,
            is_flagship: false,
        });
        Some((Topic::Sea, port, text))
    }

    pub(super) fn signal(&mut self, umpire: &mut Umpire, id: u32, course: Course) -> Option<Note> {
        let at = self.squadrons.iter().position(|it| it.id == id)?;
        let with_the_flag = self
            .flagship_of(&self.squadrons[at])
            .signal
            .filter(|_| !self.squadrons[at].is_flagship && self.flagship_of(&self.squadrons[at]).is_flagship);
        let due = with_the_flag.map_or_else(|| self.day + self.delay_to(umpire, id).max(1), |(_, due)| due);
        self.squadrons[at].signal = Some((course, due));
        let squadron = &self.squadrons[at];
        let to = self.berth_name(&umpire.board, course.to);
        Some((
            Topic::Sea,
            self.seat(squadron.wing),
            format!("To {}: sail for {to}. It will arrive on {}.", squadron.name, self.day_name(due)),
        ))
    }
}
