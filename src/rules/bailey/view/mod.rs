//! The war as one viewer knows it. The window and the computer countries see nothing more.

mod letters;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::board::{Board, War};
use super::calendar::{CampaignWeek, Weather};
use super::decisions::Decision;
use super::knowledge::{KnownStrength, Sighting};
use super::measures::Points;
use super::orders::{OrderSheet, WorkingCopyOfForces};
use super::pieces::{Equipment, Force, ForceId, ForceKind};
use super::reckoning::losses::TroopLedger;
use super::reckoning::supply::{self, ForcesAffectingSupply, HexesInSupply};
use super::step::WeekStep;
use crate::campaign::{CountryController, CountryId};
use crate::files::names;
use crate::map::{FortressId, Hex};

/// A copy of the campaign that holds only what one country, or the umpire, is allowed to know.
#[derive(Clone, Debug)]
pub struct View {
    pub board: Arc<Board>,
    pub date: CampaignWeek,
    pub step: WeekStep,
    /// Alliances, fortresses and bridges. A foreign fortress shows no stores, and only a siege or damage that the
    /// viewer can see.
    pub war: War,
    /// The weather last rolled for each country, indexed by `CountryId`.
    pub weather: Vec<Weather>,
    /// Every force of the viewer's alliance, sorted by id.
    pub forces: Vec<Force>,
    pub sightings: Vec<Sighting>,
    /// The accounts of losses and recruits for the viewer's alliance, or for every country once the war is over.
    pub ledgers: Vec<(CountryId, TroopLedger)>,
    /// The decisions that the viewer has still to answer.
    pub decisions: Vec<Decision>,
    /// The waiting battles that the viewer's alliance is in, whichever country is to answer for them.
    pub battles: Vec<Decision>,
    /// The orders that the viewing country has handed in for this week.
    pub sheet: OrderSheet,
    /// Whether a player or the computer controls each country, indexed by `CountryId`.
    pub seats: Vec<CountryController>,
    /// The countries to which the viewer will propose an alliance at the interphase.
    pub overtures: Vec<CountryId>,
    /// The points of each country's troops that the viewer holds prisoner, indexed by `CountryId`.
    pub captives: Vec<Points>,
    /// The number that the viewing country's next new force will take.
    pub(super) next_force: u32,
}

impl View {
    pub fn force(&self, id: ForceId) -> Option<&Force> {
        self.forces.binary_search_by_key(&id, Force::id).ok().map(|at| &self.forces[at])
    }

    /// The weeks that are still to be played, counting the present one. `None` if the war has no last week.
    pub fn weeks_left(&self) -> Option<u32> {
        self.board.weeks_left(self.date).map(|weeks| if self.step == WeekStep::Over { 0 } else { weeks })
    }

    /// Whether a fortress that the viewer's side has conquered has too few troops to be kept quiet.
    pub fn is_restive(&self, id: FortressId) -> bool {
        let hex = self.board.map.fortress(id).hex;
        let is_there = |force: &&Force| force.hex() == hex && self.war.is_friendly(id, force.country());
        self.war.is_restive(&self.board, id, || self.forces.iter().filter(is_there).map(Force::points).sum())
    }

    /// The viewing country's forces, ready to be given orders.
    pub fn working_copy(&self, country: CountryId) -> WorkingCopyOfForces<'_> {
        let forces = self.forces.iter().filter(|force| force.country() == country).cloned().collect();
        WorkingCopyOfForces {
            board: &self.board,
            war: &self.war,
            country,
            forces,
            next_force: self.next_force,
        }
    }

    /// The hex of each friendly force that is not aboard ship, and whether that force is a cavalry scout.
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

    /// The names of the players who command some of the country's forces under its chief player.
    pub fn deputies(&self, country: CountryId) -> Vec<names::Name> {
        let players = self
            .forces
            .iter()
            .filter(|force| force.country() == country)
            .filter_map(|force| force.banner.player.clone());
        players.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Finds by name one of the country's forces that has troops and is not a garrison.
    pub fn army_named(&self, country: CountryId, name: &str) -> Option<&Force> {
        let is_afield = |force: &&Force| !force.banner.is_garrison && !force.troops.0.is_empty();
        self.forces
            .iter()
            .filter(is_afield)
            .find(|it| it.country() == country && names::same(it.name(), name))
    }

    /// Returns the points of `country`'s troops that `other` holds prisoner, and then the points of `other`'s that
    /// `country` holds.
    pub fn prisoners_with(&self, country: CountryId, other: CountryId) -> (Points, Points) {
        let ours = self.ledgers.iter().find(|(whose, _)| *whose == country);
        (ours.map_or(Points::ZERO, |(_, ledger)| ledger.held_by(other)), self.captives[other.index()])
    }

    /// The enemy forces that block supply lines and the friendly ones that carry them, as far as the viewer can
    /// see. An army of unknown strength is taken to be large.
    pub fn traffic(&self, country: CountryId) -> ForcesAffectingSupply {
        let tables = &self.board.tables;
        let mut traffic = ForcesAffectingSupply::default();
        let is_afield =
            |it: &&Sighting| it.in_sight && !it.inside_walls && self.war.are_hostile(it.country, country);
        for sighting in self.sightings.iter().filter(is_afield) {
            let points = match sighting.strength {
                KnownStrength::Declared { points, .. } | KnownStrength::Estimated { points, .. } => points,
                _ if sighting.kind == ForceKind::Army => {
                    tables.supply.blocking_points.max(tables.supply.rear_points)
                }
                _ => Points::ZERO,
            };
            if sighting.kind == ForceKind::Fleet && self.board.map.is_sea(sighting.hex) {
                traffic.enemy_fleets.insert(sighting.hex);
            } else if points > Points::ZERO {
                traffic.add_enemy_troops(sighting.hex, points, tables);
            }
        }
        for force in &self.forces {
            traffic.add_friend(&force.post, force.craft, force.points(), force.has(Equipment::PontoonTrain));
        }
        traffic
    }

    /// Where the country's supply lines reach, assuming that no unseen enemy is in the way.
    pub fn supply_lines(&self, country: CountryId) -> HexesInSupply<'_> {
        supply::lines(&self.board, &self.war, country, &self.traffic(country))
    }
}
