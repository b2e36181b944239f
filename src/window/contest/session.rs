//! Who is at the keyboard, and acting on what the panels ask.

use std::path::PathBuf;

use egui::Ui;

use super::battle::ResultForm;
use super::log::Log;
use super::overlay::Overlay;
use super::reel::Reel;
use super::replay::Replay;
use super::table::Table;
use super::{Desk, Panels, bar, counters};
use crate::campaign::{Campaign, Controller, CountryId, PrintJob, Printable, Progress};
use crate::chart;
use crate::files::{TrackedFile, words};
use crate::rules::contest::{Contest, Engagement, Next, Question, Side, System, render};
use crate::window::app::Request;
use crate::window::chart_view::ChartView;
use crate::window::file_request::FileKind;
use crate::window::keeper::Keeper;
use crate::window::manual;
use crate::window::saves::Saves;
use crate::window::screens::handover;
use crate::window::screens::print::{PrintDialog, Printout};
use crate::window::settings::Settings;
use crate::window::sitting::{self, Sitting};

/// What the panels ask of the session.
pub enum Wish<S: System> {
    Act(S::Action),
    Delegate,
    Settle(Option<Vec<u32>>),
    PlayOn,
    Skip,
    Pass,
    Seat(Side, Controller),
    OfferTable(bool),
    Open(Overlay),
    GoBack,
    Print,
    PrintBattle,
    Replay,
    Ask(Request),
}

pub struct Session<S: Panels> {
    pub game: Contest<S>,
    /// The side at the keyboard.
    pub(super) side: Side,
    /// Whose view is on the screen.
    pub(super) eyes: Side,
    /// The screen shows what only `side` may see.
    is_private: bool,
    /// Who is to have the screen, once the present player has done with it.
    pub(super) next_player: Option<Side>,
    is_handing_over: bool,
    /// The only sides that are played at this keyboard; all the players', if it is empty.
    only: Vec<CountryId>,
    pub(super) reels: [Reel<S>; 2],
    /// For each reel, the first dispatch since its player last acted.
    fresh: [usize; 2],
    pub(super) question: Option<Question<S::Action>>,
    pub(super) battle: Option<(Engagement, ResultForm)>,
    pub(super) chosen: Option<u32>,
    pub(super) form: S::Form,
    pub(super) table: Table,
    log: Log,
    pub(super) overlay: Option<Overlay>,
    replay: Option<Replay>,
    has_seen_the_ending: bool,
    keeper: Keeper,
    /// The last turn that was kept for going back to.
    kept_turn: Option<u32>,
}

impl<S: Panels> Session<S> {
    pub fn new(game: Contest<S>, file: Option<TrackedFile>, only: Vec<CountryId>, saves: Saves) -> Self {
        let only = game.briefed().map_or(only, |country| vec![country]);
        let first = only
            .first()
            .map(|&it| Side::of(it))
            .or(Side::BOTH.into_iter().find(|&side| game.is_player(side)));
        let (side, reels) = (first.unwrap_or(Side::First), Side::BOTH.map(|side| Reel::new(&game, side)));
        let role = if game.briefed().is_some() { " by post" } else { "" };
        let mut session = Self {
            side,
            eyes: side,
            is_private: false,
            next_player: None,
            is_handing_over: false,
            only,
            fresh: Side::BOTH.map(|side| reels[side].dispatches.len()),
            table: Table::new(game.board(), &reels[side].shown.picture.holdings),
            reels,
            question: None,
            battle: None,
            chosen: None,
            form: S::Form::default(),
            log: Log::default(),
            overlay: None,
            replay: None,
            has_seen_the_ending: false,
            keeper: Keeper::new(
                &saves,
                &format!("{}, {}{role},", game.name(), game.board().name(side)),
                &game,
                file,
            ),
            kept_turn: None,
            game,
        };
        if !session.present().is_empty() {
            session.play_on();
        }
        session.pass();
        session.look_about();
        session
    }

    pub(super) fn reel(&self) -> &Reel<S> {
        &self.reels[self.eyes]
    }

    /// The players at this keyboard.
    fn present(&self) -> Vec<Side> {
        let is_here = |side: &Side| self.only.is_empty() || self.only.contains(&side.country());
        Side::BOTH.into_iter().filter(|&side| self.game.is_player(side)).filter(is_here).collect()
    }

    fn look_about(&mut self) {
        if let Some((hex, scale)) = self.game.war.seen_by(self.eyes).outlook(self.game.board(), self.side) {
            self.table.chart.look_at(chart::centre(hex), scale);
        }
    }

    /// Until a player is needed; with no players, for one turn.
    fn play_on(&mut self) {
        let reels = &mut self.reels;
        let mut has_changed = false;
        let mut film = |game: &Contest<S>| {
            has_changed = true;
            reels.iter_mut().for_each(|reel| reel.film(game));
        };
        let has_players = Side::BOTH.iter().any(|&side| self.game.is_player(side));
        while self.game.run(false, &mut film) == Progress::TurnPlayed && has_players {}
        has_changed.then(|| self.keeper.note_change());
        let turn = Some(self.game.tally().weeks);
        if self.game.briefed().is_none() && std::mem::replace(&mut self.kept_turn, turn) != turn {
            self.keeper.keep_the_turn(&self.game);
        }
        self.seat_a_player();
    }

    fn seat_a_player(&mut self) {
        let present = self.present();
        let waited = [self.side, self.side.other()]
            .into_iter()
            .find(|side| present.contains(side) && self.game.waits_for(*side));
        let side = waited
            .or(present.first().copied().filter(|_| !present.contains(&self.side)))
            .unwrap_or(self.side);
        let is_over = matches!(self.game.war.next(), Next::Over(_));
        let shared = self.game.war.open_view().or(is_over.then_some(self.eyes)).filter(|_| present.len() > 1);
        let must_look_away = present.len() > 1 && shared.is_none() && !(self.is_private && side == self.side);
        self.question = None;
        self.battle = None;
        self.next_player = must_look_away.then_some(side);
        if !must_look_away {
            self.is_private = shared.is_none();
            self.take_the_seat(side, shared.unwrap_or(side));
        }
    }

    fn pass(&mut self) {
        if let Some(side) = self.next_player.take() {
            self.is_handing_over = true;
            self.is_private = true;
            self.log = Log::default();
            self.take_the_seat(side, side);
            self.look_about();
        }
    }

    fn take_the_seat(&mut self, side: Side, eyes: Side) {
        if side != self.side {
            (self.chosen, self.form, self.table.chart.ringed) = Default::default();
        }
        self.side = side;
        self.eyes = eyes;
        if self.game.waits_for(side) {
            self.battle = self
                .game
                .engagement()
                .map(|battle| (ResultForm::new(&battle), battle))
                .map(|(form, battle)| (battle, form));
            self.question =
                self.battle.is_none().then(|| self.game.war.seen_by(side).question(self.game.board(), side));
        }
    }

    /// Makes a change that the player asked for, and plays on.
    fn change(&mut self, change: impl FnOnce(&mut Contest<S>) -> Result<(), String>) -> Result<(), String> {
        change(&mut self.game).map_err(words::sentence)?;
        self.fresh[self.eyes] = self.reel().dispatches.len();
        self.reels[self.eyes].stop_waiting();
        self.reels.iter_mut().for_each(|reel| reel.film(&self.game));
        self.table.chart.ringed = None;
        self.keeper.note_change();
        self.play_on();
        Ok(())
    }

    fn grant(&mut self, wish: Wish<S>, settings: &Settings) -> Result<Option<Request>, String> {
        let side = self.side;
        match wish {
            Wish::Act(action) => self.change(|game| game.act(side, &action))?,
            Wish::Delegate => {
                let asked = |session: &Self| {
                    (session.side, session.game.tally().weeks, session.question.as_ref().map(|it| it.kind))
                };
                let first = asked(self);
                let fresh = self.reel().dispatches.len();
                while asked(self) == first && self.question.is_some() {
                    self.change(|game| game.act(side, &game.advice(side)))?;
                }
                self.fresh[self.eyes] = fresh.min(self.reel().dispatches.len());
            }
            Wish::Settle(result) => {
                self.change(|game| game.settle(result.as_deref()))?;
                self.overlay = None;
            }
            Wish::PlayOn => self.change(|_| Ok(()))?,
            Wish::Skip => self.reels[self.eyes].advance(f32::INFINITY),
            Wish::Pass => self.pass(),
            Wish::Seat(side, seat) => self.change(|game| game.set_seat(side, seat))?,
            Wish::OfferTable(is_on) => self.change(|game| game.offer_table(is_on))?,
            Wish::Open(overlay) => self.overlay = Some(overlay),
            Wish::GoBack => self.overlay = Some(Overlay::Earlier(self.keeper.earlier_turns(&self.game))),
            Wish::Print => self.overlay = Some(Overlay::Print(PrintDialog::new(self.eyes.viewer()))),
            Wish::PrintBattle => {
                let job = PrintJob { what: Printable::Battle, paper: settings.paper, is_tiled: false };
                return Ok(Some(Printout::of(&self.game, job, side.viewer())?.ask_for_a_file(FileKind::PDF)));
            }
            Wish::Replay => {
                (self.overlay, self.replay) =
                    (None, Some(Replay::new(&self.game, S::SCHEMA.has_secrets.then_some(side))))
            }
            Wish::Ask(request) => return Ok(Some(request)),
        }
        Ok(None)
    }

    fn run_the_reel(&mut self, ui: &Ui, settings: &Settings) {
        let seconds = ui.input(|input| input.stable_dt.clamp(0.001, 0.2)) * settings.pace.rate();
        let told = self.reel().shown.told;
        let reel = &mut self.reels[self.eyes];
        reel.advance(seconds);
        if reel.is_playing() || reel.slide() < 1.0 {
            ui.ctx().request_repaint();
        }
        let news = &reel.dispatches[told..reel.shown.told];
        if let Some(hex) = news
            .iter()
            .rev()
            .find_map(|it| it.place)
            .filter(|_| seconds.is_finite() && !S::SCHEMA.has_secrets)
        {
            self.table.chart.reveal(hex);
        }
        // What both players have watched together is not shown again.
        if !self.is_private || self.present().len() < 2 {
            self.reels[self.eyes.other()].advance(f32::INFINITY);
        }
        if !self.reel().is_playing() {
            self.table.chart.ringed =
                self.battle.as_ref().map(|(battle, _)| battle.hex).or(self.table.chart.ringed);
            if matches!(self.game.war.next(), Next::Over(_))
                && !std::mem::replace(&mut self.has_seen_the_ending, true)
            {
                self.overlay = Some(Overlay::Ending);
            }
        }
    }

    fn show_the_map(&mut self, ui: &mut Ui) -> Option<Wish<S>> {
        let board = self.game.board();
        let reel = &self.reels[self.eyes];
        let war = &reel.shown.war;
        let picture = &reel.shown.picture;
        let question = self.question.as_ref().filter(|_| !reel.is_playing());
        let side = self.side;
        let chosen = &mut self.chosen;
        let targets = question.map_or(Vec::new(), |question| {
            S::targets(&Desk { board, war, side, question, chosen, chart: &mut self.table.chart }, &self.form)
        });
        let response =
            self.table.lay(ui, board, &picture.holdings, targets.iter().map(|target| target.hex).collect());
        let rects = counters::sliding(&self.table.chart, &reel.before, &picture.counters, reel.slide());
        let pointed = self.table.show(response, board, (picture, rects), *chosen, &targets);
        war.over_the_map(ui, board, &self.table.chart);

        let ours =
            pointed.counter.map(|at| &picture.counters[at]).filter(|counter| counter.side == Some(side));
        let target = targets.iter().find(|target| Some(target.hex) == pointed.hex && ours.is_none());
        let mut desk = question.map(|question| Desk {
            board,
            war,
            side,
            question,
            chosen,
            chart: &mut self.table.chart,
        });
        let remark = || S::remark(desk.as_ref()?, pointed.hex?);
        pointed.explain(board, picture, target.map(|target| target.tip.clone()).or_else(remark));
        if target.is_some() || ours.is_some() {
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        if !pointed.response.clicked() {
            return None;
        }
        if let (Some(desk), Some(hex), None, None) = (&mut desk, pointed.hex, ours, target) {
            S::click(desk, &mut self.form, hex);
        }
        self.chosen = ours.map(|counter| counter.id).or(self.chosen);
        ui.ctx().request_repaint();
        target.map(|target| Wish::Act(target.action.clone()))
    }

    fn show_the_table(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<Wish<S>> {
        if self.overlay.is_none() {
            self.run_the_reel(ui, settings);
        }
        let from_bar = bar::show(
            ui,
            self.game.board(),
            self.side,
            &self.reels[self.eyes].shown,
            self.replay.is_some(),
            &mut self.log.is_open,
        );
        if self.replay.is_some() {
            self.replay.take_if(|replay| !replay.show(ui, &self.game, &mut self.table));
            return from_bar;
        }
        let from_panel = self.side_panel(ui, settings);
        let reel = &self.reels[self.eyes];
        self.log.show(ui, &reel.dispatches[..reel.shown.told], self.fresh[self.eyes], &mut self.table.chart);
        self.show_the_map(ui).or(from_panel).or(from_bar)
    }
}

impl<S: Panels> Sitting for Session<S> {
    fn chart(&self) -> &ChartView {
        &self.table.chart
    }

    fn show(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<Request> {
        let parting = self.keeper.changed_file().and_then(|_| self.keeper.part_from_the_file());
        let wish = if self.is_handing_over {
            handover::show(ui, self.game.board().name(self.side), &mut self.is_handing_over, |_| None)
        } else {
            self.show_the_table(ui, settings)
        };
        let wish = self.show_overlay(ui, settings).or(wish);
        if wish.is_some() || self.keeper.is_busy() {
            ui.ctx().request_repaint();
        }
        if let Some(parting) = parting {
            return Some(Request::Complain(parting));
        }
        let request = wish.and_then(|wish| {
            self.grant(wish, settings).unwrap_or_else(|refusal| Some(Request::Complain(refusal)))
        });
        request.or_else(|| self.keeper.tend(&self.game).map(Request::Complain))
    }

    fn finish(&mut self) -> Option<String> {
        self.keeper.finish(&self.game)
    }

    fn path(&self) -> Option<PathBuf> {
        self.keeper.own_file()
    }

    fn files(&self) -> Vec<PathBuf> {
        self.keeper.files()
    }

    fn suggested_name(&mut self) -> String {
        sitting::suggested_name(&self.game)
    }

    fn save_to(&mut self, path: PathBuf) -> Result<(), String> {
        self.keeper.save_to(&path, &self.game).map_err(|problem| problem.to_string())
    }

    fn manual(&self) -> Vec<(&'static str, String)> {
        vec![("The rules", render::<S>(&self.game.board().tables)), ("The window", manual::CONTESTS.into())]
    }
}
