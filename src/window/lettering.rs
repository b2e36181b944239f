//! The names and hex numbers on the map, drawn by egui so that they stay sharp.

use egui::epaint::TextShape;
use egui::{Align2, Color32, Painter, Pos2, emath::Rot2, vec2};

use super::chart_view::MapCamera;
use super::{drawing, probe, theme};
use crate::chart::{HEX_HEIGHT, Inscription, PlacedLabel, Typeface};
use crate::map::Hex;

/// Hex numbers are hidden when a hex's radius is fewer screen points than this, since they would not fit.
const NUMBERS_FROM: f32 = 20.0;
/// Smaller text than this, in screen points, is left out.
const SMALLEST_TEXT: f32 = 8.0;
const HALO: [(f32, f32); 8] =
    [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (0.0, 1.6), (0.0, -1.6), (1.6, 0.0), (-1.6, 0.0)];

/// Paints the number of every hex in view, if there is room.
pub fn hex_numbers(painter: &Painter, chart: &MapCamera) {
    if chart.scale() >= NUMBERS_FROM {
        chart.hexes(&chart.map).for_each(|hex| hex_number(painter, chart, hex));
    }
}

pub fn hex_number(painter: &Painter, chart: &MapCamera, hex: Hex) {
    let font = theme::text_font(if chart.scale() < 40.0 { 11.0 } else { 13.0 });
    let galley = painter.layout_no_wrap(chart.map.number(hex), font, theme::FADED);
    let top = chart.centre_of(hex) - vec2(0.0, (chart.scale() * HEX_HEIGHT / 2.0).max(17.0) - 2.0);
    let rect = Align2::CENTER_TOP.anchor_size(top, galley.size());
    painter.rect_filled(rect.expand2(vec2(2.0, -1.5)), 3, theme::PAPER.gamma_multiply(0.7));
    painter.galley(rect.min, galley, theme::FADED);
}

/// Tells a test where the hexes are, unless too many are in view.
pub fn mark_hexes(painter: &Painter, chart: &MapCamera) {
    if chart.scale() >= 33.0 || chart.map.columns.max(chart.map.rows) <= 30 {
        for hex in chart.hexes(&chart.map) {
            probe::mark(painter.ctx(), || format!("hex {}", chart.map.number(hex)), chart.centre_of(hex));
        }
    }
}

/// Paints all the map's text.
pub fn names(painter: &Painter, chart: &MapCamera) {
    other_names(painter, chart);
    place_names(painter, chart);
}

pub fn place_names(painter: &Painter, chart: &MapCamera) {
    for label in labels_in_view(chart).filter(|label| label.kind.names_a_place()) {
        inscribe_on_the_map(painter, chart, &label.inscription);
    }
}

/// Paints the names of countries, waters and battles, and the figures on the map's marks.
pub fn other_names(painter: &Painter, chart: &MapCamera) {
    let names =
        labels_in_view(chart).filter(|label| !label.kind.names_a_place()).map(|label| &label.inscription);
    for inscription in names.chain(chart.sheets.all().flat_map(|(_, layer)| &layer.inscriptions)) {
        inscribe_on_the_map(painter, chart, inscription);
    }
}

pub fn labels_in_view(chart: &MapCamera) -> impl Iterator<Item = &PlacedLabel> {
    let view = chart.area().expand(100.0);
    let [near, far] = [view.min, view.max].map(|corner| chart.point_at(corner));
    chart
        .sheets
        .labels()
        .iter()
        .filter(move |it| it.bounds[0].cmplt(far).all() && near.cmplt(it.bounds[1]).all())
}

fn inscribe_on_the_map(painter: &Painter, chart: &MapCamera, inscription: &Inscription) {
    inscribe(painter, inscription, chart.on_screen(inscription.centre), chart.scale());
}

/// Paints text about `centre`, when a unit of its drawing is `scale` screen points.
pub fn inscribe(painter: &Painter, inscription: &Inscription, centre: Pos2, scale: f32) {
    let Inscription { ref text, style, angle, has_halo, .. } = *inscription;
    let size = (style.size * scale).round();
    if size < SMALLEST_TEXT {
        return;
    }
    let font = match style.face {
        Typeface::Text => theme::text_font(size),
        Typeface::Italic => theme::italic_font(size),
        Typeface::Capitals => theme::caps_font(size),
    };
    let galley = painter.layout_no_wrap(text.clone(), font, Color32::PLACEHOLDER);
    let corner = (centre - Rot2::from_angle(angle) * (galley.size() / 2.0)).round();
    for offset in HALO.into_iter().filter(|_| has_halo) {
        painter.add(TextShape::new(corner + offset.into(), galley.clone(), theme::PAPER).with_angle(angle));
    }
    painter.add(TextShape::new(corner, galley, drawing::translucent(style.ink)).with_angle(angle));
}
