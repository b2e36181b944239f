//! Which rivers a place is near, and which bank of each it is on.

use glam::DVec2;

use super::line::{self, Bank};
use super::places::WantedPlace;
use super::reaches::Reach;
use crate::files::names;

/// A place is kept on its true bank of every river within this many hexes.
const NEAR_HEXES: f64 = 1.5;
/// A place within this many miles of a river stands on it.
const ON_THE_RIVER_MILES: f64 = 4.0;
/// A place that is said to be on a river is believed within this many miles of it.
const KNOWN_RIVER_MILES: f64 = 10.0;

/// How a place truly lies to a reach of river near it.
pub struct Riverside {
    /// The reach's index in the map's list of them.
    pub reach: usize,
    /// `None` for a town on both banks.
    pub bank: Option<Bank>,
    pub stands_on_it: bool,
    /// The nearest point of the reach.
    pub abreast: DVec2,
}

/// For each place, the reaches near it, the nearest first.
pub fn find(places: &[WantedPlace], reaches: &[Reach], miles_to_a_hex: f64) -> Vec<Vec<Riverside>> {
    let bounds = |reach: &Reach| {
        let corner = |pick: fn(DVec2, DVec2) -> DVec2| reach.line.iter().copied().fold(reach.line[0], pick);
        (corner(DVec2::min) - NEAR_HEXES, corner(DVec2::max) + NEAR_HEXES)
    };
    let bounds: Vec<_> = reaches.iter().map(bounds).collect();
    let of_place = |place: &WantedPlace| {
        let mut near: Vec<_> = (0..reaches.len())
            .filter(|&at| place.point.clamp(bounds[at].0, bounds[at].1) == place.point)
            .filter_map(|at| Some((at, line::nearest_on(&reaches[at].line, place.point)?)))
            .filter(|(_, nearest)| nearest.distance < NEAR_HEXES)
            .collect();
        near.sort_by(|a, b| a.1.distance.total_cmp(&b.1.distance));
        // The lines are true only to a mile or so, so what is known of a place counts for more than they do.
        let first = near.first().map(|&(reach, _)| reach);
        let riverside = |(reach, nearest): (usize, line::NearestOnLine)| {
            let miles = nearest.distance * miles_to_a_hex;
            let is_close = miles < ON_THE_RIVER_MILES;
            let is_beyond_an_end = nearest.is_the_source || nearest.is_the_mouth;
            let is_named = match place.river {
                Some(river) => names::same(river, &reaches[reach].river().name),
                None => place.bank.is_some() && first == Some(reach),
            };
            let is_known = is_named && (miles < KNOWN_RIVER_MILES || is_beyond_an_end);
            (is_known || is_close || !is_beyond_an_end).then_some(Riverside {
                reach,
                bank: if is_known { place.bank } else { Some(nearest.bank) },
                stands_on_it: is_known || is_close,
                abreast: nearest.point,
            })
        };
        near.into_iter().filter_map(riverside).collect()
    };
    places.iter().map(of_place).collect()
}
