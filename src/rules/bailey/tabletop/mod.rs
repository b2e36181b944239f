//! Battles that wait for the players, who either roll dice or fight with miniatures and enter the result.

pub mod form;
pub mod result;
pub mod scene;

use serde::{Deserialize, Serialize};

use super::board::{Board, War};
use super::calendar::Weather;
use super::knowledge::DeclaredStrength;
use super::measures::Points;
use super::orders::Refusal;
use super::pieces::{Arm, ForceId, TroopQualityClass, Unit};
use super::reckoning::battle::{BattleRole, BattleSideFactors};
use crate::campaign::CountryId;
use crate::map::Hex;

/// One unit in a tabletop battle, with its label and its number of miniature figures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TabletopUnit {
    /// The unit's label on forms: "A1" for the attacker's first unit, "D1" for the defender's first.
    pub label: String,
    pub force: ForceId,
    pub unit: Unit,
    /// How many miniatures represent the unit, or 0 if the armies have not been scaled to figures.
    pub figures: u16,
}

/// One side's forces and units in a battle that waits for the players.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BattleSideRoster {
    pub forces: Vec<ForceId>,
    pub declared: DeclaredStrength,
    pub host: BattleSideFactors,
    pub stands: Vec<TabletopUnit>,
    /// The dice that choose this side's battle plan and its reserve. Only a side that is wholly computer-led has
    /// them.
    pub plan: Option<[u8; 2]>,
}

/// A land battle that is waiting for the players to dice it or to fight it on the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Engagement {
    pub hex: Hex,
    pub weather: Weather,
    /// The hex that the attacker came from. `None` if the attacker began the week here or landed from boats.
    pub approach: Option<Hex>,
    /// The two sides: the attacker, then the defender.
    pub arrays: [BattleSideRoster; 2],
    pub may_be_tabled: bool,
    pub takes_real_dice: bool,
    pub is_tabled: bool,
    /// The side that has asked to settle a tabled battle by dice after all, and awaits the other side's consent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dice_wanted_by: Option<BattleRole>,
}

impl TabletopUnit {
    /// The miniatures that the unit needs when each stands for `scale` points. Every unit gets at least one.
    fn figures_at(&self, scale: Points) -> i64 {
        ((self.unit.points.0 + scale.0 / 2) / scale.0).clamp(1, u16::MAX.into())
    }
}

impl BattleSideRoster {
    pub fn count(&self, arm: Arm) -> usize {
        self.stands.iter().filter(|stand| stand.unit.arm == arm).count()
    }

    pub fn figures(&self) -> u32 {
        self.stands.iter().map(|stand| u32::from(stand.figures)).sum()
    }
}

impl Engagement {
    /// The index in `arrays` of the side that `country` is allied to, or `None` if it is allied to neither.
    pub fn side_of(&self, war: &War, country: CountryId) -> Option<usize> {
        self.arrays.iter().position(|array| war.are_allied(array.declared.country, country))
    }

    /// A sentence that says which side has asked for dice instead of the table, if either has.
    pub fn wish_for_the_dice(&self, board: &Board) -> Option<String> {
        let country = &board.country(self.arrays[self.dice_wanted_by?.index()].declared.country).name;
        Some(format!(
            "{country} asks to give up the table for the dice. That needs the other side's consent, or the umpire's."
        ))
    }

    /// The battle as `side` may know it. Once it is tabled, an enemy player's units are listed without names or
    /// classes, and a computer enemy's are shown in full.
    pub fn as_known_to(&self, side: usize) -> Self {
        let mut known = self.clone();
        let enemy = &mut known.arrays[1 - side];
        let nobody = ForceId(enemy.declared.country, 0);
        enemy.forces.clear();
        if !self.is_tabled || enemy.plan.is_none() {
            enemy.host = enemy.host.as_declared();
            enemy.plan = None;
            if !self.is_tabled {
                enemy.stands.clear();
            }
            for TabletopUnit { unit, .. } in &mut enemy.stands {
                *unit = Unit::new(unit.arm.units().0.into(), unit.arm, TroopQualityClass::Line, unit.points);
            }
        }
        for stand in &mut enemy.stands {
            stand.force = nobody;
        }
        known
    }

    /// Marks the battle as one to be fought on the table. If `owns` gives each side's number of miniatures, both
    /// armies are scaled alike, to use as many as possible.
    pub fn table(&mut self, owns: Option<[u16; 2]>) -> Result<(), Refusal> {
        if !self.may_be_tabled {
            return Err(Refusal::NotAChoice("dice".into()));
        }
        let scale = match owns {
            Some(owns) => self.finest_scale(owns)?,
            None => None,
        };
        for stand in self.arrays.iter_mut().flat_map(|array| &mut array.stands) {
            stand.figures = scale.map_or(0, |scale| stand.figures_at(scale) as u16);
        }
        self.is_tabled = true;
        Ok(())
    }

    /// The fewest points to a figure at which neither side needs more miniatures than it `owns`.
    fn finest_scale(&self, owns: [u16; 2]) -> Result<Option<Points>, Refusal> {
        let sides = || self.arrays.iter().zip(owns);
        if let Some((array, _)) = sides().find(|(array, owns)| array.stands.len() > usize::from(*owns)) {
            return Err(Refusal::TooFewFigures(array.stands.len()));
        }
        let needed = |array: &BattleSideRoster, scale| {
            array.stands.iter().map(|stand| stand.figures_at(scale)).sum::<i64>()
        };
        let mut scales = std::iter::successors(Some(1), |scale| Some(scale + 1 + scale / 200)).map(Points);
        Ok(scales.find(|&scale| sides().all(|(array, owns)| needed(array, scale) <= owns.into())))
    }

    /// A label for the result form, which tells this battle from others in the week and from itself at another
    /// scale.
    pub fn mark(&self, id: u32) -> String {
        match self.arrays.each_ref().map(BattleSideRoster::figures) {
            [0, 0] => format!("decision {id}"),
            [attacker, defender] => format!("decision {id}, {attacker} figures against {defender}"),
        }
    }

    /// The points that a figure stands for, on average, if the armies are scaled.
    pub fn scale(&self) -> Option<Points> {
        let figures: u32 = self.arrays.iter().map(BattleSideRoster::figures).sum();
        (figures > 0).then(|| {
            self.arrays.iter().map(|array| array.declared.points).sum::<Points>().scaled(1, figures.into())
        })
    }
}
