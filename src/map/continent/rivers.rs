//! Rivers, from the high ground to the sea or into another.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::land::Land;
use crate::map::{Corner, Hex, Hexside};

const HEXES_TO_A_RIVER: usize = 45;
const SHORTEST: usize = 7;
/// A source keeps so many hexes from any other river.
const ELBOW_ROOM: u32 = 2;

pub fn run(land: &Land, rng: &mut ChaCha8Rng) -> Vec<Vec<Hexside>> {
    let depths = land.depths();
    let depth = |hex: Hex| depths.get(&hex).copied().unwrap_or(0);
    let mut springs: Vec<_> = land.hexes().filter(|&hex| depth(hex) >= 3).collect();
    springs.shuffle(rng);
    springs.sort_by_key(|&hex| !land.is_high(hex));
    let mut rivers = Vec::<Vec<Hexside>>::new();
    let mut wet = BTreeSet::new();
    for spring in springs {
        if rivers.len() * HEXES_TO_A_RIVER >= depths.len() {
            break;
        } else if wet.iter().any(|corner: &Corner| corner.hexes()[0].distance(spring) <= ELBOW_ROOM) {
            continue;
        }
        let Some((course, corners)) = flow(spring, depth, &wet, rng).filter(|it| it.0.len() >= SHORTEST)
        else {
            continue;
        };
        let twins: Vec<_> =
            corners.iter().map(|corner| Corner::between(corner.hexes().map(|hex| land.twin(hex)))).collect();
        if twins.iter().all(|twin| !corners.contains(twin)) {
            rivers.push(course.iter().filter_map(|&side| land.twin_side(side)).collect());
            rivers.push(course);
            wet.extend(corners.into_iter().chain(twins));
        }
    }
    rivers
}

/// Its hexsides and its corners. `None` if it runs into itself.
fn flow(
    spring: Hex,
    depth: impl Fn(Hex) -> u32,
    wet: &BTreeSet<Corner>,
    rng: &mut ChaCha8Rng,
) -> Option<(Vec<Hexside>, Vec<Corner>)> {
    let mut side = Hexside::between(spring, spring.neighbours()[rng.random_range(0..6_u32) as usize])?;
    let [a, b] = side.hexes();
    let [behind, mut ahead] = side.ends();
    let mut course = Vec::new();
    let mut corners = vec![Corner::between([a, b, behind])];
    loop {
        let [a, b] = side.hexes();
        let reached = Some(Corner::between([a, b, ahead])).filter(|it| !corners.contains(it))?;
        course.push(side);
        corners.push(reached);
        if depth(ahead) == 0 || wet.contains(&reached) {
            return Some((course, corners));
        }
        let turn = |(bank, left): (Hex, Hex)| {
            let next = Hexside::between(bank, ahead)?;
            let beyond = next.ends().into_iter().find(|&end| end != left)?;
            Some(((depth(bank) + depth(beyond)) * 3 + rng.random_range(0..8_u32), next, beyond))
        };
        (_, side, ahead) = [(a, b), (b, a)].into_iter().filter_map(turn).min()?;
    }
}
