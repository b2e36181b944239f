//! Reading what people write, saying what is wrong with it, and writing without loss.

mod atomic;
mod lock;
mod problem;
pub mod sheet;
mod source;
pub mod spelt;
pub mod words;

pub use atomic::{Overwrite, make_folder, write_atomically, write_with_folder};
pub use lock::Lock;
pub use problem::{Problem, Problems};
pub use source::{Place, Review, Source, read_bytes, ron_text};
