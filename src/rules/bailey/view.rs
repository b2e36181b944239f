//! The war as one viewer knows it. Nothing outside the phases sees more.

use std::sync::Arc;

use bevy_ecs::world::World;

use super::board::{Board, Stronghold, War};
use super::calendar::{Date, Weather};
use super::decisions::{Decision, Desk, Question};
use super::knowledge::{Sighting, Strength};
use super::measures::Points;
use super::orders::{Muster, OrderSheet};
use super::phases::Step;
use super::pieces::{Equipment, Force, ForceId, Kind};
use super::reckoning::losses::Ledger;
use super::reckoning::supply::{self, Lines, Traffic};
use super::world::{self, Cursor, SharedBoard, Skies, Staffs};
use crate::campaign::{Controller, Countries, CountryId, Viewer};
use crate::files::words;
use crate::map::Hex;
use crate::rules::bailey::world::Staff;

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
    /// The alliance's; and everyone's when the war is over.
    pub ledgers: Vec<(CountryId, Ledger)>,
    /// Those still to be answered.
    pub decisions: Vec<Decision>,
    /// The side's battles that are waiting, whoever is to answer for them.
    pub battles: Vec<Decision>,
    /// What has been handed in for this week.
    pub sheet: OrderSheet,
    /// By country.
    pub seats: Vec<Controller>,
    /// Those to whom it will propose an alliance at the interphase.
    pub overtures: Vec<CountryId>,
    /// By country: the points of its troops that the viewer holds prisoner.
    pub captives: Vec<Points>,
    next_force: u32,
}

impl View {
    pub fn of(world: &World, viewer: Viewer) -> Self {
        let cursor = world.resource::<Cursor>();
        let staffs = world.resource::<Staffs>();
        let board = world.resource::<SharedBoard>().0.clone();
        let mut war = world.resource::<War>().clone();
        let (side, staff) = match viewer {
            Viewer::Umpire => (Countries::ALL, None),
            Viewer::Seat(seat) => (war.side_of(seat.country), Some(&staffs[seat.country])),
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
        let as_known = |decision: &Decision| match (&decision.question, viewer.country()) {
            (Question::Battle(battle), Some(country)) => {
                let question = Question::Battle(Box::new(battle.as_known_to(battle.side_of(&war, country)?)));
                Some(Decision { question, answer: None, ..*decision })
            }
            _ => Some(decision.clone()),
        };
        let open: Vec<_> = world.resource::<Desk>().open().filter_map(as_known).collect();
        let is_ours = |decision: &&Decision| viewer.is_among(Countries::one(decision.country));
        let friends = board
            .listed_countries()
            .into_iter()
            .filter(|&country| side.contains(country) || cursor.step == Step::Over);
        Self {
            date: cursor.date,
            step: cursor.step,
            war,
            weather: world.resource::<Skies>().0.clone(),
            forces,
            sightings: staff.map(|staff| staff.intelligence.sightings()).unwrap_or_default(),
            ledgers: friends.map(|country| (country, staffs[country].ledger.clone())).collect(),
            decisions: open.iter().filter(is_ours).cloned().collect(),
            battles: open.into_iter().filter(|it| matches!(it.question, Question::Battle(_))).collect(),
            sheet: staff.map(|staff| staff.sheet.clone()).unwrap_or_default(),
            seats: staffs.0.iter().map(|staff| staff.seat).collect(),
            overtures: staff.map(|staff| staff.overtures.clone()).unwrap_or_default(),
            captives: staffs
                .0
                .iter()
                .map(|staff| match viewer {
                    Viewer::Seat(captor) => staff.ledger.held_by(captor.country),
                    Viewer::Umpire => staff.ledger.captive(),
                })
                .collect(),
            next_force: staff.map_or(0, |staff| staff.next_force),
            board,
        }
    }

    /// Allies see the same war, so one view serves each in turn for giving orders.
    pub fn lend_to(&mut self, ally: &Staff) {
        self.next_force = ally.next_force;
    }

    pub fn force(&self, id: ForceId) -> Option<&Force> {
        self.forces.binary_search_by_key(&id, Force::id).ok().map(|at| &self.forces[at])
    }

    /// The viewing country's forces, ready to be given orders.
    pub fn muster(&self, country: CountryId) -> Muster<'_> {
        let forces = self.forces.iter().filter(|force| force.country() == country).cloned().collect();
        Muster { board: &self.board, war: &self.war, country, forces, next_force: self.next_force }
    }

    /// Where its side has eyes, and whether each pair is a scout's.
    pub fn lookouts(&self) -> Vec<(Hex, bool)> {
        let is_scout = |force: &Force| {
            !force.banner.is_garrison && force.troops.are_a_cavalry_detachment(&self.board.tables)
        };
        self.forces
            .iter()
            .filter(|force| force.post.aboard.is_none())
            .map(|force| (force.hex(), is_scout(force)))
            .collect()
    }

    /// The country's players other than its chief.
    pub fn deputies(&self, country: CountryId) -> Vec<words::Name> {
        let players = self
            .forces
            .iter()
            .filter(|force| force.country() == country)
            .filter_map(|force| force.banner.player.clone());
        players.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    /// One of the country's forces of troops in the field.
    pub fn army_named(&self, country: CountryId, name: &str) -> Option<&Force> {
        let is_afield = |force: &&Force| !force.banner.is_garrison && !force.troops.0.is_empty();
        self.forces
            .iter()
            .filter(is_afield)
            .find(|it| it.country() == country && words::same(it.name(), name))
    }

    /// The points of the viewing `country`'s troops that `other` holds, and of `other`'s that it holds.
    pub fn prisoners_with(&self, country: CountryId, other: CountryId) -> (Points, Points) {
        let ours = self.ledgers.iter().find(|(whose, _)| *whose == country);
        (ours.map_or(Points::ZERO, |(_, ledger)| ledger.held_by(other)), self.captives[other.index()])
    }

    /// What bears on supply, as far as it is seen.
    pub fn traffic(&self, country: CountryId) -> Traffic {
        let mut traffic = Traffic::default();
        let is_afield =
            |it: &&Sighting| it.in_sight && !it.inside_walls && self.war.are_hostile(it.country, country);
        for sighting in self.sightings.iter().filter(is_afield) {
            let is_enough = match sighting.strength {
                Strength::Declared { points, .. } | Strength::Estimated { points, .. } => {
                    points >= self.board.tables.supply.blocking_points
                }
                _ => false,
            };
            if sighting.kind == Kind::Fleet && self.board.map.is_sea(sighting.hex) {
                traffic.enemy_fleets.insert(sighting.hex);
            } else if is_enough || sighting.kind == Kind::Army {
                traffic.blocked.insert(sighting.hex);
            }
        }
        for force in &self.forces {
            traffic.add_friend(
                &force.post,
                force.craft,
                !force.troops.0.is_empty(),
                force.has(Equipment::PontoonTrain),
            );
        }
        traffic
    }

    /// Where supply lines reach, if nothing unseen is in the way.
    pub fn supply_lines(&self, country: CountryId) -> Lines<'_> {
        supply::lines(&self.board, &self.war, country, &self.traffic(country))
    }
}
