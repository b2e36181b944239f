mod command;
mod computer;
mod field;
mod fog;
mod state;

use crate::rules::contest::testing;
use crate::rules::contest::{Board, Next, Side, System};
use crate::rules::couriers::dice::Roll;
use crate::rules::couriers::ids::TownId;
use crate::rules::couriers::units::{FRESH, TrainKind, TroopArm, TroopQuality, Unit};
use crate::rules::couriers::{DayStage, FRENCH, War, town_name};

type Bench = testing::Bench<War>;

/// Checks the invariants that must hold after every step of play.
pub fn check(war: &War, board: &Board<War>) -> Result<(), String> {
    let is_settled = war.battles.is_empty() && war.stage == DayStage::Dawn;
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
                town_name(board, unit.town),
                war.day
            ));
        }
    }
    let is_overfull = |&(a, b): &(TownId, TownId)| {
        war.traffic.iter().filter(|&&road| road == (a, b)).count() > War::capacity(board, a, b)
    };
    war.traffic
        .iter()
        .find(|road| is_overfull(road))
        .map_or(Ok(()), |road| Err(format!("the road {road:?} is overfull")))
}

/// A campaign waiting for Napoleon's orders on the first day. Every other wing is idle, the weather is fair,
/// and no chance below 100% comes off.
fn bench() -> Bench {
    let mut bench = Bench::new("danube-1805");
    for wing in &mut bench.wings[1..] {
        wing.is_played = true;
        wing.waits_until = u32::MAX;
    }
    for roll in [
        Roll::Weather,
        Roll::Mud,
        Roll::Fatigue,
        Roll::Attrition,
        Roll::Report,
        Roll::Loss,
        Roll::Pursuit,
        Roll::Siege,
        Roll::Assault,
        Roll::Capitulation,
        Roll::Sighting,
        Roll::Rest,
        Roll::Wagons,
    ] {
        bench.load(roll, None, 100);
    }
    bench.play();
    bench
}

/// Plays on for `count` days with no orders, fighting any battles with dice.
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

/// Places a new regular unit in the side's first wing, and tells the wing's commander of it.
fn put<'a>(bench: &'a mut Bench, side: Side, title: &str, arm: TroopArm, place: &str) -> &'a mut Unit {
    let wing = bench.first_wing(side);
    let town = bench.town(place);
    let id = bench.enlist(wing, title, arm, TroopQuality::Regular, town).id;
    bench.tell_commander_of(wing, id);
    bench.unit_mut(id).unwrap()
}

/// Places regular infantry divisions, named "Blue", "Blue 2" and so on for France, and "White" for the Allies.
fn put_infantry(bench: &mut Bench, side: Side, count: usize, place: &str) {
    for _ in 0..count {
        put(bench, side, ["Blue", "White"][side], TroopArm::Infantry, place);
    }
}

impl Bench {
    fn town(&self, place: &str) -> TownId {
        TownId(self.province(place))
    }

    #[track_caller]
    fn assert_refused(&mut self, typed: &str, reason: &str) {
        let refusal = self.try_to(typed).expect_err(typed);
        assert!(refusal.contains(reason), "{typed}: {refusal}");
    }
}

fn unit<'a>(bench: &'a mut Bench, title: &str) -> &'a mut Unit {
    bench.units.iter_mut().find(|unit| *unit.name == *title).unwrap_or_else(|| panic!("no {title}"))
}

fn place(bench: &mut Bench, title: &str) -> String {
    let town = unit(bench, title).town;
    town_name(&bench.board(), town).into()
}

/// Gives the named unit a marching order directly, with no courier.
fn send(bench: &mut Bench, title: &str, to: &str) {
    let board = bench.board();
    let to = bench.town(to);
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

fn give(bench: &mut Bench, chief: &str, train: TrainKind) {
    unit(bench, chief).staff.as_mut().unwrap().trains.push(train);
}
