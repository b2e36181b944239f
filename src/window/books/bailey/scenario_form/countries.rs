//! The editor's form for a scenario's countries: their names, alliances, colours and fortresses.

use egui::Ui;

use crate::campaign::CountrySet;
use crate::chart::{Colour, Emblem, Livery};
use crate::files::{english, names};
use crate::map::{FortressClass, MapDraft};
use crate::rules::bailey::board::Temperament;
use crate::rules::bailey::nations::Nation;
use crate::rules::bailey::{CountryEntry, ScenarioEntries};
use crate::window::editor::tools::EditorTools;
use crate::window::{fields, theme};

/// The number of colours, and of emblems, that the user can pick from.
const ON_OFFER: u8 = 12;

pub fn show(ui: &mut Ui, scenario: &mut ScenarioEntries, map: &MapDraft, tools: &mut EditorTools) {
    super::choose_country(ui, scenario, tools);
    ui.horizontal(|ui| {
        theme::choice(ui, &mut tools.rubs_out, [(false, "Give"), (true, "Take away")]);
        add_and_remove_links(ui, scenario, tools);
    });
    let listed = tools.country;
    if listed >= scenario.countries.len() {
        return;
    }
    name_field(ui, scenario, listed);
    let livery = scenario.livery(listed);
    let any_fortresses = scenario.any_fortresses;
    let country = &mut scenario.countries[listed];
    politics_fields(ui, country);
    livery_fields(ui, country, livery);
    fortress_counts(ui, country, map, any_fortresses);
    let usual = format!("{}, as usual", Nation::usual_for(&country.name).spelling());
    let nations = Nation::ALL.iter().map(|&nation| (Some(nation), nation.spelling().into()));
    let nations: Vec<_> = [(None, usual)].into_iter().chain(nations).collect();
    theme::fact(ui, "Its names", |ui| fields::menu(ui, "nation", &mut country.nation, &nations));
    super::generals::list(ui, &mut country.generals, "Add a spare general");
}

fn add_and_remove_links(ui: &mut Ui, scenario: &mut ScenarioEntries, tools: &mut EditorTools) {
    if scenario.countries.len() < CountrySet::MOST && theme::link(ui, "Add a country").clicked() {
        let is_taken = |name: &str| scenario.countries.iter().any(|country| names::same(&country.name, name));
        let name = names::free_name("Country", is_taken);
        tools.country = scenario.countries.len();
        tools.force = None;
        scenario.countries.push(CountryEntry::new(&name));
    }
    if !scenario.countries.is_empty() && theme::link(ui, "Remove it").clicked() {
        tools.force = None;
        scenario.remove_country(tools.country);
    }
}

fn name_field(ui: &mut Ui, scenario: &mut ScenarioEntries, listed: usize) {
    let present = scenario.countries[listed].name.clone();
    fields::checked(ui, "Name", listed, &present, |name| {
        names::check_name(name)?;
        let mut countries = scenario.countries.iter().enumerate();
        if countries.any(|(index, other)| index != listed && names::same(&other.name, name)) {
            return Err("another country has that name".into());
        }
        scenario.rename_country(listed, name);
        Ok(())
    });
}

fn politics_fields(ui: &mut Ui, country: &mut CountryEntry) {
    fields::optional(ui, "Adjective", &mut country.adjective);
    ui.add_enabled_ui(!country.neutral, |ui| fields::optional(ui, "Alliance", &mut country.alliance));
    theme::fact(ui, "", |ui| {
        if ui.checkbox(&mut country.neutral, "Neutral").changed() {
            country.alliance = None;
        }
    });
    let temperaments = Temperament::ALL.iter().map(|&temperament| (temperament, temperament.spelling()));
    theme::fact(ui, "Computer", |ui| {
        ui.horizontal(|ui| theme::choice(ui, &mut country.temperament, temperaments))
    });
}

fn livery_fields(ui: &mut Ui, country: &mut CountryEntry, livery: Livery) {
    let colours = (0..ON_OFFER).map(|at| Livery { colour: Colour::for_country(at.into()), ..livery });
    if let Some(chosen) = roundels(ui, "Colour", colours, livery) {
        let Colour([red, green, blue, _]) = chosen.colour;
        country.colour = Some(format!("#{red:02X}{green:02X}{blue:02X}"));
    }
    fields::optional(ui, "Or its code", &mut country.colour);
    let emblems = (0..ON_OFFER).map(|at| Livery { emblem: Emblem(at), ..livery });
    if let Some(chosen) = roundels(ui, "Emblem", emblems, livery) {
        country.emblem = Some(chosen.emblem.0);
    }
}

/// Lists the country's fortresses by class, in red where their number is not the usual one.
fn fortress_counts(ui: &mut Ui, country: &CountryEntry, map: &MapDraft, any_fortresses: bool) {
    for (&class, usual) in FortressClass::ALL.iter().zip([1, 2, 4]) {
        let held: Vec<_> = country
            .fortresses
            .iter()
            .filter(|name| map.site_named(name).is_some_and(|site| site.class == Some(class)))
            .collect();
        let names = english::list(&held);
        let text: egui::RichText = match held.len() {
            0 if any_fortresses => "None".into(),
            _ if any_fortresses => names.into(),
            count if count == usual => format!("{count} of {usual}. {names}").into(),
            count => theme::warning(format!("{count} of {usual}. {names}")),
        };
        theme::fact(ui, &format!("{} class", english::ordinal(class.number())), |ui| ui.label(text));
    }
}

/// Shows a row of round badges to pick from, with the `present` one ringed. Returns the badge that is clicked.
fn roundels(
    ui: &mut Ui,
    caption: &str,
    liveries: impl Iterator<Item = Livery>,
    present: Livery,
) -> Option<Livery> {
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        let mut clicked = None;
        for (number, livery) in (1..).zip(liveries) {
            let (rect, response) = ui.allocate_exact_size(egui::vec2(23.0, 23.0), egui::Sense::click());
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("{caption} {number}"))
            });
            if (livery.colour, livery.emblem.0) == (present.colour, present.emblem.0) {
                ui.painter().circle_filled(rect.center(), 12.5, theme::AMBER);
            }
            theme::paint_roundel(ui.painter(), livery, rect.center(), 9.5);
            if response.clicked() {
                clicked = Some(livery);
            }
        }
        clicked
    };
    theme::fact(ui, caption, |ui| ui.horizontal(row).inner)
}
