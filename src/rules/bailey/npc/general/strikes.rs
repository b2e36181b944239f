//! Battles that can be had this week: every force that can reach the hex marches on it at once.

use super::combat::{Corps, Forecast};
use super::intelligence::Foe;
use super::marches::Errand;
use super::plan::{Aim, Plan};
use super::situation::Situation;
use crate::map::Hex;
use crate::rules::bailey::events::Intent;
use crate::rules::bailey::measures::Mp;
use crate::rules::bailey::npc::book::appreciation::{is_shut_in, marching as marching_orders};
use crate::rules::bailey::orders::{OnContact, Order, Orders};
use crate::rules::bailey::pieces::Force;
use crate::rules::bailey::reckoning::battle::Role;
use crate::rules::bailey::reckoning::marching;

/// A battle must promise this many points.
const LEAST_GAIN: f64 = 15.0;

/// Whose provinces a phase's battles are in. Friends who are in contact are helped anywhere.
#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    Ours,
    Theirs,
}

/// A force that could be in the battle.
struct Column<'a> {
    force: &'a Force,
    route: Vec<Hex>,
    mp_left: Mp,
    /// What its own operation would lose.
    cost: f64,
}

pub fn strike(situation: &Situation, plan: &mut Plan, ground: Ground) -> Vec<Errand> {
    let is_ours = |hex| {
        situation.board.province(hex).is_some_and(|id| situation.war.is_friendly(id, situation.country))
    };
    let is_engaged = |hex| situation.friends_at(hex).any(|friend| friend.march.in_contact);
    let mut foes: Vec<_> = situation
        .foes_in_the_open()
        .filter(|foe| is_engaged(foe.hex) || is_ours(foe.hex) == (ground == Ground::Ours))
        .collect();
    foes.sort_by(|a, b| b.points.total_cmp(&a.points));
    let mut errands = Vec::new();
    for foe in foes {
        let Some((columns, forecast)) = muster(situation, plan, foe) else { continue };
        plan.attacks.push(foe.hex);
        if foe.is_army {
            plan.note_chase(situation.view.date);
        }
        let relieves = situation
            .war
            .besieged_fortress(situation.board, foe.hex)
            .is_some_and(|id| situation.war.is_friendly(id, situation.country));
        for Column { force, route, .. } in columns {
            plan.committed.push(force.id());
            let errand = Errand::new(
                force,
                if relieves { Intent::Relieve } else { Intent::Attack },
                foe.hex,
                orders(situation, force, route, foe.hex),
            );
            errands.push(Errand { reckoning: Some(forecast.reckoning()), ..errand });
        }
    }
    errands
}

fn orders(situation: &Situation, force: &Force, route: Vec<Hex>, hex: Hex) -> Orders {
    let is_there = route.is_empty();
    let orders = marching_orders(force, route);
    if situation.is_army(force)
        && situation.war.enemy_fortress(situation.board, hex, situation.country).is_some()
    {
        Orders { order: Order::Besiege, ..orders }
    } else if is_there && force.post.inside_walls {
        Orders { order: Order::Sortie, ..orders }
    } else {
        // Enemies that begin the week in one hex meet only if one of them means to.
        Orders { on_contact: if is_there { OnContact::Fight } else { OnContact::Ask }, ..orders }
    }
}

/// What goes to whoever keeps the field in the hex.
pub fn stake(situation: &Situation, hex: Hex) -> f64 {
    let Some(fortress) = situation.board.map.fortress_at(hex) else { return 0.0 };
    let share =
        match (situation.war.is_friendly(fortress, situation.country), situation.war.is_besieged(fortress)) {
            // The nearer its fall, the more this is the last chance.
            (true, true) => (2.5 / situation.weeks_left(fortress)).clamp(0.3, 1.0),
            (true, false) => 0.3,
            (false, true) => {
                0.4 + 0.5 * f64::from(situation.war.fortress(fortress).damage)
                    / f64::from(
                        situation.board.tables.siege.breach[situation.board.map.fortress(fortress).class]
                            .max(1),
                    )
            }
            (false, false) => 0.2,
        };
    share
        * if situation.war.is_friendly(fortress, situation.country) {
            situation.worth_saving(fortress)
        } else {
            situation.worth(fortress) + situation.defenders(fortress)
        }
}

/// The forces to send against the foe, if a battle is worth what they leave undone.
fn muster<'a>(situation: &Situation<'a>, plan: &Plan, foe: &Foe) -> Option<(Vec<Column<'a>>, Forecast)> {
    let board = situation.board;
    let hex = foe.hex;
    let mut columns: Vec<_> =
        situation.forces.iter().filter_map(|force| column(situation, plan, force, hex)).collect();
    columns.first()?;
    columns.sort_by(|a, b| {
        (a.cost / (a.force.points().fraction() + 1.0))
            .total_cmp(&(b.cost / (b.force.points().fraction() + 1.0)))
    });
    let engaged: Vec<_> = situation.friends_at(hex).filter(|friend| friend.march.in_contact).collect();
    let is_in_the_trenches = situation.war.besieged_fortress(board, hex).is_some();
    // A fortress that is not under siege is left to the operations.
    let stake = if is_in_the_trenches { stake(situation, hex) } else { 0.0 };
    let mut corps = Corps::of(engaged.iter().copied(), board);
    let role =
        if engaged.iter().any(|friend| !friend.march.has_moved()) { Role::Defender } else { Role::Attacker };
    let without =
        if engaged.is_empty() { 0.0 } else { corps.forecast(role, foe.points, hex, board).gain(stake) };
    let mut cost = 0.0;
    let mut mp_left = Mp::ZERO;
    let mut best = None::<(f64, usize, Forecast)>;
    for (count, column) in (1..).zip(&columns) {
        corps = corps.with(column.force, board);
        cost = cost + column.cost;
        mp_left = mp_left.max(column.mp_left);
        let forecast = corps.forecast(role, foe.points * if foe.is_known { 1.0 } else { 1.15 }, hex, board);
        let is_caught = if is_in_the_trenches || !engaged.is_empty() {
            1.0
        } else {
            chance_of_catching(situation, plan, foe, mp_left)
        };
        let gain = (forecast.gain(stake) - without) * is_caught - cost;
        if gain > best.map_or(LEAST_GAIN, |(known, ..)| known) {
            best = Some((gain, count, forecast));
        }
    }
    let (_, count, forecast) = best?;
    columns.truncate(count);
    (!engaged.is_empty() || !should_wait(situation, plan, hex, forecast)).then_some((columns, forecast))
}

/// Whether a much better battle is to be had once the rest of a relieving force comes up.
fn should_wait(situation: &Situation, plan: &Plan, hex: Hex, now: Forecast) -> bool {
    let mut reliefs =
        plan.operations.iter().filter(|it| it.aim == Aim::Relieve && situation.hex_of(it.fortress) == hex);
    reliefs.any(|it| {
        f64::from(it.reckoning.chance) / 100.0 > now.keeps_the_field + 0.12
            && situation.weeks_left(it.fortress) > 2.0
    })
}

/// An enemy that has stood still has more MP than any force that marches on it, and gets away.
fn chance_of_catching(situation: &Situation, plan: &Plan, foe: &Foe, mp_left: Mp) -> f64 {
    let has_walls = situation.war.friendly_fortress(situation.board, foe.hex, foe.country).is_some();
    let share_left = mp_left.fraction() / situation.board.tables.march.allowance.fraction().max(1.0);
    match () {
        () if has_walls => 0.0,
        () if !plan.enemy_posts.contains(&foe.hex) && mp_left > Mp::ZERO => (0.45 + share_left).min(0.95),
        // Siege guns may slow it.
        () if share_left > 0.7 && foe.is_army => 0.6,
        () if plan.is_baited() => 0.0,
        () => 0.1,
    }
}

fn column<'a>(situation: &Situation, plan: &Plan, force: &'a Force, hex: Hex) -> Option<Column<'a>> {
    let may_sally = force.hex() == hex
        && is_shut_in(situation.view, force)
        && force.condition.compulsion.is_none()
        && !force.march.has_moved()
        && !force.march.in_contact
        && !plan.committed.contains(&force.id());
    // No hex costs under half an MP.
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
    let delay = operation.map_or(0.0, |it| it.yields.fraction() * if is_besieging { 2.5 } else { 1.2 } * 1.0);
    Some(Column { force, route, mp_left, cost: delay + force.points().fraction() * 0.01 })
}
