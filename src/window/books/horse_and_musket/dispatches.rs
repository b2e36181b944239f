//! Dispatches on screen: the latest in the panel, the great news on the map, and the archive.

use egui::{RichText, Sense, Ui};

use super::seat::Seat;
use crate::{
    campaign::{Dispatch, Weight},
    window::{chart_view::ChartView, theme},
};

/// A run of quiet weeks can be long, and the archive has it all.
const MOST_ROUTINE: usize = 25;

/// Returns whether it was clicked, which also brings its place into view.
fn entry(ui: &mut Ui, dispatch: &Dispatch, chart: &mut ChartView) -> bool {
    let ink = if dispatch.weight == Weight::Grave { theme::NAVY } else { theme::INK };
    let shown = ui.scope_builder(egui::UiBuilder::new().sense(Sense::click()), |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(RichText::new(&dispatch.text).color(ink));
        dispatch.why.iter().for_each(|why| drop(ui.label(theme::aside(why).size(15.5))));
    });
    ui.add_space(3.0);
    let place = dispatch
        .place
        .filter(|_| shown.response.clone().on_hover_cursor(egui::CursorIcon::PointingHand).clicked());
    place.inspect(|&hex| chart.reveal(hex)).is_some()
}

/// What has happened since the last orders: the news in order, then the routine.
pub fn recent(ui: &mut Ui, seat: &Seat, chart: &mut ChartView) {
    ui.add_space(6.0);
    ui.separator();
    let recent = seat.recent_dispatches();
    if seat.view.date == seat.view.board.start && seat.is_writing_orders() {
        ui.label(theme::heading("Briefing"));
        ui.label(&seat.view.board.briefing);
        ui.label(theme::aside("Take every capital to win. \"Rules\", at the top, says how to play."));
        return;
    }
    ui.label(theme::heading(if seat.awaited.is_empty() { "Latest dispatches" } else { "Dispatches so far" }));
    let news = recent.iter().filter(|it| it.weight > Weight::Routine);
    let routine: Vec<_> =
        recent.iter().filter(|it| it.weight == Weight::Routine && it.kind != "fair").collect();
    let shown: Vec<_> =
        news.chain(routine[routine.len().saturating_sub(MOST_ROUTINE)..].iter().copied()).collect();
    for week in shown.chunk_by(|a, b| a.date == b.date) {
        if spans_weeks(recent) {
            ui.label(theme::heading(&week[0].date).size(17.0).color(theme::FADED));
        }
        for dispatch in week {
            entry(ui, dispatch, chart);
        }
    }
    if shown.is_empty() {
        ui.label(theme::aside("Fair weather, and nothing to report."));
    }
}

pub const NEWS_WIDTH: f32 = 400.0;
/// In a window lower than this, the panel's dispatches are out of sight.
const ROOMY_HEIGHT: f32 = 720.0;

/// The latest dispatches that belong on the card over the map. Comings and goings are left to the panel,
/// unless it has no room for them or they are why a run of quiet weeks has stopped.
pub fn headlines<'a>(
    seat: &'a Seat,
    chart: &ChartView,
) -> impl Iterator<Item = (usize, &'a Dispatch)> + use<'a> {
    let wants_all = chart.area().height() < ROOMY_HEIGHT || spans_weeks(seat.recent_dispatches());
    let is_headline = move |it: &Dispatch| match it.kind {
        "contact" | "choice" => false,
        "sighting" | "march" => wants_all && it.weight > Weight::Routine,
        _ => it.weight > Weight::Routine,
    };
    seat.dispatches.iter().enumerate().skip(seat.recent_from).filter(move |(_, it)| is_headline(it))
}

fn spans_weeks(dispatches: &[Dispatch]) -> bool {
    dispatches.first().map(|it| &it.date) != dispatches.last().map(|it| &it.date)
}

/// The week's news, on a card over the map. Returns whether it is still open.
pub fn news(ui: &Ui, seat: &Seat, chart: &mut ChartView) -> bool {
    let area = chart.area();
    let told: Vec<_> = headlines(seat, chart).collect();
    let card = egui::Area::new("news".into()).fixed_pos(area.left_top() + egui::vec2(14.0, 14.0));
    let shown = card.show(ui.ctx(), |ui| {
        theme::card().inner_margin(14).show(ui, |ui| {
            ui.set_width(NEWS_WIDTH);
            let title = |ui: &mut Ui| ui.label(theme::heading("News from the field"));
            let (_, closed) = egui::Sides::new().show(ui, title, |ui| theme::button(ui, "Close").clicked());
            let height = area.height() - 160.0;
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                for (_, dispatch) in told {
                    entry(ui, dispatch, chart);
                }
            });
            !closed
        })
    });
    shown.inner.inner
}

/// Every dispatch, a week to a page.
pub struct Archive {
    page: usize,
}

fn weeks(seat: &Seat) -> impl Iterator<Item = &[Dispatch]> {
    seat.dispatches.chunk_by(|a, b| a.date == b.date)
}

impl Archive {
    pub fn at_latest(seat: &Seat) -> Self {
        Self { page: weeks(seat).count().saturating_sub(1) }
    }

    /// Returns whether it is still open.
    pub fn show(&mut self, ui: &Ui, seat: &Seat, chart: &mut ChartView) -> bool {
        let mut has_gone_to_a_place = false;
        let is_open = theme::dialog(ui, "Dispatches", 720.0, |ui| {
            let Some(week) = weeks(seat).nth(self.page) else {
                return drop(ui.label("Nothing has happened yet."));
            };
            let last = Self::at_latest(seat).page;
            ui.horizontal(|ui| {
                let (back, on) =
                    (|weeks| self.page.saturating_sub(weeks), |weeks| last.min(self.page + weeks));
                for (label, page) in [
                    ("A season back", back(12)),
                    ("Earlier", back(1)),
                    ("Later", on(1)),
                    ("A season on", on(12)),
                ] {
                    if ui.add_enabled_ui(page != self.page, |ui| theme::button(ui, label)).inner.clicked() {
                        self.page = page;
                    }
                }
                ui.label(theme::heading(&week[0].date).size(20.0));
            });
            theme::page(ui, self.page, |ui| {
                week.iter().for_each(|dispatch| has_gone_to_a_place |= entry(ui, dispatch, chart))
            });
        });
        is_open && !has_gone_to_a_place
    }
}
