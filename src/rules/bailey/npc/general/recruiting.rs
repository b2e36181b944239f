//! How computer generals spend a levy: on siege equipment first, then on cavalry, then on filling the ranks.

use super::garrisons::GarrisonPolicy;
use crate::map::FortressId;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::npc::ComputerDecisionInputs;
use crate::rules::bailey::npc::book::shipping;
use crate::rules::bailey::pieces::{Arm, Equipment, Force};
use crate::rules::bailey::reckoning::levy::{LevyItem, LevySpendingPlan, RecruitingBudget};

/// A general wants one cavalry regiment for every this many points in the field.
const POINTS_TO_A_REGIMENT: i64 = 100;
/// A pontoon train is bought if it shortens the way to an enemy capital by this many quarters of a movement point.
const WORTH_PONTOONS: u32 = 4;

pub fn recruit(council: &ComputerDecisionInputs, levy: &RecruitingBudget) -> LevySpendingPlan {
    let view = council.view;
    let board = &council.view.board;
    // An army far from the enemy will outrun its supply lines, so it needs more supply trains.
    let is_near = |army: &&Force| {
        let mut hostile = board
            .map
            .fortress_ids()
            .filter(|&id| view.war.are_hostile(view.war.fortress(id).holder, council.country));
        let line = board.tables.supply.line.quarters();
        hostile.any(|id| {
            board.map.fortress(id).hex.is_within(line / 2, army.hex())
                && board.distance(army.hex(), id, false).is_some_and(|cost| cost <= line)
        })
    };
    let weeks_of_food = if council.field_forces().first().is_some_and(is_near) { 4 } else { 9 };
    let (mut wares, depot) = shopping_list(council, levy, weeks_of_food);
    let is_short = |&&id: &&FortressId| {
        let hex = board.map.fortress(id).hex;
        GarrisonPolicy::of_a_general(council).is_too_weak(
            council,
            id,
            view.forces.iter().filter(|it| it.hex() == hex).map(Force::points).sum(),
        )
    };
    wares.splice(..0, levy.depots.iter().filter(is_short).map(|&id| (LevyItem::Unit(Arm::Foot), id)));
    let field = council.field_forces();
    let points: Points = field.iter().map(|it| it.points()).sum();
    let regiments: usize = field.iter().map(|it| it.troops.count(Arm::Horse)).sum();
    let wanted = ((points + levy.points).0 / Points::whole(POINTS_TO_A_REGIMENT).0) as usize;
    if let Some(depot) = depot {
        wares.extend(vec![(LevyItem::Unit(Arm::Horse), depot); wanted.saturating_sub(regiments).min(3)]);
    }
    levy.spend(&wares, depot, board)
}

/// The equipment and vessels that the country should buy, and the recruiting fortress nearest its main army.
pub fn shopping_list(
    council: &ComputerDecisionInputs,
    levy: &RecruitingBudget,
    weeks_of_food: i64,
) -> (Vec<(LevyItem, FortressId)>, Option<FortressId>) {
    let board = &council.view.board;
    let field = council.field_forces();
    let hex = field.first().map(|force| force.hex());
    let depot =
        levy.depots.iter().copied().min_by_key(|&id| hex.map(|hex| board.map.fortress(id).hex.distance(hex)));
    let points: Points = field.iter().map(|force| force.points()).sum();
    // Equipment that cannot march to the main army is of no use to it.
    let can_join = |force: &&Force| {
        force.country() == council.country
            && !force.baggage.is_empty()
            && (Some(force.hex()) == hex
                || depot.is_some_and(|id| board.distance(force.hex(), id, true).is_some()))
    };
    let owned =
        |kind| council.view.forces.iter().filter(can_join).map(|force| force.count(kind)).sum::<usize>();
    // A country that is large, or near its limit on troops, can afford a second unit of siege guns.
    let is_rich = levy.room < levy.points.half() || points > Points::whole(1_100);
    let trains = ((points * weeks_of_food).0 / board.tables.supply.train.0.max(1))
        .min(board.tables.supply.most_trains.into()) as usize;
    let mut wanted =
        vec![(Equipment::SiegeGuns, 1), (Equipment::Engineers, 1), (Equipment::SupplyTrain, trains.max(1))];
    if field.first().is_some_and(|army| would_use_pontoons(council, army)) {
        wanted.push((Equipment::PontoonTrain, 1));
    }
    let second_guns = (is_rich && owned(Equipment::SiegeGuns) == 1).then_some(Equipment::SiegeGuns);
    let lacking = wanted
        .into_iter()
        .flat_map(|(kind, wanted)| vec![kind; wanted.saturating_sub(owned(kind))])
        .chain(second_guns);
    let equipment = lacking.filter_map(|kind| Some((LevyItem::Equipment(kind), depot?)));
    (equipment.chain(shipping::purchases(council, levy)).collect(), depot)
}

fn would_use_pontoons(council: &ComputerDecisionInputs, army: &Force) -> bool {
    let board = &council.view.board;
    let war = &council.view.war;
    let capitals = board
        .country_ids()
        .filter_map(|country| board.capital(country))
        .filter(|&id| !war.is_friendly(id, council.country));
    let Some(capital) = capitals.min_by_key(|&id| board.map.fortress(id).hex.distance(army.hex())) else {
        return false;
    };
    let [without, with] = [false, true].map(|has_pontoons| board.distance(army.hex(), capital, has_pontoons));
    !war.broken_bridges.is_empty()
        || with.is_some_and(|with| without.is_none_or(|without| without >= with + WORTH_PONTOONS))
}
