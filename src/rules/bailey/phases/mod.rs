//! The order of play. Each step is a schedule, and a saved cursor says which runs next.
//!
//! A schedule cannot stop half way, so a step that needs a player posts a decision and ends, and the next step acts
//! on the answer. That is why phase 10 and the interphase each have several steps.

pub mod alliances;
mod battle;
pub mod computer;
mod contact_reaction;
mod defence_deployment;
mod defence_reaction;
mod desertion;
mod detachments;
pub mod interphase;
mod invasion_deployment;
mod invasion_reaction;
mod letters;
mod movement;
mod observation;
mod orders;
mod siege;
mod supply;
mod surrender;
mod voyage;
mod weather;
mod week_end;
mod works;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor};
use bevy_ecs::system::ScheduleSystem;

pub use self::computer::answer_decisions;
use self::movement::march;
use self::observation::observe;
use super::board::War;
use super::pieces::MarchState;
use super::step::Step;
use super::world::{ForceEntities, TurnCursor};

fn add_schedules(world: &mut World) {
    add(
        world,
        Step::Orders,
        (orders::open_the_week, letters::hear_requests, letters::deliver, answer_decisions).chain(),
    );
    add(world, Step::Replies, letters::settle);
    add(world, Step::Weather, weather::roll);
    add(world, Step::DefenceDeployment, defence_deployment::deploy);
    add(world, Step::Detachments, (detachments::regroup, computer::generals::raise_doomed_sieges).chain());
    add(world, Step::Move, (movement::grant_allowances, march, observe).chain());
    add(
        world,
        Step::DefenceReaction,
        (defence_reaction::react, defence_reaction::intercept, march, observe).chain(),
    );
    add(world, Step::InvasionDeployment, (invasion_deployment::deploy, march, observe).chain());
    add(world, Step::InvasionReaction, (invasion_reaction::react, march, observe).chain());
    add(world, Step::ContactReaction, (contact_reaction::declare, answer_decisions).chain());
    add(world, Step::Battle, (battle::settle, answer_decisions).chain());
    add(world, Step::Field, (battle::fight_answered_battles, answer_decisions).chain());
    add(world, Step::Retreat, (battle::retreat, observe, answer_decisions).chain());
    add(world, Step::Pursuit, (battle::pursue, march, observe).chain());
    add(world, Step::Siege, (surrender::lay_down_arms, works::finish_works, siege::conduct_sieges).chain());
    add(world, Step::Supply, (supply::feed, supply::restock).chain());
    add(world, Step::Desertion, desertion::desert);
    add(
        world,
        Step::WeekEnd,
        (
            week_end::knock_out,
            week_end::reset_forces,
            week_end::judge_victory,
            observe,
            week_end::write_chronicle,
        )
            .chain(),
    );
    add(
        world,
        Step::Embassies,
        (
            alliances::leave_alliances,
            letters::write_computers_letters,
            letters::deliver,
            letters::propose_alliances,
            answer_decisions,
        )
            .chain(),
    );
    add(world, Step::Treaties, (letters::settle, observe).chain());
    add(world, Step::Interphase, (interphase::return_home, interphase::levy, answer_decisions).chain());
    add(world, Step::Recruiting, (interphase::recruit, observe).chain());
    add(world, Step::NewWeek, week_end::turn_the_calendar);
}

fn add<M>(world: &mut World, step: Step, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) {
    let mut schedule = Schedule::new(step);
    schedule
        .set_executor(SingleThreadedExecutor::new())
        .set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..Default::default()
        })
        .add_systems(systems);
    world.add_schedule(schedule);
}

/// Updates every country's sightings outside the order of play: at the start, or after an amendment.
pub fn look_round(world: &mut World) {
    world.run_system_cached(observe).expect("the world has every resource");
}

/// Enters the starting position in the chronicle.
pub fn open_the_chronicle(world: &mut World) {
    world.run_system_cached(week_end::write_chronicle).expect("the world has every resource");
}

/// Runs the step at the cursor, and moves the cursor on.
pub fn run_step(world: &mut World) {
    let step = world.resource::<TurnCursor>().step;
    if step == Step::Over {
        return;
    }
    // A world that has just been set up or loaded has no schedules yet.
    if !world.contains_resource::<Schedules>() {
        add_schedules(world);
    }
    world.run_schedule(step);
    world.resource_mut::<TurnCursor>().step = step_after(step, world);
}

fn anyone_in_contact(world: &World) -> bool {
    let mut marches =
        world.resource::<ForceEntities>().0.values().filter_map(|&force| world.get::<MarchState>(force));
    marches.any(|march| march.in_contact)
}

fn step_after(step: Step, world: &World) -> Step {
    match step {
        Step::Orders => Step::Replies,
        Step::Replies => Step::Weather,
        Step::Weather => Step::DefenceDeployment,
        Step::DefenceDeployment => Step::Detachments,
        Step::Detachments => Step::Move,
        Step::Move => Step::DefenceReaction,
        Step::DefenceReaction => Step::InvasionDeployment,
        Step::InvasionDeployment => Step::InvasionReaction,
        Step::InvasionReaction | Step::Pursuit => Step::ContactReaction,
        Step::ContactReaction if anyone_in_contact(world) => Step::Battle,
        Step::ContactReaction => Step::Siege,
        Step::Battle => Step::Field,
        Step::Field => Step::Retreat,
        Step::Retreat => Step::Pursuit,
        Step::Siege => Step::Supply,
        Step::Supply => Step::Desertion,
        Step::Desertion => Step::WeekEnd,
        Step::WeekEnd if world.resource::<War>().winner.is_some() => Step::Over,
        Step::WeekEnd if world.resource::<TurnCursor>().date.ends_season() => Step::Embassies,
        Step::Embassies => Step::Treaties,
        Step::Treaties => Step::Interphase,
        Step::Interphase => Step::Recruiting,
        Step::WeekEnd | Step::Recruiting => Step::NewWeek,
        Step::NewWeek => Step::Orders,
        Step::Over => Step::Over,
    }
}
