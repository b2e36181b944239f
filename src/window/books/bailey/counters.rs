//! Where each counter lies on the screen.

use std::collections::BTreeMap;

use egui::{Painter, Pos2, Rect, Vec2, vec2};

use super::tokens::Token;
use crate::chart;
use crate::map::Hex;
use crate::rules::bailey::board::Board;
use crate::rules::bailey::pieces::{ForceId, Kind};
use crate::window::chart_view::ChartView;
use crate::window::{counter_art, lettering, probe};

/// Farther out than this, garrisons and barges are left off.
const DETAIL_FROM: f32 = 24.0;

pub struct Counter<'a> {
    pub rect: Rect,
    pub token: &'a Token,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pile {
    /// Small badges beside a fortress.
    Inside,
    Barges,
    Field,
    /// Between hexes, in playback.
    Moving(usize),
}

/// Those on screen, from the bottom to the top. The pile in the `fanned` hex is spread right out.
pub fn lay_out<'a>(
    tokens: &'a [Token],
    chart: &ChartView,
    fanned: Option<Hex>,
    selected: Option<ForceId>,
) -> Vec<Counter<'a>> {
    let scale = chart.scale();
    let screen = chart.area().expand(2.0 * chart.scale());
    let mut piles = BTreeMap::<_, Vec<_>>::new();
    for (index, token) in tokens.iter().enumerate().filter(|(_, it)| screen.contains(chart.on_screen(it.at)))
    {
        let pile = match token.kind {
            _ if token.is_inside => Pile::Inside,
            Kind::Flotilla => Pile::Barges,
            _ if token.at == chart::centre(token.hex) => Pile::Field,
            _ => Pile::Moving(index),
        };
        if scale >= DETAIL_FROM
            || !matches!(token.kind, Kind::Garrison | Kind::Flotilla)
            || token.force.is_some_and(|id| Some(id) == selected)
        {
            piles.entry((pile, token.hex)).or_default().push(token);
        }
    }
    let side = match scale {
        ..18.0 => 18.0,
        ..34.0 => 32.0,
        ..62.0 => 48.0,
        _ => 62.0,
    };
    let badge = if scale < 62.0 { vec2(34.0, 17.0) } else { vec2(44.0, 22.0) };
    let mut counters: Vec<Counter> = Vec::new();
    for ((pile, hex), mut tokens) in piles {
        // Last is on top: what is in sight, ours, what has a figure, and the larger.
        tokens.sort_by_key(|it| (it.force.is_some(), !it.is_stale, it.kind == Kind::Army, it.strength.len()));
        let centre = chart.centre_of(hex);
        let count = tokens.len() as f32;
        let has_fortress = chart.map.fortress_at(hex).is_some();
        let offsets = spread(&tokens, Some(hex) == fanned, side);
        for ((index, token), along) in (0_u16..).map(f32::from).zip(tokens).zip(offsets) {
            let (middle, size): (Pos2, Vec2) = match pile {
                Pile::Inside => {
                    (centre + vec2(-scale * 0.42 - badge.x / 2.0, index * (badge.y + 4.0)), badge)
                }
                Pile::Barges if has_fortress && token.at == chart::centre(hex) => {
                    (centre + vec2(0.0, scale * 0.7 + index * 8.0), badge * vec2(0.85, 1.0))
                }
                Pile::Barges => (chart.on_screen(token.at) + vec2(0.0, index * 8.0), badge * vec2(0.85, 1.0)),
                Pile::Moving(_) => (chart.on_screen(token.at), Vec2::splat(side)),
                Pile::Field if token.is_at_home && count == 1.0 => {
                    (centre + vec2(side * 0.3 + 3.0, -side * 0.15), Vec2::splat(side))
                }
                // They leave a fortress's emblem showing.
                Pile::Field if has_fortress && count == 1.0 => {
                    (centre + vec2(side / 2.0 + scale * 0.27, -scale * 0.2), Vec2::splat(side))
                }
                Pile::Field if has_fortress => {
                    (centre + along - vec2(0.0, side / 2.0 + (scale * 0.27).max(14.0)), Vec2::splat(side))
                }
                Pile::Field => (centre + along, Vec2::splat(side)),
            };
            counters.push(Counter { rect: Rect::from_center_size(middle.round(), size), token });
        }
    }
    if scale >= DETAIL_FROM {
        make_room(&mut counters, chart);
    }
    counters.sort_by_key(|it| {
        (Some(it.token.hex) == fanned, it.token.force.is_some_and(|id| Some(id) == selected))
    });
    counters
}

/// Side by side if they are fanned or few. Otherwise friends make one stack and enemies another, so that no figure is half hidden.
fn spread(tokens: &[&Token], is_fanned: bool, side: f32) -> Vec<Vec2> {
    let way = if tokens.iter().any(|it| it.faces_east) { -1.0 } else { 1.0 };
    let along = |place: usize, places: usize| {
        vec2(way * (side + 4.0) * (place as f32 - (places as f32 - 1.0) / 2.0), 0.0)
    };
    if is_fanned || tokens.len() <= 2 {
        return (0..tokens.len()).map(|place| along(place, tokens.len())).collect();
    }
    let stacks: Vec<_> = tokens.chunk_by(|a, b| a.force.is_some() == b.force.is_some()).collect();
    let depths = stacks
        .iter()
        .enumerate()
        .flat_map(|(place, stack)| (0..stack.len()).rev().map(move |depth| (place, depth)));
    depths.map(|(place, depth)| along(place, stacks.len()) + vec2(2.0, -4.0) * depth.min(3) as f32).collect()
}

/// Shifts a counter that overhangs its hex, and each flotilla, to the nearest spot that no other covers.
fn make_room(counters: &mut [Counter], chart: &ChartView) {
    let is_beside_a_fortress = |token: &Token| {
        !token.is_inside && token.at == chart::centre(token.hex) && chart.map.fortress_at(token.hex).is_some()
    };
    for (pass, at) in [true, false]
        .into_iter()
        .flat_map(|pass| (0..counters.len()).map(move |at| (pass, at)))
        .collect::<Vec<_>>()
    {
        let Counter { rect, token } = counters[at];
        let is_flotilla = token.kind == Kind::Flotilla;
        if (pass && (is_flotilla || !is_beside_a_fortress(token))) || (!pass && !is_flotilla) {
            continue;
        }
        let is_in_the_way = |(other, it): &(usize, &Counter)| {
            *other != at && (is_flotilla || (it.token.hex != token.hex && it.token.kind != Kind::Flotilla))
        };
        let is_clear = |spot: &Rect| {
            counters.iter().enumerate().filter(is_in_the_way).all(|(_, it)| !it.rect.intersects(*spot))
        };
        let ways = [vec2(0.0, 1.0), vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(-1.0, 0.0)];
        let shifts = (0..7_u8)
            .flat_map(|far| ways.map(|way| way * (f32::from(far) * rect.height().max(40.0) / 8.0).round()));
        counters[at].rect = shifts.map(|shift| rect.translate(shift)).find(is_clear).unwrap_or(rect);
    }
}

/// Paints them, and the map's words in whatever room they and `taken` leave.
pub fn paint(
    painter: &Painter,
    chart: &ChartView,
    board: &Board,
    counters: &[Counter],
    selected: Option<ForceId>,
    taken: Vec<Rect>,
) {
    // A garrison's battlements stand above its counter.
    let rooms = counters.iter().map(|counter| counter.rect.with_min_y(counter.rect.top() - 5.0));
    let taken = lettering::names(painter, chart, rooms.chain(taken).collect());
    lettering::hex_numbers(painter, chart, &taken);
    for (at, &Counter { rect, token }) in counters.iter().enumerate() {
        // Part of a figure would read as a smaller one.
        let figure = Rect::from_center_size(
            rect.lerp_inside(vec2(0.5, if rect.width() > rect.height() { 0.5 } else { 0.8 })),
            vec2(rect.width() * 0.7, 4.0),
        );
        let blank = counters[at + 1..]
            .iter()
            .any(|above| above.rect.intersects(figure))
            .then(|| Token { strength: String::new(), ..token.clone() });
        let is_selected = token.force.is_some_and(|id| Some(id) == selected);
        counter_art::paint(
            painter,
            rect,
            &blank.as_ref().unwrap_or(token).face(),
            board.country(token.country).livery(),
            is_selected,
        );
        probe::mark(painter.ctx(), || format!("counter {}", token.description), rect.center());
    }
}
