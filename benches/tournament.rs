//! Plays the computer levels against one another, from both sides. The argument `marshal` chooses that level's
//! matches, which are slow, in place of the `general`'s. The variables `FIRST_SEED` and `GAMES` choose the seeds and
//! the number of games from each side.

mod support;

use rayon::prelude::*;
use support::matches::{GameResult, TwoSidedWar};
use support::{TestHome, setting};

/// The sparring partners that give their orders as a player does.
const TRICKS: [&str; 7] = ["giant", "passer", "racer", "decoy", "dash", "swarm", "turtle"];
/// The hexes and the weeks of a short war on a continent.
const SHORT_WAR: &str = "300-24";

/// A series of simulated matches between the computer players.
struct Tournament {
    home: TestHome,
    first_seed: u64,
}

/// Formats the mean of `values`, each from 0 to 1, as a percentage with its 95% Wilson confidence interval.
fn share(values: impl ExactSizeIterator<Item = f64>) -> String {
    let count = values.len() as f64;
    let share = values.sum::<f64>() / count;
    let spread = 1.96 * 1.96 / count;
    let reach = (spread * (share * (1.0 - share) + spread / 4.0)).sqrt();
    let [low, high] = [-reach, reach].map(|reach| (share + spread / 2.0 + reach) / (1.0 + spread) * 100.0);
    format!("{:.1}% ({:.0} to {high:.0})", share * 100.0, low.max(0.0))
}

/// Prints a row of the results table.
fn report(caption: &str, games: &[GameResult]) {
    let [won, lost] =
        [1.0, 0.0].map(|points| share(games.iter().map(|game| f64::from(game.points == points))));
    let points = share(games.iter().map(|game| game.points));
    let mut weeks: Vec<_> = games.iter().map(|game| game.weeks).collect();
    weeks.sort();
    println!("| {caption} | {} | {won} | {lost} | {points} | {} |", games.len(), weeks[weeks.len() / 2]);
}

impl Tournament {
    /// Plays so many games from each side.
    fn duel(&self, war: &TwoSidedWar, levels: [&str; 2], games: u64) {
        let games: Vec<_> =
            (0..2).flat_map(|seat| war.play(&self.home, levels, seat, self.first_seed, games, "")).collect();
        report(&format!("`{}` against `{}`, on `{}`", levels[0], levels[1], war.arguments), &games);
    }

    /// Plays each of `seats` once on each of so many wars, which `war_for` makes from a seed.
    fn on_continents(
        &self,
        war_for: impl Fn(u64) -> TwoSidedWar + Sync,
        levels: [&str; 2],
        seats: &[usize],
        wars: u64,
    ) -> Vec<GameResult> {
        let seeds = self.first_seed..self.first_seed + wars;
        let games: Vec<_> = seeds.flat_map(|seed| seats.iter().map(move |&seat| (seed, seat))).collect();
        games
            .into_par_iter()
            .flat_map(|(seed, seat)| war_for(seed).play(&self.home, levels, seat, seed, 1, ""))
            .collect()
    }

    fn of_the_general(&self) {
        let games = setting("GAMES", 100);
        let [prague, silesia] = [TwoSidedWar::prague(), TwoSidedWar::silesia()];
        let continent = |seed| TwoSidedWar::continent(seed as usize % 3 + 1, seed);
        self.duel(&silesia, ["general", "idle"], games);
        self.duel(&silesia, ["general", "book"], games);
        report(
            "The same, on random continents",
            &self.on_continents(continent, ["general", "book"], &[0, 1], games),
        );
        for war in [&silesia, &prague] {
            for trick in TRICKS {
                self.duel(war, ["general", trick], games);
            }
        }
        for answer in ["fight", "pass", "withdraw"] {
            self.duel(&silesia, ["general", &format!("always-{answer}")], games);
        }
        for trick in ["giant", "dash"] {
            self.duel(&silesia, [trick, "idle"], games);
        }
        for choice in ["assault", "flank", "probe", "depth", "extend", "rearguard", "commit", "keep"] {
            self.duel(&prague, [&format!("always-{choice}"), "general"], games);
        }
        let western_side = self.on_continents(continent, ["general"; 2], &[0], 2 * games);
        report("All `general` on random continents: the western side", &western_side);
    }

    fn of_the_marshal(&self) {
        let games = setting("GAMES", 50);
        let prague = TwoSidedWar::prague();
        self.duel(&prague, ["marshal", "general"], games);
        let short_war = |seed| {
            let mut war = TwoSidedWar::continent(1, seed);
            war.arguments = format!("{}-{SHORT_WAR}", war.arguments);
            war
        };
        report(
            "The same, in short wars on continents",
            &self.on_continents(short_war, ["marshal", "general"], &[0, 1], games),
        );
        for trick in TRICKS {
            self.duel(&prague, ["marshal", trick], games * 2 / 5);
        }
    }
}

fn main() {
    let tournament = Tournament { home: TestHome::new(), first_seed: setting("FIRST_SEED", 100_001) };
    println!("| Match | Games | Won | Lost | Points | Median weeks |\n|---|---|---|---|---|---|");
    if std::env::args().any(|argument| argument == "marshal") {
        tournament.of_the_marshal();
    } else {
        tournament.of_the_general();
    }
}
