//! Laying out counters in rows that stand clear of their towns, and of one another.

use std::collections::BTreeMap;

use egui::{Painter, Rect, Stroke, Vec2, vec2};

use super::PlacedCounter;
use crate::campaign::Counter;
use crate::chart;
use crate::window::chart_view::MapCamera;
use crate::window::theme;

const IN_A_ROW: usize = 3;
const GAP: f32 = 2.0;
/// The directions from a town in which its counters may stand, the best first.
const BEARINGS: [Vec2; 8] = [
    vec2(0.0, -1.0),
    vec2(1.0, 0.0),
    vec2(-1.0, 0.0),
    vec2(0.0, 1.0),
    vec2(1.0, -1.0),
    vec2(-1.0, -1.0),
    vec2(1.0, 1.0),
    vec2(-1.0, 1.0),
];

/// The counters of one hex stand in rows: beside it if it has a town, and otherwise on its middle.
pub fn lay_out(counters: Vec<Counter>, chart: &MapCamera) -> Vec<PlacedCounter> {
    let side = if chart.scale() < 14.0 { 30.0 } else { (chart.scale() * 1.7).clamp(42.0, 54.0).round() };
    let mut piles = BTreeMap::<_, Vec<_>>::new();
    for (index, counter) in counters.iter().enumerate() {
        piles.entry(counter.hex).or_default().push(index);
    }
    let spot = |hex| Rect::from_center_size(chart.centre_of(hex), Vec2::splat(chart.scale() * 0.6));
    let places = piles.keys().filter(|&&hex| chart.map.place_at(hex).is_some());
    let mut taken: Vec<_> = places.map(|&hex| spot(hex)).collect();
    let mut rects = vec![Rect::NOTHING; counters.len()];
    for (hex, pile) in piles {
        let size = vec2(pile.len().min(IN_A_ROW) as f32, pile.len().div_ceil(IN_A_ROW) as f32) * (side + GAP);
        let block = room_for(size, spot(hex), &taken);
        taken.push(block);
        for (row, those) in pile.chunks(IN_A_ROW).enumerate() {
            for (column, &at) in those.iter().enumerate() {
                let offset =
                    vec2(column as f32 - (those.len() - 1) as f32 / 2.0, -0.5 - row as f32) * (side + GAP);
                rects[at] =
                    Rect::from_center_size((block.center_bottom() + offset).round(), vec2(side, side));
            }
        }
    }
    let place = |(rect, counter): (Rect, Counter)| {
        let still_to_go = chart.on_screen(counter.at) - chart.centre_of(counter.hex);
        PlacedCounter { rect: rect.translate(still_to_go), counter }
    };
    rects.into_iter().zip(counters).map(place).collect()
}

/// Finds room for a block of counters: on the spot, or else the nearest free place beside it, or else the
/// place that covers least of what is `taken`.
fn room_for(size: Vec2, spot: Rect, taken: &[Rect]) -> Rect {
    let clear = (size + spot.size()) / 2.0;
    let rings =
        [0.0, 20.0, 45.0].into_iter().flat_map(|out| BEARINGS.map(|way| way * (clear + Vec2::splat(out))));
    let covered = |rect: &Rect| {
        let overlaps = taken.iter().map(|it| it.intersect(*rect).shrink(GAP / 2.0)).filter(Rect::is_positive);
        overlaps.map(|it| it.area() as u32 + 1).sum::<u32>()
    };
    let choices = [Vec2::ZERO]
        .into_iter()
        .chain(rings)
        .map(|offset| Rect::from_center_size(spot.center() + offset, size));
    choices.min_by_key(covered).unwrap_or(spot)
}

/// Paints a thread from each hex to the nearest of its counters, which may have had to stand some way off.
pub fn paint_threads(painter: &Painter, chart: &MapCamera, placed: &[PlacedCounter]) {
    let mut threads = BTreeMap::<_, Vec2>::new();
    for PlacedCounter { rect, counter } in
        placed.iter().filter(|it| it.counter.at == chart::centre(it.counter.hex))
    {
        let home = chart.centre_of(counter.hex);
        let thread = rect.clamp(home) - home;
        let shortest = threads.entry(counter.hex).or_insert(thread);
        if thread.length() < shortest.length() {
            *shortest = thread;
        }
    }
    for (hex, thread) in threads {
        let home = chart.centre_of(hex);
        painter.line_segment([home, home + thread], Stroke::new(2.0, theme::INK));
    }
}
