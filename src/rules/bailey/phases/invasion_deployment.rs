//! Phase 7. Computer countries decide whether to invade and where, and gather their armies.

use bevy_ecs::prelude::*;

use crate::rules::bailey::npc::{self, book};

pub fn deploy(world: &mut World) {
    npc::give_marching_orders(world, book::deploy_invasion);
    npc::general::deploy_invasion(world);
}
