//! The folder of saved campaigns: listing its saves, and naming new ones.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::folders;
use super::recent::RecentFiles;
use crate::files::{self, english, safe_file_name};

const ENDING: &str = ".save";

/// The folder where campaigns are saved by default, and where autosaves go.
#[derive(Clone)]
pub struct SavesFolder(pub PathBuf);

/// A saved campaign as the title and loading screens list it.
pub struct ListedSave {
    pub name: String,
    pub path: PathBuf,
    pub age: Duration,
}

impl SavesFolder {
    /// Lists the recently played saves, wherever they are, and then this folder's other saves, newest first.
    pub fn list(&self) -> Vec<ListedSave> {
        let recent = RecentFiles::under(self.home()).campaigns();
        let here = folders::list(&self.0, ENDING).into_iter().map(|(_, path)| path);
        let mut others: Vec<_> =
            here.filter(|path| !recent.contains(&files::full_path(path))).map(ListedSave::of).collect();
        others.sort_by_key(|save| save.age);
        recent.into_iter().map(ListedSave::of).chain(others).collect()
    }

    pub fn home(&self) -> &Path {
        self.0.parent().unwrap_or(&self.0)
    }

    /// The path for a save called `name`. For any name, the path is in this folder and is legal on every platform.
    pub fn path_for(&self, name: &str) -> PathBuf {
        self.0.join(safe_file_name(name) + ENDING)
    }

    /// The path to autosave a campaign to. An existing autosave is reused only if it is the file that was `opened`,
    /// so that going back to an old save never overwrites later play.
    pub fn autosave_for(&self, campaign: &str, opened: Option<&Path>) -> PathBuf {
        // Long file names are truncated, so the campaign's name is shortened first to leave room for the number.
        let campaign: String = campaign.chars().take(60).collect();
        let name = |number| {
            if number == 1 { format!("{campaign} autosave") } else { format!("{campaign} autosave {number}") }
        };
        let mut paths = (1..).map(|number| self.path_for(&name(number)));
        let opened = opened.map(files::full_path);
        paths.find(|path| Some(files::full_path(path)) == opened || !path.exists()).unwrap_or_default()
    }
}

impl ListedSave {
    fn of(path: PathBuf) -> Self {
        let age = files::modified(&path).and_then(|time| time.elapsed().ok());
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Self { name, path, age: age.unwrap_or_default() }
    }

    /// How long ago the save was written, in words such as "3 hours ago".
    pub fn when(&self) -> String {
        let ago = |count: u64, one, many| format!("{} ago", english::count(count as usize, one, many));
        match self.age.as_secs() / 60 {
            0 => "just now".into(),
            minutes @ ..60 => ago(minutes, "minute", "minutes"),
            minutes @ ..2880 => ago(minutes / 60, "hour", "hours"),
            minutes => ago(minutes / 1440, "day", "days"),
        }
    }
}
