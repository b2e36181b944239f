//! A force's movement points for the week.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Equipment, Force, SupplyState, VesselKind};
use crate::rules::bailey::calendar::Weather;
use crate::rules::bailey::kinds::GeneralTrait;
use crate::rules::bailey::measures::{Mp, Percent};
use crate::rules::bailey::roll::ModifierCause;
use crate::rules::bailey::tables::Tables;

/// A force's movement points for one week: the base figure and its modifiers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MarchAllowance {
    pub base: Mp,
    pub modifiers: Vec<(ModifierCause, Mp)>,
}

impl MarchAllowance {
    pub fn of(force: &Force, weather: Weather, tables: &Tables) -> Self {
        let table = &tables.march;
        let supply = force.condition.supply;
        // With weather of their own, fleets do not feel that of the land.
        let weather =
            if force.craft.is_fleet() && tables.switches.sea_weather { Weather::Fair } else { weather };
        let (rain, snow) = if force.craft.is_vessel() {
            (tables.barges.rain, tables.barges.snow)
        } else {
            (table.rain, table.snow)
        };
        let of_the_general =
            |quality, mp| (force.banner.has_a_commander_who_is(quality), ModifierCause::General(quality), mp);
        let modifiers = [
            (weather == Weather::Rain, ModifierCause::Rain, rain),
            (weather == Weather::Snow, ModifierCause::Snow, snow),
            (supply == SupplyState::HalfRations, ModifierCause::HalfRations, table.half_rations),
            (supply == SupplyState::Out, ModifierCause::OutOfSupply, table.out_of_supply),
            (force.has(Equipment::SiegeGuns), ModifierCause::SiegeGuns, table.siege_guns),
            of_the_general(GeneralTrait::HardMarcher, tables.careers.traits.hard_marcher),
            of_the_general(GeneralTrait::Slow, tables.careers.traits.slow),
        ];
        let is_cavalry = force.troops.are_a_cavalry_detachment(tables) && force.baggage.is_empty();
        Self {
            base: match force.craft {
                VesselKind::Flotilla { .. } => tables.barges.allowance,
                VesselKind::Fleet { .. } => tables.fleets.allowance,
                VesselKind::None if is_cavalry => table.cavalry_allowance,
                VesselKind::None => table.allowance,
            },
            modifiers: modifiers
                .into_iter()
                .filter(|(applies, ..)| *applies)
                .map(|(_, cause, mp)| (cause, mp))
                .collect(),
        }
    }

    /// The allowance of a fleet in a calm.
    pub fn becalmed(mut self, tables: &Tables) -> Self {
        let kept = Mp(self.base.0 * tables.sea_weather.calm.0 / Percent::ALL.0);
        self.modifiers.push((ModifierCause::Calm, kept - self.base));
        self
    }

    pub fn mp(&self) -> Mp {
        (self.base + self.modifiers.iter().map(|(_, mp)| *mp).sum()).max(Mp::ZERO)
    }
}

impl fmt::Display for MarchAllowance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} MP", self.mp())?;
        if !self.modifiers.is_empty() {
            let term =
                |(cause, mp): &(_, Mp)| format!("{}{mp} {cause}", if *mp > Mp::ZERO { "+" } else { "" });
            let terms: Vec<_> = self.modifiers.iter().map(term).collect();
            write!(f, " ({}, {})", self.base, terms.join(", "))?;
        }
        Ok(())
    }
}
