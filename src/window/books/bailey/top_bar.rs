//! The country, the date, the menus, and the thirteen phases.

use egui::{RichText, Ui};

use super::archive::Archive;
use super::letters::LetterDesk;
use super::seat::Seat;
use super::session::{Action, Overlay};
use crate::files::words;
use crate::rules::bailey::calendar::{Date, WEEKS_IN_SEASON, Weather};
use crate::rules::bailey::{PHASES, View};
use crate::window::{menu, probe, theme};

pub const NO_PHASE: u8 = u8::MAX;

/// `moment` is the week and phase on the map, if those are not the present ones.
pub fn show(ui: &mut Ui, seat: &Seat, moment: Option<(Date, u8)>) -> Option<Action> {
    let bar = egui::Panel::top("top bar").frame(theme::panel()).show(ui, |ui| {
        let (_, action) = egui::Sides::new().height(28.0).shrink_left().show(
            ui,
            |ui| standing(ui, seat, moment.map(|it| it.0)),
            |ui| {
                ui.add_enabled_ui(moment.is_none(), |ui| menu(ui, seat.is_by_post, false).or(books(ui))).inner
            },
        );
        phases(ui, moment.map_or(seat.view.step.resting_in(), |it| it.1));
        action
    });
    bar.inner.or(menu::shortcuts(ui).map(Action::Ask))
}

pub fn for_the_umpire(ui: &mut Ui, view: &View) -> Option<Action> {
    let standing = |ui: &mut Ui| {
        ui.label(theme::heading("The umpire").size(26.0));
        ui.add_space(10.0);
        ui.label(RichText::new(format!("{} of {WEEKS_IN_SEASON}", view.date)).size(21.0));
    };
    let bar = egui::Panel::top("top bar").frame(theme::panel()).show(ui, |ui| {
        let (_, action) = egui::Sides::new().height(28.0).show(ui, standing, |ui| menu(ui, false, true));
        phases(ui, view.step.resting_in());
        action
    });
    bar.inner.or(menu::shortcuts(ui).map(Action::Ask))
}

fn standing(ui: &mut Ui, seat: &Seat, shown: Option<Date>) {
    let view = &seat.view;
    let board = &seat.view.board;
    let country = board.country(seat.country);
    theme::liveried(ui, country.livery(), &country.name, 26.0);
    ui.add_space(10.0);
    let date =
        ui.label(RichText::new(format!("{} of {WEEKS_IN_SEASON}", shown.unwrap_or(view.date))).size(21.0));
    if shown.is_some() {
        return;
    }
    probe::mark(ui.ctx(), || format!("date {}", view.date), date.rect.center());
    ui.add_space(14.0);
    let held = view.war.capitals_held(board, seat.country).len();
    let score = view.war.score(board, seat.country);
    let on_points = board
        .last_year
        .map(|year| format!(" After {year} the best score wins; yours is {score}."))
        .unwrap_or_default();
    let holders =
        board.listed_countries().into_iter().filter_map(|country| board.capital(country)).map(|capital| {
            format!(
                "{}: held by {}",
                board.map.fortress(capital).name,
                board.country(view.war.fortress(capital).holder).name
            )
        });
    ui.label(
        theme::aside(format!("Capitals held: {held} of {}", board.countries.len()))
            .size(19.0)
            .color(theme::INK),
    )
    .on_hover_text(format!(
        "Your alliance wins by holding them all, with none under siege.{on_points}\n{}",
        holders.collect::<Vec<_>>().join("\n")
    ));
    let under = |weather: Weather| {
        let countries =
            board.listed_countries().into_iter().filter(|country| view.weather[country.index()] == weather);
        let names: Vec<_> = countries.map(|country| &board.country(country).name).collect();
        (!names.is_empty())
            .then(|| format!("{} in {}", weather.spelling().to_lowercase(), words::list(names)))
    };
    let weather = [Weather::Snow, Weather::Rain].into_iter().filter_map(under).collect::<Vec<_>>().join("; ");
    if !weather.is_empty() {
        ui.add_space(16.0);
        let when = if seat.is_writing_orders() { "Last week" } else { "This week" };
        ui.add(egui::Label::new(theme::aside(format!("{when}: {weather}"))).truncate());
    }
}

/// Laid out from the right.
fn menu(ui: &mut Ui, is_by_post: bool, is_umpire: bool) -> Option<Action> {
    let items = [
        ("Go back…", Action::GoBack, !is_by_post),
        ("Print…", Action::Print, true),
        ("Players…", Action::Players, !is_by_post),
        ("The umpire's seat…", Action::Open(Overlay::UmpiresWarning), !is_by_post && !is_umpire),
    ];
    menu::show(
        ui,
        items.into_iter().filter(|item| item.2).map(|(label, action, _)| (label, action)),
        Action::Ask,
    )
}

fn books(ui: &mut Ui) -> Option<Action> {
    let mut action = None;
    if theme::link(ui, "Dispatches").clicked() {
        action = Some(Action::Open(Overlay::Dispatches(Archive::default())));
    }
    if theme::link(ui, "Letters").clicked() {
        action = Some(Action::Open(Overlay::Letters(LetterDesk::default())));
    }
    if theme::link(ui, "Campaign").clicked() {
        action = Some(Action::Accounts);
    }
    action
}

fn phases(ui: &mut Ui, now: u8) {
    let size = if ui.available_width() < 1480.0 { 13.0 } else { 15.0 };
    // In a narrow window only the present phase keeps its name.
    let is_cramped = ui.available_width() < 1130.0;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (number, name) in (1..).zip(PHASES) {
            let is_now = now == number;
            let text = if is_cramped && !is_now { number.to_string() } else { format!("{number} {name}") };
            theme::chip(ui, text, size, is_now).on_hover_text(name);
        }
        if now == 0 {
            theme::chip(ui, "Interphase".into(), size, true);
        }
    });
}
