//! Telling files apart by their first bytes, so that one kind of file is never written over another.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::reading::decode;

pub const GZIP_MARK: [u8; 2] = [0x1F, 0x8B];
/// How many of its first bytes a file is judged by.
const BYTES_JUDGED: usize = 1024;

/// What a file holds, judged by its first bytes: a save, a pack, a printout, a workbook or something else.
#[derive(Clone, Copy, PartialEq)]
pub enum DetectedFileKind {
    Save,
    /// A scenario and its map in one file.
    Pack,
    /// A PDF, a PNG or an SVG.
    Printout,
    Workbook,
    Other,
}

impl DetectedFileKind {
    pub fn of(bytes: &[u8]) -> Self {
        let bytes = &bytes[..bytes.len().min(BYTES_JUDGED)];
        let begins = |marks: &[&[u8]]| marks.iter().any(|mark| bytes.starts_with(mark));
        let is_xml_of_an_svg = begins(&[b"<?xml"]) && bytes.windows(4).any(|part| part == b"<svg");
        if begins(&[&GZIP_MARK, b"{"]) {
            Self::Save
        } else if begins(&[b"%PDF", b"\x89PNG", b"<svg"]) || is_xml_of_an_svg {
            Self::Printout
        } else if begins(&[b"PK\x03\x04"]) {
            Self::Workbook
        } else if begins_a_pack(&decode(bytes)) {
            Self::Pack
        } else {
            Self::Other
        }
    }

    /// The kind of the file at `path`, or `None` if the file is empty or cannot be read.
    pub fn of_file(path: &Path) -> Option<Self> {
        let mut start = Vec::new();
        File::open(path).ok()?.take(BYTES_JUDGED as u64).read_to_end(&mut start).ok()?;
        (!start.is_empty()).then(|| Self::of(&start))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Save => "a saved campaign",
            Self::Pack => "a scenario packed with its map",
            Self::Printout => "a picture or a PDF",
            Self::Workbook => "a workbook",
            Self::Other => "another kind of file",
        }
    }
}

fn begins_a_pack(text: &str) -> bool {
    let first_line = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("//"));
    first_line.is_some_and(|line| line.starts_with("PackedScenario("))
}
