//! The map as a drawing: plain shapes and labels, with no idea of screens or paper.
//!
//! One unit is a hex's radius, and y runs down.

mod borders;
mod colour;
mod device;
mod emblem;
mod geometry;
mod ground;
mod holdings;
mod places;
mod ways;

use std::collections::BTreeMap;

pub use colour::Colour;
pub use device::Device;
pub use emblem::{Emblem, Livery};
pub use geometry::{HEX_HEIGHT, Point, centre, circle, corners, extent, hex_at, middle};
pub use ground::{GRID, wash};
pub use holdings::{Highway, Holder, holdings};

use crate::map::{FortressId, Hex, Map};

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Fill { outline: Vec<Point>, colour: Colour },
    Line { points: Vec<Point>, width: f32, colour: Colour, is_closed: bool },
}

/// From the most important to the least, which is the order that they get room in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lettering {
    Capital,
    /// Of a province, which is named however far off the map is.
    Seat,
    Fortress,
    Town,
    River,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    /// What it names. The text goes wherever there is room beside this.
    pub at: Point,
    pub lettering: Lettering,
}

/// Shapes in the order that they are painted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub shapes: Vec<Shape>,
    pub labels: Vec<Label>,
}

/// Without the map's own name for a town that is also named as a seat.
pub fn one_each(mut labels: Vec<&Label>) -> Vec<&Label> {
    let seats: Vec<_> = labels.iter().filter(|it| it.lettering <= Lettering::Seat).map(|it| it.at).collect();
    labels.retain(|label| label.lettering != Lettering::Town || !seats.contains(&label.at));
    labels
}

/// The paper and its border, which lie under everything else.
pub fn frame(map: &Map) -> Scene {
    let mut scene = Scene::default();
    ground::frame(&mut scene, map);
    scene
}

/// The coast, and a wash for each of those hexes.
pub fn ground(map: &Map, hexes: impl Iterator<Item = Hex>) -> Scene {
    let mut scene = Scene::default();
    ground::washes(&mut scene, map, &hexes.collect::<Vec<_>>());
    scene
}

/// The grid, trees and hills of those hexes, which only show from near by.
pub fn ornaments(map: &Map, hexes: impl Iterator<Item = Hex>) -> Scene {
    let mut scene = Scene::default();
    ground::ornament(&mut scene, map, hexes);
    scene
}

/// Rivers, roads, bridges and towns.
pub fn ways(map: &Map) -> Scene {
    let mut scene = Scene::default();
    ways::draw(&mut scene, map);
    places::draw_towns(&mut scene, map);
    scene
}

/// A thin wash over some hexes, with a firmer line round each patch.
pub fn tint(map: &Map, colour: impl Fn(Hex) -> Option<Colour>) -> Scene {
    let mut scene = Scene::default();
    let colours: BTreeMap<_, _> = map.hexes().filter_map(|hex| Some((hex, colour(hex)?))).collect();
    for (&hex, &colour) in &colours {
        let corners = corners(hex);
        scene.fill(corners, colour);
        for (side, _) in hex.neighbours().iter().enumerate().filter(|(_, next)| !colours.contains_key(next)) {
            scene.line([corners[side], corners[(side + 1) % 6]], 0.03, colour.faded(170));
        }
    }
    scene
}

/// Borders and fortresses, in the colours of whoever holds them.
pub fn politics(
    map: &Map,
    land: impl Fn(Hex) -> Option<Colour>,
    holder: impl Fn(FortressId) -> Livery,
) -> Scene {
    let mut scene = Scene::default();
    borders::draw(&mut scene, map, land);
    places::draw_fortresses(&mut scene, map, holder);
    scene
}

impl Scene {
    fn fill(&mut self, outline: impl Into<Vec<Point>>, colour: Colour) {
        self.shapes.push(Shape::Fill { outline: outline.into(), colour });
    }

    fn line(&mut self, points: impl Into<Vec<Point>>, width: f32, colour: Colour) {
        self.shapes.push(Shape::Line { points: points.into(), width, colour, is_closed: false });
    }

    fn outline(&mut self, points: impl Into<Vec<Point>>, width: f32, colour: Colour) {
        self.shapes.push(Shape::Line { points: points.into(), width, colour, is_closed: true });
    }

    fn figure(&mut self, outline: Vec<Point>, fill: Colour, width: f32, ink: Colour) {
        self.fill(outline.clone(), fill);
        self.outline(outline, width, ink);
    }
}
