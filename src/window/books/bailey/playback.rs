//! Acting out on the map, phase by phase, what a country has learnt since it last looked.

use std::ops::Range;

use egui::{Key, Stroke, Ui};

use super::map_table::MapTable;
use super::seat::Seat;
use super::session::Action;
use super::tokens::Token;
use super::{dispatches, itinerary, side_panel};
use crate::campaign::Weight;
use crate::chart::{self, Point};
use crate::rules::bailey::PHASES;
use crate::rules::bailey::board::Board;
use crate::rules::bailey::calendar::Date;
use crate::rules::bailey::dispatches::{Actor, Deed, Report};
use crate::window::settings::Settings;
use crate::window::theme;

/// In seconds, at the normal pace.
const MARCH: f32 = 1.1;
const NEWS: f32 = 1.1;
const ROUTINE: f32 = 0.25;
/// A run of quiet weeks goes this much faster.
const HURRY: f32 = 4.0;

/// Reports that are shown together.
struct Act {
    reports: Range<usize>,
    seconds: f32,
}

pub struct Playback {
    tokens: Vec<Token>,
    acts: Vec<Act>,
    now: usize,
    /// From 0 to 1. `None` until the act has begun.
    progress: Option<f32>,
    /// The tokens that are on the move, and the way that each goes.
    journeys: Vec<(usize, Vec<Point>)>,
    is_skipped: bool,
}

pub enum Cue {
    Playing,
    /// Of that report. Playback goes on when it is next shown.
    Battle(usize),
    Done,
}

fn is_movement(report: &Report) -> bool {
    matches!(report.deed, Some(Deed::Went { .. } | Deed::Sailed { .. })) && report.dispatch.kind != "retreat"
}

impl Playback {
    /// `tokens` are as they lay before the reports from `first` on.
    pub fn new(tokens: Vec<Token>, reports: &[Report], first: usize) -> Self {
        let is_news = |report: &Report| report.dispatch.weight > Weight::Routine && !is_movement(report);
        let go_together = |a: &Report, b: &Report| {
            (a.date, a.phase) == (b.date, b.phase)
                && ((!is_news(a) && !is_news(b)) || [a, b].iter().all(|it| it.dispatch.kind == "sighting"))
        };
        let mut start = first;
        let latest = reports.last().map(|report| report.date);
        let act = |group: &[Report]| {
            let seconds = if group.iter().any(is_movement) {
                MARCH
            } else if is_news(&group[0]) {
                NEWS
            } else {
                ROUTINE
            };
            let hurry = if Some(group[0].date) == latest || is_news(&group[0]) { 1.0 } else { HURRY };
            start += group.len();
            Act { reports: start - group.len()..start, seconds: seconds / hurry }
        };
        let acts = reports[first..].chunk_by(go_together).map(act).collect();
        Self { tokens, acts, now: 0, progress: None, journeys: Vec::new(), is_skipped: false }
    }

    /// The week and phase being shown.
    pub fn moment(&self, seat: &Seat) -> Option<(Date, u8)> {
        let report = &seat.reports[self.acts.get(self.now)?.reports.start];
        Some((report.date, report.phase))
    }

    /// Moves on by `seconds`.
    pub fn advance(&mut self, mut seconds: f32, seat: &Seat, table: &mut MapTable) -> Cue {
        if self.is_skipped {
            seconds = f32::INFINITY;
        }
        while let Some(Act { reports, seconds: length }) = self.acts.get(self.now) {
            let range = reports.clone();
            let length = *length;
            let reports = &seat.reports[range.clone()];
            if self.progress.is_none() {
                self.progress = Some(0.0);
                reports.iter().for_each(|report| self.begin(report, &seat.view.board));
                let is_ours = |report: &&Report| {
                    report.dispatch.weight == Weight::Grave
                        || report
                            .forces
                            .iter()
                            .any(|it| it.0 == seat.country && report.dispatch.weight > Weight::Routine)
                };
                reports
                    .iter()
                    .find(is_ours)
                    .and_then(|report| report.dispatch.place)
                    .into_iter()
                    .for_each(|hex| table.chart.reveal(hex));
            }
            let progress = self.progress.unwrap_or(0.0) + seconds / length;
            for (token, way) in &self.journeys {
                self.tokens[*token].at = along(way, progress.min(1.0));
            }
            if progress < 1.0 {
                self.progress = Some(progress);
                return Cue::Playing;
            }
            self.now = self.now + 1;
            self.progress = None;
            self.journeys = Vec::new();
            seconds = (progress - 1.0) * length;
            for report in reports {
                if let Some(Deed::Vanished(actors)) = &report.deed {
                    actors
                        .iter()
                        .for_each(|actor| _ = self.find(actor, report).map(|at| self.tokens.remove(at)));
                }
            }
            // An ally's battles are left to the dispatches.
            if matches!(reports[0].deed, Some(Deed::Fought(_)))
                && reports[0].forces.iter().any(|it| it.0 == seat.country)
            {
                return Cue::Battle(range.start);
            }
        }
        Cue::Done
    }

    /// A friend by its name. Enemies have none, so the nearest of its country and kind stands for it.
    fn find(&self, actor: &Actor, report: &Report) -> Option<usize> {
        let hex = report.dispatch.place?;
        let is_it = |(_, it): &(usize, &Token)| {
            (it.country, &it.name) == (actor.country, &actor.name)
                && (actor.name.is_some() || (it.kind == actor.kind && it.hex.distance(hex) <= 6))
        };
        let is_free = |(at, _): &(usize, &Token)| {
            actor.name.is_some() || self.journeys.iter().all(|(moving, _)| moving != at)
        };
        self.tokens
            .iter()
            .enumerate()
            .filter(is_it)
            .filter(is_free)
            .min_by_key(|(_, it)| it.hex.distance(hex))
            .map(|(at, _)| at)
    }

    fn begin(&mut self, report: &Report, board: &Board) {
        let Some(hex) = report.dispatch.place else { return };
        let (actor, end, way) = match &report.deed {
            Some(Deed::Went { actor, from, path }) => (
                actor,
                *path.last().unwrap_or(from),
                [from].into_iter().chain(path).map(|&hex| chart::centre(hex)).collect(),
            ),
            Some(Deed::Sailed { actor, course }) => {
                (actor, hex, course.iter().copied().map(itinerary::point_of).collect())
            }
            Some(Deed::Appeared(actor)) => (actor, hex, vec![chart::centre(hex)]),
            _ => return,
        };
        let at = self.find(actor, report).unwrap_or_else(|| {
            self.tokens.push(Token::plain(board, actor.country, actor.kind, actor.name.clone(), hex));
            self.tokens.len() - 1
        });
        let token = &mut self.tokens[at];
        if token.is_stale {
            *token = Token::plain(board, actor.country, actor.kind, None, hex);
        }
        token.hex = end;
        token.is_inside = false;
        self.journeys.push((at, way));
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        seat: &Seat,
        table: &mut MapTable,
        settings: &mut Settings,
    ) -> Option<Action> {
        let mut clicked = None;
        let first = self.acts.first().map_or(0, |act| act.reports.start);
        let current = self
            .acts
            .get(self.now.saturating_sub(self.progress.is_none().into()))
            .map_or(first..first, |act| act.reports.clone());
        let phase =
            seat.reports.get(current.start).and_then(|it| PHASES.get(usize::from(it.phase).checked_sub(1)?));
        side_panel::panel().show(ui, |ui| {
            egui::Panel::bottom("playback foot").frame(egui::Frame::new()).show(ui, |ui| {
                ui.add_space(4.0);
                theme::fact(ui, "Playback", |ui| ui.horizontal(|ui| settings.choose_pace(ui)));
                self.is_skipped |=
                    theme::wide_button(ui, "Skip to the end", true).on_hover_text("Space").clicked();
            });
            ui.label(theme::heading(*phase.unwrap_or(&"Interphase")).size(26.0).color(theme::NAVY));
            egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
                let told = seat.reports[..current.end]
                    .iter()
                    .enumerate()
                    .skip(first.max(current.end.saturating_sub(40)));
                clicked = dispatches::list(
                    ui,
                    told.filter(|(_, it)| it.dispatch.kind != "fair"),
                    &mut table.chart,
                    true,
                );
            });
        });
        let journeys = &self.journeys;
        let progress = self.progress.unwrap_or(1.0);
        let (response, _) = table.watch(ui, &seat.view.board, &self.tokens, |painter, chart| {
            for (token, way) in journeys {
                let colour = theme::colour(seat.view.board.country(self.tokens[*token].country).colour);
                painter.line(
                    way.iter().map(|&at| chart.on_screen(at)).collect(),
                    Stroke::new(3.0, colour.gamma_multiply(0.5)),
                );
            }
            for report in seat.reports[current]
                .iter()
                .filter(|it| it.dispatch.weight > Weight::Routine && !is_movement(it))
            {
                let ink = if report.dispatch.weight == Weight::Grave { theme::RED } else { theme::AMBER };
                let ring = |hex| {
                    painter.circle_stroke(
                        chart.centre_of(hex),
                        chart.scale().max(24.0) * (1.0 + progress * 0.5),
                        Stroke::new(5.0, ink.gamma_multiply(1.0 - progress * 0.7)),
                    )
                };
                report.dispatch.place.map(ring);
            }
        });
        let is_free = crate::window::chart_view::keys_are_free(ui);
        self.is_skipped |= response.clicked()
            || (is_free && ui.input(|input| input.key_pressed(Key::Space) || input.key_pressed(Key::Escape)));
        clicked.and_then(dispatches::open_battle)
    }
}

/// The point that share of the way along.
pub fn along(way: &[Point], share: f32) -> Point {
    let far = share * way.len().saturating_sub(1) as f32;
    match way.get(far as usize..).unwrap_or_default() {
        [from, to, ..] => from.towards(*to, far.fract()),
        _ => way.last().copied().unwrap_or_default(),
    }
}
