//! The campaign's weeks, seasons and weather.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::files::spelt_enum;

pub const WEEKS_IN_SEASON: u32 = 12;
pub const WEEKS_IN_YEAR: u32 = 4 * WEEKS_IN_SEASON;

spelt_enum! {
    /// A quarter of the campaign's year, which lasts 12 weeks.
    Season as "season" { Spring, Summer, Autumn, Winter }
}

spelt_enum! {
    /// One country's weather for a week.
    #[derive(Default)]
    Weather as "weather" { #[default] Fair, Rain, Snow }
}

spelt_enum! {
    /// One sea's weather for a week, under the house rule for it.
    #[derive(Default)]
    SeaWeather as "weather at sea" { #[default] Fair, Calm, Storm }
}

/// A week of the campaign, stored as the number of weeks since the spring of year 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CampaignWeek(pub u32);

impl CampaignWeek {
    pub fn new(year: u32, season: Season, week: u32) -> Result<Self, String> {
        if !(1..=9999).contains(&year) {
            return Err(format!("year {year} is not from 1 to 9999"));
        }
        if !(1..=WEEKS_IN_SEASON).contains(&week) {
            return Err(format!("week {week} is not from 1 to {WEEKS_IN_SEASON}"));
        }
        Ok(Self(year * WEEKS_IN_YEAR + season as u32 * WEEKS_IN_SEASON + week - 1))
    }

    pub fn year(self) -> u32 {
        self.0 / WEEKS_IN_YEAR
    }

    pub fn season(self) -> Season {
        Season::ALL[(self.0 % WEEKS_IN_YEAR / WEEKS_IN_SEASON) as usize]
    }

    pub fn week(self) -> u32 {
        self.0 % WEEKS_IN_SEASON + 1
    }

    pub fn ends_season(self) -> bool {
        self.week() == WEEKS_IN_SEASON
    }

    pub fn is_in_the_season_of(self, other: Self) -> bool {
        self.last_of_season() == other.last_of_season()
    }

    pub fn last_of_season(self) -> Self {
        Self(self.0.saturating_add(WEEKS_IN_SEASON - self.week()))
    }

    pub fn next(self) -> Self {
        self.after(1)
    }

    pub fn after(self, weeks: u32) -> Self {
        Self(self.0.saturating_add(weeks))
    }

    pub fn weeks_since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0)
    }
}

/// A week as a scenario file writes it, before it is checked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Start")]
pub struct WrittenWeek {
    pub year: u32,
    pub season: Season,
    pub week: u32,
}

impl WrittenWeek {
    pub fn checked(self) -> Result<CampaignWeek, String> {
        CampaignWeek::new(self.year, self.season, self.week)
    }
}

impl From<CampaignWeek> for WrittenWeek {
    fn from(date: CampaignWeek) -> Self {
        Self { year: date.year(), season: date.season(), week: date.week() }
    }
}

impl fmt::Display for CampaignWeek {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}, week {}", self.season().spelling(), self.year(), self.week())
    }
}
