//! The losses of tired troops on the march, and the supply trains that prevent them.

use super::dice::{RollPurpose, happens};
use super::ids::{UnitId, UnitIndex};
use super::letters::EnclosedNews;
use super::units::{TrainKind, Unit};
use super::{Context, War};
use crate::campaign::DispatchWeight;
use crate::rules::contest::{Board, NewsTopic, Season};

impl War {
    /// The percentage chance that a fatigued unit loses a step when it marches.
    pub(super) fn attrition(&self, board: &Board<Self>, unit: &Unit) -> u32 {
        let rules = &board.tables.camp;
        let state = self.state_of(unit.town);
        let staff = self.headquarters_near(unit, 1, &board.ground).and_then(|chief| chief.staff.as_ref());
        let administration = staff.map_or(0, |it| it.commander.administration);
        let mut chance = rules.attrition - state.forage as i32 - administration;
        if self.season() == Season::Winter {
            chance += rules.attrition_in_winter;
        }
        if state.weather.is_heavy_going() {
            chance += rules.attrition_in_foul_weather;
        }
        chance.clamp(1, rules.worst_attrition) as u32
    }

    /// Rolls for the attrition of a fatigued unit that has marched. A supply train or the town's forage may
    /// save the step.
    pub(super) fn roll_attrition(&mut self, context: &mut Context, at: UnitIndex) {
        let board = context.board.clone();
        let unit = self.units[at].clone();
        let rules = &board.tables.camp;
        let chance = self.attrition(&board, &unit);
        let side = unit.side;
        let town = unit.town;
        if unit.steps <= 1 || !happens(context, chance, RollPurpose::Attrition, side, town) {
            return;
        }
        let wagons = self
            .headquarters_near(&unit, 1, &board.ground)
            .filter(|chief| chief.has(TrainKind::Supply))
            .map(|chief| chief.id);
        if let Some(chief) =
            wagons.filter(|_| happens(context, rules.wagons_save, RollPurpose::Wagons, side, town))
        {
            self.draw_on_the_wagons(context, chief);
        } else if self.towns[town].has_forage
            && happens(context, rules.forage_saves, RollPurpose::Forage, side, town)
        {
            self.towns[town].has_forage =
                !happens(context, rules.forage_used, RollPurpose::Forage, side, town);
        } else {
            self.units[at].lose_a_step();
            let mut letter = self.letter(
                &unit,
                NewsTopic::Supply,
                DispatchWeight::Routine,
                "Tired men are falling out on the road.".into(),
            );
            letter
                .why
                .push(format!("Attrition had a {chance}% chance, and neither wagons nor forage saved it."));
            self.send_report(context, &unit, letter, EnclosedNews::default());
        }
    }

    /// Uses the headquarters' supply train, which may be exhausted and lost.
    pub(super) fn draw_on_the_wagons(&mut self, context: &mut Context, chief: UnitId) {
        let Some(unit) = self.unit_mut(chief) else { return };
        if happens(context, context.board.tables.camp.wagons_lost, RollPurpose::Wagons, unit.side, unit.town)
        {
            unit.give_up(TrainKind::Supply);
        }
    }
}
