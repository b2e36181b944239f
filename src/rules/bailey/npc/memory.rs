//! What a computer country remembers between its turns. All of it goes into saves.

use serde::{Deserialize, Serialize};

use super::general;
use crate::campaign::CountryId;
use crate::map::{FortressId, Hex};
use crate::rules::bailey::calendar::CampaignWeek;
use crate::rules::bailey::events::MarshalsDirective;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::RequestToComputerAlly;
use crate::rules::bailey::pieces::ForceId;

/// What a computer country remembers from one decision to the next, such as its armies' objectives and its
/// promises.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ComputerPlayerMemory {
    /// The fortress that each invading army is trying to take.
    pub objectives: Vec<(ForceId, FortressId)>,
    /// The fortresses that the country has stopped trying to take, each with the date when it gave up.
    pub abandoned: Vec<(FortressId, CampaignWeek)>,
    /// The forces that have already been given a task this week.
    pub busy: Vec<ForceId>,
    /// The hexes to which the country has sent forces this week to seek battle.
    pub attacking: Vec<Hex>,
    /// The last contact rolled for (date, hex, our points, enemy points), and whether the country chose to fight.
    pub last_contact: Option<((CampaignWeek, Hex, Points, Points), bool)>,
    #[serde(default)]
    pub favour: Option<PromiseToAlly>,
    /// A force that needs to cross the sea, and the port where it will wait for the fleet.
    #[serde(default)]
    pub rendezvous: Option<(ForceId, Hex)>,
    /// The plan shared by an alliance's computer generals. Only the first of their countries keeps it.
    #[serde(default)]
    pub plan: general::AllianceStrategy,
    /// The seed of a marshal's own dice, from which the campaign's cannot be worked out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marshals_seed: Option<u64>,
    /// What the marshal thought last week of each directive: its gain over the generals' own plan, in thousandths
    /// of a victory.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marshals_opinions: Vec<(MarshalsDirective, i16)>,
}

/// A computer country's promise to use one of its armies as an ally asked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PromiseToAlly {
    pub asker: CountryId,
    pub army: ForceId,
    pub wish: RequestToComputerAlly,
    pub since: CampaignWeek,
}
