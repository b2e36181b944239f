//! The terrain of a random continent: its coast, hills, mountains and woods.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;
use pathfinding::prelude::{bfs_reach, dijkstra_all};
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use crate::map::{Hex, Hexside, Terrain, hex};

const SHARE_OF_LAND: f64 = 0.68;

/// The terrain of a random continent, before rivers, roads and fortresses are added.
pub struct GeneratedTerrain {
    pub columns: u16,
    pub rows: u16,
    /// The terrain of every hex that is not sea.
    ground: BTreeMap<Hex, Terrain>,
}

/// Smooth random values from 0 to 1 for shaping terrain. The value at (x, y) equals the value at (−x, −y).
struct SymmetricTerrainNoise {
    salt: u64,
    /// The typical width of the noise's features, in hexes.
    grain: f64,
}

impl SymmetricTerrainNoise {
    fn at(&self, DVec2 { x, y }: DVec2) -> f64 {
        let both = |grain: f64| self.lattice(x / grain, y / grain) + self.lattice(-x / grain, -y / grain);
        (both(self.grain) + both(self.grain / 2.3) / 2.0) / 3.0
    }

    fn lattice(&self, x: f64, y: f64) -> f64 {
        let corner = |right: f64, down: f64| {
            let key = self.salt
                ^ ((x.floor() + right) as i64 as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
                ^ ((y.floor() + down) as i64 as u64).wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
            ((key ^ key >> 31).wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 40) as f64 / f64::from(1 << 24)
        };
        let blend = |from: f64, to: f64, share: f64| from + (to - from) * share * share * (3.0 - 2.0 * share);
        let row = |down| blend(corner(0.0, down), corner(1.0, down), x - x.floor());
        blend(row(0.0), row(1.0), y - y.floor())
    }
}

/// The threshold that the fraction `share` of `values` lie above.
fn threshold(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(|a, b| b.total_cmp(a));
    values[(values.len() as f64 * share) as usize]
}

impl GeneratedTerrain {
    pub fn generate(hexes: usize, rng: &mut ChaCha8Rng) -> Self {
        // The middle hex must be in an odd column, so that the grid looks the same when turned through 180°.
        let columns = (hexes * 3 / 2).isqrt() / 4 * 4 + 1;
        let mut land = Self {
            columns: columns as u16,
            rows: hexes.div_ceil(columns) as u16 | 1,
            ground: BTreeMap::new(),
        };
        let [coast, heights, woods] = [columns as f64 / 4.5, 5.0, 3.2]
            .map(|grain| SymmetricTerrainNoise { salt: rng.next_u64(), grain });
        let dry = land.dry_hexes(&coast);
        // Folding the noise about a middle value makes ranges of hills instead of round lumps.
        let height = |hex| -(heights.at(land.point(hex)) - 0.42).abs();
        let trees = |hex| woods.at(land.point(hex));
        let [mountains, hills] = [0.06, 0.24].map(|share| threshold(dry.iter().copied().map(height), share));
        let [forest, wooded] = [0.04, 0.22].map(|share| threshold(dry.iter().copied().map(trees), share));
        let terrain = |hex| match (height(hex), trees(hex)) {
            (height, _) if height > mountains => Terrain::Mountains,
            (height, trees) if height > hills && trees > wooded => Terrain::HillsAndWoods,
            (height, _) if height > hills => Terrain::Hills,
            (_, trees) if trees > forest => Terrain::Forest,
            (_, trees) if trees > wooded => Terrain::Woods,
            _ => Terrain::Open,
        };
        land.ground = dry.iter().map(|&hex| (hex, terrain(hex))).collect();
        land
    }

    /// The hexes that are land. The middle of the map is always land, and islands are left out.
    fn dry_hexes(&self, coast: &SymmetricTerrainNoise) -> BTreeSet<Hex> {
        let corner = self.point(Hex::new(self.columns, self.rows));
        let elevation = |hex| {
            let point = self.point(hex);
            let DVec2 { x: across, y: down } = point * point / (corner * corner);
            coast.at(point) * 2.2 - (across + down + across * across + down * down) * 0.7
        };
        let is_clear_of_the_edge = |hex: Hex| {
            (2..self.columns).contains(&hex.column)
                && (2..self.rows - (1 - hex.column % 2)).contains(&hex.row)
        };
        let sea_level = threshold(hex::all(self.columns, self.rows).map(elevation), SHARE_OF_LAND);
        let is_dry = |&hex: &Hex| {
            is_clear_of_the_edge(hex)
                && (elevation(hex) > sea_level || hex.distance(self.middle()) <= u32::from(self.rows) / 4)
        };
        bfs_reach(self.middle(), |hex| hex.neighbours().into_iter().filter(is_dry)).collect()
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        self.ground.keys().copied()
    }

    pub fn middle(&self) -> Hex {
        Hex::new(self.columns.div_ceil(2), self.rows.div_ceil(2))
    }

    /// The position of `hex` relative to the middle of the map, in hex heights.
    pub fn point(&self, hex: Hex) -> DVec2 {
        let middle = self.middle();
        let stagger = f64::from(1 - hex.column % 2) / 2.0;
        DVec2::new(
            (f64::from(hex.column) - f64::from(middle.column)) * 0.866,
            f64::from(hex.row) - f64::from(middle.row) + stagger,
        )
    }

    /// The hex that `hex` moves to when the map is turned through 180°.
    pub fn twin(&self, hex: Hex) -> Hex {
        Hex::new(self.columns + 1 - hex.column, self.rows + hex.column % 2 - hex.row)
    }

    pub fn twin_side(&self, side: Hexside) -> Option<Hexside> {
        let [a, b] = side.hexes();
        Hexside::between(self.twin(a), self.twin(b))
    }

    pub fn is_high(&self, hex: Hex) -> bool {
        matches!(self.ground.get(&hex), Some(Terrain::Mountains | Terrain::HillsAndWoods | Terrain::Hills))
    }

    pub fn clear(&mut self, hex: Hex) {
        self.ground.insert(hex, Terrain::Open);
    }

    /// The distance of each land hex from the sea. A hex on the coast is at distance 1.
    pub fn distances_from_sea(&self) -> BTreeMap<Hex, u32> {
        let is_land = |hex: &Hex| self.ground.contains_key(hex);
        // The search starts from `None`, which stands for the whole sea.
        let steps = |from: &Option<Hex>| {
            let next: Vec<_> = match from {
                None => self.hexes().filter(|hex| !hex.neighbours().iter().all(is_land)).collect(),
                Some(hex) => hex.neighbours().into_iter().filter(is_land).collect(),
            };
            next.into_iter().map(|hex| (Some(hex), 1))
        };
        dijkstra_all(&None, steps).into_iter().filter_map(|(hex, (_, depth))| Some((hex?, depth))).collect()
    }

    pub fn terrain(&self, hex: Hex) -> Terrain {
        self.ground.get(&hex).copied().unwrap_or(Terrain::Sea)
    }
}
