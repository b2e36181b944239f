//! Choosing a scenario, and who plays each country.

use std::path::{Path, PathBuf};

use egui::{RichText, Ui};

use crate::campaign::{Controller, Level, Setup, folders, fresh_seed, shelf};
use crate::files::{self, Problems};
use crate::map::continent;
use crate::rules::{Scenario, book_of, random};
use crate::window::app::Request;
use crate::window::chart_view::ChartView;
use crate::window::file_request::{FileKind, FileRequest, Wanted};
use crate::window::preview::Preview;
use crate::window::{lettering, theme};

pub const SEATS: [(Controller, &str, &str); 4] = [
    (Controller::Player, "Player", "Someone at this keyboard leads it."),
    (
        Controller::Computer(Level::General),
        "General",
        "The computer at its best. It plans, with no bonus and under the same fog as you.",
    ),
    (
        Controller::Computer(Level::Book),
        "Book",
        "An easier computer opponent, which defends and invades by printed D10 tables.",
    ),
    (Controller::Computer(Level::Idle), "Idle", "It only holds its ground. Good for learning."),
];

pub const CONTEST_SEATS: [(Controller, &str, &str); 4] = [
    SEATS[0],
    SEATS[1],
    (
        Controller::Computer(Level::Book),
        "Book",
        "An easier opponent, which makes one choice in four at random.",
    ),
    SEATS[3],
];

/// Few enough to be told to a friend.
const SEEDS: u64 = 10_000;

struct Choice {
    scenario: Scenario,
    preview: Preview,
    seats: Vec<Controller>,
    warnings: Problems,
}

struct Listing {
    name: String,
    title: String,
    /// By a rule book other than Horse & Musket.
    is_a_contest: bool,
}

impl Listing {
    fn of(name: String) -> Self {
        let file = shelf::ScenarioFile::find(&name).ok();
        Self {
            title: file.as_ref().and_then(|file| file.title()).unwrap_or(name.clone()),
            is_a_contest: file.is_some_and(|file| matches!(book_of(&file), Ok(Some(_)))),
            name,
        }
    }
}

pub struct SetupScreen {
    shelf: Vec<Listing>,
    /// One past the last of `shelf` is a random continent.
    chosen: usize,
    /// Its countries and its seed.
    continent: (usize, u64),
    choice: Result<Choice, String>,
}

fn choose(name: Option<&String>) -> Result<Choice, String> {
    let (scenario, warnings) = Scenario::find_with_warnings(name.ok_or("There are no scenarios.")?)
        .map_err(|problems| problems.to_string())?;
    let preview = Preview::of(&scenario)?;
    let seat = |index| if index == 0 { Controller::Player } else { Controller::Computer(Level::General) };
    Ok(Choice { seats: (0..preview.countries.len()).map(seat).collect(), scenario, preview, warnings })
}

impl SetupScreen {
    /// It offers the usual scenarios and then the `recent` ones, and begins at the one that is `wanted`.
    pub fn new(mut recent: Vec<PathBuf>, wanted: Option<PathBuf>) -> Self {
        let own_folder = files::full_path(&folders::scenarios());
        recent.retain(|file| file.parent() != Some(&own_folder) && Some(file) != wanted.as_ref());
        let mut names = shelf::names();
        let chosen = if wanted.is_some() { names.len() } else { 0 };
        names.extend(wanted.into_iter().chain(recent).map(|file| file.to_string_lossy().into()));
        Self {
            choice: choose(names.get(chosen)),
            shelf: names.into_iter().map(Listing::of).collect(),
            chosen,
            continent: (4, fresh_seed() % SEEDS),
        }
    }

    pub fn chart(&self) -> Option<&ChartView> {
        self.choice.as_ref().ok().map(|choice| &choice.preview.chart)
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        let panel = egui::Panel::right("setup").resizable(false).exact_size(theme::SIDE_PANEL_WIDTH + 60.0);
        let request = panel.frame(theme::panel()).show(ui, |ui| {
            let foot = egui::Panel::bottom("begin").frame(egui::Frame::new()).show_separator_line(false);
            let request = foot.show(ui, |ui| self.buttons(ui)).inner;
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.form(ui)).inner.or(request)
        });
        match &mut self.choice {
            Ok(choice) => {
                choice.preview.chart.show(ui);
                lettering::names(
                    &ui.painter_at(choice.preview.chart.area()),
                    &choice.preview.chart,
                    Vec::new(),
                );
            }
            Err(_) => drop(ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, theme::TINT)),
        }
        request.inner
    }

    fn form(&mut self, ui: &mut Ui) -> Option<Request> {
        let before = (self.chosen, self.continent);
        let mut request = None;
        ui.label(theme::heading("New campaign").size(28.0));
        theme::fact(ui, "Scenario", |ui| {
            ui.horizontal_wrapped(|ui| {
                self.list(ui, false);
                theme::choice(ui, &mut self.chosen, [(self.shelf.len(), "A random continent")]);
                request = theme::button(ui, "Anywhere on Earth…").clicked().then_some(Request::ChooseMap);
                if theme::button(ui, "From a file…").clicked() {
                    let wanted = Wanted::Existing(FileKind::SCENARIO);
                    let file = FileRequest::new("Open a scenario", wanted, |path| Some(Request::Open(path)));
                    request = Some(file.or_by_command("musket FILE").into());
                }
            });
        });
        theme::fact(ui, "Other rules", |ui| ui.horizontal_wrapped(|ui| self.list(ui, true)));
        let named = self.shelf.get(self.chosen).map(|it| it.name.clone());
        if named.is_none() {
            choose_a_continent(ui, &mut self.continent);
        }
        if before != (self.chosen, self.continent) {
            self.choice = choose(Some(&named.unwrap_or(random::name(self.continent.0, self.continent.1))));
        }
        ui.separator();
        match &mut self.choice {
            Ok(choice) => choice.show(ui),
            Err(problems) => drop(ui.label(theme::warning(problems.as_str()))),
        }
        request
    }

    fn list(&mut self, ui: &mut Ui, contests: bool) {
        for (index, listing) in self.shelf.iter().enumerate().filter(|(_, it)| it.is_a_contest == contests) {
            let is_a_namesake = self.shelf[..index].iter().any(|earlier| earlier.title == listing.title);
            let file = Path::new(&listing.name).file_name().unwrap_or_default().to_string_lossy();
            let label = if is_a_namesake {
                format!("{} ({})", listing.title, file.trim_end_matches(shelf::SCENARIO_ENDING))
            } else {
                listing.title.clone()
            };
            if theme::option(ui, &label, index == self.chosen).on_hover_text(&listing.name).clicked() {
                self.chosen = index;
            }
        }
    }

    fn buttons(&self, ui: &mut Ui) -> Option<Request> {
        let choice = self.choice.as_ref().ok().filter(|choice| choice.seats.contains(&Controller::Player));
        let players = choice
            .iter()
            .flat_map(|it| it.preview.countries.iter().zip(&it.seats))
            .filter(|it| *it.1 == Controller::Player);
        let label = match players.map(|(country, _)| &country.name).collect::<Vec<_>>()[..] {
            [] => "Choose a country to play".to_owned(),
            [only] => format!("Begin as {only}"),
            ref several => format!("Begin, with {} players at this keyboard", several.len()),
        };
        ui.add_space(6.0);
        let begins =
            ui.add_enabled_ui(choice.is_some(), |ui| theme::wide_button(ui, &label, true)).inner.clicked();
        let back = theme::wide_button(ui, "Back", false).clicked().then_some(Request::Title);
        choice.filter(|_| begins).map(Choice::begin).or(back)
    }
}

impl Choice {
    fn show(&mut self, ui: &mut Ui) {
        ui.label(theme::heading(&*self.preview.title).color(theme::NAVY));
        ui.label(&self.preview.briefing);
        for warning in &self.warnings.0 {
            ui.label(theme::warning(warning.to_string()));
        }
        let book = self.scenario.book();
        book.iter().for_each(|book| {
            drop(ui.label(theme::aside(format!("The {} rules. {}", book.spelling(), book.schema().summary))))
        });
        let seats = if book.is_some() { CONTEST_SEATS } else { SEATS };
        let mut alliance = None;
        for (index, country) in self.preview.countries.iter().enumerate() {
            match &country.alliance {
                Some(name) if alliance.replace(name) == Some(name) => {}
                name => {
                    ui.separator();
                    name.iter().for_each(|name| drop(ui.label(theme::aside(format!("Alliance: {name}")))));
                }
            }

            let (_, picked) = egui::Sides::new().height(28.0).shrink_left().show(
                ui,
                |ui| theme::liveried(ui, country.livery, &country.name, 22.0),
                |ui| {
                    let mut option = |(seat, label, hint): &(Controller, &str, &str)| {
                        theme::option(ui, label, self.seats[index] == *seat)
                            .on_hover_text(*hint)
                            .clicked()
                            .then_some(*seat)
                    };
                    seats.iter().rev().filter_map(&mut option).last()
                },
            );
            self.seats[index] = picked.unwrap_or(self.seats[index]);
            ui.label(RichText::new(&country.summary).size(17.0));
            ui.add_space(4.0);
        }
        ui.separator();
        ui.label(theme::aside("House rules"));
        for switch in &mut self.preview.switches {
            ui.checkbox(&mut switch.is_on, format!("{}. {}", switch.label, switch.meaning));
        }
    }

    fn begin(&self) -> Request {
        let seats = self
            .preview
            .countries
            .iter()
            .zip(&self.seats)
            .map(|(country, seat)| (country.name.to_string(), *seat));
        let switches =
            self.preview.switches.iter().map(|switch| (switch.name.to_owned(), switch.is_on)).collect();
        match self.scenario.start(&Setup { seed: fresh_seed(), seats: seats.collect(), switches }) {
            Ok(game) => Request::Begin(game.into()),
            Err(cause) => Request::Complain(cause),
        }
    }
}

fn choose_a_continent(ui: &mut Ui, (countries, seed): &mut (usize, u64)) {
    theme::fact(ui, "Countries", |ui| ui.add(egui::Slider::new(countries, continent::COUNTRIES)));
    theme::fact(ui, "Seed", |ui| {
        ui.horizontal(|ui| {
            ui.add(egui::DragValue::new(seed).range(0..=u32::MAX));
            if theme::button(ui, "Another continent").clicked() {
                *seed = (*seed + 1 + fresh_seed() % (SEEDS - 1)) % SEEDS;
            }
        })
    });
}
