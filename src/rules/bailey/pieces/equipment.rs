//! Equipment: the siege guns, engineers and trains that march with an army but do not fight.

use crate::rules::bailey::kinds::Equipment;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::tables::Tables;
use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};

/// One piece of equipment in a force's baggage. Each piece is an entity of its own.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EquipmentPiece {
    pub kind: Equipment,
    /// The food that a supply train holds. Zero for other equipment.
    pub stores: Points,
}

impl EquipmentPiece {
    pub fn new(kind: Equipment, tables: &Tables) -> Self {
        Self { kind, stores: if kind == Equipment::SupplyTrain { tables.supply.train } else { Points::ZERO } }
    }
}
