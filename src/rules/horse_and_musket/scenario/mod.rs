//! Checking a scenario, and setting up a campaign from it.

mod countries;
mod file;
mod forces;

use std::sync::Arc;

use bevy_ecs::world::World;

use super::{
    board::{Board, Setting, Stronghold, War},
    calendar::{Date, Weather},
    phases::{self, Step},
    pieces::Force,
    reckoning::losses::Ledger,
    tables::Tables,
    world::{Cursor, Skies, Staff, Staffs, state::Play},
};
use crate::{
    campaign::{CountryId, Dice, Journal, Setup, shelf::ScenarioFile},
    files::{Place, Problems, words},
    map::MapFile,
};

#[derive(Clone)]
pub struct Scenario {
    pub board: Arc<Board>,
    pub war: War,
    pub forces: Vec<Force>,
}

impl Scenario {
    /// The scenario and its warnings.
    pub fn read(file: &ScenarioFile) -> Result<(Self, Problems), Problems> {
        let entries: file::Entries = file.source.parse_ron()?;
        let map_source = file.map(&entries.map)?;
        let (mut map_file, full_map, mut warnings) = MapFile::load(&map_source)?;
        let mut review = file.source.review();
        review.accept(&Place::field("name"), words::check_name(&entries.name));
        let start = &entries.start;
        let start = review.accept(&Place::field("start"), Date::new(start.year, start.season, start.week));
        let Some(powers) = countries::read(&entries.countries, &full_map, &mut review) else {
            return Err(review.into_problems());
        };

        // Numbering the fortresses afresh keeps their order, so `first_owners` lines up with the new map.
        map_file.dismantle(|name| {
            full_map.fortress_named(name).is_ok_and(|id| powers.owners[id.index()].is_some())
        });
        let (map, _) = map_file.build(&map_source)?;
        let setting = Setting {
            title: entries.name.as_str().into(),
            briefing: entries.briefing.clone(),
            start: start.unwrap_or_default(),
            countries: powers.countries,
            first_owners: powers.owners.into_iter().flatten().collect(),
            tables: Tables::standard(),
            map: map_file,
        };
        let board = Board { setting, map };
        let stronghold = |id| {
            let stores = board.tables.supply.stores[board.map.fortress(id).class];
            Stronghold { holder: board.first_owner(id), stores, damage: 0, siege: None }
        };
        let fortresses = board.map.fortress_ids().map(stronghold).collect();
        let war = War { alliances: powers.alliances, fortresses, winner: None };
        let forces = forces::read(&entries, &board, &war, &mut review);
        warnings.0.extend(review.finish()?.0);
        Ok((Self { board: Arc::new(board), war, forces }, warnings))
    }

    pub fn set_up(&self, setup: &Setup) -> Result<World, String> {
        let board = &self.board;
        setup.check(board.countries.iter().map(|country| &*country.name))?;
        let staff = |country: CountryId| {
            let forces = self.forces.iter().filter(|force| force.country() == country);
            Staff {
                seat: setup.seat_of(&board.country(country).name),
                ledger: Ledger { starting: forces.clone().map(Force::points).sum(), ..Ledger::default() },
                sheet: Default::default(),
                intelligence: Default::default(),
                memory: Default::default(),
                next_force: forces.count() as u32,
                decisions_posted: 0,
                is_out: false,
            }
        };
        let play = Play {
            cursor: Cursor { date: board.start, step: Step::Orders, moment: 0 },
            dice: Dice::new(setup.seed, board.start.0),
            war: self.war.clone(),
            skies: Skies(vec![Weather::Fair; board.countries.len()]),
            staffs: Staffs(board.country_ids().map(staff).collect()),
            forces: self.forces.clone(),
            encounters: Default::default(),
            desk: Default::default(),
            journal: Journal(Vec::new()),
        };
        let mut world = play.into_world(board.clone());
        phases::look_round(&mut world);
        Ok(world)
    }
}
