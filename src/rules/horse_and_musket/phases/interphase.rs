//! Between seasons: the wounded return, and each country spends its levy.

use std::convert::Infallible;

use bevy_ecs::prelude::*;

use super::super::{
    board::War,
    decisions::{Answer, Desk, Question},
    events::Event,
    measures::Points,
    orders::Muster,
    pieces::{Arm, Class, Force, Piece, Unit},
    reckoning::{
        levy::{self, Bill, Levy, Recruiting, Ware},
        losses::{Draft, Pool},
    },
    world::{self, SharedBoard, Staffs, Theatre},
};
use crate::map::FortressId;

pub fn return_wounded(world: &mut World) {
    let board = world.resource::<SharedBoard>().clone();
    for country in board.country_ids() {
        let war = world.resource::<War>();
        let (Some(capital), side) = (war.seat_of_government(&board, country), war.side_of(country)) else {
            continue;
        };
        let wounded = std::mem::take(&mut world.resource_mut::<Staffs>()[country].ledger.wounded);
        let Ok(too_few) = world::remuster::<_, Infallible>(world, country, |muster| {
            Ok(Pool(wounded.0.iter().filter_map(|&draft| enlist(muster, capital, draft)).collect()))
        });
        let points = wounded.points() - too_few.points();
        world.resource_mut::<Staffs>()[country].ledger.wounded = too_few;
        if points > Points::ZERO {
            world::record(
                world,
                Some(board.map.fortress(capital).hex),
                side,
                Event::WoundedReturned { country, points },
            );
        }
    }
}

/// Puts the draft into the garrison: into gaps in like units, then as new ones.
/// Returns it if it is too small for a unit and has none of its arm to join.
fn enlist(muster: &mut Muster, fortress: FortressId, draft: Draft) -> Option<Draft> {
    let Draft { arm, class, mut points } = draft;
    let table = &muster.board.tables.troops;
    let mut garrison = muster.garrison(fortress);
    for unit in garrison.troops.0.iter_mut().filter(|unit| (unit.arm, unit.class) == (arm, class)) {
        let taken = points.min(unit.full_strength.less(unit.points));
        unit.points += taken;
        points -= taken;
    }
    while points >= table.smallest_unit && points > Points::ZERO {
        let taken = points.min(table.full_strength[arm]);
        garrison.troops.0.push(Unit { points: taken, ..new_unit(muster, &garrison, arm, class) });
        points -= taken;
    }
    let same_arm = garrison.troops.0.iter_mut().filter(|unit| unit.arm == arm);
    if let Some(unit) = same_arm.min_by_key(|unit| (unit.class != class, unit.points)) {
        unit.points += std::mem::take(&mut points);
    }
    muster.put(garrison);
    (points > Points::ZERO).then_some(Draft { points, ..draft })
}

fn new_unit(muster: &Muster, garrison: &Force, arm: Arm, class: Class) -> Unit {
    let units = || muster.forces.iter().chain([garrison]).flat_map(|force| &force.troops.0);
    let name = (1..).map(|number| arm.numbered(number)).find(|name| units().all(|unit| unit.name != *name));
    let points = muster.board.tables.troops.full_strength[arm];
    Unit { name: name.unwrap_or_default(), arm, class, points, full_strength: points }
}

pub fn levy(mut t: Theatre) {
    for country in t.board.country_ids() {
        let forces: Vec<_> =
            t.ids().into_iter().filter(|id| id.country() == country).map(|id| t.snapshot(id)).collect();
        let levy = Levy::of(&t.board, &t.war, country, &forces, &t.staffs[country].ledger);
        if levy.points > Points::ZERO {
            t.ask(country, Question::Levy(levy), None);
        }
    }
}

pub fn recruit(world: &mut World) {
    let board = world.resource::<SharedBoard>().clone();
    for decision in std::mem::take(&mut world.resource_mut::<Desk>().0) {
        let (Question::Levy(levy), Some(Answer::Recruit(plan))) = (decision.question, decision.answer) else {
            continue;
        };
        let country = decision.country;
        let spent = world::remuster(world, country, |muster| {
            levy.bill(&plan, &board).inspect(|bill| spend(muster, &plan, bill))
        });
        let Ok(bill) = spent else { continue };
        world.resource_mut::<Staffs>()[country].ledger.raised += bill.raised + bill.refilled;
        let purchases =
            plan.purchases.iter().map(|&(ware, depot)| (ware, board.map.fortress(depot).hex)).collect();
        let side = world.resource::<War>().side_of(country);
        world::record(
            world,
            None,
            side,
            Event::Recruited { country, levy: levy.points, refilled: bill.refilled, purchases },
        );
    }
}

fn spend(muster: &mut Muster, plan: &Recruiting, bill: &Bill) {
    let drafts = bill.refilled.apportion(&levy::shortfalls(&muster.forces));
    for (unit, draft) in muster.forces.iter_mut().flat_map(|force| &mut force.troops.0).zip(drafts) {
        unit.points += draft;
    }
    for &(ware, depot) in &plan.purchases {
        let mut garrison = muster.garrison(depot);
        match ware {
            Ware::Unit(arm) => garrison.troops.0.push(new_unit(muster, &garrison, arm, Class::Line)),
            Ware::Equipment(kind) => garrison.baggage.push(Piece::new(kind, &muster.board.tables)),
        }
        muster.put(garrison);
    }
}
