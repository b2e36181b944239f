//! Looking over a Tiled file before the `tiled` crate reads it, since that trusts the sizes that it is told.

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

/// The layer or chunk whose cells come next.
#[derive(Default)]
struct Block {
    cells: usize,
    encoding: String,
    compression: String,
    /// The map keeps its cells in chunks, and its layers' sizes mean nothing.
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
    let mut block = Block::default();
    let mut open = Vec::new();
    let mut all_cells = 0;
    // The cells that the innermost open element has shown.
    let mut found = 0;
    reader.config_mut().expand_empty_elements = true;
    loop {
        let event = reader.read_event().map_err(|error| error.to_string());
        let mut step = |event: Event| {
            match event {
                Event::Start(tag) => {
                    let is_in_a_layer = open.last().is_some_and(|name| name == b"data" || name == b"chunk");
                    if is_in_a_layer && tag.name().as_ref() == b"tile" {
                        return Err(
                            "this layer is in XML; in Tiled, set the map's Tile Layer Format to CSV".into()
                        );
                    }
                    open.push(tag.name().as_ref().to_vec());
                    block.take_in(&tag)?;

                    found = 0;
                }
                Event::Text(text) if open.last().is_some_and(|name| name == b"data" || name == b"chunk") => {
                    found += block.count(text.trim_ascii())?;
                }
                Event::End(_) => {
                    let name = open.pop().unwrap_or_default();
                    let is_a_layers =
                        name == b"data" && !block.is_infinite && open.last().is_some_and(|it| it == b"layer");
                    if name == b"chunk" || is_a_layers {
                        all_cells += block.cells;
                        block.expect(found, is_a_layers)?;
                    }
                }
                _ => {}
            }
            match () {
                () if open.len() > DEEPEST => {
                    Err(format!("its elements may be nested at most {DEEPEST} deep"))
                }
                () if all_cells > MOST_CELLS => {
                    Err(format!("its layers may have at most {MOST_CELLS} cells in all"))
                }
                () => Ok(()),
            }
        };
        match event {
            Ok(Event::Eof) => return Ok(()),
            event => event.and_then(&mut step).map_err(|cause| {
                let read = &bytes[..(reader.buffer_position() as usize).min(bytes.len())];
                format!("line {}: {cause}", read.split(|&byte| byte == b'\n').count())
            })?,
        }
    }
}

impl Block {
    fn take_in(&mut self, tag: &BytesStart) -> Result<(), String> {
        let number = |name| attribute(tag, name).parse::<i64>().unwrap_or(0);
        match tag.name().as_ref() {
            b"data" => {
                (self.encoding, self.compression) =
                    (attribute(tag, "encoding"), attribute(tag, "compression"))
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

    /// It stops counting once there are too many.
    fn count(&self, text: &[u8]) -> Result<usize, String> {
        if text.is_empty() || self.encoding != "base64" {
            return Ok(text.split(|&byte| byte == b',').filter(|cell| !cell.is_empty()).count());
        }
        Ok(unpack(text, &self.compression, 4 * self.cells as u64 + 4)?.len() / 4)
    }

    fn expect(&self, found: usize, is_a_layer: bool) -> Result<(), String> {
        let what = if is_a_layer { "layer" } else { "chunk" };
        match found.cmp(&self.cells) {
            std::cmp::Ordering::Equal => Ok(()),
            std::cmp::Ordering::Less => {
                Err(format!("the {what} has only {found} of its {} cells", self.cells))
            }
            std::cmp::Ordering::Greater => Err(format!("the {what} has more than its {} cells", self.cells)),
        }
    }
}

/// The first `most` bytes of a layer in base64.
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
