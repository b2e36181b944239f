//! Phase 3. Computer countries write their order sheets: garrisons, cover and winter quarters.

use bevy_ecs::prelude::*;

use crate::rules::bailey::npc::{self, book};
use crate::rules::bailey::world::Staffs;

pub fn deploy(world: &mut World) {
    for (country, sheet) in npc::consult(world, book::deploy_defence) {
        world.resource_mut::<Staffs>()[country].sheet = sheet;
    }
    npc::tricks::write_sheets(world);
    npc::general::deploy_defence(world);
}
