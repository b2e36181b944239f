//! The 13 printed phases of a week, and the smaller steps that the program plays them in.

use bevy_ecs::schedule::ScheduleLabel;
use serde::{Deserialize, Serialize};

/// The names of the week's phases as the rules print them, starting with phase 1.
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

/// One step in the order of play. A week can pause for a player, and be saved, between any two steps.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum WeekStep {
    /// Before the first week, raises the armies that the countries have chosen.
    Muster,
    Orders,
    /// Carries out the answers to this week's offers of peace and of exchanges of prisoners.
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
    /// Fights the battles that waited for a player to choose dice or the tabletop.
    Field,
    /// Takes the battles that have plans one decision further. It runs until all of them have been fought.
    Plans,
    Retreat,
    Pursuit,
    Siege,
    Supply,
    Desertion,
    /// Tidies the forces, judges the aims, and brings the week's events.
    WeekEnd,
    /// Carries out the choices made in events, and sees whether the war is over.
    Verdict,
    /// At the interphase, countries leave their alliances and send their proposals.
    Embassies,
    /// At the interphase, the proposals that were accepted take effect.
    Treaties,
    Interphase,
    Recruiting,
    /// Advances the date by one week.
    NewWeek,
    Over,
}

impl WeekStep {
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
            Self::Battle | Self::Field | Self::Plans | Self::Retreat | Self::Pursuit => 10,
            Self::Siege => 11,
            Self::Supply => 12,
            Self::Desertion | Self::WeekEnd | Self::Verdict | Self::Over => 13,
            Self::Muster
            | Self::Embassies
            | Self::Treaties
            | Self::Interphase
            | Self::Recruiting
            | Self::NewWeek => 0,
        }
    }

    /// The number of the phase to show for a campaign that is paused before this step.
    pub fn resting_in(self) -> u8 {
        if self == Self::Battle { Self::ContactReaction } else { self }.number()
    }
}
