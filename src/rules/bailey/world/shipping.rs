//! Queries about fleets and flotillas, and their capture as prizes.

use super::PhaseContext;
use crate::campaign::CountryId;
use crate::files::names;
use crate::map::Hex;
use crate::rules::bailey::events::Event;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::ForceOrders;
use crate::rules::bailey::pieces::{ForceCondition, ForceId, VesselKind};
use crate::rules::bailey::reckoning::losses::Losses;
use crate::rules::bailey::reckoning::voyage::WaterRouter;

impl PhaseContext<'_, '_> {
    pub fn craft(&self, id: ForceId) -> VesselKind {
        *self.force(id).craft
    }

    pub fn vessels(&self) -> Vec<ForceId> {
        self.forces_where(|force| force.craft.is_vessel())
    }

    pub fn ships(&self, ids: &[ForceId]) -> u16 {
        ids.iter().fold(0, |ships, &id| ships.saturating_add(self.craft(id).ships()))
    }

    /// Whether the force is a fleet that is out of port.
    pub fn is_at_sea(&self, id: ForceId) -> bool {
        self.craft(id).is_fleet() && self.board.map.is_sea(self.hex(id))
    }

    pub fn aboard(&self, vessel: ForceId) -> Vec<ForceId> {
        self.roster.0.keys().copied().filter(|&id| self.force(id).post.aboard == Some(vessel)).collect()
    }

    pub fn pilot(&self, country: CountryId) -> WaterRouter<'_> {
        WaterRouter { board: &self.board, war: &self.war, country }
    }

    /// The flotillas of `country`'s side that lie beside the hex.
    pub fn flotillas_beside(&self, hex: Hex, country: CountryId) -> Vec<ForceId> {
        let mut vessels = self.vessels();
        vessels.retain(|&id| {
            self.war.are_allied(id.country(), country)
                && self.craft(id).berth().is_some_and(|side| side.touches(hex))
        });
        vessels
    }

    /// Returns the name `wanted`, with a number added if one of the country's forces already has that name.
    pub fn free_name(&self, country: CountryId, wanted: &str) -> names::Name {
        let ours = || self.roster.0.keys().filter(|id| id.country() == country);
        names::free_name(wanted, |name| ours().any(|&id| names::same(&self.force(id).banner.name, name)))
    }

    /// Shares the lost ships among the fleets by their size. Returns the points of troops drowned with them.
    pub fn sink(&mut self, side: &[ForceId], mut lost: u16) -> Points {
        let mut afloat = self.ships(side);
        let mut drowned = Points::ZERO;
        for &id in side {
            let ships = self.craft(id).ships();
            let share =
                (u32::from(lost) * u32::from(ships)).div_ceil(afloat.max(1).into()).min(ships.into()) as u16;
            lost = lost.saturating_sub(share);
            afloat = afloat.saturating_sub(ships);
            let aboard = self.aboard(id);
            let dead = self.total(&aboard).scaled(share.into(), ships.into());
            self.inflict(&aboard, Losses { dead, ..Losses::default() }, id.country());
            drowned += dead;
            *self.force_mut(id).craft = VesselKind::Fleet { ships: ships - share };
            if share == ships {
                for sunk in aboard.into_iter().chain([id]) {
                    self.disband(sunk);
                }
            }
        }
        drowned
    }

    /// Gives the vessel to `captor`, unless a `die` was rolled for it and shows more than `capture_on`.
    pub fn take_prize(&mut self, id: ForceId, captor: CountryId, die: Option<u8>, capture_on: u8) {
        let event =
            Event::Prize { vessel: self.party(id), ships: self.ships(&[id]), captor, die, capture_on };
        self.tell(self.hex(id), &[id.country(), captor], event);
        if die.is_some_and(|die| die > capture_on) {
            return;
        }
        let name = self.free_name(captor, &format!("Prize {}", self.kind(id).spelling()));
        let prize = ForceId(captor, self.staffs[captor].next_force);
        self.staffs[captor].next_force = prize.1.saturating_add(1);
        let mut vessel = self.force_mut(id);
        vessel.banner.id = prize;
        vessel.banner.name = name;
        *vessel.orders = ForceOrders::default();
        *vessel.condition = ForceCondition::default();
        vessel.march.halted = true;
        if let Some(entity) = self.roster.0.remove(&id) {
            self.roster.0.insert(prize, entity);
        }
    }
}
