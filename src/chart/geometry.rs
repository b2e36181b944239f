//! Where hexes lie on the chart, and the points of some simple outlines.

use std::f32::consts::TAU;

use crate::map::{Hex, Hexside, Map};

/// A hex's height from flat side to flat side, in chart units.
pub const HEX_HEIGHT: f32 = 1.732_050_8;

/// A position or an offset on the chart or on a printed page.
pub type Point = glam::Vec2;

/// The point at `radius` from (0, 0), in a direction given in full turns clockwise from north.
pub fn polar(radius: f32, turns: f32) -> Point {
    Point::new((turns * TAU).sin(), -(turns * TAU).cos()) * radius
}

pub fn centre(hex: Hex) -> Point {
    let drop = if hex.column.is_multiple_of(2) { 0.5 } else { 0.0 };
    Point::new(1.5 * f32::from(hex.column), HEX_HEIGHT * (f32::from(hex.row) + drop))
}

/// A hex's six corners, clockwise. The side that faces neighbour `i` runs from corner `i` to corner `i + 1`.
pub fn corners(hex: Hex) -> [Point; 6] {
    std::array::from_fn(|corner| centre(hex) + polar(1.0, (corner as f32 - 0.5) / 6.0))
}

pub fn middle(side: Hexside) -> Point {
    let [a, b] = side.hexes().map(centre);
    a.midpoint(b)
}

/// The positions of the two ends of a hexside.
pub fn ends(side: Hexside) -> [Point; 2] {
    let [a, b] = side.hexes().map(centre);
    let half = (b - a).perp() * (0.5 / HEX_HEIGHT);
    [a.midpoint(b) - half, a.midpoint(b) + half]
}

/// The hex that contains `point`. The hex may be off the map.
pub fn hex_at(point: Point) -> Hex {
    let guess = Hex::new((point.x / 1.5).round() as u16, (point.y / HEX_HEIGHT).round() as u16);
    let distance = |hex: &Hex| centre(*hex).distance(point);
    guess
        .neighbours()
        .into_iter()
        .chain([guess])
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .unwrap_or(guess)
}

/// The top left and bottom right corners of the map, in chart units.
pub fn extent(map: &Map) -> [Point; 2] {
    let far = Point::new(1.5 * f32::from(map.columns) + 1.0, HEX_HEIGHT * (f32::from(map.rows) + 1.0));
    [Point::new(0.5, HEX_HEIGHT / 2.0), far]
}

pub fn rectangle(top_left: Point, bottom_right: Point) -> Vec<Point> {
    vec![top_left, top_left.with_x(bottom_right.x), bottom_right, top_left.with_y(bottom_right.y)]
}

pub fn circle(centre: Point, radius: f32, sides: u8) -> Vec<Point> {
    (0..sides).map(|side| centre + polar(radius, f32::from(side) / f32::from(sides))).collect()
}

/// Rounds a line by cutting off its corners `passes` times. The line's two ends stay where they are.
pub fn smooth(mut points: Vec<Point>, passes: u8) -> Vec<Point> {
    for _ in 0..passes {
        let cuts = points.windows(2).flat_map(|pair| [0.25, 0.75].map(|share| pair[0].lerp(pair[1], share)));
        points = points.first().copied().into_iter().chain(cuts).chain(points.last().copied()).collect();
    }
    points
}

/// The points that lie `step` apart along a line, from its start.
pub fn spaced_along(line: &[Point], step: f32) -> Vec<Point> {
    let mut points = Vec::new();
    let mut to_the_next = 0.0;
    for pair in line.windows(2) {
        let length = pair[0].distance(pair[1]);
        while to_the_next < length {
            points.push(pair[0].lerp(pair[1], to_the_next / length));
            to_the_next += step;
        }
        to_the_next -= length;
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_just_inside_any_corner_is_in_its_hex() {
        for hex in (1..20).flat_map(|column| (1..20).map(move |row| Hex::new(column, row))) {
            for corner in corners(hex) {
                assert_eq!(hex_at(centre(hex).lerp(corner, 0.97)), hex);
            }
        }
    }
}
