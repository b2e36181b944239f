//! Widgets that the two-sided rule books' panels share, such as a side's allowed actions as buttons.

use egui::Ui;

use crate::rules::contest::OfferedAction;
use crate::window::theme;

/// Shows each offer as a button with its hint beside it. Returns the action that was clicked, if any.
pub fn list<'a, Action: Clone + 'a>(
    ui: &mut Ui,
    offers: impl IntoIterator<Item = &'a OfferedAction<Action>>,
) -> Option<Action> {
    let line = |offer: &OfferedAction<Action>| {
        let row = ui.horizontal_wrapped(|ui| {
            let is_clicked = theme::button(ui, &offer.label).clicked();
            ui.label(theme::aside(&offer.hint));
            is_clicked
        });
        row.inner.then(|| offer.action.clone())
    };
    offers.into_iter().filter_map(line).last()
}

/// Shows one force in a side's list of forces, and selects it on a click. Returns whether it was clicked.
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
