//! The weights that a general plans by. Worths are in points of troops. They were settled by tournament.

use crate::rules::bailey::board::Temperament;

/// Of a fortress, for each point of its class's score.
pub const WORTH_OF_SCORE: f64 = 130.0;
/// Of any fortress, as a magazine and a refuge.
pub const WORTH_OF_WALLS: f64 = 200.0;
pub const WORTH_OF_CAPITAL: f64 = 500.0;
/// Of a fortress that brings the supply lines all the way to a capital.
pub const WORTH_OF_ROAD: f64 = 500.0;
/// The share of a fortress's worth that it risks a battle to save.
pub const SHARE_WORTH_SAVING: f64 = 0.2;
/// Of keeping the field, as a share of the smaller army: the loser's equipment, and its weeks of retreat.
pub const WORTH_OF_FIELD: f64 = 0.05;
/// Of each point won or lost in battle, which also sets the odds of the next.
pub const WORTH_OF_VETERANS: f64 = 2.0;
pub const COST_OF_DESERTION: f64 = 1.2;
/// How much more a siege is worth when the question is whether to run from it.
pub const TENACITY: f64 = 2.0;
/// How much an enemy army counts for while it has a siege of its own.
pub const SHARE_OF_BESIEGERS: f64 = 0.4;
/// How much better a new operation must look than the one in hand.
pub const PERSEVERANCE: f64 = 1.4;
/// What the enemy counts for against the operation in hand, so that a small scare does not turn it back.
pub const NERVE: f64 = 0.85;
/// For so many weeks it does not go back to a siege that it has thought better of.
pub const WEEKS_OF_SECOND_THOUGHTS: u32 = 4;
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
