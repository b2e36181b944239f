//! The umpire's changes to forces.

use super::{Done, MOST_UNITS, points};
use crate::campaign::{Countries, CountryId};
use crate::files::words;
use crate::map::Hex;
use crate::rules::bailey::board::War;
use crate::rules::bailey::decisions::parse_wares;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::Muster;
use crate::rules::bailey::phases::interphase;
use crate::rules::bailey::pieces::{Class, Commander, Craft, Force, MOST_SHIPS, Piece, Post, Supply};
use crate::rules::bailey::reckoning::levy::Ware;
use crate::rules::bailey::reckoning::{losses, voyage};
use crate::rules::bailey::world::{self, SharedBoard, Staffs};
use bevy_ecs::prelude::*;

/// By its name, or as "Country/Name".
fn find_force(world: &World, typed: &str) -> Result<Force, String> {
    let board = world.resource::<SharedBoard>();
    let forces = world::forces(world, Countries::ALL);
    let in_full = |force: &Force| format!("{}/{}", board.country(force.country()).name, force.name());
    match forces
        .iter()
        .filter(|it| words::same(it.name(), typed) || words::same(&in_full(it), typed))
        .collect::<Vec<_>>()[..]
    {
        [only] => Ok(only.clone()),
        [] => Err(words::unknown("force", typed, forces.iter().map(|force| &**force.name()))),
        [first, ..] => Err(format!("several countries have a {typed}; write it as \"{}\"", in_full(first))),
    }
}

/// Changes a country's forces, and books any troops gained as raised and any lost as deserted.
pub fn remuster(
    world: &mut World,
    country: CountryId,
    change: impl FnOnce(&mut Muster) -> Result<String, String>,
) -> Result<String, String> {
    let serving = |world: &World| {
        world::forces(world, Countries::one(country)).iter().map(Force::points).sum::<Points>()
    };
    let before = serving(world);
    let what = world::remuster(world, country, change)?;
    let after = serving(world);
    let ledger = &mut world.resource_mut::<Staffs>().into_inner()[country].ledger;
    ledger.raised += after.less(before);
    ledger.deserted += before.less(after);
    Ok(what)
}

pub fn change_force(world: &mut World, verb: &str, given: &[&str]) -> Done {
    let mut force = find_force(world, given[0])?;
    let value = given[given.len() - 1];
    let id = force.id();
    let country = force.country();
    let name = force.name().clone();
    let hex = force.hex();
    let what = remuster(world, country, |muster| {
        let board = muster.board;
        let is_laden = muster.forces.iter().any(|other| other.post.aboard == Some(id));
        let what = match verb {
            "move" | "remove" | "take" if is_laden => {
                return Err(format!("{name} has troops aboard; move them first"));
            }
            "move" => {
                place(muster, &mut force, board.map.find(value)?)?;
                format!("is moved to {}", board.map.name_of(force.hex()))
            }
            "add" | "take" => {
                furnish(muster, &mut force, value, verb == "add")?;
                format!("{} {value}", if verb == "add" { "gains" } else { "loses" })
            }
            "remove" => {
                force = Force::empty(id, name.clone(), hex, false);
                "is removed".into()
            }
            "points" if force.troops.0.is_empty() => return Err(format!("{name} has no units")),
            "points" => {
                let sizes: Vec<_> = force.troops.0.iter().map(|unit| unit.points).collect();
                force
                    .troops
                    .0
                    .iter_mut()
                    .zip(points(value)?.apportion(&sizes))
                    .for_each(|(unit, points)| unit.points = points);
                losses::close_ranks(&mut force.troops, &board.tables);
                format!("has {} points", force.points())
            }
            "supply" => {
                let states = [("full", Supply::Full), ("half", Supply::HalfRations), ("out", Supply::Out)];
                let state = states.into_iter().find(|(state, _)| words::same(state, value));
                force.condition.supply =
                    state.ok_or_else(|| words::unknown("state of supply", value, states.map(|it| it.0)))?.1;
                format!("has its supply set to {}", value.to_lowercase())
            }
            "release" => {
                force.condition.compulsion = None;
                "need not retreat or reorganise".into()
            }
            "rename" => {
                force.banner.name = new_name(muster, value)?;
                format!("is now called {value}")
            }
            "commander" => {
                let rated = value
                    .rsplit_once(' ')
                    .and_then(|(name, rating)| Some((name, rating.replace('−', "-").parse().ok()?)));
                let (name, rating) = rated
                    .filter(|it| (-1..=2).contains(&it.1) && !it.0.contains([',', ';', '+']))
                    .ok_or("write a name and a rating from -1 to +2")?;
                words::check_name(name)?;
                let commanders = &mut force.banner.commanders;
                commanders.retain(|commander| !words::same(&commander.name, name));
                commanders.insert(0, Commander { name: name.into(), rating });
                commanders.sort_by_key(|commander| std::cmp::Reverse(commander.rating));
                format!("is joined by {value}")
            }
            _ => {
                words::check_name(value)?;
                force.banner.player =
                    (!words::same(value, &board.country(country).name)).then(|| value.into());
                format!("takes its orders from {value}")
            }
        };
        muster.put(force);
        Ok(format!("{name} {what}"))
    })?;
    Ok((world.resource::<War>().side_of(country), Some(hex), what))
}

fn new_name(muster: &Muster, name: &str) -> Result<words::Name, String> {
    words::check_name(name)?;
    muster.named(name).map_or(Ok(name.into()), |_| Err(format!("the country already has a {name}")))
}

fn place(muster: &Muster, force: &mut Force, hex: Hex) -> Result<(), String> {
    let board = muster.board;
    let name = muster.board.map.name_of(hex);
    match &mut force.craft {
        Craft::Fleet { .. } if !muster.pilot().is_navigable(hex) => {
            return Err(format!("{name} is neither sea nor a friendly port"));
        }
        Craft::Fleet { .. } => {}
        Craft::Flotilla { berth, astern, .. } => {
            (*berth, *astern) =
                (board.map.riversides(hex).next().ok_or(format!("no river runs by {name}"))?, None)
        }
        Craft::None if force.banner.is_garrison => {
            return Err("a garrison stays in its fortress; remove it, and raise a force".into());
        }
        Craft::None if board.map.fortress_at(hex).is_some() => {}
        Craft::None => drop(
            voyage::landing_cost(board, hex)
                .map_err(|obstacle| format!("no force can stand in {name}: {obstacle}"))?,
        ),
    }
    force.post = Post::ashore(hex, false);
    force.condition.is_entrenched = false;
    force.orders.halt();
    Ok(())
}

/// Adds or takes away a list of pieces such as "2 foot, siege guns".
fn furnish(muster: &Muster, force: &mut Force, typed: &str, adds: bool) -> Result<(), String> {
    for item in typed.split([',', ';', '+']).map(str::trim) {
        let (count, ware) =
            parse_wares(item).ok_or_else(|| words::unknown("piece", item, Ware::all().map(Ware::name)))?;
        let lacks = || format!("{} cannot {} {item}", force.name(), if adds { "have" } else { "spare" });
        let refusal = lacks();
        for _ in 0..count {
            let is_full = force.troops.0.len() + force.baggage.len() >= MOST_UNITS;
            match (ware, &mut force.craft, adds) {
                (Ware::Ship, Craft::Fleet { ships: ships @ ..MOST_SHIPS }, true) => *ships += 1,
                (Ware::Ship, Craft::Fleet { ships: ships @ 1.. }, false) => *ships -= 1,
                (Ware::Unit(arm), Craft::None, true) if !is_full => {
                    force.troops.0.push(interphase::new_unit(muster, force, arm, Class::Line))
                }
                (Ware::Equipment(kind), Craft::None, true) if !is_full => {
                    force.baggage.push(Piece::new(kind, &muster.board.tables))
                }
                (Ware::Unit(arm), _, false) => drop(
                    force
                        .troops
                        .0
                        .remove(force.troops.0.iter().rposition(|it| it.arm == arm).ok_or(&refusal)?),
                ),
                (Ware::Equipment(kind), _, false) => drop(
                    force
                        .baggage
                        .remove(force.baggage.iter().rposition(|it| it.kind == kind).ok_or(&refusal)?),
                ),
                _ => return Err(refusal),
            }
        }
    }
    Ok(())
}

pub fn raise(world: &mut World, given: &[&str]) -> Done {
    let board = world.resource::<SharedBoard>().clone();
    let country = board.country_named(given[0])?;
    let hex = board.map.find(given[2])?;
    let pieces = given[3];
    if world.resource::<War>().is_out(country) {
        return Err(format!("{} is out of the war; give it a fortress first", given[0]));
    }
    let what = remuster(world, country, |muster| {
        let mut force = muster.raise(&new_name(muster, given[1])?, hex, false);
        match parse_wares(pieces).map(|it| it.1) {
            Some(Ware::Ship) => force.craft = Craft::Fleet { ships: 0 },
            Some(Ware::Flotilla) => {
                let site =
                    muster.war.friendly_fortress(&board, hex, country).zip(board.map.riversides(hex).next());
                let (home, berth) = site.ok_or("a flotilla is raised at a friendly fortress on a river")?;
                force.craft = Craft::Flotilla { home, berth, astern: None };
            }
            _ => {}
        }
        if force.craft.berth().is_none() {
            furnish(muster, &mut force, pieces, true)?;
        }
        place(muster, &mut force, hex)?;
        muster.put(force);
        Ok(format!("{} is raised at {}, with {pieces}", given[1], board.map.name_of(hex)))
    })?;
    Ok((world.resource::<War>().side_of(country), Some(hex), what))
}
