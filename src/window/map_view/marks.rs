//! Rings, arrows and lines of text that are painted on the map.

use egui::{Align2, Color32, Painter, Shape, Stroke, vec2};

use crate::campaign::MarchArrow;
use crate::chart::{self, Point};
use crate::map::Hex;
use crate::window::chart_view::MapCamera;
use crate::window::theme;

/// The status lines keep this far from the right edge, clear of the minimap.
const RIGHT_MARGIN: f32 = 230.0;
const SMALLEST_RING: f32 = 16.0;

pub fn outline(painter: &Painter, chart: &MapCamera, hex: Hex, pen: Stroke) {
    painter.add(Shape::closed_line(chart.outline_of(hex), pen));
}

/// The hex's outline; or a circle round it, if it is too small to be noticed.
pub fn ring(painter: &Painter, chart: &MapCamera, hex: Hex, pen: Stroke) {
    if chart.scale() < SMALLEST_RING {
        painter.circle_stroke(chart.centre_of(hex), SMALLEST_RING, pen);
    } else {
        outline(painter, chart, hex, pen);
    }
}

pub fn arrow(painter: &Painter, chart: &MapCamera, arrow: &MarchArrow, colour: Color32) {
    let points: Vec<_> = arrow.through.iter().map(|&hex| chart::centre(hex)).collect();
    let solid = if arrow.is_dashed { 0 } else { points.len() };
    march(painter, chart, points, solid, Stroke::new(3.0, colour));
}

/// Paints a curved arrow that is solid as far as the first `solid` of its points, and dashed from there.
pub fn march(painter: &Painter, chart: &MapCamera, through: Vec<Point>, solid: usize, pen: Stroke) {
    const STEP: f32 = 0.05;
    let solid_share = solid.saturating_sub(1) as f32 / through.len().saturating_sub(1).max(1) as f32;
    let line = chart::spaced_along(&chart::smooth(through, 2), STEP);
    let mut line: Vec<_> = line.into_iter().map(|at| chart.on_screen(at)).collect();
    let solid_steps = (line.len() as f32 * solid_share) as usize;
    // The head stops short of the hex's middle, where a counter or a mark would hide it.
    line.truncate(line.len().saturating_sub((0.22 / STEP) as usize));
    let Some(&tip) = line.last() else { return };
    let head_length = (pen.width * 2.0 + 8.0).min(chart.scale() * 0.7);
    line.truncate(line.len().saturating_sub((head_length * 0.8 / chart.scale() / STEP) as usize));
    let Some(&neck) = line.last() else { return };
    let (solid, dashed) = line.split_at(solid_steps.min(line.len()));
    let casing = Stroke::new(pen.width + 3.0, theme::PAPER.gamma_multiply(0.75));
    for pen in [casing, pen] {
        painter.line(solid.to_vec(), pen);
        painter.extend(Shape::dashed_line(dashed, pen, 8.0, 6.0));
    }
    let back = (neck - tip).normalized() * head_length;
    let head = vec![tip, tip + back + back.rot90() * 0.5, tip + back - back.rot90() * 0.5];
    painter.add(Shape::convex_polygon(head, pen.color, Stroke::new(1.0, casing.color)));
}

/// Paints lines of text at the foot of the map, from the bottom up.
pub fn status_lines(
    painter: &Painter,
    chart: &MapCamera,
    lines: impl IntoIterator<Item = (String, Color32)>,
) {
    let mut corner = chart.area().left_bottom() + vec2(22.0, -16.0);
    for (text, ink) in lines {
        let galley = painter.layout(text, theme::text_font(17.0), ink, chart.area().width() - RIGHT_MARGIN);
        let rect = Align2::LEFT_BOTTOM.anchor_size(corner, galley.size());
        painter.rect(
            rect.expand2(vec2(11.0, 6.0)),
            4,
            theme::PAPER,
            Stroke::new(1.0, theme::FADED),
            egui::StrokeKind::Inside,
        );
        painter.galley(rect.min, galley, ink);
        corner.y = rect.top() - 18.0;
    }
}
