//! What a side knows when it meets the enemy, and its chances in the battle that may follow.

use serde::{Deserialize, Serialize};

use crate::files::english;
use crate::map::Hex;
use crate::rules::bailey::board::Board;
use crate::rules::bailey::knowledge::DeclaredStrength;
use crate::rules::bailey::pieces::SupplyState;
use crate::rules::bailey::reckoning::battle::{
    BattleChances, BattleRole, BattleSideFactors, LandBattleInputs, RoleFactors,
};
use crate::rules::bailey::roll::RollModifiers;

/// What a side in contact knows when it chooses whether to fight: its own strength and what the enemy declared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WhatIsKnownOnContact {
    pub ours: BattleSideFactors,
    pub theirs: DeclaredStrength,
    #[serde(default)]
    pub roles: RoleFactors,
    /// How the enemy stands for battle, as far as can be seen.
    #[serde(default)]
    pub enemy_stance: BattleSideFactors,
}

impl WhatIsKnownOnContact {
    /// The enemy as it will fight, if it has only line troops.
    pub fn enemy(&self) -> BattleSideFactors {
        let DeclaredStrength { points, ref commander, .. } = self.theirs;
        BattleSideFactors { points, commander: commander.clone(), ..self.enemy_stance.clone() }.as_declared()
    }

    /// Our chances in the battle that follows the two sides' choices, if the enemy has only line troops.
    pub fn chances(&self, we_fight: bool, they_fight: bool, hex: Hex, board: &Board) -> BattleChances {
        let theirs = self.enemy();
        let in_role = |role| {
            let hosts =
                if role == BattleRole::Attacker { [&self.ours, &theirs] } else { [&theirs, &self.ours] };
            LandBattleInputs { tables: &board.tables, terrain: board.map.terrain(hex), hosts }.chances(role)
        };
        match self.roles.role(we_fight, they_fight) {
            Some(role) => in_role(role),
            None => {
                let [attack, defence] = [BattleRole::Attacker, BattleRole::Defender].map(in_role);
                let win = (attack.win + defence.win) / 2;
                let lose = (attack.lose + defence.lose) / 2;
                BattleChances { win, stand_off: 100 - win - lose, lose }
            }
        }
    }

    /// What we and the enemy would add to our dice. `None` if the roles are not yet settled, or there is only one die.
    pub fn modifiers(&self, hex: Hex, board: &Board) -> Option<[RollModifiers; 2]> {
        let role = self.roles.by_arrival.filter(|_| !board.tables.switches.printed_battle)?;
        let theirs = self.enemy();
        let hosts = if role == BattleRole::Attacker { [&self.ours, &theirs] } else { [&theirs, &self.ours] };
        let battle = LandBattleInputs { tables: &board.tables, terrain: board.map.terrain(hex), hosts };
        Some([role, role.other()].map(|role| battle.modifiers(role)))
    }

    /// Each battle that may follow, as a caption with our chances in it.
    pub fn possible_battles(&self, hex: Hex, board: &Board) -> Vec<(&'static str, BattleChances)> {
        let cases: &[_] = match self.roles.by_arrival {
            Some(BattleRole::Attacker) => &[("Attacking", true, true)],
            Some(BattleRole::Defender) => &[("Defending", true, true)],
            None => &[
                ("Both fight", true, true),
                ("Only you fight", true, false),
                ("Only they fight", false, true),
            ],
        };
        let chances = |&(caption, we, they)| (caption, self.chances(we, they, hex, board));
        cases.iter().map(chances).collect()
    }

    /// A sentence on who will attack, and one on any advantage or weakness that the enemy shows.
    pub fn describe_the_field(&self) -> String {
        let roles = match self.roles.by_arrival {
            Some(BattleRole::Attacker) => "The enemy was here first, so in any battle you attack.",
            Some(BattleRole::Defender) => "You were here first, so in any battle you defend.",
            None => "Neither side was here first, so a side that alone chooses to fight attacks.",
        };
        let signs = [
            (self.enemy_stance.is_entrenched, "entrenched"),
            (self.enemy_stance.has_second_corps, "in two corps from different sides"),
            (self.enemy_stance.supply == SupplyState::HalfRations, "on half rations"),
            (self.enemy_stance.supply == SupplyState::Out, "out of supply"),
        ];
        let signs: Vec<_> = signs.into_iter().filter(|sign| sign.0).map(|sign| sign.1.to_owned()).collect();
        let mut text = roles.to_owned();
        if !signs.is_empty() {
            text += &format!(" The enemy is {}.", english::list(signs));
        }
        let BattleSideFactors { victories, defeats, .. } = self.enemy_stance;
        if victories > 0 || defeats > 0 {
            text += &format!(" This season the enemy has won {victories} and lost {defeats}.");
        }
        text
    }
}
