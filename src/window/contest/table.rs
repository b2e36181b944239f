//! The map, with its counters and the places that can be clicked.

use egui::{Align2, Painter, Pos2, Rect, Response, Stroke, Ui, vec2};

use super::{Target, counters};
use crate::chart::{self, Colour};
use crate::map::Hex;
use crate::rules::contest::{Board, Counter, Holding, Picture, System, scene};
use crate::window::chart_view::ChartView;
use crate::window::{lettering, probe, theme};

const LIT: Colour = Colour::rgb(0xFFD23E);

pub struct Table {
    pub chart: ChartView,
    /// As they are drawn.
    holdings: Vec<Holding>,
    lit: Vec<Hex>,
}

/// What the pointer is on.
pub struct Pointed {
    pub response: Response,
    pub counter: Option<usize>,
    /// The seat of its province, if it is in one.
    pub hex: Option<Hex>,
}

impl Table {
    pub fn new<S: System>(board: &Board<S>, holdings: &[Holding]) -> Self {
        Self {
            chart: ChartView::new(&board.map, scene(board, holdings)),
            holdings: holdings.into(),
            lit: Vec::new(),
        }
    }

    /// Takes the room that is left, and paints what lies under the counters.
    pub fn lay<S: System>(
        &mut self,
        ui: &mut Ui,
        board: &Board<S>,
        holdings: &[Holding],
        lit: Vec<Hex>,
    ) -> Response {
        if self.holdings != holdings {
            self.chart.sheets.set_politics(scene(board, holdings));
            self.holdings = holdings.into();
        }
        if self.lit != lit {
            let is_lit = |hex| lit.contains(&seat_of(board, hex));
            // Where every town has land round it, lighting all that would hide the roads.
            let is_by_hex = board.provinces.seats.len() > board.map.fortresses.len();
            let colour = |hex| {
                (if is_by_hex { lit.contains(&hex) } else { is_lit(hex) }).then_some(
                    LIT.faded(if board.provinces.seats.is_empty() || is_by_hex { 130 } else { 70 }),
                )
            };
            self.chart.sheets.set_tint(chart::tint(&board.map, colour));
            self.lit = lit;
            ui.ctx().request_repaint();
        }
        self.chart.show(ui)
    }

    /// `rects` are the counters'.
    pub fn show<S: System>(
        &self,
        response: Response,
        board: &Board<S>,
        (picture, rects): (&Picture, Vec<Rect>),
        chosen: Option<u32>,
        targets: &[Target<S::Action>],
    ) -> Pointed {
        let chart = &self.chart;
        let pointer = response.hover_pos();
        let painter = response.ctx.layer_painter(response.layer_id).with_clip_rect(chart.area());
        picture
            .arrows
            .iter()
            .for_each(|arrow| counters::arrow(&painter, chart, arrow, |side| board.livery(side)));
        if let Some(hex) = chart.ringed {
            painter.circle_stroke(
                chart.centre_of(hex),
                chart.scale().max(16.0),
                Stroke::new(3.0, theme::AMBER),
            );
        }
        let mut taken = rects.clone();
        for target in targets {
            probe::mark(
                painter.ctx(),
                || format!("target {}", board.map.name_of(target.hex)),
                chart.centre_of(target.hex),
            );
            taken.extend(
                (!target.tag.is_empty()).then(|| tag(&painter, chart.centre_of(target.hex), &target.tag)),
            );
        }
        lettering::hex_numbers(&painter, chart, &lettering::names(&painter, chart, taken));
        counters::tether(&painter, chart, &picture.counters, &rects);
        for (counter, &rect) in picture.counters.iter().zip(&rects) {
            counters::paint(&painter, counter, rect, board.livery(counter.side), chosen == Some(counter.id));
        }
        let counter = pointer.and_then(|at| rects.iter().rposition(|rect| rect.contains(at)));
        let hex =
            counter.map(|at| picture.counters[at].hex).or(pointer.map(|at| seat_of(board, chart.hex_at(at))));
        Pointed { response, counter, hex }
    }
}

fn seat_of<S: System>(board: &Board<S>, hex: Hex) -> Hex {
    board.provinces.at(hex).map_or(hex, |province| board.provinces.seats[province])
}

fn tag(painter: &Painter, place: Pos2, text: &str) -> Rect {
    let galley = painter.layout_no_wrap(text.into(), theme::text_font(14.0), theme::INK);
    let rect = Align2::LEFT_CENTER.anchor_size(place + vec2(9.0, 0.0), galley.size() + vec2(8.0, 0.0));
    painter.rect(rect, 7, theme::GOLD, Stroke::new(1.0, theme::INK), egui::StrokeKind::Middle);
    painter.galley(rect.min + vec2(4.0, 0.0), galley, theme::INK);
    rect
}

impl Pointed {
    /// `lead` goes first, as it says what a click would do.
    pub fn explain<S: System>(&self, board: &Board<S>, picture: &Picture, lead: Option<String>) {
        let counter: Option<&Counter> = self.counter.map(|at| &picture.counters[at]);
        let holding =
            picture.holdings.iter().find(|it| Some(it.hex) == self.hex).filter(|_| counter.is_none());
        if lead.is_none() && counter.is_none() && holding.is_none() {
            return;
        }
        self.response.clone().on_hover_ui_at_pointer(|ui| {
            ui.set_max_width(320.0);
            let about = counter.map(|it| (it.side, it.name.to_string(), &it.note));
            if let Some((side, name, note)) =
                about.or(holding.map(|it| (it.side, board.map.name_of(it.hex), &it.note)))
            {
                theme::liveried(ui, board.livery(side), &name, 19.0);
                (!note.is_empty()).then(|| ui.label(theme::aside(note)));
            }
            lead.into_iter().for_each(|lead| drop(ui.label(lead)));
        });
    }
}
