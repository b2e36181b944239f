//! The dialogs that can lie over a campaign.

use egui::Ui;

use super::{Action, Session};
use crate::campaign::earlier::Kept;
use crate::paper::Document;
use crate::window::books::bailey::accounts::Accounts;
use crate::window::books::bailey::archive::Archive;
use crate::window::books::bailey::charts::Strengths;
use crate::window::books::bailey::letters::LetterDesk;
use crate::window::books::bailey::players::PlayersDialog;
use crate::window::books::bailey::regroup::RegroupDialog;
use crate::window::books::bailey::result_form::ResultForm;
use crate::window::books::bailey::{battle_report, ending, map_key, umpires_seat};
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
        let viewer = self.viewer();
        let game = self.umpire.game()?;
        let seat = &mut self.seat;
        let chart = &mut self.table.chart;
        let mut action = None;
        let mut request = None;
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
