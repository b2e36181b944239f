//! The evening in camp: rest, field works, requisitions and forage.

use super::dice::{RollPurpose, happens};
use super::ids::UnitIndex;
use super::units::TrainKind;
use super::{Context, FRENCH, War};
use crate::rules::contest::Board;

impl War {
    pub(super) fn make_camp(&mut self, context: &mut Context) {
        self.rest_halted_units(context);
        for at in self.units_where(|unit| unit.staff.is_some() && !unit.has_moved && unit.is_afield()) {
            self.dig_field_works(context, at);
            self.requisition_wagons(&context.board, at);
        }
        self.regrow_forage(context);
        self.leave_garrisons(context);
    }

    /// A fatigued unit that has not marched today may recover, and always does if its corps' supply train is near.
    fn rest_halted_units(&mut self, context: &mut Context) {
        let board = context.board.clone();
        let mut fed = Vec::new();
        for at in self.units_where(|unit| unit.is_fatigued && !unit.has_moved && unit.steps > 0) {
            let unit = &self.units[at];
            let wagons = self
                .headquarters_near(unit, 1, &board.ground)
                .filter(|chief| chief.has(TrainKind::Supply))
                .map(|chief| chief.id);
            fed.extend(wagons.filter(|chief| !fed.contains(chief)));
            let rests = wagons.is_some()
                || happens(
                    context,
                    board.tables.march.rest[unit.quality as usize],
                    RollPurpose::Rest,
                    unit.side,
                    unit.town,
                );
            self.units[at].is_fatigued = !rests;
        }
        for chief in fed {
            self.draw_on_the_wagons(context, chief);
        }
    }

    /// A halted headquarters with an engineering train may add a day's work to its field works.
    fn dig_field_works(&mut self, context: &mut Context, at: UnitIndex) {
        let board = context.board.clone();
        let rules = &board.tables.camp;
        let unit = &mut self.units[at];
        if unit.has(TrainKind::Engineering)
            && let Some(staff) = &mut unit.staff
            && staff.works < rules.works_needed
        {
            let bonus = rules.works_for_administration * staff.commander.administration;
            if happens(
                context,
                rules.works.saturating_add_signed(bonus),
                RollPurpose::Works,
                unit.side,
                unit.town,
            ) {
                staff.works += 1;
            }
        }
    }

    /// A halted headquarters that is ordered to requisition turns the town's forage into a supply train.
    fn requisition_wagons(&mut self, board: &Board<Self>, at: UnitIndex) {
        let unit = &mut self.units[at];
        let price = board.tables.points.train[TrainKind::Supply as usize] as i32;
        let is_wanted = unit.order().requisitions && !unit.has(TrainKind::Supply);
        if is_wanted
            && self.towns[unit.town].has_forage
            && self.wings[unit.wing].free >= price
            && let Some(staff) = &mut unit.staff
        {
            staff.trains.push(TrainKind::Supply);
            self.towns[unit.town].has_forage = false;
            self.wings[unit.wing].free -= price;
        }
    }

    fn regrow_forage(&mut self, context: &mut Context) {
        for town in self.town_ids() {
            if !self.towns[town].has_forage {
                let chance = context.board.tables.camp.forage_returns[self.season() as usize]
                    * self.state_of(town).forage;
                self.towns[town].has_forage = happens(context, chance, RollPurpose::Forage, FRENCH, town);
            }
        }
    }
}
