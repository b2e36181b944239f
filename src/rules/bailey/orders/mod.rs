//! What a country may order, and the checks that players and computer countries alike go through.

mod letters;
mod passage;
mod working_copy;

pub use letters::{DiplomaticLetter, RequestToComputerAlly};
pub use passage::can_board;
use serde::{Deserialize, Serialize};
pub use working_copy::WorkingCopyOfForces;

use super::pieces::{BrigadeInForce, Equipment, Force, ForceId};
pub use super::pieces::{ForceOrders, LONGEST_ROUTE, OnContact, Order, RationLevel, SurrenderTerms};
pub use super::refusal::Refusal;
use crate::files::names::Name;

/// The force that receives a transfer: an existing force, a garrison, or a new force with the given name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TransferRecipient {
    Force(ForceId),
    /// The garrison of the fortress in the giver's hex. A garrison is created if there is none.
    Garrison,
    New(Name),
}

/// An order for one force to hand units, equipment, generals or ships to another. Splitting, merging and
/// garrisoning are all transfers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transfer {
    pub from: ForceId,
    pub to: TransferRecipient,
    pub units: Vec<Name>,
    pub equipment: Vec<Equipment>,
    pub commanders: Vec<Name>,
    #[serde(default)]
    pub ships: u16,
}

impl Transfer {
    pub fn nothing(from: ForceId, to: TransferRecipient) -> Self {
        Self { from, to, units: Vec::new(), equipment: Vec::new(), commanders: Vec::new(), ships: 0 }
    }

    pub fn everything(from: &Force, to: TransferRecipient) -> Self {
        Self {
            units: from.troops.0.iter().map(|unit| unit.name.clone()).collect(),
            equipment: from.equipment(),
            ships: from.craft.ships(),
            commanders: from.banner.commanders.iter().map(|commander| commander.name.clone()).collect(),
            ..Self::nothing(from.id(), to)
        }
    }

    /// Adds all the units of one of the giver's brigades. Its brigadier goes too, unless he leads another brigade
    /// that stays.
    pub fn add_brigade(&mut self, giver: &Force, brigade: &BrigadeInForce) {
        for unit in &brigade.units {
            if !self.units.contains(&unit.name) {
                self.units.push(unit.name.clone());
            }
        }
        let Some(general) = brigade.brigadier else { return };
        let is_still_needed =
            giver.brigades().iter().any(|other| other.brigadier == Some(general) && !self.has_all_of(other));
        if !is_still_needed && !self.commanders.contains(&general.name) {
            self.commanders.push(general.name.clone());
        }
    }

    pub fn remove_brigade(&mut self, brigade: &BrigadeInForce) {
        self.units.retain(|name| brigade.units.iter().all(|unit| unit.name != *name));
        self.commanders.retain(|name| brigade.brigadier.is_none_or(|general| general.name != *name));
    }

    pub fn has_all_of(&self, brigade: &BrigadeInForce) -> bool {
        brigade.units.iter().all(|unit| self.units.contains(&unit.name))
    }

    pub fn is_empty(&self) -> bool {
        self.units.is_empty() && self.equipment.is_empty() && self.commanders.is_empty() && self.ships == 0
    }
}

/// One country's orders for the week. Transfers are applied first, so that the forces they create can have orders
/// too.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OrderSheet {
    pub transfers: Vec<Transfer>,
    pub orders: Vec<(ForceId, ForceOrders)>,
    #[serde(default)]
    pub letters: Vec<DiplomaticLetter>,
}

impl OrderSheet {
    pub fn set(&mut self, force: ForceId, orders: ForceOrders) {
        self.orders.retain(|(id, _)| *id != force);
        self.orders.push((force, orders));
    }
}
