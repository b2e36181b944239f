//! What is being edited, and its files.

use std::path::{Component, Path, PathBuf};

use crate::campaign::shelf::{self, ScenarioFile};
use crate::files::{self, Problem, Problems, Source, words};
use crate::map::{Draft, Edge, Hex};
use crate::rules::Scenario;
use crate::rules::horse_and_musket::Entries;
use crate::rules::horse_and_musket::tables::Tables;

const MAP_ENDING: &str = ".map.ron";
const SCENARIO_ENDING: &str = ".scenario.ron";

#[derive(Clone, PartialEq)]
pub struct Work {
    pub map: Draft,
    pub scenario: Option<Entries>,
}

/// Where it is saved. A scenario on a built-in map has no file for that, until the map is changed.
#[derive(Clone, Default)]
pub struct Files {
    pub map: Option<PathBuf>,
    pub scenario: Option<PathBuf>,
}

impl Files {
    /// `name` is a name for the folder of scenarios, or a full path.
    pub fn named(name: &str, folder: &Path) -> Self {
        let name = name.trim().trim_end_matches(MAP_ENDING).trim_end_matches(SCENARIO_ENDING);
        let stem =
            if Path::new(name).is_absolute() { name.into() } else { folder.join(words::file_name(name)) };
        let [map, scenario] =
            [MAP_ENDING, SCENARIO_ENDING].map(|ending| Some(format!("{}{ending}", stem.display()).into()));
        Self { map, scenario }
    }

    pub fn of(&self, work: &Work) -> impl Iterator<Item = &PathBuf> {
        self.map.iter().chain(self.scenario.iter().filter(|_| work.scenario.is_some()))
    }
}

impl Work {
    pub fn of_a_map(map: Draft) -> Self {
        Self { map, scenario: None }
    }

    /// A map's file, or a scenario by its name or file.
    pub fn open(name: &str) -> Result<(Self, Files), Problems> {
        let whole = |name: &str| std::path::absolute(name).unwrap_or(name.into());
        let path = Path::new(name);
        if name.to_lowercase().ends_with(MAP_ENDING) {
            let files =
                Files { map: Some(whole(name)), ..Files::named(&whole(name).to_string_lossy(), path) };
            // A scenario that is there already is not this work's to overwrite.
            return Ok((
                Self::of_a_map(Draft::read(&Source::read(path)?)?),
                Files { scenario: files.scenario.filter(|it| !it.exists()), ..files },
            ));
        }
        let file = Scenario::file(name)?;
        file.rules()?;
        let mut scenario = Entries::read(&file.source)?;
        let map = file.map(&scenario.map)?;
        let on_disk =
            |name: &str| Some(whole(name)).filter(|path| !shelf::is_built_in(name) && path.is_file());
        // A scenario from a stranger must not steer Save to a file outside its own folder.
        let is_beside_it = Path::new(&scenario.map.replace('\\', "/"))
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let files =
            Files { map: on_disk(&map.name).filter(|_| is_beside_it), scenario: on_disk(&file.source.name) };
        let draft = Draft::read(&map)?;
        // By its name, a place keeps its forces when it is moved or changes hands.
        let ground = draft.map();
        for force in &mut scenario.forces {
            if let Some(site) = ground.parse_hex(&force.hex).ok().and_then(|hex| draft.site_at(hex)) {
                force.hex = site.name.to_string();
            }
        }
        Ok((Self { map: draft, scenario: Some(scenario) }, files))
    }

    pub fn title(&self) -> &str {
        self.scenario.as_ref().map_or(&self.map.name, |scenario| &scenario.name)
    }

    /// How far from its fortress a province reaches, where it is not painted.
    pub fn province_radius(&self) -> u32 {
        Tables::standard().province_radius.into()
    }

    /// The map goes first, so that a scenario never names one that is not there.
    pub fn save(&self, files: &Files) -> Result<(), Problem> {
        let Some(map) = &files.map else { return Ok(()) };
        files::write_with_folder(map, self.map.text().as_bytes())?;
        let Some((scenario, path)) = self.scenario.as_ref().zip(files.scenario.as_ref()) else {
            return Ok(());
        };
        let from_there = path.parent().and_then(|folder| map.strip_prefix(folder).ok()).unwrap_or(map);
        files::write_with_folder(
            path,
            Entries { map: from_there.to_string_lossy().into(), ..scenario.clone() }.text().as_bytes(),
        )
    }

    /// As the game would read it, with its warnings.
    pub fn playable(&self) -> Option<Result<(Scenario, Problems), Problems>> {
        let scenario = Entries { map: "the map".into(), ..self.scenario.clone()? };
        Some(Scenario::read(&ScenarioFile::with_its_map(
            Source::new("the scenario", scenario.text()),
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
        }
        Ok(())
    }

    /// Forces that stand at numbered hexes move with the ground. Any that falls off has no place, until it is given one.
    pub fn resized(&self, edge: Edge, by: i16) -> Option<Self> {
        let (before, mut after) =
            (self.map.map(), Self { map: self.map.resized(edge, by)?, scenario: self.scenario.clone() });
        for force in after.scenario.iter_mut().flat_map(|scenario| &mut scenario.forces) {
            if let Ok(hex) = before.parse_hex(&force.hex).map(|hex| edge.carry(hex, by)) {
                force.hex = if after.map.contains(hex) { after.map.number(hex) } else { String::new() };
            }
        }
        Some(after)
    }
}
