//! How the computer's `book` level uses its engineers and conducts a siege.

use crate::map::{FortressId, Hex};
use crate::rules::bailey::board::Temperament;
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::npc::ComputerDecisionInputs;
use crate::rules::bailey::orders::{ForceOrders, Order, SurrenderTerms};
use crate::rules::bailey::pieces::{Equipment, Force};

fn job(force: &Force, order: Order, bridge: Option<Hex>) -> Option<ForceOrders> {
    force.has(Equipment::Engineers).then(|| ForceOrders {
        route: Vec::new(),
        order,
        bridge,
        ..force.orders.clone()
    })
}

/// Orders to rebuild a broken bridge beside the force, unless it is besieging or a stronger enemy is near.
pub(super) fn repairs(council: &ComputerDecisionInputs, force: &Force) -> Option<ForceOrders> {
    let view = council.view;
    let far_bank = view.war.bridges_at(&view.board, force.hex(), true).next()?;
    let is_free = council.danger_to(force).is_none() && council.siege_of(force).is_none();
    job(force, Order::RebuildBridge, Some(far_bank)).filter(|_| is_free)
}

/// Orders for a force that awaits a stronger enemy: break a bridge in the enemy's path, or else entrench.
pub(super) fn defences(council: &ComputerDecisionInputs, force: &Force) -> Option<ForceOrders> {
    let view = council.view;
    let hex = force.hex();
    let enemy = council.danger_to(force)?;
    match view.war.bridges_at(&view.board, hex, false).find(|far| far.distance(enemy) < hex.distance(enemy)) {
        Some(far_bank) => job(force, Order::BreakBridge, Some(far_bank)),
        None => job(force, Order::Entrench, None).filter(|_| !force.condition.is_entrenched),
    }
}

/// Orders to besiege a fortress. A bold country storms a breach, as does any with a stronger enemy near. A cautious
/// country offers the honours of war, as does any in winter.
pub(super) fn siege_orders(
    council: &ComputerDecisionInputs,
    force: &Force,
    fortress: FortressId,
    route: Vec<Hex>,
) -> ForceOrders {
    let view = council.view;
    let board = &council.view.board;
    let temperament = board.country(council.country).temperament;
    let is_breached = view.war.is_breached(board, fortress);
    let storms = is_breached && (temperament == Temperament::Bold || council.danger_to(force).is_some());
    let is_generous = temperament == Temperament::Cautious || view.date.season() == Season::Winter;
    ForceOrders {
        route,
        order: if storms { Order::Storm } else { Order::Besiege },
        terms: if is_generous { SurrenderTerms::Honours } else { SurrenderTerms::Prisoners },
        vessel: None,
        ..force.orders.clone()
    }
}
