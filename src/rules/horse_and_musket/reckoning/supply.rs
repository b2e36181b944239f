//! Supply lines, and eating without one.

use std::collections::BTreeSet;

use super::{
    super::{
        board::{Board, War},
        calendar::Season,
        measures::Points,
        orders::Rations,
        pieces::Supply,
        tables::Tables,
    },
    marching::ground_cost,
};
use crate::{
    campaign::CountryId,
    map::{Crossing, Hex, Reach},
};

/// The counters that bear on one side's supply lines.
#[derive(Default)]
pub struct Traffic {
    /// Hexes with enough enemy troops outside walls to cut a line.
    pub blocked: BTreeSet<Hex>,
    pub pontoons: BTreeSet<Hex>,
}

/// Every hex that a supply line of `country`'s side reaches. A line may end in a hex that it could not pass.
pub fn lines<'a>(board: &'a Board, war: &War, country: CountryId, traffic: &Traffic) -> Reach<'a> {
    let map = &board.map;
    let sources = map.fortress_ids().filter(|&id| war.is_friendly(id, country) && !war.is_besieged(id));
    let step = |from: Hex, to: Hex, crossing: Crossing| {
        let walls_bar = war.enemy_fortress(board, from, country).is_some_and(|id| !war.is_besieged(id));
        let river_bars = crossing.river
            && (!crossing.bridge || war.is_broken(from, to))
            && !traffic.pontoons.contains(&from)
            && !traffic.pontoons.contains(&to);
        if walls_bar || river_bars || traffic.blocked.contains(&from) {
            return None;
        }
        Some(ground_cost(board, to, crossing).ok()?.quarters())
    };
    map.explore(sources.map(|id| map.fortress(id).hex), board.tables.supply.line.quarters(), step, |_| false)
}

pub fn can_forage(points: Points, is_alone: bool, season: Season, tables: &Tables) -> bool {
    is_alone && points <= tables.supply.largest_forager && season != Season::Winter
}

impl Rations {
    /// The state of a force that gets all it was ordered.
    pub fn supply(self) -> Supply {
        if self == Self::Half { Supply::HalfRations } else { Supply::Full }
    }

    pub fn need(self, points: Points) -> Points {
        if self == Self::Half { points.half() } else { points }
    }
}

/// A week's eating from `food`, by `points` whose orders call for `need`: the best state it allows, and what is eaten.
pub fn meal(points: Points, need: Points, food: Points) -> (Supply, Points) {
    if food >= need {
        (Supply::Full, need)
    } else if food >= points.half() {
        (Supply::HalfRations, points.half())
    } else {
        (Supply::Out, food)
    }
}

/// How many weeks `food` keeps a force from being out of supply, losses aside.
pub fn weeks_of_food(points: Points, rations: Rations, food: Points) -> i64 {
    let need = rations.need(points);
    let Some(weeks) = food.0.checked_div(need.0) else { return 0 };
    weeks + i64::from(meal(points, need, food - need * weeks).0 != Supply::Out)
}
