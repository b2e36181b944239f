//! Copies of unsaved drawings, which outlive a crash.

use std::path::{Path, PathBuf};

use super::work::Work;
use crate::campaign::folders;
use crate::campaign::shelf::ScenarioFile;
use crate::files::{self, Problem, Problems, Source, words};
use crate::map::Draft;

const ENDING: &str = ".json";
/// Twice a map and a scenario at their largest, since the text is escaped.
const LARGEST_MB: u64 = 16;

/// Each drawing has a copy of its own, so that no other drawing can overwrite it.
#[derive(Clone, PartialEq)]
pub struct Recovery {
    pub name: String,
    pub path: PathBuf,
}

impl Recovery {
    pub fn fresh(home: &Path, title: &str) -> Self {
        // Another window may be on a drawing of the same name.
        let path = |name: &str| home.join("unsaved").join(format!("{name}~{}{ENDING}", std::process::id()));
        let name = words::free_name(&words::file_name(title), |name| path(name).exists()).to_string();
        Self { path: path(&name), name }
    }

    pub fn all(home: &Path) -> Vec<Self> {
        folders::list(&home.join("unsaved"), ENDING)
            .into_iter()
            .map(|(stem, path)| Self { name: stem.rsplit_once('~').map_or(&*stem, |it| it.0).into(), path })
            .collect()
    }

    pub fn keep(&self, work: &Work) -> Result<(), Problem> {
        let kept = (work.map.text(), work.scenario_text(work.map_name()));
        files::write_with_folder(&self.path, &serde_json::to_vec(&kept).unwrap_or_default())
    }

    pub fn forget(&self) {
        std::fs::remove_file(&self.path).ok();
    }

    /// Not to its old files, which may have been saved since.
    pub fn restore(&self) -> Result<Work, Problems> {
        let name = self.path.display().to_string();
        let (map, scenario): (String, Option<String>) =
            serde_json::from_slice(&files::read_bytes(&self.path, LARGEST_MB)?)
                .map_err(|error| Problem::new(&name, error))?;
        let file = scenario.map(|text| ScenarioFile::with_its_map(Source::new(&name, text), String::new()));
        let (scenario, script) = file.as_ref().map(Work::read_scenario).transpose()?.unwrap_or_default();
        Ok(Work { map: Draft::read(&Source::new(&name, map))?, scenario, script })
    }
}
