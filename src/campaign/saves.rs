//! The saves folder.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::folders;
use super::recent::RecentFiles;
use crate::files::{self, words};

const ENDING: &str = ".save";

#[derive(Clone)]
pub struct Saves(pub PathBuf);

pub struct Listed {
    pub name: String,
    pub path: PathBuf,
    pub age: Duration,
}

impl Saves {
    /// The last played first, and then any others in this folder by their dates, which a wrong clock can upset.
    pub fn list(&self) -> Vec<Listed> {
        let recent = RecentFiles::under(self.home()).campaigns();
        let here = folders::list(&self.0, ENDING).into_iter().map(|(_, path)| path);
        let mut others: Vec<_> =
            here.filter(|path| !recent.contains(&files::full_path(path))).map(Listed::of).collect();
        others.sort_by_key(|save| save.age);
        recent.into_iter().map(Listed::of).chain(others).collect()
    }

    pub fn home(&self) -> &Path {
        self.0.parent().unwrap_or(&self.0)
    }

    /// Whatever the name holds, the file is in this folder and is legal on every platform.
    pub fn path_for(&self, name: &str) -> PathBuf {
        self.0.join(words::file_name(name) + ENDING)
    }

    /// The autosave that was `opened`, or else a new one, so that going back to an old save overwrites no later play.
    pub fn autosave_for(&self, campaign: &str, opened: Option<&Path>) -> PathBuf {
        // A file's name is cut short, which must not cost it its number.
        let campaign: String = campaign.chars().take(60).collect();
        let name = |number| {
            if number == 1 { format!("{campaign} autosave") } else { format!("{campaign} autosave {number}") }
        };
        let mut paths = (1..).map(|number| self.path_for(&name(number)));
        let opened = opened.map(files::full_path);
        paths.find(|path| Some(files::full_path(path)) == opened || !path.exists()).unwrap_or_default()
    }
}

impl Listed {
    fn of(path: PathBuf) -> Self {
        let age = files::modified(&path).and_then(|time| time.elapsed().ok());
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Self { name, path, age: age.unwrap_or_default() }
    }

    pub fn when(&self) -> String {
        let ago = |count: u64, one, many| format!("{} ago", words::count(count as usize, one, many));
        match self.age.as_secs() / 60 {
            0 => "just now".into(),
            minutes @ ..60 => ago(minutes, "minute", "minutes"),
            minutes @ ..2880 => ago(minutes / 60, "hour", "hours"),
            minutes => ago(minutes / 1440, "day", "days"),
        }
    }
}
