//! The country, the date, the menus, and the thirteen phases.

use egui::{Key, KeyboardShortcut, Modifiers, RichText, Ui};

use super::archive::Archive;
use super::letters::LetterDesk;
use super::seat::Seat;
use super::session::{Action, Overlay};
use crate::files::words;
use crate::rules::horse_and_musket::calendar::{Date, WEEKS_IN_SEASON, Weather};
use crate::rules::horse_and_musket::{PHASES, View};
use crate::window::app::Request;
use crate::window::{probe, theme};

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
    bar.inner.or(shortcuts(ui))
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
    bar.inner.or(shortcuts(ui))
}

fn shortcuts(ui: &Ui) -> Option<Action> {
    let save =
        ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, Key::S)));
    let keys = ui.input(|input| input.key_pressed(Key::F1)).then_some(Action::Ask(Request::Keys));
    save.then_some(Action::Ask(Request::Save)).or(keys)
}

fn standing(ui: &mut Ui, seat: &Seat, shown: Option<Date>) {
    let (view, board) = (&seat.view, &seat.view.board);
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
    let mut action = None;
    egui::Popup::menu(&theme::link(ui, "Menu")).show(|ui| {
        let items = [
            ("Save", Action::Ask(Request::Save), true),
            ("Save as…", Action::Ask(Request::SaveAs), true),
            ("Load…", Action::Ask(Request::ChooseSave), true),
            ("Go back…", Action::GoBack, !is_by_post),
            ("Print…", Action::Print, true),
            ("Players…", Action::Players, !is_by_post),
            ("The umpire's seat…", Action::Open(Overlay::UmpiresWarning), !is_by_post && !is_umpire),
            ("Settings…", Action::Ask(Request::Settings), true),
            ("Keys", Action::Ask(Request::Keys), true),
            ("Title screen", Action::Ask(Request::Title), true),
            ("Quit", Action::Ask(Request::Quit), true),
        ];
        ui.spacing_mut().button_padding = egui::vec2(14.0, 5.0);
        for (label, wish, _) in items.into_iter().filter(|item| item.2) {
            action = theme::link(ui, label).clicked().then_some(wish).or(action.take());
        }
    });
    theme::link(ui, "Rules").clicked().then_some(Action::Ask(Request::Manual)).or(action)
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
    let chip = |ui: &mut Ui, text: String, is_now: bool| {
        let (fill, ink) = if is_now { (theme::NAVY, theme::PAPER) } else { (theme::TINT, theme::FADED) };
        let frame = egui::Frame::new()
            .fill(fill)
            .corner_radius(4)
            .inner_margin(egui::Margin::symmetric(size as i8 - 8, 3));
        frame.show(ui, |ui| ui.label(RichText::new(text).size(size).color(ink))).response
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (number, name) in (1..).zip(PHASES) {
            let is_now = now == number;
            let text = if is_cramped && !is_now { number.to_string() } else { format!("{number} {name}") };
            chip(ui, text, is_now).on_hover_text(name);
        }
        if now == 0 {
            chip(ui, "Interphase".into(), true);
        }
    });
}
