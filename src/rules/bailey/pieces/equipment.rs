//! Equipment: the siege guns, engineers and trains that march with an army but do not fight.

use crate::files::words::{self, spelt_enum};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::tables::Tables;
use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};

spelt_enum! {
    /// A kind of equipment that a force can carry.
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

    /// Lists equipment in words, such as "siege guns, a pontoon train and 2 supply trains".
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

/// One piece of equipment in a force's baggage. Each piece is an entity of its own.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub kind: Equipment,
    /// The food that a supply train holds. Zero for other equipment.
    pub stores: Points,
}

impl Piece {
    pub fn new(kind: Equipment, tables: &Tables) -> Self {
        Self { kind, stores: if kind == Equipment::SupplyTrain { tables.supply.train } else { Points::ZERO } }
    }
}
