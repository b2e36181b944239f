//! What a rule book plays with: the dice, and the journal that it tells.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Board, Side, Sum, System};
use crate::campaign::{Countries, Dice, Dispatch, Entry, Journal, Occasion, Viewer, Weight};
use crate::files::words::{self, Name};
use crate::map::Hex;

/// A dispatch's `kind`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Topic {
    Calendar,
    Weather,
    Event,
    Politics,
    Recruits,
    Supply,
    Orders,
    March,
    Contact,
    Battle,
    Siege,
    Surrender,
    Territory,
    Sea,
    Report,
    Victory,
}

impl Topic {
    fn word(self) -> &'static str {
        let words = "calendar weather event politics recruits supply orders march contact battle siege surrender territory sea report victory";
        words.split(' ').nth(self as usize).unwrap_or_default()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct News {
    topic: Topic,
    text: String,
    why: Vec<String>,
    weight: Weight,
}

/// The part of the umpire that is saved.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub dice: Dice,
    pub journal: Journal<Name, News>,
    pub turns: u32,
    pub battles: u32,
    pub places_taken: u32,
}

#[derive(Clone)]
pub struct Umpire<S: System> {
    pub board: Arc<Board<S>>,
    pub record: Record,
    /// Of the dispatches to come.
    pub date: Name,
}

/// A dispatch that has been entered, and can still be added to.
pub struct Telling<'a>(&'a mut Entry<Name, News>);

impl<S: System> Umpire<S> {
    /// `purpose` and `hex` keep a roll apart from every other, so that no other choice can change it.
    pub fn roll(&mut self, faces: u32, purpose: impl Into<u16>, side: Side, hex: Hex) -> u32 {
        self.record.dice.roll(Occasion { purpose: purpose.into(), country: side.country(), hex }, faces)
    }

    /// For what happens in no one place.
    pub fn die(&mut self, faces: u32, purpose: impl Into<u16>, side: Side) -> u32 {
        self.roll(faces, purpose, side, Hex::new(0, 0))
    }

    /// So many six-sided dice.
    pub fn throw(&mut self, dice: u32, purpose: impl Into<u16>, side: Side, hex: Hex) -> Sum {
        let purpose = purpose.into();
        Sum::of((0..dice).map(|_| self.roll(6, purpose, side, hex)))
    }

    pub fn pick<T: Copy>(&mut self, among: &[T], purpose: impl Into<u16>, side: Side) -> Option<T> {
        (!among.is_empty()).then(|| among[self.die(among.len() as u32, purpose, side) as usize - 1])
    }

    /// Routine news for everyone, unless more is said.
    pub fn tell(&mut self, topic: Topic, text: impl Into<String>) -> Telling<'_> {
        let event =
            News { topic, text: words::capitalise(&text.into()), why: Vec::new(), weight: Weight::Routine };
        let entry = Entry { date: self.date.clone(), phase: 0, hex: None, audience: Countries::ALL, event };
        Telling(self.record.journal.0.push_mut(entry))
    }

    pub fn dispatches(&self, viewer: Viewer, bookmark: usize) -> Vec<Dispatch> {
        let dispatch = |entry: &Entry<Name, News>| Dispatch {
            kind: entry.event.topic.word(),
            hex: entry.hex.map(|hex| self.board.map.number(hex)),
            text: entry.event.text.clone(),
            why: entry.event.why.clone(),
            date: entry.date.to_string(),
            place: entry.hex,
            weight: entry.event.weight,
        };
        self.record.journal.read_by(viewer, bookmark).map(dispatch).collect()
    }
}

impl Telling<'_> {
    pub fn at(self, hex: Hex) -> Self {
        self.0.hex = Some(hex);
        self
    }

    pub fn why(self, reason: impl Into<String>) -> Self {
        self.0.event.why.push(words::capitalise(&reason.into()));
        self
    }

    pub fn whys(self, reasons: impl IntoIterator<Item = String>) -> Self {
        reasons.into_iter().fold(self, |telling, reason| telling.why(reason))
    }

    pub fn weight(self, weight: Weight) -> Self {
        self.0.event.weight = weight;
        self
    }

    pub fn notable(self) -> Self {
        self.weight(Weight::Notable)
    }

    pub fn grave(self) -> Self {
        self.weight(Weight::Grave)
    }

    /// With no side, only the umpire learns of it.
    pub fn only(self, side: impl Into<Option<Side>>) -> Self {
        self.0.audience = side.into().map(Side::country).into_iter().collect();
        self
    }
}
