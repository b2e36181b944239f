//! Dates, months and seasons in the rule books for two sides.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::files::names::Name;
use crate::files::spelt_enum;

spelt_enum! {
    /// A season of the year, in the rule books for two sides.
    Season as "season" { Spring, Summer, Autumn, Winter }
}

/// The date of a turn as players see it, with its year and season if the rule book has a calendar.
pub struct TurnDate {
    pub label: Name,
    pub year: Option<i32>,
    pub season: Option<Season>,
}

/// A month of a particular year, stored as the number of months since January of the year 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Month(i32);

impl Month {
    /// `number` runs from 1 for January to 12 for December.
    pub fn new(year: i32, number: i32) -> Self {
        Self(year * 12 + number - 1)
    }

    pub fn year(self) -> i32 {
        self.0.div_euclid(12)
    }

    pub fn number(self) -> i32 {
        self.0.rem_euclid(12) + 1
    }

    pub fn plus(self, months: i32) -> Self {
        Self(self.0 + months)
    }

    pub fn name(self) -> &'static str {
        let names = "January February March April May June July August September October November December";
        names.split(' ').nth(self.0.rem_euclid(12) as usize).unwrap_or_default()
    }

    /// The month's campaigning season. Autumn has only two months, and winter runs from November to February.
    pub fn season(self) -> Season {
        match self.number() {
            3..=5 => Season::Spring,
            6..=8 => Season::Summer,
            9..=10 => Season::Autumn,
            _ => Season::Winter,
        }
    }

    pub fn date(self) -> TurnDate {
        TurnDate { label: self.to_string().into(), year: Some(self.year()), season: Some(self.season()) }
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name(), self.year())
    }
}
