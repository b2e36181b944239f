//! Musket fire in an encounter, which puts impact markers on the enemy's squads.

use super::{Context, RollPurpose, TroopKind, War};
use crate::files::english;
use crate::rules::contest::{NewsTopic, Side};

impl War {
    /// Every man of `side` who is on foot fires. The hits are spread evenly over the enemy's squads.
    pub(super) fn fire(&mut self, context: &mut Context, side: Side) {
        let board = context.board.clone();
        let who = self.combatant_name(&board, side);
        let firers: u32 = self
            .line(side)
            .iter()
            .filter(|squad| squad.troops != TroopKind::Horse)
            .map(|squad| squad.men)
            .sum();
        if firers == 0 {
            context.tell(NewsTopic::Battle, format!("{who}: horse have no fire to give."));
            return;
        }
        let per_cent = firers * board.tables.per_cent_to_hit;
        let die = context.die(100, RollPurpose::Fire, side);
        let sure_hits = per_cent / 100;
        let chance_of_another = per_cent % 100;
        let hits = if die <= chance_of_another { sure_hits + 1 } else { sure_hits } as usize;
        let mut targets = self.line_mut(side.other());
        let count = targets.len();
        let first = context.die(count as u32, RollPurpose::Target, side) as usize;
        for hit in 0..hits {
            targets[(first + hit) % count].markers += 1;
        }
        let mut why = format!("{firers} firing make {sure_hits} for certain");
        if chance_of_another > 0 {
            why += &format!(", and {chance_of_another}% for another. D100: {die}");
        }
        let text = format!("{who}: a volley, for {}.", english::count(hits, "hit", "hits"));
        context.tell(NewsTopic::Battle, text).why(why + ".");
    }

    /// Reports a move by `side` in the words of `text`, and rolls for whether the enemy fires on it.
    pub(super) fn risk_reaction_fire(&mut self, context: &mut Context, side: Side, text: String) {
        let die = context.die(100, RollPurpose::Reaction, side);
        let chance = context.board.tables.reaction_per_cent;
        context
            .tell(NewsTopic::Battle, text)
            .why(format!("D100: {die}; the enemy fires on {chance} or less."));
        if die <= chance {
            self.fire(context, side.other());
        }
    }
}
