//! A Napoleonic campaign in daily turns, in which a commander knows only what couriers have brought.

mod actions;
mod battle;
mod calendar;
mod camp;
mod computer;
mod correspondence;
mod drafts;
mod fleet_orders;
mod intelligence;
mod lines;
mod marching;
mod mind;
mod navy;
mod network;
pub mod pieces;
mod politics;
mod post;
mod question;
mod recruiting;
mod report;
mod retreat;
mod routes;
mod sea_fights;
mod setup;
mod siege;
mod staffwork;
mod subordinates;
pub mod tables;
mod tabletop;
#[cfg(test)]
mod tests;
mod treaty;
mod typed;
mod vetting;
mod wing;

use serde::{Deserialize, Serialize};

pub use self::actions::{Action, Levy};
pub use self::mind::Letter;
pub use self::navy::{Berth, Course, Rate};
use self::network::Network;
use self::pieces::Unit;
pub use self::politics::Standing;
pub use self::post::Relay;
use self::tables::Tables;
pub use self::treaty::Terms;
use self::wing::Wing;
use super::contest::{
    Board, Date, Engagement, Fault, Next, Picture, Plan, Question, Schema, Script, Side, System, Victory,
};
use crate::chart::Highway;
use crate::map::{Hex, Map};
use crate::paper::Document;

pub const FRENCH: Side = Side::First;
pub const ALLIES: Side = Side::Second;

/// By its place among the map's places.
pub type Town = usize;
type Umpire = super::contest::Umpire<War>;

/// Saved campaigns depend on this order.
#[derive(Clone, Copy)]
enum Roll {
    Weather,
    Mud,
    Fatigue,
    Attrition,
    Forage,
    Wagons,
    Rest,
    Works,
    Report,
    Estimate,
    Lot,
    Spy,
    Guns,
    Loss,
    Luck,
    Pursuit,
    Brigades,
    Siege,
    Assault,
    Capitulation,
    Forwarding,
    Assembly,
    Passage,
    Sighting,
    Defeat,
    Wreck,
}

impl From<Roll> for u16 {
    fn from(roll: Roll) -> Self {
        roll as Self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Stage {
    Dawn,
    /// That wing's.
    Orders(usize),
    Couriers,
    Fleets,
    Marches,
    Evening,
    Over(Victory),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct War {
    /// The year, month and day of day 0, on which the armies are raised.
    start: (i16, i8, i8),
    pub day: u32,
    last_day: u32,
    stage: Stage,
    /// Per cent, for each side's troops in this era.
    strengths: [u32; 2],
    pub wings: Vec<Wing>,
    pub states: Vec<politics::State>,
    pub towns: Vec<politics::Place>,
    pub seas: Vec<navy::Sea>,
    pub treaty: Option<treaty::Proposal>,
    /// In a commander's view, each as it was last heard of.
    pub units: Vec<Unit>,
    pub couriers: Vec<post::Courier>,
    drafts: Vec<drafts::Draft>,
    pub squadrons: Vec<navy::Squadron>,
    /// Fought before anything else is done.
    battles: Vec<battle::Battle>,
    /// The roads that have been marched today, once for each division.
    traffic: Vec<(Town, Town)>,
    /// The men of each side in each town yesterday, which is what rumours tell of.
    yesterday: Vec<[u32; 2]>,
    /// The wing at whose headquarters each side's player is.
    desks: [usize; 2],
    /// Whose view this is. `None` is the truth.
    pub eyes: Option<usize>,
}

impl Board<War> {
    /// A map lists its fortresses before its other places.
    pub fn is_fortress(&self, town: Town) -> bool {
        town < self.map.fortresses.len()
    }
}

fn name(board: &Board<War>, town: Town) -> &str {
    &board.ground.names[town]
}

fn hex(board: &Board<War>, town: Town) -> Hex {
    board.provinces.seats[town]
}

/// A roll of a D100 for something that has that chance in a hundred.
fn happens(umpire: &mut Umpire, per_cent: u32, roll: Roll, side: Side, town: Town) -> bool {
    let place = hex(&umpire.board, town);
    umpire.roll(100, roll, side, place) <= per_cent
}

/// From the first of the pair to the second.
fn between(umpire: &mut Umpire, (least, most): (u32, u32), roll: Roll, side: Side) -> u32 {
    least + umpire.die(most - least + 1, roll, side) - 1
}

impl War {
    /// The wing whose view this is.
    pub fn wing(&self) -> &Wing {
        &self.wings[self.eyes.unwrap_or(0)]
    }

    fn is_asked(&self, wing: usize) -> bool {
        self.wings[wing].is_played && self.wings[wing].waits_until <= self.day
    }

    /// The wing after `last` gives its orders, or else the day goes on.
    fn call_the_next_wing(&mut self, last: Option<usize>) {
        let next =
            (last.map_or(0, |wing| wing + 1)..self.wings.len()).find(|&wing| !self.wings[wing].is_dissolved);
        self.stage = next.map_or(Stage::Couriers, Stage::Orders);
        if let Some(wing) = next.filter(|&wing| self.is_asked(wing)) {
            self.desks[self.wings[wing].side] = wing;
        }
    }

    fn let_the_computer_command(&mut self, umpire: &mut Umpire, wing: usize) {
        while self.stage == Stage::Orders(wing) {
            let action = computer::choose(&self.view_of(wing), &umpire.board);
            let done = self.order(umpire, wing, &action);
            debug_assert_eq!(done, Ok(()), "{action:?}");
            done.unwrap_or_else(|_| self.call_the_next_wing(Some(wing)));
        }
    }

    fn end_the_day(&mut self, umpire: &mut Umpire) {
        self.press_sieges(umpire);
        self.make_camp(umpire);
        self.move_drafts(umpire);
        self.bury(umpire);
        self.settle_control(umpire);
        self.gather_intelligence(umpire);
        self.stage = Stage::Dawn;
        self.weigh_the_treaty(umpire);
        self.day += u32::from(self.stage == Stage::Dawn);
        self.desks = Side::BOTH.map(|side| self.first_wing(side));
        (0..self.wings.len()).for_each(|wing| self.take_stock(&umpire.board, wing));
    }

    pub fn first_wing(&self, side: Side) -> usize {
        self.wings.iter().position(|wing| wing.side == side).unwrap_or_default()
    }
}

impl System for War {
    const SCHEMA: &'static Schema = &setup::SCHEMA;
    type Tables = Tables;
    type Ground = Network;
    type Action = Action;

    fn survey(map: &Map) -> Network {
        Network::of(map)
    }

    fn highways(network: &Network) -> &[Highway] {
        &network.highways
    }

    fn draft(script: &mut Script, map: &Map) {
        setup::draft(script, map);
    }

    fn begin(board: &Board<Self>, plan: &Plan) -> Result<Self, Fault> {
        setup::begin(board, plan)
    }

    fn next(&self) -> Next {
        match self.stage {
            Stage::Over(victory) => Next::Over(victory),
            _ if !self.battles.is_empty() => Next::Battle,
            Stage::Dawn => Next::Turn,
            Stage::Orders(wing) if self.is_asked(wing) => Next::Choice(self.wings[wing].side),
            _ => Next::Step,
        }
    }

    fn step(&mut self, umpire: &mut Umpire) {
        match self.stage {
            Stage::Dawn => {
                self.roll_the_weather(umpire);
                (0..self.wings.len()).for_each(|wing| self.keep_the_lines(&umpire.board, wing));
                self.call_the_next_wing(None);
            }
            Stage::Orders(wing) if self.wings[wing].is_played => self.call_the_next_wing(Some(wing)),
            Stage::Orders(wing) => self.let_the_computer_command(umpire, wing),
            Stage::Couriers => {
                self.ride(umpire);
                self.stage = Stage::Fleets;
            }
            Stage::Fleets => {
                self.traffic.clear();
                self.units.iter_mut().for_each(|unit| (unit.has_moved, unit.has_landed) = (false, false));
                self.sail(umpire);
                self.stage = Stage::Marches;
            }
            Stage::Marches => {
                self.march(umpire);
                self.find_battles(umpire);
                self.stage = Stage::Evening;
            }
            Stage::Evening | Stage::Over(_) => self.end_the_day(umpire),
        }
    }

    fn act(&mut self, umpire: &mut Umpire, side: Side, action: &Action) -> Result<(), String> {
        self.order(umpire, self.desks[side], action)
    }

    fn engagement(&self, board: &Board<Self>) -> Option<Engagement> {
        Some(self.for_the_table(board, self.battles.first()?))
    }

    fn settle(&mut self, umpire: &mut Umpire, result: Option<&[u32]>) -> Result<(), String> {
        self.fight(umpire, result)
    }

    #[cfg(test)]
    fn check(&self, board: &Board<Self>) -> Result<(), String> {
        tests::check(self, board)
    }

    fn seen_by(&self, side: Side) -> Self {
        self.view_of(self.eyes.unwrap_or(self.desks[side]))
    }

    fn question(&self, board: &Board<Self>, _: Side) -> Question<Action> {
        question::question(self, board)
    }

    fn advice(&self, board: &Board<Self>, _: Side) -> Action {
        computer::choose(self, board)
    }

    fn parse(&self, board: &Board<Self>, _: Side, typed: &str) -> Result<Action, String> {
        typed::parse(self, board, typed)
    }

    fn date(&self) -> Date {
        self.date_of(self.day)
    }

    fn picture(&self, board: &Board<Self>) -> Picture {
        report::picture(self, board)
    }

    fn standing(&self, _: &Board<Self>, side: Side) -> String {
        let [ours, theirs] = [side, side.other()].map(|side| self.political_points_of(side));
        let peace = self.treaty.as_ref().map_or(self.last_day, |it| it.deadline.min(self.last_day));
        format!("Political points: {ours} to {theirs}. Peace by {}", self.day_name(peace)).replace('-', "−")
    }

    fn accounts(&self, board: &Board<Self>) -> Document {
        report::accounts(self, board)
    }
}
