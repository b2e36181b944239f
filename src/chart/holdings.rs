//! Provinces and their seats, for rule books in which those change hands one by one.

use super::geometry::{centre, circle, corners, smooth};
use super::ways::ROAD;
use super::{Colour, Label, Lettering, Livery, Scene, borders, places};
use crate::map::{Hex, Map, Provinces};

pub struct Holder {
    pub hex: Hex,
    pub livery: Livery,
    pub is_held: bool,
    /// 0 for an open town, 1 if it is fortified, and 2 for a fortress.
    pub works: u8,
    pub lettering: Lettering,
    pub region: usize,
}

/// A road from one place to the next, for rule books that march by those and not by hexes.
pub struct Highway {
    pub through: Vec<Hex>,
    pub is_major: bool,
}

pub fn holdings(map: &Map, provinces: &Provinces, holders: &[Holder], highways: &[Highway]) -> Scene {
    let mut scene = Scene::default();
    let of_seat: Vec<_> =
        provinces.seats.iter().map(|&seat| holders.iter().find(|it| it.hex == seat)).collect();
    let holder = |hex| of_seat[provinces.at(hex)?];
    let colour = |hex| holder(hex).filter(|it| it.is_held).map(|it| it.livery.colour);
    // Where every town has a share of the land, only the regions' borders mean anything.
    let shows_provinces = provinces.seats.len() == map.fortresses.len();
    for (hex, colour) in map.hexes().filter_map(|hex| Some((hex, colour(hex)?))) {
        scene.fill(corners(hex), colour.vivid().faded(if shows_provinces { 62 } else { 22 }));
    }
    borders::draw(&mut scene, map, colour);
    for (hex, here) in map.hexes().filter_map(|hex| Some((hex, holder(hex)?))) {
        for (side, next) in hex.neighbours().into_iter().enumerate().filter(|(_, next)| *next > hex) {
            let Some(there) = holder(next).filter(|there| there.hex != here.hex) else { continue };
            let edge = [corners(hex)[side], corners(hex)[(side + 1) % 6]];
            if there.region != here.region {
                // A brown line would be taken for a road.
                scene.line(edge, 0.13, Colour::rgb(if highways.is_empty() { 0x54432F } else { 0x9A7FA6 }));
            } else if shows_provinces {
                scene.line(edge, 0.06, Colour::rgb(0x7A6A52));
            }
        }
    }
    for highway in highways {
        let course = smooth(highway.through.iter().map(|&hex| centre(hex)).collect(), 3);
        scene.line(course.clone(), if highway.is_major { 0.26 } else { 0.11 }, ROAD);
        highway.is_major.then(|| scene.line(course, 0.14, Colour::rgb(0xF6D795)));
    }
    for holder in holders {
        let at = centre(holder.hex);
        match holder.works {
            0 => scene.figure(circle(at, 0.38, 18), holder.livery.colour, 0.06, Colour::INK),
            1 => places::draw_fortress(&mut scene, at, 4, 0.9, holder.livery),
            _ => places::draw_fortress(&mut scene, at, 8, 1.0, holder.livery),
        }
        scene.labels.push(Label { text: map.name_of(holder.hex), at, lettering: holder.lettering });
    }
    scene
}
