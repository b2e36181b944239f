//! Phase 7. Computer countries decide whether to invade and where, and gather their armies.

use bevy_ecs::prelude::*;

use super::computer::{self, generals};
use crate::rules::bailey::npc::book;

pub fn deploy(world: &mut World) {
    computer::give_book_orders(world, book::deploy_invasion);
    generals::deploy_invasion(world);
}
