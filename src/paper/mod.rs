//! Printing: maps, counters and documents as pages of SVG, and those as SVG, PNG or PDF files.

mod atlas;
mod document;
mod flow;
mod output;
mod page;

pub use atlas::{Chit, Plan, counter_sheets};
pub use document::{Block, Document};
pub use output::{FONTS, write};
pub use page::{Page, Size, undrawable_names};

/// Ends the caption of every page that is printed from the umpire's view.
pub const UMPIRES_COPY: &str = ". The umpire's copy, with every side's secrets";
