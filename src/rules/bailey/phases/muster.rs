//! Before the first week, under the house rule `muster`: each country buys its army in secret.

use std::cmp::Reverse;
use std::convert::Infallible;

use bevy_ecs::prelude::*;

use super::interphase;
use crate::campaign::CountryId;
use crate::map::FortressId;
use crate::rules::bailey::board::War;
use crate::rules::bailey::decisions::{DecisionAnswer, DecisionSubject, PendingDecisions};
use crate::rules::bailey::events::Event;
use crate::rules::bailey::kinds::Experience;
use crate::rules::bailey::orders::{Transfer, TransferRecipient, WorkingCopyOfForces};
use crate::rules::bailey::pieces::{Commander, Force};
use crate::rules::bailey::reckoning::muster::Muster;
use crate::rules::bailey::world::{self, BoardResource, CountryStates, PhaseContext};

pub fn ask(In(generals): In<Vec<(CountryId, Vec<Commander>)>>, mut t: PhaseContext) {
    for (country, generals) in generals {
        let muster = Muster::of(&t.board, &t.war, country, generals);
        t.ask(country, DecisionSubject::Muster(muster), None);
    }
}

pub fn raise_armies(world: &mut World) {
    let board = world.resource::<BoardResource>().clone();
    for decision in std::mem::take(&mut world.resource_mut::<PendingDecisions>().0) {
        let DecisionSubject::Muster(muster) = decision.question else { continue };
        let country = decision.country;
        let plan = match decision.answer {
            Some(DecisionAnswer::Recruit(plan)) if muster.check(&plan, &board).is_ok() => plan,
            _ => muster.standard,
        };
        let Ok(troops) = world::rearrange_forces::<_, Infallible>(world, country, |working_copy| {
            for &(ware, depot) in &plan.purchases {
                interphase::deliver_purchase(working_copy, ware, depot, Experience::Seasoned);
            }
            for &depot in &muster.budget.depots {
                form_an_army(working_copy, depot);
            }
            appoint(&mut working_copy.forces, muster.generals);
            Ok(working_copy.forces.iter().map(Force::points).sum())
        });
        world.resource_mut::<CountryStates>()[country].ledger.starting = troops;
        let side = world.resource::<War>().side_of(country);
        world::record(world, None, side, Event::Mustered { country, purchases: plan.deliveries(&board) });
    }
}

/// Makes an army of the troops at a fortress beyond its standard garrison, if they are enough for one.
fn form_an_army(working_copy: &mut WorkingCopyOfForces, depot: FortressId) {
    let tables = &working_copy.board.tables;
    let place = working_copy.board.map.fortress(depot);
    let Some(garrison) = working_copy.garrison_at(place.hex) else { return };
    let standard = tables.book.garrison[place.class];
    if garrison.points() <= standard + tables.troops.largest_detachment {
        return;
    }
    let kept = garrison.troops.for_the_walls(standard);
    let name = working_copy.free_name(&format!("Army of {}", place.name));
    let mut transfer = Transfer::everything(garrison, TransferRecipient::New(name));
    transfer.units.retain(|unit| !kept.contains(unit));
    if let Ok(id) = working_copy.transfer(&transfer)
        && let Some(army) = working_copy.forces.iter_mut().find(|force| force.id() == id)
    {
        army.post.inside_walls = false;
    }
}

/// Gives the best general the largest army, the next the second, and so on. The rest serve with the largest.
fn appoint(forces: &mut [Force], generals: Vec<Commander>) {
    let mut commands: Vec<_> = forces.iter_mut().filter(|force| !force.troops.0.is_empty()).collect();
    commands.sort_by_key(|force| (force.banner.is_garrison, Reverse(force.points())));
    let armies = commands.iter().filter(|force| !force.banner.is_garrison).count();
    for (rank, general) in generals.into_iter().enumerate() {
        if let Some(force) = commands.get_mut(if rank < armies { rank } else { 0 }) {
            force.banner.commanders.push(general);
        }
    }
}
