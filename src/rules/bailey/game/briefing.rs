//! A briefing: a save for one player by post. It is built from the country's view, so it holds no enemy secrets.

use crate::campaign::{Campaign, CountryId, CountrySet, Dice, EventLog, JournalEntry, RuleBook, Viewer};
use crate::rules::bailey::Game;
use crate::rules::bailey::calendar::WEEKS_IN_SEASON;
use crate::rules::bailey::decisions::Decision;
use crate::rules::bailey::decisions::PendingDecisions;
use crate::rules::bailey::events::Event;
use crate::rules::bailey::pieces::{Arm, TroopQualityClass};
use crate::rules::bailey::reckoning::losses::{TroopLedger, WoundedOrCapturedTroops};
use crate::rules::bailey::world::state::ChangingCampaignState;
use crate::rules::bailey::world::{
    BriefingRecipient, CountryOrdersAndRecords, CountryStates, TurnCursor, WeatherByCountry,
};

pub fn of(game: &Game, country: CountryId) -> Game {
    let viewer = Viewer::of(country);
    let mut view = game.view(viewer);
    let ours = &game.world.resource::<CountryStates>()[country];
    let staff = |other: CountryId| {
        let mut ledger = TroopLedger::default();
        ledger.imprison(
            country,
            WoundedOrCapturedTroops {
                arm: Arm::Foot,
                class: TroopQualityClass::Line,
                points: view.captives[other.index()],
            },
        );
        let last_force =
            view.forces.iter().filter(|force| force.country() == other).map(|force| force.id().1).max();
        let known = CountryOrdersAndRecords {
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
            last_sued: None,
            is_conceding: false,
        };
        if other != country {
            return known;
        }
        CountryOrdersAndRecords {
            sheet: view.sheet.clone(),
            intelligence: ours.intelligence.anonymous(),
            next_force: ours.next_force,
            overtures: view.overtures.clone(),
            ..known
        }
    };
    let staffs = CountryStates(view.board.country_ids().map(staff).collect());
    let recent = game
        .reports(viewer, 0)
        .into_iter()
        .filter(|report| view.date.weeks_since(report.date) <= WEEKS_IN_SEASON);
    let told = recent.map(|report| {
        let hex = report.dispatch.place;
        let dispatch = report.dispatch;
        let event = Event::Told { weight: dispatch.weight, text: dispatch.text, why: dispatch.why };
        JournalEntry {
            date: report.date,
            phase: report.phase,
            hex,
            audience: CountrySet::one(country),
            event,
        }
    });
    // Arrival times count the enemy's unseen marches too, so they would leak information.
    for force in &mut view.forces {
        force.march.arrived = 0;
        force.condition.here_since.1 = 0;
    }
    view.decisions.retain(|decision| !view.battles.contains(decision));
    view.decisions.extend(view.battles.iter().map(|battle| Decision { country, ..battle.clone() }));
    let play = ChangingCampaignState {
        former_alliances: Vec::new(),
        journal: EventLog(told.collect()),
        cursor: TurnCursor { date: view.date, step: view.step, moment: 0 },
        dice: Dice::new(0, 0),
        war: view.war,
        skies: WeatherByCountry(view.weather),
        staffs,
        forces: view.forces,
        encounters: Default::default(),
        desk: PendingDecisions(view.decisions),
        chronicle: Default::default(),
        schedule: Default::default(),
        briefed: BriefingRecipient(Some((country, game.name()))),
    };
    Game { world: play.into_world(view.board) }
}
