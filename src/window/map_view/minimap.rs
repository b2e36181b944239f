//! The whole map in a corner, with the part that is on screen marked.

use egui::{
    Align2, Color32, ColorImage, Pos2, Rect, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui,
    pos2, vec2,
};

use crate::chart::{self, Colour, Landscape, PictureFrame, Point};
use crate::map::{Hex, Map};
use crate::window::chart_view::MapCamera;
use crate::window::{probe, theme};

const LONGEST_SIDE: f32 = 170.0;

/// A small picture of the whole map. Clicking it moves the view there.
pub struct Minimap {
    picture: ColorImage,
    texture: Option<TextureHandle>,
}

impl Minimap {
    pub fn new(map: &Map, land: impl Fn(Hex) -> Option<Colour>) -> Self {
        let extent @ [near, far] = chart::extent(map);
        let frame = PictureFrame::covering(extent, LONGEST_SIDE * 1.5 / (far - near).max_element());
        let ground = Landscape::of(map).paint(frame);
        let size = frame.size.to_array().map(|pixels| pixels as usize);
        let mut picture = ColorImage::from_rgba_premultiplied(size, ground.rgba());
        for (at, pixel) in picture.pixels.iter_mut().enumerate() {
            let point = near + Point::new((at % size[0]) as f32, (at / size[0]) as f32) / frame.scale;
            if let Some(colour) = land(chart::hex_at(point)) {
                *pixel = pixel.lerp_to_gamma(theme::colour(colour.brightened()), 0.28);
            }
        }
        Self { picture, texture: None }
    }

    /// Draws the minimap with a dot for each force.
    pub fn show(&mut self, ui: &Ui, chart: &mut MapCamera, dots: impl Iterator<Item = (Point, Color32)>) {
        let texture = self.texture.get_or_insert_with(|| {
            ui.ctx().load_texture("minimap", self.picture.clone(), TextureOptions::LINEAR)
        });
        let corner = (Align2::RIGHT_BOTTOM, chart.area().right_bottom() - vec2(10.0, 10.0));
        theme::over_the_map(ui, "minimap", corner, 3, |ui| {
            let size = texture.size_vec2() / 1.5 * (chart.area().height() / 900.0).min(1.0);
            let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, "Small map"));
            probe::mark(ui.ctx(), || "minimap".into(), rect.center());
            let [near, far] = chart.extent();
            let scale = rect.width() / (far.x - near.x);
            let place = |point: Point| rect.min + vec2(point.x - near.x, point.y - near.y) * scale;
            if let Some(pointer) = response.interact_pointer_pos() {
                let offset = (pointer - rect.min) / scale;
                chart.look_at(near + Point::new(offset.x, offset.y), chart.scale());
                ui.ctx().request_repaint();
            }
            let painter = ui.painter_at(rect);
            painter.image(texture.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
            for (at, colour) in dots {
                painter.rect_filled(Rect::from_center_size(place(at), vec2(4.0, 4.0)), 0, colour);
            }
            let [from, to] = [chart.area().min, chart.area().max].map(|corner| place(chart.point_at(corner)));
            painter.rect_stroke(
                Rect::from_min_max(from, to).intersect(rect),
                0,
                Stroke::new(1.5, theme::INK),
                StrokeKind::Inside,
            );
        });
    }
}
