//! The computer's judgement, in set positions.

use super::*;
use crate::rules::couriers::mind::{Sighting, Witness};

/// Where Napoleon, at Neustadt with 80,000 men, is sent once he has seen those enemies.
fn aim_from_neustadt(enemies: &[(&str, u32)], is_mauled: bool) -> String {
    let mut bench = bench();
    host(&mut bench, FRENCH, 8, "Neustadt");
    let own = bench.wings[0].headquarters;
    let town = bench.province("Neustadt");
    bench.unit_mut(own).unwrap().town = town;
    bench.acquaint(0, own);
    if is_mauled {
        let division = unit(&mut bench, "Blue");
        division.steps = FRESH - 1;
        division.is_fatigued = true;
        let id = division.id;
        bench.acquaint(0, id);
    }
    for &(place, men) in enemies {
        let town = bench.province(place);
        let day = bench.day;
        bench.wings[0].mind.sight(Sighting { town, men, day, witness: Witness::Troops });
    }
    let board = bench.board();
    let aim = crate::rules::couriers::computer::operations(&bench.seen_by(FRENCH), &board)
        .into_iter()
        .find_map(|wish| match wish {
            Action::Order { unit, order, .. } if unit == own => order.to,
            _ => None,
        });
    name(&board, aim.unwrap()).into()
}

#[test]
fn an_attack_needs_the_odds_and_better_ones_after_a_repulse() {
    assert_eq!(aim_from_neustadt(&[("Vienna", 60_000)], false), "Vienna");
    assert_eq!(aim_from_neustadt(&[("Vienna", 80_000)], false), "Neustadt");
    assert_eq!(aim_from_neustadt(&[("Vienna", 60_000)], true), "Neustadt");
    assert_eq!(aim_from_neustadt(&[("Vienna", 40_000)], true), "Vienna");
}
