//! A file that this program means to write again, and that another may write in the meantime.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Lock, Overwrite, Problem, write_atomically};

#[derive(Clone)]
pub struct TrackedFile {
    pub path: PathBuf,
    /// Of what it held when it was last read or written here. `None` if it did not exist.
    checksum: Option<u64>,
}

pub enum NotWritten {
    /// Something else has written to it since, and that is left as it is.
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
    /// `bytes` have just been read from it.
    pub fn holding(path: &Path, bytes: &[u8]) -> Self {
        Self { path: path.into(), checksum: checksum(bytes).ok() }
    }

    /// Whatever it holds now may be replaced.
    pub fn as_it_is(path: &Path) -> Self {
        Self { path: path.into(), checksum: File::open(path).and_then(checksum).ok() }
    }

    pub fn absent(path: &Path) -> Self {
        Self { path: path.into(), checksum: None }
    }

    /// A file that has gone has nothing to lose, and so has not changed.
    pub fn has_changed(&self) -> bool {
        Self::as_it_is(&self.path).checksum.is_some_and(|now| Some(now) != self.checksum)
    }

    pub fn replace(&mut self, bytes: &[u8]) -> Result<(), NotWritten> {
        self.replace_under(&Lock::on(&self.path), bytes)
    }

    /// For a caller that already has the file's lock.
    pub fn replace_under(&mut self, _: &Lock, bytes: &[u8]) -> Result<(), NotWritten> {
        // Windows has no lock for a file that is not there, so another program may be making it too.
        let overwrite = if self.path.exists() { Overwrite::Allow } else { Overwrite::Refuse };
        if self.has_changed() {
            return Err(NotWritten::Changed);
        }
        write_atomically(&self.path, bytes, overwrite).map_err(|problem| {
            if self.has_changed() { NotWritten::Changed } else { NotWritten::Failed(problem) }
        })?;
        self.checksum = checksum(bytes).ok();
        Ok(())
    }
}

impl NotWritten {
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
