//! Writing pages to a file, in the format that the file's name asks for.

use std::path::Path;

use super::{PrintableDocument, PrintoutPage, html, pdf, raster, svg};
use crate::files::{self, Overwrite, Problem};

/// A PNG or an SVG has its pages one under another, so a longer printout must be a PDF.
const MOST_PAGES_IN_A_PICTURE: usize = 20;

/// A larger file than this is not searched for a label, since no briefing is so large.
const LARGEST_BRIEFING_MB: u64 = 64;

pub fn write(pages: &[PrintoutPage], path: &Path) -> Result<(), Problem> {
    write_labelled(pages, path, "")
}

pub fn is_a_web_page(path: &Path) -> bool {
    files::ends_in(path, ".html")
}

pub fn write_web_page(document: &PrintableDocument, path: &Path) -> Result<(), Problem> {
    let page = html::of_document(document).map_err(|cause| Problem::new(path.display(), cause))?;
    files::write_atomically(path, page.as_bytes(), Overwrite::Allow)
}

/// Writes one player's briefing, which never replaces another player's of the same campaign.
/// Each briefing has a label inside its file that says whose it is.
pub fn write_briefing(
    pages: &[PrintoutPage],
    path: &Path,
    campaign: &str,
    reader: &str,
) -> Result<(), Problem> {
    let of_the_campaign = format!("briefing-{:08x}-", files::crc(campaign.as_bytes()));
    let label = format!("{of_the_campaign}{:08x}", files::crc(reader.as_bytes()));
    let old = files::read_bytes(path, LARGEST_BRIEFING_MB).unwrap_or_default();
    let old = String::from_utf8_lossy(&old);
    if old.contains(&of_the_campaign) && !old.contains(&label) {
        return Err(Problem::new(path.display(), "the file is another player's briefing; name another"));
    }
    write_labelled(pages, path, &label)
}

fn write_labelled(pages: &[PrintoutPage], path: &Path, label: &str) -> Result<(), Problem> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let bytes = match ending.to_str() {
        Some("pdf") => pdf::of_pages(pages, label),
        Some("svg" | "png") if pages.len() > MOST_PAGES_IN_A_PICTURE => {
            Err(format!("that is {} pages, which only a .pdf can hold", pages.len()))
        }
        Some("svg") => svg::of_pages(pages, label).map_err(|error| error.to_string()),
        Some("png") => raster::png_of_pages(pages, label).map_err(|error| error.to_string()),
        Some("html") => Err("only the history can be a web page; end the name in .pdf, .png or .svg".into()),
        _ => Err("the name must end in .pdf, .png or .svg".into()),
    };
    let bytes = bytes.map_err(|cause| Problem::new(path.display(), cause))?;
    files::write_atomically(path, &bytes, Overwrite::Allow)
}
