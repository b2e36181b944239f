//! What a scenario may say, and the war that it begins.

use super::calendar::{Weather, civil_date};
use super::navy::Sea;
use super::pieces::{Arm, Commander, Quality};
use super::politics::{Place, State};
use super::wing::{Depot, DepotKind, Wing};
use super::{ALLIES, FRENCH, Stage, Standing, War, name};
use crate::files::words;
use crate::map::{Hex, Map, Terrain};
use crate::rules::contest::{
    Board, Fault, Figure, Leader, Plan, PlannedForce, Role, Schema, Script, SeaEntry, Seats, Side,
    USUAL_POOL, UnitKind,
};

pub const SCHEMA: Schema = Schema {
    name: "Couriers",
    summary: "You see only what is within a day's march. Orders and reports go by courier, and take days.",
    rulebook: include_str!("../../../assets/rulebook/couriers.md"),
    tables: include_str!("../../../assets/rules/couriers.ron"),
    stages: &["Orders", "Couriers", "Fleets", "Marches", "Battles and reports"],
    turns: "days",
    has_secrets: true,
    offers_table: false,
    seats_of_provinces: Seats::EveryPlace,
    most_places: 400,
    most_hexes: 40_000,
    sides: ["France", "The Coalition"],
    about_regions: "Every place on the map must be in a state. A road between two places, of up to 12 hexes, is a day's march.",
    region_roles: &[
        Role::new("French power", Some(FRENCH), "A great power of the first side."),
        Role::new("French province", Some(FRENCH), "Home country of the first side."),
        Role::new("French ally", Some(FRENCH), "A free state on the first side."),
        Role::new("Allied power", Some(ALLIES), "A great power of the second side."),
        Role::new("Allied province", Some(ALLIES), "Home country of the second side."),
        Role::new("Allied ally", Some(ALLIES), "A free state on the second side."),
        Role::new("Neutral", None, "It joins the enemy of whoever enters it."),
    ],
    about_forces: "Each force is a wing, with its depot at its place. A side's first is its player's. The first leader commands, and the rest can be given corps. Units are optional, since a wing raises its own; a unit's value is 1 for conscripts, up to 4 for elite.",
    force_roles: &[
        Role::new("French wing", Some(FRENCH), "A wing of the first side."),
        Role::new("Emperor's wing", Some(FRENCH), "Its commander's defeats count double."),
        Role::new("Allied wing", Some(ALLIES), "A wing of the second side."),
        Role::new("British wing", Some(ALLIES), "Its troops are dear, and its ships cheap."),
    ],
    unit_kinds: &[
        UnitKind::new("Infantry", 2, 1..=4),
        UnitKind::new("Mixed", 2, 1..=4),
        UnitKind::new("Cavalry", 2, 1..=4),
    ],
    most_leaders: 12,
    has_depots: false,
    has_pools_and_seas: true,
    figures: &[
        Figure::new("year", 1805, 1..=9000, "The year that it begins."),
        Figure::new("month", 9, 1..=12, "The month that it begins."),
        Figure::new("day", 25, 1..=31, "The day on which the armies are raised."),
        Figure::new("days", 120, 1..=720, "Peace is forced after so many days."),
        Figure::new("first strength", 100, 50..=200, "Per cent, for the first side's troops in this era."),
        Figure::new("second strength", 100, 50..=200, "The same for the second side's."),
    ],
};

pub fn draft(script: &mut Script, map: &Map) {
    let places = script.between_the_capitals(map, map.places().map(|place| place.1));
    let (first, second) = places.split_at(places.len() / 2);
    for (side, mut half) in
        Side::BOTH.into_iter().zip([first.to_vec(), second.iter().rev().cloned().collect()])
    {
        let title = SCHEMA.sides[side];
        let whose = ["French", "Allied"][side];
        let province = half.split_off(half.len().div_ceil(2));
        script.add_region(&format!("The heart of {title}"), &format!("{whose} power"), &half);
        script.add_region(&format!("The marches of {title}"), &format!("{whose} province"), &province);
        let leaders = [
            ["The Marshal", "Ney", "Soult", "Lannes", "Davout"],
            ["The Archduke", "Riesch", "Werneck", "Auffenberg", "Jellacic"],
        ];
        script.add_force(
            &format!("The {whose} Army"),
            &format!("{whose} wing"),
            &half[0],
            &leaders[side],
            &[],
        );
    }
    let water = |hex: Hex| map.neighbours(hex).map(|it| it.0).find(|&next| map.terrain(next) == Terrain::Sea);
    let ports: Vec<_> = map.places().filter_map(|(name, hex)| Some((name.to_owned(), water(hex)?))).collect();
    if let Some(hex) = ports.first().map(|port| map.number(port.1)) {
        script.seas.push(SeaEntry {
            name: "The sea".into(),
            hex,
            ports: ports.into_iter().map(|port| port.0).collect(),
            ..SeaEntry::default()
        });
    }
}

/// The better that he is, the dearer. His name decides whether he is more the fighter or more the organiser.
fn commander(board: &Board<War>, leader: &Leader) -> Commander {
    let bent = leader.name.bytes().map(i32::from).sum::<i32>() % 3 - 1;
    let cost = board.tables.points.commander[(leader.rating + 3) as usize];
    Commander {
        name: leader.name.as_str().into(),
        aggression: leader.rating + bent,
        administration: leader.rating - bent,
        cost,
    }
}

pub fn begin(board: &Board<War>, plan: &Plan) -> Result<War, Fault> {
    let town_at = |hex| board.provinces.at(hex).unwrap_or_default();
    let start = (plan.figure("year") as i16, plan.figure("month") as i8, plan.figure("day") as i8);
    civil_date(start).ok_or(Fault::in_field("figures", "there is no such day in that month"))?;
    let place = |(town, &hex)| {
        let state = plan
            .region_at(hex)
            .ok_or_else(|| Fault::in_field("regions", format!("{} is in no region", name(board, town))))?;
        Ok(Place { state, holder: plan.regions[state].role.side, has_forage: true })
    };
    let towns = board.provinces.seats.iter().enumerate().map(place).collect::<Result<Vec<_>, _>>()?;
    let mut land = vec![(0, 0); plan.regions.len()];
    for (hex, town) in board.map.hexes().filter_map(|hex| Some((hex, board.provinces.at(hex)?))) {
        let (open, all) = &mut land[towns[town].state];
        *open = *open + u32::from(board.map.terrain(hex) == Terrain::Open);
        *all = *all + 1;
    }
    let states = plan.regions.iter().zip(land).map(|(region, (open, all))| State {
        name: region.name.clone(),
        standing: match region.role.name.rsplit(' ').next() {
            Some("power") => Standing::Power,
            Some("province") => Standing::Province,
            Some("ally") => Standing::Ally,
            _ => Standing::Neutral,
        },
        side: region.role.side,
        capital: town_at(region.places[0]),
        forage: (1 + 4 * open / all.max(1)).min(3),
        weather: Weather::Clear,
        conqueror: None,
        governor: None,
    });
    let seas = plan.seas.iter().map(|sea| Sea {
        name: sea.name.clone(),
        hex: sea.hex,
        days: sea.days,
        is_open: sea.is_open,
        ports: sea.ports.iter().copied().map(town_at).collect(),
        joins: sea.joins.clone(),
        forts: sea.forts.iter().copied().map(town_at).collect(),
        master: None,
    });
    let (wings, units, couriers, drafts, squadrons, battles, traffic, yesterday) = Default::default();
    let mut war = War {
        start,
        day: 0,
        last_day: plan.figure("days") as u32,
        stage: Stage::Dawn,
        strengths: ["first strength", "second strength"].map(|name| plan.figure(name) as u32),
        states: states.collect(),
        seas: seas.collect(),
        treaty: None,
        desks: [0; 2],
        eyes: None,
        towns,
        wings,
        units,
        couriers,
        drafts,
        squadrons,
        battles,
        traffic,
        yesterday,
    };
    plan.forces.iter().try_for_each(|force| form_a_wing(&mut war, board, force))?;
    let most = board.tables.points.most_wings;
    if Side::BOTH
        .iter()
        .any(|&side| !(1..=most).contains(&war.wings.iter().filter(|wing| wing.side == side).count()))
    {
        return Err(Fault::in_field("forces", format!("each side needs from 1 to {most} wings")));
    }
    war.desks = Side::BOTH.map(|side| war.first_wing(side));
    war.desks.into_iter().for_each(|wing| war.wings[wing].is_played = true);
    (0..war.states.len()).for_each(|state| war.garrison_the_state(board, state));
    for wing in 0..war.wings.len() {
        let friends: Vec<_> =
            war.wings.iter().filter(|it| it.side == war.wings[wing].side).map(|it| it.headquarters).collect();
        friends.into_iter().for_each(|chief| war.acquaint(wing, chief));
        war.take_stock(board, wing);
    }
    Ok(war)
}

fn form_a_wing(war: &mut War, board: &Board<War>, force: &PlannedForce) -> Result<(), Fault> {
    let town = force
        .hex
        .and_then(|hex| board.provinces.at(hex))
        .ok_or(Fault::in_force(force, "it needs a place"))?;
    let (chief, generals) = force.leaders.split_first().ok_or(Fault::in_force(force, "it needs a leader"))?;
    let side = force.role.side.unwrap_or(FRENCH);
    let at = war.wings.len();
    if war.towns[town].holder != Some(side) {
        return Err(Fault::in_force(force, "it must begin in a state of its own side"));
    } else if force.units.len() > board.tables.points.most_divisions {
        return Err(Fault::in_force(
            force,
            format!("a wing has at most {} divisions", board.tables.points.most_divisions),
        ));
    }
    let mut wing = Wing::new(force.name.clone(), side, force.points.unwrap_or(USUAL_POOL) as i32);
    (wing.is_british, wing.is_emperors) =
        (force.role.name == "British wing", force.role.name == "Emperor's wing");
    wing.generals = generals.iter().map(|leader| commander(board, leader)).collect();
    wing.fast_fleets = board.tables.navy.fast_fleets;
    let state = war.towns[town].state;
    let is_abroad = war.states[state].standing == Standing::Ally;
    if is_abroad {
        let home = war.states.iter().find(|it| it.side == Some(side) && it.standing != Standing::Ally);
        wing.depots.extend(home.map(|home| Depot::new(home.capital, DepotKind::Home, 0)));
        war.states[state].governor.get_or_insert(at);
    }
    wing.depots.push(Depot::new(town, if is_abroad { DepotKind::Field } else { DepotKind::Home }, 0));
    war.wings.push(wing);
    war.wings[at].headquarters = war.form_headquarters(at, "Headquarters", commander(board, chief), town);
    for (number, &(kind, quality)) in (1..).zip(&force.units) {
        let arm = Arm::OF_DIVISIONS[kind];
        war.enlist(
            at,
            &format!("{} {}", words::ordinal(number), arm.spelling()),
            arm,
            Quality::ALL[quality as usize - 1],
            town,
        );
    }
    Ok(())
}
