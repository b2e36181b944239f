//! Painting a drawing, such as the plan of a battle, with egui. Its filled shapes must be convex.

use egui::{Color32, Painter, Rect, Stroke, vec2};

use super::lettering;
use crate::chart::{Colour, MapDrawingLayer, Point, Shape};

pub fn translucent(Colour([red, green, blue, opacity]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

/// The largest rectangle of the shape of `bounds` that fits in the middle of `room`.
pub fn fit([top_left, bottom_right]: [Point; 2], room: Rect) -> Rect {
    let size = vec2(bottom_right.x - top_left.x, bottom_right.y - top_left.y);
    Rect::from_center_size(room.center(), size * (room.size() / size).min_elem())
}

/// Paints the drawing so that its `bounds` fill `rect`.
pub fn paint(painter: &Painter, drawing: &MapDrawingLayer, [top_left, bottom_right]: [Point; 2], rect: Rect) {
    let scale = rect.width() / (bottom_right.x - top_left.x);
    let on_screen = |at: &Point| rect.min + vec2(at.x - top_left.x, at.y - top_left.y) * scale;
    painter.extend(drawing.shapes.iter().map(|shape| {
        let points = shape.points().iter().map(on_screen).collect();
        match *shape {
            Shape::Fill { colour, .. } => {
                egui::Shape::convex_polygon(points, translucent(colour), Stroke::NONE)
            }
            Shape::Line { width, colour, is_closed: true, .. } => {
                egui::Shape::closed_line(points, (width * scale, translucent(colour)))
            }
            Shape::Line { width, colour, .. } => {
                egui::Shape::line(points, (width * scale, translucent(colour)))
            }
        }
    }));
    for inscription in &drawing.inscriptions {
        lettering::inscribe(painter, inscription, on_screen(&inscription.centre), scale);
    }
}
