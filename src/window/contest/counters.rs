//! Laying out and painting the counters of a picture.

use std::collections::BTreeMap;

use egui::{Painter, Rect, Shape, Stroke, Vec2, vec2};

use crate::chart::Livery;
use crate::rules::contest::{Arrow, Counter, Side};
use crate::window::chart_view::ChartView;
use crate::window::counter_art::{self, Face};
use crate::window::{probe, theme};

const IN_A_ROW: usize = 3;
const GAP: f32 = 2.0;
/// Where a pile would rather stand, from its place.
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

/// Those in one hex stand in rows, and on its middle if that is open country.
pub fn lay_out(chart: &ChartView, counters: &[Counter]) -> Vec<Rect> {
    let side = if chart.scale() < 14.0 { 30.0 } else { (chart.scale() * 1.7).clamp(42.0, 54.0).round() };
    let mut piles = BTreeMap::<_, Vec<_>>::new();
    counters.iter().enumerate().for_each(|(at, counter)| piles.entry(counter.hex).or_default().push(at));
    let spot = |hex| Rect::from_center_size(chart.centre_of(hex), Vec2::splat(chart.scale() * 0.6));
    let places = piles.keys().filter(|&&hex| chart.map.place_at(hex).is_some());
    let (mut rects, mut taken): (_, Vec<_>) =
        (vec![Rect::NOTHING; counters.len()], places.map(|&hex| spot(hex)).collect());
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
    rects
}

/// On the spot, or else the nearest place beside it that is free, or else the one that covers least.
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

/// A thread from each hex to the nearest of its counters, since a pile may have had to stand off.
pub fn tether(painter: &Painter, chart: &ChartView, counters: &[Counter], rects: &[Rect]) {
    let mut threads = BTreeMap::<_, Vec2>::new();
    for (counter, rect) in counters.iter().zip(rects) {
        let home = chart.centre_of(counter.hex);
        let thread = rect.clamp(home) - home;
        threads
            .entry(counter.hex)
            .and_modify(|it| {
                if thread.length() < it.length() {
                    *it = thread
                }
            })
            .or_insert(thread);
    }
    for (hex, thread) in threads {
        painter.line_segment(
            [chart.centre_of(hex), chart.centre_of(hex) + thread],
            Stroke::new(2.0, theme::INK),
        );
    }
}

/// So far on the way from where they were.
pub fn sliding(chart: &ChartView, before: &[Counter], counters: &[Counter], slide: f32) -> Vec<Rect> {
    let from = lay_out(chart, before);
    let mut rects = lay_out(chart, counters);
    for (rect, counter) in rects.iter_mut().zip(counters).filter(|_| slide < 1.0) {
        if let Some(at) = before.iter().position(|was| was.id == counter.id) {
            *rect = from[at].lerp_towards(rect, egui::emath::easing::sin_in_out(slide));
        }
    }
    rects
}

pub fn paint(painter: &Painter, counter: &Counter, rect: Rect, livery: Livery, is_chosen: bool) {
    let face = Face {
        device: counter.device,
        caption: counter.caption(),
        strength: &counter.strength(),
        is_stale: counter.age.is_some(),
        is_inside: false,
        is_in_trouble: counter.is_in_trouble,
    };
    counter_art::paint(painter, rect, &face, livery, is_chosen);
    if is_chosen && face.is_stale {
        painter.rect_stroke(rect, 4, Stroke::new(3.0, theme::GOLD), egui::StrokeKind::Middle);
    }
    probe::mark(painter.ctx(), || format!("counter {}", counter.name), rect.center());
}

pub fn arrow(painter: &Painter, chart: &ChartView, arrow: &Arrow, livery: impl Fn(Side) -> Livery) {
    let points: Vec<_> = arrow.through.iter().map(|&hex| chart.centre_of(hex)).collect();
    let (pen, [.., before, tip]) = (Stroke::new(3.0, theme::colour(livery(arrow.side).colour)), &points[..])
    else {
        return;
    };
    if arrow.is_dashed {
        painter.extend(Shape::dashed_line(&points, pen, 7.0, 6.0));
    } else {
        painter.line(points.clone(), pen);
    }
    let back = (*before - *tip).normalized() * 14.0;
    let head = vec![*tip, *tip + back + back.rot90() * 0.5, *tip + back - back.rot90() * 0.5];
    painter.add(Shape::convex_polygon(head, pen.color, Stroke::NONE));
}
