//! The saves folder.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use crate::{
    campaign::folders,
    files::{self, Overwrite, Problem, words},
};

const ENDING: &str = ".save";

#[derive(Clone)]
pub struct Saves(pub PathBuf);

pub struct Listed {
    pub name: String,
    pub path: PathBuf,
    pub age: Duration,
}

impl Saves {
    /// The newest first.
    pub fn list(&self) -> Vec<Listed> {
        let age =
            |path: &Path| SystemTime::now().duration_since(fs::metadata(path).ok()?.modified().ok()?).ok();
        let listed =
            |(name, path): (String, PathBuf)| Listed { name, age: age(&path).unwrap_or_default(), path };
        let mut saves: Vec<_> = folders::list(&self.0, ENDING).into_iter().map(listed).collect();
        saves.sort_by_key(|save| save.age);
        saves
    }

    /// Whatever the name holds, the file is in this folder and is legal on every platform.
    pub fn path_for(&self, name: &str) -> PathBuf {
        let safe = |c: char| if c.is_control() || r#"/\:*?"<>|"#.contains(c) { '_' } else { c };
        let mut stem: String = name.trim().trim_start_matches('.').chars().take(80).map(safe).collect();
        let first = stem.split('.').next().unwrap_or_default().to_lowercase();
        if ["", "con", "prn", "aux", "nul", "com", "lpt"]
            .contains(&first.trim_end_matches(|c: char| c.is_ascii_digit()))
            && !first.starts_with(|c: char| c.is_ascii_digit())
        {
            stem.insert(0, '_');
        }
        self.0.join(stem + ENDING)
    }

    /// The autosave that was `opened`, or else a new one, so that going back to an old save overwrites no later play.
    pub fn autosave_for(&self, campaign: &str, opened: Option<&Path>) -> PathBuf {
        let name = |number| {
            if number == 1 { format!("{campaign} autosave") } else { format!("{campaign} autosave {number}") }
        };
        let mut paths = (1..).map(|number| self.path_for(&name(number)));
        paths.find(|path| Some(&**path) == opened || !path.exists()).unwrap_or_default()
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        if path.starts_with(&self.0) {
            fs::create_dir_all(&self.0).map_err(|error| {
                Problem::new(self.0.display(), format!("cannot be made: {}", error.kind()))
            })?;
        }
        files::write_atomically(path, bytes, Overwrite::Allow)
    }
}

impl Listed {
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
