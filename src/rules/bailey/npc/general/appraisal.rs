//! A computer general's estimates of what a fortress is worth, how long it would hold out, and who could relieve
//! it.

use super::situation::StrategicSituation;
use crate::map::FortressId;
use crate::rules::bailey::board::TerritoryKind;
use crate::rules::bailey::calendar::Weather;
use crate::rules::bailey::knowledge::KnownStrength;
use crate::rules::bailey::measures::{Percent, Points};
use crate::rules::bailey::pieces::{Equipment, ForceKind, SupplyState};
use crate::rules::bailey::reckoning::desertion::DesertionFactors;
use crate::rules::bailey::reckoning::siege::{self, SiegeCloseness, SiegeResources};

/// The weeks that a garrison is expected to hold out after its walls are breached or its food is gone.
const WEEKS_OF_PARLEY: f64 = 1.3;

impl StrategicSituation<'_> {
    /// What taking or keeping the fortress is worth, in points of troops.
    pub fn worth(&self, fortress: FortressId) -> f64 {
        let board = self.board;
        let war = self.war;
        let walls = self.doctrine.worth_of_walls
            + self.doctrine.worth_of_score
                * f64::from(board.tables.score[board.map.fortress(fortress).class])
            + self.worth_of_aims(fortress, 0.0);
        if !board.is_capital(fortress) {
            return walls;
        }
        // An alliance's last capital is worth double, since its fall may end the war.
        let holder = war.fortress(fortress).holder;
        let is_last = war.capitals_held(board, holder).len() == 1;
        walls + self.doctrine.worth_of_capital * if is_last { 2.0 } else { 1.0 }
    }

    /// What relieving the fortress is worth. That is only part of its full worth, since a fortress can be retaken,
    /// unless it is the alliance's last capital or time is running out.
    pub fn worth_saving(&self, fortress: FortressId) -> f64 {
        let is_last =
            self.board.is_capital(fortress) && self.war.capitals_held(self.board, self.country).len() == 1;
        let share = (self.doctrine.weeks_to_retake / self.weeks_of_war())
            .max(self.doctrine.share_worth_saving)
            .min(1.0);
        self.worth(fortress) * if is_last { 2.0 } else { share } + self.defenders(fortress)
    }

    /// What an army of so many points owes to a besieged fortress of ours. One that is a match for the besiegers
    /// does not look on while the place falls.
    pub fn duty_to_relieve(&self, fortress: FortressId, points: f64) -> f64 {
        let is_a_match = points >= self.enemy_to_be_met(self.hex_of(fortress)) * self.doctrine.odds_of_a_duty;
        if is_a_match && self.war.is_friendly(fortress, self.country) {
            self.doctrine.worth_of_a_relief
        } else {
            0.0
        }
    }

    /// The extra worth of a fortress as a supply base on the way to an enemy capital. `capitals` gives each one's
    /// distance from our present bases.
    pub fn worth_as_a_road(&self, fortress: FortressId, capitals: &[(FortressId, u32)]) -> f64 {
        let progress = |&(capital, gap): &(FortressId, u32)| {
            let rest =
                self.board.distance(self.hex_of(fortress), capital, false).filter(|_| capital != fortress)?;
            Some(f64::from(gap.saturating_sub(rest)) / f64::from(gap.max(1)))
        };
        self.doctrine.worth_of_road * capitals.iter().filter_map(progress).fold(0.0, f64::max)
    }

    /// The points inside a fortress: exact for our own, and otherwise as last declared or as usual for its class.
    pub fn defenders(&self, fortress: FortressId) -> f64 {
        let view = self.view;
        let place = self.board.map.fortress(fortress);
        if self.war.is_friendly(fortress, self.country) {
            let inside = view.forces.iter().filter(|it| it.hex() == place.hex && it.post.inside_walls);
            return inside.map(|force| force.points().fraction()).sum();
        }
        let usual = self.board.tables.book.garrison[place.class].fraction();
        let sheltering =
            self.enemy_estimate().foes.iter().filter(|foe| foe.hex == place.hex && foe.is_inside);
        self.known_garrison(fortress).unwrap_or(usual) + sheltering.map(|foe| foe.points).sum::<f64>()
    }

    /// The points of a foreign fortress's garrison, if they have been counted or it is seen to have none.
    pub fn known_garrison(&self, fortress: FortressId) -> Option<f64> {
        let hex = self.hex_of(fortress);
        let sightings = self.view.sightings.iter();
        let mut garrisons = sightings.filter(|it| it.hex == hex && it.kind == ForceKind::Garrison).peekable();
        if garrisons.peek().is_none() && !self.is_watched(hex) {
            return None;
        }
        let count = |strength: &KnownStrength| match *strength {
            KnownStrength::Declared { points, .. } | KnownStrength::Estimated { points, .. } => {
                Some(points.fraction())
            }
            KnownStrength::Included { .. } => Some(0.0),
            _ => None,
        };
        garrisons.map(|it| count(&it.strength)).sum()
    }

    /// The expected weeks to take a fortress by breach or by hunger, whichever is sooner. `None` if the besiegers
    /// could do neither.
    pub fn weeks_of_siege(
        &self,
        fortress: FortressId,
        defenders: f64,
        besiegers: f64,
        works: SiegeResources,
    ) -> Option<f64> {
        if defenders <= 0.0 {
            return Some(0.0);
        }
        let tables = &self.board.tables;
        let place = self.board.map.fortress(fortress);
        let state = self.war.fortress(fortress);
        // Desertion will thin the besiegers before the end.
        let margin = if state.siege.is_some() { 0.95 } else { 0.85 };
        let investment =
            siege::investment(Points::nearest(besiegers * margin), Points::nearest(defenders), tables)?;
        let steps = tables.siege.breach[place.class].saturating_sub(state.damage);
        let can_dig = investment == SiegeCloseness::Trenches && works.can_breach(place.class, tables);
        let breach = if steps == 0 {
            Some(0.0)
        } else {
            let unspoilt =
                1.0 - f64::from(siege::sally_on(Points::nearest(defenders), place.class, tables)) / 10.0;
            can_dig.then(|| f64::from(steps) / (self.steps_a_week(works) * unspoilt).max(0.01))
        };
        let eaten =
            state.siege.as_ref().map_or(0.0, |siege| f64::from(self.view.date.weeks_since(siege.since)));
        // The defenders' food lasts longer than the stores suggest, since they may go on half rations and may have
        // supply trains.
        let hunger = (tables.supply.stores[place.class].fraction() / defenders * 1.7 + 2.0 - eaten).max(1.0);
        let hunger = Some(hunger).filter(|_| !self.board.map.is_coast(place.hex));
        breach.into_iter().chain(hunger).reduce(f64::min).map(|weeks| weeks + WEEKS_OF_PARLEY)
    }

    fn steps_a_week(&self, works: SiegeResources) -> f64 {
        let tables = &self.board.tables;
        self.in_this_seasons_weather(|weather| {
            let modifier =
                SiegeResources { weather, ..works }.modifiers(self.view.date.season(), tables).total();
            (1..=10).map(|die| f64::from(siege::steps_gained(die + modifier, tables))).sum::<f64>() / 10.0
        })
    }

    /// The share of an army in enemy land that deserts in a week.
    pub fn wastage(&self, supply: SupplyState) -> f64 {
        self.in_this_seasons_weather(|weather| {
            let hardship = DesertionFactors {
                territory: TerritoryKind::Enemy,
                marched: false,
                in_city: false,
                season: self.view.date.season(),
                weather,
                supply,
            };
            hardship.rate(&self.board.tables).total().fraction() / Percent::ALL.fraction()
        })
    }

    fn in_this_seasons_weather(&self, measure: impl Fn(Weather) -> f64) -> f64 {
        let row = &self.board.tables.weather[self.view.date.season()];
        let share = |weather| (1..=10).filter(|&die| row.on(die) == weather).count() as f64 / 10.0;
        Weather::ALL
            .iter()
            .map(|&weather| (share(weather), weather))
            .filter(|it| it.0 > 0.0)
            .map(|(share, weather)| share * measure(weather))
            .sum()
    }

    /// The weeks that one of our fortresses is expected to hold out against the enemy now outside it.
    pub fn weeks_left(&self, fortress: FortressId) -> f64 {
        let hex = self.hex_of(fortress);
        let count = |kind| {
            self.foes_in_the_open()
                .filter(|foe| foe.hex == hex)
                .flat_map(|foe| &foe.equipment)
                .filter(|it| **it == kind)
                .count()
        };
        let works = SiegeResources {
            siege_guns: count(Equipment::SiegeGuns),
            has_engineers: count(Equipment::Engineers) > 0,
            ..SiegeResources::default()
        };
        self.weeks_of_siege(fortress, self.defenders(fortress), self.enemy_outside(hex), works)
            .unwrap_or(24.0)
    }

    /// The points that the enemy could bring to relieve a fortress within `weeks`, counting troops already outside
    /// it.
    pub fn relief(&self, fortress: FortressId, weeks: f64) -> f64 {
        let enemy_estimate = self.enemy_estimate();
        let hex = self.hex_of(fortress);
        let in_time = |march: f64| (weeks - march).clamp(0.0, 1.5) / 1.5;
        let seen = enemy_estimate.foes.iter().filter(|foe| !(foe.hex == hex && foe.is_inside)).map(|foe| {
            let is_busy = self.war.besieged_fortress(self.board, foe.hex).is_some() && foe.hex != hex;
            let march = (self.enemy_weeks(foe.hex, fortress) - f64::from(foe.weeks_unseen) / 2.0).max(0.0);
            let share_free = if is_busy { self.doctrine.share_of_besiegers } else { 1.0 };
            if foe.hex == hex { foe.points } else { foe.points * (in_time(march) * share_free) }
        });
        let unseen: f64 = enemy_estimate
            .unseen_troops
            .iter()
            .map(|&(hideout, points)| points * in_time(self.enemy_weeks(self.hex_of(hideout), fortress)))
            .sum();
        let mut largest = unseen / 2.0;
        let mut all = unseen;
        for points in seen {
            largest = largest.max(points);
            all += points;
        }
        largest + (all - largest) * self.doctrine.enemy_cohesion
    }
}
