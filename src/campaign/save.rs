//! A save is gzipped JSON: a format number, the rule book's name and that book's state.

use std::io::Read;
use std::path::Path;

use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use serde::{Deserialize, Serialize};

use super::RuleBook;
use crate::files::{self, Problem, Problems};

const FORMAT: u32 = 2;
const LARGEST_MB: u64 = 128;
const GZIP_MARK: [u8; 2] = [0x1F, 0x8B];

#[derive(Serialize, Deserialize)]
struct Envelope<State> {
    format: u32,
    rules: String,
    state: State,
}

/// Copies the campaign as it stands. The slow part, which is calling the result, can be left to another thread.
pub fn encoder<Book: RuleBook>(game: &Book) -> impl FnOnce() -> Vec<u8> + Send + use<Book> {
    let envelope = Envelope { format: FORMAT, rules: Book::NAME.to_owned(), state: game.state() };
    move || {
        let json = serde_json::to_vec(&envelope).expect("a state is plain data");
        let mut bytes = Vec::new();
        GzEncoder::new(&json[..], Compression::fast())
            .read_to_end(&mut bytes)
            .expect("memory cannot fail to read");
        bytes
    }
}

/// Whether the file begins as a save does, whatever its name.
pub fn looks_like_a_save(path: &Path) -> bool {
    let mut start = [0; 2];
    let read = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && (start == GZIP_MARK || start[0] == b'{')
}

/// A save that has been unpacked, but not yet read by its rule book.
pub struct Unpacked {
    pub file: String,
    pub rules: String,
    format: u32,
    json: Vec<u8>,
}

impl Unpacked {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        Self::new(path.display().to_string(), files::read_bytes(path, LARGEST_MB)?)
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
        let Envelope::<serde::de::IgnoredAny> { format, rules, .. } = parse(&file, &json)?;
        if format > FORMAT {
            let cause = format!("format {format} is from a newer version; this one reads format {FORMAT}");
            return Err(Problem::new(&file, cause).at("`format`"));
        }
        Ok(Self { file, rules, format, json })
    }

    pub fn restore<Book: RuleBook>(&self) -> Result<Book, Problems> {
        let mut json = std::borrow::Cow::from(&self.json);
        if self.format < FORMAT {
            let mut envelope: Envelope<serde_json::Value> = parse(&self.file, &json)?;
            Book::migrate(&mut envelope.state, self.format);
            json = serde_json::to_vec(&envelope).unwrap_or_default().into();
        }
        Book::restore(parse::<Envelope<Book::State>>(&self.file, &json)?.state, &self.file)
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
    // Keeping track of the path is slow, so it is only done for a save that has failed.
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
