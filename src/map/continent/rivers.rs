//! The rivers of a random continent, which run from high ground to the sea or into another river.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::land::GeneratedTerrain;
use crate::map::{Hex, HexCorner, Hexside};

const HEXES_TO_A_RIVER: usize = 45;
/// The fewest hexsides that a generated river may have.
const SHORTEST: usize = 7;
/// A river's source must be more than this many hexes from every other river.
const SOURCE_SPACING: u32 = 2;

pub fn run(land: &GeneratedTerrain, rng: &mut ChaCha8Rng) -> Vec<Vec<Hexside>> {
    let distances = land.distances_from_sea();
    let from_sea = |hex: Hex| distances.get(&hex).copied().unwrap_or(0);
    let mut springs: Vec<_> = land.hexes().filter(|&hex| from_sea(hex) >= 3).collect();
    springs.shuffle(rng);
    springs.sort_by_key(|&hex| !land.is_high(hex));
    let mut rivers = Vec::<Vec<Hexside>>::new();
    let mut river_corners = BTreeSet::new();
    for spring in springs {
        if rivers.len() * HEXES_TO_A_RIVER >= distances.len() {
            break;
        } else if river_corners
            .iter()
            .any(|corner: &HexCorner| corner.hexes()[0].distance(spring) <= SOURCE_SPACING)
        {
            continue;
        }
        let Some((course, corners)) =
            trace_river(spring, from_sea, &river_corners, rng).filter(|it| it.0.len() >= SHORTEST)
        else {
            continue;
        };
        let twins: Vec<_> = corners
            .iter()
            .map(|corner| HexCorner::between(corner.hexes().map(|hex| land.twin(hex))))
            .collect();
        if twins.iter().all(|twin| !corners.contains(twin)) {
            rivers.push(course.iter().filter_map(|&side| land.twin_side(side)).collect());
            rivers.push(course);
            river_corners.extend(corners.into_iter().chain(twins));
        }
    }
    rivers
}

/// Traces one river from `spring` towards the sea, and returns its hexsides and its corners. Returns `None`
/// if the river runs into itself.
fn trace_river(
    spring: Hex,
    from_sea: impl Fn(Hex) -> u32,
    river_corners: &BTreeSet<HexCorner>,
    rng: &mut ChaCha8Rng,
) -> Option<(Vec<Hexside>, Vec<HexCorner>)> {
    let mut side = Hexside::between(spring, spring.neighbours()[rng.random_range(0..6_u32) as usize])?;
    let [a, b] = side.hexes();
    let [behind, mut ahead] = side.ends();
    let mut course = Vec::new();
    let mut corners = vec![HexCorner::between([a, b, behind])];
    loop {
        let [a, b] = side.hexes();
        let reached = Some(HexCorner::between([a, b, ahead])).filter(|it| !corners.contains(it))?;
        course.push(side);
        corners.push(reached);
        if from_sea(ahead) == 0 || river_corners.contains(&reached) {
            return Some((course, corners));
        }
        let turn = |(bank, left): (Hex, Hex)| {
            let next = Hexside::between(bank, ahead)?;
            let beyond = next.ends().into_iter().find(|&end| end != left)?;
            Some(((from_sea(bank) + from_sea(beyond)) * 3 + rng.random_range(0..8_u32), next, beyond))
        };
        (_, side, ahead) = [(a, b), (b, a)].into_iter().filter_map(turn).min()?;
    }
}
