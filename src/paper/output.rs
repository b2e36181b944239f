//! Pages as a file, in the format that its name asks for.

use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::{tiny_skia, usvg};

use super::Page;
use crate::files::{self, Overwrite, Problem};

/// Text, italic and small capitals.
pub const FONTS: [&[u8]; 3] = [
    include_bytes!("../../assets/fonts/text.ttf"),
    include_bytes!("../../assets/fonts/italic.ttf"),
    include_bytes!("../../assets/fonts/small-caps.ttf"),
];
const PIXELS_A_POINT: f32 = 200.0 / 72.0;
const POINTS_A_METRE: f32 = 72.0 / 0.0254;
/// A larger picture is drawn more coarsely.
const MOST_PIXELS: f32 = 40e6;
const MOST_PAGES_IN_A_PICTURE: usize = 20;

pub fn write(pages: &[Page], path: &Path) -> Result<(), Problem> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let bytes = match ending.to_str() {
        Some("pdf") => pdf(pages),
        Some("svg" | "png") if pages.len() > MOST_PAGES_IN_A_PICTURE => {
            Err(format!("that is {} pages, which only a .pdf can hold", pages.len()))
        }
        Some("svg") => Ok(svg(pages, &font_faces()).into_bytes()),
        Some("png") => png(pages),
        _ => Err("the name must end in .pdf, .png or .svg".into()),
    };
    files::write_atomically(
        path,
        &bytes.map_err(|cause| Problem::new(path.display(), cause))?,
        Overwrite::Allow,
    )
}

/// The fonts as a style sheet, since whoever opens an SVG is unlikely to have them.
fn font_faces() -> String {
    let faces = [("EB Garamond", "normal"), ("EB Garamond", "italic"), ("EB Garamond SC", "normal")];
    let rule = |((family, style), font)| {
        let source = format!("url(data:font/ttf;base64,{})", BASE64_STANDARD.encode(font));
        format!("@font-face {{ font-family: '{family}'; font-style: {style}; src: {source}; }}\n")
    };
    format!("<style>\n{}</style>\n", faces.into_iter().zip(FONTS).map(rule).collect::<String>())
}

/// One page under another, after `head`.
fn svg(pages: &[Page], head: &str) -> String {
    let mut body = String::new();
    let mut width = 1.0_f32;
    let mut height = 0.0;
    for page in pages {
        let size = format!("width=\"{:.1}\" height=\"{:.1}\"", page.size.x, page.size.y);
        let contents = &page.body;
        writeln!(body, "<svg y=\"{height:.1}\" {size}>\n<rect {size} fill=\"#fff\"/>\n{contents}</svg>").ok();
        width = width.max(page.size.x);
        height = height + page.size.y;
    }
    let size =
        format!("width=\"{width:.1}pt\" height=\"{height:.1}pt\" viewBox=\"0 0 {width:.1} {height:.1}\"");
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size}>\n{head}{body}</svg>\n")
}

fn options() -> usvg::Options<'static> {
    let mut fonts = usvg::fontdb::Database::new();
    FONTS.into_iter().for_each(|font| fonts.load_font_data(font.to_vec()));
    usvg::Options { fontdb: Arc::new(fonts), dpi: 72.0, ..Default::default() }
}

fn png(pages: &[Page]) -> Result<Vec<u8>, String> {
    let tree = usvg::Tree::from_str(&svg(pages, ""), &options()).map_err(|error| error.to_string())?;
    let width = tree.size().width();
    let height = tree.size().height();
    let scale = PIXELS_A_POINT.min((MOST_PIXELS / (width * height)).sqrt());
    let mut picture = tiny_skia::Pixmap::new((width * scale) as u32, (height * scale) as u32)
        .ok_or("the picture has no size")?;
    picture.fill(tiny_skia::Color::WHITE);
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut picture.as_mut());
    encode_png(&picture, scale).map_err(|error| error.to_string())
}

/// With its scale recorded, so that it prints at its true size.
fn encode_png(picture: &tiny_skia::Pixmap, pixels_a_point: f32) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    let pixels = (pixels_a_point * POINTS_A_METRE).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: pixels, yppu: pixels, unit: png::Unit::Meter }));
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.data())?;
    writer.finish()?;
    Ok(bytes)
}

fn pdf(pages: &[Page]) -> Result<Vec<u8>, String> {
    let mut document = krilla::Document::new();
    let options = options();
    for page in pages {
        let tree = usvg::Tree::from_str(&svg(std::slice::from_ref(page), ""), &options)
            .map_err(|error| error.to_string())?;
        let size = krilla::geom::Size::from_wh(page.size.x, page.size.y).ok_or("a page has no size")?;
        let mut sheet = document.start_page_with(krilla::page::PageSettings::new(size));
        let mut surface = sheet.surface();
        surface.draw_svg(&tree, size, SvgSettings::default());
        surface.finish();
        sheet.finish();
    }
    document.finish().map_err(|error| format!("the PDF cannot be made: {error:?}"))
}
