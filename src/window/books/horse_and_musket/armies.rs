//! Every force of the alliance, and where its troops have gone.

use egui::Ui;

use super::seat::Seat;
use crate::{
    files::words,
    rules::horse_and_musket::{
        View,
        measures::Points,
        pieces::{Equipment, Force},
    },
    window::{chart_view::ChartView, theme},
};

/// Returns whether it is still open.
pub fn show(ui: &Ui, seat: &mut Seat, chart: &mut ChartView) -> bool {
    let mut picked = None;
    let is_open = theme::dialog(ui, "Armies", 940.0, |ui| {
        theme::page(ui, "armies", |ui| {
            ledgers(ui, &seat.view);
            ui.separator();
            let mut forces: Vec<_> = seat.forces.iter().collect();
            forces.sort_by_key(|force| {
                (force.country() != seat.country, force.country(), force.banner.is_garrison)
            });
            egui::Grid::new("forces").num_columns(5).striped(true).spacing([16.0, 4.0]).show(ui, |ui| {
                ["Force", "Country", "At", "Points", "Troops and equipment"]
                    .into_iter()
                    .for_each(|it| drop(ui.label(theme::aside(it))));
                ui.end_row();
                for force in forces {
                    if theme::link(ui, force.name()).clicked() {
                        picked = Some((force.id(), force.hex()));
                    }
                    ui.label(&*seat.view.board.country(force.country()).name);
                    ui.label(seat.view.board.map.name_of(force.hex()));
                    ui.label(force.size());
                    let equipment = (!force.baggage.is_empty())
                        .then(|| format!("; {}", Equipment::describe(&force.equipment())));
                    ui.add(
                        egui::Label::new(
                            words::capitalise(&force.troops.describe()) + &equipment.unwrap_or_default(),
                        )
                        .wrap(),
                    );
                    ui.end_row();
                }
            });
        });
    });
    if let Some((force, hex)) = picked {
        seat.select(Some(force));
        chart.reveal(hex);
    }
    is_open && picked.is_none()
}

/// In points, for each country of the alliance.
pub fn ledgers(ui: &mut Ui, view: &View) {
    egui::Grid::new("ledgers").spacing([22.0, 4.0]).show(ui, |ui| {
        for caption in
            ["Points", "At first", "Raised", "Serving", "In hospital", "Prisoners", "Dead", "Deserted"]
        {
            ui.label(theme::aside(caption));
        }
        ui.end_row();
        for (id, ledger) in &view.ledgers {
            let country = view.board.country(*id);
            let serving: Points =
                view.forces.iter().filter(|force| force.country() == *id).map(Force::points).sum();
            ui.label(theme::heading(&*country.name).size(19.0).color(theme::colour(country.colour)));
            for points in [
                ledger.starting,
                ledger.raised,
                serving,
                ledger.wounded.points(),
                ledger.captive(),
                ledger.dead,
                ledger.deserted,
            ] {
                ui.label(points.rounded().to_string());
            }
            ui.end_row();
        }
    });
}
