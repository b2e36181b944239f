//! What a country knows of its enemies.

use serde::{Deserialize, Serialize};

use super::board::{Board, War};
use super::calendar::CampaignWeek;
use super::measures::Points;
use super::pieces::{Commander, Equipment, ForceId, ForceKind, ForcePosition};
use crate::campaign::CountryId;
use crate::map::Hex;

/// What a side in contact must tell the enemy: its total points, its equipment and its commander, but never the
/// quality of its troops.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeclaredStrength {
    /// The country of the largest force on the declaring side.
    pub country: CountryId,
    pub points: Points,
    pub equipment: Vec<Equipment>,
    #[serde(default)]
    pub commander: Option<Commander>,
}

/// Words to follow a side's points, such as " under Daun (+1)". Empty if it has no commander.
pub fn under(commander: Option<&Commander>) -> String {
    commander.map(|commander| format!(" under {commander}")).unwrap_or_default()
}

/// What a country knows about the size of an enemy force, and when it learnt that.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum KnownStrength {
    #[default]
    Unknown,
    /// A rough count made by cavalry scouts in a neighbouring hex.
    Estimated { points: Points, date: CampaignWeek },
    /// The total that the enemy declared for all of its alliance's troops in the hex.
    Declared {
        points: Points,
        equipment: Vec<Equipment>,
        #[serde(default)]
        commander: Option<Commander>,
        date: CampaignWeek,
    },
    /// The force was counted in the total that another force in its hex declared.
    Included { date: CampaignWeek },
    /// The number of ships that the enemy declared for all of its alliance's fleets in the hex.
    Ships { ships: u16, date: CampaignWeek },
}

/// An enemy force as a country last saw it: where, when, and how strong it seemed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Sighting {
    pub hex: Hex,
    pub country: CountryId,
    pub kind: ForceKind,
    pub date: CampaignWeek,
    pub in_sight: bool,
    pub inside_walls: bool,
    pub strength: KnownStrength,
}

/// One country's sightings of enemy forces. Each is tied to the real force's id, which views never show.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct EnemySightings(Vec<(ForceId, Sighting)>);

impl EnemySightings {
    /// Returns the sightings sorted by their contents, so that their order reveals nothing about the forces behind
    /// them.
    pub fn sightings(&self) -> Vec<Sighting> {
        let mut sightings: Vec<_> = self.0.iter().map(|(_, sighting)| sighting.clone()).collect();
        sightings.sort();
        sightings
    }

    /// The same sightings, without the ids that would tell one enemy from another.
    pub fn anonymous(&self) -> Self {
        Self(self.sightings().into_iter().map(|it| (ForceId(it.country, 0), it)).collect())
    }

    pub fn countries(&self) -> impl Iterator<Item = CountryId> {
        self.0.iter().map(|(_, sighting)| sighting.country)
    }

    /// Notes the strength that an enemy force has declared.
    pub fn hear(
        &mut self,
        id: ForceId,
        kind: ForceKind,
        hex: Hex,
        date: CampaignWeek,
        declared: KnownStrength,
    ) {
        self.see(id, kind, hex, date).strength = declared;
    }

    /// Moves the sighting of an already known force to the place where the force was seen to go.
    pub fn track(&mut self, id: ForceId, post: ForcePosition) {
        for (_, sighting) in self.0.iter_mut().filter(|(known, _)| *known == id) {
            sighting.hex = post.hex;
            sighting.inside_walls = post.inside_walls;
        }
    }

    /// The forces that are now in sight, each with its hex.
    pub fn in_sight(&self) -> Vec<(ForceId, Hex)> {
        self.0
            .iter()
            .filter(|(_, sighting)| sighting.in_sight)
            .map(|(id, sighting)| (*id, sighting.hex))
            .collect()
    }

    /// Forgets the sightings that fail `is_kept`, and marks the rest as out of sight until they are seen again.
    pub fn lose_sight(&mut self, is_kept: impl Fn(ForceId, &Sighting) -> bool) {
        self.0.retain(|(id, sighting)| is_kept(*id, sighting));
        for (_, sighting) in &mut self.0 {
            sighting.in_sight = false;
        }
    }

    /// A force counted in another force's declared total becomes of unknown strength once the two are apart.
    pub fn forget_broken_totals(&mut self) {
        let mut totals = Vec::new();
        for (_, sighting) in &self.0 {
            if let KnownStrength::Declared { date, .. } | KnownStrength::Ships { date, .. } =
                sighting.strength
            {
                totals.push((sighting.hex, date));
            }
        }
        for (_, sighting) in &mut self.0 {
            if let KnownStrength::Included { date } = sighting.strength
                && !totals.contains(&(sighting.hex, date))
            {
                sighting.strength = KnownStrength::Unknown;
            }
        }
    }

    /// Notes that a force is in sight in `hex`, keeping what was known of its strength.
    pub fn see(&mut self, id: ForceId, kind: ForceKind, hex: Hex, date: CampaignWeek) -> &mut Sighting {
        let country = id.country();
        let strength = KnownStrength::Unknown;
        let fresh = Sighting { hex, country, kind, date, in_sight: true, inside_walls: false, strength };
        let at = self.0.iter().position(|(known, _)| *known == id).unwrap_or_else(|| {
            self.0.push((id, fresh.clone()));
            self.0.len() - 1
        });
        let sighting = &mut self.0[at].1;
        *sighting = Sighting { strength: std::mem::take(&mut sighting.strength), ..fresh };
        sighting
    }
}

/// Whether `country` can see into the hex. `lookouts` gives the hex of each friendly force, and whether it is a
/// scout.
pub fn is_watched(board: &Board, war: &War, country: CountryId, lookouts: &[(Hex, bool)], hex: Hex) -> bool {
    let sight = &board.tables.sight;
    let range = |is_scout| if is_scout { sight.cavalry_hexes } else { sight.hexes };
    board.tables.switches.open_board
        || board.province(hex).is_some_and(|fortress| war.is_friendly(fortress, country))
        || lookouts.iter().any(|&(post, is_scout)| post.is_within(range(is_scout).into(), hex))
}
