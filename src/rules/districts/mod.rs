//! The Districts rule book, after "For God, Queen and Country": monthly turns of seven steps.

mod activity;
mod aftermath;
mod alignment;
mod army;
mod battle;
mod computer;
mod condition;
mod conquest;
mod depots;
mod district;
mod incidents;
mod odds;
mod offers;
mod operations;
mod orders;
mod recruiting;
mod report;
mod scots;
mod sea;
mod setup;
mod shortfall;
mod sieges;
mod supply;
pub mod tables;
mod tabletop;
#[cfg(test)]
mod tests;
mod unit;
mod victory;
mod weather;

use serde::{Deserialize, Serialize};

use self::activity::Activity;
use self::army::ArmyId;
pub use self::army::{Army, ArmyPosture};
use self::battle::PendingBattle;
use self::depots::Depot;
use self::district::{District, DistrictId, Region, RegionId};
pub use self::orders::Action;
use self::recruiting::LevyBeingBought;
use self::sea::TroopConvoy;
use self::tables::{Tables, Weather};
pub use self::unit::CombatArm;
use crate::map::Map;
use crate::paper::PrintableDocument;
use crate::rules::contest::{
    Board, Engagement, Month, NextRulesStep, Question, ResolvedScenario, RuleBookSchema, ScenarioFault, Side,
    TurnDate, TwoSidedRules, TwoSidedScenario, Victory, WarOnMap,
};

pub const QUEEN: Side = Side::First;
pub const PRINCE: Side = Side::Second;

/// The board, the dice and the journal that the rules work with.
type Context = crate::rules::contest::RulesContext<War>;

/// What a die is rolled for. Each purpose's number keys its dice, so saved campaigns depend on this order.
#[derive(Clone, Copy)]
enum RollPurpose {
    Start,
    Weather,
    Alignment,
    RecruitingMonth,
    Condition,
    Incident,
    IncidentKind,
    IncidentSize,
    Activity,
    Extent,
    Chosen,
    Defence,
    Scots,
    Subjugation,
    GarrisonLoss,
    Siege,
    SiegeLength,
    SiegeLoss,
    Battle,
    Loss,
    Broken,
    Standard,
    Fate,
    Fleet,
}

impl From<RollPurpose> for u16 {
    fn from(roll: RollPurpose) -> Self {
        roll as Self
    }
}

/// The part of the monthly turn that is to be played next.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum TurnStage {
    Weather,
    Alignment,
    Recruits,
    Recruiting(Side),
    Status,
    /// This side is choosing how to make up what its districts have not given its armies.
    Feeding(Side),
    Condition,
    Activity,
    Scots,
    Landing,
    Operations {
        side: Side,
        is_first: bool,
    },
    Reckoning,
    Over(Victory),
}

/// What one side has besides its armies and districts: its score, fleet, spare supply and plans.
#[derive(Clone, Serialize, Deserialize)]
pub struct SideState {
    pub activity: Activity,
    /// The posture given to any army that is formed during the season.
    newcomers: ArmyPosture,
    pub victory_points: u32,
    /// This month's supply points from the districts with a line home that no army needed.
    pub surplus: u32,
    /// The arm that takes the losses first when an army is short of supply.
    #[serde(rename = "sheds")]
    pub starves_first: CombatArm,
    /// Whether the side chooses how each shortfall of supply is made up.
    #[serde(default)]
    pub is_asked_about_supply: bool,
    pub ships: u32,
    /// Whether the fleet has sought battle this month.
    has_sailed: bool,
    recruits_in: Option<Month>,
    levy: Option<LevyBeingBought>,
}

/// The whole state of a campaign under the Districts rule book.
#[derive(Clone, Serialize, Deserialize)]
pub struct War {
    month: Month,
    /// `None` if the scenario leaves the starting month to a die, and that die is not yet rolled.
    first_month: Option<Month>,
    last_month: Month,
    stage: TurnStage,
    /// Battles that must be fought, in order, before the turn goes on.
    clashes: Vec<PendingBattle>,
    regions: Vec<Region>,
    districts: Vec<District>,
    /// The armies on the map, sorted by id.
    pub armies: Vec<Army>,
    /// The number in the last `ArmyId` that was given out.
    next_army: u32,
    depots: Vec<Depot>,
    pub causes: [SideState; 2],
    convoys: Vec<TroopConvoy>,
    sea_weather: Weather,
}

impl War {
    /// Follows up whatever a step, an order or a battle has done to the armies.
    fn take_stock(&mut self, context: &mut Context) {
        self.remove_destroyed_armies(context);
        if self.clashes.is_empty() && !self.is_over() {
            self.man_the_sieges(context);
            self.seize_abandoned_depots(context);
        }
    }

    pub fn is_first_month(&self) -> bool {
        self.first_month == Some(self.month)
    }
}

impl TwoSidedRules for War {
    const SCHEMA: &'static RuleBookSchema = &setup::SCHEMA;
    type Tables = Tables;
    type Ground = ();
    type Action = Action;

    fn survey(_: &Map) {}

    fn draft(script: &mut TwoSidedScenario, map: &Map) {
        setup::draft(script, map);
    }

    fn begin(board: &Board<Self>, plan: &ResolvedScenario) -> Result<Self, ScenarioFault> {
        setup::begin(board, plan)
    }

    fn next(&self) -> NextRulesStep {
        match self.stage {
            TurnStage::Over(victory) => NextRulesStep::Over(victory),
            _ if !self.clashes.is_empty() => NextRulesStep::Battle,
            TurnStage::Weather => NextRulesStep::Turn,
            TurnStage::Recruiting(side) | TurnStage::Feeding(side) | TurnStage::Operations { side, .. } => {
                NextRulesStep::Choice(side)
            }
            _ => NextRulesStep::Step,
        }
    }

    fn step(&mut self, context: &mut Context) {
        // The stage is advanced first, since a step may change it again, as when the war ends.
        let (next_stage, step): (_, fn(&mut Self, &mut Context)) = match self.stage {
            TurnStage::Weather => (TurnStage::Alignment, Self::open_the_month),
            TurnStage::Alignment => (TurnStage::Recruits, Self::court_wavering_regions),
            TurnStage::Recruits => (TurnStage::Status, Self::call_for_recruits),
            TurnStage::Status => (TurnStage::Condition, Self::feed_both_sides),
            TurnStage::Condition => (TurnStage::Activity, Self::check_army_status),
            TurnStage::Activity => (TurnStage::Scots, Self::set_the_activity),
            TurnStage::Scots => (TurnStage::Landing, Self::court_the_scots),
            TurnStage::Landing => {
                (TurnStage::Operations { side: self.first_to_move(), is_first: true }, Self::bring_in_convoys)
            }
            _ => (TurnStage::Reckoning, Self::close_the_month),
        };
        self.stage = next_stage;
        step(self, context);
        self.take_stock(context);
    }

    fn act(&mut self, context: &mut Context, side: Side, action: &Action) -> Result<(), String> {
        if !self.allowed(&context.board, side).contains(action) {
            return Err("the rules do not allow that now".into());
        }
        self.carry_out(context, side, *action);
        self.take_stock(context);
        Ok(())
    }

    fn engagement(&self, board: &Board<Self>) -> Option<Engagement> {
        Some(self.table_briefing(board, *self.clashes.first()?))
    }

    fn settle(&mut self, context: &mut Context, result: Option<&[u32]>) -> Result<(), String> {
        self.fight(context, result)?;
        self.take_stock(context);
        Ok(())
    }

    #[cfg(test)]
    fn check(&self, board: &Board<Self>) -> Result<(), String> {
        let has_met = |army: &Army| army.side.is_some_and(|side| self.has_enemy_in(army.district, side));
        let is_settled = self.clashes.is_empty() && !self.is_over();
        let is_unsound = |army: &&Army| {
            army.units.is_empty()
                || army.units.iter().any(|unit| unit.left == 0 || unit.left > unit.value)
                || army.condition > 6
        };
        if self.districts.len() != board.provinces.seats.len() {
            Err("its districts are not the map's".into())
        } else if !self.armies.is_sorted_by_key(|army| army.id) {
            Err("its armies are not in the order of their ids".into())
        } else if let Some(army) = self.armies.iter().find(is_unsound) {
            Err(format!("{} has an impossible strength or condition", army.name))
        } else if let Some(army) = self.armies.iter().find(|army| is_settled && has_met(army)) {
            Err(format!("{} shares a district with the enemy", army.name))
        } else if let Some(army) = self.armies.iter().find(|army| is_settled && army.besieging > army.foot())
        {
            Err(format!("{} has more foot at sieges than it has", army.name))
        } else {
            Ok(())
        }
    }

    fn question(&self, board: &Board<Self>, side: Side) -> Question<Action> {
        self.ask(board, side)
    }

    fn advice(&self, board: &Board<Self>, side: Side) -> Action {
        computer::choose(self, board, side)
    }

    fn date(&self) -> TurnDate {
        self.month.date()
    }

    fn picture(&self, board: &Board<Self>) -> WarOnMap {
        report::picture(self, board)
    }

    fn standing(&self, _: &Board<Self>, side: Side) -> String {
        let [ours, theirs] = [side, side.other()].map(|side| self.causes[side].victory_points);
        format!("Victory points: {ours} to {theirs}. The war ends after {}", self.last_month)
    }

    fn accounts(&self, board: &Board<Self>) -> PrintableDocument {
        report::accounts(self, board)
    }
}
