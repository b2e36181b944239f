//! What becomes of units that have lost their last step.

use super::ids::{TownId, UnitIndex};
use super::letters::{EnclosedNews, InboxLetter};
use super::units::Unit;
use super::{Context, War, town_hex, town_name};
use crate::campaign::DispatchWeight;
use crate::rules::contest::NewsTopic;

impl War {
    /// Removes destroyed units, and sends word of each to its wing commander. A wing's own headquarters escapes
    /// instead.
    pub(super) fn remove_destroyed_units(&mut self, context: &mut Context) {
        let board = context.board.clone();
        for at in self.units_where(|unit| unit.steps == 0 && self.wings[unit.wing].headquarters == unit.id) {
            self.rescue_wing_commander(context, at);
        }
        let dead: Vec<_> = self.units.extract_if(.., |unit| unit.steps == 0).collect();
        for unit in &dead {
            let chief = self.wings[unit.wing].headquarters;
            for it in self.units.iter_mut().filter(|it| it.corps == unit.id) {
                it.corps = chief;
            }
            context
                .tell(NewsTopic::Surrender, format!("{} is no more.", unit.name))
                .at(town_hex(&board, unit.town))
                .only(None);
            let letter = self.letter(
                unit,
                NewsTopic::Surrender,
                DispatchWeight::Notable,
                format!("{} is destroyed or taken.", unit.name),
            );
            let letter = InboxLetter { from: "A fugitive".into(), ..letter };
            let fugitive = Unit { is_inside: false, aboard: None, corps: chief, ..unit.clone() };
            self.send_report(
                context,
                &fugitive,
                letter,
                EnclosedNews { units: vec![self.snapshot(unit)], ..EnclosedNews::default() },
            );
        }
    }

    /// Moves an overrun wing headquarters, without its trains, to a safe depot or else to the nearest safe town.
    fn rescue_wing_commander(&mut self, context: &mut Context, at: UnitIndex) {
        let board = context.board.clone();
        let Unit { wing, side, town: overrun_at, .. } = self.units[at];
        let is_safe = |&town: &TownId| self.is_open_to(town, side);
        let depot = self.wings[wing].depots.iter().map(|depot| depot.town).find(is_safe);
        let nearest = self
            .town_ids()
            .filter(is_safe)
            .min_by_key(|&town| (self.towns[town].holder.is_none(), board.ground.legs(town, overrun_at)));
        let refuge = depot.or(nearest).unwrap_or(overrun_at);
        let unit = &mut self.units[at];
        unit.steps = 1;
        unit.town = refuge;
        unit.is_inside = false;
        unit.aboard = None;
        unit.mandate.order.to = None;
        if let Some(staff) = &mut unit.staff {
            staff.trains.clear();
        }
        let unit = unit.clone();
        self.tell_commander_of(wing, unit.id);
        let text = format!(
            "The headquarters is overrun, and its commander escapes to {}.",
            town_name(&board, refuge)
        );
        let letter = self.letter(&unit, NewsTopic::Battle, DispatchWeight::Grave, text);
        self.receive_letter(context, wing, letter, EnclosedNews::default());
    }
}
