//! The `general` level, which plans. `docs/computer-countries.md` says how.
//!
//! An alliance's generals hold one council, in the name of the first of them, so that their armies work together.
//! It sees that country's view and nothing else. Its sums use fractions, but only the four operations, which give
//! the same result on every machine.

mod answers;
mod appraisal;
mod combat;
mod doctrine;
mod intelligence;
mod marches;
mod operations;
mod plan;
mod recruiting;
pub mod regrouping;
mod scouts;
mod situation;
mod strikes;

use bevy_ecs::world::World;

pub use self::answers::answer_request;
use self::marches::Errand;
pub use self::plan::Plan;
pub use self::recruiting::{recruit, shopping_list};
use self::situation::Situation;
use super::book::{self, shipping};
use super::{Council, convene, convene_over, give_orders, seated};
use crate::campaign::{CountryId, Level, Viewer};
use crate::rules::bailey::View;
use crate::rules::bailey::board::War;
use crate::rules::bailey::decisions::{Answer, Question};
use crate::rules::bailey::events::{Event, Party};
use crate::rules::bailey::orders::Orders;
use crate::rules::bailey::pieces::ForceId;
use crate::rules::bailey::world::Staffs;

/// The countries at each alliance's council.
fn councils(world: &World) -> Vec<Vec<CountryId>> {
    let war = world.resource::<War>();
    let mut councils = Vec::<Vec<_>>::new();
    for country in seated(world, Level::General) {
        match councils.iter_mut().find(|council| war.are_allied(council[0], country)) {
            Some(council) => council.push(country),
            None => councils.push(vec![country]),
        }
    }
    councils
}

/// Holds each council, and has its members carry out what it decides.
fn hold_councils(world: &mut World, think: fn(&Situation, &mut Plan) -> Vec<Errand>, sails: bool) {
    for members in councils(world) {
        let view = View::of(world, Viewer::of(members[0]));
        let staffs = world.resource_mut::<Staffs>().into_inner();
        let favours: Vec<_> =
            members.iter().filter_map(|&member| staffs[member].memory.favour.clone()).collect();
        let plan = &mut staffs[members[0]].memory.plan;
        let errands = think(&Situation::new(&view, &members, &favours, plan), plan);
        for &member in
            members.iter().filter(|&&member| sails || errands.iter().any(|it| it.force.country() == member))
        {
            let orders = convene_over(world, &view, member, |council| carry_out(council, &errands, sails));
            give_orders(world, member, &orders);
        }
    }
}

fn carry_out(council: &mut Council, errands: &[Errand], sails: bool) -> Vec<(ForceId, Orders)> {
    let view = council.view;
    let country = council.country;
    let mut given = Vec::new();
    council.memory.rendezvous.take_if(|_| sails);
    for errand in errands.iter().filter(|errand| errand.force.country() == country) {
        let Some(force) = view.force(errand.force) else { continue };
        let afloat = match &errand.whole_way {
            Some(way) if way.is_empty() => shipping::by_sea(council, force, errand.place),
            Some(way) => shipping::by_barge(council, force, way),
            None => None,
        };
        given.extend(
            Some(afloat.unwrap_or(errand.orders.clone()))
                .filter(|orders| *orders != force.orders)
                .map(|orders| (force.id(), orders)),
        );
        if let Some(intent) = errand.intent {
            let party = Party::of(force, &view.board);
            council
                .minute(errand.place, Event::Intends { force: party, intent, reckoning: errand.reckoning });
        }
    }
    given.extend(if sails { shipping::sail(council) } else { Vec::new() });
    given
}

/// Phase 3: garrisons and mergers, and raising a siege that is about to be relieved.
pub fn deploy_defence(world: &mut World) {
    for members in councils(world) {
        let mut view = View::of(world, Viewer::of(members[0]));
        for &member in &members {
            view.lend_to(&world.resource::<Staffs>()[member]);
            let sheet = convene_over(world, &view, member, |council| {
                if member == members[0] {
                    plan::open_the_week(council);
                }
                regrouping::write_sheet(council)
            });
            world.resource_mut::<Staffs>()[member].sheet = sheet;
        }
    }
}

/// Before phase 5, so that an army leaves the trenches while it still can.
pub fn raise_doomed_sieges(world: &mut World) {
    hold_councils(world, marches::raise_doomed_sieges, false);
}

/// Phase 6: battles on its own ground.
pub fn react_in_defence(world: &mut World) {
    hold_councils(world, |situation, plan| strikes::strike(situation, plan, strikes::Ground::Ours), false);
}

/// Phase 7: choosing the operations, and sending the scouts ahead of them.
pub fn deploy_invasion(world: &mut World) {
    let think = |situation: &Situation, plan: &mut Plan| {
        operations::choose(situation, plan);
        scouts::send_out(situation, plan)
    };
    hold_councils(world, think, false);
}

/// Phase 8: any other battles, and then the marches.
pub fn react_in_invasion(world: &mut World) {
    let think = |situation: &Situation, plan: &mut Plan| {
        let mut errands = strikes::strike(situation, plan, strikes::Ground::Theirs);
        errands.extend(marches::advance(situation, plan));
        errands
    };
    hold_councils(world, think, true);
}

pub fn answer(world: &mut World, country: CountryId, question: &Question) -> Answer {
    match question {
        Question::Levy(levy) => convene(world, country, |council| Answer::Recruit(recruit(council, levy))),
        // The council answers, so that allies in one hex stand or go together.
        Question::Force(dilemma) => {
            let members =
                councils(world).into_iter().find(|it| it.contains(&country)).unwrap_or(vec![country]);
            let view = View::of(world, Viewer::of(members[0]));
            let plan = &world.resource::<Staffs>()[members[0]].memory.plan;
            let choice = answers::choose(&Situation::new(&view, &members, &[], plan), plan, dilemma);
            choice.map_or_else(|| question.default_answer(&view.board), Answer::Choice)
        }
        _ => convene(world, country, |council| book::answer(council, question)),
    }
}
