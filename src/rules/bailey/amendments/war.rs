//! The umpire's changes to fortresses, countries and the rules.

use super::forces::rearrange_forces;
use super::{UmpireChangeResult, points};
use crate::campaign::{CountryController, CountrySet, HouseRuleSwitch};
use crate::files::names;
use crate::rules::bailey::board::{Board, War};
use crate::rules::bailey::npc;
use crate::rules::bailey::world::{BoardResource, CountryStates, EventJournal};
use bevy_ecs::prelude::*;
use std::sync::Arc;

pub fn change_fortress(world: &mut World, verb: &str, given: &[&str]) -> UmpireChangeResult {
    let board = world.resource::<BoardResource>().clone();
    let hex = board.map.find(given[0])?;
    let id = board.map.fortress_at(hex).ok_or(format!("there is no fortress at {}", given[0]))?;
    let place = board.map.fortress(id);
    let value = given[1];
    let war = world.resource_mut::<War>().into_inner();
    let side = war.side_of(war.fortress(id).holder);
    let fortress = war.fortress_mut(id);
    let (audience, what) = match verb {
        "holder" => {
            let holder = board.country_named(value)?;
            fortress.holder = holder;
            fortress.siege = None;
            world.resource_mut::<CountryStates>()[holder].is_out = false;
            // Foreign garrisons are disbanded. If they were only put outside the walls, they would retake the
            // fortress.
            let strangers: Vec<_> =
                board.country_ids().filter(|&it| !world.resource::<War>().are_allied(it, holder)).collect();
            for country in strangers {
                rearrange_forces(world, country, |working_copy| {
                    working_copy.forces.retain(|force| !force.banner.is_garrison || force.hex() != hex);
                    Ok(String::new())
                })?;
            }
            (CountrySet::ALL, format!("passes to {}", board.country(holder).name))
        }
        "stores" => {
            fortress.stores = points(value)?;
            (side, format!("has stores of {} point-weeks", fortress.stores))
        }
        _ => {
            let breach = board.tables.siege.breach[place.class];
            fortress.damage = value
                .parse()
                .ok()
                .filter(|steps| *steps <= breach)
                .ok_or(format!("the steps are from 0 to {breach}"))?;
            (side, format!("has {value} of the {breach} steps to a breach"))
        }
    };
    Ok((audience, Some(hex), format!("{} {what}", place.name)))
}

pub fn change_the_war(world: &mut World, verb: &str, given: &[&str]) -> UmpireChangeResult {
    let what = match verb {
        "bridge" => set_bridge(world, given[0], given[1]),
        "alliance" => set_alliance(world, given[0], given[1]),
        "seat" => set_controller(world, given[0], given[1]),
        _ => set_rule(world, given[0], given[1]),
    }?;
    Ok((CountrySet::ALL, None, what))
}

fn set_bridge(world: &mut World, hexside: &str, state: &str) -> Result<String, String> {
    let map = &world.resource::<BoardResource>().map;
    let (bank, far_bank) = hexside.split_once('/').ok_or("write the hexside as 0304/0305")?;
    let bank = map.find(bank)?;
    let far_bank = map.find(far_bank)?;
    if !map.crossing(bank, far_bank).is_some_and(|crossing| crossing.bridge) {
        return Err("there is no bridge on that hexside".into());
    }
    let is_broken = names::same("broken", state);
    if !is_broken && !names::same("whole", state) {
        return Err("a bridge is broken or whole".into());
    }
    world.resource_mut::<War>().set_broken(bank, far_bank, is_broken);
    Ok(format!("the bridge at {hexside} is {}", state.to_lowercase()))
}

fn set_alliance(world: &mut World, country: &str, alliance: &str) -> Result<String, String> {
    let board = world.resource::<BoardResource>().clone();
    names::check_name(alliance)?;
    let country = board.country_named(country)?;
    world.resource_scope(|world, mut log: Mut<EventJournal>| log.remember_the_alliances(world.resource()));
    let war = world.resource_mut::<War>().into_inner();
    let existing = war.alliances.iter().find(|name| names::same(name, alliance));
    let alliance = existing.cloned().unwrap_or(alliance.into());
    war.alliances[country.index()] = alliance.clone();
    war.neutrals = war.side_of(country).iter().fold(war.neutrals, CountrySet::without);
    Ok(format!("{} belongs to the alliance {alliance}", board.country(country).name))
}

fn set_controller(world: &mut World, country: &str, controller: &str) -> Result<String, String> {
    let board = world.resource::<BoardResource>().clone();
    let country = board.country_named(country)?;
    let seat: CountryController = controller.parse()?;
    npc::check_seat(seat)?;
    let staff = &mut world.resource_mut::<CountryStates>().into_inner()[country];
    staff.seat = seat;
    staff.memory = Default::default();
    let who = if let CountryController::Computer(level) = seat {
        format!("the computer, as {}", level.spelling().to_lowercase())
    } else {
        "a player".into()
    };
    Ok(format!("{} is led by {who}", board.country(country).name))
}

fn set_rule(world: &mut World, path: &str, value: &str) -> Result<String, String> {
    let mut amended: Board = (*world.resource::<BoardResource>().0).clone();
    let parsed = ron::from_str::<ron::Value>(value).ok().and_then(|value| serde_json::to_value(value).ok());
    amended.setting.tables.amend(path, parsed.ok_or(format!("\"{value}\" is not a value"))?)?;
    if let Some((rule, cause)) = amended.tables.faults().first() {
        return Err(format!("`{rule}`: {cause}"));
    }
    let [before, after] = [&world.resource::<BoardResource>().tables.switches, &amended.tables.switches];
    if (before.careers && !after.careers) || before.suggested_aims != after.suggested_aims {
        return Err("that house rule is settled when the campaign begins".into());
    }
    let switches = amended.tables.offered_switches();
    world.insert_resource(BoardResource(Arc::new(amended)));
    let is_at_path = |switch: &&HouseRuleSwitch| names::same(&format!("switches.{}", switch.name), path);
    Ok(match switches.iter().find(is_at_path) {
        Some(switch) => {
            format!("the house rule \"{}\" is {}", switch.label, if switch.is_on { "on" } else { "off" })
        }
        None => format!("the rule {path} is now {value}"),
    })
}
