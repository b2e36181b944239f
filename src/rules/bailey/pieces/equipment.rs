//! What marches with an army and does not fight.

use crate::files::words::{self, spelt_enum};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::tables::Tables;
use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};

spelt_enum! {
    Equipment as "equipment" { SiegeGuns, Engineers, PontoonTrain, SupplyTrain }
}

impl Equipment {
    pub fn name(self) -> &'static str {
        match self {
            Self::SiegeGuns => "siege guns",
            Self::Engineers => "engineers",
            Self::PontoonTrain => "pontoon train",
            Self::SupplyTrain => "supply train",
        }
    }

    /// "siege guns, a pontoon train and 2 supply trains"
    pub fn describe(pieces: &[Self]) -> String {
        let phrase = |&kind: &Self| match (pieces.iter().filter(|&&piece| piece == kind).count(), kind) {
            (0, _) => None,
            (1, Self::SiegeGuns | Self::Engineers) => Some(kind.name().to_owned()),
            (1, _) => Some(format!("a {}", kind.name())),
            (count, Self::SiegeGuns | Self::Engineers) => Some(format!("{count} units of {}", kind.name())),
            (count, _) => Some(format!("{count} {}s", kind.name())),
        };
        if pieces.is_empty() {
            "no equipment".into()
        } else {
            words::list(Self::ALL.iter().filter_map(phrase))
        }
    }
}

/// A piece of equipment: an entity of its own, listed in the baggage of a force.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub kind: Equipment,
    /// Food, in a supply train.
    pub stores: Points,
}

impl Piece {
    pub fn new(kind: Equipment, tables: &Tables) -> Self {
        Self { kind, stores: if kind == Equipment::SupplyTrain { tables.supply.train } else { Points::ZERO } }
    }
}
