//! How long a siege is likely to last. This is a forecast, so it may use fractions where the rules may not.

use std::collections::BTreeMap;

use super::losses::Losses;
use super::siege::{self, SiegeResources};
use crate::map::FortressClass;
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::tables::Tables;

/// The forecast of a siege looks this many weeks ahead.
const HORIZON: i64 = 48;

/// The state of a siege, from which its length can be forecast.
#[derive(Clone, Copy)]
pub struct SiegeForecastInputs {
    pub works: SiegeResources,
    pub class: FortressClass,
    pub inside: Points,
    /// The steps of trench work still needed to breach the walls.
    pub steps: u8,
    pub refusals: u8,
    pub with_honours: bool,
}

impl SiegeForecastInputs {
    /// The weeks of trench work after which the fortress has a 10%, 50% and 90% chance of having fallen, in
    /// `season`'s weather.
    pub fn weeks(self, season: Season, tables: &Tables) -> [Option<i64>; 3] {
        let gains_with_no_sally = self.weekly_gains(season, tables);
        let mut inside = self.inside;
        // The chance that the fortress is holding out, for each pair of steps still needed and summonses refused.
        let mut holding = BTreeMap::from([((self.steps, self.refusals), 1.0)]);
        let mut fallen = Vec::new();
        for _ in 0..HORIZON {
            let spoilt = f64::from(siege::sally_on(inside, self.class, tables)) / 10.0;
            let mut gains = gains_with_no_sally.map(|share| share * (1.0 - spoilt));
            gains[0] += spoilt;
            inside -=
                Losses::from_casualties(inside.share(tables.siege.defenders_casualties), tables).total();
            let mut next = BTreeMap::<_, f64>::new();
            for ((steps, refusals), chance) in holding {
                if steps == 0 {
                    let holds =
                        1.0 - f64::from(siege::surrender_on(refusals, self.with_honours, tables)) / 10.0;
                    *next.entry((0, refusals.saturating_add(1))).or_default() += chance * holds;
                    continue;
                }
                let early_terms = tables.siege.honours_before_a_breach.min(10);
                let is_tempted = self.with_honours && siege::is_half_breached(steps, self.class, tables);
                let chance = chance * if is_tempted { 1.0 - f64::from(early_terms) / 10.0 } else { 1.0 };
                for (gained, share) in (0..).zip(gains) {
                    *next.entry((steps.saturating_sub(gained), refusals)).or_default() += chance * share;
                }
            }
            fallen.push(1.0 - next.values().sum::<f64>());
            holding = next;
        }
        [0.1, 0.5, 0.9].map(|share| {
            (1..).zip(&fallen).find(|(_, fallen)| **fallen >= share - 1e-9).map(|(week, _)| week)
        })
    }

    /// The chances that a week in the trenches gains 0, 1 and 2 steps towards a breach.
    fn weekly_gains(self, season: Season, tables: &Tables) -> [f64; 3] {
        let mut gains = [0.0; 3];
        for weather_die in 1..=10 {
            let weather = tables.weather[season].on(weather_die);
            let modifier = SiegeResources { weather, ..self.works }.modifiers(season, tables).total();
            for die in 1..=10 {
                gains[usize::from(siege::steps_gained(die + modifier, tables))] += 0.01;
            }
        }
        gains
    }
}
