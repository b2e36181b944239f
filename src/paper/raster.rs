//! Drawing pages as pixels, and writing those pixels as a PNG.

use std::error::Error;
use std::sync::Arc;

use resvg::tiny_skia::{
    self, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, PixmapMut, Stroke, Transform,
};
use resvg::usvg;

use super::fonts::FONTS;
use super::page::{PrintedPageElement, PrintoutPage, stacked_size};
use super::svg;
use crate::chart::{Colour, Shape};

const PIXELS_A_POINT: f32 = 200.0 / 72.0;
const POINTS_A_METRE: f32 = 72.0 / 0.0254;
/// A PNG that would have more pixels than this is drawn at a lower resolution.
const MOST_PIXELS: f32 = 40e6;
/// `resvg` holds the outline of every letter that it is given, so text goes to it in batches of this size.
const MOST_LINES_AT_ONCE: usize = 500;

/// A PNG file with the pages one under another.
pub fn png_of_pages(pages: &[PrintoutPage], label: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    let size = stacked_size(pages);
    let scale = PIXELS_A_POINT.min((MOST_PIXELS / size.element_product()).sqrt());
    let pixel_rows = |page: &PrintoutPage| (page.size.y * scale) as u32;
    let width = (size.x * scale) as u32;
    let mut picture =
        Pixmap::new(width, pages.iter().map(pixel_rows).sum()).ok_or("the picture has no size")?;
    picture.fill(tiny_skia::Color::WHITE);
    let options = svg_options();
    // Each page is drawn on its own band of the picture, so that nothing spills onto the next page.
    let mut bytes_left = picture.data_mut();
    for page in pages {
        let height = pixel_rows(page);
        let (band, below) = bytes_left.split_at_mut((width * height) as usize * tiny_skia::BYTES_PER_PIXEL);
        let mut band = PixmapMut::from_bytes(band, width, height).ok_or("a page has no size")?;
        draw_page(&mut band, page, Transform::from_scale(scale, scale), &options)?;
        bytes_left = below;
    }
    Ok(encode_png(&picture, scale, label)?)
}

fn svg_options() -> usvg::Options<'static> {
    let mut fonts = usvg::fontdb::Database::new();
    for font in FONTS {
        fonts.load_font_data(font.to_vec());
    }
    usvg::Options { fontdb: Arc::new(fonts), ..Default::default() }
}

fn draw_page(
    canvas: &mut PixmapMut,
    page: &PrintoutPage,
    to_pixels: Transform,
    options: &usvg::Options,
) -> Result<(), Box<dyn Error>> {
    for run in page
        .marks
        .chunk_by(|a, b| matches!((a, b), (PrintedPageElement::Text(_), PrintedPageElement::Text(_))))
    {
        match &run[0] {
            PrintedPageElement::Shape(shape) => draw_path(canvas, std::slice::from_ref(shape), to_pixels),
            PrintedPageElement::AlikeShapes(shapes) => draw_path(canvas, shapes, to_pixels),
            PrintedPageElement::Stamp { picture, at } => {
                for shape in picture.iter() {
                    draw_path(canvas, std::slice::from_ref(shape), to_pixels.pre_translate(at.x, at.y));
                }
            }
            // `tiny_skia` cannot draw text, so `resvg` draws the text from SVG.
            PrintedPageElement::Text(_) => {
                for lines in run.chunks(MOST_LINES_AT_ONCE) {
                    let tree = usvg::Tree::from_data(&svg::of_marks(page.size, lines)?, options)?;
                    resvg::render(&tree, to_pixels, canvas);
                }
            }
        }
    }
    Ok(())
}

/// Draws all of `shapes` as one path, in the style of the first shape.
fn draw_path(canvas: &mut PixmapMut, shapes: &[Shape], to_pixels: Transform) {
    let mut path = PathBuilder::new();
    for shape in shapes {
        let Some((first, rest)) = shape.points().split_first() else { continue };
        path.move_to(first.x, first.y);
        for point in rest {
            path.line_to(point.x, point.y);
        }
        if shape.is_closed() {
            path.close();
        }
    }
    let Some(path) = path.finish() else { return };
    match shapes[0] {
        Shape::Fill { colour, .. } => {
            canvas.fill_path(&path, &paint(colour), FillRule::Winding, to_pixels, None)
        }
        Shape::Line { colour, width, .. } => {
            let stroke =
                Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
            canvas.stroke_path(&path, &paint(colour), &stroke, to_pixels, None);
        }
    }
}

fn paint(Colour([red, green, blue, alpha]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

/// Encodes a PNG that records its resolution, so that the picture prints at its true size.
fn encode_png(picture: &Pixmap, pixels_a_point: f32, label: &str) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    let pixels = (pixels_a_point * POINTS_A_METRE).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: pixels, yppu: pixels, unit: png::Unit::Meter }));
    encoder.set_color(png::ColorType::Rgba);
    if !label.is_empty() {
        encoder.add_text_chunk("Comment".into(), label.into())?;
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.data())?;
    writer.finish()?;
    Ok(bytes)
}
