//! Drawing provinces and their chief towns, for the rule books in which provinces change hands one by one.

use super::geometry::{centre, circle, corners, smooth};
use super::ways::ROAD_COLOURS;
use super::{Colour, LabelKind, Livery, MapDrawingLayer, MapLabel, borders, places};
use crate::map::{Hex, Map, Provinces};

/// A town or a fortress to be drawn in the colours of the side that holds it.
pub struct PlaceToDraw {
    pub hex: Hex,
    pub livery: Livery,
    /// False if neither side holds the place, in which case its province is not tinted.
    pub is_held: bool,
    /// The place's defences: 0 for an open town, 1 for a fortified town, and 2 for a fortress.
    pub works: u8,
    pub lettering: LabelKind,
    /// The group of provinces that the place belongs to. A heavy line is drawn between regions.
    pub region: usize,
}

/// A road from one town to the next, for the rule books in which forces march from town to town.
pub struct TownToTownRoad {
    pub through: Vec<Hex>,
    pub is_major: bool,
}

/// Draws the provinces in their holders' colours, with their borders, roads and chief towns.
pub fn holdings(
    map: &Map,
    provinces: &Provinces,
    places: &[PlaceToDraw],
    highways: &[TownToTownRoad],
) -> MapDrawingLayer {
    let mut scene = MapDrawingLayer::default();
    let chief_towns: Vec<_> =
        provinces.seats.iter().map(|&seat| places.iter().find(|place| place.hex == seat)).collect();
    let chief_town = |hex| chief_towns[provinces.at(hex)?];
    let colour = |hex| chief_town(hex).filter(|place| place.is_held).map(|place| place.livery.colour);
    // When open towns have provinces too, the provinces mean nothing in play, so only regions get borders.
    let shows_provinces = provinces.seats.len() == map.fortresses.len();
    for (hex, tint) in map.hexes().filter_map(|hex| Some((hex, colour(hex)?))) {
        let outline = borders::rounded_hex(hex, |other| colour(other) == Some(tint));
        scene.fill(outline, tint.vivid().faded(if shows_provinces { 40 } else { 14 }));
    }
    borders::draw(&mut scene, map, colour);
    // On a map with highways, a brown border between regions would be mistaken for a road.
    let region_border = Colour::rgb(if highways.is_empty() { 0x54432F } else { 0x9A7FA6 });
    for (hex, here) in map.hexes().filter_map(|hex| Some((hex, chief_town(hex)?))) {
        for (side, next) in hex.neighbours().into_iter().enumerate().filter(|(_, next)| *next > hex) {
            let Some(there) = chief_town(next).filter(|there| there.hex != here.hex) else { continue };
            // A line that ends at the coast or at a third province runs straight on to the corner.
            let edge = |is_ours: &dyn Fn(&PlaceToDraw) -> bool, is_theirs: &dyn Fn(&PlaceToDraw) -> bool| {
                let mut edge = borders::edge(hex, side, |other| chief_town(other).is_some_and(is_ours));
                let is_either = |turn| {
                    chief_town(hex.neighbours()[(side + turn) % 6])
                        .is_some_and(|it| is_ours(it) || is_theirs(it))
                };
                if !is_either(1) {
                    edge.splice(4.., [corners(hex)[(side + 1) % 6]]);
                }
                if !is_either(5) {
                    edge.splice(..3, [corners(hex)[side]]);
                }
                edge
            };
            if there.region != here.region {
                scene.line(
                    edge(&|it| it.region == here.region, &|it| it.region == there.region),
                    0.1,
                    region_border,
                );
            } else if shows_provinces {
                scene.line(
                    edge(&|it| it.hex == here.hex, &|it| it.hex == there.hex),
                    0.05,
                    Colour::rgb(0x7A6A52),
                );
            }
        }
    }
    let course = |highway: &TownToTownRoad| {
        let course = smooth(highway.through.iter().map(|&hex| centre(hex)).collect(), 3);
        (course, if highway.is_major { 0.17 } else { 0.05 })
    };
    scene.cased_lines(&Vec::from_iter(highways.iter().map(course)), 0.04, ROAD_COLOURS);
    for place in places {
        draw_place(&mut scene, map, place);
    }
    scene
}

fn draw_place(scene: &mut MapDrawingLayer, map: &Map, place: &PlaceToDraw) {
    let at = centre(place.hex);
    match place.works {
        0 => scene.figure(circle(at, 0.32, 18), place.livery.colour, 0.06, Colour::INK),
        1 => places::draw_fortress(scene, at, 4, 0.62, place.livery),
        _ => places::draw_fortress(scene, at, 8, 0.7, place.livery),
    }
    scene.labels.push(MapLabel::new(map.name_of(place.hex), at, place.lettering));
}
