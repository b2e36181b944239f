//! The rule books, and opening a scenario or a save with whichever one it names.

pub mod horse_and_musket;
pub mod random;
pub mod recovery;
pub mod work;

use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use crate::campaign::save::Unpacked;
use crate::campaign::shelf::ScenarioFile;
use crate::campaign::{Campaign, CountryId, RuleBook, Setup};
use crate::files::{Place, Problem, Problems, words};

type HorseAndMusket = horse_and_musket::Game;

const BOOKS: [&str; 1] = [HorseAndMusket::NAME];

/// A checked scenario of any rule book.
pub enum Scenario {
    HorseAndMusket(<HorseAndMusket as RuleBook>::Scenario),
}

/// A campaign of any rule book. The commands use it as a [`Campaign`]; the window picks its panels by the variant.
pub enum Game {
    HorseAndMusket(HorseAndMusket),
}

impl Scenario {
    pub fn find(name: &str) -> Result<Self, Problems> {
        Ok(Self::find_with_warnings(name)?.0)
    }

    pub fn find_with_warnings(name: &str) -> Result<(Self, Problems), Problems> {
        Self::read(&Self::file(name)?)
    }

    pub fn file(name: &str) -> Result<ScenarioFile, Problems> {
        random::find(name).unwrap_or_else(|| Ok(ScenarioFile::find(name)?))
    }

    /// The scenario and its warnings.
    pub fn read(file: &ScenarioFile) -> Result<(Self, Problems), Problems> {
        let rules = file.rules()?;
        if words::same(&rules, HorseAndMusket::NAME) {
            return HorseAndMusket::read_scenario(file)
                .map(|(scenario, warnings)| (Self::HorseAndMusket(scenario), warnings));
        }
        let mut review = file.source.review();
        review.error(&Place::field("rules"), words::unknown("rule book", &rules, BOOKS));
        Err(review.into_problems())
    }

    pub fn rules(&self) -> &'static str {
        match self {
            Self::HorseAndMusket(_) => HorseAndMusket::NAME,
        }
    }

    pub fn start(&self, setup: &Setup) -> Result<Game, String> {
        match self {
            Self::HorseAndMusket(scenario) => {
                HorseAndMusket::start(scenario, setup).map(Game::HorseAndMusket)
            }
        }
    }
}

impl Game {
    pub fn load(path: &Path) -> Result<Self, Problems> {
        let save = Unpacked::read(path)?;
        if save.rules == HorseAndMusket::NAME {
            return save.restore().map(Self::HorseAndMusket);
        }
        Err(Problem::new(&save.file, words::unknown("rule book", &save.rules, BOOKS)).at("`rules`").into())
    }

    pub fn into_campaign(self) -> Box<dyn Campaign> {
        match self {
            Self::HorseAndMusket(game) => Box::new(game),
        }
    }
}

impl Deref for Game {
    type Target = dyn Campaign;
    fn deref(&self) -> &Self::Target {
        match self {
            Self::HorseAndMusket(game) => game,
        }
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::HorseAndMusket(game) => game,
        }
    }
}

/// A campaign for the window to go straight into.
pub struct Opening {
    pub game: Game,
    /// The save that it came from.
    pub path: Option<PathBuf>,
    /// The players at this keyboard; all of the campaign's, if empty.
    pub players: Vec<CountryId>,
}

/// What the window opens at.
pub enum Launch {
    Title,
    Campaign(Box<Opening>),
    /// With nothing to edit, it asks what to begin from.
    Editor(Option<Box<(work::Work, work::Files)>>),
}
