//! What every rule book shares: seats, dice, the journal, reports, saves and the shelf of scenarios.

mod book;
mod dice;
pub mod earlier;
pub mod folders;
mod journal;
mod report;
pub mod rulebook;
pub mod save;
mod save_file;
mod seats;
pub mod shelf;
pub mod simulate;

pub use book::play_until_news;
pub use book::{Campaign, PrintJob, Printable, Progress, RuleBook, Setup, Switch, Umpiring};
pub use dice::{Dice, Loaded, Occasion, fresh_seed};
pub use journal::{Entry, Journal};
pub use report::{CountryReport, Dispatch, ForceReport, FortressReport, Position, Tally, Waiting, Weight};
pub use save_file::SaveFile;
pub use seats::{Controller, Countries, CountryId, Level, Seat, Seating, ShareId, Viewer};
