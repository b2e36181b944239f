//! The umpire's changes to a campaign. Each is a verb and a few words, and goes into the journal.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;

use super::board::{Board, War};
use super::decisions::parse_wares;
use super::events::Event;
use super::measures::Points;
use super::npc;
use super::orders::Muster;
use super::phases::{self, Step, alliances, interphase};
use super::pieces::{Class, Commander, Craft, Force, MOST_SHIPS, Piece, Post, Supply};
use super::reckoning::levy::Ware;
use super::reckoning::{losses, voyage};
use super::view::View;
use super::world::{self, Cursor, SharedBoard, Staffs, Theatre};
use crate::campaign::{Countries, CountryId, Seat, Switch, Viewer};
use crate::files::words;
use crate::map::Hex;

pub struct Verb {
    pub name: &'static str,
    /// What must follow it.
    pub needs: &'static [&'static str],
    pub meaning: &'static str,
}

const fn verb(name: &'static str, needs: &'static [&'static str], meaning: &'static str) -> Verb {
    Verb { name, needs, meaning }
}

pub const VERBS: [Verb; 18] = [
    verb("move", &["Force", "Place"], "Puts a force somewhere else."),
    verb(
        "raise",
        &["Country", "Name", "Place", "Pieces"],
        "A new force, of pieces such as: 6 foot, 2 horse, siege guns.",
    ),
    verb("add", &["Force", "Pieces"], "Gives a force pieces such as: 2 foot, supply train."),
    verb("take", &["Force", "Pieces"], "Takes from a force pieces such as: 1 horse, engineers."),
    verb("remove", &["Force"], "Takes a force off the map."),
    verb("points", &["Force", "Points"], "Sets a force's strength, spread over its units."),
    verb("supply", &["Force", "State"], "Sets a force's supply to full, half or out."),
    verb("release", &["Force"], "Frees a beaten force from its retreat."),
    verb("rename", &["Force", "Name"], "Gives a force a new name."),
    verb("commander", &["Force", "Commander"], "Adds or rates a commander, such as: Seydlitz +2."),
    verb(
        "holder",
        &["Place", "Country"],
        "Gives a fortress to a country, and disbands any enemy's garrison there.",
    ),
    verb("stores", &["Place", "Points"], "Sets a fortress's food, in point-weeks."),
    verb("damage", &["Place", "Steps"], "Sets the steps towards a breach."),
    verb(
        "bridge",
        &["Hexside", "State"],
        "Sets the bridge at a hexside, such as 0304/0305, to broken or whole.",
    ),
    verb("alliance", &["Country", "Alliance"], "Puts a country in an alliance, old or new."),
    verb(
        "seat",
        &["Country", "Seat"],
        "Gives a country to a player, the caretaker, or a level of the computer.",
    ),
    verb(
        "player",
        &["Force", "Name"],
        "Gives a force to one of its country's players. The chief goes by the country's name.",
    ),
    verb("rule", &["Rule", "Value"], "Sets an entry of the rules, such as march.allowance."),
];

const MOST_UNITS: usize = 500;

type Done = Result<(Countries, Option<Hex>, String), String>;

/// Returns what was done. Nothing changes if it is refused.
pub fn amend(world: &mut World, typed: &[&str]) -> Result<String, String> {
    let first = typed.first().copied().unwrap_or_default();
    let known = VERBS.iter().find(|verb| words::same(verb.name, first));
    let &Verb { name: verb, needs, .. } = known.ok_or_else(|| {
        format!("there is no change \"{first}\"; choose from {}", VERBS.map(|it| it.name).join(", "))
    })?;
    let given: Vec<_> = typed[1..].iter().map(|word| word.trim()).collect();
    if given.len() != needs.len() || given.contains(&"") {
        return Err(format!("\"{verb}\" takes: {}", needs.join("; ").to_lowercase()));
    }
    if world.resource::<Cursor>().step != Step::Orders && !["seat", "rule"].contains(&verb) {
        return Err(
            "only a seat or a rule can be changed while a week is under way, or when the war is over".into(),
        );
    }
    let (audience, hex, what) = match (needs[0], verb) {
        ("Force", _) => change_force(world, verb, &given),
        ("Place", _) => change_fortress(world, verb, &given),
        (_, "raise") => raise(world, &given),
        _ => change_the_war(world, verb, &given),
    }?;
    world::record(world, hex, audience, Event::Amended { what: what.clone() });
    if verb == "seat" {
        npc::answer_decisions(world);
    } else if verb != "rule" {
        world.run_system_once(|mut t: Theatre| alliances::turn_out_strangers(&mut t)).ok();
        phases::look_round(world);
    }
    Ok(words::sentence(what) + &drop_spoilt_sheets(world))
}

fn drop_spoilt_sheets(world: &mut World) -> String {
    let mut notes = String::new();
    for country in world
        .resource::<SharedBoard>()
        .country_ids()
        .filter(|_| world.resource::<Cursor>().step == Step::Orders)
        .collect::<Vec<_>>()
    {
        let view = View::of(world, Viewer::Country(country));
        if let Err(refusal) =
            view.muster(country).apply(&view.sheet).and(view.check_letters(country, &view.sheet.letters))
        {
            world.resource_mut::<Staffs>()[country].sheet = Default::default();
            let what =
                format!("{}'s orders for this week are void, as {refusal}", view.board.country(country).name);
            notes += &format!(" {what}.");
            world::record(world, None, Countries::one(country), Event::Amended { what });
        }
    }
    notes
}

fn points(typed: &str) -> Result<Points, String> {
    let number = serde_json::from_str(&typed.replace(',', ""))
        .ok()
        .filter(|points| *points <= Points::whole(1_000_000));
    number.ok_or(format!("\"{typed}\" is not a number from 0 to 1,000,000"))
}

/// By its name, or as "Country/Name".
fn find_force(world: &World, typed: &str) -> Result<Force, String> {
    let (board, forces) = (world.resource::<SharedBoard>(), world::forces(world, Countries::ALL));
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
fn remuster(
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

fn change_force(world: &mut World, verb: &str, given: &[&str]) -> Done {
    let (mut force, value) = (find_force(world, given[0])?, given[given.len() - 1]);
    let (id, country, name, hex) = (force.id(), force.country(), force.name().clone(), force.hex());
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
    let (board, name) = (muster.board, muster.board.map.name_of(hex));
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
    (force.post, force.condition.is_entrenched) = (Post::ashore(hex, false), false);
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

fn raise(world: &mut World, given: &[&str]) -> Done {
    let board = world.resource::<SharedBoard>().clone();
    let (country, hex, pieces) = (board.country_named(given[0])?, board.map.find(given[2])?, given[3]);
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

fn change_fortress(world: &mut World, verb: &str, given: &[&str]) -> Done {
    let board = world.resource::<SharedBoard>().clone();
    let hex = board.map.find(given[0])?;
    let id = board.map.fortress_at(hex).ok_or(format!("there is no fortress at {}", given[0]))?;
    let (place, value, war) = (board.map.fortress(id), given[1], world.resource_mut::<War>().into_inner());
    let side = war.side_of(war.fortress(id).holder);
    let fortress = war.fortress_mut(id);
    let (audience, what) = match verb {
        "holder" => {
            let holder = board.country_named(value)?;
            (fortress.holder, fortress.siege) = (holder, None);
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

fn change_the_war(world: &mut World, verb: &str, given: &[&str]) -> Done {
    let (board, value) = (world.resource::<SharedBoard>().clone(), given[1]);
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
            let (country, war) = (board.country_named(given[0])?, world.resource_mut::<War>().into_inner());
            let alliance =
                war.alliances.iter().find(|name| words::same(name, value)).cloned().unwrap_or(value.into());
            war.alliances[country.index()] = alliance.clone();
            war.neutrals = war.side_of(country).iter().fold(war.neutrals, Countries::without);
            format!("{} belongs to the alliance {alliance}", board.country(country).name)
        }
        "seat" => {
            let (country, seat): (_, Seat) = (board.country_named(given[0])?, value.parse()?);
            let staff = &mut world.resource_mut::<Staffs>().into_inner()[country];
            (staff.seat, staff.memory) = (seat, Default::default());
            let who = if let Seat::Computer(level) = seat {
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
