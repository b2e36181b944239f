//! Raising corps, divisions and replacements, and what is done with them at the depot.

use super::actions::AlliedTroopsRequest;
use super::dice::{RollPurpose, roll_between};
use super::ids::{GeneralId, StateId, TownId, UnitId, WingId};
use super::reinforcements::{ReinforcementParty, ReplacementsOrTrain};
use super::staffwork::ActionDispatchLine;
use super::units::{TroopArm, TroopQuality, Unit};
use super::{Context, War, town_name};
use crate::files::english;
use crate::rules::contest::{Board, NewsTopic};

const NUMERALS: [&str; 8] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII"];

impl War {
    /// The capital in which an allied levy gathers, or `None` if the troops are raised at the depot.
    pub(super) fn capital_for(&self, levy: Option<AlliedTroopsRequest>) -> Option<TownId> {
        levy.filter(|it| !it.is_at_the_depot).map(|it| self.states[it.state].capital)
    }

    pub(super) fn form_a_corps(
        &mut self,
        board: &Board<Self>,
        me: WingId,
        general: GeneralId,
        depot: TownId,
    ) -> Option<ActionDispatchLine> {
        let commander = self.wings[me].generals.remove(general.0);
        let is_new =
            |name: &String| self.wings[me].mind.units.iter().all(|it| it.wing != me || *it.name != **name);
        let title =
            NUMERALS.iter().map(|it| format!("{it} Corps")).find(is_new).unwrap_or("Reserve Corps".into());
        let text = format!("{title} is formed at {}, under {}.", town_name(board, depot), commander.name);
        let id = self.form_headquarters(me, &title, commander, depot);
        self.tell_commander_of(me, id);
        Some(ActionDispatchLine::new(NewsTopic::Recruits, depot, text))
    }

    pub(super) fn raise(
        &mut self,
        board: &Board<Self>,
        view: &Self,
        (arm, quality): (TroopArm, TroopQuality),
        corps: UnitId,
        levy: Option<AlliedTroopsRequest>,
    ) -> Option<ActionDispatchLine> {
        let me = view.eyes?;
        let depot = view.wing().home_depot()?.town;
        let nation = levy.map(|it| it.state);
        let capital = self.capital_for(levy);
        let number = self.wings[me].mind.units.iter().filter(|it| it.wing == me && it.is_division()).count()
            as u32
            + 1;
        let kind = nation.map_or(arm.spelling(), |at| &view.states[at].name);
        // If the wing has a field depot, the new division waits to be forwarded. Otherwise it marches to the
        // muster point.
        let muster = Some(self.muster_point(me))
            .filter(|&town| town != depot && capital.is_none() && view.wing().field_depot().is_none());
        let waypoints =
            muster.map_or(Vec::new(), |town| self.waypoints(board, view.wing().side, depot, town));
        let unit = self.enlist(
            me,
            &format!("{} {kind}", english::ordinal(number)),
            arm,
            quality,
            capital.unwrap_or(depot),
        );
        unit.corps = corps;
        unit.nation = nation;
        unit.mandate.order.to = muster;
        unit.mandate.waypoints = waypoints;
        let id = unit.id;
        let town = unit.town;
        let text = format!("{} is raised at {}.", unit.name, town_name(board, unit.town));
        self.tell_commander_of(me, id);
        self.adopt_if_orphaned(id);
        for it in self.wings[me].depots.iter_mut().filter(|it| it.town == depot) {
            it.raised_today += 1;
        }
        Some(ActionDispatchLine::new(NewsTopic::Recruits, town, text))
    }

    /// The reply to a commander who believes that a unit is at the depot, if the unit has in fact left or been
    /// destroyed.
    fn report_if_missing(&self, known: &Unit) -> Option<ActionDispatchLine> {
        if self.unit(known.id).is_some_and(|unit| unit.town == known.town && unit.is_afield()) {
            return None;
        }
        Some(ActionDispatchLine::new(
            NewsTopic::Recruits,
            known.town,
            format!("{} is not to be found at the depot.", known.name),
        ))
    }

    pub(super) fn disband(&mut self, board: &Board<Self>, known: &Unit) -> Option<ActionDispatchLine> {
        if let Some(missing) = self.report_if_missing(known) {
            return Some(missing);
        }
        let day = self.day;
        let wing = &mut self.wings[known.wing];
        self.units.retain(|unit| unit.id != known.id);
        wing.mind.units.retain(|unit| unit.id != known.id);
        if day > 0 {
            for depot in wing.depots.iter_mut().filter(|depot| depot.town == known.town) {
                depot.closes = depot.closes.max(day) + board.tables.camp.disbanding_days;
            }
        }
        Some(ActionDispatchLine::new(
            NewsTopic::Recruits,
            known.town,
            format!("{} is disbanded.", known.name),
        ))
    }

    /// Moves a unit at once from the home depot to the field depot. The unit loses some steps, but never its last.
    pub(super) fn forward(
        &mut self,
        context: &mut Context,
        view: &Self,
        known: &Unit,
    ) -> Option<ActionDispatchLine> {
        if let Some(missing) = self.report_if_missing(known) {
            return Some(missing);
        }
        let board = context.board.clone();
        let day = self.day;
        let town = view.wing().field_depot()?.town;
        let lost =
            roll_between(context, board.tables.camp.forwarding_steps, RollPurpose::Forwarding, known.side)
                as u8;
        self.update_unit(known.wing, known.id, |unit| {
            unit.town = town;
            unit.seen = day;
            unit.steps = unit.steps.saturating_sub(lost).max(1);
        });
        let lost = english::count(lost.into(), "step", "steps");
        Some(ActionDispatchLine::new(
            NewsTopic::Recruits,
            town,
            format!("{} reaches {}, {lost} the worse.", known.name, town_name(&board, town)),
        ))
    }

    pub(super) fn send_replacements(
        &mut self,
        board: &Board<Self>,
        wing: WingId,
        load: ReplacementsOrTrain,
        levy: Option<AlliedTroopsRequest>,
    ) -> Option<ActionDispatchLine> {
        let depot = self.wings[wing].field_depot().or(self.wings[wing].home_depot())?.town;
        let town = self.capital_for(levy).unwrap_or(depot);
        self.drafts.push(ReinforcementParty {
            wing,
            load,
            nation: levy.map(|it| it.state),
            town,
            is_straggling: false,
        });
        Some(ActionDispatchLine::new(
            NewsTopic::Recruits,
            town,
            format!("Replacements set out from {}.", town_name(board, town)),
        ))
    }

    pub(super) fn raise_guerrillas(
        &mut self,
        context: &mut Context,
        me: WingId,
        state: StateId,
    ) -> Option<ActionDispatchLine> {
        let board = context.board.clone();
        let side = self.wings[me].side;
        let towns: Vec<_> = self.town_ids().filter(|&town| self.towns[town].state == state).collect();
        let empty: Vec<_> =
            towns.iter().copied().filter(|&town| self.units.iter().all(|unit| unit.town != town)).collect();
        let town = context.pick(if empty.is_empty() { &towns } else { &empty }, RollPurpose::Lot, side)?;
        let unit = self.enlist(
            me,
            &format!("{} Guerrillas", self.states[state].name),
            TroopArm::Infantry,
            TroopQuality::Guerrilla,
            town,
        );
        unit.nation = Some(state);
        let id = unit.id;
        self.tell_commander_of(me, id);
        Some(ActionDispatchLine::new(
            NewsTopic::Recruits,
            town,
            format!("Guerrillas rise at {}.", town_name(&board, town)),
        ))
    }

    pub(super) fn appoint(&mut self, me: WingId, general: GeneralId, chief: &Unit) -> ActionDispatchLine {
        let commander = self.wings[me].generals.remove(general.0);
        self.update_unit(me, chief.id, |unit| {
            if let Some(staff) = &mut unit.staff {
                staff.commander = commander.clone();
                staff.successions += 1;
            }
        });
        ActionDispatchLine::new(
            NewsTopic::Recruits,
            chief.town,
            format!("{} takes over {}.", commander.name, chief.name),
        )
    }
}
