//! Phase 6. Armies that have not marched may intercept an invader or relieve a siege.

use std::collections::BTreeSet;
use std::convert::Infallible;

use bevy_ecs::prelude::*;

use super::computer::{self, generals};
use crate::rules::bailey::npc::book;
use crate::rules::bailey::orders::{ForceOrders, Order};
use crate::rules::bailey::pieces::ForceIdentity;
use crate::rules::bailey::world;

pub fn react(world: &mut World) {
    computer::give_book_orders(world, book::react_in_defence);
    generals::react_in_defence(world);
}

/// Rolls on the computer's table for each player's army with an Intercept order, and gives a route to any that
/// succeeds.
pub fn intercept(world: &mut World) {
    let mut forces = world.query::<(&ForceIdentity, &ForceOrders)>();
    let waiting = forces.iter(world).filter(|(_, orders)| orders.order == Order::Intercept);
    for country in waiting.map(|(banner, _)| banner.id.country()).collect::<BTreeSet<_>>() {
        let routes = computer::convene(world, country, book::intercept_as_ordered);
        let Ok(()) = world::rearrange_forces::<_, Infallible>(world, country, |working_copy| {
            for force in &mut working_copy.forces {
                if let Some((_, route)) = routes.iter().find(|(id, _)| *id == force.id()) {
                    force.orders.route.extend(route);
                }
            }
            Ok(())
        });
    }
}
