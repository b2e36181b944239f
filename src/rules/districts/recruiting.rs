//! The spring's reinforcements.

use serde::{Deserialize, Serialize};

use super::army::{self, Nation, Unit};
use super::tables::Tables;
use super::{Arm, Army, Roll, Stage, Temper, Umpire, War, name, seat};
use crate::rules::contest::{Board, Month, Season, Side, Topic};

#[derive(Clone, Serialize, Deserialize)]
pub struct Levy {
    pub allowance: u32,
    pub bought: Vec<Unit>,
    pub district: usize,
}

impl Levy {
    pub fn left(&self) -> u32 {
        self.allowance - army::points(&self.bought)
    }

    /// `row` is in the table of recruits.
    pub fn affords(&self, tables: &Tables, row: usize) -> bool {
        let (kind, value) = tables.recruits[row];
        let per_cent = [100, tables.most_horse_per_cent, tables.most_guns_per_cent][kind.arm() as usize];
        let of_arm =
            |arm: Arm| self.bought.iter().filter(|it| it.kind.arm() == arm).map(|it| it.value).sum::<u32>();
        value <= self.left() && (of_arm(kind.arm()) + value) * 100 <= self.allowance * per_cent
    }
}

impl War {
    pub(super) fn call_for_recruits(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        let opens_the_spring = self.month.number() == 3 || Some(self.month) == self.first_month;
        for side in
            Side::BOTH.into_iter().filter(|_| self.month.season() == Season::Spring).collect::<Vec<_>>()
        {
            if opens_the_spring {
                let die = umpire.die(6, Roll::RecruitingMonth, side);
                let month = Month::new(self.month.year(), board.tables.recruiting_month[die as usize - 1])
                    .max(self.month);
                self.causes[side].recruits_in = Some(month);
                let text = format!("Recruits for {} will be ready in {}.", board.name(side), month.name());
                umpire.tell(Topic::Recruits, text).why(format!("D6: {die}."));
            }
            if self.causes[side].recruits_in == Some(self.month) {
                let allowance = self.held(side).count() as u32;
                self.causes[side].levy = self.mustering_place(&board, side).map(|district| Levy {
                    allowance,
                    bought: Vec::new(),
                    district,
                });
            }
        }
        self.stage = self.after_recruiting();
    }

    /// The capital, or else a friendly province's.
    fn mustering_place(&self, board: &Board<Self>, side: Side) -> Option<usize> {
        let capitals = board
            .provinces
            .at(board.sides[side].capital)
            .into_iter()
            .chain(self.regions.iter().map(|it| it.capital));
        capitals.into_iter().find(|&at| self.is_home(at, side) && self.enemies_in(at, side).next().is_none())
    }

    fn after_recruiting(&self) -> Stage {
        Side::BOTH
            .into_iter()
            .find(|&side| self.causes[side].levy.is_some())
            .map_or(Stage::Status, Stage::Recruiting)
    }

    pub(super) fn buy(&mut self, tables: &Tables, side: Side, row: usize) {
        let (kind, value) = tables.recruits[row];
        self.causes[side]
            .levy
            .iter_mut()
            .for_each(|it| it.bought.push(Unit { kind, value, left: value, is_green: true }));
    }

    pub(super) fn raise_the_levy(&mut self, umpire: &mut Umpire, side: Side) {
        let board = umpire.board.clone();
        if let Some(Levy { allowance, bought, district }) =
            self.causes[side].levy.take().filter(|it| !it.bought.is_empty())
        {
            let nation = if self.region_of(district).temper == Temper::Scots {
                Nation::Scots
            } else {
                Nation::English
            };
            let points = army::points(&bought);
            let place = name(&board, district);
            let levy = Army::new(format!("{place} Levy").into(), side, nation, district, bought);
            self.enlist(Army { is_minor: true, posture: self.causes[side].newcomers, ..levy });
            (umpire.tell(
                Topic::Recruits,
                format!("A levy of {points} BP musters at {place} for {}.", board.name(side)),
            ))
            .at(seat(&board, district))
            .notable()
            .why(format!("{allowance} districts allow {allowance} BP."));
        }
        self.stage = self.after_recruiting();
    }
}
