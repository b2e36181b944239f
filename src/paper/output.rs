//! Writing pages to a file, in the format that the file's name asks for.

use std::path::Path;

use super::{Page, pdf, raster, svg};
use crate::files::{self, Overwrite, Problem};

/// A PNG or an SVG has its pages one under another, so a longer printout must be a PDF.
const MOST_PAGES_IN_A_PICTURE: usize = 20;

pub fn write(pages: &[Page], path: &Path) -> Result<(), Problem> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let bytes = match ending.to_str() {
        Some("pdf") => pdf::of_pages(pages),
        Some("svg" | "png") if pages.len() > MOST_PAGES_IN_A_PICTURE => {
            Err(format!("that is {} pages, which only a .pdf can hold", pages.len()))
        }
        Some("svg") => svg::of_pages(pages).map_err(|error| error.to_string()),
        Some("png") => raster::png_of_pages(pages).map_err(|error| error.to_string()),
        _ => Err("the name must end in .pdf, .png or .svg".into()),
    };
    let bytes = bytes.map_err(|cause| Problem::new(path.display(), cause))?;
    files::write_atomically(path, &bytes, Overwrite::Allow)
}
