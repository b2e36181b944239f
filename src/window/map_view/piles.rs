//! Laying out counters as piles. Each pile stays in its hex, and takes the spot there that covers least.

use std::collections::BTreeMap;

use egui::{Rect, Vec2, vec2};

use super::PlacedCounter;
use crate::campaign::{Counter, CounterForceKind, CounterId, CountryId};
use crate::chart::{self, Point};
use crate::map::Hex;
use crate::window::chart_view::MapCamera;
use crate::window::lettering;

/// At a smaller scale than this, garrisons and barges are left off the map.
const DETAIL_FROM: f32 = 24.0;
/// A counter with a side this long can be shrunk to keep off a name, at any scale, and still be read.
const LARGE_COUNTER: f32 = 40.0;
/// A pile that is fanned out has this many counters in a row.
const FAN_ROW: usize = 5;
/// What a pile pays, in choosing its spot, for each square point that it covers of each of these.
const COST_OF_A_NAME: f32 = 2_000.0;
const COST_OF_A_COUNTER: f32 = 12.0;
const COST_OF_A_SYMBOL: f32 = 3.0;
/// What it pays for each chart unit that it stands from its usual spot, and for each step down in size.
const COST_OF_STRAYING: f32 = 250.0;
const COST_OF_SHRINKING: f32 = 3_500.0;

/// The separate piles that one country can have in a hex, in the order that they are given room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum PileKind {
    Field,
    /// Small badges beside a fortress.
    Inside,
    Barges,
    /// A counter that is between hexes in the playback, which is a pile by itself.
    Moving(usize),
}

/// Identifies a pile from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PileKey(PileKind, Hex, Option<CountryId>);

/// What decides how the counters are laid out.
pub struct PileLayout<'a> {
    pub chart: &'a MapCamera,
    /// The side of a counter is never less than this, in screen points, unless it would then cover a name.
    pub smallest_side: f32,
    pub fanned: Option<PileKey>,
    pub selected: Option<CounterId>,
}

impl PileLayout<'_> {
    /// Places the counters that are on screen, from the bottom to the top. Each comes with whether it is on the move.
    pub fn lay_out(&self, counters: impl Iterator<Item = (Counter, bool)>) -> Vec<PlacedCounter> {
        let chart = self.chart;
        let piles = self.piles(counters);
        let mut obstacles = self.names_and_symbols();
        let mut placed = Vec::new();
        for (&pile, counters) in &piles {
            let top = &counters[counters.len() - 1];
            let rect = if let PileKind::Moving(_) = pile.0 {
                Rect::from_center_size(chart.on_screen(top.at), self.size(pile.0, top))
            } else {
                let rect = self.best_spot(pile, top, self.usual_spot(pile, top, &piles), &obstacles);
                obstacles.push((rect.expand(2.0), COST_OF_A_COUNTER));
                rect
            };
            for (depth, counter) in counters.iter().rev().enumerate().rev() {
                let (rect, stack) = if Some(pile) == self.fanned {
                    let place = vec2((depth % FAN_ROW) as f32, (depth / FAN_ROW) as f32);
                    (rect.translate(place * (rect.size() + Vec2::splat(3.0))), 1)
                } else {
                    (rect, if depth == 0 { counters.len() } else { 0 })
                };
                placed.push(PlacedCounter { rect, counter: counter.clone(), pile, stack });
            }
        }
        let is_a_badge = |it: &PlacedCounter| matches!(it.pile.0, PileKind::Inside | PileKind::Barges);
        placed
            .sort_by_key(|it| (Some(it.pile) == self.fanned, self.is_selected(&it.counter), !is_a_badge(it)));
        placed
    }

    fn is_selected(&self, counter: &Counter) -> bool {
        self.selected.is_some() && counter.id == self.selected
    }

    /// The last counter of each pile is its top one.
    fn piles(&self, counters: impl Iterator<Item = (Counter, bool)>) -> BTreeMap<PileKey, Vec<Counter>> {
        let chart = self.chart;
        let screen = chart.area().expand(3.0 * chart.scale() + 30.0);
        let mut piles = BTreeMap::<_, Vec<_>>::new();
        for (index, (counter, is_moving)) in counters.enumerate() {
            let kind = match counter.role {
                _ if is_moving => PileKind::Moving(index),
                _ if counter.is_inside_walls => PileKind::Inside,
                CounterForceKind::Flotilla => PileKind::Barges,
                _ => PileKind::Field,
            };
            let is_a_detail = matches!(counter.role, CounterForceKind::Garrison | CounterForceKind::Flotilla);
            let is_shown = chart.scale() >= DETAIL_FROM || !is_a_detail || self.is_selected(&counter);
            if is_shown && screen.contains(chart.on_screen(counter.at)) {
                piles.entry(PileKey(kind, counter.hex, counter.country)).or_default().push(counter);
            }
        }
        for (&pile, counters) in &mut piles {
            // A fanned pile keeps its order when one of it is picked, so that nothing moves under the pointer.
            let is_picked = |it: &Counter| self.is_selected(it) && Some(pile) != self.fanned;
            counters.sort_by_key(|it| {
                let figure = (it.strength.len(), it.strength.clone());
                (is_picked(it), !it.is_stale, it.role == CounterForceKind::Army, figure)
            });
        }
        piles
    }

    /// What counters should keep off, each with the cost of covering it.
    fn names_and_symbols(&self) -> Vec<(Rect, f32)> {
        let chart = self.chart;
        let mut obstacles = Vec::new();
        for label in lettering::labels_in_view(chart).filter(|label| label.kind.names_a_place()) {
            obstacles.push((chart.rect_of(label.bounds), COST_OF_A_NAME));
        }
        let fortresses = chart.map.fortresses.iter().map(|it| chart::centre(it.hex));
        let flags = chart.sheets.all().flat_map(|(_, layer)| &layer.inscriptions).map(|it| it.centre);
        let symbols = fortresses.chain(flags).map(|at| chart.rect_of([at - 0.27, at + 0.27]));
        obstacles
            .extend(symbols.filter(|it| chart.area().intersects(*it)).map(|rect| (rect, COST_OF_A_SYMBOL)));
        obstacles
    }

    fn size(&self, kind: PileKind, top: &Counter) -> Vec2 {
        let scale = self.chart.scale();
        let side: f32 = match scale {
            ..16.0 => 18.0,
            ..26.0 => 26.0,
            ..36.0 => 34.0,
            ..56.0 => 44.0,
            ..80.0 => 56.0,
            _ => 68.0,
        };
        // A badge grows to hold the figure of a whole army that shelters inside.
        let letters = top.strength.chars().count().clamp(4, 8) as f32;
        match kind {
            PileKind::Inside | PileKind::Barges if scale < 56.0 => vec2(7.5 * letters, 16.0),
            PileKind::Inside | PileKind::Barges => vec2(10.5 * letters, 21.0),
            PileKind::Field | PileKind::Moving(_) => Vec2::splat(side.max(self.smallest_side)),
        }
    }

    /// Where the pile would stand if nothing were in the way, in chart units from the middle of its hex.
    fn usual_spot(&self, pile: PileKey, top: &Counter, piles: &BTreeMap<PileKey, Vec<Counter>>) -> Point {
        let PileKey(kind, hex, _) = pile;
        let has_a_place = self.chart.map.place_at(hex).is_some();
        let mut afield = piles
            .range(PileKey(PileKind::Field, hex, None)..)
            .take_while(|(it, _)| (it.0, it.1) == (PileKind::Field, hex));
        match (kind, afield.find(|(other, _)| **other != pile)) {
            (PileKind::Inside, _) => Point::new(-0.85, 0.0),
            (PileKind::Barges, _) => (top.at - chart::centre(hex)) * 0.9,
            (_, None) => Point::new(0.0, if has_a_place { -0.8 } else { 0.0 }),
            // Of two sides in a hex, one that came from the west stands to the west.
            (_, Some((other, others))) => {
                let is_west = (!top.faces_east, pile) < (!others[others.len() - 1].faces_east, *other);
                Point::new(if is_west { -0.56 } else { 0.56 }, if has_a_place { -0.55 } else { 0.0 })
            }
        }
    }

    fn best_spot(
        &self,
        PileKey(kind, hex, _): PileKey,
        top: &Counter,
        usual: Point,
        obstacles: &[(Rect, f32)],
    ) -> Rect {
        let chart = self.chart;
        let size = self.size(kind, top);
        let reach = Rect::from_center_size(chart.centre_of(hex), size + Vec2::splat(2.0 * chart.scale()));
        let near: Vec<_> = obstacles.iter().filter(|(rect, _)| rect.intersects(reach)).collect();
        let ring = |radius: f32, turn: f32| {
            (0..6_u8).map(move |step| chart::polar(radius, (f32::from(step) + turn) / 6.0))
        };
        let spots = [usual, Point::ZERO]
            .into_iter()
            .chain(ring(0.4, 0.0))
            .chain(ring(0.55, 0.5))
            .chain(ring(0.8, 0.0))
            .chain(ring(0.88, 0.5));
        let can_shrink = chart.scale() >= DETAIL_FROM || size.y >= LARGE_COUNTER;
        let sizes = if kind == PileKind::Field && can_shrink { &[1.0, 0.76, 0.55][..] } else { &[1.0] };
        let choices = spots.flat_map(|spot| {
            let middle = chart.on_screen(chart::centre(hex) + spot);
            // In a tiny hex, rounding to a whole point could take a counter out of it.
            let middle = if chart.scale() >= 16.0 { middle.round() } else { middle };
            (0_u8..).zip(sizes).map(move |(steps, share)| {
                let cost = spot.distance(usual) * COST_OF_STRAYING + f32::from(steps) * COST_OF_SHRINKING;
                (Rect::from_center_size(middle, (size * *share / 2.0).round() * 2.0), cost)
            })
        });
        let with_cover = |(rect, cost): (Rect, f32)| {
            let overlaps = near
                .iter()
                .map(|(other, rate)| (other.intersect(rect), rate))
                .filter(|it| it.0.is_positive());
            (rect, cost + overlaps.map(|(overlap, rate)| (overlap.area() + 8.0) * rate).sum::<f32>())
        };
        choices.map(with_cover).min_by(|a, b| a.1.total_cmp(&b.1)).map_or(reach, |(rect, _)| rect)
    }
}
