//! The dice of the Couriers rules.

use super::ids::TownId;
use super::{Context, town_hex};
use crate::rules::contest::Side;

/// What a die is rolled for. Saved campaigns depend on the order of the variants.
#[derive(Clone, Copy)]
pub(super) enum RollPurpose {
    Weather,
    Mud,
    Fatigue,
    Attrition,
    Forage,
    Wagons,
    Rest,
    Works,
    Report,
    Estimate,
    Lot,
    Spy,
    Guns,
    Loss,
    Luck,
    Pursuit,
    Brigades,
    Siege,
    Assault,
    Capitulation,
    Forwarding,
    Assembly,
    Passage,
    Sighting,
    Defeat,
    Wreck,
}

impl From<RollPurpose> for u16 {
    fn from(roll: RollPurpose) -> Self {
        roll as Self
    }
}

/// Rolls a D100 for an event that has a chance of `per_cent`, and returns whether the event happens.
pub(super) fn happens(
    context: &mut Context,
    per_cent: u32,
    roll: RollPurpose,
    side: Side,
    town: TownId,
) -> bool {
    let place = town_hex(&context.board, town);
    context.roll(100, roll, side, place) <= per_cent
}

/// Rolls a number from `least` to `most`, inclusive.
pub(super) fn roll_between(
    context: &mut Context,
    (least, most): (u32, u32),
    roll: RollPurpose,
    side: Side,
) -> u32 {
    least + context.die(most - least + 1, roll, side) - 1
}
