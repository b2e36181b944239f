use serde::{Deserialize, Serialize};

use super::{Countries, Viewer};
use crate::map::Hex;

/// Something that happened, and who learnt of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry<Date, Event> {
    pub date: Date,
    /// Its rule book's number for the phase, or 0.
    #[serde(default)]
    pub phase: u8,
    pub hex: Option<Hex>,
    pub audience: Countries,
    pub event: Event,
}

/// Everything that has happened, in order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Journal<Date, Event>(pub Vec<Entry<Date, Event>>);

impl<Date, Event> Journal<Date, Event> {
    /// The entries from number `from` on that reached `viewer`.
    pub fn read_by(&self, viewer: Viewer, from: usize) -> impl Iterator<Item = &Entry<Date, Event>> {
        self.0.iter().skip(from).filter(move |entry| viewer.is_among(entry.audience))
    }
}

impl<Date: Serialize, Event: Serialize> Journal<Date, Event> {
    /// Tells one line of play from another, as they stood at `bookmark`. `None` if this one is shorter.
    pub fn fingerprint(&self, bookmark: usize) -> Option<u32> {
        let latest = self.0.get(bookmark.saturating_sub(200)..bookmark)?;
        Some(crate::files::crc(&serde_json::to_vec(latest).ok()?))
    }
}
