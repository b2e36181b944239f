//! Dispatches about supply, desertion, the interphase and the end of the war.

use super::{DispatchText, DispatchWriter};
use crate::campaign::{DispatchKind, DispatchWeight};
use crate::rules::bailey::events::{Event, FoodSource, ForceNamedInEvent};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::SupplyState;
use crate::rules::bailey::reckoning::levy;

pub(super) fn tell(teller: &DispatchWriter, event: &Event) -> Option<DispatchText> {
    Some(match event {
        Event::Fed { force, supply, larder } => fed(teller, force, *supply, *larder),
        Event::CommunicationsCut { force, enemy, home } => {
            let text = format!("{} is cut off from {}.", teller.force(force), teller.place(*home));
            DispatchText::new(DispatchKind::Supply, teller.weight_for(force.country), text).because(format!(
                "An enemy army{} is behind it, and takes its convoys. Beat that army, or keep one of your own next to it.",
                enemy.map(|hex| format!(" at {}", teller.place(hex))).unwrap_or_default()
            ))
        }
        Event::Deserted { force, points, rate, relief } => {
            let text = format!("{} loses {} men to desertion.", teller.force(force), teller.men(*points));
            DispatchText::new(DispatchKind::Desertion, DispatchWeight::Routine, text)
                .because(format!("{rate}{relief}."))
        }
        Event::Disbanded { force } => {
            let why =
                format!("Its last units fell under {} points.", teller.board.tables.troops.smallest_unit);
            DispatchText::new(
                DispatchKind::Disbanded,
                teller.weight_for(force.country),
                format!("{} melts away.", teller.force(force)),
            )
            .because(why)
        }
        Event::WoundedReturned { country, points } => {
            let text = format!(
                "{} {} wounded return to duty in the garrison of {}.",
                teller.men(*points),
                teller.adjective(*country),
                teller.here()
            );
            DispatchText::new(DispatchKind::Wounded, teller.weight_for(*country), text)
        }
        Event::Recruited { country, levy, refilled, purchases } => {
            let mut deeds = Vec::new();
            if *refilled > Points::ZERO {
                deeds.push(format!("refills its units with {} points", refilled.rounded()));
            }
            if !purchases.is_empty() {
                deeds.push(format!("raises {}", levy::describe(purchases, teller.board)));
            }
            let deeds = deeds.join(", and ");
            let text = format!(
                "{} {}.",
                teller.country(*country),
                if deeds.is_empty() { "raises nothing" } else { &deeds }
            );
            DispatchText::new(DispatchKind::Recruits, teller.weight_for(*country), text)
                .because(format!("Its fortresses yield {} points.", levy.rounded()))
        }
        Event::Mustered { country, purchases } => {
            let text =
                format!("{} musters {}.", teller.country(*country), levy::describe(purchases, teller.board));
            DispatchText::new(DispatchKind::Recruits, teller.weight_for(*country), text)
        }
        Event::Amended { what } => DispatchText::new(
            DispatchKind::Umpire,
            DispatchWeight::Notable,
            format!("By the umpire: {what}."),
        ),
        Event::Told { weight, text, why } => {
            why.iter().fold(DispatchText::new(DispatchKind::News, *weight, text), DispatchText::because)
        }
        Event::KnockedOut { country } => {
            let text = format!("{} is out of the war, and its troops disperse.", teller.country(*country));
            DispatchText::new(DispatchKind::Out, DispatchWeight::Grave, text)
                .because("It has no fortress left.")
        }
        Event::Victory { alliance, score } => {
            let why = score.map_or("It holds every capital, with none under siege.".into(), |score| {
                format!("Time is up, and no side's fortresses score more than its {score}.")
            });
            DispatchText::new(
                DispatchKind::Victory,
                DispatchWeight::Grave,
                format!("The war is won by {alliance}."),
            )
            .because(why)
        }
        _ => return None,
    })
}

fn fed(
    teller: &DispatchWriter,
    force: &ForceNamedInEvent,
    supply: SupplyState,
    larder: FoodSource,
) -> DispatchText {
    let state = match (supply, larder) {
        (SupplyState::Out, _) => "is out of supply",
        (SupplyState::HalfRations, _) => "is on half rations",
        (
            SupplyState::Full,
            FoodSource::Line { .. } | FoodSource::Flotilla { .. } | FoodSource::Fleet { .. },
        ) => "is in full supply again",
        (SupplyState::Full, FoodSource::Sea) => "is fed from the sea",
        (SupplyState::Full, FoodSource::Land) => "lives off the land",
        (SupplyState::Full, FoodSource::Trains { .. } | FoodSource::OverloadedLine { .. }) => {
            "eats from its trains"
        }
        (SupplyState::Full, FoodSource::Stores { .. }) => "eats from the fortress's stores",
    };
    let why = match larder {
        FoodSource::Line { from } => format!("It has a supply line from {}.", teller.place(from)),
        FoodSource::Flotilla { from } => {
            format!("It has a supply line from the barges at {}.", teller.place(from))
        }
        FoodSource::Fleet { from } => {
            format!("It has a supply line from the fleet at {}.", teller.place(from))
        }
        FoodSource::OverloadedLine { left } => format!(
            "A supply line feeds only {} points in one hex. The trains there hold {} point-weeks more.",
            teller.board.tables.supply.most_fed,
            left.rounded()
        ),
        FoodSource::Sea => "A port under siege eats no stores until a fleet blockades it.".into(),
        FoodSource::Land => "It has no supply line, but is small enough to forage.".into(),
        FoodSource::Trains { left: Points::ZERO } => {
            "It has no supply line, and no food left in any train.".into()
        }
        FoodSource::Trains { left } => {
            format!("It has no supply line; its trains hold {} point-weeks more.", left.rounded())
        }
        FoodSource::Stores { left } => {
            format!("It is under siege, with {} point-weeks of food left.", left.rounded())
        }
    };
    let is_alarming = match larder {
        FoodSource::Trains { .. } => true,
        FoodSource::OverloadedLine { .. } => supply != SupplyState::Full,
        _ => supply == SupplyState::Out,
    };
    let weight = if is_alarming { teller.weight_for(force.country) } else { DispatchWeight::Routine };
    DispatchText::new(DispatchKind::Supply, weight, format!("{} {state}.", teller.force(force))).because(why)
}
