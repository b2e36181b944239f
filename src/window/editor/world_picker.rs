//! A map of the world, on which the user chooses the box that a new game map is cut from.

use egui::{
    Color32, ColorImage, Painter, PointerButton, Pos2, Rect, Sense, Stroke, TextureHandle, Ui, Vec2, pos2,
    vec2,
};

use crate::chart;
use crate::files::names;
use crate::map::Terrain;
use crate::map::earth::EarthBox;
use crate::map::earth::data::{self, EarthPosition};
use crate::map::earth::gazetteer::{self, NamedPosition};
use crate::window::{fields, lettering, probe, theme};

const MOST_NAMES: usize = 22;
/// How many of the places in view are tried for room to name them.
const MOST_TRIED: usize = 1_000;

/// The part of the world that is on screen, and its scale.
#[derive(Clone, Copy, PartialEq)]
struct WorldPickerViewport {
    middle: EarthPosition,
    /// The degrees of latitude that one screen point spans.
    degrees: f64,
    size: Vec2,
}

/// A zoomable map of the world, on which the user drags a box round the area for a new game map.
pub struct WorldPicker {
    viewport: WorldPickerViewport,
    /// The rendered world map, and the viewport that it was rendered for.
    texture: Option<(WorldPickerViewport, TextureHandle)>,
    typed_town: String,
    pub bounds: EarthBox,
}

impl WorldPickerViewport {
    /// Degrees of longitude per degree of latitude on screen. Zoomed in, this keeps shapes true at the
    /// viewport's latitude. Zoomed out, it falls to 1, so that the whole world fits.
    fn stretch(self) -> f64 {
        1.0 / (self.middle[1] * (1.0 - self.degrees * 4.0).max(0.0)).to_radians().cos()
    }

    fn spot(self, offset: Vec2) -> EarthPosition {
        [
            self.middle[0] + f64::from(offset.x) * self.degrees * self.stretch(),
            self.middle[1] - f64::from(offset.y) * self.degrees,
        ]
    }

    fn offset(self, [longitude, latitude]: EarthPosition) -> Vec2 {
        vec2(
            (wrapped(longitude - self.middle[0]) / self.stretch() / self.degrees) as f32,
            ((self.middle[1] - latitude) / self.degrees) as f32,
        )
    }

    fn render(self) -> ColorImage {
        let width = self.size.x as usize;
        let height = self.size.y as usize;
        let [sea, plain, mountains] = [Terrain::Sea, Terrain::Open, Terrain::Mountains]
            .map(|terrain| theme::colour(chart::wash(terrain)));
        let peaks = mountains.lerp_to_gamma(theme::FADED, 0.3);
        let pixel = |index: usize| {
            let spot = self.spot(vec2((index % width) as f32, (index / width) as f32) - self.size / 2.0);
            let [_, latitude] = spot;
            if !(data::SOUTH..data::NORTH).contains(&latitude) {
                theme::TINT
            } else if data::is_land(spot) {
                plain.lerp_to_gamma(peaks, (f32::from(data::metres(spot)) / 2_200.0).min(1.0))
            } else {
                sea
            }
        };
        ColorImage::new([width, height], (0..width * height).map(pixel).collect())
    }
}

fn to_a_tenth(degrees: f64) -> f64 {
    (degrees * 10.0).round() / 10.0
}

/// Brings a longitude into the range from -180 to 180 degrees.
fn wrapped(longitude: f64) -> f64 {
    (longitude + 180.0).rem_euclid(360.0) - 180.0
}

impl WorldPicker {
    pub fn new() -> Self {
        let bounds = EarthBox { west: 6.5, south: 43.0, east: 14.5, north: 47.2 };
        Self {
            viewport: WorldPickerViewport { middle: [10.0, 42.0], degrees: 0.11, size: Vec2::ZERO },
            texture: None,
            typed_town: String::new(),
            bounds,
        }
    }

    /// `room` is the height that the world may take up.
    pub fn show(&mut self, ui: &mut Ui, room: f32) {
        self.town_search(ui);
        let height = room.clamp(200.0, 520.0);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height).floor(), Sense::drag());
        probe::mark(ui.ctx(), || "globe".into(), rect.center());
        self.steer(ui, &response, rect);
        let painter = ui.painter_at(rect);
        self.paint_world(&painter, rect);
        self.paint_towns(&painter, rect);
        self.paint_box(&painter, rect);
        self.bounds_fields(ui);
    }

    fn town_search(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label("Go to a town");
            if fields::text(ui, "Town", &mut self.typed_town, 150.0).changed() {
                self.go_to_the_town();
            }
            ui.label(match self.matching_town() {
                Some((name, _)) => theme::aside(format!("The box is round {name}. Drag to draw another.")),
                None if self.typed_town.len() > 2 => {
                    theme::warning("No town of that name is known. Try another, or drag a box.")
                }
                None => theme::aside("Or drag a box. The wheel zooms, and the right button moves the world."),
            });
        });
    }

    fn paint_world(&mut self, painter: &Painter, rect: Rect) {
        let viewport = self.viewport;
        self.texture.take_if(|(rendered_for, _)| *rendered_for != viewport);
        let (_, texture) = self.texture.get_or_insert_with(|| {
            (viewport, painter.ctx().load_texture("globe", viewport.render(), egui::TextureOptions::LINEAR))
        });
        painter.image(texture.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
    }

    /// Names the chief places in view, skipping any that would crowd a greater place's name.
    fn paint_towns(&self, painter: &Painter, rect: Rect) {
        let in_view = gazetteer::all_places()
            .map(|(name, spot)| (name, rect.center() + self.viewport.offset(spot)))
            .filter(|(_, at)| rect.shrink(20.0).contains(*at));
        let mut named: Vec<Pos2> = Vec::new();
        for (name, at) in in_view.take(MOST_TRIED) {
            let has_room =
                named.iter().all(|other| (other.x - at.x).abs() > 95.0 || (other.y - at.y).abs() > 34.0);
            if has_room && named.len() < MOST_NAMES {
                painter.circle_filled(at, 2.0, theme::INK);
                let style = chart::TextStyle::new(chart::Typeface::Italic, 14.0);
                let name = chart::Inscription::new(name.to_string(), chart::Point::ZERO, style).haloed();
                lettering::inscribe(painter, &name, at + vec2(0.0, 10.0), 1.0);
                named.push(at);
            }
        }
    }

    fn paint_box(&self, painter: &Painter, rect: Rect) {
        let viewport = self.viewport;
        let EarthBox { west, south, east, north } = self.bounds;
        let corner = rect.center() + viewport.offset([west, north]);
        let extent = vec2(
            ((east - west).rem_euclid(360.0) / viewport.stretch() / viewport.degrees) as f32,
            ((north - south) / viewport.degrees) as f32,
        );
        painter.rect(
            Rect::from_min_size(corner, extent),
            0,
            theme::RED.gamma_multiply(0.08),
            Stroke::new(2.0, theme::RED),
            egui::StrokeKind::Middle,
        );
    }

    fn bounds_fields(&mut self, ui: &mut Ui) {
        let EarthBox { west, south, east, north } = &mut self.bounds;
        ui.horizontal(|ui| {
            for (caption, degrees) in [("West", west), ("South", south), ("East", east), ("North", north)] {
                let caption = ui.label(caption);
                let field = egui::DragValue::new(degrees).speed(0.05).range(-180.0..=180.0).max_decimals(1);
                ui.add(field.suffix("°")).labelled_by(caption.id);
            }
        });
    }

    fn matching_town(&self) -> Option<NamedPosition> {
        (names::fold(&self.typed_town).len() > 2).then(|| gazetteer::find_place(&self.typed_town))?
    }

    fn go_to_the_town(&mut self) {
        let Some((_, [longitude, latitude])) = self.matching_town() else { return };
        let half_width = 3.2 / latitude.to_radians().cos();
        self.bounds = EarthBox {
            west: to_a_tenth(wrapped(longitude - half_width)),
            south: to_a_tenth(latitude - 2.5),
            east: to_a_tenth(wrapped(longitude + half_width)),
            north: to_a_tenth(latitude + 2.5),
        };
        self.viewport.middle = [longitude, latitude];
        self.viewport.degrees = 0.03;
    }

    /// Zooms with the wheel, draws the box with the left button, and pans with any other button.
    fn steer(&mut self, ui: &Ui, response: &egui::Response, rect: Rect) {
        let viewport = &mut self.viewport;
        viewport.size = rect.size();
        if let Some(offset) = response.hover_pos().map(|at| at - rect.center()) {
            let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp());
            let anchor = viewport.spot(offset);
            if zoom != 1.0 {
                viewport.degrees =
                    (viewport.degrees / f64::from(zoom)).clamp(0.01, 360.0 / f64::from(rect.width()));
                viewport.middle = viewport.spot(viewport.offset(anchor) - offset);
            }
        }
        if response.dragged_by(PointerButton::Primary)
            && let Some(from) = ui.input(|input| input.pointer.press_origin())
            && let Some(to) = response.interact_pointer_pos()
        {
            let dragged = Rect::from_two_pos(from, rect.clamp(to));
            let [[west, north], [east, south]] = [dragged.min, dragged.max]
                .map(|at| viewport.spot(at - rect.center()))
                .map(|[longitude, latitude]| [to_a_tenth(wrapped(longitude)), to_a_tenth(latitude)]);
            self.bounds = EarthBox { west, south, east, north };
        } else if response.dragged() {
            viewport.middle = viewport.spot(-response.drag_delta());
        }
        viewport.middle[1] = viewport.middle[1].clamp(data::SOUTH, data::NORTH - 5.0);
    }
}
