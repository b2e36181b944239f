//! The start of phase 11: engineers entrench, break bridges and rebuild them.

use crate::rules::bailey::events::{EngineeringWork, Event};
use crate::rules::bailey::orders::Order;
use crate::rules::bailey::pieces::Equipment;
use crate::rules::bailey::world::PhaseContext;

pub fn finish_works(mut t: PhaseContext) {
    // Every job is checked against the bridges as they stood before any work, so that the order of the forces does
    // not matter.
    let war = t.war.clone();
    for id in t.ids() {
        let force = t.force(id);
        let hex = force.post.hex;
        let order = force.orders.order;
        let bridge = force.orders.bridge;
        let has_held = !force.march.has_moved() && !force.march.halted && force.orders.route.is_empty();
        let is_shut_in = || force.post.inside_walls && t.enemy_troops(id.country()).contains_key(&hex);
        let is_at_work =
            order.is_engineering() && has_held && !is_shut_in() && t.carries(id, Equipment::Engineers);
        let weeks = if is_at_work { force.condition.weeks_at_work.saturating_add(1) } else { 0 };
        t.force_mut(id).condition.weeks_at_work = weeks;
        let far_bank = bridge.filter(|&far| war.is_broken(hex, far) == (order == Order::RebuildBridge));
        let work = match (order, far_bank) {
            _ if !is_at_work => continue,
            (Order::Entrench, _) => Some(EngineeringWork::Entrenched),
            (Order::BreakBridge, Some(far)) => Some(EngineeringWork::BridgeBroken(far)),
            (_, Some(far)) if weeks < t.board.tables.march.weeks_to_rebuild => {
                Some(EngineeringWork::Rebuilding(far))
            }
            (_, far) => far.map(EngineeringWork::BridgeRebuilt),
        };
        if !matches!(work, Some(EngineeringWork::Rebuilding(_))) {
            let mut force = t.force_mut(id);
            force.orders.halt();
            force.condition.weeks_at_work = 0;
        }
        let Some(work) = work else { continue };
        let event = Event::Worked { force: t.party(id), work };
        match work {
            EngineeringWork::BridgeBroken(far) | EngineeringWork::BridgeRebuilt(far) => {
                t.war.set_broken(hex, far, matches!(work, EngineeringWork::BridgeBroken(_)));
                t.proclaim(hex, event);
            }
            EngineeringWork::Entrenched | EngineeringWork::Rebuilding(_) => {
                if work == EngineeringWork::Entrenched {
                    t.force_mut(id).condition.is_entrenched = true;
                }
                t.tell(hex, &[id.country()], event);
            }
        }
    }
}
