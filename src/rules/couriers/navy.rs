//! Seas, squadrons, and their passages. No couriers are used at sea.

use serde::{Deserialize, Serialize};

use super::mind::{Intelligence, Letter};
use super::{Roll, Town, Umpire, War, between, name};
use crate::campaign::Weight;
use crate::files::words::{self, Name, spelt_enum};
use crate::map::{Hex, distances};
use crate::rules::contest::{Board, Side, Topic};

spelt_enum! {
    Rate as "kind of squadron" { Transport, Patrol, Battle }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sea {
    pub name: Name,
    /// `None` if it is off the map.
    pub hex: Option<Hex>,
    pub days: (u32, u32),
    /// Nobody can fight for it or control it.
    pub is_open: bool,
    pub ports: Vec<Town>,
    pub joins: Vec<usize>,
    /// A strait is shut to a side whose enemy holds all of these.
    pub forts: Vec<Town>,
    /// Who won the last action there, and the day until which that counts.
    pub master: Option<(Side, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Berth {
    /// In the harbour; in an enemy's, that is a blockade.
    Port(Town),
    Sea(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub to: Berth,
    pub lands_troops: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Squadron {
    pub id: u32,
    pub name: Name,
    pub side: Side,
    pub wing: usize,
    pub rate: Rate,
    pub berth: Berth,
    /// Where it was before, and the day that it came.
    pub came: Option<(Berth, u32)>,
    /// The day that it is assembled.
    pub ready: u32,
    /// The first day that it can leave.
    pub moves: u32,
    pub course: Option<Course>,
    /// An order on its way, and the day that it arrives.
    pub signal: Option<(Course, u32)>,
    /// It does not sail until these units are aboard.
    pub cargo: Vec<u32>,
    pub is_flagship: bool,
}

impl Squadron {
    pub fn is_warlike(&self, day: u32) -> bool {
        self.rate != Rate::Transport && self.ready <= day
    }
}

impl War {
    pub fn berths(&self) -> impl Iterator<Item = Berth> {
        (0..self.seas.len())
            .map(Berth::Sea)
            .chain(self.seas.iter().flat_map(|sea| &sea.ports).map(|&port| Berth::Port(port)))
    }

    pub fn sea_off(&self, port: Town) -> Option<usize> {
        self.seas.iter().position(|sea| sea.ports.contains(&port))
    }

    pub fn master_of(&self, sea: usize) -> Option<Side> {
        self.seas[sea].master.filter(|(_, until)| self.day <= *until).map(|(side, _)| side)
    }

    /// A port whose sea the enemy does not control.
    pub(super) fn has_open_water(&self, port: Town, side: Side) -> bool {
        self.sea_off(port).is_some_and(|sea| self.master_of(sea) != Some(side.other()))
    }

    pub(super) fn is_unblockaded_port(&self, port: Town, side: Side) -> bool {
        self.sea_off(port).is_some()
            && self
                .squadrons
                .iter()
                .all(|it| it.side == side || it.berth != Berth::Port(port) || !it.is_warlike(self.day))
    }

    pub fn berth_name<'a>(&'a self, board: &'a Board<Self>, berth: Berth) -> &'a str {
        match berth {
            Berth::Port(town) => name(board, town),
            Berth::Sea(sea) => &self.seas[sea].name,
        }
    }

    /// Its own, and the enemy's that lie in the same water as one of those.
    pub(super) fn squadrons_seen_by(&self, side: Side) -> Vec<Squadron> {
        let is_watched = |berth: Berth| {
            self.squadrons.iter().any(|it| it.side == side && it.berth == berth && it.ready <= self.day)
        };
        let seen = |it: &Squadron| match it.side == side {
            true => Some(it.clone()),
            false => is_watched(it.berth).then(|| Squadron {
                course: None,
                signal: None,
                came: None,
                cargo: Vec::new(),
                moves: 0,
                name: "Enemy sail".into(),
                ..*it
            }),
        };
        self.squadrons.iter().filter_map(seen).collect()
    }

    /// The days that word takes to reach the squadron: none in port, and at sea one less than a crossing.
    pub(super) fn delay_to(&self, umpire: &mut Umpire, squadron: u32) -> u32 {
        match self.squadrons.iter().find(|it| it.id == squadron).map(|it| (it.berth, it.side)) {
            Some((Berth::Sea(sea), side)) => between(umpire, self.seas[sea].days, Roll::Passage, side) - 1,
            _ => 0,
        }
    }

    /// The flagship where it lies, or else itself.
    pub(super) fn flagship_of(&self, squadron: &Squadron) -> Squadron {
        let flagship = self
            .squadrons
            .iter()
            .find(|it| it.is_flagship && it.side == squadron.side && it.berth == squadron.berth);
        flagship.unwrap_or(squadron).clone()
    }

    pub(super) fn next_berth(&self, squadron: &Squadron, to: Berth) -> Option<Berth> {
        let water = |berth| match berth {
            Berth::Port(town) => self.sea_off(town),
            Berth::Sea(sea) => Some(sea),
        };
        let here = water(squadron.berth)?;
        let there = water(to)?;
        let is_passable = |sea: usize| {
            self.seas[sea].forts.is_empty()
                || self.seas[sea]
                    .forts
                    .iter()
                    .any(|&fort| self.towns[fort].holder != Some(squadron.side.other()))
        };
        let away = distances(
            &self.seas.iter().map(|sea| sea.joins.clone()).collect::<Vec<_>>(),
            [there],
            is_passable,
        );
        match squadron.berth {
            _ if squadron.berth == to => None,
            Berth::Port(_) => Some(Berth::Sea(here)),
            Berth::Sea(_) if here == there => Some(to),
            Berth::Sea(_) if !is_passable(there) => None,
            Berth::Sea(_) => self.seas[here]
                .joins
                .iter()
                .copied()
                .filter(|&next| is_passable(next) && away[next].is_some())
                .min_by_key(|&next| away[next])
                .map(Berth::Sea),
        }
    }

    pub(super) fn signal_home(
        &mut self,
        umpire: &mut Umpire,
        squadron: &Squadron,
        weight: Weight,
        text: String,
        why: Vec<String>,
    ) {
        let letter =
            Letter::new(squadron.name.clone(), self.day, self.seat(squadron.wing), Topic::Sea, weight, text);
        self.read(
            umpire,
            squadron.wing,
            Letter { is_by_courier: false, why, ..letter },
            Intelligence::default(),
        );
    }

    pub(super) fn shift(&mut self, umpire: &mut Umpire, at: usize, to: Berth) {
        let days = if let Berth::Sea(sea) = to {
            between(umpire, self.seas[sea].days, Roll::Passage, self.squadrons[at].side)
        } else {
            1
        };
        let squadron = &mut self.squadrons[at];
        squadron.came = Some((squadron.berth, self.day));
        squadron.berth = to;
        squadron.moves = self.day + days;
    }

    pub(super) fn sail(&mut self, umpire: &mut Umpire) {
        let day = self.day;
        for squadron in self.squadrons.iter_mut().filter(|it| it.ready <= day) {
            squadron.course =
                squadron.signal.take_if(|(_, due)| *due <= day).map(|(course, _)| course).or(squadron.course);
            squadron.cargo.retain(|&id| self.units.iter().any(|unit| unit.id == id));
            let waiting = self.units.iter_mut().filter(|it| {
                squadron.cargo.contains(&it.id)
                    && squadron.berth == Berth::Port(it.town)
                    && it.aboard.is_none()
            });
            waiting.for_each(|unit| {
                (unit.aboard, unit.is_inside, unit.mandate.order.to) = (Some(squadron.id), false, None)
            });
        }
        self.fight_at_sea(umpire);
        let goes = |it: &Squadron| {
            let flagship = Some(self.flagship_of(it))
                .filter(|flagship| flagship.course.map(|it| it.to) == it.course.map(|it| it.to));
            self.next_berth(it, it.course?.to)
                .filter(|_| self.can_sail(it) && flagship.map_or(it.moves, |it| it.moves) <= day)
        };
        let passages: Vec<_> = self.squadrons.iter().map(goes).collect();
        for (at, to) in passages.into_iter().enumerate() {
            to.into_iter().for_each(|to| self.shift(umpire, at, to));
            let squadron = self.squadrons[at].clone();
            if let Some(course) = squadron.course.filter(|course| course.to == squadron.berth) {
                self.squadrons[at].course = None;
                let landing = if let (Berth::Port(town), true) = (course.to, course.lands_troops) {
                    self.land(umpire, at, town)
                } else {
                    String::new()
                };
                let text = format!("We have reached {}.{landing}", self.berth_name(&umpire.board, course.to));
                self.signal_home(umpire, &squadron, Weight::Notable, text, Vec::new());
            }
        }
    }

    pub(super) fn can_sail(&self, squadron: &Squadron) -> bool {
        squadron.ready <= self.day
            && squadron
                .cargo
                .iter()
                .all(|&id| self.unit(id).is_none_or(|unit| unit.aboard == Some(squadron.id)))
    }

    /// Says how it went.
    fn land(&mut self, umpire: &mut Umpire, at: usize, port: Town) -> String {
        let id = self.squadrons[at].id;
        let side = self.squadrons[at].side;
        let troops = self.those(|unit| unit.aboard == Some(id));
        if troops.is_empty() {
            return String::new();
        } else if self.garrison_at(port).is_some_and(|it| it.side != side)
            && !self.is_unblockaded_port(port, side)
        {
            return " With a garrison ashore and warships in the harbour, no landing is possible.".into();
        }
        self.squadrons[at].cargo.clear();
        for &at in &troops {
            let unit = &mut self.units[at];
            unit.aboard = None;
            unit.town = port;
            unit.came_from = None;
            unit.is_fatigued = true;
            unit.has_landed = true;
            unit.has_moved = true;
            let wing = unit.wing;
            let id = unit.id;
            self.acquaint(wing, id);
        }
        self.violate(umpire, port, side);
        format!(" Put ashore: {}.", words::list(troops.iter().map(|&at| &self.units[at].name)))
    }
}
