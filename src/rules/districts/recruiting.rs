//! The levy of recruits that each side buys every spring.

use serde::{Deserialize, Serialize};

use super::army::Nationality;
use super::district::RegionLoyaltyRule;
use super::tables::Tables;
use super::unit::{self, Unit};
use super::{Army, CombatArm, Context, DistrictId, RollPurpose, TurnStage, War};
use crate::rules::contest::{Board, Month, NewsTopic, Season, Side};

/// The recruits that a side is in the middle of buying.
#[derive(Clone, Serialize, Deserialize)]
pub struct LevyBeingBought {
    /// The BP that the side may spend on recruits in all.
    pub allowance: u32,
    pub bought: Vec<Unit>,
    /// The district where the recruits will muster.
    pub district: DistrictId,
}

impl LevyBeingBought {
    pub fn unspent(&self) -> u32 {
        self.allowance - unit::points(&self.bought)
    }

    /// Whether the unit in that row of `Tables::recruits` fits the allowance, and its arm's share of it.
    pub fn affords(&self, tables: &Tables, row: usize) -> bool {
        let (kind, value) = tables.recruits[row];
        let most_per_cent = match kind.arm() {
            CombatArm::Foot => 100,
            CombatArm::Horse => tables.most_horse_per_cent,
            CombatArm::Guns => tables.most_guns_per_cent,
        };
        let same_arm = self.bought.iter().filter(|unit| unit.kind.arm() == kind.arm());
        let spent_on_arm: u32 = same_arm.map(|unit| unit.value).sum();
        value <= self.unspent() && (spent_on_arm + value) * 100 <= self.allowance * most_per_cent
    }
}

impl War {
    pub(super) fn call_for_recruits(&mut self, context: &mut Context) {
        if self.month.season() == Season::Spring {
            let opens_the_spring = self.month.number() == 3 || self.is_first_month();
            for side in Side::BOTH {
                if opens_the_spring {
                    self.roll_the_recruiting_month(context, side);
                }
                if self.causes[side].recruits_in == Some(self.month) {
                    self.causes[side].levy = self.new_levy(&context.board, side);
                }
            }
        }
        self.stage = self.next_recruiting_stage();
    }

    fn roll_the_recruiting_month(&mut self, context: &mut Context, side: Side) {
        let die = context.die(6, RollPurpose::RecruitingMonth, side);
        let rolled = Month::new(self.month.year(), context.board.tables.recruiting_month[die as usize - 1]);
        let month = rolled.max(self.month);
        self.causes[side].recruits_in = Some(month);
        let when = if month == self.month { "this month".into() } else { format!("in {}", month.name()) };
        let text = format!("Recruits for {} will be ready {when}.", context.board.name(side));
        context.tell(NewsTopic::Recruits, text).why(format!("D6: {die}."));
    }

    /// A levy musters in the side's capital, or else in a friendly region's. `None` if all are lost or
    /// invaded.
    fn new_levy(&self, board: &Board<Self>, side: Side) -> Option<LevyBeingBought> {
        let own_capital = DistrictId::with_seat(board, board.sides[side].capital);
        let mut capitals = [own_capital].into_iter().chain(self.regions.iter().map(|region| region.capital));
        let district =
            capitals.find(|&capital| self.is_home(capital, side) && !self.has_enemy_in(capital, side))?;
        Some(LevyBeingBought { allowance: self.held(side).count() as u32, bought: Vec::new(), district })
    }

    fn next_recruiting_stage(&self) -> TurnStage {
        let has_levy = |&side: &Side| self.causes[side].levy.is_some();
        Side::BOTH.into_iter().find(has_levy).map_or(TurnStage::Status, TurnStage::Recruiting)
    }

    pub(super) fn buy(&mut self, tables: &Tables, side: Side, row: usize) {
        let (kind, value) = tables.recruits[row];
        if let Some(levy) = &mut self.causes[side].levy {
            levy.bought.push(Unit { is_green: true, ..Unit::new(kind, value) });
        }
    }

    /// Puts the recruits that a side has bought on the map, as an army of their own.
    pub(super) fn raise_the_levy(&mut self, context: &mut Context, side: Side) {
        let board = context.board.clone();
        if let Some(LevyBeingBought { allowance, bought, district }) = self.causes[side].levy.take()
            && !bought.is_empty()
        {
            let nation = match self.region_of(district).temper {
                RegionLoyaltyRule::Scots => Nationality::Scots,
                _ => Nationality::English,
            };
            let points = unit::points(&bought);
            let place = district.name(&board);
            let levy = Army::new(format!("{place} Levy").into(), side, nation, district, bought);
            self.enlist(Army { is_minor: true, posture: self.causes[side].newcomers, ..levy });
            let text = format!("A levy of {points} BP musters at {place} for {}.", board.name(side));
            let why = format!("{allowance} districts allow {allowance} BP.");
            context.tell(NewsTopic::Recruits, text).at(district.seat(&board)).notable().why(why);
        }
        self.stage = self.next_recruiting_stage();
    }
}
