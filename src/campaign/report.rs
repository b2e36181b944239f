//! What any rule book tells the outside, in the shape of the commands' JSON.

use serde::Serialize;

use crate::files::names::Name;

/// A decision that the game cannot go on without. Of another country's, a viewer learns only whose it is.
#[derive(Clone, Debug, Serialize)]
pub struct OpenDecision {
    pub id: Option<u32>,
    pub country: Name,
    pub kind: Option<&'static str>,
    /// The possible answers, with the default first.
    pub options: Vec<String>,
    pub text: Option<String>,
}

/// The state of the war as one viewer knows it, which `musket show` prints.
#[derive(Clone, Debug, Serialize)]
pub struct WarStatusReport {
    pub year: Option<i32>,
    pub season: Option<&'static str>,
    pub week: Option<u32>,
    pub winner: Option<Name>,
    pub forces: Vec<ForceReport>,
    pub fortresses: Vec<FortressReport>,
    pub countries: Vec<CountryReport>,
    pub waiting: Vec<OpenDecision>,
    pub date: String,
}

/// One force in a [`WarStatusReport`].
#[derive(Clone, Debug, Serialize)]
pub struct ForceReport {
    pub name: Option<Name>,
    pub country: Name,
    pub kind: &'static str,
    pub hex: String,
    pub points: Option<serde_json::Number>,
    /// For an enemy that is out of sight, the date when it was last seen in `hex`.
    pub last_seen: Option<String>,
    pub notes: String,
}

/// One fortress or town in a [`WarStatusReport`].
#[derive(Clone, Debug, Serialize)]
pub struct FortressReport {
    pub name: Name,
    pub hex: String,
    pub class: Option<u32>,
    pub holder: Option<Name>,
    pub notes: String,
}

/// One country in a [`WarStatusReport`].
#[derive(Clone, Debug, Serialize)]
pub struct CountryReport {
    pub name: Name,
    pub alliance: Name,
    pub neutral: bool,
    pub notes: String,
}

/// A campaign's totals so far, and its winner if it has one.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CampaignTotals {
    /// The number of turns played, even under a rule book whose turns are not weeks.
    pub weeks: u32,
    pub winner: Option<Name>,
    pub on_points: bool,
    pub battles: u32,
    pub fortresses_taken: u32,
}
