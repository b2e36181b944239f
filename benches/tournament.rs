//! Plays the `general` computer player against every other one, from both sides. The variables `FIRST_SEED` and
//! `GAMES` choose the seeds and the number of games.

mod support;

use rayon::prelude::*;
use serde_json::Value;
use support::TestHome;

/// A scenario, and the countries of its two sides.
type TwoSidedWar = (&'static str, [&'static [&'static str]; 2]);

const SILESIA: TwoSidedWar = ("silesia-1757", [&["Prussia", "Hanover"], &["Austria", "Saxony"]]);
const PRAGUE: TwoSidedWar = ("prague-1757", [&["Prussia"], &["Austria"]]);
const CONTINENTAL: [&str; 6] = ["Aldmark", "Borovia", "Carinth", "Drusia", "Estrany", "Ferrand"];

/// A series of simulated matches between the computer players.
struct Tournament {
    home: TestHome,
    first_seed: u64,
    /// The number of games that each match plays from each of the two sides.
    games: u64,
}

/// Formats `count` out of `of` as a percentage, with its 95% Wilson confidence interval.
fn share(count: usize, of: usize) -> String {
    let share = count as f64 / of as f64;
    let spread = 1.96 * 1.96 / of as f64;
    let reach = (spread * (share * (1.0 - share) + spread / 4.0)).sqrt();
    let [low, high] = [-reach, reach].map(|reach| (share + spread / 2.0 + reach) / (1.0 + spread) * 100.0);
    format!("{:.1}% ({low:.0} to {high:.0})", share * 100.0)
}

/// Prints a row of the results table. Each game is given as whether the first player won, which is `None` in
/// a draw, and its length in weeks.
fn report(caption: &str, games: &[(Option<bool>, u64)]) {
    let [won, lost] = [true, false]
        .map(|outcome| share(games.iter().filter(|game| game.0 == Some(outcome)).count(), games.len()));
    let mut weeks: Vec<_> = games.iter().map(|game| game.1).collect();
    weeks.sort();
    println!("| {caption} | {} | {won} | {lost} | {} |", games.len(), weeks[weeks.len() / 2]);
}

impl Tournament {
    fn play(
        &self,
        arguments: &str,
        sides: [(&[&str], &str); 2],
        is_ours: impl Fn(&str) -> bool,
    ) -> Vec<(Option<bool>, u64)> {
        let seats: String = sides
            .iter()
            .flat_map(|(side, level)| side.iter().map(move |country| format!(" --seat {country}={level}")))
            .collect();
        let outcome = |game: &Value| (game["winner"].as_str().map(&is_ours), game["weeks"].as_u64().unwrap());
        self.home.json(&format!("simulate {arguments}{seats}"))["games"]
            .as_array()
            .unwrap()
            .iter()
            .map(outcome)
            .collect()
    }

    fn play_one_side(
        &self,
        (scenario, sides): TwoSidedWar,
        seat: usize,
        levels: [&str; 2],
        games: u64,
    ) -> Vec<(Option<bool>, u64)> {
        let arguments = format!("{scenario} --games {games} --seed {}", self.first_seed);
        self.play(&arguments, [(sides[seat], levels[0]), (sides[1 - seat], levels[1])], |winner| {
            winner.starts_with(sides[seat][0])
        })
    }

    fn duel(&self, war: TwoSidedWar, levels: [&str; 2]) {
        let games = [0, 1].map(|seat| self.play_one_side(war, seat, levels, self.games)).concat();
        let place = if war == SILESIA { String::new() } else { format!(", on `{}`", war.0) };
        report(&format!("`{}` against `{}`{place}", levels[0], levels[1]), &games);
    }

    /// Plays each pair of games on a new random continent of 2, 4 or 6 countries.
    fn on_continents(&self, levels: [&str; 2], seats: &[usize]) -> Vec<(Option<bool>, u64)> {
        let game = |(seed, seat): (u64, usize)| {
            let pairs = seed as usize % 3 + 1;
            let sides = [&CONTINENTAL[..pairs], &CONTINENTAL[pairs..2 * pairs]];
            let arguments = format!("random-{}-{seed} --games 1 --seed {seed}", 2 * pairs);
            let is_ours = |winner: &str| ["Aldmark", "The Western League"].contains(&winner) == (seat == 0);
            self.play(&arguments, [(sides[seat], levels[0]), (sides[1 - seat], levels[1])], is_ours)
        };
        let games = (self.first_seed..)
            .flat_map(|seed| seats.iter().map(move |&seat| (seed, seat)))
            .take(2 * self.games as usize);
        games.collect::<Vec<_>>().into_par_iter().flat_map(game).collect()
    }
}

fn main() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |value| value.parse().unwrap());
    let tournament = Tournament {
        home: TestHome::new(),
        first_seed: setting("FIRST_SEED", 100_001),
        games: setting("GAMES", 100),
    };
    println!("| Match | Games | Won | Lost | Median weeks |\n|---|---|---|---|---|");
    tournament.duel(SILESIA, ["general", "idle"]);
    tournament.duel(SILESIA, ["general", "book"]);
    report("The same, on random continents", &tournament.on_continents(["general", "book"], &[0, 1]));
    for trick in
        ["giant", "dash", "swarm", "decoy", "turtle", "always-fight", "always-pass", "always-withdraw"]
    {
        tournament.duel(SILESIA, ["general", trick]);
    }
    for trick in ["giant", "dash"] {
        tournament.duel(SILESIA, [trick, "idle"]);
    }
    for choice in ["assault", "flank", "probe", "depth", "extend", "rearguard", "commit", "keep"] {
        tournament.duel(PRAGUE, [&format!("always-{choice}"), "general"]);
    }
    report(
        "All `general` on random continents: the western side",
        &tournament.on_continents(["general"; 2], &[0]),
    );
}
