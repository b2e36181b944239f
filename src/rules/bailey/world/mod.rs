//! The campaign as an ECS world: its resources, and moving forces in and out of it.

mod casualties;
mod encounters;
pub mod migration;
mod shipping;
pub mod state;
mod theatre;

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::prelude::*;
pub use encounters::{Encounters, Flight, Footing};
use serde::{Deserialize, Serialize};
pub use theatre::Theatre;

use super::board::{Board, War};
use super::calendar::{Date, Weather};
use super::events::{Event, Party};
use super::knowledge::Intelligence;
use super::npc::Memory;
use super::orders::{Muster, OrderSheet, Orders};
use super::phases::Step;
use super::pieces::{Banner, Condition, Craft, Force, ForceId, March, Piece, Post, Troops};
use super::reckoning::losses::Ledger;
use crate::campaign::{Controller, Countries, CountryId, Entry, Journal};
use crate::map::Hex;

#[derive(Resource, Clone)]
pub struct SharedBoard(pub Arc<Board>);

impl std::ops::Deref for SharedBoard {
    type Target = Board;
    fn deref(&self) -> &Board {
        &self.0
    }
}

/// Where play has got to.
#[derive(Resource, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cursor {
    pub date: Date,
    /// The step to be run next.
    pub step: Step,
    /// Counts the moments of this week at which someone entered a hex.
    pub moment: u32,
}

/// The latest weather in each country's provinces.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Skies(pub Vec<Weather>);

/// Every force, in an order that no despawn or reload can change.
#[derive(Resource, Default)]
pub struct Roster(pub BTreeMap<ForceId, Entity>);

/// The equipment entities that travel with a force.
#[derive(Component, Default)]
pub struct Baggage(pub Vec<Entity>);

/// All that is one country's own, apart from its forces.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Staff {
    pub seat: Controller,
    pub ledger: Ledger,
    pub sheet: OrderSheet,
    pub intelligence: Intelligence,
    pub memory: Memory,
    pub next_force: u32,
    pub decisions_posted: u32,
    /// Its player has finished with the week's orders at the keyboard.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_sent_orders: bool,
    /// Its going out of the war has been dealt with.
    pub is_out: bool,
    /// Those to whom it will propose an alliance at the interphase.
    #[serde(default)]
    pub overtures: Vec<CountryId>,
}

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Staffs(pub Vec<Staff>);

impl std::ops::Index<CountryId> for Staffs {
    type Output = Staff;
    fn index(&self, country: CountryId) -> &Staff {
        &self.0[country.index()]
    }
}

impl std::ops::IndexMut<CountryId> for Staffs {
    fn index_mut(&mut self, country: CountryId) -> &mut Staff {
        &mut self.0[country.index()]
    }
}

#[derive(Resource)]
pub struct Log(pub Journal<Date, Event>);

pub fn record(world: &mut World, hex: Option<Hex>, audience: Countries, event: Event) {
    let Cursor { date, step, .. } = *world.resource();
    world.resource_mut::<Log>().0.0.push(Entry { date, phase: step.number(), hex, audience, event });
}

impl Party {
    pub fn of(force: &Force, board: &Board) -> Self {
        Self { country: force.country(), kind: force.kind(&board.tables), name: force.name().clone() }
    }
}

/// The forces of those countries, by id.
pub fn forces(world: &World, countries: Countries) -> Vec<Force> {
    let roster = world.resource::<Roster>().0.iter().filter(|(id, _)| countries.contains(id.country()));
    roster.filter_map(|(_, &entity)| read(world, entity)).collect()
}

fn read(world: &World, entity: Entity) -> Option<Force> {
    let force = world.get_entity(entity).ok()?;
    Some(Force {
        banner: force.get::<Banner>()?.clone(),
        post: *force.get::<Post>()?,
        troops: force.get::<Troops>()?.clone(),
        baggage: force
            .get::<Baggage>()?
            .0
            .iter()
            .filter_map(|&piece| world.get::<Piece>(piece).cloned())
            .collect(),
        orders: force.get::<Orders>()?.clone(),
        condition: *force.get::<Condition>()?,
        march: force.get::<March>()?.clone(),
        craft: *force.get::<Craft>()?,
    })
}

pub fn spawn(world: &mut World, force: Force) {
    let Force { banner, post, troops, baggage, orders, condition, march, craft } = force;
    let id = banner.id;
    let baggage = Baggage(baggage.into_iter().map(|piece| world.spawn(piece).id()).collect());
    let entity = world.spawn((banner, post, troops, baggage, orders, condition, march, craft)).id();
    world.resource_mut::<Roster>().0.insert(id, entity);
}

fn despawn(world: &mut World, id: ForceId) {
    let Some(entity) = world.resource_mut::<Roster>().0.remove(&id) else { return };
    for piece in world.entity_mut(entity).take::<Baggage>().unwrap_or_default().0 {
        world.despawn(piece);
    }
    world.despawn(entity);
}

/// Lets `change` rearrange a country's forces, and keeps the result if it succeeds.
pub fn remuster<T, E>(
    world: &mut World,
    country: CountryId,
    change: impl FnOnce(&mut Muster) -> Result<T, E>,
) -> Result<T, E> {
    let before = forces(world, Countries::one(country));
    let mut muster = Muster {
        board: world.resource::<SharedBoard>(),
        war: world.resource::<War>(),
        country,
        forces: before.clone(),
        next_force: world.resource::<Staffs>()[country].next_force,
    };
    let result = change(&mut muster)?;
    let Muster { forces: after, next_force, .. } = muster;
    world.resource_mut::<Staffs>()[country].next_force = next_force;
    for force in before.iter().filter(|force| after.iter().all(|kept| kept.id() != force.id())) {
        despawn(world, force.id());
    }
    for force in after {
        match before.iter().find(|old| old.id() == force.id()) {
            Some(old) if *old == force => {}
            Some(old) if old.baggage == force.baggage => {
                let Force { banner, post, troops, orders, condition, march, craft, .. } = force;
                let entity = world.resource::<Roster>().0[&banner.id];
                world.entity_mut(entity).insert((banner, post, troops, orders, condition, march, craft));
            }
            _ => {
                despawn(world, force.id());
                spawn(world, force);
            }
        }
    }
    Ok(result)
}
