//! A Napoleonic campaign in daily turns, in which a commander knows only what couriers have brought.

mod accounts;
mod actions;
mod attrition;
mod battle;
mod calendar;
mod camp;
mod casualties;
mod computer;
mod contact;
mod control;
mod correspondence;
mod day;
mod delivery;
mod depots;
mod dice;
mod fleet_orders;
mod garrisons;
mod ids;
mod knowledge;
mod letters;
mod lines;
mod marching;
mod navy;
mod network;
mod opening;
mod orders;
mod picture;
mod politics;
mod post;
mod question;
mod recruiting;
mod reinforcements;
mod reports;
mod retreat;
mod routes;
mod rumours;
mod sailing;
mod schema;
mod sea_fights;
mod seats;
mod setup;
mod siege;
mod spies;
mod staffwork;
mod steering;
mod strength;
mod subordinates;
mod tables;
mod tabletop;
#[cfg(test)]
mod tests;
mod treaty;
mod typed;
mod units;
mod vetting;
mod view;
mod weather;
mod wing;

use serde::{Deserialize, Serialize};

pub use self::actions::{Action, AlliedTroopsRequest};
use self::battle::PendingBattle;
use self::ids::SeaId;
pub use self::ids::{GeneralId, StateId, TownId, UnitId, WingId};
pub use self::letters::InboxLetter;
use self::navy::Sea;
pub use self::navy::{NavalSquadron, SailingOrder, SquadronKind, SquadronLocation};
use self::network::RoadNetwork;
pub use self::orders::{BarredRoad, GarrisonDroppingOrder, MarchOrder, PiquetOrder};
pub use self::politics::StatePoliticalStatus;
use self::politics::{CountryOrProvince, TownStatus};
use self::post::Courier;
pub use self::post::OrderRelayInstructions;
use self::reinforcements::ReinforcementParty;
use self::tables::Tables;
use self::treaty::TreatyProposal;
pub use self::treaty::TreatyTerms;
pub use self::units::{TrainKind, TroopArm, TroopQuality, Unit};
use self::wing::IndependentWing;
use crate::campaign::Seat;
use crate::chart::TownToTownRoad;
use crate::map::{Hex, Map};
use crate::paper::PrintableDocument;
use crate::rules::contest::{
    Board, Engagement, NextRulesStep, Question, ResolvedScenario, RuleBookSchema, ScenarioFault, Side,
    TurnDate, TwoSidedRules, TwoSidedScenario, Victory, WarOnMap, WingSeat,
};

pub const FRENCH: Side = Side::First;
pub const ALLIES: Side = Side::Second;

/// The board, the dice and the journal that the rules play with.
type Context = super::contest::RulesContext<War>;

/// The part of the day that is played next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum DayStage {
    Dawn,
    /// The commanders write their orders, all at once. This is the first wing that has not finished.
    Orders(WingId),
    Couriers,
    Fleets,
    Marches,
    Evening,
    Over(Victory),
}

impl DayStage {
    /// Roughly when it happens, which puts the reports of one day in order.
    fn hour(self) -> u8 {
        match self {
            Self::Dawn | Self::Orders(_) => 0,
            Self::Couriers => 8,
            Self::Fleets | Self::Marches => 12,
            Self::Evening | Self::Over(_) => 18,
        }
    }
}

/// The whole state of a Couriers campaign: either the truth, or one wing commander's view of it.
#[derive(Clone, Serialize, Deserialize)]
pub struct War {
    /// The year, month and day of the month of the campaign's day 0, on which the armies are raised.
    start: (i16, i8, i8),
    pub day: u32,
    last_day: u32,
    stage: DayStage,
    /// The fighting strength of each side's troops in this era, as a percentage of the standard.
    strengths: [u32; 2],
    pub wings: Vec<IndependentWing>,
    pub states: Vec<CountryOrProvince>,
    pub towns: Vec<TownStatus>,
    pub seas: Vec<Sea>,
    pub treaty: Option<TreatyProposal>,
    /// Every unit. In a commander's view, only friendly units, each as it was last reported.
    pub units: Vec<Unit>,
    pub couriers: Vec<Courier>,
    drafts: Vec<ReinforcementParty>,
    pub squadrons: Vec<NavalSquadron>,
    /// Battles that are waiting, all of which are fought before play goes on.
    battles: Vec<PendingBattle>,
    /// The roads that have been marched today, once for each unit that used the road.
    traffic: Vec<(TownId, TownId)>,
    /// Each side's men in each town yesterday, indexed by `TownId`. Rumours are made from these figures.
    yesterday: Vec<[u32; 2]>,
    /// The wing whose commander's view this is, or `None` for the true state of the war.
    pub eyes: Option<WingId>,
}

impl Board<War> {
    /// Fortresses have the lowest ids, since a map lists them before its other places.
    pub fn is_fortress(&self, town: TownId) -> bool {
        town.0 < self.map.fortresses.len()
    }

    pub fn fortress_towns(&self) -> impl Iterator<Item = TownId> + use<> {
        TownId::all(self.map.fortresses.len())
    }

    /// The town whose surrounding country includes the hex.
    pub fn town_at(&self, hex: Hex) -> Option<TownId> {
        self.provinces.at(hex).map(TownId)
    }

    /// The hexes of the roads that lead from one town through the others, each of which is next to the last.
    pub fn hexes_along(&self, from: TownId, towns: &[TownId]) -> Vec<Hex> {
        let mut hexes = vec![town_hex(self, from)];
        for (&from, &to) in [from].iter().chain(towns).zip(towns) {
            let road = &self.ground.highway(from, to).through;
            if road[0] == town_hex(self, from) {
                hexes.extend(road.iter().skip(1));
            } else {
                hexes.extend(road.iter().rev().skip(1));
            }
        }
        hexes
    }
}

fn town_name(board: &Board<War>, town: TownId) -> &str {
    &board.ground.names[town]
}

fn town_hex(board: &Board<War>, town: TownId) -> Hex {
    board.provinces.seats[town]
}

impl War {
    /// The wing whose commander has this view. Panics on the true state of the war, which is nobody's view.
    pub fn own_wing_id(&self) -> WingId {
        self.eyes.expect("only a commander's view has a wing of its own")
    }

    /// The wing whose commander has this view.
    pub fn wing(&self) -> &IndependentWing {
        &self.wings[self.own_wing_id()]
    }

    pub fn town_ids(&self) -> impl DoubleEndedIterator<Item = TownId> + use<> {
        TownId::all(self.towns.len())
    }

    pub fn state_ids(&self) -> impl DoubleEndedIterator<Item = StateId> + use<> {
        StateId::all(self.states.len())
    }

    pub fn wing_ids(&self) -> impl DoubleEndedIterator<Item = WingId> + use<> {
        WingId::all(self.wings.len())
    }

    pub fn sea_ids(&self) -> impl DoubleEndedIterator<Item = SeaId> + use<> {
        SeaId::all(self.seas.len())
    }

    /// The side's senior wing, which its chief commands.
    pub fn first_wing(&self, side: Side) -> WingId {
        self.wing_ids().find(|&wing| self.wings[wing].side == side).expect("each side begins with a wing")
    }
}

impl TwoSidedRules for War {
    const SCHEMA: &'static RuleBookSchema = &schema::SCHEMA;
    type Tables = Tables;
    type Ground = RoadNetwork;
    type Action = Action;

    fn survey(map: &Map) -> RoadNetwork {
        RoadNetwork::of(map)
    }

    fn highways(network: &RoadNetwork) -> &[TownToTownRoad] {
        &network.highways
    }

    fn draft(script: &mut TwoSidedScenario, map: &Map) {
        schema::draft(script, map);
    }

    fn begin(board: &Board<Self>, plan: &ResolvedScenario) -> Result<Self, ScenarioFault> {
        setup::begin(board, plan)
    }

    fn next(&self) -> NextRulesStep {
        match self.stage {
            DayStage::Over(victory) => NextRulesStep::Over(victory),
            _ if !self.battles.is_empty() => NextRulesStep::Battle,
            DayStage::Dawn => NextRulesStep::Turn,
            DayStage::Orders(wing) if self.is_asked(wing) => NextRulesStep::Choice(self.wings[wing].side),
            _ => NextRulesStep::Step,
        }
    }

    fn step(&mut self, context: &mut Context) {
        match self.stage {
            DayStage::Dawn => self.begin_the_day(context),
            DayStage::Orders(wing) if self.wings[wing].is_played => self.close_the_orders(wing),
            DayStage::Orders(wing) => self.let_the_computer_command(context, wing),
            DayStage::Couriers => {
                self.move_couriers(context);
                self.stage = DayStage::Fleets;
            }
            DayStage::Fleets => {
                self.traffic.clear();
                for unit in &mut self.units {
                    unit.has_moved = false;
                    unit.has_landed = false;
                }
                self.sail(context);
                self.stage = DayStage::Marches;
            }
            DayStage::Marches => {
                self.march(context);
                self.stage = DayStage::Evening;
                self.find_battles(context);
            }
            DayStage::Evening | DayStage::Over(_) => self.end_the_day(context),
        }
    }

    fn act(&mut self, context: &mut Context, side: Side, action: &Action) -> Result<(), String> {
        self.act_from(context, side.seat(), action)
    }

    fn engagement(&self, board: &Board<Self>) -> Option<Engagement> {
        Some(self.for_the_table(board, self.battles.first()?))
    }

    fn settle(&mut self, context: &mut Context, result: Option<&[u32]>) -> Result<(), String> {
        self.fight(context, result)
    }

    #[cfg(test)]
    fn check(&self, board: &Board<Self>) -> Result<(), String> {
        tests::check(self, board)
    }

    fn seen_by(&self, side: Side) -> Self {
        self.seen_from(side.seat())
    }

    fn question(&self, board: &Board<Self>, _: Side) -> Question<Action> {
        question::question(self, board)
    }

    fn caution(&self, _: &Question<Action>) -> Option<String> {
        let free = self.wing().free;
        let pool = self.wing().pool;
        (self.day == 0 && free * 3 > pool).then(|| {
            format!("{free} points are unspent, and after today a depot raises few divisions a day.")
        })
    }

    fn advice(&self, board: &Board<Self>, _: Side) -> Action {
        computer::choose(self, board)
    }

    fn parse(&self, board: &Board<Self>, _: Side, typed: &str) -> Result<Action, String> {
        typed::parse(self, board, typed)
    }

    fn date(&self) -> TurnDate {
        self.date_of(self.day)
    }

    fn picture(&self, board: &Board<Self>) -> WarOnMap {
        picture::picture(self, board)
    }

    fn standing(&self, _: &Board<Self>, side: Side) -> String {
        let [ours, theirs] = [side, side.other()].map(|side| self.political_points_of(side));
        let peace = self.treaty.as_ref().map_or(self.last_day, |it| it.deadline.min(self.last_day));
        format!("Political points: {ours} to {theirs}. Peace by {}", self.day_name(peace)).replace('-', "−")
    }

    fn accounts(&self, board: &Board<Self>) -> PrintableDocument {
        accounts::accounts(self, board)
    }

    fn wing_seats(&self, side: Side) -> Vec<WingSeat> {
        self.seats_of_wings(side)
    }

    fn set_wing_seat(&mut self, seat: Seat, is_taken: bool) {
        self.seat_a_player(self.principal_wing(seat), is_taken);
    }

    fn choosing_seats(&self) -> Vec<Seat> {
        let mut seats = Vec::new();
        for seat in self.wing_ids().filter(|&wing| self.is_asked(wing)).map(|wing| self.seat_of(wing)) {
            if !seats.contains(&seat) {
                seats.push(seat);
            }
        }
        seats
    }

    fn seats_in_the_battle(&self) -> Vec<Seat> {
        self.seats_offered_the_battle()
    }

    fn seen_from(&self, seat: Seat) -> Self {
        self.view_of(self.wing_in_hand(seat))
    }

    fn act_from(&mut self, context: &mut Context, seat: Seat, action: &Action) -> Result<(), String> {
        self.order(context, self.wing_in_hand(seat), action)
    }
}
