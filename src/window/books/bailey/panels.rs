//! The Horse & Musket panels, as the session sees them.

use egui::Ui;

use super::actions::Action;
use super::dialogs::Overlay;
use super::guide::Guide;
use super::map_orders::MapOrders;
use super::players::PlayersDialog;
use super::seat::Seat;
use super::side_panel::{self, Forms};
use super::umpires_seat::UmpiresSeat;
use super::{dispatches, layers, top_bar};
use crate::campaign::{Dispatch, Frame, Host, Viewer};
use crate::chart::{self, Scene};
use crate::rules::bailey::calendar::WEEKS_IN_SEASON;
use crate::rules::bailey::decisions::Question;
use crate::rules::bailey::pieces::Force;
use crate::rules::bailey::{Game, PHASES, Step, View, counters, frames};
use crate::window::chart_view::{ChartView, USUAL_SCALE};
use crate::window::map_view::CounterLayout;
use crate::window::session::{BookPanels, BookStyle, Keyboard, Moment, SessionParts, SessionRequest};
use crate::window::settings::{Layer, Settings};
use crate::window::theme;

pub const STYLE: BookStyle = BookStyle {
    phases: &PHASES,
    turn: "week",
    side_panel_width: theme::SIDE_PANEL_WIDTH,
    counter_layout: CounterLayout::Piles,
    layers: layers::OFFERED,
    has_a_map_key: true,
    has_an_umpires_seat: true,
    passes_by_button: false,
};
/// When a player sits down, the view takes in the forces within this many hexes of the largest.
const NEAR_THE_MAIN_ARMY: u32 = 10;

/// The panels in which the players and the umpire of a Horse & Musket campaign give their orders.
pub struct BaileyPanels {
    /// The player at the keyboard.
    pub seat: Seat,
    /// The other players at this keyboard, as they last saw the war.
    other_seats: Vec<Seat>,
    pub(super) umpires_seat: Option<UmpiresSeat>,
    map_orders: MapOrders,
    /// At least one of the players has asked for a single week, and not to play on until there is news.
    pub(super) is_one_week_wanted: bool,
    pub(super) overlay: Option<Overlay>,
    pub(super) forms: Forms,
    guide: Option<Guide>,
    is_the_news_open: bool,
}

impl BaileyPanels {
    pub fn new(host: &Host, keyboard: &Keyboard) -> Self {
        let seat = Seat::new(host.under(), keyboard.country);
        Self {
            other_seats: keyboard.company().map(|country| Seat::new(host.under(), country)).collect(),
            guide: Guide::for_seat(&seat),
            seat,
            umpires_seat: None,
            map_orders: MapOrders::default(),
            is_one_week_wanted: false,
            overlay: None,
            forms: Forms::default(),
            is_the_news_open: false,
        }
    }

    /// The umpire's view if the umpire has the keyboard, and otherwise the player's.
    pub(super) fn view(&self) -> &View {
        self.umpires_seat.as_ref().map_or(&self.seat.view, |umpire| &umpire.view)
    }

    fn show_to_the_player(&mut self, ui: &mut Ui, parts: &mut SessionParts) -> Option<Action> {
        let lesson = self.guide.as_mut().and_then(|guide| guide.lesson(&self.seat, parts.settings));
        let lesson = lesson.filter(|_| self.overlay.is_none());
        if let Some(lesson) = &lesson {
            lesson.light_the_way(ui);
        }
        let map = &mut *parts.map;
        let from_the_panel = side_panel::show(ui, &mut self.seat, &mut map.chart, &mut self.forms);
        let action = self.map_orders.show(ui, &mut self.seat, map).or(from_the_panel);
        if let Some(lesson) = lesson {
            let (room, goes_on) = lesson.show(ui, &mut map.chart);
            map.covered.push(room);
            if !goes_on {
                self.guide = None;
                parts.settings.layer = Settings::default().layer;
            }
        } else if self.is_the_news_open {
            let (room, from_the_news) =
                dispatches::news(ui, &self.seat, &mut map.chart, &mut self.is_the_news_open);
            map.covered.push(room);
            return action.or(from_the_news);
        }
        action
    }
}

impl BookPanels for BaileyPanels {
    fn style(&self) -> BookStyle {
        STYLE
    }

    fn manual(&self) -> Vec<(&'static str, String)> {
        super::manual(&self.seat.view.board.tables)
    }

    fn catch_up(&mut self, host: &mut Host, keyboard: &Keyboard) -> Vec<Frame> {
        let game = host.under::<Game>();
        if keyboard.is_umpire {
            self.umpires_seat.get_or_insert_with(|| UmpiresSeat::new(game)).catch_up(game);
            return Vec::new();
        }
        self.umpires_seat = None;
        let country = keyboard.country;
        if country != self.seat.country {
            let known = self.other_seats.iter().position(|seat| seat.country == country);
            let next = known.map_or_else(|| Seat::new(game, country), |index| self.other_seats.remove(index));
            self.other_seats.push(std::mem::replace(&mut self.seat, next));
            self.forms = Forms::default();
        }
        let seat = &mut self.seat;
        let before = counters::picture(&seat.view, &seat.forces);
        let already_seen = seat.reports.len();
        seat.catch_up(game);
        seat.company = keyboard.company().collect();
        seat.is_last_to_write = keyboard.company().all(|player| game.has_sent_orders(player));
        self.map_orders = MapOrders::default();
        frames::of(&seat.view.board, country, before, &seat.reports[already_seen..])
    }

    fn look_about(&mut self, chart: &mut ChartView) {
        let armies = || self.seat.field_forces().filter(|force| !force.craft.is_vessel());
        let largest = armies().max_by_key(|force| force.points());
        if let Some(main) = largest.or(self.seat.forces.first()).map(Force::hex) {
            let near = armies().map(Force::hex).filter(|hex| main.distance(*hex) <= NEAR_THE_MAIN_ARMY);
            let points: Vec<_> = near.chain([main]).map(chart::centre).collect();
            let sum = points.iter().fold(chart::Point::default(), |sum, &point| sum + point);
            chart.look_at(sum * (1.0 / points.len() as f32), USUAL_SCALE);
        }
        // The guide begins by teaching how to select.
        self.seat.select(largest.map(Force::id).filter(|_| self.guide.is_none()));
    }

    fn arrive(&mut self, host: &Host, chart: &mut ChartView) {
        if self.umpires_seat.is_some() {
            return;
        }
        let view = &self.seat.view;
        let question = view.decisions.iter().chain(&view.battles).next().map(|it| it.question.clone());
        self.is_the_news_open = question.is_none()
            && view.date > view.board.start
            && !dispatches::headlines(&self.seat).is_empty();
        if view.step == Step::Over {
            self.overlay = Some(Overlay::Ending(host.under::<Game>().strengths(self.seat.country)));
        }
        match question {
            Some(Question::Force(dilemma)) => {
                self.seat.select(Some(dilemma.force));
                chart.reveal(dilemma.hex);
            }
            Some(Question::Battle(engagement)) => chart.point_out(engagement.hex),
            _ => {}
        }
    }

    fn hand_in(&mut self, host: &mut Host) -> Result<(), String> {
        let seat = &mut self.seat;
        if seat.sheet != seat.view.sheet {
            host.change_under(|game: &mut Game| game.hand_in(seat.country, seat.sheet.clone()))
                .map_err(|refusal| format!("The orders cannot be taken: {refusal}."))?;
            seat.view.sheet = seat.sheet.clone();
        }
        Ok(())
    }

    fn moment(&self) -> Moment {
        let view = self.view();
        Moment { date: view.date.to_string().into(), phase: Some(frames::phase_name(view.step.resting_in())) }
    }

    fn date_in_full(&self, date: &str) -> String {
        format!("{date} of {WEEKS_IN_SEASON}")
    }

    fn standing(&self, ui: &mut Ui, frame: Option<&Frame>) {
        // The present standing would give away how the playback ends.
        if frame.is_none() {
            top_bar::standing(ui, &self.seat);
        }
    }

    fn links(&mut self, ui: &mut Ui, host: &Host) {
        if let Some(overlay) = top_bar::links(ui, host.under(), self.seat.country) {
            self.overlay = Some(overlay);
        }
    }

    fn show(&mut self, ui: &mut Ui, parts: &mut SessionParts) -> Option<SessionRequest> {
        let action = match &mut self.umpires_seat {
            Some(umpire) => umpire.show(ui, parts),
            None => self.show_to_the_player(ui, parts),
        };
        self.act(action?, ui, parts)
    }

    fn revision(&self) -> u64 {
        self.seat.revision
    }

    fn wash(&self, layer: Layer) -> Option<Scene> {
        Some(layers::scene(layer, &self.seat))
    }

    fn has_a_dialog(&self) -> bool {
        self.overlay.is_some()
    }

    fn show_dialog(&mut self, ui: &Ui, parts: &mut SessionParts) -> Option<SessionRequest> {
        let action = self.show_the_overlay(ui, parts)?;
        self.act(action, ui, parts)
    }

    fn close_dialog(&mut self) {
        self.overlay = None;
    }

    fn open_players(&mut self) {
        self.overlay = Some(Overlay::Players(PlayersDialog::default()));
    }

    fn open_map_key(&mut self) {
        self.overlay = Some(Overlay::MapKey);
    }

    fn open_battle_report(&mut self, host: &Host, battle: &Dispatch) {
        // The replay tells of battles as the umpire saw them.
        let from_the_replay = || Overlay::battle(&host.under::<Game>().reports(Viewer::Umpire, 0), battle);
        self.overlay =
            Overlay::battle(&self.seat.reports, battle).or_else(|| host.is_over().then(from_the_replay)?);
    }
}
