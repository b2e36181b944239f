//! A whole campaign as plain data for saves, and its conversion to and from an ECS world.

use std::sync::Arc;

use bevy_ecs::world::World;
use serde::{Deserialize, Serialize};

use super::{
    BoardResource, BriefingRecipient, CountryOrdersAndRecords, CountryStates, EventJournal, ForceEntities,
    FormerAlliances, TurnCursor, WeatherByCountry, WeeklyEncounters, save_checks,
};
use crate::campaign::{CountryId, CountrySet, Dice, EventLog};
use crate::files::{Problem, Problems, SourceFile};
use crate::rules::bailey::board::{Board, FixedScenarioData, War};
use crate::rules::bailey::calendar::CampaignWeek;
use crate::rules::bailey::chronicle::WeeklyPositionHistory;
use crate::rules::bailey::decisions::PendingDecisions;
use crate::rules::bailey::events::Event;
use crate::rules::bailey::pieces::Force;
use crate::rules::bailey::scenario_events::EventSchedule;
use crate::rules::bailey::view::View;

/// A whole campaign as a save stores it: the fixed setting and the state of play.
#[derive(Serialize, Deserialize)]
pub struct SavedCampaign {
    pub(in crate::rules::bailey) setting: FixedScenarioData,
    pub(in crate::rules::bailey) play: ChangingCampaignState,
}

/// Everything that changes during a campaign, as plain data.
#[derive(Serialize, Deserialize)]
pub struct ChangingCampaignState {
    pub cursor: TurnCursor,
    pub dice: Dice,
    pub war: War,
    pub skies: WeatherByCountry,
    pub staffs: CountryStates,
    pub forces: Vec<Force>,
    pub encounters: WeeklyEncounters,
    pub desk: PendingDecisions,
    pub journal: EventLog<CampaignWeek, Event>,
    #[serde(default)]
    pub chronicle: WeeklyPositionHistory,
    #[serde(default)]
    pub briefed: BriefingRecipient,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_alliances: Vec<FormerAlliances>,
    #[serde(default)]
    pub schedule: EventSchedule,
}

impl SavedCampaign {
    pub fn of(world: &World) -> Self {
        let play = ChangingCampaignState {
            cursor: *world.resource::<TurnCursor>(),
            dice: world.resource::<Dice>().clone(),
            war: world.resource::<War>().clone(),
            skies: world.resource::<WeatherByCountry>().clone(),
            staffs: world.resource::<CountryStates>().clone(),
            forces: super::forces(world, CountrySet::ALL),
            encounters: world.resource::<WeeklyEncounters>().clone(),
            desk: world.resource::<PendingDecisions>().clone(),
            journal: world.resource::<EventJournal>().0.clone(),
            former_alliances: world.resource::<EventJournal>().1.clone(),
            schedule: world.resource::<EventSchedule>().clone(),
            chronicle: world.resource::<WeeklyPositionHistory>().clone(),
            briefed: world.resource::<BriefingRecipient>().clone(),
        };
        Self { setting: world.resource::<BoardResource>().setting.clone(), play }
    }

    /// Checks a loaded save and builds its world. `file` is used only in error messages.
    pub(in crate::rules::bailey) fn into_world(self, file: &str) -> Result<World, Problems> {
        let (map, _) = self.setting.map.build(&SourceFile::new(format!("{file} (its map)"), ""))?;
        let board = Board { setting: self.setting, map, almanac: Default::default() };
        let faults = save_checks::faults(&self.play, &board);
        if !faults.is_empty() {
            let problem =
                |(place, cause)| Problem::new(file, format!("the save is damaged: {cause}")).at(place);
            return Err(Problems(faults.into_iter().map(problem).collect()));
        }
        Ok(self.play.into_world(Arc::new(board)))
    }
}

impl ChangingCampaignState {
    /// A campaign that holds the view's forces, fortresses and accounts, and nothing else: no past, no plans and
    /// no sightings.
    pub fn known_from(view: View) -> Self {
        let staff = |country: CountryId| {
            let ledger = view.ledgers.iter().find(|(whose, _)| *whose == country);
            let last_force =
                view.forces.iter().filter(|force| force.country() == country).map(|force| force.id().1).max();
            let blank = CountryOrdersAndRecords::new(
                view.seats[country.index()],
                ledger.map(|(_, ledger)| ledger.clone()).unwrap_or_default(),
                last_force.map_or(0, |last| last.saturating_add(1)),
            );
            CountryOrdersAndRecords { is_out: view.war.is_out(country), ..blank }
        };
        Self {
            staffs: CountryStates(view.board.country_ids().map(staff).collect()),
            former_alliances: Vec::new(),
            journal: EventLog(Vec::new()),
            cursor: TurnCursor { date: view.date, step: view.step, moment: 0 },
            dice: Dice::new(0, 0),
            war: view.war,
            skies: WeatherByCountry(view.weather),
            forces: view.forces,
            encounters: Default::default(),
            desk: Default::default(),
            chronicle: Default::default(),
            schedule: Default::default(),
            briefed: Default::default(),
        }
    }

    pub fn into_world(self, board: Arc<Board>) -> World {
        let mut world = World::new();
        self.load_into(&mut world, board);
        world
    }

    /// Replaces any campaign that is in the world. Its schedules are kept, since they are slow to build.
    pub fn load_into(self, world: &mut World, board: Arc<Board>) {
        world.insert_resource(BoardResource(board));
        world.insert_resource(self.cursor);
        world.insert_resource(self.dice);
        world.insert_resource(self.war);
        world.insert_resource(self.skies);
        world.insert_resource(self.staffs);
        world.insert_resource(self.encounters);
        world.insert_resource(self.desk);
        world.insert_resource(EventJournal(self.journal, self.former_alliances));
        world.insert_resource(self.chronicle);
        world.insert_resource(self.briefed);
        world.insert_resource(self.schedule);
        let old_forces: Vec<_> = world.get_resource_or_init::<ForceEntities>().0.keys().copied().collect();
        for id in old_forces {
            super::despawn(world, id);
        }
        for force in self.forces {
            super::spawn(world, force);
        }
    }
}
