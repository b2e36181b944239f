//! The weights that computer generals plan by, tuned by `benches/tuning.rs`. Every worth is in points of troops.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::campaign::{ComputerLevel, CountryController};
use crate::rules::bailey::board::Temperament;

/// The weeks for which a general will not return to a siege that it planned and then dropped.
pub const WEEKS_OF_SECOND_THOUGHTS: u32 = 4;
/// After this many weeks of chasing enemies without a battle, a general stops reacting to every threat.
pub const WEEKS_OF_CHASING: usize = 4;

/// The variable from which the level `challenger` takes its weights, written as `doctrine.json` is.
const CHALLENGER: &str = "MUSKET_CHALLENGER";

static USUAL: LazyLock<Doctrine> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../../../assets/rules/doctrine.json"))
        .expect("the built-in weights are sound")
});
static CHALLENGERS: LazyLock<Result<Doctrine, String>> = LazyLock::new(|| {
    let weights = std::env::var(CHALLENGER).map_err(|cause| format!("{CHALLENGER}: {cause}"))?;
    serde_json::from_str(&weights).map_err(|cause| format!("{CHALLENGER}: {cause}"))
});

/// One set of the weights.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Doctrine {
    /// What a fortress is worth for each victory point that its class scores.
    pub worth_of_score: f64,
    /// What each point of an aim is worth.
    pub worth_of_aim: f64,
    /// The share of victories that are expected to be of the grade that an aim or the score asks for.
    pub share_of_great_victories: f64,
    /// A fortress that is lost with fewer weeks than this to go is not expected to be retaken.
    pub weeks_to_retake: f64,
    /// What any fortress is worth as a supply base and a refuge.
    pub worth_of_walls: f64,
    /// What a capital is worth over and above an ordinary fortress.
    pub worth_of_capital: f64,
    /// The extra worth of a fortress that would bring our supply lines all the way to an enemy capital.
    pub worth_of_road: f64,
    /// The share of a fortress's worth that counts when a general weighs a battle to relieve it.
    pub share_worth_saving: f64,
    /// What winning a battle is worth beyond its losses, as a share of the smaller army: the loser drops equipment and
    /// must retreat.
    pub worth_of_field: f64,
    /// The weight of each point lost in battle by either side. It is over 1 because losses also set the odds of the
    /// next battle.
    pub worth_of_veterans: f64,
    /// The weight of each point that an army is expected to lose to desertion.
    pub cost_of_desertion: f64,
    /// A siege's worth is multiplied by this when a general considers abandoning it before a relieving army.
    pub tenacity: f64,
    /// The share of an enemy army that counts as a possible relief force while that army is busy with a siege of its
    /// own.
    pub share_of_besiegers: f64,
    /// A new operation must look this many times better than the current one to replace it.
    pub perseverance: f64,
    /// Enemy strength is multiplied by this when the current operation is reviewed, so that a small scare does not end
    /// the operation.
    pub nerve: f64,
    /// The share of an enemy's other armies that is expected to join its largest.
    pub enemy_cohesion: f64,
    /// After this many weeks with no fortress won or lost, enemy fortresses are valued at double.
    pub weeks_of_patience: f64,
    /// The enemy's estimated strength is multiplied by this in every forecast of a battle.
    pub wariness: f64,
    /// The share of the standard garrison that is kept in each of the alliance's own fortresses.
    pub home_garrison: f64,
    /// What a relief gains is spread over the weeks of its march, and this many more.
    pub weeks_for_a_relief: f64,
    /// An operation takes more armies only if they multiply its expected gain by at least this.
    pub worth_another_army: f64,
    /// An army enters an enemy fortress's hex unseen only with this share of the troops that might be near it.
    pub strength_to_enter_blind: f64,
    /// Armies with this share of the besiegers' points are bound to try a relief.
    pub odds_of_a_duty: f64,
    /// What such a relief is worth, over and above the fortress.
    pub worth_of_a_relief: f64,
    /// The share of the enemy troops within supporting distance of a hex that is expected to join a battle there.
    pub share_of_neighbours: f64,
    /// The enemy is expected to try a relief this many times as often as it would succeed.
    pub enemy_boldness: f64,
    /// The weeks of its operation that an army loses by turning aside to attack. A besieger loses twice as many.
    pub weeks_lost_by_attacking: f64,
    /// What giving way on contact is taken to cost, as a share of the army, since it may be caught all the same.
    pub cost_of_withdrawing: f64,
    /// The share of a fortress's worth for which an army will attack an enemy that stands before it.
    pub share_worth_a_battle: f64,
    /// What a siege gains is spread over the weeks that it takes, and this many more.
    pub weeks_between_sieges: f64,
}

impl Doctrine {
    pub fn of(seat: CountryController) -> Self {
        // A save that is opened without the variable plays on with the usual weights.
        if seat == CountryController::Computer(ComputerLevel::Challenger) {
            Self::challengers().unwrap_or(*USUAL)
        } else {
            *USUAL
        }
    }

    pub fn challengers() -> Result<Self, String> {
        CHALLENGERS.clone()
    }
}

/// The weights by which a country's cautious, steady or bold temperament changes a computer general's choices.
pub struct TemperamentWeights {
    /// The enemy's estimated strength is multiplied by this.
    pub wariness: f64,
    /// The worth of taking a fortress is multiplied by this.
    pub ambition: f64,
    /// The share of the usual garrison that a capital keeps.
    pub capital_garrison: f64,
    pub storms_every_breach: bool,
}

impl TemperamentWeights {
    pub fn of(temperament: Temperament) -> Self {
        let (wariness, ambition, capital_garrison) = match temperament {
            Temperament::Cautious => (1.1, 0.85, 1.0),
            Temperament::Steady => (1.0, 1.0, 0.75),
            Temperament::Bold => (0.9, 1.2, 0.55),
        };
        Self {
            wariness,
            ambition,
            capital_garrison,
            storms_every_breach: temperament != Temperament::Cautious,
        }
    }
}
