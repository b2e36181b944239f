//! The terrain of a map cut from the Earth, and the straits and sounds that must stay open on it.

use std::collections::{HashMap, HashSet};

use glam::DVec2;
use pathfinding::prelude::dijkstra;

use super::data::{self, EarthPosition, LAND_CELLS};
use super::frame::MapProjection;
use super::line;
use crate::map::corner::distance_squared;
use crate::map::{Hex, MapDraft, Terrain};

/// A hex's terrain is sampled on a square grid with this many steps from the hex's centre to its side.
const SAMPLES: i8 = 5;
/// In degrees. A strait is followed in steps this long, so that one which leaves the map is open to the edge.
const STRAIT_STEP: f64 = 0.05;

/// A map with only the terrain.
pub fn lay(frame: MapProjection) -> MapDraft {
    let mut draft = MapDraft::new("", frame.columns, frame.rows, |hex| terrain(frame, hex));
    open_straits(&mut draft, frame);
    open_sounds(&mut draft, frame);
    draft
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
        let spots =
            spots.windows(2).flat_map(|pair| line::steps(pair[0].into(), pair[1].into(), STRAIT_STEP));
        let hexes: Vec<_> = spots.filter_map(|spot| frame.point(spot.into())).map(Hex::nearest).collect();
        flood(draft, &hexes);
    }
}

fn flood(draft: &mut MapDraft, way: &[Hex]) {
    for hex in way.windows(2).flat_map(|pair| pair[0].line_to(pair[1])) {
        draft.set(hex, Terrain::Sea);
    }
}

/// Opens each body of water that the hexes have shut in, but that on the Earth leads to other water.
fn open_sounds(draft: &mut MapDraft, frame: MapProjection) {
    let mut seen = HashSet::new();
    for hex in draft.hexes() {
        while draft.terrain(hex) == Terrain::Sea && !seen.contains(&hex) {
            let water: HashSet<_> = draft.patch(hex).into_iter().collect();
            let is_shut_in = water.iter().flat_map(|hex| hex.neighbours()).all(|next| draft.contains(next));
            match is_shut_in.then(|| way_out(draft, frame, &water)).flatten() {
                Some(way) => flood(draft, &way),
                None => seen.extend(water),
            }
        }
    }
}

/// The hexes of the shortest real channel from `water` to any other sea hex, or off the map.
fn way_out(draft: &MapDraft, frame: MapProjection, water: &HashSet<Hex>) -> Option<Vec<Hex>> {
    type Cell = [i32; 2];
    let cell_at = |spot: EarthPosition| spot.map(|degrees| (degrees * LAND_CELLS).floor() as i32);
    let spot_of = |cell: Cell| cell.map(|index| (f64::from(index) + 0.5) / LAND_CELLS);
    let hex_of = |cell: Cell| Hex::nearest(frame.project(spot_of(cell)).into());
    let mut middles: Vec<_> = water.iter().map(|hex| cell_at(frame.spot(hex.point()))).collect();
    middles.sort_unstable();
    // The search starts from `None`, which leads to the middle of every hex of the water.
    let onward = |cell: &Option<Cell>| {
        let cells = cell
            .map_or_else(|| middles.clone(), |[x, y]| vec![[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
        let wet = cells.into_iter().filter(|&cell| !data::is_land(spot_of(cell)));
        wet.map(|cell| (Some(cell), u32::from(!water.contains(&hex_of(cell)))))
    };
    let is_out = |hex| draft.terrain(hex) == Terrain::Sea && !water.contains(&hex);
    let (cells, _) = dijkstra(&None, onward, |cell| cell.map(hex_of).is_some_and(is_out))?;
    let way: Vec<_> = cells.into_iter().flatten().map(hex_of).collect();
    way.iter().any(|&hex| draft.terrain(hex) != Terrain::Sea).then_some(way)
}

/// Numbers the seas and lakes, and gives each sea hex's number.
pub fn bodies_of_water(draft: &MapDraft) -> HashMap<Hex, usize> {
    let mut bodies = HashMap::new();
    for (number, hex) in draft.hexes().enumerate() {
        if draft.terrain(hex) == Terrain::Sea && !bodies.contains_key(&hex) {
            bodies.extend(draft.patch(hex).into_iter().map(|hex| (hex, number)));
        }
    }
    bodies
}
