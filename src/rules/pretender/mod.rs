//! The pretender's march on the capital: a skirmish campaign among towns, whose encounters are played card by card.

mod band;
mod computer;
mod encounter;
mod marching;
mod melee;
mod orders;
mod report;
mod setup;
pub mod tables;
#[cfg(test)]
mod tests;
mod towns;
mod volleys;

use serde::{Deserialize, Serialize};

pub use self::band::{Band, Squad, Troops};
pub use self::encounter::{Encounter, Pause};
use self::marching::Ground;
pub use self::marching::whereabouts;
pub use self::orders::Action;
use self::tables::Tables;
use super::contest::{
    Board, Date, Engagement, Fault, Next, Picture, Plan, Question, Schema, Script, Side, System, Topic,
    Victory,
};
use crate::map::Map;
use crate::paper::Document;

pub const KING: Side = Side::First;
pub const REBELS: Side = Side::Second;

type Umpire = super::contest::Umpire<War>;

/// Saved campaigns depend on this order.
#[derive(Clone, Copy)]
enum Roll {
    Officers,
    Response,
    Villagers,
    Card,
    Fire,
    Target,
    Reaction,
    Morale,
    Officer,
    Melee,
    Recoil,
}

impl From<Roll> for u16 {
    fn from(roll: Roll) -> Self {
        roll as Self
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Stage {
    Dawn,
    /// That side puts its forces on the map.
    Placing(Side),
    Marching(Side),
    Dusk,
    Over(Victory),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct War {
    turn: u32,
    last_turn: u32,
    stage: Stage,
    pub bands: Vec<Band>,
    /// Each side numbers its own, so that a gap betrays nothing.
    next_band: [u32; 2],
    pub officers: [u32; 2],
    pub encounter: Option<Encounter>,
    /// For the computer's own whims, so that it does not hide in the same towns every time.
    lot: [u32; 2],
}

impl War {
    pub fn band(&self, id: u32) -> Option<&Band> {
        self.bands.iter().find(|band| band.id == id)
    }

    pub fn bands_of(&self, side: Side) -> impl Iterator<Item = &Band> {
        self.bands.iter().filter(move |band| band.side == side)
    }

    pub fn men(&self, side: Side) -> u32 {
        self.bands_of(side).map(Band::men).sum()
    }

    fn dawn(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        for side in Side::BOTH.into_iter().filter(|_| self.turn == 1).collect::<Vec<_>>() {
            let (base, faces) = board.tables.officers;
            let die = umpire.die(faces, Roll::Officers, side);
            self.officers[side] = base + die;
            self.lot[side] = umpire.die(1 << 20, Roll::Target, side);
            let text = format!("{} has {} officers.", board.name(side), self.officers[side]);
            umpire.tell(Topic::Recruits, text).why(format!("{base} + D{faces}: {die}."));
        }
        self.bands.iter_mut().for_each(|band| band.has_moved = false);
        self.stage = self.after_placing();
    }

    fn after_placing(&self) -> Stage {
        let must_place = |&side: &Side| self.bands_of(side).any(|band| band.hex.is_none());
        Side::BOTH.into_iter().find(must_place).map_or(Stage::Marching(REBELS), Stage::Placing)
    }

    fn end(&mut self, umpire: &mut Umpire, side: Side, on_points: bool, text: String) {
        if !matches!(self.stage, Stage::Over(_)) {
            self.stage = Stage::Over(Victory { side, on_points });
            umpire.tell(Topic::Victory, text).grave();
        }
    }

    /// Clears away the bands that are no more.
    fn tidy(&mut self, umpire: &mut Umpire) {
        if self.encounter.is_some() {
            return;
        }
        self.bands.iter_mut().for_each(|band| band.squads.retain(|squad| squad.men > 0));
        for band in self.bands.extract_if(.., |band| band.squads.is_empty()) {
            umpire.tell(Topic::Surrender, format!("Nothing is left of {}.", band.name)).notable();
        }
        if self.men(REBELS) == 0 {
            let text = format!("No rebels remain. {} keeps the throne.", umpire.board.name(KING));
            self.end(umpire, KING, false, text);
        }
    }
}

impl System for War {
    const SCHEMA: &'static Schema = &setup::SCHEMA;
    type Tables = Tables;
    type Ground = Ground;
    type Action = Action;

    fn survey(map: &Map) -> Ground {
        Ground::of(map)
    }

    fn draft(script: &mut Script, _: &Map) {
        setup::draft(script);
    }

    fn begin(board: &Board<Self>, plan: &Plan) -> Result<Self, Fault> {
        setup::begin(board, plan)
    }

    fn next(&self) -> Next {
        match (self.stage, self.encounter.as_ref().map(|encounter| encounter.pause)) {
            (Stage::Over(victory), _) => Next::Over(victory),
            (_, Some(Pause::Opening)) => Next::Battle,
            (_, Some(Pause::Card)) | (Stage::Dusk, None) => Next::Step,
            (_, Some(Pause::Advance(side) | Pause::Morale(side))) => Next::Choice(side),
            (Stage::Dawn, None) => Next::Turn,
            (Stage::Placing(side) | Stage::Marching(side), None) => Next::Choice(side),
        }
    }

    fn step(&mut self, umpire: &mut Umpire) {
        match self.stage {
            _ if self.encounter.is_some() => self.draw_a_card(umpire),
            Stage::Dawn => self.dawn(umpire),
            _ if self.turn >= self.last_turn => {
                let text =
                    format!("The rising has run out of time. {} keeps the throne.", umpire.board.name(KING));
                self.end(umpire, KING, true, text);
            }
            _ => (self.turn, self.stage) = (self.turn + 1, Stage::Dawn),
        }
        self.tidy(umpire);
    }

    fn act(&mut self, umpire: &mut Umpire, side: Side, action: &Action) -> Result<(), String> {
        if !self.seen_by(side).allowed(&umpire.board, side).contains(action) {
            return Err("the rules do not allow that now".into());
        }
        self.carry_out(umpire, side, *action);
        self.tidy(umpire);
        Ok(())
    }

    fn engagement(&self, board: &Board<Self>) -> Option<Engagement> {
        Some(report::engagement(self, board, self.encounter.as_ref()?))
    }

    fn settle(&mut self, umpire: &mut Umpire, result: Option<&[u32]>) -> Result<(), String> {
        match result {
            Some(values) => self.take_from_the_table(umpire, values)?,
            None => self.encounter.iter_mut().for_each(|encounter| encounter.pause = Pause::Card),
        }
        self.tidy(umpire);
        Ok(())
    }

    #[cfg(test)]
    fn check(&self, board: &Board<Self>) -> Result<(), String> {
        let is_settled = self.encounter.is_none();
        let is_unsound = |squad: &Squad| squad.men > board.tables.unit_size || (is_settled && squad.men == 0);
        let meets =
            |band: &Band| band.hex.is_some() && self.bands_of(band.side.other()).any(|it| it.hex == band.hex);
        let fault = |band: &Band| match () {
            () if band.squads.iter().any(is_unsound) => Some("has a unit of an impossible size"),
            () if band.hex.is_some_and(|hex| !board.ground.is_land(hex)) => Some("is not on land"),
            () if is_settled && meets(band) => Some("shares a hex with the enemy"),
            () => None,
        };
        self.bands.iter().find_map(|band| Some(format!("{} {}", band.name, fault(band)?))).map_or(Ok(()), Err)
    }

    fn seen_by(&self, side: Side) -> Self {
        let mut seen = self.clone();
        if !matches!(self.stage, Stage::Over(_)) {
            seen.bands.retain(|band| band.side == side || !band.is_hidden);
            seen.next_band[side.other()] = 0;
            seen.lot[side.other()] = 0;
        }
        seen
    }

    fn question(&self, board: &Board<Self>, side: Side) -> Question<Action> {
        self.ask(board, side)
    }

    fn advice(&self, board: &Board<Self>, side: Side) -> Action {
        computer::choose(self, board, side)
    }

    fn date(&self) -> Date {
        Date { label: format!("Turn {}", self.turn).into(), year: None, season: None }
    }

    fn picture(&self, board: &Board<Self>) -> Picture {
        report::picture(self, board)
    }

    fn standing(&self, board: &Board<Self>, side: Side) -> String {
        let capital = board.map.name_of(board.sides[KING].capital);
        let aim = if side == KING { "Hold" } else { "Take" };
        let until = if side == KING { "through" } else { "by" };
        format!("{aim} {capital} {until} turn {}. You have {} men", self.last_turn, self.men(side))
    }

    fn accounts(&self, board: &Board<Self>) -> Document {
        report::accounts(self, board)
    }
}
