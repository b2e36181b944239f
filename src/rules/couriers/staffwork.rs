//! Carrying out a commander's actions.

use super::drafts::{Draft, Load};
use super::mind::{Intelligence, Letter, Sent};
use super::navy::Squadron;
use super::pieces::{Arm, Commander, Mandate, Order, Quality, Unit};
use super::post::{Mail, Relay};
use super::wing::{Depot, Spy, Wing};
use super::{Action, Berth, Course, Rate, Roll, Town, Umpire, War, between, hex, name};
use crate::campaign::Weight;
use crate::files::words;
use crate::rules::contest::{Board, Topic};

const NUMERALS: [&str; 8] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII"];

impl War {
    pub(super) fn order(&mut self, umpire: &mut Umpire, wing: usize, action: &Action) -> Result<(), String> {
        let (board, view) = (umpire.board.clone(), self.view_of(wing));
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
    fn amend(&mut self, wing: usize, id: u32, change: impl Fn(&mut Unit)) {
        self.units
            .iter_mut()
            .chain(&mut self.wings[wing].mind.units)
            .filter(|unit| unit.id == id)
            .for_each(change);
    }

    /// Returns what to note in the commander's own dispatches.
    fn carry_out(
        &mut self,
        umpire: &mut Umpire,
        view: &Self,
        me: usize,
        action: &Action,
    ) -> Option<(Topic, Town, String)> {
        let (board, day, side, seat) = (umpire.board.clone(), self.day, self.wings[me].side, self.seat(me));
        let (tables, depot) = (&board.tables, self.wings[me].home_depot().map_or(seat, |depot| depot.town));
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
            Action::FormCorps { general } => {
                let commander = self.wings[me].generals.remove(general);
                let is_new = |name: &String| {
                    self.wings[me].mind.units.iter().all(|it| it.wing != me || *it.name != **name)
                };
                let title = NUMERALS
                    .iter()
                    .map(|it| format!("{it} Corps"))
                    .find(is_new)
                    .unwrap_or("Reserve Corps".into());
                let text = format!("{title} is formed at {}, under {}.", name(&board, depot), commander.name);
                let id = self.form_headquarters(me, &title, commander, depot);
                self.acquaint(me, id);
                return Some((Topic::Recruits, depot, text));
            }
            Action::Raise { arm, quality, corps, nation } => {
                return self.raise(&board, view, (arm, quality), corps, nation);
            }
            Action::Replace { arm, quality, nation } => {
                let town = nation
                    .map(|at| self.states[at].capital)
                    .or(self.wings[me].field_depot().map(|it| it.town))
                    .unwrap_or(depot);
                self.drafts.push(Draft {
                    wing: me,
                    load: Load::Men(arm, quality),
                    nation,
                    town,
                    is_straggling: false,
                });
                return Some((
                    Topic::Recruits,
                    town,
                    format!("Replacements set out from {}.", name(&board, town)),
                ));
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
            Action::Abandon(train, chief) => self.amend(me, chief, |unit| {
                unit.staff.iter_mut().for_each(|staff| {
                    _ = staff.trains.iter().position(|&it| it == train).map(|at| staff.trains.remove(at))
                });
            }),
            Action::Disband(id) | Action::Forward(id) => {
                return self.at_the_depot(umpire, view, view.unit(id)?, *action == Action::Disband(id));
            }
            Action::Transfer { unit, to } => {
                let wing = view.allies().find(|&ally| view.wings[ally].headquarters == to).unwrap_or(me);
                let (given, receiver) = (view.unit(unit)?, &self.wings[wing]);
                let is_full = self.those(|it| it.wing == wing && it.is_division()).len()
                    >= tables.points.most_divisions;
                if wing != me && (is_full || receiver.free < receiver.price_of_unit(tables, given) as i32) {
                    return Some((
                        Topic::Recruits,
                        seat,
                        format!("{} has no means to keep {}.", receiver.name, given.name),
                    ));
                }
                let corps = if self.unit(to).is_some() { to } else { self.wings[me].headquarters };
                self.amend(me, unit, |unit| (unit.wing, unit.corps) = (wing, corps));
                self.share_the_books(me, wing, |it| it.id == unit);
                self.reckon_points(&board, wing);
            }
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
            Action::Guerrillas(state) => {
                let towns: Vec<_> =
                    (0..self.towns.len()).filter(|&town| self.towns[town].state == state).collect();
                let empty: Vec<_> = towns
                    .iter()
                    .copied()
                    .filter(|&town| self.units.iter().all(|unit| unit.town != town))
                    .collect();
                let town = umpire.pick(if empty.is_empty() { &towns } else { &empty }, Roll::Lot, side)?;
                let unit = self.enlist(
                    me,
                    &format!("{} Guerrillas", view.states[state].name),
                    Arm::Infantry,
                    Quality::Guerrilla,
                    town,
                );
                unit.nation = Some(state);
                let id = unit.id;
                self.acquaint(me, id);
                return Some((Topic::Recruits, town, format!("Guerrillas rise at {}.", name(&board, town))));
            }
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

    fn send_an_order(
        &mut self,
        board: &Board<Self>,
        view: &Self,
        unit: &Unit,
        order: &Order,
        relay: &Option<Relay>,
    ) -> Option<(Topic, Town, String)> {
        let (seat, due) = (self.seat(unit.wing), view.due(board, unit.town).unwrap_or(self.day));
        let mandate =
            Mandate { order: order.clone(), written: self.day, written_at: seat, ..Mandate::default() };
        // An order that has not left yet is simply written again.
        self.couriers.retain(|it| {
            it.seeks != unit.id || !matches!(&it.mail, Mail::Order(earlier, _) if earlier.written == self.day)
        });
        let heading = view
            .wing()
            .mind
            .sent
            .get(&unit.id)
            .and_then(|sent| sent.mandate.order.to)
            .filter(|&to| to != unit.town);
        let onward = heading.into_iter().flat_map(|to| self.waypoints(board, unit.town, to));
        let waypoints = self.waypoints(board, seat, unit.town).into_iter().chain(onward).collect();
        self.dispatch(unit.wing, seat, unit.id, waypoints, Mail::Order(mandate.clone(), relay.clone()));
        self.wings[unit.wing].mind.sent.insert(unit.id, Sent { mandate, due });
        let aim = order.to.map_or("stand fast".into(), |to| format!("march on {}", name(board, to)));
        let when = if due == self.day { "today".into() } else { format!("on {}", self.day_name(due)) };
        Some((Topic::Orders, unit.town, format!("To {}: {aim}. It should arrive {when}.", unit.name)))
    }

    fn write_to_an_ally(
        &mut self,
        board: &Board<Self>,
        view: &Self,
        to: usize,
        aim: Option<Town>,
        text: &str,
    ) -> Option<(Topic, Town, String)> {
        let (me, chief) = (view.eyes?, view.headquarters(view.eyes?)?);
        let request = aim.map(|town| format!("Pray march on {}.", name(board, town)));
        let text = [Some("Here is the state of my wing.".into()), request, Some(text.trim().to_owned())]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" ");
        let letter: Letter = self.letter(chief, Topic::Report, Weight::Notable, text.trim().into());
        let units = view.own_units().filter(|unit| unit.arm != Arm::Garrison).cloned().collect();
        let news =
            Intelligence { units, sightings: view.wing().mind.sightings.values().copied().collect(), aim };
        let waypoints =
            view.headquarters(to).map_or(Vec::new(), |ally| self.waypoints(board, chief.town, ally.town));
        self.dispatch(
            me,
            chief.town,
            self.wings[to].headquarters,
            waypoints,
            Mail::Letter(Box::new((letter, news))),
        );
        self.wings[me].mind.last_letter = Some(self.day);
        Some((Topic::Orders, chief.town, format!("A letter goes to {}.", self.wings[to].name)))
    }

    fn raise(
        &mut self,
        board: &Board<Self>,
        view: &Self,
        (arm, quality): (Arm, Quality),
        corps: u32,
        nation: Option<usize>,
    ) -> Option<(Topic, Town, String)> {
        let (me, depot) = (view.eyes?, view.wing().home_depot()?.town);
        let capital = nation
            .map(|at| self.states[at].capital)
            .filter(|&town| self.is_open_to(town, self.wings[me].side));
        let number = self.wings[me].mind.units.iter().filter(|it| it.wing == me && it.is_division()).count()
            as u32
            + 1;
        let kind = nation.map_or(arm.spelling(), |at| &view.states[at].name);
        // With a field depot it waits to be forwarded; otherwise it marches up by itself.
        let muster = Some(self.muster_point(me))
            .filter(|&town| town != depot && nation.is_none() && view.wing().field_depot().is_none());
        let waypoints = muster.map_or(Vec::new(), |town| self.waypoints(board, depot, town));
        let corps = if self.unit(corps).is_some() { corps } else { self.wings[me].headquarters };
        let unit = self.enlist(
            me,
            &format!("{} {kind}", words::ordinal(number)),
            arm,
            quality,
            capital.unwrap_or(depot),
        );
        (unit.corps, unit.nation, unit.mandate.order.to, unit.mandate.waypoints) =
            (corps, nation, muster, waypoints);
        let (id, town, text) =
            (unit.id, unit.town, format!("{} is raised at {}.", unit.name, name(board, unit.town)));
        self.acquaint(me, id);
        self.wings[me].depots.iter_mut().filter(|it| it.town == depot).for_each(|it| it.raised_today += 1);
        Some((Topic::Recruits, town, text))
    }

    fn at_the_depot(
        &mut self,
        umpire: &mut Umpire,
        view: &Self,
        known: &Unit,
        is_disbanded: bool,
    ) -> Option<(Topic, Town, String)> {
        let (board, me, day) = (umpire.board.clone(), known.wing, self.day);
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
        let (town, lost) = (
            view.wing().field_depot()?.town,
            between(umpire, board.tables.camp.forwarding_steps, Roll::Forwarding, known.side) as u8,
        );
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

    /// The receiver is told what the giver knows of those units.
    fn share_the_books(&mut self, from: usize, to: usize, fit: impl Fn(&Unit) -> bool) {
        for unit in self.wings[from].mind.units.iter().filter(|unit| fit(unit)).cloned().collect::<Vec<_>>() {
            self.wings[to].mind.units.retain(|known| known.id != unit.id);
            self.wings[to].mind.units.push(unit);
        }
    }

    fn detach_a_wing(
        &mut self,
        board: &Board<Self>,
        me: usize,
        general: usize,
        corps: Option<u32>,
    ) -> Option<(Topic, Town, String)> {
        let (grant, new, superior) =
            (board.tables.points.subordinate as i32, self.wings.len(), &mut self.wings[me]);
        let (commander, depot) =
            (superior.generals.remove(general), Depot { is_shared: true, ..superior.home_depot()?.clone() });
        let generals = superior.generals.split_off(superior.generals.len() / 2);
        superior.pool -= grant;
        let (town, mut wing) =
            (depot.town, Wing::new(format!("{}'s Wing", commander.name).into(), superior.side, grant));
        (wing.superior, wing.is_british, wing.generals, wing.depots) =
            (Some(me), superior.is_british, generals, vec![depot]);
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

    fn dissolve(&mut self, board: &Board<Self>, me: usize, wing: usize) {
        let (chief, old) = (self.wings[me].headquarters, self.wings[wing].headquarters);
        let mut shell = self.wings[wing].outside(false);
        (shell.is_dissolved, shell.political_points) = (true, 0);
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

    fn govern(&mut self, board: &Board<Self>, me: usize, state: usize) -> Option<(Topic, Town, String)> {
        self.states[state].governor = Some(me);
        let (side, chief, capital) =
            (self.wings[me].side, self.wings[me].headquarters, self.states[state].capital);
        let is_post = |town: Town| {
            self.towns[town].state == state && (town < board.map.fortresses.len() || town == capital)
        };
        for at in self.those(|unit| {
            unit.side == side && unit.arm == Arm::Garrison && is_post(unit.town) && unit.wing != me
        }) {
            let (old, id) = (self.units[at].wing, self.units[at].id);
            self.amend(old, id, |unit| (unit.wing, unit.corps) = (me, chief));
            self.share_the_books(old, me, |unit| unit.id == id);
        }
        Some((Topic::Politics, capital, format!("You are now the governor of {}.", self.states[state].name)))
    }

    fn assemble(
        &mut self,
        umpire: &mut Umpire,
        wing: usize,
        rate: Rate,
        port: Town,
        is_fast: bool,
    ) -> Option<(Topic, Town, String)> {
        let (board, id, side) = (umpire.board.clone(), self.new_id(wing), self.wings[wing].side);
        let ready = self.day
            + if is_fast {
                0
            } else {
                between(umpire, board.tables.navy.assembly_days, Roll::Assembly, side)
            };
        self.wings[wing].fast_fleets -= u32::from(is_fast);
        let title =
            words::free_name(&format!("{} {} Squadron", name(&board, port), rate.spelling()), |title| {
                self.squadrons.iter().any(|it| it.side == side && *it.name == *title)
            });
        let text = format!("{title} will be ready on {}.", self.day_name(ready));
        let (came, course, signal, cargo) = Default::default();
        self.squadrons.push(Squadron {
            id,
            name: title,
            side,
            wing,
            rate,
            berth: Berth::Port(port),
            came,
            ready,
            moves: 0,
            course,
            signal,
            cargo,
            is_flagship: false,
        });
        Some((Topic::Sea, port, text))
    }

    fn signal(&mut self, umpire: &mut Umpire, id: u32, course: Course) -> Option<(Topic, Town, String)> {
        let at = self.squadrons.iter().position(|it| it.id == id)?;
        let with_the_flag = self
            .flagship_of(&self.squadrons[at])
            .signal
            .filter(|_| !self.squadrons[at].is_flagship && self.flagship_of(&self.squadrons[at]).is_flagship);
        let due = with_the_flag.map_or_else(|| self.day + self.delay_to(umpire, id).max(1), |(_, due)| due);
        self.squadrons[at].signal = Some((course, due));
        let (squadron, to) = (&self.squadrons[at], self.berth_name(&umpire.board, course.to));
        Some((
            Topic::Sea,
            self.seat(squadron.wing),
            format!("To {}: sail for {to}. It will arrive on {}.", squadron.name, self.day_name(due)),
        ))
    }
}
