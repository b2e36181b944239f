//! The dispatches, beside or under the map.

use egui::{RichText, Sense, Ui};

use crate::campaign::{Dispatch, Weight};
use crate::window::chart_view::ChartView;
use crate::window::theme;

const WIDTH: f32 = 320.0;
const PAGE: usize = 60;

pub struct Log {
    pub is_open: bool,
    shows_dice: bool,
    pages: usize,
    /// Those whose dice have been asked for one by one.
    opened: Vec<usize>,
    /// How many there were when it was last drawn.
    drawn: usize,
}

impl Default for Log {
    fn default() -> Self {
        Self { is_open: true, shows_dice: false, pages: 1, opened: Vec::new(), drawn: 0 }
    }
}

impl Log {
    /// Those from `fresh` on have come since the player last acted.
    pub fn show(&mut self, ui: &mut Ui, dispatches: &[Dispatch], fresh: usize, chart: &mut ChartView) {
        if !self.is_open {
            return;
        }
        let frame = theme::panel().inner_margin(egui::Margin { left: 10, right: 6, top: 8, bottom: 8 });
        // The map keeps the room that suits its shape.
        let [near, far] = chart.extent();
        let panel = if far.x - near.x > 1.25 * (far.y - near.y) {
            egui::Panel::bottom("dispatches").exact_size(ui.available_height() * 0.27)
        } else {
            egui::Panel::left("dispatches").exact_size(WIDTH)
        };
        panel.resizable(false).frame(frame).show(ui, |ui| {
            let title = |ui: &mut Ui| ui.label(theme::heading("Dispatches").size(20.0));
            egui::Sides::new().show(ui, title, |ui| ui.checkbox(&mut self.shows_dice, "Every die"));
            let has_grown = std::mem::replace(&mut self.drawn, dispatches.len()) != dispatches.len();
            egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).animated(false).show(
                ui,
                |ui| {
                    let first = dispatches.len().saturating_sub(self.pages * PAGE).min(fresh);
                    self.pages += usize::from(first > 0 && theme::link(ui, "Earlier…").clicked());
                    if dispatches.is_empty() {
                        ui.label(theme::aside(
                            "Nothing has happened yet. Click any dispatch to see its dice and its place.",
                        ));
                    }
                    for (at, dispatch) in dispatches.iter().enumerate().skip(first) {
                        if at == first || dispatches[at - 1].date != dispatch.date {
                            ui.add_space(4.0);
                            ui.label(theme::heading(&dispatch.date).size(17.0).color(theme::FADED));
                        }
                        self.entry(ui, at, dispatch, at >= fresh, chart);
                    }
                    has_grown.then(|| ui.scroll_to_cursor(Some(egui::Align::BOTTOM)));
                },
            );
        });
    }

    fn entry(&mut self, ui: &mut Ui, at: usize, dispatch: &Dispatch, is_fresh: bool, chart: &mut ChartView) {
        let ink = match dispatch.weight {
            Weight::Grave => theme::RED,
            Weight::Notable => theme::INK,
            Weight::Routine => theme::FADED,
        };
        let is_explained = (self.shows_dice
            || (is_fresh && dispatch.weight == Weight::Grave && dispatch.why.len() <= 2))
            != self.opened.contains(&at);
        let shown = ui.scope_builder(egui::UiBuilder::new().sense(Sense::click()), |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().indent = 7.0;
            ui.visuals_mut().indent_has_left_vline = false;
            ui.indent(at, |ui| {
                ui.label(RichText::new(&dispatch.text).size(16.0).color(ink));
                dispatch
                    .why
                    .iter()
                    .filter(|_| is_explained)
                    .for_each(|why| drop(ui.label(theme::aside(why).size(15.0))));
            });
        });
        let rect = shown.response.rect;
        is_fresh.then(|| {
            ui.painter().vline(rect.left() + 1.0, rect.y_range(), egui::Stroke::new(2.0, theme::GOLD))
        });
        if shown.response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            dispatch.place.into_iter().for_each(|hex| chart.point_out(hex));
            if self.opened.extract_if(.., |opened| *opened == at).count() == 0 {
                self.opened.push(at);
            }
        }
    }
}
