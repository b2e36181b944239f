//! A campaign in the window: whose turn it is at the keyboard, what is on screen, and saving.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::{
    accounts::Accounts,
    archive::Archive,
    battle_report,
    charts::Strengths,
    dispatches, ending,
    guide::Guide,
    handover,
    letters::LetterDesk,
    levy::LevyForm,
    map_key,
    map_table::MapTable,
    playback::{Cue, Playback},
    regroup::RegroupDialog,
    replay::Replay,
    seat::Seat,
    side_panel, tokens, top_bar,
    umpire::Umpire,
};
use crate::{
    campaign::{self, Campaign, CountryId, RuleBook, Viewer},
    chart,
    files::Problem,
    rules::horse_and_musket::{
        Game, Step,
        decisions::{Answer, Question},
        pieces::Force,
    },
    window::{
        app::Request,
        chart_view::{ChartView, USUAL_SCALE},
        saves::Saves,
        settings::Settings,
        theme,
    },
};

/// What the panels ask of the session.
pub enum Action {
    SendOrders { until_news: bool },
    Answer(u32, Answer),
    Open(Overlay),
    Accounts,
    Ending,
    Replay,
    Ask(Request),
}

pub enum Overlay {
    Accounts(Accounts),
    Dispatches(Archive),
    Letters(LetterDesk),
    Regroup(RegroupDialog),
    /// By its place among the seat's reports.
    Battle(usize),
    MapKey,
    Ending(Strengths),
}

pub struct Session {
    pub umpire: Umpire,
    pub seat: Seat,
    /// The other players', as they last saw the war.
    other_seats: Vec<Seat>,
    table: MapTable,
    /// The countries played at this keyboard, and those whose orders are in.
    players: Vec<CountryId>,
    have_sent: Vec<CountryId>,
    /// One of them wants only one week played.
    is_one_week_wanted: bool,
    /// The screen is blank until the next player says that they are there.
    is_handing_over: bool,
    playback: Option<Playback>,
    replay: Option<Replay>,
    overlay: Option<Overlay>,
    levy: Option<LevyForm>,
    guide: Option<Guide>,
    news_is_open: bool,
    saves: Saves,
    path: Option<PathBuf>,
    autosave_path: PathBuf,
    has_changed: bool,
    trouble: Option<String>,
}

impl Session {
    pub fn new(game: Game, path: Option<PathBuf>, mut players: Vec<CountryId>, saves: Saves) -> Self {
        let seats = game.seats();
        if players.is_empty() {
            players.extend(seats.iter().filter(|it| it.seat == campaign::Seat::Player).map(|it| it.country));
        }
        // A campaign with no players is watched over the first country's shoulder.
        let seat = Seat::new(&game, players.first().copied().unwrap_or(seats[0].country));
        let name = format!("{}, {},", game.name(), seat.view.board.country(seat.country).name);
        let autosave_path = saves.autosave_for(&name, path.as_deref());
        let mut session = Self {
            table: MapTable::new(&seat.view),
            other_seats: players.iter().skip(1).map(|&country| Seat::new(&game, country)).collect(),
            umpire: Umpire::Ready(Box::new(game)),
            guide: Guide::for_seat(&seat),
            seat,
            is_handing_over: players.len() > 1,
            players,
            have_sent: Vec::new(),
            is_one_week_wanted: false,
            playback: None,
            replay: None,
            overlay: None,
            levy: None,
            news_is_open: false,
            saves,
            path: path.filter(|path| *path != autosave_path),
            autosave_path,
            has_changed: false,
            trouble: None,
        };
        session.look_at_the_army();
        session.seat_next_player();
        session
    }

    pub fn chart(&self) -> &ChartView {
        &self.table.chart
    }

    pub fn path(&self) -> Option<PathBuf> {
        self.path.clone()
    }

    pub fn suggested_name(&self) -> String {
        format!("{}, {}", self.seat.view.board.country(self.seat.country).name, self.seat.view.date)
    }

    pub fn save_to(&mut self, path: PathBuf) -> Result<(), Problem> {
        self.write(&path)?;
        self.seat.confirmation = Some(format!("Saved as {}.", path.display()));
        self.path = Some(path);
        Ok(())
    }

    pub fn autosave(&mut self) -> Result<(), Problem> {
        self.collect_the_week();
        let has_changed = self.has_changed || self.seat.sheet != self.seat.view.sheet;
        if has_changed && self.umpire.game().is_some() {
            self.write(&self.autosave_path.clone())
        } else {
            Ok(())
        }
    }

    fn write(&mut self, path: &Path) -> Result<(), Problem> {
        self.collect_the_week();
        self.hand_in();
        let game =
            self.umpire.game().ok_or_else(|| Problem::new(path.display(), "the campaign has been lost"))?;
        self.saves.write(path, &game.to_save())?;
        (self.seat.view.sheet, self.has_changed) = (self.seat.sheet.clone(), false);
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<Request> {
        if self.umpire.has_finished() {
            self.collect_the_week();
        }
        if self.is_handing_over {
            self.is_handing_over = !handover::show(ui, &self.seat);
            return None;
        }
        if self.overlay.is_none() {
            self.run_playback(ui, settings);
        }
        let moment = self
            .playback
            .as_ref()
            .map(|playback| playback.moment(&self.seat).unwrap_or((self.seat.view.date, 10)));
        let moment = moment.or(self.replay.as_ref().map(|replay| (replay.date(), 13)));
        let mut action = top_bar::show(
            ui,
            &self.seat,
            moment.or(self.umpire.is_playing().then_some((self.seat.view.date, 2))),
        );
        if self.umpire.is_playing() {
            side_panel::panel().show(ui, |ui| ui.label(theme::heading("The week is being worked out…")));
            self.table.watch(ui, &self.seat.view.board, &tokens::of(&self.seat), |_, _| ());
            ui.ctx().request_repaint();
        } else if let Some(playback) = &mut self.playback {
            playback.show(ui, &self.seat, &mut self.table, settings);
        } else if self.replay.is_some() {
            self.replay.take_if(|replay| !replay.show(ui, &self.seat.view.board, &mut self.table));
        } else {
            action = self.show_the_present(ui, settings).or(action);
        }
        let (seat, chart) = (&mut self.seat, &mut self.table.chart);
        let closed = self.overlay.take_if(|overlay| match overlay {
            Overlay::Accounts(accounts) => !accounts.show(ui, seat, chart),
            Overlay::Dispatches(archive) => !archive.show(ui, seat, chart, &mut action),
            Overlay::Letters(desk) => !desk.show(ui, seat),
            Overlay::Regroup(dialog) => !dialog.show(ui, seat),
            Overlay::Battle(index) => !battle_report::show(ui, seat, *index),
            Overlay::MapKey => !map_key::show(ui, seat),
            Overlay::Ending(strengths) => !ending::show(ui, seat, strengths, &mut action),
        });
        if action.is_some() || closed.is_some() {
            ui.ctx().request_repaint();
        }
        action.and_then(|action| self.act(action)).or_else(|| self.trouble.take().map(Request::Complain))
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
        let from_panel = side_panel::show(ui, &mut self.seat, &mut self.table.chart, &mut self.levy);
        let mut action = self.table.show(ui, &mut self.seat, settings).or(from_panel);
        if let Some(lesson) = lesson {
            let (room, goes_on) = lesson.show(ui, &mut self.table.chart);
            self.table.covered.push(room);
            self.guide.take_if(|_| !goes_on);
        } else if self.news_is_open {
            let (room, from_news) =
                dispatches::news(ui, &self.seat, &mut self.table.chart, &mut self.news_is_open);
            self.table.covered.push(room);
            action = action.or(from_news);
        }
        action
    }

    fn act(&mut self, action: Action) -> Option<Request> {
        let country = self.seat.country;
        match action {
            Action::Ask(request) => return Some(request),
            Action::Open(overlay) => self.overlay = Some(overlay),
            Action::Accounts => {
                self.overlay = Some(Overlay::Accounts(Accounts::new(self.umpire.game()?.strengths(country))))
            }
            Action::Ending => self.overlay = Some(Overlay::Ending(self.umpire.game()?.strengths(country))),
            Action::Replay => (self.overlay, self.replay) = (None, Replay::of(self.umpire.game()?)),
            Action::SendOrders { until_news } => {
                self.hand_in();
                self.have_sent.push(country);
                self.is_one_week_wanted |= !until_news;
                if self.player_to_write_orders().is_some() {
                    self.seat_next_player();
                } else {
                    self.play(!self.is_one_week_wanted);
                }
            }
            Action::Answer(id, answer) => {
                let game = self.umpire.game()?;
                if let Err(refusal) = game.answer(country, id, answer) {
                    return Some(Request::Complain(refusal.to_string()));
                }
                (self.has_changed, self.levy) = (true, None);
                if game.waiting(Viewer::Umpire).is_empty() {
                    self.play(false);
                } else {
                    self.seat_next_player();
                }
            }
        }
        None
    }

    fn hand_in(&mut self) {
        if let Some(game) = self.umpire.game().filter(|_| self.seat.sheet != self.seat.view.sheet) {
            self.has_changed = true;
            self.trouble =
                game.hand_in(self.seat.country, self.seat.sheet.clone()).err().map(|it| it.to_string());
        }
    }

    fn play(&mut self, until_news: bool) {
        self.have_sent.clear();
        self.is_one_week_wanted = false;
        self.umpire.play(until_news, self.saves.clone(), self.autosave_path.clone());
    }

    /// Takes the game back from its thread, waiting if need be.
    pub fn collect_the_week(&mut self) {
        if let Some(outcome) = self.umpire.collect() {
            (self.has_changed, self.trouble) = (outcome.is_err(), outcome.err());
            self.seat_next_player();
        }
    }

    fn player_to_write_orders(&mut self) -> Option<CountryId> {
        let view = self.umpire.game()?.view(Viewer::Country(self.seat.country));
        let is_due = |player: &CountryId| {
            view.step == Step::Orders && !self.have_sent.contains(player) && !view.war.is_out(*player)
        };
        self.players.iter().copied().find(is_due)
    }

    /// Gives the screen to whoever is needed next: the present player first, if they have more to decide.
    fn seat_next_player(&mut self) {
        let (present, writing) = (self.seat.country, self.player_to_write_orders());
        let Some(game) = self.umpire.game() else { return };
        let must_decide = |player: &CountryId| !game.view(Viewer::Country(*player)).decisions.is_empty();
        let country = [present].into_iter().chain(self.players.iter().copied()).find(must_decide).or(writing);
        let next = self.other_seats.iter_mut().find(|seat| Some(seat.country) == country);
        let is_another = next.map(|next| std::mem::swap(next, &mut self.seat)).is_some();
        let (before, seen) = (tokens::of(&self.seat), self.seat.reports.len());
        self.seat.catch_up(game);
        self.table.clear();
        if is_another {
            self.is_handing_over = true;
            self.look_at_the_army();
        }
        self.playback = Some(Playback::new(before, &self.seat.reports, seen));
    }

    fn come_to_the_present(&mut self) {
        self.playback = None;
        self.news_is_open = !dispatches::headlines(&self.seat).is_empty()
            && self.seat.view.decisions.is_empty()
            && self.seat.view.date > self.seat.view.board.start;
        if let Some(Question::Force(dilemma)) = self.seat.view.decisions.first().map(|it| it.question.clone())
        {
            self.seat.select(Some(dilemma.force));
            self.table.chart.reveal(dilemma.hex);
        }
        if self.seat.view.step == Step::Over {
            self.act(Action::Ending);
        }
    }

    fn look_at_the_army(&mut self) {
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
