//! What a wing's commander knows, and the view that is made of nothing else.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::pieces::{Mandate, Unit};
use super::{Stage, Town, Umpire, War, hex, name};
use crate::campaign::Weight;
use crate::files::words::Name;
use crate::rules::contest::{Board, Side, Topic};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Witness {
    Rumour,
    Spy,
    Piquets,
    Troops,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub town: Town,
    /// Of the enemy. 0 says that the town was clear.
    pub men: u32,
    pub day: u32,
    pub witness: Witness,
}

/// What a letter adds to the map.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Intelligence {
    pub units: Vec<Unit>,
    pub sightings: Vec<Sighting>,
    /// Where an ally is asked to go.
    pub aim: Option<Town>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Letter {
    pub from: Name,
    pub written: u32,
    pub written_at: Town,
    pub received: u32,
    pub received_at: Town,
    /// Spies and squadrons have their own ways, and use no courier.
    pub is_by_courier: bool,
    pub topic: Topic,
    pub weight: Weight,
    pub text: String,
    pub why: Vec<String>,
}

/// An order that has gone out.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sent {
    pub mandate: Mandate,
    /// When it should arrive.
    pub due: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Mind {
    /// Friendly ones, as last heard of. One with no steps is known to be gone.
    pub units: Vec<Unit>,
    pub sightings: BTreeMap<Town, Sighting>,
    pub inbox: Vec<Arc<Letter>>,
    /// The last to each unit.
    pub sent: BTreeMap<u32, Sent>,
    pub pins: BTreeMap<Town, String>,
    /// Where an ally last asked it to go, and the day of that.
    pub request: Option<(Town, u32)>,
    /// The day of its last letter to an ally.
    pub last_letter: Option<u32>,
}

impl Mind {
    pub fn note(&mut self, unit: Unit) {
        match self.units.iter_mut().find(|known| known.id == unit.id) {
            Some(known) if known.seen > unit.seen || known.steps == 0 => {}
            // Who commands whom is the wing's own business, and an old report does not undo it.
            Some(known) => {
                let successions = |unit: &Unit| unit.staff.as_ref().map(|staff| staff.successions);
                let staff =
                    if successions(known) > successions(&unit) { known.staff.take() } else { unit.staff };
                *known = Unit { wing: known.wing, corps: known.corps, staff, ..unit };
            }
            None => self.units.push(unit),
        }
    }

    pub fn sight(&mut self, sighting: Sighting) {
        let known = self.sightings.entry(sighting.town).or_insert(sighting);
        if (sighting.day, sighting.witness as u8) >= (known.day, known.witness as u8) {
            *known = sighting;
        }
    }
}

impl Letter {
    pub fn new(from: Name, day: u32, town: Town, topic: Topic, weight: Weight, text: String) -> Self {
        Self {
            from,
            written: day,
            written_at: town,
            received: day,
            received_at: town,
            is_by_courier: true,
            topic,
            weight,
            text,
            why: Vec::new(),
        }
    }
}

impl War {
    pub(super) fn snapshot(&self, unit: &Unit) -> Unit {
        Unit { seen: self.day, ..unit.clone() }
    }

    /// The commander knows of it at once, as he does of what he raises.
    pub(super) fn acquaint(&mut self, wing: usize, unit: u32) {
        let Some(unit) = self.unit(unit).map(|unit| self.snapshot(unit)) else { return };
        let mind = &mut self.wings[wing].mind;
        mind.units.retain(|known| known.id != unit.id);
        mind.units.push(unit);
    }

    pub(super) fn read(&mut self, umpire: &mut Umpire, wing: usize, letter: Letter, news: Intelligence) {
        let board = umpire.board.clone();
        let letter = Letter { received: self.day, received_at: self.seat(wing), ..letter };
        let is_first = self.first_wing(self.wings[wing].side) == wing;
        if self.wings[wing].is_played {
            let to = if is_first { String::new() } else { format!("To {}. ", self.wings[wing].name) };
            let when =
                if letter.written == self.day { "today".into() } else { self.day_name(letter.written) };
            let place = if letter.is_by_courier {
                format!(", at {}", name(&board, letter.written_at))
            } else {
                String::new()
            };
            (umpire.tell(letter.topic, format!("{to}{}{place}, {when}: {}", letter.from, letter.text)))
                .at(hex(&board, letter.written_at))
                .weight(letter.weight)
                .whys(letter.why.clone())
                .only(self.wings[wing].side);
        }
        let reader = &mut self.wings[wing];
        reader.waits_until *= u32::from(letter.weight == Weight::Routine);
        news.units.into_iter().for_each(|unit| reader.mind.note(unit));
        news.sightings.into_iter().for_each(|sighting| reader.mind.sight(sighting));
        reader.mind.request = news.aim.map(|town| (town, letter.written)).or(reader.mind.request);
        reader.mind.inbox.push(Arc::new(letter));
    }

    /// Whatever is within a day's march of the headquarters.
    pub(super) fn look_about(&mut self, board: &Board<Self>, wing: usize) {
        let Some(chief) = self.headquarters(wing) else { return };
        let is_in_sight = |town: Town| chief.aboard.is_none() && board.ground.legs(chief.town, town) <= 1;
        let is_seen = |it: &&Unit| {
            it.side == chief.side
                && if it.aboard.is_some() { it.aboard == chief.aboard } else { is_in_sight(it.town) }
        };
        let friends: Vec<_> = self.units.iter().filter(is_seen).map(|unit| self.snapshot(unit)).collect();
        let towns = (0..self.towns.len()).filter(|&town| is_in_sight(town));
        let sightings: Vec<_> =
            towns.map(|town| self.sighting(board, town, chief.side, Witness::Troops)).collect();
        let day = self.day;
        let mind = &mut self.wings[wing].mind;
        friends.into_iter().for_each(|unit| mind.note(unit));
        sightings.into_iter().for_each(|sighting| mind.sight(sighting));
        mind.sightings.retain(|_, sighting| sighting.day + board.tables.news.days_remembered >= day);
    }

    pub(super) fn men_at(&self, board: &Board<Self>, town: Town, side: Side) -> u32 {
        let there = self
            .units
            .iter()
            .filter(|it| it.town == town && it.side == side && it.aboard.is_none() && it.is_division());
        there.map(|unit| unit.men(&board.tables)).sum()
    }

    /// Of that side's enemies, as it truly is.
    pub(super) fn sighting(&self, board: &Board<Self>, town: Town, side: Side, witness: Witness) -> Sighting {
        Sighting { town, men: self.men_at(board, town, side.other()), day: self.day, witness }
    }

    pub(super) fn view_of(&self, wing: usize) -> Self {
        let own = &self.wings[wing];
        let side = self.wings[wing].side;
        if self.eyes.is_some() {
            return self.clone();
        }

        let units: Vec<_> = own.mind.units.iter().filter(|unit| unit.steps > 0).cloned().collect();
        let place = |(town, place): (Town, &super::politics::Place)| {
            let enemy =
                own.mind.sightings.get(&town).filter(|it| it.men > 0 && it.witness != Witness::Rumour);
            let has_enemy = enemy.is_some();
            let has_friend = units.iter().any(|unit| {
                unit.town == town && unit.is_afield() && enemy.is_none_or(|it| it.day < unit.seen)
            });
            let holder = if has_friend {
                Some(side)
            } else if has_enemy {
                Some(side.other())
            } else {
                self.ruler(place.state)
            };
            super::politics::Place { holder, has_forage: true, ..*place }
        };
        let mut states = self.states.clone();
        let here = self.towns[self.seat(wing)].state;
        for (at, state) in states.iter_mut().enumerate() {
            state.weather = if at == here { state.weather } else { super::calendar::Weather::Clear };
            state.governor.take_if(|governor| self.wings[*governor].side != side);
        }
        Self {
            stage: if matches!(self.stage, Stage::Orders(_)) { Stage::Orders(wing) } else { self.stage },
            wings: (0..)
                .zip(&self.wings)
                .map(|(at, it)| if at == wing { it.clone() } else { it.outside(it.side == side) })
                .collect(),
            states,
            towns: self.towns.iter().enumerate().map(place).collect(),
            seas: self.seas.clone(),
            treaty: self.treaty.clone(),
            couriers: self.couriers.iter().filter_map(|courier| courier.as_lost_by(wing)).collect(),
            squadrons: self.squadrons_seen_by(side),
            units,
            drafts: Vec::new(),
            battles: Vec::new(),
            traffic: Vec::new(),
            yesterday: Vec::new(),
            desks: [wing; 2],
            eyes: Some(wing),
            ..*self
        }
    }
}
