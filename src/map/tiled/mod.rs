//! Maps to and from the Tiled editor's `.tmx`.

mod export;
mod import;
mod objects;
mod screening;
#[cfg(test)]
mod tests;
mod tidying;

pub use export::export;
pub use import::{Import, TileName};

/// Whether the file is named as a Tiled map.
pub fn is_tiled(path: &std::path::Path) -> bool {
    path.extension().is_some_and(|ending| ["tmx", "tmj"].iter().any(|it| ending.eq_ignore_ascii_case(it)))
}
