//! The Quick Battle, which settles a land battle by dice: by our table, or by Bailey's under the house rule.

use serde::{Deserialize, Serialize};

use super::printed_battle;
use crate::map::Terrain;
use crate::rules::bailey::calendar::Weather;
pub use crate::rules::bailey::kinds::DegreeOfVictory;
use crate::rules::bailey::kinds::GeneralTrait;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{Commander, SupplyState};
use crate::rules::bailey::roll::{ModifierCause, RollModifiers};
use crate::rules::bailey::tables::{Tables, TerrainGroup};

/// Whether a side is attacking or defending in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BattleRole {
    Attacker,
    Defender,
}

impl BattleRole {
    pub fn other(self) -> Self {
        if self == Self::Attacker { Self::Defender } else { Self::Attacker }
    }

    pub fn index(self) -> usize {
        self as usize
    }
}

/// What decides who attacks, seen from one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RoleFactors {
    /// The side's role if one side reached the hex later than the other.
    pub by_arrival: Option<BattleRole>,
    /// The side's role if one side is larger than the other.
    pub by_size: Option<BattleRole>,
}

impl RoleFactors {
    /// The side's role in a battle that at least one side has chosen. `None` if a die must decide.
    pub fn role(self, we_fight: bool, they_fight: bool) -> Option<BattleRole> {
        let by_choice = match (we_fight, they_fight) {
            (true, false) => Some(BattleRole::Attacker),
            (false, true) => Some(BattleRole::Defender),
            _ => None,
        };
        self.by_arrival.or(by_choice).or(self.by_size)
    }
}

/// The facts about one side that affect a battle's dice and losses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BattleSideFactors {
    pub points: Points,
    pub fighting_value: Points,
    pub commander: Option<Commander>,
    pub supply: SupplyState,
    pub came_over_river: bool,
    pub came_from_boats: bool,
    pub is_entrenched: bool,
    /// Whether two of its armies reached the field by different ways.
    pub has_second_corps: bool,
    pub elite: Points,
    pub raw: Points,
    pub weather: Weather,
    /// Its country's victories and defeats this season. They are counted only for Bailey's table.
    pub victories: u8,
    pub defeats: u8,
}

impl BattleSideFactors {
    /// An enemy of whom only the points are known, assumed to be fully supplied line troops with no commander.
    pub fn assumed(points: Points) -> Self {
        Self { points, fighting_value: points, ..Self::default() }
    }

    /// The side as its enemy knows it. Class is never declared, so its troops are taken for line.
    pub fn as_declared(&self) -> Self {
        Self { fighting_value: self.points, elite: Points::ZERO, raw: Points::ZERO, ..self.clone() }
    }
}

/// All that decides a battle apart from its dice.
#[derive(Clone, Copy, Debug)]
pub struct BattleBalance {
    /// How far the two sides' modifiers favour the attacker.
    pub lead: i32,
    /// The column of Bailey's table for the odds. Our table has the odds in the lead, and this is then 0.
    pub column: usize,
}

/// A battle's grade, and the side that must leave the field. After a Stand Off that is the attacker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BattleOutcome {
    pub grade: DegreeOfVictory,
    pub loser: BattleRole,
}

impl BattleOutcome {
    /// The outcome on our table when the attacker's total is `margin` above the defender's.
    pub fn of_margin(margin: i32, tables: &Tables) -> Self {
        let is_reached = |grade: &DegreeOfVictory| margin.abs() >= tables.battle.grades[*grade].margin.into();
        let grade =
            DegreeOfVictory::ALL.iter().copied().rfind(is_reached).unwrap_or(DegreeOfVictory::StandOff);
        let attacker_wins = margin > 0 && grade != DegreeOfVictory::StandOff;
        Self { grade, loser: if attacker_wins { BattleRole::Defender } else { BattleRole::Attacker } }
    }
}

impl BattleBalance {
    /// Every way that the dice can fall, with its chance in 100.
    pub fn outcomes(self, tables: &Tables) -> Vec<(u32, BattleOutcome)> {
        if tables.switches.printed_battle {
            (1..=10).map(|die| (10, printed_battle::outcome(self.column, die - self.lead, tables))).collect()
        } else {
            let with_difference = |difference: i32| {
                (10 - difference.unsigned_abs(), BattleOutcome::of_margin(self.lead + difference, tables))
            };
            (-9..=9).map(with_difference).collect()
        }
    }
}

/// A land battle that is about to be diced: the two sides and the ground.
pub struct LandBattleInputs<'a> {
    pub tables: &'a Tables,
    pub terrain: Terrain,
    /// The two sides: the attacker, then the defender.
    pub hosts: [&'a BattleSideFactors; 2],
}

/// The result of a battle: who lost, how badly, and each side's casualties.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BattleResult {
    pub grade: DegreeOfVictory,
    /// The side that must leave the field. When the dice give a Stand Off, that is the attacker.
    pub loser: BattleRole,
    pub losers_casualties: Points,
    pub routed: Points,
    pub winners_casualties: Points,
}

/// A side's chances in 100 of a win, a Stand Off and a defeat.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BattleChances {
    pub win: u32,
    pub stand_off: u32,
    pub lose: u32,
}

pub fn odds_bonus(ours: Points, theirs: Points, tables: &Tables) -> RollModifiers {
    let mut modifiers = RollModifiers::default();
    let met = tables.battle.odds.iter().filter(|(odds, _)| odds.are_met(ours, theirs));
    if let Some(&(odds, bonus)) = met.max_by_key(|(_, bonus)| *bonus) {
        modifiers.add(ModifierCause::Odds(odds), bonus);
    }
    modifiers
}

impl LandBattleInputs<'_> {
    pub fn host(&self, role: BattleRole) -> &BattleSideFactors {
        self.hosts[role.index()]
    }

    /// The side, if either, that is so outnumbered that it surrenders without a battle.
    pub fn overwhelmed(&self) -> Option<BattleRole> {
        let odds = self.tables.battle.surrender_odds;
        let value = |role| self.host(role).fighting_value;
        [BattleRole::Attacker, BattleRole::Defender]
            .into_iter()
            .find(|role| odds.are_met(value(role.other()), value(*role)))
    }

    /// What the side adds to its own die or, on Bailey's table, to the one die of the battle.
    pub fn modifiers(&self, role: BattleRole) -> RollModifiers {
        if self.tables.switches.printed_battle {
            return printed_battle::modifiers(self.host(role), role, self.terrain, self.tables);
        }
        let table = &self.tables.battle;
        let host = self.host(role);
        let enemy = self.host(role.other());
        let mut modifiers = odds_bonus(host.fighting_value, enemy.fighting_value, self.tables);
        if let Some(commander) = &host.commander {
            modifiers.add(ModifierCause::Commander(commander.name.clone()), commander.rating);
            for &quality in &commander.traits {
                modifiers.add(ModifierCause::General(quality), self.worth_of(quality, role));
            }
        }
        match (role, TerrainGroup::of(self.terrain)) {
            (BattleRole::Defender, Some(going)) => modifiers.add(ModifierCause::Ground, table.ground[going]),
            (BattleRole::Attacker, _) if host.came_from_boats => {
                modifiers.add(ModifierCause::Boats, table.boats)
            }
            (BattleRole::Attacker, _) if host.came_over_river => {
                modifiers.add(ModifierCause::River, table.river)
            }
            _ => {}
        }
        if role == BattleRole::Defender && host.is_entrenched {
            modifiers.add(ModifierCause::Entrenched, table.entrenched);
        }
        if host.has_second_corps {
            modifiers.add(ModifierCause::SecondCorps, table.second_corps);
        }
        match host.supply {
            SupplyState::Full => {}
            SupplyState::HalfRations => modifiers.add(ModifierCause::HalfRations, table.half_rations),
            SupplyState::Out => modifiers.add(ModifierCause::OutOfSupply, table.out_of_supply),
        }
        modifiers
    }

    fn worth_of(&self, quality: GeneralTrait, role: BattleRole) -> i8 {
        let table = &self.tables.careers.traits;
        match (quality, role) {
            (GeneralTrait::Cavalryman, BattleRole::Attacker) if self.terrain == Terrain::Open => {
                table.cavalryman
            }
            (GeneralTrait::Stubborn, BattleRole::Defender) => table.stubborn,
            (GeneralTrait::Rash, BattleRole::Attacker) => table.rash.0,
            (GeneralTrait::Rash, BattleRole::Defender) => table.rash.1,
            _ => 0,
        }
    }

    pub fn balance(&self) -> BattleBalance {
        let [attack, defence] =
            [BattleRole::Attacker, BattleRole::Defender].map(|role| self.modifiers(role).total());
        if self.tables.switches.printed_battle {
            let column = printed_battle::column(self.hosts[0].points, self.hosts[1].points, self.tables);
            BattleBalance { lead: -(attack + defence), column }
        } else {
            BattleBalance { lead: attack - defence, column: 0 }
        }
    }

    /// Works out each side's casualties for an outcome.
    pub fn verdict(&self, BattleOutcome { grade, loser }: BattleOutcome) -> BattleResult {
        let table = &self.tables.battle;
        let losers = self.host(loser).points;
        let winners = self.host(loser.other()).points;
        let smaller = losers.min(winners);
        let engaged = if grade == DegreeOfVictory::StandOff {
            smaller
        } else {
            losers.min(winners.share(table.most_engaged))
        };
        let row = &table.grades[grade];
        let mut verdict = BattleResult {
            grade,
            loser,
            losers_casualties: engaged.share(row.loser),
            routed: engaged.share(row.routed),
            winners_casualties: smaller.share(row.winner),
        };
        if self.tables.switches.printed_battle {
            let printed = &self.tables.printed_battle;
            match grade {
                DegreeOfVictory::StandOff => {
                    verdict.losers_casualties = losers.share(printed.stand_off);
                    verdict.winners_casualties = winners.share(printed.stand_off);
                }
                DegreeOfVictory::Questionable => {
                    verdict.winners_casualties = winners.share(printed.questionable_winner);
                }
                _ => {}
            }
        }
        verdict
    }

    pub fn chances(&self, role: BattleRole) -> BattleChances {
        let mut chances = BattleChances::default();
        for (chance, BattleOutcome { grade, loser }) in self.balance().outcomes(self.tables) {
            match self.overwhelmed() {
                None if grade == DegreeOfVictory::StandOff => chances.stand_off += chance,
                surrendered if surrendered.unwrap_or(loser) == role => chances.lose += chance,
                _ => chances.win += chance,
            }
        }
        chances
    }
}
