//! A record of every week's positions, for charts and the replay. Enemy positions in it are secret until the war
//! ends.

use bevy_ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::calendar::Date;
use super::measures::Points;
use super::pieces::ForceKind;
use crate::campaign::CountryId;
use crate::files::names::Name;
use crate::map::Hex;

/// One force in a week of the chronicle: its country, kind, name, hex, and points or ships. A tuple keeps saves
/// small.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChronicleForce(pub CountryId, pub ForceKind, pub Name, pub Hex, pub Points);

/// The position at the end of one week: who held each fortress, and where every force stood.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChronicleWeek {
    pub date: Date,
    /// The country that held each fortress, indexed by `FortressId`.
    pub holders: Vec<CountryId>,
    /// The points of troops in each country's forces, indexed by `CountryId`.
    pub serving: Vec<Points>,
    pub marks: Vec<ChronicleForce>,
}

/// The campaign's history, with one entry for the starting position and one for the end of each week.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chronicle(pub Vec<ChronicleWeek>);
