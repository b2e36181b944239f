//! Matches between two computer levels, played by `musket simulate`.

use serde_json::Value;

use super::TestHome;

/// A war between two sides.
#[derive(Clone)]
pub struct TwoSidedWar {
    /// The scenario, and any house rules, as `simulate` takes them.
    pub arguments: String,
    /// Each side's countries. The name of its alliance begins with one of these.
    sides: [Vec<&'static str>; 2],
}

/// How one game went for the first of the two levels.
pub struct GameResult {
    /// 1 for a win, a half for a draw, and 0 for a loss.
    pub points: f64,
    pub weeks: u64,
    pub blunders: usize,
}

impl TwoSidedWar {
    pub fn prague() -> Self {
        Self { arguments: "prague-1757".into(), sides: [vec!["Prussia"], vec!["Austria"]] }
    }

    pub fn lombardy() -> Self {
        Self { arguments: "lombardy-1799".into(), sides: [vec!["France"], vec!["Austria"]] }
    }

    pub fn silesia() -> Self {
        Self {
            arguments: "silesia-1757".into(),
            sides: [vec!["Prussia", "Hanover"], vec!["Austria", "Saxony"]],
        }
    }

    /// A random continent of so many `pairs` of countries, up to three.
    pub fn continent(pairs: usize, seed: u64) -> Self {
        let countries = ["Aldmark", "Borovia", "Carinth", "Drusia", "Estrany", "Ferrand"];
        Self {
            arguments: format!("random-{}-{seed}", 2 * pairs),
            sides: [countries[..pairs].to_vec(), countries[pairs..2 * pairs].to_vec()],
        }
    }

    /// Plays `games` games with seeds from `seed`, with the first of `levels` on the side `seat`. `weights` are
    /// for the level `challenger`.
    pub fn play(
        &self,
        home: &TestHome,
        levels: [&str; 2],
        seat: usize,
        seed: u64,
        games: u64,
        weights: &str,
    ) -> Vec<GameResult> {
        let ours = &self.sides[seat];
        let seats: String = [ours, &self.sides[1 - seat]]
            .iter()
            .zip(levels)
            .flat_map(|(side, level)| side.iter().map(move |country| format!(" --seat {country}={level}")))
            .collect();
        let arguments =
            format!("simulate {} --games {games} --seed {seed} --blunders --json{seats}", self.arguments);
        let output = home.command(&arguments).env("MUSKET_CHALLENGER", weights).output().unwrap();
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        let outcome: Value = serde_json::from_slice(&output.stdout).unwrap();
        let is_our_alliance = |name: &str| {
            name.starts_with(ours[0]) || name == ["The Western League", "The Eastern League"][seat]
        };
        let result = |game: &Value| {
            let blunders = game["blunders"].as_array().unwrap().iter();
            GameResult {
                points: game["winner"].as_str().map_or(0.5, |winner| f64::from(is_our_alliance(winner))),
                weeks: game["weeks"].as_u64().unwrap(),
                blunders: blunders.filter(|it| ours.contains(&it["country"].as_str().unwrap())).count(),
            }
        };
        outcome["games"].as_array().unwrap().iter().map(result).collect()
    }
}
