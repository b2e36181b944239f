//! Drawing terrain: a background colour for each hex, with small pictures of trees, hills or waves on top.

use super::geometry::{circle, corners, extent, rectangle};
use super::{Colour, MapDrawingLayer, Point};
use crate::map::{Hex, Map, Terrain};

pub const GRID: Colour = Colour::rgb(0x8A7A55).faded(80);
pub const GRID_WIDTH: f32 = 0.018;
/// The width of the blank, ruled border round the map, in chart units.
pub const FRAME_WIDTH: f32 = 0.7;
const SHORE: Colour = Colour::rgb(0x4F7C96);
const SEPIA: Colour = Colour::rgb(0x86663A);

/// The background colour of a hex of `terrain`.
pub fn wash(terrain: Terrain) -> Colour {
    Colour::rgb(match terrain {
        Terrain::Sea => 0xC3D8DD,
        Terrain::Open => 0xF1E7CC,
        Terrain::Woods => 0xE0E3BC,
        Terrain::Forest => 0xC2D2A3,
        Terrain::Hills => 0xE8D7AB,
        Terrain::HillsAndWoods => 0xD6D3A2,
        Terrain::Mountains => 0xD6C09D,
    })
}

/// Fills `hexes` with their terrain colours, and draws the coast. Both the land hex and the sea hex draw the
/// coast between them, so the line shows whichever of the two is painted last.
pub fn washes(scene: &mut MapDrawingLayer, map: &Map, hexes: &[Hex]) {
    for &hex in hexes {
        scene.fill(corners(hex), wash(map.terrain(hex)));
    }
    for &hex in hexes {
        let is_shore = |&(_, next): &(usize, Hex)| map.contains(next) && map.is_sea(next) != map.is_sea(hex);
        for (side, _) in hex.neighbours().into_iter().enumerate().filter(is_shore) {
            let corners = corners(hex);
            scene.line([corners[side], corners[(side + 1) % 6]], 0.045, SHORE);
        }
    }
}

/// Draws a hex's share of the grid: three of its sides, less any coast, and any side on the map's edge.
pub fn grid_lines(scene: &mut MapDrawingLayer, map: &Map, hex: Hex) {
    let corners = corners(hex);
    for (side, next) in hex.neighbours().into_iter().enumerate() {
        if !map.contains(next) || (side < 3 && map.is_sea(hex) == map.is_sea(next)) {
            scene.line([corners[side], corners[(side + 1) % 6]], GRID_WIDTH, GRID);
        }
    }
}

/// Draws one hex's trees, hills or waves about `centre`. Each `variation` arranges them a little differently.
pub fn terrain_picture(
    scene: &mut MapDrawingLayer,
    terrain: Terrain,
    has_a_place: bool,
    centre: Point,
    variation: Hex,
) {
    if has_a_place {
        corner_pictures(scene, terrain, centre);
    } else {
        whole_hex_picture(scene, terrain, centre, OrnamentJitter::new(variation));
    }
}

pub fn frame(scene: &mut MapDrawingLayer, map: &Map) {
    let [top_left, bottom_right] = extent(map);
    let border = |margin: f32| rectangle(top_left - margin, bottom_right + margin);
    scene.fill(border(FRAME_WIDTH), Colour::PAPER);
    scene.outline(border(0.45), 0.07, SEPIA);
    scene.outline(border(0.3), 0.025, SEPIA);
}

/// A function that draws one tree, hill or wave, given the point at its foot and its size.
type TerrainOrnamentPainter = fn(&mut MapDrawingLayer, Point, f32);

/// Draws terrain only in a hex's upper corners, since a town or a fortress needs the middle, and its name the
/// space below.
fn corner_pictures(scene: &mut MapDrawingLayer, terrain: Terrain, centre: Point) {
    let drawings: [TerrainOrnamentPainter; 2] = match terrain {
        Terrain::Sea | Terrain::Open => return,
        Terrain::Woods => [tree, tree],
        Terrain::Forest => [fir, fir],
        Terrain::Hills => [hill, hill],
        Terrain::HillsAndWoods => [hill, tree],
        Terrain::Mountains => [peak, peak],
    };
    for (draw, side) in drawings.into_iter().zip([-1.0, 1.0]) {
        draw(scene, centre + Point::new(side * 0.52, -0.3), 0.7);
    }
}

fn whole_hex_picture(
    scene: &mut MapDrawingLayer,
    terrain: Terrain,
    centre: Point,
    mut jitter: OrnamentJitter,
) {
    let mut draw_at = |spots: &[(f32, f32)], draw: TerrainOrnamentPainter| {
        for &(x, y) in spots {
            let nudge = Point::new(jitter.next(), jitter.next()) * 0.07;
            draw(scene, centre + Point::new(x, y) + nudge, 1.0 + jitter.next() * 0.14);
        }
    };
    match terrain {
        Terrain::Open => {}
        Terrain::Sea => draw_at(&[(-0.25, -0.1), (0.25, 0.35)], wave),
        Terrain::Woods => {
            draw_at(&[(-0.12, -0.25), (0.42, -0.14), (-0.48, 0.1), (0.14, 0.24), (-0.2, 0.55)], tree)
        }
        Terrain::Forest => draw_at(&FOREST, fir),
        Terrain::Hills => draw_at(&[(0.22, -0.2), (-0.4, 0.08), (0.2, 0.48)], hill),
        Terrain::HillsAndWoods => {
            draw_at(&[(-0.36, 0.0), (0.24, 0.5)], hill);
            draw_at(&[(0.1, -0.22), (0.48, 0.0), (-0.3, 0.5)], tree);
        }
        Terrain::Mountains => {
            draw_at(&[(0.05, 0.14)], |scene, foot, size| peak(scene, foot, size * 1.25));
            draw_at(&[(-0.4, 0.44), (0.36, 0.52)], |scene, foot, size| peak(scene, foot, size * 0.85));
        }
    }
}

/// Where the firs of a forest hex stand, relative to the hex's centre.
#[rustfmt::skip]
const FOREST: [(f32, f32); 12] = [
    (-0.36, -0.2), (0.0, -0.16), (0.36, -0.2),
    (-0.58, 0.1), (-0.2, 0.12), (0.2, 0.12), (0.58, 0.1),
    (-0.4, 0.4), (0.0, 0.42), (0.4, 0.4),
    (-0.2, 0.68), (0.2, 0.68),
];

/// A source of small pseudo-random nudges for trees and hills, which are the same each time a hex is drawn.
struct OrnamentJitter(u32);

impl OrnamentJitter {
    fn new(hex: Hex) -> Self {
        Self(u32::from(hex.column).wrapping_mul(0x9E37_79B9) ^ u32::from(hex.row).wrapping_mul(0x85EB_CA6B))
    }

    /// The next pseudo-random number, from −1 to 1.
    fn next(&mut self) -> f32 {
        self.0 = (self.0 ^ (self.0 >> 15)).wrapping_mul(0x2C1B_3C6D).wrapping_add(1);
        f32::from((self.0 >> 16) as u16) / 32_768.0 - 1.0
    }
}

fn wave(scene: &mut MapDrawingLayer, at: Point, size: f32) {
    let ripple =
        (0..=12_u8).map(f32::from).map(|step| at + Point::new(step / 30.0 - 0.2, step.sin() * 0.025) * size);
    scene.line(ripple.collect::<Vec<_>>(), 0.02, SHORE.faded(150));
}

fn tree(scene: &mut MapDrawingLayer, foot: Point, size: f32) {
    let ink = Colour::rgb(0x4C6236);
    scene.line([foot + Point::new(0.0, 0.1), foot - Point::new(0.0, 0.05)], 0.024, ink);
    scene.figure(circle(foot - Point::new(0.0, 0.11), 0.105 * size, 10), Colour::rgb(0x93AE6E), 0.02, ink);
}

fn fir(scene: &mut MapDrawingLayer, foot: Point, size: f32) {
    let ink = Colour::rgb(0x36502C);
    scene.line([foot + Point::new(0.0, 0.06), foot], 0.026, ink);
    let outline = [(0.0, -0.32), (0.125, 0.0), (-0.125, 0.0)].map(|(x, y)| foot + Point::new(x, y) * size);
    scene.figure(outline.to_vec(), Colour::rgb(0x6C8F55), 0.018, ink);
}

fn hill(scene: &mut MapDrawingLayer, foot: Point, size: f32) {
    let slope = |across: f32| foot + Point::new(across * 0.3, (across * across - 1.0) * 0.19) * size;
    let outline: Vec<_> = (-5..=5_i8).map(|step| slope(f32::from(step) / 5.0)).collect();
    scene.fill(outline.clone(), Colour::rgb(0xDFC68E));
    scene.line(outline, 0.024, SEPIA);
    for across in [0.2, 0.42, 0.64] {
        let top = slope(across) + Point::new(-0.01, 0.04);
        scene.line([top, Point::new(top.x + 0.025, foot.y)], 0.014, SEPIA);
    }
}

fn peak(scene: &mut MapDrawingLayer, foot: Point, size: f32) {
    let at = |x: f32, y: f32| foot + Point::new(x, y) * size;
    let left = at(-0.36, 0.0);
    let top = at(0.0, -0.52);
    let right = at(0.36, 0.0);
    scene.fill([left, top, right], Colour::rgb(0xF0E3C6));
    scene.fill([top, right, at(0.08, 0.0), at(-0.02, -0.16), at(0.05, -0.3)], Colour::rgb(0x9A7E57));
    scene.line([left, top, right], 0.024, Colour::rgb(0x5E4628));
}
