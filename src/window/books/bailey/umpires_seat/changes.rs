//! The form for the umpire's changes.

use std::collections::BTreeMap;

use egui::Ui;

use crate::campaign::Host;
use crate::files::{english, names};
use crate::map::Hex;
use crate::rules::bailey::View;
use crate::rules::bailey::amendments::VERBS;
use crate::rules::bailey::pieces::{Force, ForceId};
use crate::window::books::bailey::accounts;
use crate::window::books::bailey::actions::PanelAction;
use crate::window::{fields, theme};

/// The form in which the umpire changes the campaign by hand, for example by moving a force.
#[derive(Default)]
pub struct UmpireChangeForm {
    /// The index in `VERBS` of the chosen kind of change.
    verb: usize,
    /// The text of each field, by its caption, so that a force or place stays filled in for the next change.
    fields: BTreeMap<&'static str, String>,
    /// The force that was last clicked on the map, whose roster is shown.
    force: Option<ForceId>,
}

impl UmpireChangeForm {
    /// Fills in the form with the force that was clicked on the map, or else with the place.
    pub fn point_at(&mut self, view: &View, force: Option<&Force>, hex: Hex) {
        if let Some(force) = force {
            let country = &view.board.country(force.country()).name;
            let has_namesake =
                view.forces.iter().filter(|other| names::same(other.name(), force.name())).count() > 1;
            self.fields.insert(
                "Force",
                if has_namesake { format!("{country}/{}", force.name()) } else { force.name().to_string() },
            );
            self.fields.insert("Country", country.to_string());
            self.force = Some(force.id());
        } else if view.board.map.contains(hex) {
            self.fields.insert("Place", view.board.map.name_of(hex));
        }
    }

    /// Shows the form. If the umpire makes a change, `outcome` is set to its confirmation or its refusal.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        host: &mut Host,
        view: &View,
        outcome: &mut Option<Result<String, String>>,
    ) -> Option<PanelAction> {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
            theme::choice(
                ui,
                &mut self.verb,
                VERBS.iter().map(|verb| english::capitalise(verb.name)).enumerate(),
            );
        });
        let verb = &VERBS[self.verb];
        ui.label(verb.meaning);
        for &caption in verb.needs {
            fields::line(ui, caption, self.fields.entry(caption).or_default());
        }
        ui.label(theme::aside("Click a counter or a hex to fill it in. Each change goes into the journal."));
        if theme::wide_button(ui, "Make the change", false).clicked() {
            let words: Vec<_> = [verb.name]
                .into_iter()
                .chain(verb.needs.iter().map(|caption| &*self.fields[caption]))
                .collect();
            *outcome = Some(host.change(|campaign| campaign.amend(&words)).map_err(english::sentence));
        }
        if let Some(force) = self.force.and_then(|id| view.force(id)) {
            ui.separator();
            accounts::roster(ui, force, &view.board.tables);
        }
        None
    }
}
