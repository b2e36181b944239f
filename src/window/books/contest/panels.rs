//! The panels that the two-sided rule books share, as the session sees them.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::Ui;

use super::TwoSidedRuleBookPanels;
use super::battle::TabletopResultDialog;
use super::dialogs::TwoSidedPlayDialog;
use super::log::DispatchLogPanel;
use crate::campaign::{
    CountryController, Host, PlayUntil, PlaybackFrame, PrintoutKind, RuleBook, Seat, Viewer,
};
use crate::chart::{self, MapDrawingLayer};
use crate::files::english;
use crate::map::Hex;
use crate::rules::contest::{Board, Engagement, Question, Side, TwoSidedCampaign, TwoSidedRules, render};
use crate::window::chart_view::MapCamera;
use crate::window::file_request::FileKind;
use crate::window::map_view::{CounterStyle, SHARED_LAYERS};
use crate::window::result_draft::ResultDraftFile;
use crate::window::screens::print::Printout;
use crate::window::session::{
    BorrowedSessionParts, DateAndPhase, HotseatState, RuleBookPanels, RuleBookUiOptions, SessionRequest,
};
use crate::window::settings::TintLayer;
use crate::window::{manual, theme};

/// What a two-sided rule book's panel asks for.
pub enum PanelRequest<S: TwoSidedRules> {
    Act(S::Action),
    /// Has the computer answer for the player, until the question changes.
    Delegate,
    /// Settles the battle by the result from the table, or with none by the dice.
    Settle(Option<Vec<u32>>),
    PlayOn,
    SetController(Seat, CountryController),
    OfferTable(bool),
    Open(TwoSidedPlayDialog),
    ReadBattle,
    PrintBattle,
    Session(SessionRequest),
}

/// The panels of any two-sided rule book: its question, its battles and its dispatches.
pub struct TwoSidedBookPanels<S: TwoSidedRuleBookPanels> {
    pub(super) board: Arc<Board<S>>,
    /// The seat at the keyboard, and its side.
    seat: Seat,
    pub(super) side: Side,
    /// The seat whose view is on the screen, which in hotseat may be another's.
    pub(super) shown: Seat,
    /// The war as the `shown` seat knows it.
    pub(super) war: S,
    phase: Option<&'static str>,
    /// The dispatches of each seat that is played here, or has been shown.
    pub(super) logs: BTreeMap<Seat, DispatchLogPanel>,
    pub(super) question: Option<Question<S::Action>>,
    pub(super) battle: Option<(Engagement, TabletopResultDialog)>,
    /// The id of the counter that the player has chosen.
    pub(super) chosen: Option<u32>,
    pub(super) form: S::Form,
    /// The places that can be clicked for an order, and how often that list has changed.
    pub(super) lit: Vec<Hex>,
    pub(super) revision: u64,
    pub(super) overlay: Option<TwoSidedPlayDialog>,
    has_seen_the_ending: bool,
}

impl<S: TwoSidedRuleBookPanels> TwoSidedBookPanels<S> {
    pub fn new(host: &Host, keyboard: &HotseatState) -> Self {
        let seat = keyboard.seat();
        let (board, war) = host.under::<TwoSidedCampaign<S>>().view(Viewer::Seat(seat));
        let log = |&seat: &Seat| (seat, DispatchLogPanel::new(&**host, Viewer::Seat(seat)));
        Self {
            board,
            seat,
            side: Side::of(seat.country),
            shown: seat,
            war,
            phase: None,
            logs: keyboard.players.iter().chain([&seat]).map(log).collect(),
            question: None,
            battle: None,
            chosen: None,
            form: S::Form::default(),
            lit: Vec::new(),
            revision: 0,
            overlay: None,
            has_seen_the_ending: false,
        }
    }

    fn log(&mut self) -> &mut DispatchLogPanel {
        self.logs.get_mut(&self.shown).expect("a seat is given a log before it is shown")
    }

    fn grant(
        &mut self,
        panel_request: PanelRequest<S>,
        ui: &Ui,
        parts: &mut BorrowedSessionParts,
    ) -> Option<SessionRequest> {
        ui.ctx().request_repaint();
        self.try_to_grant(panel_request, parts)
            .unwrap_or_else(|cause| Some(SessionRequest::complaint(english::sentence(cause))))
    }

    fn try_to_grant(
        &mut self,
        panel_request: PanelRequest<S>,
        parts: &mut BorrowedSessionParts,
    ) -> Result<Option<SessionRequest>, String> {
        let Self { seat, side, .. } = *self;
        let host = &mut *parts.host;
        let mut next = SessionRequest::Play(PlayUntil::PlayerIsNeeded);
        match panel_request {
            PanelRequest::Session(request) => return Ok(Some(request)),
            PanelRequest::Open(overlay) => {
                self.overlay = Some(overlay);
                return Ok(None);
            }
            PanelRequest::ReadBattle => {
                let copy = host.under::<TwoSidedCampaign<S>>().table_copy(Some(side), &parts.settings.club);
                self.overlay = copy.map(TwoSidedPlayDialog::Document);
                return Ok(None);
            }
            PanelRequest::PrintBattle => {
                let job = parts.settings.print_job(PrintoutKind::Battle);
                let printout = Printout::of(&**host, job, Viewer::Seat(seat))?;
                return Ok(Some(SessionRequest::App(printout.ask_for_a_file(FileKind::PDF))));
            }
            PanelRequest::Act(action) => {
                host.change_under(|game: &mut TwoSidedCampaign<S>| game.act(seat, &action))?
            }
            PanelRequest::Delegate => {
                let asked = (host.tally().weeks, self.question.as_ref().map(|question| question.kind));
                host.change_under(|game: &mut TwoSidedCampaign<S>| game.act(seat, &game.advice(seat)))?;
                next =
                    SessionRequest::RunInBackground(Box::new(move |host| delegate::<S>(host, seat, asked)));
            }
            PanelRequest::Settle(result) => {
                host.change_under(|game: &mut TwoSidedCampaign<S>| game.settle(result.as_deref()))?;
                if result.is_some() {
                    host.autosave_now();
                }
                if let Some((_, form)) = &self.battle {
                    form.discard_the_draft();
                }
                self.overlay = None;
            }
            PanelRequest::PlayOn => {}
            PanelRequest::SetController(seat, controller) => {
                host.change_under(|game: &mut TwoSidedCampaign<S>| game.set_seat(seat, controller))?;
            }
            PanelRequest::OfferTable(is_on) => {
                host.change_under(|game: &mut TwoSidedCampaign<S>| game.offer_table(is_on))?
            }
        }
        self.log().mark_as_read();
        Ok(Some(next))
    }
}

/// Has the computer go on answering for the seat while it is `asked` the same kind of question in the same turn.
fn delegate<S: TwoSidedRules>(host: &mut Host, seat: Seat, asked: (u32, Option<&'static str>)) {
    loop {
        host.play_and_autosave(PlayUntil::PlayerIsNeeded);
        let kind = host.under::<TwoSidedCampaign<S>>().question(seat).map(|question| question.kind);
        let is_the_same = kind.is_some() && (host.tally().weeks, kind) == asked;
        if !is_the_same
            || host.change_under(|game: &mut TwoSidedCampaign<S>| game.act(seat, &game.advice(seat))).is_err()
        {
            return;
        }
    }
}

/// A campaign that came from a file is left alone, since its players may have their sheets already.
fn take_opening_actions<S: TwoSidedRuleBookPanels>(host: &mut Host) {
    if host.path().is_some() || host.tally().weeks > 1 {
        return;
    }
    for seat in host.under::<TwoSidedCampaign<S>>().awaited_seats() {
        let (_, war) = host.under::<TwoSidedCampaign<S>>().view(Viewer::Seat(seat));
        if let Some(action) = war.opening_action() {
            host.change_under(|game: &mut TwoSidedCampaign<S>| game.act(seat, &action)).ok();
        }
    }
}

impl<S: TwoSidedRuleBookPanels> RuleBookPanels for TwoSidedBookPanels<S> {
    fn style(&self) -> RuleBookUiOptions {
        RuleBookUiOptions {
            phases: S::SCHEMA.stages,
            turn: S::SCHEMA.turns.trim_end_matches('s'),
            side_panel_width: 400.0,
            counter_style: CounterStyle::FEW,
            layers: SHARED_LAYERS,
            has_a_map_key: false,
            has_an_umpires_seat: false,
            passes_by_button: true,
        }
    }

    fn manual(&self) -> Vec<(&'static str, String)> {
        vec![("The rules", render::<S>(&self.board.tables)), ("The window", manual::CONTESTS.into())]
    }

    fn resume(&mut self, host: &mut Host) -> Option<PlayUntil> {
        host.start_recording();
        let players = host.players();
        let is_anyone_asked = players.iter().any(|player| host.awaited_of(player.country).is_some());
        let is_stopped = players.is_empty() || is_anyone_asked || host.is_over() || host.briefed().is_some();
        (!is_stopped).then_some(PlayUntil::PlayerIsNeeded)
    }

    fn catch_up(&mut self, host: &mut Host, keyboard: &HotseatState) -> Vec<PlaybackFrame> {
        let seat = keyboard.seat();
        if seat != self.seat {
            self.chosen = None;
            self.form = S::Form::default();
        }
        self.seat = seat;
        self.side = Side::of(seat.country);
        self.shown = keyboard.shown;
        let viewer = Viewer::Seat(self.shown);
        self.logs.entry(self.shown).or_insert_with(|| DispatchLogPanel::new(&**host, viewer));
        take_opening_actions::<S>(host);
        let frames = host.take_frames(self.shown);
        // Another seat's frames wait only for a player here who has had to look away.
        for other in Side::BOTH.map(|side| host.secret_seats(side.country())).concat() {
            if other != self.shown && !(keyboard.is_private && keyboard.players.contains(&other)) {
                host.take_frames(other);
            }
        }
        let game = host.under::<TwoSidedCampaign<S>>();
        self.war = game.view(viewer).1;
        self.phase = frames.last().and_then(|frame| frame.phase);
        let is_asked = keyboard.next.is_none() && keyboard.players.contains(&seat) && game.waits_for(seat);
        self.question = game.question(seat).filter(|_| is_asked);
        self.battle = game.engagement().filter(|_| is_asked).map(|battle| {
            let name = format!("{} {} {}", host.name(), host.bookmark(), battle.title);
            let form = TabletopResultDialog::new(&battle, ResultDraftFile::of(&host.home(), &name));
            (battle, form)
        });
        frames
    }

    fn look_about(&mut self, chart: &mut MapCamera) {
        if let Some((hex, scale)) = self.war.outlook(&self.board, self.side) {
            chart.look_at(chart::centre(hex), scale);
        }
    }

    fn arrive(&mut self, host: &Host, chart: &mut MapCamera) {
        self.log().catch_up(&**host);
        if let Some((battle, _)) = &self.battle {
            chart.ringed = Some(battle.hex);
        }
        if host.is_over() && !self.has_seen_the_ending {
            self.has_seen_the_ending = true;
            self.overlay = Some(TwoSidedPlayDialog::Ending);
        }
    }

    fn moment(&self) -> DateAndPhase {
        DateAndPhase { date: self.war.date().label, phase: self.phase }
    }

    fn standing(&mut self, ui: &mut Ui, frame: Option<&PlaybackFrame>) {
        let standing = frame.and_then(war_in::<S>).unwrap_or(&self.war).standing(&self.board, self.side);
        ui.add(egui::Label::new(theme::aside(standing).size(19.0).color(theme::INK)).truncate());
    }

    fn links(&mut self, ui: &mut Ui, _: &Host) {
        if theme::link(ui, "Dispatches").clicked() {
            self.log().toggle();
        }
        if theme::link(ui, "Campaign").clicked() {
            self.overlay = Some(TwoSidedPlayDialog::Document(self.war.accounts(&self.board)));
        }
    }

    fn show(&mut self, ui: &mut Ui, parts: &mut BorrowedSessionParts) -> Option<SessionRequest> {
        let from_the_panel = self.side_panel(ui, parts);
        self.log().show(ui, &mut parts.map.chart);
        let panel_request = self.show_the_map(ui, parts.map).or(from_the_panel)?;
        self.grant(panel_request, ui, parts)
    }

    fn show_beside_the_playback(&mut self, ui: &mut Ui, chart: &mut MapCamera) {
        self.log().show(ui, chart);
    }

    fn paint_over_the_playback(&self, ui: &Ui, frame: &PlaybackFrame, chart: &MapCamera) {
        if let Some(war) = war_in::<S>(frame) {
            war.over_the_map(ui, &self.board, chart);
        }
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn wash(&self, layer: TintLayer) -> Option<MapDrawingLayer> {
        (layer == TintLayer::Reach).then(|| self.light_the_targets())
    }

    fn has_a_dialog(&self) -> bool {
        self.overlay.is_some()
    }

    fn show_dialog(&mut self, ui: &Ui, parts: &mut BorrowedSessionParts) -> Option<SessionRequest> {
        let panel_request = self.show_the_overlay(ui, parts.host.under())?;
        self.grant(panel_request, ui, parts)
    }

    fn close_dialog(&mut self) {
        self.overlay = None;
    }

    fn open_players(&mut self) {
        self.overlay = Some(TwoSidedPlayDialog::Players);
    }
}

/// The war as the side knew it when the frame was recorded.
fn war_in<S: TwoSidedRules>(frame: &PlaybackFrame) -> Option<&S> {
    frame.book_view.as_ref()?.downcast_ref()
}
