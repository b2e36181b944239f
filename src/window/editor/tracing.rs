//! A picture to trace a map from.

use std::path::Path;

use egui::{Color32, ColorImage, Context, Painter, Rect, TextureHandle, Ui, pos2};
use resvg::tiny_skia;

use crate::chart::Point;
use crate::files::{self, Problem};
use crate::window::chart_view::ChartView;
use crate::window::theme;

const LARGEST_MB: u64 = 32;
const MOST_PIXELS: usize = 50_000_000;
/// It is thinned to fit any graphics driver.
const LONGEST_SIDE: usize = 2_048;

pub struct Tracing {
    texture: TextureHandle,
    opacity: f32,
    /// As shares of the map's width.
    size: f32,
    shift: [f32; 2],
}

/// Its size, and four bytes for each pixel.
fn decode(bytes: &[u8]) -> Result<([usize; 2], Vec<u8>), String> {
    let too_large = || format!("a picture may have at most {} million pixels", MOST_PIXELS / 1_000_000);
    if let Some(header) = bytes.strip_prefix(b"\x89PNG").and_then(|rest| rest.get(12..20)) {
        let size = [&header[..4], &header[4..]]
            .map(|side| side.iter().fold(0, |size, &byte| size << 8 | usize::from(byte)));
        (size[0].saturating_mul(size[1]) <= MOST_PIXELS).then_some(()).ok_or_else(too_large)?;
        return Ok((size, tiny_skia::Pixmap::decode_png(bytes).map_err(|error| error.to_string())?.take()));
    }
    use zune_jpeg::zune_core::colorspace::ColorSpace;
    use zune_jpeg::zune_core::options::DecoderOptions;
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(
        std::io::Cursor::new(bytes),
        DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGBA),
    );
    let (width, height) =
        decoder.decode_headers().ok().and(decoder.dimensions()).ok_or("it is neither a PNG nor a JPEG")?;
    (width * height <= MOST_PIXELS).then_some(()).ok_or_else(too_large)?;
    let pixels = decoder.decode().map_err(|error| error.to_string())?;
    Some(([width, height], pixels))
        .filter(|(_, pixels)| pixels.len() == width * height * 4)
        .ok_or("its colours cannot be read".into())
}

impl Tracing {
    pub fn open(path: &Path, context: &Context) -> Result<Self, Problem> {
        let ([width, height], pixels) = decode(&files::read_bytes(path, LARGEST_MB)?)
            .map_err(|cause| Problem::new(path.display(), cause))?;
        let stride = width.max(height).div_ceil(LONGEST_SIDE).max(1);
        let rows = pixels.as_chunks().0.chunks(width.max(1)).step_by(stride);
        let kept = rows
            .flat_map(|row| row.iter().step_by(stride))
            .map(|&[red, green, blue, alpha]| Color32::from_rgba_premultiplied(red, green, blue, alpha));
        let picture = ColorImage::new([width, height].map(|side| side.div_ceil(stride)), kept.collect());
        Ok(Self {
            texture: context.load_texture("tracing", picture, egui::TextureOptions::LINEAR),
            opacity: 0.45,
            size: 1.0,
            shift: [0.0; 2],
        })
    }

    /// Returns whether it is still wanted.
    pub fn controls(&mut self, ui: &mut Ui) -> bool {
        let [across, down] = &mut self.shift;
        for (caption, value, range) in [
            ("Strength", &mut self.opacity, 0.0..=1.0),
            ("Size", &mut self.size, 0.3..=3.0),
            ("Across", across, -1.0..=1.0),
            ("Down", down, -1.0..=1.0),
        ] {
            theme::fact(ui, caption, |ui| ui.add(egui::Slider::new(value, range).fixed_decimals(3)));
        }
        !theme::link(ui, "Put the picture away").clicked()
    }

    /// The map's washes are solid, so the picture shows through them by lying faintly on top.
    pub fn paint(&self, painter: &Painter, chart: &ChartView) {
        let [near, far] = chart.extent();
        let width = far.x - near.x;
        let middle = near.towards(far, 0.5);
        let centre = chart.on_screen(middle + Point::new(self.shift[0], self.shift[1]) * width);
        let size = egui::vec2(1.0, 1.0 / self.texture.aspect_ratio()) * width * self.size * chart.scale();
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(
            self.texture.id(),
            Rect::from_center_size(centre, size),
            whole,
            Color32::WHITE.gamma_multiply(self.opacity),
        );
    }
}
