//! Reports who wins each built-in scenario when the `general` computer player has every country.
//! Arguments restrict the run to the scenarios that they name.

mod support;

use std::collections::BTreeMap;

const GAMES: usize = 200;

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let home = support::TestHome::new();
    println!(
        "| Scenario | Wins | On points | Median turns | Results | Lead changes | General beats random |\n|---|---|---|---|---|---|---|"
    );
    for scenario in home.json("scenarios").as_array().unwrap() {
        let name = scenario["name"].as_str().unwrap();
        if !wanted.is_empty() && !wanted.iter().any(|it| it == name) {
            continue;
        }
        let outcome = home.json(&format!("simulate {name} --games {GAMES} --seed 100001"));
        let games = outcome["games"].as_array().unwrap();
        let mut wins = BTreeMap::<_, usize>::new();
        for game in games {
            *wins.entry(game["winner"].as_str().unwrap_or("nobody")).or_default() += 1;
        }
        let share = |count: usize| format!("{:.0}%", count as f64 * 100.0 / GAMES as f64);
        let wins: Vec<_> = wins.into_iter().map(|(side, count)| format!("{side} {}", share(count))).collect();
        let mut weeks: Vec<_> = games.iter().filter_map(|game| game["weeks"].as_u64()).collect();
        weeks.sort();
        let on_points = share(games.iter().filter(|game| game["on_points"] == true).count());
        let of_grade =
            |grade| format!("{grade} {}", share(games.iter().filter(|game| game["result"] == grade).count()));
        let results = ["draw", "marginal", "clear", "decisive"].map(of_grade).join(", ");
        let lead_changes = share(games.iter().filter(|game| game["lead_changes"].as_u64() > Some(0)).count());
        let against_random = |side: &String| {
            let mut command = home.command(&format!("simulate {name} --games {GAMES} --seed 100001 --json"));
            let output = command.args(["--seat", &format!("{side}=random")]).output().unwrap();
            let outcome: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            let lost = outcome["games"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|game| game["winner"].is_string() && game["winner"] != **side);
            format!("{} against {side}", share(lost.count()))
        };
        let sides = scenario["alliances"]
            .as_object()
            .unwrap()
            .keys()
            .filter(|_| scenario["rules"] != "HorseAndMusket");
        let beats: Vec<_> = sides.map(against_random).collect();
        println!(
            "| `{name}` | {} | {on_points} | {} | {results} | {lead_changes} | {} |",
            wins.join(", "),
            weeks[GAMES / 2],
            beats.join(", ")
        );
    }
}
