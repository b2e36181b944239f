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
        match world::remuster(world, country, |muster| carry_out(muster, &sheet)) {
            Ok(events) => {
                for (hex, event) in events {
                    world::record(world, Some(hex), side, event);
                }
            }
            Err(refusal) => computer::record_refusal(world, country, &refusal),
        }
    }
}

fn carry_out(muster: &mut WorkingCopyOfForces, sheet: &OrderSheet) -> Result<Vec<(Hex, Event)>, Refusal> {
    let mut events = Vec::new();
    for transfer in &sheet.transfers {
        let giver = muster.force(transfer.from)?;
        let from = ForceNamedInEvent::of(giver, muster.board);
        let points = giver
            .troops
            .0
            .iter()
            .filter(|unit| transfer.units.contains(&unit.name))
            .map(|unit| unit.points)
            .sum();
        let taker = muster.transfer(transfer)?;
        let taker = muster.force(taker)?;
        let equipment = transfer.equipment.clone();
        let commanders = transfer.commanders.clone();
        events.push((
            taker.hex(),
            Event::Regrouped {
                from,
                to: ForceNamedInEvent::of(taker, muster.board),
                points,
                equipment,
                commanders,
                ships: transfer.ships,
            },
        ));
    }
    muster.give(&sheet.orders)?;
    Ok(events)
}
