//! The saves, scenarios and maps that the player has lately used, wherever they are.

use std::path::{Path, PathBuf};

use super::{pack, shelf};
use crate::files::{self, ends_in};

const MOST_REMEMBERED: usize = 100;

/// The list of recently used saves, scenarios and maps, which is kept in `recent.json`.
pub struct RecentFiles(PathBuf);

impl RecentFiles {
    pub fn under(home: &Path) -> Self {
        Self(home.join("recent.json"))
    }

    /// Every remembered path, latest first, including files that are missing for now, as on an unplugged drive.
    fn remembered(&self) -> Vec<PathBuf> {
        files::read_bytes(&self.0, 1)
            .ok()
            .and_then(|json| serde_json::from_slice(&json).ok())
            .unwrap_or_default()
    }

    /// Puts a file that has just been written at the top of the list.
    pub fn put_first(&self, file: &Path) {
        let file = files::full_path(file);
        let mut paths = self.remembered();
        if paths.first() != Some(&file) {
            paths.retain(|path| *path != file);
            paths.insert(0, file);
            self.write(paths);
        }
    }

    /// Adds a file that has only been opened to the end of the list, so that it does not count as the last played.
    pub fn add(&self, file: &Path) {
        let file = files::full_path(file);
        let mut paths = self.remembered();
        if !paths.contains(&file) {
            paths.truncate(MOST_REMEMBERED - 1);
            paths.push(file);
            self.write(paths);
        }
    }

    /// Writes the list. A failure is ignored, since the list is only a convenience.
    fn write(&self, mut paths: Vec<PathBuf>) {
        paths.truncate(MOST_REMEMBERED);
        if let Ok(json) = serde_json::to_vec_pretty(&paths) {
            files::write_with_folder(&self.0, &json).ok();
        }
    }

    pub fn maps_and_scenarios(&self) -> Vec<PathBuf> {
        self.remembered().into_iter().filter(|path| path.is_file() && is_a_map_or_scenario(path)).collect()
    }

    pub fn campaigns(&self) -> Vec<PathBuf> {
        self.remembered().into_iter().filter(|path| path.is_file() && !is_a_map_or_scenario(path)).collect()
    }

    pub fn scenarios(&self) -> Vec<PathBuf> {
        self.maps_and_scenarios().into_iter().filter(|path| !shelf::is_a_map(path)).collect()
    }
}

fn is_a_map_or_scenario(path: &Path) -> bool {
    ends_in(path, ".ron") || ends_in(path, pack::PACK_ENDING) || pack::is_a_pack(path)
}
