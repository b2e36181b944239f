//! The house rule `peace`: asking for terms, conceding, and a lesser ally's separate peace.

use super::victory;
use crate::campaign::{ComputerLevel, CountryController, CountryId, CountrySet, EndedBy, WarResult};
use crate::rules::bailey::decisions::{DecisionSubject, DiplomaticOffer, DiplomaticProposal};
use crate::rules::bailey::events::Event;
use crate::rules::bailey::orders::DiplomaticLetter;
use crate::rules::bailey::pieces::ForceId;
use crate::rules::bailey::reckoning::score::{self, Scoreboard, WarOutcome};
use crate::rules::bailey::roll::RollPurpose;
use crate::rules::bailey::world::PhaseContext;

/// Whether the computer leads the country, and not merely for an absent player or as a target that stands still.
fn makes_its_own_policy(t: &PhaseContext, country: CountryId) -> bool {
    !matches!(
        t.staffs[country].seat,
        CountryController::Player
            | CountryController::Computer(ComputerLevel::Caretaker | ComputerLevel::Idle)
    )
}

fn members_at_war(t: &PhaseContext, country: CountryId) -> Vec<CountryId> {
    let countries = t.board.listed_countries().into_iter();
    countries.filter(|&member| t.war.are_allied(member, country) && t.war.is_at_war(member)).collect()
}

/// Phase 1. Each of the computer's alliances that is beaten writes to ask for peace.
pub fn sue_when_beaten(mut t: PhaseContext) {
    let board = t.board.clone();
    if !board.tables.switches.peace {
        return;
    }
    let table = &board.tables.peace;
    let date = t.cursor.date;
    let scoreboard = Scoreboard::of(&board, &t.war);
    let Some(leader) = scoreboard.outcome(&board, &t.war).winner else { return };
    for score in &scoreboard.0 {
        let members = members_at_war(&t, score.country);
        let Some(&spokesman) = members.first() else { continue };
        let is_beaten = match score::result_for(-scoreboard.lead_of(spokesman, &t.war), &board) {
            WarResult::Draw | WarResult::Marginal => false,
            // With the season's fighting over, a side that is hopelessly behind will not face another.
            WarResult::Decisive if date.week() == 1 => true,
            _ => t.field_strength(spokesman) < t.field_strength(leader).share(table.sues_under),
        };
        let has_just_asked = t.staffs[spokesman]
            .last_sued
            .is_some_and(|last| date.weeks_since(last) < table.weeks_between_offers.into());
        if is_beaten && !has_just_asked && members.iter().all(|&member| makes_its_own_policy(&t, member)) {
            t.staffs[spokesman].last_sued = Some(date);
            t.staffs[spokesman].sheet.letters.push(DiplomaticLetter::Peace);
        }
    }
}

/// Puts the result that the score gives to every other player, and to each other alliance that has no player.
pub fn offer(t: &mut PhaseContext, from: CountryId) {
    if t.war.chief_enemy(&t.board, from).is_none() {
        return;
    }
    let scoreboard = Scoreboard::of(&t.board, &t.war);
    let WarOutcome { winner, result } = scoreboard.outcome(&t.board, &t.war);
    let victors = winner.map(|winner| t.war.side_of(winner)).unwrap_or_default();
    let offer = DiplomaticOffer::Peace { victors, result };
    for score in &scoreboard.0 {
        let members = members_at_war(t, score.country);
        let mut asked: Vec<_> =
            members.iter().copied().filter(|&it| t.staffs[it].seat == CountryController::Player).collect();
        if asked.is_empty() && !members.contains(&from) {
            asked.extend(members.first());
        }
        for to in asked.into_iter().filter(|&country| country != from) {
            t.ask(to, DecisionSubject::Proposal(DiplomaticProposal { from, to, offer }), None);
        }
    }
}

/// The country gives up. It speaks for its computer allies too, unless another player is among them.
pub fn concede(t: &mut PhaseContext, country: CountryId) {
    let Some(enemy) = t.war.chief_enemy(&t.board, country).filter(|_| t.war.ending.is_none()) else { return };
    let mut quitters = members_at_war(t, country);
    let is_another_player =
        |&ally: &CountryId| ally != country && t.staffs[ally].seat == CountryController::Player;
    if quitters.iter().any(is_another_player) {
        quitters = vec![country];
    }
    let would_fight_on =
        |other| t.war.is_at_war(other) && !quitters.contains(&other) && !t.war.are_allied(other, enemy);
    if t.board.country_ids().any(would_fight_on) {
        for quitter in quitters {
            t.staffs[quitter].is_conceding = true;
        }
    } else {
        let outcome = victory::won_outright(t, enemy);
        victory::decide(t, outcome, EndedBy::Peace, Some(country));
    }
}

/// At the week's end, a country that has conceded gives up its fortresses. So may a lesser ally with no capital.
pub fn make_separate_peace(mut t: PhaseContext) {
    let board = t.board.clone();
    for country in board.country_ids().filter(|_| board.tables.switches.peace) {
        let Some(capital) = board.capital(country).filter(|_| t.war.is_at_war(country)) else { continue };
        let conqueror =
            Some(t.war.fortress(capital).holder).filter(|&holder| t.war.are_hostile(holder, country));
        if std::mem::take(&mut t.staffs[country].is_conceding) {
            if let Some(to) = conqueror.or(t.war.chief_enemy(&board, country)) {
                capitulate(&mut t, country, to, None);
            }
            continue;
        }
        let is_greater = |ally: CountryId| t.staffs[ally].ledger.starting > t.staffs[country].ledger.starting;
        let Some(to) = conqueror else { continue };
        if makes_its_own_policy(&t, country) && members_at_war(&t, country).into_iter().any(is_greater) {
            let die = t.d10(RollPurpose::SeparatePeace, country, board.map.fortress(capital).hex);
            if die <= board.tables.peace.separate_peace_on {
                capitulate(&mut t, country, to, Some(die));
            }
        }
    }
}

/// Hands each of the country's fortresses to an ally with forces there, or to its first owner, or else to `to`.
/// With none left, the country is then knocked out.
fn capitulate(t: &mut PhaseContext, country: CountryId, to: CountryId, die: Option<u8>) {
    t.record(None, CountrySet::ALL, Event::Capitulated { country, to, die });
    for id in t.war.held_by(country).collect::<Vec<_>>() {
        let hex = t.board.map.fortress(id).hex;
        let is_an_allys_there = |force: &ForceId| {
            force.country() != country && t.war.are_allied(force.country(), country) && t.hex(*force) == hex
        };
        let ally = t.present(&t.counters()).into_iter().find(is_an_allys_there).map(ForceId::country);
        let first_owner =
            Some(t.board.first_owner(id)).filter(|&owner| owner != country && !t.war.is_out(owner));
        let holder = ally.or(first_owner).unwrap_or(to);
        let is_still_besieged =
            t.war.fortress(id).siege.as_ref().is_some_and(|siege| t.war.are_hostile(siege.by, holder));
        let fortress = t.war.fortress_mut(id);
        fortress.holder = holder;
        fortress.siege.take_if(|_| !is_still_besieged);
    }
}
