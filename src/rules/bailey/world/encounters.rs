//! Who has met whom this week, and what is still to be settled between them.

use std::collections::BTreeMap;

use bevy_ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use crate::map::Hex;
use crate::rules::bailey::measures::Mp;
use crate::rules::bailey::pieces::ForceId;

/// How two enemies stand after meeting.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Footing {
    /// They do not meet again in this hex.
    Passed(Hex),
    /// One got away, and they do not meet again at all.
    Parted,
    /// The winner of their battle is following fast enough to fight another.
    Hunted,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Meeting {
    pair: [ForceId; 2],
    footing: Footing,
    battles: u8,
}

/// By their pairs, of which a crowded hex has very many. A save holds them as a list.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Meeting>", into = "Vec<Meeting>")]
struct Meetings(BTreeMap<[ForceId; 2], Meeting>);

impl From<Vec<Meeting>> for Meetings {
    fn from(meetings: Vec<Meeting>) -> Self {
        Self(meetings.into_iter().map(|meeting| (meeting.pair, meeting)).collect())
    }
}

impl From<Meetings> for Vec<Meeting> {
    fn from(meetings: Meetings) -> Self {
        meetings.0.into_values().collect()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Contact {
    pub hex: Hex,
    pub sides: [Vec<ForceId>; 2],
}

/// One side leaving a hex, and the other left in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Flight {
    pub hex: Hex,
    pub after_battle: bool,
    pub fugitives: Vec<ForceId>,
    pub pursuers: Vec<ForceId>,
    /// The way that the hindmost went, and the MP that it had to go with.
    pub trail: Option<(Vec<Hex>, Mp)>,
}

impl Flight {
    pub fn note_trail(&mut self, route: Vec<Hex>, mp: Mp) {
        let is_hindmost =
            self.trail.as_ref().is_none_or(|(known, its_mp)| (route.len(), mp) < (known.len(), *its_mp));
        if !route.is_empty() && is_hindmost {
            self.trail = Some((route, mp));
        }
    }
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Encounters {
    meetings: Meetings,
    pub contacts: Vec<Contact>,
    pub flights: Vec<Flight>,
}

impl Encounters {
    pub fn footing(&self, a: ForceId, b: ForceId) -> Option<Footing> {
        self.find(a, b).map(|meeting| meeting.footing)
    }

    pub fn battles(&self, a: ForceId, b: ForceId) -> u8 {
        self.find(a, b).map_or(0, |meeting| meeting.battles)
    }

    pub fn add_contact(&mut self, hex: Hex, sides: [Vec<ForceId>; 2]) {
        self.contacts.push(Contact { hex, sides });
    }

    /// Sets the footing of each of `ours` with each of `theirs`.
    pub fn set(&mut self, ours: &[ForceId], theirs: &[ForceId], footing: Footing, fought: bool) {
        for (&a, &b) in ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b))) {
            let battles = self.battles(a, b).saturating_add(fought.into());
            let meeting = Meeting { pair: [a.min(b), a.max(b)], footing, battles };
            self.meetings.0.insert(meeting.pair, meeting);
        }
    }

    /// Those that `force` has parted from.
    pub fn parted_from(&self, force: ForceId) -> impl Iterator<Item = ForceId> {
        let parted = self
            .meetings
            .0
            .values()
            .filter(move |it| it.footing == Footing::Parted && it.pair.contains(&force));
        parted.map(move |it| if it.pair[0] == force { it.pair[1] } else { it.pair[0] })
    }

    /// Every force with something still to settle.
    pub fn forces(&self) -> impl Iterator<Item = ForceId> {
        let in_flights = self.flights.iter().flat_map(|flight| [&flight.fugitives, &flight.pursuers]);
        self.contacts.iter().flat_map(|contact| &contact.sides).chain(in_flights).flatten().copied()
    }

    fn find(&self, a: ForceId, b: ForceId) -> Option<&Meeting> {
        self.meetings.0.get(&[a.min(b), a.max(b)])
    }
}
