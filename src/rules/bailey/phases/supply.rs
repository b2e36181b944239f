//! Phase 12. Each force is fed by a supply line, by foraging, from its supply trains or from its fortress's stores.

use bevy_ecs::entity::Entity;

use crate::map::{FortressId, Hex};
use crate::rules::bailey::events::{Event, FoodSource};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{Equipment, ForceId, SupplyState};
use crate::rules::bailey::reckoning::supply::{self, ForcesAffectingSupply, HexesInSupply, SupplySource};
use crate::rules::bailey::world::PhaseContext;

pub fn feed(mut t: PhaseContext) {
    let board = t.board.clone();
    let mut stacks = t.stacks();
    for id in t.ids().into_iter().filter(|&id| t.force(id).post.aboard.is_some()) {
        stacks.entry(t.hex(id)).or_default().push(id);
    }
    for country in board.country_ids() {
        let is_first_of_its_side =
            board.country_ids().find(|&other| t.war.are_allied(other, country)) == Some(country);
        if !is_first_of_its_side {
            continue;
        }
        let traffic = t.traffic(country);
        let lines = supply::lines(&board, &t.war, country, &traffic);
        for (&hex, stack) in &stacks {
            let side: Vec<_> =
                stack.iter().copied().filter(|id| t.war.are_allied(id.country(), country)).collect();
            if !side.is_empty() {
                feed_side(&mut t, hex, &side, &lines, &traffic);
            }
        }
    }
}

fn feed_side(
    t: &mut PhaseContext,
    hex: Hex,
    side: &[ForceId],
    lines: &HexesInSupply,
    traffic: &ForcesAffectingSupply,
) {
    let besieged = t.war.besieged_fortress(&t.board, hex);
    let (shut_in, free): (Vec<_>, Vec<_>) =
        side.iter().partition(|&&id| besieged.is_some() && t.force(id).post.inside_walls);
    let source = lines.source(hex);
    load_trains(t, side, |id| source.is_some() && free.contains(&id));
    if t.board.map.is_coast(hex) && !traffic.is_blockaded(hex) {
        for &id in &shut_in {
            set_state(t, id, SupplyState::Full, FoodSource::Sea);
        }
    } else if !shut_in.is_empty() {
        eat(t, &shut_in, besieged);
    }
    let is_alone = side.iter().filter(|&&id| t.has_troops(id)).count() <= 1;
    let mut unsupplied = Vec::new();
    for id in free {
        let forages = supply::can_forage(t.points(id), is_alone, t.cursor.date.season(), &t.board.tables);
        match source {
            Some((from, SupplySource::Fortress)) => {
                set_state(t, id, SupplyState::Full, FoodSource::Line { from })
            }
            Some((from, SupplySource::Flotilla)) => {
                set_state(t, id, SupplyState::Full, FoodSource::Flotilla { from })
            }
            Some((from, SupplySource::Fleet)) => {
                set_state(t, id, SupplyState::Full, FoodSource::Fleet { from })
            }
            None if forages && !t.board.map.is_sea(hex) && t.has_troops(id) => {
                set_state(t, id, SupplyState::Full, FoodSource::Land)
            }
            None => unsupplied.push(id),
        }
    }
    eat(t, &unsupplied, None);
}

fn trains(t: &PhaseContext, id: ForceId) -> Vec<Entity> {
    let is_train =
        |&piece: &Entity| t.pieces.get(piece).is_ok_and(|piece| piece.kind == Equipment::SupplyTrain);
    t.force(id).baggage.0.iter().copied().filter(is_train).collect()
}

/// Refills the supply trains of forces that have a supply line, up to the limit on one alliance's food in a hex.
fn load_trains(t: &mut PhaseContext, side: &[ForceId], has_line: impl Fn(ForceId) -> bool) {
    let capacity = t.board.tables.supply.train;
    let mut allowed = capacity * t.board.tables.supply.most_trains.into();
    for id in t.present(side) {
        for train in trains(t, id) {
            if let Ok(mut train) = t.pieces.get_mut(train) {
                train.stores = allowed.min(if has_line(id) { capacity } else { train.stores });
                allowed -= train.stores;
            }
        }
    }
}

/// Feeds forces that have no supply line: first from the stores of the fortress that they are besieged in, then
/// from their trains.
fn eat(t: &mut PhaseContext, unsupplied: &[ForceId], fortress: Option<FortressId>) {
    let stores = fortress.map_or(Points::ZERO, |id| t.war.fortress(id).stores);
    let food = stores + unsupplied.iter().flat_map(|&id| t.baggage(id)).map(|piece| piece.stores).sum();
    let need = unsupplied.iter().map(|&id| t.force(id).orders.rations.need(t.points(id))).sum();
    let (state, eaten) = supply::meal(t.total(unsupplied), need, food);
    if let Some(id) = fortress {
        t.war.fortress_mut(id).stores = stores.less(eaten);
    }
    let mut owed = eaten.less(stores);
    for train in unsupplied.iter().flat_map(|&id| trains(t, id)).collect::<Vec<_>>() {
        if let Ok(mut train) = t.pieces.get_mut(train) {
            let carried = train.stores;
            train.stores = carried.less(owed);
            owed = owed.less(carried);
        }
    }
    let left = food - eaten;
    let larder = if fortress.is_some() { FoodSource::Stores { left } } else { FoodSource::Trains { left } };
    for &id in unsupplied {
        set_state(t, id, state, larder);
    }
}

fn set_state(t: &mut PhaseContext, id: ForceId, best: SupplyState, larder: FoodSource) {
    let mut force = t.force_mut(id);
    let supply = best.max(force.orders.rations.supply());
    let cut_off = matches!(
        larder,
        FoodSource::Land | FoodSource::Trains { .. } | FoodSource::Stores { .. } | FoodSource::Sea
    );
    let has_changed = (force.condition.supply, force.condition.cut_off) != (supply, cut_off);
    force.condition.supply = supply;
    force.condition.cut_off = cut_off;
    let is_eating_reserves = matches!(larder, FoodSource::Trains { .. } | FoodSource::Stores { .. });
    if (has_changed || is_eating_reserves) && t.has_troops(id) {
        t.tell(t.hex(id), &[id.country()], Event::Fed { force: t.party(id), supply, larder });
    }
}

pub fn restock(mut t: PhaseContext) {
    let board = t.board.clone();
    let table = &board.tables.supply;
    for (place, fortress) in board.map.fortresses.iter().zip(&mut t.war.fortresses) {
        if fortress.siege.is_none() {
            let capacity = table.stores[place.class];
            fortress.stores = capacity.min(fortress.stores + capacity.share(table.restocking));
        }
    }
}
