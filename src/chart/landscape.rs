//! A map's terrain as continuous ground, in which slopes, woods and coasts run across the hexes.

use std::collections::BTreeSet;

use glam::Vec3;

use super::geometry::{centre, corners, hex_at};
use super::noise::{drift, scatter, swell};
use super::{
    Colour, GroundPicture, GroundSample, HEX_HEIGHT, MapDrawingLayer, PictureFrame, Point, TreeKind,
};
use crate::map::{Hex, Map, Terrain};

const GRID: Colour = Colour::rgb(0x5E5038).faded(62);
/// A hex's terrain shows as far as this from its centre, in chart units, and fades on the way.
const REACH: f32 = 1.5;
/// With fewer pixels than this to a chart unit, woods are shown by their colour alone.
const TREES_FROM: f32 = 17.0;
const GRID_FROM: f32 = 5.0;

/// The colour of flat ground of that terrain.
pub const fn wash(terrain: Terrain) -> Colour {
    Colour::rgb(match terrain {
        Terrain::Sea => 0xC3D8DD,
        Terrain::Open => 0xF1E7CC,
        Terrain::Woods => 0xCBD7A6,
        Terrain::Forest => 0x98B585,
        Terrain::Hills => 0xE6CF9A,
        Terrain::HillsAndWoods => 0xC3C78F,
        Terrain::Mountains => 0xCDB89C,
    })
}

/// All that is needed to paint a map's ground, apart from the map so that other threads can do the painting.
#[derive(Clone)]
pub struct Landscape {
    columns: u16,
    rows: u16,
    /// Column by column.
    terrain: Vec<Terrain>,
    /// The hexes of towns and fortresses, which stand in clearings.
    places: BTreeSet<Hex>,
}

/// The share that each terrain has in the ground at a point, in the order of [`Terrain::ALL`].
struct TerrainBlend([f32; 7]);

impl TerrainBlend {
    fn of(&self, terrain: Terrain) -> f32 {
        self.0[terrain as usize]
    }

    fn land(&self) -> f32 {
        1.0 - self.of(Terrain::Sea)
    }

    /// The shares of the land that have any trees, and that have forest.
    fn woods_and_forest(&self) -> [f32; 2] {
        let forest = self.of(Terrain::Forest);
        let woods = self.of(Terrain::Woods) + self.of(Terrain::HillsAndWoods) + forest;
        [woods, forest].map(|share| share / self.land().max(0.01))
    }
}

impl Landscape {
    pub fn of(map: &Map) -> Self {
        Self {
            columns: map.columns,
            rows: map.rows,
            terrain: map.hexes().map(|hex| map.terrain(hex)).collect(),
            places: map.places().map(|(_, hex)| hex).collect(),
        }
    }

    pub fn set_terrain(&mut self, hex: Hex, terrain: Terrain) {
        if let Some(index) = hex.index(self.columns, self.rows) {
            self.terrain[index] = terrain;
        }
    }

    /// The hexes that look different in `earlier`. `None` if that is of another size.
    pub fn changes_since(&self, earlier: &Self) -> Option<Vec<Hex>> {
        let rows = usize::from(self.rows);
        let repainted =
            (0..self.terrain.len()).filter(|&at| Some(&self.terrain[at]) != earlier.terrain.get(at));
        let repainted = repainted.map(|at| Hex::new((at / rows) as u16 + 1, (at % rows) as u16 + 1));
        ((self.columns, self.rows) == (earlier.columns, earlier.rows))
            .then(|| repainted.chain(self.places.symmetric_difference(&earlier.places).copied()).collect())
    }

    /// Whether the painted ground is land at that point.
    pub fn is_land(&self, at: Point) -> bool {
        self.blend_at(at).land() > 0.5
    }

    pub fn paint(&self, frame: PictureFrame) -> GroundPicture {
        // Crags finer than a pixel would only be speckle.
        let roughness = (frame.scale / 22.0).min(1.0);
        let mut picture = GroundPicture::shaded(frame, |at| self.sample(at, roughness));
        let bounds = [frame.top_left - 0.3, frame.bottom_right() + 0.3];
        if frame.scale >= GRID_FROM {
            picture.draw(&self.grid(bounds, (0.9 / frame.scale).min(0.06)));
        }
        if frame.scale >= TREES_FROM {
            let trees =
                scatter(bounds, 0.2).filter_map(|(at, luck)| Some((at, self.tree_at(at, luck)?, luck)));
            picture.plant(trees, 0.25);
        }
        picture
    }

    /// Blends the four hexes nearest to the point, after moving it a little so that no edge is straight.
    fn blend_at(&self, at: Point) -> TerrainBlend {
        let at = at + drift(at * 0.62) * 0.2 + drift(at * 2.1) * 0.06;
        let mut shares = [0.0; 7];
        let mut total = 0.0;
        let first_column = (at.x / 1.5).floor() as i32;
        for column in [first_column, first_column + 1] {
            let drop = if column % 2 == 0 { 0.5 } else { 0.0 };
            let first_row = (at.y / HEX_HEIGHT - drop).floor() as i32;
            for row in [first_row, first_row + 1] {
                let away = at - Point::new(1.5 * column as f32, HEX_HEIGHT * (row as f32 + drop));
                let nearness = (1.0 - away.length_squared() / (REACH * REACH)).max(0.0);
                // The ground of the outermost hexes runs on to the frame.
                let column = column.clamp(1, self.columns.into()) as usize - 1;
                let row = row.clamp(1, self.rows.into()) as usize - 1;
                shares[self.terrain[column * usize::from(self.rows) + row] as usize] += nearness * nearness;
                total += nearness * nearness;
            }
        }
        TerrainBlend(shares.map(|share| share / total))
    }

    fn sample(&self, at: Point, roughness: f32) -> GroundSample {
        let blend = self.blend_at(at);
        let hills = blend.of(Terrain::Hills) + blend.of(Terrain::HillsAndWoods);
        let mountains = blend.of(Terrain::Mountains);
        let mut height = 0.0;
        if hills > 0.0 {
            height += hills * (0.2 + 0.12 * swell(at * 0.85) + 0.035 * roughness * swell(at * 2.2));
        }
        if mountains > 0.0 {
            let ridge = |frequency: f32| 1.0 - swell(at * frequency + 13.0).abs();
            let crags = 0.75 * ridge(0.36) + roughness * (0.24 * ridge(0.95) + 0.055 * ridge(2.5));
            height += mountains * (0.05 + crags);
        }
        let shades = |terrain| wash(terrain).shades();
        let [woods, forest] = blend.woods_and_forest().map(|share| ((share - 0.42) / 0.16).clamp(0.0, 1.0));
        let colour = shades(Terrain::Open)
            .lerp(shades(Terrain::Hills), hills)
            .lerp(shades(Terrain::Mountains), mountains)
            .lerp(shades(Terrain::Woods).lerp(shades(Terrain::HillsAndWoods), hills), woods)
            .lerp(shades(Terrain::Forest), forest);
        let mottling = Vec3::new(2.5, 3.0, 4.0) * swell(at * 0.4 + 40.0);
        GroundSample { colour: colour + mottling, height, land: blend.land() }
    }

    fn tree_at(&self, at: Point, luck: u32) -> Option<TreeKind> {
        let blend = self.blend_at(at);
        let [woods, forest] = blend.woods_and_forest();
        if woods < 0.55 || blend.land() < 0.7 {
            return None;
        }
        let hex = hex_at(at);
        if self.places.contains(&hex) && at.distance(centre(hex) + Point::Y * 0.15) < 0.58 {
            return None;
        }
        if forest > 0.55 {
            return (luck < 94).then_some(TreeKind::Fir);
        }
        // Woods grow in clumps, and thinly on hills, where the slopes must show between them.
        let chance = 50.0 + 75.0 * swell(at * 0.95 + 7.0) - 22.0 * blend.of(Terrain::HillsAndWoods);
        ((luck as f32) < chance.max(7.0)).then_some(TreeKind::Broadleaf)
    }

    /// Three sides of each hex within the bounds, and any that are on the map's edge.
    fn grid(&self, bounds: [Point; 2], width: f32) -> MapDrawingLayer {
        let mut grid = MapDrawingLayer::default();
        let [first, last] = bounds.map(hex_at);
        for column in first.column.saturating_sub(1).max(1)..=(last.column + 1).min(self.columns) {
            for row in first.row.saturating_sub(1).max(1)..=(last.row + 1).min(self.rows) {
                let hex = Hex::new(column, row);
                let corners = corners(hex);
                grid.line(&corners[..4], width, GRID);
                for side in
                    (3..6).filter(|&side| hex.neighbours()[side].index(self.columns, self.rows).is_none())
                {
                    grid.line([corners[side], corners[(side + 1) % 6]], width, GRID);
                }
            }
        }
        grid
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::map::MapDraft;

    #[test]
    fn the_middle_of_every_hex_shows_its_own_terrain() {
        let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut map = MapDraft::new("Test", 20, 20, |_| Terrain::Open).map();
        for hex in map.hexes() {
            map.set_terrain(hex, Terrain::ALL[dice.random_range(0..7)]);
        }
        let landscape = Landscape::of(&map);
        for hex in map.hexes() {
            for corner in corners(hex) {
                let share = landscape.blend_at(centre(hex).lerp(corner, 0.45)).of(map.terrain(hex));
                assert!(share > 0.5, "{hex:?} has only {share} of its terrain");
            }
        }
    }

    #[test]
    fn pictures_of_neighbouring_pieces_agree_where_they_overlap() {
        let terrain = |hex: Hex| Terrain::ALL[usize::from(hex.column * 3 + hex.row) % 7];
        let landscape = Landscape::of(&MapDraft::new("Test", 10, 10, terrain).map());
        let paint =
            |left| landscape.paint(PictureFrame::covering([Point::new(left, 3.0), Point::splat(9.0)], 32.0));
        let [wide, narrow] = [3.0, 6.0].map(paint);
        let rows = wide.rgba().chunks(192 * 4).zip(narrow.rgba().chunks(96 * 4));
        let bytes = rows.flat_map(|(wide, narrow)| wide[96 * 4..].iter().zip(narrow));
        let unlike = bytes.filter(|(a, b)| a.abs_diff(**b) > 8).count();
        assert!(unlike * 100 < narrow.rgba().len(), "{unlike} bytes differ");
    }
}
