//! The screens and dialogs that belong to no rule book.

pub mod choosing;
pub mod leaving;
pub mod load;
pub mod print;
pub mod setup;
pub mod title;
pub mod written;
