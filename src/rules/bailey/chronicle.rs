//! A record of every week's positions, for charts and the replay. Enemy positions in it are secret until the war
//! ends.

use bevy_ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::calendar::CampaignWeek;
use super::measures::Points;
use super::pieces::ForceKind;
use crate::campaign::CountryId;
use crate::files::names::Name;
use crate::map::Hex;

/// One force in a week of the chronicle: its country, kind, name, hex, and points or ships. A tuple keeps saves
/// small.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ForceAtWeekEnd(pub CountryId, pub ForceKind, pub Name, pub Hex, pub Points);

/// The position at the end of one week: who held each fortress, and where every force stood.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WeekEndWarSnapshot {
    pub date: CampaignWeek,
    /// The country that held each fortress, indexed by `FortressId`.
    pub holders: Vec<CountryId>,
    /// The points of troops in each country's forces, indexed by `CountryId`.
    pub serving: Vec<Points>,
    pub marks: Vec<ForceAtWeekEnd>,
    /// The score of each country's alliance, indexed by `CountryId`. Saves of format 3 and before have none.
    #[serde(default)]
    pub scores: Vec<i32>,
}

/// The campaign's history, with one entry for the starting position and one for the end of each week.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct WeeklyPositionHistory(pub Vec<WeekEndWarSnapshot>);
