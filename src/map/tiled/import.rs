//! Any hexagonal Tiled map, in any of its four layouts. One with pointed tops is turned a quarter round.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

use glam::Vec2;
use tiled::{ChunkData, LayerType, PropertyValue, StaggerAxis, StaggerIndex, TileLayer};

use super::objects;
use crate::files::{self, Problem, words};
use crate::map::corner::{self, gap};
use crate::map::file::{LONGEST_SIDE, MOST_PLACES};
use crate::map::hex::COLUMN_WIDTH;
use crate::map::{Corner, Draft, FortressClass, Hex, Hexside, River, Terrain};

const LARGEST_MB: u64 = 16;
const MOST_FILES: usize = 64;
/// Of all its roads and rivers, in hexes.
const MOST_LENGTH: u32 = 200_000;

/// Its tileset's name, and its number there.
pub type TileName = (String, u32);

/// A map that has been read, but for the tiles that do not say what terrain they are.
#[derive(Clone)]
pub struct Import {
    draft: Draft,
    /// Each with the hexes that it covers.
    pub unknown: BTreeMap<TileName, Vec<Hex>>,
    length: u32,
}

/// Between Tiled's cells and pixels, and our hexes.
struct Layout {
    is_turned: bool,
    /// What is added to a cell's line and its place in that line.
    shift: [i32; 2],
    /// From line to line and along one, in pixels, and half a tile across the lines.
    pitch: [f64; 3],
}

impl Layout {
    /// The staggered lines become columns.
    fn lines(is_turned: bool, (x, y): (i32, i32)) -> [i32; 2] {
        if is_turned { [-y, x] } else { [x, y] }
    }

    fn hex(&self, cell: (i32, i32)) -> Hex {
        let [line, along] = Self::lines(self.is_turned, cell);
        Hex::new((line + self.shift[0]) as u16, (along + self.shift[1]) as u16)
    }

    fn point(&self, x: f32, y: f32) -> [f64; 2] {
        let [across, along] = if self.is_turned { [y, x] } else { [x, y] }.map(f64::from);
        let line = (across - self.pitch[2]) / self.pitch[0] * if self.is_turned { -1.0 } else { 1.0 };
        [
            (line + f64::from(self.shift[0])) * COLUMN_WIDTH,
            along / self.pitch[1] - 0.5 + f64::from(self.shift[1]),
        ]
    }
}

fn text(properties: &tiled::Properties, name: &str) -> Option<String> {
    if let PropertyValue::StringValue(text) = properties.get(name)? { Some(text.clone()) } else { None }
}

/// Those that Tiled shows, each with its own offset and its groups' added to `offset`.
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

impl Import {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let refused = |cause: String| Problem::new(path.display(), cause);
        let files_read = std::cell::Cell::new(0);
        let reader = |path: &Path| {
            files_read.update(|count| count + 1);
            let bytes =
                files::read_bytes(path, LARGEST_MB).map_err(|problem| problem.cause).and_then(|bytes| {
                    super::screening::screen(&bytes)?;
                    let bytes = super::tidying::tidy(&bytes)?;
                    // A template may name itself.
                    (files_read.get() <= MOST_FILES)
                        .then_some(bytes)
                        .ok_or(format!("a map may draw on at most {MOST_FILES} files"))
                });
            bytes.map(Cursor::new).map_err(std::io::Error::other)
        };
        let map = tiled::Loader::with_reader(reader).load_tmx_map(path).map_err(|error| match error {
            tiled::Error::ResourceLoadingError { path, err } => Problem::new(path.display(), err),
            error => refused(error.to_string()),
        })?;
        if map.orientation != tiled::Orientation::Hexagonal {
            return Err(refused("only a hexagonal map can be imported".into()).at("`orientation`"));
        }
        let too_large = || refused(format!("a map has from 1 to {LONGEST_SIDE} hexes each way"));
        let all = layers(map.layers(), Vec2::ZERO);
        let mut cells = BTreeMap::new();
        for layer in all
            .iter()
            .filter_map(|(layer, _)| if let LayerType::Tiles(tiles) = layer { Some(tiles) } else { None })
        {
            let blocks: Vec<_> = match layer {
                TileLayer::Finite(layer) => vec![(0, 0, layer.width(), layer.height())],
                TileLayer::Infinite(layer) => layer
                    .chunks()
                    .map(|((x, y), _)| {
                        (
                            x * ChunkData::WIDTH as i32,
                            y * ChunkData::HEIGHT as i32,
                            ChunkData::WIDTH,
                            ChunkData::HEIGHT,
                        )
                    })
                    .collect(),
            };
            for (left, top, width, height) in blocks {
                let block =
                    (left..left + width as i32).flat_map(|x| (top..top + height as i32).map(move |y| (x, y)));
                cells.extend(block.filter_map(|(x, y)| Some(((x, y), layer.get_tile(x, y)?))));
            }
        }

        let is_turned = map.stagger_axis == StaggerAxis::Y;
        let span = |axis: usize| {
            let places = || cells.keys().map(|&cell| i64::from(Layout::lines(is_turned, cell)[axis]));
            places().min().zip(places().max()).ok_or(refused("it has no tiles".into()))
        };
        let (first_line, last_line) = span(0)?;
        let (first, last) = span(1)?;
        // The lines that Tiled shifts must be our even columns, which may take a column of sea before the first.
        let is_shifted = (first_line.rem_euclid(2) == 1) == (map.stagger_index == StaggerIndex::Odd);
        let shift = [1 + i64::from(is_shifted) - first_line, 1 - first];
        let [columns, rows] = [last_line + shift[0], last + shift[1]]
            .map(|side| u16::try_from(side).ok().filter(|side| usize::from(*side) <= LONGEST_SIDE));
        let (columns, rows) = columns.zip(rows).ok_or_else(too_large)?;
        let [across, along] =
            if is_turned { [map.tile_height, map.tile_width] } else { [map.tile_width, map.tile_height] }
                .map(f64::from);
        let side = map.hex_side_length.map_or(across / 2.0, f64::from);
        let layout = Layout {
            is_turned,
            shift: shift.map(|shift| shift as i32),
            pitch: [across.midpoint(side).max(1.0), along.max(1.0), across / 2.0],
        };

        let name = text(&map.properties, "name")
            .unwrap_or(path.file_stem().unwrap_or_default().to_string_lossy().into());
        let mut import = Self {
            draft: Draft::new(&name, columns, rows, |_| Terrain::Sea),
            unknown: BTreeMap::new(),
            length: 0,
        };
        import.draft.notes =
            files::Source::new("", text(&map.properties, "notes").unwrap_or_default()).opening_comments();
        for (&cell, tile) in &cells {
            let said = tile
                .get_tile()
                .into_iter()
                .flat_map(|tile| [text(&tile.properties, "terrain"), Some(tile.user_type.clone())])
                .flatten();
            match said.filter_map(|word| word.parse().ok()).next() {
                Some(terrain) => import.draft.set(layout.hex(cell), terrain),
                None => import
                    .unknown
                    .entry((tile.get_tileset().name.clone(), tile.id()))
                    .or_default()
                    .push(layout.hex(cell)),
            }
        }
        // The hexes are where the ground is drawn, which may itself be moved.
        let ground =
            all.iter().find(|(layer, _)| matches!(layer, LayerType::Tiles(_))).map_or(Vec2::ZERO, |it| it.1);
        for (layer, offset) in &all {
            let LayerType::Objects(layer) = layer else { continue };
            for object in layer.objects().filter(|object| object.visible) {
                import
                    .add(&object, *offset - ground, &layout)
                    .map_err(|cause| refused(cause).at(format_args!("object {}", object.id())))?;
            }
        }
        Ok(import)
    }

    /// An object of any class but ours is left out.
    fn add(&mut self, object: &tiled::Object, offset: Vec2, layout: &Layout) -> Result<(), String> {
        let draft = &mut self.draft;
        let class = words::fold(&objects::class(object));
        let pixels = objects::points(object, ["river", "road"].contains(&&*class));
        let points: Vec<_> =
            pixels.into_iter().map(|at| layout.point(at.x + offset.x, at.y + offset.y)).collect();
        let hexes: Vec<_> = points.iter().map(|&point| Hex::nearest(point)).collect();
        let is_ours = ["river", "road", "bridge", "town", "province"].contains(&&*class)
            || class.starts_with("fortress");
        let Some((&point, &hex)) = points.first().zip(hexes.first()).filter(|_| is_ours) else {
            return Ok(());
        };
        if !hexes.iter().all(|&hex| {
            draft.contains(hex)
                || (class == "river" && hex.neighbours().iter().any(|&next| draft.contains(next)))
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
            "river" => {
                let mut chain = Vec::new();
                points.iter().for_each(|&point| corner::lead(&mut chain, Corner::nearest(point)));
                let sides = chain.windows(2).filter_map(|pair| pair[0].side_to(pair[1]));
                let course =
                    sides.filter(|side| side.hexes().iter().all(|&hex| draft.contains(hex))).collect();
                draft.rivers.push(River { name: object.name.as_str().into(), course });
            }
            "road" => draft.roads.push(
                [hex]
                    .into_iter()
                    .chain(hexes.windows(2).flat_map(|pair| pair[0].line_to(pair[1]).skip(1)))
                    .collect(),
            ),
            "bridge" => {
                let far = hex
                    .neighbours()
                    .into_iter()
                    .filter(|&next| draft.contains(next))
                    .min_by(|a, b| gap(a.point(), point).total_cmp(&gap(b.point(), point)));
                draft.bridges.extend(far.and_then(|far| Hexside::between(hex, far)));
            }
            "province" => draft.provinces.extend(draft.site_named(&object.name).map(|seat| (hex, seat.hex))),
            _ if draft.sites.len() >= MOST_PLACES => {
                return Err(format!("a map may have at most {MOST_PLACES} fortresses and towns"));
            }
            _ => {
                let numbered =
                    FortressClass::ALL.iter().copied().find(|it| class.ends_with(&it.number().to_string()));
                let class = numbered.or((class != "town").then_some(FortressClass::Third));
                draft.sites.push(crate::map::Site { name: object.name.as_str().into(), hex, class });
            }
        }
        Ok(())
    }

    /// `answer` says what each unknown tile is.
    pub fn finish(mut self, mut answer: impl FnMut(&TileName, usize) -> Terrain) -> Draft {
        for (tile, hexes) in &self.unknown {
            let terrain = answer(tile, hexes.len());
            hexes.iter().for_each(|&hex| self.draft.set(hex, terrain));
        }
        self.draft
    }
}
