//! Step 4: what each side does with the season, and which armies may march.

use super::tables::Weather;
use super::{Activity, PRINCE, Posture, QUEEN, Roll, Umpire, War};
use crate::files::words;
use crate::rules::contest::{Side, Sum, Topic};

impl War {
    pub(super) fn set_the_activity(&mut self, umpire: &mut Umpire) {
        let is_first = Some(self.month) == self.first_month;
        if is_first || self.month.plus(-1).season() != self.month.season() {
            self.roll_for_the_season(umpire, QUEEN);
            if is_first {
                self.causes[PRINCE].activity = Activity::Offensive;
                self.causes[PRINCE].newcomers = Posture::Offensive;
                self.armies_of(PRINCE)
                    .into_iter()
                    .for_each(|at| self.armies[at].posture = Posture::Offensive);
                let text = format!("{} opens the war with a total offensive.", umpire.board.name(PRINCE));
                umpire.tell(Topic::Politics, text).notable();
            } else {
                self.roll_for_the_season(umpire, PRINCE);
            }
        }
        self.causes.iter_mut().for_each(|cause| cause.has_sailed = false);
        for at in 0..self.armies.len() {
            let is_wet = self.region_of(self.armies[at].district).weather == Weather::Rain;
            self.armies[at].moves =
                if is_wet { umpire.board.tables.moves_in_rain } else { umpire.board.tables.moves };
        }
    }

    /// The more active side, or the Prince if they are alike.
    pub(super) fn first_to_move(&self) -> Side {
        if self.causes[QUEEN].activity as u8 > self.causes[PRINCE].activity as u8 { QUEEN } else { PRINCE }
    }

    fn roll_for_the_season(&mut self, umpire: &mut Umpire, side: Side) {
        let board = umpire.board.clone();
        let armies = self.armies_of(side);
        let season = self.month.season();
        let tables = &board.tables;
        let chief = armies.iter().map(|&at| &self.armies[at]).find(|army| army.has_claimant());
        let throw = Sum::of([umpire.die(6, Roll::Activity, side)])
            .plus(
                chief.map_or(0, |it| tables.activity_for_condition[it.condition.max(1) as usize - 1]),
                "its condition",
            )
            .plus(tables.activity_for_season[season as usize], season.spelling().to_lowercase());
        let mut why = vec![format!(
            "D6: {throw}. Defensive from {}, and offensive from {}.",
            tables.defensive_from, tables.offensive_from
        )];
        armies.iter().for_each(|&at| self.armies[at].posture = Posture::Passive);
        self.causes[side].newcomers = Posture::Passive;
        let mut field: Vec<_> = armies.into_iter().filter(|&at| !self.armies[at].is_minor).collect();
        let named = |war: &Self, armies: &[usize]| words::list(armies.iter().map(|&at| &war.armies[at].name));
        let (activity, course) = if throw.total() >= tables.offensive_from {
            let die = umpire.die(6, Roll::Extent, side);
            let count = tables.armies_on_the_offensive[die as usize - 1];
            why.push(format!("D6 for its extent: {die}."));
            let course = if count == 0 {
                field = self.armies_of(side);
                self.causes[side].newcomers = Posture::Offensive;
                "a total offensive".to_owned()
            } else {
                while field.len() > count {
                    field.remove(umpire.die(field.len() as u32, Roll::Chosen, side) as usize - 1);
                }
                format!(
                    "{} offensive, by {}",
                    if count == 1 { "a limited" } else { "an expanded" },
                    named(self, &field)
                )
            };
            field.iter().for_each(|&at| self.armies[at].posture = Posture::Offensive);
            (Activity::Offensive, course)
        } else if throw.total() >= tables.defensive_from {
            field.retain(|&at| {
                let die = umpire.die(6, Roll::Defence, side);
                why.push(format!(
                    "D6 for {}: {die}; it is active on {}.",
                    self.armies[at].name, tables.active_from
                ));
                die >= tables.active_from
            });
            field.iter().for_each(|&at| self.armies[at].posture = Posture::Active);
            let active = if field.is_empty() { "no army".into() } else { named(self, &field) };
            (Activity::Defensive, format!("the defensive, with {active} active"))
        } else {
            (Activity::Political, "politics".into())
        };
        self.causes[side].activity = activity;
        let text =
            format!("{} gives the {} to {course}.", board.name(side), season.spelling().to_lowercase());
        umpire.tell(Topic::Politics, text).notable().whys(why);
    }
}
