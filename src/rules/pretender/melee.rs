//! Hand to hand, pair against pair.

use super::encounter::forward;
use super::tables::Tables;
use super::{KING, REBELS, Roll, Squad, Troops, Umpire, War};
use crate::rules::contest::{Side, Topic};

/// One man's.
pub fn combat_value(tables: &Tables, squad: &Squad, faces_cover: bool) -> i32 {
    tables.combat_value[squad.troops as usize]
        + tables.horse_value * i32::from(squad.troops == Troops::Horse)
        + tables.value_for_a_marker * squad.markers as i32
        + tables.value_for_cover * i32::from(faces_cover)
}

impl War {
    pub(super) fn melee(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        let (Some(it), tables, contact) = (self.encounter.clone(), &board.tables, self.front(KING)) else {
            return;
        };
        if self.range() > 0 {
            umpire.tell(Topic::Battle, "A melee card, with nobody in contact.");
            return;
        }
        let mut pairs = Side::BOTH.map(|side| {
            let engaged = self.line(side).into_iter().filter(|squad| squad.inches == contact);
            let men: Vec<_> = engaged
                .flat_map(|squad| {
                    vec![
                        combat_value(tables, &squad, it.has_cover && side == it.attacker);
                        squad.men as usize
                    ]
                })
                .collect();
            men.chunks(2).map(|pair| pair.iter().sum::<i32>()).collect::<Vec<_>>()
        });
        let mut bouts = Vec::new();
        // A tie goes to the defender. The winning pair waits its turn to fight again.
        while pairs.iter().all(|pairs| !pairs.is_empty()) {
            let values = Side::BOTH.map(|side| pairs[side].remove(0));
            let dice = Side::BOTH.map(|side| umpire.roll(100, Roll::Melee, side, it.hex) as i32);
            let total = |side: Side| values[side] + dice[side];
            let winner = if total(it.attacker) > total(it.attacker.other()) {
                it.attacker
            } else {
                it.attacker.other()
            };
            pairs[winner].push(values[winner]);
            bouts.push(format!("{} + {} to {} + {}", dice[KING], values[KING], dice[REBELS], values[REBELS]));
        }
        let winner = if pairs[KING].is_empty() { REBELS } else { KING };
        let die = umpire.roll(10, Roll::Recoil, winner, it.hex);
        let recoil = (tables.recoil_multiple * die) as i32;
        for squad in self.line_mut(winner).into_iter().filter(|squad| squad.inches == contact) {
            squad.markers += tables.winners_markers;
        }
        // Those behind give way with the rest, so that no unit is left in front of its own line.
        for squad in self.line_mut(winner.other()) {
            squad.markers += if squad.inches == contact { tables.losers_markers } else { 0 };
            squad.inches = contact + forward(winner) * recoil.max((squad.inches - contact).abs());
        }
        self.encounter.iter_mut().for_each(|encounter| encounter.has_cover &= winner != it.attacker);
        (umpire.tell(
            Topic::Battle,
            format!(
                "{}: the melee is won, and the enemy driven back {recoil} inches.",
                it.name(&board, winner)
            ),
        ))
        .notable()
        .why(format!(
            "Pair by pair, D100 + combat value, {} first: {}.",
            it.name(&board, KING),
            bouts.join("; ")
        ))
        .why(format!(
            "{} × D10: {die}. The winners take {} marker and the losers {}.",
            tables.recoil_multiple, tables.winners_markers, tables.losers_markers
        ));
    }
}
