//! What the screens need of a campaign, whatever its rule book.

use super::app::Request;
use super::chart_view::ChartView;
use super::settings::Settings;
use crate::campaign::Switch;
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
    fn suggested_name(&self) -> String;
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
