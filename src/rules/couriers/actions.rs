//! Everything that a wing commander can do in a morning.

use super::pieces::{Arm, Order, Quality, Train};
use super::post::Relay;
use super::{Course, Rate, Terms, Town};

/// An ally's troops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Levy {
    pub state: usize,
    /// Rather than in its own capital.
    pub is_at_the_depot: bool,
}

/// Units, couriers and squadrons go by their ids; wings, states, generals and lines by their places in their lists.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// With a relay, the unit's commander passes it down to his divisions.
    Order {
        unit: u32,
        order: Order,
        relay: Option<Relay>,
    },
    Write {
        wing: usize,
        aim: Option<Town>,
        text: String,
    },
    Nudge {
        courier: u32,
        town: Town,
    },
    Recall(u32),
    /// With no text, it takes the pin out.
    Pin(Town, String),

    FormCorps {
        general: usize,
    },
    /// To a corps whose commander has fallen.
    Appoint {
        general: usize,
        corps: u32,
    },
    Raise {
        arm: Arm,
        quality: Quality,
        corps: u32,
        levy: Option<Levy>,
    },
    Replace {
        arm: Arm,
        quality: Quality,
        levy: Option<Levy>,
    },
    Equip(Train, u32),
    Abandon(Train, u32),
    Disband(u32),
    /// From the home depot to the field depot.
    Forward(u32),
    /// To a corps, or to the headquarters of an allied wing.
    Transfer {
        unit: u32,
        to: u32,
    },
    Subordinate {
        general: usize,
        corps: Option<u32>,
    },
    Dissolve(usize),
    /// Whether the player commands that wing in person.
    Play(usize, bool),

    Depot(Town),
    CloseDepot(Town),
    Muster(Option<Town>),
    Line {
        to: Town,
        by_sea: bool,
    },
    DropLine(usize),
    KeepLines(bool),
    Centre(u32, Town),

    Spy {
        town: Town,
        divisions: usize,
        watches: Option<usize>,
    },
    Discredit(Town),
    Govern(usize),
    Guerrillas(usize),
    Propose(Terms),
    Accept,

    Assemble {
        rate: Rate,
        port: Town,
        is_fast: bool,
    },
    Sail(u32, Course),
    Embark {
        squadron: u32,
        unit: u32,
    },
    Flagship(u32),

    /// Until news comes.
    Wait,
    EndTheDay,
}
