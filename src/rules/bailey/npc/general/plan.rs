//! The plan that an alliance's computer generals keep from week to week.

use serde::{Deserialize, Serialize};

use super::{doctrine, intelligence};
use crate::campaign::CountryId;
use crate::map::{FortressId, Hex};
use crate::rules::bailey::calendar::{CampaignWeek, WEEKS_IN_SEASON};
use crate::rules::bailey::events::ExpectedBattle;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::ComputerDecisionInputs;
use crate::rules::bailey::pieces::ForceId;

/// Whether a computer general's operation is to besiege an enemy fortress or to relieve a friendly one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum OperationAim {
    Besiege,
    Relieve,
}

/// A computer general's plan to besiege or relieve one fortress with certain armies.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SiegeOrReliefPlan {
    pub aim: OperationAim,
    pub fortress: FortressId,
    pub forces: Vec<ForceId>,
    /// The fortress where the armies gather first, if the leading ones are too weak to go on alone.
    pub rally: Option<FortressId>,
    /// The operation's expected gain per week, in points of troops.
    pub yields: Points,
    pub reckoning: ExpectedBattle,
}

/// The plan shared by an alliance's computer generals: their operations, and what they believe about the enemy.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AllianceStrategy {
    pub operations: Vec<SiegeOrReliefPlan>,
    /// The points that each hostile alliance is believed to have in the field, keyed by that alliance's first
    /// country.
    pub beliefs: Vec<(CountryId, Points)>,
    /// The fortresses that the generals will not try to besiege, each with the date when that ends.
    pub shunned: Vec<(FortressId, CampaignWeek)>,
    /// The recent weeks in which the generals went after an enemy army, since their last battle.
    pub chases: Vec<CampaignWeek>,
    battle_losses: Points,
    /// The alliance's score, and the date when the score last changed.
    standing: (u32, CampaignWeek),
    /// A random number rolled each season to vary the worth of fortresses, so that no two campaigns run alike.
    whim: u32,
    /// The hexes where enemy troops stood as the week began. An enemy seen elsewhere has spent some movement
    /// points.
    pub enemy_posts: Vec<Hex>,
    /// The forces that have been sent to attack this week, and so take no other orders.
    pub committed: Vec<ForceId>,
    /// The hexes that the generals have sent forces to attack this week.
    pub attacks: Vec<Hex>,
}

impl AllianceStrategy {
    pub fn operation_of(&self, force: ForceId) -> Option<&SiegeOrReliefPlan> {
        self.operations.iter().find(|operation| operation.forces.contains(&force))
    }

    pub fn fortresses(&self) -> impl Iterator<Item = FortressId> {
        self.operations.iter().flat_map(|operation| operation.rally.into_iter().chain([operation.fortress]))
    }

    pub fn shun(&mut self, fortress: FortressId, from: CampaignWeek, weeks: u32) {
        self.shunned.push((fortress, CampaignWeek(from.0.saturating_add(weeks))));
    }

    pub fn note_chase(&mut self, date: CampaignWeek) {
        if self.chases.last() != Some(&date) {
            self.chases.push(date);
        }
    }

    /// Whether the generals have chased enemies for so long without a battle that they suspect a decoy.
    pub fn is_baited(&self) -> bool {
        self.chases.len() >= doctrine::WEEKS_OF_CHASING
    }

    /// A multiplier for the worth of conquests, which grows from 1 for as long as the alliance's score stays the
    /// same.
    pub fn impatience(&self, date: CampaignWeek) -> f64 {
        1.0 + f64::from(date.weeks_since(self.standing.1)) / doctrine::WEEKS_OF_PATIENCE
    }

    /// A random multiplier for a fortress's worth, from 0.85 to 1.15, which is fixed for the season.
    pub fn random_weight(&self, fortress: FortressId) -> f64 {
        let mixed = (self.whim ^ u32::from(fortress.0).wrapping_mul(0x9E37_79B9)).wrapping_mul(0x85EB_CA6B);
        0.85 + f64::from(mixed >> 24) * 0.3 / 255.0
    }
}

pub fn open_the_week(council: &mut ComputerDecisionInputs) {
    let view = council.view;
    let country = council.country;
    if view.date.week() == 1 || council.memory.plan.whim == 0 {
        council.memory.plan.whim =
            (0..4).fold(0, |whim, _| whim * 10 + u32::from(council.d10(Hex::new(0, 0))));
    }
    let plan = &mut council.memory.plan;
    let score = view.war.fortress_points(&view.board, country);
    let battle_losses = view.ledgers.iter().map(|it| it.1.causes.battle).sum();
    if plan.standing.0 != score {
        plan.standing = (score, view.date);
    }
    let has_fought = std::mem::replace(&mut plan.battle_losses, battle_losses) != battle_losses;
    plan.chases.retain(|&date| !has_fought && view.date.weeks_since(date) < 2 * WEEKS_IN_SEASON);
    plan.shunned.retain(|&(_, until)| until > view.date);
    plan.committed = Vec::new();
    plan.attacks = Vec::new();
    plan.enemy_posts =
        view.sightings.iter().filter(|it| it.in_sight && !it.inside_walls).map(|it| it.hex).collect();
    plan.beliefs = intelligence::revise_beliefs(view, country, &plan.beliefs);
}
