//! Phase 4. The order sheets take effect: forces split and merge, and receive their orders.

use bevy_ecs::prelude::*;

use super::computer;
use crate::map::Hex;
use crate::rules::bailey::board::War;
use crate::rules::bailey::events::{Event, ForceNamedInEvent};
use crate::rules::bailey::orders::{OrderSheet, Refusal, WorkingCopyOfForces};
use crate::rules::bailey::world::{self, BoardResource, CountryStates};

pub fn regroup(world: &mut World) {
    for country in world.resource::<BoardResource>().country_ids() {
        let sheet = std::mem::take(&mut world.resource_mut::<CountryStates>()[country].sheet);
        if sheet == OrderSheet::default() {
            continue;
        }
        let side = world.resource::<War>().side_of(country);
        match world::rearrange_forces(world, country, |working_copy| carry_out(working_copy, &sheet)) {
            Ok(events) => {
                for (hex, event) in events {
                    world::record(world, Some(hex), side, event);
                }
            }
            Err(refusal) => computer::record_refusal(world, country, &refusal),
        }
    }
}

fn carry_out(
    working_copy: &mut WorkingCopyOfForces,
    sheet: &OrderSheet,
) -> Result<Vec<(Hex, Event)>, Refusal> {
    let mut events = Vec::new();
    for transfer in &sheet.transfers {
        let giver = working_copy.force(transfer.from)?;
        let from = ForceNamedInEvent::of(giver, working_copy.board);
        let points = giver
            .troops
            .0
            .iter()
            .filter(|unit| transfer.units.contains(&unit.name))
            .map(|unit| unit.points)
            .sum();
        let taker = working_copy.transfer(transfer)?;
        let taker = working_copy.force(taker)?;
        let equipment = transfer.equipment.clone();
        let commanders = transfer.commanders.clone();
        events.push((
            taker.hex(),
            Event::Regrouped {
                from,
                to: ForceNamedInEvent::of(taker, working_copy.board),
                points,
                equipment,
                commanders,
                ships: transfer.ships,
            },
        ));
    }
    working_copy.give(&sheet.orders)?;
    Ok(events)
}
