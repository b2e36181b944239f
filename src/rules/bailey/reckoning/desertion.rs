//! The weekly rate of desertion.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::bailey::board::Territory;
use crate::rules::bailey::calendar::{Season, Weather};
use crate::rules::bailey::measures::Percent;
use crate::rules::bailey::pieces::Supply;
use crate::rules::bailey::roll::Cause;
use crate::rules::bailey::tables::Tables;

/// The facts of a force's week that decide how many of its troops desert.
#[derive(Clone, Copy, Debug)]
pub struct Hardship {
    pub territory: Territory,
    pub marched: bool,
    pub in_city: bool,
    pub season: Season,
    pub weather: Weather,
    pub supply: Supply,
}

/// The share of a force that deserts in a week, itemised by cause.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rate(Vec<(Cause, Percent)>);

impl Hardship {
    pub fn rate(self, tables: &Tables) -> Rate {
        if self.in_city && self.supply != Supply::Out {
            return Rate::default();
        }
        let table = &tables.desertion;
        let base = if self.marched && !self.in_city {
            (Cause::Marching(self.territory), table.marching[self.territory])
        } else {
            (Cause::Bivouacked(self.territory), table.bivouacked[self.territory])
        };
        let weather = match self.weather {
            Weather::Fair => None,
            Weather::Rain => Some((Cause::Rain, table.rain[self.season])),
            Weather::Snow => Some((Cause::Snow, table.snow)),
        };
        let hunger = match self.supply {
            Supply::Full => None,
            Supply::HalfRations => Some((Cause::HalfRations, table.half_rations)),
            Supply::Out => Some((Cause::OutOfSupply, table.out_of_supply)),
        };
        Rate([Some(base), weather, hunger].into_iter().flatten().collect())
    }
}

impl Rate {
    pub fn total(&self) -> Percent {
        self.0.iter().map(|(_, share)| *share).sum()
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms: Vec<_> = self.0.iter().map(|(cause, share)| format!("{cause} {share}%")).collect();
        f.write_str(&terms.join(", "))
    }
}
