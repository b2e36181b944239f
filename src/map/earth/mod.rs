//! Cutting a map from real geography.

pub mod data;
mod frame;
mod places;
#[cfg(test)]
mod tests;

pub use frame::{EarthBox, USUAL_MILES};
use glam::DVec2;
use pathfinding::prelude::bfs_reach;

use self::frame::MapProjection;
use super::corner::{self, distance_squared};
use super::{Hex, HexCorner, MapDraft, River, Terrain};
use crate::files::{Problem, Problems, SourceFile};

const CREDITS: &str = "// Coast and rivers: Natural Earth. Heights: Mapzen terrain tiles. Tree cover: NASA MODIS MCD12C1 (2019).\n";
/// A hex's terrain is sampled on a square grid with this many steps from the hex's centre to its side.
const SAMPLES: i8 = 5;
/// A stretch of real river with fewer hexsides than this is left off the map.
const SHORTEST_RIVER: usize = 3;

/// Makes a map of a box on the Earth, at the usual scale. `places` is the user's list of towns and
/// fortresses, to use instead of today's largest towns.
pub fn cut(bounds: EarthBox, places: Option<&SourceFile>) -> Result<MapDraft, Problems> {
    cut_at(bounds, USUAL_MILES, places)
}

/// Like [`cut`], at a scale of `miles` to a hex.
pub fn cut_at(bounds: EarthBox, miles: u8, places: Option<&SourceFile>) -> Result<MapDraft, Problems> {
    let EarthBox { west, south, east, north } = bounds;
    let refused = |cause: String| Problem::new(format_args!("the box {west},{south},{east},{north}"), cause);
    let frame = bounds.frame_at(miles).map_err(refused)?;
    let mut draft = MapDraft::new("", frame.columns, frame.rows, |hex| terrain(frame, hex));
    open_straits(&mut draft, frame);
    if draft.hexes().all(|hex| draft.terrain(hex) == Terrain::Sea) {
        return Err(refused("the box is empty: it holds only sea".into()).into());
    }
    draft.notes = format!(
        "{CREDITS}// Cut from the box {west},{south},{east},{north}. The roads are computed between the places.\n"
    );
    match places {
        Some(list) => places::list(&mut draft, frame, list)?,
        None => {
            places::suggest(&mut draft, frame);
            draft.notes += "// Towns: GeoNames, CC BY 4.0.\n";
        }
    }
    draft.name = draft.sites.first().map_or("A wilderness".into(), |site| format!("Around {}", site.name));
    run_rivers(&mut draft, frame);
    draft.join_places();
    Ok(draft)
}

fn terrain(frame: MapProjection, hex: Hex) -> Terrain {
    // The projection is nearly linear across one hex, so the samples are interpolated from three projected
    // points.
    let [x, y] = hex.point();
    let [middle, right, below] =
        [[x, y], [x + 1.0, y], [x, y + 1.0]].map(|point| DVec2::from(frame.spot(point)));
    let lattice = (-SAMPLES..=SAMPLES).flat_map(|across| {
        (-SAMPLES..=SAMPLES)
            .map(move |down| [across, down].map(|step| f64::from(step) / f64::from(2 * SAMPLES)))
    });
    let spot =
        |[across, down]: [f64; 2]| (middle + (right - middle) * across + (below - middle) * down).to_array();
    let spots: Vec<_> =
        lattice.filter(|&offset| distance_squared(offset, [0.0; 2]) < 0.29).map(spot).collect();
    let land: Vec<_> = spots.iter().copied().filter(|&spot| data::is_land(spot)).collect();
    if land.len() * 100 < spots.len() * 45 {
        return Terrain::Sea;
    }
    let mut heights: Vec<_> = land.iter().map(|&spot| data::metres(spot)).collect();
    heights.sort_unstable();
    let low = heights[heights.len() / 10];
    let high = heights[heights.len() * 9 / 10];
    match (high - low, land.iter().filter(|&&spot| data::is_wooded(spot)).count() * 100 / land.len()) {
        (330.., _) if high >= 720 => Terrain::Mountains,
        (165.., 50..) => Terrain::HillsAndWoods,
        (165.., _) => Terrain::Hills,
        (_, 66..) => Terrain::Forest,
        (_, 36..) => Terrain::Woods,
        _ => Terrain::Open,
    }
}

/// Makes sea of the hexes along narrow straits. Sampling alone would join Spain to Africa, and shut fleets
/// into the Baltic.
fn open_straits(draft: &mut MapDraft, frame: MapProjection) {
    for (_, spots) in data::STRAITS.iter() {
        let hexes: Vec<_> = spots.iter().filter_map(|&spot| frame.point(spot)).map(Hex::nearest).collect();
        for hex in hexes.windows(2).flat_map(|pair| pair[0].line_to(pair[1])) {
            draft.set(hex, Terrain::Sea);
        }
    }
}

/// The corners within three hexsides of `start`, the nearest first.
fn corners_near(start: HexCorner) -> impl Iterator<Item = HexCorner> {
    let onward = |&(corner, steps): &(HexCorner, u8)| corner.ways().map(move |(_, next)| (next, steps + 1));
    bfs_reach((start, 0), onward).take_while(|&(_, steps)| steps <= 3).map(|(corner, _)| corner)
}

/// Adds the real rivers. Larger rivers are added first, so that a tributary ends where it meets the larger
/// river.
fn run_rivers(draft: &mut MapDraft, frame: MapProjection) {
    let mut wet = draft.wet_corners();
    for (name, spots) in data::RIVERS.iter() {
        let points: Vec<_> = spots.iter().map(|&spot| frame.point(spot)).collect();
        for stretch in points.split(Option::is_none).filter(|stretch| !stretch.is_empty()) {
            let mut chain = Vec::new();
            for &point in stretch.iter().flatten() {
                corner::lead(&mut chain, HexCorner::nearest(point));
            }
            // Snapping to the grid may have left the river's mouth a little short of the sea or of another river.
            let is_water = |corner: &HexCorner| {
                wet.contains(corner) || corner.hexes().iter().any(|&hex| draft.terrain(hex) == Terrain::Sea)
            };
            if let Some(mouth) = chain.last().and_then(|&end| corners_near(end).find(is_water)) {
                corner::lead(&mut chain, mouth);
            }
            let mut rest = &chain[..];
            while !rest.is_empty() {
                let (course, after) = draft.first_reach(rest, &wet);
                if course.len() >= SHORTEST_RIVER {
                    wet.extend(corner::along(&course));
                    draft.rivers.push(River { name: name.as_str().into(), course });
                }
                rest = after;
            }
        }
    }
}
