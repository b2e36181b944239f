//! The screens and dialogs that belong to no rule book.

pub mod earlier;
pub mod handover;
pub mod leaving;
pub mod load;
pub mod picker;
pub mod print;
pub mod save;
pub mod setup;
pub mod title;
