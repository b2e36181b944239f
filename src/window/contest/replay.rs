//! The whole campaign again, with what each side believed beside what was true.

use egui::{Shape, Stroke, Ui};

use super::table::Table;
use super::{counters, side_panel};
use crate::campaign::{Campaign, Dispatch, Viewer, Weight};
use crate::rules::contest::{Contest, Counter, Picture, Side, System};
use crate::window::theme;

const SECONDS_A_TURN: f32 = 0.9;
/// Keeps a belief's id apart from its truth's.
const BELIEVED: u32 = 1 << 31;

pub struct Replay {
    turn: f32,
    is_running: bool,
    /// Whose beliefs are shown.
    believer: Option<Side>,
    shows_truth: bool,
    news: Vec<Dispatch>,
}

fn news(game: &dyn Campaign, believer: Option<Side>) -> Vec<Dispatch> {
    let mut news = game.dispatches(believer.map_or(Viewer::Umpire, Side::viewer), 0);
    news.retain(|it| it.weight > Weight::Routine);
    news
}

impl Replay {
    pub fn new(game: &dyn Campaign, believer: Option<Side>) -> Self {
        Self { news: news(game, believer), turn: 0.0, is_running: true, believer, shows_truth: true }
    }

    /// Returns whether it goes on.
    pub fn show<S: System>(&mut self, ui: &mut Ui, game: &Contest<S>, table: &mut Table) -> bool {
        let leaves = game.chronicle();
        let board = game.board();
        let Some(last) = leaves.len().checked_sub(1) else { return false };
        if self.is_running {
            self.turn =
                (self.turn + ui.input(|input| input.stable_dt.min(0.1)) / SECONDS_A_TURN).min(last as f32);
            self.is_running = self.turn < last as f32;
            ui.ctx().request_repaint();
        }
        let goes_on = side_panel::panel().show(ui, |ui| self.controls(ui, game)).inner;
        let at = self.turn as usize;
        let leaf = &leaves[self.turn as usize];
        let believed =
            leaf.beliefs.as_ref().zip(self.believer).map_or(&[][..], |(beliefs, side)| &beliefs[side]);
        let is_right =
            |it: &&Counter| leaf.truth.iter().any(|truth| truth.id == it.id && truth.hex == it.hex);
        let doubtful = believed.iter().filter(|it| !self.shows_truth || !is_right(it)).cloned();
        let doubtful = doubtful.map(|it| Counter {
            id: it.id | BELIEVED,
            age: it.age.clone().or(self.shows_truth.then(|| it.name.clone())),
            ..it
        });
        let picture = Picture {
            holdings: leaves[..=at].iter().rev().find_map(|leaf| leaf.holdings.clone()).unwrap_or_default(),
            counters: doubtful
                .chain(leaf.truth.iter().filter(|_| self.shows_truth || self.believer.is_none()).cloned())
                .collect(),
            ..Picture::default()
        };
        let response = table.lay(ui, board, &picture.holdings, Vec::new());
        let rects = counters::lay_out(&table.chart, &picture.counters);
        let painter = ui.painter_at(table.chart.area());
        for (belief, from) in picture.counters.iter().zip(&rects).filter(|(it, _)| it.id & BELIEVED != 0) {
            if let Some(truth) = picture.counters.iter().position(|it| it.id == belief.id & !BELIEVED) {
                let pen = Stroke::new(2.0, theme::colour(board.livery(belief.side).colour));
                painter.extend(Shape::dashed_line(&[from.center(), rects[truth].center()], pen, 5.0, 5.0));
            }
        }
        table.show(response, board, (&picture, rects), None, &[]).explain(board, &picture, None);
        goes_on
    }

    fn controls<S: System>(&mut self, ui: &mut Ui, game: &Contest<S>) -> bool {
        let leaves = game.chronicle();
        let mut at = self.turn as usize;
        ui.label(theme::heading(format!("Replay: {}", leaves[at].date)).color(theme::NAVY));
        ui.spacing_mut().slider_width = ui.available_width() - 8.0;
        if ui.add(egui::Slider::new(&mut at, 0..=leaves.len() - 1).show_value(false)).changed() {
            self.turn = at as f32;
            self.is_running = false;
        }
        if theme::wide_button(ui, if self.is_running { "Pause" } else { "Play" }, false).clicked() {
            self.is_running = !self.is_running;
            self.turn = if at + 1 == leaves.len() { 0.0 } else { self.turn };
        }
        if S::SCHEMA.has_secrets {
            ui.separator();
            ui.label("What was believed, by:");
            let believers = Side::BOTH.map(|side| (Some(side), game.board().name(side)));
            let before = self.believer;
            ui.horizontal_wrapped(|ui| {
                theme::choice(ui, &mut self.believer, believers.into_iter().chain([(None, "Nobody")]))
            });
            if self.believer != before {
                self.news = news(game, self.believer);
            }
            ui.add_enabled(
                self.believer.is_some(),
                egui::Checkbox::new(&mut self.shows_truth, "Beside what was true"),
            );
            ui.label(theme::aside(
                "A pale counter is a belief. A dashed line leads from it to where that force really was.",
            ));
        }
        let goes_on = !theme::wide_button(ui, "Leave the replay", true).clicked();
        egui::ScrollArea::vertical().show(ui, |ui| {
            self.news.iter().filter(|it| it.date == *leaves[at].date).for_each(|it| drop(ui.label(&it.text)));
        });
        goes_on
    }
}
