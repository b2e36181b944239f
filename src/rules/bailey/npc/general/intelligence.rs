//! A computer general's estimate of where the enemy's troops are and how strong, including those out of sight.

use crate::campaign::{CountryId, CountrySet};
use crate::map::{FortressId, Hex};
use crate::rules::bailey::knowledge::{self, KnownStrength, Sighting};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{Commander, Equipment, ForceKind};
use crate::rules::bailey::view::View;

/// A sighting older than this many weeks is ignored, since the force could be anywhere by now.
const WEEKS_OF_TRAIL: u32 = 4;
/// The share of an enemy's troops that is assumed to be in field armies instead of garrisons.
const SHARE_IN_THE_FIELD: f64 = 0.85;

/// The estimated enemy field troops in one hex, either all inside or all outside the walls. Garrisons are not
/// counted.
#[derive(Clone, Debug)]
pub struct EstimatedEnemyInHex {
    pub hex: Hex,
    pub country: CountryId,
    pub points: f64,
    /// Whether all these troops were declared or counted by scouts in the last two weeks.
    pub is_known: bool,
    pub is_army: bool,
    pub is_inside: bool,
    /// The weeks since the troops were last seen, or 0 if they are in sight.
    pub weeks_unseen: u32,
    pub equipment: Vec<Equipment>,
    pub commander: Option<Commander>,
}

impl EstimatedEnemyInHex {
    pub fn is_in_the_open(&self) -> bool {
        self.weeks_unseen == 0 && !self.is_inside
    }
}

/// A computer general's estimate of all enemy field troops: those seen lately, and where the rest may be.
#[derive(Default)]
pub struct AllEnemyTroopsEstimate {
    pub foes: Vec<EstimatedEnemyInHex>,
    /// The enemy points that have not been seen, shared among the fortresses where they could be.
    pub unseen_troops: Vec<(FortressId, f64)>,
}

/// Each hostile alliance that is still in the war, as its first surviving country and the set of its members.
fn hostile_sides(view: &View, country: CountryId) -> Vec<(CountryId, CountrySet)> {
    let survivors = view.war.survivors();
    let mut sides = Vec::<(CountryId, CountrySet)>::new();
    for enemy in
        view.board.country_ids().filter(|&it| survivors.contains(it) && view.war.are_hostile(it, country))
    {
        if sides.iter().all(|(_, side)| !side.contains(enemy)) {
            sides.push((enemy, view.war.side_of(enemy)));
        }
    }
    sides
}

/// The points that `countries` would have in the field, if they had as many troops for their fortresses as our
/// alliance began with.
fn usual_strength(view: &View, countries: CountrySet) -> f64 {
    let board = &view.board;
    let ours: CountrySet = view.ledgers.iter().map(|(country, _)| *country).collect();
    let score = |is_counted: &dyn Fn(FortressId) -> bool| -> f64 {
        board
            .map
            .fortress_ids()
            .filter(|&id| is_counted(id))
            .map(|id| f64::from(board.tables.score[board.map.fortress(id).class]))
            .sum()
    };
    let starting: Points = view.ledgers.iter().map(|(_, ledger)| ledger.starting).sum();
    let theirs = score(&|id| countries.contains(view.war.fortress(id).holder));
    starting.fraction() * SHARE_IN_THE_FIELD * theirs
        / score(&|id| ours.contains(board.first_owner(id))).max(1.0)
}

/// An enemy force's points when it was last declared or estimated, and how many weeks ago that was.
fn last_count(view: &View, sighting: &Sighting) -> Option<(f64, u32)> {
    let (points, date) = match sighting.strength {
        KnownStrength::Declared { points, date, .. } | KnownStrength::Estimated { points, date } => {
            (points, date)
        }
        KnownStrength::Included { date } => (Points::ZERO, date),
        KnownStrength::Unknown | KnownStrength::Ships { .. } => return None,
    };
    Some((points.fraction(), view.date.weeks_since(date)))
        .filter(|count| count.1 <= view.board.tables.sight.weeks_remembered.into())
}

fn troops_of(view: &View, side: CountrySet) -> impl Iterator<Item = &Sighting> {
    view.sightings.iter().filter(move |it| {
        side.contains(it.country) && matches!(it.kind, ForceKind::Army | ForceKind::Detachment)
    })
}

/// Updates the believed strength of each hostile alliance. It drifts towards the usual strength, and towards what
/// has just been counted.
pub fn revise_beliefs(
    view: &View,
    country: CountryId,
    beliefs: &[(CountryId, Points)],
) -> Vec<(CountryId, Points)> {
    let revise = |(first, side): (CountryId, CountrySet)| {
        let usual = usual_strength(view, side);
        let mut belief = beliefs.iter().find(|it| it.0 == first).map_or(usual, |it| it.1.fraction());
        let counts = troops_of(view, side).filter(|it| it.in_sight).filter_map(|it| last_count(view, it));
        let counted: f64 = counts.filter(|count| count.1 <= 1).map(|count| count.0).sum();
        belief += (usual - belief) * 0.04;
        // A count says little about the enemy's whole strength unless it covers a large part of that strength.
        if counted > belief * 0.4 {
            belief += (counted * 1.25 - belief) * 0.2;
        }
        (first, Points::nearest(belief.min(usual * 1.5).max(counted)))
    };
    hostile_sides(view, country).into_iter().map(revise).collect()
}

impl AllEnemyTroopsEstimate {
    pub fn of(view: &View, country: CountryId, beliefs: &[(CountryId, Points)]) -> Self {
        let mut enemy_estimate = Self::default();
        for (first, side) in hostile_sides(view, country) {
            let usual = usual_strength(view, side);
            let belief = beliefs.iter().find(|it| it.0 == first).map_or(usual, |it| it.1.fraction());
            let located = enemy_estimate.locate(view, side, belief, belief / usual.max(1.0));
            enemy_estimate.hide(view, country, side, belief - located);
        }
        enemy_estimate
    }

    /// Adds to the estimate a hostile alliance's troops that have been seen lately, and returns their points.
    fn locate(&mut self, view: &View, side: CountrySet, belief: f64, condition: f64) -> f64 {
        let smallest_army = view.board.tables.troops.largest_detachment.fraction();
        let mut sightings: Vec<_> =
            troops_of(view, side).filter(|it| view.date.weeks_since(it.date) <= WEEKS_OF_TRAIL).collect();
        sightings.sort_by_key(|it| (!it.in_sight, std::cmp::Reverse(it.date)));
        let counted: f64 = sightings.iter().filter_map(|it| last_count(view, it)).map(|count| count.0).sum();
        let uncounted = sightings
            .iter()
            .filter(|it| it.kind == ForceKind::Army && last_count(view, it).is_none())
            .count();
        let mut located = 0.0;
        for sighting in sightings {
            let count = last_count(view, sighting);
            let is_army = sighting.kind == ForceKind::Army;
            let guess = || {
                let most = usual_strength(view, CountrySet::one(sighting.country)) * condition * 0.8;
                ((belief - counted) / (uncounted as f64 + 0.3)).min(most).max(smallest_army * 1.5)
            };
            let mut points = match count {
                Some((points, _)) => points,
                None if is_army => guess(),
                None => smallest_army / 2.0,
            };
            // An old sighting is capped, because its force may since have merged into another and would be counted
            // twice.
            if !sighting.in_sight {
                points = points.min(belief - located).max(0.0);
            }
            located += points;
            let weeks_unseen =
                if sighting.in_sight { 0 } else { view.date.weeks_since(sighting.date).max(1) };
            let (equipment, commander) = match &sighting.strength {
                KnownStrength::Declared { equipment, commander, .. } => {
                    (equipment.clone(), commander.clone())
                }
                _ => (Vec::new(), None),
            };
            let foe = EstimatedEnemyInHex {
                hex: sighting.hex,
                country: sighting.country,
                points,
                is_known: count.is_some_and(|(_, weeks_ago)| weeks_ago <= 2),
                is_army,
                is_inside: sighting.inside_walls,
                weeks_unseen,
                equipment,
                commander,
            };
            self.add(foe, side);
        }
        located
    }

    /// Adds enemy troops to the estimate, merged with any of the same alliance that are in the same place.
    fn add(&mut self, foe: EstimatedEnemyInHex, side: CountrySet) {
        let is_same_stack = |it: &&mut EstimatedEnemyInHex| {
            (it.hex, it.is_inside, it.weeks_unseen) == (foe.hex, foe.is_inside, foe.weeks_unseen)
                && side.contains(it.country)
        };
        match self.foes.iter_mut().find(is_same_stack) {
            Some(stack) => {
                stack.points += foe.points;
                stack.is_known &= foe.is_known;
                stack.is_army |= foe.is_army;
                stack.equipment.extend(foe.equipment);
                stack.commander = stack.commander.take().or(foe.commander);
            }
            None => self.foes.push(foe),
        }
    }

    /// Shares the enemy's unseen points among its fortresses that are out of our sight, giving more to the
    /// fortresses nearest ours.
    fn hide(&mut self, view: &View, country: CountryId, side: CountrySet, points: f64) {
        if points <= 0.0 {
            return;
        }
        let board = &view.board;
        let war = &view.war;
        let lookouts = view.lookouts();
        let ours: Vec<_> = board
            .map
            .fortress_ids()
            .filter(|&id| war.is_friendly(id, country))
            .map(|id| board.map.fortress(id).hex)
            .collect();
        let likelihood = |id: FortressId| {
            let hex = board.map.fortress(id).hex;
            let is_hidden = side.contains(war.fortress(id).holder)
                && !knowledge::is_watched(board, war, country, &lookouts, hex);
            is_hidden.then(|| {
                (id, 1.0 / f64::from(4 + ours.iter().map(|other| other.distance(hex)).min().unwrap_or(0)))
            })
        };
        let unseen_troops: Vec<_> = board.map.fortress_ids().filter_map(likelihood).collect();
        let total: f64 = unseen_troops.iter().map(|hideout| hideout.1).sum();
        self.unseen_troops
            .extend(unseen_troops.into_iter().map(|(id, likelihood)| (id, points * likelihood / total)));
    }
}
