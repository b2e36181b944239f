//! What a wing's commander knows, and how he learns it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::War;
use super::ids::{TownId, UnitId, WingId};
use super::letters::InboxLetter;
use super::orders::WrittenOrder;
use super::units::Unit;
use crate::rules::contest::{Board, Side};

/// Where news of the enemy came from, ordered from the least reliable to the most.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SightingSource {
    Rumour,
    Spy,
    Piquets,
    Troops,
}

/// A dated report of how many enemy troops were in a town.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EnemySighting {
    pub town: TownId,
    /// The number of enemy soldiers. Zero means that the town was seen to be clear.
    pub men: u32,
    pub day: u32,
    pub witness: SightingSource,
}

/// A commander's record of an order that he has sent to a unit.
#[derive(Clone, Serialize, Deserialize)]
pub struct SentOrder {
    pub mandate: WrittenOrder,
    /// The day on which the order should reach the unit.
    pub due: u32,
    /// The divisions of a corps that its order is not for.
    #[serde(default)]
    pub left_out: Vec<UnitId>,
}

/// Everything that a wing's commander has seen or been told, much of it days out of date.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct WingKnowledge {
    /// Friendly units as last reported. A unit with no steps is known to be destroyed.
    pub units: Vec<Unit>,
    pub sightings: BTreeMap<TownId, EnemySighting>,
    pub inbox: Vec<Arc<InboxLetter>>,
    /// The latest order sent to each unit.
    pub sent: BTreeMap<UnitId, SentOrder>,
    /// The notes that the player has pinned to towns on the map.
    pub pins: BTreeMap<TownId, String>,
    /// The town on which an ally last asked this wing to march, and the day of the request.
    pub request: Option<(TownId, u32)>,
    /// The day on which this wing last wrote to an ally.
    pub last_letter: Option<u32>,
}

impl WingKnowledge {
    /// Records a report of a friendly unit, unless a later report is held or the unit is known to be destroyed.
    pub fn record_unit(&mut self, unit: Unit) {
        match self.units.iter_mut().find(|known| known.id == unit.id) {
            Some(known)
                if (known.seen, known.seen_at_hour) > (unit.seen, unit.seen_at_hour) || known.steps == 0 => {}
            // The commander himself names and assigns units and appoints generals, so a late report does not undo those
            // choices.
            Some(known) => {
                let successions = |unit: &Unit| unit.staff.as_ref().map(|staff| staff.successions);
                let staff =
                    if successions(known) > successions(&unit) { known.staff.take() } else { unit.staff };
                *known =
                    Unit { name: known.name.clone(), wing: known.wing, corps: known.corps, staff, ..unit };
            }
            None => self.units.push(unit),
        }
    }

    /// Records a sighting, unless a later one, or a more reliable one of the same day, is held for the town.
    pub fn record_sighting(&mut self, sighting: EnemySighting) {
        let known = self.sightings.entry(sighting.town).or_insert(sighting);
        if (sighting.day, sighting.witness as u8) >= (known.day, known.witness as u8) {
            *known = sighting;
        }
    }
}

impl War {
    /// A copy of the unit, dated today, for a report.
    pub(super) fn snapshot(&self, unit: &Unit) -> Unit {
        Unit { seen: self.day, seen_at_hour: self.stage.hour(), ..unit.clone() }
    }

    /// Gives the wing's commander today's true state of the unit at once, with no courier.
    pub(super) fn tell_commander_of(&mut self, wing: WingId, unit: UnitId) {
        let Some(unit) = self.unit(unit).map(|unit| self.snapshot(unit)) else { return };
        let mind = &mut self.wings[wing].mind;
        mind.units.retain(|known| known.id != unit.id);
        mind.units.push(unit);
    }

    /// Tells every wing of the side where this wing's commander begins the war.
    pub(super) fn announce_the_headquarters(&mut self, wing: WingId) {
        for friend in self.wing_ids() {
            if self.wings[friend].side == self.wings[wing].side {
                self.tell_commander_of(friend, self.wings[wing].headquarters);
            }
        }
    }

    /// The wing's commander learns the truth about every town and friendly unit within a leg of his headquarters.
    pub(super) fn observe_from_headquarters(&mut self, board: &Board<Self>, wing: WingId) {
        let Some(chief) = self.headquarters(wing) else { return };
        let is_in_sight = |town: TownId| chief.aboard.is_none() && board.ground.legs(chief.town, town) <= 1;
        let is_seen = |it: &&Unit| {
            it.side == chief.side
                && if it.aboard.is_some() { it.aboard == chief.aboard } else { is_in_sight(it.town) }
        };
        let friends: Vec<_> = self.units.iter().filter(is_seen).map(|unit| self.snapshot(unit)).collect();
        let towns = self.town_ids().filter(|&town| is_in_sight(town));
        let sightings: Vec<_> =
            towns.map(|town| self.sighting(board, town, chief.side, SightingSource::Troops)).collect();
        let day = self.day;
        let mind = &mut self.wings[wing].mind;
        for unit in friends {
            mind.record_unit(unit);
        }
        for sighting in sightings {
            mind.record_sighting(sighting);
        }
        mind.sightings.retain(|_, sighting| sighting.day + board.tables.news.days_remembered >= day);
    }

    pub(super) fn men_at(&self, board: &Board<Self>, town: TownId, side: Side) -> u32 {
        let there = self
            .units
            .iter()
            .filter(|it| it.town == town && it.side == side && it.aboard.is_none() && it.is_division());
        there.map(|unit| unit.men(&board.tables)).sum()
    }

    /// An exact count, as of today, of the enemies of `side` in the town.
    pub(super) fn sighting(
        &self,
        board: &Board<Self>,
        town: TownId,
        side: Side,
        witness: SightingSource,
    ) -> EnemySighting {
        EnemySighting { town, men: self.men_at(board, town, side.other()), day: self.day, witness }
    }
}
