//! The computer's `marshal` level, which plays the coming weeks in guessed worlds and then directs its generals.
//!
//! It is given a view, its own memory and its own seed, and never the campaign's world.

use std::sync::Mutex;

use bevy_ecs::world::World;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::campaign::{ComputerLevel, CountryController, CountryId, Dice, LoadedDie};
use crate::rules::bailey::calendar::CampaignWeek;
use crate::rules::bailey::events::{Event, MarshalsDirective};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::ComputerPlayerMemory;
use crate::rules::bailey::npc::marshal::{self, CourseTrials, GuessedEnemy, StrategicSituation};
use crate::rules::bailey::phases;
use crate::rules::bailey::pieces::Force;
use crate::rules::bailey::roll::RollPurpose;
use crate::rules::bailey::step::WeekStep;
use crate::rules::bailey::view::View;
use crate::rules::bailey::world::state::ChangingCampaignState;
use crate::rules::bailey::world::{CountryStates, TurnCursor};

/// The weeks that the marshal may simulate for one decision, on a map of up to [`FORTRESSES_OF_A_SMALL_MAP`].
const BUDGET: usize = 1_200;
/// A week takes longer on a larger map, so there the budget is cut in proportion to its fortresses.
const FORTRESSES_OF_A_SMALL_MAP: usize = 30;
const WEEKS_AHEAD: u32 = 8;
/// The budget is spent in this many rounds, after each of which the worse half of the courses is dropped.
const ROUNDS: usize = 3;
/// Only as many courses are tried as the first round can play in this many guesses.
const FEWEST_GUESSES: usize = 6;
const NEVER_POISONED: &str = "nothing can panic while the spare worlds are locked";

/// The level that the enemy plays at in a guessed world, and the directive that he follows.
type EnemyPlan = (ComputerLevel, Option<MarshalsDirective>);

const AS_A_GENERAL: EnemyPlan = (ComputerLevel::General, None);
/// How the enemy plays in each pair of guessed worlds in turn, while his armies are apart and once they are massed.
const PLANS_APART: [EnemyPlan; 4] =
    [AS_A_GENERAL, AS_A_GENERAL, (ComputerLevel::General, Some(MarshalsDirective::Press)), AS_A_GENERAL];
const PLANS_MASSED: [EnemyPlan; 4] =
    [AS_A_GENERAL, (ComputerLevel::Giant, None), AS_A_GENERAL, (ComputerLevel::Racer, None)];
/// The rolls that decide a battle.
const BATTLE_ROLLS: [RollPurpose; 3] =
    [RollPurpose::Battle, RollPurpose::ReserveThrownIn, RollPurpose::Extrication];

/// All that a marshal has to work with.
pub struct MarshalsInputs<'a> {
    pub view: &'a View,
    /// The allied countries that the computer's generals lead. The first keeps their plan.
    pub members: &'a [CountryId],
    /// The memory of each of the `members`.
    pub memories: Vec<ComputerPlayerMemory>,
    pub seed: u64,
}

/// What a marshal tells its generals, with the week when that lapses, and the record of its reasons.
pub struct MarshalsDecision {
    /// `None` leaves the generals to their own plan.
    pub orders: Option<(MarshalsDirective, CampaignWeek)>,
    pub opinions: Vec<(MarshalsDirective, i16)>,
    pub reasons: Event,
}

/// One way that the coming weeks might be: the enemy's forces, how he plays them, and the dice.
struct Guess {
    enemy: GuessedEnemy,
    plan: EnemyPlan,
    dice: u64,
    /// Our face and the enemy's for each of the [`BATTLE_ROLLS`]. They hold in every battle, so that a course is no
    /// luckier than another for fighting in another week or place.
    luck: [[u8; 2]; 3],
}

impl Guess {
    /// Two guesses with opposite luck, so that on the whole neither side is the luckier.
    fn pair(situation: &StrategicSituation, plan: EnemyPlan, rng: &mut ChaCha8Rng) -> [Self; 2] {
        let luck = BATTLE_ROLLS.map(|_| [(); 2].map(|()| rng.random_range(1..=10)));
        let opposite = luck.map(|faces| faces.map(|face| 11 - face));
        [luck, opposite].map(|luck| Self {
            enemy: GuessedEnemy::draw(situation, rng),
            plan,
            dice: rng.next_u64(),
            luck,
        })
    }
}

impl MarshalsInputs<'_> {
    /// Decides this week's course. There is nothing to decide if the alliance has no army.
    pub fn look_ahead(&self) -> Option<MarshalsDecision> {
        let plan = &self.memories[0].plan;
        let situation = StrategicSituation::new(self.view, self.members, &[], plan);
        let directives = marshal::list_directives(&situation, plan);
        if directives.is_empty() {
            return None;
        }
        let trials = self.try_out(&situation, directives);
        let (located, unseen) = marshal::believed_enemy(&situation);
        Some(MarshalsDecision {
            orders: self.orders(trials.running[0].directive),
            opinions: trials.opinions(),
            reasons: Event::LookedAhead {
                country: self.members[0],
                located,
                unseen,
                courses: trials.weighed(),
            },
        })
    }

    /// Spends the budget on the directives and on the generals' own plan.
    fn try_out(&self, situation: &StrategicSituation, directives: Vec<MarshalsDirective>) -> CourseTrials {
        let fortresses = self.view.board.map.fortresses.len().max(FORTRESSES_OF_A_SMALL_MAP);
        let games_in_a_round =
            BUDGET * FORTRESSES_OF_A_SMALL_MAP / fortresses / ROUNDS / WEEKS_AHEAD as usize;
        let memory = &self.memories[0];
        let affordable = (games_in_a_round / FEWEST_GUESSES).max(3);
        let mut trials =
            CourseTrials::new(directives, memory.plan.directive(), &memory.marshals_opinions, affordable);
        let plans = if marshal::is_enemy_massed(situation) { PLANS_MASSED } else { PLANS_APART };
        let mut plans = plans.into_iter().cycle();
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(self.view.date.0.into());
        let spare_worlds = Mutex::new(Vec::new());
        for round in 0..ROUNDS {
            if round > 0 {
                trials.drop_the_worse_half();
            }
            let pairs = (games_in_a_round / trials.running.len() / 2).max(1);
            let guesses: Vec<_> =
                plans.by_ref().take(pairs).flat_map(|plan| Guess::pair(situation, plan, &mut rng)).collect();
            // Every course meets the same guesses and the same dice, so that only the courses differ.
            trials.running.par_iter_mut().for_each(|trial| {
                let chances = guesses.par_iter().map(|guess| {
                    let mut world = spare_worlds.lock().expect(NEVER_POISONED).pop().unwrap_or_default();
                    let chance = self.play_out(self.guessed_campaign(trial.directive, guess), &mut world);
                    spare_worlds.lock().expect(NEVER_POISONED).push(world);
                    chance
                });
                trial.chances.par_extend(chances);
            });
            trials.rank();
            if trials.are_all_alike() {
                break;
            }
        }
        trials
    }

    fn orders(&self, directive: Option<MarshalsDirective>) -> Option<(MarshalsDirective, CampaignWeek)> {
        directive.map(|it| (it, self.view.date.after(marshal::weeks_of(it))))
    }

    /// The campaign as it would be if the guess were right, with the generals following `directive`.
    fn guessed_campaign(&self, directive: Option<MarshalsDirective>, guess: &Guess) -> ChangingCampaignState {
        let enemy = &guess.enemy;
        let View { board, war, date, .. } = self.view;
        let country = self.members[0];
        let mut view = self.view.clone();
        view.forces.extend(enemy.forces.iter().cloned());
        let mut campaign = ChangingCampaignState::known_from(view);
        campaign.dice = Dice::new(guess.dice, date.0);
        let (enemys_level, enemys_directive) = guess.plan;
        for other in board.country_ids() {
            for (purpose, [ours, theirs]) in BATTLE_ROLLS.into_iter().zip(guess.luck) {
                let face = if war.are_allied(other, country) { ours } else { theirs };
                campaign.dice.loaded.push(LoadedDie {
                    purpose: Some(purpose as u16),
                    country: Some(other),
                    face,
                });
            }
            let staff = &mut campaign.staffs[other];
            let level = if let Some(member) = self.members.iter().position(|&it| it == other) {
                staff.memory = self.memories[member].clone();
                staff.memory.plan.marshals_orders = self.orders(directive);
                staff.memory.marshals_seed = None;
                ComputerLevel::General
            } else if war.are_allied(other, country) {
                ComputerLevel::Caretaker
            } else {
                let forces = enemy.forces.iter().filter(|force| force.country() == other);
                staff.ledger.starting = forces.map(Force::points).sum();
                staff.memory.plan.marshals_orders = self.orders(enemys_directive);
                enemys_level
            };
            staff.seat = CountryController::Computer(level);
            if war.are_allied(other, country) {
                staff.intelligence = enemy.sightings.clone();
            }
        }
        for id in board.map.fortress_ids().filter(|&id| !war.is_friendly(id, country)) {
            let place = board.map.fortress(id);
            let inside = enemy.forces.iter().filter(|it| it.hex() == place.hex && it.post.inside_walls);
            let half_rations = inside.map(Force::points).sum::<Points>().half();
            let weeks = war.fortress(id).siege.as_ref().map_or(0, |siege| date.weeks_since(siege.since));
            campaign.war.fortress_mut(id).stores =
                board.tables.supply.stores[place.class].less(half_rations * weeks.into());
        }
        campaign
    }

    /// Plays the campaign on in `world`, and returns the chance of winning from where it gets to.
    fn play_out(&self, start: ChangingCampaignState, world: &mut World) -> f64 {
        let board = &self.view.board;
        start.load_into(world, board.clone());
        phases::look_round(world);
        let last = self.view.date.after(WEEKS_AHEAD - 1);
        loop {
            let TurnCursor { date, step, .. } = *world.resource();
            phases::run_step(world);
            if world.resource::<TurnCursor>().step == WeekStep::Over
                || (step == WeekStep::Verdict && date >= last)
            {
                let troops: Vec<_> =
                    world.resource::<CountryStates>().0.iter().map(|it| it.ledger.serving()).collect();
                return marshal::chance_of_winning(board, world.resource(), &troops, date, self.members[0]);
            }
        }
    }
}
