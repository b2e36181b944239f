//! The "Campaign" dialog: rosters, generals, fortresses, prisoners, strength and losses.

use egui::Ui;

use super::charts::{self, StrengthHistory};
use super::generals;
use super::player_state::PlayerUiState;
use crate::files::english;
use crate::map::Hex;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{Equipment, Force, ForceId, Unit};
use crate::rules::bailey::reckoning::supply;
use crate::rules::bailey::tables::Tables;
use crate::rules::bailey::{View, report};
use crate::window::chart_view::MapCamera;
use crate::window::theme;

/// A tab of the "Campaign" dialog. The variant's name is the tab's label.
#[derive(Clone, Copy, Debug, Hash, PartialEq)]
enum OverviewTab {
    Rosters,
    Generals,
    Fortresses,
    Prisoners,
    Strength,
    Losses,
}

/// The dialog that lists a player's forces, fortresses, prisoners and losses.
pub struct OverviewDialog {
    tab: OverviewTab,
    /// The force whose units are listed.
    opened: Option<ForceId>,
    strengths: StrengthHistory,
}

pub fn headings<const N: usize>(ui: &mut Ui, captions: [&str; N]) {
    for caption in captions {
        ui.label(theme::aside(caption));
    }
    ui.end_row();
}

pub fn grid(id: &str) -> egui::Grid {
    egui::Grid::new(id).striped(true).spacing([18.0, 4.0])
}

impl OverviewDialog {
    pub fn new(strengths: StrengthHistory) -> Self {
        Self { tab: OverviewTab::Rosters, opened: None, strengths }
    }

    /// Returns whether the "Campaign" dialog is still open.
    pub fn show(&mut self, ui: &Ui, player: &mut PlayerUiState, chart: &mut MapCamera) -> bool {
        let mut picked = None;
        let is_open = theme::dialog(ui, "The campaign", 960.0, |ui| {
            let tabs = [
                OverviewTab::Rosters,
                OverviewTab::Generals,
                OverviewTab::Fortresses,
                OverviewTab::Prisoners,
                OverviewTab::Strength,
                OverviewTab::Losses,
            ];
            ui.horizontal(|ui| theme::choice(ui, &mut self.tab, tabs.map(|tab| (tab, format!("{tab:?}")))));
            theme::page(ui, self.tab, |ui| match self.tab {
                OverviewTab::Rosters => picked = self.rosters(ui, player),
                OverviewTab::Fortresses => picked = fortresses(ui, player).map(|hex| (None, hex)),
                OverviewTab::Generals => generals::list(ui, player),
                OverviewTab::Prisoners => prisoners(ui, player),
                OverviewTab::Strength => {
                    charts::strength(ui, &player.view, &self.strengths, ui.clip_rect().height() - 40.0)
                }
                OverviewTab::Losses => charts::losses(ui, &player.view),
            });
        });
        if let Some((force, hex)) = picked {
            player.select(force.or(player.selected().map(Force::id)));
            chart.point_out(hex);
        }
        is_open && picked.is_none()
    }

    /// Lists the alliance's forces. Returns the force and hex that the player asked to go to.
    fn rosters(&mut self, ui: &mut Ui, player: &PlayerUiState) -> Option<(Option<ForceId>, Hex)> {
        let board = &player.view.board;
        let mut picked = None;
        let mut forces: Vec<_> = player.forces.iter().collect();
        forces.sort_by_key(|force| {
            (
                force.country() != player.country,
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
            ui.vertical(|ui| {
                if let Some(force) = player.force(opened) {
                    roster(ui, force, &board.tables);
                }
            });
        });
        picked
    }
}

pub fn roster(ui: &mut Ui, force: &Force, tables: &Tables) {
    ui.label(theme::heading(&**force.name()));
    if !force.banner.commanders.is_empty() {
        ui.label(format!("Under {}.", english::list(&force.banner.commanders)));
    }
    if !force.baggage.is_empty() {
        let food = if force.has(Equipment::SupplyTrain) {
            format!(", holding {} point-weeks", force.food().rounded())
        } else {
            String::new()
        };
        ui.label(english::sentence(Equipment::describe(&force.equipment()) + &food));
    }
    let brigades = force.brigades();
    grid("units").spacing([14.0, 1.0]).show(ui, |ui| {
        for brigade in &brigades {
            let brigadier = brigade.brigadier.map(ToString::to_string).unwrap_or_default();
            brigade_row(ui, brigade.name, &brigadier);
            ui.label(format!("{} points", brigade.points().rounded()));
            ui.end_row();
            brigade.units.iter().for_each(|unit| unit_row(ui, unit, tables));
        }
        if !brigades.is_empty() && force.unbrigaded_units().next().is_some() {
            brigade_row(ui, "In no brigade", "");
            ui.end_row();
        }
        force.unbrigaded_units().for_each(|unit| unit_row(ui, unit, tables));
    });
}

fn brigade_row(ui: &mut Ui, name: &str, brigadier: &str) {
    ui.label(theme::heading(name).size(18.0).color(theme::NAVY));
    ui.label(brigadier);
}

fn unit_row(ui: &mut Ui, unit: &Unit, tables: &Tables) {
    let stars = "★".repeat(unit.honours.len());
    let name = ui.label(format!("{} {stars}", unit.name).trim_end());
    if !unit.honours.is_empty() {
        name.on_hover_text(format!("Battle honours: {}.", english::list(&unit.honours)));
    }
    ui.label(theme::aside(unit.sort(tables)));
    ui.label(format!("{} of {}", unit.points.rounded(), unit.full_strength.rounded()));
    ui.label(theme::aside(format!("{} men", tables.men(unit.points))));
    ui.end_row();
}

/// Lists every fortress. Returns the hex of the fortress that was clicked.
fn fortresses(ui: &mut Ui, player: &PlayerUiState) -> Option<Hex> {
    let view = &player.view;
    let board = &player.view.board;
    let mut picked = None;
    let mut places: Vec<_> = board.map.fortress_ids().collect();
    places.sort_by_key(|&id| {
        (
            view.war.fortress(id).holder != player.country,
            !view.war.is_friendly(id, player.country),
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
            ui.label(english::ordinal(place.class.number()));
            let holder = board.country(stronghold.holder);
            theme::liveried(ui, holder.livery(), &holder.name, 17.0);
            let inside: Points = player
                .forces
                .iter()
                .filter(|it| it.hex() == place.hex && it.post.inside_walls)
                .map(Force::points)
                .sum();
            let weeks = supply::weeks_of_food(inside, Default::default(), stronghold.stores);
            let lasts = if inside == Points::ZERO {
                "—".into()
            } else {
                english::count(weeks as usize, "week", "weeks")
            };
            for known in [inside.rounded().to_string(), stronghold.stores.rounded().to_string(), lasts] {
                ui.label(if view.war.is_friendly(id, player.country) { known } else { "?".into() });
            }
            ui.label(theme::aside(english::capitalise(&report::fortress_notes(view, id, false))));
            ui.end_row();
        }
    });
    picked
}

fn prisoners(ui: &mut Ui, player: &PlayerUiState) {
    let view = &player.view;
    let name = |country| &player.view.board.country(country).name;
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
        others
            .map(|other| (other, view.captives[other.index()], format!("Held by {}", name(player.country)))),
    );
    lines.retain(|line| line.1 > Points::ZERO);
    if lines.is_empty() {
        ui.label("You hold no prisoners, and none of your side's troops are held.");
        return;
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

/// Shows a table of what has become of each allied country's troops, in strength points.
pub fn ledgers(ui: &mut Ui, view: &View) {
    grid("ledgers").show(ui, |ui| {
        headings(
            ui,
            ["Men", "At first", "Raised", "Serving", "In hospital", "Prisoners", "Dead", "Deserted"],
        );
        for (id, ledger) in &view.ledgers {
            let country = view.board.country(*id);

            ui.label(theme::heading(&*country.name).size(19.0).color(theme::colour(country.colour)));
            for points in [
                ledger.starting,
                ledger.raised,
                ledger.serving(),
                ledger.wounded.points(),
                ledger.captive(),
                ledger.dead,
                ledger.deserted,
            ] {
                ui.label(view.board.tables.men(points));
            }
            ui.end_row();
        }
    });
}
