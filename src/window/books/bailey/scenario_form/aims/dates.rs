//! Giving a week of the war by its month. Spring begins with March, and every month has four weeks.

use egui::Ui;

use crate::files::english;
use crate::rules::bailey::ScenarioEntries;
use crate::rules::bailey::calendar::{CampaignWeek, Season, WEEKS_IN_SEASON, WEEKS_IN_YEAR, WrittenWeek};
use crate::rules::contest::Month;
use crate::window::theme;

const WEEKS_IN_MONTH: u32 = WEEKS_IN_YEAR / 12;
const MARCH: i32 = 3;

/// The weeks that a date may be chosen from.
#[derive(Clone, Copy)]
pub struct WarDates {
    pub first: CampaignWeek,
    pub last: Option<CampaignWeek>,
}

/// Which week of a month is meant, until the user says otherwise.
#[derive(Clone, Copy)]
pub enum UsualWeek {
    First,
    Last,
}

/// A field for a date, which is chosen from a calendar of months.
pub struct DateField {
    pub caption: &'static str,
    /// What it means to give no date. `None` if there must be one.
    pub without: Option<&'static str>,
    pub usual_week: UsualWeek,
}

pub fn month_of(week: CampaignWeek) -> Month {
    Month::new(0, MARCH).plus((week.0 / WEEKS_IN_MONTH) as i32)
}

fn week_of_its_month(week: CampaignWeek) -> u32 {
    week.0 % WEEKS_IN_MONTH + 1
}

fn week_in(month: Month, number: u32) -> CampaignWeek {
    let months = u32::try_from(month.year() * 12 + month.number() - MARCH).unwrap_or(0);
    CampaignWeek(months * WEEKS_IN_MONTH + number - 1)
}

/// Such as "the end of October 1777", or "the 2nd week of May 1778".
pub fn in_words(week: CampaignWeek) -> String {
    match week_of_its_month(week) {
        WEEKS_IN_MONTH => format!("the end of {}", month_of(week)),
        number => format!("the {} week of {}", english::ordinal(number), month_of(week)),
    }
}

impl WarDates {
    /// Every week from the year 1 on.
    pub const ANY: Self = Self { first: CampaignWeek(WEEKS_IN_YEAR), last: None };

    pub fn of(scenario: &ScenarioEntries) -> Self {
        let end_of_the_last_year =
            || CampaignWeek::new(scenario.last_year?, Season::Winter, WEEKS_IN_SEASON).ok();
        let last = scenario.last_week.and_then(|last| last.checked().ok()).or_else(end_of_the_last_year);
        Self { first: scenario.start.checked().unwrap_or(Self::ANY.first), last }
    }

    fn nearest_to(self, week: CampaignWeek) -> CampaignWeek {
        week.min(self.last.unwrap_or(week)).max(self.first)
    }

    fn has_a_week_in(self, month: Month) -> bool {
        month_of(self.nearest_to(week_in(month, 1))) == month
    }

    fn describe(self) -> String {
        let dates = match self.last {
            Some(last) => format!("lasts from {} to {}", month_of(self.first), month_of(last)),
            None => format!("begins in {}", month_of(self.first)),
        };
        format!("The war {dates},\nas set under Dates and rules.")
    }
}

impl DateField {
    pub fn show(&self, ui: &mut Ui, date: &mut Option<WrittenWeek>, war: WarDates) {
        ui.push_id(self.caption, |ui| {
            theme::fact(ui, self.caption, |ui| {
                let chosen = date.and_then(|date| date.checked().ok());
                ui.horizontal(|ui| {
                    let without = self.without.unwrap_or("Choose a month");
                    let label = chosen.map_or(without.into(), |week| month_of(week).to_string());
                    egui::Popup::menu(&theme::button(ui, &format!("{label}…")))
                        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
                        .show(|ui| self.calendar(ui, date, war));
                    if let Some(week) = chosen.and_then(|chosen| weeks_of_the_month(ui, chosen, war)) {
                        *date = Some(week.into());
                    }
                });
                if let Some(week) = chosen {
                    ui.label(theme::aside(format!("In the game that is {week}.")));
                }
            })
        });
    }

    fn calendar(&self, ui: &mut Ui, date: &mut Option<WrittenWeek>, war: WarDates) {
        let chosen = date.and_then(|date| date.checked().ok());
        // A file may give a week that does not exist, and its year is then the one to show.
        let near = chosen.or_else(|| CampaignWeek::new((*date)?.year, Season::Spring, 1).ok());
        let year = year_on_show(ui, month_of(war.nearest_to(near.unwrap_or(war.first))).year(), war);
        let usual_week = match self.usual_week {
            UsualWeek::First => 1,
            UsualWeek::Last => WEEKS_IN_MONTH,
        };
        egui::Grid::new("months").show(ui, |ui| {
            for month in (1..=12).map(|number| Month::new(year, number)) {
                let button =
                    |ui: &mut Ui| theme::option(ui, month.name(), chosen.map(month_of) == Some(month));
                if ui.add_enabled_ui(war.has_a_week_in(month), button).inner.clicked() {
                    *date = Some(war.nearest_to(week_in(month, usual_week)).into());
                    ui.close();
                }
                if month.number() % 3 == 0 {
                    ui.end_row();
                }
            }
        });
        let Some(without) = self.without else { return };
        ui.separator();
        if theme::option(ui, without, date.is_none()).clicked() {
            *date = None;
            ui.close();
        }
        ui.label(theme::aside(war.describe()));
    }
}

/// Shows buttons that turn the calendar to another year, and returns the year that it is turned to.
fn year_on_show(ui: &mut Ui, year_of_the_date: i32, war: WarDates) -> i32 {
    let id = ui.id().with(("year", year_of_the_date, war.first.0, war.last.map(|last| last.0)));
    let year = ui.data(|data| data.get_temp(id)).unwrap_or(year_of_the_date);
    ui.horizontal(|ui| {
        let is_in_the_war = |&year: &i32| (1..=12).any(|number| war.has_a_week_in(Month::new(year, number)));
        let near = (year - 2..=year + 2).map(|other| (other, other.to_string()));
        let buttons = [(year - 10, "−10".into())].into_iter().chain(near).chain([(year + 10, "+10".into())]);
        for (other, label) in buttons.filter(|(other, _)| is_in_the_war(other)) {
            if theme::option(ui, &label, other == year).clicked() {
                ui.data_mut(|data| data.insert_temp(id, other));
            }
        }
    });
    ui.separator();
    year
}

/// Shows a button for each week of the chosen week's month, and returns any that is clicked.
fn weeks_of_the_month(ui: &mut Ui, chosen: CampaignWeek, war: WarDates) -> Option<CampaignWeek> {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 6.0;
    ui.label(theme::aside("week "));
    let mut clicked = None;
    for number in 1..=WEEKS_IN_MONTH {
        let week = week_in(month_of(chosen), number);
        let button = |ui: &mut Ui| theme::option(ui, &number.to_string(), week == chosen);
        if ui.add_enabled_ui(war.nearest_to(week) == week, button).inner.clicked() {
            clicked = Some(week);
        }
    }
    clicked
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::bailey::calendar::Season;

    #[test]
    fn a_season_has_three_months_and_winter_runs_into_the_next_year() {
        for (season, week, words) in [
            (Season::Spring, 1, "the 1st week of March 1777"),
            (Season::Summer, 9, "the 1st week of August 1777"),
            (Season::Autumn, 8, "the end of October 1777"),
            (Season::Winter, 6, "the 2nd week of January 1778"),
        ] {
            let week = CampaignWeek::new(1777, season, week).unwrap();
            assert_eq!(in_words(week), words);
            assert_eq!(week_in(month_of(week), week_of_its_month(week)), week);
        }
    }
}
