//! What the window opens at, and how a file of any kind is opened.

use std::path::{Path, PathBuf};

use super::editing::{DocumentFiles, EditorDocument};
use super::{Game, Scenario};
use crate::campaign::shelf::MAP_ENDING;
use crate::campaign::{CountryId, save};
use crate::files::{self, Problem, Problems, TrackedFile};
use crate::map::tiled::{self, Import};

/// A campaign for the window to go straight into.
pub struct Opening {
    pub game: Game,
    /// The save that it came from.
    pub file: Option<TrackedFile>,
    /// The players at this keyboard; all of the campaign's, if empty.
    pub players: Vec<CountryId>,
}

/// What the window opens at.
pub enum Launch {
    Title,
    Campaign(Box<Opening>),
    /// The new-campaign screen, with the scenario in this file chosen.
    Scenario(PathBuf),
    /// With nothing to edit, it asks what to begin from.
    Editor(Option<Box<(EditorDocument, DocumentFiles)>>),
    /// The editor, which may first have to ask what the map's tiles are.
    TiledMap(Box<Import>),
}

impl Launch {
    /// A save, a briefing or a scenario is for playing, and a map is for editing.
    pub fn of_file(path: &Path) -> Result<Self, Problems> {
        let name = path.to_string_lossy();
        let ends_in = |ending: &str| files::ends_in(path, ending);
        if ends_in(".save") || ends_in(".briefing") || save::looks_like_a_save(path) {
            let (game, file) = Game::open(path)?;
            let opening = Opening { game, file: Some(file), players: Vec::new() };
            Ok(Self::Campaign(Box::new(opening)))
        } else if tiled::is_tiled(path) {
            Ok(Self::TiledMap(Box::new(Import::read(path)?)))
        } else if ends_in(MAP_ENDING) {
            Ok(Self::Editor(Some(Box::new(EditorDocument::open(&name)?))))
        } else if ends_in(".ron") {
            Scenario::find(&name)?;
            Ok(Self::Scenario(files::full_path(path)))
        } else {
            let cause = if [".csv", ".xlsx", ".ods"].into_iter().any(ends_in) {
                "a sheet is taken in from the umpire's seat, or by `musket orders` or `musket result`"
            } else {
                "the game opens saves and briefings (.save, .briefing), scenarios (.scenario.ron) and maps (.map.ron, .tmx)"
            };
            Err(Problem::new(name, cause).into())
        }
    }
}
