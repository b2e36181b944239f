//! Dispatches about letters, exchanges of prisoners and alliances.

use super::{Teller, Telling};
use crate::campaign::{DispatchKind, Weight};
use crate::files::words;
use crate::rules::bailey::decisions::{Offer, Proposal};
use crate::rules::bailey::events::{Event, Outcome, Reply};

pub(super) fn tell(teller: &Teller, event: &Event) -> Option<Telling> {
    let name = |country: &_| teller.country(*country);
    Some(match event {
        Event::Answered { proposal, outcome } => answered(teller, *proposal, *outcome),
        Event::Weighed { country, roll } => {
            let needed = teller.board.tables.book.acts_from;
            Telling::new(
                DispatchKind::Plan,
                Weight::Routine,
                format!("{} weighs an alliance.", name(country)),
            )
            .because(format!("{roll}; it agrees on {needed} or more."))
        }
        Event::Requested { by, ally, wish, reply } => {
            let wish = wish.describe(&teller.board.map);
            let ally = name(ally);
            let asker = name(by);
            let text = if matches!(reply, Reply::Agreed { .. }) {
                format!("{ally} agrees to {wish}, as {asker} asks.")
            } else {
                format!("{ally} declines {asker}'s request to {wish}.")
            };
            Telling::new(DispatchKind::Request, teller.weight_for(*by), text).because(reason(teller, reply))
        }
        Event::PrisonersReturned { country, points } => {
            let text = format!(
                "{points} points of {} prisoners come home to the garrison of {}.",
                teller.adjective(*country),
                teller.here()
            );
            Telling::new(DispatchKind::Exchange, teller.weight_for(*country), text)
        }
        Event::NeutralityEnded { neutral, other, was_invaded, joins } => {
            let deed =
                joins.as_ref().map_or("goes to war alone".into(), |alliance| format!("joins {alliance}"));
            let (intruder, host) = if *was_invaded { (other, neutral) } else { (neutral, other) };
            Telling::new(
                DispatchKind::Alliance,
                Weight::Grave,
                format!("{} gives up its neutrality, and {deed}.", name(neutral)),
            )
            .because(format!(
                "{} troops have entered {}.",
                teller.adjective(*intruder),
                name(host)
            ))
        }
        Event::Allied { countries, alliance } => {
            let members = words::list(countries.iter().map(|country| name(&country)));
            Telling::new(
                DispatchKind::Alliance,
                Weight::Grave,
                format!("{members} sign a treaty of alliance."),
            )
            .because(format!("All have consented. The alliance is called {alliance}."))
        }
        Event::NoticeGiven { country, after } => Telling::new(
            DispatchKind::Alliance,
            Weight::Grave,
            format!("{} gives notice to its allies.", name(country)),
        )
        .because(format!("It leaves at the interphase after {after}.")),
        Event::LeftAlliance { country } => Telling::new(
            DispatchKind::Alliance,
            Weight::Grave,
            format!("{} leaves its alliance.", name(country)),
        )
        .because("Its notice has run. It stands alone, at war with all but neutrals."),
        _ => return None,
    })
}

fn answered(teller: &Teller, Proposal { from, to, offer }: Proposal, outcome: Outcome) -> Telling {
    let proposer = teller.country(from);
    let other = teller.country(to);
    let (kind, what) = match offer {
        Offer::Alliance => (DispatchKind::Alliance, format!("{proposer}'s offer of alliance")),
        Offer::Exchange { give, take } => {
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
    let telling = |text: String| Telling::new(kind, Weight::Notable, text);
    match (outcome, offer) {
        (Outcome::Accepted, _) => telling(format!("{other} accepts {what}."))
            .because("They return to their capitals at the interphase."),
        (Outcome::Overtaken, _) => {
            telling(format!("Nothing comes of {what}.")).because("Events have overtaken the offer.")
        }
        (Outcome::Refused { by, is_computer }, _) => {
            let telling = telling(format!("{} refuses {what}.", teller.country(by)));
            match offer {
                _ if !is_computer => telling,
                Offer::Exchange { .. } => telling.because("It wants point for point, or better."),
                Offer::Alliance => telling.because(
                    "It takes an ally only against a third side that outscores both, and then on a roll.",
                ),
            }
        }
    }
}

fn reason(teller: &Teller, reply: &Reply) -> String {
    match reply {
        Reply::Agreed { army, weeks: 0 } => format!("{army} is there already."),
        Reply::Agreed { army, weeks } => {
            format!("{army} is {} away.", words::count(*weeks as usize, "week's march", "weeks' march"))
        }
        Reply::Idle => "It only holds its ground.".into(),
        Reply::NoArmy => "It has no army that is free to march.".into(),
        Reply::Winter => "Its army keeps to its quarters in winter.".into(),
        Reply::Besieging(hex) => format!("Its army is besieging {}.", teller.place(*hex)),
        Reply::Invaded(hex) => format!("There is an enemy army in its own land, at {}.", teller.place(*hex)),
        Reply::Neutral => "It will not break a neutrality.".into(),
        Reply::CannotTake => "Its army lacks the numbers or the siege guns for that place.".into(),
        Reply::NoSupply => "No supply line reaches that place, and its trains would not last.".into(),
        Reply::NoWay => "Its army has no way there by land.".into(),
    }
}
