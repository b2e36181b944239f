//! Rewriting a Tiled file into a form that the `tiled` crate reads correctly. Every tileset is given its
//! counts, and tiles lose the flag for a 120° turn, which the crate mistakes for part of the tile's number.

use quick_xml::events::{BytesStart, BytesText, Event};

use super::screening::{MOST_CELLS, attribute, csv_cells, unpack};

/// The top four bits of a tile's number say how it is flipped or turned.
const NUMBER_BITS: u32 = 0x0FFF_FFFF;

pub fn tidy(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let mut reader = quick_xml::Reader::from_reader(bytes);
    let mut writer = quick_xml::Writer::new(Vec::new());
    // The encoding and compression of the `data` element that is open.
    let mut data = None;
    let mut room = 4 * MOST_CELLS as u64;
    loop {
        let event = match reader.read_event().map_err(|error| error.to_string())? {
            Event::Eof => return Ok(writer.into_inner()),
            Event::Start(tag)
                if tag.name().as_ref() == b"data" && !attribute(&tag, "encoding").is_empty() =>
            {
                data = Some((attribute(&tag, "encoding"), attribute(&tag, "compression")));
                Event::Start(BytesStart::new("data").with_attributes([("encoding", "csv")]))
            }
            Event::Start(tag) => Event::Start(tidy_tag(tag)),
            Event::Empty(tag) => Event::Empty(tidy_tag(tag)),
            Event::Text(text) if !text.trim_ascii().is_empty() => match &data {
                Some((encoding, compression)) => Event::Text(
                    BytesText::new(&cells(text.trim_ascii(), encoding, compression, &mut room)?).into_owned(),
                ),
                None => Event::Text(text),
            },
            Event::End(tag) => {
                if tag.name().as_ref() == b"data" {
                    data = None;
                }
                Event::End(tag)
            }
            other => other,
        };
        writer.write_event(event).map_err(|error| error.to_string())?;
    }
}

fn tidy_tag(tag: BytesStart) -> BytesStart {
    match tag.name().as_ref() {
        b"tileset" if attribute(&tag, "source").is_empty() => with_counts(tag),
        b"object" => with_a_plain_number(tag),
        _ => tag,
    }
}

/// Adds any missing `tilecount` and `columns` to a tileset. Older versions of Tiled omit them, and the
/// `tiled` crate requires them, though this game does not use their values.
fn with_counts(mut tileset: BytesStart) -> BytesStart {
    for name in ["tilecount", "columns"] {
        if attribute(&tileset, name).is_empty() {
            tileset.push_attribute((name, "0"));
        }
    }
    tileset
}

fn with_a_plain_number(object: BytesStart) -> BytesStart {
    let Ok(number) = attribute(&object, "gid").parse::<u32>() else { return object };
    let others = object.attributes().flatten().filter(|it| it.key.as_ref() != b"gid");
    BytesStart::new("object")
        .with_attributes(others)
        .with_attributes([("gid", &*(number & NUMBER_BITS).to_string())])
}

/// Rewrites a layer's cells as CSV, without the flags that flip or turn tiles. `room` is how many more bytes
/// the file may unpack to.
fn cells(text: &[u8], encoding: &str, compression: &str, room: &mut u64) -> Result<String, String> {
    let numbers: Vec<u32> = if encoding == "base64" {
        let bytes = unpack(text, compression, *room)?;
        *room -= bytes.len() as u64;
        bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
    } else {
        let number = |cell: &str| cell.parse().map_err(|_| format!("\"{cell}\" is not a tile's number"));
        csv_cells(&String::from_utf8_lossy(text)).map(number).collect::<Result<_, _>>()?
    };
    Ok(numbers.iter().map(|number| (number & NUMBER_BITS).to_string()).collect::<Vec<_>>().join(","))
}
