//! Phase 6. Computer armies that have not marched may intercept an invader or relieve a siege.

use bevy_ecs::prelude::*;

use super::super::npc::{self, book};

pub fn react(world: &mut World) {
    npc::give_marching_orders(world, book::react_in_defence);
}
