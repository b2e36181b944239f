//! The calendar, and the historical changes that come with it, such as the New Model Army.

use serde::{Deserialize, Serialize};

use super::{Context, PARLIAMENT, ROYALISTS, RollPurpose, Tables, TurnStage, War};
use crate::files::english;
use crate::rules::contest::{Month, NewsTopic};

/// Which of the Civil War's historical changes to the armies have happened so far.
#[derive(Clone, Serialize, Deserialize)]
pub struct ArmyReformsSoFar {
    /// The latest month reached. An event can put the calendar back, but no month is rolled for twice.
    latest: Month,
    /// The battles fought since Parliament's horse began to adopt Swedish drill, or `None` before then.
    pub swedish: Option<usize>,
    /// The battles fought since the New Model Army was formed, or `None` before then.
    pub new_model: Option<usize>,
    /// Whether Parliament may field Scots.
    pub has_scots: bool,
    /// Whether the Royalists have held enough areas to pay for more muskets and guns.
    pub has_economy: bool,
}

impl ArmyReformsSoFar {
    pub fn new(month: Month) -> Self {
        Self { latest: month, swedish: None, new_model: None, has_scots: false, has_economy: false }
    }

    /// Takes each reform that has begun one battle further.
    pub fn count_a_battle(&mut self) {
        for battles in [&mut self.swedish, &mut self.new_model].into_iter().flatten() {
            *battles += 1;
        }
    }
}

/// The percentage of Parliament's units that a reform has changed, given the battles since the reform began.
pub fn per_cent_converted(battles_since: Option<usize>, tables: &Tables) -> u32 {
    let steps = &tables.conversion;
    battles_since.and_then(|battles| steps.get(battles).or(steps.last())).copied().unwrap_or(0)
}

fn month_of((year, number): (i32, i32)) -> Month {
    Month::new(year, number)
}

impl War {
    pub(super) fn pass_months(&mut self, context: &mut Context) {
        let faces = context.board.tables.months_die;
        let months = context.die(faces, RollPurpose::Months, ROYALISTS);
        self.turn = Default::default();
        self.move_the_calendar(context, months as i32);
        let passed = english::count(months as usize, "month passes", "months pass");
        context.tell(NewsTopic::Calendar, format!("{passed}.")).why(format!("D{faces}: {months}."));
        self.stage = TurnStage::History;
        self.end_if_out_of_time(context);
    }

    pub(super) fn move_the_calendar(&mut self, context: &mut Context, months: i32) {
        self.month = self.month.plus(months);
        context.date = self.month.date().label;
    }

    /// Brings about every historical change whose date or condition has now been reached.
    pub(super) fn catch_up_with_history(&mut self, context: &mut Context) {
        let board = context.board.clone();
        let tables = &board.tables;
        let parliament = board.name(PARLIAMENT);
        let swedish_from = month_of(tables.swedish_from);
        if self.history.swedish.is_none() && self.month >= swedish_from {
            self.history.swedish = Some(0);
            let text = format!("The horse of {parliament} begin to give up the Dutch drill for the Swedish.");
            context.tell(NewsTopic::Event, text).notable().why(format!("It comes in {swedish_from}."));
        }
        let scots_from = month_of(tables.scots_from);
        if !self.history.has_scots && self.month >= scots_from {
            self.history.has_scots = true;
            let text = format!("The Solemn League and Covenant is sworn: {parliament} may field Scots.");
            context.tell(NewsTopic::Event, text).notable().why(format!("It comes in {scots_from}."));
        }
        while self.history.latest < self.month {
            self.history.latest = self.history.latest.plus(1);
            if self.history.new_model.is_none() && self.history.latest >= month_of(tables.new_model_from) {
                self.roll_for_the_new_model(context);
            }
        }
        let areas = self.held(ROYALISTS).count();
        if !self.history.has_economy && areas >= tables.economy_areas {
            self.history.has_economy = true;
            let text =
                format!("With {areas} areas, {} can pay for more muskets and guns.", board.name(ROYALISTS));
            context.tell(NewsTopic::Event, text).notable().why(format!("It takes {}.", tables.economy_areas));
        }
    }

    fn roll_for_the_new_model(&mut self, context: &mut Context) {
        let needed = context.board.tables.new_model_on;
        let die = context.die(6, RollPurpose::NewModel, PARLIAMENT);
        let why = format!("D6 for {}: {die}; it needs {needed}.", self.history.latest);
        if die >= needed {
            self.history.new_model = Some(0);
            context.tell(NewsTopic::Event, "The New Model Army takes the field.").notable().why(why);
        } else {
            context.tell(NewsTopic::Event, "The New Model Army is debated, and put off.").why(why);
        }
    }
}
