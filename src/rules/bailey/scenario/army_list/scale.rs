//! Proposing how many men a figure stands for, and how many make a point.

use super::amounts::{Measure, median};
use super::listed::{ListedArmies, ListedUnits};
use crate::rules::bailey::kinds::Arm;
use crate::rules::bailey::tables::Tables;

const ROUND_NUMBERS: [u16; 22] =
    [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500];
const MEN_IN_A_BATTALION: u32 = 600;
const MEN_TO_A_GUN: u32 = 30;
/// Artillery with so few figures, in an army whose battalions have many, is counted in model guns.
const MOST_MODEL_GUNS: u32 = 4;
const FIGURES_TO_A_MODEL_GUN: u32 = 5;
/// The points of the largest army that the game's supplies and levies are made for.
const LARGE_ARMY: u32 = 1_500;
/// The fewest points that a usual battalion is given to bring a large army down to size.
const SMALL_BATTALION: u32 = 15;

fn nearest_round_number(number: u32) -> u16 {
    ROUND_NUMBERS.into_iter().min_by_key(|round| number.abs_diff((*round).into())).unwrap_or(1)
}

/// The median over the foot, or over all units if there is no foot.
fn usual(armies: &ListedArmies, measure: impl Fn(&ListedUnits) -> Option<u32>) -> Option<u32> {
    let foot = armies.units().filter(|units| units.arm == Arm::Foot);
    median(foot.filter_map(&measure)).or_else(|| median(armies.units().filter_map(&measure)))
}

/// Turns a list's strengths into men.
pub struct FigureScale {
    pub men_to_a_figure: u16,
    has_model_guns: bool,
}

impl FigureScale {
    /// The scale is the one `chosen`, or that a title states, or that the rows with both men and figures show, or else
    /// one that makes a battalion its usual size.
    pub fn of(armies: &ListedArmies, chosen: Option<u16>) -> Self {
        let figures = |units: &ListedUnits| units.strength_in(Measure::Figures);
        let usual_figures = usual(armies, figures).unwrap_or(1);
        let shown = usual(armies, |units| Some(units.strength_in(Measure::Men)? / figures(units)?));
        let likely = nearest_round_number(shown.unwrap_or(MEN_IN_A_BATTALION / usual_figures));
        Self {
            men_to_a_figure: chosen.or(armies.stated_ratio).unwrap_or(likely),
            has_model_guns: usual_figures >= 3 * MOST_MODEL_GUNS,
        }
    }

    pub fn men(&self, units: &ListedUnits) -> Option<u32> {
        let of_figures = |figures: u32| {
            let are_models = units.arm == Arm::Guns && self.has_model_guns && figures <= MOST_MODEL_GUNS;
            figures * if are_models { FIGURES_TO_A_MODEL_GUN } else { 1 } * u32::from(self.men_to_a_figure)
        };
        let of_guns = || Some(units.strength_in(Measure::Guns)? * MEN_TO_A_GUN);
        units
            .strength_in(Measure::Men)
            .or(units.strength_in(Measure::Figures).map(of_figures))
            .or_else(of_guns)
    }
}

/// A scale at which the list's usual battalion is about the game's. It is made up to twice as fine, if that lets the
/// largest force besiege and the smallest unit keep its size. `None` if the list has no strengths.
pub fn propose_men_to_a_point(armies: &ListedArmies, figures: &FigureScale, tables: &Tables) -> Option<u16> {
    let troops = &tables.troops;
    let battalion = usual(armies, |units| figures.men(units))?;
    let smallest_unit = armies.units().filter_map(|units| figures.men(units)).min()?;
    let men_of =
        |units: &ListedUnits| figures.men(units).unwrap_or(battalion).saturating_mul(units.entry.number());
    let forces =
        armies.forces.iter().map(|force| force.units.iter().map(men_of).fold(0, u32::saturating_add));
    let largest_force = forces.max()?;

    let by_battalions = battalion / (troops.full_strength.foot.0 / 100) as u32;
    let coarsest = nearest_round_number(
        (largest_force / LARGE_ARMY).min(battalion / SMALL_BATTALION).max(by_battalions),
    );
    let finer =
        || ROUND_NUMBERS.into_iter().rev().filter(|&scale| scale <= coarsest && scale * 2 >= coarsest);
    let hundredths = |men: u32, scale: u16| i64::from(men) * 100 / i64::from(scale);
    // An army needs something in hand, since it loses men on the way to a siege.
    let has_an_army =
        |scale: &u16| hundredths(largest_force, *scale) > troops.largest_detachment.scaled(5, 4).0;
    let keeps_every_unit = |scale: &u16| hundredths(smallest_unit, *scale) >= troops.smallest_unit.0;
    let best = finer().filter(has_an_army).find(keeps_every_unit);
    Some(best.or(finer().find(has_an_army)).or(finer().find(keeps_every_unit)).unwrap_or(coarsest))
}
