//! Divisions, garrisons and headquarters.

use serde::{Deserialize, Serialize};

use super::War;
use super::ids::{SquadronId, StateId, TownId, UnitId, UnitIndex, WingId};
use super::network::RoadNetwork;
use super::orders::{MarchOrder, WrittenOrder};
use super::tables::Tables;
use crate::files::names::{self, Name};
use crate::files::spelt_enum;
use crate::rules::contest::Side;

/// The steps of a unit at full strength.
pub const FRESH: u8 = 5;
/// The steps of a division that is one step from destruction.
pub const BROKEN: u8 = 1;
/// The name of a unit's condition, indexed by the steps that the unit has left.
pub const CONDITIONS: [&str; 6] = ["destroyed", "broken", "battered", "worn", "weakened", "fresh"];

spelt_enum! {
    /// The kind of a unit: one of the three arms of division, a garrison or a headquarters.
    TroopArm as "kind of division" { Infantry, Mixed, Cavalry, Garrison, Headquarters }
}

spelt_enum! {
    /// How well trained a unit's troops are.
    TroopQuality as "rating" { Conscript, Regular, Veteran, Elite, Guerrilla }
}

spelt_enum! {
    /// A kind of heavy equipment that travels with a headquarters.
    TrainKind as "train" { Battery, Siege, Engineering, Supply }
}

impl TroopArm {
    pub const OF_DIVISIONS: [Self; 3] = [Self::Infantry, Self::Mixed, Self::Cavalry];

    pub fn has_horse(self) -> bool {
        matches!(self, Self::Mixed | Self::Cavalry)
    }
}

impl TrainKind {
    pub fn name(self) -> &'static str {
        ["grand battery", "siege train", "engineering train", "supply train"][self as usize]
    }
}

/// A general, with his hidden ratings and his cost in points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Commander {
    pub name: Name,
    pub aggression: i32,
    pub administration: i32,
    pub cost: u32,
}

impl Commander {
    /// The officer who takes over when a commander is killed. A deputy is the only commander who costs nothing.
    pub(super) fn deputy() -> Self {
        Self { name: "A deputy".into(), aggression: 0, administration: 0, cost: 0 }
    }

    pub(super) fn is_a_deputy(&self) -> bool {
        self.cost == 0
    }
}

/// What only a headquarters unit has: a commander, trains, field works and a centre of communications.
#[derive(Clone, Serialize, Deserialize)]
pub struct HeadquartersOnlyData {
    pub commander: Commander,
    /// How many replacement commanders have been appointed. A report with a lower count is out of date.
    pub successions: u32,
    pub trains: Vec<TrainKind>,
    /// Days of work done on field works in the present town.
    pub works: u32,
    /// The corps' centre of communications, where couriers go to look for its units.
    pub centre: TownId,
}

/// A division, a garrison or a headquarters.
#[derive(Clone, Serialize, Deserialize)]
pub struct Unit {
    pub id: UnitId,
    pub name: Name,
    pub side: Side,
    pub wing: WingId,
    /// The corps or wing headquarters that commands this unit. A headquarters holds its own id here.
    pub corps: UnitId,
    pub arm: TroopArm,
    pub quality: TroopQuality,
    /// The allied state that raised this division, or the home state of guerrillas.
    pub nation: Option<StateId>,
    pub steps: u8,
    pub is_fatigued: bool,
    pub town: TownId,
    pub came_from: Option<TownId>,
    /// Whether the unit is shut up in a besieged fortress.
    pub is_inside: bool,
    /// The squadron that is carrying the unit.
    pub aboard: Option<SquadronId>,
    pub mandate: WrittenOrder,
    pub staff: Option<HeadquartersOnlyData>,
    pub has_moved: bool,
    pub has_landed: bool,
    /// In a commander's records, the day on which this report of the unit was true.
    pub seen: u32,
    /// How far that day had gone, so that of two reports from one day the later is believed.
    #[serde(default)]
    pub seen_at_hour: u8,
    /// The last day on which the unit reported a blockade.
    pub gossiped: u32,
}

impl Unit {
    pub fn order(&self) -> &MarchOrder {
        &self.mandate.order
    }

    /// The name that signs the unit's letters: the commander's for a headquarters, and otherwise the unit's.
    pub fn signature(&self) -> &Name {
        self.staff.as_ref().map_or(&self.name, |staff| &staff.commander.name)
    }

    pub(super) fn give_up(&mut self, train: TrainKind) {
        if let Some(staff) = &mut self.staff
            && let Some(at) = staff.trains.iter().position(|&it| it == train)
        {
            staff.trains.remove(at);
        }
    }

    pub fn is_division(&self) -> bool {
        TroopArm::OF_DIVISIONS.contains(&self.arm)
    }

    /// Whether these are guerrillas who have risen in a state, and who keep to it unless they are ordered away.
    pub fn is_a_local_band(&self) -> bool {
        self.quality == TroopQuality::Guerrilla && self.nation.is_some()
    }

    /// Whether the unit is in the open: not at sea, not besieged and not destroyed.
    pub fn is_afield(&self) -> bool {
        self.aboard.is_none() && !self.is_inside && self.steps > 0
    }

    pub fn has(&self, train: TrainKind) -> bool {
        self.staff.as_ref().is_some_and(|staff| staff.trains.contains(&train))
    }

    pub fn men(&self, tables: &Tables) -> u32 {
        tables.news.men[self.arm as usize] * u32::from(self.steps) / u32::from(FRESH)
    }

    pub fn lose_a_step(&mut self) {
        self.steps = self.steps.saturating_sub(1);
    }

    /// The unit's kind and condition in words, such as "regular infantry, worn, fatigued".
    pub fn description(&self) -> String {
        let mut parts = vec![match &self.staff {
            Some(staff) => staff.commander.name.to_string(),
            None => format!("{} {}", self.quality.spelling(), self.arm.spelling()).to_lowercase(),
        }];
        let marks = [
            (self.staff.is_none() || self.steps < FRESH, CONDITIONS[usize::from(self.steps)]),
            (self.is_fatigued, "fatigued"),
            (self.is_inside, "besieged"),
            (self.aboard.is_some(), "at sea"),
        ];
        parts.extend(marks.into_iter().filter(|&(applies, _)| applies).map(|(_, mark)| mark.to_owned()));
        parts.extend(self.staff.iter().flat_map(|staff| &staff.trains).map(|train| train.name().to_owned()));
        parts.join(", ")
    }
}

impl War {
    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.id == id)
    }

    pub(super) fn unit_mut(&mut self, id: UnitId) -> Option<&mut Unit> {
        self.units.iter_mut().find(|unit| unit.id == id)
    }

    /// The positions in `War::units` of the units that pass the test.
    pub(super) fn units_where(&self, fit: impl Fn(&Unit) -> bool) -> Vec<UnitIndex> {
        UnitIndex::all(self.units.len()).filter(|&at| fit(&self.units[at])).collect()
    }

    /// The side's divisions and garrison in the town, leaving out any that are besieged or at sea.
    pub(super) fn troops_at(&self, town: TownId, side: Side) -> impl Iterator<Item = &Unit> {
        self.units
            .iter()
            .filter(move |it| it.town == town && it.side == side && it.is_afield() && it.staff.is_none())
    }

    pub(super) fn garrison_at(&self, town: TownId) -> Option<&Unit> {
        self.units.iter().find(|it| it.town == town && it.arm == TroopArm::Garrison && it.steps > 0)
    }

    /// The headquarters of the unit's corps, if that headquarters is on land and within `legs` of the unit.
    pub(super) fn headquarters_near(&self, unit: &Unit, legs: u32, network: &RoadNetwork) -> Option<&Unit> {
        self.unit(unit.corps)
            .filter(|chief| chief.aboard.is_none() && network.legs(chief.town, unit.town) <= legs)
    }

    /// Creates a fresh unit. Its name is numbered if another unit of the wing has had the same name.
    pub(super) fn enlist(
        &mut self,
        wing: WingId,
        name: &str,
        arm: TroopArm,
        quality: TroopQuality,
        town: TownId,
    ) -> &mut Unit {
        let id = UnitId(self.new_id(wing));
        let owner = &self.wings[wing];
        let is_taken = |name: &str| {
            self.units
                .iter()
                .chain(&owner.mind.units)
                .any(|it| it.wing == wing && names::same(&it.name, name))
        };
        let unit = Unit {
            id,
            name: names::free_name(name, is_taken),
            side: owner.side,
            wing,
            corps: owner.headquarters,
            arm,
            quality,
            nation: None,
            steps: FRESH,
            is_fatigued: false,
            town,
            came_from: None,
            is_inside: false,
            aboard: None,
            mandate: WrittenOrder::new(MarchOrder::default(), self.day, town),
            staff: None,
            has_moved: false,
            has_landed: false,
            seen: self.day,
            seen_at_hour: 0,
            gossiped: 0,
        };
        self.units.push_mut(unit)
    }

    pub(super) fn form_headquarters(
        &mut self,
        wing: WingId,
        name: &str,
        commander: Commander,
        town: TownId,
    ) -> UnitId {
        let unit = self.enlist(wing, name, TroopArm::Headquarters, TroopQuality::Regular, town);
        unit.corps = unit.id;
        unit.staff = Some(HeadquartersOnlyData {
            commander,
            successions: 0,
            trains: Vec::new(),
            works: 0,
            centre: town,
        });
        unit.id
    }
}
