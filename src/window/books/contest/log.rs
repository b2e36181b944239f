//! The dispatches of a two-sided campaign, beside or under the map.

use std::collections::BTreeSet;

use egui::{RichText, Sense, Ui};

use crate::campaign::{Campaign, Dispatch, DispatchWeight, Viewer};
use crate::window::chart_view::MapCamera;
use crate::window::theme;

const WIDTH: f32 = 320.0;
const ON_A_PAGE: usize = 60;

/// Every dispatch that one side has had, as a panel that stays open during play.
pub struct DispatchLogPanel {
    reader: Viewer,
    pub dispatches: Vec<Dispatch>,
    bookmark: usize,
    /// The index of the first dispatch since the player last acted.
    first_unread: usize,
    is_open: bool,
    shows_every_die: bool,
    pages: usize,
    /// The dispatches whose dice have been shown or hidden by a click.
    toggled: BTreeSet<usize>,
    /// There are dispatches that have not been scrolled into view yet.
    has_grown: bool,
}

impl DispatchLogPanel {
    pub fn new(campaign: &dyn Campaign, reader: Viewer) -> Self {
        let dispatches = campaign.dispatches(reader, 0);
        Self {
            reader,
            first_unread: dispatches.len(),
            dispatches,
            bookmark: campaign.bookmark(),
            is_open: true,
            shows_every_die: false,
            pages: 1,
            toggled: BTreeSet::new(),
            has_grown: true,
        }
    }

    pub fn catch_up(&mut self, campaign: &dyn Campaign) {
        self.dispatches.extend(campaign.dispatches(self.reader, self.bookmark));
        self.bookmark = campaign.bookmark();
        self.has_grown = true;
    }

    pub fn mark_as_read(&mut self) {
        self.first_unread = self.dispatches.len();
    }

    pub fn toggle(&mut self) {
        self.is_open = !self.is_open;
    }

    pub fn show(&mut self, ui: &mut Ui, chart: &mut MapCamera) {
        if !self.is_open {
            return;
        }
        let frame = theme::panel().inner_margin(egui::Margin { left: 10, right: 6, top: 8, bottom: 8 });
        // The panel goes under a wide map, and beside a tall one.
        let [near, far] = chart.extent();
        let panel = if far.x - near.x > 1.25 * (far.y - near.y) {
            egui::Panel::bottom("dispatches").exact_size(ui.available_height() * 0.27)
        } else {
            egui::Panel::left("dispatches").exact_size(WIDTH)
        };
        panel.resizable(false).frame(frame).show(ui, |ui| {
            let title = |ui: &mut Ui| ui.label(theme::heading("Dispatches").size(20.0));
            egui::Sides::new().show(ui, title, |ui| ui.checkbox(&mut self.shows_every_die, "Every die"));
            let scroll =
                egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).animated(false);
            scroll.show(ui, |ui| self.list(ui, chart));
        });
    }

    fn list(&mut self, ui: &mut Ui, chart: &mut MapCamera) {
        let first = self.dispatches.len().saturating_sub(self.pages * ON_A_PAGE).min(self.first_unread);
        if first > 0 && theme::link(ui, "Earlier…").clicked() {
            self.pages += 1;
        }
        if self.dispatches.is_empty() {
            ui.label(theme::aside(
                "Nothing has happened yet. Click any dispatch to see its dice and its place.",
            ));
        }
        for index in first..self.dispatches.len() {
            let date = &self.dispatches[index].date;
            if index == first || self.dispatches[index - 1].date != *date {
                ui.add_space(4.0);
                ui.label(theme::heading(date).size(17.0).color(theme::FADED));
            }
            self.entry(ui, index, chart);
        }
        if std::mem::take(&mut self.has_grown) {
            ui.scroll_to_cursor(Some(egui::Align::BOTTOM));
        }
    }

    fn entry(&mut self, ui: &mut Ui, index: usize, chart: &mut MapCamera) {
        let dispatch = &self.dispatches[index];
        let is_unread = index >= self.first_unread;
        let ink = match dispatch.weight {
            DispatchWeight::Grave => theme::RED,
            DispatchWeight::Notable => theme::INK,
            DispatchWeight::Routine => theme::FADED,
        };
        let is_short_grave_news =
            is_unread && dispatch.weight == DispatchWeight::Grave && dispatch.why.len() <= 2;
        let shows_dice = (self.shows_every_die || is_short_grave_news) != self.toggled.contains(&index);
        let shown = ui.scope_builder(egui::UiBuilder::new().sense(Sense::click()), |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().indent = 7.0;
            ui.visuals_mut().indent_has_left_vline = false;
            ui.indent(index, |ui| {
                ui.label(RichText::new(&dispatch.text).size(16.0).color(ink));
                for why in dispatch.why.iter().filter(|_| shows_dice) {
                    ui.label(theme::aside(why).size(15.0));
                }
            });
        });
        if is_unread {
            let rect = shown.response.rect;
            ui.painter().vline(rect.left() + 1.0, rect.y_range(), egui::Stroke::new(2.0, theme::GOLD));
        }
        if shown.response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            if let Some(hex) = dispatch.place {
                chart.point_out(hex);
            }
            if !self.toggled.remove(&index) {
                self.toggled.insert(index);
            }
        }
    }
}
