//! Who has met whom this week, and what is still to be settled between them.

use std::collections::BTreeMap;

use bevy_ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use crate::map::Hex;
use crate::rules::bailey::kinds::BattlePlan;
use crate::rules::bailey::measures::Mp;
use crate::rules::bailey::pieces::ForceId;
use crate::rules::bailey::reckoning::battle::BattleRole;
use crate::rules::bailey::roll::ModifiedRoll;

/// Whether two enemy forces that have already met this week can meet again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum CanMeetAgain {
    /// The two forces have met in this hex, and can meet again only in another.
    Passed(Hex),
    /// One force withdrew or retreated from the other, so the two do not meet again this week.
    Parted,
    /// The winner of a battle is following the loser fast enough to force a second battle.
    Hunted,
}

/// What has passed between two enemy forces this week: whether they can meet again, and how often they have fought.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct PairMeetingRecord {
    pair: [ForceId; 2],
    footing: CanMeetAgain,
    battles: u8,
}

/// This week's encounters, keyed by the pair of forces for fast lookup. A save stores them as a list.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<PairMeetingRecord>", into = "Vec<PairMeetingRecord>")]
struct EncountersByPair(BTreeMap<[ForceId; 2], PairMeetingRecord>);

impl From<Vec<PairMeetingRecord>> for EncountersByPair {
    fn from(meetings: Vec<PairMeetingRecord>) -> Self {
        Self(meetings.into_iter().map(|meeting| (meeting.pair, meeting)).collect())
    }
}

impl From<EncountersByPair> for Vec<PairMeetingRecord> {
    fn from(meetings: EncountersByPair) -> Self {
        meetings.0.into_values().collect()
    }
}

/// Two hostile sides that have met in a hex, and are waiting for phase 10 to settle whether they fight.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PendingContact {
    pub hex: Hex,
    pub sides: [Vec<ForceId>; 2],
}

/// A Quick Battle that is waiting for its plans or its reserves. In each pair the attacker comes first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BattleInProgress {
    pub hex: Hex,
    pub sides: [Vec<ForceId>; 2],
    /// The side whose general learns the enemy's plan before he chooses.
    pub foreseer: Option<BattleRole>,
    pub plans: [Option<BattlePlan>; 2],
    /// The dice and their modifiers, once both plans are known.
    pub rolls: Option<[ModifiedRoll; 2]>,
}

/// A retreat from one hex: the forces that are leaving, and the enemy forces that may pursue them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PendingRetreat {
    pub hex: Hex,
    pub after_battle: bool,
    pub fugitives: Vec<ForceId>,
    pub pursuers: Vec<ForceId>,
    /// The route of the retreating force that went least far, and the movement points that it set out with.
    pub trail: Option<(Vec<Hex>, Mp)>,
}

impl PendingRetreat {
    /// Keeps a retreating force's route for pursuers to follow, if no other force has stopped nearer.
    pub fn note_trail(&mut self, route: Vec<Hex>, mp: Mp) {
        let is_hindmost =
            self.trail.as_ref().is_none_or(|(known, its_mp)| (route.len(), mp) < (known.len(), *its_mp));
        if !route.is_empty() && is_hindmost {
            self.trail = Some((route, mp));
        }
    }
}

/// This week's meetings between enemy forces, with the contacts, battles and retreats that are still to be settled.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct WeeklyEncounters {
    meetings: EncountersByPair,
    pub contacts: Vec<PendingContact>,
    #[serde(default)]
    pub battles_in_progress: Vec<BattleInProgress>,
    pub flights: Vec<PendingRetreat>,
}

impl WeeklyEncounters {
    pub fn footing(&self, a: ForceId, b: ForceId) -> Option<CanMeetAgain> {
        self.find(a, b).map(|meeting| meeting.footing)
    }

    pub fn battles(&self, a: ForceId, b: ForceId) -> u8 {
        self.find(a, b).map_or(0, |meeting| meeting.battles)
    }

    pub fn add_contact(&mut self, hex: Hex, sides: [Vec<ForceId>; 2]) {
        self.contacts.push(PendingContact { hex, sides });
    }

    /// Records, for every pair of one force from `ours` and one from `theirs`, whether the two can meet again.
    pub fn set(&mut self, ours: &[ForceId], theirs: &[ForceId], footing: CanMeetAgain, fought: bool) {
        for &a in ours {
            for &b in theirs {
                let mut battles = self.battles(a, b);
                if fought {
                    battles = battles.saturating_add(1);
                }
                let meeting = PairMeetingRecord { pair: [a.min(b), a.max(b)], footing, battles };
                self.meetings.0.insert(meeting.pair, meeting);
            }
        }
    }

    /// The enemy forces that `force` cannot meet again this week, because one of the two retreated.
    pub fn parted_from(&self, force: ForceId) -> impl Iterator<Item = ForceId> {
        let parted = self
            .meetings
            .0
            .values()
            .filter(move |it| it.footing == CanMeetAgain::Parted && it.pair.contains(&force));
        parted.map(move |it| if it.pair[0] == force { it.pair[1] } else { it.pair[0] })
    }

    /// Every force that is in an unsettled contact, battle or retreat.
    pub fn forces(&self) -> impl Iterator<Item = ForceId> {
        let in_flights = self.flights.iter().flat_map(|flight| [&flight.fugitives, &flight.pursuers]);
        let in_battles = self.battles_in_progress.iter().flat_map(|battle| &battle.sides);
        self.contacts
            .iter()
            .flat_map(|contact| &contact.sides)
            .chain(in_battles)
            .chain(in_flights)
            .flatten()
            .copied()
    }

    fn find(&self, a: ForceId, b: ForceId) -> Option<&PairMeetingRecord> {
        self.meetings.0.get(&[a.min(b), a.max(b)])
    }
}
