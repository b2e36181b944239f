//! Checking the sizes in a Tiled file before the `tiled` crate reads it, since that crate trusts any size
//! that a file claims.

use std::io::Read;

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use quick_xml::events::{BytesStart, Event};

use crate::map::file::LONGEST_SIDE;

const DEEPEST: usize = 32;
pub const MOST_CELLS: usize = 16 * LONGEST_SIDE * LONGEST_SIDE;
const MOST_TILES: i64 = 65_536;
const LARGEST_TILE: i64 = 10_000;
const FARTHEST_CHUNK: i64 = 100_000;
const ONLY_CELLS: &str = "a layer's data may hold nothing but its cells";

/// What the size check knows at one point in its pass through a Tiled file's XML.
#[derive(Default)]
struct TiledXmlSizeChecker {
    /// The names of the XML elements that are open, the outermost first.
    open: Vec<Vec<u8>>,
    /// How many cells the current layer or chunk says that it has.
    cells: usize,
    /// How many cells have been counted in the innermost open element.
    cells_found: usize,
    /// The number of cells in all the layers and chunks finished so far.
    cells_in_all: usize,
    encoding: String,
    compression: String,
    /// True if the map keeps its cells in chunks, in which case its layers' sizes mean nothing.
    is_infinite: bool,
}

pub fn attribute(tag: &BytesStart, name: &str) -> String {
    let value = tag.try_get_attribute(name).ok().flatten();
    value.map(|it| String::from_utf8_lossy(&it.value).into_owned()).unwrap_or_default()
}

pub fn screen(bytes: &[u8]) -> Result<(), String> {
    if bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii_start().starts_with(b"{") {
        return Err("this is JSON; in Tiled, save a map as .tmx and a tileset as .tsx".into());
    }
    let mut reader = quick_xml::Reader::from_reader(bytes);
    reader.config_mut().expand_empty_elements = true;
    let mut checker = TiledXmlSizeChecker::default();
    loop {
        let checked = match reader.read_event() {
            Ok(Event::Eof) => return Ok(()),
            Ok(event) => checker.check(event),
            Err(error) => Err(error.to_string()),
        };
        if let Err(cause) = checked {
            let read = &bytes[..(reader.buffer_position() as usize).min(bytes.len())];
            return Err(format!("line {}: {cause}", read.split(|&byte| byte == b'\n').count()));
        }
    }
}

impl TiledXmlSizeChecker {
    fn check(&mut self, event: Event) -> Result<(), String> {
        let is_among_cells = self.is_directly_in(b"data") || self.is_directly_in(b"chunk");
        match event {
            Event::Start(tag) if is_among_cells && tag.name().as_ref() == b"tile" => {
                return Err("this layer is in XML; in Tiled, set the map's Tile Layer Format to CSV".into());
            }
            // The `tiled` crate reads the cells only up to the first thing that interrupts them.
            Event::Start(tag) if is_among_cells && !(self.is_infinite && tag.name().as_ref() == b"chunk") => {
                return Err(ONLY_CELLS.into());
            }
            Event::Comment(_)
            | Event::CData(_)
            | Event::PI(_)
            | Event::GeneralRef(_)
            | Event::Decl(_)
            | Event::DocType(_)
                if is_among_cells =>
            {
                return Err(ONLY_CELLS.into());
            }
            Event::Start(tag) => {
                self.open.push(tag.name().as_ref().to_vec());
                self.read_sizes(&tag)?;
                self.cells_found = 0;
            }
            Event::Text(text) if is_among_cells => self.cells_found += self.count(text.trim_ascii())?,
            Event::End(_) => {
                let name = self.open.pop().unwrap_or_default();
                let ends_a_layer = name == b"data" && !self.is_infinite && self.is_directly_in(b"layer");
                if name == b"chunk" || ends_a_layer {
                    self.cells_in_all += self.cells;
                    self.check_cell_count(if ends_a_layer { "layer" } else { "chunk" })?;
                }
            }
            _ => {}
        }
        if self.open.len() > DEEPEST {
            Err(format!("its elements may be nested at most {DEEPEST} deep"))
        } else if self.cells_in_all > MOST_CELLS {
            Err(format!("its layers may have at most {MOST_CELLS} cells in all"))
        } else {
            Ok(())
        }
    }

    fn is_directly_in(&self, element: &[u8]) -> bool {
        self.open.last().is_some_and(|name| name == element)
    }

    fn read_sizes(&mut self, tag: &BytesStart) -> Result<(), String> {
        let number = |name| attribute(tag, name).parse::<i64>().unwrap_or(0);
        match tag.name().as_ref() {
            b"data" => {
                self.encoding = attribute(tag, "encoding");
                self.compression = attribute(tag, "compression");
            }
            b"tileset" if number("tilecount") > MOST_TILES => {
                return Err(format!("a tileset may have at most {MOST_TILES} tiles"));
            }
            b"tileset" | b"map"
                if ["tilewidth", "tileheight", "spacing", "margin"]
                    .iter()
                    .any(|name| number(name) > LARGEST_TILE) =>
            {
                return Err(format!("a tile may be at most {LARGEST_TILE} pixels each way"));
            }
            b"map" => self.is_infinite = number("infinite") == 1,
            b"layer" if self.is_infinite => {}
            b"layer" | b"chunk" => {
                let sides = [number("width"), number("height")];
                let is_far = [number("x"), number("y")].iter().any(|at| at.saturating_abs() > FARTHEST_CHUNK);
                if is_far || sides.iter().any(|side| !(0..=LONGEST_SIDE as i64).contains(side)) {
                    return Err(format!("a map has from 1 to {LONGEST_SIDE} hexes each way"));
                }
                self.cells = (sides[0] * sides[1]) as usize;
            }
            _ => {}
        }
        Ok(())
    }

    /// Counts the cells in a layer's text. Compressed data is unpacked only far enough to show that there are
    /// too many cells.
    fn count(&self, text: &[u8]) -> Result<usize, String> {
        if text.is_empty() || self.encoding != "base64" {
            return Ok(csv_cells(&String::from_utf8_lossy(text)).count());
        }
        Ok(unpack(text, &self.compression, 4 * self.cells as u64 + 4)?.len() / 4)
    }

    fn check_cell_count(&self, what: &str) -> Result<(), String> {
        let found = self.cells_found;
        match found.cmp(&self.cells) {
            std::cmp::Ordering::Equal => Ok(()),
            std::cmp::Ordering::Less => {
                Err(format!("the {what} has only {found} of its {} cells", self.cells))
            }
            std::cmp::Ordering::Greater => Err(format!("the {what} has more than its {} cells", self.cells)),
        }
    }
}

/// The cells of a layer that is stored as CSV. A blank between two commas is not a cell.
pub fn csv_cells(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(|cell| !cell.is_empty())
}

/// Decodes and decompresses a layer that is stored as base64, and returns no more than `most` bytes of it.
pub fn unpack(text: &[u8], compression: &str, most: u64) -> Result<Vec<u8>, String> {
    let packed = base64::engine::general_purpose::STANDARD.decode(text).map_err(|error| error.to_string())?;
    let stream: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        other => return Err(format!("{other} compression cannot be read; save the map as CSV")),
    };
    let mut bytes = Vec::new();
    stream.take(most).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}
