//! A campaign in the window: what is on screen, and acting on what the panels ask.

mod overlay;
mod saving;
mod turns;

use egui::Ui;
pub use overlay::Overlay;

use super::accounts::Accounts;
use super::guide::Guide;
use super::map_table::MapTable;
use super::playback::{Cue, Playback};
use super::players::PlayersDialog;
use super::replay::Replay;
use super::result_form::ResultForm;
use super::seat::Seat;
use super::side_panel::{self, Forms};
use super::umpire::Umpire;
use super::umpires_seat::UmpiresSeat;
use super::{dispatches, tokens, top_bar};
use crate::campaign::{Campaign, CountryId, Viewer};
use crate::files::TrackedFile;
use crate::rules::bailey::Game;
use crate::rules::bailey::decisions::{Answer, Decision};
use crate::rules::bailey::orders::OrderSheet;
use crate::window::app::Request;
use crate::window::chart_view::ChartView;
use crate::window::keeper::Keeper;
use crate::window::saves::Saves;
use crate::window::screens::handover;
use crate::window::screens::print::PrintDialog;
use crate::window::settings::{Layer, Settings};
use crate::window::{crash, theme};

/// What the panels ask of the session.
pub enum Action {
    SendOrders {
        until_news: bool,
    },
    /// To that country's decision.
    Answer(CountryId, u32, Answer),
    /// One of the umpire's changes, as its words.
    Amend(Vec<String>),
    /// The campaign has been changed from the umpire's seat.
    NoteChange,
    PassTo(CountryId),
    Open(Overlay),
    EnterResult(Decision),
    PrintBattles,
    Accounts,
    Ending,
    Replay,
    Print,
    Players,
    GoBack,
    TakeTheUmpiresSeat,
    LeaveTheUmpiresSeat,
    Ask(Request),
}

pub struct Session {
    pub umpire: Umpire,
    pub seat: Seat,
    /// The other players', as they last saw the war.
    other_seats: Vec<Seat>,
    umpires_seat: Option<UmpiresSeat>,
    table: MapTable,
    /// The only countries that are played at this keyboard; all the players', if it is empty.
    only: Vec<CountryId>,
    /// Each country's orders as the campaign's own file has them, to tell who has changed them since.
    sheets_in_the_file: Vec<OrderSheet>,
    /// One of them wants only one week played.
    is_one_week_wanted: bool,
    /// The screen is blank until the next player says that they are there.
    is_handing_over: bool,
    playback: Option<Playback>,
    replay: Option<Replay>,
    overlay: Option<Overlay>,
    forms: Forms,
    guide: Option<Guide>,
    news_is_open: bool,
    pub keeper: Keeper,
    /// Asked for while a week was being worked out.
    is_save_wanted: bool,
    trouble: Option<String>,
}

impl Session {
    pub fn new(game: Game, file: Option<TrackedFile>, only: Vec<CountryId>, saves: Saves) -> Self {
        let only = game.briefed().map_or(only, |country| vec![country]);
        let players = turns::players(&game, &only);
        // A campaign with no players is watched over the first country's shoulder.
        let seat =
            Seat::new(&game, players.iter().chain(&only).copied().next().unwrap_or(game.seats()[0].country));
        let role = if seat.is_by_post { " by post" } else { "" };
        let whose =
            if players.len() > 1 { "all players" } else { &seat.view.board.country(seat.country).name };
        let name = format!("{}, {whose}{role},", game.name());
        let keeper = Keeper::new(&saves, &name, &game, file);
        let sheets_in_the_file = saving::sheets(&game);
        let mut session = Self {
            table: MapTable::new(&seat.view),
            other_seats: players.iter().skip(1).map(|&country| Seat::new(&game, country)).collect(),
            umpires_seat: None,
            umpire: Umpire::Ready(Box::new(game)),
            guide: Guide::for_seat(&seat),
            seat,
            is_handing_over: players.len() > 1,
            only,
            sheets_in_the_file,
            is_one_week_wanted: false,
            playback: None,
            replay: None,
            overlay: None,
            forms: Forms::default(),
            news_is_open: false,
            keeper,
            is_save_wanted: false,
            trouble: None,
        };
        session.look_at_the_army();
        session.seat_next_player();
        session
    }

    pub fn chart(&self) -> &ChartView {
        &self.table.chart
    }

    pub fn show(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<Request> {
        if self.umpire.has_finished() {
            self.collect_the_week();
        }
        let from_the_file = self.follow_the_file();
        let from_screen = if self.is_handing_over {
            let name = &self.seat.view.board.country(self.seat.country).name;
            handover::show(ui, name, &mut self.is_handing_over, |ui| {
                theme::link(ui, "The umpire's seat…")
                    .clicked()
                    .then_some(Action::Open(Overlay::UmpiresWarning))
            })
        } else if self.umpires_seat.is_some() {
            self.show_the_umpires_seat(ui, settings)
        } else {
            self.show_the_players_seat(ui, settings)
        };
        let action = self.show_overlay(ui, settings).or(from_screen);
        if action.is_some() {
            ui.ctx().request_repaint();
        }
        // Whatever was clicked in this frame was clicked without knowing of the change.
        if let Some(Request::Complain(_)) = from_the_file {
            return from_the_file;
        }
        let request = action.and_then(|action| self.act(action, ui, settings));
        request.or(self.keep(ui)).or(from_the_file).or_else(|| self.trouble.take().map(Request::Complain))
    }

    fn show_the_umpires_seat(&mut self, ui: &mut Ui, settings: &Settings) -> Option<Action> {
        let seat = self.umpires_seat.as_mut()?;
        let from_bar = top_bar::for_the_umpire(ui, &seat.view);
        let Some(game) = self.umpire.game() else { return self.show_the_wait(ui).or(from_bar) };
        seat.show(ui, game, &mut self.table, settings.paper).or(from_bar)
    }

    fn show_the_players_seat(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<Action> {
        if self.overlay.is_none() {
            self.run_playback(ui, settings);
        }
        let date = self.seat.view.date;
        let is_away = self.umpire.game().is_none();
        let moment = self.playback.as_ref().map(|playback| playback.moment(&self.seat).unwrap_or((date, 10)));
        let moment = moment.or(self.replay.as_ref().map(|replay| (replay.date(), top_bar::NO_PHASE)));
        let from_bar = top_bar::show(ui, &self.seat, moment.or(is_away.then_some((date, 2))));
        let action = if is_away {
            self.show_the_wait(ui)
        } else if let Some(playback) = &mut self.playback {
            playback.show(ui, &self.seat, &mut self.table, settings)
        } else if self.replay.is_some() {
            self.replay.take_if(|replay| !replay.show(ui, &self.seat, &mut self.table));
            None
        } else {
            self.show_the_present(ui, settings)
        };
        action.or(from_bar)
    }

    /// While the game is away on its thread, or if that has failed.
    fn show_the_wait(&mut self, ui: &mut Ui) -> Option<Action> {
        let shown = side_panel::panel().show(ui, |ui| {
            if self.umpire.is_playing() {
                ui.label(theme::heading("The week is being worked out…"));
                ui.ctx().request_repaint();
                return None;
            }
            ui.label(theme::warning(
                "The week could not be worked out. The autosave has its start, with your orders.",
            ));
            ui.label(theme::aside(format!("The details are in {}", crash::details_file().display())));
            theme::wide_button(ui, "Open the autosave", true)
                .clicked()
                .then(|| Action::Ask(Request::Open(self.keeper.autosave.path().into())))
        });
        let tokens =
            self.umpires_seat.as_ref().map_or_else(|| tokens::of(&self.seat), |seat| seat.tokens.clone());
        self.table.watch(ui, &self.seat.view.board, &tokens, |_, _| ());
        shown.inner
    }

    fn run_playback(&mut self, ui: &Ui, settings: &Settings) {
        let Some(playback) = &mut self.playback else { return };
        let seconds = ui.input(|input| input.stable_dt.clamp(0.001, 0.2)) * settings.pace.rate();
        match playback.advance(seconds, &self.seat, &mut self.table) {
            Cue::Playing => ui.ctx().request_repaint(),
            Cue::Battle(index) => self.overlay = Some(Overlay::Battle(index)),
            Cue::Done => self.come_to_the_present(),
        }
    }

    fn show_the_present(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<Action> {
        let lesson = self
            .guide
            .as_mut()
            .and_then(|guide| guide.lesson(&self.seat, settings))
            .filter(|_| self.overlay.is_none());
        lesson.iter().for_each(|lesson| lesson.light_the_way(ui));
        let from_panel = side_panel::show(ui, &mut self.seat, &mut self.table.chart, &mut self.forms);
        let mut action = self.table.show(ui, &mut self.seat, settings).or(from_panel);
        if let Some(lesson) = lesson {
            let (room, goes_on) = lesson.show(ui, &mut self.table.chart);
            self.table.covered.push(room);
            if self.guide.take_if(|_| !goes_on).is_some() {
                settings.layer = Layer::default();
            }
        } else if self.news_is_open {
            let (room, from_news) =
                dispatches::news(ui, &self.seat, &mut self.table.chart, &mut self.news_is_open);
            self.table.covered.push(room);
            action = action.or(from_news);
        }
        action
    }

    /// Whose eyes are on the screen.
    fn viewer(&self) -> Viewer {
        if self.umpires_seat.is_some() { Viewer::Umpire } else { Viewer::of(self.seat.country) }
    }

    fn act(&mut self, action: Action, ui: &Ui, settings: &Settings) -> Option<Request> {
        let country = self.seat.country;
        let viewer = self.viewer();
        if let Err(refusal) = self.hand_in() {
            return Some(Request::Complain(refusal));
        }
        match action {
            Action::Ask(Request::Save) if self.umpire.is_playing() => self.is_save_wanted = true,
            Action::Ask(request) => return Some(request),
            Action::Open(overlay) => self.overlay = Some(overlay),
            Action::Accounts => {
                self.overlay = Some(Overlay::Accounts(Accounts::new(self.umpire.game()?.strengths(country))))
            }
            Action::Ending => self.overlay = Some(Overlay::Ending(self.umpire.game()?.strengths(country))),
            Action::Replay => (self.overlay, self.replay) = (None, Replay::of(self.umpire.game()?)),
            Action::Print => self.overlay = Some(Overlay::Print(PrintDialog::new(viewer))),
            Action::Players => self.overlay = Some(Overlay::Players(PlayersDialog::default())),
            Action::GoBack => {
                self.overlay = Some(Overlay::Earlier(self.keeper.earlier_turns(self.umpire.game()?)))
            }
            Action::EnterResult(decision) => {
                let reader = if viewer == Viewer::Umpire { decision.country } else { country };
                self.overlay =
                    ResultForm::new(decision, reader, self.umpire.game()?, self.keeper.autosave.home())
                        .map(|form| Overlay::Result(Box::new(form)));
            }
            Action::PrintBattles => return self.print_battles(settings.paper),
            Action::SendOrders { .. } if self.seat.is_by_post => return self.post_orders(),
            Action::SendOrders { until_news } => self.send_orders(until_news),
            Action::Answer(_, id, answer) if self.seat.is_by_post => {
                ui.ctx().copy_text(self.seat.note_answer(id, &answer))
            }
            Action::Answer(owner, id, answer) => self.trouble = self.answer(owner, id, answer).err(),
            Action::Amend(words) => self.trouble = self.amend(&words).err(),
            Action::NoteChange => self.keeper.note_change(),
            Action::PassTo(player) => self.seat_player(player),
            Action::TakeTheUmpiresSeat => {
                self.umpires_seat = Some(UmpiresSeat::new(self.umpire.game()?));
                self.is_handing_over = false;
                self.overlay = None;
            }
            Action::LeaveTheUmpiresSeat => self.leave_the_umpires_seat(),
        }
        None
    }
}
