//! The result of a tabletop battle as the players enter it, its checks, and the losses that follow from it.

use serde::{Deserialize, Serialize};

use super::{BattleSideRoster, Engagement};
use crate::files::english;
use crate::rules::bailey::board::Board;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::Arm;
use crate::rules::bailey::reckoning::battle::{BattleResult, BattleRole, DegreeOfVictory};
use crate::rules::bailey::reckoning::extrication::{self, ExtricationFactors};
use crate::rules::bailey::reckoning::losses::Losses;

/// The casualties and routed troops of one unit or side in a tabletop battle, counted in points or in figures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TabletopLosses {
    pub casualties: Points,
    pub routed: Points,
}

impl TabletopLosses {
    pub fn sum(tolls: &[Self]) -> Self {
        Self {
            casualties: tolls.iter().map(|toll| toll.casualties).sum(),
            routed: tolls.iter().map(|toll| toll.routed).sum(),
        }
    }
}

/// One side's losses in a tabletop battle, entered either as one total or unit by unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SideLosses {
    Total(TabletopLosses),
    ByUnit(Vec<TabletopLosses>),
}

/// The result of a tabletop battle as the players enter it, before it is checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EnteredTabletopResult {
    /// The beaten side or, in a Stand Off, the side that gives up the field.
    pub loser: BattleRole,
    pub grade: DegreeOfVictory,
    /// The percentage of the losing army that got off the table. If given, it replaces the grade in the extrication
    /// roll.
    pub got_off: Option<u8>,
    pub in_figures: bool,
    pub tolls: [SideLosses; 2],
    pub at_night: bool,
    pub reserve_battalions: u16,
    pub reserve_regiments: u16,
    pub winners_used_regiments: u16,
    pub winners_reserve_regiments: u16,
    /// The loser's own die for extrication. If `None`, the game rolls it.
    pub die: Option<u8>,
}

impl Default for EnteredTabletopResult {
    fn default() -> Self {
        Self {
            loser: BattleRole::Attacker,
            grade: DegreeOfVictory::StandOff,
            got_off: None,
            in_figures: false,
            tolls: [
                SideLosses::Total(TabletopLosses::default()),
                SideLosses::Total(TabletopLosses::default()),
            ],
            at_night: false,
            reserve_battalions: 0,
            reserve_regiments: 0,
            winners_used_regiments: 0,
            winners_reserve_regiments: 0,
            die: None,
        }
    }
}

/// The result of a tabletop battle once it has been checked and converted to points.
pub struct CheckedTabletopResult {
    pub verdict: BattleResult,
    /// The losses of each unit: the attacker's units, then the defender's.
    pub losses: [Vec<Losses>; 2],
    pub circumstances: ExtricationFactors,
}

impl CheckedTabletopResult {
    pub fn total(&self, side: usize) -> Losses {
        self.losses[side].iter().fold(Losses::default(), |all, &unit| all + unit)
    }
}

impl EnteredTabletopResult {
    /// Converts one side's entered losses to points for each unit. Losses that exceed a strength are reported in
    /// `faults`.
    fn in_points(
        &self,
        tolls: &SideLosses,
        array: &BattleSideRoster,
        name: &str,
        faults: &mut Vec<String>,
    ) -> Vec<TabletopLosses> {
        let unit = if self.in_figures { "figures" } else { "points" };
        let mut convert = |toll: TabletopLosses, points: Points, figures: u32, what: &str| {
            let most = if self.in_figures { Points::whole(figures.into()) } else { points };
            // The form shows strengths rounded to whole points, so a loss of the rounded strength means the whole
            // unit.
            let lost = toll.casualties + toll.routed;
            let most = most.max(lost.min(most.rounded()));
            if lost > most {
                faults.push(format!(
                    "{what} has only {} {unit}, but its casualties and routed come to {lost}",
                    most.rounded()
                ));
                return TabletopLosses::default();
            }
            let casualties = points.scaled(toll.casualties.0, most.0);
            TabletopLosses { casualties, routed: points.scaled(lost.0, most.0) - casualties }
        };
        match tolls {
            SideLosses::ByUnit(tolls) => {
                let tolls = tolls.iter().copied().chain(std::iter::repeat(TabletopLosses::default()));
                array
                    .stands
                    .iter()
                    .zip(tolls)
                    .map(|(stand, toll)| convert(toll, stand.unit.points, stand.figures.into(), &stand.label))
                    .collect()
            }
            SideLosses::Total(toll) => {
                let total = convert(*toll, array.declared.points, array.figures(), name);
                let sizes: Vec<_> = array.stands.iter().map(|stand| stand.unit.points).collect();
                let casualties = total.casualties.apportion(&sizes);
                let left: Vec<_> =
                    sizes.iter().zip(&casualties).map(|(&size, &lost)| size.less(lost)).collect();
                casualties
                    .into_iter()
                    .zip(total.routed.apportion(&left))
                    .map(|(casualties, routed)| TabletopLosses { casualties, routed })
                    .collect()
            }
        }
    }

    pub fn check(
        &self,
        engagement: &Engagement,
        board: &Board,
    ) -> Result<CheckedTabletopResult, Vec<String>> {
        let mut faults = Vec::new();
        if self.in_figures && engagement.scale().is_none() {
            return Err(vec!["the armies were not scaled to figures, so give the losses in points".into()]);
        }
        let name = |side: usize| &*board.country(engagement.arrays[side].declared.country).name;
        let tolls = [0, 1]
            .map(|side| self.in_points(&self.tolls[side], &engagement.arrays[side], name(side), &mut faults));
        let loser = self.loser.index();
        let winner = self.loser.other().index();
        for (side, arm, counted, how) in [
            (loser, Arm::Foot, usize::from(self.reserve_battalions), "in reserve"),
            (loser, Arm::Horse, usize::from(self.reserve_regiments), "in reserve"),
            (
                winner,
                Arm::Horse,
                usize::from(self.winners_used_regiments) + usize::from(self.winners_reserve_regiments),
                "used or in reserve",
            ),
        ] {
            let has = engagement.arrays[side].count(arm);
            let units = english::count(has, arm.units().0, arm.units().1);
            if counted > has {
                faults.push(format!("{} has {units}, so {counted} cannot be {how}", name(side)));
            }
        }
        for side in [winner, loser] {
            let is_defeated = side == loser && self.grade != DegreeOfVictory::StandOff;
            if !is_defeated && tolls[side].iter().any(|toll| toll.routed > Points::ZERO) {
                let country = name(side);
                faults.push(format!(
                    "{country} was not defeated, so its routed troops rejoin and are not entered; \
                     check the winner and the grade"
                ));
            }
        }
        if let Some(die) = self.die.filter(|die| !(1..=10).contains(die)) {
            faults.push(format!("a die shows 1 to 10, not {die}"));
        }
        if let Some(share) = self.got_off.filter(|share| *share > 100) {
            faults.push(format!("{share}% cannot have got off the table"));
        }
        if !faults.is_empty() {
            return Err(faults);
        }
        Ok(self.consequences(&tolls, engagement, board))
    }

    /// Works out the verdict, the losses and the extrication modifiers from each unit's checked losses in points.
    fn consequences(
        &self,
        tolls: &[Vec<TabletopLosses>; 2],
        engagement: &Engagement,
        board: &Board,
    ) -> CheckedTabletopResult {
        let loser = self.loser.index();
        let winner = self.loser.other().index();
        let tables = &board.tables;
        let losses = [0, 1].map(|side| {
            let fates = |toll: &TabletopLosses| match self.grade {
                _ if side == winner => Losses::from_casualties(toll.casualties, tables),
                DegreeOfVictory::StandOff => Losses::from_casualties(toll.casualties, tables),
                _ => Losses::from_defeat(toll.casualties, toll.routed, tables),
            };
            tolls[side].iter().map(fates).collect()
        });
        let casualties = |side: usize| tolls[side].iter().map(|toll| toll.casualties).sum();
        let routed = tolls[loser].iter().map(|toll| toll.routed).sum();
        CheckedTabletopResult {
            verdict: BattleResult {
                grade: self.grade,
                loser: self.loser,
                losers_casualties: casualties(loser),
                routed,
                winners_casualties: casualties(winner),
            },
            losses,
            circumstances: ExtricationFactors {
                // The printed rules turn the share that got off into a grade by fifths: 81 to 100% is a Stand Off,
                // and so on down.
                grade: self
                    .got_off
                    .map_or(self.grade, |share| DegreeOfVictory::ALL[usize::from(100 - share.max(1)) / 20]),
                terrain: board.map.terrain(engagement.hex),
                at_night: self.at_night,
                reserve_battalions: self.reserve_battalions.into(),
                reserve_regiments: self.reserve_regiments.into(),
                winners_used_regiments: self.winners_used_regiments.into(),
                winners_reserve_regiments: self.winners_reserve_regiments.into(),
            },
        }
    }

    /// Sentences that preview the losses and the extrication that this result would cause, or else the result's
    /// faults.
    pub fn foretell(&self, engagement: &Engagement, board: &Board) -> Result<Vec<String>, Vec<String>> {
        let outcome = self.check(engagement, board)?;
        let name = |side: usize| &board.country(engagement.arrays[side].declared.country).name;
        let mut lines = Vec::from([0, 1].map(|side| {
            let lost = outcome.total(side);
            let [dead, wounded, prisoners] = [lost.dead, lost.wounded, lost.prisoners].map(Points::rounded);
            let left = engagement.arrays[side].declared.points.less(lost.total()).rounded();
            format!(
                "{}: {dead} points dead, {wounded} in hospital and {prisoners} captured, leaving {left}.",
                name(side)
            )
        }));
        let modifiers = outcome.circumstances.modifiers(&board.tables);
        let share = |die: u8| extrication::result(i32::from(die) + modifiers.total(), &board.tables).loss;
        let further = match self.die {
            Some(die) => format!("With a die of {die} it loses a further {}%.", share(die)),
            None => format!("The game will roll, for a further loss of {}% to {}%.", share(10), share(1)),
        };
        lines.push(format!("{} must extricate, with {modifiers}. {further}", name(self.loser.index())));
        Ok(lines)
    }
}
