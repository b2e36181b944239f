//! A campaign in the window: whose turn it is at the keyboard, playing the week, and saving.

use std::{path::PathBuf, thread::JoinHandle};

use egui::Ui;

use super::{
    armies, dispatches, dispatches::Archive, ending, letters::LetterDesk, levy::LevyForm, map_table,
    regroup::RegroupDialog, seat::Seat, side_panel, top_bar,
};
use crate::{
    campaign::{self, Campaign, CountryId, RuleBook, Umpiring, Viewer, Weight},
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
        theme,
    },
};

/// What the panels ask of the session.
pub enum Action {
    SendOrders { until_news: bool },
    Answer(u32, Answer),
    Open(Overlay),
    Ask(Request),
}

pub enum Overlay {
    Armies,
    Dispatches(Archive),
    Letters(LetterDesk),
    Regroup(RegroupDialog),
    Ending,
}

/// The game is away on another thread while a week is worked out.
enum Umpire {
    Ready(Box<Game>),
    Playing(JoinHandle<(Box<Game>, Result<(), Problem>)>),
    /// The thread failed. The last autosave is all that is left.
    Lost,
}

pub struct Session {
    umpire: Umpire,
    pub seat: Seat,
    chart: ChartView,
    /// The countries played at this keyboard, and those whose orders are in.
    players: Vec<CountryId>,
    have_sent: Vec<CountryId>,
    /// One of them wants only one week played.
    is_one_week_wanted: bool,
    /// The screen is blank until the next player says that they are there.
    is_handing_over: bool,
    /// Where the journal stood when orders were last sent.
    bookmark: Option<usize>,
    overlay: Option<Overlay>,
    levy: Option<LevyForm>,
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
        let seat = Seat::new(&game, players.first().copied().unwrap_or(seats[0].country), None);
        let autosave_path = saves.autosave_for(
            &format!("{}, {},", game.name(), seat.view.board.country(seat.country).name),
            path.as_deref(),
        );
        let mut session = Self {
            chart: ChartView::new(&seat.view.board.map, Game::scene(&seat.view)),
            umpire: Umpire::Ready(Box::new(game)),
            seat,
            is_handing_over: players.len() > 1,
            players,
            have_sent: Vec::new(),
            is_one_week_wanted: false,
            bookmark: None,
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
        &self.chart
    }

    pub fn path(&self) -> Option<PathBuf> {
        self.path.clone()
    }

    pub fn suggested_name(&self) -> String {
        format!("{}, {}", self.seat.view.board.country(self.seat.country).name, self.seat.view.date)
    }

    pub fn save_to(&mut self, path: PathBuf) -> Result<(), Problem> {
        self.write(&path.clone())?;
        self.seat.confirmation = Some(format!("Saved as {}.", path.display()));
        self.path = Some(path);
        Ok(())
    }

    pub fn autosave(&mut self) -> Result<(), Problem> {
        self.collect_the_week();
        let has_changed = self.has_changed || self.seat.sheet != self.seat.view.sheet;
        if has_changed && !matches!(self.umpire, Umpire::Lost) {
            self.write(&self.autosave_path.clone())
        } else {
            Ok(())
        }
    }

    fn write(&mut self, path: &std::path::Path) -> Result<(), Problem> {
        self.collect_the_week();
        self.hand_in();
        let Umpire::Ready(game) = &self.umpire else {
            return Err(Problem::new(path.display(), "the campaign has been lost"));
        };
        self.saves.write(path, &game.to_save())?;
        (self.seat.view.sheet, self.has_changed) = (self.seat.sheet.clone(), false);
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        match &self.umpire {
            Umpire::Playing(thread) if thread.is_finished() => self.collect_the_week(),
            Umpire::Playing(_) => ui.ctx().request_repaint(),
            Umpire::Ready(_) | Umpire::Lost => {}
        }
        if self.is_handing_over {
            self.is_handing_over = !handover(ui, &self.seat);
            return None;
        }
        let is_ready = matches!(self.umpire, Umpire::Ready(_));
        let from_bar = top_bar::show(ui, &self.seat);
        let from_panel = side_panel::show(ui, &mut self.seat, &mut self.chart, &mut self.levy, is_ready);
        let from_map = map_table::show(ui, &mut self.seat, &mut self.chart);
        self.news_is_open = self.news_is_open && dispatches::news(ui, &self.seat, &mut self.chart);
        let mut request = None;
        self.overlay.take_if(|overlay| match overlay {
            Overlay::Armies => !armies::show(ui, &mut self.seat, &mut self.chart),
            Overlay::Dispatches(archive) => !archive.show(ui, &self.seat, &mut self.chart),
            Overlay::Letters(desk) => !desk.show(ui, &mut self.seat),
            Overlay::Regroup(dialog) => !dialog.show(ui, &mut self.seat),
            Overlay::Ending => !ending::show(ui, &self.seat, &mut request),
        });
        if let Some(action) =
            from_bar.or(from_panel).or(from_map).filter(|_| is_ready || matches!(self.umpire, Umpire::Lost))
        {
            request = self.act(action);
            ui.ctx().request_repaint();
        }
        request.or_else(|| self.trouble.take().map(Request::Complain))
    }

    fn act(&mut self, action: Action) -> Option<Request> {
        match action {
            Action::Ask(request) => return Some(request),
            Action::Open(overlay) => self.overlay = Some(overlay),
            Action::SendOrders { until_news } => {
                self.hand_in();
                self.have_sent.push(self.seat.country);
                self.is_one_week_wanted |= !until_news;
                if self.player_to_write_orders().is_some() {
                    self.seat_next_player();
                } else {
                    self.play(!self.is_one_week_wanted);
                }
            }
            Action::Answer(id, answer) => {
                let Umpire::Ready(game) = &mut self.umpire else { return None };
                if let Err(refusal) = game.answer(self.seat.country, id, answer) {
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
        if let Umpire::Ready(game) = &mut self.umpire
            && self.seat.sheet != self.seat.view.sheet
        {
            self.has_changed = true;
            self.trouble =
                game.hand_in(self.seat.country, self.seat.sheet.clone()).err().map(|it| it.to_string());
        }
    }

    fn play(&mut self, until_news: bool) {
        let Umpire::Ready(mut game) = std::mem::replace(&mut self.umpire, Umpire::Lost) else { return };
        if self.seat.is_writing_orders() {
            self.bookmark = Some(game.bookmark());
        }
        self.have_sent.clear();
        self.is_one_week_wanted = false;
        let (saves, path) = (self.saves.clone(), self.autosave_path.clone());
        self.umpire = Umpire::Playing(std::thread::spawn(move || {
            if until_news {
                game.play_until_news(Umpiring::default())
            } else {
                game.play(Umpiring::default())
            };
            let saved = saves.write(&path, &game.to_save());
            (game, saved)
        }));
    }

    /// Takes the game back from its thread, waiting if need be.
    pub fn collect_the_week(&mut self) {
        match std::mem::replace(&mut self.umpire, Umpire::Lost) {
            Umpire::Playing(thread) => {
                let Ok((game, saved)) = thread.join() else {
                    self.trouble = Some(
                        "The week could not be worked out. Load the autosave to go back to its start.".into(),
                    );
                    return;
                };
                (self.umpire, self.has_changed) = (Umpire::Ready(game), saved.is_err());
                self.trouble = saved.err().map(|problem| format!("The autosave failed.\n\n{problem}"));
                self.seat_next_player();
            }
            other => self.umpire = other,
        }
    }

    fn player_to_write_orders(&self) -> Option<CountryId> {
        let Umpire::Ready(game) = &self.umpire else { return None };
        let view = game.view(Viewer::Country(self.seat.country));
        let is_due = |player: &CountryId| {
            view.step == Step::Orders && !self.have_sent.contains(player) && !view.war.is_out(*player)
        };
        self.players.iter().copied().find(is_due)
    }

    /// Gives the screen to whoever is needed next: the present player first, if they have more to decide.
    fn seat_next_player(&mut self) {
        let Umpire::Ready(game) = &self.umpire else { return };
        let present = self.seat.country;
        let must_decide = |player: &CountryId| !game.view(Viewer::Country(*player)).decisions.is_empty();
        let deciding = [present].into_iter().chain(self.players.iter().copied()).find(must_decide);
        let country = deciding.or(self.player_to_write_orders()).unwrap_or(present);
        let (selected, seen) = (self.seat.selected().map(Force::id), self.seat.dispatches.len());
        self.seat = Seat::new(game, country, self.bookmark);
        self.chart.set_politics(Game::scene(&self.seat.view));
        let is_unseen = |(index, _): &(usize, _)| country != present || *index >= seen;
        let news = dispatches::headlines(&self.seat, &self.chart)
            .filter(is_unseen)
            .map(|(_, it)| it)
            .max_by_key(|it| it.weight);
        let (has_news, scene_of_news) =
            (news.is_some(), news.filter(|it| it.weight == Weight::Grave).and_then(|it| it.place));
        self.news_is_open = has_news;
        if country == present {
            self.seat.select(selected);
        } else {
            self.is_handing_over = true;
            self.look_at_the_army();
        }
        let mut focus = scene_of_news;
        if let Some(Question::Force(dilemma)) = self.seat.view.decisions.first().map(|it| it.question.clone())
        {
            self.seat.select(Some(dilemma.force));
            focus = Some(dilemma.hex);
        }
        if let Some(hex) = focus {
            self.chart.reveal_beside(hex, if has_news { dispatches::NEWS_WIDTH } else { 0.0 });
        }
        self.overlay = (self.seat.view.step == Step::Over).then_some(Overlay::Ending);
    }

    fn look_at_the_army(&mut self) {
        let centres: Vec<_> = self.seat.field_forces().map(|force| chart::centre(force.hex())).collect();
        let sum = centres.iter().copied().reduce(|a, b| a + b);
        let anything = self.seat.forces.first().map(|force| chart::centre(force.hex()));
        if let Some(focus) = sum.map(|sum| sum * (1.0 / centres.len() as f32)).or(anything) {
            self.chart.look_at(focus, USUAL_SCALE);
        }
        let largest = self.seat.field_forces().max_by_key(|force| force.points()).map(Force::id);
        self.seat.select(largest);
    }
}

/// Covers everything. Returns whether the player has arrived.
fn handover(ui: &mut Ui, seat: &Seat) -> bool {
    let name = &seat.view.board.country(seat.country).name;
    let panel = egui::CentralPanel::no_frame().frame(theme::panel());
    let has_arrived = panel.show(ui, |ui| {
        let middle = egui::Rect::from_center_size(ui.max_rect().center(), egui::vec2(420.0, 180.0));
        ui.scope_builder(
            egui::UiBuilder::new().max_rect(middle).layout(egui::Layout::top_down(egui::Align::Center)),
            |ui| {
                ui.label(theme::heading(format!("Over to {name}")).size(38.0));
                ui.label(theme::aside("The other players should look away."));
                ui.add_space(16.0);
                theme::wide_button(ui, &format!("{name} is at the keyboard"), true).clicked()
            },
        )
    });
    has_arrived.inner.inner
}
