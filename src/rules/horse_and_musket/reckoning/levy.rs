//! Recruiting in the interphase.

use serde::{Deserialize, Serialize};

use super::{
    super::{
        board::{Board, War},
        measures::Points,
        orders::Refusal,
        pieces::{Arm, Equipment, Force},
        tables::Tables,
    },
    losses::Ledger,
};
use crate::{campaign::CountryId, map::FortressId};

/// What a country has to spend, and what on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Levy {
    pub points: Points,
    /// How far its troops are below their ceiling.
    pub room: Points,
    /// What its units with a supply line lack of full strength.
    pub shortfall: Points,
    /// Its fortresses that are free of siege, best first.
    pub depots: Vec<FortressId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ware {
    Unit(Arm),
    Equipment(Equipment),
}

impl Ware {
    pub fn all() -> impl Iterator<Item = Self> {
        Arm::ALL.iter().copied().map(Self::Unit).chain(Equipment::ALL.iter().copied().map(Self::Equipment))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Unit(arm) => arm.units().0,
            Self::Equipment(kind) => kind.name(),
        }
    }

    pub fn price(self, tables: &Tables) -> Points {
        match self {
            Self::Unit(arm) => tables.troops.full_strength[arm],
            Self::Equipment(kind) => tables.interphase.prices[kind],
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recruiting {
    pub purchases: Vec<(Ware, FortressId)>,
    /// Whether what is left over refills the units.
    pub refill: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bill {
    pub raised: Points,
    pub refilled: Points,
    pub unspent: Points,
}

/// What each unit lacks, in order; nothing for those that no recruit can reach.
pub fn shortfalls(forces: &[Force]) -> Vec<Points> {
    let lacks = |force: &Force| {
        let reachable = i64::from(!force.condition.cut_off);
        force
            .troops
            .0
            .iter()
            .map(move |unit| unit.full_strength.less(unit.points) * reachable)
            .collect::<Vec<_>>()
    };
    forces.iter().flat_map(lacks).collect()
}

impl Levy {
    pub fn of(board: &Board, war: &War, country: CountryId, forces: &[Force], ledger: &Ledger) -> Self {
        let table = &board.tables.interphase;
        let class = |id| board.map.fortress(id).class;
        let depots: Vec<_> = war.held_by(country).filter(|&id| !war.is_besieged(id)).collect();
        let yielded = |&id: &FortressId| {
            let full = table.levy[class(id)];
            if board.first_owner(id) == country { full } else { full.share(table.conquered) }
        };
        let score = |id| i64::from(board.tables.score[class(id)]);
        let at_first =
            board.map.fortress_ids().filter(|&id| board.first_owner(id) == country).map(score).sum();
        let ceiling =
            ledger.starting.share(table.ceiling).scaled(war.held_by(country).map(score).sum(), at_first);
        Self {
            points: depots.iter().map(yielded).sum(),
            room: ceiling.less(forces.iter().map(Force::points).sum::<Points>() + ledger.wounded.points()),
            shortfall: shortfalls(forces).into_iter().sum(),
            depots,
        }
    }

    pub fn bill(&self, recruiting: &Recruiting, board: &Board) -> Result<Bill, Refusal> {
        let (mut cost, mut raised) = (Points::ZERO, Points::ZERO);
        for &(ware, depot) in &recruiting.purchases {
            if !self.depots.contains(&depot) {
                let name = board.map.fortresses.get(depot.index()).map(|fortress| fortress.name.clone());
                return Err(Refusal::NoDepot(name.unwrap_or_default()));
            }
            cost += ware.price(&board.tables);
            if let Ware::Unit(_) = ware {
                raised += ware.price(&board.tables);
            }
        }
        if cost > self.points {
            return Err(Refusal::TooDear { cost, points: self.points });
        }
        if raised > self.room {
            return Err(Refusal::OverCeiling { raised, room: self.room });
        }
        let affordable = self.shortfall.min(self.points - cost).min(self.room - raised);
        let refilled = if recruiting.refill { affordable } else { Points::ZERO };
        Ok(Bill { raised, refilled, unspent: self.points - cost - refilled })
    }

    /// Buys `first` if it can, refills the units, and raises battalions with the rest, all at `depot`.
    pub fn spend(&self, first: &[Ware], depot: Option<FortressId>, board: &Board) -> Recruiting {
        let mut plan = Recruiting { purchases: Vec::new(), refill: true };
        let Some(depot) = depot.or(self.depots.first().copied()) else { return plan };
        let buy = |plan: &mut Recruiting, ware, least_refill| {
            plan.purchases.push((ware, depot));
            let fits = self.bill(plan, board).is_ok_and(|bill| bill.refilled >= least_refill);
            if !fits {
                plan.purchases.pop();
            }
            fits
        };
        for &ware in first {
            buy(&mut plan, ware, Points::ZERO);
        }
        while buy(&mut plan, Ware::Unit(Arm::Foot), self.shortfall) {}
        plan
    }
}
