mod command;
mod computer;
mod field;
mod fog;
mod state;

use super::pieces::{Arm, FRESH, Quality, Train};
use super::*;
use crate::rules::contest::testing;

type Bench = testing::Bench<War>;

/// What must hold after every step.
pub fn check(war: &War, board: &Board<War>) -> Result<(), String> {
    let is_settled = war.battles.is_empty() && war.stage == Stage::Dawn;
    for unit in &war.units {
        let is_alone = !is_settled
            || !unit.is_afield()
            || !unit.is_division()
            || war.troops_at(unit.town, unit.side.other()).all(|it| !it.is_division());
        if !(1..=FRESH).contains(&unit.steps)
            || !is_alone
            || war.wings[unit.wing].is_dissolved
            || war.unit(unit.corps).is_none()
        {
            return Err(format!(
                "{} at {} is in an impossible state on day {}",
                unit.name,
                name(board, unit.town),
                war.day
            ));
        }
    }
    let is_overfull = |&(a, b): &(Town, Town)| {
        war.traffic.iter().filter(|&&road| road == (a, b)).count() > War::capacity(board, a, b)
    };
    war.traffic
        .iter()
        .find(|road| is_overfull(road))
        .map_or(Ok(()), |road| Err(format!("the road {road:?} is overfull")))
}

/// Napoleon's orders on the first day. Every other wing is idle, the weather is fair, and no chance below 100% comes off.
fn bench() -> Bench {
    let mut bench = Bench::new("danube-1805");
    for wing in &mut bench.wings[1..] {
        wing.is_played = true;
        wing.waits_until = u32::MAX;
    }
    use Roll::*;
    for roll in [
        Weather,
        Mud,
        Fatigue,
        Attrition,
        Report,
        Loss,
        Pursuit,
        Siege,
        Assault,
        Capitulation,
        Sighting,
        Rest,
        Wagons,
    ] {
        bench.load(roll, None, 100);
    }
    bench.play();
    bench
}

/// Ends so many days, and fights any battles.
fn days(bench: &mut Bench, count: u32) -> &mut Bench {
    let until = bench.day + count;
    while (bench.day < until || bench.next() != Next::Choice(FRENCH))
        && !matches!(bench.next(), Next::Over(_))
    {
        match bench.next() {
            Next::Battle => bench.say("dice"),
            Next::Choice(_) => bench.say("done"),
            _ => bench.step(),
        };
    }
    bench
}

/// A regular division, which its commander knows of.
fn put<'a>(bench: &'a mut Bench, side: Side, title: &str, arm: Arm, place: &str) -> &'a mut Unit {
    let wing = bench.first_wing(side);
    let town = bench.province(place);
    let id = bench.enlist(wing, title, arm, Quality::Regular, town).id;
    bench.acquaint(wing, id);
    bench.unit_mut(id).unwrap()
}

fn host(bench: &mut Bench, side: Side, count: usize, place: &str) {
    (0..count).for_each(|_| _ = put(bench, side, ["Blue", "White"][side], Arm::Infantry, place));
}

fn unit<'a>(bench: &'a mut Bench, title: &str) -> &'a mut Unit {
    bench.units.iter_mut().find(|unit| *unit.name == *title).unwrap_or_else(|| panic!("no {title}"))
}

fn place(bench: &mut Bench, title: &str) -> String {
    let town = unit(bench, title).town;
    name(&bench.board(), town).into()
}

/// Sets it marching with no courier.
fn send(bench: &mut Bench, title: &str, to: &str) {
    let board = bench.board();
    let to = bench.province(to);
    let from = unit(bench, title).town;
    let side = unit(bench, title).side;
    let waypoints = bench.waypoints(&board, side, from, to);
    let mandate = &mut unit(bench, title).mandate;
    mandate.order.to = Some(to);
    mandate.waypoints = waypoints;
}

fn cost(bench: &mut Bench, typed: &str) -> i32 {
    let before = bench.wings[0].free;
    before - bench.say(typed).wings[0].free
}

fn give(bench: &mut Bench, chief: &str, train: Train) {
    unit(bench, chief).staff.as_mut().unwrap().trains.push(train);
}
