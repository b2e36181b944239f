//! Units that pass from one wing to another: transfers, governorships and subordinate wings.

use super::drafts::Load;
use super::pieces::{Arm, Commander, Unit};
use super::staffwork::Note;
use super::wing::{Depot, Wing};
use super::{Town, War, name};
use crate::rules::contest::{Board, Topic};

impl War {
    /// The receiver is told what the giver knows of those units.
    fn share_the_books(&mut self, from: usize, to: usize, fit: impl Fn(&Unit) -> bool) {
        for unit in self.wings[from].mind.units.iter().filter(|unit| fit(unit)).cloned().collect::<Vec<_>>() {
            self.wings[to].mind.units.retain(|known| known.id != unit.id);
            self.wings[to].mind.units.push(unit);
        }
    }

    pub(super) fn detach_a_wing(
        &mut self,
        board: &Board<Self>,
        me: usize,
        general: usize,
        corps: Option<u32>,
    ) -> Option<Note> {
        let grant = board.tables.points.subordinate as i32;
        let new = self.wings.len();
        let superior = &mut self.wings[me];
        let commander = superior.generals.remove(general);
        let depot = Depot { is_shared: true, ..superior.home_depot()?.clone() };
        let generals = superior.generals.split_off(superior.generals.len() / 2);
        superior.pool -= grant;
        let town = depot.town;
        let mut wing = Wing::new(format!("{}'s Wing", commander.name).into(), superior.side, grant);
        wing.superior = Some(me);
        wing.is_british = superior.is_british;
        wing.generals = generals;
        wing.depots = vec![depot];
        self.wings.push(wing);
        let points = &board.tables.points;
        let cost =
            points.subordinate - points.subordinates_corps - points.division[Arm::Headquarters as usize];
        self.wings[new].headquarters =
            self.form_headquarters(new, "Headquarters", Commander { cost, ..commander }, town);
        let given: Vec<_> = self.wings[me]
            .mind
            .units
            .iter()
            .filter(|unit| Some(unit.corps) == corps)
            .map(|unit| unit.id)
            .collect();
        given.iter().for_each(|&id| self.amend(me, id, |unit| unit.wing = new));
        let trains = self
            .drafts
            .iter_mut()
            .filter(|it| matches!(it.load, Load::Train(_, chief) if Some(chief) == corps));
        trains.for_each(|draft| draft.wing = new);
        let chief = self.wings[me].headquarters;
        self.share_the_books(me, new, |unit| given.contains(&unit.id) || unit.id == chief);
        self.acquaint(me, self.wings[new].headquarters);
        self.take_stock(board, new);
        Some((Topic::Recruits, town, format!("{} is formed at {}.", self.wings[new].name, name(board, town))))
    }

    pub(super) fn dissolve(&mut self, board: &Board<Self>, me: usize, wing: usize) {
        let chief = self.wings[me].headquarters;
        let old = self.wings[wing].headquarters;
        let mut shell = self.wings[wing].outside(false);
        shell.is_dissolved = true;
        shell.political_points = 0;
        let gone = std::mem::replace(&mut self.wings[wing], shell);
        let heir = &mut self.wings[me];
        (heir.pool, heir.political_points) =
            (heir.pool + gone.pool, heir.political_points + gone.political_points);
        heir.generals.extend(gone.generals);
        heir.lines.extend(gone.lines);
        heir.spies.extend(gone.spies);
        heir.depots.extend(gone.depots.into_iter().filter(|depot| !depot.is_shared));
        // Its correspondence is lost, but not the roll of its units.
        gone.mind.units.into_iter().filter(|unit| unit.wing == wing).for_each(|unit| heir.mind.note(unit));
        heir.mind.units.retain(|unit| unit.id != old);
        self.units.retain(|unit| unit.id != old);
        for unit in self.units.iter_mut().chain(&mut heir.mind.units).filter(|unit| unit.wing == wing) {
            (unit.wing, unit.corps) = (me, if unit.corps == old { chief } else { unit.corps });
        }
        let states =
            self.states.iter_mut().flat_map(|state| state.conqueror.iter_mut().chain(&mut state.governor));
        let pieces = self
            .squadrons
            .iter_mut()
            .map(|it| &mut it.wing)
            .chain(self.drafts.iter_mut().map(|it| &mut it.wing));
        states
            .chain(pieces)
            .chain(self.treaty.iter_mut().map(|it| &mut it.wing))
            .filter(|it| **it == wing)
            .for_each(|it| *it = me);
        self.reckon_points(board, me);
    }

    pub(super) fn transfer(&mut self, board: &Board<Self>, view: &Self, unit: u32, to: u32) -> Option<Note> {
        let me = view.eyes?;
        let tables = &board.tables;
        let wing = view.allies().find(|&ally| view.wings[ally].headquarters == to).unwrap_or(me);
        let given = view.unit(unit)?;
        let receiver = &self.wings[wing];
        let is_full =
            self.those(|it| it.wing == wing && it.is_division()).len() >= tables.points.most_divisions;
        if wing != me && (is_full || receiver.free < receiver.price_of_unit(tables, given) as i32) {
            return Some((
                Topic::Recruits,
                self.seat(me),
                format!("{} has no means to keep {}.", receiver.name, given.name),
            ));
        }
        self.amend(me, unit, |unit| (unit.wing, unit.corps) = (wing, to));
        self.adopt_if_orphaned(unit);
        self.share_the_books(me, wing, |it| it.id == unit);
        self.reckon_points(board, wing);
        None
    }

    /// A unit that is given to a corps which is no more goes to the wing, and the commander is none the wiser.
    pub(super) fn adopt_if_orphaned(&mut self, id: u32) {
        for at in self.those(|unit| unit.id == id && self.unit(unit.corps).is_none()) {
            self.units[at].corps = self.wings[self.units[at].wing].headquarters;
        }
    }

    pub(super) fn govern(&mut self, board: &Board<Self>, me: usize, state: usize) -> Option<Note> {
        self.states[state].governor = Some(me);
        let side = self.wings[me].side;
        let chief = self.wings[me].headquarters;
        let capital = self.states[state].capital;
        let is_post =
            |town: Town| self.towns[town].state == state && (board.is_fortress(town) || town == capital);
        for at in self.those(|unit| {
            unit.side == side && unit.arm == Arm::Garrison && is_post(unit.town) && unit.wing != me
        }) {
            let old = self.units[at].wing;
            let id = self.units[at].id;
            self.amend(old, id, |unit| (unit.wing, unit.corps) = (me, chief));
            self.share_the_books(old, me, |unit| unit.id == id);
        }
        Some((Topic::Politics, capital, format!("You are now the governor of {}.", self.states[state].name)))
    }
}
