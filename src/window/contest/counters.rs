//! Laying out and painting the counters of a picture.

use std::collections::BTreeMap;

use egui::{Painter, Rect, Shape, Stroke, vec2};

use crate::chart::Livery;
use crate::rules::contest::{Arrow, Counter, Side};
use crate::window::chart_view::ChartView;
use crate::window::counter_art::{self, Face};
use crate::window::{probe, theme};

const IN_A_ROW: usize = 3;

/// Those in one hex stand in rows above its middle, unless they are alone in open country.
pub fn lay_out(chart: &ChartView, counters: &[Counter]) -> Vec<Rect> {
    let side = if chart.scale() < 14.0 { 30.0 } else { (chart.scale() * 1.7).clamp(42.0, 54.0).round() };
    let mut piles = BTreeMap::<_, Vec<_>>::new();
    counters.iter().enumerate().for_each(|(at, counter)| piles.entry(counter.hex).or_default().push(at));
    let mut rects = vec![Rect::NOTHING; counters.len()];
    for (hex, pile) in piles {
        let lift = if chart.map.place_at(hex).is_some() { side / 2.0 + chart.scale() * 0.3 } else { 0.0 };
        for (row, those) in pile.chunks(IN_A_ROW).enumerate() {
            for (column, &at) in those.iter().enumerate() {
                let offset =
                    vec2(column as f32 - (those.len() - 1) as f32 / 2.0, -(row as f32)) * (side + 2.0);
                rects[at] = Rect::from_center_size(
                    (chart.centre_of(hex) + offset - vec2(0.0, lift)).round(),
                    vec2(side, side),
                );
            }
        }
    }
    rects
}

/// So far on the way from where they were.
pub fn sliding(chart: &ChartView, before: &[Counter], counters: &[Counter], slide: f32) -> Vec<Rect> {
    let (from, mut rects) = (lay_out(chart, before), lay_out(chart, counters));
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
