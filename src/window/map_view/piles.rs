//! Laying out counters as piles in their hexes.

use std::collections::BTreeMap;

use egui::{Pos2, Rect, Vec2, vec2};

use super::PlacedCounter;
use crate::campaign::{Counter, CounterForceKind, CounterId};
use crate::chart;
use crate::map::Hex;
use crate::window::chart_view::MapCamera;

/// At a smaller scale than this, garrisons and barges are left off the map.
const DETAIL_FROM: f32 = 24.0;

/// The separate piles that one hex can have.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum CounterPileKind {
    /// Small badges beside a fortress.
    Inside,
    Barges,
    Field,
    /// A counter that is between hexes in the playback, which is a pile by itself.
    Moving(usize),
}

/// Places the counters that are on screen, from the bottom to the top. The pile in the `fanned` hex is spread out.
pub fn lay_out(
    counters: Vec<Counter>,
    chart: &MapCamera,
    fanned: Option<Hex>,
    selected: Option<CounterId>,
) -> Vec<PlacedCounter> {
    let scale = chart.scale();
    let screen = chart.area().expand(2.0 * scale);
    let is_selected = |counter: &Counter| selected.is_some() && counter.id == selected;
    let mut piles = BTreeMap::<_, Vec<_>>::new();
    for (index, counter) in counters.into_iter().enumerate() {
        let pile = match counter.role {
            _ if counter.is_inside_walls => CounterPileKind::Inside,
            CounterForceKind::Flotilla => CounterPileKind::Barges,
            _ if counter.at == chart::centre(counter.hex) => CounterPileKind::Field,
            _ => CounterPileKind::Moving(index),
        };
        let is_a_detail = matches!(counter.role, CounterForceKind::Garrison | CounterForceKind::Flotilla);
        let is_shown = scale >= DETAIL_FROM || !is_a_detail || is_selected(&counter);
        if is_shown && screen.contains(chart.on_screen(counter.at)) {
            piles.entry((pile, counter.hex)).or_default().push(counter);
        }
    }
    let side = match scale {
        ..18.0 => 18.0,
        ..34.0 => 32.0,
        ..62.0 => 48.0,
        _ => 62.0,
    };
    let badge = if scale < 62.0 { vec2(34.0, 17.0) } else { vec2(44.0, 22.0) };
    let mut placed = Vec::new();
    for ((pile, hex), mut counters) in piles {
        // The last is on top, so friends come after enemies, fresh news after stale, and armies after the rest.
        counters.sort_by_key(|it| {
            (it.id.is_some(), !it.is_stale, it.role == CounterForceKind::Army, it.strength.len())
        });
        let centre = chart.centre_of(hex);
        let count = counters.len() as f32;
        let has_fortress = chart.map.fortress_at(hex).is_some();
        let offsets = spread(&counters, Some(hex) == fanned, side);
        for ((index, counter), along) in (0_u16..).map(f32::from).zip(counters).zip(offsets) {
            let (middle, size): (Pos2, Vec2) = match pile {
                CounterPileKind::Inside => {
                    (centre + vec2(-scale * 0.42 - badge.x / 2.0, index * (badge.y + 4.0)), badge)
                }
                CounterPileKind::Barges if has_fortress && counter.at == chart::centre(hex) => {
                    (centre + vec2(0.0, scale * 0.7 + index * 8.0), badge * vec2(0.85, 1.0))
                }
                CounterPileKind::Barges => {
                    (chart.on_screen(counter.at) + vec2(0.0, index * 8.0), badge * vec2(0.85, 1.0))
                }
                CounterPileKind::Moving(_) => (chart.on_screen(counter.at), Vec2::splat(side)),
                CounterPileKind::Field if counter.is_at_home && count == 1.0 => {
                    (centre + vec2(side * 0.3 + 3.0, -side * 0.15), Vec2::splat(side))
                }
                // Counters stand aside, to leave the fortress's emblem showing.
                CounterPileKind::Field if has_fortress && count == 1.0 => {
                    (centre + vec2(side / 2.0 + scale * 0.27, -scale * 0.2), Vec2::splat(side))
                }
                CounterPileKind::Field if has_fortress => {
                    (centre + along - vec2(0.0, side / 2.0 + (scale * 0.27).max(14.0)), Vec2::splat(side))
                }
                CounterPileKind::Field => (centre + along, Vec2::splat(side)),
            };
            placed.push(PlacedCounter { rect: Rect::from_center_size(middle.round(), size), counter });
        }
    }
    if scale >= DETAIL_FROM {
        make_room(&mut placed, chart);
    }
    placed.sort_by_key(|it| (Some(it.counter.hex) == fanned, is_selected(&it.counter)));
    placed
}

/// The offset of each counter in a pile. They lie side by side if they are fanned or few. Otherwise friends
/// make one stack and enemies another, so that no figure is half hidden.
fn spread(counters: &[Counter], is_fanned: bool, side: f32) -> Vec<Vec2> {
    let way = if counters.iter().any(|it| it.faces_east) { -1.0 } else { 1.0 };
    let along = |place: usize, places: usize| {
        vec2(way * (side + 4.0) * (place as f32 - (places as f32 - 1.0) / 2.0), 0.0)
    };
    if is_fanned || counters.len() <= 2 {
        return (0..counters.len()).map(|place| along(place, counters.len())).collect();
    }
    let stacks: Vec<_> = counters.chunk_by(|a, b| a.id.is_some() == b.id.is_some()).collect();
    let depths = stacks
        .iter()
        .enumerate()
        .flat_map(|(place, stack)| (0..stack.len()).rev().map(move |depth| (place, depth)));
    depths.map(|(place, depth)| along(place, stacks.len()) + vec2(2.0, -4.0) * depth.min(3) as f32).collect()
}

/// Shifts each counter that overhangs its hex, and then each flotilla, to the nearest spot that is clear.
fn make_room(placed: &mut [PlacedCounter], chart: &MapCamera) {
    let is_a_flotilla = |counter: &Counter| counter.role == CounterForceKind::Flotilla;
    for index in 0..placed.len() {
        let counter = &placed[index].counter;
        let hex = counter.hex;
        let is_beside_a_fortress = !counter.is_inside_walls
            && counter.at == chart::centre(hex)
            && chart.map.fortress_at(hex).is_some();
        if is_beside_a_fortress && !is_a_flotilla(counter) {
            shift_clear(placed, index, |other| other.hex != hex && !is_a_flotilla(other));
        }
    }
    for index in 0..placed.len() {
        if is_a_flotilla(&placed[index].counter) {
            shift_clear(placed, index, |_| true);
        }
    }
}

/// Moves one counter a little, if that takes it off all the others that are `in_the_way`.
fn shift_clear(placed: &mut [PlacedCounter], index: usize, in_the_way: impl Fn(&Counter) -> bool) {
    let rect = placed[index].rect;
    let is_clear = |spot: &Rect| {
        let mut others =
            placed.iter().enumerate().filter(|(other, it)| *other != index && in_the_way(&it.counter));
        others.all(|(_, other)| !other.rect.intersects(*spot))
    };
    let ways = [vec2(0.0, 1.0), vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(-1.0, 0.0)];
    let step = rect.height().max(40.0) / 8.0;
    let shifts = (0..7_u8).flat_map(|steps| ways.map(|way| way * (f32::from(steps) * step).round()));
    placed[index].rect = shifts.map(|shift| rect.translate(shift)).find(is_clear).unwrap_or(rect);
}
