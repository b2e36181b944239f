//! An open campaign of any rule book: what is on screen, and acting on what the panels ask.

mod dialogs;
mod earlier;
mod handover;
mod keyboard;
mod menu;
mod panels;
mod playback;
mod replay;
mod saving;
mod served_panel;
mod serving;
mod top_bar;
mod turns;

use std::time::Duration;

use egui::Ui;

use self::dialogs::SessionDialog;
pub use self::keyboard::HotseatState;
pub use self::panels::{
    BorrowedSessionParts, DateAndPhase, RuleBookPanels, RuleBookUiOptions, SessionRequest,
};
use self::playback::{Playback, PlaybackStatus};
use self::replay::{FinishedCampaignReplayer, ReplayInteraction};
use self::serving::ServingScreen;
pub use self::serving::ServingSettings;
use super::app::AppRequest;
use super::chart_view::MapCamera;
use super::map_view::CampaignMapWidget;
use super::screens::print::PrintDialog;
use super::settings::Settings;
use super::{books, crash, theme};
use crate::campaign::best_results::SoloResult;
use crate::campaign::saves::SavesFolder;
use crate::campaign::{Dispatch, HostThreadHandle, Viewer};
use crate::rules::CampaignToOpen;

/// A campaign that is open in the window. It has the host, the map and the playback, and leaves the
/// giving of orders to the rule book's panels.
pub struct Session {
    /// While there is one, the host is away on its thread, serving the campaign by link.
    serving: Option<ServingScreen>,
    pub host: HostThreadHandle,
    pub panels: Box<dyn RuleBookPanels>,
    keyboard: HotseatState,
    is_a_briefing: bool,
    map: CampaignMapWidget,
    playback: Option<Playback>,
    /// Whom the panels last caught up for.
    last_viewer: Option<Viewer>,
    /// The panels have been told that the playback has reached the present.
    has_arrived: bool,
    replay: Option<FinishedCampaignReplayer>,
    dialog: Option<SessionDialog>,
    /// Save was asked for while the host was away on its thread.
    is_save_wanted: bool,
    /// The war has yet to end in this window. One that was over when it was opened may be somebody else's.
    is_result_to_come: bool,
}

impl Session {
    pub fn new(CampaignToOpen { mut host, players }: CampaignToOpen, saves: &SavesFolder) -> Self {
        let keyboard = HotseatState::new(&*host, players);
        let is_a_briefing = host.briefed().is_some();
        let whose = if keyboard.players.len() <= 1 { &*keyboard.name } else { "all players" };
        let title = format!("{}, {whose}{},", host.name(), if is_a_briefing { " by post" } else { "" });
        host.start_autosaving(saves, &title);
        let panels = books::panels(&host, &keyboard);
        let mut session = Self {
            is_result_to_come: !host.is_over() && !is_a_briefing,
            map: CampaignMapWidget::new(
                host.public_board(),
                panels.style().counter_style,
                host.picture(keyboard.viewer()),
            ),
            serving: None,
            host: HostThreadHandle::new(host),
            panels,
            keyboard,
            is_a_briefing,
            playback: None,
            last_viewer: None,
            has_arrived: false,
            replay: None,
            dialog: None,
            is_save_wanted: false,
        };
        session.resume();
        session.panels.look_about(&mut session.map.chart);
        session
    }

    pub fn chart(&self) -> &MapCamera {
        &self.map.chart
    }

    /// Gives a lone player's result, once, when the war has ended.
    pub fn take_the_result(&mut self) -> Option<SoloResult> {
        let host = self.host.at_hand().filter(|host| self.is_result_to_come && host.is_over())?;
        self.is_result_to_come = false;
        SoloResult::of(&**host)
    }

    pub fn show(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<AppRequest> {
        if self.is_serving() {
            self.show_the_serving(ui, settings);
            return None;
        }
        if self.host.finishes_within(Duration::ZERO) {
            self.collect_the_host();
        }
        let from_the_file = self.follow_the_file();
        if from_the_file.is_some() {
            // Whatever was clicked or typed for this frame was meant for the campaign as the player knew it.
            ui.input_mut(|input| input.events.clear());
            ui.scope_builder(egui::UiBuilder::new().disabled(), |ui| self.show_the_screen(ui, settings));
            return from_the_file;
        }
        let from_the_screen = self.show_the_screen(ui, settings);
        let request = self.show_dialogs(ui, settings).or(from_the_screen);
        if request.is_some() {
            ui.ctx().request_repaint();
        }
        request.and_then(|request| self.grant(request, settings)).or_else(|| self.keep_up_the_saves(ui))
    }

    fn show_the_screen(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<SessionRequest> {
        if self.keyboard.is_handing_over {
            let name = self.keyboard.name.clone();
            let has_an_umpires_seat = self.panels.style().has_an_umpires_seat;
            return handover::show(ui, &name, &mut self.keyboard.is_handing_over, has_an_umpires_seat);
        }
        self.run_the_playback(ui, settings);
        let frame = self.playback.as_ref().and_then(Playback::past_frame);
        let is_playing_back = frame.is_some();
        let past = match (frame, &self.replay) {
            _ if self.host.at_hand().is_none() => Some(self.panels.moment()),
            (Some(frame), _) => Some(DateAndPhase { date: frame.date.clone(), phase: frame.phase }),
            (None, Some(replay)) => Some(DateAndPhase { date: replay.date(), phase: None }),
            (None, None) => None,
        };
        let from_the_bar = self.top_bar(ui, past);
        let Some(host) = self.host.at_hand() else { return self.show_the_wait(ui).or(from_the_bar) };
        let mut clicked = None;
        if let Some(playback) = self.playback.as_mut().filter(|_| is_playing_back) {
            clicked = playback.show(ui, &mut *self.panels, &mut self.map, settings);
            let phase = playback.past_frame().and_then(|frame| frame.phase);
            top_bar::phases(ui, self.map.chart.area(), self.panels.style().phases, phase);
        } else if let Some(replay) = &mut self.replay {
            match replay.show(ui, &**host, self.panels.style(), &mut self.map) {
                Some(ReplayInteraction::Clicked(dispatch)) => clicked = Some(*dispatch),
                Some(ReplayInteraction::Left) => self.leave_the_replay(),
                None => {}
            }
        } else {
            return self.show_the_present(ui, settings).or(from_the_bar);
        }
        clicked.iter().for_each(|dispatch| self.open_any_battle_report(dispatch));
        from_the_bar
    }

    fn show_the_present(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<SessionRequest> {
        let host = self.host.at_hand()?;
        let mut parts = BorrowedSessionParts { host, keyboard: &self.keyboard, map: &mut self.map, settings };
        let request = self.panels.show(ui, &mut parts);
        if !self.keyboard.is_umpire && !self.panels.hides_the_map() {
            let style = self.panels.style();
            if self.map.show_tools(ui, style.layers, style.has_a_map_key, settings) {
                self.panels.open_map_key();
            }
            let layer = settings.layer_among(style.layers);
            self.map
                .wash(ui, layer, self.panels.revision(), self.keyboard.country, || self.panels.wash(layer));
        }
        request
    }

    /// The screen while the host is away on its thread, or after that thread has failed.
    fn show_the_wait(&mut self, ui: &mut Ui) -> Option<SessionRequest> {
        let turn = self.panels.style().turn;
        let panel = self.panels.style().side_panel().show(ui, |ui| {
            if self.host.is_working() {
                ui.label(theme::heading(format!("The {turn} is being worked out…")));
                ui.ctx().request_repaint();
                return None;
            }
            let warning =
                format!("The {turn} could not be worked out. The autosave has its start, with your orders.");
            ui.label(theme::warning(warning));
            ui.label(theme::aside(format!("The details are in {}", crash::details_file().display())));
            let autosave =
                self.files().pop().filter(|_| theme::wide_button(ui, "Open the autosave", true).clicked());
            autosave.map(|path| SessionRequest::App(AppRequest::Open(path)))
        });
        self.panels.show_beside_the_playback(ui, &mut self.map.chart);
        self.map.watch(ui, |_, _| ());
        panel.inner
    }

    fn run_the_playback(&mut self, ui: &Ui, settings: &Settings) {
        let (Some(playback), Some(host)) = (&mut self.playback, self.host.at_hand()) else { return };
        if playback.past_frame().is_some() && (self.dialog.is_some() || self.panels.has_a_dialog()) {
            return;
        }
        let seconds = ui.input(|input| input.stable_dt.clamp(0.001, 0.2)) * settings.pace.rate();
        match playback.advance(seconds, &mut self.map) {
            PlaybackStatus::Playing => ui.ctx().request_repaint(),
            PlaybackStatus::AtABattle(battle) => self.panels.open_battle_report(host, &battle),
            PlaybackStatus::Finished => self.playback = None,
        }
        if !self.has_arrived && self.playback.as_ref().and_then(Playback::past_frame).is_none() {
            self.has_arrived = true;
            self.panels.arrive(host, &mut self.map.chart);
        }
    }

    fn open_any_battle_report(&mut self, dispatch: &Dispatch) {
        if let Some(host) = self.host.at_hand().filter(|_| dispatch.has_battle_report) {
            self.panels.open_battle_report(host, dispatch);
        }
    }

    fn leave_the_replay(&mut self) {
        self.replay = None;
        if let Some(host) = self.host.at_hand() {
            self.map.set_picture(host.picture(self.keyboard.viewer()), Vec::new());
        }
    }

    fn grant(&mut self, request: SessionRequest, settings: &Settings) -> Option<AppRequest> {
        if let Err(refusal) = self.hand_in() {
            return Some(AppRequest::Complain(refusal));
        }
        match request {
            SessionRequest::App(AppRequest::Save) if self.host.is_working() => self.is_save_wanted = true,
            SessionRequest::App(request) => return Some(request),
            SessionRequest::Play(until) => self.play(until),
            SessionRequest::RunInBackground(job) => self.run_in_background(job),
            SessionRequest::SeatNextPlayer => self.seat_next_player(),
            SessionRequest::PassTo(country) => self.seat_player(country.into()),
            SessionRequest::PassOn => self.seat_player(self.keyboard.next?),
            SessionRequest::Serve => self.serve(&settings.serving),
            SessionRequest::Players => self.panels.open_players(),
            SessionRequest::Print => {
                self.dialog = Some(SessionDialog::Print(PrintDialog::new(self.keyboard.viewer())))
            }
            SessionRequest::WriteTheHistory => {
                self.panels.close_dialog();
                self.dialog = Some(SessionDialog::Print(PrintDialog::for_the_history(self.keyboard.viewer())))
            }
            SessionRequest::GoBack => {
                self.dialog = Some(SessionDialog::GoBack(self.host.at_hand()?.earlier_turns()))
            }
            SessionRequest::Replay => {
                self.panels.close_dialog();
                self.replay = FinishedCampaignReplayer::of(&**self.host.at_hand()?, self.keyboard.country);
            }
            SessionRequest::AskToTakeTheUmpiresSeat => self.dialog = Some(SessionDialog::UmpiresWarning),
            SessionRequest::TakeTheUmpiresSeat => {
                self.dialog = None;
                self.keyboard.is_umpire = true;
                self.keyboard.is_handing_over = false;
                self.catch_up();
            }
            SessionRequest::LeaveTheUmpiresSeat => {
                self.keyboard.is_umpire = false;
                self.keyboard.is_private = false;
                self.seat_next_player();
            }
        }
        None
    }
}
