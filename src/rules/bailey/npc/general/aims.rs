//! What the aims of both sides, and the time that is left, are worth to a computer general.

use super::situation::StrategicSituation;
use crate::map::FortressId;
use crate::rules::bailey::aims::{Aim, AimGoal};

impl StrategicSituation<'_> {
    /// The weeks that are left for the aim, counting this one.
    pub fn weeks_for(&self, aim: &Aim) -> f64 {
        aim.by.map_or_else(|| self.weeks_of_war(), |by| f64::from(by.next().weeks_since(self.view.date)))
    }

    /// The weeks that are left of the war, counting this one.
    pub fn weeks_of_war(&self) -> f64 {
        self.board.weeks_left(self.view.date).map_or(f64::INFINITY, f64::from)
    }

    /// The worth of the open aims, ours and the enemy's, that would change if the fortress changed hands after
    /// `weeks`.
    pub fn worth_of_aims(&self, fortress: FortressId, weeks: f64) -> f64 {
        let place = self.hex_of(fortress);
        let turns_on_it = |aim: &&Aim| aim.turns_on(place) && weeks <= self.weeks_for(aim);
        let points: f64 =
            self.war.scoring.aims.iter().filter(turns_on_it).map(|aim| f64::from(aim.points)).sum();
        points * self.doctrine.worth_of_aim
    }

    /// What a victory over so many points is expected to add to the score, in points of troops.
    pub fn worth_of_beating(&self, enemy: f64) -> f64 {
        let scoring = &self.war.scoring;
        let table = &self.board.tables.aims;
        if !scoring.has_aims {
            return 0.0;
        }
        let would_be_met = |aim: &&Aim| {
            matches!(aim.goal, AimGoal::WinBattle { against, .. } if enemy >= against.fraction())
                && aim.is_open()
                && self.war.are_allied(aim.country, self.country)
        };
        let for_aims: f64 = scoring.aims.iter().filter(would_be_met).map(|aim| f64::from(aim.points)).sum();
        let is_great = enemy >= table.great_victory_against.fraction();
        let points = for_aims + if is_great { table.great_victory.into() } else { 0.0 };
        points * self.doctrine.worth_of_aim * self.doctrine.share_of_great_victories
    }
}
