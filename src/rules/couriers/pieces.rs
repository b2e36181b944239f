//! Divisions, garrisons and headquarters, and their orders.

use serde::{Deserialize, Serialize};

use super::tables::Tables;
use super::{Town, War};
use crate::files::words::{self, Name, spelt_enum};
use crate::rules::contest::{Board, Side};

pub const FRESH: u8 = 5;
pub const BROKEN: u8 = 1;
/// By steps left.
pub const CONDITIONS: [&str; 6] = ["destroyed", "broken", "battered", "worn", "weakened", "fresh"];

spelt_enum! {
    Arm as "kind of division" { Infantry, Mixed, Cavalry, Garrison, Headquarters }
}

spelt_enum! {
    Quality as "rating" { Conscript, Regular, Veteran, Elite, Guerrilla }
}

spelt_enum! {
    Train as "train" { Battery, Siege, Engineering, Supply }
}

impl Arm {
    pub const OF_DIVISIONS: [Self; 3] = [Self::Infantry, Self::Mixed, Self::Cavalry];

    pub fn has_horse(self) -> bool {
        matches!(self, Self::Mixed | Self::Cavalry)
    }
}

impl Train {
    pub fn name(self) -> &'static str {
        ["grand battery", "siege train", "engineering train", "supply train"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Commander {
    pub name: Name,
    pub aggression: i32,
    pub administration: i32,
    pub cost: u32,
}

impl Commander {
    /// Who takes over from one who is killed. He alone costs nothing.
    pub(super) fn deputy() -> Self {
        Self { name: "A deputy".into(), aggression: 0, administration: 0, cost: 0 }
    }

    pub(super) fn is_a_deputy(&self) -> bool {
        self.cost == 0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Piquets {
    #[default]
    None,
    /// On the road to that town.
    Watch(Town),
    /// In any direction that is not friendly, when it halts.
    Advance,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Garrisons {
    #[default]
    None,
    There,
    /// There, and at every third town of the enemy's country on the way.
    Along,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Order {
    /// `None` is to stand.
    pub to: Option<Town>,
    pub via: Option<Town>,
    pub is_forced: bool,
    pub avoids_battle: bool,
    pub marches_to_the_guns: bool,
    pub piquets: Piquets,
    pub garrisons: Garrisons,
    pub priority: Option<u8>,
    /// A headquarters' legs a day, if not the usual.
    pub speed: Option<u32>,
    pub requisitions: bool,
}

impl Order {
    /// What it tells a unit at that town to do, after "will".
    pub(super) fn aim(&self, board: &Board<War>, from: Town) -> String {
        self.to
            .filter(|&to| to != from)
            .map_or("stand fast".into(), |to| format!("march on {}", super::name(board, to)))
    }

    /// Everything else that it says, so that its writer can see that it was understood.
    pub(super) fn particulars(&self, board: &Board<War>) -> Vec<String> {
        let town = |town| super::name(board, town);
        let flag = |is_set: bool, text: &str| is_set.then(|| text.to_owned());
        let piquets = match self.piquets {
            Piquets::None => None,
            Piquets::Watch(watched) => Some(format!("with piquets towards {}", town(watched))),
            Piquets::Advance => Some("with piquets out".into()),
        };
        let particulars = [
            self.via.map(|via| format!("by way of {}", town(via))),
            flag(self.is_forced, "by forced marches"),
            flag(self.avoids_battle, "avoiding battle"),
            flag(self.marches_to_the_guns, "marching to the guns"),
            piquets,
            flag(self.garrisons == Garrisons::There, "leaving a garrison there"),
            flag(self.garrisons == Garrisons::Along, "leaving garrisons on the way"),
            self.priority.map(|priority| format!("with priority {priority}")),
            self.speed.map(|legs| format!("at a speed of {legs}")),
            flag(self.requisitions, "requisitioning"),
        ];
        particulars.into_iter().flatten().collect()
    }
}

/// An order as it is carried, and as its unit holds it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mandate {
    pub order: Order,
    pub written: u32,
    pub written_at: Town,
    /// No more than three legs apart, and ending at the destination.
    pub waypoints: Vec<Town>,
    /// The division that leads its column.
    pub lead: Option<u32>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Staff {
    pub commander: Commander,
    /// How many have been appointed since its first, which tells a report from before the last of them.
    pub successions: u32,
    pub trains: Vec<Train>,
    pub works: u32,
    /// Its centre of communications.
    pub centre: Town,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Unit {
    pub id: u32,
    pub name: Name,
    pub side: Side,
    pub wing: usize,
    /// The id of its corps' headquarters, or of its wing's. A headquarters has its own.
    pub corps: u32,
    pub arm: Arm,
    pub quality: Quality,
    /// The ally that it belongs to, or the state of its guerrillas.
    pub nation: Option<usize>,
    pub steps: u8,
    pub is_fatigued: bool,
    pub town: Town,
    pub came_from: Option<Town>,
    /// Of a fortress under siege.
    pub is_inside: bool,
    /// That squadron.
    pub aboard: Option<u32>,
    pub mandate: Mandate,
    pub staff: Option<Staff>,
    pub has_moved: bool,
    pub has_landed: bool,
    /// The day of which this is news.
    pub seen: u32,
    /// The last day that it passed on a rumour.
    pub gossiped: u32,
}

impl Unit {
    pub fn order(&self) -> &Order {
        &self.mandate.order
    }

    /// Its commander's name, or else its own.
    pub fn spokesman(&self) -> &Name {
        self.staff.as_ref().map_or(&self.name, |staff| &staff.commander.name)
    }

    pub(super) fn give_up(&mut self, train: Train) {
        if let Some(staff) = &mut self.staff {
            staff.trains.iter().position(|&it| it == train).map(|at| staff.trains.remove(at));
        }
    }

    pub fn is_division(&self) -> bool {
        Arm::OF_DIVISIONS.contains(&self.arm)
    }

    /// On land, and free to be met.
    pub fn is_afield(&self) -> bool {
        self.aboard.is_none() && !self.is_inside && self.steps > 0
    }

    pub fn has(&self, train: Train) -> bool {
        self.staff.as_ref().is_some_and(|staff| staff.trains.contains(&train))
    }

    pub fn men(&self, tables: &Tables) -> u32 {
        tables.news.men[self.arm as usize] * u32::from(self.steps) / u32::from(FRESH)
    }

    pub fn lose_a_step(&mut self) {
        self.steps = self.steps.saturating_sub(1);
    }

    pub fn state(&self) -> String {
        let trains = self.staff.iter().flat_map(|staff| &staff.trains).map(|train| train.name().to_owned());
        let kind = match &self.staff {
            Some(staff) => staff.commander.name.to_string(),
            None => format!("{} {}", self.quality.spelling(), self.arm.spelling()).to_lowercase(),
        };
        let marks =
            [(self.is_fatigued, "fatigued"), (self.is_inside, "besieged"), (self.aboard.is_some(), "at sea")];
        let condition = (self.staff.is_none() || self.steps < FRESH)
            .then(|| CONDITIONS[usize::from(self.steps)].to_owned());
        let marks = marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1.to_owned());
        [kind].into_iter().chain(condition).chain(marks).chain(trains).collect::<Vec<_>>().join(", ")
    }
}

impl War {
    pub fn unit(&self, id: u32) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.id == id)
    }

    pub(super) fn unit_mut(&mut self, id: u32) -> Option<&mut Unit> {
        self.units.iter_mut().find(|unit| unit.id == id)
    }

    /// By their places in the list.
    pub(super) fn those(&self, fit: impl Fn(&Unit) -> bool) -> Vec<usize> {
        (0..self.units.len()).filter(|&at| fit(&self.units[at])).collect()
    }

    /// Its fighting troops outside any walls.
    pub(super) fn troops_at(&self, town: Town, side: Side) -> impl Iterator<Item = &Unit> {
        self.units
            .iter()
            .filter(move |it| it.town == town && it.side == side && it.is_afield() && it.staff.is_none())
    }

    pub(super) fn garrison_at(&self, town: Town) -> Option<&Unit> {
        self.units.iter().find(|it| it.town == town && it.arm == Arm::Garrison && it.steps > 0)
    }

    /// Its corps' headquarters, if that is within so many legs.
    pub(super) fn chief_of(&self, unit: &Unit, legs: u32, network: &super::Network) -> Option<&Unit> {
        self.unit(unit.corps)
            .filter(|chief| chief.aboard.is_none() && network.legs(chief.town, unit.town) <= legs)
    }

    /// Under a name that no other of the wing's units has had.
    pub(super) fn enlist(
        &mut self,
        wing: usize,
        name: &str,
        arm: Arm,
        quality: Quality,
        town: Town,
    ) -> &mut Unit {
        let id = self.new_id(wing);
        let owner = &self.wings[wing];
        let is_taken = |name: &str| {
            self.units
                .iter()
                .chain(&owner.mind.units)
                .any(|it| it.wing == wing && words::same(&it.name, name))
        };
        let unit = Unit {
            id,
            name: words::free_name(name, is_taken),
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
            mandate: Mandate { written: self.day, written_at: town, ..Mandate::default() },
            staff: None,
            has_moved: false,
            has_landed: false,
            seen: self.day,
            gossiped: 0,
        };
        self.units.push_mut(unit)
    }

    pub(super) fn form_headquarters(
        &mut self,
        wing: usize,
        name: &str,
        commander: Commander,
        town: Town,
    ) -> u32 {
        let unit = self.enlist(wing, name, Arm::Headquarters, Quality::Regular, town);
        unit.corps = unit.id;
        unit.staff = Some(Staff { commander, successions: 0, trains: Vec::new(), works: 0, centre: town });
        unit.id
    }
}
