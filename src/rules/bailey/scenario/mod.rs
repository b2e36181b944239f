//! Checking a scenario, and setting up a campaign from it.

mod countries;
mod drafting;
pub mod file;
mod forces;
pub mod pasting;
pub mod random;

use std::sync::Arc;

use bevy_ecs::world::World;

use super::board::{Board, FixedScenarioData, FortressState, War};
use super::calendar::{CampaignWeek, Weather};
use super::phases;
use super::pieces::Force;
use super::reckoning::losses::TroopLedger;
use super::step::WeekStep;
use super::tables::Tables;
use super::world::state::ChangingCampaignState;
use super::world::{CountryOrdersAndRecords, CountryStates, TurnCursor, WeatherByCountry};
use crate::campaign::shelf::ScenarioText;
use crate::campaign::{CampaignSetup, CountryId, Dice, EventLog};
use crate::files::{ProblemCollector, Problems, RonErrorLocation, names};
use crate::map::MapFile;

const MOST_HOUSE_RULES: usize = 500;

/// A checked scenario: the board and the starting position, from which campaigns can be set up.
#[derive(Clone)]
pub struct Scenario {
    pub board: Arc<Board>,
    pub war: War,
    pub forces: Vec<Force>,
}

impl Scenario {
    /// Reads and checks a scenario and its map. Returns the scenario with any warnings, or else all its errors.
    pub fn read(file: &ScenarioText) -> Result<(Self, Problems), Problems> {
        let entries: file::ScenarioEntries = file.source.parse_ron()?;
        let map_source = file.map(&entries.map)?;
        let (mut map_file, full_map, mut warnings) = MapFile::load(&map_source)?;
        let mut review = file.source.review();
        review.accept(&RonErrorLocation::field("name"), names::check_name(&entries.name));
        let start = &entries.start;
        let start = review.accept(
            &RonErrorLocation::field("start"),
            CampaignWeek::new(start.year, start.season, start.week),
        );
        if let Some(year) = entries.last_year.filter(|year| *year < entries.start.year) {
            review.error(&RonErrorLocation::field("last_year"), format!("{year} is before the start"));
        }
        let tables = house_rules(&entries, &mut review);
        let Some(powers) = countries::read(&entries, &full_map, &mut review) else {
            return Err(review.into_problems());
        };

        // Unowned fortresses become towns. The rest keep their order, so `first_owners` lines up with the rebuilt
        // map.
        map_file.dismantle(|name| {
            full_map.fortress_named(name).is_ok_and(|id| powers.owners[id.index()].is_some())
        });
        let (map, _) = map_file.build(&map_source)?;
        let setting = FixedScenarioData {
            title: entries.name.as_str().into(),
            briefing: entries.briefing.clone(),
            start: start.unwrap_or_default(),
            countries: powers.countries,
            first_owners: powers.owners.into_iter().flatten().collect(),
            last_year: entries.last_year,
            tables,
            map: map_file,
        };
        let board = Board { setting, map, almanac: Default::default() };
        let stronghold = |id| {
            let stores = board.tables.supply.stores[board.map.fortress(id).class];
            FortressState { holder: board.first_owner(id), stores, damage: 0, siege: None }
        };
        let fortresses = board.map.fortress_ids().map(stronghold).collect();
        let war = War {
            alliances: powers.alliances,
            fortresses,
            broken_bridges: Vec::new(),
            winner: None,
            won_on_points: false,
            neutrals: powers.neutrals,
            notices: Vec::new(),
            seas: Vec::new(),
        };
        let forces = forces::read(&entries, &board, &war, &mut review);
        warnings.0.extend(review.finish()?.0);
        Ok((Self { board: Arc::new(board), war, forces }, warnings))
    }

    fn board_with(&self, switches: &[(String, bool)]) -> Result<Arc<Board>, String> {
        let mut board = self.board.clone();
        for (name, is_on) in switches {
            Arc::make_mut(&mut board).setting.tables.amend(&format!("switches.{name}"), (*is_on).into())?;
        }
        Ok(board)
    }

    pub fn set_up(&self, setup: &CampaignSetup) -> Result<World, String> {
        let board = &self.board_with(&setup.switches)?;
        setup.check(board.countries.iter().map(|country| &*country.name))?;
        setup.seats.iter().try_for_each(|(_, seat)| super::npc::check_seat(*seat))?;
        let is_mustered = board.tables.switches.muster;
        let starting_forces = if is_mustered { &[][..] } else { &self.forces };
        let staff = |country: CountryId| {
            let forces = starting_forces.iter().filter(|force| force.country() == country);
            CountryOrdersAndRecords {
                seat: setup.seat_of(&board.country(country).name),
                ledger: TroopLedger {
                    starting: forces.clone().map(Force::points).sum(),
                    ..TroopLedger::default()
                },
                sheet: Default::default(),
                intelligence: Default::default(),
                memory: Default::default(),
                next_force: forces.count() as u32,
                decisions_posted: 0,
                has_sent_orders: false,
                is_out: false,
                overtures: Vec::new(),
            }
        };
        let play = ChangingCampaignState {
            former_alliances: Vec::new(),
            cursor: TurnCursor {
                date: board.start,
                step: if is_mustered { WeekStep::Muster } else { WeekStep::Orders },
                moment: 0,
            },
            dice: Dice::new(setup.seed, board.start.0),
            war: self.war.clone(),
            skies: WeatherByCountry(vec![Weather::Fair; board.countries.len()]),
            staffs: CountryStates(board.country_ids().map(staff).collect()),
            forces: starting_forces.to_vec(),
            encounters: Default::default(),
            desk: Default::default(),
            journal: EventLog(Vec::new()),
            chronicle: Default::default(),
            briefed: Default::default(),
        };
        let mut world = play.into_world(board.clone());
        if is_mustered {
            let generals = |country| {
                let forces = self.forces.iter().filter(|force| force.country() == country);
                (country, forces.flat_map(|force| force.banner.commanders.clone()).collect())
            };
            phases::call_the_muster(&mut world, board.country_ids().map(generals).collect());
        } else {
            phases::look_round(&mut world);
            phases::open_the_chronicle(&mut world);
        }
        Ok(world)
    }
}

/// The rules with the scenario's house rules applied. If those are unplayable, the standard rules, so that checking
/// can go on.
fn house_rules(entries: &file::ScenarioEntries, review: &mut ProblemCollector) -> Tables {
    let field = RonErrorLocation::field("house_rules");
    let mut tables = Tables::standard();
    if entries.house_rules.len() > MOST_HOUSE_RULES {
        review.error(&field, format!("a scenario may have at most {MOST_HOUSE_RULES} house rules"));
        return tables;
    }
    for (path, value) in &entries.house_rules {
        let amended =
            serde_json::to_value(value).map_err(|it| it.to_string()).and_then(|it| tables.amend(path, it));
        review.accept(&field.clone().entry(format_args!("house rule \"{path}\""), path), amended);
    }
    let faults = tables.faults();
    for (rule, cause) in &faults {
        review.error(&field, format!("`{rule}`: {cause}"));
    }
    if faults.is_empty() { tables } else { Tables::standard() }
}
