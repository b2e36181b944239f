//! What each country can see, brought up to date after forces have moved.

use crate::campaign::{CountryId, CountrySet, RollKey};
use crate::map::Hex;
use crate::rules::bailey::events::Event;
use crate::rules::bailey::knowledge::{KnownStrength, is_watched};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{ForceId, ForceKind, ForcePosition};
use crate::rules::bailey::roll::RollPurpose;
use crate::rules::bailey::world::PhaseContext;

/// A force that is not aboard ship, as it would look to anyone who saw it.
struct ObservableForce {
    id: ForceId,
    post: ForcePosition,
    kind: ForceKind,
    is_scout: bool,
}

/// Brings every country's sightings up to date.
pub fn observe(mut t: PhaseContext) {
    let visible = |id| {
        let force = t.force(id);
        let kind = t.kind(id);
        let is_scout = kind != ForceKind::Garrison && force.troops.are_a_cavalry_detachment(&t.board.tables);
        force.post.aboard.is_none().then_some(ObservableForce { id, post: *force.post, kind, is_scout })
    };
    let forces: Vec<_> = t.counters().into_iter().filter_map(visible).collect();
    let mut sights = Vec::<AllianceSight>::new();
    for country in t.board.country_ids() {
        let known = sights.iter().position(|sight| sight.side.contains(country)).unwrap_or_else(|| {
            sights.push(AllianceSight::of(&t, country, &forces));
            sights.len() - 1
        });
        observe_for(&mut t, country, &sights[known], &forces);
    }
}

/// The foreign forces that one alliance can see, and the places from which it is looking.
struct AllianceSight<'f> {
    side: CountrySet,
    /// The hex of each of the alliance's forces, and whether that force is a cavalry scout.
    lookouts: Vec<(Hex, bool)>,
    /// The foreign forces in sight, each with an estimate of its points if a scout is next to it.
    strangers: Vec<(&'f ObservableForce, Option<Points>)>,
}

impl<'f> AllianceSight<'f> {
    fn of(t: &PhaseContext, country: CountryId, forces: &'f [ObservableForce]) -> Self {
        let side = t.war.side_of(country);
        let (friends, mut strangers): (Vec<_>, Vec<_>) =
            forces.iter().partition(|force| side.contains(force.id.country()));
        let lookouts: Vec<_> = friends.into_iter().map(|friend| (friend.post.hex, friend.is_scout)).collect();
        strangers.retain(|stranger| is_watched(&t.board, &t.war, country, &lookouts, stranger.post.hex));
        let count = |stranger: &'f ObservableForce| {
            let is_scouted =
                lookouts.iter().any(|&(post, is_scout)| is_scout && post.distance(stranger.post.hex) <= 1);
            (stranger, (is_scouted && t.has_troops(stranger.id)).then(|| estimate(t, stranger.id)))
        };
        Self { side, strangers: strangers.into_iter().map(count).collect(), lookouts }
    }
}

fn observe_for(t: &mut PhaseContext, country: CountryId, sight: &AllianceSight, forces: &[ObservableForce]) {
    let date = t.cursor.date;
    let mut intelligence = std::mem::take(&mut t.staffs[country].intelligence);
    let was_in_sight = intelligence.in_sight();
    // A force that vanishes unseen keeps its marker, since removing the marker would give the secret away.
    intelligence.lose_sight(|id, sighting| {
        let seen_to_vanish = sighting.in_sight
            && forces.binary_search_by_key(&id, |force| force.id).is_err()
            && is_watched(&t.board, &t.war, country, &sight.lookouts, sighting.hex);
        let is_recent = date.weeks_since(sighting.date) <= t.board.tables.sight.weeks_remembered.into();
        !seen_to_vanish && !sight.side.contains(sighting.country) && is_recent
    });
    for &(&ObservableForce { id, post, kind, .. }, estimate) in &sight.strangers {
        let sighting = intelligence.see(id, kind, post.hex, date);
        sighting.inside_walls = post.inside_walls;
        let has_just_declared = match sighting.strength {
            KnownStrength::Declared { date: then, .. } | KnownStrength::Included { date: then } => {
                date.weeks_since(then) <= 1
            }
            _ => false,
        };
        let estimate = estimate.filter(|_| !has_just_declared);
        if let Some(points) = estimate {
            sighting.strength = KnownStrength::Estimated { points, date };
        }
        if kind != ForceKind::Garrison && !was_in_sight.contains(&(id, post.hex)) {
            let event = Event::Sighted { country: id.country(), kind, estimate };
            t.record(Some(post.hex), CountrySet::one(country), event);
        }
    }
    intelligence.forget_broken_totals();
    t.staffs[country].intelligence = intelligence;
}

/// The scouts' estimate of a force's points: from 18% under to 18% over, in round numbers, and never out by over a
/// quarter.
fn estimate(t: &PhaseContext, id: ForceId) -> Points {
    let occasion = RollKey { purpose: RollPurpose::Estimate as u16, country: id.country(), hex: t.hex(id) };
    let guess = t.points(id).scaled(78 + 4 * i64::from(t.dice.d10_for_the_turn(occasion)), 100);
    let round = if guess >= Points::whole(200) { 10 } else { 1 };
    guess.scaled(1, round).rounded() * round
}
