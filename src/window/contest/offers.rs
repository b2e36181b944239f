//! Offers as buttons, for the rule books' panels.

use egui::Ui;

use crate::rules::contest::Offer;
use crate::window::theme;

/// A line each, with its hint beside it.
pub fn list<'a, Action: Clone + 'a>(
    ui: &mut Ui,
    offers: impl IntoIterator<Item = &'a Offer<Action>>,
) -> Option<Action> {
    let line = |offer: &Offer<Action>| {
        let row = ui.horizontal_wrapped(|ui| {
            let is_clicked = theme::button(ui, &offer.label).clicked();
            ui.label(theme::aside(&offer.hint));
            is_clicked
        });
        row.inner.then(|| offer.action.clone())
    };
    offers.into_iter().filter_map(line).last()
}

/// One of a side's forces, to be chosen. Returns whether it has just been.
pub fn roster_line(ui: &mut Ui, chosen: &mut Option<u32>, id: u32, name: &str, state: &str) -> bool {
    let row = egui::Sides::new().height(24.0).shrink_right().truncate();
    let (button, _) =
        row.show(ui, |ui| theme::tab(ui, name, *chosen == Some(id)), |ui| ui.label(theme::aside(state)));
    if button.clicked() {
        *chosen = Some(id);
    }
    button.clicked()
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.separator();
    ui.label(theme::heading(title).size(19.0).color(theme::NAVY));
}
