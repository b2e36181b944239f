//! What the computer countries meant to do, and why, as their events record it.

use serde::{Deserialize, Serialize};

use crate::map::{FortressId, Hex};
use crate::rules::bailey::measures::Points;

/// The question that a computer country rolled a die to decide, such as whether to invade or to fight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ComputerRollSubject {
    Cover(Hex),
    Intercept(Hex),
    Relieve(Hex),
    BreakOut,
    Invade,
    Objective(Hex),
    Advance(Hex),
    PressSiege(Hex),
    Fight,
    Follow,
    Raid(Hex),
}

/// What a computer general means a force to do at the hex that the journal entry names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ComputerIntentForForce {
    Besiege,
    Gather {
        at: Hex,
    },
    Relieve,
    Attack,
    Cover,
    Guard,
    Winter,
    Join,
    Embark,
    RaiseSiege,
    Scout,
    Raid,
    Seize,
    /// To bring troops there, as one of its side's aims asks.
    Reach,
}

/// A computer general's estimate of a coming battle: the enemy's points, and its own percentage chance of winning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExpectedBattle {
    pub enemy: Points,
    pub chance: u8,
}

/// What a computer marshal can tell its generals to do in place of their own plan.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MarshalsDirective {
    /// Besiege the fortress with every army in reach.
    Besiege(FortressId),
    /// Besiege the fortress with the nearest army alone.
    Detach(FortressId),
    Relieve(FortressId),
    Gather(FortressId),
    /// Accept battle at worse odds than usual.
    Press,
    /// Accept battle only at better odds than usual.
    Refuse,
}

impl MarshalsDirective {
    pub fn fortress(self) -> Option<FortressId> {
        match self {
            Self::Besiege(id) | Self::Detach(id) | Self::Relieve(id) | Self::Gather(id) => Some(id),
            Self::Press | Self::Refuse => None,
        }
    }
}

/// A course that a marshal played ahead, and the chance in 100 of winning the war that it gave.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WeighedCourse {
    /// `None` is the generals' own plan.
    pub directive: Option<MarshalsDirective>,
    pub chance: u8,
}
