//! What an aim or an event can refer to in its scenario, and the fields that choose among those things.

use egui::{DragValue, Ui};

use super::dates::WarDates;
use crate::files::names;
use crate::map::{Hex, MapDraft};
use crate::rules::bailey::ScenarioEntries;
use crate::rules::bailey::measures::Points;
use crate::window::editor::place_picking;
use crate::window::{fields, theme};

/// The dates and names in a scenario that an aim or an event can refer to.
pub struct ScenarioChoices<'a> {
    map: &'a MapDraft,
    pub dates: WarDates,
    /// Each country and its alliance.
    countries: Vec<(String, String)>,
    /// Each fortress that a country holds, and that country's alliance.
    fortresses: Vec<(String, String)>,
    pub generals: Vec<String>,
    pub aims: Vec<String>,
    pub events_and_choices: Vec<String>,
}

/// Which places a field takes.
#[derive(Clone, Copy, PartialEq)]
pub enum PlaceKind {
    HeldFortress,
    AnyHex,
}

impl<'a> ScenarioChoices<'a> {
    pub fn of(scenario: &ScenarioEntries, map: &'a MapDraft) -> Self {
        let countries = || scenario.countries.iter();
        let fortresses =
            countries().flat_map(|it| it.fortresses.iter().map(|name| (name.clone(), it.alliance().clone())));
        Self {
            map,
            dates: WarDates::of(scenario),
            countries: countries().map(|it| (it.name.clone(), it.alliance().clone())).collect(),
            fortresses: fortresses.collect(),
            generals: scenario.all_generals().map(|general| general.name.to_string()).collect(),
            aims: scenario.all_aims().map(|aim| aim.text.clone()).collect(),
            events_and_choices: scenario.events.iter().flat_map(|event| event.names()).cloned().collect(),
        }
    }

    pub fn first_country(&self) -> String {
        self.countries.first().map(|(name, _)| name.clone()).unwrap_or_default()
    }

    /// The alliance of a country. An alliance's own name comes back as it is.
    fn alliance_of<'b>(&'b self, country: &'b str) -> &'b str {
        self.countries
            .iter()
            .find(|(name, _)| names::same(name, country))
            .map_or(country, |(_, alliance)| alliance)
    }

    pub fn starts_with(&self, country: &str, fortress: &str) -> bool {
        let alliance = self.alliance_of(country);
        self.fortresses
            .iter()
            .any(|(name, holder)| names::same(name, fortress) && names::same(holder, alliance))
    }

    /// A fortress for a new field to start with: one of that country's side if `is_its_own`, or else an enemy's.
    pub fn a_fortress(&self, country: &str, is_its_own: bool) -> String {
        let alliance = self.alliance_of(country);
        let found = self.fortresses.iter().find(|(_, holder)| names::same(holder, alliance) == is_its_own);
        found.map(|(name, _)| name.clone()).unwrap_or_default()
    }

    /// Shows a button for each country. A file may name an alliance instead, which then has a button too.
    pub fn country(&self, ui: &mut Ui, chosen: &mut String) {
        ui.horizontal_wrapped(|ui| {
            if !self.countries.iter().any(|(name, _)| name == chosen) {
                theme::option(ui, chosen, true);
            }
            theme::choice(ui, chosen, self.countries.iter().map(|(name, _)| (name.clone(), name)));
        });
    }

    /// Shows a menu of places, which a click on the map also answers.
    pub fn place(&self, ui: &mut Ui, place: &mut String, kind: PlaceKind) {
        let mut chosen = Some(std::mem::take(place));
        self.place_menu(ui, &mut chosen, kind, None);
        *place = chosen.unwrap_or_default();
    }

    /// Like `place`, for one that may be left out. `without` says what that means.
    pub fn optional_place(&self, ui: &mut Ui, place: &mut Option<String>, without: &str) {
        self.place_menu(ui, place, PlaceKind::AnyHex, Some(without));
    }

    fn place_menu(&self, ui: &mut Ui, place: &mut Option<String>, kind: PlaceKind, without: Option<&str>) {
        let mut names: Vec<&str> = match kind {
            PlaceKind::HeldFortress => self.fortresses.iter().map(|(name, _)| &**name).collect(),
            PlaceKind::AnyHex => self.map.sites.iter().map(|site| &*site.name).collect(),
        };
        let before = place.clone();
        names.extend(before.as_deref());
        names.sort_unstable();
        names.dedup();
        let named = names.into_iter().map(|name| (Some(name.to_owned()), name.to_owned()));
        let entries: Vec<_> =
            without.map(|label| (None, label.to_owned())).into_iter().chain(named).collect();
        ui.horizontal_wrapped(|ui| {
            fields::menu(ui, "place", place, &entries);
            if let Some(hex) = place_picking::offer(ui, place.as_deref().unwrap_or_default()) {
                *place = Some(self.name_for(hex, kind));
            }
        });
        let site = place.as_ref().and_then(|name| self.map.site_named(name));
        if let Some(site) = site.filter(|site| kind == PlaceKind::HeldFortress && !self.is_held(&site.name)) {
            ui.label(theme::warning(format!(
                "{} is not a fortress that a country holds. Make it one under Fortresses and Countries.",
                site.name
            )));
        }
    }

    fn is_held(&self, fortress: &str) -> bool {
        self.fortresses.iter().any(|(name, _)| names::same(name, fortress))
    }

    /// Where only a fortress will do, a click on empty ground, as on a fortress's name, means the nearest one.
    fn name_for(&self, hex: Hex, kind: PlaceKind) -> String {
        let held =
            self.map.fortresses().filter(|site| kind == PlaceKind::HeldFortress && self.is_held(&site.name));
        let site = self.map.site_at(hex).or_else(|| held.min_by_key(|site| site.hex.distance(hex)));
        site.map_or_else(|| self.map.number(hex), |site| site.name.to_string())
    }
}

/// Shows a menu of `names`, which also has the chosen one if that is not among them.
pub fn name_menu(ui: &mut Ui, chosen: &mut String, names: &[String]) {
    let mut entries: Vec<_> =
        names.iter().chain([&*chosen]).map(|name| (name.clone(), name.clone())).collect();
    entries.sort();
    entries.dedup();
    ui.scope(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        fields::menu(ui, "name", chosen, &entries);
    });
}

/// The first of `names`, for a new field to start with.
pub fn first(names: &[String]) -> String {
    names.first().cloned().unwrap_or_default()
}

pub fn troop_points(ui: &mut Ui, points: &mut Points) {
    let mut number = points.fraction();
    let field = DragValue::new(&mut number).range(0.0..=100_000.0).max_decimals(0).suffix(" points");
    if ui.add(field.clamp_existing_to_range(false)).changed() {
        *points = Points::nearest(number);
    }
}
