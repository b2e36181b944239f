//! Turns for the computer's `general` level, at which the countries of an alliance plan together.

use bevy_ecs::world::World;

use super::marshal::{MarshalsDecision, MarshalsInputs};
use super::{convene, convene_over, countries_whose_seat, give_orders};
use crate::campaign::{ComputerLevel, CountryController, CountryId, Dice, Viewer};
use crate::rules::bailey::board::War;
use crate::rules::bailey::decisions::{DecisionAnswer, DecisionSubject};
use crate::rules::bailey::npc::book;
use crate::rules::bailey::npc::general::{self, ComputerPlanningMoment, RecentDefeat};
use crate::rules::bailey::pieces::ForceKind;
use crate::rules::bailey::view::View;
use crate::rules::bailey::world::{self, CountryStates, EventJournal, TurnCursor};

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
        let marshal = members
            .iter()
            .copied()
            .find(|it| view.seats[it.index()] == CountryController::Computer(ComputerLevel::Marshal));
        let seed = marshal.map(|country| marshals_seed(world, country));
        // The generals share their marshal's seed, for as long as it leads them.
        for &member in &members {
            let memory = &mut world.resource_mut::<CountryStates>().into_inner()[member].memory;
            memory.marshals_seed = seed;
        }
        let defeats = last_weeks_defeats(world, members[0]);
        convene_over(world, &view, members[0], |council| general::open_the_week(council, &defeats));
        if let Some(seed) = seed {
            consult_the_marshal(world, &view, &members, seed);
        }
        for &member in &members {
            view.next_force = world.resource::<CountryStates>()[member].next_force;
            let sheet = convene_over(world, &view, member, general::write_sheet);
            world.resource_mut::<CountryStates>()[member].sheet = sheet;
        }
    }
}

/// The battles on land that the country's alliance lost last week. Both sides declared their points in each.
fn last_weeks_defeats(world: &World, country: CountryId) -> Vec<RecentDefeat> {
    let war = world.resource::<War>();
    let today = world.resource::<TurnCursor>().date;
    let recent =
        world.resource::<EventJournal>().0.0.iter().rev().take_while(|it| today.weeks_since(it.date) <= 1);
    let defeats = recent.filter_map(|entry| {
        let [loser, winner] = entry.event.loser_and_winner()?;
        let is_ours = war.side_of(country).contains(loser.declared.country)
            && loser.forces.first().is_some_and(|force| force.kind == ForceKind::Army);
        is_ours.then_some(RecentDefeat {
            date: entry.date,
            hex: entry.hex?,
            ours: loser.declared.points,
            theirs: winner.declared.points,
        })
    });
    defeats.collect()
}

/// The marshal's seed, which is drawn in its first week.
fn marshals_seed(world: &World, marshal: CountryId) -> u64 {
    let kept = world.resource::<CountryStates>()[marshal].memory.marshals_seed;
    kept.unwrap_or_else(|| world.resource::<Dice>().seed_for(marshal))
}

fn consult_the_marshal(world: &mut World, view: &View, members: &[CountryId], seed: u64) {
    let staffs = world.resource::<CountryStates>();
    let memories = members.iter().map(|&member| staffs[member].memory.clone()).collect();
    let Some(MarshalsDecision { orders, opinions, reasons }) =
        (MarshalsInputs { view, members, memories, seed }).look_ahead()
    else {
        return;
    };
    let memory = &mut world.resource_mut::<CountryStates>().into_inner()[members[0]].memory;
    memory.plan.marshals_orders = orders;
    memory.marshals_opinions = opinions;
    world::record(world, None, view.war.side_of(members[0]), reasons);
}

pub fn raise_doomed_sieges(world: &mut World) {
    if world.resource::<War>().fortresses.iter().any(|fortress| fortress.siege.is_some()) {
        play(world, ComputerPlanningMoment::RaiseDoomedSieges);
    }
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
