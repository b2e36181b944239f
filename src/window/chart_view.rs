//! Which part of the chart is on screen: panning, zooming, and between hexes and the screen.

use egui::{Key, Pos2, Rect, Response, Sense, Ui, Vec2, vec2};

use super::sheets::Sheets;
use crate::chart::{self, Point, Scene};
use crate::map::{Hex, Map};

const CLOSEST: f32 = 110.0;
pub const USUAL_SCALE: f32 = 44.0;
/// Farther out than this, trees, hills and the grid would only be noise.
const ORNAMENTS_FROM: f32 = 19.0;
/// A map of no more hexes than this keeps them even when it is seen whole.
const SMALL_MAP: u32 = 1_400;
const KEY_PAN_SPEED: f32 = 900.0;

pub struct ChartView {
    pub map: Map,
    pub sheets: Sheets,
    /// A hex that a search or a dispatch has pointed out.
    pub ringed: Option<Hex>,
    extent: [Point; 2],
    /// The point in the middle of `area`.
    focus: Point,
    /// Screen points to a hex's radius. 0 shows the whole map.
    scale: f32,
    area: Rect,
    window: Rect,
    zoom_factor: f32,
    /// The wheel was last turned over the map. A turn goes on for some frames, wherever the pointer then goes.
    has_the_wheel: bool,
}

impl ChartView {
    pub fn new(map: &Map, politics: Scene) -> Self {
        let extent = chart::extent(map);
        let area = Rect::from_min_size(Pos2::ZERO, vec2(1000.0, 800.0));
        Self {
            map: map.clone(),
            ringed: None,
            sheets: Sheets::new(map, politics),
            extent,
            focus: extent[0].towards(extent[1], 0.5),
            scale: 0.0,
            area,
            window: area,
            zoom_factor: 1.0,
            has_the_wheel: false,
        }
    }

    /// With a map of another size, looking at the same place.
    pub fn replace(&mut self, map: &Map) {
        self.map = map.clone();
        self.sheets = Sheets::new(map, Scene::default());
        self.extent = chart::extent(map);
    }

    /// The point in the middle of the window, and the chart units to a logical pixel.
    pub fn camera(&self) -> (Point, f32) {
        (self.point_at(self.window.center()), 1.0 / (self.scale() * self.zoom_factor))
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    pub fn scale(&self) -> f32 {
        let size = self.extent[1] - self.extent[0] + Point::new(2.0, 2.0);
        let whole_map = (self.area.width() / size.x).min(self.area.height() / size.y);
        self.scale.max(whole_map).clamp(0.5, CLOSEST)
    }

    pub fn on_screen(&self, point: Point) -> Pos2 {
        let offset = (point - self.focus) * self.scale();
        self.area.center() + vec2(offset.x, offset.y)
    }

    pub fn centre_of(&self, hex: Hex) -> Pos2 {
        self.on_screen(chart::centre(hex))
    }

    pub fn outline_of(&self, hex: Hex) -> Vec<Pos2> {
        chart::corners(hex).map(|corner| self.on_screen(corner)).to_vec()
    }

    pub fn point_at(&self, at: Pos2) -> Point {
        let offset = (at - self.area.center()) / self.scale();
        self.focus + Point::new(offset.x, offset.y)
    }

    pub fn hex_at(&self, at: Pos2) -> Hex {
        chart::hex_at(self.point_at(at))
    }

    /// The hexes that are at least partly on screen.
    pub fn hexes(&self, map: &Map) -> impl Iterator<Item = Hex> + use<> {
        let [first, last] = [self.area.min, self.area.max].map(|corner| self.hex_at(corner));
        let span =
            |from: u16, to: u16, most: u16| from.saturating_sub(1).max(1)..=to.saturating_add(1).min(most);
        let rows = span(first.row, last.row, map.rows);
        span(first.column, last.column, map.columns)
            .flat_map(move |column| rows.clone().map(move |row| Hex::new(column, row)))
    }

    pub fn extent(&self) -> [Point; 2] {
        self.extent
    }

    pub fn look_at(&mut self, point: Point, scale: f32) {
        self.focus = point;
        self.scale = scale;
    }

    /// Centres on the hex, unless it is well in view already.
    pub fn reveal(&mut self, hex: Hex) {
        if !self.area.shrink(110.0).contains(self.centre_of(hex)) {
            self.focus = chart::centre(hex);
        }
    }

    pub fn point_out(&mut self, hex: Hex) {
        self.reveal(hex);
        self.ringed = Some(hex);
    }

    pub fn show(&mut self, ui: &mut Ui) -> Response {
        let response = self.take_room(ui);
        self.steer(ui, &response, response.drag_delta());
        response
    }

    /// Takes the room that the panels have left. Only input there reaches the map.
    pub fn take_room(&mut self, ui: &mut Ui) -> Response {
        self.area = ui.available_rect_before_wrap();
        self.window = ui.ctx().viewport_rect();
        self.zoom_factor = ui.ctx().zoom_factor();
        ui.allocate_rect(self.area, Sense::CLICK | Sense::DRAG)
    }

    /// Pans by that much, and by the keys, and zooms.
    pub fn steer(&mut self, ui: &Ui, response: &Response, mut pan: Vec2) {
        if ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::MouseWheel { .. })))
        {
            self.has_the_wheel = response.hovered();
        }
        if let Some(pointer) = response.hover_pos() {
            let zoom = ui.input(|input| {
                input.zoom_delta()
                    * (f32::from(self.has_the_wheel) * input.smooth_scroll_delta.y / 250.0).exp()
            });
            self.zoom(zoom, pointer);
        }
        if keys_are_free(ui) {
            let pressed = |keys: &[Key]| ui.input(|input| keys.iter().any(|&key| input.key_pressed(key)));
            for (keys, zoom) in
                [(&[Key::Plus, Key::Equals][..], 1.25), (&[Key::Minus], 0.8), (&[Key::Home], 0.0)]
            {
                if pressed(keys) && !ui.input(|input| input.modifiers.command) {
                    self.zoom(zoom, self.area.center());
                }
            }
            let axis =
                |back, on| ui.input(|input| f32::from(input.key_down(back)) - f32::from(input.key_down(on)));
            let push = vec2(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
            if push != Vec2::ZERO {
                pan += push * KEY_PAN_SPEED * ui.input(|input| input.stable_dt.min(0.1));
                ui.ctx().request_repaint();
            }
        }
        self.focus = self.focus - Point::new(pan.x, pan.y) * (1.0 / self.scale());
        self.keep_in_bounds();
        let corners = [self.area.min, self.area.max].map(|corner| self.hex_at(corner));
        let is_small = u32::from(self.map.columns) * u32::from(self.map.rows) <= SMALL_MAP;
        if self.scale() < ORNAMENTS_FROM && !is_small {
            self.sheets.drop_ornaments();
        } else if self.sheets.ornament(&self.map, corners) {
            ui.ctx().request_repaint();
        }
    }

    pub fn zoom(&mut self, factor: f32, about: Pos2) {
        if factor != 1.0 {
            let anchor = self.point_at(about);
            self.scale = self.scale() * factor;
            self.focus = self.focus + (anchor - self.point_at(about));
        }
    }

    fn keep_in_bounds(&mut self) {
        let reach = self.area.size() / (2.0 * self.scale());
        let within = |at: f32, near: f32, far: f32, reach: f32| {
            let least = near - 1.0 + reach;
            let most = far + 1.0 - reach;
            if least < most { at.clamp(least, most) } else { near.midpoint(far) }
        };
        let [near, far] = self.extent;
        self.focus = Point::new(
            within(self.focus.x, near.x, far.x, reach.x),
            within(self.focus.y, near.y, far.y, reach.y),
        );
    }
}

/// Whether keys are for the map, and not for a text field or a dialog.
pub fn keys_are_free(ui: &Ui) -> bool {
    // Escape takes the focus from a text field before anything is drawn, so the last pass counts too.
    let id = egui::Id::new("last typing");
    let pass = ui.ctx().cumulative_pass_nr();
    if ui.ctx().text_edit_focused() {
        ui.data_mut(|data| data.insert_temp(id, pass));
    }
    ui.data(|data| data.get_temp::<u64>(id)).is_none_or(|typed| typed + 1 < pass)
        && ui.ctx().memory(|memory| memory.top_modal_layer().is_none())
}
