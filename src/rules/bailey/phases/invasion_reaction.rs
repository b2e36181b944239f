//! Phase 8. Invading computer armies that have not marched advance, besiege or fall back.

use bevy_ecs::prelude::*;

use super::computer::{self, generals};
use crate::rules::bailey::npc::book;

pub fn react(world: &mut World) {
    computer::give_book_orders(world, book::react_in_invasion);
    generals::react_in_invasion(world);
}
