//! States, who controls their towns, and the political points that come of it.

use serde::{Deserialize, Serialize};

use super::calendar::Weather;
use super::mind::{Intelligence, Letter};
use super::pieces::{Arm, Quality};
use super::{Town, Umpire, War, hex, name};
use crate::campaign::Weight;
use crate::files::words::{self, Name};
use crate::rules::contest::{Board, Side, Topic};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Standing {
    Power,
    Province,
    Ally,
    Neutral,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub name: Name,
    pub standing: Standing,
    pub side: Option<Side>,
    pub capital: Town,
    /// 1 to 3.
    pub forage: u32,
    pub weather: Weather,
    /// The wing whose garrison is in its capital.
    pub conqueror: Option<usize>,
    pub governor: Option<usize>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Place {
    pub state: usize,
    pub holder: Option<Side>,
    pub has_forage: bool,
}

/// The score is public at once, though where it was won is left to the couriers.
fn tell_the_score(umpire: &mut Umpire, gainer: Side, points: i32, cause: &str) {
    let [gainer, loser] = [gainer, gainer.other()].map(|side| umpire.board.name(side));
    let points = words::count(points as usize, "political point", "political points");
    let text = format!("The courts hear of {cause}, which moves {points} from {loser} to {gainer}.");
    umpire.tell(Topic::Politics, text).notable();
}

impl War {
    pub fn state_of(&self, town: Town) -> &State {
        &self.states[self.towns[town].state]
    }

    pub fn ruler(&self, state: usize) -> Option<Side> {
        self.states[state].conqueror.map(|wing| self.wings[wing].side).or(self.states[state].side)
    }

    /// A fortress, a capital or a port.
    pub(super) fn is_city(&self, board: &Board<Self>, town: Town) -> bool {
        board.is_fortress(town) || self.state_of(town).capital == town || self.sea_off(town).is_some()
    }

    /// Its own, and half its allies', rounded up.
    pub fn leverage(&self, wing: usize) -> i32 {
        let own = self.wings[wing].political_points;
        own + (self.political_points_of(self.wings[wing].side) - own + 1).div_euclid(2)
    }

    pub fn political_points_of(&self, side: Side) -> i32 {
        self.wings.iter().filter(|wing| wing.side == side).map(|wing| wing.political_points).sum()
    }

    /// The fortresses and the capital of a state that has a side get garrisons, under the nearest of its wings.
    pub(super) fn garrison_the_state(&mut self, board: &Board<Self>, state: usize) {
        let side = self.states[state].side;
        for town in (0..self.towns.len()).filter(|&town| self.towns[town].state == state).collect::<Vec<_>>()
        {
            let is_ours =
                |&wing: &usize| Some(self.wings[wing].side) == side && !self.wings[wing].is_dissolved;
            let Some(wing) = (0..self.wings.len())
                .filter(is_ours)
                .min_by_key(|&wing| board.ground.legs(self.seat(wing), town))
            else {
                return;
            };
            let is_empty = self
                .units
                .iter()
                .all(|unit| unit.town != town || Some(unit.side) == side && unit.arm != Arm::Garrison);
            self.towns[town].holder = side;
            if is_empty && (board.is_fortress(town) || town == self.states[state].capital) {
                let id = self
                    .enlist(
                        wing,
                        &format!("{} Garrison", name(board, town)),
                        Arm::Garrison,
                        Quality::Regular,
                        town,
                    )
                    .id;
                self.acquaint(wing, id);
            }
        }
    }

    /// A neutral that is entered joins the other side.
    pub(super) fn violate(&mut self, umpire: &mut Umpire, town: Town, invader: Side) {
        let board = umpire.board.clone();
        let at = self.towns[town].state;
        let state = &mut self.states[at];
        if state.standing == Standing::Neutral {
            state.standing = Standing::Ally;
            state.side = Some(invader.other());
            let text = format!("{} is invaded, and joins {}.", state.name, board.name(invader.other()));
            let capital = state.capital;
            self.proclaim(umpire, capital, text);
            self.garrison_the_state(&board, at);
        }
    }

    /// Affairs of state are known to everyone at once.
    pub(super) fn proclaim(&mut self, umpire: &mut Umpire, town: Town, text: String) {
        let place = hex(&umpire.board, town);
        umpire.tell(Topic::Politics, text).at(place).grave();
        self.wings.iter_mut().for_each(|wing| wing.waits_until = 0);
    }

    pub(super) fn score_the_battle(&mut self, umpire: &mut Umpire, hosts: &[Vec<usize>; 2], winner: Side) {
        let rules = &umpire.board.tables.politics;
        let beaten = || hosts[winner.other()].iter().map(|&at| &self.units[at]);
        let is_emperor = beaten()
            .any(|unit| self.wings[unit.wing].is_emperors && self.wings[unit.wing].headquarters == unit.id);
        if beaten().filter(|unit| unit.is_division()).count() >= rules.major_battle_divisions {
            let points = if is_emperor { rules.emperors_battle } else { rules.battle };
            for (side, change) in [(winner, points), (winner.other(), -points)] {
                let share =
                    |&wing: &usize| hosts[side].iter().filter(|&&at| self.units[at].wing == wing).count();
                (0..self.wings.len())
                    .max_by_key(share)
                    .into_iter()
                    .for_each(|wing| self.wings[wing].political_points += change);
            }
            tell_the_score(umpire, winner, points, "a great battle");
        }
    }

    pub(super) fn settle_control(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        (0..self.states.len()).for_each(|state| self.settle_the_state(umpire, state));
        let mut occupiers = vec![None; self.towns.len()];
        self.units
            .iter()
            .filter(|unit| unit.is_afield() && unit.staff.is_none())
            .for_each(|unit| occupiers[unit.town] = Some(unit.side));
        for town in 0..self.towns.len() {
            let Place { state, holder, .. } = self.towns[town];
            let is_kept = |&side: &Side| {
                board.ground.neighbours[town].iter().any(|&next| occupiers[next] == Some(side))
            };
            self.towns[town].holder = occupiers[town].or(holder.filter(is_kept)).or(self.ruler(state));
        }
        (0..self.wings.len()).for_each(|wing| self.lose_depots(umpire, wing));
    }

    fn settle_the_state(&mut self, umpire: &mut Umpire, at: usize) {
        let board = umpire.board.clone();
        let state = &self.states[at];
        let conqueror = self
            .garrison_at(state.capital)
            .filter(|it| state.side == Some(it.side.other()))
            .map(|it| it.wing);
        if conqueror == state.conqueror {
            return;
        }
        let capital = state.capital;
        let was = state.conqueror;
        let text = conqueror.map_or(format!("{} is liberated.", state.name), |wing| {
            format!("{} is conquered by {}.", state.name, board.name(self.wings[wing].side))
        });
        let rules = &board.tables.politics;
        let points =
            if state.standing == Standing::Power { rules.major_capital } else { rules.minor_capital };
        self.states[at].conqueror = conqueror;
        self.states[at].governor = None;
        was.into_iter().for_each(|wing| self.wings[wing].political_points -= points);
        conqueror.into_iter().for_each(|wing| self.wings[wing].political_points += points);
        if was.is_none() || conqueror.is_none() {
            self.proclaim(umpire, capital, text);
        }
        // That a capital has fallen is public, so its garrison's fate needs no courier.
        let loser = self.states[at].side.filter(|_| conqueror.is_some());
        let books = self.wings.iter_mut().flat_map(|wing| &mut wing.mind.units);
        books
            .filter(|it| it.arm == Arm::Garrison && it.town == capital && Some(it.side) == loser)
            .for_each(|it| it.steps = 0);
        let nationals = self
            .units
            .iter_mut()
            .filter(|it| conqueror.is_some() && it.nation == Some(at) && it.quality != Quality::Guerrilla);
        nationals.for_each(|unit| unit.steps = 0);
        self.bury(umpire);
    }

    fn lose_depots(&mut self, umpire: &mut Umpire, wing: usize) {
        let board = umpire.board.clone();
        let side = self.wings[wing].side;
        let taker = |war: &Self, town| {
            war.troops_at(town, side.other())
                .next()
                .filter(|_| war.garrison_at(town).is_none_or(|it| it.side != side))
                .map(|it| it.wing)
        };
        for depot in std::mem::take(&mut self.wings[wing].depots) {
            let Some(captor) = taker(self, depot.town) else {
                self.wings[wing].depots.push(depot);
                continue;
            };
            let place = name(&board, depot.town);
            (!depot.is_shared)
                .then(|| tell_the_score(umpire, side.other(), board.tables.politics.depot, "a depot taken"));
            for (wing, sign, text) in [(wing, -1, "Our depot at"), (captor, 1, "The enemy's depot at")]
                .into_iter()
                .filter(|_| !depot.is_shared)
            {
                self.wings[wing].pool += sign * board.tables.points.depot_captured;
                self.wings[wing].political_points += sign * board.tables.politics.depot;
                let letter = Letter::new(
                    "The commissariat".into(),
                    self.day,
                    depot.town,
                    Topic::Supply,
                    Weight::Grave,
                    format!("{text} {place} is taken."),
                );
                self.read(umpire, wing, Letter { is_by_courier: false, ..letter }, Intelligence::default());
            }
        }
    }
}
