//! The end of the war.

use egui::{RichText, Ui};

use super::{armies, seat::Seat};
use crate::{
    files::words,
    window::{app::Request, theme},
};

/// Returns whether it is still open.
pub fn show(ui: &Ui, seat: &Seat, request: &mut Option<Request>) -> bool {
    let view = &seat.view;
    let Some(winner) = &view.war.winner else { return false };
    let has_won = view.war.alliance(seat.country) == winner;
    theme::dialog(ui, "The end of the war", 700.0, |ui| {
        ui.vertical_centered(|ui| {
            let (word, ink) = if has_won { ("Victory", theme::NAVY) } else { ("Defeat", theme::RED) };
            ui.label(theme::heading(word).size(56.0).color(ink));
            ui.label(
                RichText::new(if view.war.won_on_points {
                    format!("Time is up, and the war goes to {winner} on points.")
                } else {
                    format!("Every capital is held by {winner}.")
                })
                .size(22.0),
            );
            let weeks = words::count(view.date.weeks_since(view.board.start) as usize + 1, "week", "weeks");
            let battles = words::count(
                seat.dispatches.iter().filter(|it| it.kind == "battle").count(),
                "battle",
                "battles",
            );
            ui.label(theme::aside(format!(
                "It ends in {}, after {weeks}. Your alliance fought {battles}.",
                view.date
            )));
        });
        ui.add_space(10.0);
        armies::ledgers(ui, view);
        ui.add_space(10.0);
        for (label, is_main, wish) in
            [("New campaign", true, Request::NewCampaign), ("Title screen", false, Request::Title)]
        {
            if theme::wide_button(ui, label, is_main).clicked() {
                *request = Some(wish);
            }
        }
    })
}
