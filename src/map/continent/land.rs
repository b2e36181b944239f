//! The coast, the heights and the woods.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use crate::map::{Hex, Hexside, Terrain, hex};

const SHARE_OF_LAND: f64 = 0.68;

pub struct Land {
    pub columns: u16,
    pub rows: u16,
    /// Each hex that is not sea.
    ground: BTreeMap<Hex, Terrain>,
}

/// Smooth noise from 0 to 1, which is the same at a point and at its opposite.
struct Noise {
    salt: u64,
    /// In hexes.
    grain: f64,
}

impl Noise {
    fn at(&self, [x, y]: [f64; 2]) -> f64 {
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

/// The value that `share` of them are above.
fn level(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(|a, b| b.total_cmp(a));
    values[(values.len() as f64 * share) as usize]
}

impl Land {
    pub fn raise(hexes: usize, rng: &mut ChaCha8Rng) -> Self {
        // The middle must be a hex of an odd column, for the grid to turn onto itself.
        let columns = (hexes * 3 / 2).isqrt() / 4 * 4 + 1;
        let mut land = Self {
            columns: columns as u16,
            rows: hexes.div_ceil(columns) as u16 | 1,
            ground: BTreeMap::new(),
        };
        let [coast, heights, woods] =
            [columns as f64 / 4.5, 5.0, 3.2].map(|grain| Noise { salt: rng.next_u64(), grain });
        let [wide, tall] = land.point(Hex::new(land.columns, land.rows));
        let elevation = |hex| {
            let [x, y] = land.point(hex);
            let [across, down] = [x * x / (wide * wide), y * y / (tall * tall)];
            coast.at([x, y]) * 2.2 - (across + down + across * across + down * down) * 0.7
        };
        let is_within = |hex: Hex| {
            (2..land.columns).contains(&hex.column)
                && (2..land.rows - (1 - hex.column % 2)).contains(&hex.row)
        };
        let sea_level = level(hex::all(land.columns, land.rows).map(elevation), SHARE_OF_LAND);
        // The heart is always dry, and only what is joined to it is kept.
        let is_dry = |hex: Hex| {
            is_within(hex)
                && (elevation(hex) > sea_level || hex.distance(land.middle()) <= u32::from(land.rows) / 4)
        };
        let mut dry = BTreeSet::new();
        let mut queue = vec![land.middle()];
        while let Some(hex) = queue.pop() {
            queue.extend(
                Some(hex).filter(|&hex| is_dry(hex) && dry.insert(hex)).into_iter().flat_map(Hex::neighbours),
            );
        }
        // Folding the noise makes ranges in place of lumps.
        let height = |hex| -(heights.at(land.point(hex)) - 0.42).abs();
        let trees = |hex| woods.at(land.point(hex));
        let [mountains, hills] = [0.06, 0.24].map(|share| level(dry.iter().copied().map(height), share));
        let [forest, wooded] = [0.04, 0.22].map(|share| level(dry.iter().copied().map(trees), share));
        let terrain = |hex| match (height(hex), trees(hex)) {
            (height, _) if height > mountains => Terrain::Mountains,
            (height, trees) if height > hills => {
                if trees > wooded {
                    Terrain::HillsAndWoods
                } else {
                    Terrain::Hills
                }
            }
            (_, trees) if trees > forest => Terrain::Forest,
            (_, trees) => {
                if trees > wooded {
                    Terrain::Woods
                } else {
                    Terrain::Open
                }
            }
        };
        land.ground = dry.iter().map(|&hex| (hex, terrain(hex))).collect();
        land
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        self.ground.keys().copied()
    }

    pub fn middle(&self) -> Hex {
        Hex::new(self.columns.div_ceil(2), self.rows.div_ceil(2))
    }

    /// From the middle, in hexes.
    pub fn point(&self, hex: Hex) -> [f64; 2] {
        let middle = self.middle();
        let stagger = f64::from(1 - hex.column % 2) / 2.0;
        [
            (f64::from(hex.column) - f64::from(middle.column)) * 0.866,
            f64::from(hex.row) - f64::from(middle.row) + stagger,
        ]
    }

    /// Where it lands when the map is turned through half a circle.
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

    /// How many hexes each is from the sea.
    pub fn depths(&self) -> BTreeMap<Hex, u32> {
        let shore =
            self.hexes().filter(|hex| hex.neighbours().iter().any(|next| !self.ground.contains_key(next)));
        let (mut depths, mut queue): (BTreeMap<_, _>, VecDeque<_>) =
            (BTreeMap::new(), shore.map(|hex| (hex, 1)).collect());
        while let Some((hex, depth)) = queue.pop_front() {
            if self.ground.contains_key(&hex) && !depths.contains_key(&hex) {
                depths.insert(hex, depth);
                queue.extend(hex.neighbours().map(|next| (next, depth + 1)));
            }
        }
        depths
    }

    pub fn terrain(&self, hex: Hex) -> Terrain {
        self.ground.get(&hex).copied().unwrap_or(Terrain::Sea)
    }
}
