//! Who wins each built-in scenario, with every country at `general`.

mod support;

use std::collections::BTreeMap;

const GAMES: usize = 200;

fn main() {
    let desk = support::Desk::new();
    println!("| Scenario | Wins | On points | Median weeks |\n|---|---|---|---|");
    for scenario in desk.json("scenarios").as_array().unwrap() {
        let name = scenario["name"].as_str().unwrap();
        let outcome = desk.json(&format!("simulate {name} --games {GAMES} --seed 100001"));
        let (games, mut wins) = (outcome["games"].as_array().unwrap(), BTreeMap::<_, usize>::new());
        games
            .iter()
            .for_each(|game| *wins.entry(game["winner"].as_str().unwrap_or("nobody")).or_default() += 1);
        let share = |count: usize| format!("{:.0}%", count as f64 * 100.0 / GAMES as f64);
        let wins: Vec<_> = wins.into_iter().map(|(side, count)| format!("{side} {}", share(count))).collect();
        let mut weeks: Vec<_> = games.iter().filter_map(|game| game["weeks"].as_u64()).collect();
        weeks.sort();
        let on_points = share(games.iter().filter(|game| game["on_points"] == true).count());
        println!("| `{name}` | {} | {on_points} | {} |", wins.join(", "), weeks[GAMES / 2]);
    }
}
