//! The dialogs that only a Horse & Musket campaign has.

use egui::Ui;

use super::accounts::Accounts;
use super::actions::Action;
use super::archive::Archive;
use super::charts::Strengths;
use super::letters::LetterDesk;
use super::players::PlayersDialog;
use super::regroup::RegroupDialog;
use super::result_form::ResultForm;
use super::{BaileyPanels, battle_report, ending, map_key};
use crate::campaign::Dispatch;
use crate::paper::Document;
use crate::rules::bailey::dispatches::Report;
use crate::window::document;
use crate::window::session::{SessionParts, SessionRequest};

/// A dialog that lies over a Horse & Musket campaign.
pub enum Overlay {
    Accounts(Accounts),
    Dispatches(Archive),
    Letters(LetterDesk),
    Regroup(RegroupDialog),
    /// A battle's report, followed by the rest of that week's.
    Battle(Vec<Report>),
    MapKey,
    Ending(Strengths),
    Document(Document),
    Result(Box<ResultForm>),
    Players(PlayersDialog),
}

impl Overlay {
    /// `None` if the battle is not among the reports.
    pub fn battle(reports: &[Report], battle: &Dispatch) -> Option<Self> {
        let from_it = &reports[reports.iter().rposition(|report| report.dispatch == *battle)?..];
        Some(Self::Battle(
            from_it.iter().take_while(|report| report.date == from_it[0].date).cloned().collect(),
        ))
    }
}

impl BaileyPanels {
    pub(super) fn show_the_overlay(&mut self, ui: &Ui, parts: &mut SessionParts) -> Option<Action> {
        let mut overlay = self.overlay.take()?;
        let seat = &mut self.seat;
        let chart = &mut parts.map.chart;
        let mut action = None;
        let mut request = None;
        let is_open = match &mut overlay {
            Overlay::Accounts(accounts) => accounts.show(ui, seat, chart),
            Overlay::Dispatches(archive) => archive.show(ui, seat, chart, &mut action),
            Overlay::Letters(desk) => desk.show(ui, seat),
            Overlay::Regroup(dialog) => dialog.show(ui, seat),
            Overlay::Battle(reports) => battle_report::show(ui, seat, reports),
            Overlay::MapKey => map_key::show(ui, seat),
            Overlay::Ending(strengths) => ending::show(ui, seat, strengths, &mut action),
            Overlay::Document(page) => document::show(ui, page),
            Overlay::Result(form) => {
                form.show(ui, parts.host.under(), &seat.view.board, &mut action, &mut request)
            }
            Overlay::Players(dialog) => dialog.show(ui, self.view(), parts.keyboard.viewer(), &mut action),
        };
        if is_open {
            self.overlay = Some(overlay);
        } else {
            ui.ctx().request_repaint();
            // Whoever was at the keyboard may have given up their seat.
            if matches!(overlay, Overlay::Players(_)) && action.is_none() {
                return Some(Action::Session(SessionRequest::SeatNextPlayer));
            }
        }
        action.or(request.map(Action::from))
    }
}
