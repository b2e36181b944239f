//! The calendar, and the dated events.

use serde::{Deserialize, Serialize};

use super::{PARLIAMENT, ROYALISTS, Roll, Stage, Umpire, War};
use crate::files::words;
use crate::rules::contest::{Month, Topic, Victory};

#[derive(Clone, Serialize, Deserialize)]
pub struct History {
    /// The calendar can go back, but nothing happens twice.
    latest: Month,
    /// Once a reform has begun, the battles fought since.
    pub swedish: Option<usize>,
    pub new_model: Option<usize>,
    pub has_scots: bool,
    pub has_economy: bool,
}

impl History {
    pub fn new(month: Month) -> Self {
        Self { latest: month, swedish: None, new_model: None, has_scots: false, has_economy: false }
    }
}

/// Per cent, for the next battle.
pub fn converted(reform: Option<usize>, steps: &[u32]) -> u32 {
    reform.and_then(|battles| steps.get(battles).or(steps.last())).copied().unwrap_or(0)
}

impl War {
    pub(super) fn pass_months(&mut self, umpire: &mut Umpire) {
        let faces = umpire.board.tables.months_die;
        let months = umpire.die(faces, Roll::Months, ROYALISTS);
        self.turn = Default::default();
        self.shift(umpire, months as i32);
        let passed = words::count(months as usize, "month passes", "months pass");
        umpire.tell(Topic::Calendar, format!("{passed}.")).why(format!("D{faces}: {months}."));
        self.stage = Stage::History;
        if let Some(year) = self.last_year.filter(|&year| self.month.year() > year) {
            let side = if self.held(ROYALISTS).count() > self.held(PARLIAMENT).count() {
                ROYALISTS
            } else {
                PARLIAMENT
            };
            self.stage = Stage::Over(Victory { side, on_points: true });
            let text = format!(
                "{year} is over. The war is won by {}, with {} areas.",
                umpire.board.name(side),
                self.held(side).count()
            );
            umpire.tell(Topic::Victory, text).grave();
        }
    }

    pub(super) fn shift(&mut self, umpire: &mut Umpire, months: i32) {
        self.month = self.month.plus(months);
        umpire.date = self.month.date().label;
    }

    pub(super) fn catch_up_with_history(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        let areas = self.held(ROYALISTS).count();
        let tables = &board.tables;
        let history = &mut self.history;
        let parliament = board.name(PARLIAMENT);
        let month = |(year, number)| Month::new(year, number);
        if history.swedish.is_none() && self.month >= month(tables.swedish_from) {
            history.swedish = Some(0);
            let text = format!("The horse of {parliament} begin to give up the Dutch drill for the Swedish.");
            umpire
                .tell(Topic::Event, text)
                .notable()
                .why(format!("It comes in {}.", month(tables.swedish_from)));
        }
        if !history.has_scots && self.month >= month(tables.scots_from) {
            history.has_scots = true;
            let text = format!("The Solemn League and Covenant is sworn: {parliament} may field Scots.");
            umpire
                .tell(Topic::Event, text)
                .notable()
                .why(format!("It comes in {}.", month(tables.scots_from)));
        }
        while history.latest < self.month {
            history.latest = history.latest.plus(1);
            if history.new_model.is_none() && history.latest >= month(tables.new_model_from) {
                let die = umpire.die(6, Roll::NewModel, PARLIAMENT);
                history.new_model = (die >= tables.new_model_on).then_some(0);
                match history.new_model {
                    Some(_) => umpire.tell(Topic::Event, "The New Model Army takes the field.").notable(),
                    None => umpire.tell(Topic::Event, "The New Model Army is debated, and put off."),
                }
                .why(format!("D6 for {}: {die}; it needs {}.", history.latest, tables.new_model_on));
            }
        }
        if !history.has_economy && areas >= tables.economy_areas {
            history.has_economy = true;
            let text =
                format!("With {areas} areas, {} can pay for more muskets and guns.", board.name(ROYALISTS));
            umpire.tell(Topic::Event, text).notable().why(format!("It takes {}.", tables.economy_areas));
        }
    }
}
