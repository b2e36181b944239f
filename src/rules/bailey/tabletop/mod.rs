//! A battle that waits for its players: to be diced, or fought with figures and its result brought back.

pub mod form;
pub mod result;
pub mod scene;

use serde::{Deserialize, Serialize};

use super::board::{Board, War};
use super::calendar::Weather;
use super::knowledge::Declaration;
use super::measures::Points;
use super::orders::Refusal;
use super::pieces::{Arm, Class, ForceId, Unit};
use super::reckoning::battle::{Host, Role};
use crate::campaign::CountryId;
use crate::map::Hex;

/// A unit as it goes onto the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stand {
    /// "A1" for the attacker's first, and "D1" for the defender's.
    pub label: String,
    pub force: ForceId,
    pub unit: Unit,
    /// 0 unless the armies are scaled.
    pub figures: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Array {
    pub forces: Vec<ForceId>,
    pub declared: Declaration,
    pub host: Host,
    pub stands: Vec<Stand>,
    /// The two dice of its plan, if the computer leads all of it.
    pub plan: Option<[u8; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Engagement {
    pub hex: Hex,
    pub weather: Weather,
    /// The attacker's last hex, unless it began here or landed from boats.
    pub approach: Option<Hex>,
    /// The attacker, then the defender.
    pub arrays: [Array; 2],
    pub may_be_tabled: bool,
    pub takes_real_dice: bool,
    pub is_tabled: bool,
    /// The side that would give up the table, and awaits the other's consent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dice_wanted_by: Option<Role>,
}

impl Array {
    pub fn count(&self, arm: Arm) -> usize {
        self.stands.iter().filter(|stand| stand.unit.arm == arm).count()
    }

    pub fn figures(&self) -> u32 {
        self.stands.iter().map(|stand| u32::from(stand.figures)).sum()
    }
}

impl Engagement {
    /// Which array is the country's, if either is.
    pub fn side_of(&self, war: &War, country: CountryId) -> Option<usize> {
        self.arrays.iter().position(|array| war.are_allied(array.declared.country, country))
    }

    /// A sentence, if one side would give up the table.
    pub fn wish_for_the_dice(&self, board: &Board) -> Option<String> {
        let country = &board.country(self.arrays[self.dice_wanted_by?.index()].declared.country).name;
        Some(format!(
            "{country} asks to give up the table for the dice. That needs the other side's consent, or the umpire's."
        ))
    }

    /// On the table a player's units can be counted, but their class stays secret. The computer's are shown whole.
    pub fn as_known_to(&self, side: usize) -> Self {
        let mut known = self.clone();
        let enemy = &mut known.arrays[1 - side];
        let nobody = ForceId(enemy.declared.country, 0);
        enemy.forces.clear();
        if !self.is_tabled || enemy.plan.is_none() {
            enemy.host = Host {
                came_over_river: enemy.host.came_over_river,
                came_from_boats: enemy.host.came_from_boats,
                ..Host::assumed(enemy.declared.points)
            };
            enemy.plan = None;
            enemy.stands.retain(|_| self.is_tabled);
            for Stand { unit, .. } in &mut enemy.stands {
                (unit.name, unit.class, unit.full_strength) =
                    (unit.arm.units().0.into(), Class::Line, unit.points);
            }
        }
        enemy.stands.iter_mut().for_each(|stand| stand.force = nobody);
        known
    }

    /// Takes it to the table. With the figures that each side `owns`, both are scaled alike to as many as will fit.
    pub fn table(&mut self, owns: Option<[u16; 2]>) -> Result<(), Refusal> {
        if !self.may_be_tabled {
            return Err(Refusal::NotAChoice("dice".into()));
        }
        let figures =
            |stand: &Stand, each: i64| ((stand.unit.points.0 + each / 2) / each).clamp(1, u16::MAX.into());
        let mut each = None;
        if let Some(owns) = owns {
            let sides = || self.arrays.iter().zip(owns);
            if let Some((array, _)) = sides().find(|(array, owns)| array.stands.len() > usize::from(*owns)) {
                return Err(Refusal::TooFewFigures(array.stands.len()));
            }
            let fits = |each: &i64| {
                sides().all(|(array, owns)| {
                    array.stands.iter().map(|it| figures(it, *each)).sum::<i64>() <= owns.into()
                })
            };
            each = std::iter::successors(Some(1_i64), |each| Some(each + 1 + each / 200)).find(fits);
        }
        for stand in self.arrays.iter_mut().flat_map(|array| &mut array.stands) {
            stand.figures = each.map_or(0, |each| figures(stand, each) as u16);
        }
        self.is_tabled = true;
        Ok(())
    }

    /// Tells its form from that of another battle in the week, or of the same one at another scale.
    pub fn mark(&self, id: u32) -> String {
        match self.arrays.each_ref().map(Array::figures) {
            [0, 0] => format!("decision {id}"),
            [attacker, defender] => format!("decision {id}, {attacker} figures against {defender}"),
        }
    }

    /// The points that a figure stands for, on average, if the armies are scaled.
    pub fn scale(&self) -> Option<Points> {
        let figures: u32 = self.arrays.iter().map(Array::figures).sum();
        (figures > 0).then(|| {
            self.arrays.iter().map(|array| array.declared.points).sum::<Points>().scaled(1, figures.into())
        })
    }
}
