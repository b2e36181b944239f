//! The start of phase 11: troops that are ordered to give themselves up.

use super::battle::surrender;
use crate::rules::bailey::events::FieldSurrenderReason;
use crate::rules::bailey::orders::Order;
use crate::rules::bailey::pieces::ForceId;
use crate::rules::bailey::world::PhaseContext;

pub fn lay_down_arms(mut t: PhaseContext) {
    for id in t.ids() {
        if t.force(id).orders.order != Order::Surrender {
            continue;
        }
        let fights_on = |other: ForceId| t.force(other).orders.order != Order::Surrender;
        let mut captors = t.present(&t.in_the_open(t.hex(id))).into_iter();
        let is_captor =
            |&other: &ForceId| t.war.are_hostile(other.country(), id.country()) && t.has_troops(other);
        if let Some(captor) = captors.find(|other| is_captor(other) && fights_on(*other)) {
            surrender(&mut t, &[id], captor, FieldSurrenderReason::Ordered);
        }
    }
}
