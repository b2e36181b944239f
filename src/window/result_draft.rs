//! Keeping a half-entered battle result on disk, so that closing the window loses none of it.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files::{self, Problem};

/// The file that holds what has been entered so far for one battle's result.
pub struct ResultDraftFile(PathBuf);

impl ResultDraftFile {
    /// `battle` is any text that tells this battle from every other.
    pub fn of(home: &Path, battle: &str) -> Self {
        Self(home.join("unsaved").join(format!("{:08x}.result", files::crc(battle.as_bytes()))))
    }

    pub fn read<Draft: DeserializeOwned>(&self) -> Option<Draft> {
        serde_json::from_slice(&files::read_bytes(&self.0, 1).ok()?).ok()
    }

    pub fn write(&self, draft: &impl Serialize) -> Result<(), Problem> {
        files::write_with_folder(&self.0, &serde_json::to_vec(draft).unwrap_or_default())
    }

    pub fn discard(&self) {
        std::fs::remove_file(&self.0).ok();
    }
}
