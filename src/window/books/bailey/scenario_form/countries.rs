//! Countries: their names, alliances, colours and fortresses.

use egui::Ui;

use crate::campaign::Countries;
use crate::chart::{Colour, Emblem, Livery};
use crate::files::words;
use crate::map::{Draft, FortressClass};
use crate::rules::bailey::board::Temperament;
use crate::rules::bailey::{CountryEntry, Entries};
use crate::window::editor::tools::Tools;
use crate::window::{fields, theme};

const ON_OFFER: u8 = 12;

pub fn show(ui: &mut Ui, scenario: &mut Entries, map: &Draft, tools: &mut Tools) {
    super::choose_country(ui, scenario, tools);
    ui.horizontal(|ui| {
        theme::choice(ui, &mut tools.rubs_out, [(false, "Give"), (true, "Take away")]);
        if scenario.countries.len() < Countries::MOST && theme::link(ui, "Add a country").clicked() {
            let name = words::free_name("Country", |name| {
                scenario.countries.iter().any(|it| words::same(&it.name, name))
            });
            tools.country = scenario.countries.len();
            tools.force = None;
            scenario.countries.push(CountryEntry::new(&name));
        }
        if !scenario.countries.is_empty() && theme::link(ui, "Remove it").clicked() {
            tools.force = None;
            let gone = scenario.countries.remove(tools.country);
            scenario.forces.retain(|force| !words::same(&force.country, &gone.name));
        }
    });
    let (listed, Some(name)) =
        (tools.country, scenario.countries.get(tools.country).map(|it| it.name.clone()))
    else {
        return;
    };
    fields::checked(ui, "Name", listed, &name, |name| {
        words::check_name(name)?;
        let is_taken = scenario
            .countries
            .iter()
            .enumerate()
            .any(|(other, it)| other != listed && words::same(&it.name, name));
        (!is_taken)
            .then(|| scenario.rename_country(listed, name))
            .ok_or("another country has that name".into())
    });
    let livery = scenario.livery(listed);
    let country = &mut scenario.countries[listed];
    fields::optional(ui, "Adjective", &mut country.adjective);
    ui.add_enabled_ui(!country.neutral, |ui| fields::optional(ui, "Alliance", &mut country.alliance));
    theme::fact(ui, "", |ui| {
        if ui.checkbox(&mut country.neutral, "Neutral").changed() {
            country.alliance = None;
        }
    });
    theme::fact(ui, "Computer", |ui| {
        ui.horizontal(|ui| {
            theme::choice(
                ui,
                &mut country.temperament,
                Temperament::ALL.iter().map(|&it| (it, it.spelling())),
            )
        })
    });
    let colours = (0..ON_OFFER).map(|at| Livery { colour: Colour::for_country(at.into()), ..livery });
    if let Some(Livery { colour: Colour([red, green, blue, _]), .. }) =
        roundels(ui, "Colour", colours, livery)
    {
        country.colour = Some(format!("#{red:02X}{green:02X}{blue:02X}"));
    }
    fields::optional(ui, "Or its code", &mut country.colour);
    if let Some(chosen) =
        roundels(ui, "Emblem", (0..ON_OFFER).map(|at| Livery { emblem: Emblem(at), ..livery }), livery)
    {
        country.emblem = Some(chosen.emblem.0);
    }
    for (&class, usual) in FortressClass::ALL.iter().zip([1, 2, 4]) {
        let held: Vec<_> = country
            .fortresses
            .iter()
            .filter(|name| map.site_named(name).is_some_and(|site| site.class == Some(class)))
            .collect();
        let text = format!("{} of {usual}. {}", held.len(), words::list(&held));
        theme::fact(ui, &format!("{} class", words::ordinal(class.number())), |ui| {
            ui.label(if held.len() == usual { text.into() } else { theme::warning(text) })
        });
    }
}

fn roundels(
    ui: &mut Ui,
    caption: &str,
    liveries: impl Iterator<Item = Livery>,
    present: Livery,
) -> Option<Livery> {
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        let roundel = |(number, livery): (u32, Livery)| {
            let (rect, response) = ui.allocate_exact_size(egui::vec2(23.0, 23.0), egui::Sense::click());
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("{caption} {number}"))
            });
            if (livery.colour, livery.emblem.0) == (present.colour, present.emblem.0) {
                ui.painter().circle_filled(rect.center(), 12.5, theme::AMBER);
            }
            theme::paint_roundel(ui.painter(), livery, rect.center(), 9.5);
            response.clicked().then_some(livery)
        };
        (1..).zip(liveries).filter_map(roundel).last()
    };
    theme::fact(ui, caption, |ui| ui.horizontal(row).inner)
}
