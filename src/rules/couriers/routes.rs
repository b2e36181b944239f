//! Finding the way by the rule of three.

use super::{Standing, Town, War};
use crate::rules::contest::{Board, Side};

/// Where something that follows the lines goes next.
pub enum Stride {
    Road(Town),
    /// To that port.
    Sea(Town),
}

/// The waypoints that keep the rule of three along a way. The last is its end.
pub(super) fn every_third(board: &Board<War>, way: &[Town]) -> Vec<Town> {
    way.chunks(board.tables.post.sight as usize).filter_map(|stretch| stretch.last().copied()).collect()
}

impl War {
    pub(super) fn waypoints(&self, board: &Board<Self>, side: Side, from: Town, to: Town) -> Vec<Town> {
        every_third(board, &self.route(board, side, from, to))
    }

    /// It keeps out of neutral states if it can, and out of the enemy's if that is no longer.
    pub fn route(&self, board: &Board<Self>, side: Side, from: Town, to: Town) -> Vec<Town> {
        let is_open = |town: Town| self.state_of(town).standing != Standing::Neutral;
        let risk = |town| self.risk(board, side, town);
        Some(board.ground.best_way(from, to, is_open, risk))
            .filter(|way| !way.is_empty())
            .unwrap_or_else(|| board.ground.best_way(from, to, |_| true, risk))
    }

    /// By what everyone knows: 2 for a fortress in the enemy's country, 1 for a town there, and otherwise 0.
    pub(super) fn risk(&self, board: &Board<Self>, side: Side, town: Town) -> u8 {
        u8::from(self.ruler(self.towns[town].state) == Some(side.other()))
            * (1 + u8::from(board.is_fortress(town)))
    }

    pub(super) fn is_open_to(&self, town: Town, side: Side) -> bool {
        self.towns[town].holder != Some(side.other()) && self.troops_at(town, side.other()).next().is_none()
    }

    /// One leg by the rule of three: to the goal if it is in sight, or else by the waypoints, the lines or the fallback.
    pub(super) fn stride(
        &self,
        board: &Board<Self>,
        (from, side, open): (Town, Side, &[bool]),
        [goal, fallback]: [Option<Town>; 2],
        waypoints: &[Town],
        centre: Town,
    ) -> Option<Stride> {
        let legs = board.ground.spread(from, |town| open[town]);
        let is_in_sight = |&town: &Town| town != from && open[town] && legs[town] <= board.tables.post.sight;
        let by_the_lines = || self.along_the_lines(side, from, centre, is_in_sight);
        let in_sight = goal.filter(is_in_sight).or_else(|| waypoints.iter().copied().rfind(is_in_sight));
        let stride = in_sight
            .map(Stride::Road)
            .or_else(by_the_lines)
            .or(fallback.filter(is_in_sight).map(Stride::Road))?;
        match stride {
            Stride::Road(town) => {
                board.ground.way(from, town, |town| open[town]).first().copied().map(Stride::Road)
            }
            by_sea => Some(by_sea),
        }
    }

    pub(super) fn open_towns(&self) -> [Vec<bool>; 2] {
        Side::BOTH.map(|side| (0..self.towns.len()).map(|town| self.is_open_to(town, side)).collect())
    }
}
