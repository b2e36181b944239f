//! Maps to and from the Tiled editor's `.tmx`.

mod export;
mod import;
mod screening;
#[cfg(test)]
mod tests;

pub use export::export;
pub use import::{Import, TileName};
