//! Reading what people write, saying what is wrong with it, and writing without loss.

mod atomic;
mod in_use;
mod kind;
mod lock;
mod problem;
pub mod sheet;
pub mod shell;
mod source;
pub mod spelt;
mod tracked;
mod unique_keys;
pub mod words;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use atomic::{Overwrite, make_folder, write_atomically, write_privately, write_with_folder};
pub use kind::{GZIP_MARK, Kind};
pub use lock::Lock;
pub use problem::{Problem, Problems};
pub use source::{Place, Review, Source, read_bytes, ron_text};
pub use tracked::{NotWritten, TrackedFile};
pub use unique_keys::unique_keys;

/// From the root, so that it still holds when the working folder is another.
pub fn full_path(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// `name` less `ending`, if it ends so in any letter case.
pub fn without_ending<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(stem)
}

/// In any letter case.
pub fn ends_in(path: &Path, ending: &str) -> bool {
    without_ending(&path.to_string_lossy(), ending).is_some()
}

/// When it was last written, if it exists.
pub fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

/// The one that was last written, of those that exist.
pub fn newest(files: &[PathBuf]) -> Option<PathBuf> {
    let dated = files.iter().filter_map(|file| Some((modified(file)?, file)));
    dated.max().map(|(_, file)| full_path(file))
}

/// A checksum that is the same in every version and on every system, so it can be stored.
pub fn crc(bytes: &[u8]) -> u32 {
    let mut sum = flate2::Crc::new();
    sum.update(bytes);
    sum.sum()
}
