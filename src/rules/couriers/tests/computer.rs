//! Tests of the computer's judgement, in set positions.

use super::*;
use crate::rules::couriers::actions::Action;
use crate::rules::couriers::ids::WingId;
use crate::rules::couriers::knowledge::{EnemySighting, SightingSource};

/// The town that the computer sends Napoleon to, from Neustadt with 80,000 men, after he has seen these enemy forces.
fn aim_from_neustadt(enemies: &[(&str, u32)], is_mauled: bool) -> String {
    let mut contest = contest();
    put_infantry(&mut contest, FRENCH, 8, "Neustadt");
    let own = contest.wings[0].headquarters;
    let town = contest.town("Neustadt");
    contest.unit_mut(own).unwrap().town = town;
    contest.tell_commander_of(WingId(0), own);
    if is_mauled {
        let division = unit(&mut contest, "Blue");
        division.steps = FRESH - 1;
        division.is_fatigued = true;
        let id = division.id;
        contest.tell_commander_of(WingId(0), id);
    }
    for &(place, men) in enemies {
        let town = contest.town(place);
        let day = contest.day;
        contest.wings[0].mind.record_sighting(EnemySighting {
            town,
            men,
            day,
            witness: SightingSource::Troops,
        });
    }
    let board = contest.board();
    let aim = crate::rules::couriers::computer::operations(&contest.seen_by(FRENCH), &board)
        .into_iter()
        .find_map(|wish| match wish {
            Action::Order { unit, order, .. } if unit == own => order.to,
            _ => None,
        });
    town_name(&board, aim.unwrap()).into()
}

#[test]
fn an_attack_needs_the_odds_and_better_ones_after_a_repulse() {
    assert_eq!(aim_from_neustadt(&[("Vienna", 60_000)], false), "Vienna");
    assert_eq!(aim_from_neustadt(&[("Vienna", 80_000)], false), "Neustadt");
    assert_eq!(aim_from_neustadt(&[("Vienna", 60_000)], true), "Neustadt");
    assert_eq!(aim_from_neustadt(&[("Vienna", 40_000)], true), "Vienna");
}
