//! The side, the date, the menus, and the steps of the turn.

use egui::{RichText, Ui};

use super::overlay::Overlay;
use super::reel::Frame;
use super::session::Wish;
use crate::rules::contest::{Board, Side, System};
use crate::window::{menu, probe, theme};

pub fn show<S: System>(
    ui: &mut Ui,
    board: &Board<S>,
    side: Side,
    frame: &Frame<S>,
    is_replay: bool,
    is_log_open: &mut bool,
) -> Option<Wish<S>> {
    let standing = |ui: &mut Ui| {
        theme::liveried(ui, board.livery(side), board.name(side), 26.0);
        if is_replay {
            return;
        }
        ui.add_space(10.0);
        let date = frame.war.date().label;
        let label = ui.label(RichText::new(&*date).size(21.0));
        probe::mark(ui.ctx(), || format!("date {date}"), label.rect.center());
        ui.add_space(14.0);
        ui.add(
            egui::Label::new(theme::aside(frame.war.standing(board, side)).size(19.0).color(theme::INK))
                .truncate(),
        );
    };
    let menus = |ui: &mut Ui| {
        let own =
            [("Go back…", Wish::GoBack), ("Print…", Wish::Print), ("Players…", Wish::Open(Overlay::Players))];
        let wish = menu::show(ui, own, Wish::Ask);
        *is_log_open ^= theme::link(ui, "Dispatches").clicked();
        theme::link(ui, "Campaign")
            .clicked()
            .then(|| Wish::Open(Overlay::Document(frame.war.accounts(board))))
            .or(wish)
    };
    let bar = egui::Panel::top("top bar").frame(theme::panel()).show(ui, |ui| {
        let (_, wish) = egui::Sides::new().height(28.0).shrink_left().show(ui, standing, menus);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (at, name) in S::SCHEMA.stages.iter().enumerate() {
                theme::chip(ui, format!("{} {name}", at + 1), 15.0, at == frame.picture.stage && !is_replay);
            }
        });
        wish
    });
    bar.inner.or(menu::shortcuts(ui).map(Wish::Ask))
}
