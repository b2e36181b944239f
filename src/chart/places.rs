//! Drawing towns and fortresses.

use super::geometry::{centre, circle, polar};
use super::{Colour, LabelKind, Livery, MapDrawingLayer, MapLabel, Point};
use crate::map::{FortressClass, FortressId, Map};

pub fn draw_towns(scene: &mut MapDrawingLayer, map: &Map) {
    for town in &map.towns {
        scene.figure(circle(centre(town.hex), 0.09, 14), Colour::rgb(0xB5483A), 0.028, Colour::INK);
        scene.labels.push(MapLabel::new(&*town.name, centre(town.hex), LabelKind::Town));
    }
}

pub fn bastions(class: FortressClass) -> u8 {
    match class {
        FortressClass::First => 8,
        FortressClass::Second => 6,
        FortressClass::Third => 4,
    }
}

/// Draws each fortress as a star of eight, six or four bastions, according to its class, round a disc with
/// its holder's colour and emblem.
pub fn draw_fortresses(scene: &mut MapDrawingLayer, map: &Map, holder: impl Fn(FortressId) -> Livery) {
    for id in map.fortress_ids() {
        let fortress = map.fortress(id);
        let at = centre(fortress.hex);
        let (radius, kind) = match fortress.class {
            FortressClass::First => (0.48, LabelKind::Capital),
            FortressClass::Second => (0.42, LabelKind::Fortress),
            FortressClass::Third => (0.38, LabelKind::Fortress),
        };
        draw_fortress(scene, at, bastions(fortress.class), radius, holder(id));
        scene.labels.push(MapLabel::new(&*fortress.name, at, kind));
    }
}

pub fn draw_fortress(
    scene: &mut MapDrawingLayer,
    at: Point,
    bastions: u8,
    radius: f32,
    Livery { colour, emblem }: Livery,
) {
    let trace = (0..bastions).flat_map(|bastion| {
        let turn = |offset: f32| (f32::from(bastion) + 0.5 + offset) / f32::from(bastions);
        [(0.6, -0.24), (0.76, -0.22), (1.0, 0.0), (0.76, 0.22), (0.6, 0.24)]
            .map(|(share, offset)| at + polar(radius * share, turn(offset)))
    });
    scene.figure(trace.collect(), Colour::PAPER, 0.032, Colour::INK);
    scene.fill(circle(at, radius * 0.53, 18), colour);
    for piece in emblem.pieces() {
        scene.fill(
            piece.into_iter().map(|point| at + point * (radius * 0.38)).collect::<Vec<_>>(),
            Colour::PAPER,
        );
    }
}
