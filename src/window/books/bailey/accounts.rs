//! The campaign's books: rosters, prisoners, fortresses, and where the troops have gone.

use egui::Ui;

use super::charts::{self, Strengths};
use super::seat::Seat;
use crate::files::words;
use crate::map::Hex;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{Equipment, Force, ForceId};
use crate::rules::bailey::reckoning::supply;
use crate::rules::bailey::{View, report};
use crate::window::chart_view::ChartView;
use crate::window::theme;

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
enum Book {
    Rosters,
    Fortresses,
    Prisoners,
    Strength,
    Losses,
}

pub struct Accounts {
    book: Book,
    /// The force whose units are listed.
    opened: Option<ForceId>,
    strengths: Strengths,
}

pub fn headings<const N: usize>(ui: &mut Ui, captions: [&str; N]) {
    captions.into_iter().for_each(|caption| drop(ui.label(theme::aside(caption))));
    ui.end_row();
}

pub fn grid(id: &str) -> egui::Grid {
    egui::Grid::new(id).striped(true).spacing([18.0, 4.0])
}

impl Accounts {
    pub fn new(strengths: Strengths) -> Self {
        Self { book: Book::Rosters, opened: None, strengths }
    }

    /// Returns whether it is still open.
    pub fn show(&mut self, ui: &Ui, seat: &mut Seat, chart: &mut ChartView) -> bool {
        let mut picked = None;
        let is_open = theme::dialog(ui, "The campaign", 960.0, |ui| {
            let books = [Book::Rosters, Book::Fortresses, Book::Prisoners, Book::Strength, Book::Losses];
            ui.horizontal(|ui| {
                theme::choice(ui, &mut self.book, books.map(|book| (book, format!("{book:?}"))))
            });
            theme::page(ui, self.book, |ui| match self.book {
                Book::Rosters => picked = self.rosters(ui, seat),
                Book::Fortresses => picked = fortresses(ui, seat).map(|hex| (None, hex)),
                Book::Prisoners => prisoners(ui, seat),
                Book::Strength => {
                    charts::strength(ui, &seat.view, &self.strengths, ui.clip_rect().height() - 40.0)
                }
                Book::Losses => charts::losses(ui, &seat.view),
            });
        });
        if let Some((force, hex)) = picked {
            seat.select(force.or(seat.selected().map(Force::id)));
            chart.point_out(hex);
        }
        is_open && picked.is_none()
    }

    fn rosters(&mut self, ui: &mut Ui, seat: &Seat) -> Option<(Option<ForceId>, Hex)> {
        let board = &seat.view.board;
        let mut picked = None;
        let mut forces: Vec<_> = seat.forces.iter().collect();
        forces.sort_by_key(|force| {
            (
                force.country() != seat.country,
                force.country(),
                force.banner.is_garrison,
                force.craft.is_vessel(),
            )
        });
        let opened = *self.opened.get_or_insert(forces.first()?.id());
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                grid("forces").num_columns(4).show(ui, |ui| {
                    headings(ui, ["Force", "Country", "At", "Strength"]);
                    for force in &forces {
                        if theme::tab(ui, force.name(), force.id() == opened).clicked() {
                            self.opened = Some(force.id());
                        }
                        ui.label(&*board.country(force.country()).name);
                        if theme::link(ui, &board.map.name_of(force.hex()))
                            .on_hover_text("Go there")
                            .clicked()
                        {
                            picked = Some((Some(force.id()), force.hex()));
                        }
                        ui.label(force.size());
                        ui.end_row();
                    }
                })
            });
            ui.add_space(12.0);
            ui.vertical(|ui| seat.force(opened).map(|force| roster(ui, force)));
        });
        picked
    }
}

pub fn roster(ui: &mut Ui, force: &Force) {
    ui.label(theme::heading(&**force.name()));
    if !force.banner.commanders.is_empty() {
        ui.label(format!("Under {}.", words::list(&force.banner.commanders)));
    }
    if !force.baggage.is_empty() {
        let food = if force.has(Equipment::SupplyTrain) {
            format!(", holding {} point-weeks", force.food().rounded())
        } else {
            String::new()
        };
        ui.label(words::sentence(Equipment::describe(&force.equipment()) + &food));
    }
    grid("units").spacing([14.0, 1.0]).show(ui, |ui| {
        for unit in &force.troops.0 {
            ui.label(&*unit.name);
            ui.label(theme::aside(format!(
                "{} {}",
                unit.class.spelling(),
                unit.arm.spelling().to_lowercase()
            )));
            ui.label(format!("{} of {}", unit.points.rounded(), unit.full_strength));
            ui.end_row();
        }
    });
}

fn fortresses(ui: &mut Ui, seat: &Seat) -> Option<Hex> {
    let view = &seat.view;
    let board = &seat.view.board;
    let mut picked = None;
    let mut places: Vec<_> = board.map.fortress_ids().collect();
    places.sort_by_key(|&id| {
        (
            view.war.fortress(id).holder != seat.country,
            !view.war.is_friendly(id, seat.country),
            view.war.fortress(id).holder,
        )
    });
    grid("fortresses").num_columns(7).show(ui, |ui| {
        headings(ui, ["Fortress", "Class", "Held by", "Garrison", "Stores", "They last", ""]);
        for id in places {
            let place = board.map.fortress(id);
            let stronghold = view.war.fortress(id);
            if theme::link(ui, &place.name).clicked() {
                picked = Some(place.hex);
            }
            ui.label(words::ordinal(place.class.number()));
            let holder = board.country(stronghold.holder);
            theme::liveried(ui, holder.livery(), &holder.name, 17.0);
            let inside: Points = seat
                .forces
                .iter()
                .filter(|it| it.hex() == place.hex && it.post.inside_walls)
                .map(Force::points)
                .sum();
            let weeks = supply::weeks_of_food(inside, Default::default(), stronghold.stores);
            let lasts = if inside == Points::ZERO {
                "—".into()
            } else {
                words::count(weeks as usize, "week", "weeks")
            };
            for known in [inside.rounded().to_string(), stronghold.stores.rounded().to_string(), lasts] {
                ui.label(if view.war.is_friendly(id, seat.country) { known } else { "?".into() });
            }
            ui.label(theme::aside(words::capitalise(&report::fortress_notes(view, id, false))));
            ui.end_row();
        }
    });
    picked
}

fn prisoners(ui: &mut Ui, seat: &Seat) {
    let view = &seat.view;
    let name = |country| &seat.view.board.country(country).name;
    let mut lines = Vec::new();
    for (country, ledger) in &view.ledgers {
        lines.extend(
            ledger
                .prisoners
                .iter()
                .map(|(captor, pool)| (*country, pool.points(), format!("Held by {}", name(*captor)))),
        );
        lines.push((*country, ledger.exchanged.points(), "Exchanged, and home at the interphase".into()));
    }
    let others =
        view.board.country_ids().filter(|&other| view.ledgers.iter().all(|(known, _)| *known != other));
    lines.extend(
        others.map(|other| (other, view.captives[other.index()], format!("Held by {}", name(seat.country)))),
    );
    lines.retain(|line| line.1 > Points::ZERO);
    if lines.is_empty() {
        return drop(ui.label("You hold no prisoners, and none of your side's troops are held."));
    }
    grid("prisoners").show(ui, |ui| {
        headings(ui, ["Troops of", "Points", ""]);
        for (country, points, state) in lines {
            theme::liveried(ui, view.board.country(country).livery(), name(country), 19.0);
            ui.label(points.rounded().to_string());
            ui.label(state);
            ui.end_row();
        }
    });
    ui.label(theme::aside("\"Letters\", at the top, offers an exchange."));
}

/// In points, for each country of the alliance.
pub fn ledgers(ui: &mut Ui, view: &View) {
    grid("ledgers").show(ui, |ui| {
        headings(
            ui,
            ["Points", "At first", "Raised", "Serving", "In hospital", "Prisoners", "Dead", "Deserted"],
        );
        for (id, ledger) in &view.ledgers {
            let country = view.board.country(*id);

            theme::liveried(ui, country.livery(), &country.name, 19.0);
            for points in [
                ledger.starting,
                ledger.raised,
                ledger.serving(),
                ledger.wounded.points(),
                ledger.captive(),
                ledger.dead,
                ledger.deserted,
            ] {
                ui.label(points.rounded().to_string());
            }
            ui.end_row();
        }
    });
}
