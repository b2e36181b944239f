//! The order of play. Each step is a schedule, and a saved cursor says which runs next.
//!
//! A schedule cannot stop half way, so a step that needs a person posts a decision and ends,
//! and the next step acts on the answer. That is why phase 10 and the interphase have several.

pub mod alliances;
mod battle;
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
mod orders;
mod siege;
mod supply;
mod surrender;
mod voyage;
mod weather;
mod week_end;
mod works;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy_ecs::system::ScheduleSystem;
use serde::{Deserialize, Serialize};

use super::board::War;
use super::chronicle;
use super::knowledge::observe;
use super::npc::answer_decisions;
use super::pieces::March;
use super::world::{Cursor, Roster};

pub const PHASES: [&str; 13] = [
    "Orders",
    "Weather",
    "Defence deployment",
    "Detachments",
    "Move",
    "Defence reaction",
    "Invasion deployment",
    "Invasion reaction",
    "Contact reaction",
    "Battle",
    "Siege",
    "Supply",
    "Desertion",
];

#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Step {
    Orders,
    Replies,
    Weather,
    DefenceDeployment,
    Detachments,
    Move,
    DefenceReaction,
    InvasionDeployment,
    InvasionReaction,
    ContactReaction,
    Battle,
    Field,
    Retreat,
    Pursuit,
    Siege,
    Supply,
    Desertion,
    WeekEnd,
    Embassies,
    Treaties,
    Interphase,
    Recruiting,
    /// Turns the calendar.
    NewWeek,
    Over,
}

pub fn install(world: &mut World) {
    use movement::march;
    add(
        world,
        Step::Orders,
        (orders::open_the_week, letters::hear_requests, letters::deliver, answer_decisions).chain(),
    );
    add(world, Step::Replies, letters::settle);
    add(world, Step::Weather, weather::roll);
    add(world, Step::DefenceDeployment, defence_deployment::deploy);
    add(world, Step::Detachments, (detachments::regroup, super::npc::general::raise_doomed_sieges).chain());
    add(world, Step::Move, (movement::break_camp, march, observe).chain());
    add(
        world,
        Step::DefenceReaction,
        (defence_reaction::react, defence_reaction::intercept, march, observe).chain(),
    );
    add(world, Step::InvasionDeployment, (invasion_deployment::deploy, march, observe).chain());
    add(world, Step::InvasionReaction, (invasion_reaction::react, march, observe).chain());
    add(world, Step::ContactReaction, (contact_reaction::declare, answer_decisions).chain());
    add(world, Step::Battle, (battle::settle, answer_decisions).chain());
    add(world, Step::Field, (battle::take_the_field, answer_decisions).chain());
    add(world, Step::Retreat, (battle::retreat, observe, answer_decisions).chain());
    add(world, Step::Pursuit, (battle::pursue, march, observe).chain());
    add(world, Step::Siege, (surrender::lay_down_arms, works::engineer, siege::press).chain());
    add(world, Step::Supply, (supply::feed, supply::restock).chain());
    add(world, Step::Desertion, desertion::desert);
    add(
        world,
        Step::WeekEnd,
        (week_end::knock_out, week_end::rest, week_end::judge, observe, chronicle::write).chain(),
    );
    add(
        world,
        Step::Embassies,
        (
            alliances::part,
            letters::let_the_computer_write,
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

/// Gives every country its first sight of the enemy.
pub fn look_round(world: &mut World) {
    world.run_system_cached(observe).expect("the world has every resource");
}

/// Enters the starting position in the chronicle.
pub fn open_the_chronicle(world: &mut World) {
    world.run_system_cached(chronicle::write).expect("the world has every resource");
}

/// Runs the step at the cursor, and moves the cursor on.
pub fn run_step(world: &mut World) {
    let step = world.resource::<Cursor>().step;
    if step != Step::Over {
        world.run_schedule(step);
        world.resource_mut::<Cursor>().step = step.next(world);
    }
}

impl Step {
    fn next(self, world: &World) -> Self {
        match self {
            Self::Orders => Self::Replies,
            Self::Replies => Self::Weather,
            Self::Weather => Self::DefenceDeployment,
            Self::DefenceDeployment => Self::Detachments,
            Self::Detachments => Self::Move,
            Self::Move => Self::DefenceReaction,
            Self::DefenceReaction => Self::InvasionDeployment,
            Self::InvasionDeployment => Self::InvasionReaction,
            Self::InvasionReaction | Self::Pursuit => Self::ContactReaction,
            Self::ContactReaction if anyone_in_contact(world) => Self::Battle,
            Self::ContactReaction => Self::Siege,
            Self::Battle => Self::Field,
            Self::Field => Self::Retreat,
            Self::Retreat => Self::Pursuit,
            Self::Siege => Self::Supply,
            Self::Supply => Self::Desertion,
            Self::Desertion => Self::WeekEnd,
            Self::WeekEnd if world.resource::<War>().winner.is_some() => Self::Over,
            Self::WeekEnd if world.resource::<Cursor>().date.ends_season() => Self::Embassies,
            Self::Embassies => Self::Treaties,
            Self::Treaties => Self::Interphase,
            Self::Interphase => Self::Recruiting,
            Self::WeekEnd | Self::Recruiting => Self::NewWeek,
            Self::NewWeek => Self::Orders,
            Self::Over => Self::Over,
        }
    }

    /// The printed phase that this step is part of. The interphase has no number, and gets 0.
    pub fn number(self) -> u8 {
        match self {
            Self::Orders | Self::Replies => 1,
            Self::Weather => 2,
            Self::DefenceDeployment => 3,
            Self::Detachments => 4,
            Self::Move => 5,
            Self::DefenceReaction => 6,
            Self::InvasionDeployment => 7,
            Self::InvasionReaction => 8,
            Self::ContactReaction => 9,
            Self::Battle | Self::Field | Self::Retreat | Self::Pursuit => 10,
            Self::Siege => 11,
            Self::Supply => 12,
            Self::Desertion | Self::WeekEnd | Self::Over => 13,
            Self::Embassies | Self::Treaties | Self::Interphase | Self::Recruiting | Self::NewWeek => 0,
        }
    }

    /// The phase that a campaign resting before this step is in.
    pub fn resting_in(self) -> u8 {
        if self == Self::Battle { Self::ContactReaction } else { self }.number()
    }
}

fn anyone_in_contact(world: &World) -> bool {
    let mut marches = world.resource::<Roster>().0.values().filter_map(|&force| world.get::<March>(force));
    marches.any(|march| march.in_contact)
}
