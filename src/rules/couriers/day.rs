//! The order of a day: which wing gives orders next, and what happens in the evening.

use super::computer;
use super::ids::WingId;
use super::{Context, DayStage, War};
use crate::rules::contest::Side;

impl War {
    /// Whether a player must be asked for the wing's orders today.
    pub(super) fn is_asked(&self, wing: WingId) -> bool {
        self.wings[wing].is_played && self.wings[wing].waits_until <= self.day
    }

    /// Gives the turn to the wing after `last`. When every wing has given its orders, the couriers ride.
    pub(super) fn call_the_next_wing(&mut self, last: Option<WingId>) {
        let next = self.wing_ids().find(|&wing| Some(wing) > last && !self.wings[wing].is_dissolved);
        self.stage = next.map_or(DayStage::Couriers, DayStage::Orders);
        if let Some(wing) = next.filter(|&wing| self.is_asked(wing)) {
            self.desks[self.wings[wing].side] = wing;
        }
    }

    pub(super) fn let_the_computer_command(&mut self, context: &mut Context, wing: WingId) {
        while self.stage == DayStage::Orders(wing) {
            let action = computer::choose(&self.view_of(wing), &context.board);
            let done = self.order(context, wing, &action);
            debug_assert_eq!(done, Ok(()), "{action:?}");
            if done.is_err() {
                self.call_the_next_wing(Some(wing));
            }
        }
    }

    pub(super) fn end_the_day(&mut self, context: &mut Context) {
        self.press_sieges(context);
        self.make_camp(context);
        self.move_reinforcements(context);
        self.remove_destroyed_units(context);
        self.settle_control(context);
        self.gather_intelligence(context);
        self.stage = DayStage::Dawn;
        self.review_the_treaty(context);
        if !matches!(self.stage, DayStage::Over(_)) {
            self.day += 1;
        }
        self.desks = Side::BOTH.map(|side| self.first_wing(side));
        for wing in self.wing_ids() {
            self.brief_commander(&context.board, wing);
        }
    }
}
