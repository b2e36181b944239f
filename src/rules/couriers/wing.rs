//! A wing: its depots, its spies, and its pool of points.

use serde::{Deserialize, Serialize};

use super::drafts::Load;
use super::lines::Line;
use super::mind::Mind;
use super::pieces::{Arm, Commander, Quality, Unit};
use super::tables::Tables;
use super::{Rate, Standing, Town, War};
use crate::files::words::Name;
use crate::rules::contest::{Board, Side};

/// Each wing numbers its own things, so that a gap betrays nothing.
const IDS_IN_A_WING: u32 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum DepotKind {
    Home,
    Sea,
    Field,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Depot {
    pub town: Town,
    pub kind: DepotKind,
    pub opens: u32,
    /// It cannot be given up before this day.
    pub closes: u32,
    /// A subordinate's use of its superior's.
    pub is_shared: bool,
    pub raised_today: u32,
    pub is_working: bool,
    pub is_threatened: bool,
}

impl Depot {
    pub fn new(town: Town, kind: DepotKind, opens: u32) -> Self {
        Self {
            town,
            kind,
            opens,
            closes: 0,
            is_shared: false,
            raised_today: 0,
            is_working: opens == 0,
            is_threatened: false,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Spy {
    pub town: Town,
    pub divisions: usize,
    /// Only that enemy wing's troops count.
    pub watches: Option<usize>,
    /// The day from which he is there.
    pub arrives: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Wing {
    pub name: Name,
    pub side: Side,
    pub headquarters: u32,
    pub is_british: bool,
    pub is_emperors: bool,
    pub superior: Option<usize>,
    pub is_dissolved: bool,
    /// If not, the computer commands it.
    pub is_played: bool,
    /// Until this day, or until news comes, it gives no orders.
    pub waits_until: u32,
    /// What it began with, and has won or lost for good.
    pub pool: i32,
    /// What is not in use, as last reckoned.
    pub free: i32,
    pub political_points: i32,
    /// Those who could be given a corps.
    pub generals: Vec<Commander>,
    pub depots: Vec<Depot>,
    /// Where recruits go, if not to the wing's centre of communications.
    pub muster: Option<Town>,
    pub lines: Vec<Line>,
    pub keeps_lines: bool,
    pub spies: Vec<Spy>,
    pub fast_fleets: u32,
    pub actions_today: u32,
    /// The replacements and trains that it has on the road, as last reckoned.
    pub on_the_road: Vec<Load>,
    pub mind: Mind,
    next_id: u32,
}

impl Wing {
    pub fn new(name: Name, side: Side, pool: i32) -> Self {
        Self {
            name,
            side,
            headquarters: 0,
            is_british: false,
            is_emperors: false,
            superior: None,
            is_dissolved: false,
            is_played: false,
            waits_until: 0,
            pool,
            free: pool,
            political_points: 0,
            generals: Vec::new(),
            depots: Vec::new(),
            muster: None,
            lines: Vec::new(),
            keeps_lines: true,
            spies: Vec::new(),
            fast_fleets: 0,
            actions_today: 0,
            on_the_road: Vec::new(),
            mind: Mind::default(),
            next_id: 0,
        }
    }

    /// What other wings know of it.
    pub fn outside(&self, is_friend: bool) -> Self {
        let lines = if is_friend { self.lines.clone() } else { Vec::new() };
        let Self { headquarters, superior, is_dissolved, political_points, .. } = *self;
        let is_played = self.is_played && is_friend;
        Self {
            headquarters,
            superior,
            is_dissolved,
            political_points,
            lines,
            is_played,
            ..Self::new(self.name.clone(), self.side, 0)
        }
    }

    pub fn price(&self, tables: &Tables, arm: Arm, quality: Quality) -> u32 {
        let is_dear = self.is_british && !matches!(quality, Quality::Conscript | Quality::Guerrilla);
        let row = if is_dear { tables.points.british_division } else { tables.points.division };
        row[arm as usize] * tables.points.quality_per_cent[quality as usize] / 100
    }

    pub fn price_of_load(&self, tables: &Tables, load: Load) -> u32 {
        match load {
            Load::Men(arm, quality) => self.price(tables, arm, quality) - tables.points.replacement_less,
            Load::Train(train, _) => tables.points.train[train as usize],
        }
    }

    pub fn price_of_squadron(&self, tables: &Tables, rate: Rate) -> u32 {
        (if self.is_british { tables.points.british_squadron } else { tables.points.squadron })[rate as usize]
    }

    pub fn price_of_unit(&self, tables: &Tables, unit: &Unit) -> u32 {
        let staff = unit.staff.iter().map(|it| {
            it.commander.cost + it.trains.iter().map(|&it| tables.points.train[it as usize]).sum::<u32>()
        });
        self.price(tables, unit.arm, unit.quality) + staff.sum::<u32>()
    }

    /// Where troops are raised.
    pub fn home_depot(&self) -> Option<&Depot> {
        self.depots.iter().rfind(|depot| depot.is_working && depot.kind != DepotKind::Field)
    }

    pub fn field_depot(&self) -> Option<&Depot> {
        self.depots.iter().rfind(|depot| depot.is_working && depot.kind == DepotKind::Field)
    }
}

impl War {
    pub(super) fn new_id(&mut self, wing: usize) -> u32 {
        self.wings[wing].next_id += 1;
        wing as u32 * IDS_IN_A_WING + self.wings[wing].next_id
    }

    pub fn headquarters(&self, wing: usize) -> Option<&Unit> {
        self.unit(self.wings[wing].headquarters)
    }

    pub fn own_units(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| Some(unit.wing) == self.eyes)
    }

    pub fn corps(&self) -> impl Iterator<Item = &Unit> {
        self.own_units().filter(|unit| unit.staff.is_some() && unit.id != self.wing().headquarters)
    }

    /// The other wings of the side.
    pub fn allies(&self) -> impl Iterator<Item = usize> {
        (0..self.wings.len()).filter(|&at| {
            self.wings[at].side == self.wing().side && Some(at) != self.eyes && !self.wings[at].is_dissolved
        })
    }

    /// Where the wing's commander is.
    pub fn seat(&self, wing: usize) -> Town {
        self.headquarters(wing).map_or(0, |unit| unit.town)
    }

    /// The pool counts only what exists, so nothing is spent for good.
    pub(super) fn reckon_points(&mut self, board: &Board<Self>, at: usize) {
        let tables = &board.tables;
        let points = &board.tables.points;
        let wing = &self.wings[at];
        let gain = |state: &super::politics::State| match (state.conqueror, state.standing) {
            (Some(conqueror), Standing::Power | Standing::Ally) if conqueror == at => points.conquest,
            _ if state.side != Some(wing.side) || wing.superior.is_some() => 0,
            (Some(_), Standing::Power) => -points.capital_lost,
            (None, Standing::Ally) => points.ally,
            _ => 0,
        };
        let on_the_road: Vec<_> = self.drafts.iter().filter(|it| it.wing == at).map(|it| it.load).collect();
        let spent = [
            self.units.iter().filter(|it| it.wing == at).map(|it| wing.price_of_unit(tables, it)).sum(),
            on_the_road.iter().map(|&load| wing.price_of_load(tables, load)).sum(),
            self.squadrons
                .iter()
                .filter(|it| it.wing == at)
                .map(|it| wing.price_of_squadron(tables, it.rate))
                .sum(),
            wing.lines.iter().map(|line| line.nodes.len() as u32 * points.node).sum(),
            wing.depots.iter().filter(|depot| !depot.is_shared).count() as u32 * points.depot,
            wing.spies.len().saturating_sub(points.free_spies) as u32 * points.spy,
        ];
        let free = wing.pool + self.states.iter().map(gain).sum::<i32>() - spent.iter().sum::<u32>() as i32;
        self.wings[at].free = free;
        self.wings[at].on_the_road = on_the_road;
    }

    /// What a commander is told each morning with no courier: his points, his depots, and what he can see.
    pub(super) fn take_stock(&mut self, board: &Board<Self>, wing: usize) {
        let rules = &board.tables.camp;
        let side = self.wings[wing].side;
        let mut depots = std::mem::take(&mut self.wings[wing].depots);
        for depot in &mut depots {
            let near = self.units.iter().filter(|it| {
                it.side != side
                    && it.is_division()
                    && it.aboard.is_none()
                    && board.ground.legs(it.town, depot.town) <= rules.threat_legs
            });
            depot.is_threatened = near.map(|it| it.men(&board.tables)).sum::<u32>() >= rules.threat_men;
            depot.raised_today = 0;
            depot.is_working = self.day >= depot.opens
                && self.towns[depot.town].holder == Some(side)
                && match depot.kind {
                    DepotKind::Home => true,
                    DepotKind::Sea => self.has_open_water(depot.town, side),
                    DepotKind::Field => self.state_of(depot.town).governor == Some(wing),
                };
        }
        self.wings[wing].depots = depots;
        self.wings[wing].actions_today = 0;
        self.reckon_points(board, wing);
        self.look_about(board, wing);
    }
}
