//! Tunes the `general`'s weights by simultaneous perturbation (SPSA), and prints them for `assets/rules/doctrine.json`.
//!
//! Each step moves every weight up or down at random, plays the same games with those weights and with their
//! opposites, and leans towards whichever did better. The variables `STEPS` and `FIRST_SEED` set the length of the
//! run and its seeds.

mod support;

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use support::matches::TwoSidedWar;
use support::{TestHome, setting};

/// The opponents that give the general most trouble are listed twice.
const OPPONENTS: [&str; 10] =
    ["general", "general", "giant", "giant", "passer", "passer", "racer", "swarm", "decoy", "book"];
const GAMES_IN_A_STEP: u64 = 8;
/// Each weight is tried at this many times its value, and at that fraction of it.
const TRIAL_FACTOR: f64 = 1.4;
/// The weights that multiply a strength are far more sensitive, and are moved a third as far.
const SENSITIVE: [&str; 5] = ["wariness", "odds_of_a_duty", "nerve", "worth_another_army", "perseverance"];
/// Any less would leave fortresses nearly empty, which a player notices even when it costs no games.
const LEAST_HOME_GARRISON: f64 = 0.5;
const LEARNING_RATE: f64 = 0.1;
/// What a blunder costs, where a win is 1.
const COST_OF_A_BLUNDER: f64 = 0.05;

type Weights = BTreeMap<String, f64>;

/// The weights after moving each so far in its own direction, where 1 is a whole trial's distance.
fn moved(weights: &Weights, directions: &[f64], distance: f64) -> Weights {
    let move_one = |((name, weight), direction): ((&String, &f64), &f64)| {
        let scale = if SENSITIVE.contains(&name.as_str()) { 1.0 / 3.0 } else { 1.0 };
        let least = if name == "home_garrison" { LEAST_HOME_GARRISON } else { 0.0 };
        (name.clone(), (weight * TRIAL_FACTOR.powf(direction * distance * scale)).max(least))
    };
    weights.iter().zip(directions).map(move_one).collect()
}

fn main() {
    let home = TestHome::new();
    let wars = [TwoSidedWar::prague(), TwoSidedWar::lombardy(), TwoSidedWar::silesia()];
    let first_seed = setting("FIRST_SEED", 1);
    let mut rng = ChaCha8Rng::seed_from_u64(first_seed);
    let mut weights: Weights = serde_json::from_str(include_str!("../assets/rules/doctrine.json")).unwrap();
    for step in 0..setting("STEPS", 1_000) {
        let directions: Vec<_> = weights.keys().map(|_| if rng.random() { 1.0 } else { -1.0 }).collect();
        let war = wars.choose(&mut rng).unwrap();
        let levels = ["challenger", OPPONENTS.choose(&mut rng).unwrap()];
        let seat = rng.random_range(0..2);
        let seed = first_seed + step * GAMES_IN_A_STEP;
        let score = |distance| {
            let tried = serde_json::to_string(&moved(&weights, &directions, distance)).unwrap();
            let games = war.play(&home, levels, seat, seed, GAMES_IN_A_STEP, &tried);
            let scores = games.iter().map(|game| game.points - game.blunders as f64 * COST_OF_A_BLUNDER);
            scores.sum::<f64>() / games.len() as f64
        };
        let (forwards, backwards) = rayon::join(|| score(1.0), || score(-1.0));
        weights = moved(&weights, &directions, (forwards - backwards) * LEARNING_RATE);
        if step % 50 == 49 {
            eprintln!("Step {}: {}", step + 1, serde_json::to_string(&weights).unwrap());
        }
    }
    println!("{}", serde_json::to_string_pretty(&weights).unwrap());
}
