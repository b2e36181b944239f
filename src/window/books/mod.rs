//! Each rule book's own panels.

mod areas;
pub mod bailey;
mod couriers;
mod districts;
mod pretender;

pub use bailey::{ScenarioForm, first_campaign, paint_forces};

use super::saves::Saves;
use super::sitting::{Preview, Sitting};
use super::{contest, manual};
use crate::campaign::Setup;
use crate::rules::contest::Book;
use crate::rules::{Game, Opening, Scenario};

pub fn open(Opening { game, file, players }: Opening, saves: Saves) -> Box<dyn Sitting> {
    match game {
        Game::HorseAndMusket(game) => Box::new(bailey::Session::new(*game, file, players, saves)),
        Game::Districts(game) => Box::new(contest::Session::new(*game, file, players, saves)),
        Game::Areas(game) => Box::new(contest::Session::new(*game, file, players, saves)),
        Game::Couriers(game) => Box::new(contest::Session::new(*game, file, players, saves)),
        Game::Pretender(game) => Box::new(contest::Session::new(*game, file, players, saves)),
    }
}

/// For when no campaign is open.
pub fn whole_manual() -> Vec<(&'static str, String)> {
    let others = Book::ALL.iter().map(|book| (book.spelling(), book.rulebook()));
    bailey::manual(None)
        .into_iter()
        .chain([("Other campaigns", manual::CONTESTS.into())])
        .chain(others)
        .collect()
}

impl Preview {
    pub fn of(scenario: &Scenario) -> Result<Self, String> {
        Ok(match scenario.start(&Setup::default())? {
            Game::HorseAndMusket(game) => bailey::preview(&game),
            Game::Districts(game) => contest::preview(&game),
            Game::Areas(game) => contest::preview(&game),
            Game::Couriers(game) => contest::preview(&game),
            Game::Pretender(game) => contest::preview(&game),
        })
    }
}
