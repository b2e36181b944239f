//! The screen between two players at one keyboard.

use egui::Ui;

use super::seat::Seat;
use crate::window::theme;

/// Covers everything. Returns whether the player has arrived.
pub fn show(ui: &mut Ui, seat: &Seat) -> bool {
    let name = &seat.view.board.country(seat.country).name;
    let panel = egui::CentralPanel::no_frame().frame(theme::panel());
    let has_arrived = panel.show(ui, |ui| {
        let middle = egui::Rect::from_center_size(ui.max_rect().center(), egui::vec2(420.0, 180.0));
        ui.scope_builder(
            egui::UiBuilder::new().max_rect(middle).layout(egui::Layout::top_down(egui::Align::Center)),
            |ui| {
                ui.label(theme::heading(format!("Over to {name}")).size(38.0));
                ui.label(theme::aside("The other players should look away."));
                ui.add_space(16.0);
                theme::wide_button(ui, &format!("{name} is at the keyboard"), true).clicked()
            },
        )
    });
    has_arrived.inner.inner
}
