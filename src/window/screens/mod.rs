//! The screens and dialogs that belong to no rule book.

pub mod load;
pub mod save;
pub mod setup;
pub mod title;
