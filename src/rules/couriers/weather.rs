//! The daily weather of each state.

use serde::{Deserialize, Serialize};

use super::dice::{RollPurpose, happens};
use super::{Context, FRENCH, War};
use crate::rules::contest::Season;

/// One day's weather in one state.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Weather {
    Clear,
    Rain,
    Storm,
    Snow,
    Mud,
}

impl Weather {
    pub fn name(self) -> &'static str {
        ["clear", "light rain", "storms", "heavy snow", "mud"][self as usize]
    }

    pub fn is_heavy_going(self) -> bool {
        !matches!(self, Self::Clear | Self::Rain)
    }
}

impl War {
    pub(super) fn roll_the_weather(&mut self, context: &mut Context) {
        let rules = context.board.tables.march.clone();
        let is_winter = self.season() == Season::Winter;
        for state in &mut self.states {
            let mut has = |chance| happens(context, chance, RollPurpose::Weather, FRENCH, state.capital);
            state.weather = if has(rules.rain + rules.rain_for_forage * state.forage) {
                match (has(rules.heavy), is_winter) {
                    (false, _) => Weather::Rain,
                    (true, false) => Weather::Storm,
                    (true, true) => Weather::Snow,
                }
            } else if state.weather.is_heavy_going() && has(rules.mud_after) {
                Weather::Mud
            } else {
                Weather::Clear
            };
        }
    }
}
