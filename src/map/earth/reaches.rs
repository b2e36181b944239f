//! The stretches of real river that cross a map's land.

use glam::DVec2;

use super::data::{self, EarthRiver, Mouth, RIVERS};
use super::frame::MapProjection;
use super::{ground, line};
use crate::map::{Hex, MapDraft, Terrain};

/// A reach's points are no more hexes apart than this.
const SPACING: f64 = 0.2;
/// In hexes. A longer way down a lake or an estuary is drawn as a river.
const SHORT_WAY: f64 = 2.0;

/// Where a reach begins.
#[derive(Clone, Copy, PartialEq)]
pub enum ReachStart {
    Source,
    Edge,
    Lake,
}

/// An unbroken stretch of a real river, between its source, the edges of the map, lakes and its mouth.
pub struct Reach {
    /// The river's index in [`RIVERS`].
    pub index: usize,
    /// The true course downstream, in the coordinates of `Hex::point`.
    pub line: Vec<DVec2>,
    pub start: ReachStart,
    /// `Mouth::Sea` stands also for a lake and for the edge of the map.
    pub end: Mouth,
}

impl Reach {
    pub fn river(&self) -> &'static EarthRiver {
        &RIVERS[self.index]
    }
}

/// Every reach on the map, each after the reaches of the river that it joins.
pub fn across(draft: &MapDraft, frame: MapProjection) -> Vec<Reach> {
    let bodies = ground::bodies_of_water(draft);
    let body_at = |point: &DVec2| bodies.get(&Hex::nearest(point.to_array()));
    let is_ashore = |point: DVec2| draft.terrain(Hex::nearest(point.into())) != Terrain::Sea;
    // A river that only grazes a sea hex, on what is really land, is led round that hex.
    let parts_it = |point: DVec2| {
        !is_ashore(point)
            && (!draft.contains(Hex::nearest(point.into())) || !data::is_land(frame.spot(point.into())))
    };
    let mut reaches = Vec::new();
    for (index, river) in RIVERS.iter().enumerate() {
        if !frame.is_within(river.extent, river.course[0]) {
            continue;
        }
        let points = points_along(river, frame);
        let indexes: Vec<_> = (0..points.len()).collect();
        for stretch in indexes.split(|&at| parts_it(points[at])) {
            let mut ashore = stretch.iter().copied().filter(|&at| is_ashore(points[at]));
            let (Some(first), Some(last)) = (ashore.next(), ashore.next_back()) else { continue };
            let [above, below] = [points[..first].last(), points.get(last + 1)];
            let start = match above.map(body_at) {
                None => ReachStart::Source,
                Some(None) => ReachStart::Edge,
                Some(Some(_)) => ReachStart::Lake,
            };
            let line = &points[first..=last];
            // The way down a lake or an estuary may cut across a hex of its own shore, and is no river there.
            let cuts_a_shore = match start {
                ReachStart::Lake => above.and_then(body_at) == below.and_then(body_at),
                _ => below.is_some() && is_a_short_way_by_water(line, frame),
            };
            if !cuts_a_shore {
                let end = if below.is_some() { Mouth::Sea } else { river.mouth };
                reaches.push(Reach { index, line: line.into(), start, end });
            }
        }
    }
    reaches
}

fn is_a_short_way_by_water(line: &[DVec2], frame: MapProjection) -> bool {
    let on_land = line.iter().filter(|point| data::is_land(frame.spot(point.to_array()))).count();
    line[0].distance(line[line.len() - 1]) < SHORT_WAY && on_land * 3 < line.len()
}

/// The river's whole course in the coordinates of `Hex::point`, with points close together wherever it is on the map.
fn points_along(river: &EarthRiver, frame: MapProjection) -> Vec<DVec2> {
    let far_corner = DVec2::from(Hex::new(frame.columns + 1, frame.rows + 1).point());
    let bends: Vec<_> = river.course.iter().map(|&spot| frame.project(spot)).collect();
    let mut points = Vec::new();
    for pair in bends.windows(2) {
        if pair[0].max(pair[1]).min_element() > 0.0 && pair[0].min(pair[1]).cmplt(far_corner).all() {
            points.extend(line::steps(pair[0], pair[1], SPACING));
        } else {
            points.push(pair[0]);
        }
    }
    points.extend(bends.last());
    // Far beyond the edge, all that matters is that a point is off the map.
    points.into_iter().map(|point| point.clamp(DVec2::ZERO, far_corner + 1.0)).collect()
}
