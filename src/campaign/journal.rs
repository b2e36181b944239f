use serde::{Deserialize, Serialize};

use super::{CountrySet, Viewer};
use crate::map::Hex;

/// One event in a campaign's journal, with its date, its place and the countries that learnt of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JournalEntry<Date, Event> {
    pub date: Date,
    /// The rule book's number for the phase in which the event happened, or 0 if the book has none.
    #[serde(default)]
    pub phase: u8,
    pub hex: Option<Hex>,
    pub audience: CountrySet,
    pub event: Event,
}

/// Every event of a campaign so far, in order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EventLog<Date, Event>(pub Vec<JournalEntry<Date, Event>>);

impl<Date, Event> EventLog<Date, Event> {
    /// The journal's entries that `viewer` learnt of, starting at index `from`.
    pub fn read_by(&self, viewer: Viewer, from: usize) -> impl Iterator<Item = &JournalEntry<Date, Event>> {
        self.0.iter().skip(from).filter(move |entry| viewer.is_among(entry.audience))
    }
}

impl<Date: Serialize, Event: Serialize> EventLog<Date, Event> {
    /// A checksum of the last 200 entries before `bookmark`, which tells one line of play from another.
    /// `None` if the journal is shorter than `bookmark`.
    pub fn fingerprint(&self, bookmark: usize) -> Option<u32> {
        let latest = self.0.get(bookmark.saturating_sub(200)..bookmark)?;
        Some(crate::files::crc(&serde_json::to_vec(latest).ok()?))
    }
}
