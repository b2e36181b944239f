//! The rule books, and opening a scenario or a save with whichever one it names.

pub mod areas;
pub mod bailey;
pub mod contest;
pub mod couriers;
pub mod districts;
pub mod editing;
mod launch;
#[cfg(test)]
mod pinned_journals;
pub mod pretender;
pub mod random;
pub mod recovery;

use std::path::Path;

use self::contest::{
    PlayableScenario, RuleBookSchema, TwoSidedCampaign, TwoSidedRuleBookKind, TwoSidedRules, TwoSidedScenario,
};
pub use self::launch::{CampaignToOpen, FirstScreenToShow};
use crate::campaign::earlier::SaveBackups;
use crate::campaign::save::UnpackedSave;
use crate::campaign::shelf::ScenarioText;
use crate::campaign::{Campaign, CampaignSetup, Host, RuleBook, folders, pack};
use crate::files::{FileLock, Problem, Problems, RonErrorLocation, names, shell};
use crate::map::Map;

type HorseAndMusket = bailey::Game;

/// Writes the code that must name every two-sided rule book, given each one's [`TwoSidedRuleBookKind`] and [`TwoSidedRules`].
macro_rules! contests {
    ($($book:ident: $system:ty),+) => {
        /// A checked scenario of any rule book.
        pub enum Scenario {
            HorseAndMusket(Box<<HorseAndMusket as RuleBook>::Scenario>),
            $($book(Box<PlayableScenario<$system>>)),+
        }

        impl TwoSidedRuleBookKind {
            pub fn schema(self) -> &'static RuleBookSchema {
                match self { $(Self::$book => <$system>::SCHEMA),+ }
            }

            /// A new scenario that can be played on that map.
            pub fn draft(self, name: &str, map: &Map) -> TwoSidedScenario {
                match self { $(Self::$book => TwoSidedScenario::drafted::<$system>(self, name, map)),+ }
            }

            /// The book's rules as Markdown, with the standard figures.
            pub fn rulebook(self) -> String {
                match self { $(Self::$book => contest::standard_page::<$system>()),+ }
            }

            fn read(self, file: &ScenarioText) -> Result<(Scenario, Problems), Problems> {
                match self {
                    $(Self::$book => TwoSidedCampaign::<$system>::read_scenario(file).map(|(it, warnings)| (Scenario::$book(it.into()), warnings))),+
                }
            }

            fn restore(self, save: &UnpackedSave) -> Result<Box<dyn Campaign>, Problems> {
                match self { $(Self::$book => Ok(Box::new(save.restore::<TwoSidedCampaign<$system>>()?))),+ }
            }
        }

        impl Scenario {
            /// The scenario's two-sided rule book, or `None` for Horse & Musket.
            pub fn book(&self) -> Option<TwoSidedRuleBookKind> {
                match self {
                    Self::HorseAndMusket(_) => None,
                    $(Self::$book(_) => Some(TwoSidedRuleBookKind::$book)),+
                }
            }

            pub fn start(&self, setup: &CampaignSetup) -> Result<Host, String> {
                Ok(Host::new(match self {
                    Self::HorseAndMusket(it) => Box::new(HorseAndMusket::start(it, setup)?),
                    $(Self::$book(it) => Box::new(TwoSidedCampaign::start(&**it, setup)?)),+
                }))
            }
        }
    };
}

contests!(Districts: districts::War, Areas: areas::War, Pretender: pretender::War, Couriers: couriers::War);

/// The two-sided rule book of that name, or `None` for Horse & Musket.
fn book_named(name: &str) -> Result<Option<TwoSidedRuleBookKind>, String> {
    let known = [HorseAndMusket::NAME]
        .into_iter()
        .chain(TwoSidedRuleBookKind::ALL.iter().map(|book| book.spelling()));
    match name.parse() {
        Err(_) if !names::same(name, HorseAndMusket::NAME) => Err(names::unknown("rule book", name, known)),
        book => Ok(book.ok()),
    }
}

/// The two-sided rule book that a scenario names, or `None` for Horse & Musket.
pub fn book_of(file: &ScenarioText) -> Result<Option<TwoSidedRuleBookKind>, Problems> {
    let mut review = file.source.review();
    review
        .accept(&RonErrorLocation::field("rules"), book_named(&file.rules()?))
        .ok_or_else(|| review.into_problems())
}

impl Scenario {
    pub fn find(name: &str) -> Result<Self, Problems> {
        Ok(Self::find_with_warnings(name)?.0)
    }

    pub fn find_with_warnings(name: &str) -> Result<(Self, Problems), Problems> {
        Self::read(&Self::file(name)?)
    }

    /// A pack at that path wins over any other scenario of that name.
    pub fn file(name: &str) -> Result<ScenarioText, Problems> {
        if pack::is_a_pack(name.as_ref()) {
            return Ok(ScenarioText::read(name.as_ref())?);
        }
        random::find(name).unwrap_or_else(|| Ok(ScenarioText::find(name)?))
    }

    /// Checks a scenario, and returns it with its warnings.
    pub fn read(file: &ScenarioText) -> Result<(Self, Problems), Problems> {
        match book_of(file)? {
            Some(book) => book.read(file),
            None => HorseAndMusket::read_scenario(file)
                .map(|(it, warnings)| (Self::HorseAndMusket(it.into()), warnings)),
        }
    }

    /// Like `read`, and also warns of aims that cannot be met. Those warnings are not for players, since they quote
    /// secret aims, and they are slow to find on a large map.
    pub fn read_for_its_author(file: &ScenarioText) -> Result<(Self, Problems), Problems> {
        let (scenario, mut warnings) = Self::read(file)?;
        if let Self::HorseAndMusket(scenario) = &scenario {
            warnings.0.extend(scenario.hopeless_aims(file)?.0);
        }
        Ok((scenario, warnings))
    }

    pub fn rules(&self) -> &'static str {
        self.book().map_or(HorseAndMusket::NAME, TwoSidedRuleBookKind::spelling)
    }

    /// The rule book's word for its turns, such as "weeks".
    pub fn turns_are_called(&self) -> &'static str {
        self.book().map_or("weeks", |book| book.schema().turns)
    }
}

/// Opens a save or a briefing of any rule book.
pub fn open_save(path: &Path) -> Result<Host, Problems> {
    open_with_lock(path, None)
}

/// Opens a save for a command that will change it. Other programs wait until the host is dropped.
pub fn open_save_to_change(path: &Path) -> Result<Host, Problems> {
    open_with_lock(path, Some(FileLock::on(path)))
}

/// If the save is damaged, the refusal names any sound copy of it.
fn open_with_lock(path: &Path, lock: Option<FileLock>) -> Result<Host, Problems> {
    let read = || {
        let (save, file) = UnpackedSave::read(path)?;
        Ok(Host::opened(restore(&save)?, file, lock))
    };
    read().map_err(|mut problems: Problems| {
        if let Some(copy) = SaveBackups::copies_of(&folders::home(), path).first() {
            let cause = format!(
                "a sound copy is kept in {}. `musket back {} 1 -o NEW.save` writes it out",
                copy.path.display(),
                shell::path(path)
            );
            problems.0.push(Problem { is_warning: true, ..Problem::new(path.display(), cause) });
        }
        problems
    })
}

fn restore(save: &UnpackedSave) -> Result<Box<dyn Campaign>, Problems> {
    match book_named(&save.rules).map_err(|cause| Problem::new(&save.file, cause).at("`rules`"))? {
        Some(book) => book.restore(save),
        None => Ok(Box::new(save.restore::<HorseAndMusket>()?)),
    }
}
