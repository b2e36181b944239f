//! Counts the blunders in wars among `general`s, and the battles and fortresses of a year. The variables `FIRST_SEED`
//! and `GAMES` choose the seeds and the number of games of each scenario.

mod support;

use std::collections::BTreeMap;

use support::{TestHome, setting};

const SCENARIOS: [&str; 4] = ["prague-1757", "lombardy-1799", "silesia-1757", "baltic-1700"];
const WEEKS_IN_YEAR: f64 = 48.0;

fn main() {
    let home = TestHome::new();
    let mut counts = BTreeMap::<String, [usize; SCENARIOS.len()]>::new();
    for (column, scenario) in SCENARIOS.iter().enumerate() {
        let games = setting("GAMES", 200);
        let seed = setting("FIRST_SEED", 100_001);
        let outcome = home.json(&format!("simulate {scenario} --games {games} --seed {seed} --blunders"));
        let games = outcome["games"].as_array().unwrap();
        for blunder in games.iter().flat_map(|game| game["blunders"].as_array().unwrap()) {
            counts.entry(blunder["kind"].as_str().unwrap().into()).or_default()[column] += 1;
        }
        let total = |key: &str| games.iter().map(|game| game[key].as_f64().unwrap()).sum::<f64>();
        let [battles, fortresses] =
            ["battles", "fortresses_taken"].map(|key| total(key) / total("weeks") * WEEKS_IN_YEAR);
        println!("A year of `{scenario}` has {battles:.1} battles, and {fortresses:.1} fortresses fall.");
    }
    println!("\n| Blunder | {} | All |\n|---|---|---|---|---|---|", SCENARIOS.join(" | "));
    for (kind, counts) in counts {
        println!(
            "| {kind} | {} | {} |",
            counts.map(|it| it.to_string()).join(" | "),
            counts.iter().sum::<usize>()
        );
    }
}
