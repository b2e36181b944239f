//! Phase 8. Invading computer armies that have not marched advance, besiege or fall back.

use bevy_ecs::prelude::*;

use crate::rules::bailey::npc::{self, book};

pub fn react(world: &mut World) {
    npc::give_marching_orders(world, book::react_in_invasion);
    npc::general::react_in_invasion(world);
}
