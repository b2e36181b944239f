//! What the screens need of a campaign, whatever its rule book.

use super::app::Request;
use super::chart_view::ChartView;
use super::settings::Settings;
use crate::campaign::{Campaign, Seating, Switch, Viewer};
use crate::chart::Livery;
use crate::files::words::Name;
use egui::Ui;
use std::any::Any;
use std::path::PathBuf;

/// An open campaign, under any rule book.
pub trait Sitting: Any + Send + Sync {
    fn chart(&self) -> &ChartView;
    fn show(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<Request>;
    /// Autosaves, and says what a player should know before leaving.
    fn finish(&mut self) -> Option<String>;
    /// Its own file, if it has one.
    fn path(&self) -> Option<PathBuf>;
    /// Every file that it is or may come to be in.
    fn files(&self) -> Vec<PathBuf>;
    fn suggested_name(&mut self) -> String;
    fn save_to(&mut self, path: PathBuf) -> Result<(), String>;
    /// Titles and Markdown, with the campaign's own figures.
    fn manual(&self) -> Vec<(&'static str, String)>;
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

/// A save with several players' secrets must not be named as if it were one player's.
pub fn suggested_name(game: &dyn Campaign) -> String {
    let date = game.position(Viewer::Umpire).date;
    let own = |it: &Seating| game.briefed().is_none_or(|country| country == it.country);
    match &game.players().into_iter().filter(own).collect::<Vec<_>>()[..] {
        [only] => format!("{}, {date}", only.name),
        _ => format!("Umpire only, {date}"),
    }
}
