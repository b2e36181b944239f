//! The roads of a random continent, which join neighbouring fortresses and are the same in both halves of the
//! map.

use std::collections::BTreeSet;

use super::land::GeneratedTerrain;
use crate::map::draft::roads;
use crate::map::{Hex, Map};

pub fn lay(land: &GeneratedTerrain, map: &Map, sites: &[Hex]) -> Vec<Vec<Hex>> {
    let mut laid = Vec::new();
    let mut paved = BTreeSet::new();
    for (from, to) in
        roads::neighbours(sites).into_iter().filter(|&(a, b)| (a, b) <= (land.twin(b), land.twin(a)))
    {
        let road = roads::survey(map, from, to, &paved);
        for road in [road.iter().map(|&hex| land.twin(hex)).collect(), road] {
            if roads::pave(&road, &mut paved) {
                laid.push(road);
            }
        }
    }
    laid
}
