//! How strong the enemy is and where, from what has been seen and what has not.

use crate::campaign::{Countries, CountryId};
use crate::map::{FortressId, Hex};
use crate::rules::bailey::View;
use crate::rules::bailey::knowledge::{self, Sighting, Strength};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{Equipment, Kind};

/// After so many weeks, a sighting says little about where a force is.
const WEEKS_OF_TRAIL: u32 = 4;
const SHARE_IN_THE_FIELD: f64 = 0.85;

/// The enemy's troops in one hex, on one side of the walls. Garrisons are not among them.
#[derive(Clone, Debug)]
pub struct Foe {
    pub hex: Hex,
    pub country: CountryId,
    pub points: f64,
    /// Whether it has been counted lately.
    pub is_known: bool,
    pub is_army: bool,
    pub is_inside: bool,
    /// 0 if it is in sight.
    pub weeks_unseen: u32,
    pub equipment: Vec<Equipment>,
}

impl Foe {
    pub fn is_in_the_open(&self) -> bool {
        self.weeks_unseen == 0 && !self.is_inside
    }
}

#[derive(Default)]
pub struct Picture {
    pub foes: Vec<Foe>,
    /// The troops that are not accounted for, spread over the fortresses where they could be.
    pub lairs: Vec<(FortressId, f64)>,
}

/// The countries of each hostile alliance that is still in the war.
fn hostile_sides(view: &View, country: CountryId) -> Vec<(CountryId, Countries)> {
    let survivors = view.war.survivors();
    let mut sides = Vec::<(CountryId, Countries)>::new();
    for enemy in
        view.board.country_ids().filter(|&it| survivors.contains(it) && view.war.are_hostile(it, country))
    {
        if sides.iter().all(|(_, side)| !side.contains(enemy)) {
            sides.push((enemy, view.war.side_of(enemy)));
        }
    }
    sides
}

/// What those countries would have in the field, if their fortresses keep troops as ours did at the start.
fn usual_strength(view: &View, countries: Countries) -> f64 {
    let (board, ours): (_, Countries) =
        (&view.board, view.ledgers.iter().map(|(country, _)| *country).collect());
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

/// Its points when it was last counted, and how many weeks ago that was.
fn last_count(view: &View, sighting: &Sighting) -> Option<(f64, u32)> {
    let (points, date) = match sighting.strength {
        Strength::Declared { points, date, .. } | Strength::Estimated { points, date } => (points, date),
        Strength::Included { date } => (Points::ZERO, date),
        Strength::Unknown | Strength::Ships { .. } => return None,
    };
    Some((points.fraction(), view.date.weeks_since(date)))
        .filter(|count| count.1 <= view.board.tables.sight.weeks_remembered.into())
}

fn troops_of(view: &View, side: Countries) -> impl Iterator<Item = &Sighting> {
    view.sightings
        .iter()
        .filter(move |it| side.contains(it.country) && matches!(it.kind, Kind::Army | Kind::Detachment))
}

/// Each belief drifts towards the usual strength as the enemy recruits, and towards what has just been counted.
pub fn revise_beliefs(
    view: &View,
    country: CountryId,
    beliefs: &[(CountryId, Points)],
) -> Vec<(CountryId, Points)> {
    let revise = |(first, side): (CountryId, Countries)| {
        let usual = usual_strength(view, side);
        let mut belief = beliefs.iter().find(|it| it.0 == first).map_or(usual, |it| it.1.fraction());
        let counts = troops_of(view, side).filter(|it| it.in_sight).filter_map(|it| last_count(view, it));
        let counted: f64 = counts.filter(|count| count.1 <= 1).map(|count| count.0).sum();
        belief += (usual - belief) * 0.04;
        // Only a large part of its strength says much about the whole.
        if counted > belief * 0.4 {
            belief += (counted * 1.25 - belief) * 0.2;
        }
        (first, Points::nearest(belief.min(usual * 1.5).max(counted)))
    };
    hostile_sides(view, country).into_iter().map(revise).collect()
}

impl Picture {
    pub fn of(view: &View, country: CountryId, beliefs: &[(CountryId, Points)]) -> Self {
        let mut picture = Self::default();
        for (first, side) in hostile_sides(view, country) {
            let usual = usual_strength(view, side);
            let belief = beliefs.iter().find(|it| it.0 == first).map_or(usual, |it| it.1.fraction());
            let located = picture.locate(view, side, belief, belief / usual.max(1.0));
            picture.hide(view, country, side, belief - located);
        }
        picture
    }

    /// Adds the side's troops that have been seen lately, and returns their points.
    fn locate(&mut self, view: &View, side: Countries, belief: f64, condition: f64) -> f64 {
        let smallest_army = view.board.tables.troops.largest_detachment.fraction();
        let mut sightings: Vec<_> =
            troops_of(view, side).filter(|it| view.date.weeks_since(it.date) <= WEEKS_OF_TRAIL).collect();
        sightings.sort_by_key(|it| (!it.in_sight, std::cmp::Reverse(it.date)));
        let counted: f64 = sightings.iter().filter_map(|it| last_count(view, it)).map(|count| count.0).sum();
        let uncounted =
            sightings.iter().filter(|it| it.kind == Kind::Army && last_count(view, it).is_none()).count();
        let mut located = 0.0;
        for sighting in sightings {
            let count = last_count(view, sighting);
            let is_army = sighting.kind == Kind::Army;
            let guess = || {
                let most = usual_strength(view, Countries::one(sighting.country)) * condition * 0.8;
                ((belief - counted) / (uncounted as f64 + 0.3)).min(most).max(smallest_army * 1.5)
            };
            let mut points =
                count.map_or_else(|| if is_army { guess() } else { smallest_army / 2.0 }, |count| count.0);
            // The marker of a force that has merged unseen would count its troops twice.
            if !sighting.in_sight {
                points = points.min(belief - located).max(0.0);
            }
            located += points;
            let weeks_unseen =
                if sighting.in_sight { 0 } else { view.date.weeks_since(sighting.date).max(1) };
            let hex = sighting.hex;
            let is_inside = sighting.inside_walls;
            let is_known = count.is_some_and(|count| count.1 <= 2);
            let equipment = if let Strength::Declared { equipment, .. } = &sighting.strength {
                equipment.clone()
            } else {
                Vec::new()
            };
            let is_its_stack = |it: &&mut Foe| {
                (it.hex, it.is_inside, it.weeks_unseen) == (hex, is_inside, weeks_unseen)
                    && side.contains(it.country)
            };
            match self.foes.iter_mut().find(is_its_stack) {
                Some(foe) => {
                    (foe.points, foe.is_known, foe.is_army) =
                        (foe.points + points, foe.is_known && is_known, foe.is_army || is_army);
                    foe.equipment.extend(equipment);
                }
                None => self.foes.push(Foe {
                    hex,
                    country: sighting.country,
                    points,
                    is_known,
                    is_army,
                    is_inside,
                    weeks_unseen,
                    equipment,
                }),
            }
        }
        located
    }

    /// Unseen troops are likeliest at the fortresses nearest to ours, and cannot be at any that is in sight.
    fn hide(&mut self, view: &View, country: CountryId, side: Countries, points: f64) {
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
        let lairs: Vec<_> = board.map.fortress_ids().filter_map(likelihood).collect();
        let total: f64 = lairs.iter().map(|lair| lair.1).sum();
        self.lairs.extend(lairs.into_iter().map(|(id, likelihood)| (id, points * likelihood / total)));
    }
}
