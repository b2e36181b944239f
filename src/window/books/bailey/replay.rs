//! The whole war again, week by week, with the fog lifted.

use egui::{Key, Ui};

use super::dispatches::Clicked;
use super::map_table::MapTable;
use super::seat::Seat;
use super::tokens::Token;
use super::{battle_report, dispatches, playback, routes, side_panel};
use crate::campaign::{Viewer, Weight};
use crate::chart;
use crate::rules::bailey::Game;
use crate::rules::bailey::board::Board;
use crate::rules::bailey::calendar::Date;
use crate::rules::bailey::chronicle::Page;
use crate::rules::bailey::dispatches::Report;
use crate::window::chart_view::ChartView;
use crate::window::theme;

const WEEKS_A_SECOND: f32 = 1.5;

pub struct Replay {
    pages: Vec<Page>,
    reports: Vec<Report>,
    /// In pages, with a fraction while counters move to the next.
    at: f32,
    is_running: bool,
    /// The report of a battle that is being read.
    battle: Option<usize>,
}

impl Replay {
    /// `None` until the war is over.
    pub fn of(game: &Game) -> Option<Self> {
        let pages = Some(game.chronicle()?.0.clone()).filter(|pages| !pages.is_empty())?;
        let mut reports = game.reports(Viewer::Umpire, 0);
        reports.retain(|report| {
            report.dispatch.kind == "plan"
                || (report.dispatch.weight > Weight::Routine
                    && !matches!(report.dispatch.kind, "march" | "supply"))
        });
        Some(Self { pages, reports, at: 0.0, is_running: true, battle: None })
    }

    fn page(&self) -> &Page {
        &self.pages[self.at as usize]
    }

    pub fn date(&self) -> Date {
        self.page().date
    }

    /// Returns whether it is still open.
    pub fn show(&mut self, ui: &mut Ui, seat: &Seat, table: &mut MapTable) -> bool {
        let board = &seat.view.board;
        let is_reading = self.battle.is_some();
        self.battle.take_if(|battle| !battle_report::show(ui, seat, &self.reports[*battle..]));
        let last = (self.pages.len() - 1) as f32;
        if self.is_running {
            self.at = last.min(self.at + ui.input(|input| input.stable_dt.min(0.1)) * WEEKS_A_SECOND);
            self.is_running = self.at < last;
            ui.ctx().request_repaint();
        }
        let is_left = side_panel::panel().show(ui, |ui| self.controls(ui, board, table, last)).inner;
        let page = self.page();
        let next = self.pages.get(self.at as usize + 1);
        let token = |mark: &_| {
            let mut token = Token::from_history(board, mark);
            let later = next.and_then(|next| next.marks.iter().find(|it| (it.0, &it.2) == (mark.0, &mark.2)));
            if let Some(later) = later.filter(|later| later.3 != mark.3) {
                token.at = playback::along(&[token.at, chart::centre(later.3)], self.at.fract());
            }
            token
        };
        table.set_holders(board, &page.holders);
        table.watch(ui, board, &page.marks.iter().map(token).collect::<Vec<_>>(), |painter, chart| {
            self.paint_intentions(painter, chart, board)
        });
        is_reading || (!is_left && !ui.input(|input| input.key_pressed(Key::Escape)))
    }

    /// From each computer force to the place that it had in mind that week.
    fn paint_intentions(&self, painter: &egui::Painter, chart: &ChartView, board: &Board) {
        for report in self
            .reports
            .iter()
            .filter(|it| self.at >= 1.0 && it.dispatch.kind == "plan" && it.date == self.date())
        {
            let mark = self
                .page()
                .marks
                .iter()
                .find(|mark| report.forces.first().is_some_and(|it| (it.0, &it.1) == (mark.0, &mark.2)));
            let Some((mark, place)) =
                mark.zip(report.dispatch.place).filter(|(mark, place)| mark.3 != *place)
            else {
                continue;
            };
            let pen = egui::Stroke::new(3.0, theme::colour(board.country(mark.0).colour));
            painter.extend(egui::Shape::dashed_line(
                &[chart.centre_of(mark.3), chart.centre_of(place)],
                pen,
                10.0,
                6.0,
            ));
            routes::outline(painter, chart, place, pen);
        }
    }

    /// Returns whether the player is leaving.
    fn controls(&mut self, ui: &mut Ui, board: &Board, table: &mut MapTable, last: f32) -> bool {
        let foot = egui::Panel::bottom("replay foot").frame(egui::Frame::new());
        let is_left = foot.show(ui, |ui| theme::wide_button(ui, "Leave the replay", false).clicked()).inner;
        ui.label(theme::heading("The war, with the fog lifted"));
        let mut week = self.at.floor();
        ui.spacing_mut().slider_width = ui.available_width();
        ui.add(egui::Slider::new(&mut week, 0.0..=last).step_by(1.0).show_value(false));
        ui.horizontal(|ui| {
            week -= f32::from(theme::button(ui, "A week back").clicked());
            if theme::button(ui, if self.is_running { "Pause" } else { "Play" }).clicked() {
                self.is_running = !self.is_running;
                self.at = if self.at >= last { 0.0 } else { self.at.floor() };
                week = self.at;
            }
            week += f32::from(theme::button(ui, "A week on").clicked());
        });
        if week != self.at.floor() {
            self.at = week.clamp(0.0, last);
            self.is_running = false;
        }
        ui.separator();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for id in board.listed_countries() {
                let country = board.country(id);
                let points = self.page().serving[id.index()].rounded();
                egui::Sides::new().show(
                    ui,
                    |ui| theme::liveried(ui, country.livery(), &country.name, 19.0),
                    |ui| ui.label(format!("{points} points")),
                );
            }
            ui.separator();
            ui.label(theme::aside("A dashed line leads to where a computer army meant to go."));
            let of_the_week =
                self.reports.iter().enumerate().filter(|(_, it)| self.at >= 1.0 && it.date == self.date());
            if let Some((index, Clicked::Battle)) = dispatches::list(ui, of_the_week, &mut table.chart, true)
            {
                self.battle = Some(index);
                self.is_running = false;
            }
        });
        is_left
    }
}
