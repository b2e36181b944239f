//! A whole campaign as plain data, for saves, and the checks that it must pass to become a world.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy_ecs::world::World;
use serde::{Deserialize, Serialize};

use super::{Cursor, Encounters, Log, Roster, SharedBoard, Skies, Staffs};
use crate::campaign::{Countries, CountryId, Dice, Journal};
use crate::files::{Problem, Problems, Source};
use crate::map::{FortressId, Terrain};
use crate::rules::bailey::board::{Board, Setting, War};
use crate::rules::bailey::briefing::Briefed;
use crate::rules::bailey::calendar::Date;
use crate::rules::bailey::chronicle::{Chronicle, Page};
use crate::rules::bailey::decisions::{Desk, Question};
use crate::rules::bailey::events::Event;
use crate::rules::bailey::orders::{Letter, Wish};
use crate::rules::bailey::phases;
use crate::rules::bailey::pieces::{Force, ForceId};

#[derive(Serialize, Deserialize)]
pub struct State {
    pub setting: Setting,
    pub play: Play,
}

/// All that changes during a campaign.
#[derive(Serialize, Deserialize)]
pub struct Play {
    pub cursor: Cursor,
    pub dice: Dice,
    pub war: War,
    pub skies: Skies,
    pub staffs: Staffs,
    pub forces: Vec<Force>,
    pub encounters: Encounters,
    pub desk: Desk,
    pub journal: Journal<Date, Event>,
    #[serde(default)]
    pub chronicle: Chronicle,
    #[serde(default)]
    pub briefed: Briefed,
}

impl State {
    pub fn of(world: &World) -> Self {
        let play = Play {
            cursor: *world.resource::<Cursor>(),
            dice: world.resource::<Dice>().clone(),
            war: world.resource::<War>().clone(),
            skies: world.resource::<Skies>().clone(),
            staffs: world.resource::<Staffs>().clone(),
            forces: super::forces(world, Countries::ALL),
            encounters: world.resource::<Encounters>().clone(),
            desk: world.resource::<Desk>().clone(),
            journal: world.resource::<Log>().0.clone(),
            chronicle: world.resource::<Chronicle>().clone(),
            briefed: world.resource::<Briefed>().clone(),
        };
        Self { setting: world.resource::<SharedBoard>().setting.clone(), play }
    }

    /// `file` is only for naming problems.
    pub fn into_world(self, file: &str) -> Result<World, Problems> {
        let (map, _) = self.setting.map.build(&Source::new(format!("{file} (its map)"), ""))?;
        let board = Board { setting: self.setting, map, almanac: Default::default() };
        let faults = self.play.faults(&board);
        if !faults.is_empty() {
            let problem =
                |(place, cause)| Problem::new(file, format!("the save is damaged: {cause}")).at(place);
            return Err(Problems(faults.into_iter().map(problem).collect()));
        }
        Ok(self.play.into_world(Arc::new(board)))
    }
}

impl Play {
    pub fn into_world(self, board: Arc<Board>) -> World {
        let mut world = World::new();
        world.insert_resource(SharedBoard(board));
        world.insert_resource(self.cursor);
        world.insert_resource(self.dice);
        world.insert_resource(self.war);
        world.insert_resource(self.skies);
        world.insert_resource(self.staffs);
        world.insert_resource(self.encounters);
        world.insert_resource(self.desk);
        world.insert_resource(Log(self.journal));
        world.insert_resource(self.chronicle);
        world.insert_resource(self.briefed);
        world.init_resource::<Roster>();
        for force in self.forces {
            super::spawn(&mut world, force);
        }
        phases::install(&mut world);
        world
    }

    /// Whatever the rules would trip over: the place, and the cause.
    fn faults(&self, board: &Board) -> Vec<(String, &'static str)> {
        let countries = board.countries.len();
        let fortresses = board.map.fortresses.len();
        let is_country = |country: CountryId| country.index() < countries;
        let is_fortress = |fortress: &FortressId| fortress.index() < fortresses;
        let mut faults: Vec<_> =
            board.tables.faults().into_iter().map(|(field, cause)| (format!("`{field}`"), cause)).collect();
        let mut require =
            |holds: bool, place: &str, cause| faults.extend((!holds).then(|| (place.to_owned(), cause)));

        let by_country = [self.war.alliances.len(), self.skies.0.len(), self.staffs.0.len()];
        require((1..=Countries::MOST).contains(&countries), "`countries`", "there are none, or too many");
        require(by_country == [countries; 3], "`countries`", "its lists of countries differ in length");
        let by_fortress = [board.first_owners.len(), self.war.fortresses.len()];
        require(by_fortress == [fortresses; 2], "`fortresses`", "its lists of fortresses differ in length");
        let holders = self
            .war
            .fortresses
            .iter()
            .flat_map(|it| it.siege.iter().map(|siege| siege.by).chain([it.holder]));
        require(
            holders.chain(board.first_owners.iter().copied()).all(is_country),
            "`fortresses`",
            "one names no country",
        );

        let diplomats = self
            .war
            .notices
            .iter()
            .map(|it| it.0)
            .chain(self.war.neutrals.iter())
            .chain(self.briefed.0.iter().map(|it| it.0));
        require(diplomats.into_iter().all(is_country), "`war`", "a notice or a neutral names no country");
        let is_sound_wish = |wish: &Wish| wish.fortress().iter().all(is_fortress);
        let is_sound_letter = |letter: &Letter| {
            letter.addressee().is_none_or(is_country)
                && !matches!(letter, Letter::Request(_, wish) if !is_sound_wish(wish))
        };

        let mut ids = BTreeSet::new();
        for force in &self.forces {
            let place = format!("force \"{}\"", force.name());
            let next = self.staffs.0.get(force.country().index()).map_or(0, |staff| staff.next_force);
            require(
                force.id().1 < next && ids.insert(force.id()),
                &place,
                "its id is not one of its own country's",
            );
            let is_afloat = force.craft.is_vessel() || force.post.aboard.is_some();
            let has_footing = board.map.contains(force.hex())
                && (is_afloat || board.map.terrain(force.hex()) != Terrain::Sea);
            require(has_footing, &place, "it is at sea or off the map");
            let is_carrier = |fleet: ForceId| {
                let is_it = |it: &Force| it.id() == fleet && it.craft.is_fleet() && it.hex() == force.hex();
                !force.craft.is_vessel()
                    && fleet.country() == force.country()
                    && self.forces.iter().any(is_it)
            };
            let is_bare = force.troops.0.is_empty() && force.baggage.is_empty() && !force.is_empty();
            require(
                is_bare || !force.craft.is_vessel(),
                &place,
                "it is a vessel with no ships, or with troops of its own",
            );
            require(force.post.aboard.is_none_or(is_carrier), &place, "it is aboard no fleet");
            let is_moored = force.craft.berth().is_none_or(|side| board.map.is_river(side));
            require(
                is_moored && force.craft.home().iter().all(is_fortress),
                &place,
                "it is on no river, or has no home",
            );
        }
        for staff in &self.staffs.0 {
            let captors = staff.ledger.prisoners.iter().map(|(captor, _)| *captor);
            let mut named = captors.chain(staff.intelligence.countries());
            require(named.all(is_country), "`staffs`", "a prisoner or sighting names no country");
            require(
                staff.sheet.letters.iter().all(is_sound_letter)
                    && staff.overtures.iter().copied().all(is_country)
                    && staff.memory.favour.iter().all(|it| is_country(it.asker) && is_sound_wish(&it.wish)),
                "`staffs`",
                "a letter names no country or fortress",
            );
            require(
                staff
                    .memory
                    .objectives
                    .iter()
                    .map(|it| it.1)
                    .chain(staff.memory.plan.fortresses())
                    .all(|id| is_fortress(&id)),
                "`memory`",
                "an objective is no fortress",
            );
        }
        let is_sound_page = |page: &Page| {
            let mut named = page.holders.iter().copied().chain(page.marks.iter().map(|mark| mark.0));
            (page.holders.len(), page.serving.len()) == (fortresses, countries) && named.all(is_country)
        };
        require(
            self.chronicle.0.iter().all(is_sound_page),
            "`chronicle`",
            "a page does not fit the map and its countries",
        );
        for decision in &self.desk.0 {
            let is_sound = match &decision.question {
                Question::Force(dilemma) => {
                    dilemma.countries().all(is_country) && !dilemma.choices.is_empty()
                }
                Question::Battle(it) => {
                    it.arrays.iter().all(|array| {
                        is_country(array.declared.country)
                            && array.forces.iter().all(|id| is_country(id.country()))
                    }) && it.arrays[0].forces.iter().all(|id| !it.arrays[1].forces.contains(id))
                }
                Question::Levy(levy) => levy.depots.iter().all(is_fortress),
                Question::Proposal(proposal) => is_country(proposal.from) && is_country(proposal.to),
            };
            require(
                is_sound && is_country(decision.country),
                "`desk`",
                "a decision names no country, fortress or choice",
            );
        }
        for contact in &self.encounters.contacts {
            let listed = contact.sides.concat();
            let at_sea = board.map.is_sea(contact.hex);
            let fits = |it: &&Force| {
                listed.contains(&it.id())
                    && it.post.aboard.is_none()
                    && if at_sea { it.craft.is_fleet() } else { !it.craft.is_vessel() }
            };
            require(
                self.forces.iter().filter(fits).count() == listed.len(),
                "`encounters`",
                "a contact lists a force that cannot be in it",
            );
        }
        require(
            self.encounters.forces().all(|id| is_country(id.country())),
            "`encounters`",
            "a force is of no country",
        );
        faults
    }
}
