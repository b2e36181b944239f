//! The dialog that announces the result when the war is over.

use egui::{RichText, Ui};

use super::actions::PanelAction;
use super::charts::{self, StrengthHistory};
use super::player_state::PlayerUiState;
use super::{accounts, aims};
use crate::campaign::{DispatchKind, EndedBy};
use crate::files::english;
use crate::window::app::AppRequest;
use crate::window::session::SessionRequest;
use crate::window::theme;

/// Returns whether the "End of the war" dialog is still open.
pub fn show(
    ui: &Ui,
    player: &PlayerUiState,
    strengths: &StrengthHistory,
    action: &mut Option<PanelAction>,
) -> bool {
    let view = &player.view;
    let Some(ending) = view.war.ending else { return false };
    let winner = view.war.winner.as_ref();
    theme::dialog(ui, "The end of the war", 980.0, |ui| {
        ui.vertical_centered(|ui| {
            let grade = ending.result.name();
            let (title, ink) = match winner {
                None => ("A draw".into(), theme::INK),
                Some(winner) if winner == view.war.alliance(player.country) => {
                    (format!("A {grade} victory"), theme::NAVY)
                }
                Some(_) => (format!("A {grade} defeat"), theme::RED),
            };
            ui.label(theme::heading(title).size(48.0).color(ink));
            let goes_to = winner
                .map_or("neither side has the better of it".into(), |it| format!("the war goes to {it}"));
            let how = match ending.by {
                EndedBy::Capitals => "Every capital is in one side's hands",
                EndedBy::Deadline => "Time is up",
                EndedBy::Peace => "Peace is made",
            };
            ui.label(RichText::new(format!("{how}, and {goes_to}.")).size(22.0));
            let weeks = english::count(view.date.weeks_since(view.board.start) as usize + 1, "week", "weeks");
            let battles = english::count(
                player.reports.iter().filter(|it| it.dispatch.kind == DispatchKind::Battle).count(),
                "battle",
                "battles",
            );
            ui.label(theme::aside(format!(
                "It ends in {}, after {weeks}. Your alliance fought {battles}.",
                view.date
            )));
        });
        let height = (ui.ctx().content_rect().height() - 350.0).min(460.0);
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            if view.war.scoring.has_aims {
                aims::alliances(ui, view, Some(player.country));
                ui.separator();
            }
            ui.label(theme::heading("The armies, week by week").size(20.0));
            let chart_height = if view.war.scoring.has_aims { 160.0 } else { (height - 160.0).max(160.0) };
            charts::strength(ui, view, strengths, chart_height);
            accounts::ledgers(ui, view);
        });
        let buttons = [
            ("Replay the war", PanelAction::Session(SessionRequest::Replay)),
            ("Write the history…", PanelAction::Session(SessionRequest::WriteTheHistory)),
            ("New campaign", AppRequest::NewCampaign.into()),
            ("Title screen", AppRequest::Title.into()),
        ];
        ui.columns(4, |columns| {
            for (ui, (label, wish)) in columns.iter_mut().zip(buttons) {
                if theme::wide_button(ui, label, false).clicked() {
                    *action = Some(wish);
                }
            }
        });
    })
}
