//! The English Civil War by areas: a battle each turn earns strategic points, which are spent on the map.

mod actions;
mod army;
mod battle;
mod computer;
mod events;
mod history;
mod report;
pub mod tables;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::actions::Action;
use self::army::Army;
use self::history::History;
use self::tables::{Effect, Tables};
use super::contest::{
    Board, Date, Engagement, Fault, Figure, Month, Next, Picture, Plan, Question, Role, Schema, Script,
    Seats, Side, System, Victory,
};
use crate::files::words;
use crate::map::Map;
use crate::paper::Document;

pub const ROYALISTS: Side = Side::First;
pub const PARLIAMENT: Side = Side::Second;

type Umpire = super::contest::Umpire<War>;

/// Saved campaigns depend on this order.
#[derive(Clone, Copy)]
enum Roll {
    Months,
    NewModel,
    Event,
    Target,
    Units,
    Kind,
    Officer,
    Training,
    Allocation,
    Battle,
    Siege,
}

impl From<Roll> for u16 {
    fn from(roll: Roll) -> Self {
        roll as Self
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Stage {
    Calendar,
    History,
    Events,
    /// That side chooses an area which the enemy cannot touch.
    Shelter(Side),
    Muster,
    Battle,
    Actions {
        side: Side,
        is_first: bool,
    },
    Over(Victory),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Area {
    pub holder: Option<Side>,
    pub works: u8,
}

/// What a side has, and has done, this turn.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Turn {
    /// By its row in the table.
    event: Option<usize>,
    army: Army,
    pub points: u32,
    held_at_first: Vec<usize>,
    besieged: Vec<usize>,
    claimed: Vec<usize>,
    has_fortified: bool,
    sheltered: Option<usize>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct War {
    month: Month,
    last_year: Option<i32>,
    stage: Stage,
    battles: u32,
    /// As the board numbers its provinces.
    pub areas: Vec<Area>,
    history: History,
    pub turn: [Turn; 2],
    /// Points that are put by for the next actions.
    pub gathered: [u32; 2],
}

impl War {
    pub fn held(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.areas.len()).filter(move |&area| self.areas[area].holder == Some(side))
    }

    fn effect(&self, board: &Board<Self>, side: Side) -> Option<Effect> {
        self.turn[side].event.map(|row| board.tables.events[row].effect)
    }
}

fn capital(board: &Board<War>, side: Side) -> usize {
    board.provinces.at(board.sides[side].capital).unwrap_or_default()
}

fn name(board: &Board<War>, area: usize) -> &str {
    &board.map.fortresses[area].name
}

impl System for War {
    const SCHEMA: &'static Schema = &Schema {
        name: "Areas",
        summary: "A battle each turn earns strategic points, which win the country area by area.",
        rulebook: include_str!("../../../assets/rulebook/areas.md"),
        tables: include_str!("../../../assets/rules/areas.ron"),
        stages: &["Months pass", "History", "Events", "Battle", "First to act", "Second to act"],
        turns: "turns",
        has_secrets: false,
        offers_table: true,
        seats_of_provinces: Seats::Fortresses,
        most_places: 400,
        most_hexes: 40_000,
        sides: ["Royalists", "Parliament"],
        about_regions: "Each fortress on the map is the seat of an area. An area in no region begins neutral. The capitals begin as fortresses.",
        region_roles: &[
            Role::new("Royalist", Some(ROYALISTS), "The first side holds it."),
            Role::new("Parliament", Some(PARLIAMENT), "The second side holds it."),
            Role::new("Fortified Royalist", Some(ROYALISTS), "The first side holds it, fortified."),
            Role::new("Fortified Parliament", Some(PARLIAMENT), "The second side holds it, fortified."),
        ],
        about_forces: "These rules raise new armies for each battle, so there are none to place.",
        force_roles: &[],
        unit_kinds: &[],
        most_leaders: 0,
        has_depots: false,
        has_pools_and_seas: false,
        figures: &[
            Figure::new("year", 1642, 1..=9000, "The year that it begins."),
            Figure::new("month", 8, 1..=12, "The month that it begins."),
            Figure::new("last year", 0, 0..=9000, "After it, the side with more areas wins; 0 is no end."),
        ],
    };
    type Tables = Tables;
    type Ground = ();
    type Action = Action;

    fn survey(_: &Map) {}

    fn draft(script: &mut Script, map: &Map) {
        let places = script.between_the_capitals(map, map.fortresses.iter().map(|it| it.hex));
        let share = (places.len() / 3).max(1);
        script.add_region("For the King", "Royalist", &places[..share]);
        script.add_region("For Parliament", "Parliament", &places[places.len() - share..]);
    }

    fn begin(board: &Board<Self>, plan: &Plan) -> Result<Self, Fault> {
        let area = |&seat| {
            let role = plan.region_at(seat).map(|at| plan.regions[at].role);
            Area {
                holder: role.and_then(|it| it.side),
                works: role.is_some_and(|it| it.name.starts_with("Fortified")).into(),
            }
        };
        let mut areas: Vec<_> = board.provinces.seats.iter().map(area).collect();
        let capitals = Side::BOTH.map(|side| capital(board, side));
        for side in Side::BOTH {
            if areas[capitals[side]].holder == Some(side.other()) {
                let cause = format!(
                    "{} is the capital of {}, but is given to the enemy",
                    name(board, capitals[side]),
                    board.name(side)
                );
                return Err(Fault::in_field("regions", cause));
            }
            areas[capitals[side]] = Area { holder: Some(side), works: board.tables.highest_works };
        }
        if board.provinces.distances([capitals[0]], |_| true)[capitals[1]].is_none() {
            return Err(Fault::in_field("sides", "no chain of areas joins the two capitals"));
        }
        let month = Month::new(plan.figure("year"), plan.figure("month"));
        let (turn, gathered) = Default::default();
        Ok(Self {
            month,
            last_year: Some(plan.figure("last year")).filter(|&year| year > 0),
            stage: Stage::Calendar,
            battles: 0,
            areas,
            history: History::new(month),
            turn,
            gathered,
        })
    }

    fn next(&self) -> Next {
        match self.stage {
            Stage::Calendar => Next::Turn,
            Stage::History | Stage::Events | Stage::Muster => Next::Step,
            Stage::Shelter(side) | Stage::Actions { side, .. } => Next::Choice(side),
            Stage::Battle => Next::Battle,
            Stage::Over(victory) => Next::Over(victory),
        }
    }

    fn step(&mut self, umpire: &mut Umpire) {
        match self.stage {
            Stage::Calendar => self.pass_months(umpire),
            Stage::History => {
                self.catch_up_with_history(umpire);
                self.stage = if self.battles == 0 { Stage::Muster } else { Stage::Events };
            }
            Stage::Events => self.roll_events(umpire),
            _ => self.muster(umpire),
        }
    }

    fn act(&mut self, umpire: &mut Umpire, side: Side, action: &Action) -> Result<(), String> {
        self.carry_out(umpire, side, *action)
    }

    fn engagement(&self, board: &Board<Self>) -> Option<Engagement> {
        Some(self.battle(board))
    }

    fn settle(&mut self, umpire: &mut Umpire, result: Option<&[u32]>) -> Result<(), String> {
        self.fight(umpire, result.map(|values| values[0]));
        Ok(())
    }

    #[cfg(test)]
    fn check(&self, board: &Board<Self>) -> Result<(), String> {
        let worth = |side: Side| {
            self.turn[side].army.units.iter().filter(|it| !it.is_extra).map(|it| it.points).sum::<u32>()
        };
        if self.areas.len() != board.provinces.seats.len() {
            Err("its areas are not the map's".into())
        } else if self.areas.iter().any(|area| area.works > board.tables.highest_works) {
            Err("an area is fortified past the highest level".into())
        } else if self.stage == Stage::Battle
            && Side::BOTH.iter().any(|&side| worth(side) != self.budget(board, side))
        {
            Err("an army is not worth its points".into())
        } else {
            Ok(())
        }
    }

    fn question(&self, board: &Board<Self>, side: Side) -> Question<Action> {
        self.ask(board, side)
    }

    /// An action that is not on offer is still understood, so that its refusal can say why.
    fn parse(&self, board: &Board<Self>, side: Side, typed: &str) -> Result<Action, String> {
        self.ask(board, side).find(typed).or_else(|unknown| {
            let (verb, place) = typed.split_once(' ').ok_or(unknown.clone())?;
            let verbs = [
                ("claim", Action::Claim as fn(_) -> _),
                ("neutralize", Action::Neutralize),
                ("fortify", Action::Fortify),
            ];
            let action = verbs.into_iter().find(|it| words::same(it.0, verb)).ok_or(unknown)?.1;
            Ok(action(board.map.fortress_named(place)?.index()))
        })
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

    fn standing(&self, board: &Board<Self>, side: Side) -> String {
        let count = |side| self.held(side).count();
        format!(
            "Areas: {} of {}, to {} for {}",
            count(side),
            self.areas.len(),
            count(side.other()),
            board.name(side.other())
        )
    }

    fn accounts(&self, board: &Board<Self>) -> Document {
        report::accounts(self, board)
    }
}
