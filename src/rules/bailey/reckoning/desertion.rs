//! The weekly rate of desertion.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::bailey::board::TerritoryKind;
use crate::rules::bailey::calendar::{Season, Weather};
use crate::rules::bailey::measures::Percent;
use crate::rules::bailey::pieces::SupplyState;
use crate::rules::bailey::roll::ModifierCause;
use crate::rules::bailey::tables::Tables;

/// The facts of a force's week that decide how many of its troops desert.
#[derive(Clone, Copy, Debug)]
pub struct DesertionFactors {
    pub territory: TerritoryKind,
    pub marched: bool,
    pub in_city: bool,
    pub season: Season,
    pub weather: Weather,
    pub supply: SupplyState,
}

/// The share of a force that deserts in a week, itemised by cause.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DesertionRate(Vec<(ModifierCause, Percent)>);

impl DesertionFactors {
    pub fn rate(self, tables: &Tables) -> DesertionRate {
        if self.in_city && self.supply != SupplyState::Out {
            return DesertionRate::default();
        }
        let table = &tables.desertion;
        let base = if self.marched && !self.in_city {
            (ModifierCause::Marching(self.territory), table.marching[self.territory])
        } else {
            (ModifierCause::Bivouacked(self.territory), table.bivouacked[self.territory])
        };
        let weather = match self.weather {
            Weather::Fair => None,
            Weather::Rain => Some((ModifierCause::Rain, table.rain[self.season])),
            Weather::Snow => Some((ModifierCause::Snow, table.snow)),
        };
        let hunger = match self.supply {
            SupplyState::Full => None,
            SupplyState::HalfRations => Some((ModifierCause::HalfRations, table.half_rations)),
            SupplyState::Out => Some((ModifierCause::OutOfSupply, table.out_of_supply)),
        };
        DesertionRate([Some(base), weather, hunger].into_iter().flatten().collect())
    }
}

impl DesertionRate {
    pub fn total(&self) -> Percent {
        self.0.iter().map(|(_, share)| *share).sum()
    }
}

impl fmt::Display for DesertionRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms: Vec<_> = self.0.iter().map(|(cause, share)| format!("{cause} {share}%")).collect();
        f.write_str(&terms.join(", "))
    }
}
