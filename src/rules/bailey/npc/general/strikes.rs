//! A computer general's attacks on enemies within this week's reach, made by several forces marching on one hex.

use super::combat::{BattleForecast, CombinedBattleStrength};
use super::intelligence::EstimatedEnemyInHex;
use super::marches::ComputerPlannedOrders;
use super::plan::{AllianceStrategy, OperationAim};
use super::situation::StrategicSituation;
use crate::map::Hex;
use crate::rules::bailey::events::ComputerIntentForForce;
use crate::rules::bailey::measures::Mp;
use crate::rules::bailey::npc::book::appreciation::{is_shut_in, marching as marching_orders};
use crate::rules::bailey::orders::{ForceOrders, OnContact, Order};
use crate::rules::bailey::pieces::Force;
use crate::rules::bailey::reckoning::battle::BattleRole;
use crate::rules::bailey::reckoning::marching;

/// A general attacks only if the expected gain is more than this many points.
const LEAST_GAIN: f64 = 15.0;

/// Whether a computer general is looking for battles in its own alliance's provinces or outside them.
#[derive(Clone, Copy, PartialEq)]
pub enum WhereComputerSeeksBattle {
    Ours,
    Theirs,
}

/// A force that could join an attack this week, with its route and the cost of diverting it.
struct CandidateAttackingForce<'a> {
    force: &'a Force,
    route: Vec<Hex>,
    mp_left: Mp,
    /// The points lost by diverting the force, mostly through delay to the operation that it belongs to.
    cost: f64,
}

pub fn strike(
    situation: &StrategicSituation,
    plan: &mut AllianceStrategy,
    ground: WhereComputerSeeksBattle,
) -> Vec<ComputerPlannedOrders> {
    let is_ours = |hex| {
        situation.board.province(hex).is_some_and(|id| situation.war.is_friendly(id, situation.country))
    };
    let is_engaged = |hex| situation.friends_at(hex).any(|friend| friend.march.in_contact);
    let mut foes: Vec<_> = situation
        .foes_in_the_open()
        .filter(|foe| is_engaged(foe.hex) || is_ours(foe.hex) == (ground == WhereComputerSeeksBattle::Ours))
        .collect();
    foes.sort_by(|a, b| b.points.total_cmp(&a.points));
    let mut all_planned = Vec::new();
    for foe in foes {
        let Some((columns, forecast)) = choose_attackers(situation, plan, foe) else { continue };
        plan.attacks.push(foe.hex);
        if foe.is_army {
            plan.note_chase(situation.view.date);
        }
        let relieves = situation
            .war
            .besieged_fortress(situation.board, foe.hex)
            .is_some_and(|id| situation.war.is_friendly(id, situation.country));
        for CandidateAttackingForce { force, route, .. } in columns {
            plan.committed.push(force.id());
            let planned = ComputerPlannedOrders::new(
                force,
                if relieves { ComputerIntentForForce::Relieve } else { ComputerIntentForForce::Attack },
                foe.hex,
                orders(situation, force, route, foe.hex),
            );
            all_planned.push(ComputerPlannedOrders { reckoning: Some(forecast.reckoning()), ..planned });
        }
    }
    all_planned
}

fn orders(situation: &StrategicSituation, force: &Force, route: Vec<Hex>, hex: Hex) -> ForceOrders {
    let is_there = route.is_empty();
    let orders = marching_orders(force, route);
    if situation.is_army(force)
        && situation.war.enemy_fortress(situation.board, hex, situation.country).is_some()
    {
        ForceOrders { order: Order::Besiege, ..orders }
    } else if is_there && force.post.inside_walls {
        ForceOrders { order: Order::Sortie, ..orders }
    } else {
        // Enemies that begin the week in one hex make contact only if one has orders to fight.
        ForceOrders { on_contact: if is_there { OnContact::Fight } else { OnContact::Ask }, ..orders }
    }
}

/// What winning a battle in the hex is worth on account of the fortress there, in points of troops.
pub fn stake(situation: &StrategicSituation, hex: Hex) -> f64 {
    let Some(fortress) = situation.board.map.fortress_at(hex) else { return 0.0 };
    let StrategicSituation { board, war, country, .. } = *situation;
    let is_ours = war.is_friendly(fortress, country);
    let share = match (is_ours, war.is_besieged(fortress)) {
        // The sooner our fortress will fall, the likelier this battle is the last chance to save it.
        (true, true) => (2.5 / situation.weeks_left(fortress)).clamp(0.3, 1.0),
        (true, false) => 0.3,
        (false, true) => {
            let breach = board.tables.siege.breach[board.map.fortress(fortress).class].max(1);
            0.4 + 0.5 * f64::from(war.fortress(fortress).damage) / f64::from(breach)
        }
        (false, false) => 0.2,
    };
    let worth = if is_ours {
        situation.worth_saving(fortress)
    } else {
        situation.worth(fortress) + situation.defenders(fortress)
    };
    share * worth
}

/// The forces to send against an enemy, and the forecast of the battle, if it is worth diverting them.
fn choose_attackers<'a>(
    situation: &StrategicSituation<'a>,
    plan: &AllianceStrategy,
    foe: &EstimatedEnemyInHex,
) -> Option<(Vec<CandidateAttackingForce<'a>>, BattleForecast)> {
    let board = situation.board;
    let hex = foe.hex;
    let mut columns: Vec<_> =
        situation.forces.iter().filter_map(|force| column(situation, plan, force, hex)).collect();
    if columns.is_empty() {
        return None;
    }
    let cost_per_point =
        |column: &CandidateAttackingForce| column.cost / (column.force.points().fraction() + 1.0);
    columns.sort_by(|a, b| cost_per_point(a).total_cmp(&cost_per_point(b)));
    let engaged: Vec<_> = situation.friends_at(hex).filter(|friend| friend.march.in_contact).collect();
    let is_in_the_trenches = situation.war.besieged_fortress(board, hex).is_some();
    // A fortress counts towards the battle's worth only if it is under siege. Operations deal with the others.
    let stake =
        situation.worth_of_beating(foe.points) + if is_in_the_trenches { stake(situation, hex) } else { 0.0 };
    let mut corps = CombinedBattleStrength::of(engaged.iter().copied(), board);
    let role = if engaged.iter().any(|friend| !friend.march.has_moved()) {
        BattleRole::Defender
    } else {
        BattleRole::Attacker
    };
    let without =
        if engaged.is_empty() { 0.0 } else { corps.forecast(role, foe.points, hex, situation).gain(stake) };
    let enemy = situation.enemy_to_be_met(hex) * if foe.is_known { 1.0 } else { 1.15 };
    let mut cost = 0.0;
    let mut mp_left = Mp::ZERO;
    let mut best = None::<(f64, usize, BattleForecast)>;
    for (count, column) in (1..).zip(&columns) {
        corps = corps.with(column.force, board);
        cost += column.cost;
        mp_left = mp_left.max(column.mp_left);
        let forecast = corps.forecast(role, enemy, hex, situation);
        let is_caught = if is_in_the_trenches || !engaged.is_empty() {
            1.0
        } else {
            chance_of_catching(situation, plan, foe, mp_left)
        };
        let besieged = situation.war.besieged_fortress(board, hex).filter(|_| engaged.is_empty());
        let duty = besieged.map_or(0.0, |id| situation.duty_to_relieve(id, corps.points()));
        let gain = (forecast.gain(stake + duty) - without) * is_caught - cost;
        let is_rash = engaged.is_empty()
            && (plan.would_repeat_a_defeat(situation, hex, corps.points())
                || (!is_in_the_trenches && plan.was_beaten_at(hex, corps.points())))
            && !situation.is_the_last_stand(hex);
        if !is_rash && gain > best.map_or(LEAST_GAIN, |(known, ..)| known) {
            best = Some((gain, count, forecast));
        }
    }
    let (_, count, forecast) = best?;
    columns.truncate(count);
    (!engaged.is_empty() || !should_wait(situation, plan, hex, forecast)).then_some((columns, forecast))
}

/// Whether to put off attacking besiegers, because the odds will be much better once the whole relieving force
/// arrives.
fn should_wait(
    situation: &StrategicSituation,
    plan: &AllianceStrategy,
    hex: Hex,
    now: BattleForecast,
) -> bool {
    let mut reliefs = plan
        .operations
        .iter()
        .filter(|it| it.aim == OperationAim::Relieve && situation.hex_of(it.fortress) == hex);
    reliefs.any(|it| {
        f64::from(it.reckoning.chance) / 100.0 > now.keeps_the_field + 0.12
            && situation.weeks_left(it.fortress) > 2.0
    })
}

/// The chance of bringing an enemy to battle. An enemy that has not marched has more movement points left, and
/// usually escapes.
fn chance_of_catching(
    situation: &StrategicSituation,
    plan: &AllianceStrategy,
    foe: &EstimatedEnemyInHex,
    mp_left: Mp,
) -> f64 {
    let has_walls = situation.war.friendly_fortress(situation.board, foe.hex, foe.country).is_some();
    let share_left = mp_left.fraction() / situation.board.tables.march.allowance.fraction().max(1.0);
    let has_moved = !plan.enemy_posts.contains(&foe.hex);
    if has_walls {
        0.0
    } else if has_moved && mp_left > Mp::ZERO {
        (0.45 + share_left).min(0.95)
    } else if share_left > 0.7 && foe.is_army {
        // The enemy army may be slowed by siege guns.
        0.6
    } else if plan.is_baited() {
        0.0
    } else {
        0.1
    }
}

fn column<'a>(
    situation: &StrategicSituation,
    plan: &AllianceStrategy,
    force: &'a Force,
    hex: Hex,
) -> Option<CandidateAttackingForce<'a>> {
    let may_sally = force.hex() == hex
        && is_shut_in(situation.view, force)
        && force.condition.compulsion.is_none()
        && !force.march.has_moved()
        && !force.march.in_contact
        && !plan.committed.contains(&force.id());
    // No hex costs less than half a movement point, so a force any farther away cannot arrive this week.
    let is_near = force.hex().distance(hex) <= (force.march.mp.quarters() / 2).max(1);
    if !is_near || force.troops.0.is_empty() || !(may_sally || situation.is_free(force, plan)) {
        return None;
    }
    let marcher = situation.marcher(&[force]);
    let is_barred = |other| {
        other != hex
            && (situation.enemy_outside(other) > 0.0
                || situation.war.trespass(situation.board, other, situation.country).is_some())
    };
    let reach = marcher.this_week(force.hex(), force.march.mp, is_barred);
    let by_minimum_move = || {
        marcher
            .step(force.hex(), hex)
            .ok()
            .and_then(|cost| marching::pay(force.march.mp, cost, true))
            .map(|_| vec![hex])
    };
    let route = reach.route_to(hex).or_else(by_minimum_move)?;
    let mp_left = force.march.mp.less(reach.cost(hex).map_or(force.march.mp, |cost| Mp(cost.into())));
    let operation = plan.operation_of(force.id()).filter(|it| situation.hex_of(it.fortress) != hex);
    let is_besieging = force.orders.besieges() && force.hex() != hex;
    let weeks_lost = situation.doctrine.weeks_lost_by_attacking * if is_besieging { 2.0 } else { 1.0 };
    let delay = operation.map_or(0.0, |it| it.yields.fraction() * weeks_lost);
    Some(CandidateAttackingForce { force, route, mp_left, cost: delay + force.points().fraction() * 0.01 })
}
