//! The old paths of what is now in `names`, `english` and `file_name`.

pub use super::english::{capitalise, count, list, ordinal, sentence};
pub use super::names::{Name, check_name, fold, free_name, same, unknown};
pub use super::safe_file_name as file_name;
pub(crate) use super::spelt_enum;
