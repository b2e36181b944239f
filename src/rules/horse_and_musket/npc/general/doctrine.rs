//! The weights that a general plans by. Worths are in points of troops. They were settled by tournament.

use super::super::super::board::Temperament;

pub fn knob(name: &str, usual: f64) -> f64 {
    static ALL: std::sync::LazyLock<Vec<(String, f64)>> = std::sync::LazyLock::new(|| {
        std::env::var("KNOBS")
            .unwrap_or_default()
            .split(',')
            .filter_map(|it| {
                let (a, b) = it.split_once('=')?;
                Some((a.to_owned(), b.parse().ok()?))
            })
            .collect()
    });
    ALL.iter().find(|it| it.0 == name).map_or(usual, |it| it.1)
}

/// Of a fortress, for each point of its class's score.
pub const WORTH_OF_SCORE: f64 = 130.0;
/// Of any fortress, as a magazine and a refuge.
pub const WORTH_OF_WALLS: f64 = 200.0;
pub const WORTH_OF_CAPITAL: f64 = 700.0;
/// Of a fortress that brings the supply lines all the way to a capital.
pub const WORTH_OF_ROAD: f64 = 500.0;
/// Of keeping the field: the loser's equipment, and its weeks of retreat.
pub const WORTH_OF_FIELD: f64 = 80.0;
/// What a deserter counts for, since the levy replaces most of them.
pub const COST_OF_DESERTION: f64 = 0.6;
/// How much better a new operation must look than the one in hand.
pub const PERSEVERANCE: f64 = 1.3;
/// The share of an enemy's other armies that is expected to join its largest.
pub const ENEMY_COHESION: f64 = 0.6;
/// After so many weeks with no fortress won or lost, each is worth double.
pub const WEEKS_OF_PATIENCE: f64 = 24.0;
/// After so many weeks of chasing with no battle, it no longer answers every alarm.
pub const WEEKS_OF_CHASING: usize = 4;

/// How a temperament shows.
pub struct Character {
    /// It multiplies the enemy's strength by this.
    pub wariness: f64,
    /// It multiplies the worth of a conquest by this.
    pub ambition: f64,
    /// The share of the usual garrison that a capital keeps.
    pub capital_garrison: f64,
    pub storms_every_breach: bool,
    pub offers_honours: bool,
}

impl Character {
    pub fn of(temperament: Temperament) -> Self {
        let (wariness, ambition, capital_garrison) = match temperament {
            Temperament::Cautious => (1.1, 0.85, 1.0),
            Temperament::Steady => (1.0, 1.0, 0.5),
            Temperament::Bold => (0.9, 1.2, 0.25),
        };
        let offers_honours = temperament == Temperament::Cautious;
        Self { wariness, ambition, capital_garrison, storms_every_breach: !offers_honours, offers_honours }
    }
}
