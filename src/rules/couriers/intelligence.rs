//! What the troops write home each evening: reports, piquets and rumours; and what spies bring.

use super::mind::{Intelligence, Letter, Sighting, Witness};
use super::pieces::{Arm, Piquets, Unit};
use super::post::Mail;
use super::{Roll, Town, Umpire, War, between, happens, name};
use crate::campaign::Weight;
use crate::files::words;
use crate::rules::contest::{Side, Topic};

/// The same rumour is not worth a courier every day.
const DAYS_BETWEEN_RUMOURS: u32 = 2;

/// To the nearest thousand, as nobody counted them.
pub fn men(men: u32) -> String {
    format!("{},000 men", ((men + 500) / 1_000).max(1))
}

fn estimate(umpire: &mut Umpire, sighting: Sighting, error: u32, side: Side) -> Sighting {
    Sighting {
        men: sighting.men * between(umpire, (100 - error, 100 + error), Roll::Estimate, side) / 100,
        ..sighting
    }
}

impl War {
    pub(super) fn gather_intelligence(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        let mut watches = Vec::new();
        for unit in self.units.iter().filter(|unit| unit.arm.has_horse() && unit.is_afield()) {
            let roads = &board.ground.neighbours[unit.town];
            let strange: Vec<_> =
                roads.iter().copied().filter(|&town| self.towns[town].holder != Some(unit.side)).collect();
            let road = match unit.order().piquets {
                Piquets::Watch(town) => Some(town).filter(|town| roads.contains(town)),
                Piquets::Advance if !unit.has_moved => umpire.pick(&strange, Roll::Lot, unit.side),
                _ => None,
            };
            watches.extend(road.map(|to| (unit.wing, unit.town, to)));
        }
        // The senior unit of each wing in each town writes for them all.
        let mut authors = self.those(|unit| unit.steps > 0);
        authors.sort_by_key(|&at| {
            let unit = &self.units[at];
            (
                unit.wing,
                unit.town,
                unit.aboard,
                unit.staff.is_none() || unit.id == self.wings[unit.wing].headquarters,
                unit.arm,
            )
        });
        authors.dedup_by_key(|at| (self.units[*at].wing, self.units[*at].town, self.units[*at].aboard));
        let mut has_rumours = vec![false; self.wings.len()];
        authors
            .into_iter()
            .for_each(|at| has_rumours[self.units[at].wing] |= self.report(umpire, at, &watches));
        for wing in (0..self.wings.len()).filter(|&wing| !self.wings[wing].is_dissolved).collect::<Vec<_>>() {
            self.hear_from_spies(umpire, wing);
            if !has_rumours[wing] {
                self.hear_a_strategic_rumour(umpire, wing);
            }
        }
        self.yesterday = (0..self.towns.len())
            .map(|town| Side::BOTH.map(|side| self.men_at(&board, town, side)))
            .collect();
    }

    /// `watches` are each piquet's wing, town and road. Returns whether there is talk of the enemy there.
    fn report(&mut self, umpire: &mut Umpire, at: usize, watches: &[(usize, Town, Town)]) -> bool {
        let board = umpire.board.clone();
        let author = self.units[at].clone();
        let rules = &board.tables.news;
        let side = author.side;
        let here = author.town;
        let mut lines = Vec::new();
        let mut news = Intelligence::default();
        let mut roads: Vec<_> =
            watches.iter().filter(|it| (it.0, it.1) == (author.wing, here)).map(|it| it.2).collect();
        roads.sort();
        roads.dedup();
        for to in roads {
            let seen =
                estimate(umpire, self.sighting(&board, to, side, Witness::Piquets), rules.piquet_error, side);
            if watches
                .iter()
                .any(|&(wing, from, towards)| self.wings[wing].side != side && (from, towards) == (to, here))
            {
                lines.push(format!(
                    "Our piquets met the enemy's on the road to {}, and could not get past.",
                    name(&board, to)
                ));
            } else {
                news.sightings.push(seen);
                lines.extend(
                    (seen.men > 0)
                        .then(|| format!("Piquets count {} at {}.", men(seen.men), name(&board, to))),
                );
            }
        }
        let is_seen_from_headquarters = |town| board.ground.legs(town, self.seat(author.wing)) <= 1;
        let weight = if news.sightings.iter().all(|it| it.men == 0 || is_seen_from_headquarters(it.town)) {
            Weight::Routine
        } else {
            Weight::Notable
        };
        let is_afield =
            |it: &Unit| it.wing == author.wing && it.town == here && it.is_division() && it.is_afield();
        let near = (0..self.yesterday.len())
            .filter(|&town| town != here && board.ground.legs(here, town) <= rules.rumour_legs);
        let talk = near
            .map(|town| (self.yesterday[town][side.other()], town))
            .max()
            .filter(|it| it.0 > 0 && self.units.iter().any(is_afield));
        if let Some((count, town)) = talk.filter(|it| {
            !is_seen_from_headquarters(it.1) && author.gossiped + DAYS_BETWEEN_RUMOURS <= self.day
        }) {
            let heard = estimate(
                umpire,
                Sighting { town, men: count, day: self.day - 1, witness: Witness::Rumour },
                rules.rumour_error,
                side,
            );
            lines.push(format!(
                "The country people talk of {} about {}.",
                men(heard.men),
                name(&board, town)
            ));
            news.sightings.push(heard);
            self.units[at].gossiped = self.day;
        }
        let is_blockaded = author.arm == Arm::Garrison
            && self.sea_off(here).is_some()
            && !self.is_unblockaded_port(here, side);
        if is_blockaded && author.gossiped + rules.longest_wait <= self.day {
            lines.push("Enemy sail lie off the harbour.".into());
            self.units[at].gossiped = self.day;
        }
        let is_in_sight = board.ground.legs(here, self.seat(author.wing)) <= 1 && author.aboard.is_none();
        let is_diligent = author.staff.as_ref().filter(|_| !is_in_sight).is_some_and(|staff| {
            happens(
                umpire,
                rules
                    .report
                    .saturating_add_signed(rules.report_for_administration * staff.commander.administration),
                Roll::Report,
                side,
                here,
            )
        });
        if is_diligent {
            let corps = self.units.iter().filter(|it| {
                it.corps == author.id && it.is_division() && board.ground.legs(it.town, here) <= 1
            });
            let (count, strength) =
                corps.fold((0, 0), |(count, sum), it| (count + 1, sum + it.men(&board.tables)));
            let doing =
                author.order().to.map_or("halted".into(), |to| format!("marching on {}", name(&board, to)));
            let strength = if count == 0 { String::new() } else { format!(" of {}", men(strength)) };
            lines.insert(
                0,
                format!(
                    "{} is {doing}, with {}{strength} in hand.",
                    author.name,
                    words::count(count, "division", "divisions")
                ),
            );
        }
        if !lines.is_empty() {
            news.sightings
                .extend(author.aboard.is_none().then(|| self.sighting(&board, here, side, Witness::Troops)));
            self.write_home(
                umpire,
                &author,
                self.letter(&author, Topic::Report, weight, lines.join(" ")),
                news,
            );
        }
        talk.is_some()
    }

    fn hear_a_strategic_rumour(&mut self, umpire: &mut Umpire, wing: usize) {
        let board = umpire.board.clone();
        let side = self.wings[wing].side;
        let seat = self.seat(wing);
        let enemies: Vec<_> = (0..self.wings.len())
            .filter(|&it| self.wings[it].side != side && !self.wings[it].is_dissolved)
            .collect();
        let Some(enemy) = enemies.into_iter().min_by_key(|&it| board.ground.legs(seat, self.seat(it))) else {
            return;
        };
        let capitals =
            self.states.iter().filter(|state| state.side == Some(side.other())).map(|state| state.capital);
        let capital = capitals.min_by_key(|&town| board.ground.legs(seat, town)).unwrap_or(seat);
        let who = &self.wings[enemy];
        let mut news = Intelligence::default();
        let text = match (umpire.die(3, Roll::Lot, side), self.yesterday.get(capital), who.home_depot()) {
            (1, Some(there), _) => {
                let heard = Sighting {
                    town: capital,
                    men: there[side.other()],
                    day: self.day - 1,
                    witness: Witness::Rumour,
                };
                let heard = estimate(umpire, heard, board.tables.news.rumour_error, side);
                news.sightings.push(heard);
                format!(
                    "The enemy is said to have {} at {}.",
                    if heard.men == 0 { "no army".into() } else { men(heard.men) },
                    name(&board, capital)
                )
            }
            (2, _, Some(depot)) => {
                format!("{} is said to have its depot at {}.", who.name, name(&board, depot.town))
            }
            _ => format!(
                "The mail of {} is said to go by {}.",
                who.name,
                name(&board, self.muster_point(enemy))
            ),
        };
        let inbox = &self.wings[wing].mind.inbox;
        if inbox.iter().rev().take(20).all(|letter| letter.text != text) {
            let letter = Letter::new("Rumour".into(), self.day, seat, Topic::Report, Weight::Routine, text);
            self.read(umpire, wing, Letter { is_by_courier: false, ..letter }, news);
        }
    }

    fn hear_from_spies(&mut self, umpire: &mut Umpire, wing: usize) {
        let board = umpire.board.clone();
        let side = self.wings[wing].side;
        for at in 0..self.wings[wing].spies.len() {
            let spy = self.wings[wing].spies[at].clone();
            let is_watched = |it: &Unit| {
                it.side != side
                    && it.town == spy.town
                    && it.aboard.is_none()
                    && it.is_division()
                    && spy.watches.is_none_or(|wing| wing == it.wing)
            };
            let count = self.those(is_watched).len();
            if spy.arrives <= self.day && count >= spy.divisions {
                let [out, back] =
                    [0, 1].map(|_| between(umpire, board.tables.news.spy_days, Roll::Spy, side));
                self.wings[wing].spies[at].arrives = self.day + out + back;
                let text = format!(
                    "There were {} at {}.",
                    words::count(count, "enemy division", "enemy divisions"),
                    name(&board, spy.town)
                );
                let letter = Letter {
                    is_by_courier: false,
                    ..Letter::new("A spy".into(), self.day, spy.town, Topic::Report, Weight::Notable, text)
                };
                let news = Intelligence {
                    sightings: vec![self.sighting(&board, spy.town, side, Witness::Spy)],
                    ..Intelligence::default()
                };
                let day = self.day;
                let seeks = self.wings[wing].headquarters;
                self.dispatch(wing, spy.town, seeks, Vec::new(), Mail::Letter(Box::new((letter, news))))
                    .lands = day + out;
            }
        }
    }
}
