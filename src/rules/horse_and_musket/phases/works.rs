//! The start of phase 11: what engineers have done with their week, and troops that give themselves up.

use super::{
    super::{
        events::{Capitulation, Event, Work},
        orders::Order,
        pieces::{Equipment, ForceId},
        world::Theatre,
    },
    battle::surrender,
};

pub fn lay_down_arms(mut t: Theatre) {
    for id in t.ids() {
        if t.force(id).orders.order != Order::Surrender {
            continue;
        }
        let is_willing = |other: ForceId| t.force(other).orders.order != Order::Surrender;
        let mut captors = t.present(&t.in_the_open(t.hex(id))).into_iter();
        let is_captor =
            |&other: &ForceId| t.war.are_hostile(other.country(), id.country()) && t.has_troops(other);
        if let Some(captor) = captors.find(|other| is_captor(other) && is_willing(*other)) {
            surrender(&mut t, &[id], captor, Capitulation::Ordered);
        }
    }
}

pub fn engineer(mut t: Theatre) {
    // Judged by the bridges as the week left them, so that it does not matter who works first.
    let war = t.war.clone();
    for id in t.ids() {
        let force = t.snapshot(id);
        let (hex, order) = (force.hex(), force.orders.order);
        let has_held = !force.march.has_moved() && !force.march.halted && force.orders.route.is_empty();
        let is_shut_in = || force.post.inside_walls && t.enemy_troops(id.country()).contains_key(&hex);
        let is_at_work =
            order.is_engineering() && has_held && !is_shut_in() && force.has(Equipment::Engineers);
        let weeks = if is_at_work { force.condition.weeks_at_work.saturating_add(1) } else { 0 };
        t.force_mut(id).condition.weeks_at_work = weeks;
        let far_bank =
            force.orders.bridge.filter(|&far| war.is_broken(hex, far) == (order == Order::RebuildBridge));
        let work = match (order, far_bank) {
            _ if !is_at_work => continue,
            (Order::Entrench, _) => Some(Work::Entrenched),
            (Order::BreakBridge, Some(far)) => Some(Work::BridgeBroken(far)),
            (_, Some(far)) if weeks < t.board.tables.march.weeks_to_rebuild => Some(Work::Rebuilding(far)),
            (_, far) => far.map(Work::BridgeRebuilt),
        };
        if !matches!(work, Some(Work::Rebuilding(_))) {
            let mut force = t.force_mut(id);
            force.orders.halt();
            force.condition.weeks_at_work = 0;
        }
        let Some(work) = work else { continue };
        let event = Event::Worked { force: t.party(id), work };
        match work {
            Work::BridgeBroken(far) | Work::BridgeRebuilt(far) => {
                t.war.set_broken(hex, far, matches!(work, Work::BridgeBroken(_)));
                t.proclaim(hex, event);
            }
            Work::Entrenched | Work::Rebuilding(_) => {
                t.force_mut(id).condition.is_entrenched |= work == Work::Entrenched;
                t.tell(hex, &[id.country()], event);
            }
        }
    }
}
