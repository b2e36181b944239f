//! Who plays what, and how battles are settled. None of it shows a secret.

use std::collections::BTreeMap;

use egui::Ui;

use super::actions::Action;
use super::table_battles;
use crate::campaign::{Controller, CountryId, Level, Viewer};
use crate::rules::bailey::pieces::ForceId;
use crate::rules::bailey::{Step, View};
use crate::window::screens::setup::SEATS;
use crate::window::theme;

const CARETAKER: (Controller, &str, &str) = (
    Controller::Computer(Level::Caretaker),
    "Caretaker",
    "It only keeps an absent player's routes and sieges going.",
);

#[derive(Default)]
pub struct PlayersDialog {
    /// Names that are being typed.
    typed: BTreeMap<ForceId, String>,
}

impl PlayersDialog {
    /// Returns whether it is still open.
    pub fn show(&mut self, ui: &Ui, view: &View, viewer: Viewer, action: &mut Option<Action>) -> bool {
        theme::dialog(ui, "Players", 760.0, |ui| {
            egui::ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 200.0).show(
                ui,
                |ui| {
                    for country in
                        view.board.listed_countries().into_iter().filter(|&it| !view.war.is_out(it))
                    {
                        *action = seat(ui, view, country).or(action.take());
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
                        *action = table_battles::switch(
                            ui,
                            switch.name,
                            switch.is_on,
                            &format!("{}. {}", switch.label, switch.meaning),
                        )
                        .or(action.take());
                    }
                    if let (Some(country), Step::Orders) = (viewer.country(), view.step) {
                        ui.separator();
                        *action = self.commands(ui, view, country).or(action.take());
                    }
                },
            );
        })
    }

    fn commands(&mut self, ui: &mut Ui, view: &View, country: CountryId) -> Option<Action> {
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
                    action = Some(Action::Amend(vec![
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

fn seat(ui: &mut Ui, view: &View, id: CountryId) -> Option<Action> {
    let country = view.board.country(id);
    let present = view.seats[id.index()];
    let options = |ui: &mut Ui| {
        let mut chosen = None;
        for &(seat, label, hint) in SEATS.iter().chain([&CARETAKER]).rev() {
            chosen = theme::option(ui, label, seat == present)
                .on_hover_text(hint)
                .clicked()
                .then_some(seat)
                .or(chosen);
        }
        chosen.filter(|&seat| seat != present)
    };
    let (_, chosen) = egui::Sides::new().height(28.0).show(
        ui,
        |ui| theme::liveried(ui, country.livery(), &country.name, 22.0),
        options,
    );
    let seat = if let Controller::Computer(level) = chosen? { level.spelling() } else { "player" };
    Some(Action::Amend(vec!["seat".into(), country.name.to_string(), seat.into()]))
}
