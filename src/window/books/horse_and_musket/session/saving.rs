//! What the session writes: saves, a player's orders by post, and briefings for the table.

use std::path::PathBuf;

use egui::Ui;

use super::Session;
use crate::campaign::{Campaign, Countries, PrintJob, Printable, Seat, Viewer};
use crate::files::{Problem, shell, words};
use crate::paper::Size;
use crate::rules::horse_and_musket::decisions::Question;
use crate::window::app::Request;
use crate::window::file_request::{FileKind, FileRequest};
use crate::window::screens::print::{self, Printout};

impl Session {
    pub fn path(&self) -> Option<PathBuf> {
        self.keeper.own_file()
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.keeper.files()
    }

    pub fn suggested_name(&self) -> String {
        format!("{}, {}", self.seat.view.board.country(self.seat.country).name, self.seat.view.date)
    }

    pub fn save_to(&mut self, path: PathBuf) -> Result<(), String> {
        self.collect_the_week();
        self.hand_in()?;
        let game =
            self.umpire.game().ok_or("The week could not be worked out, so there is nothing to save.")?;
        self.keeper.save_to(&path, game).map_err(|problem| problem.to_string())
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

    pub(super) fn post_orders(&mut self) -> Option<Request> {
        let game = self.umpire.game()?;
        let (country, player) = (self.seat.country, self.seat.signature());
        let sheet = match game.sheet_for(country, player.as_deref()) {
            Ok(sheet) => sheet,
            Err(cause) => return Some(Request::Complain(words::sentence(cause))),
        };
        let thing = player.as_ref().map_or("Orders".into(), |player| format!("Orders from {player}"));
        let name = print::paper_name(game, &thing, Viewer::Country(country));
        let whose = shell::seat(&self.seat.view.board.country(country).name, player.as_deref());
        let request =
            FileRequest::to_write_csv("Write the order sheet", &name, "Send the umpire this file.", sheet);
        Some(request.or_by_command(format!("musket sheet SAVE {whose} -o FILE.csv")).into())
    }

    /// A file for each player in any of the seat's battles that are on the table.
    pub(super) fn print_battles(&mut self, paper: Size) -> Option<Request> {
        let game = self.umpire.game()?;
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
        let job = PrintJob { what: Printable::Battle, paper, is_tiled: false };
        let printouts: Result<Vec<_>, _> =
            readers.iter().map(|reader| Printout::of(game, job, Viewer::Country(reader))).collect();
        Some(match printouts {
            Err(cause) => Request::Complain(cause),
            Ok(mut only) if only.len() == 1 => only.remove(0).ask_for_a_file(FileKind::PDF),
            Ok(several) => {
                let names = words::list(readers.iter().map(|reader| &view.board.country(reader).name));
                let remark = format!("The briefings for {names} are in this folder.");
                print::ask_for_a_folder(
                    &format!("Battle briefings, {}", view.date),
                    &remark,
                    several,
                    Vec::new(),
                )
                .or_by_command("musket print SAVE --as COUNTRY --what battle -o FILE.pdf")
                .into()
            }
        })
    }
}

pub fn autosave_failure(problem: Problem) -> String {
    format!("The autosave failed.\n\n{problem}")
}
