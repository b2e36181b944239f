//! Choosing a scenario, and who plays each country.

use std::path::{Path, PathBuf};

use egui::{RichText, Ui};

use crate::campaign::{
    CampaignSetup, ComputerLevel, CountryController, HouseRuleSwitch, folders, fresh_seed, shelf,
};
use crate::files::{self, Problems};
use crate::map::continent;
use crate::rules::editing::EditorDocument;
use crate::rules::{Scenario, book_of, random};
use crate::window::app::AppRequest;
use crate::window::chart_view::MapCamera;
use crate::window::editor::EditorStart;
use crate::window::file_request::{FileKind, FileRequest, WantedFile};
use crate::window::preview::ScenarioPreview;
use crate::window::{lettering, theme};

/// Who may lead a country, the label of that choice, and what it means.
type SeatChoice = (CountryController, &'static str, &'static str);

const PLAYER: SeatChoice = (CountryController::Player, "Player", "Someone at this keyboard leads it.");
const IDLE: SeatChoice = (
    CountryController::Computer(ComputerLevel::Idle),
    "Idle",
    "It only holds its ground. Good for learning.",
);

/// The computer opponents, the easiest first.
const OPPONENTS: [SeatChoice; 3] = [
    (
        CountryController::Computer(ComputerLevel::Book),
        "Book",
        "Easy, and the one for your first war. It follows a drill, and makes mistakes.",
    ),
    (
        CountryController::Computer(ComputerLevel::General),
        "General",
        "A fair fight. It plans its sieges, and punishes a careless march.",
    ),
    (
        CountryController::Computer(ComputerLevel::Marshal),
        "Marshal",
        "Hard. It thinks two months ahead, and takes a moment over each week.",
    ),
];

pub const SEATS: [SeatChoice; 5] = [PLAYER, OPPONENTS[0], OPPONENTS[1], OPPONENTS[2], IDLE];

pub const CONTEST_SEATS: [SeatChoice; 4] = [
    PLAYER,
    (
        CountryController::Computer(ComputerLevel::Book),
        "Book",
        "An easier opponent, which makes one choice in four at random.",
    ),
    (
        CountryController::Computer(ComputerLevel::General),
        "General",
        "The computer at its best. It plans, with no bonus and under the same fog as you.",
    ),
    IDLE,
];

/// Random continents are offered with seeds below this, which are short enough to tell to a friend.
const SEEDS: u64 = 10_000;

/// The scenario that is selected on the setup screen, and who is to play each of its countries.
struct SelectedScenario {
    scenario: Scenario,
    preview: ScenarioPreview,
    seats: Vec<CountryController>,
    warnings: Problems,
}

/// One scenario in the setup screen's list.
struct ListedScenario {
    name: String,
    title: String,
    /// Whether the scenario is for one of the two-sided rule books, and not for Horse & Musket.
    is_a_contest: bool,
}

impl ListedScenario {
    fn of(name: String) -> Self {
        let file = shelf::ScenarioText::find(&name).ok();
        Self {
            title: file.as_ref().and_then(|file| file.title()).unwrap_or(name.clone()),
            is_a_contest: file.is_some_and(|file| matches!(book_of(&file), Ok(Some(_)))),
            name,
        }
    }
}

/// The New campaign screen, where a scenario, its players and its house rules are chosen.
pub struct SetupScreen {
    shelf: Vec<ListedScenario>,
    /// The index in `shelf` of the selected scenario. `shelf.len()` stands for a random continent.
    chosen: usize,
    /// The random continent's number of countries, and its seed.
    continent: (usize, u64),
    choice: Result<SelectedScenario, String>,
}

fn choose(name: Option<&String>) -> Result<SelectedScenario, String> {
    let (scenario, warnings) = Scenario::find_with_warnings(name.ok_or("There are no scenarios.")?)
        .map_err(|problems| problems.to_string())?;
    let preview = ScenarioPreview::of(&scenario)?;
    let seat = |index| {
        if index == 0 {
            CountryController::Player
        } else {
            CountryController::Computer(ComputerLevel::General)
        }
    };
    Ok(SelectedScenario {
        seats: (0..preview.countries.len()).map(seat).collect(),
        scenario,
        preview,
        warnings,
    })
}

impl SetupScreen {
    /// Lists the built-in and the user's scenarios, then the `recent` files, and selects `wanted` if it is given.
    pub fn new(mut recent: Vec<PathBuf>, wanted: Option<PathBuf>) -> Self {
        let own_folder = files::full_path(&folders::scenarios());
        recent.retain(|file| file.parent() != Some(&own_folder) && Some(file) != wanted.as_ref());
        let mut names = shelf::names();
        let chosen = if wanted.is_some() { names.len() } else { 0 };
        names.extend(wanted.into_iter().chain(recent).map(|file| file.to_string_lossy().into()));
        Self {
            choice: choose(names.get(chosen)),
            shelf: names.into_iter().map(ListedScenario::of).collect(),
            chosen,
            continent: (4, fresh_seed() % SEEDS),
        }
    }

    pub fn chart(&self) -> Option<&MapCamera> {
        self.choice.as_ref().ok().map(|choice| &choice.preview.chart)
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<AppRequest> {
        let panel = egui::Panel::right("setup").resizable(false).exact_size(theme::SIDE_PANEL_WIDTH + 60.0);
        let request = panel.frame(theme::panel()).show(ui, |ui| {
            let foot = egui::Panel::bottom("begin").frame(egui::Frame::new()).show_separator_line(false);
            let request = foot.show(ui, |ui| self.buttons(ui)).inner;
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.form(ui)).inner.or(request)
        });
        match &mut self.choice {
            Ok(choice) => {
                choice.preview.chart.show(ui);
                lettering::names(&ui.painter_at(choice.preview.chart.area()), &choice.preview.chart);
            }
            Err(_) => {
                ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, theme::TINT);
            }
        }
        request.inner
    }

    fn form(&mut self, ui: &mut Ui) -> Option<AppRequest> {
        let before = (self.chosen, self.continent);
        let mut request = None;
        ui.label(theme::heading("New campaign").size(28.0));
        theme::fact(ui, "Scenario", |ui| {
            ui.horizontal_wrapped(|ui| {
                self.list(ui, false);
                theme::choice(ui, &mut self.chosen, [(self.shelf.len(), "A random continent")]);
                request = theme::button(ui, "Anywhere on Earth…").clicked().then_some(AppRequest::ChooseMap);
                if theme::button(ui, "From a file…").clicked() {
                    let wanted = WantedFile::Existing(FileKind::ANY_SCENARIO);
                    let file =
                        FileRequest::new("Open a scenario", wanted, |path| Some(AppRequest::Open(path)));
                    request = Some(file.or_by_command("musket FILE").into());
                }
            });
        });
        theme::fact(ui, "Other rules", |ui| ui.horizontal_wrapped(|ui| self.list(ui, true)));
        if self.chosen == self.shelf.len() {
            choose_a_continent(ui, &mut self.continent);
        }
        if before != (self.chosen, self.continent) {
            self.choice = choose(Some(&self.chosen_name()));
        }
        ui.separator();
        match &mut self.choice {
            Ok(choice) => choice.show(ui),
            Err(problems) => {
                ui.label(theme::warning(problems.as_str()));
            }
        }
        request
    }

    fn chosen_name(&self) -> String {
        let (countries, seed) = self.continent;
        self.shelf.get(self.chosen).map_or_else(|| random::name(countries, seed), |it| it.name.clone())
    }

    fn edit(&self) -> AppRequest {
        match EditorDocument::open(&self.chosen_name()) {
            Ok(opened) => AppRequest::Edit(Box::new(EditorStart::opened(opened))),
            Err(problems) => AppRequest::Complain(problems.to_string()),
        }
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

    fn buttons(&self, ui: &mut Ui) -> Option<AppRequest> {
        let choice =
            self.choice.as_ref().ok().filter(|choice| choice.seats.contains(&CountryController::Player));
        let players = choice
            .iter()
            .flat_map(|it| it.preview.countries.iter().zip(&it.seats))
            .filter(|it| *it.1 == CountryController::Player);
        let label = match players.map(|(country, _)| &country.name).collect::<Vec<_>>()[..] {
            [] => "Choose a country to play".to_owned(),
            [only] => format!("Begin as {only}"),
            ref several => format!("Begin, with {} players at this keyboard", several.len()),
        };
        ui.add_space(6.0);
        let begins =
            ui.add_enabled_ui(choice.is_some(), |ui| theme::wide_button(ui, &label, true)).inner.clicked();
        let elsewhere = ui.columns(2, |columns| {
            let back =
                theme::wide_button(&mut columns[0], "Back", false).clicked().then_some(AppRequest::Title);
            theme::wide_button(&mut columns[1], "Edit it", false).clicked().then(|| self.edit()).or(back)
        });
        match choice {
            Some(choice) if begins => Some(choice.begin()),
            _ => elsewhere,
        }
    }
}

impl SelectedScenario {
    fn show(&mut self, ui: &mut Ui) {
        ui.label(theme::heading(&*self.preview.title).color(theme::NAVY));
        ui.label(&self.preview.briefing);
        for warning in &self.warnings.0 {
            ui.label(theme::warning(warning.to_string()));
        }
        let book = self.scenario.book();
        if let Some(book) = book {
            ui.label(theme::aside(format!("The {} rules. {}", book.spelling(), book.schema().summary)));
        }
        let seats = if book.is_some() { &CONTEST_SEATS[..] } else { &SEATS };
        let mut alliance = None;
        for (index, country) in self.preview.countries.iter().enumerate() {
            match &country.alliance {
                Some(name) if alliance.replace(name) == Some(name) => {}
                name => {
                    ui.separator();
                    if let Some(name) = name {
                        ui.label(theme::aside(format!("Alliance: {name}")));
                    }
                }
            }

            let (_, picked) = egui::Sides::new().height(28.0).shrink_left().show(
                ui,
                |ui| theme::liveried(ui, country.livery, &country.name, 22.0),
                |ui| {
                    let mut option = |(seat, label, hint): &SeatChoice| {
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
        if book.is_none() {
            ui.separator();
            ui.label(theme::aside(
                "The computer has no bonus at any level, and sees no more than you would.",
            ));
            for (_, label, meaning) in OPPONENTS {
                ui.label(RichText::new(format!("{label}: {meaning}")).size(17.0));
            }
        }
        ui.separator();
        ui.label(theme::aside("House rules"));
        as_printed(ui, &mut self.preview.switches);
        for switch in &mut self.preview.switches {
            ui.checkbox(&mut switch.is_on, format!("{}. {}", switch.label, switch.meaning));
        }
    }

    fn begin(&self) -> AppRequest {
        let seats = self
            .preview
            .countries
            .iter()
            .zip(&self.seats)
            .map(|(country, seat)| (country.name.to_string(), *seat));
        let switches =
            self.preview.switches.iter().map(|switch| (switch.name.to_owned(), switch.is_on)).collect();
        match self.scenario.start(&CampaignSetup { seed: fresh_seed(), seats: seats.collect(), switches }) {
            Ok(game) => AppRequest::Begin(game.into()),
            Err(cause) => AppRequest::Complain(cause),
        }
    }
}

/// Shows the one choice that sets every house rule as Bailey printed the game, if the rule book has such rules.
fn as_printed(ui: &mut Ui, switches: &mut [HouseRuleSwitch]) {
    let mut concerned: Vec<_> = switches.iter_mut().filter_map(|it| Some((it.as_printed?, it))).collect();
    let mut is_chosen = concerned.iter().all(|(printed, switch)| switch.is_on == *printed);
    let label = "As Bailey printed it. His own battle table, muster and weather at sea, without our plans, careers and peace.";
    if !concerned.is_empty() && ui.checkbox(&mut is_chosen, label).changed() {
        for (printed, switch) in &mut concerned {
            switch.is_on = *printed == is_chosen;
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
