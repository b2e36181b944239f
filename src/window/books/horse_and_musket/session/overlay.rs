//! The dialogs that can lie over a campaign.

use egui::Ui;

use super::super::accounts::Accounts;
use super::super::archive::Archive;
use super::super::charts::Strengths;
use super::super::letters::LetterDesk;
use super::super::players::PlayersDialog;
use super::super::regroup::RegroupDialog;
use super::super::result_form::ResultForm;
use super::super::{battle_report, ending, map_key, umpires_seat};
use super::{Action, Session};
use crate::campaign::earlier::Kept;
use crate::paper::Document;
use crate::window::document;
use crate::window::screens::earlier;
use crate::window::screens::print::PrintDialog;
use crate::window::settings::Settings;

pub enum Overlay {
    Accounts(Accounts),
    Dispatches(Archive),
    Letters(LetterDesk),
    Regroup(RegroupDialog),
    /// By its place among the seat's reports.
    Battle(usize),
    MapKey,
    Ending(Strengths),
    Document(Document),
    Result(Box<ResultForm>),
    Print(PrintDialog),
    Players(PlayersDialog),
    Earlier(Vec<Kept>),
    /// Before every secret is shown.
    UmpiresWarning,
}

impl Session {
    pub(super) fn show_overlay(&mut self, ui: &Ui, settings: &mut Settings) -> Option<Action> {
        let (viewer, game) = (self.viewer(), self.umpire.game()?);
        let (seat, chart, mut action, mut request) = (&mut self.seat, &mut self.table.chart, None, None);
        let closed = self.overlay.take_if(|overlay| !match overlay {
            Overlay::Accounts(accounts) => accounts.show(ui, seat, chart),
            Overlay::Dispatches(archive) => archive.show(ui, seat, chart, &mut action),
            Overlay::Letters(desk) => desk.show(ui, seat),
            Overlay::Regroup(dialog) => dialog.show(ui, seat),
            Overlay::Battle(index) => battle_report::show(ui, seat, &seat.reports[*index..]),
            Overlay::MapKey => map_key::show(ui, seat),
            Overlay::Ending(strengths) => ending::show(ui, seat, strengths, &mut action),
            Overlay::Document(page) => document::show(ui, page),
            Overlay::Result(form) => form.show(ui, game, &seat.view.board, &mut action, &mut request),
            Overlay::Print(dialog) => dialog.show(ui, game, &mut settings.paper, &mut request),
            Overlay::Players(dialog) => dialog.show(
                ui,
                self.umpires_seat.as_ref().map_or(&seat.view, |it| &it.view),
                viewer,
                &mut action,
            ),
            Overlay::Earlier(weeks) => earlier::show(ui, weeks, &mut request),
            Overlay::UmpiresWarning => umpires_seat::warning(ui, &mut action),
        });
        if let Some(closed) = closed {
            ui.ctx().request_repaint();
            // Whoever was at the keyboard may have given up their seat.
            if matches!(closed, Overlay::Players(_)) && self.umpires_seat.is_none() {
                self.seat_next_player();
            }
        }
        action.or(request.map(Action::Ask))
    }
}
