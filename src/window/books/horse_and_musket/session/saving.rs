//! What the session writes: saves, a player's orders by post, and briefings for the table.

use std::path::PathBuf;

use egui::Ui;

use super::Session;
use crate::campaign::{Campaign, Countries, PrintJob, Printable, Seat, Viewer};
use crate::files::{self, Problem, words};
use crate::paper::Size;
use crate::rules::horse_and_musket::decisions::Question;
use crate::window::app::Request;
use crate::window::screens::print;

impl Session {
    pub fn path(&self) -> Option<PathBuf> {
        self.keeper.own_file()
    }

    pub fn suggested_name(&self) -> String {
        format!("{}, {}", self.seat.view.board.country(self.seat.country).name, self.seat.view.date)
    }

    pub fn save_to(&mut self, path: PathBuf) -> Result<(), String> {
        self.collect_the_week();
        self.hand_in()?;
        let game =
            self.umpire.game().ok_or("The week could not be worked out, so there is nothing to save.")?;
        self.keeper.save_to(&path, game).map_err(|problem| problem.to_string())?;
        let done = format!("Saved as {}.", path.display());
        match &mut self.umpires_seat {
            Some(seat) => seat.outcome = Some(Ok(done)),
            None => self.seat.confirmation = Some(done),
        }
        Ok(())
    }

    /// Autosaves, and says what a player should know before leaving.
    pub fn finish(&mut self) -> Option<String> {
        self.collect_the_week();
        let refusal = self.hand_in().err();
        self.keeper.finish(self.umpire.game()?).or(refusal)
    }

    /// Orders go into the game as they are written, so that the autosave has them if the program dies.
    pub(super) fn hand_in(&mut self) -> Result<(), String> {
        let Some(game) = self.umpire.game().filter(|_| self.seat.sheet != self.seat.view.sheet) else {
            return Ok(());
        };
        game.hand_in(self.seat.country, self.seat.sheet.clone())
            .map_err(|refusal| format!("The orders cannot be taken: {refusal}."))?;
        self.seat.view.sheet = self.seat.sheet.clone();
        self.keeper.note_change();
        Ok(())
    }

    #[cfg(test)]
    pub fn wait_for_the_autosave(&mut self) {
        self.trouble = self.keeper.wait().map(autosave_failure).or(self.trouble.take());
    }

    /// Every frame.
    pub(super) fn keep(&mut self, ui: &Ui) -> Option<Request> {
        // A refusal is told when the player next asks for anything.
        self.hand_in().ok();
        if let Some(problem) = self.keeper.tend(self.umpire.game()?) {
            self.trouble = Some(autosave_failure(problem));
        }
        if self.keeper.is_busy() {
            ui.ctx().request_repaint();
        }
        std::mem::take(&mut self.is_save_wanted).then_some(Request::Save)
    }

    pub(super) fn post_orders(&mut self) -> Result<(), Problem> {
        let Some(game) = self.umpire.game() else { return Ok(()) };
        let (country, player) = (self.seat.country, self.seat.signature());
        let thing = player.as_ref().map_or("Orders".into(), |player| format!("Orders from {player}"));
        let path = self.papers.join(print::paper_name(game, &thing, Viewer::Country(country), "csv"));
        let sheet = game
            .sheet_for(country, player.as_deref())
            .map_err(|cause| Problem::new(path.display(), cause))?;
        files::write_with_folder(&path, sheet.as_bytes())?;
        self.seat.confirmation = Some(format!("Send the umpire this file: {}", path.display()));
        Ok(())
    }

    /// A file for each player in any of the seat's battles that are on the table.
    pub(super) fn print_battles(&mut self, paper: Size) -> Result<(), Problem> {
        let Some(game) = self.umpire.game() else { return Ok(()) };
        let view = &self.seat.view;
        let sides = view.battles.iter().flat_map(|decision| match &decision.question {
            Question::Battle(it) if it.is_tabled => &it.arrays[..],
            _ => &[],
        });
        let is_reader = |country: &crate::campaign::CountryId| {
            if self.seat.is_by_post {
                *country == self.seat.country
            } else {
                view.seats[country.index()] == Seat::Player
            }
        };
        let readers: Countries = sides
            .filter_map(|array| {
                [array.declared.country]
                    .into_iter()
                    .chain(view.war.side_of(array.declared.country).iter())
                    .find(is_reader)
            })
            .collect();
        for reader in readers.iter() {
            print::print(
                game,
                PrintJob { what: Printable::Battle, paper, is_tiled: false },
                Viewer::Country(reader),
                &self.papers,
                "pdf",
            )?;
        }
        let names = words::list(readers.iter().map(|reader| &view.board.country(reader).name));
        self.seat.confirmation = Some(format!("Written for {names}, in {}", self.papers.display()));
        Ok(())
    }
}

pub fn autosave_failure(problem: Problem) -> String {
    format!("The autosave failed.\n\n{problem}")
}
