//! A briefing: a save for one player by post. It is built from the country's view, so it holds no enemy secrets.

use crate::campaign::{Campaign, CountryId, CountrySet, EventLog, JournalEntry, RuleBook, Viewer};
use crate::rules::bailey::Game;
use crate::rules::bailey::calendar::WEEKS_IN_SEASON;
use crate::rules::bailey::decisions::Decision;
use crate::rules::bailey::decisions::PendingDecisions;
use crate::rules::bailey::events::Event;
use crate::rules::bailey::pieces::{Arm, TroopQualityClass};
use crate::rules::bailey::reckoning::losses::WoundedOrCapturedTroops;
use crate::rules::bailey::world::state::ChangingCampaignState;
use crate::rules::bailey::world::{BriefingRecipient, CountryStates};

pub fn of(game: &Game, country: CountryId) -> Game {
    let viewer = Viewer::of(country);
    let mut view = game.view(viewer);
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
    let journal = EventLog(told.collect());
    // Arrival times count the enemy's unseen marches too, so they would leak information.
    for force in &mut view.forces {
        force.march.arrived = 0;
        force.condition.here_since.1 = 0;
    }
    view.decisions.retain(|decision| !view.battles.contains(decision));
    view.decisions.extend(view.battles.iter().map(|battle| Decision { country, ..battle.clone() }));
    let mut play = ChangingCampaignState::known_from(view.clone());
    for other in
        view.board.country_ids().filter(|&other| view.ledgers.iter().all(|(whose, _)| *whose != other))
    {
        let points = view.captives[other.index()];
        let captives = WoundedOrCapturedTroops { arm: Arm::Foot, class: TroopQualityClass::Line, points };
        play.staffs[other].ledger.imprison(country, captives);
    }
    let ours = &mut play.staffs[country];
    ours.sheet = view.sheet;
    ours.intelligence = game.world.resource::<CountryStates>()[country].intelligence.anonymous();
    ours.next_force = view.next_force;
    ours.overtures = view.overtures;
    play.journal = journal;
    play.desk = PendingDecisions(view.decisions);
    play.briefed = BriefingRecipient(Some((country, game.name())));
    Game { world: play.into_world(view.board) }
}
