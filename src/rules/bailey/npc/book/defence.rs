//! Phases 3 and 6 by the book.

use super::appreciation::{is_at_liberty, is_shut_in, marching};
use super::{garrisons, shipping};
use crate::map::{FortressId, Hex};
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::events::Deliberation;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::Council;
use crate::rules::bailey::orders::{Order, OrderSheet, Orders, Rations};
use crate::rules::bailey::pieces::{Force, ForceId, Kind};
use crate::rules::bailey::roll::Cause;

pub fn deploy_defence(council: &mut Council) -> OrderSheet {
    council.memory.busy.clear();
    council.memory.attacking.clear();
    let (transfers, muster) = garrisons::regroup(council);
    let mut sheet = OrderSheet { transfers, ..OrderSheet::default() };
    for force in &muster.forces {
        let mut orders = deploy(council, force);
        orders.rations = if is_shut_in(council.view, force) { Rations::Half } else { Rations::Full };
        if orders != force.orders {
            sheet.orders.push((force.id(), orders));
        }
    }
    sheet
}

/// A force that is given no route here is held back for the later phases.
fn deploy(council: &mut Council, force: &Force) -> Orders {
    if force.post.aboard.is_some() {
        return shipping::keep_afloat(council, force);
    }
    if force.banner.is_garrison || force.craft.is_vessel() || !is_at_liberty(council.view, force) {
        return marching(force, Vec::new());
    }
    if force.orders.is_due(Order::RebuildBridge) && council.danger_to(force).is_none() {
        council.memory.busy.push(force.id());
        return force.orders.clone();
    }
    let season = council.view.date.season();
    if council.siege_of(force).is_some() {
        let mut modifiers = council.temperament();
        modifiers.add(Cause::SiegeAtStake, council.table().siege_at_stake);
        if season != Season::Winter || council.dares(force, Deliberation::PressSiege(force.hex()), modifiers)
        {
            return force.orders.clone();
        }
    }
    if force.orders.besieges() && council.siege_of(force).is_none() {
        council.give_up_objective(force);
    }
    let route =
        if season == Season::Winter { Some(council.route_to_quarters(force)) } else { cover(council, force) };
    if route.as_ref().is_some_and(|route| !route.is_empty()) {
        council.memory.busy.push(force.id());
    }
    marching(force, route.unwrap_or_default())
}

/// Each enemy army in its provinces, with the fortress that it threatens.
pub(super) fn invaders(council: &Council) -> Vec<(Hex, FortressId)> {
    let view = council.view;
    let armies = council.enemies_afield().filter(|sighting| sighting.kind == Kind::Army);
    let threats = armies.filter_map(|sighting| Some((sighting.hex, view.board.province(sighting.hex)?)));
    let mut threats: Vec<_> =
        threats.filter(|&(_, fortress)| view.war.is_friendly(fortress, council.country)).collect();
    threats.dedup();
    threats
}

/// The route to the nearest threatened fortress of its own, if the army is too far off to intercept.
fn cover(council: &mut Council, force: &Force) -> Option<Vec<Hex>> {
    let view = council.view;
    let hex_of = |fortress| view.board.map.fortress(fortress).hex;
    let mut threats = invaders(council);
    threats.retain(|&(enemy, fortress)| {
        view.war.fortress(fortress).holder == council.country && enemy != hex_of(fortress)
    });
    if threats.is_empty() || !council.is_army(force) {
        return None;
    }
    let route = council.route(force, |hex| threats.iter().any(|&(_, fortress)| hex_of(fortress) == hex))?;
    let &(enemy, fortress) =
        threats.iter().find(|&&(_, fortress)| Some(&hex_of(fortress)) == route.last())?;
    if !(2..=council.table().relief_weeks.into()).contains(&council.weeks_to_march(force, &route)) {
        return None;
    }
    let mut modifiers = council.appetite(force, force.points(), council.enemy_strength(enemy));
    council.add_stake(&mut modifiers, fortress);
    council.dares(force, Deliberation::Cover(hex_of(fortress)), modifiers).then_some(route)
}

pub fn react_in_defence(council: &mut Council) -> Vec<(ForceId, Orders)> {
    let mut orders: Vec<_> =
        council.field_forces().into_iter().filter_map(|force| break_out(council, force)).collect();
    // Armies already sent count towards the odds of the next.
    let mut sent: Vec<(Hex, Points)> = Vec::new();
    for force in council.free_forces() {
        let Some((route, fortress)) = council.is_army(force).then(|| quarry(council, force)).flatten() else {
            continue;
        };
        let hex = route.last().copied().unwrap_or(force.hex());
        let others: Points =
            sent.iter().filter(|(target, _)| *target == hex).map(|(_, points)| *points).sum();
        let mut modifiers = council.appetite(force, force.points() + others, council.enemy_strength(hex));
        let is_relief = council.view.board.map.fortress(fortress).hex == hex;
        if is_relief {
            council.add_stake(&mut modifiers, fortress);
        }
        let about = if is_relief { Deliberation::Relieve(hex) } else { Deliberation::Intercept(hex) };
        if council.dares(force, about, modifiers) {
            council.memory.busy.push(force.id());
            sent.push((hex, force.points()));
            council.memory.attacking.push(hex);
            orders.push((force.id(), marching(force, route)));
        }
    }
    orders
}

/// An army with the enemy at the gates may sally out.
fn break_out(council: &mut Council, force: &Force) -> Option<(ForceId, Orders)> {
    let view = council.view;
    let hex = force.hex();
    let is_able = council.is_army(force)
        && force.condition.compulsion.is_none()
        && !force.march.has_moved()
        && !force.march.in_contact;
    if !is_able || !is_shut_in(view, force) {
        return None;
    }
    let modifiers = council.appetite(force, force.points(), council.enemy_strength(hex));
    council.dares(force, Deliberation::BreakOut, modifiers).then(|| {
        council.memory.attacking.push(hex);
        (force.id(), Orders { order: Order::Sortie, ..marching(force, Vec::new()) })
    })
}

/// The route to the nearest invader that it can reach this week, or to a siege that it can reach in time.
fn quarry(council: &Council, force: &Force) -> Option<(Vec<Hex>, FortressId)> {
    let view = council.view;
    let is_besieging = force.orders.besieges();
    let in_reach = |(hex, fortress): (Hex, FortressId)| {
        let is_siege = view.board.map.fortress(fortress).hex == hex;
        // Only a capital calls an army away from its own siege.
        if hex == force.hex() || (is_besieging && !(is_siege && view.board.is_capital(fortress))) {
            return None;
        }
        let route = council.route(force, |other| other == hex)?;
        let weeks = council.weeks_to_march(force, &route);
        (weeks <= if is_siege { council.table().relief_weeks.into() } else { 1 }).then_some((route, fortress))
    };
    invaders(council).into_iter().filter_map(in_reach).min_by_key(|(route, _)| route.len())
}

/// For a player's armies that are ordered to intercept: the route to the nearest enemy in sight that each can reach.
pub fn intercept_as_ordered(council: &mut Council) -> Vec<(ForceId, Vec<Hex>)> {
    let mut routes = Vec::new();
    for force in council.free_forces().into_iter().filter(|force| force.orders.order == Order::Intercept) {
        let enemies: Vec<_> =
            council.enemies_afield().map(|it| it.hex).filter(|&hex| hex != force.hex()).collect();
        let route = council
            .route(force, |hex| enemies.contains(&hex))
            .filter(|it| council.weeks_to_march(force, it) == 1);
        let Some((hex, route)) = route.and_then(|route| Some((*route.last()?, route))) else { continue };
        let modifiers = council.appetite(force, force.points(), council.enemy_strength(hex));
        if council.dares(force, Deliberation::Intercept(hex), modifiers) {
            routes.push((force.id(), route));
        }
    }
    routes
}
