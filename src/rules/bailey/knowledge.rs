//! What a country knows of its enemies.

use serde::{Deserialize, Serialize};

use super::board::{Board, War};
use super::calendar::Date;
use super::events::Event;
use super::measures::Points;
use super::pieces::{Equipment, ForceId, Kind, Post};
use super::roll::Purpose;
use super::world::Theatre;
use crate::campaign::{Countries, CountryId, Occasion};
use crate::map::Hex;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Strength {
    #[default]
    Unknown,
    /// By cavalry scouts.
    Estimated { points: Points, date: Date },
    /// The total of its side in the hex.
    Declared { points: Points, equipment: Vec<Equipment>, date: Date },
    /// Counted in the total that another force declared.
    Included { date: Date },
    /// The total of its side's fleets in the hex.
    Ships { ships: u16, date: Date },
}

/// An enemy counter, where it was last seen.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Sighting {
    pub hex: Hex,
    pub country: CountryId,
    pub kind: Kind,
    pub date: Date,
    pub in_sight: bool,
    pub inside_walls: bool,
    pub strength: Strength,
}

/// The sightings, each tied to its force by an id that never leaves this module.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Intelligence(Vec<(ForceId, Sighting)>);

impl Intelligence {
    /// Sorted by what they show, so that their order shows nothing more.
    pub fn sightings(&self) -> Vec<Sighting> {
        let mut sightings: Vec<_> = self.0.iter().map(|(_, sighting)| sighting.clone()).collect();
        sightings.sort();
        sightings
    }

    /// The same sightings, without the ids that would tell one enemy from another.
    pub fn anonymous(&self) -> Self {
        Self(self.sightings().into_iter().map(|it| (ForceId(it.country, 0), it)).collect())
    }

    pub fn countries(&self) -> impl Iterator<Item = CountryId> {
        self.0.iter().map(|(_, sighting)| sighting.country)
    }

    pub fn hear(&mut self, id: ForceId, kind: Kind, hex: Hex, date: Date, declared: Strength) {
        self.see(id, kind, hex, date).strength = declared;
    }

    /// A force that is known of has been watched to another hex.
    pub fn track(&mut self, id: ForceId, post: Post) {
        for (_, sighting) in self.0.iter_mut().filter(|(known, _)| *known == id) {
            sighting.hex = post.hex;
            sighting.inside_walls = post.inside_walls;
        }
    }

    /// Being counted in a total says nothing once the force that gave the total has gone.
    fn forget_broken_totals(&mut self) {
        let total = |(_, it): &(ForceId, Sighting)| {
            if let Strength::Declared { date, .. } | Strength::Ships { date, .. } = it.strength {
                Some((it.hex, date))
            } else {
                None
            }
        };
        let totals: Vec<_> = self.0.iter().filter_map(total).collect();
        for (_, sighting) in &mut self.0 {
            if matches!(sighting.strength, Strength::Included { date } if !totals.contains(&(sighting.hex, date)))
            {
                sighting.strength = Strength::Unknown;
            }
        }
    }

    fn see(&mut self, id: ForceId, kind: Kind, hex: Hex, date: Date) -> &mut Sighting {
        let country = id.country();
        let strength = Strength::Unknown;
        let fresh = Sighting { hex, country, kind, date, in_sight: true, inside_walls: false, strength };
        let at = self.0.iter().position(|(known, _)| *known == id).unwrap_or_else(|| {
            self.0.push((id, fresh.clone()));
            self.0.len() - 1
        });
        let sighting = &mut self.0[at].1;
        *sighting = Sighting { strength: std::mem::take(&mut sighting.strength), ..fresh };
        sighting
    }
}

/// Whether `country` sees into the hex. Each of `lookouts` is a friend's hex, and whether that friend is a scout.
pub fn is_watched(board: &Board, war: &War, country: CountryId, lookouts: &[(Hex, bool)], hex: Hex) -> bool {
    let sight = &board.tables.sight;
    let range = |is_scout| if is_scout { sight.cavalry_hexes } else { sight.hexes };
    board.tables.switches.open_board
        || board.province(hex).is_some_and(|fortress| war.is_friendly(fortress, country))
        || lookouts.iter().any(|&(post, is_scout)| post.is_within(range(is_scout).into(), hex))
}

/// A force that is not aboard ship, as it would look to anyone who saw it.
struct Counter {
    id: ForceId,
    post: Post,
    kind: Kind,
    is_scout: bool,
}

/// Brings every country's sightings up to date.
pub fn observe(mut t: Theatre) {
    let counter = |id| {
        let force = t.force(id);
        let kind = t.kind(id);
        let is_scout = kind != Kind::Garrison && force.troops.are_a_cavalry_detachment(&t.board.tables);
        force.post.aboard.is_none().then_some(Counter { id, post: *force.post, kind, is_scout })
    };
    let counters: Vec<_> = t.counters().into_iter().filter_map(counter).collect();
    let mut sides = Vec::<Sight>::new();
    for country in t.board.country_ids() {
        let known = sides.iter().position(|sight| sight.side.contains(country)).unwrap_or_else(|| {
            sides.push(Sight::of(&t, country, &counters));
            sides.len() - 1
        });
        observe_for(&mut t, country, &sides[known], &counters);
    }
}

/// What a whole alliance sees.
struct Sight<'c> {
    side: Countries,
    lookouts: Vec<(Hex, bool)>,
    /// Each with its scouts' estimate, if they are near enough for one.
    strangers: Vec<(&'c Counter, Option<Points>)>,
}

impl<'c> Sight<'c> {
    fn of(t: &Theatre, country: CountryId, counters: &'c [Counter]) -> Self {
        let side = t.war.side_of(country);
        let (friends, mut strangers): (Vec<_>, Vec<_>) =
            counters.iter().partition(|it| side.contains(it.id.country()));
        let lookouts: Vec<_> = friends.into_iter().map(|friend| (friend.post.hex, friend.is_scout)).collect();
        strangers.retain(|stranger| is_watched(&t.board, &t.war, country, &lookouts, stranger.post.hex));
        let count = |stranger: &'c Counter| {
            let is_scouted =
                lookouts.iter().any(|&(post, is_scout)| is_scout && post.distance(stranger.post.hex) <= 1);
            (stranger, (is_scouted && t.has_troops(stranger.id)).then(|| estimate(t, stranger.id)))
        };
        Self { side, strangers: strangers.into_iter().map(count).collect(), lookouts }
    }
}

fn observe_for(t: &mut Theatre, country: CountryId, sight: &Sight, counters: &[Counter]) {
    let date = t.cursor.date;
    let mut intelligence = std::mem::take(&mut t.staffs[country].intelligence);
    let was_in_sight: Vec<_> =
        intelligence.0.iter().filter(|it| it.1.in_sight).map(|it| (it.0, it.1.hex)).collect();
    // A force that vanishes unseen keeps its marker, or its going would be news.
    intelligence.0.retain_mut(|(id, sighting)| {
        let seen_to_vanish = std::mem::take(&mut sighting.in_sight)
            && counters.binary_search_by_key(id, |counter| counter.id).is_err()
            && is_watched(&t.board, &t.war, country, &sight.lookouts, sighting.hex);
        !seen_to_vanish
            && !sight.side.contains(sighting.country)
            && date.weeks_since(sighting.date) <= t.board.tables.sight.weeks_remembered.into()
    });
    for &(&Counter { id, post, kind, .. }, estimate) in &sight.strangers {
        let sighting = intelligence.see(id, kind, post.hex, date);
        sighting.inside_walls = post.inside_walls;
        let has_just_declared = matches!(sighting.strength, Strength::Declared { date: then, .. } | Strength::Included { date: then } if date.weeks_since(then) <= 1);
        let estimate = estimate.filter(|_| !has_just_declared);
        if let Some(points) = estimate {
            sighting.strength = Strength::Estimated { points, date };
        }
        if kind != Kind::Garrison && !was_in_sight.contains(&(id, post.hex)) {
            t.record(
                Some(post.hex),
                Countries::one(country),
                Event::Sighted { country: id.country(), kind, estimate },
            );
        }
    }
    intelligence.forget_broken_totals();
    t.staffs[country].intelligence = intelligence;
}

/// From 18% under to 18% over, in round numbers: within a quarter even for the smallest unit.
fn estimate(t: &Theatre, id: ForceId) -> Points {
    let occasion = Occasion { purpose: Purpose::Estimate as u16, country: id.country(), hex: t.hex(id) };
    let guess = t.points(id).scaled(78 + 4 * i64::from(t.dice.d10_for_the_turn(occasion)), 100);
    let round = if guess >= Points::whole(200) { 10 } else { 1 };
    guess.scaled(1, round).rounded() * round
}
