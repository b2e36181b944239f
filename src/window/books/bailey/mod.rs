//! The Horse & Musket campaign on screen.

mod accounts;
mod archive;
mod battle_report;
mod charts;
mod counters;
mod decision;
mod dispatches;
mod ending;
mod force_panel;
mod forecast;
mod guide;
mod hints;
mod itinerary;
mod layers;
mod letters;
mod levy;
mod map_key;
mod map_keys;
mod map_table;
mod order_buttons;
mod order_sheet;
mod playback;
mod players;
mod regroup;
mod replay;
mod result_form;
mod routes;
mod routing;
mod scenario_form;
mod seat;
mod session;
mod side_panel;
mod table_battles;
mod tokens;
mod top_bar;
mod umpire;
mod umpires_seat;
mod warnings;

pub use guide::first_campaign;
pub use scenario_form::{ScenarioForm, paint_forces};
pub use session::Session;
#[cfg(test)]
pub use umpire::Umpire;

use crate::window::app::Request;
use crate::window::settings::Settings;
use std::path::PathBuf;

use crate::campaign::{RuleBook, Viewer};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::tables::Tables;
use crate::rules::bailey::{Game, rulebook};
use crate::window::chart_view::ChartView;
use crate::window::manual;
use crate::window::sitting::{CountryPreview, Preview, Sitting};

pub fn preview(game: &Game) -> Preview {
    let view = game.view(Viewer::Umpire);
    let board = &view.board;
    let country = |id| {
        let field =
            || view.forces.iter().filter(move |force| force.country() == id && !force.banner.is_garrison);
        let points: Points = field().map(|force| force.points()).sum();
        let chief =
            field().max_by_key(|force| force.points()).and_then(|force| force.banner.commanders.first());
        let under = chief.map(|chief| format!(" under {}", chief.name)).unwrap_or_default();
        let capital = board.capital(id).map_or("", |capital| &board.map.fortress(capital).name);
        CountryPreview {
            name: board.country(id).name.clone(),
            alliance: Some(view.war.alliance(id).clone()),
            livery: board.country(id).livery(),
            summary: format!("{points} points in the field{under}. Capital: {capital}."),
        }
    };
    Preview {
        title: board.title.clone(),
        briefing: board.briefing.clone(),
        countries: board.listed_countries().into_iter().map(country).collect(),
        switches: board.tables.offered_switches(),
        chart: ChartView::new(&board.map, Game::scene(&view)),
    }
}

/// With the campaign's own figures, if one is open.
pub fn manual(session: Option<&Session>) -> Vec<(&'static str, String)> {
    let tables = session.map_or_else(Tables::standard, |session| session.seat.view.board.tables.clone());
    let page = |template| {
        rulebook::render(template, &tables)
            .unwrap_or_else(|error| format!("This page cannot be set: {error}"))
    };
    let rules = rulebook::PAGES.into_iter().map(|(title, _, template)| (title, page(template)));
    [("How to play", manual::PLAYING.into()), ("Keys", manual::KEYS.into())]
        .into_iter()
        .chain(rules)
        .collect()
}

impl Sitting for Session {
    fn chart(&self) -> &ChartView {
        self.chart()
    }

    fn show(&mut self, ui: &mut egui::Ui, settings: &mut Settings) -> Option<Request> {
        self.show(ui, settings)
    }

    fn finish(&mut self) -> Option<String> {
        self.finish()
    }

    fn path(&self) -> Option<PathBuf> {
        self.path()
    }

    fn files(&self) -> Vec<PathBuf> {
        self.files()
    }

    fn suggested_name(&mut self) -> String {
        self.suggested_name()
    }

    fn save_to(&mut self, path: PathBuf) -> Result<(), String> {
        self.save_to(path)
    }

    fn manual(&self) -> Vec<(&'static str, String)> {
        manual(Some(self))
    }
}
