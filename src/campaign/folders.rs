//! Where the user's own files live.

use std::fs;
use std::path::{Path, PathBuf};

/// `MUSKET_HOME`, or else the platform's usual data folder. Unit tests keep out of both.
pub fn home() -> PathBuf {
    if cfg!(test) {
        return std::env::temp_dir().join("musket-tests");
    }
    let usual = || Some(directories::ProjectDirs::from("", "", "musket")?.data_dir().to_owned());
    std::env::var_os("MUSKET_HOME").map(PathBuf::from).or_else(usual).unwrap_or_else(|| "musket".into())
}

pub fn scenarios() -> PathBuf {
    home().join("scenarios")
}

/// The files in `folder` that have that ending, sorted, each with its name less the ending.
pub fn list(folder: &Path, ending: &str) -> Vec<(String, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut found: Vec<_> = entries
        .filter_map(|entry| {
            Some((entry.file_name().to_str()?.strip_suffix(ending)?.to_owned(), entry.path()))
        })
        .collect();
    found.sort();
    found
}
