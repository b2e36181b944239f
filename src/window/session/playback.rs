//! Showing a player, frame by frame, what has happened since they last looked.

use std::collections::VecDeque;

use egui::{Key, Stroke, Ui};

use super::RuleBookPanels;
use crate::campaign::{Dispatch, DispatchKind, DispatchWeight, PlaybackFrame};
use crate::window::chart_view::keys_are_free;
use crate::window::map_view::CampaignMapWidget;
use crate::window::settings::Settings;
use crate::window::{dispatch_list, theme};

/// The side panel lists at most this many of the latest dispatches.
const MOST_LISTED: usize = 40;

/// Plays frames on the map, at the player's chosen pace.
pub struct Playback {
    coming: VecDeque<PlaybackFrame>,
    shown: Option<PlaybackFrame>,
    /// The seconds for which `shown` has been on screen, at the normal pace.
    elapsed: f32,
    told: Vec<Dispatch>,
    is_skipped: bool,
}

/// Where a playback has got to.
pub enum PlaybackStatus {
    Playing,
    /// It waits while the report of this battle is read.
    AtABattle(Box<Dispatch>),
    Finished,
}

impl Playback {
    pub fn new(frames: Vec<PlaybackFrame>) -> Self {
        Self { coming: frames.into(), shown: None, elapsed: 0.0, told: Vec::new(), is_skipped: false }
    }

    /// The frame on screen, unless that is the present, in which the player may act already.
    pub fn past_frame(&self) -> Option<&PlaybackFrame> {
        self.shown.as_ref().or(self.coming.front()).filter(|frame| !frame.is_the_present)
    }

    /// The frames that have not been played yet, for a later playback to begin with.
    pub fn into_unwatched_frames(self) -> Vec<PlaybackFrame> {
        self.coming.into_iter().map(|frame| PlaybackFrame { is_the_present: false, ..frame }).collect()
    }

    pub fn advance(&mut self, seconds: f32, map: &mut CampaignMapWidget) -> PlaybackStatus {
        let is_instant = self.is_skipped || seconds.is_infinite();
        self.elapsed += if is_instant { 0.0 } else { seconds };
        loop {
            if let Some(frame) = &mut self.shown {
                if !is_instant && self.elapsed < frame.seconds {
                    map.set_progress(self.elapsed / frame.seconds);
                    return PlaybackStatus::Playing;
                }
                map.set_progress(1.0);
                if std::mem::take(&mut frame.ends_in_a_battle_report)
                    && let Some(battle) = frame.dispatches.first()
                {
                    return PlaybackStatus::AtABattle(Box::new(battle.clone()));
                }
                self.elapsed = (self.elapsed - frame.seconds).max(0.0);
            }
            let Some(next) = self.coming.pop_front() else { return PlaybackStatus::Finished };
            // Redrawing the borders is slow, so a frame that will never be seen is not drawn.
            if !is_instant || next.ends_in_a_battle_report || self.coming.is_empty() {
                map.set_picture(next.picture.clone(), next.journeys.clone());
            }
            let is_grave = next.dispatches.iter().any(|it| it.weight == DispatchWeight::Grave);
            if let Some(hex) = next.focus.filter(|_| !is_instant || is_grave) {
                map.chart.reveal(hex);
            }
            self.told.extend(next.dispatches.iter().filter(|it| it.kind != DispatchKind::Fair).cloned());
            self.shown = Some(next);
        }
    }

    /// Shows the side panel and the map. Returns a dispatch that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        panels: &mut dyn RuleBookPanels,
        map: &mut CampaignMapWidget,
        settings: &mut Settings,
    ) -> Option<Dispatch> {
        let frame = self.shown.as_ref().or(self.coming.front())?;
        let side_panel = panels.style().side_panel().show(ui, |ui| {
            egui::Panel::bottom("playback foot").frame(egui::Frame::new()).show(ui, |ui| {
                ui.add_space(4.0);
                theme::fact(ui, "Playback", |ui| ui.horizontal(|ui| settings.choose_pace(ui)));
                self.is_skipped |=
                    theme::wide_button(ui, "Skip to the end", true).on_hover_text("Space").clicked();
            });
            ui.label(theme::heading(frame.phase.unwrap_or(&frame.date)).size(26.0).color(theme::NAVY));
            let latest = &self.told[self.told.len().saturating_sub(MOST_LISTED)..];
            let scroll = egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
            scroll.show(ui, |ui| dispatch_list::show(ui, latest, &mut map.chart, true).cloned()).inner
        });
        panels.show_beside_the_playback(ui, &mut map.chart);
        let progress = (self.elapsed / frame.seconds.max(f32::EPSILON)).min(1.0);
        let (response, _) = map.watch(ui, |painter, chart| {
            let is_news =
                |it: &&Dispatch| it.weight > DispatchWeight::Routine && it.kind != DispatchKind::March;
            for dispatch in frame.dispatches.iter().filter(is_news) {
                let Some(hex) = dispatch.place else { continue };
                let ink = if dispatch.weight == DispatchWeight::Grave { theme::RED } else { theme::AMBER };
                let radius = chart.scale().max(24.0) * (1.0 + progress * 0.5);
                let pen = Stroke::new(5.0, ink.gamma_multiply(1.0 - progress * 0.7));
                painter.circle_stroke(chart.centre_of(hex), radius, pen);
            }
        });
        panels.paint_over_the_playback(ui, frame, &map.chart);
        let is_keyed = ui.input(|input| input.key_pressed(Key::Space) || input.key_pressed(Key::Escape));
        self.is_skipped |= response.clicked() || (keys_are_free(ui) && is_keyed);
        side_panel.inner
    }
}
