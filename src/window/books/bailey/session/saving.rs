//! What the session writes: saves, a player's orders by post, and briefings for the table.

use std::path::PathBuf;

use egui::Ui;

use super::Session;
use crate::campaign::{Campaign, Controller, Countries, PrintJob, Printable, Viewer};
use crate::files::{shell, words};
use crate::paper::Size;
use crate::rules::bailey::decisions::Question;
use crate::rules::bailey::orders::OrderSheet;
use crate::rules::{self, bailey::Game};
use crate::window::app::Request;
use crate::window::file_request::{FileKind, FileRequest};
use crate::window::screens::print::{self, Printout};
use crate::window::screens::written::Written;
use crate::window::sitting;

impl Session {
    pub fn path(&self) -> Option<PathBuf> {
        self.keeper.own_file()
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.keeper.files()
    }

    pub fn suggested_name(&mut self) -> String {
        self.collect_the_week();
        self.umpire.game().map(|game| sitting::suggested_name(game)).unwrap_or_default()
    }

    pub fn save_to(&mut self, path: PathBuf) -> Result<(), String> {
        self.collect_the_week();
        self.hand_in()?;
        let game =
            self.umpire.game().ok_or("The week could not be worked out, so there is nothing to save.")?;
        self.keeper.save_to(&path, game).map_err(|problem| problem.to_string())?;
        self.sheets_in_the_file = sheets(game);
        Ok(())
    }

    /// Takes up what a command has put in the campaign's file, such as another player's orders, or says that it cannot.
    pub(super) fn follow_the_file(&mut self) -> Option<Request> {
        self.hand_in().ok();
        let ours = self.umpire.game()?;
        let path = self.keeper.changed_file()?;
        if let Ok((rules::Game::HorseAndMusket(mut theirs), file)) = rules::Game::open(&path) {
            let in_the_file = sheets(&theirs);
            if merge(ours, &mut theirs, &self.sheets_in_the_file).is_some() {
                *ours = *theirs;
                self.sheets_in_the_file = in_the_file;
                self.keeper.follow(file);
                match &mut self.umpires_seat {
                    Some(seat) => seat.catch_up(ours),
                    None => self.seat.catch_up(ours),
                }
                let remark = "This file has been changed, and the window has taken up the change.".into();
                return Some(Request::Announce(Written { remark, path, can_be_opened: false }));
            }
        }
        self.keeper.part_from_the_file().map(Request::Complain)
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
        self.trouble = self.keeper.wait().or(self.trouble.take());
    }

    /// Every frame.
    pub(super) fn keep(&mut self, ui: &Ui) -> Option<Request> {
        // A refusal is told when the player next asks for anything.
        self.hand_in().ok();
        self.trouble = self.keeper.tend(self.umpire.game()?).or(self.trouble.take());
        if self.keeper.is_busy() {
            ui.ctx().request_repaint();
        }
        std::mem::take(&mut self.is_save_wanted).then_some(Request::Save)
    }

    pub(super) fn post_orders(&mut self) -> Option<Request> {
        let game = self.umpire.game()?;
        self.keeper.put_the_orders_in_the_briefing(game);
        let country = self.seat.country;
        let player = self.seat.signature();
        let sheet = match game.sheet_for(country, player.as_deref()) {
            Ok(sheet) => sheet,
            Err(cause) => return Some(Request::Complain(words::sentence(cause))),
        };
        let thing = player.as_ref().map_or("Orders".into(), |player| format!("Orders from {player}"));
        let name = print::paper_name(game, &thing, Viewer::of(country));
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
                view.seats[country.index()] == Controller::Player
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
            readers.iter().map(|reader| Printout::of(game, job, Viewer::of(reader))).collect();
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

pub fn sheets(game: &Game) -> Vec<OrderSheet> {
    game.seats().into_iter().map(|seating| game.orders_handed_in(seating.country).clone()).collect()
}

/// Gives `theirs` the orders that `ours` has had since they parted at `before`. `None` if that would lose anything.
fn merge(ours: &Game, theirs: &mut Game, before: &[OrderSheet]) -> Option<()> {
    let bookmark = ours.bookmark();
    let has_all_our_play =
        theirs.name() == ours.name() && theirs.fingerprint(bookmark) == ours.fingerprint(bookmark);
    let is_the_same_week = theirs.tally().weeks == ours.tally().weeks;
    if !(has_all_our_play && is_the_same_week && ours.awaits_orders() && theirs.awaits_orders()) {
        return None;
    }
    for (seating, before) in ours.seats().into_iter().zip(before) {
        let country = seating.country;
        let our_sheet = ours.orders_handed_in(seating.country);
        if our_sheet != before && our_sheet != theirs.orders_handed_in(country) {
            (theirs.orders_handed_in(country) == before).then_some(())?;
            theirs.hand_in(country, our_sheet.clone()).ok()?;
        }
        theirs.set_orders_sent(country, ours.has_sent_orders(country));
    }
    Some(())
}
