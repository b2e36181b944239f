//! The map or scenario that is open in the editor, and the files that it is saved in.

pub mod par;
mod saving;
#[cfg(test)]
mod tests;

use std::path::{Component, Path};

use crate::campaign::shelf::{self, MAP_ENDING, SCENARIO_ENDING, ScenarioText};
use crate::files::{self, Problems, SourceFile, TrackedFile, names};
use crate::map::{Hex, MapDraft, MapEdge, Provinces};
use crate::rules::bailey::ScenarioEntries;
use crate::rules::bailey::tables::Tables;
use crate::rules::contest::TwoSidedScenario;
use crate::rules::{Scenario, book_of};

/// What is open in the editor: a map alone, or a scenario together with its map.
#[derive(Clone, PartialEq)]
pub enum EditorDocument {
    Map(MapDraft),
    HorseAndMusket { draft: MapDraft, scenario: ScenarioEntries },
    TwoSided { draft: MapDraft, scenario: TwoSidedScenario },
}

/// The files that an [`EditorDocument`] is saved in. A built-in map or scenario has none until it is saved.
#[derive(Clone, Default)]
pub struct DocumentFiles {
    pub map: Option<TrackedFile>,
    pub scenario: Option<TrackedFile>,
    /// One file for the scenario and its map together, in place of those two.
    pub pack: Option<TrackedFile>,
}

impl DocumentFiles {
    /// A map file and a scenario file with the same name and folder as `path`, which may be either file.
    pub fn named_after(path: &Path) -> Self {
        let path = path.to_string_lossy();
        let stem = files::without_ending(&path, MAP_ENDING)
            .or_else(|| files::without_ending(&path, SCENARIO_ENDING))
            .unwrap_or(&path);
        let file = |ending: &str| TrackedFile::as_it_is(format!("{stem}{ending}").as_ref());
        Self { map: Some(file(MAP_ENDING)), scenario: Some(file(SCENARIO_ENDING)), pack: None }
    }

    /// The files for a map alone. An existing scenario of the same name is left out, so it is never overwritten.
    pub fn of_a_map(path: &Path) -> Self {
        let scenario = Self::named_after(path).scenario.filter(|file| !file.path.exists());
        Self { map: Some(TrackedFile::as_it_is(path)), scenario, pack: None }
    }

    pub fn of_a_pack(path: &Path) -> Self {
        Self { pack: Some(TrackedFile::as_it_is(path)), ..Self::default() }
    }
}

impl EditorDocument {
    /// Opens a map by its path, a pack, or a scenario by its path or built-in name.
    pub fn open(name: &str) -> Result<(Self, DocumentFiles), Problems> {
        if shelf::is_a_map(name.as_ref()) {
            let path = Path::new(name);
            let draft = MapDraft::read(&SourceFile::read(path)?)?;
            return Ok((Self::Map(draft), DocumentFiles::of_a_map(&files::full_path(path))));
        }
        let file = Scenario::file(name)?;
        let mut map_file = None;
        let mut document = Self::read(&file, |map_name| {
            let source = file.map(map_name)?;
            // A scenario from a stranger must not make Save overwrite a map outside the scenario's folder.
            if stays_in_its_folder(map_name) {
                map_file = file_on_disk(&source.name);
            }
            MapDraft::read(&source)
        })?;
        document.place_forces_by_name();
        let files = match &file.pack {
            Some(pack) => DocumentFiles::of_a_pack(&files::full_path(pack)),
            None => DocumentFiles { map: map_file, scenario: file_on_disk(&file.source.name), pack: None },
        };
        Ok((document, files))
    }

    /// Reads a scenario of any rule book. `read_map` is given the name of the scenario's map.
    pub(super) fn read(
        file: &ScenarioText,
        read_map: impl FnOnce(&str) -> Result<MapDraft, Problems>,
    ) -> Result<Self, Problems> {
        if book_of(file)?.is_some() {
            let scenario = TwoSidedScenario::read(&file.source)?;
            Ok(Self::TwoSided { draft: read_map(&scenario.map)?, scenario })
        } else {
            let scenario = ScenarioEntries::read(&file.source)?;
            Ok(Self::HorseAndMusket { draft: read_map(&scenario.map)?, scenario })
        }
    }

    /// Replaces each force's hex number by the name of the town or fortress there, so that the force goes with
    /// that place when the user moves it.
    fn place_forces_by_name(&mut self) {
        let Self::HorseAndMusket { draft, scenario } = self else { return };
        let map = draft.map();
        for force in &mut scenario.forces {
            if let Ok(hex) = map.parse_hex(&force.hex)
                && let Some(site) = draft.site_at(hex)
            {
                force.hex = site.name.to_string();
            }
        }
    }

    pub fn draft(&self) -> &MapDraft {
        let (Self::Map(draft) | Self::HorseAndMusket { draft, .. } | Self::TwoSided { draft, .. }) = self;
        draft
    }

    pub fn draft_mut(&mut self) -> &mut MapDraft {
        let (Self::Map(draft) | Self::HorseAndMusket { draft, .. } | Self::TwoSided { draft, .. }) = self;
        draft
    }

    pub fn horse_and_musket_scenario(&self) -> Option<&ScenarioEntries> {
        match self {
            Self::HorseAndMusket { scenario, .. } => Some(scenario),
            Self::Map(_) | Self::TwoSided { .. } => None,
        }
    }

    pub fn has_a_scenario(&self) -> bool {
        !matches!(self, Self::Map(_))
    }

    /// The text of the scenario's file, with `map_name` as the map that it refers to. `None` for a map alone.
    pub fn scenario_text(&self, map_name: &str) -> Option<String> {
        let map = map_name.to_owned();
        match self {
            Self::Map(_) => None,
            Self::HorseAndMusket { scenario, .. } => Some(ScenarioEntries { map, ..scenario.clone() }.text()),
            Self::TwoSided { scenario, .. } => Some(TwoSidedScenario { map, ..scenario.clone() }.text()),
        }
    }

    /// The name by which the scenario referred to its map when it was opened. Empty for a map alone.
    pub fn map_name(&self) -> &str {
        match self {
            Self::Map(_) => "",
            Self::HorseAndMusket { scenario, .. } => &scenario.map,
            Self::TwoSided { scenario, .. } => &scenario.map,
        }
    }

    pub fn title(&self) -> &str {
        match self {
            Self::Map(draft) => &draft.name,
            Self::HorseAndMusket { scenario, .. } => &scenario.name,
            Self::TwoSided { scenario, .. } => &scenario.name,
        }
    }

    /// How many hexes a province reaches from its fortress, where the user has not painted its borders.
    pub fn province_radius(&self) -> u32 {
        match self {
            Self::Map(_) | Self::HorseAndMusket { .. } => Tables::standard().province_radius.into(),
            Self::TwoSided { .. } => Provinces::REACH,
        }
    }

    /// Checks the scenario as a new campaign would, and returns it with its warnings. `None` for a map alone.
    pub fn playable(&self) -> Option<Result<(Scenario, Problems), Problems>> {
        Some(Scenario::read(&self.as_text()?))
    }

    /// The scenario's errors and warnings, as `musket check` gives them. A map alone has none.
    pub fn scenario_problems(&self) -> Problems {
        match self.as_text().map(|text| Scenario::read_for_its_author(&text)) {
            Some(Ok((_, problems)) | Err(problems)) => problems,
            None => Problems::default(),
        }
    }

    fn as_text(&self) -> Option<ScenarioText> {
        let source = SourceFile::new("the scenario", self.scenario_text("the map")?);
        Some(ScenarioText::with_its_map(source, self.draft().text()))
    }

    /// Renames the town or fortress at `hex`, on the map and wherever the scenario mentions it.
    pub fn rename_place(&mut self, hex: Hex, name: &str) -> Result<(), String> {
        names::check_name(name)?;
        if self.draft().site_named(name).is_some_and(|site| site.hex != hex) {
            return Err("another place has that name".into());
        }
        let mut old_names = Vec::new();
        for site in self.draft_mut().sites.iter_mut().filter(|site| site.hex == hex) {
            old_names.push(std::mem::replace(&mut site.name, name.into()));
        }
        for old in old_names {
            match self {
                Self::Map(_) => {}
                Self::HorseAndMusket { scenario, .. } => scenario.rename_place(&old, name),
                Self::TwoSided { scenario, .. } => scenario.rename_place(&old, name),
            }
        }
        Ok(())
    }

    /// A copy with rows or columns added at one edge of the map, or removed if `by` is negative. Places given by hex
    /// number are renumbered to stay on the same ground, and one whose hex is cut off is left blank.
    pub fn resized(&self, edge: MapEdge, by: i16) -> Option<Self> {
        let mut resized = self.clone();
        *resized.draft_mut() = self.draft().resized(edge, by)?;
        if let Self::HorseAndMusket { draft, scenario } = &mut resized {
            let old_map = self.draft().map();
            for place in scenario.places_mut() {
                let Ok(old_hex) = old_map.parse_hex(place) else { continue };
                let hex = edge.carry(old_hex, by);
                *place = if draft.contains(hex) { draft.number(hex) } else { String::new() };
            }
        }
        Some(resized)
    }
}

/// Whether a path is relative and has no `..` in it, with either kind of slash.
fn stays_in_its_folder(path: &str) -> bool {
    let path = path.replace('\\', "/");
    Path::new(&path).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// The file that a map or scenario of that name was read from. `None` if it is built in or generated.
fn file_on_disk(name: &str) -> Option<TrackedFile> {
    let path = files::full_path(name.as_ref());
    (!shelf::is_built_in(name) && path.is_file()).then(|| TrackedFile::as_it_is(&path))
}
