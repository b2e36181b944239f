//! The "Dispatches" dialog: all of a player's dispatches, by week, by force or by topic.

use egui::Ui;

use super::actions::PanelAction;
use super::dispatches;
use super::player_state::PlayerUiState;
use crate::campaign::DispatchKind;
use crate::campaign::{CountryId, Dispatch};
use crate::files::names::Name;
use crate::rules::bailey::dispatches::DispatchWithAnimation;
use crate::window::chart_view::MapCamera;
use crate::window::{dispatch_list, theme};

/// How many dispatches fill a page of a filtered list. An unfiltered list has one week to a page.
const ON_A_PAGE: usize = 60;
/// The index of "Sieges" in `TOPICS`.
const SIEGES: usize = 1;
const TOPICS: [(&str, &[DispatchKind]); 7] = [
    (
        "Battles",
        &[
            DispatchKind::Contact,
            DispatchKind::Choice,
            DispatchKind::Caught,
            DispatchKind::Battle,
            DispatchKind::Extrication,
            DispatchKind::Retreat,
            DispatchKind::Pursuit,
            DispatchKind::Equipment,
            DispatchKind::Prize,
            DispatchKind::Surrender,
        ],
    ),
    (
        "Sieges",
        &[
            DispatchKind::Siege,
            DispatchKind::NoSiege,
            DispatchKind::Trenches,
            DispatchKind::Summons,
            DispatchKind::Storm,
            DispatchKind::NoStorm,
            DispatchKind::Capture,
            DispatchKind::Surrender,
            DispatchKind::Works,
        ],
    ),
    (
        "Marches",
        &[
            DispatchKind::March,
            DispatchKind::Halt,
            DispatchKind::Voyage,
            DispatchKind::Boarding,
            DispatchKind::Landing,
            DispatchKind::Regroup,
            DispatchKind::Plan,
        ],
    ),
    ("Sightings", &[DispatchKind::Sighting]),
    (
        "Supply",
        &[
            DispatchKind::Supply,
            DispatchKind::Desertion,
            DispatchKind::Disbanded,
            DispatchKind::Wounded,
            DispatchKind::Recruits,
        ],
    ),
    ("Weather", &[DispatchKind::Weather, DispatchKind::Fair]),
    (
        "Letters",
        &[
            DispatchKind::Exchange,
            DispatchKind::Alliance,
            DispatchKind::Request,
            DispatchKind::Out,
            DispatchKind::Victory,
            DispatchKind::Umpire,
        ],
    ),
];

/// The dialog in which a player pages through and filters all past dispatches.
#[derive(Default)]
pub struct DispatchArchiveDialog {
    /// The index in `TOPICS` of the topic to show, or `None` for all topics.
    topic: Option<usize>,
    force: Option<(CountryId, Name)>,
    /// The page of dispatches that is shown. Page 0 is the latest.
    page: usize,
}

impl DispatchArchiveDialog {
    fn pages<'a>(&self, player: &'a PlayerUiState) -> Vec<Vec<&'a DispatchWithAnimation>> {
        // Weekly siege dispatches name no force, so they are matched by where the chosen force then stood.
        let mut whereabouts = None;
        let is_wanted = |report: &&DispatchWithAnimation| {
            let Dispatch { kind, place, .. } = report.dispatch;
            let is_named = self.force.as_ref().is_none_or(|force| report.forces.contains(force));
            whereabouts = if is_named && kind != DispatchKind::Retreat {
                place
            } else {
                whereabouts.filter(|_| !is_named)
            };
            let is_its_siege =
                report.forces.is_empty() && place == whereabouts && TOPICS[SIEGES].1.contains(&kind);
            (is_named || is_its_siege) && self.topic.is_none_or(|topic| TOPICS[topic].1.contains(&kind))
        };
        let wanted: Vec<_> = player.reports.iter().filter(is_wanted).collect();
        if self.topic.is_none() && self.force.is_none() {
            wanted.chunk_by(|a, b| a.date == b.date).rev().map(<[_]>::to_vec).collect()
        } else {
            wanted.rchunks(ON_A_PAGE).map(<[_]>::to_vec).collect()
        }
    }

    /// Returns whether the "Dispatches" dialog is still open.
    pub fn show(
        &mut self,
        ui: &Ui,
        player: &PlayerUiState,
        chart: &mut MapCamera,
        action: &mut Option<PanelAction>,
    ) -> bool {
        let mut clicked = None;
        let is_open = theme::dialog(ui, "Dispatches", 800.0, |ui| {
            let before = (self.topic, self.force.clone());
            self.filters(ui, player);
            if before != (self.topic, self.force.clone()) {
                self.page = 0;
            }
            let pages = self.pages(player);
            ui.horizontal(|ui| {
                let last = pages.len().saturating_sub(1);
                let back = |count| last.min(self.page + count);
                let on = |count| self.page.saturating_sub(count);
                for (label, page) in [
                    ("Much earlier", back(12)),
                    ("Earlier", back(1)),
                    ("Later", on(1)),
                    ("Much later", on(12)),
                ] {
                    if ui.add_enabled_ui(page != self.page, |ui| theme::button(ui, label)).inner.clicked() {
                        self.page = page;
                    }
                }
                ui.label(theme::aside("Click a dispatch to go to its place."));
            });
            theme::page(ui, (self.page, &self.topic, &self.force), |ui| match pages.get(self.page) {
                Some(page) => {
                    clicked = dispatch_list::show(ui, page.iter().map(|report| &report.dispatch), chart, true)
                }
                None => {
                    ui.label("There is nothing of the kind yet.");
                }
            });
        });
        *action = clicked.and_then(dispatches::open_any_battle);
        is_open && clicked.is_none()
    }

    fn filters(&mut self, ui: &mut Ui, player: &PlayerUiState) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let topics = TOPICS.iter().enumerate().map(|(at, (name, _))| (Some(at), *name));
            theme::choice(ui, &mut self.topic, [(None, "All")].into_iter().chain(topics));
            ui.add_space(12.0);
            let button = theme::option(
                ui,
                &format!("{}…", self.force.as_ref().map_or("Any force", |it| &it.1)),
                self.force.is_some(),
            );
            egui::Popup::menu(&button).show(|ui| {
                egui::ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                    let named: std::collections::BTreeSet<_> =
                        player.reports.iter().flat_map(|report| &report.forces).collect();
                    let mut named: Vec<_> = named.into_iter().collect();
                    named.sort_by_key(|(country, name)| {
                        (*country != player.country, name.ends_with("Garrison"))
                    });
                    for force in [None].into_iter().chain(named.into_iter().map(Some)) {
                        if theme::link(ui, force.map_or("Any force", |it| &it.1)).clicked() {
                            self.force = force.cloned();
                        }
                    }
                });
            });
        });
    }
}
