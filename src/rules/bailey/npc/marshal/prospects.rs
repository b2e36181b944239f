//! A marshal's measure of a position that it has played ahead to: the chance of winning the war from there.

use crate::campaign::{CountryId, EndedBy};
use crate::map::FortressId;
use crate::rules::bailey::board::{Board, War};
use crate::rules::bailey::calendar::CampaignWeek;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::reckoning::score::Scoreboard;

/// The weights of the four [`advantages`], rounded from least-squares fits to the results of games among
/// `general`s.
const WEIGHTS: [f64; 4] = [0.6, 0.5, 3.2, 0.4];
/// A war with more weeks than this to run is judged as if it had only these.
const LONGEST_OUTLOOK: f64 = 72.0;

/// The chance from 0 to 1 that `country` wins, a draw being half. `troops` are the points serving in each country,
/// at the end of the week of `date`.
pub fn chance_of_winning(
    board: &Board,
    war: &War,
    troops: &[Points],
    date: CampaignWeek,
    country: CountryId,
) -> f64 {
    let result = war.winner.as_ref().map_or(0.5, |winner| f64::from(winner == war.alliance(country)));
    let advantages = advantages(board, war, troops, date, country);
    let edge: f64 = advantages.iter().zip(WEIGHTS).map(|(advantage, weight)| advantage * weight).sum();
    // This curve needs only a square root, which is the same on every machine.
    let chance = 0.5 + 0.5 * edge / (1.0 + edge * edge).sqrt();
    match war.ending {
        None => chance,
        // A wide margin counts for a little more than a narrow one, since the guess behind it may be wrong.
        Some(ending) if ending.by == EndedBy::Deadline => f64::midpoint(result, chance),
        Some(_) => result,
    }
}

/// How far the country's alliance is ahead in the score, in sieges under way, in troops and in capitals. The score
/// matters more as time runs out, and the troops less.
fn advantages(
    board: &Board,
    war: &War,
    troops: &[Points],
    date: CampaignWeek,
    country: CountryId,
) -> [f64; 4] {
    let weeks_left = board.weeks_left(date.next()).map_or(LONGEST_OUTLOOK, f64::from).min(LONGEST_OUTLOOK);
    let side = |other| f64::from(war.are_allied(other, country)) - f64::from(war.are_hostile(other, country));
    // How near the fortress is to changing hands between the two sides, from 0 to 1.
    let progress = |id: FortressId| {
        let fortress = war.fortress(id);
        let breach = f64::from(board.tables.siege.breach[board.map.fortress(id).class].max(1));
        let weeks_needed = breach - f64::from(fortress.damage) + 1.0;
        let is_between_us =
            fortress.siege.as_ref().is_some_and(|siege| side(siege.by) * side(fortress.holder) < 0.0);
        if is_between_us {
            (weeks_left / weeks_needed).min(1.0) * (0.3 + 0.7 * f64::from(fortress.damage) / breach)
        } else {
            0.0
        }
    };
    let mut sieges = 0.0;
    let mut capitals = 0.0;
    for id in board.map.fortress_ids() {
        let held = side(war.fortress(id).holder);
        if war.is_besieged(id) {
            sieges -= held * progress(id) * swing(board, war, id);
        }
        if board.is_capital(id) {
            capitals += held * (1.0 - 2.0 * progress(id)) / board.countries.len() as f64;
        }
    }
    let total = |weight: &dyn Fn(CountryId) -> f64| -> f64 {
        board.country_ids().map(|other| weight(other) * troops[other.index()].fraction()).sum()
    };
    let balance = total(&side) / total(&|other| side(other).abs()).max(1.0);
    let lead = f64::from(Scoreboard::of(board, war).lead_of(country, war));
    let finality = 1.0 / (weeks_left + 3.0).sqrt();
    [lead * finality, sieges * finality, balance * weeks_left / (weeks_left + 8.0), capitals]
}

/// What the lead would change by if the fortress fell.
fn swing(board: &Board, war: &War, id: FortressId) -> f64 {
    let place = board.map.fortress(id);
    let aims = war.scoring.aims.iter().filter(|aim| aim.turns_on(place.hex));
    2.0 * f64::from(board.tables.score[place.class]) + aims.map(|aim| f64::from(aim.points)).sum::<f64>()
}
