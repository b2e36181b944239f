//! Dispatches about letters, exchanges of prisoners and alliances.

use super::{DispatchText, DispatchWriter};
use crate::campaign::{CountryId, CountrySet, DispatchKind, DispatchWeight, WarResult};
use crate::files::english;
use crate::rules::bailey::decisions::{self, DiplomaticOffer, DiplomaticProposal};
use crate::rules::bailey::events::{AllyReply, Event, ProposalOutcome};

pub(super) fn tell(teller: &DispatchWriter, event: &Event) -> Option<DispatchText> {
    let name = |country: &_| teller.country(*country);
    Some(match event {
        Event::Answered { proposal, outcome } => answered(teller, *proposal, *outcome),
        Event::Weighed { country, roll } => {
            let needed = teller.board.tables.book.acts_from;
            DispatchText::new(
                DispatchKind::Plan,
                DispatchWeight::Routine,
                format!("{} weighs an alliance.", name(country)),
            )
            .because(format!("{roll}; it agrees on {needed} or more."))
        }
        Event::Requested { by, ally, wish, reply } => {
            let wish = wish.describe(&teller.board.map);
            let ally = name(ally);
            let asker = name(by);
            let text = if matches!(reply, AllyReply::Agreed { .. }) {
                format!("{ally} agrees to {wish}, as {asker} asks.")
            } else {
                format!("{ally} declines {asker}'s request to {wish}.")
            };
            DispatchText::new(DispatchKind::Request, teller.weight_for(*by), text)
                .because(reason(teller, reply))
        }
        Event::PrisonersReturned { country, points } => {
            let text = format!(
                "{} {} prisoners come home to the garrison of {}.",
                teller.men(*points),
                teller.adjective(*country),
                teller.here()
            );
            DispatchText::new(DispatchKind::Exchange, teller.weight_for(*country), text)
        }
        Event::NeutralityEnded { neutral, other, was_invaded, joins } => {
            let deed =
                joins.as_ref().map_or("goes to war alone".into(), |alliance| format!("joins {alliance}"));
            let (intruder, host) = if *was_invaded { (other, neutral) } else { (neutral, other) };
            DispatchText::new(
                DispatchKind::Alliance,
                DispatchWeight::Grave,
                format!("{} gives up its neutrality, and {deed}.", name(neutral)),
            )
            .because(format!(
                "{} troops have entered {}.",
                teller.adjective(*intruder),
                name(host)
            ))
        }
        Event::Allied { countries, alliance } => {
            let members = english::list(countries.iter().map(|country| name(&country)));
            DispatchText::new(
                DispatchKind::Alliance,
                DispatchWeight::Grave,
                format!("{members} sign a treaty of alliance."),
            )
            .because(format!("All have consented. The alliance is called {alliance}."))
        }
        Event::NoticeGiven { country, after } => DispatchText::new(
            DispatchKind::Alliance,
            DispatchWeight::Grave,
            format!("{} gives notice to its allies.", name(country)),
        )
        .because(format!("It leaves at the interphase after {after}.")),
        Event::BecameNeutral { country } => DispatchText::new(
            DispatchKind::Alliance,
            DispatchWeight::Grave,
            format!("{} leaves the war.", name(country)),
        )
        .because("It is neutral. It gives back its conquests, and its troops and those in its land go home."),
        Event::LeftAlliance { country } => DispatchText::new(
            DispatchKind::Alliance,
            DispatchWeight::Grave,
            format!("{} leaves its alliance.", name(country)),
        )
        .because("Its notice has run. It stands alone, at war with all but neutrals."),
        _ => return None,
    })
}

fn answered(
    teller: &DispatchWriter,
    DiplomaticProposal { from, to, offer }: DiplomaticProposal,
    outcome: ProposalOutcome,
) -> DispatchText {
    let proposer = teller.country(from);
    let other = teller.country(to);
    let (kind, what) = match offer {
        DiplomaticOffer::Peace { victors, result } => {
            return answered_peace(teller, from, victors, result, outcome);
        }
        DiplomaticOffer::Alliance => (DispatchKind::Alliance, format!("{proposer}'s offer of alliance")),
        DiplomaticOffer::Exchange { give, take } => {
            let theirs = teller.adjective(to);
            let ours = teller.adjective(from);
            (
                DispatchKind::Exchange,
                format!(
                    "an exchange of {} points of {theirs} prisoners for {} of {ours}",
                    give.rounded(),
                    take.rounded()
                ),
            )
        }
    };
    let telling = |text: String| DispatchText::new(kind, DispatchWeight::Notable, text);
    match (outcome, offer) {
        (ProposalOutcome::Accepted, _) => telling(format!("{other} accepts {what}."))
            .because("They return to their capitals at the interphase."),
        (ProposalOutcome::Overtaken, _) => {
            telling(format!("Nothing comes of {what}.")).because("Events have overtaken the offer.")
        }
        (ProposalOutcome::Refused { by, is_computer }, _) => {
            let telling = telling(format!("{} refuses {what}.", teller.country(by)));
            match offer {
                _ if !is_computer => telling,
                DiplomaticOffer::Exchange { .. } => telling.because("It wants point for point, or better."),
                _ => telling.because(
                    "It takes an ally only against a third side with better fortresses than either, and then on a roll.",
                ),
            }
        }
    }
}

fn answered_peace(
    teller: &DispatchWriter,
    from: CountryId,
    victors: CountrySet,
    result: WarResult,
    outcome: ProposalOutcome,
) -> DispatchText {
    let telling = |text: String| DispatchText::new(DispatchKind::Peace, DispatchWeight::Notable, text);
    let asker = teller.country(from);
    let terms = format!("The terms were {}.", decisions::describe_terms(victors, result, teller.board));
    let ProposalOutcome::Refused { by, is_computer } = outcome else {
        return telling(format!("{asker} asks for peace, and the offer is accepted.")).because(terms);
    };
    let telling = telling(format!("{} refuses {asker}'s offer of peace.", teller.country(by))).because(terms);
    match result {
        _ if !is_computer => telling,
        _ if victors.contains(by) => {
            telling.because("It is winning, and has the troops and the time to win more.")
        }
        WarResult::Draw => telling.because("Its armies are still strong, and it hopes to win."),
        _ => telling.because("It is behind, but its armies are still strong enough to turn the war."),
    }
}

fn reason(teller: &DispatchWriter, reply: &AllyReply) -> String {
    match reply {
        AllyReply::Agreed { army, weeks: 0 } => format!("{army} is there already."),
        AllyReply::Agreed { army, weeks } => {
            format!("{army} is {} away.", english::count(*weeks as usize, "week's march", "weeks' march"))
        }
        AllyReply::Idle => "It only holds its ground.".into(),
        AllyReply::NoArmy => "It has no army that is free to march.".into(),
        AllyReply::Winter => "Its army keeps to its quarters in winter.".into(),
        AllyReply::Besieging(hex) => format!("Its army is besieging {}.", teller.place(*hex)),
        AllyReply::Invaded(hex) => {
            format!("There is an enemy army in its own land, at {}.", teller.place(*hex))
        }
        AllyReply::Neutral => "It will not break a neutrality.".into(),
        AllyReply::CannotTake => "Its army lacks the numbers or the siege guns for that place.".into(),
        AllyReply::NoSupply => "No supply line reaches that place, and its trains would not last.".into(),
        AllyReply::NoWay => "Its army has no way there by land.".into(),
    }
}
