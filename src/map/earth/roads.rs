//! The roads of a map cut from the Earth, which keep to the valleys and cross the hills at their lowest.

use std::collections::{BTreeMap, HashMap, HashSet};

use glam::DVec2;

use super::data;
use super::frame::MapProjection;
use super::line::Bank;
use crate::map::draft::roads::DEAREST_STEP;
use crate::map::{Hex, Hexside, MapDraft, Terrain, corner};

/// Towns that are next to each other on a river get a road if they are no more hexes apart than this.
const LONGEST_VALLEY_ROAD: u32 = 8;
/// The most that a step costs along a river's bank, before any climb.
const ALONG_A_RIVER: u32 = 3;
/// The most that a step costs in hills or mountains, before any climb.
const IN_THE_HILLS: u32 = 6;
/// Each climb of this height adds one to the cost of a step.
const METRES_A_POINT: u16 = 150;

pub fn lay(draft: &mut MapDraft, frame: MapProjection) {
    let mut pairs = neighbours_along_rivers(draft);
    pairs.extend(draft.neighbouring_places());
    let banks: HashSet<_> = draft.river_sides().into_iter().flat_map(Hexside::hexes).collect();
    let is_hilly =
        |hex| matches!(draft.terrain(hex), Terrain::Hills | Terrain::HillsAndWoods | Terrain::Mountains);
    let hills: HashSet<_> = draft.hexes().filter(|&hex| is_hilly(hex)).collect();
    let sides =
        hills.iter().flat_map(|&hex| hex.neighbours().map(|next| Hexside::between(hex, next))).flatten();
    let climbs: HashMap<_, _> = sides
        .collect::<HashSet<_>>()
        .into_iter()
        .map(|side| (side, climb(frame, side) / METRES_A_POINT))
        .collect();
    draft.join(&pairs, |from, to, usual| {
        let ground = if banks.contains(&from) && banks.contains(&to) {
            usual.min(ALONG_A_RIVER)
        } else if hills.contains(&to) {
            usual.min(IN_THE_HILLS)
        } else {
            usual
        };
        let climb = Hexside::between(from, to).and_then(|side| climbs.get(&side)).copied().unwrap_or(0);
        (ground + u32::from(climb)).min(DEAREST_STEP)
    });
}

/// The pairs of places that come one after the other on the same bank of a river.
fn neighbours_along_rivers(draft: &MapDraft) -> Vec<(Hex, Hex)> {
    let places: HashSet<_> = draft.sites.iter().map(|site| site.hex).collect();
    let mut pairs = Vec::new();
    for river in &draft.rivers {
        let mut last_on = BTreeMap::new();
        for (side, ends) in river.course.iter().zip(corner::along(&river.course).windows(2)) {
            for hex in side.hexes().into_iter().filter(|hex| places.contains(hex)) {
                pairs.extend(last_on.insert(Bank::of(hex, ends[0], ends[1]), hex).map(|above| (above, hex)));
            }
        }
    }
    pairs.retain(|(a, b)| (1..=LONGEST_VALLEY_ROAD).contains(&a.distance(*b)));
    pairs
}

/// The metres from the lowest ground between two hexes to the top of the easiest of several straight ways across.
fn climb(frame: MapProjection, side: Hexside) -> u16 {
    let [from, to] = side.hexes().map(|hex| DVec2::from(hex.point()));
    let heights_along = |aside: f64| {
        let point = |share: f64| from.lerp(to, share) + (to - from).perp() * aside;
        [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| data::metres(frame.spot(point(share).into())))
    };
    let ways = [-0.3, 0.0, 0.3].map(heights_along);
    let pass = ways.iter().filter_map(|way| way.iter().max()).min();
    pass.zip(ways.as_flattened().iter().min()).map_or(0, |(pass, lowest)| pass - lowest)
}
