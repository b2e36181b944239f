//! The editor's map: following the pointer, redrawing what has changed, and painting the current step's marks.

use egui::{Color32, Event, Painter, PointerButton, Pos2, Response, Stroke, Ui, Vec2};

use super::check::ListedProblem;
use super::steps::EditorTab;
use super::tools::{EditorTools, PointerStroke};
use crate::chart::{Colour, HEX_HEIGHT, Point};
use crate::map::{Hex, MapDraft, MapFeatureKind, corner};
use crate::rules::editing::EditorDocument;
use crate::window::books::{self, contest};
use crate::window::chart_view::MapCamera;
use crate::window::{lettering, theme};

const MOST_PROBLEMS_RINGED: usize = 200;

/// The part of the editor that shows the map and follows the pointer over it.
pub struct EditorCanvas {
    pub chart: MapCamera,
    /// The map as it was last drawn, to compare the next frame's map with.
    drawn: MapDraft,
    /// The drag in progress, while the left mouse button is held.
    pub stroke: Option<PointerStroke>,
}

fn on_the_chart([x, y]: [f64; 2]) -> Point {
    Point::new(x as f32, y as f32) * HEX_HEIGHT
}

impl EditorCanvas {
    pub fn new(draft: &MapDraft) -> Self {
        Self { chart: MapCamera::new(&draft.map(), Default::default()), drawn: draft.clone(), stroke: None }
    }

    /// Fills the space that the panels have left, and handles panning, zooming and the stroke.
    /// The flag in the result says whether a stroke has just ended.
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
        // Every event is read, since a slow frame may hold a whole stroke from press to release.
        for event in ui.input(|input| input.events.clone()) {
            match (event, &mut self.stroke) {
                (Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. }, None)
                    if is_on_the_map(pos) =>
                {
                    self.stroke = Some(PointerStroke(vec![point(pos)]))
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

    /// Brings the chart up to date with `draft`, redrawing only the parts that differ from the last frame.
    pub fn draw(&mut self, draft: &MapDraft) {
        if *draft == self.drawn {
            return;
        }
        if (draft.columns, draft.rows) == (self.drawn.columns, self.drawn.rows) {
            self.redraw_changes(draft);
        } else {
            self.chart.replace(&draft.map());
        }
        self.drawn = draft.clone();
    }

    fn redraw_changes(&mut self, draft: &MapDraft) {
        let Self { chart, drawn, .. } = self;
        let changed: Vec<_> = draft.repainted(drawn).collect();
        for &hex in &changed {
            chart.map.set_terrain(hex, draft.terrain(hex));
        }
        let is_only_terrain = draft.rivers == drawn.rivers
            && draft.sites == drawn.sites
            && draft.roads == drawn.roads
            && draft.bridges == drawn.bridges
            && draft.provinces == drawn.provinces;
        if is_only_terrain {
            chart.sheets.repaint(&chart.map, &changed);
        } else {
            chart.map = draft.map();
            chart.sheets.redraw_ways(&chart.map);
        }
    }

    /// Paints over the map: the current step's aids, rings round notable hexes, the forces, and the lettering.
    pub fn annotate(
        &self,
        painter: &Painter,
        document: &EditorDocument,
        step: EditorTab,
        tools: &EditorTools,
        problems: &[ListedProblem],
        pointer: Option<Pos2>,
    ) {
        let chart = &self.chart;
        match step {
            EditorTab::Draw(MapFeatureKind::Rivers) => self.paint_flow_arrows(painter),
            EditorTab::Provinces => self.paint_provinces(painter, document.province_radius()),
            _ => {}
        }
        for hex in problems.iter().filter_map(|problem| problem.hex).take(MOST_PROBLEMS_RINGED) {
            self.paint_ring(painter, hex, 2.0, theme::RED);
        }
        let selects_places = matches!(
            step,
            EditorTab::Draw(MapFeatureKind::Fortresses) | EditorTab::Names | EditorTab::Provinces
        );
        let selected_place = tools.place.filter(|_| selects_places);
        for hex in [chart.ringed, selected_place].into_iter().flatten() {
            self.paint_ring(painter, hex, 4.0, theme::AMBER);
        }
        if let Some(pointer) = pointer {
            self.paint_cursor(painter, chart.hex_at(pointer), step, tools);
        }
        let selected_force = tools.force.filter(|_| step == EditorTab::Forces);
        if matches!(step, EditorTab::Forces | EditorTab::Names) {
            lettering::hex_numbers(painter, chart);
        } else if let Some(hex) = pointer.map(|at| chart.hex_at(at)).filter(|&hex| chart.map.contains(hex)) {
            lettering::hex_number(painter, chart, hex);
        }
        lettering::names(painter, chart);
        match document {
            EditorDocument::HorseAndMusket { scenario, .. } if step.is_of_the_scenario() => {
                books::paint_forces(painter, chart, scenario, selected_force)
            }
            EditorDocument::TwoSided { scenario, .. } if step.is_of_the_scenario() => {
                contest::paint_forces(painter, chart, scenario, selected_force)
            }
            _ => {}
        }
        lettering::mark_hexes(painter, chart);
    }

    fn paint_ring(&self, painter: &Painter, hex: Hex, width: f32, ink: Color32) {
        painter.add(egui::Shape::closed_line(self.chart.outline_of(hex), Stroke::new(width, ink)));
    }

    /// Outlines the hex under the pointer, or every hex that the brush covers in a step that paints.
    fn paint_cursor(&self, painter: &Painter, hovered: Hex, step: EditorTab, tools: &EditorTools) {
        let uses_the_brush = match step {
            EditorTab::Draw(layer) => layer.terrain().is_some(),
            _ => step == EditorTab::Provinces,
        };
        let hexes = if uses_the_brush { tools.under_the_brush(hovered) } else { vec![hovered] };
        for hex in hexes.into_iter().filter(|&hex| self.chart.map.contains(hex)) {
            self.paint_ring(painter, hex, 1.5, theme::INK);
        }
    }

    fn paint_flow_arrows(&self, painter: &Painter) {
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
                painter.add(egui::Shape::convex_polygon(head, theme::NAVY, Stroke::new(1.0, theme::PAPER)));
            }
        }
    }

    /// Tints each province in its own colour, more strongly where the user has painted it by hand.
    fn paint_provinces(&self, painter: &Painter, radius: u32) {
        let map = &self.chart.map;
        for (hex, id) in self.chart.hexes(map).filter_map(|hex| Some((hex, map.province(hex, radius)?))) {
            let wash = theme::colour(Colour::for_country(id.index() % 12).brightened())
                .gamma_multiply(if map.painted_province(hex).is_some() { 0.42 } else { 0.25 });
            painter.add(egui::Shape::convex_polygon(self.chart.outline_of(hex), wash, Stroke::NONE));
        }
    }
}
