//! Phases 7 and 8 by the book.

use super::{
    super::{
        super::{
            calendar::{Season, WEEKS_IN_SEASON},
            events::{Deliberation, Event, Party},
            knowledge::Strength,
            measures::Points,
            orders::Orders,
            pieces::{Force, ForceId, Supply},
            reckoning::{marching::Marcher, siege},
            roll::{Cause, Modifiers},
        },
        Council,
    },
    appreciation::{is_shut_in, marching},
    works,
};
use crate::map::{FortressId, Hex};

pub fn deploy_invasion(council: &mut Council) -> Vec<(ForceId, Orders)> {
    let (view, table, country) = (council.view, council.table(), council.country);
    let mut forces = council.field_forces();
    forces.retain(|force| !is_shut_in(view, force));
    let is_leader = |(rank, force): &(usize, &&Force)| {
        *rank == 0 || force.points() >= table.second_army || council.siege_of(force).is_some()
    };
    let leaders: Vec<_> = forces.iter().enumerate().filter(is_leader).map(|(_, force)| *force).collect();
    let leads = |id| leaders.iter().any(|leader| leader.id() == id);
    let memory = &mut council.memory;
    memory.objectives.retain(|&(army, fortress)| {
        leads(army) && view.war.are_hostile(view.war.fortress(fortress).holder, country)
    });
    memory.abandoned.retain(|&(_, date)| view.date.weeks_since(date) < WEEKS_IN_SEASON);

    let mut orders = Vec::new();
    for force in council.free_forces() {
        if view.date.season() == Season::Winter {
            let is_besieging = council.siege_of(force).is_some();
            council.memory.objectives.retain(|(army, _)| *army != force.id() || is_besieging);
        }
        if leads(force.id()) {
            consider_invading(council, force);
        } else if view.date.season() != Season::Winter {
            let route = council.route(force, |hex| leaders.iter().any(|leader| leader.hex() == hex));
            council.memory.busy.push(force.id());
            orders.push((force.id(), marching(force, route.unwrap_or_default())));
        }
    }
    orders
}

fn objective_of(council: &Council, force: &Force) -> Option<FortressId> {
    council.memory.objectives.iter().find(|(army, _)| *army == force.id()).map(|(_, fortress)| *fortress)
}

fn consider_invading(council: &mut Council, force: &Force) {
    let (view, table) = (council.view, council.table());
    let is_fit = force.points() >= table.smallest_invader
        && council.is_army(force)
        && force.condition.supply == Supply::Full;
    if !is_fit || objective_of(council, force).is_some() {
        return;
    }
    let candidates = candidates(council, force);
    let mut modifiers = council.temperament();
    modifiers.add(Cause::Season(view.date.season()), table.invasion[view.date.season()]);
    if candidates.is_empty() || !council.dares(force, Deliberation::Invade, modifiers) {
        return;
    }
    let roll = Modifiers::default().on(council.d10(force.hex()));
    let rank = table.objective_on.iter().position(|&face| roll.die <= face).unwrap_or(0);
    let objective = candidates[rank.min(candidates.len() - 1)];
    council.memory.objectives.push((force.id(), objective));
    let about = Deliberation::Objective(view.board.map.fortress(objective).hex);
    council.minute(force.hex(), Event::Deliberated { force: Party::of(force, &view.board), about, roll });
}

/// The enemy fortresses that the army could breach: those in supply if there are any, capitals first, then the nearest.
fn candidates(council: &Council, force: &Force) -> Vec<FortressId> {
    let view = council.view;
    let (board, map) = (&*view.board, &view.board.map);
    let lines = view.supply_lines(council.country);
    let reach = Marcher::new(board, &view.war, force).explore(force.hex(), |_| false, |_| false);
    let rank = |id: FortressId| {
        let place = map.fortress(id);
        let can_take = view.war.are_hostile(view.war.fortress(id).holder, council.country)
            && siege::Works::of(&[force]).can_breach(place.class, &board.tables)
            && siege::investment(force.points(), defenders(council, id), &board.tables).is_some()
            && council.enemy_strength(place.hex) <= force.points()
            && council.memory.abandoned.iter().all(|(abandoned, _)| *abandoned != id);
        let is_supplied = lines.cost(place.hex).is_some();
        Some((
            !is_supplied,
            !(is_supplied && board.is_capital(id)),
            reach.cost(place.hex).filter(|_| can_take)?,
            id,
        ))
    };
    let mut ranked: Vec<_> = map.fortress_ids().filter_map(rank).collect();
    ranked.sort();
    let any_supplied = ranked.first().is_some_and(|first| !first.0);
    ranked.into_iter().filter(|it| !(any_supplied && it.0)).map(|it| it.3).collect()
}

/// What was last declared inside, or else the standard garrison.
fn defenders(council: &Council, fortress: FortressId) -> Points {
    let place = council.view.board.map.fortress(fortress);
    let inside =
        council.view.sightings.iter().filter(|sighting| sighting.hex == place.hex && sighting.inside_walls);
    let declared =
        inside.filter(|it| matches!(it.strength, Strength::Declared { .. })).map(|it| council.guess(it));
    declared.max().unwrap_or(council.table().garrison[place.class])
}

pub fn react_in_invasion(council: &mut Council) -> Vec<(ForceId, Orders)> {
    let mut orders = Vec::new();
    for force in council.free_forces() {
        let objective = objective_of(council, force);
        let task = works::repairs(council, force).or_else(|| advance(council, force, objective?));
        orders.push((force.id(), task.unwrap_or_else(|| stand_down(council, force))));
    }
    orders
}

/// To the nearest friendly fortress, and there to its defences.
fn stand_down(council: &Council, force: &Force) -> Orders {
    let route = council.route_to_quarters(force);
    works::defences(council, force).filter(|_| route.is_empty()).unwrap_or_else(|| marching(force, route))
}

/// Orders to besiege the objective, or `None` to fall back.
fn advance(council: &mut Council, force: &Force, objective: FortressId) -> Option<Orders> {
    let view = council.view;
    let target = view.board.map.fortress(objective).hex;
    let is_able = force.condition.supply != Supply::Out
        && council.is_army(force)
        && siege::Works::of(&[force])
            .can_breach(view.board.map.fortress(objective).class, &view.board.tables)
        && siege::investment(council.strength_with(force), defenders(council, objective), &view.board.tables)
            .is_some();
    let route =
        council.route(force, |hex| hex == target).filter(|_| is_able && nerve_holds(council, force, target));
    if route.is_none() {
        council.give_up_objective(force);
    }
    Some(works::siege_orders(council, force, objective, route?))
}

/// An army rolls only when a stronger one is near it.
fn nerve_holds(council: &mut Council, force: &Force, target: Hex) -> bool {
    let Some(enemy) = council.danger_to(force) else { return true };
    let (ours, theirs) = (council.strength_with(force), council.enemy_strength(enemy));
    let mut modifiers = council.appetite(force, ours, theirs);
    modifiers.add_each(
        Cause::SiegeAtStake,
        council.table().siege_at_stake,
        council.siege_of(force).is_some().into(),
    );
    council.dares(force, Deliberation::Advance(target), modifiers)
}
