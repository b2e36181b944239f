//! Writing a file back without losing changes that another program has made to it in the meantime.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{FileLock, Overwrite, Problem, write_atomically};

/// A file that this program has opened and will write back, but only if nothing else has changed the file.
#[derive(Clone)]
pub struct TrackedFile {
    pub path: PathBuf,
    /// The checksum of the file's contents when this program last read or wrote it. `None` if the file did
    /// not exist.
    checksum: Option<u64>,
}

/// Why a tracked file was not written back.
pub enum WriteRefusal {
    /// Another program has changed the file since it was read, so the file was left alone.
    Changed,
    Failed(Problem),
}

fn checksum(mut contents: impl Read) -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    let mut block = Vec::new();
    while contents.by_ref().take(1 << 16).read_to_end(&mut block)? > 0 {
        hasher.write(&block);
        block.clear();
    }
    Ok(hasher.finish())
}

impl TrackedFile {
    /// Starts tracking the file at `path`, from which `bytes` have just been read.
    pub fn holding(path: &Path, bytes: &[u8]) -> Self {
        Self { path: path.into(), checksum: checksum(bytes).ok() }
    }

    /// Starts tracking the file at `path`, accepting that its present contents may be replaced.
    pub fn as_it_is(path: &Path) -> Self {
        Self { path: path.into(), checksum: File::open(path).and_then(checksum).ok() }
    }

    pub fn absent(path: &Path) -> Self {
        Self { path: path.into(), checksum: None }
    }

    /// Whether another program has changed the file. A deleted file counts as unchanged, since writing it
    /// loses nothing.
    pub fn has_changed(&self) -> bool {
        Self::as_it_is(&self.path).checksum.is_some_and(|now| Some(now) != self.checksum)
    }

    pub fn replace(&mut self, bytes: &[u8]) -> Result<(), WriteRefusal> {
        self.replace_under(&FileLock::on(&self.path), bytes)
    }

    /// Like `replace`, for a caller that already holds the file's lock.
    pub fn replace_under(&mut self, _: &FileLock, bytes: &[u8]) -> Result<(), WriteRefusal> {
        // Windows cannot lock a file that does not exist yet, so refuse to overwrite one that another program
        // has just made.
        let overwrite = if self.path.exists() { Overwrite::Allow } else { Overwrite::Refuse };
        if self.has_changed() {
            return Err(WriteRefusal::Changed);
        }
        write_atomically(&self.path, bytes, overwrite).map_err(|problem| {
            if self.has_changed() { WriteRefusal::Changed } else { WriteRefusal::Failed(problem) }
        })?;
        self.checksum = checksum(bytes).ok();
        Ok(())
    }
}

impl WriteRefusal {
    pub fn problem(self, path: &Path) -> Problem {
        match self {
            Self::Changed => Problem::new(
                path.display(),
                "something else has changed it since it was opened, so it is left as it is; save under another name",
            ),
            Self::Failed(problem) => problem,
        }
    }
}
