//! What is being edited, and its files.

mod saving;

use std::path::{Component, Path};

use crate::campaign::shelf::{self, MAP_ENDING, SCENARIO_ENDING, ScenarioFile};
use crate::files::{self, Problems, Source, TrackedFile, words};
use crate::map::{Draft, Edge, Hex, Provinces};
use crate::rules::Scenario;
use crate::rules::bailey::Entries;
use crate::rules::bailey::tables::Tables;
use crate::rules::contest::Script;

#[derive(Clone, PartialEq)]
pub struct Work {
    pub map: Draft,
    /// Under the Horse & Musket rules.
    pub scenario: Option<Entries>,
    /// Under any other. It has one or the other, or neither.
    pub script: Option<Script>,
}

/// Where it is saved. A scenario on a built-in map has no file for that, until the map is changed.
#[derive(Clone, Default)]
pub struct Files {
    pub map: Option<TrackedFile>,
    pub scenario: Option<TrackedFile>,
}

impl Files {
    /// A map and a scenario that share the name and the folder of `path`, which is either of them.
    pub fn named_after(path: &Path) -> Self {
        let path = path.to_string_lossy();
        let stem =
            [MAP_ENDING, SCENARIO_ENDING].iter().find_map(|ending| files::without_ending(&path, ending));
        let [map, scenario] = [MAP_ENDING, SCENARIO_ENDING]
            .map(|ending| Some(TrackedFile::as_it_is(format!("{}{ending}", stem.unwrap_or(&path)).as_ref())));
        Self { map, scenario }
    }

    /// For a map alone. A scenario that is there already is not this work's to overwrite.
    pub fn of_a_map(path: &Path) -> Self {
        let scenario = Self::named_after(path).scenario.filter(|it| !it.path.exists());
        Self { map: Some(TrackedFile::as_it_is(path)), scenario }
    }
}

impl Work {
    pub fn of_a_map(map: Draft) -> Self {
        Self { map, scenario: None, script: None }
    }

    /// A map's file, or a scenario by its name or file.
    pub fn open(name: &str) -> Result<(Self, Files), Problems> {
        let whole = |name: &str| files::full_path(name.as_ref());
        let path = Path::new(name);
        if name.to_lowercase().ends_with(MAP_ENDING) {
            return Ok((Self::of_a_map(Draft::read(&Source::read(path)?)?), Files::of_a_map(&whole(name))));
        }
        let file = Scenario::file(name)?;
        let (mut scenario, script) = Self::read_scenario(&file)?;
        let map_name = named_map(&scenario, &script).to_owned();
        let map = file.map(&map_name)?;
        let on_disk = |name: &str| {
            Some(whole(name))
                .filter(|path| !shelf::is_built_in(name) && path.is_file())
                .map(|path| TrackedFile::as_it_is(&path))
        };
        // A scenario from a stranger must not steer Save to a file outside its own folder.
        let is_beside_it = Path::new(&map_name.replace('\\', "/"))
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let files =
            Files { map: on_disk(&map.name).filter(|_| is_beside_it), scenario: on_disk(&file.source.name) };
        let draft = Draft::read(&map)?;
        // By its name, a place keeps its forces when it is moved or changes hands.
        let ground = draft.map();
        for force in scenario.iter_mut().flat_map(|scenario| &mut scenario.forces) {
            if let Some(site) = ground.parse_hex(&force.hex).ok().and_then(|hex| draft.site_at(hex)) {
                force.hex = site.name.to_string();
            }
        }
        Ok((Self { map: draft, scenario, script }, files))
    }

    pub(super) fn read_scenario(file: &ScenarioFile) -> Result<(Option<Entries>, Option<Script>), Problems> {
        Ok(match super::book_of(file)? {
            None => (Some(Entries::read(&file.source)?), None),
            Some(_) => (None, Some(Script::read(&file.source)?)),
        })
    }

    pub fn has_a_scenario(&self) -> bool {
        self.scenario.is_some() || self.script.is_some()
    }

    /// Its file, naming that map.
    pub fn scenario_text(&self, map: &str) -> Option<String> {
        let script = self.script.clone().map(|script| Script { map: map.into(), ..script }.text());
        script.or_else(|| Some(Entries { map: map.into(), ..self.scenario.clone()? }.text()))
    }

    /// What its scenario called the map when it was opened.
    pub fn map_name(&self) -> &str {
        named_map(&self.scenario, &self.script)
    }

    pub fn title(&self) -> &str {
        let name = self.scenario.as_ref().map(|it| &it.name).or(self.script.as_ref().map(|it| &it.name));
        name.unwrap_or(&self.map.name)
    }

    /// How far from its fortress a province reaches, where it is not painted.
    pub fn province_radius(&self) -> u32 {
        self.script.as_ref().map_or(Tables::standard().province_radius.into(), |_| Provinces::REACH)
    }

    /// As the game would read it, with its warnings.
    pub fn playable(&self) -> Option<Result<(Scenario, Problems), Problems>> {
        Some(Scenario::read(&ScenarioFile::with_its_map(
            Source::new("the scenario", self.scenario_text("the map")?),
            self.map.text(),
        )))
    }

    pub fn rename_place(&mut self, hex: Hex, name: &str) -> Result<(), String> {
        words::check_name(name)?;
        if self.map.site_named(name).is_some_and(|site| site.hex != hex) {
            return Err("another place has that name".into());
        }
        for site in self.map.sites.iter_mut().filter(|site| site.hex == hex) {
            let old = std::mem::replace(&mut site.name, name.into());
            self.scenario.iter_mut().for_each(|scenario| scenario.rename_place(&old, name));
            self.script.iter_mut().for_each(|script| script.rename_place(&old, name));
        }
        Ok(())
    }

    /// Forces that stand at numbered hexes move with the ground. Any that falls off has no place, until it is given one.
    pub fn resized(&self, edge: Edge, by: i16) -> Option<Self> {
        let before = self.map.map();
        let mut after = Self {
            map: self.map.resized(edge, by)?,
            scenario: self.scenario.clone(),
            script: self.script.clone(),
        };
        for force in after.scenario.iter_mut().flat_map(|scenario| &mut scenario.forces) {
            if let Ok(hex) = before.parse_hex(&force.hex).map(|hex| edge.carry(hex, by)) {
                force.hex = if after.map.contains(hex) { after.map.number(hex) } else { String::new() };
            }
        }
        Some(after)
    }
}

fn named_map<'a>(scenario: &'a Option<Entries>, script: &'a Option<Script>) -> &'a str {
    scenario.as_ref().map(|it| &*it.map).or(script.as_ref().map(|it| &*it.map)).unwrap_or_default()
}
