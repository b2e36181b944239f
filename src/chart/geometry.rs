use std::f32::consts::TAU;
use std::ops::{Add, Mul, Sub};

use crate::map::{Hex, Hexside, Map};

pub const HEX_HEIGHT: f32 = 1.732_050_8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// `turns` is clockwise from north.
    pub fn polar(radius: f32, turns: f32) -> Self {
        Self::new((turns * TAU).sin(), -(turns * TAU).cos()) * radius
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, scale: f32) -> Self {
        Self::new(self.x * scale, self.y * scale)
    }
}

pub fn centre(hex: Hex) -> Point {
    let drop = if hex.column.is_multiple_of(2) { 0.5 } else { 0.0 };
    Point::new(1.5 * f32::from(hex.column), HEX_HEIGHT * (f32::from(hex.row) + drop))
}

/// Corners `i` and `i + 1` end the side towards neighbour `i`.
pub fn corners(hex: Hex) -> [Point; 6] {
    std::array::from_fn(|corner| centre(hex) + Point::polar(1.0, (corner as f32 - 0.5) / 6.0))
}

pub fn middle(side: Hexside) -> Point {
    let [a, b] = side.hexes().map(centre);
    a.towards(b, 0.5)
}

pub fn ends(side: Hexside) -> [Point; 2] {
    let [a, b] = side.hexes().map(centre);
    let half = (b - a).perpendicular() * (0.5 / HEX_HEIGHT);
    [a.towards(b, 0.5) - half, a.towards(b, 0.5) + half]
}

/// The hex under a point, which may be off the map.
pub fn hex_at(point: Point) -> Hex {
    let guess = Hex::new((point.x / 1.5).round() as u16, (point.y / HEX_HEIGHT).round() as u16);
    let distance = |hex: &Hex| (centre(*hex) - point).length();
    guess
        .neighbours()
        .into_iter()
        .chain([guess])
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .unwrap_or(guess)
}

/// The top left and bottom right of the map.
pub fn extent(map: &Map) -> [Point; 2] {
    let far = Point::new(1.5 * f32::from(map.columns) + 1.0, HEX_HEIGHT * (f32::from(map.rows) + 1.0));
    [Point::new(0.5, HEX_HEIGHT / 2.0), far]
}

pub fn circle(centre: Point, radius: f32, sides: u8) -> Vec<Point> {
    (0..sides).map(|side| centre + Point::polar(radius, f32::from(side) / f32::from(sides))).collect()
}

/// Rounds a line's corners by cutting them, and keeps its ends.
pub fn smooth(mut points: Vec<Point>, passes: u8) -> Vec<Point> {
    for _ in 0..passes {
        let cuts =
            points.windows(2).flat_map(|pair| [0.25, 0.75].map(|share| pair[0].towards(pair[1], share)));
        points = points.first().copied().into_iter().chain(cuts).chain(points.last().copied()).collect();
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
                assert_eq!(hex_at(centre(hex).towards(corner, 0.97)), hex);
            }
        }
    }
}
