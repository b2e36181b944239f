//! Turns for the computer's `general` level, at which the countries of an alliance plan together.

use bevy_ecs::world::World;

use super::{convene, convene_over, countries_whose_seat, give_orders};
use crate::campaign::{CountryId, Viewer};
use crate::rules::bailey::board::War;
use crate::rules::bailey::decisions::{DecisionAnswer, DecisionSubject};
use crate::rules::bailey::npc::book;
use crate::rules::bailey::npc::general::{self, ComputerPlanningMoment};
use crate::rules::bailey::view::View;
use crate::rules::bailey::world::CountryStates;

/// Groups the countries at the `general` level by alliance. The first of each group keeps the shared plan.
fn alliances(world: &World) -> Vec<Vec<CountryId>> {
    let war = world.resource::<War>();
    let mut alliances = Vec::<Vec<_>>::new();
    for country in countries_whose_seat(world, general::plans_for) {
        match alliances.iter_mut().find(|members| war.are_allied(members[0], country)) {
            Some(members) => members.push(country),
            None => alliances.push(vec![country]),
        }
    }
    alliances
}

/// Phase 3: each country at the `general` level writes its order sheet, with its garrisons and mergers.
pub fn deploy_defence(world: &mut World) {
    for members in alliances(world) {
        // Allies see the same war, so one view serves them all. Only the numbering of new forces differs.
        let mut view = View::of(world, Viewer::of(members[0]));
        for &member in &members {
            view.next_force = world.resource::<CountryStates>()[member].next_force;
            let sheet = convene_over(world, &view, member, |council| {
                if member == members[0] {
                    general::open_the_week(council);
                }
                general::write_sheet(council)
            });
            world.resource_mut::<CountryStates>()[member].sheet = sheet;
        }
    }
}

pub fn raise_doomed_sieges(world: &mut World) {
    play(world, ComputerPlanningMoment::RaiseDoomedSieges);
}

pub fn react_in_defence(world: &mut World) {
    play(world, ComputerPlanningMoment::DefenceReaction);
}

pub fn deploy_invasion(world: &mut World) {
    play(world, ComputerPlanningMoment::InvasionDeployment);
}

pub fn react_in_invasion(world: &mut World) {
    play(world, ComputerPlanningMoment::InvasionReaction);
}

/// Has each alliance's generals plan one stage of the week, and gives their forces the resulting orders.
fn play(world: &mut World, stage: ComputerPlanningMoment) {
    for members in alliances(world) {
        let view = View::of(world, Viewer::of(members[0]));
        let staffs = world.resource_mut::<CountryStates>().into_inner();
        let favours: Vec<_> =
            members.iter().filter_map(|&member| staffs[member].memory.favour.clone()).collect();
        let plan = &mut staffs[members[0]].memory.plan;
        let planned = general::plan_stage(stage, &view, &members, &favours, plan);
        for &member in &members {
            if stage.moves_vessels() || planned.iter().any(|it| it.force.country() == member) {
                let orders = convene_over(world, &view, member, |council| {
                    general::carry_out(council, &planned, stage)
                });
                give_orders(world, member, &orders);
            }
        }
    }
}

pub(super) fn answer(world: &mut World, country: CountryId, question: &DecisionSubject) -> DecisionAnswer {
    match question {
        DecisionSubject::Levy(levy) => {
            convene(world, country, |council| DecisionAnswer::Recruit(general::recruit(council, levy)))
        }
        // The alliance's shared plan decides, so that allies in one hex fight or withdraw together.
        DecisionSubject::Force(dilemma) => {
            let members =
                alliances(world).into_iter().find(|it| it.contains(&country)).unwrap_or(vec![country]);
            let view = View::of(world, Viewer::of(members[0]));
            let plan = &world.resource::<CountryStates>()[members[0]].memory.plan;
            let choice = general::choose(&view, &members, plan, dilemma);
            choice.map_or_else(|| question.default_answer(&view.board), DecisionAnswer::Choice)
        }
        _ => convene(world, country, |council| book::answer(council, question)),
    }
}
