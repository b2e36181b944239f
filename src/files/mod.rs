//! Reading what people write, saying what is wrong with it, and writing without loss.

mod atomic;
mod lock;
mod problem;
pub mod sheet;
mod source;
pub mod words;

pub use atomic::{Overwrite, write_atomically};
pub use lock::Lock;
pub use problem::{Problem, Problems};
pub use source::{Place, Review, Source, read_bytes};
