//! Dispatches about weather, regrouping, marches, sightings and the computer's reasoning (phases 2 to 8).

use super::{Teller, Telling, faces};
use crate::campaign::{CountryId, DispatchKind, Viewer, Weight};
use crate::files::words;
use crate::rules::bailey::calendar::Weather;
use crate::rules::bailey::events::{Deliberation, Event, Party};
use crate::rules::bailey::events::{Intent, Reckoning};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::Equipment;
use crate::rules::bailey::roll::Roll;

pub(super) fn tell(teller: &Teller, event: &Event) -> Option<Telling> {
    let map = &teller.board.map;
    Some(match event {
        Event::Weather { country, die, weather } => self::weather(teller, *country, *die, *weather),
        Event::Deliberated { force, about, roll } => deliberation(teller, force, *about, roll),
        Event::Intends { force, intent, reckoning } => intention(teller, force, *intent, *reckoning),
        Event::OrdersRefused { country, reason } => {
            let text = format!(
                "{}'s orders were refused, and its forces keep those that they had.",
                teller.country(*country)
            );
            Telling::new(DispatchKind::Refusal, Weight::Notable, text).because(reason)
        }
        Event::Regrouped { from, to, points, equipment, commanders, ships } => {
            let mut things: Vec<_> = commanders.iter().map(ToString::to_string).collect();
            if *points > Points::ZERO {
                things.push(format!("{} points", points.rounded()));
            }
            if !equipment.is_empty() {
                things.push(Equipment::describe(equipment));
            }
            if *ships > 0 {
                things.push(words::count((*ships).into(), "ship", "ships"));
            }
            let things = words::list(things);
            let text =
                format!("At {}, {} takes over {things} from {}.", teller.here(), teller.force(to), from.name);
            Telling::new(DispatchKind::Regroup, Weight::Routine, text)
        }
        Event::Marched { force, from, path, allowance, mp_left, has_arrived } => {
            let weight = if *has_arrived { teller.weight_for(force.country) } else { Weight::Routine };
            let text =
                format!("{} marches from {} to {}.", teller.force(force), map.name_of(*from), teller.here());
            let hexes = words::count(path.len(), "hex", "hexes");
            Telling::new(DispatchKind::March, weight, text)
                .because(format!("{hexes} on {allowance}, with {mp_left} left."))
        }
        Event::Blocked { force, next, obstacle } => {
            let text =
                format!("{} halts at {}, and its route is cancelled.", teller.force(force), teller.here());
            let why = format!("It cannot enter {}: {obstacle}.", map.number(*next));
            Telling::new(DispatchKind::Halt, teller.weight_for(force.country), text).because(why)
        }
        Event::StoppedShort { force } => {
            let text =
                format!("{} stops at {}, a hex short of the enemy.", teller.force(force), teller.here());
            Telling::new(DispatchKind::Halt, Weight::Routine, text)
                .because("A force that has got away is not met again that week.")
        }
        // The umpire gets no dispatch for a sighting, having already had one for the enemy's march.
        Event::Sighted { country, kind, estimate } if teller.viewer != Viewer::Umpire => {
            let text = format!("{} is seen at {}.", teller.stranger(*country, *kind), teller.here());
            let telling = Telling::new(DispatchKind::Sighting, Weight::Notable, text);
            match estimate {
                Some(points) => telling.because(format!("Our cavalry puts it at about {points} points.")),
                None => telling,
            }
        }
        _ => return None,
    })
}

fn weather(teller: &Teller, country: CountryId, die: u8, weather: Weather) -> Telling {
    let season = teller.date.season();
    let row = &teller.board.tables.weather[season];
    let name = if weather == Weather::Fair { "Fair weather" } else { weather.spelling() };
    let table = match row.snow {
        0 => format!("{} is rain", faces(row.rain)),
        snow => format!("{} is snow and {} to {} rain", faces(snow), snow.saturating_add(1), row.rain),
    };
    let kind = if weather == Weather::Fair { DispatchKind::Fair } else { DispatchKind::Weather };
    Telling::new(kind, Weight::Routine, format!("{name} in {}.", teller.country(country)))
        .because(format!("Weather die {die}; in {}, {table}.", season.spelling().to_lowercase()))
}

fn deliberation(teller: &Teller, force: &Party, about: Deliberation, roll: &Roll) -> Telling {
    let needed = teller.board.tables.book.acts_from;
    let force = teller.force(force);
    let plan = match about {
        Deliberation::Objective(hex) => {
            let text = format!("{force} takes {} as its objective.", teller.place(hex));
            return Telling::new(DispatchKind::Plan, Weight::Routine, text)
                .because(format!("Objective die {}.", roll.die));
        }
        Deliberation::Cover(hex) => format!("march to cover {}", teller.place(hex)),
        Deliberation::Intercept(hex) => format!("intercept the enemy at {}", teller.place(hex)),
        Deliberation::Relieve(hex) => format!("march to the relief of {}", teller.place(hex)),
        Deliberation::BreakOut => "sally out".into(),
        Deliberation::Invade => "take the field".into(),
        Deliberation::Advance(hex) => {
            format!("persist against {} with a stronger enemy near", teller.place(hex))
        }
        Deliberation::PressSiege(hex) => {
            format!("keep up the siege of {} through the winter", teller.place(hex))
        }
        Deliberation::Raid(hex) => format!("ride for the enemy's supply line at {}", teller.place(hex)),
        Deliberation::Fight => "offer battle".into(),
        Deliberation::Follow => "follow the beaten enemy".into(),
    };
    let verb = if roll.total() >= needed.into() { "will" } else { "will not" };
    Telling::new(DispatchKind::Plan, Weight::Routine, format!("{force} {verb} {plan}."))
        .because(format!("{roll}; it acts on {needed} or more."))
}

fn intention(teller: &Teller, force: &Party, intent: Intent, reckoning: Option<Reckoning>) -> Telling {
    let place = teller.here();
    let aim = match intent {
        Intent::Besiege => format!("besiege {place}"),
        Intent::Gather { at } => {
            format!("gather with the other armies at {}, against {place}", teller.place(at))
        }
        Intent::Relieve => format!("relieve {place}"),
        Intent::Attack => format!("attack the enemy at {place}"),
        Intent::Cover => format!("cover the army that is bound for {place}"),
        Intent::Guard => format!("stand guard at {place}"),
        Intent::Winter => format!("winter at {place}"),
        Intent::Join => format!("join its ally at {place}"),
        Intent::Embark => format!("go by sea against {place}"),
        Intent::RaiseSiege => format!("raise the siege of {place}, before it is caught in the trenches"),
        Intent::Scout => format!("reconnoitre {place}"),
        Intent::Raid => format!("cut the enemy's supply line at {place}"),
        Intent::Seize => format!("seize {place}, which has no garrison"),
    };
    let telling =
        Telling::new(DispatchKind::Plan, Weight::Routine, format!("{} means to {aim}.", teller.force(force)));
    match reckoning {
        Some(Reckoning { enemy: Points::ZERO, .. }) => telling.because("It expects to meet no army."),
        Some(Reckoning { enemy, chance }) => telling.because(format!(
            "It reckons on {enemy} enemy points, and a {chance}% chance of keeping the field."
        )),
        None => telling,
    }
}
