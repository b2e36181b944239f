//! What a rule book adds to the session: only the panels that differ from book to book.

use std::any::Any;

use egui::Ui;

use super::HotseatState;
use crate::campaign::{CountryId, Dispatch, Host, PlayUntil, PlaybackFrame};
use crate::chart::MapDrawingLayer;
use crate::files::names::Name;
use crate::window::app::AppRequest;
use crate::window::chart_view::MapCamera;
use crate::window::map_view::{CampaignMapWidget, CounterStyle, OfferedTintLayer};
use crate::window::settings::{Settings, TintLayer};
use crate::window::theme;

/// How the session is to be laid out and run for one rule book.
#[derive(Clone, Copy)]
pub struct RuleBookUiOptions {
    /// The names of the steps of a turn.
    pub phases: &'static [&'static str],
    /// The book's word for one turn, such as "week".
    pub turn: &'static str,
    pub side_panel_width: f32,
    pub counter_style: CounterStyle,
    pub layers: &'static [OfferedTintLayer],
    pub has_a_map_key: bool,
    pub has_an_umpires_seat: bool,
    /// Answers take effect at once, so in hotseat a player sees the result and then passes the keyboard on.
    pub passes_by_button: bool,
}

impl RuleBookUiOptions {
    /// The panel on the right of the map.
    pub fn side_panel(&self) -> egui::Panel {
        egui::Panel::right("side panel")
            .resizable(false)
            .exact_size(self.side_panel_width)
            .frame(theme::panel())
    }
}

/// The date and phase that the top bar shows.
pub struct DateAndPhase {
    pub date: Name,
    pub phase: Option<&'static str>,
}

/// The parts of the session that a rule book's panels work with.
pub struct BorrowedSessionParts<'a> {
    pub host: &'a mut Host,
    pub keyboard: &'a HotseatState,
    pub map: &'a mut CampaignMapWidget,
    pub settings: &'a mut Settings,
}

/// What a panel asks the session to do.
pub enum SessionRequest {
    Play(PlayUntil),
    /// Runs a longer change on the host's thread.
    RunInBackground(Box<dyn FnOnce(&mut Host) + Send>),
    /// Gives the keyboard to whichever player is needed next.
    SeatNextPlayer,
    PassTo(CountryId),
    /// Gives the keyboard to [`HotseatState::next`].
    PassOn,
    AskToTakeTheUmpiresSeat,
    TakeTheUmpiresSeat,
    LeaveTheUmpiresSeat,
    /// Serves the campaign to its players, by link.
    Serve,
    Players,
    GoBack,
    Print,
    WriteTheHistory,
    Replay,
    App(AppRequest),
}

impl SessionRequest {
    pub fn complaint(text: String) -> Self {
        Self::App(AppRequest::Complain(text))
    }
}

/// A rule book's own part of the window.
pub trait RuleBookPanels: Any + Send + Sync {
    fn style(&self) -> RuleBookUiOptions;
    /// The titles and Markdown of the manual's pages, with this campaign's own figures.
    fn manual(&self) -> Vec<(&'static str, String)>;

    /// How far to play on unasked, when the campaign has just been opened or read again.
    fn resume(&mut self, _host: &mut Host) -> Option<PlayUntil> {
        None
    }
    /// Takes in all that the player at the keyboard has learnt, and returns it as frames to play back.
    fn catch_up(&mut self, host: &mut Host, keyboard: &HotseatState) -> Vec<PlaybackFrame>;
    /// Moves the view to a player's own forces, when that player first sits down.
    fn look_about(&mut self, chart: &mut MapCamera);
    /// Called when the playback has reached the present.
    fn arrive(&mut self, host: &Host, chart: &mut MapCamera);
    /// Hands in any orders that are being written, so that the autosave has them.
    fn hand_in(&mut self, _host: &mut Host) -> Result<(), String> {
        Ok(())
    }

    fn moment(&self) -> DateAndPhase;
    /// A date as the top bar writes it.
    fn date_in_full(&self, date: &str) -> String {
        date.into()
    }
    /// How the war stands, on the top bar. `frame` is the one that is being played back.
    fn standing(&mut self, ui: &mut Ui, frame: Option<&PlaybackFrame>);
    /// The book's own links on the top bar, laid out from the right.
    fn links(&mut self, ui: &mut Ui, host: &Host);

    /// The side panel and the map, for the player to give orders in.
    fn show(&mut self, ui: &mut Ui, parts: &mut BorrowedSessionParts) -> Option<SessionRequest>;
    /// Any panels that stay beside the map during a playback, so that the map does not change size.
    fn show_beside_the_playback(&mut self, _ui: &mut Ui, _chart: &mut MapCamera) {}
    /// Anything of the book's own that lies on the map during a playback.
    fn paint_over_the_playback(&self, _ui: &Ui, _frame: &PlaybackFrame, _chart: &MapCamera) {}

    /// A number that changes whenever a layer should be drawn again.
    fn revision(&self) -> u64;
    /// A layer that the book draws in its own way.
    fn wash(&self, layer: TintLayer) -> Option<MapDrawingLayer>;

    /// Whether something else, such as the plan of a battle, is shown in the place of the map.
    fn hides_the_map(&self) -> bool {
        false
    }
    fn has_a_dialog(&self) -> bool;
    fn show_dialog(&mut self, ui: &Ui, parts: &mut BorrowedSessionParts) -> Option<SessionRequest>;
    fn close_dialog(&mut self);
    fn open_players(&mut self);
    fn open_map_key(&mut self) {}
    fn open_battle_report(&mut self, _host: &Host, _battle: &Dispatch) {}
}
