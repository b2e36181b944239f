//! The umpire's changes to fortresses, countries and the rules.

use super::forces::remuster;
use super::{Done, points};
use crate::campaign::{Controller, Countries, Switch};
use crate::files::words;
use crate::rules::bailey::board::{Board, War};
use crate::rules::bailey::npc;
use crate::rules::bailey::world::{SharedBoard, Staffs};
use bevy_ecs::prelude::*;
use std::sync::Arc;

pub fn change_fortress(world: &mut World, verb: &str, given: &[&str]) -> Done {
    let board = world.resource::<SharedBoard>().clone();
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
            world.resource_mut::<Staffs>()[holder].is_out = false;
            // Turned out before the gates, the old garrison would only walk back in.
            let strangers: Vec<_> =
                board.country_ids().filter(|&it| !world.resource::<War>().are_allied(it, holder)).collect();
            for country in strangers {
                remuster(world, country, |muster| {
                    muster.forces.retain(|force| !force.banner.is_garrison || force.hex() != hex);
                    Ok(String::new())
                })?;
            }
            (Countries::ALL, format!("passes to {}", board.country(holder).name))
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

pub fn change_the_war(world: &mut World, verb: &str, given: &[&str]) -> Done {
    let board = world.resource::<SharedBoard>().clone();
    let value = given[1];
    let what = match verb {
        "bridge" => {
            let (a, b) = given[0].split_once('/').ok_or("write the hexside as 0304/0305")?;
            let [a, b] = [board.map.find(a)?, board.map.find(b)?];
            board
                .map
                .crossing(a, b)
                .filter(|crossing| crossing.bridge)
                .ok_or("there is no bridge on that hexside")?;
            let state = ["whole", "broken"]
                .into_iter()
                .position(|state| words::same(state, value))
                .ok_or("a bridge is broken or whole")?;
            world.resource_mut::<War>().set_broken(a, b, state == 1);
            format!("the bridge at {} is {}", given[0], value.to_lowercase())
        }
        "alliance" => {
            words::check_name(value)?;
            let country = board.country_named(given[0])?;
            let war = world.resource_mut::<War>().into_inner();
            let alliance =
                war.alliances.iter().find(|name| words::same(name, value)).cloned().unwrap_or(value.into());
            war.alliances[country.index()] = alliance.clone();
            war.neutrals = war.side_of(country).iter().fold(war.neutrals, Countries::without);
            format!("{} belongs to the alliance {alliance}", board.country(country).name)
        }
        "seat" => {
            let (country, seat): (_, Controller) = (board.country_named(given[0])?, value.parse()?);
            npc::check_seat(seat)?;
            let staff = &mut world.resource_mut::<Staffs>().into_inner()[country];
            staff.seat = seat;
            staff.memory = Default::default();
            let who = if let Controller::Computer(level) = seat {
                format!("the computer, as {}", level.spelling().to_lowercase())
            } else {
                "a player".into()
            };
            format!("{} is led by {who}", board.country(country).name)
        }
        _ => {
            let mut amended: Board = (*board.0).clone();
            let parsed =
                ron::from_str::<ron::Value>(value).ok().and_then(|value| serde_json::to_value(value).ok());
            amended.setting.tables.amend(given[0], parsed.ok_or(format!("\"{value}\" is not a value"))?)?;
            if let Some((rule, cause)) = amended.tables.faults().first() {
                return Err(format!("`{rule}`: {cause}"));
            }
            world.insert_resource(SharedBoard(Arc::new(amended)));
            let is_it = |switch: &&Switch| words::same(&format!("switches.{}", switch.name), given[0]);
            match world.resource::<SharedBoard>().tables.offered_switches().iter().find(is_it) {
                Some(switch) => format!(
                    "the house rule \"{}\" is {}",
                    switch.label,
                    if switch.is_on { "on" } else { "off" }
                ),
                None => format!("the rule {} is now {value}", given[0]),
            }
        }
    };
    Ok((Countries::ALL, None, what))
}
