//! Phase 1. The sheets were checked as they were handed in; from here on nothing can be added to them.

use bevy_ecs::prelude::*;

use crate::campaign::Dice;
use crate::rules::bailey::world::Cursor;

pub fn open_the_week(mut cursor: ResMut<Cursor>, mut dice: ResMut<Dice>) {
    cursor.moment = 0;
    dice.begin_turn(cursor.date.0);
}
