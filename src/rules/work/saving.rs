//! Saving a map and its scenario without spoiling anything that the user has beside them.

use std::path::{Path, PathBuf};

use super::{Files, Work};
use crate::campaign::folders;
use crate::campaign::shelf::{MAP_ENDING, SCENARIO_ENDING, ScenarioFile};
use crate::files::{self, NotWritten, Overwrite, Problem, Source, TrackedFile, words};
use crate::rules::Scenario;

impl Work {
    /// Returns what the user should know of how it was done.
    pub fn save(&self, files: &mut Files) -> Result<Vec<String>, Problem> {
        let Some(map) = &mut files.map else { return Ok(Vec::new()) };
        let scenario = files.scenario.as_mut().filter(|_| self.has_a_scenario());
        if let Some(changed) =
            [Some(&*map), scenario.as_deref()].into_iter().flatten().find(|it| it.has_changed())
        {
            return Err(NotWritten::Changed.problem(&changed.path));
        }
        let map_text = self.map.text();
        let mut remarks = Vec::new();
        if let Some(other) =
            scenario_that_would_break(&map.path, &map_text, scenario.as_ref().map(|it| &*it.path))
        {
            *map = TrackedFile::absent(&free_path(&map.path, MAP_ENDING, MAP_ENDING));
            remarks.push(format!(
                "{} needs the map as it was, so this one is now {}.",
                name(&other),
                name(&map.path)
            ));
        }
        // The map goes first, so that a scenario never names one that is not there.
        remarks.extend(write(map, &map_text)?);
        if let Some(scenario) = scenario {
            let from_there = scenario.path.parent().and_then(|folder| map.path.strip_prefix(folder).ok());
            let text = self.scenario_text(&from_there.unwrap_or(&map.path).to_string_lossy());
            remarks.extend(write(scenario, &text.unwrap_or_default())?);
        }
        Ok(remarks)
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// `path` with `new_ending` in place of `ending`, numbered if that is taken.
fn free_path(path: &Path, ending: &str, new_ending: &str) -> PathBuf {
    let old_name = name(path);
    let path = |stem: &str| path.with_file_name(format!("{stem}{new_ending}"));
    let stem = files::without_ending(&old_name, ending).unwrap_or(&old_name);
    path(&words::free_name(stem, |stem| path(stem).exists()))
}

/// The editor keeps only the comments at the head of a file, so a file with others is kept beside the new one.
fn write(file: &mut TrackedFile, text: &str) -> Result<Option<String>, Problem> {
    let is_lost = |line: &str| {
        let comment = line.find("//").or(line.find("/*")).map(|start| line[start..].trim_end());
        comment.is_some_and(|comment| !text.contains(comment))
    };
    let mut remark = None;
    if let Some(old) = Source::read(&file.path).ok().filter(|old| old.text.lines().any(is_lost)) {
        let copy = free_path(&file.path, "", ".old");
        files::write_atomically(&copy, old.text.as_bytes(), Overwrite::Refuse)?;
        remark = Some(format!("The earlier file had comments, so it is kept as {}.", name(&copy)));
    }
    file.replace(text.as_bytes()).map_err(|why| why.problem(&file.path))?;
    Ok(remark)
}

/// One beside the map, other than `own`, that is sound now and would not be on the map's new `text`.
fn scenario_that_would_break(map: &Path, text: &str, own: Option<&Path>) -> Option<PathBuf> {
    let would_break = |path: &Path| {
        let file = ScenarioFile::read(path).ok()?;
        let (scenario, script) = Work::read_scenario(&file).ok()?;
        let its_map = file.map(super::named_map(&scenario, &script)).ok()?.name;
        let is_shared = Path::new(&its_map).canonicalize().ok()? == map.canonicalize().ok()?;
        let with_the_new_map = ScenarioFile::with_its_map(file.source.clone(), text.into());
        Some(is_shared && Scenario::read(&file).is_ok() && Scenario::read(&with_the_new_map).is_err())
    };
    let others = folders::list(map.parent()?, SCENARIO_ENDING).into_iter().map(|(_, path)| path);
    others.filter(|path| Some(&**path) != own).find(|path| would_break(path) == Some(true))
}
