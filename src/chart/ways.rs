//! Rivers, roads and bridges.

use super::geometry::{centre, ends, smooth};
use super::{Colour, HEX_HEIGHT, Label, Lettering, Point, Scene};
use crate::map::{Hex, Hexside, Map};

pub const ROAD: Colour = Colour::rgb(0x8A5A33);
/// A long river is named again after this many hexsides.
const NAME_SPACING: usize = 17;

pub fn draw(scene: &mut Scene, map: &Map) {
    let mut drawn: Vec<Point> = Vec::new();
    for river in &map.rivers {
        let mut points = corners_of(&river.course);
        // The parent river cuts the corner where they join, so the tributary reaches out to it.
        if let Some(&mouth) = points.last() {
            let distance = |point: &Point| (*point - mouth).length();
            let nearest = drawn.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            points.extend(nearest.filter(|point| distance(point) < 0.3));
        }
        let points = smooth(points, 3);
        for (reach, stretch) in (0_u16..).zip((0..points.len()).step_by(8)) {
            let width = (0.045 + f32::from(reach) * 0.0026).min(0.14);
            scene.line(&points[stretch..points.len().min(stretch + 9)], width, Colour::RIVER);
        }
        drawn.extend(points);
        let first = (river.course.len() / 2).min(NAME_SPACING / 2);
        for &side in river.course.iter().skip(first).step_by(NAME_SPACING) {
            let [a, b] = ends(side);
            scene.labels.push(Label {
                text: river.name.to_string(),
                at: a.towards(b, 0.5),
                lettering: Lettering::River,
            });
        }
    }
    let crossings = || {
        map.hexes().flat_map(|hex| map.neighbours(hex).filter(move |it| hex < it.0).map(move |it| (hex, it)))
    };
    for hex in map.hexes() {
        roads(scene, map, hex);
    }
    for (from, (to, _)) in crossings().filter(|(_, (_, crossing))| crossing.bridge) {
        bridge(scene, centre(from), centre(to));
    }
}

/// From the middle of each hexside, so that a road which only passes through can bend smoothly.
fn roads(scene: &mut Scene, map: &Map, hex: Hex) {
    let here = centre(hex);
    let ways_out: Vec<_> =
        map.neighbours(hex).filter(|it| it.1.road).map(|(next, _)| here.towards(centre(next), 0.5)).collect();
    match ways_out[..] {
        [from, to] if map.place_at(hex).is_none() => scene.line(smooth(vec![from, here, to], 3), 0.036, ROAD),
        _ => ways_out.into_iter().for_each(|out| scene.line([here, out], 0.036, ROAD)),
    }
}

/// The corners that a course passes, from source to mouth.
fn corners_of(course: &[Hexside]) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    for (at, &side) in course.iter().enumerate() {
        let [a, b] = ends(side);
        let touches = |point: Point, side: Option<&Hexside>| {
            side.is_some_and(|&side| ends(side).iter().any(|&end| (end - point).length() < 0.1))
        };
        let runs_backwards =
            points.last().map_or(touches(a, course.get(at + 1)), |&last| (last - b).length() < 0.1);
        let [from, to] = if runs_backwards { [b, a] } else { [a, b] };
        if points.is_empty() {
            points.push(from);
        }
        points.push(to);
    }
    points
}

fn bridge(scene: &mut Scene, from: Point, to: Point) {
    let along = (to - from) * (1.0 / HEX_HEIGHT);
    let at =
        |forward: f32, aside: f32| from.towards(to, 0.5) + along * forward + along.perpendicular() * aside;
    scene.fill([at(-0.17, -0.07), at(0.17, -0.07), at(0.17, 0.07), at(-0.17, 0.07)], Colour::PAPER);
    for side in [-1.0, 1.0] {
        let parapet = [(-0.23, 0.15), (-0.14, 0.075), (0.14, 0.075), (0.23, 0.15)];
        scene.line(parapet.map(|(forward, aside)| at(forward, aside * side)), 0.034, Colour::INK);
    }
}
