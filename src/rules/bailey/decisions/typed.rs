//! Parsing the answers that players type.

use super::{DecisionAnswer, DecisionSubject, LEVY_OPTIONS};
use crate::files::names;
use crate::map::FortressId;
use crate::rules::bailey::board::Board;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::Refusal;
use crate::rules::bailey::pieces::Arm;
use crate::rules::bailey::reckoning::levy::{LevyItem, LevySpendingPlan, RecruitingBudget};

impl DecisionSubject {
    /// Reads an answer as `musket decide` takes it.
    pub fn parse(&self, typed: &str, board: &Board) -> Result<DecisionAnswer, String> {
        match self {
            Self::Force(_) | Self::Proposal(_) => {
                let choice = self.choices().into_iter().find(|choice| names::same(choice.spelling(), typed));
                choice
                    .map(DecisionAnswer::Choice)
                    .ok_or_else(|| names::unknown("choice", typed, self.options()))
            }
            Self::Battle(_) => parse_battle(typed),
            Self::Levy(_) if names::same(typed, "recruit") => Ok(self.default_answer(board)),
            Self::Levy(_) if names::same(typed, "none") => {
                Ok(DecisionAnswer::Recruit(LevySpendingPlan::default()))
            }
            Self::Levy(levy) => parse_recruiting(typed, levy, board).map(DecisionAnswer::Recruit),
        }
    }
}

/// Parses an answer to a battle, such as "dice", "dice 7 3 5", "table", "table 120" or "table 120 90".
fn parse_battle(typed: &str) -> Result<DecisionAnswer, String> {
    let mut parts = typed.split([' ', ',']).filter(|part| !part.is_empty());
    let verb = names::fold(parts.next().unwrap_or_default());
    let numbers: Result<Vec<u16>, _> = parts.map(str::parse::<u16>).collect();
    match (&*verb, numbers.as_deref()) {
        ("dice", Ok([])) => Ok(DecisionAnswer::Dice(None)),
        ("dice", Ok(&[a, b, c])) => Ok(DecisionAnswer::Dice(Some([a, b, c].map(|die| die.min(99) as u8)))),
        ("table", Ok([])) => Ok(DecisionAnswer::Table(None)),
        ("table", Ok(&[each])) => Ok(DecisionAnswer::Table(Some([each; 2]))),
        ("table", Ok(&[attacker, defender])) => Ok(DecisionAnswer::Table(Some([attacker, defender]))),
        _ => Err("answer \"dice\", or \"dice\" and three rolls, or \"table\" and, if you like, the figures that each side owns".into()),
    }
}

/// Parses a list of purchases, such as "refill, 2 foot at Berlin, siege guns".
fn parse_recruiting(typed: &str, levy: &RecruitingBudget, board: &Board) -> Result<LevySpendingPlan, String> {
    let mut recruiting = LevySpendingPlan::default();
    for item in typed.split([',', ';', '+']).map(str::trim) {
        if names::same(item, "refill") {
            recruiting.refill = true;
            continue;
        }
        let (wanted, depot) = match item.to_ascii_lowercase().find(" at ") {
            Some(at) => (&item[..at], board.map.fortress_named(&item[at + 4..])?),
            None => (item, default_depot(item, levy, board).ok_or("every fortress is under siege")?),
        };
        let (count, ware) = parse_wares(wanted).ok_or_else(|| not_understood(item, depot, board))?;
        if ware.price(&board.tables).max(Points::whole(1)) * count.into() > levy.points {
            let cost = ware.price(&board.tables) * count.into();
            return Err(Refusal::TooDear { cost, points: levy.points }.to_string());
        }
        recruiting.purchases.extend(std::iter::repeat_n((ware, depot), count.into()));
    }
    Ok(recruiting)
}

/// Where a purchase that names no fortress is made: the first fortress that offers it, or else the first of all.
fn default_depot(item: &str, levy: &RecruitingBudget, board: &Board) -> Option<FortressId> {
    let ware = parse_wares(item).map(|(_, ware)| ware);
    let offers_it = |&&depot: &&FortressId| ware.is_some_and(|ware| levy.offers(ware, depot, board));
    levy.depots.iter().find(offers_it).or(levy.depots.first()).copied()
}

fn not_understood(item: &str, depot: FortressId, board: &Board) -> String {
    let options = LEVY_OPTIONS.join(", ");
    let place = &board.map.fortress(depot).name;
    let wares = "foot, horse, guns, siege guns, engineers, pontoon train, supply train, flotilla, ship";
    format!(
        "\"{item}\" is not understood; answer {options}, or list purchases such as \"refill, 2 foot at {place}\" from: {wares}"
    )
}

/// Parses a count and a thing to buy, such as "2 foot", "3 batteries" or "siege guns".
pub fn parse_wares(typed: &str) -> Option<(u16, LevyItem)> {
    let counted = typed.trim().split_once(' ').and_then(|(count, rest)| Some((count.parse().ok()?, rest)));
    let (count, name) = counted.unwrap_or((1, typed));
    let singular = |name: &str| names::fold(name).trim_end_matches('s').to_owned();
    let is_called = |ware: &LevyItem| {
        let mut names = vec![ware.name()];
        if let LevyItem::Unit(arm) = *ware {
            let modern_name = match arm {
                Arm::Foot => "infantry",
                Arm::Horse => "cavalry",
                Arm::Guns => "artillery",
            };
            names.extend([arm.spelling(), arm.units().1, modern_name]);
        }
        names.into_iter().any(|known| singular(known) == singular(name))
    };
    LevyItem::all().find(is_called).map(|ware| (count, ware))
}
