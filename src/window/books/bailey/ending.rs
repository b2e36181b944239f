//! The dialog that announces victory or defeat when the war is over.

use egui::{RichText, Ui};

use super::accounts;
use super::actions::PanelAction;
use super::charts::{self, StrengthHistory};
use super::player_state::PlayerUiState;
use crate::campaign::DispatchKind;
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
    let Some(winner) = &view.war.winner else { return false };
    let has_won = view.war.alliance(player.country) == winner;
    theme::dialog(ui, "The end of the war", 820.0, |ui| {
        ui.vertical_centered(|ui| {
            let (word, ink) = if has_won { ("Victory", theme::NAVY) } else { ("Defeat", theme::RED) };
            ui.label(theme::heading(word).size(48.0).color(ink));
            ui.label(
                RichText::new(if view.war.won_on_points {
                    format!("Time is up, and the war goes to {winner} on points.")
                } else {
                    format!("Every capital is held by {winner}.")
                })
                .size(22.0),
            );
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
            charts::strength(ui, view, strengths, (height - 130.0).max(160.0));
            accounts::ledgers(ui, view);
        });
        let buttons = [
            ("Replay the war", PanelAction::Session(SessionRequest::Replay)),
            ("New campaign", AppRequest::NewCampaign.into()),
            ("Title screen", AppRequest::Title.into()),
        ];
        ui.columns(3, |columns| {
            for (ui, (label, wish)) in columns.iter_mut().zip(buttons) {
                if theme::wide_button(ui, label, false).clicked() {
                    *action = Some(wish);
                }
            }
        });
    })
}
