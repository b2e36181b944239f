//! Phase 6. Armies that have not marched may intercept an invader or relieve a siege.

use std::collections::BTreeSet;
use std::convert::Infallible;

use bevy_ecs::prelude::*;

use crate::rules::bailey::npc::{self, book};
use crate::rules::bailey::orders::{Order, Orders};
use crate::rules::bailey::pieces::Banner;
use crate::rules::bailey::world;

pub fn react(world: &mut World) {
    npc::give_marching_orders(world, book::react_in_defence);
    npc::general::react_in_defence(world);
}

/// Players' armies that are ordered to intercept roll on the computer's table.
pub fn intercept(world: &mut World) {
    let mut forces = world.query::<(&Banner, &Orders)>();
    let waiting = forces.iter(world).filter(|(_, orders)| orders.order == Order::Intercept);
    for country in waiting.map(|(banner, _)| banner.id.country()).collect::<BTreeSet<_>>() {
        let routes = npc::convene(world, country, book::intercept_as_ordered);
        let Ok(()) = world::remuster::<_, Infallible>(world, country, |muster| {
            for force in &mut muster.forces {
                force.orders.route.extend(
                    routes.iter().filter(|(id, _)| *id == force.banner.id).flat_map(|(_, route)| route),
                );
            }
            Ok(())
        });
    }
}
