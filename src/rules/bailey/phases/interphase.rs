//! Between seasons: the wounded return, and each country spends its levy.

use std::collections::BTreeSet;
use std::convert::Infallible;

use bevy_ecs::prelude::*;

use crate::map::FortressId;
use crate::rules::bailey::board::War;
use crate::rules::bailey::decisions::{DecisionAnswer, DecisionSubject, PendingDecisions};
use crate::rules::bailey::events::Event;
use crate::rules::bailey::kinds::Experience;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::WorkingCopyOfForces;
use crate::rules::bailey::pieces::{
    Arm, EquipmentPiece, Force, MOST_SHIPS, TroopQualityClass, Unit, VesselKind,
};
use crate::rules::bailey::reckoning::levy::{
    self, LevyItem, LevySpending, LevySpendingPlan, RecruitingBudget,
};
use crate::rules::bailey::reckoning::losses::{TroopsAwayFromUnits, WoundedOrCapturedTroops};
use crate::rules::bailey::world::{self, BoardResource, CountryStates, PhaseContext};

/// Returns to each capital the country's wounded, and its prisoners who were exchanged or whose captor is no longer
/// an enemy. If the capital is under siege they go to the best fortress that is free, and with none they wait.
pub fn return_home(world: &mut World) {
    let board = world.resource::<BoardResource>().clone();
    let war = world.resource::<War>().clone();
    for country in board.country_ids() {
        let Some(home) = war.home_for_returning_troops(&board, country) else { continue };
        let mut ledger = world.resource::<CountryStates>()[country].ledger.clone();
        for captor in
            board.country_ids().filter(|&captor| war.is_out(captor) || war.are_allied(captor, country))
        {
            ledger.release(captor, ledger.held_by(captor));
        }
        for (pool, were_prisoners) in [(&mut ledger.wounded, false), (&mut ledger.exchanged, true)] {
            let Ok(too_few) = world::rearrange_forces::<_, Infallible>(world, country, |working_copy| {
                Ok(TroopsAwayFromUnits(
                    pool.0.iter().filter_map(|&draft| enlist(working_copy, home, draft)).collect(),
                ))
            });
            let points = pool.points() - too_few.points();
            *pool = too_few;
            if points > Points::ZERO {
                let event = if were_prisoners {
                    Event::PrisonersReturned { country, points }
                } else {
                    Event::WoundedReturned { country, points }
                };
                world::record(world, Some(board.map.fortress(home).hex), war.side_of(country), event);
            }
        }
        world.resource_mut::<CountryStates>()[country].ledger = ledger;
    }
}

/// Adds returning troops to a garrison, first filling gaps in like units and then forming new ones. Returns any
/// troops that are too few for a unit and have no unit of their arm to join.
fn enlist(
    working_copy: &mut WorkingCopyOfForces,
    fortress: FortressId,
    draft: WoundedOrCapturedTroops,
) -> Option<WoundedOrCapturedTroops> {
    let WoundedOrCapturedTroops { arm, class, mut points } = draft;
    let table = &working_copy.board.tables.troops;
    let mut garrison = working_copy.garrison(fortress);
    for unit in garrison.troops.0.iter_mut().filter(|unit| (unit.arm, unit.class) == (arm, class)) {
        let taken = points.min(unit.full_strength.less(unit.points));
        unit.points += taken;
        points -= taken;
    }
    while points >= table.smallest_unit && points > Points::ZERO {
        let taken = points.min(table.full_strength[arm]);
        garrison.troops.0.push(Unit { points: taken, ..new_unit(working_copy, &garrison, arm, class) });
        points -= taken;
    }
    let same_arm = garrison.troops.0.iter_mut().filter(|unit| unit.arm == arm);
    if let Some(unit) = same_arm.min_by_key(|unit| (unit.class != class, unit.points)) {
        unit.points += std::mem::take(&mut points);
    }
    working_copy.put(garrison);
    (points > Points::ZERO).then_some(WoundedOrCapturedTroops { points, ..draft })
}

/// A seasoned unit for `force`, with a name that none of the country's units has.
pub fn new_unit(
    working_copy: &WorkingCopyOfForces,
    force: &Force,
    arm: Arm,
    class: TroopQualityClass,
) -> Unit {
    let board = working_copy.board;
    let units = || working_copy.forces.iter().chain([force]).flat_map(|force| &force.troops.0);
    let taken: BTreeSet<_> = units().map(|unit| &unit.name).collect();
    let name =
        board.unit_names(working_copy.country, arm, class, force.hex()).find(|name| !taken.contains(name));
    Unit::new(name.unwrap_or_default(), arm, class, board.tables.troops.full_strength[arm])
}

pub fn levy(mut t: PhaseContext) {
    for country in t.board.country_ids() {
        let forces: Vec<_> = t
            .counters()
            .into_iter()
            .filter(|id| t.war.are_allied(id.country(), country))
            .map(|id| t.snapshot(id))
            .collect();
        let levy = RecruitingBudget::of(&t.board, &t.war, country, &forces, &t.staffs[country].ledger);
        t.staffs[country].ledger.subsidy = 0;
        if levy.points > Points::ZERO {
            t.ask(country, DecisionSubject::Levy(levy), None);
        }
    }
}

pub fn recruit(world: &mut World) {
    let board = world.resource::<BoardResource>().clone();
    for decision in std::mem::take(&mut world.resource_mut::<PendingDecisions>().0) {
        let (DecisionSubject::Levy(levy), Some(DecisionAnswer::Recruit(plan))) =
            (decision.question, decision.answer)
        else {
            continue;
        };
        let country = decision.country;
        let spent = world::rearrange_forces(world, country, |working_copy| {
            levy.bill(&plan, &board).inspect(|bill| spend(working_copy, &plan, bill))
        });
        let Ok(bill) = spent else { continue };
        world.resource_mut::<CountryStates>()[country].ledger.raised += bill.raised + bill.refilled;
        let purchases = plan.deliveries(&board);
        let side = world.resource::<War>().side_of(country);
        world::record(
            world,
            None,
            side,
            Event::Recruited { country, levy: levy.points, refilled: bill.refilled, purchases },
        );
    }
}

fn spend(working_copy: &mut WorkingCopyOfForces, plan: &LevySpendingPlan, bill: &LevySpending) {
    let tables = &working_copy.board.tables;
    let drafts = bill.refilled.apportion(&levy::shortfalls(&working_copy.forces));
    for (unit, draft) in working_copy.forces.iter_mut().flat_map(|force| &mut force.troops.0).zip(drafts) {
        unit.refill(draft, tables);
    }
    for &(ware, depot) in &plan.purchases {
        deliver_purchase(working_copy, ware, depot, Experience::Raw);
    }
}

pub fn deliver_purchase(
    working_copy: &mut WorkingCopyOfForces,
    ware: LevyItem,
    depot: FortressId,
    experience: Experience,
) {
    let board = working_copy.board;
    let place = board.map.fortress(depot);
    let force = match ware {
        LevyItem::Unit(arm) | LevyItem::UnitOfClass(arm, _) => {
            let class = ware.troops().map_or(TroopQualityClass::Line, |(_, class)| class);
            let mut garrison = working_copy.garrison(depot);
            let mut unit = new_unit(working_copy, &garrison, arm, class);
            if board.tables.switches.careers {
                unit.marks = board.tables.careers.experience.start[experience];
            }
            garrison.troops.0.push(unit);
            garrison
        }
        LevyItem::Equipment(kind) => {
            let mut garrison = working_copy.garrison(depot);
            garrison.baggage.push(EquipmentPiece::new(kind, &board.tables));
            garrison
        }
        LevyItem::Flotilla => {
            let mut flotilla = working_copy.raise(&format!("{} Flotilla", place.name), place.hex, false);
            let berth = board.map.riversides(place.hex).next();
            flotilla.craft = berth.map_or(VesselKind::None, |berth| VesselKind::Flotilla {
                home: depot,
                berth,
                astern: None,
            });
            flotilla
        }
        LevyItem::Ship => {
            let has_room = |it: &&Force| it.hex() == place.hex && (1..MOST_SHIPS).contains(&it.craft.ships());
            let in_port = working_copy.forces.iter().find(has_room).cloned();
            let mut fleet = in_port
                .unwrap_or_else(|| working_copy.raise(&format!("{} Squadron", place.name), place.hex, false));
            fleet.craft = VesselKind::Fleet { ships: fleet.craft.ships() + 1 };
            fleet
        }
    };
    working_copy.put(force);
}
