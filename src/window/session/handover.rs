//! The screen between two players at one keyboard.

use egui::Ui;

use super::SessionRequest;
use crate::window::theme;

/// Covers the whole window until the next player says that they have arrived.
pub fn show(
    ui: &mut Ui,
    name: &str,
    is_handing_over: &mut bool,
    offers_the_umpires_seat: bool,
) -> Option<SessionRequest> {
    // Undoing in a text field would bring back what the last player typed.
    ui.data_mut(|data| data.remove_by_type::<egui::text_edit::TextEditState>());

    let panel = egui::CentralPanel::no_frame().frame(theme::panel());
    let shown = panel.show(ui, |ui| {
        let middle = egui::Rect::from_center_size(ui.max_rect().center(), egui::vec2(420.0, 180.0));
        ui.scope_builder(
            egui::UiBuilder::new().max_rect(middle).layout(egui::Layout::top_down(egui::Align::Center)),
            |ui| {
                ui.label(theme::heading(format!("Over to {name}")).size(38.0));
                ui.label(theme::aside("The other players should look away."));
                ui.add_space(16.0);
                *is_handing_over =
                    !theme::wide_button(ui, &format!("{name} is at the keyboard"), true).clicked();
                ui.add_space(24.0);
                let is_wanted = offers_the_umpires_seat && theme::link(ui, "The umpire's seat…").clicked();
                is_wanted.then_some(SessionRequest::AskToTakeTheUmpiresSeat)
            },
        )
    });
    shown.inner.inner
}
