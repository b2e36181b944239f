//! Writing pages as a PDF.

use krilla::color::rgb;
use krilla::geom::{self, PathBuilder, Transform};
use krilla::image::Image;
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, FillRule, LineCap, LineJoin, Paint, Stroke};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph, TextDirection};

use super::page::{PrintedPageElement, PrintoutPage, TextLine};
use crate::chart::{Colour, FONTS, Point, Shape, Typeface};

pub fn of_pages(pages: &[PrintoutPage], label: &str) -> Result<Vec<u8>, String> {
    let fonts = FONTS.map(|font| Font::new(font.into(), 0).expect("the built-in fonts are sound"));
    let painter = PdfPainter { fonts };
    let mut document = krilla::Document::new();
    if !label.is_empty() {
        document.set_metadata(Metadata::new().keywords(vec![label.into()]));
    }
    for page in pages {
        let size = geom::Size::from_wh(page.size.x, page.size.y).ok_or("a page has no size")?;
        let mut sheet = document.start_page_with(PageSettings::new(size));
        let mut surface = sheet.surface();
        painter.draw_marks(&mut surface, &page.marks);
        surface.finish();
        sheet.finish();
    }
    document.finish().map_err(|error| format!("the PDF cannot be made: {error:?}"))
}

/// Draws the pages of one PDF, and holds the fonts that the pages share.
struct PdfPainter {
    /// One font for each `Typeface`, in order.
    fonts: [Font; 3],
}

impl PdfPainter {
    fn draw_marks(&self, surface: &mut Surface, marks: &[PrintedPageElement]) {
        // Joining lines of one style into a single path makes a map's roads far cheaper to write.
        for run in marks.chunk_by(are_lines_of_one_style) {
            match &run[0] {
                PrintedPageElement::Shape(_) => draw_path(surface, run.iter().filter_map(single_shape)),
                PrintedPageElement::Picture { jpeg, corner, size } => {
                    if let (Ok(image), Some(size)) =
                        (Image::from_jpeg(jpeg.clone().into(), true), geom::Size::from_wh(size.x, size.y))
                    {
                        surface.push_transform(&Transform::from_translate(corner.x, corner.y));
                        surface.draw_image(image, size);
                        surface.pop();
                    }
                }
                PrintedPageElement::Figure { page, corner, scale } => {
                    self.draw_figure(surface, page, *corner, *scale)
                }
                PrintedPageElement::Text(line) if line.degrees != 0.0 => {
                    surface.push_transform(&Transform::from_rotate_at(line.degrees, line.at.x, line.at.y));
                    self.draw_text(surface, line);
                    surface.pop();
                }
                PrintedPageElement::Text(line) => self.draw_text(surface, line),
            }
        }
    }

    fn draw_figure(&self, surface: &mut Surface, page: &PrintoutPage, corner: Point, scale: f32) {
        let mut edge = PathBuilder::new();
        geom::Rect::from_xywh(0.0, 0.0, page.size.x, page.size.y)
            .into_iter()
            .for_each(|it| edge.push_rect(it));
        let Some(edge) = edge.finish() else { return };
        surface.push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, corner.x, corner.y));
        surface.push_clip_path(&edge, &FillRule::NonZero);
        self.draw_marks(surface, &page.marks);
        surface.pop();
        surface.pop();
    }

    fn draw_text(&self, surface: &mut Surface, line: &TextLine) {
        let TextLine { text, at, style, halo, .. } = line;
        let font = &self.fonts[style.face as usize];
        let start = geom::Point::from_xy(at.x, at.y);
        if let Some(halo) = *halo {
            // The halo is drawn as outlines, so that searching the PDF finds the text only once.
            use_stroke(surface, halo, line.halo_width());
            surface.draw_text(start, font.clone(), style.size, text, true, TextDirection::Auto);
        }
        use_fill(surface, style.ink);
        match digit_glyphs(text, style.face) {
            Some(glyphs) => surface.draw_glyphs(start, &glyphs, font.clone(), text, style.size, false),
            None => surface.draw_text(start, font.clone(), style.size, text, false, TextDirection::Auto),
        }
    }
}

/// The glyphs of a text that is all digits, or else `None`. Digits need no kerning or ligatures, which
/// would be too slow to work out for every hex number of a large map.
fn digit_glyphs(text: &str, face: Typeface) -> Option<Vec<KrillaGlyph>> {
    let metrics = face.metrics();
    let glyph = |(index, letter): (usize, char)| {
        let id = metrics.glyph_index(letter).filter(|_| letter.is_ascii_digit())?;
        let advance = f32::from(metrics.glyph_hor_advance(id)?) / f32::from(metrics.units_per_em());
        Some(KrillaGlyph::new(GlyphId::new(id.0.into()), advance, 0.0, 0.0, 0.0, index..index + 1, None))
    };
    text.char_indices().map(glyph).collect()
}

fn single_shape(mark: &PrintedPageElement) -> Option<&Shape> {
    if let PrintedPageElement::Shape(shape) = mark { Some(shape) } else { None }
}

fn are_lines_of_one_style(a: &PrintedPageElement, b: &PrintedPageElement) -> bool {
    let line_style = |mark| match single_shape(mark)? {
        Shape::Line { width, colour, .. } => Some((*width, *colour)),
        Shape::Fill { .. } => None,
    };
    line_style(a).is_some() && line_style(a) == line_style(b)
}

/// Draws all of `shapes` as one path, in the style of the first shape.
fn draw_path<'a>(surface: &mut Surface, shapes: impl IntoIterator<Item = &'a Shape>) {
    let mut shapes = shapes.into_iter().peekable();
    match shapes.peek() {
        Some(Shape::Fill { colour, .. }) => use_fill(surface, *colour),
        Some(Shape::Line { colour, width, .. }) => use_stroke(surface, *colour, *width),
        None => return,
    }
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
    if let Some(path) = path.finish() {
        surface.draw_path(&path);
    }
}

fn use_fill(surface: &mut Surface, colour: Colour) {
    let (paint, opacity) = paint_and_opacity(colour);
    surface.set_stroke(None);
    surface.set_fill(Some(Fill { paint, opacity, ..Fill::default() }));
}

fn use_stroke(surface: &mut Surface, colour: Colour, width: f32) {
    let (paint, opacity) = paint_and_opacity(colour);
    surface.set_fill(None);
    surface.set_stroke(Some(Stroke {
        paint,
        opacity,
        width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    }));
}

fn paint_and_opacity(Colour([red, green, blue, alpha]): Colour) -> (Paint, NormalizedF32) {
    let opacity = NormalizedF32::new(f32::from(alpha) / 255.0).unwrap_or(NormalizedF32::ONE);
    (rgb::Color::new(red, green, blue).into(), opacity)
}
