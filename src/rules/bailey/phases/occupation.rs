//! Under the house rule `peace`, at the week's end: invaded provinces raise militia, and ill-guarded conquests rise.

use std::convert::Infallible;

use bevy_ecs::prelude::*;

use super::{alliances, interphase};
use crate::campaign::CountryId;
use crate::map::{FortressId, Hex};
use crate::rules::bailey::board::War;
use crate::rules::bailey::events::Event;
use crate::rules::bailey::kinds::Experience;
use crate::rules::bailey::pieces::{Arm, ForceKind, TroopQualityClass};
use crate::rules::bailey::reckoning::levy::LevyItem;
use crate::rules::bailey::roll::RollPurpose;
use crate::rules::bailey::world::{self, BoardResource, CountryStates, PhaseContext};

pub fn resist(world: &mut World) {
    let board = world.resource::<BoardResource>().clone();
    if !board.tables.switches.peace {
        return;
    }
    for (country, id) in world.run_system_cached(call_out_the_people).expect("the world has every resource") {
        let place = board.map.fortress(id);
        let battalions = board.tables.peace.militia[place.class];
        let Ok(()) = world::rearrange_forces::<_, Infallible>(world, country, |working_copy| {
            for _ in 0..battalions {
                interphase::deliver_purchase(
                    working_copy,
                    LevyItem::of_class(Arm::Foot, TroopQualityClass::Militia),
                    id,
                    Experience::Raw,
                );
            }
            Ok(())
        });
        let points = board.tables.troops.full_strength.foot * battalions.into();
        world.resource_mut::<CountryStates>()[country].ledger.raised += points;
        let side = world.resource::<War>().side_of(country);
        if battalions > 0 {
            world::record(world, Some(place.hex), side, Event::MilitiaRaised { country, points });
        }
    }
}

/// Plays the risings, and returns each fortress that is to raise militia, with its country.
fn call_out_the_people(mut t: PhaseContext) -> Vec<(CountryId, FortressId)> {
    let board = t.board.clone();
    let year = t.cursor.date.year();
    let armies: Vec<_> = t
        .ids()
        .into_iter()
        .filter(|&id| t.kind(id) == ForceKind::Army)
        .map(|id| (id.country(), t.hex(id)))
        .collect();
    let mut called_out = Vec::new();
    for id in board.map.fortress_ids() {
        let owner = board.first_owner(id);
        let is_a_threat = |&(country, hex): &(CountryId, Hex)| {
            hex.is_within(board.tables.peace.militia_hexes.into(), board.map.fortress(id).hex)
                && t.war.are_hostile(country, owner)
                && board.province(hex).is_some_and(|province| board.first_owner(province) == owner)
        };
        let fortress = t.war.fortress(id);
        let is_ready =
            fortress.holder == owner && fortress.siege.is_none() && fortress.militia_year != Some(year);
        if (is_ready && armies.iter().any(is_a_threat)) || rises(&mut t, id) {
            t.war.fortress_mut(id).militia_year = Some(year);
            called_out.push((owner, id));
        }
    }
    called_out
}

/// Rolls for a conquered fortress with too small a garrison. If it rises, those few troops are turned out.
fn rises(t: &mut PhaseContext, id: FortressId) -> bool {
    let hex = t.board.map.fortress(id).hex;
    let against = t.war.fortress(id).holder;
    if t.war.is_besieged(id) || !t.war.is_restive(&t.board, id, || t.friends_in(hex, against)) {
        return false;
    }
    let owner = t.board.first_owner(id);
    let die = t.d10(RollPurpose::Rising, owner, hex);
    // A rising cannot knock a country out of the war.
    if die > t.board.tables.peace.rises_on || t.war.held_by(against).count() == 1 {
        return false;
    }
    t.war.fortress_mut(id).holder = owner;
    t.proclaim(hex, Event::Rose { against, owner, die });
    alliances::turn_out_strangers(t);
    true
}
