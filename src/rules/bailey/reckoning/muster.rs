//! Choosing an army before the war, under the house rule `muster`.

use serde::{Deserialize, Serialize};

use super::levy::{LevyItem, LevySpendingPlan, RecruitingBudget};
use super::losses::TroopLedger;
use crate::campaign::CountryId;
use crate::map::FortressId;
use crate::rules::bailey::board::{Board, War};
use crate::rules::bailey::measures::{Percent, Points};
use crate::rules::bailey::pieces::{Arm, Commander, Equipment, TroopQualityClass};
use crate::rules::bailey::refusal::Refusal;
use crate::rules::bailey::tables::Tables;

/// What one country may spend on its army, and the choice that is offered to it ready made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Muster {
    pub budget: RecruitingBudget,
    pub standard: LevySpendingPlan,
    /// The scenario's generals, best first, who will lead the new armies.
    pub generals: Vec<Commander>,
}

impl Muster {
    /// What guard and militia are worth in battle, in a sentence.
    pub fn what_class_does(tables: &Tables) -> String {
        if tables.switches.printed_battle {
            let (some, many) = tables.printed_battle.class_shares;
            format!(
                "An army that is {some}% guard fights better, and at {many}% better again. Militia do the reverse."
            )
        } else {
            let worth = &tables.troops.fighting_value;
            format!(
                "In battle, guard count as {}% of their points, and militia as {}%.",
                worth.guard, worth.militia
            )
        }
    }

    pub fn of(board: &Board, war: &War, country: CountryId, mut generals: Vec<Commander>) -> Self {
        let table = &board.tables.muster;
        let budget = RecruitingBudget {
            points: table.points,
            most_on_guard: Some(table.points.share(table.most_on_guard)),
            ..RecruitingBudget::of(board, war, country, &[], &TroopLedger::default())
        };
        generals.sort_by_key(|general| std::cmp::Reverse(general.rating));
        Self { standard: standard(&budget, board, war, country), budget, generals }
    }

    pub fn check(&self, plan: &LevySpendingPlan, board: &Board) -> Result<(), Refusal> {
        let bill = self.budget.bill(plan, board)?;
        if bill.raised == Points::ZERO { Err(Refusal::NoTroopsMustered) } else { Ok(()) }
    }
}

/// Militia for every fortress, a fleet that suits the coast, and two armies that suit the country's temperament at
/// the fortresses nearest the enemy.
fn standard(budget: &RecruitingBudget, board: &Board, war: &War, country: CountryId) -> LevySpendingPlan {
    let tables = &board.tables;
    let hex_of = |id: FortressId| board.map.fortress(id).hex;
    let foreign: Vec<_> = board.map.fortress_ids().filter(|&id| !war.is_friendly(id, country)).collect();
    let mut frontier = budget.depots.clone();
    frontier.sort_by_cached_key(|&depot| {
        let nearness =
            |&id: &FortressId| (war.is_neutral(war.fortress(id).holder), hex_of(id).distance(hex_of(depot)));
        foreign.iter().map(nearness).min()
    });
    let mut plan = LevySpendingPlan::default();
    let Some(&first) = frontier.first() else { return plan };
    let second = frontier.get(1).copied().unwrap_or(first);
    let armies = [first, second, first, second, first];

    let mut buy = |item: LevyItem, count: i64, depots: &[FortressId]| {
        for (_, &depot) in (0..count).zip(depots.iter().cycle()) {
            plan.purchases.push((item, depot));
            if budget.bill(&plan, board).is_err() {
                plan.purchases.pop();
                break;
            }
        }
    };
    let for_a_share =
        |item: LevyItem, share: Percent| budget.points.share(share).0 / item.price(tables).0.max(1);
    let foot = LevyItem::Unit(Arm::Foot);
    let militia = LevyItem::of_class(Arm::Foot, TroopQualityClass::Militia);
    let guard = LevyItem::of_class(Arm::Foot, TroopQualityClass::Guard);
    let shares = &tables.muster.standard[board.country(country).temperament];
    buy(foot, 1, &armies);
    buy(militia, for_a_share(militia, shares.garrisons), &budget.depots);
    for (item, share) in [
        (guard, shares.guard),
        (LevyItem::Unit(Arm::Horse), shares.horse),
        (LevyItem::Unit(Arm::Guns), shares.guns),
    ] {
        buy(item, for_a_share(item, share), &armies);
    }
    for &kind in Equipment::ALL {
        buy(LevyItem::Equipment(kind), if kind == Equipment::SupplyTrain { 3 } else { 1 }, &armies);
    }
    let ports: Vec<_> =
        budget.depots.iter().copied().filter(|&id| budget.offers(LevyItem::Ship, id, board)).collect();
    let ships = (ports.len() as i64 * i64::from(tables.muster.ships_to_a_port)).min(tables.book.ships.into());
    buy(LevyItem::Ship, ships, &ports[..ports.len().min(1)]);
    buy(foot, for_a_share(foot, Percent::ALL), &armies);
    plan
}
