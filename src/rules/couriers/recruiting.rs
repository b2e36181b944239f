//! Raising corps, divisions and replacements, and what is done with them at the depot.

use super::drafts::{Draft, Load};
use super::pieces::{Arm, Quality, Unit};
use super::staffwork::Note;
use super::{Levy, Roll, Town, Umpire, War, between, name};
use crate::files::words;
use crate::rules::contest::{Board, Topic};

const NUMERALS: [&str; 8] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII"];

impl War {
    /// Where an ally's men gather, unless that is the depot.
    pub(super) fn capital_for(&self, levy: Option<Levy>) -> Option<Town> {
        levy.filter(|it| !it.is_at_the_depot).map(|it| self.states[it.state].capital)
    }

    pub(super) fn form_a_corps(
        &mut self,
        board: &Board<Self>,
        me: usize,
        general: usize,
        depot: Town,
    ) -> Option<Note> {
        let commander = self.wings[me].generals.remove(general);
        let is_new =
            |name: &String| self.wings[me].mind.units.iter().all(|it| it.wing != me || *it.name != **name);
        let title =
            NUMERALS.iter().map(|it| format!("{it} Corps")).find(is_new).unwrap_or("Reserve Corps".into());
        let text = format!("{title} is formed at {}, under {}.", name(board, depot), commander.name);
        let id = self.form_headquarters(me, &title, commander, depot);
        self.acquaint(me, id);
        Some((Topic::Recruits, depot, text))
    }

    pub(super) fn raise(
        &mut self,
        board: &Board<Self>,
        view: &Self,
        (arm, quality): (Arm, Quality),
        corps: u32,
        levy: Option<Levy>,
    ) -> Option<Note> {
        let me = view.eyes?;
        let depot = view.wing().home_depot()?.town;
        let nation = levy.map(|it| it.state);
        let capital = self.capital_for(levy);
        let number = self.wings[me].mind.units.iter().filter(|it| it.wing == me && it.is_division()).count()
            as u32
            + 1;
        let kind = nation.map_or(arm.spelling(), |at| &view.states[at].name);
        // With a field depot it waits to be forwarded; otherwise it marches up by itself.
        let muster = Some(self.muster_point(me))
            .filter(|&town| town != depot && capital.is_none() && view.wing().field_depot().is_none());
        let waypoints =
            muster.map_or(Vec::new(), |town| self.waypoints(board, view.wing().side, depot, town));
        let unit = self.enlist(
            me,
            &format!("{} {kind}", words::ordinal(number)),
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
        let text = format!("{} is raised at {}.", unit.name, name(board, unit.town));
        self.acquaint(me, id);
        self.adopt_if_orphaned(id);
        self.wings[me].depots.iter_mut().filter(|it| it.town == depot).for_each(|it| it.raised_today += 1);
        Some((Topic::Recruits, town, text))
    }

    pub(super) fn at_the_depot(
        &mut self,
        umpire: &mut Umpire,
        view: &Self,
        known: &Unit,
        is_disbanded: bool,
    ) -> Option<Note> {
        let board = umpire.board.clone();
        let me = known.wing;
        let day = self.day;
        if self.unit(known.id).is_none_or(|unit| unit.town != known.town || !unit.is_afield()) {
            return Some((
                Topic::Recruits,
                known.town,
                format!("{} is not to be found at the depot.", known.name),
            ));
        } else if is_disbanded {
            self.units.retain(|unit| unit.id != known.id);
            self.wings[me].mind.units.retain(|unit| unit.id != known.id);
            let depots = self.wings[me].depots.iter_mut().filter(|depot| depot.town == known.town && day > 0);
            depots.for_each(|depot| depot.closes = depot.closes.max(day) + board.tables.camp.disbanding_days);
            return Some((Topic::Recruits, known.town, format!("{} is disbanded.", known.name)));
        }
        let town = view.wing().field_depot()?.town;
        let lost = between(umpire, board.tables.camp.forwarding_steps, Roll::Forwarding, known.side) as u8;
        self.amend(me, known.id, |unit| {
            (unit.town, unit.seen, unit.steps) = (town, day, unit.steps.saturating_sub(lost).max(1))
        });
        Some((
            Topic::Recruits,
            town,
            format!(
                "{} reaches {}, {} the worse.",
                known.name,
                name(&board, town),
                words::count(lost.into(), "step", "steps")
            ),
        ))
    }

    pub(super) fn send_replacements(
        &mut self,
        board: &Board<Self>,
        wing: usize,
        load: Load,
        levy: Option<Levy>,
    ) -> Option<Note> {
        let depot = self.wings[wing].field_depot().or(self.wings[wing].home_depot())?.town;
        let town = self.capital_for(levy).unwrap_or(depot);
        self.drafts.push(Draft { wing, load, nation: levy.map(|it| it.state), town, is_straggling: false });
        Some((Topic::Recruits, town, format!("Replacements set out from {}.", name(board, town))))
    }

    pub(super) fn raise_guerrillas(&mut self, umpire: &mut Umpire, me: usize, state: usize) -> Option<Note> {
        let board = umpire.board.clone();
        let side = self.wings[me].side;
        let towns: Vec<_> = (0..self.towns.len()).filter(|&town| self.towns[town].state == state).collect();
        let empty: Vec<_> =
            towns.iter().copied().filter(|&town| self.units.iter().all(|unit| unit.town != town)).collect();
        let town = umpire.pick(if empty.is_empty() { &towns } else { &empty }, Roll::Lot, side)?;
        let unit = self.enlist(
            me,
            &format!("{} Guerrillas", self.states[state].name),
            Arm::Infantry,
            Quality::Guerrilla,
            town,
        );
        unit.nation = Some(state);
        let id = unit.id;
        self.acquaint(me, id);
        Some((Topic::Recruits, town, format!("Guerrillas rise at {}.", name(&board, town))))
    }
}
