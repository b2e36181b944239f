//! What a two-sided rule book uses to roll dice and to write news in the journal.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Board, Side, Sum, System};
use crate::campaign::{Countries, Dice, Dispatch, DispatchKind, Entry, Journal, Occasion, Viewer, Weight};
use crate::files::words::{self, Name};
use crate::map::Hex;

/// The subject of a piece of news in a two-sided war's journal.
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

impl From<Topic> for DispatchKind {
    fn from(topic: Topic) -> Self {
        match topic {
            Topic::Calendar => Self::Calendar,
            Topic::Weather => Self::Weather,
            Topic::Event => Self::Event,
            Topic::Politics => Self::Politics,
            Topic::Recruits => Self::Recruits,
            Topic::Supply => Self::Supply,
            Topic::Orders => Self::Orders,
            Topic::March => Self::March,
            Topic::Contact => Self::Contact,
            Topic::Battle => Self::Battle,
            Topic::Siege => Self::Siege,
            Topic::Surrender => Self::Surrender,
            Topic::Territory => Self::Territory,
            Topic::Sea => Self::Sea,
            Topic::Report => Self::Report,
            Topic::Victory => Self::Victory,
        }
    }
}

/// One event in the journal of a two-sided war, already put into words.
#[derive(Clone, Serialize, Deserialize)]
pub struct News {
    topic: Topic,
    text: String,
    why: Vec<String>,
    weight: Weight,
}

/// The dice, the journal and the running totals of a two-sided war, which are all saved.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub dice: Dice,
    pub journal: Journal<Name, News>,
    pub turns: u32,
    pub battles: u32,
    pub places_taken: u32,
}

/// What a two-sided rule book's rules work with, besides the war itself: the board, the dice and the journal.
#[derive(Clone)]
pub struct Umpire<S: System> {
    pub board: Arc<Board<S>>,
    pub record: Record,
    /// The date that new dispatches are given.
    pub date: Name,
}

/// A dispatch that has just been entered in the journal, and can still be added to.
pub struct Telling<'a>(&'a mut Entry<Name, News>);

impl<S: System> Umpire<S> {
    /// Rolls a die. `purpose`, `side` and `hex` key the roll, so that rolls made for other things cannot change it.
    pub fn roll(&mut self, faces: u32, purpose: impl Into<u16>, side: Side, hex: Hex) -> u32 {
        self.record.dice.roll(Occasion { purpose: purpose.into(), country: side.country(), hex }, faces)
    }

    /// Rolls a die for something that happens in no particular place.
    pub fn die(&mut self, faces: u32, purpose: impl Into<u16>, side: Side) -> u32 {
        self.roll(faces, purpose, side, Hex::new(0, 0))
    }

    /// Rolls that many six-sided dice.
    pub fn throw(&mut self, dice: u32, purpose: impl Into<u16>, side: Side, hex: Hex) -> Sum {
        let purpose = purpose.into();
        Sum::of((0..dice).map(|_| self.roll(6, purpose, side, hex)))
    }

    pub fn pick<T: Copy>(&mut self, among: &[T], purpose: impl Into<u16>, side: Side) -> Option<T> {
        (!among.is_empty()).then(|| among[self.die(among.len() as u32, purpose, side) as usize - 1])
    }

    /// Enters news in the journal. It is routine and public, unless the caller goes on to change that.
    pub fn tell(&mut self, topic: Topic, text: impl Into<String>) -> Telling<'_> {
        let event =
            News { topic, text: words::capitalise(&text.into()), why: Vec::new(), weight: Weight::Routine };
        let entry = Entry { date: self.date.clone(), phase: 0, hex: None, audience: Countries::ALL, event };
        Telling(self.record.journal.0.push_mut(entry))
    }

    pub fn dispatches(&self, viewer: Viewer, bookmark: usize) -> Vec<Dispatch> {
        let dispatch = |entry: &Entry<Name, News>| Dispatch {
            kind: entry.event.topic.into(),
            hex: entry.hex.map(|hex| self.board.map.number(hex)),
            text: entry.event.text.clone(),
            why: entry.event.why.clone(),
            date: entry.date.to_string(),
            place: entry.hex,
            weight: entry.event.weight,
            has_battle_report: false,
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

    /// Makes the news known only to one side, or only to the umpire if given `None`.
    pub fn only(self, side: impl Into<Option<Side>>) -> Self {
        self.0.audience = side.into().map(Side::country).into_iter().collect();
        self
    }
}
