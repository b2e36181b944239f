//! Choosing a box on a map of the world.

use egui::{
    Color32, ColorImage, PointerButton, Pos2, Rect, Sense, Stroke, TextureHandle, Ui, Vec2, pos2, vec2,
};
use std::sync::LazyLock;

use crate::chart;
use crate::files::words;
use crate::map::Terrain;
use crate::map::earth::Bounds;
use crate::map::earth::data::{self, Spot};
use crate::window::{fields, lettering, probe, theme};

const MOST_NAMES: usize = 22;

#[derive(Clone, Copy, PartialEq)]
struct Sight {
    middle: Spot,
    /// Of latitude, to a point on the screen.
    degrees: f64,
    size: Vec2,
}

pub struct Globe {
    sight: Sight,
    picture: Option<(Sight, TextureHandle)>,
    sought: String,
    pub bounds: Bounds,
}

impl Sight {
    /// Near by, the shapes are true. Far out, the world just fits.
    fn stretch(self) -> f64 {
        1.0 / (self.middle[1] * (1.0 - self.degrees * 4.0).max(0.0)).to_radians().cos()
    }

    fn spot(self, offset: Vec2) -> Spot {
        [
            self.middle[0] + f64::from(offset.x) * self.degrees * self.stretch(),
            self.middle[1] - f64::from(offset.y) * self.degrees,
        ]
    }

    fn offset(self, [longitude, latitude]: Spot) -> Vec2 {
        vec2(
            (wrapped(longitude - self.middle[0]) / self.stretch() / self.degrees) as f32,
            ((self.middle[1] - latitude) / self.degrees) as f32,
        )
    }

    fn picture(self) -> ColorImage {
        let size = [self.size.x, self.size.y].map(|side| side as usize);
        let [sea, plain, heights] = [Terrain::Sea, Terrain::Open, Terrain::Mountains]
            .map(|terrain| theme::colour(chart::wash(terrain)));
        let pixel = |at: usize| match self
            .spot(vec2((at % size[0]) as f32, (at / size[0]) as f32) - self.size / 2.0)
        {
            [_, latitude] if !(data::SOUTH..data::NORTH).contains(&latitude) => theme::TINT,
            spot if data::is_land(spot) => plain.lerp_to_gamma(
                heights.lerp_to_gamma(theme::FADED, 0.3),
                (f32::from(data::metres(spot)) / 2_200.0).min(1.0),
            ),
            _ => sea,
        };
        ColorImage::new(size, (0..size[0] * size[1]).map(pixel).collect())
    }
}

fn wrapped(longitude: f64) -> f64 {
    (longitude + 180.0).rem_euclid(360.0) - 180.0
}

impl Globe {
    pub fn new() -> Self {
        let bounds = Bounds { west: 6.5, south: 43.0, east: 14.5, north: 47.2 };
        Self {
            sight: Sight { middle: [10.0, 42.0], degrees: 0.11, size: Vec2::ZERO },
            picture: None,
            sought: String::new(),
            bounds,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label("Go to a town");
            if fields::text(ui, "Town", &mut self.sought, 150.0).changed() {
                self.seek();
            }
            ui.label(match self.found() {
                Some((name, _)) => theme::aside(format!("The box is round {name}. Drag to draw another.")),
                None if self.sought.len() > 2 => {
                    theme::warning("No town has that name today. Try another, or drag a box.")
                }
                None => theme::aside("Or drag a box. The wheel zooms, and the right button moves the world."),
            });
        });
        let size = vec2(ui.available_width(), (ui.ctx().content_rect().height() - 300.0).clamp(200.0, 520.0))
            .floor();
        let (rect, response) = ui.allocate_exact_size(size, Sense::drag());
        probe::mark(ui.ctx(), || "globe".into(), rect.center());
        self.steer(ui, &response, rect);
        let sight = self.sight;
        self.picture.take_if(|(drawn, _)| *drawn != sight);
        let (_, texture) = self.picture.get_or_insert_with(|| {
            (sight, ui.ctx().load_texture("globe", sight.picture(), egui::TextureOptions::LINEAR))
        });
        let painter = ui.painter_at(rect);
        painter.image(texture.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        let mut taken: Vec<Pos2> = Vec::new();
        for (name, at) in data::TOWNS
            .iter()
            .map(|(name, spot)| (name, rect.center() + sight.offset(*spot)))
            .filter(|(_, at)| rect.shrink(20.0).contains(*at))
            .take(200)
        {
            if taken.len() < MOST_NAMES
                && taken.iter().all(|other| (other.x - at.x).abs() > 95.0 || (other.y - at.y).abs() > 34.0)
            {
                painter.circle_filled(at, 2.0, theme::INK);
                lettering::haloed(&painter, at + vec2(0.0, 10.0), name, theme::italic_font(14.0), theme::INK);
                taken.push(at);
            }
        }
        let Bounds { west, south, east, north } = &mut self.bounds;
        let corner = rect.center() + sight.offset([*west, *north]);
        let extent = vec2(
            ((*east - *west).rem_euclid(360.0) / sight.stretch() / sight.degrees) as f32,
            ((*north - *south) / sight.degrees) as f32,
        );
        painter.rect(
            Rect::from_min_size(corner, extent),
            0,
            theme::RED.gamma_multiply(0.08),
            Stroke::new(2.0, theme::RED),
            egui::StrokeKind::Middle,
        );
        ui.horizontal(|ui| {
            for (caption, degrees) in [("West", west), ("South", south), ("East", east), ("North", north)] {
                let caption = ui.label(caption);
                ui.add(
                    egui::DragValue::new(degrees)
                        .speed(0.05)
                        .range(-180.0..=180.0)
                        .max_decimals(1)
                        .suffix("°"),
                )
                .labelled_by(caption.id);
            }
        });
        ui.label(match self.bounds.frame() {
            Ok(frame) => theme::aside(format!(
                "{} by {} hexes. Silesia and Bohemia, for four countries, is 23 by 19.",
                frame.columns, frame.rows
            )),
            Err(refusal) => theme::warning(words::sentence(refusal)),
        });
    }

    /// The largest town of that name, or else that begins so.
    fn found(&self) -> Option<&'static (String, data::Spot)> {
        static NAMES: LazyLock<Vec<String>> =
            LazyLock::new(|| data::TOWNS.iter().map(|town| words::fold(&town.0)).collect());
        let sought = Some(words::fold(&self.sought)).filter(|sought| sought.len() > 2)?;
        let at = NAMES
            .iter()
            .position(|name| *name == sought)
            .or_else(|| NAMES.iter().position(|name| name.starts_with(&sought)));
        data::TOWNS.get(at?)
    }

    fn seek(&mut self) {
        if let Some((_, [x, y])) = self.found() {
            let half = 3.2 / y.to_radians().cos();
            let round = |degrees: f64| (degrees * 10.0).round() / 10.0;
            self.bounds = Bounds {
                west: round(wrapped(x - half)),
                south: round(y - 2.5),
                east: round(wrapped(x + half)),
                north: round(y + 2.5),
            };
            self.sight.middle = [*x, *y];
            self.sight.degrees = 0.03;
        }
    }

    fn steer(&mut self, ui: &Ui, response: &egui::Response, rect: Rect) {
        let sight = &mut self.sight;
        sight.size = rect.size();
        if let Some(offset) = response.hover_pos().map(|at| at - rect.center()) {
            let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp());
            let anchor = sight.spot(offset);
            if zoom != 1.0 {
                sight.degrees =
                    (sight.degrees / f64::from(zoom)).clamp(0.01, 360.0 / f64::from(rect.width()));
                sight.middle = sight.spot(sight.offset(anchor) - offset);
            }
        }
        if response.dragged_by(PointerButton::Primary)
            && let Some((from, to)) =
                ui.input(|input| input.pointer.press_origin()).zip(response.interact_pointer_pos())
        {
            let dragged = Rect::from_two_pos(from, rect.clamp(to));
            let [[west, north], [east, south]] = [dragged.min, dragged.max]
                .map(|at| sight.spot(at - rect.center()))
                .map(|[x, y]| [wrapped(x), y].map(|it| (it * 10.0).round() / 10.0));
            self.bounds = Bounds { west, south, east, north };
        } else if response.dragged() {
            sight.middle = sight.spot(-response.drag_delta());
        }
        sight.middle[1] = sight.middle[1].clamp(data::SOUTH, data::NORTH - 5.0);
    }
}
