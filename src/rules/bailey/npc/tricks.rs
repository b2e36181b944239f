//! Computer levels for testing, each of which plays one trick that is known to beat computer opponents.
//!
//! These levels imitate human players: they write all their orders at the start of the week, and march in phase 5.

use super::ComputerDecisionInputs;
use super::book;
use super::book::appreciation::{is_at_liberty, is_shut_in, marching};
use super::book::garrisons::ComputerTroopTransfers;
use super::general::{self, GarrisonPolicy, regrouping};
use crate::campaign::ComputerLevel;
use crate::map::FortressId;
use crate::rules::bailey::board::Temperament;
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::decisions::{
    DecisionAnswer, DecisionChoice, DecisionSubject, ReasonForForceDecision,
};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::{
    ForceOrders, Order, OrderSheet, RationLevel, Transfer, TransferRecipient, WorkingCopyOfForces,
};
use crate::rules::bailey::pieces::{Arm, Equipment, Force, ForceKind, SupplyState};
use crate::rules::bailey::reckoning::marching::LandRouter;
use crate::rules::bailey::view::View;

/// The computer levels that each play one trick.
pub const LEVELS: [ComputerLevel; 7] = [
    ComputerLevel::Racer,
    ComputerLevel::Passer,
    ComputerLevel::Giant,
    ComputerLevel::Dash,
    ComputerLevel::Swarm,
    ComputerLevel::Decoy,
    ComputerLevel::Turtle,
];
const DECOY: &str = "Decoy";
const RAIDERS: &str = "Raiders";
/// The points that the main army keeps for sieges when it splits off raiders or a decoy.
const MAIN_ARMY_POINTS: Points = Points::whole(700);
/// The main army sets out once this fraction of the alliance's field troops is in one hex.
const ASSEMBLED: (i64, i64) = (7, 10);

/// Whether the force is a decoy or a raiding party, which operates away from the main army.
fn is_apart(force: &Force) -> bool {
    force.name().starts_with(DECOY) || force.name().starts_with(RAIDERS)
}

/// One unit in each fortress and a few in a capital, so that the field army is as large as it can be.
fn bare_garrisons(council: &ComputerDecisionInputs) -> GarrisonPolicy {
    let capital = match council.view.board.country(council.country).temperament {
        Temperament::Cautious => 0.9,
        Temperament::Steady => 0.45,
        Temperament::Bold => 0.15,
    };
    GarrisonPolicy { capital, home: 0.0 }
}

pub fn write_sheet(council: &ComputerDecisionInputs, trick: ComputerLevel) -> OrderSheet {
    let view = council.view;
    let mut regrouping = if trick == ComputerLevel::Turtle {
        ComputerTroopTransfers::new(council)
    } else {
        regrouping::gather(council, bare_garrisons(council), is_apart)
    };
    while let Some(transfer) = split_off(council, &regrouping.working_copy, trick) {
        let made = regrouping.transfers.len();
        regrouping.make(transfer);
        if regrouping.transfers.len() == made {
            break;
        }
    }
    let mut sheet = OrderSheet { transfers: regrouping.transfers, ..OrderSheet::default() };
    let main = main_army(council, trick);
    for (number, force) in
        regrouping.working_copy.forces.iter().enumerate().filter(|(_, force)| !force.craft.is_vessel())
    {
        let goal = match trick {
            _ if !force.is_afield() || !is_at_liberty(view, force) => None,
            ComputerLevel::Turtle => nearest(council, force, |id| view.war.is_friendly(id, council.country)),
            _ if force.name().starts_with(RAIDERS) => raiders_goal(council, force, number),
            _ if force.name().starts_with(DECOY) && view.date.0.is_multiple_of(2) => {
                nearest(council, force, |id| is_hostile(council, id))
            }
            _ if force.name().starts_with(DECOY) => {
                nearest(council, force, |id| view.war.is_friendly(id, council.country))
            }
            _ => main,
        };
        let orders = goal
            .and_then(|goal| march_on(council, force, goal, trick))
            .unwrap_or_else(|| marching(force, Vec::new()));
        sheet.set(
            force.id(),
            ForceOrders {
                rations: if is_shut_in(view, force) { RationLevel::Half } else { RationLevel::Full },
                ..orders
            },
        );
    }
    sheet
}

fn split_off(
    council: &ComputerDecisionInputs,
    working_copy: &WorkingCopyOfForces,
    trick: ComputerLevel,
) -> Option<Transfer> {
    let view = council.view;
    let tables = &working_copy.board.tables;
    let army = working_copy
        .forces
        .iter()
        .filter(|it| it.is_afield() && !is_apart(it) && is_at_liberty(view, it))
        .max_by_key(|force| force.points())?;
    let (name, points) = match trick {
        ComputerLevel::Swarm if view.date.season() != Season::Winter => {
            (RAIDERS, tables.supply.blocking_points + tables.troops.full_strength[Arm::Foot].half())
        }
        ComputerLevel::Decoy
            if working_copy.forces.iter().chain(&view.forces).all(|it| !it.name().starts_with(DECOY)) =>
        {
            (DECOY, tables.troops.largest_detachment + tables.troops.largest_detachment.half())
        }
        _ => return None,
    };
    let transfer = Transfer {
        units: army.troops.for_the_walls(points),
        ..Transfer::nothing(army.id(), TransferRecipient::New(working_copy.free_name(name)))
    };
    (army.points() > MAIN_ARMY_POINTS + points).then_some(transfer)
}

fn is_hostile(council: &ComputerDecisionInputs, fortress: FortressId) -> bool {
    council.view.war.are_hostile(council.view.war.fortress(fortress).holder, council.country)
}

fn nearest(
    council: &ComputerDecisionInputs,
    force: &Force,
    is_wanted: impl Fn(FortressId) -> bool,
) -> Option<FortressId> {
    let board = &council.view.board;
    board
        .map
        .fortress_ids()
        .filter(|&id| is_wanted(id))
        .filter_map(|id| Some((board.distance(force.hex(), id, false)?, id)))
        .min()
        .map(|(_, id)| id)
}

/// The fortress for a raiding party to make for. Parties spread out, to cut supply lines and to seize empty
/// fortresses.
fn raiders_goal(council: &ComputerDecisionInputs, force: &Force, number: usize) -> Option<FortressId> {
    let view = council.view;
    if view.date.season() == Season::Winter {
        return nearest(council, force, |id| view.war.is_friendly(id, council.country));
    }
    let hostile: Vec<_> = view.board.map.fortress_ids().filter(|&id| is_hostile(council, id)).collect();
    hostile.get((number + usize::from(council.country.0) * 5).checked_rem(hostile.len())?).copied()
}

/// The fortress that the alliance's main army should make for, either to besiege it or to rest there.
fn main_army(council: &ComputerDecisionInputs, trick: ComputerLevel) -> Option<FortressId> {
    let view = council.view;
    let board = &council.view.board;
    let field = || view.forces.iter().filter(|it| it.is_afield() && !is_apart(it));
    let with =
        |force: &Force| field().filter(|it| it.hex() == force.hex()).map(Force::points).sum::<Points>();
    let leader = field().max_by_key(|force| (with(force), force.points()))?;
    let stack: Vec<_> = field().filter(|it| it.hex() == leader.hex()).collect();
    let is_in_the_trenches =
        view.war.besieged_fortress(board, leader.hex()).filter(|&id| is_hostile(council, id));
    let home = view.war.friendly_fortress(board, leader.hex(), council.country);
    let is_assembled = with(leader)
        >= field().map(Force::points).sum::<Points>().scaled(ASSEMBLED.0, ASSEMBLED.1)
        && with(leader) >= MAIN_ARMY_POINTS.half();
    let has_guns = stack.iter().any(|force| force.has(Equipment::SiegeGuns));
    let is_late = view.date.season() == Season::Winter
        || (home.is_some() && view.date.season() == Season::Autumn && view.date.week() > 6);
    if trick == ComputerLevel::Racer && (is_assembled || home.is_none()) {
        return nearest(council, leader, |id| board.is_capital(id) && is_hostile(council, id));
    }
    let is_stuck = leader.orders.besieges() && view.war.besieged_fortress(board, leader.hex()).is_none();
    if leader.condition.supply == SupplyState::Out
        || is_stuck
        || (is_in_the_trenches.is_none() && (is_late || !has_guns || (home.is_some() && !is_assembled)))
    {
        return nearest(council, leader, |id| {
            view.war.is_friendly(id, council.country) && !view.war.is_besieged(id)
        });
    }
    let lines = view.supply_lines(council.country);
    let is_supplied = |id| is_hostile(council, id) && lines.reaches(board.map.fortress(id).hex);
    let capital = nearest(council, leader, |id| {
        board.is_capital(id) && is_hostile(council, id) && (trick == ComputerLevel::Dash || is_supplied(id))
    });
    if let Some(goal) = is_in_the_trenches.or(capital) {
        return Some(goal);
    }
    nearest(council, leader, is_supplied).or_else(|| nearest(council, leader, |id| is_hostile(council, id)))
}

/// Orders for a force to march on a fortress, at the pace of the slowest force in its hex so that they stay
/// together.
fn march_on(
    council: &ComputerDecisionInputs,
    force: &Force,
    goal: FortressId,
    trick: ComputerLevel,
) -> Option<ForceOrders> {
    let View { board, war, forces, .. } = council.view;
    let marcher = LandRouter { has_pontoons: false, ..LandRouter::new(board, war, force) };
    let mut route = marcher.make_for(force.hex(), goal, |_| 0)?;
    let company = forces
        .iter()
        .filter(|it| it.hex() == force.hex() && it.is_afield() && !is_apart(it) && !is_apart(force));
    let hexes_in_a_week = |other: &Force| {
        (1..=route.len()).take_while(|&hexes| council.weeks_to_march(other, &route[..hexes]) == 1).count()
    };
    let stage = company.map(hexes_in_a_week).min();
    let arrives = stage.is_none_or(|hexes| hexes == route.len());
    route.truncate(stage.unwrap_or(route.len()));
    let order = if arrives && trick == ComputerLevel::Turtle {
        Order::Inside
    } else if !arrives || !is_hostile(council, goal) || force.kind(&board.tables) != ForceKind::Army {
        return Some(marching(force, route));
    } else if war.is_breached(board, goal) {
        Order::Storm
    } else {
        Order::Besiege
    };
    Some(ForceOrders { order, ..marching(force, route) })
}

pub fn answer(
    council: &mut ComputerDecisionInputs,
    trick: ComputerLevel,
    question: &DecisionSubject,
) -> DecisionAnswer {
    let view = council.view;
    let board = &council.view.board;
    match question {
        DecisionSubject::Levy(levy) if trick != ComputerLevel::Turtle => {
            let weeks_of_food =
                if matches!(trick, ComputerLevel::Dash | ComputerLevel::Racer) { 12 } else { 4 };
            let (wares, depot) = general::shopping_list(council, levy, weeks_of_food);
            DecisionAnswer::Recruit(levy.spend(&wares, depot, board))
        }
        DecisionSubject::Force(dilemma) => {
            let is_shy = trick == ComputerLevel::Turtle || view.force(dilemma.force).is_some_and(is_apart);
            let wishes = match &dilemma.matter {
                _ if trick == ComputerLevel::Passer => &[DecisionChoice::Pass][..],
                ReasonForForceDecision::Contact(prospect)
                    if prospect.ours.points >= prospect.theirs.points * if is_shy { 2 } else { 1 } =>
                {
                    &[DecisionChoice::Fight]
                }
                ReasonForForceDecision::Contact(_) if trick == ComputerLevel::Racer => {
                    &[DecisionChoice::Pass]
                }
                _ if trick == ComputerLevel::Turtle => &[DecisionChoice::Withdraw],
                _ => &[DecisionChoice::Leave, DecisionChoice::Withdraw, DecisionChoice::Pass],
            };
            wishes
                .iter()
                .find(|wish| dilemma.choices.contains(wish))
                .map_or_else(|| question.default_answer(board), |&wish| DecisionAnswer::Choice(wish))
        }
        DecisionSubject::Levy(_) => question.default_answer(board),
        _ => book::answer(council, question),
    }
}
