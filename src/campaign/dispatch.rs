//! An event as one viewer learns of it, in the shape of the commands' JSON.

use serde::{Deserialize, Serialize};

use crate::files::names::Name;
use crate::map::Hex;

/// How much a dispatch matters to its reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum DispatchWeight {
    Routine,
    /// News that is worth stopping play for.
    Notable,
    /// News of a battle, of a fortress's fall or of the war's end.
    Grave,
}

/// What a dispatch is about. Each rule book uses some of these, and scripts read their names in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum DispatchKind {
    /// An aim has been met, missed or changed.
    Aim,
    Alliance,
    Battle,
    Boarding,
    Calendar,
    Capture,
    /// News of a general or a regiment.
    Career,
    /// A force that tried to withdraw has been caught.
    Caught,
    /// What a force chose to do on meeting the enemy.
    Choice,
    Contact,
    Desertion,
    Disbanded,
    Equipment,
    Event,
    Exchange,
    Extrication,
    /// Fair weather, which lists of news leave out.
    Fair,
    Halt,
    Landing,
    March,
    /// A dispatch that was copied into a briefing as plain text.
    News,
    /// A siege that was ordered could not be laid.
    NoSiege,
    /// A storm that was ordered could not be made.
    NoStorm,
    Orders,
    /// A country is out of the war.
    Out,
    Peace,
    /// What a computer country's force meant to do.
    Plan,
    Politics,
    Prize,
    Pursuit,
    Recruits,
    Refusal,
    Regroup,
    Report,
    Request,
    Retreat,
    Sea,
    Siege,
    Sighting,
    Storm,
    Summons,
    Supply,
    Surrender,
    Territory,
    Trenches,
    /// A change that the umpire has made.
    Umpire,
    Victory,
    Voyage,
    Weather,
    Works,
    Wounded,
}

/// An event in words, with only what one viewer may know of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Dispatch {
    pub kind: DispatchKind,
    pub hex: Option<String>,
    pub text: String,
    /// The dice, modifiers and table rows behind the event.
    pub why: Vec<String>,
    pub date: String,
    /// The grade of a battle's result.
    pub grade: Option<&'static str>,
    /// The country that won a battle.
    pub victor: Option<Name>,
    #[serde(skip)]
    pub place: Option<Hex>,
    #[serde(skip)]
    pub weight: DispatchWeight,
    /// Whether the window has a full report of this battle to show.
    #[serde(skip)]
    pub has_battle_report: bool,
    /// Whether it is bad news for its reader, such as a defeat.
    #[serde(skip)]
    pub is_a_setback: bool,
}
