//! Giving orders on the map: choosing a counter, and clicking one of the places that light up.

use egui::{Align2, Painter, Pos2, Response, Stroke, Ui, vec2};

use super::panels::{PanelRequest, TwoSidedBookPanels};
use super::{TwoSidedPanelContext, TwoSidedRuleBookPanels};
use crate::campaign::{Counter, CounterId, MapAndLiveries};
use crate::chart::{self, Colour, MapDrawingLayer};
use crate::map::Hex;
use crate::window::map_view::{self, CampaignMapWidget};
use crate::window::{probe, theme};

const LIT: Colour = Colour::rgb(0xFFD23E);
/// A click within this many screen points of a town's middle is on the town.
const TOWN_RADIUS: f32 = 6.0;

impl<S: TwoSidedRuleBookPanels> TwoSidedBookPanels<S> {
    pub(super) fn light_the_targets(&self) -> MapDrawingLayer {
        let board = &self.board;
        let provinces = board.provinces.seats.len();
        // Where every town has land round it, lighting all that land would hide the roads.
        let lights_provinces = (1..=board.map.fortresses.len()).contains(&provinces);
        chart::tint(&board.map, |hex| {
            let place = board.governing_place(hex).filter(|_| lights_provinces).unwrap_or(hex);
            self.lit.contains(&place).then_some(LIT.faded(if lights_provinces { 115 } else { 130 }))
        })
    }

    pub(super) fn show_the_map(
        &mut self,
        ui: &mut Ui,
        map: &mut CampaignMapWidget,
    ) -> Option<PanelRequest<S>> {
        let response = map.chart.show(ui);
        let Self { board, war, chosen, form, .. } = self;
        let side = self.side;
        let targets = self.question.as_ref().map_or(Vec::new(), |question| {
            S::targets(
                &TwoSidedPanelContext { board, war, side, question, chosen, chart: &mut map.chart },
                form,
            )
        });
        let lit: Vec<_> = targets.iter().map(|target| target.hex).collect();
        if lit != self.lit {
            self.lit = lit;
            self.revision += 1;
        }

        let painter = ui.painter_at(map.chart.area());
        let selected = chosen.map(|id| CounterId(id.into()));
        let counters = map.place_counters(selected);
        map.paint(&painter, &counters, selected);
        for target in &targets {
            let place = map.chart.centre_of(target.hex);
            probe::mark(ui.ctx(), || format!("target {}", board.map.name_of(target.hex)), place);
            if !target.tag.is_empty() {
                paint_tag(&painter, place, &target.tag);
            }
        }
        map.fan_out(ui, &counters, response.hover_pos());
        war.over_the_map(ui, board, &map.chart);

        // A counter may overhang a lit town, which must still take a click.
        let is_on_a_target =
            |at: &Pos2| targets.iter().any(|it| map.chart.centre_of(it.hex).distance(*at) < TOWN_RADIUS);
        let counter = map_view::pointed(&counters, response.hover_pos().filter(|at| !is_on_a_target(at)));
        let under_the_pointer = response.hover_pos().map(|at| map.chart.hex_at(at));
        let place = counter
            .map(|it| it.hex)
            .or(under_the_pointer.map(|hex| board.governing_place(hex).unwrap_or(hex)));
        let ours = counter.filter(|counter| counter.country == Some(side.country()));
        let target = targets.iter().find(|target| Some(target.hex) == place && ours.is_none());
        let mut advice = target.map(|target| target.tip.clone());
        if let (Some(question), Some(place), None) = (&self.question, place, target) {
            let mut panel =
                TwoSidedPanelContext { board, war, side, question, chosen, chart: &mut map.chart };
            advice = S::remark(&panel, place);
            if response.clicked() && ours.is_none() {
                S::click(&mut panel, form, place);
            }
        }
        explain(&response, map, counter, place, advice);
        if target.is_some() || ours.is_some() {
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        if !response.clicked() {
            return None;
        }
        if let Some(CounterId(id)) = ours.and_then(|counter| counter.id) {
            *chosen = u32::try_from(id).ok();
        }
        ui.ctx().request_repaint();
        target.map(|target| PanelRequest::Act(target.action.clone()))
    }
}

/// Paints a word on a gold label beside a place.
fn paint_tag(painter: &Painter, place: Pos2, text: &str) {
    let galley = painter.layout_no_wrap(text.into(), theme::text_font(14.0), theme::INK);
    let rect = Align2::LEFT_CENTER.anchor_size(place + vec2(9.0, 0.0), galley.size() + vec2(8.0, 0.0));
    painter.rect(rect, 7, theme::GOLD, Stroke::new(1.0, theme::INK), egui::StrokeKind::Middle);
    painter.galley(rect.min + vec2(4.0, 0.0), galley, theme::INK);
}

/// Shows a tooltip about the counter or the place under the pointer, with `advice` on what a click would do.
fn explain(
    response: &Response,
    map: &CampaignMapWidget,
    counter: Option<&Counter>,
    place: Option<Hex>,
    advice: Option<String>,
) {
    let holding = map.picture().holdings.iter().find(|holding| Some(holding.hex) == place);
    let about = match (counter, holding) {
        (Some(counter), _) => {
            let (name, note) = counter.description.split_once('\n').unwrap_or((&counter.description, ""));
            Some((counter.country, name.to_owned(), note))
        }
        (None, Some(holding)) => Some((holding.holder, map.chart.map.name_of(holding.hex), &*holding.note)),
        (None, None) => None,
    };
    if about.is_none() && advice.is_none() {
        return;
    }
    response.clone().on_hover_ui_at_pointer(|ui| {
        ui.set_max_width(320.0);
        if let Some((country, name, note)) = about {
            theme::liveried(ui, map.livery(country), &name, 19.0);
            if !note.is_empty() {
                ui.label(theme::aside(note));
            }
        }
        if let Some(advice) = advice {
            ui.label(advice);
        }
    });
}
