//! Frontiers, which follow the hexsides with their corners rounded off.

use super::geometry::{centre, corners};
use super::{Colour, MapDrawingLayer, Point};
use crate::map::{Hex, Map};

/// The widths of the translucent bands inside a frontier, in chart units. They overlap, so the colour fades inwards.
const BANDS: [f32; 4] = [0.05, 0.1, 0.15, 0.2];
const DOTS: Colour = Colour::rgb(0x3A2E22).faded(215);

/// The edge of an area along one side of a hex that is in it, clockwise. It bends at each end to meet the next piece.
pub fn edge(hex: Hex, side: usize, is_inside: impl Fn(Hex) -> bool) -> Vec<Point> {
    let around = hex.neighbours();
    let middle = centre(hex).midpoint(centre(around[side]));
    let bend = |corner: usize, third: Hex| {
        let next_middle = centre(third).midpoint(centre(if is_inside(third) { around[side] } else { hex }));
        let corner = corners(hex)[corner];
        [0.17, 0.34, 0.5].map(|share| middle.lerp(corner, share).lerp(corner.lerp(next_middle, share), share))
    };
    let [before, after] = [(side + 5) % 6, (side + 1) % 6];
    bend(side, around[before]).into_iter().rev().chain([middle]).chain(bend(after, around[after])).collect()
}

/// A hex's share of an area, with the area's edge rounded as [`edge`] rounds it.
pub fn rounded_hex(hex: Hex, is_inside: impl Fn(Hex) -> bool) -> Vec<Point> {
    let around = hex.neighbours();
    let mut outline = Vec::new();
    for side in 0..6 {
        if is_inside(around[side]) || is_inside(around[(side + 5) % 6]) {
            outline.push(corners(hex)[side]);
        }
        if !is_inside(around[side]) {
            outline.extend(edge(hex, side, &is_inside));
        }
    }
    outline
}

/// Draws each country's frontiers on land, as a dotted line with a band of its colour inside. `land` gives the
/// colour of the country that holds a hex.
pub fn draw(scene: &mut MapDrawingLayer, map: &Map, land: impl Fn(Hex) -> Option<Colour>) {
    let mut dots = MapDrawingLayer::default();
    for hex in map.hexes() {
        let Some(colour) = land(hex) else { continue };
        scene.lands.push((hex, colour));
        for (side, next) in hex.neighbours().into_iter().enumerate() {
            if land(next) == Some(colour) || !map.contains(next) || map.is_sea(next) {
                continue;
            }
            let edge = edge(hex, side, |other| land(other) == Some(colour));
            let inwards = inward_normals(&edge);
            for width in BANDS {
                let inner = edge.iter().zip(&inwards).map(|(&point, &normal)| point + normal * width).rev();
                scene.fill(Vec::from_iter(edge.iter().copied().chain(inner)), colour.brightened().faded(42));
            }
            if hex < next || land(next).is_none() {
                for dash in [[0, 1], [2, 3], [4, 5]] {
                    let [from, to] = dash.map(|at| edge[at]);
                    dots.line([from, from.lerp(to, 1.15)], 0.03, DOTS);
                }
            }
        }
    }
    scene.shapes.extend(dots.shapes);
}

/// At each end the normal is that of the whole bend, which the next piece shares, so that bands meet without a gap.
fn inward_normals(edge: &[Point]) -> Vec<Point> {
    let last = edge.len() - 1;
    let along = (edge[last / 2 + 1] - edge[last / 2 - 1]).normalize();
    let normal = |at: usize| {
        let chord = edge[(at + 1).min(last)] - edge[at.saturating_sub(1)];
        let bend = along.angle_to(chord).signum() * std::f32::consts::FRAC_PI_6;
        if at == 0 || at == last { Point::from_angle(bend).rotate(along) } else { chord.normalize() }.perp()
    };
    (0..=last).map(normal).collect()
}
