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

use std::ops::{Deref, DerefMut};
use std::path::Path;

use self::contest::{Book, Contest, Ready, Schema, Script, System};
pub use self::launch::{Launch, Opening};
use crate::campaign::earlier::Earlier;
use crate::campaign::save::Unpacked;
use crate::campaign::shelf::ScenarioFile;
use crate::campaign::{Campaign, RuleBook, Setup, folders};
use crate::files::{Place, Problem, Problems, TrackedFile, shell, words};
use crate::map::Map;

type HorseAndMusket = bailey::Game;

/// Each two-sided rule book, as its [`Book`] and its [`System`].
macro_rules! contests {
    ($($book:ident: $system:ty),+) => {
        /// A checked scenario of any rule book.
        pub enum Scenario {
            HorseAndMusket(Box<<HorseAndMusket as RuleBook>::Scenario>),
            $($book(Box<Ready<$system>>)),+
        }

        /// A campaign of any rule book. The commands use it as a [`Campaign`]; the window picks its panels by the variant.
        pub enum Game {
            HorseAndMusket(Box<HorseAndMusket>),
            $($book(Box<Contest<$system>>)),+
        }

        impl Book {
            pub fn schema(self) -> &'static Schema {
                match self { $(Self::$book => <$system>::SCHEMA),+ }
            }

            /// A new scenario that can be played on that map.
            pub fn draft(self, name: &str, map: &Map) -> Script {
                match self { $(Self::$book => Script::drafted::<$system>(self, name, map)),+ }
            }

            /// With the standard figures.
            pub fn rulebook(self) -> String {
                match self { $(Self::$book => contest::standard_page::<$system>()),+ }
            }

            fn read(self, file: &ScenarioFile) -> Result<(Scenario, Problems), Problems> {
                match self {
                    $(Self::$book => Contest::<$system>::read_scenario(file).map(|(it, warnings)| (Scenario::$book(it.into()), warnings))),+
                }
            }

            fn restore(self, save: &Unpacked) -> Result<Game, Problems> {
                match self { $(Self::$book => Ok(Game::$book(Box::new(save.restore()?)))),+ }
            }
        }

        impl Scenario {
            /// `None` for Horse & Musket.
            pub fn book(&self) -> Option<Book> {
                match self {
                    Self::HorseAndMusket(_) => None,
                    $(Self::$book(_) => Some(Book::$book)),+
                }
            }

            pub fn start(&self, setup: &Setup) -> Result<Game, String> {
                Ok(match self {
                    Self::HorseAndMusket(it) => Game::HorseAndMusket(HorseAndMusket::start(it, setup)?.into()),
                    $(Self::$book(it) => Game::$book(Contest::start(&**it, setup)?.into())),+
                })
            }
        }

        impl Game {
            pub fn into_campaign(self) -> Box<dyn Campaign> {
                match self {
                    Self::HorseAndMusket(game) => game,
                    $(Self::$book(game) => game),+
                }
            }
        }

        impl Deref for Game {
            type Target = dyn Campaign;
            fn deref(&self) -> &Self::Target {
                match self {
                    Self::HorseAndMusket(game) => &**game,
                    $(Self::$book(game) => &**game),+
                }
            }
        }

        impl DerefMut for Game {
            fn deref_mut(&mut self) -> &mut Self::Target {
                match self {
                    Self::HorseAndMusket(game) => &mut **game,
                    $(Self::$book(game) => &mut **game),+
                }
            }
        }
    };
}

contests!(Districts: districts::War, Areas: areas::War, Pretender: pretender::War, Couriers: couriers::War);

/// `None` for Horse & Musket.
fn book_named(name: &str) -> Result<Option<Book>, String> {
    let known = [HorseAndMusket::NAME].into_iter().chain(Book::ALL.iter().map(|book| book.spelling()));
    match name.parse() {
        Err(_) if !words::same(name, HorseAndMusket::NAME) => Err(words::unknown("rule book", name, known)),
        book => Ok(book.ok()),
    }
}

/// The two-sided rule book that a scenario names, or `None` for Horse & Musket.
pub fn book_of(file: &ScenarioFile) -> Result<Option<Book>, Problems> {
    let mut review = file.source.review();
    review.accept(&Place::field("rules"), book_named(&file.rules()?)).ok_or_else(|| review.into_problems())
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
        match book_of(file)? {
            Some(book) => book.read(file),
            None => HorseAndMusket::read_scenario(file)
                .map(|(it, warnings)| (Self::HorseAndMusket(it.into()), warnings)),
        }
    }

    pub fn rules(&self) -> &'static str {
        self.book().map_or(HorseAndMusket::NAME, Book::spelling)
    }

    /// In the plural.
    pub fn turns_are_called(&self) -> &'static str {
        self.book().map_or("weeks", |book| book.schema().turns)
    }
}

impl Game {
    pub fn load(path: &Path) -> Result<Self, Problems> {
        Ok(Self::open(path)?.0)
    }

    /// With its file, to write it back to. If that is damaged, the refusal names any sound copy.
    pub fn open(path: &Path) -> Result<(Self, TrackedFile), Problems> {
        let read = || {
            let (save, file) = Unpacked::read(path)?;
            Ok((Self::restore(&save)?, file))
        };
        read().map_err(|mut problems: Problems| {
            if let Some(copy) = Earlier::copies_of(&folders::home(), path).first() {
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

    pub fn restore(save: &Unpacked) -> Result<Self, Problems> {
        match book_named(&save.rules).map_err(|cause| Problem::new(&save.file, cause).at("`rules`"))? {
            Some(book) => book.restore(save),
            None => Ok(Self::HorseAndMusket(Box::new(save.restore()?))),
        }
    }
}
