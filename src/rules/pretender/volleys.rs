//! Fire, the markers that it leaves, and the morale tests that take them off.

use super::{Roll, Troops, Umpire, War};
use crate::files::words;
use crate::rules::contest::{Side, Topic};

impl War {
    pub(super) fn fire(&mut self, umpire: &mut Umpire, side: Side) {
        let board = umpire.board.clone();
        let who = self.fighter(&board, side);
        let firers: u32 =
            self.line(side).iter().filter(|squad| squad.troops != Troops::Horse).map(|squad| squad.men).sum();
        if firers == 0 {
            umpire.tell(Topic::Battle, format!("{who}: horse have no fire to give."));
            return;
        }
        let per_cent = firers * board.tables.per_cent_to_hit;
        let die = umpire.die(100, Roll::Fire, side);
        let sure = per_cent / 100;
        let spare = per_cent % 100;
        let hits = sure + u32::from(die <= spare);
        let mut targets = self.line_mut(side.other());
        let count = targets.len();
        let first = umpire.die(targets.len() as u32, Roll::Target, side) as usize;
        (0..hits as usize).for_each(|hit| targets[(first + hit) % count].markers += 1);
        let luck = if spare > 0 { format!(", and {spare}% for another. D100: {die}") } else { String::new() };
        (umpire.tell(
            Topic::Battle,
            format!("{who}: a volley, for {}.", words::count(hits as usize, "hit", "hits")),
        ))
        .why(format!("{firers} firing make {sure} for certain{luck}."));
    }

    /// Officers give `help` to the shakiest units, one each.
    pub(super) fn test_morale(&mut self, umpire: &mut Umpire, side: Side, help: u32) {
        let board = umpire.board.clone();
        let who = self.fighter(&board, side);
        let tables = &board.tables;
        let mut free = self.officers[side];
        let mut shaken: Vec<_> = self.line_mut(side).into_iter().filter(|squad| squad.markers > 0).collect();
        shaken.sort_by_key(|squad| squad.morale(tables));
        let mut why = Vec::new();
        let mut fled = 0;
        let mut rallied = 0;
        let mut killed = 0;
        for squad in shaken {
            let help = if free > 0 { help } else { 0 };
            let level = squad.morale(tables) + help as i32;
            let die = umpire.die(100, Roll::Morale, side);
            let mut reason = format!("{} at {level}%. D100: {die}.", squad.describe()).replace('-', "−");
            if die as i32 > level {
                let lost = if die % 2 == 1 { 1 } else { 2 }.min(squad.men);
                squad.men = squad.men - lost;
                fled = fled + lost;
            } else {
                squad.markers = 0;
                rallied = rallied + 1;
            }
            if help > 0 {
                let die = umpire.die(100, Roll::Officer, side);
                let risk = help * tables.officers_risk;
                free = free - 1;
                killed = killed + u32::from(die <= risk);
                reason += &format!(" An officer gave {help}, at a risk of {risk}%. D100: {die}.");
            }
            why.push(reason);
        }
        let counts = [
            (rallied, "unit rallies", "units rally"),
            (fled, "man runs", "men run"),
            (killed, "officer is killed", "officers are killed"),
        ];
        let told = words::list(
            counts
                .into_iter()
                .filter(|it| it.0 > 0)
                .map(|(count, one, many)| words::count(count as usize, one, many)),
        );
        self.officers[side] -= killed;
        if !told.is_empty() {
            umpire.tell(Topic::Battle, format!("{who}: {told}.")).whys(why);
        }
    }
}
