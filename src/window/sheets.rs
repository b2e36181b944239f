//! The scenes that make up the chart on screen, with the ornaments made only where they are being looked at.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::chart::{self, Scene};
use crate::map::{Hex, Map};

/// Ornaments are made in squares of this many hexes each way.
const TILE: u16 = 5;

pub struct Sheets {
    ground: Arc<Scene>,
    tint: Arc<Scene>,
    ornaments: BTreeMap<(u16, u16), Arc<Scene>>,
    ways: Arc<Scene>,
    politics: Arc<Scene>,
}

impl Sheets {
    pub fn new(map: &Map, politics: Scene) -> Self {
        Self {
            ground: Arc::new(chart::ground(map)),
            tint: Arc::default(),
            ornaments: BTreeMap::new(),
            ways: Arc::new(chart::ways(map)),
            politics: Arc::new(politics),
        }
    }

    /// Each with its height in the pile. A scene is replaced only when it changes.
    pub fn all(&self) -> impl Iterator<Item = (u8, &Arc<Scene>)> {
        let whole = [(0, &self.ground), (1, &self.tint), (3, &self.ways), (4, &self.politics)];
        whole.into_iter().chain(self.ornaments.values().map(|tile| (2, tile)))
    }

    pub fn set_politics(&mut self, politics: Scene) {
        if *self.politics != politics {
            self.politics = Arc::new(politics);
        }
    }

    pub fn set_tint(&mut self, tint: Scene) {
        if *self.tint != tint {
            self.tint = Arc::new(tint);
        }
    }

    pub fn drop_ornaments(&mut self) {
        self.ornaments.clear();
    }

    /// Makes those between two corners at once, and one a frame of the ring round them. Returns whether more are due.
    pub fn ornament(&mut self, map: &Map, [first, last]: [Hex; 2]) -> bool {
        let span = |from: u16, to: u16, most: u16, margin: u16| {
            (from.saturating_sub(1) / TILE).saturating_sub(margin)
                ..=(to.saturating_add(1) / TILE + margin).min(most / TILE)
        };
        let tiles = |margin| -> [RangeInclusive<u16>; 2] {
            [
                span(first.column, last.column, map.columns, margin),
                span(first.row, last.row, map.rows, margin),
            ]
        };
        let is_in = |[columns, rows]: &[RangeInclusive<u16>; 2], (column, row): &(u16, u16)| {
            columns.contains(column) && rows.contains(row)
        };
        let (seen, near, kept) = (tiles(0), tiles(1), tiles(3));
        self.ornaments.retain(|tile, _| is_in(&kept, tile));
        let wanted = near[0].clone().flat_map(|column| near[1].clone().map(move |row| (column, row)));
        let (urgent, spare): (Vec<_>, Vec<_>) =
            wanted.filter(|tile| !self.ornaments.contains_key(tile)).partition(|tile| is_in(&seen, tile));
        for &(column, row) in urgent.iter().chain(spare.first()) {
            let hexes =
                (0..TILE * TILE).map(|at| Hex::new(column * TILE + at / TILE, row * TILE + at % TILE));
            self.ornaments.insert(
                (column, row),
                Arc::new(chart::ornaments(map, hexes.filter(|&hex| map.contains(hex)))),
            );
        }
        spare.len() > 1
    }
}
