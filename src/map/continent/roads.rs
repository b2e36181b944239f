//! Roads between neighbouring fortresses, the same in both halves.

use std::collections::BTreeSet;

use super::land::Land;
use crate::map::draft::roads;
use crate::map::{Hex, Map};

pub fn lay(land: &Land, map: &Map, sites: &[Hex]) -> Vec<Vec<Hex>> {
    let mut laid = Vec::new();
    let mut paved = BTreeSet::new();
    for (from, to) in
        roads::neighbours(sites).into_iter().filter(|&(a, b)| (a, b) <= (land.twin(b), land.twin(a)))
    {
        let road = roads::survey(map, from, to, &paved);
        for road in [road.iter().map(|&hex| land.twin(hex)).collect(), road] {
            if roads::sides(&road).filter(|&side| paved.insert(side)).count() > 0 {
                laid.push(road);
            }
        }
    }
    laid
}
