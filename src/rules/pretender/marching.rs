//! Where a band can land or march, and its marches and retreats.

use std::collections::BTreeSet;

use super::{BandId, BandOfSquads, Context, KING, War, whereabouts};
use crate::map::Hex;
use crate::rules::contest::{Board, NewsTopic, Side};

/// The hexes where the rebels may land. Those close to the capital count only if there are no others.
pub fn beaches(board: &Board<War>) -> Vec<Hex> {
    let ground = &board.ground;
    let from_capital = ground.distances(board.sides[KING].capital);
    let coast =
        from_capital.keys().copied().filter(|&hex| ground.is_landing_coast(hex) && !ground.is_town(hex));
    let (far, near): (Vec<_>, Vec<_>) = coast.partition(|hex| from_capital[hex] >= board.tables.towns_apart);
    if far.is_empty() { near } else { far }
}

impl War {
    /// A band of `side` cannot march through a town or a hex with an enemy in it.
    fn ends_march(&self, board: &Board<Self>, side: Side, hex: Hex) -> bool {
        board.ground.is_town(hex) || self.has_enemy_at(hex, side)
    }

    /// The hexes that the band can march to this turn.
    pub(super) fn reach(&self, board: &Board<Self>, band: &BandOfSquads) -> BTreeSet<Hex> {
        match band.hex {
            Some(from) if !band.has_moved => {
                board.ground.within(from, band.hexes_a_turn(&board.tables), |hex| {
                    self.ends_march(board, band.side, hex)
                })
            }
            _ => BTreeSet::new(),
        }
    }

    pub(super) fn march(&mut self, context: &mut Context, id: BandId, side: Side, to: Hex) {
        let board = context.board.clone();
        let ends_march = |hex| self.ends_march(&board, side, hex);
        let came_from = self.bands[id].hex.and_then(|from| board.ground.last_step(from, to, ends_march));
        let band = &mut self.bands[id];
        band.hex = Some(to);
        band.came_from = came_from;
        band.has_moved = true;
        band.is_hidden = false;
        context.tell(NewsTopic::March, format!("{}: now {}.", band.name, whereabouts(&board, to))).at(to);
        if self.has_enemy_at(to, side) {
            self.open_an_encounter(context, to, side, Vec::new());
        } else if board.ground.is_town(to) {
            self.enter_town(context, id, to);
        }
    }

    /// Moves a beaten side's bands one hex out of an encounter. Bands with nowhere to go lose all their men.
    pub(super) fn fall_back(&mut self, board: &Board<Self>, side: Side, from: Hex, is_attacker: bool) {
        let refuge = self.refuge(board, side, from, is_attacker);
        for band in self.bands.iter_mut().filter(|band| band.side == side && band.hex == Some(from)) {
            if refuge.is_some() {
                band.hex = refuge;
                band.came_from = None;
            } else {
                band.squads.clear();
            }
        }
    }

    /// Beaten attackers go back the way that they came if they can. Otherwise losers move away from the
    /// enemy.
    fn refuge(&self, board: &Board<Self>, side: Side, from: Hex, is_attacker: bool) -> Option<Hex> {
        let is_free = |hex: Hex| board.ground.is_land(hex) && !self.ends_march(board, side, hex);
        let came_from = |side: Side| self.bands_at(from, side).find_map(|band| band.came_from);
        if let Some(back) = came_from(side)
            && is_attacker
            && from.distance(back) == 1
            && is_free(back)
        {
            return Some(back);
        }
        let threat = came_from(side.other()).unwrap_or(from);
        from.neighbours().into_iter().filter(|&hex| is_free(hex)).max_by_key(|hex| hex.distance(threat))
    }
}
