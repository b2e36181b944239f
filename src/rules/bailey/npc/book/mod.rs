//! The computer's `book` level, which follows the dice procedure printed in `docs/computer-countries.md`.

pub(super) mod appreciation;
mod defence;
mod diplomacy;
mod events;
mod favours;
pub(super) mod garrisons;
mod invasion;
mod light_troops;
mod reaction;
pub(super) mod shipping;
mod works;

pub use defence::{deploy_defence, intercept_as_ordered, react_in_defence};
pub use diplomacy::write_letters;
pub use favours::answer_request;
pub use invasion::{deploy_invasion, react_in_invasion};
pub use reaction::answer;
