//! The war as one viewer knows it. Nothing outside the phases sees more.

use std::sync::Arc;

use bevy_ecs::world::World;

use super::{
    board::{Board, Stronghold, War},
    calendar::{Date, Weather},
    decisions::{Decision, Desk},
    knowledge::{Sighting, Strength},
    measures::Points,
    orders::{Muster, OrderSheet},
    phases::Step,
    pieces::{Equipment, Force, ForceId, Kind},
    reckoning::{
        losses::Ledger,
        supply::{self, Traffic},
    },
    world::{self, Cursor, SharedBoard, Skies, Staffs},
};
use crate::{
    campaign::{Countries, CountryId, Viewer},
    map::Reach,
};

#[derive(Clone, Debug)]
pub struct View {
    pub board: Arc<Board>,
    pub date: Date,
    pub step: Step,
    /// An enemy fortress shows no stores, no other side's siege, and damage only to those who stand before it.
    pub war: War,
    /// By country, as last rolled.
    pub weather: Vec<Weather>,
    /// The whole alliance's, by id.
    pub forces: Vec<Force>,
    pub sightings: Vec<Sighting>,
    pub ledgers: Vec<(CountryId, Ledger)>,
    /// Those still to be answered.
    pub decisions: Vec<Decision>,
    /// What has been handed in for this week.
    pub sheet: OrderSheet,
    next_force: u32,
}

impl View {
    pub fn of(world: &World, viewer: Viewer) -> Self {
        let (cursor, staffs) = (world.resource::<Cursor>(), world.resource::<Staffs>());
        let board = world.resource::<SharedBoard>().0.clone();
        let mut war = world.resource::<War>().clone();
        let (side, staff) = match viewer {
            Viewer::Umpire => (Countries::ALL, None),
            Viewer::Country(country) => (war.side_of(country), Some(&staffs[country])),
        };
        let forces = world::forces(world, side);
        for (fortress, place) in
            war.fortresses.iter_mut().zip(&board.map.fortresses).filter(|it| !side.contains(it.0.holder))
        {
            let siege = fortress.siege.take().filter(|siege| side.contains(siege.by));
            let damage = if siege.is_some()
                || (fortress.damage > 0 && forces.iter().any(|it| it.hex() == place.hex))
            {
                fortress.damage
            } else {
                0
            };
            *fortress = Stronghold { holder: fortress.holder, stores: Points::ZERO, damage, siege };
        }
        let is_ours = |decision: &&Decision| viewer.is_among(Countries::one(decision.country));
        let friends = board.listed_countries().into_iter().filter(|&country| side.contains(country));
        Self {
            date: cursor.date,
            step: cursor.step,
            war,
            weather: world.resource::<Skies>().0.clone(),
            forces,
            sightings: staff.map(|staff| staff.intelligence.sightings()).unwrap_or_default(),
            ledgers: friends.map(|country| (country, staffs[country].ledger.clone())).collect(),
            decisions: world.resource::<Desk>().open().filter(is_ours).cloned().collect(),
            sheet: staff.map(|staff| staff.sheet.clone()).unwrap_or_default(),
            next_force: staff.map_or(0, |staff| staff.next_force),
            board,
        }
    }

    pub fn force(&self, id: ForceId) -> Option<&Force> {
        self.forces.iter().find(|force| force.id() == id)
    }

    /// The viewing country's forces, ready to be given orders.
    pub fn muster(&self, country: CountryId) -> Muster<'_> {
        let forces = self.forces.iter().filter(|force| force.country() == country).cloned().collect();
        Muster { board: &self.board, war: &self.war, country, forces, next_force: self.next_force }
    }

    /// Where supply lines reach, if nothing unseen is in the way.
    pub fn supply_lines(&self, country: CountryId) -> Reach<'_> {
        let blocks = |sighting: &&Sighting| {
            let is_enough = match sighting.strength {
                Strength::Declared { points, .. } | Strength::Estimated { points, .. } => {
                    points >= self.board.tables.supply.blocking_points
                }
                Strength::Unknown | Strength::Included { .. } => false,
            };
            sighting.in_sight && !sighting.inside_walls && (is_enough || sighting.kind == Kind::Army)
        };
        let traffic = Traffic {
            blocked: self.sightings.iter().filter(blocks).map(|sighting| sighting.hex).collect(),
            pontoons: self
                .forces
                .iter()
                .filter(|force| force.has(Equipment::PontoonTrain))
                .map(Force::hex)
                .collect(),
        };
        supply::lines(&self.board, &self.war, country, &traffic)
    }
}
