//! How long a siege is likely to last. This is a forecast, so it may use fractions where the rules may not.

use std::collections::BTreeMap;

use super::siege::{self, Works};
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::tables::Tables;

const HORIZON: i64 = 48;

#[derive(Clone, Copy)]
pub struct Outlook {
    pub works: Works,
    /// Still needed for a breach.
    pub steps: u8,
    pub refusals: u8,
    pub with_honours: bool,
}

impl Outlook {
    /// The weeks of open trenches by which the place has fallen in 10, 50 and 90 sieges of 100, in that season's weather.
    pub fn weeks(self, season: Season, tables: &Tables) -> [Option<i64>; 3] {
        let mut gains = [0.0; 3];
        for (sky, die) in (1..=10).flat_map(|sky| (1..=10).map(move |die| (sky, die))) {
            let weather = tables.weather[season].on(sky);
            let total = die + Works { weather, ..self.works }.modifiers(tables).total();
            gains[usize::from(siege::steps_gained(total, tables))] += 0.01;
        }
        let mut holding = BTreeMap::from([((self.steps, self.refusals), 1.0)]);
        let mut fallen = Vec::new();
        for _ in 0..HORIZON {
            let mut next = BTreeMap::<_, f64>::new();
            for ((steps, refusals), chance) in holding {
                if steps == 0 {
                    let holds =
                        1.0 - f64::from(siege::surrender_on(refusals, self.with_honours, tables)) / 10.0;
                    *next.entry((0, refusals.saturating_add(1))).or_default() += chance * holds;
                    continue;
                }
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
}
