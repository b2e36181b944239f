//! Phase 3. Computer countries write their order sheets: garrisons, cover and winter quarters.

use bevy_ecs::prelude::*;

use super::computer::{self, generals};
use crate::rules::bailey::npc::{book, tricks};
use crate::rules::bailey::world::CountryStates;

pub fn deploy(world: &mut World) {
    for (country, sheet) in computer::consult_book_countries(world, book::deploy_defence) {
        world.resource_mut::<CountryStates>()[country].sheet = sheet;
    }
    for trick in tricks::LEVELS {
        for country in computer::seated(world, trick) {
            let sheet = computer::convene(world, country, |council| tricks::write_sheet(council, trick));
            world.resource_mut::<CountryStates>()[country].sheet = sheet;
        }
    }
    generals::deploy_defence(world);
}
