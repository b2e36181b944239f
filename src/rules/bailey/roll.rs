//! Die rolls with their modifiers, which are kept so that a dispatch can explain each result.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::calendar::Season;
use super::kinds::{DegreeOfVictory, GeneralTrait, Temperament, TerritoryKind};
use super::measures::Odds;
use crate::files::names::Name;

/// What a die is rolled for. Each number is part of the seed of its rolls, so renumbering changes every campaign.
#[derive(Clone, Copy, Debug)]
pub enum RollPurpose {
    Weather = 1,
    Attacker = 2,
    Battle = 3,
    Reserves = 4,
    Extrication = 5,
    Capture = 6,
    Trenches = 7,
    Surrender = 8,
    Estimate = 9,
    Book = 10,
    Storm = 11,
    SeaBattle = 12,
    Plan = 13,
    Sally = 14,
    SeaWeather = 15,
    Wreck = 16,
    BattlePlan = 17,
    Foresight = 18,
    ReserveThrownIn = 19,
    Exposure = 20,
    GeneralHit = 21,
    GeneralsFate = 22,
    Reputation = 23,
    NewGeneral = 24,
    SeparatePeace = 25,
    Rising = 26,
    ScenarioEvent = 27,
    CommonEvent = 28,
}

/// The reason for a modifier to a die roll, a movement allowance or a rate of desertion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ModifierCause {
    Rain,
    Snow,
    HalfRations,
    OutOfSupply,
    NoSupplyLine,
    SiegeGuns,
    Engineers,
    Odds(Odds),
    WorseOdds,
    Commander(Name),
    Ground,
    Entrenched,
    River,
    Grade(DegreeOfVictory),
    Night,
    ReserveFoot,
    ReserveHorse,
    WinnersUsedHorse,
    WinnersReserveHorse,
    Marching(TerritoryKind),
    Bivouacked(TerritoryKind),
    Temperament(Temperament),
    Season(Season),
    FortressAtStake,
    CapitalAtStake,
    SiegeAtStake,
    Hungry,
    Committed,
    Boats,
    CommonDanger,
    NoDanger,
    Neutrality,
    SecondCorps,
    FrozenGround,
    EliteTroops,
    RawTroops,
    Victories,
    Defeats,
    Calm,
    Blockading,
    General(GeneralTrait),
    Veterans,
    PlanAnswersTheEnemys,
    PlanSuitsTheArmy,
    CautiousPlan,
    ReserveThrownIn,
}

impl fmt::Display for ModifierCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lower = str::to_lowercase;
        match self {
            Self::Rain => f.write_str("rain"),
            Self::Snow => f.write_str("snow"),
            Self::HalfRations => f.write_str("half rations"),
            Self::OutOfSupply => f.write_str("out of supply"),
            Self::NoSupplyLine => f.write_str("no supply line"),
            Self::SiegeGuns => f.write_str("siege guns"),
            Self::Engineers => f.write_str("engineers"),
            Self::Odds(odds) => write!(f, "odds of {odds}"),
            Self::WorseOdds => f.write_str("heavily outnumbered"),
            Self::Commander(name) => f.write_str(name),
            Self::Entrenched => f.write_str("entrenched"),
            Self::Ground => f.write_str("the ground"),
            Self::River => f.write_str("attacking over a river"),
            Self::Grade(grade) => write!(f, "{} result", grade.name()),
            Self::Night => f.write_str("nightfall"),
            Self::ReserveFoot => f.write_str("battalions in reserve"),
            Self::ReserveHorse => f.write_str("cavalry in reserve"),
            Self::WinnersUsedHorse => f.write_str("the winner's cavalry"),
            Self::WinnersReserveHorse => f.write_str("the winner's fresh cavalry"),
            Self::Marching(land) => write!(f, "marching in {} land", lower(land.spelling())),
            Self::Bivouacked(land) => write!(f, "bivouacked in {} land", lower(land.spelling())),
            Self::Temperament(temperament) => f.write_str(&lower(temperament.spelling())),
            Self::Season(season) => f.write_str(&lower(season.spelling())),
            Self::FortressAtStake => f.write_str("a fortress at stake"),
            Self::CapitalAtStake => f.write_str("a capital at stake"),
            Self::SiegeAtStake => f.write_str("a siege at stake"),
            Self::Boats => f.write_str("attacking from boats"),
            Self::CommonDanger => f.write_str("a stronger enemy of both"),
            Self::NoDanger => f.write_str("no need of an ally"),
            Self::Neutrality => f.write_str("its neutrality"),
            Self::SecondCorps => f.write_str("a second corps"),
            Self::FrozenGround => f.write_str("frozen ground"),
            Self::EliteTroops => f.write_str("elite troops"),
            Self::RawTroops => f.write_str("raw troops"),
            Self::Victories => f.write_str("this season's victories"),
            Self::Defeats => f.write_str("this season's defeats"),
            Self::Calm => f.write_str("a calm"),
            Self::Blockading => f.write_str("blockading"),
            Self::General(quality) => write!(f, "the general is {}", quality.name()),
            Self::Veterans => f.write_str("veterans"),
            Self::PlanAnswersTheEnemys => f.write_str("the better of the plans"),
            Self::PlanSuitsTheArmy => f.write_str("a plan that suits"),
            Self::CautiousPlan => f.write_str("a cautious plan"),
            Self::ReserveThrownIn => f.write_str("the reserve"),
            Self::Hungry => f.write_str("short of food"),
            Self::Committed => f.write_str("it came to fight"),
        }
    }
}

/// Writes a modifier with its sign, such as "+2" or "−1".
pub fn signed(number: i32) -> String {
    match number {
        ..0 => format!("−{}", number.unsigned_abs()),
        0 => "0".into(),
        _ => format!("+{number}"),
    }
}

/// The additions to one die roll, each with its reason.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RollModifiers(Vec<(ModifierCause, i16)>);

impl RollModifiers {
    /// Records a modifier, unless its value is zero.
    pub fn add(&mut self, cause: ModifierCause, value: impl Into<i16>) {
        let value = value.into();
        if value != 0 {
            self.0.push((cause, value));
        }
    }

    pub fn extend(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    /// Records one modifier worth `each` times `count`, such as +2 for each siege train.
    pub fn add_each(&mut self, cause: ModifierCause, each: i8, count: usize) {
        self.add(cause, i16::from(each) * count.min(100) as i16);
    }

    pub fn terms(&self) -> &[(ModifierCause, i16)] {
        &self.0
    }

    pub fn total(&self) -> i32 {
        self.0.iter().map(|(_, value)| i32::from(*value)).sum()
    }

    pub fn on(self, die: u8) -> ModifiedRoll {
        ModifiedRoll { die, modifiers: self }
    }
}

impl fmt::Display for RollModifiers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms: Vec<_> =
            self.0.iter().map(|(cause, value)| format!("{} {cause}", signed((*value).into()))).collect();
        f.write_str(&if terms.is_empty() { "no modifiers".into() } else { terms.join(", ") })
    }
}

/// A ten-sided die as it fell, and the modifiers that were added to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModifiedRoll {
    pub die: u8,
    pub modifiers: RollModifiers,
}

impl ModifiedRoll {
    pub fn total(&self) -> i32 {
        i32::from(self.die) + self.modifiers.total()
    }
}

impl fmt::Display for ModifiedRoll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "die {}, {}: total {}",
            self.die,
            self.modifiers,
            signed(self.total()).trim_start_matches('+')
        )
    }
}
