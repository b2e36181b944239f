//! The Quick Battle System, which settles a land battle with one modified die for each side.

use serde::{Deserialize, Serialize};

use crate::map::Terrain;
pub use crate::rules::bailey::kinds::DegreeOfVictory;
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
pub struct BattleSideFactors {
    pub points: Points,
    pub fighting_value: Points,
    pub commander: Option<Commander>,
    pub supply: SupplyState,
    pub came_over_river: bool,
    #[serde(default)]
    pub came_from_boats: bool,
    pub is_entrenched: bool,
}

impl BattleSideFactors {
    /// An enemy of whom only the points are known, assumed to be fully supplied line troops with no commander.
    pub fn assumed(points: Points) -> Self {
        Self { points, fighting_value: points, ..Self::default() }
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

/// How many of the 100 possible pairs of dice give a side a win, a Stand Off and a defeat.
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
    fn host(&self, role: BattleRole) -> &BattleSideFactors {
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

    pub fn modifiers(&self, role: BattleRole) -> RollModifiers {
        let table = &self.tables.battle;
        let host = self.host(role);
        let enemy = self.host(role.other());
        let mut modifiers = odds_bonus(host.fighting_value, enemy.fighting_value, self.tables);
        if let Some(commander) = &host.commander {
            modifiers.add(ModifierCause::Commander(commander.name.clone()), commander.rating);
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
        match host.supply {
            SupplyState::Full => {}
            SupplyState::HalfRations => modifiers.add(ModifierCause::HalfRations, table.half_rations),
            SupplyState::Out => modifiers.add(ModifierCause::OutOfSupply, table.out_of_supply),
        }
        modifiers
    }

    /// Works out the battle's result from the attacker's and the defender's modified dice.
    pub fn verdict(&self, [attack, defence]: [i32; 2]) -> BattleResult {
        let table = &self.tables.battle;
        let reached =
            |grade: &DegreeOfVictory| attack.abs_diff(defence) >= table.grades[*grade].margin.into();
        let grade = DegreeOfVictory::ALL.iter().copied().rfind(reached).unwrap_or(DegreeOfVictory::StandOff);
        let loser = if attack > defence && grade != DegreeOfVictory::StandOff {
            BattleRole::Defender
        } else {
            BattleRole::Attacker
        };
        let losers = self.host(loser).points;
        let winners = self.host(loser.other()).points;
        let smaller = losers.min(winners);
        let engaged = if grade == DegreeOfVictory::StandOff {
            smaller
        } else {
            losers.min(winners.share(table.most_engaged))
        };
        let row = &table.grades[grade];
        BattleResult {
            grade,
            loser,
            losers_casualties: engaged.share(row.loser),
            routed: engaged.share(row.routed),
            winners_casualties: smaller.share(row.winner),
        }
    }

    pub fn chances(&self, role: BattleRole) -> BattleChances {
        let mut chances = BattleChances::default();
        let [attack, defence] =
            [BattleRole::Attacker, BattleRole::Defender].map(|role| self.modifiers(role).total());
        for (first, second) in (1..=10).flat_map(|first| (1..=10).map(move |second| (first, second))) {
            let BattleResult { grade, loser, .. } = self.verdict([first + attack, second + defence]);
            match self.overwhelmed() {
                None if grade == DegreeOfVictory::StandOff => chances.stand_off += 1,
                surrendered if surrendered.unwrap_or(loser) == role => chances.lose += 1,
                _ => chances.win += 1,
            }
        }
        chances
    }
}
