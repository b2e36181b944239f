//! Morale tests, in which a squad either sheds its impact markers or loses men.

use super::{Context, RollPurpose, War};
use crate::files::english;
use crate::rules::contest::{NewsTopic, Side};

impl War {
    /// Tests every squad of `side` that has markers. Each officer adds `help` to one squad's morale, starting
    /// with the lowest, and risks being killed.
    pub(super) fn test_morale(&mut self, context: &mut Context, side: Side, help: u32) {
        let board = context.board.clone();
        let who = self.combatant_name(&board, side);
        let tables = &board.tables;
        let mut free_officers = self.officers[side];
        let mut shaken: Vec<_> = self.line_mut(side).into_iter().filter(|squad| squad.markers > 0).collect();
        shaken.sort_by_key(|squad| squad.morale(tables));
        let mut why = Vec::new();
        let mut fled = 0;
        let mut rallied = 0;
        let mut killed = 0;
        for squad in shaken {
            let help = if free_officers > 0 { help } else { 0 };
            let level = squad.morale(tables) + help as i32;
            let die = context.die(100, RollPurpose::Morale, side);
            let mut reason = format!("{} at {level}%. D100: {die}.", squad.describe()).replace('-', "−");
            if die as i32 > level {
                let lost = if die % 2 == 1 { 1 } else { 2 }.min(squad.men);
                squad.men -= lost;
                fled += lost;
            } else {
                squad.markers = 0;
                rallied += 1;
            }
            if help > 0 {
                let die = context.die(100, RollPurpose::Officer, side);
                let risk = help * tables.officers_risk;
                free_officers -= 1;
                if die <= risk {
                    killed += 1;
                }
                reason += &format!(" An officer gave {help}, at a risk of {risk}%. D100: {die}.");
            }
            why.push(reason);
        }
        self.officers[side] -= killed;
        let mut results = Vec::new();
        for (count, one, many) in [
            (rallied, "unit rallies", "units rally"),
            (fled, "man runs", "men run"),
            (killed, "officer is killed", "officers are killed"),
        ] {
            if count > 0 {
                results.push(english::count(count as usize, one, many));
            }
        }
        if !results.is_empty() {
            context.tell(NewsTopic::Battle, format!("{who}: {}.", english::list(results))).whys(why);
        }
    }
}
