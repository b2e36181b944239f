//! The dates and seasons of the campaign's days.

use jiff::civil::{self, Weekday};

use super::War;
use crate::rules::contest::{Month, Season, TurnDate};

pub fn civil_date((year, month, day): (i16, i8, i8)) -> Option<civil::Date> {
    civil::Date::new(year, month, day).ok()
}

impl War {
    fn civil(&self, day: u32) -> civil::Date {
        civil_date(self.start)
            .expect("the start date was checked when the war began")
            .saturating_add(jiff::Span::new().days(day))
    }

    pub(super) fn season(&self) -> Season {
        Month::new(0, self.civil(self.day).month().into()).season()
    }

    pub(super) fn date_of(&self, day: u32) -> TurnDate {
        let year = self.civil(day).year().into();
        TurnDate {
            label: format!("{} {year}", self.day_name(day)).into(),
            year: Some(year),
            season: Some(self.season()),
        }
    }

    /// The day's date in full, such as "Friday 4 October".
    pub fn day_name(&self, day: u32) -> String {
        self.civil(day).strftime("%A %-d %B").to_string()
    }

    /// The day's date in short, such as "Fri 4 Oct".
    pub fn short_day(&self, day: u32) -> String {
        self.civil(day).strftime("%a %-d %b").to_string()
    }

    pub(super) fn next_sunday(&self) -> u32 {
        self.day + 7 - self.civil(self.day).weekday().since(Weekday::Sunday) as u32
    }
}
