//! Whose turn it is at the keyboard, and playing on when nobody's is left.

use super::{Overlay, Session};
use crate::campaign::{self, Campaign, CountryId, RuleBook, Viewer};
use crate::chart;
use crate::files::words;
use crate::rules::bailey::decisions::{Answer, Question};
use crate::rules::bailey::pieces::Force;
use crate::rules::bailey::{Game, Step};
use crate::window::books::bailey::playback::Playback;
use crate::window::books::bailey::seat::Seat;
use crate::window::books::bailey::side_panel::Forms;
use crate::window::books::bailey::{dispatches, tokens};
use crate::window::chart_view::USUAL_SCALE;

/// Those at this keyboard who are still in the war.
pub fn players(game: &Game, only: &[CountryId]) -> Vec<CountryId> {
    let players =
        game.seats().into_iter().filter(|it| it.seat == campaign::Controller::Player).map(|it| it.country);
    let (fighting, out): (Vec<_>, Vec<_>) =
        players.filter(|country| only.is_empty() || only.contains(country)).partition(|&it| !game.is_out(it));
    // When all are out, one of them may watch how it ends.
    if fighting.is_empty() { out.into_iter().take(1).collect() } else { fighting }
}

impl Session {
    fn players(&mut self) -> Vec<CountryId> {
        self.umpire.game().map(|game| players(game, &self.only)).unwrap_or_default()
    }

    pub(super) fn send_orders(&mut self, until_news: bool) {
        if self.umpires_seat.is_some() {
            return self.play(false);
        } else if let Some(deputy) = self.seat.next_deputy() {
            return self.seat.pass_to(Some(deputy));
        }
        if let Some(game) = self.umpire.game() {
            game.set_orders_sent(self.seat.country, true);
            self.keeper.note_change();
        }
        self.is_one_week_wanted |= !until_news;
        match self.player_to_write_orders() {
            Some(player) => self.seat_player(player),
            None => self.play(!self.is_one_week_wanted),
        }
    }

    pub(super) fn answer(&mut self, owner: CountryId, id: u32, answer: Answer) -> Result<(), String> {
        let Some(game) = self.umpire.game() else { return Ok(()) };
        let asks_for_the_dice = matches!(answer, Answer::Dice(_));
        match self.umpires_seat {
            Some(_) => game.answer(owner, id, answer),
            None => game.answer_as(self.seat.country, owner, id, answer),
        }
        .map_err(words::sentence)?;
        // If the battle is still open, its other player has to consent.
        let is_open_for =
            |player: &CountryId| game.view(Viewer::of(*player)).battles.iter().any(|it| it.id == id);
        let consenting = self.seat.company.iter().copied().filter(|_| asks_for_the_dice).find(is_open_for);
        self.keeper.note_change();
        self.forms.levy = None;
        if game.waiting(Viewer::Umpire).is_empty() && self.umpires_seat.is_none() {
            self.play(false);
        } else if let Some(player) = consenting {
            self.seat_player(player);
        } else {
            self.seat_next_player();
        }
        Ok(())
    }

    pub(super) fn amend(&mut self, change: &[String]) -> Result<(), String> {
        let Some(game) = self.umpire.game() else { return Ok(()) };
        game.amend(&change.iter().map(String::as_str).collect::<Vec<_>>()).map_err(words::sentence)?;
        self.keeper.note_change();
        match &mut self.umpires_seat {
            Some(seat) => seat.catch_up(game),
            None => self.seat.catch_up(game),
        }
        Ok(())
    }

    fn play(&mut self, until_news: bool) {
        // Before the week is kept, so that going back to it gives everyone a turn again.
        if let Some(game) = self.umpire.game() {
            game.seats().into_iter().for_each(|seating| game.set_orders_sent(seating.country, false));
        }
        self.is_one_week_wanted = false;
        self.trouble = self.keeper.wait().or(self.trouble.take());
        self.umpire.play(until_news, self.keeper.autosave.clone());
    }

    /// Takes the game back from its thread, waiting if need be.
    pub fn collect_the_week(&mut self) {
        if let Some(saved) = self.umpire.collect() {
            self.trouble = self.keeper.note_autosave(saved).or(self.trouble.take());
            self.seat_next_player();
        }
    }

    fn player_to_write_orders(&mut self) -> Option<CountryId> {
        let game = self.umpire.game().filter(|game| game.awaits_orders())?;
        players(game, &self.only).into_iter().find(|&player| !game.has_sent_orders(player))
    }

    /// Gives the screen to whoever is needed next: the present player first, if they have more to decide.
    pub(super) fn seat_next_player(&mut self) {
        let present = self.seat.country;
        let mut players = self.players();
        let writing = self.player_to_write_orders();
        let Some(game) = self.umpire.game() else { return };
        if let Some(seat) = &mut self.umpires_seat {
            return seat.catch_up(game);
        }
        let must_decide = |player: &CountryId| {
            let view = game.view(Viewer::of(*player));
            !view.decisions.is_empty() || !view.battles.is_empty()
        };
        players.sort_by_key(|&player| player != present);
        let next = players.iter().copied().find(must_decide).or(writing).or(players.first().copied());
        self.seat_player(next.unwrap_or(present));
    }

    pub(super) fn seat_player(&mut self, country: CountryId) {
        let players = self.players();
        let Some(game) = self.umpire.game() else { return };
        let is_another = country != self.seat.country;
        if is_another {
            let known = self.other_seats.iter().position(|seat| seat.country == country);
            let next = known.map_or_else(|| Seat::new(game, country), |at| self.other_seats.remove(at));
            self.other_seats.push(std::mem::replace(&mut self.seat, next));
        }
        let before = tokens::of(&self.seat);
        let seen = self.seat.reports.len();
        self.seat.catch_up(game);
        self.seat.company = players.into_iter().filter(|&player| player != country).collect();
        self.seat.is_last_to_write = self.seat.company.iter().all(|&player| game.has_sent_orders(player));
        self.table.clear();
        if is_another {
            self.is_handing_over = true;
            self.overlay = None;
            self.forms = Forms::default();
            self.look_at_the_army();
        }
        self.playback = Some(Playback::new(before, &self.seat.reports, seen));
    }

    pub(super) fn leave_the_umpires_seat(&mut self) {
        self.umpires_seat = None;
        self.seat_next_player();
        self.is_handing_over |= !self.seat.company.is_empty();
    }

    pub(super) fn come_to_the_present(&mut self) {
        let view = &self.seat.view;
        self.playback = None;
        self.news_is_open = !dispatches::headlines(&self.seat).is_empty()
            && view.decisions.is_empty()
            && view.battles.is_empty()
            && view.date > view.board.start;
        if let Some(game) = self.umpire.game().filter(|_| view.step == Step::Over) {
            self.overlay = Some(Overlay::Ending(game.strengths(self.seat.country)));
        }
        match view.decisions.iter().chain(&view.battles).next().map(|it| it.question.clone()) {
            Some(Question::Force(dilemma)) => {
                self.seat.select(Some(dilemma.force));
                self.table.chart.reveal(dilemma.hex);
            }
            Some(Question::Battle(engagement)) => self.table.chart.point_out(engagement.hex),
            _ => {}
        }
    }

    pub(super) fn look_at_the_army(&mut self) {
        let armies = || self.seat.field_forces().filter(|force| !force.craft.is_vessel());
        let largest = armies().max_by_key(|force| force.points());
        let main = largest.or(self.seat.forces.first()).map(Force::hex);
        let near: Vec<_> = armies()
            .map(Force::hex)
            .chain(main)
            .filter(|hex| main.is_some_and(|main| main.distance(*hex) <= 10))
            .map(chart::centre)
            .collect();
        if let Some(sum) = near.iter().copied().reduce(|a, b| a + b) {
            self.table.chart.look_at(sum * (1.0 / near.len() as f32), USUAL_SCALE);
        }
        // The guide begins by teaching how to select.
        self.seat.select(largest.map(Force::id).filter(|_| self.guide.is_none()));
    }
}
