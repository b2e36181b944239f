//! A save is gzipped JSON: a format number, the rule book's name and that book's state.

use std::io::Read;
use std::path::Path;

use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use serde::{Deserialize, Serialize};

use super::RuleBook;
use crate::files::{self, DetectedFileKind, GZIP_MARK, Problem, Problems, TrackedFile};

const FORMAT: u32 = 4;
const LARGEST_MB: u64 = 128;

/// The outermost object of a save's JSON.
#[derive(Serialize, Deserialize)]
struct SaveEnvelope<State> {
    format: u32,
    rules: String,
    state: State,
}

/// A closure that holds a copy of a campaign and turns it into a save's bytes, so the slow work can be deferred.
pub type SaveEncoder = Box<dyn FnOnce() -> Vec<u8> + Send>;

pub fn encoder<Book: RuleBook>(game: &Book) -> SaveEncoder {
    let envelope = SaveEnvelope { format: FORMAT, rules: Book::NAME.to_owned(), state: game.state() };
    Box::new(move || {
        let json = serde_json::to_vec(&envelope).expect("a state is plain data");
        let mut bytes = Vec::new();
        GzEncoder::new(&json[..], Compression::fast())
            .read_to_end(&mut bytes)
            .expect("memory cannot fail to read");
        bytes
    })
}

/// Whether the file begins as a save does, or has the ending of a save or a briefing and is not a pack.
pub fn is_a_save(path: &Path) -> bool {
    match DetectedFileKind::of_file(path) {
        Some(DetectedFileKind::Save) => true,
        Some(DetectedFileKind::Pack) => false,
        _ => files::ends_in(path, ".save") || files::ends_in(path, ".briefing"),
    }
}

/// Refuses a save that would be too large to open again. A gzip file ends with its unpacked size.
pub fn check_size(save: &[u8], path: &Path) -> Result<(), Problem> {
    let unpacked = save.last_chunk().copied().map_or(0, u32::from_le_bytes);
    if u64::from(unpacked) > LARGEST_MB << 20 {
        let cause = format!("the campaign would be over the limit of {LARGEST_MB} MB, so it is not saved");
        return Err(Problem::new(path.display(), cause));
    }
    Ok(())
}

/// A save that has been unpacked, but not yet read by its rule book.
pub struct UnpackedSave {
    pub file: String,
    pub rules: String,
    format: u32,
    json: Vec<u8>,
}

impl UnpackedSave {
    pub fn read(path: &Path) -> Result<(Self, TrackedFile), Problem> {
        let bytes = files::read_bytes(path, LARGEST_MB)?;
        let file = TrackedFile::holding(path, &bytes);
        Ok((Self::new(path.display().to_string(), bytes)?, file))
    }

    pub fn new(file: String, bytes: Vec<u8>) -> Result<Self, Problem> {
        let json = if bytes.starts_with(&GZIP_MARK) {
            unzip(&file, &bytes)?
        } else if bytes.starts_with(b"{") {
            bytes
        } else {
            let cause = if bytes.is_empty() { "the file is empty" } else { "this is not a saved campaign" };
            return Err(Problem::new(&file, cause).at("byte 0"));
        };
        let SaveEnvelope::<serde::de::IgnoredAny> { format, rules, .. } = parse(&file, &json)?;
        if format > FORMAT {
            let cause = format!("format {format} is from a newer version; this one reads format {FORMAT}");
            return Err(Problem::new(&file, cause).at("`format`"));
        }
        Ok(Self { file, rules, format, json })
    }

    pub fn restore<Book: RuleBook>(&self) -> Result<Book, Problems> {
        let mut json = std::borrow::Cow::from(&self.json);
        if self.format < FORMAT {
            let mut envelope: SaveEnvelope<serde_json::Value> = parse(&self.file, &json)?;
            Book::migrate(&mut envelope.state, self.format);
            json = serde_json::to_vec(&envelope).unwrap_or_default().into();
        }
        Book::restore(parse::<SaveEnvelope<Book::State>>(&self.file, &json)?.state, &self.file)
    }
}

fn unzip(file: &str, bytes: &[u8]) -> Result<Vec<u8>, Problem> {
    let limit = LARGEST_MB << 20;
    let mut json = Vec::new();
    if let Err(error) = GzDecoder::new(bytes).take(limit + 1).read_to_end(&mut json) {
        let cause = format!("the save is damaged or cut short ({error})");
        return Err(Problem::new(file, cause).at(format_args!("after {} unpacked bytes", json.len())));
    }
    if json.len() as u64 > limit {
        return Err(Problem::new(file, format!("unpacks to over the limit of {LARGEST_MB} MB")));
    }
    Ok(json)
}

fn parse<'a, T: Deserialize<'a>>(file: &str, json: &'a [u8]) -> Result<T, Problem> {
    // Tracking the JSON path of an error is slow, so only a save that has failed is parsed again with tracking.
    serde_json::from_slice(json).map_err(|error| {
        let traced =
            serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_slice(json));
        let problem = Problem::new(file, format!("the save is damaged: {error}"));
        match traced {
            Err(traced) if traced.path().iter().next().is_some() => {
                problem.at(format_args!("`{}`", traced.path()))
            }
            _ => problem,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_is_written_only_if_it_could_be_opened_again() {
        for (size, fits) in [(LARGEST_MB << 20, true), ((LARGEST_MB << 20) + 1, false)] {
            let mut save = Vec::new();
            GzEncoder::new(std::io::repeat(b' ').take(size), Compression::fast())
                .read_to_end(&mut save)
                .unwrap();
            assert_eq!(
                [check_size(&save, "big.save".as_ref()).is_ok(), unzip("big.save", &save).is_ok()],
                [fits; 2]
            );
        }
    }
}
