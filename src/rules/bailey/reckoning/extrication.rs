//! Getting a beaten army off the field.

use super::battle::DegreeOfVictory;
use crate::map::Terrain;
use crate::rules::bailey::roll::{ModifierCause, RollModifiers};
use crate::rules::bailey::tables::{ExtricationRow, Tables, TerrainGroup};

/// The facts that modify a beaten army's extrication roll. The reserves are the loser's, unless named as the
/// winner's.
#[derive(Clone, Copy, Debug)]
pub struct ExtricationFactors {
    pub grade: DegreeOfVictory,
    pub terrain: Terrain,
    pub at_night: bool,
    pub reserve_battalions: usize,
    pub reserve_regiments: usize,
    pub winners_used_regiments: usize,
    pub winners_reserve_regiments: usize,
}

impl ExtricationFactors {
    pub fn modifiers(&self, tables: &Tables) -> RollModifiers {
        let table = &tables.extrication;
        let mut modifiers = RollModifiers::default();
        modifiers.add(ModifierCause::Grade(self.grade), tables.battle.grades[self.grade].extrication);
        if self.at_night {
            modifiers.add(ModifierCause::Night, table.night);
        }
        modifiers.add(
            ModifierCause::Ground,
            TerrainGroup::of(self.terrain).map_or(0, |going| table.ground[going]),
        );
        modifiers.add_each(
            ModifierCause::ReserveFoot,
            table.two_reserve_battalions,
            self.reserve_battalions / 2,
        );
        modifiers.add_each(ModifierCause::ReserveHorse, table.reserve_regiment, self.reserve_regiments);
        modifiers.add_each(
            ModifierCause::WinnersUsedHorse,
            table.winners_used_regiment,
            self.winners_used_regiments,
        );
        modifiers.add_each(
            ModifierCause::WinnersReserveHorse,
            table.winners_reserve_regiment,
            self.winners_reserve_regiments,
        );
        modifiers
    }
}

/// The cavalry regiments that the winner of a Quick Battle counts as used: one if it has more than the loser, two if
/// it has over twice as many, and so on.
pub fn regiments_used(winners: usize, losers: usize, tables: &Tables) -> usize {
    winners.saturating_sub(losers).div_ceil(losers.max(1)).min(tables.extrication.most_used_regiments.into())
}

/// Looks up a modified die in the extrication table. A total beyond either end of the table uses the row at that
/// end.
pub fn result(total: i32, tables: &Tables) -> &ExtricationRow {
    let rows = &tables.extrication.results;
    rows.iter().find(|row| total >= row.from.into()).unwrap_or(&rows[rows.len() - 1])
}
