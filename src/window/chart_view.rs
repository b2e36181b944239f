//! Panning and zooming the map, and converting between hexes, map points and screen positions.

use egui::{Key, Pos2, Rect, Response, Sense, Ui, Vec2, vec2};

use super::map_layers::MapLayerCache;
use crate::chart::{self, MapDrawingLayer, Point};
use crate::map::{Hex, Map};

const CLOSEST: f32 = 110.0;
pub const USUAL_SCALE: f32 = 44.0;
const KEY_PAN_SPEED: f32 = 900.0;

/// The map on screen: its drawn shapes, and how far the player has panned and zoomed it.
pub struct MapCamera {
    pub map: Map,
    pub sheets: MapLayerCache,
    /// A hex that is highlighted with a ring, because a search or a dispatch has pointed it out.
    pub ringed: Option<Hex>,
    /// The top left and bottom right corners of the map.
    extent: [Point; 2],
    /// The map point that is shown at the centre of `area`.
    focus: Point,
    /// The radius of a hex in screen points. 0 means zoomed out to show the whole map.
    scale: f32,
    /// The part of the window in which the map is visible.
    area: Rect,
    window: Rect,
    zoom_factor: f32,
    pixels_a_point: f32,
    /// Whether the mouse wheel was last turned over the map. Smooth scrolling continues for some frames, and must
    /// not zoom the map if it began over a panel.
    has_the_wheel: bool,
}

impl MapCamera {
    pub fn new(map: &Map, politics: MapDrawingLayer) -> Self {
        let extent = chart::extent(map);
        let area = Rect::from_min_size(Pos2::ZERO, vec2(1000.0, 800.0));
        Self {
            map: map.clone(),
            ringed: None,
            sheets: MapLayerCache::new(map, politics),
            extent,
            focus: extent[0].lerp(extent[1], 0.5),
            scale: 0.0,
            area,
            window: area,
            zoom_factor: 1.0,
            pixels_a_point: 1.0,
            has_the_wheel: false,
        }
    }

    /// Switches to a map of another size, keeping the same position and zoom.
    pub fn replace(&mut self, map: &Map) {
        self.map = map.clone();
        self.sheets = MapLayerCache::new(map, MapDrawingLayer::default());
        self.extent = chart::extent(map);
    }

    /// The map point at the centre of the whole window, and the number of map units in a logical pixel.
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

    /// The radius of a hex in the display's own pixels.
    pub fn pixels_a_unit(&self) -> f32 {
        self.scale() * self.pixels_a_point
    }

    pub fn rect_of(&self, [top_left, bottom_right]: [Point; 2]) -> Rect {
        Rect::from_min_max(self.on_screen(top_left), self.on_screen(bottom_right))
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

    pub fn show_the_whole_map(&mut self) {
        self.look_at(self.extent[0].midpoint(self.extent[1]), 0.0);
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

    /// Claims for the map the space that the panels have left. Only input in that space reaches the map.
    pub fn take_room(&mut self, ui: &mut Ui) -> Response {
        self.area = ui.available_rect_before_wrap();
        self.window = ui.ctx().viewport_rect();
        self.zoom_factor = ui.ctx().zoom_factor();
        self.pixels_a_point = ui.ctx().pixels_per_point();
        ui.allocate_rect(self.area, Sense::CLICK | Sense::DRAG)
    }

    /// Pans the map by `pan` and by the arrow keys, and zooms it by the wheel and the zoom keys.
    pub fn steer(&mut self, ui: &Ui, response: &Response, mut pan: Vec2) {
        self.zoom_by_the_wheel(ui, response);
        if keys_are_free(ui) {
            self.zoom_by_the_keys(ui);
            pan += pan_by_the_keys(ui);
        }
        self.focus -= Point::new(pan.x, pan.y) * (1.0 / self.scale());
        self.keep_in_bounds();
        self.sheets.set_label_scale(self.scale());
    }

    fn zoom_by_the_wheel(&mut self, ui: &Ui, response: &Response) {
        let is_a_turn = |event: &egui::Event| matches!(event, egui::Event::MouseWheel { .. });
        if ui.input(|input| input.events.iter().any(is_a_turn)) {
            self.has_the_wheel = response.hovered();
        }
        if let Some(pointer) = response.hover_pos() {
            let scroll = if self.has_the_wheel { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
            let pinch = ui.input(|input| input.zoom_delta());
            self.zoom(pinch * (scroll / 250.0).exp(), pointer);
        }
    }

    fn zoom_by_the_keys(&mut self, ui: &Ui) {
        // With Ctrl held, the same keys scale the whole interface instead.
        if ui.input(|input| input.modifiers.command) {
            return;
        }
        let pressed = |key| ui.input(|input| input.key_pressed(key));
        let centre = self.area.center();
        if pressed(Key::Plus) || pressed(Key::Equals) {
            self.zoom(1.25, centre);
        }
        if pressed(Key::Minus) {
            self.zoom(0.8, centre);
        }
        if pressed(Key::Home) {
            self.zoom(0.0, centre);
        }
    }

    pub fn zoom(&mut self, factor: f32, about: Pos2) {
        if factor != 1.0 {
            let anchor = self.point_at(about);
            self.scale = self.scale() * factor;
            self.focus += anchor - self.point_at(about);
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

/// How far the arrow keys that are held pan the map in this frame, in screen points.
fn pan_by_the_keys(ui: &Ui) -> Vec2 {
    let axis = |back, on| ui.input(|input| f32::from(input.key_down(back)) - f32::from(input.key_down(on)));
    let direction = vec2(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
    if direction != Vec2::ZERO {
        ui.ctx().request_repaint();
    }
    direction * KEY_PAN_SPEED * ui.input(|input| input.stable_dt.min(0.1))
}

/// Whether key presses should go to the map, which is so unless a text field or a dialog has the keyboard.
pub fn keys_are_free(ui: &Ui) -> bool {
    // Escape unfocuses a text field before the frame is drawn, so focus in the previous pass counts as well.
    let id = egui::Id::new("last typing");
    let pass = ui.ctx().cumulative_pass_nr();
    if ui.ctx().text_edit_focused() {
        ui.data_mut(|data| data.insert_temp(id, pass));
    }
    ui.data(|data| data.get_temp::<u64>(id)).is_none_or(|typed| typed + 1 < pass)
        && ui.ctx().memory(|memory| memory.top_modal_layer().is_none())
}
