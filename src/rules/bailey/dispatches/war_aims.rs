//! Dispatches about aims, events, resistance to an invader, and a war that the score decides.

use super::{DispatchText, DispatchWriter, faces};
use crate::campaign::{DispatchKind, DispatchWeight, EndedBy};
use crate::files::english;
use crate::rules::bailey::aims::AimState;
use crate::rules::bailey::events::Event;
use crate::rules::bailey::reckoning::score;

pub(super) fn tell(teller: &DispatchWriter, event: &Event) -> Option<DispatchText> {
    let table = &teller.board.tables.peace;
    Some(match event {
        Event::AimChanged { alliance, text, points, state, .. } => {
            let points = english::count((*points).into(), "point", "points");
            let (change, why) = match state {
                AimState::Met => ("met", format!("Its {points} cannot be lost.")),
                AimState::MetForNow => {
                    ("met for now", format!("It counts {points} for as long as it stays so."))
                }
                AimState::NotYetMet => ("lost for now", format!("Its {points} can be won back.")),
                AimState::Missed => ("missed", format!("Its time is up. It was worth {points}.")),
            };
            DispatchText::new(
                DispatchKind::Aim,
                DispatchWeight::Grave,
                format!("An aim of {alliance} is {change}: {text}"),
            )
            .because(why)
        }
        Event::Befell { country, name, text, choice, effects } => {
            let headline = format!("{name} ({}). {text}", teller.country(*country));
            let mut telling = DispatchText::new(DispatchKind::Event, DispatchWeight::Notable, headline);
            if teller.knows(*country) {
                let choice = choice.iter().map(|choice| format!("The answer: {choice}."));
                telling.text = [telling.text]
                    .into_iter()
                    .chain(choice)
                    .chain(effects.clone())
                    .collect::<Vec<_>>()
                    .join(" ");
            }
            telling
        }
        Event::MilitiaRaised { country, points } => {
            let text = format!(
                "{} raises {points} points of {} militia.",
                teller.here(),
                teller.adjective(*country)
            );
            DispatchText::new(DispatchKind::Recruits, DispatchWeight::Routine, text)
                .because("A fortress does so once a year when an invader comes near, and when it rises.")
        }
        Event::Rose { against, owner, die } => {
            let text = format!(
                "{} rises against {}, and declares for {}.",
                teller.here(),
                teller.country(*against),
                teller.country(*owner)
            );
            DispatchText::new(DispatchKind::Territory, DispatchWeight::Grave, text).because(format!(
                "Die {die}; a conquest with too small a garrison rises on {}.",
                faces(table.rises_on)
            ))
        }
        Event::Capitulated { country, to, die } => {
            let text = format!(
                "{} makes a separate peace, and opens its fortresses to {}.",
                teller.country(*country),
                teller.country(*to)
            );
            let on_a_die = |die| {
                format!(
                    "Die {die}; a lesser ally that has lost its capital does so on {}.",
                    faces(table.separate_peace_on)
                )
            };
            DispatchText::new(DispatchKind::Peace, DispatchWeight::Grave, text)
                .because(die.map_or("It has conceded.".into(), on_a_die))
        }
        Event::Decided { winner, ending, scores, conceded_by } => {
            let how = match (ending.by, conceded_by) {
                (_, Some(country)) => format!("{} concedes", teller.country(*country)),
                (EndedBy::Deadline, _) => "Time is up".into(),
                _ => "Peace is made".into(),
            };
            let text = format!(
                "{how}, and the war ends in {}.",
                score::describe_result(ending.result, winner.as_deref())
            );
            DispatchText::new(DispatchKind::Victory, DispatchWeight::Grave, text)
                .because(format!("Score: {scores}."))
        }
        _ => return None,
    })
}
