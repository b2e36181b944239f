//! The computer's `marshal` level, which plays the coming weeks in guessed worlds and then directs its generals.
//!
//! It is given a view, its own memory and its own seed, and never the campaign's world.

use std::sync::Mutex;

use bevy_ecs::world::World;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::campaign::{ComputerLevel, CountryController, CountryId, Dice};
use crate::rules::bailey::calendar::CampaignWeek;
use crate::rules::bailey::events::{Event, MarshalsDirective, WeighedCourse};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::ComputerPlayerMemory;
use crate::rules::bailey::npc::marshal::{self, GuessedEnemy, StrategicSituation};
use crate::rules::bailey::phases;
use crate::rules::bailey::pieces::Force;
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
/// If the budget cannot try every course in this many guesses a round, fewer courses are tried.
const FEWEST_GUESSES: usize = 3;
/// A course must beat the one in hand by this chance, so that the noise of the dice does not make it dither.
const WORTH_OF_STEADINESS: f64 = 0.01;

/// Once the courses are all this close, there is nothing to choose between them.
const NO_DIFFERENCE: f64 = 0.005;
const NEVER_POISONED: &str = "nothing can panic while the spare worlds are locked";

/// How the enemy plays in each guessed world in turn.
const ENEMY_PLANS: [(ComputerLevel, Option<MarshalsDirective>); 4] = [
    (ComputerLevel::General, None),
    (ComputerLevel::General, Some(MarshalsDirective::Press)),
    (ComputerLevel::Giant, None),
    (ComputerLevel::General, None),
];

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
    pub reasons: Event,
}

/// One way that the coming weeks might be: the enemy's forces, how he plays them, and the seed of the dice.
struct Guess {
    enemy: GuessedEnemy,
    level: ComputerLevel,
    directive: Option<MarshalsDirective>,
    dice: u64,
}

/// A directive that is being tried, and the chance of winning that it has given in each guessed world so far.
struct Trial {
    directive: Option<MarshalsDirective>,
    chances: Vec<f64>,
}

impl Trial {
    fn chance(&self) -> f64 {
        self.chances.iter().sum::<f64>() / self.chances.len() as f64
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
        let weighed = |trial: &Trial| WeighedCourse {
            directive: trial.directive,
            chance: (trial.chance() * 100.0 + 0.5) as u8,
        };
        let (located, unseen) = marshal::believed_enemy(&situation);
        let courses = trials.iter().map(weighed).collect();
        let reasons = Event::LookedAhead { country: self.members[0], located, unseen, courses };
        Some(MarshalsDecision { orders: self.orders(trials[0].directive), reasons })
    }

    /// Spends the budget on the directives and on the generals' own plan. Returns the last that were tried, the best
    /// first.
    fn try_out(&self, situation: &StrategicSituation, directives: Vec<MarshalsDirective>) -> Vec<Trial> {
        let fortresses = self.view.board.map.fortresses.len().max(FORTRESSES_OF_A_SMALL_MAP);
        let games_in_a_round =
            BUDGET * FORTRESSES_OF_A_SMALL_MAP / fortresses / ROUNDS / WEEKS_AHEAD as usize;
        let affordable = (games_in_a_round / FEWEST_GUESSES).max(2);
        let courses = [None].into_iter().chain(directives.into_iter().map(Some)).take(affordable);
        let mut trials: Vec<_> = courses.map(|directive| Trial { directive, chances: Vec::new() }).collect();
        let merit = |trial: &Trial| {
            let is_in_hand =
                trial.directive.is_none() || trial.directive == self.memories[0].plan.directive();
            trial.chance() + if is_in_hand { WORTH_OF_STEADINESS } else { 0.0 }
        };
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(self.view.date.0.into());
        let spare_worlds = Mutex::new(Vec::new());
        for round in 0..ROUNDS {
            if round > 0 {
                // The generals' own plan stays to the end, as the standard that any other must beat.
                let dropped = trials.split_off(trials.len().div_ceil(2));
                trials.extend(dropped.into_iter().filter(|trial| trial.directive.is_none()));
            }
            let enemy_plans = ENEMY_PLANS.into_iter().cycle().skip(trials[0].chances.len());
            let guesses: Vec<_> = enemy_plans
                .take((games_in_a_round / trials.len()).max(1))
                .map(|(level, directive)| Guess {
                    enemy: GuessedEnemy::draw(situation, &mut rng),
                    level,
                    directive,
                    dice: rng.next_u64(),
                })
                .collect();
            // Every course meets the same guesses and the same dice, so that only the courses differ.
            trials.par_iter_mut().for_each(|trial| {
                let chances = guesses.par_iter().map(|guess| {
                    let mut world = spare_worlds.lock().expect(NEVER_POISONED).pop().unwrap_or_default();
                    let chance = self.play_out(self.guessed_campaign(trial.directive, guess), &mut world);
                    spare_worlds.lock().expect(NEVER_POISONED).push(world);
                    chance
                });
                trial.chances.par_extend(chances);
            });
            trials.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
            if trials.iter().all(|trial| (trial.chance() - trials[0].chance()).abs() < NO_DIFFERENCE) {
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
        for other in board.country_ids() {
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
                staff.memory.plan.marshals_orders = self.orders(guess.directive);
                guess.level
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
