//! The book's engineers, and its conduct of a siege.

use crate::map::{FortressId, Hex};
use crate::rules::bailey::board::Temperament;
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::npc::Council;
use crate::rules::bailey::orders::{Order, Orders, Terms};
use crate::rules::bailey::pieces::{Equipment, Force};

fn job(force: &Force, order: Order, bridge: Option<Hex>) -> Option<Orders> {
    force.has(Equipment::Engineers).then(|| Orders { route: Vec::new(), order, bridge, ..force.orders })
}

/// A broken bridge beside it is mended before anything else, unless a stronger enemy is near.
pub(super) fn repairs(council: &Council, force: &Force) -> Option<Orders> {
    let view = council.view;
    let far_bank = view.war.bridges_at(&view.board, force.hex(), true).next()?;
    let is_free = council.danger_to(force).is_none() && council.siege_of(force).is_none();
    job(force, Order::RebuildBridge, Some(far_bank)).filter(|_| is_free)
}

/// For a force that is staying where it is, with a stronger enemy near.
pub(super) fn defences(council: &Council, force: &Force) -> Option<Orders> {
    let view = council.view;
    let hex = force.hex();
    let enemy = council.danger_to(force)?;
    match view.war.bridges_at(&view.board, hex, false).find(|far| far.distance(enemy) < hex.distance(enemy)) {
        Some(far_bank) => job(force, Order::BreakBridge, Some(far_bank)),
        None => job(force, Order::Entrench, None).filter(|_| !force.condition.is_entrenched),
    }
}

/// The bold storm a breach, and so does anyone with a stronger enemy near. The cautious offer honours, as all do in winter.
pub(super) fn siege_orders(
    council: &Council,
    force: &Force,
    fortress: FortressId,
    route: Vec<Hex>,
) -> Orders {
    let view = council.view;
    let board = &council.view.board;
    let temperament = board.country(council.country).temperament;
    let is_breached = view.war.is_breached(board, fortress);
    let storms = is_breached && (temperament == Temperament::Bold || council.danger_to(force).is_some());
    let is_generous = temperament == Temperament::Cautious || view.date.season() == Season::Winter;
    Orders {
        route,
        order: if storms { Order::Storm } else { Order::Besiege },
        terms: if is_generous { Terms::Honours } else { Terms::Prisoners },
        vessel: None,
        ..force.orders
    }
}
