//! Each rule book's own panels.

pub mod horse_and_musket;

pub use horse_and_musket::{ScenarioForm, Session, first_campaign, paint_forces, rulebook};

use super::chart_view::ChartView;
use super::saves::Saves;
use crate::campaign::{Setup, Switch};
use crate::chart::Livery;
use crate::files::words::Name;
use crate::rules::{Game, Opening, Scenario};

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
    pub alliance: Name,
    pub livery: Livery,
    pub summary: String,
}

impl Preview {
    pub fn of(scenario: &Scenario) -> Result<Self, String> {
        match scenario.start(&Setup::default())? {
            Game::HorseAndMusket(game) => Ok(horse_and_musket::preview(&game)),
        }
    }
}

impl Session {
    pub fn open(Opening { game, path, players }: Opening, saves: Saves) -> Self {
        match game {
            Game::HorseAndMusket(game) => Self::new(game, path, players, saves),
        }
    }
}
