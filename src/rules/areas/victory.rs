//! How the war is won.

use super::{AreaId, Context, PARLIAMENT, ROYALISTS, TurnStage, War};
use crate::rules::contest::{Board, NewsTopic, Side, Victory};

impl War {
    /// A sentence that tells `side` what it must do to win.
    pub fn aim(&self, board: &Board<Self>, side: Side) -> String {
        let prize = AreaId::capital(board, side.other()).name(board);
        match side {
            ROYALISTS => format!("To win, hold {prize}."),
            PARLIAMENT => format!(
                "To win, hold {prize} with the enemy down to {} areas.",
                board.tables.royalists_fall_below - 1
            ),
        }
    }

    pub(super) fn look_for_a_winner(&mut self, context: &mut Context) {
        let board = context.board.clone();
        let holds_enemy_capital =
            |side: Side| self.areas[AreaId::capital(&board, side.other())].holder == Some(side);
        let are_royalists_spent = self.held(ROYALISTS).count() < board.tables.royalists_fall_below;
        let winner = if holds_enemy_capital(ROYALISTS) {
            ROYALISTS
        } else if holds_enemy_capital(PARLIAMENT) && are_royalists_spent {
            PARLIAMENT
        } else {
            return;
        };
        self.stage = TurnStage::Over(Victory { side: winner, on_points: false });
        let prize = board.sides[winner.other()].capital;
        let text =
            format!("The war is won by {}, with {} in hand.", board.name(winner), board.map.name_of(prize));
        context.tell(NewsTopic::Victory, text).at(prize).grave();
    }

    /// Once the scenario's last year is over, the side with more areas wins. Parliament wins a tie.
    pub(super) fn end_if_out_of_time(&mut self, context: &mut Context) {
        let Some(year) = self.last_year.filter(|&year| self.month.year() > year) else { return };
        let areas = Side::BOTH.map(|side| self.held(side).count());
        let side = if areas[ROYALISTS] > areas[PARLIAMENT] { ROYALISTS } else { PARLIAMENT };
        self.stage = TurnStage::Over(Victory { side, on_points: true });
        let text = format!(
            "{year} is over. The war is won by {}, with {} areas.",
            context.board.name(side),
            areas[side]
        );
        context.tell(NewsTopic::Victory, text).grave();
    }
}
