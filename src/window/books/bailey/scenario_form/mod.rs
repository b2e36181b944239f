//! The editor's steps for a Horse & Musket scenario.

mod countries;
mod forces;
mod tags;
mod terms;

use egui::Ui;

pub use self::tags::paint_forces;
use crate::rules::bailey::Entries;
use crate::rules::work::Work;
use crate::window::editor::steps::Step;
use crate::window::editor::tools::Tools;
use crate::window::theme;

#[derive(Default)]
pub struct ScenarioForm {
    /// How many countries to deal the fortresses to, once the user has chosen.
    countries: Option<usize>,
    paste: forces::Paste,
    rule: terms::NewRule,
}

impl ScenarioForm {
    pub fn show(&mut self, ui: &mut Ui, step: Step, tools: &mut Tools, work: &mut Work) {
        let Some(scenario) = &mut work.scenario else { return };
        ui.label(step.advice());
        tools.country = tools.country.min(scenario.countries.len().saturating_sub(1));
        match step {
            Step::Countries => countries::show(ui, scenario, &work.map, tools),
            Step::Forces => forces::show(ui, scenario, &work.map, tools, &mut self.paste),
            _ => terms::show(ui, scenario, &mut self.rule),
        }
    }

    /// The map must have two fortresses.
    pub fn deal(&mut self, ui: &mut Ui, work: &mut Work) {
        let fortresses = work.map.fortresses().count();
        let most = fortresses.min(20);
        let mut countries = self.countries.unwrap_or(fortresses / 7);
        countries = countries.clamp(2, most);
        if theme::fact(ui, "Countries", |ui| ui.add(egui::Slider::new(&mut countries, 2..=most))).changed() {
            self.countries = Some(countries);
        }
        ui.label(theme::aside("Each gets a part of the map and a standard army. It keeps its best seven fortresses, and any others become towns. All of it can be changed."));
        if theme::wide_button(ui, "Deal out the fortresses", true).clicked() {
            work.script = None;
            work.scenario
                .get_or_insert_with(|| Entries::new(&work.map.name, ""))
                .deal(&mut work.map, countries);
        }
    }
}

/// A button for each country, in its colours.
fn choose_country(ui: &mut Ui, scenario: &Entries, tools: &mut Tools) {
    ui.horizontal_wrapped(|ui| {
        for (listed, country) in scenario.countries.iter().enumerate() {
            ui.visuals_mut().selection.bg_fill = theme::colour(scenario.livery(listed).colour);
            if theme::option(ui, &country.name, listed == tools.country).clicked() {
                tools.country = listed;
                tools.force = None;
            }
        }
    });
}
