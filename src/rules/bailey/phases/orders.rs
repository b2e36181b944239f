//! Phase 1. The week begins. The order sheets were checked when they were handed in, and can no longer be changed.

use bevy_ecs::prelude::*;

use crate::campaign::Dice;
use crate::rules::bailey::world::TurnCursor;

pub fn open_the_week(mut cursor: ResMut<TurnCursor>, mut dice: ResMut<Dice>) {
    cursor.moment = 0;
    dice.begin_turn(cursor.date.0);
}
