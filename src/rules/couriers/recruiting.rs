//! Raising corps, divisions and replacements, and what is done with them at the depot.

use super::actions::AlliedTroopsRequest;
use super::dice::RollPurpose;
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
        name: Option<&str>,
        depot: TownId,
    ) -> Option<ActionDispatchLine> {
        let commander = self.wings[me].generals.remove(general.0);
        let is_new =
            |name: &String| self.wings[me].mind.units.iter().all(|it| it.wing != me || *it.name != **name);
        let numbered = NUMERALS.iter().map(|it| format!("{it} Corps")).find(is_new);
        let title = name.map(str::to_owned).or(numbered).unwrap_or("Reserve Corps".into());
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
        if arm == TroopArm::Garrison {
            return Some(self.garrison_the_depot(board, me, depot, quality));
        }
        let nation = levy.map(|it| it.state);
        let capital = self.capital_for(levy);
        let number = self.wings[me].mind.units.iter().filter(|it| it.wing == me && it.is_division()).count()
            as u32
            + 1;
        let kind = nation.map_or(arm.spelling(), |at| &view.states[at].name);
        // If the wing has a field depot, the new division waits to be forwarded. Otherwise it follows the
        // line to the muster point.
        let waypoints = view
            .nodes_between(view.wing().side, depot, view.muster_point(board, me, depot))
            .filter(|_| capital.is_none() && view.wing().field_depot().is_none())
            .unwrap_or_default();
        let unit = self.enlist(
            me,
            &format!("{} {kind}", english::ordinal(number)),
            arm,
            quality,
            capital.unwrap_or(depot),
        );
        unit.corps = corps;
        unit.nation = nation;
        unit.mandate.order.to = waypoints.last().copied();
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

    fn garrison_the_depot(
        &mut self,
        board: &Board<Self>,
        me: WingId,
        depot: TownId,
        quality: TroopQuality,
    ) -> ActionDispatchLine {
        let place = town_name(board, depot);
        let text = match self.garrison_at(depot).map(|garrison| garrison.id) {
            Some(garrison) => {
                self.tell_commander_of(me, garrison);
                format!("{place} has a garrison already.")
            }
            None => {
                self.raise_a_garrison(board, me, depot, quality);
                format!("A garrison is raised at {place}.")
            }
        };
        ActionDispatchLine::new(NewsTopic::Recruits, depot, text)
    }

    pub(super) fn rename(&mut self, known: &Unit, name: &str) -> ActionDispatchLine {
        self.update_unit(known.wing, known.id, |unit| unit.name = name.into());
        ActionDispatchLine::new(
            NewsTopic::Recruits,
            known.town,
            format!("{} is now called {name}.", known.name),
        )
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
        wing.generals
            .extend(known.staff.iter().map(|it| it.commander.clone()).filter(|it| !it.is_a_deputy()));
        for unit in self.units.iter_mut().chain(&mut wing.mind.units).filter(|unit| unit.corps == known.id) {
            unit.corps = wing.headquarters;
        }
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
        let lost = self.roll_between(
            context,
            board.tables.camp.forwarding_steps,
            RollPurpose::Forwarding,
            known.wing,
        ) as u8;
        self.update_unit(known.wing, known.id, |unit| {
            unit.town = town;
            unit.seen = day;
            unit.seen_at_hour = 0;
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
        let depot = self.wings[wing].replacement_depot()?.town;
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
        arm: TroopArm,
    ) -> Option<ActionDispatchLine> {
        let board = context.board.clone();
        let towns: Vec<_> = self.town_ids().filter(|&town| self.towns[town].state == state).collect();
        let empty: Vec<_> =
            towns.iter().copied().filter(|&town| self.units.iter().all(|unit| unit.town != town)).collect();
        let town = self.draw_a_town(context, if empty.is_empty() { &towns } else { &empty }, me)?;
        let unit = self.enlist(
            me,
            &format!("{} Guerrillas", self.states[state].name),
            arm,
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
