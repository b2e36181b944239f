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
pub use dice::{Dice, LoadedDie, RollKey, fresh_seed};
pub use dispatch::{Dispatch, DispatchKind, Weight};
pub use host::{BackgroundHost, FileChange, Host};
pub use journal::{Journal, JournalEntry};
pub use picture::{
    Arrow, Counter, CounterId, CounterRole, Frame, Holding, Journey, Picture, PublicBoard, Snapshot,
};
pub use playing::{PlayOptions, Progress, Until};
pub use report::{CampaignTotals, CountryReport, ForceReport, FortressReport, OpenDecision, Position};
pub use seats::{ComputerLevel, Controller, Countries, CountryId, CountrySeat, Seat, ShareId, Viewer};
pub use setup::{Setup, Switch};
