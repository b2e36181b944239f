//! How the computer's `book` level defends its land, in phases 3 and 6.

use std::collections::BTreeMap;

use super::appreciation::{is_at_liberty, is_shut_in, marching};
use super::{garrisons, shipping};
use crate::map::{FortressId, Hex};
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::events::ComputerRollSubject;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::ComputerDecisionInputs;
use crate::rules::bailey::orders::{ForceOrders, Order, OrderSheet, RationLevel};
use crate::rules::bailey::pieces::{Force, ForceId, ForceKind};
use crate::rules::bailey::roll::ModifierCause;

pub fn deploy_defence(council: &mut ComputerDecisionInputs) -> OrderSheet {
    council.memory.busy.clear();
    council.memory.attacking.clear();
    let (transfers, working_copy) = garrisons::regroup(council);
    let mut sheet = OrderSheet { transfers, ..OrderSheet::default() };
    for force in &working_copy.forces {
        let mut orders = deploy(council, force);
        orders.rations = if is_shut_in(council.view, force) { RationLevel::Half } else { RationLevel::Full };
        if orders != force.orders {
            sheet.orders.push((force.id(), orders));
        }
    }
    sheet
}

/// Chooses a force's orders in phase 3. A force that gets no route here stays free to march in a later phase.
fn deploy(council: &mut ComputerDecisionInputs, force: &Force) -> ForceOrders {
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
        modifiers.add(ModifierCause::SiegeAtStake, council.table().siege_at_stake);
        if season != Season::Winter
            || council.rolls_to_act(force, ComputerRollSubject::PressSiege(force.hex()), modifiers)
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

/// The hex of each enemy army in the alliance's provinces, with the fortress of the province that it is in.
pub(super) fn invaders(council: &ComputerDecisionInputs) -> Vec<(Hex, FortressId)> {
    let view = council.view;
    let armies = council.enemies_afield().filter(|sighting| sighting.kind == ForceKind::Army);
    let threats = armies.filter_map(|sighting| Some((sighting.hex, view.board.province(sighting.hex)?)));
    let mut threats: Vec<_> =
        threats.filter(|&(_, fortress)| view.war.is_friendly(fortress, council.country)).collect();
    threats.dedup();
    threats
}

/// Rolls to send an army to the country's nearest threatened fortress, if that is over a week away but still in
/// reach. Returns the route.
fn cover(council: &mut ComputerDecisionInputs, force: &Force) -> Option<Vec<Hex>> {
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
    let mut modifiers = council.battle_modifiers(force, force.points(), council.enemy_strength(enemy));
    council.add_stake(&mut modifiers, fortress);
    council.rolls_to_act(force, ComputerRollSubject::Cover(hex_of(fortress)), modifiers).then_some(route)
}

pub fn react_in_defence(council: &mut ComputerDecisionInputs) -> Vec<(ForceId, ForceOrders)> {
    let mut orders: Vec<_> =
        council.field_forces().into_iter().filter_map(|force| break_out(council, force)).collect();
    // Armies already sent against a hex count towards the odds when the next army rolls to join them.
    let mut sent: Vec<(Hex, Points)> = Vec::new();
    for force in council.free_forces() {
        if !council.is_army(force) {
            continue;
        }
        let Some((route, fortress)) = invader_in_reach(council, force) else { continue };
        let hex = route.last().copied().unwrap_or(force.hex());
        let others: Points =
            sent.iter().filter(|(target, _)| *target == hex).map(|(_, points)| *points).sum();
        let mut modifiers =
            council.battle_modifiers(force, force.points() + others, council.enemy_strength(hex));
        let is_relief = council.view.board.map.fortress(fortress).hex == hex;
        if is_relief {
            council.add_stake(&mut modifiers, fortress);
        }
        let about =
            if is_relief { ComputerRollSubject::Relieve(hex) } else { ComputerRollSubject::Intercept(hex) };
        if council.rolls_to_act(force, about, modifiers) {
            council.memory.busy.push(force.id());
            sent.push((hex, force.points()));
            council.memory.attacking.push(hex);
            orders.push((force.id(), marching(force, route)));
        }
    }
    orders
}

/// Rolls to see whether an army shut in a fortress makes a sortie against the enemy outside.
fn break_out(council: &mut ComputerDecisionInputs, force: &Force) -> Option<(ForceId, ForceOrders)> {
    let view = council.view;
    let hex = force.hex();
    let is_able = council.is_army(force)
        && force.condition.compulsion.is_none()
        && !force.march.has_moved()
        && !force.march.in_contact;
    if !is_able || !is_shut_in(view, force) {
        return None;
    }
    let modifiers = council.battle_modifiers(force, force.points(), council.enemy_strength(hex));
    if !council.rolls_to_act(force, ComputerRollSubject::BreakOut, modifiers) {
        return None;
    }
    council.memory.attacking.push(hex);
    Some((force.id(), ForceOrders { order: Order::Sortie, ..marching(force, Vec::new()) }))
}

/// The route to the nearest invader that an army can reach this week, or to a siege that it can relieve in time,
/// with the fortress at risk.
fn invader_in_reach(council: &ComputerDecisionInputs, force: &Force) -> Option<(Vec<Hex>, FortressId)> {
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

/// Rolls once for each hex in which a player has armies with an Intercept order, on their joint strength. Returns
/// routes to the nearest enemy for the armies that succeed.
pub fn intercept_as_ordered(council: &mut ComputerDecisionInputs) -> Vec<(ForceId, Vec<Hex>)> {
    let mut stacks = BTreeMap::<Hex, Vec<&Force>>::new();
    for force in council.free_forces().into_iter().filter(|force| force.orders.order == Order::Intercept) {
        stacks.entry(force.hex()).or_default().push(force);
    }
    let mut routes = Vec::new();
    for armies in stacks.values() {
        let Some((hex, marches)) = joint_march_on_an_enemy(council, armies) else { continue };
        let points = armies.iter().map(|army| army.points()).sum();
        let modifiers = council.battle_modifiers(armies[0], points, council.enemy_strength(hex));
        if council.rolls_to_act(armies[0], ComputerRollSubject::Intercept(hex), modifiers) {
            routes.extend(armies.iter().map(|army| army.id()).zip(marches));
        }
    }
    routes
}

/// The hex of the nearest enemy and each army's route to it, if they can all get there this week.
fn joint_march_on_an_enemy(
    council: &ComputerDecisionInputs,
    armies: &[&Force],
) -> Option<(Hex, Vec<Vec<Hex>>)> {
    let enemies: Vec<_> =
        council.enemies_afield().map(|it| it.hex).filter(|&hex| hex != armies[0].hex()).collect();
    let target = *council.route(armies[0], |hex| enemies.contains(&hex))?.last()?;
    let this_weeks_march = |army: &&Force| {
        council.route(army, |hex| hex == target).filter(|route| council.weeks_to_march(army, route) == 1)
    };
    Some((target, armies.iter().map(this_weeks_march).collect::<Option<_>>()?))
}
