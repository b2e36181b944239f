//! The end of the war: by capitals, at the deadline, or in a peace.

use crate::campaign::{CountryId, CountrySet, EndedBy, WarResult};
use crate::rules::bailey::aims::WarEnding;
use crate::rules::bailey::events::Event;
use crate::rules::bailey::reckoning::score::{self, Scoreboard, WarOutcome};
use crate::rules::bailey::report;
use crate::rules::bailey::world::PhaseContext;

pub fn judge(mut t: PhaseContext) {
    if t.war.ending.is_some() {
        return;
    }
    if let Some(country) = holder_of_every_capital(&t) {
        end_the_war(&mut t, Some(country), WarEnding { by: EndedBy::Capitals, result: WarResult::Decisive });
        return t.record(
            None,
            CountrySet::ALL,
            Event::Victory { alliance: t.war.alliance(country).clone(), score: None },
        );
    }
    let scoreboard = Scoreboard::of(&t.board, &t.war);
    let outcome = scoreboard.outcome(&t.board, &t.war);
    if let Some(leader) = outcome.winner {
        let overtaken = t.war.scoring.leader.replace(leader).filter(|&last| !t.war.are_allied(last, leader));
        t.war.scoring.lead_changes = t.war.scoring.lead_changes.saturating_add(overtaken.is_some().into());
    }
    let still_at_war: Vec<_> = scoreboard.0.iter().filter(|score| score.is_at_war).collect();
    match still_at_war[..] {
        [survivor] if t.board.tables.switches.peace && scoreboard.0.len() > 1 => {
            let outcome = won_outright(&t, survivor.country);
            decide(&mut t, outcome, EndedBy::Peace, None);
        }
        _ if !is_the_last_week(&t) => {}
        _ if t.war.scoring.has_aims => decide(&mut t, outcome, EndedBy::Deadline, None),
        _ => decide_by_fortresses(&mut t),
    }
}

fn is_the_last_week(t: &PhaseContext) -> bool {
    t.board.last_week.is_some_and(|last| t.cursor.date >= last)
}

/// A country of the alliance that holds every original capital, with none of them under siege.
fn holder_of_every_capital(t: &PhaseContext) -> Option<CountryId> {
    t.board.country_ids().find(|&country| {
        let held = t.war.capitals_held(&t.board, country);
        held.len() == t.board.countries.len() && !held.iter().any(|&capital| t.war.is_besieged(capital))
    })
}

/// Whether the war is sure to end with this week.
pub fn is_at_hand(t: &PhaseContext) -> bool {
    is_the_last_week(t) || holder_of_every_capital(t).is_some()
}

/// The outcome when every enemy of the country has given up or been knocked out: at least a clear victory.
pub fn won_outright(t: &PhaseContext, country: CountryId) -> WarOutcome {
    let lead = Scoreboard::of(&t.board, &t.war).lead_of(country, &t.war);
    WarOutcome { winner: Some(country), result: score::result_for(lead, &t.board).max(WarResult::Clear) }
}

pub fn decide(t: &mut PhaseContext, outcome: WarOutcome, by: EndedBy, conceded_by: Option<CountryId>) {
    let ending = WarEnding { by, result: outcome.result };
    end_the_war(t, outcome.winner, ending);
    let scores = report::scores_in_words(&Scoreboard::of(&t.board, &t.war));
    t.record(
        None,
        CountrySet::ALL,
        Event::Decided { winner: t.war.winner.clone(), ending, scores, conceded_by },
    );
}

/// A war with no aims has no draws. A tie goes to the side with more capitals, and then to the one with more troops.
fn decide_by_fortresses(t: &mut PhaseContext) {
    let standing = |&country: &CountryId| {
        let forces: Vec<_> =
            t.ids().into_iter().filter(|id| t.war.are_allied(id.country(), country)).collect();
        (
            t.war.fortress_points(&t.board, country),
            t.war.capitals_held(&t.board, country).len(),
            t.total(&forces),
        )
    };
    let Some(country) = t.board.country_ids().max_by_key(standing) else { return };
    let lead = Scoreboard::of(&t.board, &t.war).lead_of(country, &t.war);
    let result = score::result_for(lead, &t.board).max(WarResult::Marginal);
    end_the_war(t, Some(country), WarEnding { by: EndedBy::Deadline, result });
    let score = Some(t.war.fortress_points(&t.board, country));
    t.record(None, CountrySet::ALL, Event::Victory { alliance: t.war.alliance(country).clone(), score });
}

fn end_the_war(t: &mut PhaseContext, winner: Option<CountryId>, ending: WarEnding) {
    t.war.winner = winner.map(|country| t.war.alliance(country).clone());
    t.war.ending = Some(ending);
}
