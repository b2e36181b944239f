//! The weights that computer generals plan by, tuned by playing tournaments. Every worth is measured in points of
//! troops.

use crate::rules::bailey::board::Temperament;

/// What a fortress is worth for each victory point that its class scores.
pub const WORTH_OF_SCORE: f64 = 130.0;
/// What each point of an aim is worth.
pub const WORTH_OF_AIM: f64 = 110.0;
/// The share of victories that are expected to be of the grade that an aim or the score asks for.
pub const SHARE_OF_GREAT_VICTORIES: f64 = 0.3;
/// A fortress that is lost with fewer weeks than this to go is not expected to be retaken.
pub const WEEKS_TO_RETAKE: f64 = 10.0;
/// What any fortress is worth as a supply base and a refuge.
pub const WORTH_OF_WALLS: f64 = 200.0;
/// What a capital is worth over and above an ordinary fortress.
pub const WORTH_OF_CAPITAL: f64 = 500.0;
/// The extra worth of a fortress that would bring our supply lines all the way to an enemy capital.
pub const WORTH_OF_ROAD: f64 = 500.0;
/// The share of a fortress's worth that counts when a general weighs a battle to relieve it.
pub const SHARE_WORTH_SAVING: f64 = 0.2;
/// What winning a battle is worth beyond its losses, as a share of the smaller army: the loser drops equipment and
/// must retreat.
pub const WORTH_OF_FIELD: f64 = 0.05;
/// The weight of each point lost in battle by either side. It is over 1 because losses also set the odds of the
/// next battle.
pub const WORTH_OF_VETERANS: f64 = 2.0;
/// The weight of each point that an army is expected to lose to desertion.
pub const COST_OF_DESERTION: f64 = 1.2;
/// A siege's worth is multiplied by this when a general considers abandoning it before a relieving army.
pub const TENACITY: f64 = 2.0;
/// The share of an enemy army that counts as a possible relief force while that army is busy with a siege of its
/// own.
pub const SHARE_OF_BESIEGERS: f64 = 0.4;
/// A new operation must look this many times better than the current one to replace it.
pub const PERSEVERANCE: f64 = 1.4;
/// Enemy strength is multiplied by this when the current operation is reviewed, so that a small scare does not end
/// the operation.
pub const NERVE: f64 = 0.85;
/// The weeks for which a general will not return to a siege that it planned and then dropped.
pub const WEEKS_OF_SECOND_THOUGHTS: u32 = 4;
/// The share of an enemy's other armies that is expected to join its largest.
pub const ENEMY_COHESION: f64 = 0.6;
/// After this many weeks with no fortress won or lost, enemy fortresses are valued at double.
pub const WEEKS_OF_PATIENCE: f64 = 24.0;
/// After this many weeks of chasing enemies without a battle, a general stops reacting to every threat.
pub const WEEKS_OF_CHASING: usize = 4;

/// The weights by which a country's cautious, steady or bold temperament changes a computer general's choices.
pub struct TemperamentWeights {
    /// The enemy's estimated strength is multiplied by this.
    pub wariness: f64,
    /// The worth of taking a fortress is multiplied by this.
    pub ambition: f64,
    /// The share of the usual garrison that a capital keeps.
    pub capital_garrison: f64,
    pub storms_every_breach: bool,
    pub offers_honours: bool,
}

impl TemperamentWeights {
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
