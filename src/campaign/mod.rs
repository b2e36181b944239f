//! What every rule book shares: the host, seats, dice, the journal, pictures, saves and the shelf of scenarios.

mod book;
mod dice;
mod dispatch;
pub mod earlier;
pub mod folders;
mod host;
mod journal;
mod picture;
mod playing;
pub mod recent;
mod report;
pub mod rulebook;
pub mod save;
pub mod saves;
mod seats;
mod setup;
pub mod shelf;
pub mod simulate;

pub use book::{Awaited, Campaign, PrintJob, Printable, RuleBook};
pub use dice::{Dice, Loaded, Occasion, fresh_seed};
pub use dispatch::{Dispatch, DispatchKind, Weight};
pub use host::{BackgroundHost, FileChange, Host};
pub use journal::{Entry, Journal};
pub use picture::{
    Arrow, Counter, CounterId, CounterRole, Frame, Holding, Journey, Picture, PublicBoard, Snapshot,
};
pub use playing::{Progress, Umpiring, Until};
pub use report::{CountryReport, ForceReport, FortressReport, Position, Tally, Waiting};
pub use seats::{Controller, Countries, CountryId, Level, Seat, Seating, ShareId, Viewer};
pub use setup::{Setup, Switch};
