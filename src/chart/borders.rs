//! The coloured bands that mark countries' borders.

use super::geometry::{centre, corners};
use super::{Colour, MapDrawingLayer};
use crate::map::{Hex, Map};

/// The width of a border's band, in chart units.
const BAND: f32 = 0.17;

/// Draws a translucent band inside the edge of each country, in pieces that meet without overlapping. `land`
/// gives the colour of the country that holds a hex.
pub fn draw(scene: &mut MapDrawingLayer, map: &Map, land: impl Fn(Hex) -> Option<Colour>) {
    for hex in map.hexes() {
        let Some(colour) = land(hex) else { continue };
        let is_border = hex.neighbours().map(|next| land(next) != Some(colour));
        let corners = corners(hex);
        for side in (0..6).filter(|&side| is_border[side]) {
            let [before, after] = [(side + 5) % 6, (side + 1) % 6];
            let inset = |corner: usize, turns_here: bool, along: usize| {
                corners[corner].lerp(if turns_here { centre(hex) } else { corners[along] }, BAND)
            };
            let inner =
                [inset(after, is_border[after], (side + 2) % 6), inset(side, is_border[before], before)];
            scene.fill([corners[side], corners[after], inner[0], inner[1]], colour.brightened().faded(135));
        }
    }
}
