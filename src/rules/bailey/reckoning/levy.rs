//! Recruiting in the interphase.

use serde::{Deserialize, Serialize};

use super::losses::Ledger;
use crate::campaign::CountryId;
use crate::map::FortressId;
use crate::rules::bailey::board::{Board, War};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::Refusal;
use crate::rules::bailey::pieces::{Arm, Equipment, Force};
use crate::rules::bailey::tables::Tables;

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
    /// Those of them beside a river that have no flotilla.
    #[serde(default)]
    pub boatyards: Vec<FortressId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ware {
    Unit(Arm),
    Equipment(Equipment),
    Flotilla,
    Ship,
}

impl Ware {
    pub fn all() -> impl Iterator<Item = Self> {
        Arm::ALL
            .iter()
            .copied()
            .map(Self::Unit)
            .chain(Equipment::ALL.iter().copied().map(Self::Equipment))
            .chain([Self::Flotilla, Self::Ship])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Unit(arm) => arm.units().0,
            Self::Equipment(kind) => kind.name(),
            Self::Flotilla => "flotilla",
            Self::Ship => "ship",
        }
    }

    pub fn price(self, tables: &Tables) -> Points {
        match self {
            Self::Unit(arm) => tables.troops.full_strength[arm],
            Self::Equipment(kind) => tables.interphase.prices[kind],
            Self::Flotilla => tables.barges.price,
            Self::Ship => tables.fleets.price,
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
        let reachable = i64::from(!force.condition.cut_off && force.post.aboard.is_none());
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
    /// `allied` is every force of the country's alliance.
    pub fn of(board: &Board, war: &War, country: CountryId, allied: &[Force], ledger: &Ledger) -> Self {
        let forces: &Vec<_> = &allied.iter().filter(|force| force.country() == country).cloned().collect();
        let is_boatyard = |&id: &FortressId| {
            board.map.riversides(board.map.fortress(id).hex).next().is_some()
                && allied.iter().all(|force| force.craft.home() != Some(id))
        };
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
            boatyards: depots.iter().copied().filter(is_boatyard).collect(),
            depots,
        }
    }

    /// Whether the depot can furnish that sort of thing at all.
    pub fn offers(&self, ware: Ware, depot: FortressId, board: &Board) -> bool {
        match ware {
            Ware::Flotilla => self.boatyards.contains(&depot),
            Ware::Ship => board.map.is_coast(board.map.fortress(depot).hex),
            Ware::Unit(_) | Ware::Equipment(_) => true,
        }
    }

    pub fn bill(&self, recruiting: &Recruiting, board: &Board) -> Result<Bill, Refusal> {
        let mut cost = Points::ZERO;
        let mut raised = Points::ZERO;
        for (at, &(ware, depot)) in recruiting.purchases.iter().enumerate() {
            if !self.depots.contains(&depot) {
                let name = board.map.fortresses.get(depot.index()).map(|fortress| fortress.name.clone());
                return Err(Refusal::NoDepot(name.unwrap_or_default()));
            }
            let name = || board.map.fortress(depot).name.clone();
            match ware {
                Ware::Ship if !self.offers(ware, depot, board) => return Err(Refusal::NoPort(name())),
                Ware::Flotilla
                    if !self.offers(ware, depot, board)
                        || recruiting.purchases[..at].contains(&(ware, depot)) =>
                {
                    return Err(Refusal::NoBoatyard(name()));
                }
                _ => {}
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

    /// Buys `first` if it can, refills the units, and raises battalions with the rest at `depot`.
    pub fn spend(
        &self,
        first: &[(Ware, FortressId)],
        depot: Option<FortressId>,
        board: &Board,
    ) -> Recruiting {
        let mut plan = Recruiting { purchases: Vec::new(), refill: true };
        let Some(depot) = depot.or(self.depots.first().copied()) else { return plan };
        let buy = |plan: &mut Recruiting, purchase, least_refill| {
            plan.purchases.push(purchase);
            let fits = self.bill(plan, board).is_ok_and(|bill| bill.refilled >= least_refill);
            if !fits {
                plan.purchases.pop();
            }
            fits
        };
        for &purchase in first {
            buy(&mut plan, purchase, Points::ZERO);
        }
        while buy(&mut plan, (Ware::Unit(Arm::Foot), depot), self.shortfall) {}
        plan
    }
}
