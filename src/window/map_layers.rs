//! The layers of the map on screen. Ornaments, such as trees and hills, are drawn only near the visible area.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::chart::{self, MapDrawingLayer};
use crate::map::{Hex, Map};

/// The map's ornaments are drawn in square tiles of this many hexes each way.
const TILE: u16 = 5;

/// The ground is drawn in tiles of this many hexes each way, so that an edit redraws only a few tiles.
const GROUND_TILE: u16 = 20;

/// The drawn layers of the map on screen, cached so that only what changes is drawn again.
pub struct MapLayerCache {
    frame: Arc<MapDrawingLayer>,
    ground: BTreeMap<(u16, u16), Arc<MapDrawingLayer>>,
    tint: Arc<MapDrawingLayer>,
    ornaments: BTreeMap<(u16, u16), Arc<MapDrawingLayer>>,
    ways: Arc<MapDrawingLayer>,
    politics: Arc<MapDrawingLayer>,
}

impl MapLayerCache {
    pub fn new(map: &Map, politics: MapDrawingLayer) -> Self {
        let tiles = (0..=map.columns / GROUND_TILE)
            .flat_map(|column| (0..=map.rows / GROUND_TILE).map(move |row| (column, row)));
        Self {
            frame: Arc::new(chart::frame(map)),
            ground: tiles
                .map(|tile| (tile, Arc::new(chart::ground(map, hexes_of(map, tile, GROUND_TILE)))))
                .collect(),
            tint: Arc::default(),
            ornaments: BTreeMap::new(),
            ways: Arc::new(chart::ways(map)),
            politics: Arc::new(politics),
        }
    }

    /// Every layer's scenes, each with its place in the drawing order. A scene's `Arc` changes only when it is redrawn.
    pub fn all(&self) -> impl Iterator<Item = (u8, &Arc<MapDrawingLayer>)> {
        let whole = [(0, &self.frame), (2, &self.tint), (4, &self.ways), (5, &self.politics)];
        whole
            .into_iter()
            .chain(self.ground.values().map(|tile| (1, tile)))
            .chain(self.ornaments.values().map(|tile| (3, tile)))
    }

    pub fn set_politics(&mut self, politics: MapDrawingLayer) {
        if *self.politics != politics {
            self.politics = Arc::new(politics);
        }
    }

    pub fn redraw_ways(&mut self, map: &Map) {
        self.ways = Arc::new(chart::ways(map));
    }

    /// Redraws every tile of ground and ornaments in which a change to `hexes` would show.
    pub fn redraw_ground(&mut self, map: &Map, hexes: &[Hex]) {
        let tiles = |side: u16| -> BTreeSet<_> {
            hexes
                .iter()
                .flat_map(|&hex| hex.neighbours().into_iter().chain([hex]))
                .map(|hex| (hex.column / side, hex.row / side))
                .collect()
        };
        for tile in tiles(GROUND_TILE) {
            self.ground
                .entry(tile)
                .and_modify(|scene| *scene = Arc::new(chart::ground(map, hexes_of(map, tile, GROUND_TILE))));
        }
        for tile in tiles(TILE) {
            self.ornaments
                .entry(tile)
                .and_modify(|scene| *scene = Arc::new(chart::ornaments(map, hexes_of(map, tile, TILE))));
        }
    }

    pub fn set_tint(&mut self, tint: MapDrawingLayer) {
        if *self.tint != tint {
            self.tint = Arc::new(tint);
        }
    }

    pub fn drop_ornaments(&mut self) {
        self.ornaments.clear();
    }

    /// Draws all missing ornament tiles between two corner hexes, and one more from the ring around them.
    /// Returns whether tiles of that ring are still missing.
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
        let seen = tiles(0);
        let near = tiles(1);
        let kept = tiles(3);
        self.ornaments.retain(|tile, _| is_in(&kept, tile));
        let wanted = near[0].clone().flat_map(|column| near[1].clone().map(move |row| (column, row)));
        let (urgent, spare): (Vec<_>, Vec<_>) =
            wanted.filter(|tile| !self.ornaments.contains_key(tile)).partition(|tile| is_in(&seen, tile));
        for &tile in urgent.iter().chain(spare.first()) {
            self.ornaments.insert(tile, Arc::new(chart::ornaments(map, hexes_of(map, tile, TILE))));
        }
        spare.len() > 1
    }
}

fn hexes_of(map: &Map, (column, row): (u16, u16), side: u16) -> impl Iterator<Item = Hex> {
    (0..side * side)
        .map(move |at| Hex::new(column * side + at / side, row * side + at % side))
        .filter(|&hex| map.contains(hex))
}
