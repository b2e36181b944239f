//! The dialog that reports a battle: its plan, its cost, a lettered account, and at a click every roll.

use egui::{Align2, Color32, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use super::battle_rolls;
use super::battle_view::SketchOnScreen;
use super::player_state::PlayerUiState;
use crate::campaign::DispatchKind;
use crate::files::english;
use crate::rules::bailey::battlefield::{BattleAccount, BattleStory};
use crate::rules::bailey::board::Board;
use crate::rules::bailey::dispatches::{DispatchAnimation, LandBattleSummary};
use crate::rules::bailey::kinds::DegreeOfVictory;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::reckoning::battle::BattleRole;
use crate::window::settings::Settings;
use crate::window::{dispatch_list, theme};

const TEXT_WIDTH: f32 = 440.0;
/// The plan's width over its height.
const PLAN_SHAPE: f32 = 1.245;

/// The open report of one battle.
pub struct BattleReport {
    story: BattleStory,
    plan: SketchOnScreen,
    shows_the_rolls: bool,
}

impl BattleReport {
    /// If the player has watched the armies engage, the plan goes on from there.
    pub fn new(story: BattleStory, was_watched: bool) -> Self {
        let plan = SketchOnScreen::starting_at(if was_watched { 1.0 } else { 0.0 });
        Self { shows_the_rolls: story.on_land.is_none(), story, plan }
    }

    /// Returns whether the dialog is still open.
    pub fn show(&mut self, ui: &Ui, player: &PlayerUiState, settings: &Settings) -> bool {
        let room = ui.ctx().content_rect().size() - vec2(64.0, 56.0);
        let height = room.y.min((room.x - TEXT_WIDTH - 16.0) / PLAN_SHAPE).min(1_000.0);
        let modal = egui::Modal::new("battle report".into()).frame(theme::card().inner_margin(14));
        let shown = modal.backdrop_color(Color32::from_black_alpha(90)).show(ui.ctx(), |ui| {
            let row = ui.horizontal_top(|ui| {
                if let Some((sketch, account)) = &self.story.on_land {
                    let (rect, _) = ui.allocate_exact_size(vec2(height * PLAN_SHAPE, height), Sense::hover());
                    self.plan.advance(ui, 2.0, settings.pace.rate());
                    self.plan.paint(ui, rect, sketch, Some(account));
                    ui.add_space(8.0);
                }
                let column = egui::Layout::top_down(egui::Align::Min);
                ui.allocate_ui_with_layout(vec2(TEXT_WIDTH, height), column, |ui| {
                    self.text(ui, player, height)
                })
                .inner
            });
            row.inner
        });
        !(shown.inner || shown.should_close())
    }

    /// Returns whether the player has finished reading.
    fn text(&mut self, ui: &mut Ui, player: &PlayerUiState, height: f32) -> bool {
        let board = &player.view.board;
        ui.set_width(TEXT_WIDTH);
        let height = height - 54.0;
        let page = egui::ScrollArea::vertical().id_salt(self.shows_the_rolls).auto_shrink(false);
        page.max_height(height).min_scrolled_height(height).show(ui, |ui| {
            self.verdict(ui, player);
            match (&self.story.on_land, &self.story.summary.on_land) {
                (Some((_, account)), Some(battle)) if !self.shows_the_rolls => {
                    self.strengths(ui, board, battle);
                    ui.separator();
                    passages(ui, account);
                    self.honours_and_losses(ui);
                }
                _ => battle_rolls::show(ui, board, &self.story),
            }
        });
        let buttons = ui.horizontal(|ui| {
            let width = if self.story.on_land.is_some() { 250.0 } else { TEXT_WIDTH };
            let is_finished = ui
                .allocate_ui(vec2(width, 44.0), |ui| theme::wide_button(ui, "Continue", true).clicked())
                .inner;
            if self.story.on_land.is_some() {
                ui.spacing_mut().button_padding.y = 11.0;
                let label = if self.shows_the_rolls { "Read the account" } else { "Show every roll" };
                self.shows_the_rolls ^= theme::wide_button(ui, label, false).clicked();
            }
            is_finished
        });
        buttons.inner || ui.input(|input| input.key_pressed(egui::Key::Enter))
    }

    fn verdict(&self, ui: &mut Ui, player: &PlayerUiState) {
        let summary = &self.story.summary;
        let grade = summary.on_land.as_ref().map(|battle| battle.verdict.grade);
        let (text, ink) = match summary.winner.map(|side| summary.sides[side].country) {
            None => (if grade.is_some() { "A Stand Off" } else { "A drawn battle" }.to_owned(), theme::INK),
            Some(winner) => {
                let has_won = player.view.war.are_allied(winner, player.country);
                let (outcome, ink) = if has_won { ("victory", theme::NAVY) } else { ("defeat", theme::RED) };
                (format!("{} {outcome}", grade.map_or("A", DegreeOfVictory::name)), ink)
            }
        };
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.label(theme::heading(text).size(32.0).color(ink));
        let dice = summary.reading.lines().last().filter(|_| !self.shows_the_rolls).unwrap_or_default();
        ui.label(theme::aside(format!("{}. {dice}", self.story.title)));
    }

    /// A bar for each army, hollow for the men that the day has cost it.
    fn strengths(&self, ui: &mut Ui, board: &Board, battle: &LandBattleSummary) {
        let men = |points| board.tables.men(points);
        let largest = battle.declared[0].points.max(battle.declared[1].points).0.max(1) as f32;
        let in_the_retreat = self.story.aftermath.iter().find_map(|report| match report.deed {
            Some(DispatchAnimation::Extricated { lost, .. }) => Some(lost),
            _ => None,
        });
        for role in [BattleRole::Attacker, BattleRole::Defender] {
            let (side, losses) = (&battle.declared[role.index()], battle.losses[role.index()]);
            let country = board.country(side.country);
            let ink = theme::colour(country.colour);
            let under = side.commander.as_ref().map(|it| format!(", under {}", it.name)).unwrap_or_default();
            egui::Sides::new().shrink_left().truncate().show(
                ui,
                |ui| ui.label(RichText::new(format!("{}{under}", country.name)).size(19.0).color(ink)),
                |ui| ui.label(RichText::new(format!("{} men", men(side.points))).size(19.0)),
            );
            let in_the_retreat = in_the_retreat.filter(|_| role == battle.verdict.loser).unwrap_or_default();
            let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
            let bar =
                |points: Points| room.with_max_x(room.left() + room.width() * points.0 as f32 / largest);
            ui.painter().rect_stroke(bar(side.points), 0, Stroke::new(1.0, ink), StrokeKind::Inside);
            ui.painter().rect_filled(bar(side.points.less(losses.total() + in_the_retreat)), 0, ink);
            let fates = [
                (losses.dead + losses.wounded, "dead or in hospital"),
                (losses.prisoners, "taken"),
                (in_the_retreat, "lost in the retreat"),
            ];
            let fates = fates.into_iter().filter(|fate| fate.0 > Points::ZERO);
            ui.label(theme::aside(english::list(
                fates.map(|(points, fate)| format!("{} {fate}", men(points))),
            )));
        }
    }

    fn honours_and_losses(&self, ui: &mut Ui) {
        let is_news =
            |kind| [DispatchKind::Career, DispatchKind::Equipment, DispatchKind::Prize].contains(&kind);
        let mut news = self
            .story
            .aftermath
            .iter()
            .map(|report| &report.dispatch)
            .filter(|it| is_news(it.kind))
            .peekable();
        if news.peek().is_some() {
            ui.separator();
            ui.label(theme::heading("Honours and losses").size(20.0));
        }
        for dispatch in news {
            ui.label(RichText::new(&dispatch.text).size(16.0).color(dispatch_list::ink(dispatch)));
        }
    }
}

fn passages(ui: &mut Ui, account: &BattleAccount) {
    for (letter, (_, text)) in ('A'..).zip(&account.passages) {
        ui.horizontal_top(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(26.0, 26.0), Sense::hover());
            ui.painter().circle_stroke(rect.center(), 11.5, Stroke::new(1.0, theme::INK));
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                letter,
                theme::text_font(16.0),
                theme::INK,
            );
            ui.vertical(|ui| ui.label(text));
        });
        ui.add_space(2.0);
    }
}
