//! The fleets, and the armies that come by sea.

use serde::{Deserialize, Serialize};

use super::tables::Weather;
use super::{Activity, Arm, Army, Depot, PRINCE, Posture, QUEEN, Roll, Umpire, War, name, seat};
use crate::rules::contest::{Side, Topic};

#[derive(Clone, Serialize, Deserialize)]
pub struct Convoy {
    pub army: Army,
    pub depots: Vec<u32>,
    /// Until it is due.
    pub turns: u32,
    pub ships: u32,
}

impl War {
    /// Each side rolls a die with a face for each ship. Returns the ships that each lost.
    pub(super) fn fight_at_sea(&mut self, umpire: &mut Umpire) -> [u32; 2] {
        let board = umpire.board.clone();
        let ships = Side::BOTH.map(|side| self.causes[side].ships);
        if ships.contains(&0) {
            return [0; 2];
        }
        let dice = Side::BOTH.map(|side| umpire.die(ships[side], Roll::Fleet, side));
        let lost = Side::BOTH.map(|side| dice[side.other()].saturating_sub(dice[side]).min(ships[side]));
        Side::BOTH.into_iter().for_each(|side| self.causes[side].ships -= lost[side]);
        let loser = Side::BOTH.into_iter().find(|&side| lost[side] > 0);
        let outcome = loser.map_or("neither gives way".into(), |side| {
            format!("{} loses {} of {} ships", board.name(side), lost[side], ships[side])
        });
        (umpire.tell(Topic::Sea, format!("The fleets meet, and {outcome}.")).notable())
            .whys(Side::BOTH.map(|side| format!("{}, D{}: {}.", board.name(side), ships[side], dice[side])));
        lost
    }

    pub(super) fn bring_in_convoys(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        for mut convoy in std::mem::take(&mut self.convoys) {
            let district = convoy.army.district;
            let army = &mut convoy.army;
            if convoy.turns > 0 || self.sea_weather != Weather::Clear {
                if convoy.turns == 0 {
                    umpire.tell(Topic::Sea, format!("The weather keeps {} in port.", army.name)).notable();
                }
                self.convoys.push(Convoy { turns: convoy.turns.saturating_sub(1), ..convoy });
                continue;
            }
            self.causes[PRINCE].ships += convoy.ships;
            let sunk = self.fight_at_sea(umpire)[PRINCE];
            let drowned =
                army.lose((sunk / board.tables.ships_for_a_point).min(army.points() - 1), Arm::Foot);
            let text =
                format!("{} lands near {}, with {} BP.", army.name, name(&board, district), army.points());
            (umpire.tell(Topic::Sea, text).at(seat(&board, district)).grave())
                .whys((drowned > 0).then(|| {
                    format!("{drowned} BP went down with the ships lost to {}.", board.name(QUEEN))
                }));
            self.depots.extend(convoy.depots.iter().map(|&points| Depot { district, side: PRINCE, points }));
            let posture = if self.causes[PRINCE].activity == Activity::Offensive {
                Posture::Offensive
            } else {
                Posture::Passive
            };
            let at = self.enlist(Army { posture, ..convoy.army });
            self.arrive(umpire, &[at], PRINCE);
        }
    }
}
