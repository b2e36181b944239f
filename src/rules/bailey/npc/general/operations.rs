//! A computer general's choice in phase 7 of which fortresses to besiege or relieve, and with which armies.
//!
//! Each possible operation is valued by its expected gain per week. The best takes the fewest armies that will do,
//! and the others are then planned again with the armies that are left.

use super::combat::{BattleForecast, CombinedBattleStrength};
use super::directives;
use super::doctrine;
use super::plan::{AllianceStrategy, OperationAim, SiegeOrReliefPlan};
use super::situation::StrategicSituation;
use crate::map::FortressId;
use crate::rules::bailey::calendar::WEEKS_IN_SEASON;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::PromiseToAlly;
use crate::rules::bailey::orders::RequestToComputerAlly;
use crate::rules::bailey::pieces::{Force, ForcedRetreatOrRest, SupplyState};
use crate::rules::bailey::reckoning::battle::BattleRole;

/// Each army considers besieging this many of the fortresses nearest to it.
const FORTRESSES_CONSIDERED: usize = 5;
const MOST_ARMIES: usize = 8;
/// The weeks without food that a patient general will risk at a siege.
const MOST_HUNGRY_WEEKS: f64 = 3.0;

/// A fortress that a computer general might besiege or relieve, with its worth and its defenders.
struct ComputerFortressTarget {
    aim: OperationAim,
    fortress: FortressId,
    worth: f64,
    defenders: f64,
    /// For a relief, the weeks that our fortress can still hold out. It is 0 for a siege of ours.
    weeks_left: f64,
}

/// Works out, for a computer general, which armies should besiege or relieve a fortress and what they would gain.
struct OperationPlanner<'s, 'a> {
    situation: &'s StrategicSituation<'a>,
    plan: &'s AllianceStrategy,
    /// The share of a well-fed army that deserts in a week in enemy land.
    wastage: f64,
    /// The share of an army with no food that deserts in a week in enemy land.
    starvation: f64,
}

pub fn choose(situation: &StrategicSituation, plan: &mut AllianceStrategy) {
    note_setbacks(situation, plan);
    let is_promised = |force: &Force| situation.favours.iter().any(|favour| favour.army == force.id());
    let is_fit = |force: &&Force| {
        situation.is_army(force)
            && !is_promised(force)
            && !(force.post.inside_walls && situation.enemy_outside(force.hex()) > 0.0)
    };
    let mut armies: Vec<_> = situation.forces.iter().copied().filter(is_fit).collect();
    let mut operations: Vec<_> = directives::operation(situation, plan, &mut armies).into_iter().collect();
    let planner = OperationPlanner {
        situation,
        plan,
        wastage: situation.wastage(SupplyState::Full),
        starvation: situation.wastage(SupplyState::Out),
    };
    let targets = planner.siege_targets(&armies).into_iter().chain(planner.relief_targets());
    let targets = targets.filter(|target| operations.iter().all(|it| it.fortress != target.fortress));
    let mut choices: Vec<_> =
        targets.filter_map(|target| Some((planner.best_for(&target, &armies)?, target))).collect();
    while let Some(best) = (0..choices.len()).max_by_key(|&at| choices[at].0.yields) {
        let (operation, _) = choices.remove(best);
        armies.retain(|army| !operation.forces.contains(&army.id()));
        choices.retain_mut(|(other, target)| {
            if other.forces.iter().all(|id| !operation.forces.contains(id)) {
                return true;
            }
            // The chosen operation took an army that this one needed, so this one is planned again without that army.
            let Some(revised) = planner.best_for(target, &armies) else { return false };
            *other = revised;
            true
        });
        operations.push(operation);
    }
    operations.extend(situation.favours.iter().filter_map(|favour| promised_siege(situation, favour)));
    if operations.iter().any(|operation| operation.aim == OperationAim::Relieve) {
        plan.note_chase(situation.view.date);
    }
    for old in std::mem::replace(&mut plan.operations, operations) {
        if old.aim == OperationAim::Besiege
            && !situation.war.is_besieged(old.fortress)
            && plan.operations.iter().all(|it| it.fortress != old.fortress)
        {
            plan.shun(old.fortress, situation.view.date, doctrine::WEEKS_OF_SECOND_THOUGHTS);
        }
    }
}

/// The operation that keeps a promise to besiege a fortress for an ally, while that fortress is still to be taken.
fn promised_siege(situation: &StrategicSituation, favour: &PromiseToAlly) -> Option<SiegeOrReliefPlan> {
    let RequestToComputerAlly::Besiege(fortress) = favour.wish else { return None };
    if situation.war.is_friendly(fortress, situation.country) {
        return None;
    }
    let corps = CombinedBattleStrength::of(situation.view.force(favour.army), situation.board);
    let enemy = situation.relief(fortress, 4.0);
    let forecast = corps.forecast(BattleRole::Defender, enemy, situation.hex_of(fortress), situation);
    Some(SiegeOrReliefPlan {
        aim: OperationAim::Besiege,
        fortress,
        forces: vec![favour.army],
        rally: None,
        yields: Points::nearest(situation.worth(fortress)),
        reckoning: forecast.reckoning(),
    })
}

/// Rules out for a while any fortress that an army reached but could not besiege, which means that the garrison is
/// too large.
fn note_setbacks(situation: &StrategicSituation, plan: &mut AllianceStrategy) {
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

impl OperationPlanner<'_, '_> {
    /// The enemy fortresses that these armies might besiege, each with its worth.
    fn siege_targets(&self, armies: &[&Force]) -> Vec<ComputerFortressTarget> {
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
            // The nearest in a straight line may lie over the sea.
            situation
                .nearest(wanted.iter().copied(), army.hex(), FORTRESSES_CONSIDERED * 3)
                .into_iter()
                .filter(|&id| situation.weeks_to(army, id).is_some())
                .take(FORTRESSES_CONSIDERED)
                .collect::<Vec<_>>()
                .into_iter()
                .chain(capital)
        };
        let mut targets: Vec<_> = armies
            .iter()
            .flat_map(near)
            .chain(wanted.iter().copied().filter(|&id| situation.worth_of_aims(id, 0.0) > 0.0))
            .chain(plan.operations.iter().map(|it| it.fortress).filter(is_wanted))
            .collect();
        targets.sort();
        targets.dedup();

        let refuges: Vec<_> = situation.refuges().collect();
        let gap = |&capital: &FortressId| {
            let bases = situation.nearest(refuges.iter().copied(), situation.hex_of(capital), 3);
            let distances =
                bases.into_iter().filter_map(|base| board.distance(situation.hex_of(base), capital, false));
            Some((capital, distances.min()?))
        };
        let out_of_reach: Vec<_> = targets
            .iter()
            .filter(|&&id| capitals.contains(&id) && !situation.would_be_supplied(situation.hex_of(id)))
            .filter_map(gap)
            .collect();
        let siege = |&fortress: &FortressId| {
            let defenders = situation.defenders(fortress);
            let worth = situation.worth(fortress) + situation.worth_as_a_road(fortress, &out_of_reach);
            let worth = worth * plan.random_weight(fortress) * plan.impatience(situation) + defenders;
            ComputerFortressTarget { aim: OperationAim::Besiege, fortress, worth, defenders, weeks_left: 0.0 }
        };
        targets.iter().map(siege).collect()
    }

    /// The alliance's own besieged fortresses that are worth relieving.
    fn relief_targets(&self) -> Vec<ComputerFortressTarget> {
        let Self { situation, plan, .. } = *self;
        let StrategicSituation { board, war, country, .. } = *situation;
        let is_in_earnest = |id: FortressId| {
            !plan.is_baited()
                || board.is_capital(id)
                || war.fortress(id).damage * 2 >= board.tables.siege.breach[board.map.fortress(id).class]
        };
        let besieged = board
            .map
            .fortress_ids()
            .filter(|&id| war.is_friendly(id, country) && war.is_besieged(id) && is_in_earnest(id));
        let relief = |fortress| {
            let defenders = situation.defenders(fortress);
            ComputerFortressTarget {
                aim: OperationAim::Relieve,
                fortress,
                worth: situation.worth_saving(fortress),
                defenders,
                weeks_left: situation.weeks_left(fortress),
            }
        };
        besieged.map(relief).collect()
    }

    /// The best operation against one fortress, found by trying the nearest army, then the nearest two, and so on.
    fn best_for(&self, target: &ComputerFortressTarget, armies: &[&Force]) -> Option<SiegeOrReliefPlan> {
        let situation = self.situation;
        let hex = self.situation.hex_of(target.fortress);
        let arrival = |force: &Force| Some(situation.weeks_to(force, target.fortress)? + delay(force));
        let mut queue: Vec<_> = armies.iter().filter_map(|&army| Some((arrival(army)?, army))).collect();
        queue.sort_by(|a, b| a.0.total_cmp(&b.0));
        queue.truncate(MOST_ARMIES);
        let is_an_allys = |force: &&Force| {
            situation.forces.iter().chain(&situation.scouts).all(|ours| ours.id() != force.id())
        };
        let mut corps =
            CombinedBattleStrength::of(situation.friends_at(hex).filter(is_an_allys), situation.board);
        let mut best: Option<(f64, usize, BattleForecast)> = None;
        let mut van_can_go_on = false;
        for (count, &(weeks, army)) in (1..).zip(&queue) {
            corps = corps.with(army, situation.board);
            let outcome = if target.aim == OperationAim::Besiege {
                self.siege(target, &corps, weeks)
            } else {
                self.relief(target, &corps, weeks)
            };
            let Some((yields, forecast)) = outcome.filter(|outcome| outcome.0 > 0.0) else { continue };
            van_can_go_on |= (army.hex() == queue[0].1.hex() || weeks <= queue[0].0.max(1.0))
                && forecast.keeps_the_field >= 0.5;
            if best.is_none_or(|(known, ..)| yields > known * situation.doctrine.worth_another_army) {
                best = Some((yields, count, forecast));
            }
        }
        let (yields, count, forecast) = best?;
        let chosen: Vec<_> = queue[..count].iter().map(|it| it.1).collect();
        let is_scattered = chosen.iter().any(|army| army.hex() != chosen[0].hex())
            && queue[count - 1].0 > queue[0].0.max(1.0);
        let in_hand = self.in_hand(target);
        let must_gather =
            is_scattered && !van_can_go_on && target.aim == OperationAim::Besiege && chosen[0].hex() != hex;
        let rally = if must_gather {
            let old_rally =
                in_hand.and_then(|it| it.rally).filter(|&base| situation.refuges().any(|id| id == base));
            old_rally.or_else(|| self.rally(target.fortress, &chosen))
        } else {
            None
        };
        Some(SiegeOrReliefPlan {
            aim: target.aim,
            fortress: target.fortress,
            forces: chosen.iter().map(|army| army.id()).collect(),
            rally,
            yields: Points::nearest(
                yields * if in_hand.is_some() { situation.doctrine.perseverance } else { 1.0 },
            ),
            reckoning: forecast.reckoning(),
        })
    }

    fn in_hand(&self, target: &ComputerFortressTarget) -> Option<&SiegeOrReliefPlan> {
        self.plan.operations.iter().find(|it| (it.aim, it.fortress) == (target.aim, target.fortress))
    }

    /// The expected gain per week from a siege that begins after `march` weeks, and the forecast of a battle with
    /// its relievers.
    fn siege(
        &self,
        target: &ComputerFortressTarget,
        corps: &CombinedBattleStrength,
        march: f64,
    ) -> Option<(f64, BattleForecast)> {
        let situation = self.situation;
        let board = self.situation.board;
        let hex = situation.hex_of(target.fortress);
        let points = corps.points();
        if self.plan.was_beaten_at(hex, points) {
            return None;
        }
        let is_cut_off = !situation.would_be_supplied(hex);
        let siege =
            situation.weeks_of_siege(target.fortress, target.defenders, points, corps.works(is_cut_off))?;
        let weeks = march + siege;
        let is_begun = situation.war.is_besieged(target.fortress);
        let ends_the_war = board.is_capital(target.fortress)
            && situation.war.capitals_held(board, situation.country).len() + 1 == board.countries.len();
        let is_the_last_season = situation.weeks_of_war() <= WEEKS_IN_SEASON.into();
        let hungry_weeks =
            if is_cut_off { (siege + march / 2.0 - corps.food / points).max(0.0) } else { 0.0 };
        if hungry_weeks > MOST_HUNGRY_WEEKS * self.plan.impatience(situation)
            || weeks > 30.0_f64.min(situation.weeks_of_war() + 1.0)
            || (situation.is_winter() && siege > 0.0 && !is_begun && !ends_the_war && !is_the_last_season)
        {
            return None;
        }
        let desertion = points
            * (self.wastage * (siege + march * 0.7) * situation.doctrine.cost_of_desertion
                + self.starvation * hungry_weeks * 1.5);
        // The relieving army is scaled up to allow for our own desertion before it arrives.
        let relief = situation.relief(target.fortress, siege + march.min(1.0) / 2.0)
            * (1.0 + self.wastage * (march + siege.min(4.0)) / 2.0)
            * if self.in_hand(target).is_some() { situation.doctrine.nerve } else { 1.0 };
        let role = if situation.enemy_outside(hex) * 2.0 > relief {
            BattleRole::Attacker
        } else {
            BattleRole::Defender
        };
        let battle = if relief > 0.0 {
            corps.forecast(role, relief, hex, situation)
        } else {
            BattleForecast::UNOPPOSED
        };
        // The weaker the enemy's chance of winning, the less likely it is to attempt a relief.
        let is_tried = ((1.0 - battle.keeps_the_field) * situation.doctrine.enemy_boldness).min(1.0);
        let too_late = situation.worth_of_aims(target.fortress, 0.0)
            - situation.worth_of_aims(target.fortress, weeks - 1.0);
        let worth = (target.worth - too_late) * corps.character(board).ambition;
        let gain = worth * (1.0 - is_tried) + battle.gain(worth) * is_tried - desertion;
        Some((gain / (weeks + situation.doctrine.weeks_between_sieges), battle))
    }

    fn relief(
        &self,
        target: &ComputerFortressTarget,
        corps: &CombinedBattleStrength,
        march: f64,
    ) -> Option<(f64, BattleForecast)> {
        let situation = self.situation;
        let hex = self.situation.hex_of(target.fortress);
        let in_time = (target.weeks_left - march.max(1.0) + 0.3).clamp(0.0, 1.5) / 1.5;
        let battle = corps.forecast(BattleRole::Attacker, situation.enemy_to_be_met(hex), hex, situation);
        // Relief is less urgent for a fortress that can hold out for a long time.
        let urgency = ((march + 4.0) / target.weeks_left).min(1.0);
        let duty = situation.duty_to_relieve(target.fortress, corps.points());
        let gain = battle.gain((target.worth + duty) * urgency) * in_time
            - corps.points() * self.wastage * march * situation.doctrine.cost_of_desertion;
        Some((gain / (march * 1.5 + situation.doctrine.weeks_for_a_relief), battle))
    }

    /// The friendly fortress at which the armies should gather, so that all of them reach the target soonest.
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
        None => f64::from(force.condition.is_resting),
        Some(ForcedRetreatOrRest::Reorganise) => 1.0,
        Some(ForcedRetreatOrRest::Retreat { weeks }) => f64::from(weeks) + 1.0,
        Some(ForcedRetreatOrRest::RetreatToCity) => 3.0,
    }
}
