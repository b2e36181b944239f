//! Recruiting, which is done in the interphase between two seasons.

use serde::{Deserialize, Serialize};

use super::losses::TroopLedger;
use crate::campaign::CountryId;
use crate::files::english;
use crate::map::{FortressId, Hex};
use crate::rules::bailey::board::{Board, War};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{Arm, Equipment, Force, TroopQualityClass};
use crate::rules::bailey::refusal::Refusal;
use crate::rules::bailey::tables::Tables;

/// The points that a country may spend on recruiting in an interphase, and the limits on spending them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecruitingBudget {
    pub points: Points,
    /// The points of new troops that the country may raise before its army reaches the ceiling. A muster has no ceiling.
    pub room: Points,
    /// The points needed to bring to full strength every unit that recruits can reach.
    pub shortfall: Points,
    /// The country's fortresses that are not under siege, best first. Purchases appear at these.
    pub depots: Vec<FortressId>,
    /// The depots that can build a flotilla: those beside a river that are not already home to one.
    #[serde(default)]
    pub boatyards: Vec<FortressId>,
    /// At a muster, the most that may be spent on guard. `None` for a levy, which raises only line troops.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub most_on_guard: Option<Points>,
}

/// Something that a country can buy with its levy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LevyItem {
    /// A unit of the line.
    Unit(Arm),
    /// A unit of guard or militia, which only a muster offers.
    UnitOfClass(Arm, TroopQualityClass),
    Equipment(Equipment),
    Flotilla,
    Ship,
}

impl LevyItem {
    pub fn of_class(arm: Arm, class: TroopQualityClass) -> Self {
        if class == TroopQualityClass::Line { Self::Unit(arm) } else { Self::UnitOfClass(arm, class) }
    }

    /// The item's arm and class, if it is a unit of troops.
    pub fn troops(self) -> Option<(Arm, TroopQualityClass)> {
        match self {
            Self::Unit(arm) => Some((arm, TroopQualityClass::Line)),
            Self::UnitOfClass(arm, class) => Some((arm, class)),
            Self::Equipment(_) | Self::Flotilla | Self::Ship => None,
        }
    }

    /// Everything that a muster offers, with the troops first.
    pub fn of_every_class() -> impl Iterator<Item = Self> {
        let classes = [TroopQualityClass::Line, TroopQualityClass::Guard, TroopQualityClass::Militia];
        let units =
            classes.into_iter().flat_map(|class| Arm::ALL.iter().map(move |&arm| Self::of_class(arm, class)));
        units.chain(Self::all().filter(|item| item.troops().is_none()))
    }

    /// Everything that a levy offers.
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
            Self::Unit(arm) | Self::UnitOfClass(arm, _) => arm.units().0,
            Self::Equipment(kind) => kind.name(),
            Self::Flotilla => "flotilla",
            Self::Ship => "ship",
        }
    }

    /// The item's name, with its class if that is not line, such as "guard battalion".
    pub fn full_name(self) -> String {
        format!("{}{}", self.class_prefix(), self.name())
    }

    fn class_prefix(self) -> String {
        match self {
            Self::UnitOfClass(_, class) => format!("{} ", class.spelling().to_lowercase()),
            _ => String::new(),
        }
    }

    /// A number of the item in words, such as "2 guard battalions".
    fn counted(self, count: usize) -> String {
        match self {
            Self::Unit(arm) | Self::UnitOfClass(arm, _) => {
                english::count(count, &self.full_name(), &format!("{}{}", self.class_prefix(), arm.units().1))
            }
            Self::Equipment(kind) => Equipment::describe(&vec![kind; count]),
            Self::Flotilla => "a flotilla".into(),
            Self::Ship => english::count(count, "ship", "ships"),
        }
    }

    pub fn price(self, tables: &Tables) -> Points {
        match self {
            Self::Unit(arm) => tables.troops.full_strength[arm],
            Self::UnitOfClass(arm, class) => {
                tables.troops.full_strength[arm].share(tables.muster.price[class])
            }
            Self::Equipment(kind) => tables.interphase.prices[kind],
            Self::Flotilla => tables.barges.price,
            Self::Ship => tables.fleets.price,
        }
    }
}

/// How a country chooses to spend its levy: what it buys, and at which fortresses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LevySpendingPlan {
    pub purchases: Vec<(LevyItem, FortressId)>,
    /// Whether the points left after the purchases go to refill under-strength units.
    pub refill: bool,
}

impl LevySpendingPlan {
    /// Each purchase with the hex where it appears.
    pub fn deliveries(&self, board: &Board) -> Vec<(LevyItem, Hex)> {
        self.purchases.iter().map(|&(ware, depot)| (ware, board.map.fortress(depot).hex)).collect()
    }

    pub fn describe(&self, board: &Board) -> String {
        describe(&self.deliveries(board), board)
    }

    pub fn spent_on_guard(&self, tables: &Tables) -> Points {
        let is_guard =
            |ware: &LevyItem| ware.troops().is_some_and(|(_, class)| class == TroopQualityClass::Guard);
        self.purchases.iter().map(|&(ware, _)| ware).filter(is_guard).map(|ware| ware.price(tables)).sum()
    }
}

/// Lists purchases in words, grouped by the fortress where they appear.
pub fn describe(purchases: &[(LevyItem, Hex)], board: &Board) -> String {
    let mut purchases = purchases.to_vec();
    purchases.sort_by_key(|&(ware, hex)| (hex, LevyItem::of_every_class().position(|known| known == ware)));
    let at_depot = |all: &[(LevyItem, Hex)]| {
        let phrases = all.chunk_by(|a, b| a == b).map(|same| same[0].0.counted(same.len()));
        format!("{} at {}", english::list(phrases), board.map.name_of(all[0].1))
    };
    purchases.chunk_by(|a, b| a.1 == b.1).map(at_depot).collect::<Vec<_>>().join("; ")
}

/// Where a levy's points go: into new units, into refilling old units, or unspent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LevySpending {
    pub raised: Points,
    pub refilled: Points,
    pub unspent: Points,
}

/// How far each unit of `forces` is below full strength. A unit that is cut off or afloat gets no recruits, so
/// counts as zero.
pub fn shortfalls(forces: &[Force]) -> Vec<Points> {
    let mut shortfalls = Vec::new();
    for force in forces {
        for unit in &force.troops.0 {
            shortfalls.push(if force.can_be_reached() {
                unit.full_strength.less(unit.points)
            } else {
                Points::ZERO
            });
        }
    }
    shortfalls
}

impl RecruitingBudget {
    /// Works out a country's levy. `allied` holds the forces of its whole alliance, its own included.
    pub fn of(board: &Board, war: &War, country: CountryId, allied: &[Force], ledger: &TroopLedger) -> Self {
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
            let there = allied.iter().filter(|force| force.hex() == board.map.fortress(id).hex);
            match () {
                () if board.first_owner(id) == country => full,
                () if war.is_restive(board, id, || there.map(Force::points).sum()) => Points::ZERO,
                () => full.share(table.conquered),
            }
        };
        let subsidy = Points::whole(if depots.is_empty() { 0 } else { ledger.subsidy.into() });
        let score = |id| i64::from(board.tables.score[class(id)]);
        let at_first =
            board.map.fortress_ids().filter(|&id| board.first_owner(id) == country).map(score).sum();
        let ceiling =
            ledger.starting.share(table.ceiling).scaled(war.held_by(country).map(score).sum(), at_first);
        Self {
            points: (depots.iter().map(yielded).sum::<Points>() + subsidy).max(Points::ZERO),
            room: ceiling.less(forces.iter().map(Force::points).sum::<Points>() + ledger.wounded.points())
                + subsidy.max(Points::ZERO),
            shortfall: shortfalls(forces).into_iter().sum(),
            boatyards: depots.iter().copied().filter(is_boatyard).collect(),
            depots,
            most_on_guard: None,
        }
    }

    /// Whether `ware` can be bought at `depot`, price aside. Ships need a port, and flotillas a boatyard.
    pub fn offers(&self, ware: LevyItem, depot: FortressId, board: &Board) -> bool {
        match ware {
            LevyItem::Flotilla => self.boatyards.contains(&depot),
            LevyItem::Ship => board.map.is_coast(board.map.fortress(depot).hex),
            LevyItem::UnitOfClass(..) => self.most_on_guard.is_some(),
            LevyItem::Unit(_) | LevyItem::Equipment(_) => true,
        }
    }

    pub fn bill(&self, recruiting: &LevySpendingPlan, board: &Board) -> Result<LevySpending, Refusal> {
        let mut cost = Points::ZERO;
        let mut raised = Points::ZERO;
        let mut on_guard = Points::ZERO;
        for (at, &(ware, depot)) in recruiting.purchases.iter().enumerate() {
            if !self.depots.contains(&depot) {
                let name = board.map.fortresses.get(depot.index()).map(|fortress| fortress.name.clone());
                return Err(Refusal::NoDepot(name.unwrap_or_default()));
            }
            let name = || board.map.fortress(depot).name.clone();
            match ware {
                LevyItem::Ship if !self.offers(ware, depot, board) => return Err(Refusal::NoPort(name())),
                LevyItem::UnitOfClass(..) if !self.offers(ware, depot, board) => {
                    return Err(Refusal::OnlyLineTroops);
                }
                LevyItem::Flotilla
                    if !self.offers(ware, depot, board)
                        || recruiting.purchases[..at].contains(&(ware, depot)) =>
                {
                    return Err(Refusal::NoBoatyard(name()));
                }
                _ => {}
            }
            cost += ware.price(&board.tables);
            if let Some((arm, class)) = ware.troops() {
                raised += board.tables.troops.full_strength[arm];
                if class == TroopQualityClass::Guard {
                    on_guard += ware.price(&board.tables);
                }
            }
        }
        if cost > self.points {
            return Err(Refusal::TooDear { cost, points: self.points });
        }
        match self.most_on_guard {
            Some(most) if on_guard > most => return Err(Refusal::TooManyGuards { cost: on_guard, most }),
            None if raised > self.room => return Err(Refusal::OverCeiling { raised, room: self.room }),
            _ => {}
        }
        let affordable = self.shortfall.min(self.points - cost).min(self.room.less(raised));
        let refilled = if recruiting.refill { affordable } else { Points::ZERO };
        Ok(LevySpending { raised, refilled, unspent: self.points - cost - refilled })
    }

    /// Plans the whole levy: buys what it can of `first`, refills the units, and raises battalions at `depot` with
    /// the rest.
    pub fn spend(
        &self,
        first: &[(LevyItem, FortressId)],
        depot: Option<FortressId>,
        board: &Board,
    ) -> LevySpendingPlan {
        let mut plan = LevySpendingPlan { purchases: Vec::new(), refill: true };
        let Some(depot) = depot.or(self.depots.first().copied()) else { return plan };
        let buy = |plan: &mut LevySpendingPlan, purchase, least_refill| {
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
        while buy(&mut plan, (LevyItem::Unit(Arm::Foot), depot), self.shortfall) {}
        plan
    }
}
