//! Provinces and their seats, for rule books in which those change hands one by one.

use super::geometry::{centre, circle, corners};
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

pub fn holdings(map: &Map, provinces: &Provinces, holders: &[Holder]) -> Scene {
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
                scene.line(edge, 0.13, Colour::rgb(0x54432F));
            } else if shows_provinces {
                scene.line(edge, 0.06, Colour::rgb(0x7A6A52));
            }
        }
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
