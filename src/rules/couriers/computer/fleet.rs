//! The computer's navy: a wing near the sea keeps a few squadrons, to blockade and to raid.

use super::ComputerCommander;
use crate::rules::couriers::actions::Action;
use crate::rules::couriers::ids::TownId;
use crate::rules::couriers::navy::{NavalSquadron, SailingOrder, SquadronKind, SquadronLocation};
use crate::rules::couriers::orders::{GarrisonDroppingOrder, MarchOrder};
use crate::rules::couriers::units::{TroopArm, Unit};

/// The order to sail for `to`, unless the squadron is there already.
fn sail_to(squadron: &NavalSquadron, to: SquadronLocation, lands_troops: bool) -> Option<Action> {
    (squadron.berth != to).then_some(Action::Sail(squadron.id, SailingOrder { to, lands_troops }))
}

impl ComputerCommander<'_> {
    pub(super) fn fleet(self) -> Vec<Action> {
        let war = self.war;
        let mut candidates = Vec::from_iter(self.new_squadron());
        let ports = war.seas.iter().flat_map(|sea| &sea.ports).copied();
        let enemy_ports = ports.filter(|&port| war.towns[port].holder == Some(war.wing().side.other()));
        let Some(target) = enemy_ports.max_by_key(|&port| (self.enemy_near(port, 1) == 0, port)) else {
            return candidates;
        };
        let is_idle = |it: &&NavalSquadron| it.signal.is_none() && it.course.is_none() && it.ready <= war.day;
        for squadron in self.own_squadrons().filter(is_idle) {
            candidates.extend(match squadron.rate {
                SquadronKind::Transport => self.raid(squadron, target),
                SquadronKind::Patrol | SquadronKind::Battle => self.cruise_or_blockade(squadron, target),
            });
        }
        candidates
    }

    fn own_squadrons(&self) -> impl Iterator<Item = &NavalSquadron> {
        self.war.squadrons.iter().filter(|it| it.wing == self.me)
    }

    /// Every twentieth day, assembles a patrol or transport squadron that the wing lacks, at a port near its depot.
    fn new_squadron(self) -> Option<Action> {
        if !self.war.day.is_multiple_of(20) {
            return None;
        }
        let wing = self.war.wing();
        let depot = wing.home_depot()?.town;
        let yards = self.war.yards(self.board).into_iter().filter(|&port| self.legs(depot, port) <= 4);
        let port = yards.min_by_key(|&port| self.legs(depot, port))?;
        let is_lacking = |&rate: &SquadronKind| self.own_squadrons().all(|it| it.rate != rate);
        let rate = [SquadronKind::Patrol, SquadronKind::Transport].into_iter().find(is_lacking)?;
        Some(Action::Assemble { rate, port, is_fast: wing.fast_fleets > 0 })
    }

    /// The next step of a transport's one raid: pick a spare division, call it to the port, and land it at `target`.
    fn raid(self, transport: &NavalSquadron, target: TownId) -> Option<Action> {
        let war = self.war;
        let SquadronLocation::Port(port) = transport.berth else { return None };
        if transport.came.is_some() {
            return None;
        }
        match transport.cargo.first().and_then(|&id| war.unit(id)) {
            Some(unit) if war.wing().mind.sent.contains_key(&unit.id) => {
                sail_to(transport, SquadronLocation::Port(target), true)
            }
            Some(unit) => {
                let order = MarchOrder {
                    to: Some(port),
                    garrisons: GarrisonDroppingOrder::There,
                    ..MarchOrder::default()
                };
                Some(Action::Order { unit: unit.id, order, relay: None })
            }
            None => {
                let is_spare = |it: &&Unit| {
                    it.arm == TroopArm::Infantry && self.legs(it.town, port) <= 4 && it.seen == war.day
                };
                let unit = war.own_units().filter(is_spare).last()?;
                let has_enough = war.own_units().filter(|it| it.is_division()).count() >= 7;
                let is_home = war.towns[port].holder == Some(war.wing().side);
                (has_enough && is_home).then_some(Action::Embark { squadron: transport.id, unit: unit.id })
            }
        }
    }

    /// Warships cruise off the enemy's port for a week, and then blockade the port for a week.
    fn cruise_or_blockade(self, squadron: &NavalSquadron, port: TownId) -> Option<Action> {
        let is_cruising_week = (self.war.day / 7).is_multiple_of(2);
        let to = if is_cruising_week {
            SquadronLocation::Sea(self.war.sea_off(port)?)
        } else {
            SquadronLocation::Port(port)
        };
        sail_to(squadron, to, false)
    }
}
