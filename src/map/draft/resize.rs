//! Adding or removing a row or a column at any edge of a map.

use super::MapDraft;
use crate::map::file::LONGEST_SIDE;
use crate::map::{Hex, Hexside, River, SeaName};

/// One of the four edges of the map, at which a row or a column can be added or removed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MapEdge {
    North,
    South,
    West,
    East,
}

impl MapEdge {
    pub const ALL: [Self; 4] = [Self::North, Self::South, Self::West, Self::East];

    /// The new position of `hex` after `by` rows or columns are added at this edge. A change at the west edge
    /// swaps odd and even columns, so the hexes of even columns drop a row to keep their neighbours.
    pub fn carry(self, hex: Hex, by: i16) -> Hex {
        match self {
            Self::North => Hex::new(hex.column, hex.row.saturating_add_signed(by)),
            Self::West => Hex::new(hex.column.saturating_add_signed(by), hex.row + 1 - hex.column % 2),
            Self::South | Self::East => hex,
        }
    }
}

impl MapDraft {
    /// A copy with a row or column added at `edge` if `by` is 1, or removed if `by` is −1. New hexes copy the
    /// terrain beside them. Returns `None` if the map would be too small or too large.
    pub fn resized(&self, edge: MapEdge, by: i16) -> Option<Self> {
        let (across, down) = match edge {
            MapEdge::North | MapEdge::South => (0, by),
            MapEdge::West => (by, 1),
            MapEdge::East => (by, 0),
        };
        let fits = |side: &u16| (2..=LONGEST_SIDE).contains(&usize::from(*side));
        let columns = self.columns.checked_add_signed(across).filter(fits)?;
        let rows = self.rows.checked_add_signed(down).filter(fits)?;
        let beside = |hex: Hex| {
            let before = edge.carry(hex, -by);
            let row = if edge == MapEdge::West { before.row.saturating_sub(1) } else { before.row };
            self.terrain(Hex::new(before.column.clamp(1, self.columns), row.clamp(1, self.rows)))
        };
        let ground = Self { notes: self.notes.clone(), ..Self::new(&self.name, columns, rows, beside) };
        let carry = |hex: Hex| Some(edge.carry(hex, by)).filter(|&hex| ground.contains(hex));
        let carry_side = |side: &Hexside| Hexside::between(carry(side.hexes()[0])?, carry(side.hexes()[1])?);
        let river = |river: &River| {
            let reaches: Vec<_> = river
                .course
                .split(|side| carry_side(side).is_none())
                .filter(|reach| !reach.is_empty())
                .collect();
            reaches
                .into_iter()
                .map(|reach| River { course: reach.iter().filter_map(carry_side).collect(), ..river.clone() })
                .collect::<Vec<_>>()
        };
        let roads = self
            .roads
            .iter()
            .flat_map(|road| road.split(|&hex| carry(hex).is_none()))
            .filter(|road| road.len() > 1);
        Some(Self {
            rivers: self.rivers.iter().flat_map(river).collect(),
            sites: self
                .sites
                .iter()
                .filter_map(|site| Some(super::DraftPlace { hex: carry(site.hex)?, ..site.clone() }))
                .collect(),
            roads: roads.map(|road| road.iter().copied().filter_map(carry).collect()).collect(),
            bridges: self.bridges.iter().filter_map(carry_side).collect(),
            provinces: self
                .provinces
                .iter()
                .filter_map(|(&hex, &seat)| carry(hex).zip(carry(seat)))
                .collect(),
            seas: self
                .seas
                .iter()
                .filter_map(|sea| Some(SeaName { hex: carry(sea.hex)?, ..sea.clone() }))
                .collect(),
            ..ground.clone()
        })
    }
}
