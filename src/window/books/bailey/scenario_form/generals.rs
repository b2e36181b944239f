//! The editor's fields for generals: their names, ratings and traits.

use egui::Ui;

use crate::files::english;
use crate::rules::bailey::generals::{Commander, MOST_TRAITS};
use crate::rules::bailey::kinds::GeneralTrait;
use crate::rules::bailey::tables::Tables;
use crate::window::{fields, theme};

/// Shows a list of generals, with a link labelled `add` that lengthens it.
pub fn list(ui: &mut Ui, generals: &mut Vec<Commander>, add: &str) {
    let mut row = 0;
    generals.retain_mut(|general| {
        row += 1;
        let shown = ui.horizontal(|ui| {
            edit(ui, &format!("Commander {row}"), general);
            theme::link(ui, "×")
        });
        !shown.inner.clicked()
    });
    if theme::link(ui, add).clicked() {
        generals.push(unnamed());
    }
}

pub fn unnamed() -> Commander {
    Commander::new("A general", 0)
}

/// Shows one general's fields, in a row.
pub fn edit(ui: &mut Ui, caption: &str, general: &mut Commander) {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding.x = 6.0;
    let mut name = general.name.to_string();
    fields::text(ui, caption, &mut name, 120.0);
    general.name = name.into();
    theme::choice(ui, &mut general.rating, [(-1, "−1"), (0, "0"), (1, "+1"), (2, "+2")]);
    let traits = &mut general.traits;
    let label =
        if traits.is_empty() { "Traits…".into() } else { english::count(traits.len(), "trait", "traits") };
    let button = theme::option(ui, &label, !traits.is_empty());
    egui::Popup::menu(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let tables = Tables::standard();
        for &quality in GeneralTrait::ALL {
            let mut has_it = traits.contains(&quality);
            let may_change = has_it || traits.len() < MOST_TRAITS;
            let label = format!("{}: {}", english::capitalise(quality.name()), quality.effect(&tables));
            if ui.add_enabled(may_change, egui::Checkbox::new(&mut has_it, label)).changed() {
                traits.retain(|&other| other != quality);
                traits.extend(has_it.then_some(quality));
            }
        }
    });
}
