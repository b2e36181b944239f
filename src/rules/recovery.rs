//! Copies of the editor's unsaved maps and scenarios, kept on disk so that a crash loses nothing.

use std::path::{Path, PathBuf};

use super::editing::EditorDocument;
use crate::campaign::folders;
use crate::campaign::shelf::ScenarioText;
use crate::files::{self, Problem, Problems, SourceFile, names, safe_file_name};
use crate::map::MapDraft;

const ENDING: &str = ".json";
/// Twice the size of the largest map and scenario together, since JSON escapes their text.
const LARGEST_MB: u64 = 16;

/// The file in which one unsaved editor document is kept for recovery. No two documents share a file.
#[derive(Clone, PartialEq)]
pub struct RecoveryCopy {
    pub name: String,
    pub path: PathBuf,
}

impl RecoveryCopy {
    pub fn fresh(home: &Path, title: &str) -> Self {
        // The process id is in the file's name, because another window may be editing a document of the same title.
        let path = |name: &str| home.join("unsaved").join(format!("{name}~{}{ENDING}", std::process::id()));
        let name = names::free_name(&safe_file_name(title), |name| path(name).exists()).to_string();
        Self { path: path(&name), name }
    }

    pub fn all(home: &Path) -> Vec<Self> {
        let copy = |(stem, path): (String, PathBuf)| {
            let name = stem.rsplit_once('~').map_or(&*stem, |(name, _process_id)| name);
            Self { name: name.into(), path }
        };
        folders::list(&home.join("unsaved"), ENDING).into_iter().map(copy).collect()
    }

    /// Writes the copy as a JSON pair: the text of the map's file, and the text of the scenario's file or `null`.
    pub fn keep(&self, document: &EditorDocument) -> Result<(), Problem> {
        let kept = (document.draft().text(), document.scenario_text(document.map_name()));
        files::write_with_folder(&self.path, &serde_json::to_vec(&kept).unwrap_or_default())
    }

    pub fn forget(&self) {
        std::fs::remove_file(&self.path).ok();
    }

    /// Reads the document back. It is not tied to its old files, which may have been saved over since.
    pub fn restore(&self) -> Result<EditorDocument, Problems> {
        let name = self.path.display().to_string();
        let (map, scenario): (String, Option<String>) =
            serde_json::from_slice(&files::read_bytes(&self.path, LARGEST_MB)?)
                .map_err(|error| Problem::new(&name, error))?;
        let read_map = || MapDraft::read(&SourceFile::new(&name, map));
        let Some(scenario) = scenario else { return read_map().map(EditorDocument::Map) };
        let file = ScenarioText::with_its_map(SourceFile::new(&name, scenario), String::new());
        EditorDocument::read(&file, |_| read_map())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORD_MAP: &str = include_str!("../../examples/ford.map.ron");
    const FORD: &str = include_str!("../../examples/ford.scenario.ron");
    const BINGLAND_MAP: &str = include_str!("../../maps/bingland.map.ron");
    const BINGLAND: &str = include_str!("../../scenarios/bingland.scenario.ron");

    /// Restores a copy in the format of the first release, and checks that keeping it again changes nothing.
    fn restore(map: &str, scenario: Option<&str>) -> EditorDocument {
        let home = tempfile::tempdir().unwrap();
        let json = serde_json::json!([map, scenario]).to_string();
        files::write_with_folder(&home.path().join("unsaved/My map~123.json"), json.as_bytes()).unwrap();
        let copy = RecoveryCopy::all(home.path()).remove(0);
        assert_eq!(copy.name, "My map");
        let document = copy.restore().unwrap();
        copy.keep(&document).unwrap();
        assert!(copy.restore().unwrap() == document);
        document
    }

    #[test]
    fn a_map_alone_and_each_kind_of_scenario_are_recovered() {
        assert!(matches!(restore(FORD_MAP, None), EditorDocument::Map(_)));
        let ford = restore(FORD_MAP, Some(FORD));
        assert!(matches!(ford, EditorDocument::HorseAndMusket { .. }));
        let bingland = restore(BINGLAND_MAP, Some(BINGLAND));
        assert!(matches!(bingland, EditorDocument::TwoSided { .. }));
        for document in [ford, bingland] {
            document.playable().unwrap().unwrap();
        }
    }
}
