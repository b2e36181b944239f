//! Saving a map and its scenario without breaking other scenarios on that map, or losing the user's comments.

use std::path::{Path, PathBuf};

use super::{DocumentFiles, EditorDocument};
use crate::campaign::folders;
use crate::campaign::pack::PackedScenario;
use crate::campaign::shelf::{MAP_ENDING, SCENARIO_ENDING, ScenarioText};
use crate::files::{self, Overwrite, Problem, SourceFile, TrackedFile, WriteRefusal, names};
use crate::rules::Scenario;

impl EditorDocument {
    /// Writes the map and any scenario. Returns remarks for the user, such as that the map had to take a new name.
    pub fn save(&self, files: &mut DocumentFiles) -> Result<Vec<String>, Problem> {
        if let Some(pack) = &mut files.pack {
            return self.save_as_a_pack(pack);
        }
        let Some(map) = &mut files.map else { return Ok(Vec::new()) };
        let scenario = files.scenario.as_mut().filter(|_| self.has_a_scenario());
        for file in std::iter::once(&*map).chain(scenario.as_deref()) {
            if file.has_changed() {
                return Err(WriteRefusal::Changed.problem(&file.path));
            }
        }
        let map_text = self.draft().text();
        let mut remarks = Vec::new();
        let own_scenario = scenario.as_ref().map(|file| &*file.path);
        if let Some(other) = scenario_that_would_break(&map.path, &map_text, own_scenario) {
            *map = TrackedFile::absent(&free_path(&map.path, MAP_ENDING, MAP_ENDING));
            remarks.push(format!(
                "{} needs the map as it was, so this one is now {}.",
                file_name(&other),
                file_name(&map.path)
            ));
        }
        // The map is written first, so that a scenario on disk never refers to a missing map.
        remarks.extend(write(map, &map_text)?);
        if let Some(scenario) = scenario {
            let relative_path = scenario.path.parent().and_then(|folder| map.path.strip_prefix(folder).ok());
            let text = self.scenario_text(&relative_path.unwrap_or(&map.path).to_string_lossy());
            remarks.extend(write(scenario, &text.unwrap_or_default())?);
        }
        Ok(remarks)
    }

    fn save_as_a_pack(&self, file: &mut TrackedFile) -> Result<Vec<String>, Problem> {
        if file.has_changed() {
            return Err(WriteRefusal::Changed.problem(&file.path));
        }
        let scenario = self.scenario_text(&self.draft().name);
        let scenario = scenario.ok_or(Problem::new(file.path.display(), "a map alone cannot be packed"))?;
        let text = PackedScenario::new(scenario, self.draft().text()).text(&file.path)?;
        Ok(write(file, &text)?.into_iter().collect())
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// `path` with `new_ending` in place of `ending`, and with a number added if such a file already exists.
fn free_path(path: &Path, ending: &str, new_ending: &str) -> PathBuf {
    let old_name = file_name(path);
    let with_stem = |stem: &str| path.with_file_name(format!("{stem}{new_ending}"));
    let stem = files::without_ending(&old_name, ending).unwrap_or(&old_name);
    with_stem(&names::free_name(stem, |stem| with_stem(stem).exists()))
}

/// Replaces the file. The editor preserves only the comments at the head of a file, so if others would be lost,
/// the old file is first copied to `.old`, and the remark that is returned says so.
fn write(file: &mut TrackedFile, text: &str) -> Result<Option<String>, Problem> {
    let has_a_lost_comment = |line: &str| {
        let comment = line.find("//").or(line.find("/*")).map(|start| line[start..].trim_end());
        comment.is_some_and(|comment| !text.contains(comment))
    };
    let mut remark = None;
    if let Ok(old) = SourceFile::read(&file.path)
        && old.text.lines().any(has_a_lost_comment)
    {
        let copy = free_path(&file.path, "", ".old");
        files::write_atomically(&copy, old.text.as_bytes(), Overwrite::Refuse)?;
        remark = Some(format!("The earlier file had comments, so it is kept as {}.", file_name(&copy)));
    }
    file.replace(text.as_bytes()).map_err(|why| why.problem(&file.path))?;
    Ok(remark)
}

/// Finds another scenario in the map's folder that is playable on the map now, but would not be on `new_text`.
fn scenario_that_would_break(map: &Path, new_text: &str, own_scenario: Option<&Path>) -> Option<PathBuf> {
    let would_break = |path: &Path| {
        let Ok(file) = ScenarioText::read(path) else { return false };
        let on_the_new_map = ScenarioText::with_its_map(file.source.clone(), new_text.into());
        map_path_of(&file).is_some_and(|used| map.canonicalize().is_ok_and(|map| map == used))
            && Scenario::read(&file).is_ok()
            && Scenario::read(&on_the_new_map).is_err()
    };
    let scenarios = folders::list(map.parent()?, SCENARIO_ENDING).into_iter().map(|(_, path)| path);
    scenarios.filter(|path| Some(&**path) != own_scenario).find(|path| would_break(path))
}

/// The canonical path of a scenario's map. `None` if the scenario cannot be read, or its map is not a file.
fn map_path_of(file: &ScenarioText) -> Option<PathBuf> {
    Path::new(&file.map(&file.map_name().ok()?).ok()?.name).canonicalize().ok()
}
