//! Dispatches about supply, desertion, the interphase and the end of the war.

use super::{DispatchText, DispatchWriter};
use crate::campaign::{DispatchKind, DispatchWeight};
use crate::files::english;
use crate::map::Hex;
use crate::rules::bailey::events::{Event, FoodSource, ForceNamedInEvent};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{Equipment, SupplyState};
use crate::rules::bailey::reckoning::levy::LevyItem;

pub(super) fn tell(teller: &DispatchWriter, event: &Event) -> Option<DispatchText> {
    Some(match event {
        Event::Fed { force, supply, larder } => fed(teller, force, *supply, *larder),
        Event::Deserted { force, points, rate } => {
            let lost = if *points < Points::whole(10) { *points } else { points.rounded() };
            let text = format!("{} loses {lost} points to desertion.", teller.force(force));
            DispatchText::new(DispatchKind::Desertion, DispatchWeight::Routine, text)
                .because(format!("{rate}."))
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
                "{points} points of {} wounded return to duty in the garrison of {}.",
                teller.adjective(*country),
                teller.here()
            );
            DispatchText::new(DispatchKind::Wounded, teller.weight_for(*country), text)
        }
        Event::Recruited { country, levy, refilled, purchases } => {
            let mut deeds = Vec::new();
            if *refilled > Points::ZERO {
                deeds.push(format!("refills its units with {refilled} points"));
            }
            if !purchases.is_empty() {
                deeds.push(format!("raises {}", bought(teller, purchases)));
            }
            let deeds = deeds.join(", and ");
            let text = format!(
                "{} {}.",
                teller.country(*country),
                if deeds.is_empty() { "raises nothing" } else { &deeds }
            );
            DispatchText::new(DispatchKind::Recruits, teller.weight_for(*country), text)
                .because(format!("Its fortresses yield {levy} points."))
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
                format!("The last year has ended, and no side's fortresses score more than its {score}.")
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
        (SupplyState::Full, FoodSource::Trains { .. }) => "eats from its trains",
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
    let is_alarming = supply == SupplyState::Out || matches!(larder, FoodSource::Trains { .. });
    let weight = if is_alarming { teller.weight_for(force.country) } else { DispatchWeight::Routine };
    DispatchText::new(DispatchKind::Supply, weight, format!("{} {state}.", teller.force(force))).because(why)
}

/// Lists a levy's purchases in words, grouped by the fortress where they appear.
fn bought(teller: &DispatchWriter, purchases: &[(LevyItem, Hex)]) -> String {
    let mut purchases = purchases.to_vec();
    purchases.sort_by_key(|&(ware, hex)| (hex, LevyItem::all().position(|known| known == ware)));
    let phrase = |same: &[(LevyItem, Hex)]| match same[0].0 {
        LevyItem::Unit(arm) => english::count(same.len(), arm.units().0, arm.units().1),
        LevyItem::Equipment(kind) => Equipment::describe(&vec![kind; same.len()]),
        LevyItem::Flotilla => "a flotilla".into(),
        LevyItem::Ship => english::count(same.len(), "ship", "ships"),
    };
    let at_depot = |all: &[(LevyItem, Hex)]| {
        format!("{} at {}", english::list(all.chunk_by(|a, b| a == b).map(phrase)), teller.place(all[0].1))
    };
    purchases.chunk_by(|a, b| a.1 == b.1).map(at_depot).collect::<Vec<_>>().join("; ")
}
