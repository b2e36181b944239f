//! Carrying out a commander's actions.

use super::drafts::{Draft, Load};
use super::pieces::Unit;
use super::wing::{Depot, Spy};
use super::{Action, Roll, Town, Umpire, War, between, hex, name};
use crate::rules::contest::Topic;

/// What a commander's own dispatches say of something that he has done, and where.
pub(super) type Note = (Topic, Town, String);

impl War {
    pub(super) fn order(&mut self, umpire: &mut Umpire, wing: usize, action: &Action) -> Result<(), String> {
        let board = umpire.board.clone();
        let view = self.view_of(wing);
        view.vet(&board, action)?;
        self.wings[wing].actions_today += 1;
        let riders = self.couriers.last().map(|courier| courier.id);
        let done = self.carry_out(umpire, &view, wing, action);
        let chief = view.wing().headquarters;
        if let Some((squadron, centre)) =
            self.unit(chief).and_then(|it| Some((it.aboard?, self.centre_of(it))))
        {
            let lands = self.day + self.delay_to(umpire, squadron).max(1);
            let sent = self
                .couriers
                .last_mut()
                .filter(|it| Some(it.id) != riders && it.wing == wing && it.lands == 0);
            sent.into_iter().for_each(|courier| (courier.town, courier.lands) = (centre, lands));
        }
        if let Some((topic, town, text)) = done.filter(|_| self.wings[wing].is_played) {
            umpire.tell(topic, text).at(hex(&board, town)).only(self.wings[wing].side);
        }
        self.reckon_points(&board, wing);
        Ok(())
    }

    /// In the commander's books, and in fact if the unit still exists.
    pub(super) fn amend(&mut self, wing: usize, id: u32, change: impl Fn(&mut Unit)) {
        self.units
            .iter_mut()
            .chain(&mut self.wings[wing].mind.units)
            .filter(|unit| unit.id == id)
            .for_each(change);
    }

    fn carry_out(&mut self, umpire: &mut Umpire, view: &Self, me: usize, action: &Action) -> Option<Note> {
        let board = umpire.board.clone();
        let day = self.day;
        let side = self.wings[me].side;
        let seat = self.seat(me);
        let tables = &board.tables;
        let depot = self.wings[me].home_depot().map_or(seat, |depot| depot.town);
        match *action {
            Action::Order { unit, ref order, ref relay } => {
                return self.send_an_order(&board, view, view.unit(unit)?, order, relay);
            }
            Action::Write { wing, aim, ref text } => {
                return self.write_to_an_ally(&board, view, wing, aim, text);
            }
            Action::Nudge { courier, town } => self
                .couriers
                .iter_mut()
                .filter(|it| it.id == courier)
                .for_each(|it| (it.waypoints, it.days_lost) = (vec![town], 0)),
            Action::Recall(courier) => self.couriers.retain(|it| it.id != courier),
            Action::Pin(town, ref text) if text.trim().is_empty() => {
                _ = self.wings[me].mind.pins.remove(&town)
            }
            Action::Pin(town, ref text) => _ = self.wings[me].mind.pins.insert(town, text.trim().into()),
            Action::FormCorps { general } => return self.form_a_corps(&board, me, general, depot),
            Action::Appoint { general, corps } => {
                let commander = self.wings[me].generals.remove(general);
                let chief = view.unit(corps)?;
                self.amend(me, corps, |unit| {
                    unit.staff.iter_mut().for_each(|it| {
                        (it.commander, it.successions) = (commander.clone(), it.successions + 1)
                    })
                });
                return Some((
                    Topic::Recruits,
                    chief.town,
                    format!("{} takes over {}.", commander.name, chief.name),
                ));
            }
            Action::Raise { arm, quality, corps, levy } => {
                return self.raise(&board, view, (arm, quality), corps, levy);
            }
            Action::Replace { arm, quality, levy } => {
                return self.send_replacements(&board, me, Load::Men(arm, quality), levy);
            }
            Action::Equip(train, chief) => {
                let draft = Draft {
                    wing: me,
                    load: Load::Train(train, chief),
                    nation: None,
                    town: depot,
                    is_straggling: false,
                };
                if day > 0 || !self.absorb(umpire, &draft) {
                    self.drafts.push(draft);
                    return Some((
                        Topic::Recruits,
                        depot,
                        format!("The {} for {} sets out.", train.name(), view.unit(chief)?.name),
                    ));
                }
            }
            Action::Abandon(train, chief) => self.amend(me, chief, |unit| unit.give_up(train)),
            Action::Disband(id) | Action::Forward(id) => {
                return self.at_the_depot(umpire, view, view.unit(id)?, *action == Action::Disband(id));
            }
            Action::Transfer { unit, to } => return self.transfer(&board, view, unit, to),
            Action::Subordinate { general, corps } => return self.detach_a_wing(&board, me, general, corps),
            Action::Dissolve(wing) => self.dissolve(&board, me, wing),
            Action::Play(wing, is_played) => self.wings[wing].is_played = is_played,
            Action::Depot(town) => {
                let opens = if day == 0 { 0 } else { day + tables.camp.depot_days };
                let kind = view.kind_of_depot(&board, me, town).ok()?;
                self.wings[me].depots.push(Depot::new(town, kind, opens));
                return Some((
                    Topic::Supply,
                    town,
                    format!("A depot at {} will work from {}.", name(&board, town), self.day_name(opens)),
                ));
            }
            Action::CloseDepot(town) => {
                for (at, wing) in self.wings.iter_mut().enumerate() {
                    let shares_it = wing.superior == Some(me);
                    wing.depots
                        .retain(|depot| depot.town != town || !(at == me || (shares_it && depot.is_shared)));
                }
            }
            Action::Muster(town) => self.wings[me].muster = town,
            Action::Line { to, by_sea } => {
                self.wings[me].lines = self.lines_to(&board, me, to, by_sea, false)?.0
            }
            Action::DropLine(at) => _ = self.wings[me].lines.remove(at),
            Action::KeepLines(keeps) => {
                self.wings[me].keeps_lines = keeps;
                self.wings[me].lines.iter_mut().for_each(|line| line.is_staffs &= keeps);
            }
            Action::Centre(chief, town) => self.set_centre(me, chief, town),
            Action::Spy { town, divisions, watches } => {
                let arrives = day + between(umpire, tables.news.spy_days, Roll::Spy, side);
                self.wings[me].spies.push(Spy { town, divisions, watches, arrives });
                return Some((Topic::Report, town, format!("A spy is sent to {}.", name(&board, town))));
            }
            Action::Discredit(town) => self.wings[me].spies.retain(|spy| spy.town != town),
            Action::Govern(state) => return self.govern(&board, me, state),
            Action::Guerrillas(state) => return self.raise_guerrillas(umpire, me, state),
            Action::Propose(ref terms) => self.propose(umpire, me, terms),
            Action::Accept => self.ratify(umpire, "by consent"),
            Action::Assemble { rate, port, is_fast } => {
                return self.assemble(umpire, me, rate, port, is_fast);
            }
            Action::Sail(id, course) => return self.signal(umpire, id, course),
            Action::Embark { squadron, unit } => {
                self.squadrons.iter_mut().filter(|it| it.id == squadron).for_each(|it| {
                    // Asked again, it stops waiting; but those who have gone aboard meanwhile stay there.
                    let is_aboard = self.units.iter().any(|it| it.id == unit && it.aboard.is_some());
                    if !is_aboard && it.cargo.extract_if(.., |id| *id == unit).count() == 0 {
                        it.cargo.push(unit)
                    }
                })
            }
            Action::Flagship(id) => self
                .squadrons
                .iter_mut()
                .filter(|it| it.wing == me)
                .for_each(|it| it.is_flagship = it.id == id && !it.is_flagship),
            Action::Wait | Action::EndTheDay => {
                self.wings[me].waits_until =
                    if *action == Action::Wait { day + tables.news.longest_wait } else { 0 };
                self.call_the_next_wing(Some(me));
            }
        }
        None
    }
}
