//! The plan that an alliance's computer generals keep from week to week.

use serde::{Deserialize, Serialize};

use super::situation::StrategicSituation;
use super::{doctrine, intelligence};
use crate::campaign::CountryId;
use crate::map::{FortressId, Hex};
use crate::rules::bailey::calendar::{CampaignWeek, WEEKS_IN_SEASON};
use crate::rules::bailey::events::{ExpectedBattle, MarshalsDirective};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::ComputerDecisionInputs;
use crate::rules::bailey::pieces::ForceId;
use crate::rules::bailey::view::View;

/// The weeks for which the generals remember a defeat, or a siege that they left.
const WEEKS_OF_MEMORY: u32 = 9;
/// The weeks after a defeat in which they attack only with a clear edge.
const WEEKS_OF_CAUTION: u32 = 4;
const CLEAR_EDGE: f64 = 1.2;
/// Places within this many hexes of each other are taken to be on the same front.
const ONE_FRONT: u32 = 8;

/// Whether a computer general's operation is to besiege an enemy fortress or to relieve a friendly one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum OperationAim {
    Besiege,
    Relieve,
    /// To bring the armies together at a friendly fortress. Only a marshal orders this.
    Gather,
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
    /// The week for which the plan was last brought up to date.
    #[serde(default)]
    opened: Option<CampaignWeek>,
    #[serde(default)]
    defeats: Vec<RecentDefeat>,
    /// The fortresses that the alliance had under siege as last week began.
    #[serde(default)]
    sieges: Vec<FortressId>,
    /// The sieges that it has lately left unfinished, each with the date.
    #[serde(default)]
    left_sieges: Vec<(FortressId, CampaignWeek)>,
    /// What a marshal has told the generals to do, and the first week for which that no longer holds.
    #[serde(default)]
    pub marshals_orders: Option<(MarshalsDirective, CampaignWeek)>,
}

/// A battle that the alliance has lost, with the points that each side declared.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct RecentDefeat {
    pub date: CampaignWeek,
    pub hex: Hex,
    pub ours: Points,
    pub theirs: Points,
}

impl AllianceStrategy {
    pub fn operation_of(&self, force: ForceId) -> Option<&SiegeOrReliefPlan> {
        self.operations.iter().find(|operation| operation.forces.contains(&force))
    }

    pub fn fortresses(&self) -> impl Iterator<Item = FortressId> {
        self.operations.iter().flat_map(|operation| operation.rally.into_iter().chain([operation.fortress]))
    }

    /// Every fortress that the plan names, for checking a save.
    pub fn all_fortresses(&self) -> impl Iterator<Item = FortressId> {
        let left = self.left_sieges.iter().map(|&(id, _)| id);
        let ordered = self.directive().and_then(MarshalsDirective::fortress);
        self.fortresses().chain(self.sieges.iter().copied()).chain(left).chain(ordered)
    }

    pub fn directive(&self) -> Option<MarshalsDirective> {
        self.marshals_orders.map(|(directive, _)| directive)
    }

    /// Whether the alliance was lately beaten in the hex with about as many points as `ours`, or more.
    pub fn was_beaten_at(&self, hex: Hex, ours: f64) -> bool {
        self.defeats.iter().any(|it| it.hex == hex && ours <= it.ours.fraction() * 1.15)
    }

    /// Whether an attack in the hex would come soon after a defeat near it, with no clear edge in numbers.
    pub fn would_repeat_a_defeat(&self, situation: &StrategicSituation, hex: Hex, ours: f64) -> bool {
        self.defeats.iter().any(|it| {
            // The victors are taken to be still together, though only some of them may be in sight.
            let theirs = || situation.enemy_near(hex).max(it.theirs.fraction() * 0.9);
            situation.view.date.weeks_since(it.date) <= WEEKS_OF_CAUTION
                && it.hex.distance(hex) <= ONE_FRONT
                && ours < theirs() * CLEAR_EDGE
        })
    }

    /// Rules out the sieges that were left unfinished once another has been laid near them, so that no army goes
    /// back and forth between the two.
    fn review_sieges(&mut self, view: &View, country: CountryId) {
        let View { board, war, date, .. } = view;
        let sieges: Vec<_> = board
            .map
            .fortress_ids()
            .filter(|&id| war.is_besieged(id) && !war.is_friendly(id, country))
            .collect();
        let before = std::mem::replace(&mut self.sieges, sieges);
        self.left_sieges.extend(before.iter().map(|&id| (id, *date)));
        self.left_sieges.retain(|&(id, left)| {
            !self.sieges.contains(&id)
                && !war.is_friendly(id, country)
                && date.weeks_since(left) < WEEKS_OF_MEMORY
        });
        for (id, left) in self.left_sieges.clone() {
            let is_near = |other: &FortressId| {
                board.map.fortress(*other).hex.distance(board.map.fortress(id).hex) <= ONE_FRONT
            };
            if self.sieges.iter().any(|other| !before.contains(other) && is_near(other)) {
                self.shun(id, left, WEEKS_OF_MEMORY);
            }
        }
    }

    pub fn shun(&mut self, fortress: FortressId, from: CampaignWeek, weeks: u32) {
        self.shunned.push((fortress, from.after(weeks)));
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
    pub fn impatience(&self, situation: &StrategicSituation) -> f64 {
        1.0 + f64::from(situation.view.date.weeks_since(self.standing.1))
            / situation.doctrine.weeks_of_patience
    }

    /// A random multiplier for a fortress's worth, from 0.85 to 1.15, which is fixed for the season.
    pub fn random_weight(&self, fortress: FortressId) -> f64 {
        let mixed = (self.whim ^ u32::from(fortress.0).wrapping_mul(0x9E37_79B9)).wrapping_mul(0x85EB_CA6B);
        0.85 + f64::from(mixed >> 24) * 0.3 / 255.0
    }
}

/// Brings the plan up to date, given the battles that the alliance lost last week.
pub fn open_the_week(council: &mut ComputerDecisionInputs, defeats: &[RecentDefeat]) {
    let view = council.view;
    let country = council.country;
    // A marshal plays ahead from a week that it has already opened.
    if council.memory.plan.opened.replace(view.date) == Some(view.date) {
        return;
    }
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
    plan.defeats.extend(defeats);
    plan.defeats.retain(|it| view.date.weeks_since(it.date) < WEEKS_OF_MEMORY);
    plan.review_sieges(view, country);
    plan.marshals_orders.take_if(|(_, until)| *until <= view.date);
    plan.committed = Vec::new();
    plan.attacks = Vec::new();
    plan.enemy_posts =
        view.sightings.iter().filter(|it| it.in_sight && !it.inside_walls).map(|it| it.hex).collect();
    plan.beliefs = intelligence::revise_beliefs(view, country, &plan.beliefs);
}
