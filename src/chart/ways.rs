//! Drawing rivers, roads and bridges.

use std::collections::{BTreeSet, HashMap};

use glam::IVec2;

use super::geometry::{centre, ends, extent, hex_at, polar, rectangle, smooth};
use super::noise::drift;
use super::{Colour, LabelKind, Landscape, MapDrawingLayer, MapLabel, Point};
use crate::map::{Hex, Hexside, Map, River};

/// The edge and the middle of a road, and of a river.
pub const ROAD_COLOURS: [Colour; 2] = [Colour::rgb(0x7C5430), Colour::rgb(0xF3DFAE)];
pub const RIVER_COLOURS: [Colour; 2] = [Colour::rgb(0x3C6C8E), Colour::rgb(0x72A8CB)];
/// A long river is named again after this many hexsides.
const NAME_SPACING: usize = 15;
/// Smoothing turns each hexside of a river into this many points.
const POINTS_A_SIDE: usize = 8;

pub fn draw(scene: &mut MapDrawingLayer, map: &Map) {
    let landscape = Landscape::of(map);
    let mut drawn = RiverPointSpatialGrid::default();
    let mut stretches = Vec::new();
    for river in &map.rivers {
        let points = trace_river(map, &landscape, river, &drawn);
        // A river is drawn as short stretches, which grow wider from source to mouth.
        for (stretch, start) in (0..points.len().saturating_sub(1)).step_by(POINTS_A_SIDE).enumerate() {
            let width = (0.03 + stretch as f32 * 0.0035).min(0.13);
            stretches.push((points[start..points.len().min(start + POINTS_A_SIDE + 1)].to_vec(), width));
        }
        label_river(scene, river, &points);
        points.into_iter().for_each(|point| drawn.add(point));
    }
    scene.cased_lines(&stretches, 0.018, RIVER_COLOURS);
    let places: BTreeSet<_> = map.places().map(|(_, hex)| hex).collect();
    let roads = map.hexes().flat_map(|hex| roads_within(map, hex, places.contains(&hex)));
    scene.cased_lines(&Vec::from_iter(roads.map(|road| (road, 0.045))), 0.02, ROAD_COLOURS);
    for hex in map.hexes() {
        for (next, crossing) in map.neighbours(hex) {
            if crossing.bridge && hex < next {
                draw_bridge(scene, centre(hex).midpoint(centre(next)), centre(next) - centre(hex));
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

/// A river's smooth course, carried on to the river that it joins, the painted coast or the frame.
fn trace_river(map: &Map, landscape: &Landscape, river: &River, drawn: &RiverPointSpatialGrid) -> Vec<Point> {
    let corners = corners_of(&river.course);
    let (Some(&source), Some(&mouth)) = (corners.first(), corners.last()) else { return corners };
    let mut points: Vec<_> = corners.into_iter().map(|corner| corner + drift(corner * 0.8) * 0.09).collect();
    // Smoothing moves the larger river off the corner where a tributary ends.
    points.extend(shore_beyond(map, landscape, mouth).or_else(|| drawn.junction_for(mouth)));
    smooth(shore_beyond(map, landscape, source).into_iter().chain(points).collect(), 3)
}

/// Where the painted coast or the frame lies, from a corner that touches water or the edge of the map.
fn shore_beyond(map: &Map, landscape: &Landscape, corner: Point) -> Option<Point> {
    let around = [0.1, 0.43, 0.76].map(|turn| hex_at(corner + polar(0.4, turn)));
    if let Some(sea) = around.into_iter().find(|&hex| map.is_sea(hex)) {
        let seawards = (1..20_u8).map(|step| corner.lerp(centre(sea), f32::from(step) / 20.0));
        return seawards.take_while(|&point| landscape.is_land(point)).last();
    }
    let [top_left, bottom_right] = extent(map);
    let beyond = around.into_iter().find(|&hex| !map.contains(hex))?;
    let on_the_frame = centre(beyond).clamp(top_left, bottom_right);
    let is_at_a_side = !(1..=map.columns).contains(&beyond.column);
    Some(if is_at_a_side { on_the_frame.with_y(corner.y) } else { on_the_frame.with_x(corner.x) })
}

/// Writes the river's name along it, the right way up.
fn label_river(scene: &mut MapDrawingLayer, river: &River, points: &[Point]) {
    let first = (points.len() / POINTS_A_SIDE / 2).min(NAME_SPACING / 2).saturating_sub(1) * POINTS_A_SIDE;
    for reach in points.windows(POINTS_A_SIDE + 1).skip(first).step_by(NAME_SPACING * POINTS_A_SIDE) {
        let along = reach[POINTS_A_SIDE] - reach[0];
        let angle = if along.x < 0.0 { -along } else { along }.to_angle();
        let label = MapLabel::new(&*river.name, reach[POINTS_A_SIDE / 2], LabelKind::River);
        scene.labels.push(MapLabel { angle, ..label });
    }
}

/// The roads within one hex. A road that only passes through the hex is a smooth bend.
fn roads_within(map: &Map, hex: Hex, has_a_place: bool) -> Vec<Vec<Point>> {
    let here = centre(hex);
    let roads = map.neighbours(hex).filter(|(_, crossing)| crossing.road);
    let exits: Vec<_> = roads.map(|(next, _)| here.midpoint(centre(next))).collect();
    match exits[..] {
        [from, to] if !has_a_place => {
            let bend = |step: u8| {
                let share = f32::from(step) / 6.0;
                from.lerp(here, share).lerp(here.lerp(to, share), share)
            };
            vec![(0..=6).map(bend).collect()]
        }
        _ => exits.into_iter().map(|exit| vec![here, exit]).collect(),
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

/// Draws the two parapets of a bridge whose road runs `along`.
pub fn draw_bridge(scene: &mut MapDrawingLayer, middle: Point, along: Point) {
    let along = along.normalize_or_zero();
    for side in [-1.0, 1.0] {
        let parapet = [(-0.23, 0.15), (-0.15, 0.075), (0.15, 0.075), (0.23, 0.15)];
        let parapet = parapet.map(|(forward, aside)| middle + along * forward + along.perp() * aside * side);
        scene.line(parapet, 0.034, Colour::INK);
    }
}
