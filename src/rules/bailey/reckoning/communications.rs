//! An invader's communications with home, which an enemy army in its rear cuts.

use super::supply::{ForcesAffectingSupply, HexesInSupply};
use crate::campaign::CountryId;
use crate::map::Hex;
use crate::rules::bailey::board::{Board, TerritoryKind, War};

/// An enemy army that stands between an invader and its seat of government.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EnemyInTheRear {
    pub enemy: Hex,
    pub home: Hex,
}

/// The enemy army, if any, that takes the convoys bound for `country`'s troops in `hex`.
pub fn enemy_in_the_rear(
    hex: Hex,
    country: CountryId,
    board: &Board,
    war: &War,
    traffic: &ForcesAffectingSupply,
    lines: &HexesInSupply,
) -> Option<EnemyInTheRear> {
    if traffic.large_enemies.is_empty() || war.territory(board, hex, country) != TerritoryKind::Enemy {
        return None;
    }
    let home = board.map.fortress(war.seat_of_government(board, country)?).hex;
    let way_home = hex.distance(home);
    let is_behind = |enemy: Hex| {
        let detour = hex.distance(enemy) + enemy.distance(home) - way_home;
        enemy.distance(home) < way_home && detour <= board.tables.supply.rear_detour.into()
    };
    let is_an_army = |post: Hex| {
        traffic.friends.get(&post).is_some_and(|&points| points > board.tables.troops.largest_detachment)
    };
    // An enemy next to the troops themselves is facing them, and is not behind them.
    let is_watched = |enemy: Hex| {
        enemy.distance(hex) == 1 || is_an_army(enemy) || enemy.neighbours().into_iter().any(is_an_army)
    };
    let enemy =
        traffic.large_enemies.iter().copied().find(|&enemy| is_behind(enemy) && !is_watched(enemy))?;
    (!lines.is_fed_from_the_sea(hex)).then_some(EnemyInTheRear { enemy, home })
}
