//! The start and end of a turn, and the end of the campaign.

use super::{Context, KING, REBELS, RollPurpose, TurnStage, War};
use crate::map::Hex;
use crate::rules::contest::{NewsTopic, Side, Victory};

impl War {
    pub(super) fn dawn(&mut self, context: &mut Context) {
        if self.turn == 1 {
            for side in Side::BOTH {
                self.roll_officers(context, side);
                self.lot[side] = context.die(1 << 20, RollPurpose::Target, side);
            }
        }
        for band in &mut self.bands {
            band.has_moved = false;
        }
        self.stage = self.next_placing_stage();
    }

    fn roll_officers(&mut self, context: &mut Context, side: Side) {
        let (base, faces) = context.board.tables.officers;
        let die = context.die(faces, RollPurpose::Officers, side);
        self.officers[side] = base + die;
        let text = format!("{} has {} officers.", context.board.name(side), self.officers[side]);
        context.tell(NewsTopic::Recruits, text).why(format!("{base} + D{faces}: {die}."));
    }

    /// The rebels march next, unless a side still has a band to put on the map.
    pub(super) fn next_placing_stage(&self) -> TurnStage {
        let must_place = |&side: &Side| self.unplaced_band(side).is_some();
        Side::BOTH.into_iter().find(must_place).map_or(TurnStage::Marching(REBELS), TurnStage::Placing)
    }

    pub(super) fn dusk(&mut self, context: &mut Context) {
        if self.turn >= self.last_turn {
            let text =
                format!("The rising has run out of time. {} keeps the throne.", context.board.name(KING));
            self.end(context, Victory { side: KING, on_points: true }, text);
        } else {
            self.turn += 1;
            self.stage = TurnStage::Dawn;
        }
    }

    /// Ends the campaign, unless it has been won already.
    fn end(&mut self, context: &mut Context, victory: Victory, text: String) {
        if !matches!(self.stage, TurnStage::Over(_)) {
            self.stage = TurnStage::Over(victory);
            context.tell(NewsTopic::Victory, text).grave();
        }
    }

    /// Called when `side` has won possession of a town. The rebels win the campaign if the town is the
    /// capital.
    pub(super) fn end_if_the_capital_falls(&mut self, context: &mut Context, side: Side, town: Hex) {
        let board = context.board.clone();
        let has_men_there = self.bands_at(town, side).any(|band| band.men() > 0);
        if side == REBELS && town == board.sides[KING].capital && has_men_there {
            context.record.places_taken += 1;
            let text =
                format!("{} holds {}, and takes the crown.", board.name(REBELS), board.map.name_of(town));
            self.end(context, Victory { side: REBELS, on_points: false }, text);
        }
    }

    /// Outside an encounter, removes the squads and bands that have no men. The King wins if no rebels are
    /// left.
    pub(super) fn remove_empty_bands(&mut self, context: &mut Context) {
        if self.encounter.is_some() {
            return;
        }
        for band in &mut self.bands {
            band.squads.retain(|squad| squad.men > 0);
        }
        for band in self.bands.extract_if(.., |band| band.squads.is_empty()) {
            context.tell(NewsTopic::Surrender, format!("Nothing is left of {}.", band.name)).notable();
        }
        if self.men(REBELS) == 0 {
            let text = format!("No rebels remain. {} keeps the throne.", context.board.name(KING));
            self.end(context, Victory { side: KING, on_points: false }, text);
        }
    }
}
