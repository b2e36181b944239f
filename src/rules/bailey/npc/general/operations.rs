//! Phase 7: which fortresses to take or relieve, and with which armies.
//!
//! Each choice is valued by what it should gain in a week. The best takes the fewest armies that will do, and then
//! the rest choose again.

use super::combat::{Corps, Forecast};
use super::doctrine;
use super::plan::{Aim, Operation, Plan};
use super::situation::Situation;
use crate::map::FortressId;
use crate::rules::bailey::calendar::WEEKS_IN_SEASON;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::Wish;
use crate::rules::bailey::pieces::{Compulsion, Force, Supply};
use crate::rules::bailey::reckoning::battle::Role;

/// Each army looks at so many of the fortresses nearest to it.
const FORTRESSES_CONSIDERED: usize = 5;
const MOST_ARMIES: usize = 8;
/// More armies are called only if they raise the yield by this much.
const WORTH_ANOTHER_ARMY: f64 = 1.12;

/// A fortress that might be taken or relieved, with what does not depend on who goes.
struct Prize {
    aim: Aim,
    fortress: FortressId,
    worth: f64,
    defenders: f64,
    /// Of our own fortress.
    weeks_left: f64,
}

struct Planner<'s, 'a> {
    situation: &'s Situation<'a>,
    plan: &'s Plan,
    wastage: f64,
    starvation: f64,
}

pub fn choose(situation: &Situation, plan: &mut Plan) {
    note_setbacks(situation, plan);
    let is_promised = |force: &Force| situation.favours.iter().any(|favour| favour.army == force.id());
    let is_fit = |force: &&Force| {
        situation.is_army(force)
            && !is_promised(force)
            && !(force.post.inside_walls && situation.enemy_outside(force.hex()) > 0.0)
    };
    let mut armies: Vec<_> = situation.forces.iter().copied().filter(is_fit).collect();
    let planner = Planner {
        situation,
        plan,
        wastage: situation.wastage(Supply::Full),
        starvation: situation.wastage(Supply::Out),
    };
    let mut choices: Vec<_> = planner
        .prizes(&armies)
        .into_iter()
        .filter_map(|prize| Some((planner.best_for(&prize, &armies)?, prize)))
        .collect();
    let mut operations = Vec::new();
    while let Some(best) = (0..choices.len()).max_by_key(|&at| choices[at].0.yields) {
        let (operation, _) = choices.remove(best);
        armies.retain(|army| !operation.forces.contains(&army.id()));
        choices.retain_mut(|(other, prize)| {
            other.forces.iter().all(|id| !operation.forces.contains(id))
                || planner.best_for(prize, &armies).map(|revised| *other = revised).is_some()
        });
        operations.push(operation);
    }
    operations.extend(situation.favours.iter().filter_map(|favour| match favour.wish {
        Wish::Besiege(fortress) if !situation.war.is_friendly(fortress, situation.country) => {
            let reckoning = Corps::of(situation.view.force(favour.army), situation.board)
                .forecast(
                    Role::Defender,
                    situation.relief(fortress, 4.0),
                    situation.hex_of(fortress),
                    situation.board,
                )
                .reckoning();
            Some(Operation {
                aim: Aim::Besiege,
                fortress,
                forces: vec![favour.army],
                rally: None,
                yields: Points::nearest(situation.worth(fortress)),
                reckoning,
            })
        }
        _ => None,
    }));
    if operations.iter().any(|operation| operation.aim == Aim::Relieve) {
        plan.note_chase(situation.view.date);
    }
    for old in std::mem::replace(&mut plan.operations, operations) {
        if old.aim == Aim::Besiege
            && !situation.war.is_besieged(old.fortress)
            && plan.operations.iter().all(|it| it.fortress != old.fortress)
        {
            plan.shun(old.fortress, situation.view.date, doctrine::WEEKS_OF_SECOND_THOUGHTS);
        }
    }
}

/// An army that stood before the walls last week and could not lay its siege has found too many inside.
fn note_setbacks(situation: &Situation, plan: &mut Plan) {
    for force in situation
        .forces
        .iter()
        .filter(|it| it.orders.besieges() && !it.march.has_moved() && !it.march.in_contact)
    {
        let fortress = situation.war.enemy_fortress(situation.board, force.hex(), situation.country);
        if let Some(fortress) = fortress
            .filter(|&id| !situation.war.is_besieged(id) && situation.enemy_outside(force.hex()) == 0.0)
        {
            plan.shun(fortress, situation.view.date, WEEKS_IN_SEASON / 2);
        }
    }
}

impl Planner<'_, '_> {
    fn prizes(&self, armies: &[&Force]) -> Vec<Prize> {
        let Self { situation, plan, .. } = *self;
        let board = situation.board;
        let war = situation.war;
        let country = situation.country;
        let is_hostile = |id| war.are_hostile(war.fortress(id).holder, country);
        let capitals: Vec<_> = board
            .country_ids()
            .filter_map(|it| board.capital(it))
            .filter(|&id| !war.is_friendly(id, country))
            .collect();
        // Neutrals are left alone until no enemy holds a capital.
        let spares_neutrals = war.is_neutral(country) || capitals.iter().any(|&id| is_hostile(id));
        let is_wanted = |&id: &FortressId| {
            (is_hostile(id) || !(spares_neutrals || war.is_friendly(id, country)))
                && plan.shunned.iter().all(|it| it.0 != id)
        };
        let wanted: Vec<_> = board.map.fortress_ids().filter(is_wanted).collect();
        let near = |army: &&Force| {
            let capital = situation.nearest(capitals.iter().copied().filter(is_wanted), army.hex(), 1);
            situation
                .nearest(wanted.iter().copied(), army.hex(), FORTRESSES_CONSIDERED)
                .into_iter()
                .chain(capital)
        };
        let mut targets: Vec<_> = armies
            .iter()
            .flat_map(near)
            .chain(plan.operations.iter().map(|it| it.fortress).filter(is_wanted))
            .collect();
        targets.sort();
        targets.dedup();

        let refuges: Vec<_> = situation.refuges().collect();
        let gap = |&capital: &FortressId| {
            let bases = situation.nearest(refuges.iter().copied(), situation.hex_of(capital), 3);
            Some((
                capital,
                bases
                    .into_iter()
                    .filter_map(|base| board.distance(situation.hex_of(base), capital, false))
                    .min()?,
            ))
        };
        let out_of_reach: Vec<_> = targets
            .iter()
            .filter(|&&id| capitals.contains(&id) && !situation.is_supplied(situation.hex_of(id)))
            .filter_map(gap)
            .collect();
        let siege = |&fortress: &FortressId| {
            let defenders = situation.defenders(fortress);
            let worth = situation.worth(fortress) + situation.worth_as_a_road(fortress, &out_of_reach);
            let worth = worth * plan.fancy(fortress) * plan.impatience(situation.view.date) + defenders;
            Prize { aim: Aim::Besiege, fortress, worth, defenders, weeks_left: 0.0 }
        };
        let is_in_earnest = |id: FortressId| {
            !plan.is_baited()
                || war.fortress(id).damage * 2 >= board.tables.siege.breach[board.map.fortress(id).class]
        };
        let besieged = board
            .map
            .fortress_ids()
            .filter(|&id| war.is_friendly(id, country) && war.is_besieged(id) && is_in_earnest(id));
        let relief = |fortress| {
            let defenders = situation.defenders(fortress);
            Prize {
                aim: Aim::Relieve,
                fortress,
                worth: situation.worth_saving(fortress),
                defenders,
                weeks_left: situation.weeks_left(fortress),
            }
        };
        targets.iter().map(siege).chain(besieged.map(relief)).collect()
    }

    /// Tries the nearest army, then the nearest two, and so on.
    fn best_for(&self, prize: &Prize, armies: &[&Force]) -> Option<Operation> {
        let situation = self.situation;
        let hex = self.situation.hex_of(prize.fortress);
        let arrival = |force: &Force| Some(situation.weeks_to(force, prize.fortress)? + delay(force));
        let mut queue: Vec<_> = armies.iter().filter_map(|&army| Some((arrival(army)?, army))).collect();
        queue.sort_by(|a, b| a.0.total_cmp(&b.0));
        queue.truncate(MOST_ARMIES);
        let is_an_allys = |force: &&Force| {
            situation.forces.iter().chain(&situation.scouts).all(|ours| ours.id() != force.id())
        };
        let mut corps = Corps::of(situation.friends_at(hex).filter(is_an_allys), situation.board);
        let (mut best, mut van_can_go_on): (Option<(f64, usize, Forecast)>, _) = (None, false);
        for (count, &(weeks, army)) in (1..).zip(&queue) {
            corps = corps.with(army, situation.board);
            let outcome = if prize.aim == Aim::Besiege {
                self.siege(prize, &corps, weeks)
            } else {
                self.relief(prize, &corps, weeks)
            };
            let Some((yields, forecast)) = outcome.filter(|outcome| outcome.0 > 0.0) else { continue };
            van_can_go_on |= (army.hex() == queue[0].1.hex() || weeks <= queue[0].0.max(1.0))
                && forecast.keeps_the_field >= 0.5;
            if best.is_none_or(|(known, ..)| yields > known * WORTH_ANOTHER_ARMY) {
                best = Some((yields, count, forecast));
            }
        }
        let (yields, count, forecast) = best?;
        let chosen: Vec<_> = queue[..count].iter().map(|it| it.1).collect();
        let is_scattered = chosen.iter().any(|army| army.hex() != chosen[0].hex())
            && queue[count - 1].0 > queue[0].0.max(1.0);
        let in_hand = self.in_hand(prize);
        let must_gather =
            is_scattered && !van_can_go_on && prize.aim == Aim::Besiege && chosen[0].hex() != hex;
        Some(Operation {
            aim: prize.aim,
            fortress: prize.fortress,
            forces: chosen.iter().map(|army| army.id()).collect(),
            rally: must_gather
                .then(|| {
                    in_hand
                        .and_then(|it| it.rally)
                        .filter(|&base| situation.refuges().any(|id| id == base))
                        .or_else(|| self.rally(prize.fortress, &chosen))
                })
                .flatten(),
            yields: Points::nearest(yields * if in_hand.is_some() { doctrine::PERSEVERANCE } else { 1.0 }),
            reckoning: forecast.reckoning(),
        })
    }

    fn in_hand(&self, prize: &Prize) -> Option<&Operation> {
        self.plan.operations.iter().find(|it| (it.aim, it.fortress) == (prize.aim, prize.fortress))
    }

    /// The gain in a week, and the battle that is to be expected.
    fn siege(&self, prize: &Prize, corps: &Corps, march: f64) -> Option<(f64, Forecast)> {
        let situation = self.situation;
        let board = self.situation.board;
        let hex = situation.hex_of(prize.fortress);
        let points = corps.points();
        let is_cut_off = !situation.is_supplied(hex);
        let siege =
            situation.weeks_of_siege(prize.fortress, prize.defenders, points, corps.works(is_cut_off))?;
        let weeks = march + siege;
        let is_begun = situation.war.is_besieged(prize.fortress);
        let ends_the_war = board.is_capital(prize.fortress)
            && situation.war.capitals_held(board, situation.country).len() + 1 == board.countries.len();
        let hungry_weeks =
            if is_cut_off { (siege + march / 2.0 - corps.food / points).max(0.0) } else { 0.0 };
        if hungry_weeks > 3.0
            || weeks > 30.0
            || (situation.is_winter() && siege > 0.0 && !is_begun && !ends_the_war)
        {
            return None;
        }
        let desertion = points
            * (self.wastage * (siege + march * 0.7) * doctrine::COST_OF_DESERTION
                + self.starvation * hungry_weeks * 1.5);
        // Scaling the enemy up stands for our own wasting away before it comes.
        let relief = situation.relief(prize.fortress, siege + march.min(1.0) / 2.0)
            * (1.0 + self.wastage * (march + siege.min(4.0)) / 2.0)
            * if self.in_hand(prize).is_some() { doctrine::NERVE } else { 1.0 };
        let role = if situation.enemy_outside(hex) * 2.0 > relief { Role::Attacker } else { Role::Defender };
        let battle =
            if relief > 0.0 { corps.forecast(role, relief, hex, board) } else { Forecast::UNOPPOSED };
        // An enemy with no chance will not try.
        let is_tried = ((1.0 - battle.keeps_the_field) * 2.5).min(1.0);
        let worth = prize.worth * corps.character(board).ambition;
        let gain = worth * (1.0 - is_tried) + battle.gain(worth) * is_tried - desertion;
        Some((gain / (weeks + 1.0), battle))
    }

    fn relief(&self, prize: &Prize, corps: &Corps, march: f64) -> Option<(f64, Forecast)> {
        let situation = self.situation;
        let hex = self.situation.hex_of(prize.fortress);
        let in_time = (prize.weeks_left - march.max(1.0) + 0.3).clamp(0.0, 1.5) / 1.5;
        let battle = corps.forecast(Role::Attacker, situation.enemy_outside(hex), hex, situation.board);
        // A siege that will take long can wait.
        let urgency = ((march + 4.0) / prize.weeks_left).min(1.0);
        let gain = battle.gain(prize.worth * urgency) * in_time
            - corps.points() * self.wastage * march * doctrine::COST_OF_DESERTION;
        Some((gain / (march * 1.5 + 2.0), battle))
    }

    /// The friendly fortress by which the last of them would come soonest to the target.
    fn rally(&self, target: FortressId, armies: &[&Force]) -> Option<FortressId> {
        let situation = self.situation;
        let weeks = |base: FortressId| {
            let slowest = armies
                .iter()
                .try_fold(0.0, |slowest, army| Some(situation.weeks_to(army, base)?.max(slowest)))?;
            Some((slowest + situation.enemy_weeks(situation.hex_of(base), target) * 1.2, base))
        };
        let bases = situation.nearest(situation.refuges(), situation.hex_of(target), 4);
        bases.into_iter().filter_map(weeks).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, base)| base)
    }
}

/// The weeks before a beaten army can march again.
fn delay(force: &Force) -> f64 {
    match force.condition.compulsion {
        None => 0.0,
        Some(Compulsion::Reorganise) => 1.0,
        Some(Compulsion::Retreat { weeks }) => f64::from(weeks) + 1.0,
        Some(Compulsion::RetreatToCity) => 3.0,
    }
}
