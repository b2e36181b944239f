//! Reading a hexagonal Tiled map, in any of Tiled's four hex layouts. A map of hexes with pointed tops is
//! turned through 90°.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

use glam::{IVec2, Vec2};
use tiled::{ChunkData, LayerType, PropertyValue, StaggerAxis, StaggerIndex, TileLayer};

use super::{objects, screening, tidying};
use crate::files::{self, Problem, names};
use crate::map::corner::{self, distance_squared};
use crate::map::file::{LONGEST_SIDE, MOST_PLACES};
use crate::map::hex::COLUMN_WIDTH;
use crate::map::{FortressClass, Hex, HexCorner, Hexside, MapDraft, River, Terrain};

const LARGEST_MB: u64 = 16;
const MOST_FILES: usize = 64;
/// The greatest total length of an imported map's roads and rivers, in hexes.
const MOST_LENGTH: u32 = 200_000;

/// Identifies one kind of tile: the name of its tileset, and its number within that tileset.
pub type TilesetAndTileNumber = (String, u32);

/// A map read from a Tiled file, waiting for the user to say what terrain any unrecognised tiles stand for.
#[derive(Clone)]
pub struct TiledImport {
    draft: MapDraft,
    /// The tiles whose terrain is not known, each with the hexes that it covers.
    pub unknown: BTreeMap<TilesetAndTileNumber, Vec<Hex>>,
    /// The total length of the roads and rivers read so far, in hexes.
    length: u32,
}

/// Converts the cell and pixel coordinates of one Tiled map to this game's hexes.
struct TiledGrid {
    /// True if the Tiled map's hexes have pointed tops, so that its rows become our columns.
    is_turned: bool,
    /// What to add to the result of `upright` to get a hex's column and row.
    shift: [i32; 2],
    columns: u16,
    rows: u16,
    /// The distance between the centres of adjacent columns, in pixels.
    column_pitch: f64,
    /// The distance between the centres of adjacent rows, in pixels.
    row_pitch: f64,
    /// Half a tile's width across a column, in pixels.
    half_tile: f64,
}

impl TiledGrid {
    /// Fits our grid to the cells of a Tiled map that have tiles.
    fn fitted(map: &tiled::Map, cells: &TilesByCell) -> Result<Self, String> {
        let is_turned = map.stagger_axis == StaggerAxis::Y;
        let span = |axis: usize| {
            let places = || cells.keys().map(|&cell| i64::from(Self::upright(is_turned, cell)[axis]));
            places().min().zip(places().max()).ok_or("it has no tiles")
        };
        let (first_line, last_line) = span(0)?;
        let (first, last) = span(1)?;
        // The lines that Tiled staggers must become our even columns, which may need a column of sea before them.
        let starts_staggered = (first_line.rem_euclid(2) == 1) == (map.stagger_index == StaggerIndex::Odd);
        let first_column = if starts_staggered { 2 } else { 1 };
        let shift = [first_column - first_line, 1 - first];
        let [columns, rows] = [last_line + shift[0], last + shift[1]]
            .map(|side| u16::try_from(side).ok().filter(|side| usize::from(*side) <= LONGEST_SIDE));
        let (columns, rows) =
            columns.zip(rows).ok_or(format!("a map has from 1 to {LONGEST_SIDE} hexes each way"))?;
        let [across, along] =
            if is_turned { [map.tile_height, map.tile_width] } else { [map.tile_width, map.tile_height] }
                .map(f64::from);
        let side = map.hex_side_length.map_or(across / 2.0, f64::from);
        Ok(Self {
            is_turned,
            shift: shift.map(|shift| shift as i32),
            columns,
            rows,
            column_pitch: across.midpoint(side).max(1.0),
            row_pitch: along.max(1.0),
            half_tile: across / 2.0,
        })
    }

    /// A cell's column and row, once the map is turned so that its staggered lines of cells are columns.
    fn upright(is_turned: bool, (x, y): (i32, i32)) -> [i32; 2] {
        if is_turned { [-y, x] } else { [x, y] }
    }

    fn hex(&self, cell: (i32, i32)) -> Hex {
        let [line, along] = Self::upright(self.is_turned, cell);
        Hex::new((line + self.shift[0]) as u16, (along + self.shift[1]) as u16)
    }

    fn point(&self, x: f32, y: f32) -> [f64; 2] {
        let [across, along] = if self.is_turned { [y, x] } else { [x, y] }.map(f64::from);
        let line = (across - self.half_tile) / self.column_pitch * if self.is_turned { -1.0 } else { 1.0 };
        [
            (line + f64::from(self.shift[0])) * COLUMN_WIDTH,
            along / self.row_pitch - 0.5 + f64::from(self.shift[1]),
        ]
    }
}

fn text_property(properties: &tiled::Properties, name: &str) -> Option<String> {
    if let PropertyValue::StringValue(text) = properties.get(name)? { Some(text.clone()) } else { None }
}

/// The visible layers, with groups flattened. Each layer comes with its total offset: `offset`, plus its
/// groups' offsets, plus its own.
fn layers<'m>(from: impl Iterator<Item = tiled::Layer<'m>>, offset: Vec2) -> Vec<(LayerType<'m>, Vec2)> {
    let open = |layer: tiled::Layer<'m>| {
        let offset = offset + Vec2::new(layer.offset_x, layer.offset_y);
        match layer.layer_type() {
            LayerType::Group(group) => layers(group.layers(), offset),
            other => vec![(other, offset)],
        }
    };
    from.filter(|layer| layer.visible).flat_map(open).collect()
}

/// Loads a Tiled map and the files that it names, checking and tidying each file first.
fn load(path: &Path) -> Result<tiled::Map, Problem> {
    let files_read = std::cell::Cell::new(0);
    let read = |path: &Path| {
        files_read.update(|count| count + 1);
        let bytes = files::read_bytes(path, LARGEST_MB).map_err(|problem| problem.cause)?;
        screening::screen(&bytes)?;
        let bytes = tidying::tidy(&bytes)?;
        // A Tiled template may name itself, which would otherwise be read for ever.
        if files_read.get() > MOST_FILES {
            return Err(format!("a map may draw on at most {MOST_FILES} files"));
        }
        Ok(Cursor::new(bytes))
    };
    let reader = |path: &Path| read(path).map_err(std::io::Error::other);
    tiled::Loader::with_reader(reader).load_tmx_map(path).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { path, err } => Problem::new(path.display(), err),
        error => Problem::new(path.display(), error),
    })
}

/// The tile in each cell of a Tiled map, keyed by the cell's x and y.
type TilesByCell<'m> = BTreeMap<(i32, i32), tiled::LayerTile<'m>>;

/// The tile that shows in each cell, which is the one on the highest layer.
fn topmost_tiles<'m>(layers: &[(LayerType<'m>, Vec2)]) -> TilesByCell<'m> {
    const CHUNK: IVec2 = IVec2::new(ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
    let mut cells = BTreeMap::new();
    for (layer, _) in layers {
        let LayerType::Tiles(layer) = layer else { continue };
        let blocks: Vec<_> = match layer {
            TileLayer::Finite(layer) => {
                vec![(IVec2::ZERO, IVec2::new(layer.width() as i32, layer.height() as i32))]
            }
            TileLayer::Infinite(layer) => {
                layer.chunks().map(|(at, _)| (IVec2::from(at) * CHUNK, CHUNK)).collect()
            }
        };
        for (corner, size) in blocks {
            for x in corner.x..corner.x + size.x {
                cells.extend(
                    (corner.y..corner.y + size.y).filter_map(|y| Some(((x, y), layer.get_tile(x, y)?))),
                );
            }
        }
    }
    cells
}

/// The terrain that a tile names in its `terrain` property, or else in its class.
fn terrain_of(tile: &tiled::LayerTile) -> Option<Terrain> {
    let tile = tile.get_tile()?;
    let from_property = text_property(&tile.properties, "terrain").and_then(|word| word.parse().ok());
    from_property.or_else(|| tile.user_type.parse().ok())
}

impl TiledImport {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let refused = |cause: String| Problem::new(path.display(), cause);
        let map = load(path)?;
        if map.orientation != tiled::Orientation::Hexagonal {
            return Err(refused("only a hexagonal map can be imported".into()).at("`orientation`"));
        }
        let all = layers(map.layers(), Vec2::ZERO);
        let cells = topmost_tiles(&all);
        let grid = TiledGrid::fitted(&map, &cells).map_err(refused)?;
        let name = text_property(&map.properties, "name")
            .unwrap_or(path.file_stem().unwrap_or_default().to_string_lossy().into());
        let mut import = Self {
            draft: MapDraft::new(&name, grid.columns, grid.rows, |_| Terrain::Sea),
            unknown: BTreeMap::new(),
            length: 0,
        };
        let notes = text_property(&map.properties, "notes").unwrap_or_default();
        import.draft.notes = files::SourceFile::new("", notes).opening_comments();
        for (&cell, tile) in &cells {
            let hex = grid.hex(cell);
            match terrain_of(tile) {
                Some(terrain) => import.draft.set(hex, terrain),
                None => {
                    import.unknown.entry((tile.get_tileset().name.clone(), tile.id())).or_default().push(hex)
                }
            }
        }
        // Objects are placed relative to the first tile layer, which may itself have an offset.
        let ground =
            all.iter().find(|(layer, _)| matches!(layer, LayerType::Tiles(_))).map_or(Vec2::ZERO, |it| it.1);
        for (layer, offset) in &all {
            let LayerType::Objects(layer) = layer else { continue };
            for object in layer.objects().filter(|object| object.visible) {
                import
                    .add(&object, *offset - ground, &grid)
                    .map_err(|cause| refused(cause).at(format_args!("object {}", object.id())))?;
            }
        }
        Ok(import)
    }

    /// Adds one Tiled object to the map as a river, road, bridge, place or painted hex. An object of any
    /// other class is ignored.
    fn add(&mut self, object: &tiled::Object, offset: Vec2, grid: &TiledGrid) -> Result<(), String> {
        let draft = &mut self.draft;
        let class = names::fold(&objects::class(object));
        let is_a_river = ["river", "dryriver"].contains(&&*class);
        let pixels = objects::points(object, is_a_river || class == "road");
        let points: Vec<_> =
            pixels.into_iter().map(|at| grid.point(at.x + offset.x, at.y + offset.y)).collect();
        let hexes: Vec<_> = points.iter().map(|&point| Hex::nearest(point)).collect();
        let is_ours = is_a_river
            || ["road", "bridge", "town", "province", "seaname"].contains(&&*class)
            || class.starts_with("fortress");
        let Some((&point, &hex)) = points.first().zip(hexes.first()).filter(|_| is_ours) else {
            return Ok(());
        };
        if !hexes.iter().all(|&hex| {
            draft.contains(hex) || (is_a_river && hex.neighbours().iter().any(|&next| draft.contains(next)))
        }) {
            return Err(format!("the {} is off the map", objects::class(object)));
        }
        self.length = hexes
            .windows(2)
            .fold(self.length, |length, pair| length.saturating_add(pair[0].distance(pair[1])));
        if self.length > MOST_LENGTH {
            return Err(format!("roads and rivers may run for at most {MOST_LENGTH} hexes in all"));
        }
        match &*class {
            _ if is_a_river => {
                let mut chain = Vec::new();
                for &point in &points {
                    corner::lead(&mut chain, HexCorner::nearest(point));
                }
                let sides = chain.windows(2).filter_map(|pair| pair[0].side_to(pair[1]));
                let course =
                    sides.filter(|side| side.hexes().iter().all(|&hex| draft.contains(hex))).collect();
                draft.rivers.push(River {
                    name: object.name.as_str().into(),
                    course,
                    ends_dry: class == "dryriver",
                });
            }
            "road" => draft.roads.push(
                [hex]
                    .into_iter()
                    .chain(hexes.windows(2).flat_map(|pair| pair[0].line_to(pair[1]).skip(1)))
                    .collect(),
            ),
            "bridge" => {
                let far = hex.neighbours().into_iter().filter(|&next| draft.contains(next)).min_by(|a, b| {
                    distance_squared(a.point(), point).total_cmp(&distance_squared(b.point(), point))
                });
                draft.bridges.extend(far.and_then(|far| Hexside::between(hex, far)));
            }
            "seaname" => draft.seas.push(crate::map::SeaName { name: object.name.as_str().into(), hex }),
            "province" => draft.provinces.extend(draft.site_named(&object.name).map(|seat| (hex, seat.hex))),
            _ if draft.sites.len() >= MOST_PLACES => {
                return Err(format!("a map may have at most {MOST_PLACES} fortresses and towns"));
            }
            _ => {
                let numbered =
                    FortressClass::ALL.iter().copied().find(|it| class.ends_with(&it.number().to_string()));
                let class =
                    if class == "town" { None } else { Some(numbered.unwrap_or(FortressClass::Third)) };
                draft.sites.push(crate::map::DraftPlace { name: object.name.as_str().into(), hex, class });
            }
        }
        Ok(())
    }

    /// Completes the map. `answer` is given each unrecognised tile and the number of hexes that it covers,
    /// and says what terrain the tile is.
    pub fn finish(mut self, mut answer: impl FnMut(&TilesetAndTileNumber, usize) -> Terrain) -> MapDraft {
        for (tile, hexes) in &self.unknown {
            let terrain = answer(tile, hexes.len());
            for &hex in hexes {
                self.draft.set(hex, terrain);
            }
        }
        self.draft
    }
}
