//! The weekly rate of desertion.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::bailey::board::TerritoryKind;
use crate::rules::bailey::calendar::{Season, Weather};
use crate::rules::bailey::kinds::{Experience, GeneralTrait};
use crate::rules::bailey::measures::{Percent, Points};
use crate::rules::bailey::pieces::{ForceIdentity, SupplyState, Troops};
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

/// The shares of its deserters that a force is spared, by cause.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DesertionRelief(Vec<(ModifierCause, Percent)>);

impl DesertionRelief {
    pub fn of(troops: &Troops, banner: &ForceIdentity, tables: &Tables) -> Self {
        let table = &tables.careers;
        let veterans = troops.0.iter().filter(|unit| unit.experience(tables) == Experience::Veteran);
        let veterans: Points = veterans.map(|unit| unit.points).sum();
        // Rounded to a whole per cent, so that the dispatch reads easily.
        let by_veterans =
            Points(table.veterans_desert_less.0).scaled(veterans.0, troops.points().0).rounded();
        let mut relief = vec![(ModifierCause::Veterans, Percent(by_veterans.0))];
        if banner.has_a_commander_who_is(GeneralTrait::GoodProvider) {
            relief.push((ModifierCause::General(GeneralTrait::GoodProvider), table.traits.good_provider));
        }
        relief.retain(|(_, share)| *share > Percent::ZERO);
        Self(relief)
    }

    pub fn is_none(&self) -> bool {
        self.0.is_empty()
    }

    /// The points that desert at that rate from a force of `points`.
    pub fn deserters(&self, points: Points, rate: &DesertionRate) -> Points {
        let at_the_full_rate = points.share(rate.total()).min(points);
        at_the_full_rate.less(at_the_full_rate.share(self.0.iter().map(|(_, share)| *share).sum()))
    }
}

/// Words to follow a rate, such as "; 10% fewer (veterans)". Empty if there is no relief.
impl fmt::Display for DesertionRelief {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(cause, share)| write!(f, "; {share}% fewer ({cause})"))
    }
}
