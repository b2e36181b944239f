//! Rings, arrows and lines of text that are painted on the map.

use egui::{Align2, Color32, Painter, Shape, Stroke, vec2};

use crate::campaign::MarchArrow;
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
    let points: Vec<_> = arrow.through.iter().map(|&hex| chart.centre_of(hex)).collect();
    let [.., before, tip] = points[..] else { return };
    let pen = Stroke::new(3.0, colour);
    if arrow.is_dashed {
        painter.extend(Shape::dashed_line(&points, pen, 7.0, 6.0));
    } else {
        painter.line(points, pen);
    }
    let back = (before - tip).normalized() * 14.0;
    let head = vec![tip, tip + back + back.rot90() * 0.5, tip + back - back.rot90() * 0.5];
    painter.add(Shape::convex_polygon(head, colour, Stroke::NONE));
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
