//! The forces on the editor's map.

use egui::{Color32, Painter, Stroke as Pen};

use crate::chart::{self, Point};
use crate::rules::bailey::pieces::Kind;
use crate::rules::bailey::tables::Tables;
use crate::rules::work::Work;
use crate::window::chart_view::ChartView;
use crate::window::theme;

/// A tag for each force in the field. Returns the room taken.
pub fn paint_forces(
    painter: &Painter,
    chart: &ChartView,
    work: &Work,
    chosen: Option<usize>,
) -> Vec<egui::Rect> {
    let (Some(scenario), tables, mut taken) = (&work.scenario, Tables::standard(), Vec::<egui::Rect>::new())
    else {
        return Vec::new();
    };
    for (at, force) in scenario
        .forces
        .iter()
        .enumerate()
        .filter(|(_, force)| !matches!(force.kind, Kind::Garrison | Kind::Flotilla))
    {
        let country = scenario.countries.iter().position(|country| country.name == force.country);
        let Some((hex, country)) = chart.map.find(&force.hex).ok().zip(country) else { continue };
        let mut tag = egui::Rect::from_center_size(
            chart.on_screen(chart::centre(hex) - Point::new(0.0, 0.5)) - egui::vec2(0.0, 10.0),
            egui::vec2(50.0, 20.0),
        );
        while taken.iter().any(|other| other.intersects(tag)) {
            tag = tag.translate(egui::vec2(0.0, -21.0));
        }
        let edge = if chosen == Some(at) { Pen::new(3.0, theme::AMBER) } else { Pen::new(1.0, theme::PAPER) };
        painter.rect(tag, 3, theme::colour(scenario.livery(country).colour), edge, egui::StrokeKind::Outside);
        let size = force.ships.map_or_else(
            || scenario.points_of(force, &tables).rounded().to_string(),
            |ships| format!("{ships} sail"),
        );
        painter.text(tag.center(), egui::Align2::CENTER_CENTER, size, theme::text_font(15.0), Color32::WHITE);
        taken.push(tag);
    }
    taken
}
