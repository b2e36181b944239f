//! Phases 7 and 8 by the book.

use super::appreciation::{is_shut_in, marching};
use super::{favours, light_troops, shipping, works};
use crate::map::{FortressId, Hex};
use crate::rules::bailey::calendar::{Season, WEEKS_IN_SEASON};
use crate::rules::bailey::events::{Deliberation, Event, Party};
use crate::rules::bailey::knowledge::Strength;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::Council;
use crate::rules::bailey::orders::Orders;
use crate::rules::bailey::pieces::{Force, ForceId, Supply};
use crate::rules::bailey::reckoning::marching::Marcher;
use crate::rules::bailey::reckoning::siege;
use crate::rules::bailey::roll::{Cause, Modifiers};

pub fn deploy_invasion(council: &mut Council) -> Vec<(ForceId, Orders)> {
    let view = council.view;
    let table = council.table();
    let country = council.country;
    let mut forces = council.field_forces();
    forces.retain(|force| !is_shut_in(view, force));
    let is_leader = |(rank, force): &(usize, &&Force)| {
        *rank == 0
            || force.points() >= table.second_army
            || council.siege_of(force).is_some()
            || council.objective_of(force).is_some()
    };
    let leaders: Vec<_> = forces.iter().enumerate().filter(is_leader).map(|(_, force)| *force).collect();
    let leads = |id| leaders.iter().any(|leader| leader.id() == id);
    let is_afloat = |id| view.force(id).is_some_and(|force| force.post.aboard.is_some());
    let scouts = light_troops::of(council).map(Force::id);
    let memory = &mut council.memory;
    memory.rendezvous = None;
    memory.objectives.retain(|&(army, fortress)| {
        (leads(army) || is_afloat(army)) && !view.war.is_friendly(fortress, country)
    });
    memory.abandoned.retain(|&(_, date)| view.date.weeks_since(date) < WEEKS_IN_SEASON);

    let mut orders = Vec::new();
    for force in council.free_forces() {
        if view.date.season() == Season::Winter {
            let is_besieging = council.siege_of(force).is_some();
            council.memory.objectives.retain(|(army, _)| *army != force.id() || is_besieging);
        }
        if let Some(promised) = favours::keep_word(council, force) {
            council.memory.busy.push(force.id());
            orders.push((force.id(), promised));
        } else if leads(force.id()) {
            consider_invading(council, force);
        } else if view.date.season() != Season::Winter && Some(force.id()) != scouts {
            council.memory.busy.push(force.id());
            orders.push((force.id(), reinforce(council, force, &leaders)));
        }
    }
    orders
}

/// To the nearest leader, by way of a supply line if its trains are empty.
fn reinforce(council: &mut Council, force: &Force, leaders: &[&Force]) -> Orders {
    if light_troops::needs_filling(council, force) {
        return marching(force, council.route_to_quarters(force));
    }
    match council.route(force, |hex| leaders.iter().any(|leader| leader.hex() == hex)) {
        Some(route) => shipping::by_barge(council, force, &route).unwrap_or_else(|| marching(force, route)),
        None => {
            let crossing = leaders.first().and_then(|leader| shipping::by_sea(council, force, leader.hex()));
            crossing.unwrap_or_else(|| marching(force, Vec::new()))
        }
    }
}

fn consider_invading(council: &mut Council, force: &Force) {
    let view = council.view;
    let table = council.table();
    let is_fit = force.points() >= table.smallest_invader
        && council.is_army(force)
        && force.condition.supply == Supply::Full;
    if !is_fit || council.objective_of(force).is_some() {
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
    let board = &*view.board;
    let map = &view.board.map;
    let lines = view.supply_lines(council.country);
    let reach = Marcher::new(board, &view.war, force).explore(force.hex(), |_| false, |_| false);
    // Neutrals are left alone until no enemy holds a capital.
    let mut capitals = board.country_ids().filter_map(|country| board.capital(country));
    let is_enemys = |id| view.war.are_hostile(view.war.fortress(id).holder, council.country);
    let spares_neutrals = view.war.is_neutral(council.country) || capitals.any(is_enemys);
    let rank = |id: FortressId| {
        let place = map.fortress(id);
        let is_wanted = (is_enemys(id) || !(spares_neutrals || view.war.is_friendly(id, council.country)))
            && council.memory.abandoned.iter().all(|(abandoned, _)| *abandoned != id);
        let overseas = || {
            let fleet = council
                .main_fleet()
                .filter(|fleet| shipping::beach(council, force, fleet, place.hex).is_some())?;
            let points = force.points().min(fleet.craft.capacity(&board.tables));
            (points >= council.table().smallest_invader)
                .then(|| ((true, place.hex.distance(force.hex())), points))
        };
        let overland = reach.cost(place.hex).map(|cost| ((false, cost), force.points()));
        let (distance, points) = is_wanted.then(|| overland.or_else(overseas))??;
        let is_supplied = lines.reaches(place.hex);
        can_take(council, force, points, id).then_some((
            !is_supplied,
            !(is_supplied && board.is_capital(id)),
            distance,
            id,
        ))
    };
    let mut ranked: Vec<_> = map.fortress_ids().filter_map(rank).collect();
    ranked.sort();
    let any_supplied = ranked.first().is_some_and(|first| !first.0);
    ranked.into_iter().filter(|it| !(any_supplied && it.0)).map(|it| it.3).collect()
}

/// Whether `points` of the force, with its equipment, could blockade and breach the place.
pub(super) fn can_take(council: &Council, force: &Force, points: Points, fortress: FortressId) -> bool {
    let board = &council.view.board;
    let place = board.map.fortress(fortress);
    siege::Works::of(&[force]).can_breach(place.class, &board.tables)
        && siege::investment(points, defenders(council, fortress), &board.tables).is_some()
        && council.enemy_strength(place.hex) <= points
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
        let objective = council.objective_of(force);
        let is_scouting = light_troops::of(council).is_some_and(|it| it.id() == force.id())
            && council.view.date.season() != Season::Winter;
        let task = if is_scouting {
            light_troops::route(council, force).map(|route| marching(force, route))
        } else {
            works::repairs(council, force).or_else(|| advance(council, force, objective?))
        };
        orders.push((force.id(), task.unwrap_or_else(|| stand_down(council, force))));
    }
    orders.extend(shipping::sail(council));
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
    let goes_on = is_able && nerve_holds(council, force, target);
    let orders = goes_on.then(|| match council.route(force, |hex| hex == target) {
        Some(route) => shipping::by_barge(council, force, &route)
            .or_else(|| Some(works::siege_orders(council, force, objective, route))),
        None => shipping::by_sea(council, force, target),
    });
    let orders = orders.flatten();
    if orders.is_none() {
        council.give_up_objective(force);
    }
    orders
}

/// An army rolls only when a stronger one is near it.
fn nerve_holds(council: &mut Council, force: &Force, target: Hex) -> bool {
    let Some(enemy) = council.danger_to(force) else { return true };
    let ours = council.strength_with(force);
    let theirs = council.enemy_strength(enemy);
    let mut modifiers = council.appetite(force, ours, theirs);
    modifiers.add_each(
        Cause::SiegeAtStake,
        council.table().siege_at_stake,
        council.siege_of(force).is_some().into(),
    );
    council.dares(force, Deliberation::Advance(target), modifiers)
}
