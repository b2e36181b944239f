//! Drawing rivers, roads and bridges.

use std::collections::{BTreeSet, HashMap};

use glam::IVec2;

use super::geometry::{centre, ends, middle, rectangle, smooth};
use super::{Colour, HEX_HEIGHT, LabelKind, MapDrawingLayer, MapLabel, Point};
use crate::map::{Hex, Hexside, Map, River};

pub const ROAD: Colour = Colour::rgb(0x8A5A33);
/// A long river is named again after this many hexsides.
const NAME_SPACING: usize = 17;

pub fn draw(scene: &mut MapDrawingLayer, map: &Map) {
    let mut drawn = RiverPointSpatialGrid::default();
    for river in &map.rivers {
        draw_river(scene, river, &mut drawn);
        label_river(scene, river);
    }
    let places: BTreeSet<_> = map.places().map(|(_, hex)| hex).collect();
    for hex in map.hexes() {
        draw_roads(scene, map, hex, places.contains(&hex));
    }
    for hex in map.hexes() {
        for (next, crossing) in map.neighbours(hex) {
            if crossing.bridge && hex < next {
                draw_bridge(scene, centre(hex), centre(next));
            }
        }
    }
}

/// The points of the rivers drawn so far, grouped by unit square so that nearby points are quick to find.
#[derive(Default)]
struct RiverPointSpatialGrid(HashMap<IVec2, Vec<Point>>);

impl RiverPointSpatialGrid {
    /// A tributary's mouth is joined to another river that passes within this distance, in chart units.
    const JOINING_DISTANCE: f32 = 0.3;

    fn add(&mut self, point: Point) {
        self.0.entry(point.as_ivec2()).or_default().push(point);
    }

    /// The point on an earlier river that a tributary ending at `mouth` should be joined to.
    fn junction_for(&self, mouth: Point) -> Option<Point> {
        let squares = rectangle(mouth - Self::JOINING_DISTANCE, mouth + Self::JOINING_DISTANCE);
        let nearby = squares.iter().filter_map(|corner| self.0.get(&corner.as_ivec2())).flatten().copied();
        nearby
            .min_by(|a, b| a.distance(mouth).total_cmp(&b.distance(mouth)))
            .filter(|point| point.distance(mouth) < Self::JOINING_DISTANCE)
    }
}

/// Draws a river as short stretches that grow wider from source to mouth.
fn draw_river(scene: &mut MapDrawingLayer, river: &River, drawn: &mut RiverPointSpatialGrid) {
    let mut points = corners_of(&river.course);
    // Smoothing moves the larger river off the corner where a tributary ends, so the tributary is extended.
    if let Some(&mouth) = points.last() {
        points.extend(drawn.junction_for(mouth));
    }
    let points = smooth(points, 3);
    for (stretch, start) in (0..points.len()).step_by(8).enumerate() {
        let width = (0.045 + stretch as f32 * 0.0026).min(0.14);
        scene.line(&points[start..points.len().min(start + 9)], width, Colour::RIVER);
    }
    for point in points {
        drawn.add(point);
    }
}

fn label_river(scene: &mut MapDrawingLayer, river: &River) {
    let first = (river.course.len() / 2).min(NAME_SPACING / 2);
    for &side in river.course.iter().skip(first).step_by(NAME_SPACING) {
        scene.labels.push(MapLabel {
            text: river.name.to_string(),
            at: middle(side),
            lettering: LabelKind::River,
        });
    }
}

/// Draws the roads within one hex. A road that only passes through the hex is drawn as a smooth bend.
fn draw_roads(scene: &mut MapDrawingLayer, map: &Map, hex: Hex, has_a_place: bool) {
    let here = centre(hex);
    let exits: Vec<_> = map
        .neighbours(hex)
        .filter(|(_, crossing)| crossing.road)
        .map(|(next, _)| here.midpoint(centre(next)))
        .collect();
    match exits[..] {
        [from, to] if !has_a_place => scene.line(smooth(vec![from, here, to], 3), 0.036, ROAD),
        _ => {
            for exit in exits {
                scene.line([here, exit], 0.036, ROAD);
            }
        }
    }
}

/// The positions of the hex corners that a river's course passes, from source to mouth.
fn corners_of(course: &[Hexside]) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    for (at, &side) in course.iter().enumerate() {
        let [a, b] = ends(side);
        let touches = |point: Point, side: Option<&Hexside>| {
            side.is_some_and(|&side| ends(side).iter().any(|&end| end.distance(point) < 0.1))
        };
        let runs_backwards =
            points.last().map_or(touches(a, course.get(at + 1)), |&last| last.distance(b) < 0.1);
        let [from, to] = if runs_backwards { [b, a] } else { [a, b] };
        if points.is_empty() {
            points.push(from);
        }
        points.push(to);
    }
    points
}

fn draw_bridge(scene: &mut MapDrawingLayer, from: Point, to: Point) {
    let along = (to - from) * (1.0 / HEX_HEIGHT);
    let at = |forward: f32, aside: f32| from.midpoint(to) + along * forward + along.perp() * aside;
    scene.fill([at(-0.17, -0.07), at(0.17, -0.07), at(0.17, 0.07), at(-0.17, 0.07)], Colour::PAPER);
    for side in [-1.0, 1.0] {
        let parapet = [(-0.23, 0.15), (-0.14, 0.075), (0.14, 0.075), (0.23, 0.15)];
        scene.line(parapet.map(|(forward, aside)| at(forward, aside * side)), 0.034, Colour::INK);
    }
}
