//! The one way that a save is written, by the window and by the commands.

use std::path::{Path, PathBuf};

use crate::campaign::earlier::SaveBackups;
use crate::campaign::save;
use crate::files::{FileLock, TrackedFile, WriteRefusal};

/// A file that holds a campaign. It refuses to overwrite changes that it has not read, or to write a
/// save that could not be opened.
#[derive(Clone)]
pub struct GuardedSaveFileHandle {
    file: TrackedFile,
    /// The file that the campaign was copied from, or else this same file.
    origin: PathBuf,
    home: PathBuf,
    campaign: String,
}

impl GuardedSaveFileHandle {
    /// `campaign` is the campaign's name, and `home` is the folder under which its earlier turns are kept.
    pub fn new(file: TrackedFile, campaign: String, home: &Path) -> Self {
        Self { origin: file.path.clone(), file, home: home.into(), campaign }
    }

    /// The same campaign in another file.
    pub fn moved_to(&self, file: TrackedFile) -> Self {
        Self { file, origin: self.path().into(), ..self.clone() }
    }

    pub fn tracked(&self) -> &TrackedFile {
        &self.file
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }

    pub fn earlier(&self) -> SaveBackups {
        SaveBackups::of(&self.home, &self.campaign, self.path()).copied_from(&self.origin)
    }

    pub fn has_changed(&self) -> bool {
        self.file.has_changed()
    }

    pub fn write(&mut self, save: &[u8]) -> Result<(), WriteRefusal> {
        self.write_under(&FileLock::on(self.path()), save)
    }

    /// Writes the save for a caller that already holds the file's lock.
    pub fn write_under(&mut self, lock: &FileLock, save: &[u8]) -> Result<(), WriteRefusal> {
        save::check_size(save, self.path()).map_err(WriteRefusal::Failed)?;
        self.file.replace_under(lock, save)?;
        // The save itself is safe, so the lack of a spare copy is not worth a refusal.
        self.earlier().keep_the_latest(save).ok();
        Ok(())
    }
}
