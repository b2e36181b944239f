//! Step 3: feeding the armies, and their condition.

use super::tables::Weather;
use super::{Depot, Roll, Umpire, War, name, seat};
use crate::files::words;
use crate::rules::contest::{Board, Season, Side, Sum, Topic};

impl War {
    /// The districts that are the side's, and joined to a home district through others that are.
    pub(super) fn hinterland(&self, board: &Board<Self>, side: Side) -> Vec<usize> {
        let is_ours = |at: usize| self.districts[at].holder == Some(side);
        let reached =
            board.provinces.distances(self.held(side).filter(|&at| self.is_home(at, side)), is_ours);
        self.held(side).filter(|&at| reached[at].is_some()).collect()
    }

    pub(super) fn is_on_the_line(board: &Board<Self>, hinterland: &[usize], district: usize) -> bool {
        hinterland.iter().any(|at| *at == district || board.provinces.neighbours[district].contains(at))
    }

    pub(super) fn yield_of(&self, board: &Board<Self>, district: usize, side: Side) -> u32 {
        let row = if self.is_home(district, side) {
            board.tables.home_supply
        } else {
            board.tables.subjugated_supply
        };
        if self.districts[district].holder == Some(side) { row[self.month.season() as usize] } else { 0 }
    }

    pub(super) fn upkeep(&self, board: &Board<Self>, army: usize) -> u32 {
        let army = &self.armies[army];
        let tables = &board.tables;
        let is_home = army.side.is_some_and(|side| self.is_home(army.district, side));
        let is_posted = army.is_minor && self.is_capital(army.district) && !army.leaders.is_empty();
        match () {
            () if is_posted => 0,
            () if is_home && self.month.season() == Season::Winter => {
                army.cost(tables).div_ceil(tables.wintering_divisor)
            }
            () => army.cost(tables),
        }
    }

    /// What is stored where the side can draw on it.
    pub fn stores(&self, board: &Board<Self>, side: Side) -> u32 {
        let hinterland = self.hinterland(board, side);
        self.depots
            .iter()
            .filter(|it| it.side == side && hinterland.contains(&it.district))
            .map(|it| it.points)
            .sum()
    }

    /// What its districts give this month, and what its armies cost.
    pub fn budget(&self, board: &Board<Self>, side: Side) -> (u32, u32) {
        let income = self.hinterland(board, side).into_iter().map(|at| self.yield_of(board, at, side)).sum();
        (income, self.armies_of(side).into_iter().map(|army| self.upkeep(board, army)).sum())
    }

    /// Returns how much of `wanted` the depots in those districts had.
    fn draw(&mut self, side: Side, districts: &[usize], wanted: u32) -> u32 {
        let depots = self.depots.iter_mut().filter(|it| it.side == side && districts.contains(&it.district));
        depots.fold(0, |drawn, depot| {
            let part = depot.points.min(wanted - drawn);
            depot.points -= part;
            drawn + part
        })
    }

    /// From the surplus, and then from the depots.
    pub(super) fn spend(&mut self, board: &Board<Self>, side: Side, points: u32) {
        let from_surplus = self.causes[side].surplus.min(points);
        self.causes[side].surplus -= from_surplus;
        self.draw(side, &self.hinterland(board, side), points - from_surplus);
    }

    pub(super) fn check_the_armies(&mut self, umpire: &mut Umpire) {
        Side::BOTH.into_iter().for_each(|side| self.feed(umpire, side));
        for army in 0..self.armies.len() {
            if let Some(side) = self.armies[army].side.filter(|_| !self.armies[army].units.is_empty()) {
                self.check_condition(umpire, army, side);
                self.look_for_an_incident(umpire, army, side);
            }
        }
    }

    pub(super) fn feed(&mut self, umpire: &mut Umpire, side: Side) {
        let board = umpire.board.clone();
        let hinterland = self.hinterland(&board, side);
        let (income, mut cost) = self.budget(&board, side);
        let mut local: Vec<_> = (0..self.districts.len()).map(|at| self.yield_of(&board, at, side)).collect();
        let mut pool = income;
        let mut drawn = 0;
        let mut hungry = Vec::new();
        let mut armies = self.armies_of(side);
        armies.sort_by_key(|&at| {
            (!self.armies[at].has_claimant(), self.is_home(self.armies[at].district, side))
        });
        for at in armies {
            let district = self.armies[at].district;
            let need = self.upkeep(&board, at);
            let is_on_the_line = Self::is_on_the_line(&board, &hinterland, district);
            cost -= if is_on_the_line { 0 } else { need };
            let source = if is_on_the_line { &mut pool } else { &mut local[district] };
            let fed = need.min(*source);
            *source -= fed;
            let depots = [&[district][..], if is_on_the_line { &hinterland } else { &[] }].concat();
            let from_depots = self.draw(side, &depots, need - fed);
            drawn += if is_on_the_line { from_depots } else { 0 };
            let short = need - fed - from_depots;
            let army = &mut self.armies[at];
            army.months_hungry = if short > 0 { army.months_hungry + 1 } else { 0 };
            hungry.extend((short > 0).then_some((at, need, short, is_on_the_line)));
        }
        self.causes[side].surplus = pool;
        let outcome = match (pool, drawn) {
            (0, 0) => String::new(),
            (0, _) => format!(", and {drawn} are drawn from depots"),
            _ => format!(", leaving {pool}"),
        };
        let home = hinterland.iter().filter(|&&at| self.is_home(at, side)).count();
        let [home_rate, abroad_rate] = [board.tables.home_supply, board.tables.subjugated_supply]
            .map(|row| row[self.month.season() as usize]);
        (umpire.tell(
            Topic::Supply,
            format!("{}: {income} supply points against a cost of {cost}{outcome}.", board.name(side)),
        ))
        .why(format!(
            "{home} home districts at {home_rate}, and {} subjugated at {abroad_rate}.",
            hinterland.len() - home
        ));
        for (at, need, short, is_on_the_line) in hungry {
            let army = &mut self.armies[at];
            let lost = army.lose(short, self.causes[side].sheds);
            let months = words::count(army.months_hungry as usize, "month", "months");
            let cut_off = if is_on_the_line { "" } else { " It has no line to a home district." };
            (umpire.tell(Topic::Supply, format!("{} is out of supply, and loses {lost} BP.", army.name)))
                .at(seat(&board, army.district))
                .notable()
                .why(format!(
                    "It needs {need} and has {}.{cut_off} After {months} it fights at −{}.",
                    need - short,
                    army.months_hungry
                ));
        }
    }

    fn check_condition(&mut self, umpire: &mut Umpire, at: usize, side: Side) {
        let board = umpire.board.clone();
        let weather = self.region_of(self.armies[at].district).weather;
        let army = &mut self.armies[at];
        let hex = seat(&board, army.district);
        let before = army.condition;
        let was = army.condition_name();
        let die = Sum::of([umpire.roll(6, Roll::Condition, side, hex)]);
        let is_chilled =
            weather == Weather::ExtremeCold || (weather == Weather::Cold && army.months_hungry > 0);
        let throw = (die.clone().plus((army.months_hungry == 0).into(), "supply"))
            .plus(-(army.months_hungry as i32), "hunger")
            .plus(-i32::from(is_chilled), "the cold");
        let change = board.tables.condition_change[throw.total().clamp(1, 6) as usize - 1];
        army.condition = if before == 0 { die.total() } else { (before as i32 + change).clamp(1, 6) } as u32;
        if army.condition_name() != was {
            let text =
                format!("{} is in {} condition ({}).", army.name, army.condition_name(), army.condition);
            umpire
                .tell(Topic::Supply, text)
                .at(hex)
                .why(format!("D6: {}.", if before == 0 { die } else { throw }));
        }
    }

    pub(super) fn build_a_depot(&mut self, umpire: &mut Umpire, side: Side, district: usize) {
        let board = umpire.board.clone();
        let points = std::mem::take(&mut self.causes[side].surplus) - board.tables.depot_cost;
        self.depots.push(Depot { district, side, points });
        (umpire.tell(
            Topic::Supply,
            format!("{} builds a depot at {}, holding {points}.", board.name(side), name(&board, district)),
        ))
        .at(seat(&board, district))
        .why(format!("It cost {} of the month's surplus.", board.tables.depot_cost));
    }

    pub(super) fn bank_surpluses(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        for side in Side::BOTH {
            let surplus = std::mem::take(&mut self.causes[side].surplus);
            let hinterland = self.hinterland(&board, side);
            let depot =
                self.depots.iter_mut().find(|it| it.side == side && hinterland.contains(&it.district));
            let fate = depot.map_or("is lost, for want of a depot".into(), |depot| {
                depot.points += surplus;
                format!("is stored at {}", name(&board, depot.district))
            });
            if surplus > 0 {
                umpire.tell(Topic::Supply, format!("{}: a surplus of {surplus} {fate}.", board.name(side)));
            }
        }
    }
}
