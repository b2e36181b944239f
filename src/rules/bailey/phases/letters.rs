//! Letters between countries: delivered with the orders in phase 1, and again at the interphase.

use bevy_ecs::prelude::*;

use super::computer::{convene, seated};
use super::{alliances, careers, peace, victory};
use crate::campaign::{ComputerLevel, CountryController, CountryId, CountrySet, EndedBy};
use crate::rules::bailey::decisions::{
    DecisionAnswer, DecisionChoice, DecisionSubject, DiplomaticOffer, DiplomaticProposal,
};
use crate::rules::bailey::events::{AllyReply, Event, ProposalOutcome};
use crate::rules::bailey::npc::{book, general};
use crate::rules::bailey::orders::{DiplomaticLetter, RequestToComputerAlly};
use crate::rules::bailey::reckoning::score::WarOutcome;
use crate::rules::bailey::world::{self, BoardResource, CountryStates, PhaseContext};

/// Has computer allies answer this week's requests for help at once, so that they can act on them in the same week.
pub fn hear_requests(world: &mut World) {
    for country in world.resource::<BoardResource>().country_ids() {
        for letter in world.resource::<CountryStates>()[country].sheet.letters.clone() {
            if let DiplomaticLetter::Request(ally, wish) = letter {
                hear_request(world, country, ally, wish);
            }
        }
    }
}

fn hear_request(world: &mut World, by: CountryId, ally: CountryId, wish: RequestToComputerAlly) {
    let reply = match world.resource::<CountryStates>()[ally].seat {
        CountryController::Computer(ComputerLevel::Book) => {
            convene(world, ally, |council| book::answer_request(council, by, &wish))
        }
        seat if general::plans_for(seat) => {
            convene(world, ally, |council| general::answer_request(council, by, &wish))
        }
        _ => AllyReply::Idle,
    };
    let audience = CountrySet::one(by) | CountrySet::one(ally);
    world::record(world, None, audience, Event::Requested { by, ally, wish, reply });
}

/// At the interphase, computer countries write their letters. The `general` level writes the same ones as `book`.
pub fn write_computers_letters(world: &mut World) {
    let writers = [
        seated(world, ComputerLevel::Book),
        super::computer::countries_whose_seat(world, general::plans_for),
    ]
    .concat();
    let written: Vec<_> =
        writers.into_iter().map(|country| (country, convene(world, country, book::write_letters))).collect();
    for (country, letters) in written {
        world.resource_mut::<CountryStates>()[country].sheet.letters = letters;
    }
}

pub fn deliver(mut t: PhaseContext) {
    for from in t.board.country_ids() {
        for letter in std::mem::take(&mut t.staffs[from].sheet.letters) {
            match letter {
                DiplomaticLetter::Exchange { with: to, give, take } => {
                    t.ask(
                        to,
                        DecisionSubject::Proposal(DiplomaticProposal {
                            from,
                            to,
                            offer: DiplomaticOffer::Exchange { give, take },
                        }),
                        None,
                    );
                }
                DiplomaticLetter::Alliance(to) if !t.staffs[from].overtures.contains(&to) => {
                    t.staffs[from].overtures.push(to)
                }
                DiplomaticLetter::Peace => peace::offer(&mut t, from),
                DiplomaticLetter::Concede => peace::concede(&mut t, from),
                DiplomaticLetter::Notice => alliances::give_notice(&mut t, from),
                DiplomaticLetter::Alliance(_) | DiplomaticLetter::Request(..) => {}
            }
        }
    }
    // Nobody need answer anything in a war that has been conceded.
    if t.war.ending.is_some() {
        t.desk.0.clear();
    }
}

/// Puts each offer of alliance to every other member of both alliances. Two offers of the same merger are asked as
/// one.
pub fn propose_alliances(mut t: PhaseContext) {
    let mut unions = Vec::new();
    for from in t.board.country_ids() {
        for to in std::mem::take(&mut t.staffs[from].overtures) {
            let proposal = DiplomaticProposal { from, to, offer: DiplomaticOffer::Alliance };
            if t.war.may_unite(from, to).is_err() {
                t.record(
                    None,
                    CountrySet::one(from),
                    Event::Answered { proposal, outcome: ProposalOutcome::Overtaken },
                );
                continue;
            }
            let union = t.war.side_of(from) | t.war.side_of(to);
            if unions.contains(&union) {
                continue;
            }
            unions.push(union);
            for country in union.without(from).iter() {
                if !t.war.is_out(country) {
                    t.ask(country, DecisionSubject::Proposal(proposal), None);
                }
            }
        }
    }
}

/// Carries out each proposal that has been accepted by every country asked, and reports the others as refused or
/// lapsed.
pub fn settle(mut t: PhaseContext) {
    let decisions = std::mem::take(&mut t.desk.0);
    let before = t.war.clone();
    for answers in decisions.chunk_by(|a, b| are_one_proposal(&a.question, &b.question)) {
        let DecisionSubject::Proposal(proposal @ DiplomaticProposal { from, to, offer }) =
            answers[0].question
        else {
            continue;
        };
        let refuser =
            answers.iter().find(|it| it.answer != Some(DecisionAnswer::Choice(DecisionChoice::Accept)));
        let holds = |captor: CountryId, of: CountryId| t.staffs[of].ledger.held_by(captor);
        let stands = match offer {
            DiplomaticOffer::Exchange { give, take } => holds(from, to) >= give && holds(to, from) >= take,
            DiplomaticOffer::Alliance => {
                [from, to].iter().all(|&country| t.war.side_of(country) == before.side_of(country))
            }
            DiplomaticOffer::Peace { .. } if t.war.ending.is_some() => continue,
            DiplomaticOffer::Peace { .. } => true,
        };
        let outcome = match refuser.map(|decision| decision.country) {
            Some(by) => {
                ProposalOutcome::Refused { by, is_computer: t.staffs[by].seat != CountryController::Player }
            }
            None if stands => ProposalOutcome::Accepted,
            None => ProposalOutcome::Overtaken,
        };
        let audience = answers.iter().map(|decision| decision.country).chain([from]).collect();
        match (outcome, offer) {
            (ProposalOutcome::Accepted, DiplomaticOffer::Alliance) => {
                alliances::unite(&mut t, from, to);
                continue;
            }
            (ProposalOutcome::Accepted, DiplomaticOffer::Peace { victors, result }) => {
                let winner = t.board.country_ids().find(|&country| victors.contains(country));
                t.record(None, CountrySet::ALL, Event::Answered { proposal, outcome });
                victory::decide(&mut t, WarOutcome { winner, result }, EndedBy::Peace, None);
                continue;
            }
            (ProposalOutcome::Accepted, DiplomaticOffer::Exchange { give, take }) => {
                careers::exchange_generals(&mut t, [from, to]);
                t.staffs[to].ledger.release(from, give);
                t.staffs[from].ledger.release(to, take);
            }
            _ => {}
        }
        t.record(None, audience, Event::Answered { proposal, outcome });
    }
}

/// An offer of peace is addressed to each country in turn, and stands or falls as one.
fn are_one_proposal(first: &DecisionSubject, second: &DecisionSubject) -> bool {
    match (first, second) {
        (DecisionSubject::Proposal(a), DecisionSubject::Proposal(b))
            if matches!(a.offer, DiplomaticOffer::Peace { .. }) =>
        {
            (a.from, a.offer) == (b.from, b.offer)
        }
        _ => first == second,
    }
}
