//! Roads between neighbouring fortresses, and their bridges.

use std::collections::BTreeSet;

use super::land::Land;
use super::provinces::squared_distance;
use crate::map::{Crossing, Hex, Hexside, Map, Terrain};

pub fn lay(land: &Land, map: &Map, sites: &[Hex]) -> (Vec<Vec<Hex>>, BTreeSet<Hexside>) {
    let apart = |a: Hex, b: Hex| squared_distance(land.point(a), land.point(b));
    // Two are neighbours if no third lies well between them. That joins them all.
    let are_neighbours = |&(a, b): &(Hex, Hex)| {
        sites.iter().all(|&third| apart(a, third) + apart(third, b) >= apart(a, b) * 0.999)
    };
    let is_first_of_its_twins = |&(a, b): &(Hex, Hex)| a < b && (a, b) <= (land.twin(b), land.twin(a));
    let mut pairs: Vec<_> = sites
        .iter()
        .flat_map(|&a| sites.iter().map(move |&b| (a, b)))
        .filter(is_first_of_its_twins)
        .filter(are_neighbours)
        .collect();
    pairs.sort_by_key(|(a, b)| a.distance(*b));
    let (mut roads, mut paved) = (Vec::new(), BTreeSet::new());
    for (from, to) in pairs {
        let step = |from, to, crossing: Crossing| {
            let ground = match map.terrain(to) {
                Terrain::Sea => return None,
                _ if paved.contains(&Hexside::between(from, to)?) => return Some(2),
                Terrain::Open => 3,
                Terrain::Woods | Terrain::Hills => 5,
                Terrain::HillsAndWoods => 8,
                Terrain::Forest | Terrain::Mountains => 12,
            };
            Some(ground + if crossing.river { 7 } else { 0 })
        };
        let road = map.explore([from], u32::MAX, step, |hex| hex == to).way_back(to).unwrap_or_default();
        for road in [road.iter().map(|&hex| land.twin(hex)).collect(), road] {
            paved.extend(road.windows(2).filter_map(|pair| Hexside::between(pair[0], pair[1])));
            roads.push(road);
        }
    }
    (roads, paved.into_iter().filter(|&side| map.is_river(side)).collect())
}
