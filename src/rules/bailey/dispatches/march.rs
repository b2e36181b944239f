//! Dispatches about weather, regrouping, marches, sightings and the computer's reasoning (phases 2 to 8).

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{DispatchText, DispatchWriter, faces};
use crate::campaign::{CountryId, DispatchKind, DispatchWeight, Viewer};
use crate::files::english;
use crate::map::{FortressId, Hex};
use crate::rules::bailey::calendar::Weather;
use crate::rules::bailey::events::{
    ComputerIntentForForce, ExpectedBattle, MarshalsDirective, WeighedCourse,
};
use crate::rules::bailey::events::{ComputerRollSubject, Event, ForceNamedInEvent};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::Equipment;
use crate::rules::bailey::roll::ModifiedRoll;

pub(super) fn tell(teller: &DispatchWriter, event: &Event) -> Option<DispatchText> {
    let map = &teller.board.map;
    Some(match event {
        Event::Weather { country, die, weather } => self::weather(teller, *country, *die, *weather),
        Event::Deliberated { force, about, roll } => deliberation(teller, force, *about, roll),
        Event::Intends { force, intent, reckoning } => intention(teller, force, *intent, *reckoning),
        Event::LookedAhead { country, located, unseen, courses } => {
            look_ahead(teller, *country, located, *unseen, courses)?
        }
        Event::OrdersRefused { country, reason } => {
            let text = format!(
                "{}'s orders were refused, and its forces keep those that they had.",
                teller.country(*country)
            );
            DispatchText::new(DispatchKind::Refusal, DispatchWeight::Notable, text).because(reason)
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
                things.push(english::count((*ships).into(), "ship", "ships"));
            }
            let things = english::list(things);
            let text =
                format!("At {}, {} takes over {things} from {}.", teller.here(), teller.force(to), from.name);
            DispatchText::new(DispatchKind::Regroup, DispatchWeight::Routine, text)
        }
        Event::Marched { force, from, path, allowance, mp_left, has_arrived } => {
            let weight =
                if *has_arrived { teller.weight_for(force.country) } else { DispatchWeight::Routine };
            let text =
                format!("{} marches from {} to {}.", teller.force(force), map.name_of(*from), teller.here());
            let hexes = english::count(path.len(), "hex", "hexes");
            DispatchText::new(DispatchKind::March, weight, text)
                .because(format!("{hexes} on {allowance}, with {mp_left} left."))
        }
        Event::Blocked { force, next, obstacle } => {
            let text =
                format!("{} halts at {}, and its route is cancelled.", teller.force(force), teller.here());
            let why = format!("It cannot enter {}: {obstacle}.", map.number(*next));
            DispatchText::new(DispatchKind::Halt, teller.weight_for(force.country), text).because(why)
        }
        Event::StoppedShort { force } => {
            let text =
                format!("{} stops at {}, a hex short of the enemy.", teller.force(force), teller.here());
            DispatchText::new(DispatchKind::Halt, DispatchWeight::Routine, text)
                .because("A force that has got away is not met again that week.")
        }
        // The umpire gets no dispatch for a sighting, having already had one for the enemy's march.
        Event::Sighted { country, kind, estimate } if teller.viewer != Viewer::Umpire => {
            let text = format!("{} is seen at {}.", teller.stranger(*country, *kind), teller.here());
            let telling = DispatchText::new(DispatchKind::Sighting, DispatchWeight::Notable, text);
            match estimate {
                Some(points) => telling.because(format!("Our cavalry puts it at about {points} points.")),
                None => telling,
            }
        }
        _ => return None,
    })
}

fn weather(teller: &DispatchWriter, country: CountryId, die: u8, weather: Weather) -> DispatchText {
    let season = teller.date.season();
    let row = &teller.board.tables.weather[season];
    let name = if weather == Weather::Fair { "Fair weather" } else { weather.spelling() };
    let table = match row.snow {
        0 => format!("{} is rain", faces(row.rain)),
        snow => format!("{} is snow and {} to {} rain", faces(snow), snow.saturating_add(1), row.rain),
    };
    let kind = if weather == Weather::Fair { DispatchKind::Fair } else { DispatchKind::Weather };
    DispatchText::new(kind, DispatchWeight::Routine, format!("{name} in {}.", teller.country(country)))
        .because(format!("Weather die {die}; in {}, {table}.", season.spelling().to_lowercase()))
}

fn deliberation(
    teller: &DispatchWriter,
    force: &ForceNamedInEvent,
    about: ComputerRollSubject,
    roll: &ModifiedRoll,
) -> DispatchText {
    let needed = teller.board.tables.book.acts_from;
    let force = teller.force(force);
    let plan = match about {
        ComputerRollSubject::Objective(hex) => {
            let text = format!("{force} takes {} as its objective.", teller.place(hex));
            return DispatchText::new(DispatchKind::Plan, DispatchWeight::Routine, text)
                .because(format!("Objective die {}.", roll.die));
        }
        ComputerRollSubject::Cover(hex) => format!("march to cover {}", teller.place(hex)),
        ComputerRollSubject::Intercept(hex) => format!("intercept the enemy at {}", teller.place(hex)),
        ComputerRollSubject::Relieve(hex) => format!("march to the relief of {}", teller.place(hex)),
        ComputerRollSubject::BreakOut => "make a sortie".into(),
        ComputerRollSubject::Invade => "take the field".into(),
        ComputerRollSubject::Advance(hex) => {
            format!("persist against {} with a stronger enemy near", teller.place(hex))
        }
        ComputerRollSubject::PressSiege(hex) => {
            format!("keep up the siege of {} through the winter", teller.place(hex))
        }
        ComputerRollSubject::Raid(hex) => {
            format!("ride for the enemy's supply line at {}", teller.place(hex))
        }
        ComputerRollSubject::Fight => "offer battle".into(),
        ComputerRollSubject::Follow => "follow the beaten enemy".into(),
    };
    let verb = if roll.total() >= needed.into() { "will" } else { "will not" };
    DispatchText::new(DispatchKind::Plan, DispatchWeight::Routine, format!("{force} {verb} {plan}."))
        .because(format!("{roll}; it acts on {needed} or more."))
}

fn intention(
    teller: &DispatchWriter,
    force: &ForceNamedInEvent,
    intent: ComputerIntentForForce,
    reckoning: Option<ExpectedBattle>,
) -> DispatchText {
    let place = teller.here();
    let aim = match intent {
        ComputerIntentForForce::Besiege => format!("besiege {place}"),
        ComputerIntentForForce::Gather { at } => {
            format!("meet the other armies at {}, and then march on {place}", teller.place(at))
        }
        ComputerIntentForForce::Relieve => format!("relieve {place}"),
        ComputerIntentForForce::Attack => format!("attack the enemy at {place}"),
        ComputerIntentForForce::Cover => format!("cover the army that is bound for {place}"),
        ComputerIntentForForce::Guard => format!("stand guard at {place}"),
        ComputerIntentForForce::Winter => format!("winter at {place}"),
        ComputerIntentForForce::Join => format!("join its ally at {place}"),
        ComputerIntentForForce::Embark => format!("go by sea against {place}"),
        ComputerIntentForForce::RaiseSiege => {
            format!("raise the siege of {place}, before it is caught in the trenches")
        }
        ComputerIntentForForce::Scout => format!("reconnoitre {place}"),
        ComputerIntentForForce::Raid => format!("cut the enemy's supply line at {place}"),
        ComputerIntentForForce::Reach => format!("reach {place}, as an aim asks"),
        ComputerIntentForForce::Seize => format!("seize {place}, which has no garrison"),
    };
    let telling = DispatchText::new(
        DispatchKind::Plan,
        DispatchWeight::Routine,
        format!("{} means to {aim}.", teller.force(force)),
    );
    match reckoning {
        Some(ExpectedBattle { enemy: Points::ZERO, .. }) => telling.because("It expects to meet no army."),
        Some(ExpectedBattle { enemy, chance }) => telling.because(format!(
            "It reckons on {enemy} enemy points, and a {chance}% chance of winning a battle."
        )),
        None => telling,
    }
}

/// Courses whose chances are no further apart than this are not listed one by one.
const CHANCES_ALIKE: u8 = 2;

fn look_ahead(
    teller: &DispatchWriter,
    country: CountryId,
    located: &[(Hex, Points)],
    unseen: Points,
    courses: &[WeighedCourse],
) -> Option<DispatchText> {
    let place = |id: FortressId| teller.board.map.fortresses.get(id.index()).map_or("", |it| &it.name);
    let describe = |course: &WeighedCourse| match course.directive {
        None => "leave the generals to their own plans".into(),
        Some(MarshalsDirective::Besiege(id)) => format!("bring every army in reach against {}", place(id)),
        Some(MarshalsDirective::Detach(id)) => format!("send one army against {}", place(id)),
        Some(MarshalsDirective::Relieve(id)) => format!("march to the relief of {}", place(id)),
        Some(MarshalsDirective::Gather(id)) => {
            format!("gather the armies at {}, unless a good battle offers", place(id))
        }
        Some(MarshalsDirective::Press) => "accept battle at worse odds than usual".into(),
        Some(MarshalsDirective::Refuse) => "fight only at good odds".into(),
    };
    let text = format!("{}'s marshal resolves to {}.", teller.country(country), describe(courses.first()?));
    let mut by_hex = BTreeMap::<Hex, Points>::new();
    for &(hex, points) in located {
        *by_hex.entry(hex).or_default() += points;
    }
    let seen = by_hex.into_iter().map(|(hex, points)| format!("{points} points at {}", teller.place(hex)));
    let enemy =
        english::list(seen.chain((unseen > Points::ZERO).then(|| format!("{unseen} points out of sight"))));
    let mut telling = DispatchText::new(DispatchKind::Plan, DispatchWeight::Routine, text);
    if !enemy.is_empty() {
        telling = telling.because(format!("He believes that the enemy has {enemy}."));
    }
    let mut ranked = courses.to_vec();
    ranked.sort_by_key(|course| Reverse(course.chance));
    let (best, worst) = (ranked.first()?.chance, ranked.last()?.chance);
    if best - worst <= CHANCES_ALIKE {
        return Some(
            telling.because(format!(
                "He puts his chance of winning the war at about {best}%, whatever he does."
            )),
        );
    }
    let chances = ranked.iter().map(|course| format!("{} ({}%)", describe(course), course.chance));
    telling = telling.because(format!(
        "The courses that he weighed, with his chance of winning the war: {}.",
        chances.collect::<Vec<_>>().join("; ")
    ));
    if courses[0].chance < best {
        telling = telling.because("The gain is too small for a change of course.");
    }
    Some(telling)
}
