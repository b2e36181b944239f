//! What any rule book tells the outside, in the shape of the commands' JSON.

use serde::Serialize;

use crate::files::words::Name;
use crate::map::Hex;

/// How much a dispatch matters to its reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, serde::Deserialize)]
pub enum Weight {
    Routine,
    /// Worth stopping for.
    Notable,
    /// A battle, a fortress or the war.
    Grave,
}

/// An event as one viewer learns of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Dispatch {
    pub kind: &'static str,
    pub hex: Option<String>,
    pub text: String,
    /// The dice, modifiers and table rows behind it.
    pub why: Vec<String>,
    pub date: String,
    #[serde(skip)]
    pub place: Option<Hex>,
    #[serde(skip)]
    pub weight: Weight,
}

/// A decision that the game cannot go on without. Of another country's, a viewer learns only whose it is.
#[derive(Clone, Debug, Serialize)]
pub struct Waiting {
    pub id: Option<u32>,
    pub country: Name,
    pub kind: Option<&'static str>,
    /// The default comes first.
    pub options: Vec<String>,
    pub text: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Position {
    pub year: Option<i32>,
    pub season: Option<&'static str>,
    pub week: Option<u32>,
    pub winner: Option<Name>,
    pub forces: Vec<ForceReport>,
    pub fortresses: Vec<FortressReport>,
    pub countries: Vec<CountryReport>,
    pub waiting: Vec<Waiting>,
    pub date: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct ForceReport {
    pub name: Option<Name>,
    pub country: Name,
    pub kind: &'static str,
    pub hex: String,
    pub points: Option<serde_json::Number>,
    /// For an enemy out of sight, when it was in `hex`.
    pub last_seen: Option<String>,
    pub notes: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct FortressReport {
    pub name: Name,
    pub hex: String,
    pub class: Option<u32>,
    pub holder: Option<Name>,
    pub notes: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct CountryReport {
    pub name: Name,
    pub alliance: Name,
    pub neutral: bool,
    pub notes: String,
}

/// A campaign so far, in a line.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tally {
    /// Turns, whatever their length.
    pub weeks: u32,
    pub winner: Option<Name>,
    pub on_points: bool,
    pub battles: u32,
    pub fortresses_taken: u32,
}
