//! Importing and exporting maps in the `.tmx` format of the Tiled map editor.

mod export;
mod import;
mod objects;
mod screening;
#[cfg(test)]
mod tests;
mod tidying;

pub use export::export;
pub use import::{TiledImport, TilesetAndTileNumber};

/// Whether a file's name ends as a Tiled map's does.
pub fn is_tiled(path: &std::path::Path) -> bool {
    path.extension().is_some_and(|ending| ["tmx", "tmj"].iter().any(|it| ending.eq_ignore_ascii_case(it)))
}
