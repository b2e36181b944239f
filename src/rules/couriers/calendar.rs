//! Days, and their weather.

use jiff::civil::{self, Weekday};
use serde::{Deserialize, Serialize};

use super::{FRENCH, Roll, Umpire, War, happens};
use crate::rules::contest::{Date, Month, Season};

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

pub fn civil_date((year, month, day): (i16, i8, i8)) -> Option<civil::Date> {
    civil::Date::new(year, month, day).ok()
}

impl War {
    fn civil(&self, day: u32) -> civil::Date {
        civil_date(self.start).unwrap_or_default().saturating_add(jiff::Span::new().days(day))
    }

    pub(super) fn season(&self) -> Season {
        Month::new(0, self.civil(self.day).month().into()).season()
    }

    pub(super) fn date_of(&self, day: u32) -> Date {
        let year = self.civil(day).year().into();
        Date {
            label: format!("{} {year}", self.day_name(day)).into(),
            year: Some(year),
            season: Some(self.season()),
        }
    }

    /// Such as "Friday 4 October".
    pub fn day_name(&self, day: u32) -> String {
        self.civil(day).strftime("%A %-d %B").to_string()
    }

    /// Such as "Fri 4 Oct".
    pub fn short_day(&self, day: u32) -> String {
        self.civil(day).strftime("%a %-d %b").to_string()
    }

    pub(super) fn next_sunday(&self) -> u32 {
        self.day + 7 - self.civil(self.day).weekday().since(Weekday::Sunday) as u32
    }

    pub(super) fn roll_the_weather(&mut self, umpire: &mut Umpire) {
        let rules = umpire.board.tables.march.clone();
        let is_winter = self.season() == Season::Winter;
        for state in &mut self.states {
            let mut has = |chance| happens(umpire, chance, Roll::Weather, FRENCH, state.capital);
            state.weather = match () {
                () if has(rules.rain + rules.rain_for_forage * state.forage) => {
                    match (has(rules.heavy), is_winter) {
                        (false, _) => Weather::Rain,
                        (true, false) => Weather::Storm,
                        (true, true) => Weather::Snow,
                    }
                }
                () if state.weather.is_heavy_going() && has(rules.mud_after) => Weather::Mud,
                () => Weather::Clear,
            };
        }
    }
}
