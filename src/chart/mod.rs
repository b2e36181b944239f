//! The map as a drawing of plain shapes and labels, which both the window and the printer use.
//!
//! Lengths are in chart units, where one unit is a hex's radius. The y axis runs down.

mod borders;
mod colour;
mod device;
mod emblem;
mod geometry;
mod ground;
mod holdings;
mod places;
mod ways;

use std::collections::{BTreeMap, BTreeSet};

pub use colour::Colour;
pub use device::CounterSymbol;
pub use emblem::{Emblem, Livery};
pub use geometry::{HEX_HEIGHT, Point, centre, circle, corners, extent, hex_at, middle, rectangle};
pub use ground::{FRAME_WIDTH, GRID, GRID_WIDTH, wash};
pub use holdings::{PlaceToDraw, TownToTownRoad, holdings};

use crate::map::{FortressId, Hex, Map, Terrain};

/// A filled polygon or a line, in a drawing of the map or of a counter.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Fill { outline: Vec<Point>, colour: Colour },
    Line { points: Vec<Point>, width: f32, colour: Colour, is_closed: bool },
}

impl Shape {
    pub fn points(&self) -> &[Point] {
        let (Self::Fill { outline: points, .. } | Self::Line { points, .. }) = self;
        points
    }

    /// Whether the shape's last point joins up with its first.
    pub fn is_closed(&self) -> bool {
        !matches!(self, Self::Line { is_closed: false, .. })
    }

    /// The top left and bottom right of the smallest rectangle that holds the shape, line width included.
    pub fn bounds(&self) -> [Point; 2] {
        let overhang = if let Self::Line { width, .. } = self { width / 2.0 } else { 0.0 };
        let points = self.points().iter().copied();
        [
            points.clone().fold(Point::MAX, Point::min) - overhang,
            points.fold(Point::MIN, Point::max) + overhang,
        ]
    }

    /// A copy of the shape, enlarged by `scale` and then moved by `origin`.
    pub fn placed(&self, origin: Point, scale: f32) -> Self {
        let points = self.points().iter().map(|&point| origin + point * scale).collect();
        match *self {
            Self::Fill { colour, .. } => Self::Fill { outline: points, colour },
            Self::Line { width, colour, is_closed, .. } => {
                Self::Line { points, width: width * scale, colour, is_closed }
            }
        }
    }
}

/// The kind of thing that a label on the map names. The variants run from the most important to the least,
/// and more important labels are given room first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LabelKind {
    Capital,
    /// The chief town of a province, which is labelled however far the map is zoomed out.
    Seat,
    Fortress,
    Town,
    River,
}

/// The name of a place or a river, to be written on the map.
#[derive(Clone, Debug, PartialEq)]
pub struct MapLabel {
    pub text: String,
    /// The position of the thing that is named. The text goes wherever there is room beside that point.
    pub at: Point,
    pub lettering: LabelKind,
}

/// One layer of the drawn map: shapes in the order that they are painted, and labels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapDrawingLayer {
    pub shapes: Vec<Shape>,
    pub labels: Vec<MapLabel>,
}

/// Drops a town's label if the same town is also labelled as a capital or as a province's chief town.
pub fn one_each(mut labels: Vec<&MapLabel>) -> Vec<&MapLabel> {
    let seats: Vec<_> = labels.iter().filter(|it| it.lettering <= LabelKind::Seat).map(|it| it.at).collect();
    labels.retain(|label| label.lettering != LabelKind::Town || !seats.contains(&label.at));
    labels
}

/// The map's background and ruled border, which lie under everything else.
pub fn frame(map: &Map) -> MapDrawingLayer {
    let mut scene = MapDrawingLayer::default();
    ground::frame(&mut scene, map);
    scene
}

/// The terrain colour of each of `hexes`, and the coastline along them.
pub fn ground(map: &Map, hexes: impl Iterator<Item = Hex>) -> MapDrawingLayer {
    let mut scene = MapDrawingLayer::default();
    ground::washes(&mut scene, map, &hexes.collect::<Vec<_>>());
    scene
}

/// The grid lines, trees and hills of `hexes`, which the window shows only when zoomed in.
pub fn ornaments(map: &Map, hexes: impl Iterator<Item = Hex>) -> MapDrawingLayer {
    let mut scene = MapDrawingLayer::default();
    let places: BTreeSet<_> = map.places().map(|(_, hex)| hex).collect();
    for hex in hexes {
        ground::grid_lines(&mut scene, map, hex);
        ground::terrain_picture(&mut scene, map.terrain(hex), places.contains(&hex), centre(hex), hex);
    }
    scene
}

/// The grid lines of the whole map.
pub fn grid(map: &Map) -> MapDrawingLayer {
    let mut scene = MapDrawingLayer::default();
    for hex in map.hexes() {
        ground::grid_lines(&mut scene, map, hex);
    }
    scene
}

/// The trees, hills or waves of one hex, centred on (0, 0). Each `variation` arranges them a little differently.
pub fn terrain_picture(terrain: Terrain, has_a_place: bool, variation: Hex) -> MapDrawingLayer {
    let mut scene = MapDrawingLayer::default();
    ground::terrain_picture(&mut scene, terrain, has_a_place, Point::ZERO, variation);
    scene
}

/// Draws the map's rivers, roads, bridges and towns.
pub fn ways(map: &Map) -> MapDrawingLayer {
    let mut scene = MapDrawingLayer::default();
    ways::draw(&mut scene, map);
    places::draw_towns(&mut scene, map);
    scene
}

/// Tints each hex for which `colour` gives a colour, and outlines each patch of tinted hexes.
pub fn tint(map: &Map, colour: impl Fn(Hex) -> Option<Colour>) -> MapDrawingLayer {
    let mut scene = MapDrawingLayer::default();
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

/// Draws borders and fortresses, in the colours of the countries that hold them.
pub fn politics(
    map: &Map,
    land: impl Fn(Hex) -> Option<Colour>,
    holder: impl Fn(FortressId) -> Livery,
) -> MapDrawingLayer {
    let mut scene = MapDrawingLayer::default();
    borders::draw(&mut scene, map, land);
    places::draw_fortresses(&mut scene, map, holder);
    scene
}

impl MapDrawingLayer {
    fn fill(&mut self, outline: impl Into<Vec<Point>>, colour: Colour) {
        self.shapes.push(Shape::Fill { outline: outline.into(), colour });
    }

    fn line(&mut self, points: impl Into<Vec<Point>>, width: f32, colour: Colour) {
        self.shapes.push(Shape::Line { points: points.into(), width, colour, is_closed: false });
    }

    fn outline(&mut self, points: impl Into<Vec<Point>>, width: f32, colour: Colour) {
        self.shapes.push(Shape::Line { points: points.into(), width, colour, is_closed: true });
    }

    /// Adds a filled polygon with a line round its edge.
    fn figure(&mut self, outline: Vec<Point>, fill: Colour, width: f32, ink: Colour) {
        self.fill(outline.clone(), fill);
        self.outline(outline, width, ink);
    }
}
