//! What the rule books for two sides share. Each is a [`System`]: a state that steps on until a side must choose.
//! A [`Contest`] gives it dice, seats, a journal, saves, table battles, printing and the commands.

mod board;
mod calendar;
mod commands;
mod drafting;
mod engagement;
mod film;
mod game;
mod picture;
mod plan;
mod printing;
mod question;
mod rulebook;
mod schema;
mod script;
mod seal;
mod sheets;
mod side;
mod sum;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod umpire;

use std::fmt::Debug;

pub use board::{Board, Party};
pub use calendar::{Date, Month, Season};
pub use engagement::{Array, Engagement, Field, Values};
pub use game::Contest;
pub use picture::{Arrow, Counter, Holding, Picture};
pub use plan::{
    CROSSINGS, Fault, LARGEST_DEPOT, LARGEST_POOL, MOST_DEPOTS, MOST_UNITS, Plan, PlannedForce, RATINGS,
    Ready, USUAL_POOL,
};
pub use question::{Offer, Question};
pub use rulebook::{render, standard_page};
pub use schema::{Figure, Role, Schema, Seats, UnitKind};
pub use script::{Book, ForceEntry, Leader, RegionEntry, Script, SeaEntry, UnitEntry};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
pub use side::Side;
pub use sum::{Sum, chances};
pub use umpire::{Topic, Umpire};

use crate::chart::Highway;
use crate::map::Map;
use crate::paper::Document;

/// What a campaign needs before it can go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Next {
    /// A step that begins a turn.
    Turn,
    Step,
    Choice(Side),
    Battle,
    Over(Victory),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Victory {
    pub side: Side,
    pub on_points: bool,
}

/// The whole state of a war under one rule book, and its rules.
pub trait System: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    const SCHEMA: &'static Schema;
    /// Every number in the rules, read from the book's rules file.
    type Tables: Clone + Serialize + DeserializeOwned + Send + Sync;
    /// What the book makes of a map, such as which provinces touch.
    type Ground: Send + Sync;
    type Action: Clone + PartialEq + Debug + Send + Sync;

    fn survey(map: &Map) -> Self::Ground;
    /// The roads that the book marches by, which are drawn boldly.
    fn highways(_ground: &Self::Ground) -> &[Highway] {
        &[]
    }
    /// Fills a new scenario with something playable on that map.
    fn draft(script: &mut Script, map: &Map);
    fn begin(board: &Board<Self>, plan: &Plan) -> Result<Self, Fault>;

    fn next(&self) -> Next;
    fn step(&mut self, umpire: &mut Umpire<Self>);
    /// A refused action changes nothing.
    fn act(&mut self, umpire: &mut Umpire<Self>, side: Side, action: &Self::Action) -> Result<(), String>;
    fn engagement(&self, board: &Board<Self>) -> Option<Engagement>;
    /// Fights the battle with dice, or takes a value for each of its fields from the table.
    fn settle(&mut self, umpire: &mut Umpire<Self>, result: Option<&[u32]>) -> Result<(), String>;
    /// What must always hold.
    #[cfg(test)]
    fn check(&self, board: &Board<Self>) -> Result<(), String>;

    /// The war with everything that the side does not know taken out. The functions below get only this.
    fn seen_by(&self, _side: Side) -> Self {
        self.clone()
    }
    fn question(&self, board: &Board<Self>, side: Side) -> Question<Self::Action>;
    /// What the computer does in that side's place.
    fn advice(&self, board: &Board<Self>, side: Side) -> Self::Action;
    /// Reads an answer that was typed.
    fn parse(&self, board: &Board<Self>, side: Side, typed: &str) -> Result<Self::Action, String> {
        self.question(board, side).find(typed)
    }
    fn date(&self) -> Date;
    fn picture(&self, board: &Board<Self>) -> Picture;
    /// How that side stands, in a line.
    fn standing(&self, board: &Board<Self>, side: Side) -> String;
    /// The state of the war in full.
    fn accounts(&self, board: &Board<Self>) -> Document;
}
