//! Where a board keeps the distances and battle averages that `reckoning` has worked out for it.

use std::sync::OnceLock;

use crate::map::CostsToReachHexes;

pub const GREATEST_CAVALRY_EDGE: usize = 3;

/// A cache of marching distances and average battle results, for the computer's planning.
#[derive(Debug, Default)]
pub struct DistanceAndBattleCache {
    /// The marching cost to each fortress, indexed by `FortressId`: first without pontoons, then with them.
    pub(in crate::rules::bailey) distances: OnceLock<Vec<[OnceLock<CostsToReachHexes>; 2]>>,
    /// The attacker's and defender's average results, by column of odds and then by lead in modifiers.
    pub(in crate::rules::bailey) battles: OnceLock<Vec<Vec<[AverageBattle; 2]>>>,
}

/// A clone of the cache is empty, because a board is cloned only in order to change its tables.
impl Clone for DistanceAndBattleCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// One side's average result over all the dice of a battle. Each loss is a share of its strength, weighted by its
/// chance.
#[derive(Clone, Copy, Debug, Default)]
pub struct AverageBattle {
    pub keeps_the_field: f64,
    pub loss_in_victory: f64,
    pub loss_in_defeat: f64,
    /// The further loss in extrication, indexed by the cavalry regiments that the winner counts as used.
    pub loss_in_flight: [f64; GREATEST_CAVALRY_EDGE + 1],
}
