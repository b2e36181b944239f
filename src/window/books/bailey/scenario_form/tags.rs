//! The tags that show a Horse & Musket scenario's forces on the editor's map.

use egui::{Color32, Painter, Rect, Stroke};

use crate::chart::{self, Point};
use crate::rules::bailey::ScenarioEntries;
use crate::rules::bailey::pieces::ForceKind;
use crate::rules::bailey::tables::Tables;
use crate::window::chart_view::MapCamera;
use crate::window::theme;

/// Paints a tag with the strength of each army, detachment and fleet.
pub fn paint_forces(painter: &Painter, chart: &MapCamera, scenario: &ScenarioEntries, chosen: Option<usize>) {
    let tables = Tables::standard();
    let mut taken = Vec::<Rect>::new();
    for (at, force) in scenario.forces.iter().enumerate() {
        if matches!(force.kind, ForceKind::Garrison | ForceKind::Flotilla) {
            continue;
        }
        let country = scenario.countries.iter().position(|country| country.name == force.country);
        let Some(country) = country else { continue };
        let Ok(hex) = chart.map.find(&force.hex) else { continue };
        let mut tag = Rect::from_center_size(
            chart.on_screen(chart::centre(hex) - Point::new(0.0, 0.5)) - egui::vec2(0.0, 10.0),
            egui::vec2(50.0, 20.0),
        );
        while taken.iter().any(|other| other.intersects(tag)) {
            tag = tag.translate(egui::vec2(0.0, -21.0));
        }
        let edge =
            if chosen == Some(at) { Stroke::new(3.0, theme::AMBER) } else { Stroke::new(1.0, theme::PAPER) };
        painter.rect(tag, 3, theme::colour(scenario.livery(country).colour), edge, egui::StrokeKind::Outside);
        let size = match force.ships {
            Some(ships) => format!("{ships} sail"),
            None => scenario.points_of(force, &tables).rounded().to_string(),
        };
        painter.text(tag.center(), egui::Align2::CENTER_CENTER, size, theme::text_font(15.0), Color32::WHITE);
        taken.push(tag);
    }
}
