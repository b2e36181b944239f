//! What a council keeps in mind from week to week.

use serde::{Deserialize, Serialize};

use super::{doctrine, intelligence};
use crate::campaign::CountryId;
use crate::map::{FortressId, Hex};
use crate::rules::bailey::calendar::{Date, WEEKS_IN_SEASON};
use crate::rules::bailey::events::Reckoning;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::Council;
use crate::rules::bailey::pieces::ForceId;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    Besiege,
    Relieve,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Operation {
    pub aim: Aim,
    pub fortress: FortressId,
    pub forces: Vec<ForceId>,
    /// Where they meet first, if those in front are too weak to go on alone.
    pub rally: Option<FortressId>,
    /// What it is expected to gain in a week.
    pub yields: Points,
    pub reckoning: Reckoning,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    pub operations: Vec<Operation>,
    /// The points that each hostile alliance is believed to have in the field, by its first country.
    pub beliefs: Vec<(CountryId, Points)>,
    /// Fortresses to be left alone, and until when.
    pub shunned: Vec<(FortressId, Date)>,
    /// The recent weeks in which it went after an enemy, since its last battle.
    pub chases: Vec<Date>,
    battle_losses: Points,
    /// Its alliance's score, and when that last changed.
    standing: (u32, Date),
    /// Rolled each season, so that no two campaigns run alike.
    whim: u32,
    /// Where enemy troops stood as the week began. One that is elsewhere has spent some of its MP.
    pub enemy_posts: Vec<Hex>,
    /// Those that have their orders for the week.
    pub committed: Vec<ForceId>,
    /// Where it has sought battle this week.
    pub attacks: Vec<Hex>,
}

impl Plan {
    pub fn operation_of(&self, force: ForceId) -> Option<&Operation> {
        self.operations.iter().find(|operation| operation.forces.contains(&force))
    }

    pub fn fortresses(&self) -> impl Iterator<Item = FortressId> {
        self.operations.iter().flat_map(|operation| operation.rally.into_iter().chain([operation.fortress]))
    }

    pub fn shun(&mut self, fortress: FortressId, from: Date, weeks: u32) {
        self.shunned.push((fortress, Date(from.0.saturating_add(weeks))));
    }

    pub fn note_chase(&mut self, date: Date) {
        self.chases.extend((self.chases.last() != Some(&date)).then_some(date));
    }

    pub fn is_baited(&self) -> bool {
        self.chases.len() >= doctrine::WEEKS_OF_CHASING
    }

    /// From 1 upwards, the longer the war has stood still.
    pub fn impatience(&self, date: Date) -> f64 {
        1.0 + f64::from(date.weeks_since(self.standing.1)) / doctrine::WEEKS_OF_PATIENCE
    }

    /// From 0.85 to 1.15: how the fortress strikes its fancy this season.
    pub fn fancy(&self, fortress: FortressId) -> f64 {
        let mixed = (self.whim ^ u32::from(fortress.0).wrapping_mul(0x9E37_79B9)).wrapping_mul(0x85EB_CA6B);
        0.85 + f64::from(mixed >> 24) * 0.3 / 255.0
    }
}

pub fn open_the_week(council: &mut Council) {
    let view = council.view;
    let country = council.country;
    if view.date.week() == 1 || council.memory.plan.whim == 0 {
        council.memory.plan.whim =
            (0..4).fold(0, |whim, _| whim * 10 + u32::from(council.d10(Hex::new(0, 0))));
    }
    let plan = &mut council.memory.plan;
    let score = view.war.score(&view.board, country);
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
