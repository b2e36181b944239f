//! The computer countries. Each works from a [`View`] alone, so it knows no more than a player would.

pub mod book;
pub mod general;
pub mod marshal;
mod memory;
pub mod tricks;

pub use self::memory::{ComputerPlayerMemory, PromiseToAlly};
use super::events::Event;
use super::pieces::Equipment;
use super::roll::RollPurpose;
use super::view::View;
use crate::campaign::{ComputerLevel, CountryController, CountryId, Dice, RollKey};
use crate::map::Hex;

/// All that a computer country has to work with while it decides something: its view, its memory and a die.
pub struct ComputerDecisionInputs<'a> {
    pub view: &'a View,
    pub country: CountryId,
    pub memory: &'a mut ComputerPlayerMemory,
    dice: &'a mut Dice,
    /// The country's rolls and intentions, which go into the journal once it has decided.
    events: Vec<(Hex, Event)>,
}

impl<'a> ComputerDecisionInputs<'a> {
    pub fn new(
        view: &'a View,
        country: CountryId,
        memory: &'a mut ComputerPlayerMemory,
        dice: &'a mut Dice,
    ) -> Self {
        Self { view, country, memory, dice, events: Vec::new() }
    }

    pub fn into_events(self) -> Vec<(Hex, Event)> {
        self.events
    }

    /// Rolls a die for the computer's own decisions. The computer cannot look at any other die.
    fn d10(&mut self, hex: Hex) -> u8 {
        self.dice.d10(RollKey { purpose: RollPurpose::Book as u16, country: self.country, hex })
    }

    fn record(&mut self, hex: Hex, event: Event) {
        self.events.push((hex, event));
    }

    /// Counts the country's pieces of equipment of one kind, in all its forces.
    fn owned(&self, kind: Equipment) -> usize {
        self.view.forces.iter().filter(|it| it.country() == self.country).map(|it| it.count(kind)).sum()
    }
}

/// Refuses the computer level `random`, which this rule book does not have, and a `challenger` with no weights.
pub fn check_seat(seat: CountryController) -> Result<(), String> {
    if seat == CountryController::Computer(ComputerLevel::Random) {
        return Err("under the Horse & Musket rules there is no level \"random\"".into());
    }
    if seat == CountryController::Computer(ComputerLevel::Challenger) {
        general::Doctrine::challengers()?;
    }
    Ok(())
}
