//! The campaign as an ECS world: its resources, and moving forces in and out of it.

mod casualties;
mod encounters;
mod generals;
pub mod migration;
mod save_checks;
mod shipping;
pub mod state;
mod theatre;
mod views;

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::prelude::*;
pub use casualties::UnitsLosses;
pub use encounters::{BattleInProgress, CanMeetAgain, PendingRetreat, WeeklyEncounters};
use serde::{Deserialize, Serialize};
pub use theatre::PhaseContext;

use super::board::{Board, War};
use super::calendar::{CampaignWeek, Weather};
use super::events::Event;
use super::knowledge::EnemySightings;
use super::npc::ComputerPlayerMemory;
use super::orders::{ForceOrders, OrderSheet, WorkingCopyOfForces};
use super::pieces::{
    EquipmentPiece, Force, ForceCondition, ForceId, ForceIdentity, ForcePosition, MarchState, Troops,
    VesselKind,
};
use super::reckoning::losses::TroopLedger;
use super::step::WeekStep;
use crate::campaign::{CountryController, CountryId, CountrySet, EventLog, JournalEntry};
use crate::map::Hex;

/// The campaign's fixed board as an ECS resource, shared with views so that it is never copied.
#[derive(Resource, Clone)]
pub struct BoardResource(pub Arc<Board>);

impl std::ops::Deref for BoardResource {
    type Target = Board;
    fn deref(&self) -> &Board {
        &self.0
    }
}

/// How far play has got: the week, and the step within the week.
#[derive(Resource, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TurnCursor {
    pub date: CampaignWeek,
    /// The step to be run next.
    pub step: WeekStep,
    /// A clock that ticks whenever forces enter hexes this week. It tells which side reached a hex first.
    pub moment: u32,
}

/// The weather last rolled for each country's provinces, indexed by `CountryId`.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct WeatherByCountry(pub Vec<Weather>);

/// The ECS entity of every force, kept in id order so that no despawn or reload can change the order of play.
#[derive(Resource, Default)]
pub struct ForceEntities(pub BTreeMap<ForceId, Entity>);

/// The equipment entities that travel with a force.
#[derive(Component, Default)]
pub struct CarriedEquipment(pub Vec<Entity>);

/// One country's state apart from its forces: who plays it, its orders, its losses and what it knows of the enemy.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CountryOrdersAndRecords {
    pub seat: CountryController,
    pub ledger: TroopLedger,
    pub sheet: OrderSheet,
    pub intelligence: EnemySightings,
    pub memory: ComputerPlayerMemory,
    pub next_force: u32,
    pub decisions_posted: u32,
    /// Whether the country's player has finished this week's orders and passed the keyboard on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_sent_orders: bool,
    /// Whether the country has been knocked out of the war and its forces disbanded.
    pub is_out: bool,
    /// The countries to which this country will propose an alliance at the interphase.
    #[serde(default)]
    pub overtures: Vec<CountryId>,
    /// The last week in which the country, being beaten, asked for peace.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_sued: Option<CampaignWeek>,
    /// Whether the country has conceded this week, in a war that goes on without it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_conceding: bool,
}

impl CountryOrdersAndRecords {
    /// A country that has given no orders and seen nothing yet.
    pub fn new(seat: CountryController, ledger: TroopLedger, next_force: u32) -> Self {
        Self {
            seat,
            ledger,
            sheet: Default::default(),
            intelligence: Default::default(),
            memory: Default::default(),
            next_force,
            decisions_posted: 0,
            has_sent_orders: false,
            is_out: false,
            overtures: Vec::new(),
            last_sued: None,
            is_conceding: false,
        }
    }
}

/// The state of every country apart from its forces, indexed by `CountryId`.
#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct CountryStates(pub Vec<CountryOrdersAndRecords>);

impl std::ops::Index<CountryId> for CountryStates {
    type Output = CountryOrdersAndRecords;
    fn index(&self, country: CountryId) -> &CountryOrdersAndRecords {
        &self.0[country.index()]
    }
}

impl std::ops::IndexMut<CountryId> for CountryStates {
    fn index_mut(&mut self, country: CountryId) -> &mut CountryOrdersAndRecords {
        &mut self.0[country.index()]
    }
}

/// The campaign's journal of every event so far, as an ECS resource.
#[derive(Resource)]
pub struct EventJournal(pub EventLog<CampaignWeek, Event>, pub Vec<FormerAlliances>);

/// The alliances as they were before one change to them. They decide who may read the secrets of the events
/// of that time, so that an old secret does not change hands when an alliance does.
#[derive(Clone, Serialize, Deserialize)]
pub struct FormerAlliances {
    /// How many entries the journal had when the alliances changed.
    pub until: usize,
    /// Each country together with its allies, indexed by `CountryId`.
    pub sides: Vec<CountrySet>,
}

impl EventJournal {
    /// Must be called just before any change to the alliances.
    pub fn remember_the_alliances(&mut self, war: &War) {
        let countries = (0..war.alliances.len() as u8).map(CountryId);
        let sides = countries.map(|country| war.side_of(country)).collect();
        self.1.push(FormerAlliances { until: self.0.0.len(), sides });
    }
}

/// The country that a briefing is for, and the campaign's name (the seed is left out). `None` in a full save.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct BriefingRecipient(pub Option<(CountryId, String)>);

pub fn record(world: &mut World, hex: Option<Hex>, audience: CountrySet, event: Event) {
    let TurnCursor { date, step, .. } = *world.resource();
    world.resource_mut::<EventJournal>().0.0.push(JournalEntry {
        date,
        phase: step.number(),
        hex,
        audience,
        event,
    });
}

/// Copies the forces of the given countries out of the world, sorted by id.
pub fn forces(world: &World, countries: CountrySet) -> Vec<Force> {
    let roster =
        world.resource::<ForceEntities>().0.iter().filter(|(id, _)| countries.contains(id.country()));
    roster.filter_map(|(_, &entity)| read(world, entity)).collect()
}

fn read(world: &World, entity: Entity) -> Option<Force> {
    let force = world.get_entity(entity).ok()?;
    Some(Force {
        banner: force.get::<ForceIdentity>()?.clone(),
        post: *force.get::<ForcePosition>()?,
        troops: force.get::<Troops>()?.clone(),
        baggage: force
            .get::<CarriedEquipment>()?
            .0
            .iter()
            .filter_map(|&piece| world.get::<EquipmentPiece>(piece).cloned())
            .collect(),
        orders: force.get::<ForceOrders>()?.clone(),
        condition: *force.get::<ForceCondition>()?,
        march: force.get::<MarchState>()?.clone(),
        craft: *force.get::<VesselKind>()?,
    })
}

pub fn spawn(world: &mut World, force: Force) {
    let Force { banner, post, troops, baggage, orders, condition, march, craft } = force;
    let id = banner.id;
    let baggage = CarriedEquipment(baggage.into_iter().map(|piece| world.spawn(piece).id()).collect());
    let entity = world.spawn((banner, post, troops, baggage, orders, condition, march, craft)).id();
    world.resource_mut::<ForceEntities>().0.insert(id, entity);
}

fn despawn(world: &mut World, id: ForceId) {
    let Some(entity) = world.resource_mut::<ForceEntities>().0.remove(&id) else { return };
    for piece in world.entity_mut(entity).take::<CarriedEquipment>().unwrap_or_default().0 {
        world.despawn(piece);
    }
    world.despawn(entity);
}

/// Lets `change` rearrange a country's forces, and keeps the result if it succeeds.
pub fn rearrange_forces<T, E>(
    world: &mut World,
    country: CountryId,
    change: impl FnOnce(&mut WorkingCopyOfForces) -> Result<T, E>,
) -> Result<T, E> {
    let before = forces(world, CountrySet::one(country));
    let mut working_copy = WorkingCopyOfForces {
        board: world.resource::<BoardResource>(),
        war: world.resource::<War>(),
        country,
        forces: before.clone(),
        next_force: world.resource::<CountryStates>()[country].next_force,
    };
    let result = change(&mut working_copy)?;
    let WorkingCopyOfForces { forces: after, next_force, .. } = working_copy;
    world.resource_mut::<CountryStates>()[country].next_force = next_force;
    for force in before.iter().filter(|force| after.iter().all(|kept| kept.id() != force.id())) {
        despawn(world, force.id());
    }
    for force in after {
        match before.iter().find(|old| old.id() == force.id()) {
            Some(old) if *old == force => {}
            Some(old) if old.baggage == force.baggage => {
                let Force { banner, post, troops, orders, condition, march, craft, .. } = force;
                let entity = world.resource::<ForceEntities>().0[&banner.id];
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
