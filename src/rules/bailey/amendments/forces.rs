//! The umpire's changes to forces.

use super::{MOST_UNITS, UmpireChangeResult, points};
use crate::campaign::{CountryId, CountrySet};
use crate::files::names;
use crate::map::Hex;
use crate::rules::bailey::board::War;
use crate::rules::bailey::decisions::parse_wares;
use crate::rules::bailey::generals::{Absence, AbsentGeneral};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::orders::WorkingCopyOfForces;
use crate::rules::bailey::phases::interphase;
use crate::rules::bailey::pieces::{
    Commander, EquipmentPiece, Force, ForcePosition, MOST_SHIPS, SupplyState, TroopQualityClass, VesselKind,
};
use crate::rules::bailey::reckoning::levy::LevyItem;
use crate::rules::bailey::reckoning::{losses, voyage};
use crate::rules::bailey::world::{self, BoardResource, CountryStates};
use bevy_ecs::prelude::*;

/// Finds a force of any country by its name, or by "Country/Name" where the name alone is ambiguous.
fn find_force(world: &World, typed: &str) -> Result<Force, String> {
    let board = world.resource::<BoardResource>();
    let forces = world::forces(world, CountrySet::ALL);
    let in_full = |force: &Force| format!("{}/{}", board.country(force.country()).name, force.name());
    let is_meant = |force: &&Force| names::same(force.name(), typed) || names::same(&in_full(force), typed);
    let matches: Vec<_> = forces.iter().filter(is_meant).collect();
    match matches[..] {
        [only] => Ok(only.clone()),
        [] => Err(names::unknown("force", typed, forces.iter().map(|force| &**force.name()))),
        [first, ..] => Err(format!("several countries have a {typed}; write it as \"{}\"", in_full(first))),
    }
}

/// Applies `change` to a country's forces. The ledger records any troops gained as raised, and any lost as
/// deserted.
pub fn rearrange_forces(
    world: &mut World,
    country: CountryId,
    change: impl FnOnce(&mut WorkingCopyOfForces) -> Result<String, String>,
) -> Result<String, String> {
    let serving = |world: &World| {
        world::forces(world, CountrySet::one(country)).iter().map(Force::points).sum::<Points>()
    };
    let before = serving(world);
    let what = world::rearrange_forces(world, country, change)?;
    let after = serving(world);
    let ledger = &mut world.resource_mut::<CountryStates>().into_inner()[country].ledger;
    ledger.raised += after.less(before);
    ledger.deserted += before.less(after);
    Ok(what)
}

pub fn change_force(world: &mut World, verb: &str, given: &[&str]) -> UmpireChangeResult {
    let mut force = find_force(world, given[0])?;
    let value = given[given.len() - 1];
    let id = force.id();
    let country = force.country();
    let name = force.name().clone();
    let hex = force.hex();
    let mut joined = None;
    let unemployed = if verb == "remove" { force.banner.commanders.clone() } else { Vec::new() };
    let what = rearrange_forces(world, country, |working_copy| {
        let board = working_copy.board;
        let is_laden = working_copy.forces.iter().any(|other| other.post.aboard == Some(id));
        let what = match verb {
            "move" | "remove" | "take" if is_laden => {
                return Err(format!("{name} has troops aboard; move them first"));
            }
            "move" => {
                place(working_copy, &mut force, board.map.find(value)?)?;
                format!("is moved to {}", board.map.name_of(force.hex()))
            }
            "add" | "take" => {
                add_or_take_pieces(working_copy, &mut force, value, verb == "add")?;
                format!("{} {value}", if verb == "add" { "gains" } else { "loses" })
            }
            "remove" => {
                force = Force::empty(id, name.clone(), hex, false);
                "is removed".into()
            }
            "points" if force.troops.0.is_empty() => return Err(format!("{name} has no units")),
            "points" => {
                let sizes: Vec<_> = force.troops.0.iter().map(|unit| unit.points).collect();
                for (unit, share) in force.troops.0.iter_mut().zip(points(value)?.apportion(&sizes)) {
                    unit.points = share;
                }
                losses::close_ranks(&mut force.troops, &board.tables);
                format!("has {} points", force.points())
            }
            "supply" => {
                force.condition.supply = parse_supply(value)?;
                format!("has its supply set to {}", value.to_lowercase())
            }
            "release" => {
                force.condition.compulsion = None;
                force.condition.retreats_to = None;
                "need not retreat or reorganise".into()
            }
            "rename" => {
                force.banner.name = new_name(working_copy, value)?;
                format!("is now called {value}")
            }
            "commander" => {
                let mut joining = parse_commander(value)?;
                let commanders = &mut force.banner.commanders;
                let absent = working_copy.war.absent_generals.iter().filter(|it| it.country == country);
                let mut known = commanders.iter().chain(absent.map(|it| &it.general));
                if let Some(known) = known.find(|it| names::same(&it.name, &joining.name)) {
                    joining = Commander { rating: joining.rating, ..known.clone() };
                }
                joined = Some(joining.name.clone());
                commanders.retain(|commander| !names::same(&commander.name, &joining.name));
                commanders.insert(0, joining);
                commanders.sort_by_key(|commander| std::cmp::Reverse(commander.rating));
                format!("is joined by {value}")
            }
            _ => {
                names::check_name(value)?;
                let is_chief = names::same(value, &board.country(country).name);
                force.banner.player = if is_chief { None } else { Some(value.into()) };
                format!("takes its orders from {value}")
            }
        };
        working_copy.put(force);
        Ok(format!("{name} {what}"))
    })?;
    let has_careers = world.resource::<BoardResource>().tables.switches.careers;
    let war = world.resource_mut::<War>().into_inner();
    if let Some(joined) = joined {
        war.absent_generals.retain(|it| it.country != country || !names::same(&it.general.name, &joined));
    }
    if has_careers {
        let spare = |general| AbsentGeneral { country, general, absence: Absence::Spare };
        war.absent_generals.extend(unemployed.into_iter().map(spare));
    }
    Ok((war.side_of(country), Some(hex), what))
}

fn parse_supply(typed: &str) -> Result<SupplyState, String> {
    let states = [("full", SupplyState::Full), ("half", SupplyState::HalfRations), ("out", SupplyState::Out)];
    match states.into_iter().find(|(name, _)| names::same(name, typed)) {
        Some((_, supply)) => Ok(supply),
        None => Err(names::unknown("state of supply", typed, states.map(|(name, _)| name))),
    }
}

/// Reads a commander's name and rating from text such as "Seydlitz +2".
fn parse_commander(typed: &str) -> Result<Commander, String> {
    let hint = "write a name and a rating from -1 to +2";
    let (name, rating) = typed.rsplit_once(' ').ok_or(hint)?;
    let rating = rating.replace('−', "-").parse().map_err(|_| hint)?;
    if !(-1..=2).contains(&rating) || name.contains([',', ';', '+']) {
        return Err(hint.into());
    }
    names::check_name(name)?;
    Ok(Commander::new(name, rating))
}

fn new_name(working_copy: &WorkingCopyOfForces, name: &str) -> Result<names::Name, String> {
    names::check_name(name)?;
    if working_copy.named(name).is_some() {
        return Err(format!("the country already has a {name}"));
    }
    Ok(name.into())
}

/// Puts the force in `hex`, outside any walls and with no route, if a force of its kind can be there.
fn place(working_copy: &WorkingCopyOfForces, force: &mut Force, hex: Hex) -> Result<(), String> {
    let board = working_copy.board;
    let name = working_copy.board.map.name_of(hex);
    match &mut force.craft {
        VesselKind::Fleet { .. } if board.map.is_on_a_lake(hex) => {
            return Err(format!("{name} is on a lake, with no way out to the sea"));
        }
        VesselKind::Fleet { .. } if !working_copy.pilot().is_navigable(hex) => {
            return Err(format!("{name} is neither sea nor a friendly port"));
        }
        VesselKind::Fleet { .. } => {}
        VesselKind::Flotilla { berth, astern, .. } => {
            *berth = board.map.riversides(hex).next().ok_or(format!("no river runs by {name}"))?;
            *astern = None;
        }
        VesselKind::None if force.banner.is_garrison => {
            return Err("a garrison stays in its fortress; remove it, and raise a force".into());
        }
        VesselKind::None if board.map.fortress_at(hex).is_some() => {}
        VesselKind::None => {
            voyage::landing_cost(board, hex)
                .map_err(|obstacle| format!("no force can stand in {name}: {obstacle}"))?;
        }
    }
    force.post = ForcePosition::ashore(hex, false);
    force.condition.is_entrenched = false;
    force.orders.halt();
    Ok(())
}

/// Adds to the force, or takes from it, a typed list of pieces such as "2 foot, siege guns".
fn add_or_take_pieces(
    working_copy: &WorkingCopyOfForces,
    force: &mut Force,
    typed: &str,
    adds: bool,
) -> Result<(), String> {
    for item in typed.split([',', ';', '+']).map(str::trim) {
        let (count, ware) = parse_wares(item)
            .ok_or_else(|| names::unknown("piece", item, LevyItem::all().map(LevyItem::name)))?;
        let refusal = format!("{} cannot {} {item}", force.name(), if adds { "have" } else { "spare" });
        for _ in 0..count {
            let is_full = force.troops.0.len() + force.baggage.len() >= MOST_UNITS;
            match (ware, &mut force.craft, adds) {
                (LevyItem::Ship, VesselKind::Fleet { ships: ships @ ..MOST_SHIPS }, true) => *ships += 1,
                (LevyItem::Ship, VesselKind::Fleet { ships: ships @ 1.. }, false) => *ships -= 1,
                (LevyItem::Unit(arm), VesselKind::None, true) if !is_full => force
                    .troops
                    .0
                    .push(interphase::new_unit(working_copy, force, arm, TroopQualityClass::Line)),
                (LevyItem::Equipment(kind), VesselKind::None, true) if !is_full => {
                    force.baggage.push(EquipmentPiece::new(kind, &working_copy.board.tables))
                }
                (LevyItem::Unit(arm), _, false) => {
                    let last = force.troops.0.iter().rposition(|unit| unit.arm == arm).ok_or(&refusal)?;
                    force.troops.0.remove(last);
                }
                (LevyItem::Equipment(kind), _, false) => {
                    let last = force.baggage.iter().rposition(|piece| piece.kind == kind).ok_or(&refusal)?;
                    force.baggage.remove(last);
                }
                _ => return Err(refusal),
            }
        }
    }
    Ok(())
}

pub fn raise(world: &mut World, given: &[&str]) -> UmpireChangeResult {
    let board = world.resource::<BoardResource>().clone();
    let country = board.country_named(given[0])?;
    let hex = board.map.find(given[2])?;
    let pieces = given[3];
    if world.resource::<War>().is_out(country) {
        return Err(format!("{} is out of the war; give it a fortress first", given[0]));
    }
    let what = rearrange_forces(world, country, |working_copy| {
        let mut force = working_copy.raise(&new_name(working_copy, given[1])?, hex, false);
        match parse_wares(pieces).map(|it| it.1) {
            Some(LevyItem::Ship) => force.craft = VesselKind::Fleet { ships: 0 },
            Some(LevyItem::Flotilla) => {
                let site = working_copy
                    .war
                    .friendly_fortress(&board, hex, country)
                    .zip(board.map.riversides(hex).next());
                let (home, berth) = site.ok_or("a flotilla is raised at a friendly fortress on a river")?;
                force.craft = VesselKind::Flotilla { home, berth, astern: None };
            }
            _ => {}
        }
        if force.craft.berth().is_none() {
            add_or_take_pieces(working_copy, &mut force, pieces, true)?;
        }
        place(working_copy, &mut force, hex)?;
        working_copy.put(force);
        Ok(format!("{} is raised at {}, with {pieces}", given[1], board.map.name_of(hex)))
    })?;
    Ok((world.resource::<War>().side_of(country), Some(hex), what))
}
