//! The map in the editor: following the pointer, redrawing what has changed, and the marks over it.

use egui::{Color32, Event, Painter, PointerButton, Pos2, Response, Stroke as Pen, Ui, Vec2};

use super::steps::Step;
use super::survey::Finding;
use super::tools::{Stroke, Tools};
use crate::chart::{Colour, HEX_HEIGHT, Point};
use crate::map::{Draft, Hex, Layer, corner};
use crate::window::contest;

use crate::rules::work::Work;
use crate::window::chart_view::ChartView;
use crate::window::{books, lettering, probe, theme};

pub struct Easel {
    pub chart: ChartView,
    /// What the chart shows.
    drawn: Draft,
    pub stroke: Option<Stroke>,
}

fn on_the_chart([x, y]: [f64; 2]) -> Point {
    Point::new(x as f32, y as f32) * HEX_HEIGHT
}

impl Easel {
    pub fn new(draft: &Draft) -> Self {
        Self { chart: ChartView::new(&draft.map(), Default::default()), drawn: draft.clone(), stroke: None }
    }

    /// Takes the room that the panels have left. Returns whether a stroke has just ended.
    pub fn follow_the_pointer(&mut self, ui: &mut Ui) -> (Response, bool) {
        let response = self.chart.take_room(ui);
        let pans =
            response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle);
        self.chart.steer(ui, &response, if pans { response.drag_delta() } else { Vec2::ZERO });
        let point = |at: Pos2| {
            let point = self.chart.point_at(at) * (1.0 / HEX_HEIGHT);
            [point.x, point.y].map(f64::from)
        };
        let is_covered = ui.ctx().memory(|memory| memory.top_modal_layer().is_some())
            || egui::Popup::is_any_open(ui.ctx());
        let is_on_the_map = |at| {
            !is_covered
                && self.chart.area().contains(at)
                && ui.ctx().layer_id_at(at).is_none_or(|layer| layer.order == egui::Order::Background)
        };
        // Each event counts, since a slow frame may hold a whole stroke.
        for event in ui.input(|input| input.events.clone()) {
            match (event, &mut self.stroke) {
                (Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. }, None)
                    if is_on_the_map(pos) =>
                {
                    self.stroke = Some(Stroke(vec![point(pos)]))
                }
                (Event::PointerMoved(pos), Some(stroke)) => {
                    stroke.0.push(point(self.chart.area().clamp(pos)))
                }
                (Event::PointerButton { button: PointerButton::Primary, pressed: false, .. }, Some(_)) => {
                    return (response, true);
                }
                _ => {}
            }
        }
        (response, self.stroke.is_some() && !ui.input(|input| input.pointer.primary_down()))
    }

    /// Redraws only what differs.
    pub fn draw(&mut self, draft: &Draft) {
        if *draft == self.drawn {
            return;
        }
        let drawn = &self.drawn;
        let chart = &mut self.chart;
        if (draft.columns, draft.rows) != (drawn.columns, drawn.rows) {
            chart.replace(&draft.map());
        } else {
            let mut hexes: Vec<_> = draft.repainted(drawn).collect();
            hexes.iter().for_each(|&hex| chart.map.set_terrain(hex, draft.terrain(hex)));
            if (&draft.rivers, &draft.sites, &draft.roads, &draft.bridges, &draft.provinces)
                != (&drawn.rivers, &drawn.sites, &drawn.roads, &drawn.bridges, &drawn.provinces)
            {
                hexes.extend(
                    draft
                        .sites
                        .iter()
                        .filter(|it| !drawn.sites.contains(it))
                        .chain(drawn.sites.iter().filter(|it| !draft.sites.contains(it)))
                        .map(|site| site.hex),
                );
                chart.map = draft.map();
                chart.sheets.redraw_ways(&chart.map);
            }
            chart.sheets.redraw_ground(&chart.map, &hexes);
        }
        self.drawn = draft.clone();
    }

    pub fn annotate(
        &self,
        painter: &Painter,
        work: &Work,
        step: Step,
        tools: &Tools,
        findings: &[Finding],
        pointer: Option<Pos2>,
    ) {
        let chart = &self.chart;
        let map = &self.chart.map;
        let ring = |hex: Hex, width, ink| {
            painter.add(egui::Shape::closed_line(chart.outline_of(hex), Pen::new(width, ink)));
        };
        match step {
            Step::Draw(Layer::Rivers) => self.arrows(painter),
            Step::Provinces => self.provinces(painter, work),
            _ => {}
        }
        findings
            .iter()
            .filter_map(|finding| finding.hex)
            .take(200)
            .for_each(|hex| ring(hex, 2.0, theme::RED));
        let is_about_places = matches!(step, Step::Draw(Layer::Fortresses) | Step::Names | Step::Provinces);
        chart
            .ringed
            .into_iter()
            .chain(tools.place.filter(|_| is_about_places))
            .for_each(|hex| ring(hex, 4.0, theme::AMBER));
        let paints =
            matches!(step, Step::Draw(layer) if layer.terrain().is_some()) || step == Step::Provinces;
        for hex in pointer
            .map(|at| chart.hex_at(at))
            .into_iter()
            .flat_map(|hex| if paints { tools.under_the_brush(hex) } else { vec![hex] })
        {
            ring(hex, 1.5, if map.contains(hex) { theme::INK } else { Color32::TRANSPARENT });
        }
        let chosen = tools.force.filter(|_| step == Step::Forces);
        let taken = match &work.script {
            _ if !step.is_of_the_scenario() => Vec::new(),
            Some(script) => contest::paint_script(painter, chart, script, chosen),
            None => books::paint_forces(painter, chart, work, chosen),
        };
        lettering::hex_numbers(painter, chart, &lettering::names(painter, chart, taken));
        // A small map may be too far off for its numbers.
        for hex in map.hexes().filter(|_| map.columns <= 30 && map.rows <= 30) {
            probe::mark(painter.ctx(), || format!("hex {}", map.number(hex)), chart.centre_of(hex));
        }
    }

    fn arrows(&self, painter: &Painter) {
        for corners in self.chart.map.rivers.iter().map(|river| corner::along(&river.course)) {
            for pair in corners.windows(2).step_by(if self.chart.scale() < 15.0 { 6 } else { 2 }) {
                let [from, to] =
                    [pair[0], pair[1]].map(|corner| self.chart.on_screen(on_the_chart(corner.point())));
                let middle = from.lerp(to, 0.5);
                let along = (to - from).normalized() * (self.chart.scale() * 0.22).clamp(4.0, 9.0);
                let head = vec![
                    middle + along,
                    middle - along + along.rot90() * 0.8,
                    middle - along - along.rot90() * 0.8,
                ];
                painter.add(egui::Shape::convex_polygon(head, theme::NAVY, Pen::new(1.0, theme::PAPER)));
            }
        }
    }

    fn provinces(&self, painter: &Painter, work: &Work) {
        let map = &self.chart.map;
        let radius = work.province_radius();
        for (hex, id) in self.chart.hexes(map).filter_map(|hex| Some((hex, map.province(hex, radius)?))) {
            let wash = theme::colour(Colour::for_country(id.index() % 12).brightened())
                .gamma_multiply(if map.painted_province(hex).is_some() { 0.42 } else { 0.25 });
            painter.add(egui::Shape::convex_polygon(self.chart.outline_of(hex), wash, Pen::NONE));
        }
    }
}
