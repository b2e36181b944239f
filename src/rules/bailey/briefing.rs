//! A briefing: a save for one player by post. It is built from the country's view, so it holds no enemy secrets.

use bevy_ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::Game;
use super::calendar::WEEKS_IN_SEASON;
use super::decisions::Desk;
use super::events::Event;
use super::pieces::{Arm, Class};
use super::reckoning::losses::{Draft, Ledger};
use super::world::state::Play;
use super::world::{Cursor, Skies, Staff, Staffs};
use crate::campaign::{Campaign, Countries, CountryId, Dice, Entry, Journal, RuleBook, Viewer};
use crate::rules::bailey::decisions::Decision;

/// The country that a briefing is for, and the campaign's name (the seed is left out). `None` in a full save.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct Briefed(pub Option<(CountryId, String)>);

pub fn of(game: &Game, country: CountryId) -> Game {
    let viewer = Viewer::of(country);
    let mut view = game.view(viewer);
    let ours = &game.world.resource::<Staffs>()[country];
    let staff = |other: CountryId| {
        let mut ledger = Ledger::default();
        ledger.imprison(
            country,
            Draft { arm: Arm::Foot, class: Class::Line, points: view.captives[other.index()] },
        );
        let last_force =
            view.forces.iter().filter(|force| force.country() == other).map(|force| force.id().1).max();
        let known = Staff {
            seat: view.seats[other.index()],
            ledger: view
                .ledgers
                .iter()
                .find(|(whose, _)| *whose == other)
                .map_or(ledger, |(_, ledger)| ledger.clone()),
            sheet: Default::default(),
            intelligence: Default::default(),
            memory: Default::default(),
            next_force: last_force.map_or(0, |last| last.saturating_add(1)),
            decisions_posted: 0,
            has_sent_orders: false,
            is_out: view.war.is_out(other),
            overtures: Vec::new(),
        };
        if other != country {
            return known;
        }
        Staff {
            sheet: view.sheet.clone(),
            intelligence: ours.intelligence.anonymous(),
            next_force: ours.next_force,
            overtures: view.overtures.clone(),
            ..known
        }
    };
    let staffs = Staffs(view.board.country_ids().map(staff).collect());
    let recent = game
        .reports(viewer, 0)
        .into_iter()
        .filter(|report| view.date.weeks_since(report.date) <= WEEKS_IN_SEASON);
    let told = recent.map(|report| {
        let hex = report.dispatch.place;
        let dispatch = report.dispatch;
        let event = Event::Told { weight: dispatch.weight, text: dispatch.text, why: dispatch.why };
        Entry { date: report.date, phase: report.phase, hex, audience: Countries::one(country), event }
    });
    // Arrival times count the enemy's unseen marches too, so they would leak information.
    for force in &mut view.forces {
        force.march.arrived = 0;
    }
    view.decisions.retain(|decision| !view.battles.contains(decision));
    view.decisions.extend(view.battles.iter().map(|battle| Decision { country, ..battle.clone() }));
    let play = Play {
        former_alliances: Vec::new(),
        journal: Journal(told.collect()),
        cursor: Cursor { date: view.date, step: view.step, moment: 0 },
        dice: Dice::new(0, 0),
        war: view.war,
        skies: Skies(view.weather),
        staffs,
        forces: view.forces,
        encounters: Default::default(),
        desk: Desk(view.decisions),
        chronicle: Default::default(),
        briefed: Briefed(Some((country, game.name()))),
    };
    Game { world: play.into_world(view.board) }
}
