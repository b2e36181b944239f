//! "For God, Queen and Country": monthly turns in seven steps, over districts.

mod activity;
mod army;
mod battle;
mod computer;
mod conquest;
mod incidents;
mod operations;
mod orders;
mod politics;
mod recruiting;
mod report;
mod sea;
mod setup;
mod supply;
pub mod tables;
mod tabletop;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::army::Unit;
pub use self::army::{Arm, Army, Posture};
pub use self::orders::Action;
use self::tables::{Tables, Weather};
use super::contest::{
    Board, Date, Engagement, Fault, Month, Next, Picture, Plan, Question, Schema, Script, Side, System,
    Topic, Victory,
};
use crate::files::words::{self, Name};
use crate::map::{Hex, Map};
use crate::paper::Document;

pub const QUEEN: Side = Side::First;
pub const PRINCE: Side = Side::Second;

type Umpire = super::contest::Umpire<War>;

/// Saved campaigns depend on this order.
#[derive(Clone, Copy)]
enum Roll {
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

impl From<Roll> for u16 {
    fn from(roll: Roll) -> Self {
        roll as Self
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Stage {
    Weather,
    Alignment,
    Recruits,
    Recruiting(Side),
    Status,
    Activity,
    Scots,
    Landing,
    Operations { side: Side, is_first: bool },
    Reckoning,
    Over(Victory),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Activity {
    Political,
    Defensive,
    Offensive,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Temper {
    Crown,
    Scots,
    Wavering,
}

#[derive(Clone, Serialize, Deserialize)]
struct Region {
    name: Name,
    temper: Temper,
    allegiance: Option<Side>,
    capital: usize,
    /// Each side's total towards winning it over.
    leaning: [u32; 2],
    has_mustered: bool,
    weather: Weather,
}

#[derive(Clone, Serialize, Deserialize)]
struct District {
    region: usize,
    holder: Option<Side>,
    garrison: Vec<Unit>,
    siege: Option<Siege>,
    /// A district scores for a side only once.
    has_scored: [bool; 2],
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Siege {
    army: u32,
    months: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Depot {
    district: usize,
    side: Side,
    points: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Cause {
    pub activity: Activity,
    /// For a force that is formed during the season.
    newcomers: Posture,
    pub victory_points: u32,
    /// This month's supply that no army needed.
    pub surplus: u32,
    /// What a hungry army gives up first.
    pub sheds: Arm,
    pub ships: u32,
    has_sailed: bool,
    recruits_in: Option<Month>,
    levy: Option<recruiting::Levy>,
}

/// Armies that have met, the attackers' side first.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Clash {
    attacker: Side,
    district: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct War {
    month: Month,
    /// `None` until a start that is left to the dice has been rolled.
    first_month: Option<Month>,
    last_month: Month,
    stage: Stage,
    /// Fought before anything else is done.
    clashes: Vec<Clash>,
    regions: Vec<Region>,
    /// As the board numbers its provinces.
    districts: Vec<District>,
    pub armies: Vec<Army>,
    next_army: u32,
    depots: Vec<Depot>,
    pub causes: [Cause; 2],
    convoys: Vec<sea::Convoy>,
    sea_weather: Weather,
}

fn name(board: &Board<War>, district: usize) -> &str {
    &board.map.fortresses[district].name
}

fn seat(board: &Board<War>, district: usize) -> Hex {
    board.provinces.seats[district]
}

impl War {
    fn region_of(&self, district: usize) -> &Region {
        &self.regions[self.districts[district].region]
    }

    fn is_capital(&self, district: usize) -> bool {
        self.region_of(district).capital == district
    }

    fn is_home(&self, district: usize, side: Side) -> bool {
        self.districts[district].holder == Some(side) && self.region_of(district).allegiance == Some(side)
    }

    fn held(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.districts.len()).filter(move |&at| self.districts[at].holder == Some(side))
    }

    fn find(&self, army: u32) -> Option<usize> {
        self.armies.iter().position(|it| it.id == army)
    }

    /// By their places in the list.
    fn armies_of(&self, side: Side) -> Vec<usize> {
        (0..self.armies.len()).filter(|&at| self.armies[at].side == Some(side)).collect()
    }

    /// Neutral Scots defend themselves against anyone.
    fn enemies_in(&self, district: usize, side: Side) -> impl Iterator<Item = &Army> {
        self.armies.iter().filter(move |army| army.district == district && army.side != Some(side))
    }

    fn score(&mut self, umpire: &mut Umpire, side: Side, deeds: &[(u32, String)]) {
        let points: u32 = deeds.iter().map(|deed| deed.0).sum();
        if points > 0 {
            self.causes[side].victory_points += points;
            let text = format!(
                "{points} victory points to {}, making {}.",
                umpire.board.name(side),
                self.causes[side].victory_points
            );
            let deeds =
                deeds.iter().filter(|deed| deed.0 > 0).map(|(points, deed)| format!("{points} for {deed}"));
            umpire.tell(Topic::Victory, text).why(words::list(deeds) + ".");
        }
    }

    fn end(&mut self, umpire: &mut Umpire, victory: Victory, cause: String) {
        if !matches!(self.stage, Stage::Over(_)) {
            self.stage = Stage::Over(victory);
            self.clashes = Vec::new();
            let text = format!("{cause} The war is won by {}.", umpire.board.name(victory.side));
            umpire.tell(Topic::Victory, text).grave();
        }
    }

    fn reckon(&mut self, umpire: &mut Umpire) {
        self.press_sieges(umpire);
        self.bank_surpluses(umpire);
        let [queen, prince] = Side::BOTH.map(|side| self.causes[side].victory_points);
        if self.month >= self.last_month {
            let side = if prince > queen { PRINCE } else { QUEEN };
            let cause = format!(
                "The time is up, with {} victory points to {}.",
                queen.max(prince),
                queen.min(prince)
            );
            self.end(umpire, Victory { side, on_points: true }, cause);
        } else if self.stage == Stage::Reckoning {
            self.month = self.month.plus(1);
            self.stage = Stage::Weather;
        }
    }
}

impl System for War {
    const SCHEMA: &'static Schema = &setup::SCHEMA;
    type Tables = Tables;
    type Ground = ();
    type Action = Action;

    fn survey(_: &Map) {}

    fn draft(script: &mut Script, map: &Map) {
        setup::draft(script, map);
    }

    fn begin(board: &Board<Self>, plan: &Plan) -> Result<Self, Fault> {
        setup::begin(board, plan)
    }

    fn next(&self) -> Next {
        match self.stage {
            Stage::Over(victory) => Next::Over(victory),
            _ if !self.clashes.is_empty() => Next::Battle,
            Stage::Weather => Next::Turn,
            Stage::Recruiting(side) | Stage::Operations { side, .. } => Next::Choice(side),
            _ => Next::Step,
        }
    }

    fn step(&mut self, umpire: &mut Umpire) {
        let (then, step): (_, fn(&mut Self, &mut Umpire)) = match self.stage {
            Stage::Weather => (Stage::Alignment, Self::open_the_month),
            Stage::Alignment => (Stage::Recruits, Self::court_the_provinces),
            Stage::Recruits => (Stage::Status, Self::call_for_recruits),
            Stage::Status => (Stage::Activity, Self::check_the_armies),
            Stage::Activity => (Stage::Scots, Self::set_the_activity),
            Stage::Scots => (Stage::Landing, Self::court_the_scots),
            Stage::Landing => {
                (Stage::Operations { side: self.first_to_move(), is_first: true }, Self::bring_in_convoys)
            }
            _ => (Stage::Reckoning, Self::reckon),
        };
        self.stage = then;
        step(self, umpire);
        self.tidy(umpire);
    }

    fn act(&mut self, umpire: &mut Umpire, side: Side, action: &Action) -> Result<(), String> {
        if !self.allowed(&umpire.board, side).contains(action) {
            return Err("the rules do not allow that now".into());
        }
        self.carry_out(umpire, side, *action);
        self.tidy(umpire);
        Ok(())
    }

    fn engagement(&self, board: &Board<Self>) -> Option<Engagement> {
        Some(self.battle(board, *self.clashes.first()?))
    }

    fn settle(&mut self, umpire: &mut Umpire, result: Option<&[u32]>) -> Result<(), String> {
        self.fight(umpire, result)?;
        self.tidy(umpire);
        Ok(())
    }

    #[cfg(test)]
    fn check(&self, board: &Board<Self>) -> Result<(), String> {
        let has_met =
            |army: &Army| army.side.is_some_and(|side| self.enemies_in(army.district, side).next().is_some());
        let is_settled = self.clashes.is_empty() && !matches!(self.stage, Stage::Over(_));
        let is_unsound = |army: &&Army| {
            army.units.is_empty()
                || army.units.iter().any(|unit| unit.left == 0 || unit.left > unit.value)
                || army.condition > 6
        };
        if self.districts.len() != board.provinces.seats.len() {
            Err("its districts are not the map's".into())
        } else if let Some(army) = self.armies.iter().find(is_unsound) {
            Err(format!("{} has an impossible strength or condition", army.name))
        } else if let Some(army) = self.armies.iter().find(|army| is_settled && has_met(army)) {
            Err(format!("{} shares a district with the enemy", army.name))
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

    fn date(&self) -> Date {
        self.month.date()
    }

    fn picture(&self, board: &Board<Self>) -> Picture {
        report::picture(self, board)
    }

    fn standing(&self, _: &Board<Self>, side: Side) -> String {
        let [ours, theirs] = [side, side.other()].map(|side| self.causes[side].victory_points);
        format!("Victory points: {ours} to {theirs}. The war ends after {}", self.last_month)
    }

    fn accounts(&self, board: &Board<Self>) -> Document {
        report::accounts(self, board)
    }
}
