//! Armies, and what is left of them.

use serde::{Deserialize, Serialize};

use super::tables::{Muster, Tables};
use super::{Umpire, War, name, seat};
use crate::files::words::{self, Name, spelt_enum};
use crate::rules::contest::{Side, Topic, Victory};

spelt_enum! {
    Arm as "arm" { Foot, Horse, Guns }
}

/// In the order of the schema's kinds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Foot,
    Musketeers,
    Highlanders,
    Horse,
    Dragoons,
    Hussars,
    LightHorse,
    LightGuns,
    MediumGuns,
}

impl Kind {
    pub const ALL: [Self; 9] = {
        use Kind::*;
        [Foot, Musketeers, Highlanders, Horse, Dragoons, Hussars, LightHorse, LightGuns, MediumGuns]
    };

    pub fn name(self) -> &'static str {
        super::setup::SCHEMA.unit_kinds[self as usize].name
    }

    pub fn arm(self) -> Arm {
        match self {
            Self::Foot | Self::Musketeers | Self::Highlanders => Arm::Foot,
            Self::LightGuns | Self::MediumGuns => Arm::Guns,
            _ => Arm::Horse,
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Unit {
    pub kind: Kind,
    /// In BP, when whole.
    pub value: u32,
    pub left: u32,
    /// A levy that has not yet fought.
    pub is_green: bool,
}

pub fn units(muster: &Muster) -> Vec<Unit> {
    muster.iter().map(|&(kind, value)| Unit { kind, value, left: value, is_green: false }).collect()
}

pub fn points(units: &[Unit]) -> u32 {
    units.iter().map(|unit| unit.left).sum()
}

/// Takes up to so many BP from those that are `fit`, the weakest first, and returns them.
pub fn take(units: &mut Vec<Unit>, mut wanted: u32, fit: impl Fn(&Unit) -> bool) -> Vec<Unit> {
    let mut taken = Vec::new();
    while let Some(unit) =
        units.iter_mut().filter(|it| wanted > 0 && it.left > 0 && fit(it)).min_by_key(|it| it.left)
    {
        let part = unit.left.min(wanted);
        unit.left = unit.left - part;
        wanted = wanted - part;
        taken.push(Unit { left: part, ..*unit });
    }
    units.retain(|unit| unit.left > 0);
    taken
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Rank {
    Alternate,
    Commander,
    Claimant,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Leader {
    pub name: Name,
    pub rating: i32,
    pub rank: Rank,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Nation {
    English,
    Scots,
    French,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Posture {
    Passive,
    Active,
    Offensive,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Army {
    pub id: u32,
    pub name: Name,
    /// `None` for neutral Scots.
    pub side: Option<Side>,
    pub nation: Nation,
    /// The region with whose capital it falls.
    pub home: Option<usize>,
    /// A garrison or a levy, which can join a field army.
    pub is_minor: bool,
    pub district: usize,
    pub came_from: Option<usize>,
    /// The first is in command.
    pub leaders: Vec<Leader>,
    pub units: Vec<Unit>,
    /// 1 to 6, or 0 until it is first rolled.
    pub condition: u32,
    pub months_hungry: u32,
    pub posture: Posture,
    pub moves: u32,
    /// An active defence that is out to fight, and will go back.
    pub is_sallying: bool,
    /// It has just failed to subjugate a district, and may turn back.
    pub is_baulked: bool,
    /// BP that are unfit this month.
    pub sick: u32,
    pub besieging: u32,
    pub is_unpaid: bool,
    pub idle_batteries: usize,
}

impl Army {
    pub fn new(name: Name, side: Side, nation: Nation, district: usize, units: Vec<Unit>) -> Self {
        Self {
            id: 0,
            name,
            side: Some(side),
            nation,
            home: None,
            is_minor: false,
            district,
            came_from: None,
            leaders: Vec::new(),
            units,
            condition: 0,
            months_hungry: 0,
            posture: Posture::Passive,
            moves: 0,
            is_sallying: false,
            is_baulked: false,
            sick: 0,
            besieging: 0,
            is_unpaid: false,
            idle_batteries: 0,
        }
    }

    pub fn points(&self) -> u32 {
        points(&self.units)
    }

    pub fn of_arm(&self, arm: Arm) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(move |unit| unit.kind.arm() == arm)
    }

    /// The BP that can fight.
    pub fn strength(&self) -> u32 {
        let idle: u32 = self.of_arm(Arm::Guns).take(self.idle_batteries).map(|unit| unit.left).sum();
        self.points().saturating_sub(self.sick + self.besieging + idle)
    }

    pub fn cost(&self, tables: &Tables) -> u32 {
        self.units.iter().map(|unit| tables.supply_cost[unit.kind.arm() as usize]).sum()
    }

    pub fn has_claimant(&self) -> bool {
        self.leaders.iter().any(|leader| leader.rank == Rank::Claimant)
    }

    pub fn condition_name(&self) -> &'static str {
        ["untried", "poor", "fair", "fair", "fair", "good", "excellent"][self.condition as usize]
    }

    /// From that arm while it lasts, and then from the rest.
    pub fn lose(&mut self, wanted: u32, first: Arm) -> u32 {
        let lost = self.lose_only(wanted, first);
        lost + points(&take(&mut self.units, wanted - lost, |_| true))
    }

    pub fn lose_only(&mut self, wanted: u32, arm: Arm) -> u32 {
        points(&take(&mut self.units, wanted, |unit| unit.kind.arm() == arm))
    }
}

impl War {
    /// Under a name that no other army has. Returns its place in the list.
    pub(super) fn enlist(&mut self, army: Army) -> usize {
        let name =
            words::free_name(&army.name, |name| self.armies.iter().any(|it| words::same(&it.name, name)));
        self.next_army += 1;
        self.armies.push(Army { id: self.next_army, name, ..army });
        self.armies.len() - 1
    }

    /// Clears away the armies that are no more, and the battles that they would have fought.
    pub(super) fn tidy(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        for army in self.armies.extract_if(.., |army| army.units.is_empty()).collect::<Vec<_>>() {
            let text = format!("{} is no more.", army.name);
            umpire.tell(Topic::Surrender, text).at(seat(&board, army.district)).grave();
            let claimant = army.leaders.iter().find(|leader| leader.rank == Rank::Claimant);
            if let Some((claimant, side)) = claimant.zip(army.side) {
                let cause = format!("{} is taken near {}.", claimant.name, name(&board, army.district));
                self.end(umpire, Victory { side: side.other(), on_points: false }, cause);
            }
        }
        let mut clashes = std::mem::take(&mut self.clashes);
        clashes.retain(|it| {
            self.enemies_in(it.district, it.attacker).next().is_some()
                && self
                    .armies
                    .iter()
                    .any(|army| army.district == it.district && army.side == Some(it.attacker))
        });
        self.clashes = clashes;
    }
}
