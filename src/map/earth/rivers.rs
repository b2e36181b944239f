//! Drawing each reach of real river along the hexsides.
//!
//! A reach takes the cheapest chain of corners that keeps near its true course, touches no other river on the way,
//! and ends where its water can go on. One that has no such chain is left out, so no river ends dry by mistake.

use std::collections::{BTreeMap, HashMap};

use glam::DVec2;
use pathfinding::prelude::dijkstra;

use super::data::{self, Mouth};
use super::frame::MapProjection;
use super::line::Bank;
use super::reaches::{Reach, ReachStart};
use crate::map::{Hex, HexCorner, Hexside, MapDraft, River, Terrain};

/// The cost of each hexside. To it is added the square of its distance from the true course, in hexes.
const HEXSIDE: f64 = 0.15;
/// What is added instead, for a hexside that is nowhere near the true course.
const ASTRAY: f64 = 1.7;
/// The same, where the ground is really water, as in a firth that is too narrow to be sea on the map.
const ASTRAY_ON_WATER: f64 = 0.3;
/// The cost of each hex of the true course that is left out.
const LEFT_OUT: f64 = 2.0;
/// One hexside may stand for this many hexes of a winding course. Any more count as left out.
const LONGEST_WINDING: f64 = 1.5;
/// The cost of a hexside that has a town on the wrong bank.
const WRONG_BANK: f64 = 0.6;
/// The cost of beginning or ending at the wrong kind of water, as in the sea just short of the true parent.
const WRONG_WATER: f64 = 4.0;
/// A river may end this many hexes from its true mouth.
const FARTHEST_MOUTH: f64 = 4.0;

/// The rivers drawn so far.
pub struct RiverDrawing {
    frame: MapProjection,
    /// For each corner that a river passes, that river's index in `data::RIVERS`.
    taken: HashMap<HexCorner, usize>,
    /// The corners where rivers end inland. Several may share one, as they share Lake Chad.
    sinks: Vec<HexCorner>,
}

impl RiverDrawing {
    pub fn new(frame: MapProjection) -> Self {
        Self { frame, taken: HashMap::new(), sinks: Vec::new() }
    }

    /// Adds the reach to the map, and returns its corners from source to mouth. They are empty if it is left out.
    /// `towns` gives the bank that the hex of each town near it should be on.
    pub fn draw(
        &mut self,
        draft: &mut MapDraft,
        reach: &Reach,
        towns: &HashMap<Hex, Bank>,
    ) -> Vec<HexCorner> {
        let length = reach.line.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let search =
            CourseSearch { drawing: self, draft, reach, towns, length, near: corners_near(&reach.line) };
        let fewest_sides = match reach.start {
            ReachStart::Lake => 1,
            ReachStart::Edge => 2,
            ReachStart::Source => 3,
        };
        let corners = search.cheapest();
        if corners.len() <= fewest_sides || corners[1..].contains(&corners[0]) {
            return Vec::new();
        }
        let mouth = corners[corners.len() - 1];
        let ends_dry =
            !draft.is_on_a_shore(mouth) && (reach.end == Mouth::Inland || self.sinks.contains(&mouth));
        self.sinks.extend(ends_dry.then_some(mouth));
        draft.rivers.push(River {
            name: reach.river().name.as_str().into(),
            course: corners.windows(2).filter_map(|pair| pair[0].side_to(pair[1])).collect(),
            ends_dry,
        });
        for &corner in &corners {
            self.taken.entry(corner).or_insert(reach.index);
        }
        corners
    }
}

/// How a corner lies to the true course, in hexes.
#[derive(Clone, Copy)]
struct Nearness {
    distance: f64,
    /// How far down the course its nearest point is.
    downstream: f64,
}

/// The corners of the hexes that the line passes through.
fn corners_near(line: &[DVec2]) -> BTreeMap<HexCorner, Nearness> {
    let mut near = BTreeMap::<_, Nearness>::new();
    let mut downstream = 0.0;
    for (at, &point) in line.iter().enumerate() {
        downstream += point.distance(line[at.saturating_sub(1)]);
        for corner in HexCorner::around(Hex::nearest(point.into())) {
            let here = Nearness { distance: point.distance(corner.point().into()), downstream };
            let known = near.entry(corner).or_insert(here);
            if here.distance < known.distance {
                *known = here;
            }
        }
    }
    near
}

/// A step of the search. It begins and ends off the grid, since a river may begin and end at many corners.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Start,
    Source(HexCorner),
    Corner(HexCorner),
    End,
}

/// The search for one reach's corners.
struct CourseSearch<'a> {
    drawing: &'a RiverDrawing,
    draft: &'a MapDraft,
    reach: &'a Reach,
    towns: &'a HashMap<Hex, Bank>,
    near: BTreeMap<HexCorner, Nearness>,
    /// The length of the true course, in hexes.
    length: f64,
}

impl CourseSearch<'_> {
    fn cheapest(&self) -> Vec<HexCorner> {
        let in_whole_numbers = |(step, cost): (Step, f64)| (step, (cost * 1000.0) as u32);
        let onward = |step: &Step| self.onward(*step).into_iter().map(in_whole_numbers);
        let (steps, _) = dijkstra(&Step::Start, onward, |step| *step == Step::End).unwrap_or_default();
        let corner = |step| match step {
            Step::Source(corner) | Step::Corner(corner) => Some(corner),
            Step::Start | Step::End => None,
        };
        steps.into_iter().filter_map(corner).collect()
    }

    fn onward(&self, step: Step) -> Vec<(Step, f64)> {
        let sides = |from: HexCorner| {
            from.ways()
                .filter_map(move |(side, to)| Some((Step::Corner(to), self.side_cost(from, side, to)?)))
        };
        match step {
            Step::Start => {
                let source = |(&corner, &near)| Some((Step::Source(corner), self.source_cost(corner, near)?));
                self.near.iter().filter_map(source).collect()
            }
            Step::Source(corner) => sides(corner).collect(),
            Step::Corner(corner) => {
                let is_free = !self.drawing.taken.contains_key(&corner);
                let end = self.mouth_cost(corner).map(|cost| (Step::End, cost));
                sides(corner).filter(|_| is_free).chain(end).collect()
            }
            Step::End => Vec::new(),
        }
    }

    fn source_cost(&self, corner: HexCorner, near: Nearness) -> Option<f64> {
        let leaves = self.reach.river().branches_from.filter(|_| self.reach.start == ReachStart::Source);
        let taken_by = self.drawing.taken.get(&corner).copied();
        if taken_by.is_some() && taken_by != leaves {
            return None;
        }
        let is_from_water = self.reach.start != ReachStart::Source;
        let is_right = taken_by == leaves && self.draft.is_on_a_shore(corner) == is_from_water;
        Some(LEFT_OUT * near.downstream.hypot(near.distance) + if is_right { 0.0 } else { WRONG_WATER })
    }

    fn side_cost(&self, from: HexCorner, side: Hexside, to: HexCorner) -> Option<f64> {
        if side.hexes().iter().any(|&hex| self.draft.terrain(hex) == Terrain::Sea) {
            return None;
        }
        let straying = match self.near.get(&to) {
            Some(near) => near.distance * near.distance,
            None if !self.near.contains_key(&from) && self.to_the_mouth(to) > FARTHEST_MOUTH => return None,
            None if data::is_land(self.drawing.frame.spot(to.point())) => ASTRAY,
            None => ASTRAY_ON_WATER,
        };
        let is_wrong = |hex: &Hex| self.towns.get(hex).is_some_and(|&bank| bank != Bank::of(*hex, from, to));
        let cut_off = (self.downstream(to) - self.downstream(from) - LONGEST_WINDING).max(0.0);
        Some(
            HEXSIDE
                + straying
                + LEFT_OUT * cut_off
                + if side.hexes().iter().any(is_wrong) { WRONG_BANK } else { 0.0 },
        )
    }

    fn mouth_cost(&self, corner: HexCorner) -> Option<f64> {
        let is_right = match (self.drawing.taken.get(&corner), self.reach.end) {
            (Some(&other), end) if end == Mouth::River(other) => true,
            (Some(&other), _) if self.reach.river().downstream().any(|river| river == other) => false,
            (Some(_), _) => return None,
            (None, Mouth::Inland) => true,
            (None, end) if self.draft.is_on_a_shore(corner) => end == Mouth::Sea,
            (None, _) => return None,
        };
        let short_by = self.to_the_mouth(corner);
        let left_out = short_by.max(self.length - self.downstream(corner));
        (short_by <= FARTHEST_MOUTH).then_some(LEFT_OUT * left_out + if is_right { 0.0 } else { WRONG_WATER })
    }

    /// How far down the true course a corner is. One that is nowhere near the course has passed the mouth.
    fn downstream(&self, corner: HexCorner) -> f64 {
        let of = |corner| self.near.get(&corner).map(|near| near.downstream);
        of(corner)
            .or_else(|| corner.ways().filter_map(|(_, next)| of(next)).reduce(f64::max))
            .unwrap_or(self.length)
    }

    fn to_the_mouth(&self, corner: HexCorner) -> f64 {
        self.reach.line[self.reach.line.len() - 1].distance(corner.point().into())
    }
}
