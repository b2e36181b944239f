//! Printing: maps, counters and documents laid out as pages, and pages written as SVG, PNG or PDF files.

mod atlas;
mod counters;
mod document;
mod flow;
mod fonts;
mod output;
mod page;
mod pdf;
mod raster;
mod svg;

pub use atlas::PrintableMap;
pub use counters::{PaperCounter, counter_sheets};
pub use document::{DocumentBlock, PrintableDocument};
pub use fonts::{FONTS, undrawable_names};
pub use output::{write, write_briefing};
pub use page::{PaperSize, PrintoutPage};

/// Ends the caption of every page that is printed from the umpire's view.
pub const UMPIRES_COPY: &str = ". The umpire's copy, with every side's secrets";
