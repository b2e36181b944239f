//! A PNG or JPEG image laid over the editor's map, for the user to trace.

use std::io::Cursor;
use std::path::Path;

use egui::{Color32, ColorImage, Context, Painter, Rect, TextureHandle, Ui, pos2};
use image::{DynamicImage, GenericImageView, ImageFormat, ImageReader, Rgba};

use crate::chart::Point;
use crate::files::{self, Problem};
use crate::window::chart_view::MapCamera;
use crate::window::theme;

const LARGEST_MB: u64 = 32;
const MOST_PIXELS: u64 = 50_000_000;
/// A larger image is shrunk to this many pixels a side, so that any graphics driver accepts its texture.
const LONGEST_SIDE: u32 = 2_048;

/// An image, such as a scan of a real map, shown faintly over the editor's map to be traced.
pub struct TracingImage {
    texture: TextureHandle,
    opacity: f32,
    /// The image's width, as a fraction of the map's width.
    size: f32,
    /// How far the image is moved right and down from the map's centre, as fractions of the map's width.
    shift: [f32; 2],
}

fn decode(bytes: &[u8]) -> Result<DynamicImage, String> {
    let Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) = image::guess_format(bytes) else {
        return Err("it is neither a PNG nor a JPEG".into());
    };
    let reader = || ImageReader::with_format(Cursor::new(bytes), format);
    // The size is read from the header first, since a small file can unpack into a huge image.
    let (width, height) = reader().into_dimensions().map_err(|error| error.to_string())?;
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(format!("a picture may have at most {} million pixels", MOST_PIXELS / 1_000_000));
    }
    reader().decode().map_err(|error| error.to_string())
}

/// Keeps every nth pixel of every nth row, so that neither side of the image exceeds `LONGEST_SIDE`.
fn shrink(image: &DynamicImage) -> ColorImage {
    let (width, height) = image.dimensions();
    let step = width.max(height).div_ceil(LONGEST_SIDE).max(1) as usize;
    let mut pixels = Vec::new();
    for y in (0..height).step_by(step) {
        for x in (0..width).step_by(step) {
            let Rgba([red, green, blue, alpha]) = image.get_pixel(x, y);
            pixels.push(Color32::from_rgba_unmultiplied(red, green, blue, alpha));
        }
    }
    ColorImage::new([width, height].map(|side| (side as usize).div_ceil(step)), pixels)
}

impl TracingImage {
    pub fn open(path: &Path, context: &Context) -> Result<Self, Problem> {
        let bytes = files::read_bytes(path, LARGEST_MB)?;
        let image = decode(&bytes).map_err(|cause| Problem::new(path.display(), cause))?;
        Ok(Self {
            texture: context.load_texture("tracing", shrink(&image), egui::TextureOptions::LINEAR),
            opacity: 0.45,
            size: 1.0,
            shift: [0.0; 2],
        })
    }

    /// Shows the sliders that fade, scale and move the image. Returns `false` once the user puts the image away.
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

    /// Paints the image translucently on top of the map, since the map's opaque colours would hide it underneath.
    pub fn paint(&self, painter: &Painter, chart: &MapCamera) {
        let [near, far] = chart.extent();
        let width = far.x - near.x;
        let middle = near.lerp(far, 0.5);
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
