//! The "Players" dialog: who plays each country, and how battles are settled. It shows no secrets.

use std::collections::BTreeMap;

use egui::Ui;

use super::actions::PanelAction;
use super::table_battles;
use crate::campaign::{ComputerLevel, CountryController, CountryId, Viewer};
use crate::rules::bailey::pieces::ForceId;
use crate::rules::bailey::{View, WeekStep};
use crate::window::screens::setup::SEATS;
use crate::window::theme;

const CARETAKER: (CountryController, &str, &str) = (
    CountryController::Computer(ComputerLevel::Caretaker),
    "Caretaker",
    "It only keeps an absent player's routes and sieges going.",
);

/// The dialog that hands countries to people or to the computer, and shares a country's forces among players.
#[derive(Default)]
pub struct PlayersDialog {
    /// The player's name that is being typed beside each force.
    typed: BTreeMap<ForceId, String>,
}

impl PlayersDialog {
    /// Returns whether the "Players" dialog is still open.
    pub fn show(&mut self, ui: &Ui, view: &View, viewer: Viewer, action: &mut Option<PanelAction>) -> bool {
        theme::dialog(ui, "Players", 760.0, |ui| {
            egui::ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 200.0).show(
                ui,
                |ui| {
                    for country in
                        view.board.listed_countries().into_iter().filter(|&it| !view.war.is_out(it))
                    {
                        if let Some(change) = controller_row(ui, view, country) {
                            *action = Some(change);
                        }
                    }
                    ui.label(theme::aside("A seat can change hands in any week, and everyone is told."));
                    ui.separator();
                    for switch in view
                        .board
                        .tables
                        .offered_switches()
                        .into_iter()
                        .filter(|it| table_battles::SWITCHES.contains(&it.name))
                    {
                        let label = format!("{}. {}", switch.label, switch.meaning);
                        if let Some(change) = table_battles::switch(ui, switch.name, switch.is_on, &label) {
                            *action = Some(change);
                        }
                    }
                    if let (Some(country), WeekStep::Orders) = (viewer.country(), view.step) {
                        ui.separator();
                        if let Some(change) = self.commands(ui, view, country) {
                            *action = Some(change);
                        }
                    }
                },
            );
        })
    }

    fn commands(&mut self, ui: &mut Ui, view: &View, country: CountryId) -> Option<PanelAction> {
        let chief = &view.board.country(country).name;
        let mut action = None;
        ui.label(theme::heading(format!("Sharing {chief}")));
        ui.label(theme::aside("Type a player's name beside a force, and press Enter. The chief has the rest, and writes the letters."));
        egui::Grid::new("commands").min_col_width(200.0).show(ui, |ui| {
            for force in view.forces.iter().filter(|it| it.country() == country && !it.banner.is_garrison) {
                let standing = force.banner.player.as_deref().unwrap_or_default();
                let typed = self.typed.entry(force.id()).or_insert_with(|| standing.into());
                let caption = ui.label(&**force.name());
                let field = ui
                    .add(egui::TextEdit::singleline(typed).hint_text("The chief").char_limit(60))
                    .labelled_by(caption.id);
                if field.lost_focus() && typed.trim() != standing {
                    let player = Some(typed.trim()).filter(|name| !name.is_empty()).unwrap_or(chief);
                    action = Some(PanelAction::Amend(vec![
                        "player".into(),
                        format!("{chief}/{}", force.name()),
                        player.into(),
                    ]));
                }
                ui.end_row();
            }
        });
        action
    }
}

/// Shows the buttons that choose whether a person or the computer plays a country.
fn controller_row(ui: &mut Ui, view: &View, id: CountryId) -> Option<PanelAction> {
    let country = view.board.country(id);
    let present = view.seats[id.index()];
    let options = |ui: &mut Ui| {
        let mut chosen = None;
        for &(controller, label, hint) in SEATS.iter().chain([&CARETAKER]).rev() {
            if theme::option(ui, label, controller == present).on_hover_text(hint).clicked() {
                chosen = Some(controller);
            }
        }
        chosen.filter(|&controller| controller != present)
    };
    let (_, chosen) = egui::Sides::new().height(28.0).show(
        ui,
        |ui| theme::liveried(ui, country.livery(), &country.name, 22.0),
        options,
    );
    let controller =
        if let CountryController::Computer(level) = chosen? { level.spelling() } else { "player" };
    Some(PanelAction::Amend(vec!["seat".into(), country.name.to_string(), controller.into()]))
}
