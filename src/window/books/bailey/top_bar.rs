//! What Horse & Musket puts on the top bar: the weather, and links to three dialogs.

use egui::Ui;

use super::accounts::OverviewDialog;
use super::archive::DispatchArchiveDialog;
use super::dialogs::ActiveCampaignDialog;
use super::letters::LettersDialog;
use crate::campaign::CountryId;
use crate::files::english;
use crate::rules::bailey::calendar::{SeaWeather, Weather};
use crate::rules::bailey::{Game, View, WeekStep};
use crate::window::theme;

pub fn weather(ui: &mut Ui, view: &View) {
    let board = &view.board;
    let under = |weather: Weather| {
        let countries =
            board.listed_countries().into_iter().filter(|country| view.weather[country.index()] == weather);
        let names: Vec<_> = countries.map(|country| &board.country(country).name).collect();
        (!names.is_empty())
            .then(|| format!("{} in {}", weather.spelling().to_lowercase(), english::list(names)))
    };
    let at_sea = view
        .war
        .seas
        .iter()
        .enumerate()
        .filter(|&(sea, &weather)| weather != SeaWeather::Fair && board.map.chief_port(sea).is_some());
    let at_sea = at_sea.map(|(sea, weather)| {
        format!("a {} {}", weather.spelling().to_lowercase(), board.map.where_is_sea(sea))
    });
    let weather = [Weather::Snow, Weather::Rain]
        .into_iter()
        .filter_map(under)
        .chain(at_sea)
        .collect::<Vec<_>>()
        .join("; ");
    if !weather.is_empty() {
        ui.add_space(16.0);
        let when = if view.step == WeekStep::Orders { "Last week" } else { "This week" };
        ui.add(egui::Label::new(theme::aside(format!("{when}: {weather}"))).truncate());
    }
}

/// Shows the top bar's links from right to left. Returns the dialog of the link that was clicked.
pub fn links(ui: &mut Ui, game: &Game, country: CountryId) -> Option<ActiveCampaignDialog> {
    let mut opened = None;
    if theme::link(ui, "Dispatches").clicked() {
        opened = Some(ActiveCampaignDialog::Dispatches(DispatchArchiveDialog::default()));
    }
    if theme::link(ui, "Letters").clicked() {
        opened = Some(ActiveCampaignDialog::Letters(LettersDialog::default()));
    }
    if theme::link(ui, "Campaign").clicked() {
        opened = Some(ActiveCampaignDialog::Overview(OverviewDialog::new(game.strengths(country))));
    }
    opened
}
