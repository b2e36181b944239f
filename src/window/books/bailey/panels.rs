//! The Horse & Musket implementation of `RuleBookPanels`, through which a session shows this rule book.

use egui::Ui;

use super::actions::PanelAction;
use super::aims::ScoreCaption;
use super::battle_report::BattleReport;
use super::battle_view::BattleUnderWay;
use super::dialogs::ActiveCampaignDialog;
use super::ending::EndingDialog;
use super::guide::TutorialGuide;
use super::map_orders::MouseRouteTool;
use super::player_state::PlayerUiState;
use super::players::PlayersDialog;
use super::side_panel::{self, LevyAndBattleForms};
use super::umpires_seat::UmpirePanels;
use super::{layers, top_bar};
use crate::campaign::{Dispatch, Host, PlaybackFrame, Viewer};
use crate::chart::{self, MapDrawingLayer};
use crate::rules::bailey::battlefield::BattleStory;
use crate::rules::bailey::calendar::WEEKS_IN_SEASON;
use crate::rules::bailey::decisions::DecisionSubject;
use crate::rules::bailey::dispatches::DispatchWithAnimation;
use crate::rules::bailey::pieces::Force;
use crate::rules::bailey::{Game, PHASES, View, WeekStep, frames};
use crate::window::chart_view::{MapCamera, USUAL_SCALE};
use crate::window::map_view::CounterStyle;
use crate::window::session::{
    BorrowedSessionParts, DateAndPhase, HotseatState, RuleBookPanels, RuleBookUiOptions, SessionRequest,
};
use crate::window::settings::{Settings, TintLayer};
use crate::window::theme;

pub const STYLE: RuleBookUiOptions = RuleBookUiOptions {
    phases: &PHASES,
    turn: "week",
    side_panel_width: theme::SIDE_PANEL_WIDTH,
    counter_style: CounterStyle::MANY,
    layers: layers::OFFERED,
    has_a_map_key: true,
    has_an_umpires_seat: true,
    passes_by_button: false,
};
/// A player's first view of the map centres on the armies within this many hexes of their largest.
const NEAR_THE_MAIN_ARMY: u32 = 10;

/// The panels in which the players and the umpire of a Horse & Musket campaign give their orders.
pub struct HorseAndMusketPanels {
    /// The player at the keyboard.
    pub player: PlayerUiState,
    /// The state of each other player at this keyboard, as it was when that player last had the keyboard.
    other_players: Vec<PlayerUiState>,
    pub(super) umpire: Option<UmpirePanels>,
    map_orders: MouseRouteTool,
    /// Whether any player at this keyboard asked to play just one week, and not to play on until there is news.
    pub(super) is_one_week_wanted: bool,
    pub(super) dialog: Option<ActiveCampaignDialog>,
    pub(super) forms: LevyAndBattleForms,
    guide: Option<TutorialGuide>,
    /// The latest battle in which the player has been asked for a plan or about the reserve.
    battle: Option<BattleUnderWay>,
    /// The score as it stood before the weeks that are being played back, since the new one would give them away.
    earlier_score: ScoreCaption,
}

impl HorseAndMusketPanels {
    pub fn new(host: &Host, keyboard: &HotseatState) -> Self {
        let player = PlayerUiState::new(host.under(), keyboard.country);
        Self {
            other_players: keyboard
                .company()
                .map(|country| PlayerUiState::new(host.under(), country))
                .collect(),
            guide: TutorialGuide::for_player(&player),
            player,
            umpire: None,
            map_orders: MouseRouteTool::default(),
            is_one_week_wanted: false,
            dialog: None,
            forms: LevyAndBattleForms::default(),
            battle: None,
            earlier_score: ScoreCaption::default(),
        }
    }

    /// The umpire's view if the umpire has the keyboard, and otherwise the player's.
    pub(super) fn view(&self) -> &View {
        self.umpire.as_ref().map_or(&self.player.view, |umpire| &umpire.view)
    }

    fn show_to_the_player(&mut self, ui: &mut Ui, parts: &mut BorrowedSessionParts) -> Option<PanelAction> {
        let is_reading_the_aims = matches!(self.dialog, Some(ActiveCampaignDialog::Aims));
        let lesson = self
            .guide
            .as_mut()
            .and_then(|guide| guide.lesson(&self.player, parts.settings, is_reading_the_aims));
        let lesson = lesson.filter(|_| self.dialog.is_none());
        if let Some(lesson) = &lesson {
            lesson.highlight_button(ui);
        }
        let map = &mut *parts.map;
        let from_the_panel =
            side_panel::show(ui, &mut self.player, &mut map.chart, &mut self.forms, parts.settings);
        self.battle = BattleUnderWay::follow(self.battle.take(), &self.player, parts.settings);
        let from_the_map = match self.battle.as_mut().filter(|battle| battle.is_asking) {
            Some(battle) => {
                battle.show(ui, parts.settings);
                None
            }
            None => self.map_orders.show(ui, &mut self.player, map),
        };
        let selected = self.player.selected().map(|force| force.id().into());
        if lesson.is_some_and(|lesson| !lesson.show(ui, map, selected)) {
            self.guide = None;
            parts.settings.layer = Settings::default().layer;
        }
        from_the_map.or(from_the_panel)
    }
}

impl RuleBookPanels for HorseAndMusketPanels {
    fn style(&self) -> RuleBookUiOptions {
        STYLE
    }

    fn manual(&self) -> Vec<(&'static str, String)> {
        super::manual(&self.player.view.board.tables)
    }

    fn catch_up(&mut self, host: &mut Host, keyboard: &HotseatState) -> Vec<PlaybackFrame> {
        let game = host.under::<Game>();
        if keyboard.is_umpire {
            self.umpire.get_or_insert_with(|| UmpirePanels::new(game)).catch_up(game);
            return Vec::new();
        }
        self.umpire = None;
        let country = keyboard.country;
        if country != self.player.country {
            let known = self.other_players.iter().position(|player| player.country == country);
            let next = known
                .map_or_else(|| PlayerUiState::new(game, country), |index| self.other_players.remove(index));
            self.other_players.push(std::mem::replace(&mut self.player, next));
            self.forms = LevyAndBattleForms::default();
            self.battle = None;
        }
        let player = &mut self.player;
        let before = player.picture();
        let already_seen = player.reports.len();
        self.earlier_score = ScoreCaption::of(&player.view, Some(country));
        player.catch_up(game);
        player.other_countries = keyboard.company().collect();
        player.is_last_to_write = keyboard.company().all(|other| game.has_sent_orders(other));
        self.map_orders = MouseRouteTool::default();
        frames::of(&player.view.board, country, before, &player.reports[already_seen..])
    }

    fn look_about(&mut self, chart: &mut MapCamera) {
        let armies = || self.player.field_forces().filter(|force| !force.craft.is_vessel());
        let largest = armies().max_by_key(|force| force.points());
        if let Some(main) = largest.or(self.player.forces.first()).map(Force::hex) {
            let near = armies().map(Force::hex).filter(|hex| main.distance(*hex) <= NEAR_THE_MAIN_ARMY);
            let points: Vec<_> = near.chain([main]).map(chart::centre).collect();
            let sum = points.iter().fold(chart::Point::default(), |sum, &point| sum + point);
            chart.look_at(sum * (1.0 / points.len() as f32), USUAL_SCALE);
        }
        // The guide's first lesson teaches how to select a force, so with the guide nothing starts selected.
        self.player.select(largest.map(Force::id).filter(|_| self.guide.is_none()));
    }

    fn arrive(&mut self, host: &Host, chart: &mut MapCamera) {
        if self.umpire.is_some() {
            return;
        }
        let view = &self.player.view;
        let question = view.decisions.iter().chain(&view.battles).next().map(|it| it.question.clone());
        if view.step == WeekStep::Over {
            self.dialog = Some(ActiveCampaignDialog::Ending(EndingDialog::new(
                host.under::<Game>().strengths(self.player.country),
            )));
        }
        match question {
            Some(DecisionSubject::Force(dilemma)) => {
                self.player.select(Some(dilemma.force));
                chart.reveal(dilemma.hex);
            }
            Some(DecisionSubject::Battle(engagement)) => chart.point_out(engagement.hex),
            _ => {}
        }
    }

    fn hand_in(&mut self, host: &mut Host) -> Result<(), String> {
        let player = &mut self.player;
        if player.sheet != player.view.sheet {
            host.change_under(|game: &mut Game| game.hand_in(player.country, player.sheet.clone()))
                .map_err(|refusal| format!("The orders cannot be taken: {refusal}."))?;
            player.view.sheet = player.sheet.clone();
        }
        Ok(())
    }

    fn moment(&self) -> DateAndPhase {
        let view = self.view();
        let phase = match view.decisions.first().map(|it| &it.question) {
            Some(DecisionSubject::Muster(_)) => "Muster",
            Some(DecisionSubject::Event(_)) => "An event",
            _ => frames::phase_name(view.step.resting_in()),
        };
        DateAndPhase { date: view.date.to_string().into(), phase: Some(phase) }
    }

    fn date_in_full(&self, date: &str) -> String {
        format!("{date} of {WEEKS_IN_SEASON}")
    }

    fn standing(&mut self, ui: &mut Ui, frame: Option<&PlaybackFrame>) {
        if frame.is_some() {
            ui.add_enabled_ui(false, |ui| self.earlier_score.show(ui));
            return;
        }
        let view = self.view();
        let country = Some(self.player.country).filter(|_| self.umpire.is_none());
        let is_clicked = ScoreCaption::of(view, country).show(ui);
        top_bar::weather(ui, view);
        if is_clicked {
            self.dialog = Some(ActiveCampaignDialog::Aims);
        }
    }

    fn links(&mut self, ui: &mut Ui, host: &Host) {
        if let Some(dialog) = top_bar::links(ui, host.under(), self.player.country) {
            self.dialog = Some(dialog);
        }
    }

    fn show(&mut self, ui: &mut Ui, parts: &mut BorrowedSessionParts) -> Option<SessionRequest> {
        let action = match &mut self.umpire {
            Some(umpire) => umpire.show(ui, parts),
            None => self.show_to_the_player(ui, parts),
        };
        self.act(action?, ui, parts)
    }

    fn revision(&self) -> u64 {
        self.player.revision
    }

    fn wash(&self, layer: TintLayer) -> Option<MapDrawingLayer> {
        Some(layers::scene(layer, &self.player))
    }

    fn hides_the_map(&self) -> bool {
        self.battle.as_ref().is_some_and(|battle| battle.is_asking)
    }

    fn has_a_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    fn show_dialog(&mut self, ui: &Ui, parts: &mut BorrowedSessionParts) -> Option<SessionRequest> {
        let was_changing_players = matches!(self.dialog, Some(ActiveCampaignDialog::Players(_)));
        let request = self.show_the_open_dialog(ui, parts).and_then(|action| self.act(action, ui, parts));
        // Countries may just have passed between the computer and the players at this keyboard.
        let must_reseat = was_changing_players && self.dialog.is_none();
        request.or(must_reseat.then_some(SessionRequest::SeatNextPlayer))
    }

    fn close_dialog(&mut self) {
        self.dialog = None;
    }

    fn open_players(&mut self) {
        self.dialog = Some(ActiveCampaignDialog::Players(PlayersDialog::default()));
    }

    fn open_map_key(&mut self) {
        self.dialog = Some(ActiveCampaignDialog::MapKey);
    }

    fn open_battle_report(&mut self, host: &Host, battle: &Dispatch) {
        let board = &self.player.view.board;
        let story = |reports: &[DispatchWithAnimation]| {
            BattleStory::of(board, reports, reports.iter().rposition(|report| report.dispatch == *battle)?)
        };
        // A battle in the replay of a finished war may be only among the umpire's reports.
        let from_the_replay =
            || host.is_over().then(|| story(&host.under::<Game>().reports(Viewer::Umpire, 0)))?;
        let was_watched = self.battle.take().is_some_and(|watched| Some(watched.hex) == battle.place);
        let story = story(&self.player.reports).or_else(from_the_replay);
        self.dialog =
            story.map(|story| ActiveCampaignDialog::Battle(Box::new(BattleReport::new(story, was_watched))));
    }
}
