//! Each rule book's own panels.

mod areas;
mod couriers;
mod districts;
pub mod horse_and_musket;
mod pretender;

use std::any::Any;
use std::path::PathBuf;

use egui::Ui;
pub use horse_and_musket::{ScenarioForm, first_campaign, paint_forces};

use super::app::Request;
use super::chart_view::ChartView;
use super::saves::Saves;
use super::settings::Settings;
use super::{contest, manual};
use crate::campaign::{Setup, Switch};
use crate::chart::Livery;
use crate::files::words::Name;
use crate::rules::contest::Book;
use crate::rules::{Game, Opening, Scenario};

/// An open campaign, under any rule book.
pub trait Sitting: Any + Send + Sync {
    fn chart(&self) -> &ChartView;
    fn show(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<Request>;
    /// Autosaves, and says what a player should know before leaving.
    fn finish(&mut self) -> Option<String>;
    /// Its own file, if it has one.
    fn path(&self) -> Option<PathBuf>;
    fn suggested_name(&self) -> String;
    fn save_to(&mut self, path: PathBuf) -> Result<(), String>;
    /// Titles and Markdown, with the campaign's own figures.
    fn manual(&self) -> Vec<(&'static str, String)>;
}

pub fn open(Opening { game, path, players }: Opening, saves: Saves) -> Box<dyn Sitting> {
    match game {
        Game::HorseAndMusket(game) => Box::new(horse_and_musket::Session::new(*game, path, players, saves)),
        Game::Districts(game) => Box::new(contest::Session::new(*game, path, players, saves)),
        Game::Areas(game) => Box::new(contest::Session::new(*game, path, players, saves)),
        Game::Couriers(game) => Box::new(contest::Session::new(*game, path, players, saves)),
        Game::Pretender(game) => Box::new(contest::Session::new(*game, path, players, saves)),
    }
}

/// For when no campaign is open.
pub fn whole_manual() -> Vec<(&'static str, String)> {
    let others = Book::ALL.iter().map(|book| (book.spelling(), book.rulebook()));
    horse_and_musket::manual(None)
        .into_iter()
        .chain([("Other campaigns", manual::CONTESTS.into())])
        .chain(others)
        .collect()
}

/// A scenario as the new-campaign screen shows it.
pub struct Preview {
    pub title: Name,
    pub briefing: String,
    pub countries: Vec<CountryPreview>,
    pub switches: Vec<Switch>,
    pub chart: ChartView,
}

pub struct CountryPreview {
    pub name: Name,
    pub alliance: Option<Name>,
    pub livery: Livery,
    pub summary: String,
}

impl Preview {
    pub fn of(scenario: &Scenario) -> Result<Self, String> {
        Ok(match scenario.start(&Setup::default())? {
            Game::HorseAndMusket(game) => horse_and_musket::preview(&game),
            Game::Districts(game) => contest::preview(&game),
            Game::Areas(game) => contest::preview(&game),
            Game::Couriers(game) => contest::preview(&game),
            Game::Pretender(game) => contest::preview(&game),
        })
    }
}
