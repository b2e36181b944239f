//! What a scenario may say, and the war that it begins.

use super::army::{self, Kind, Leader, Nation, Rank, Unit};
use super::sea::Convoy;
use super::tables::Weather;
use super::{Activity, Arm, Army, Cause, Depot, District, PRINCE, QUEEN, Region, Stage, Temper, War, name};
use crate::map::Map;
use crate::rules::contest::{
    Board, Fault, Figure, Month, Plan, PlannedForce, Role, Schema, Script, Seats, Side, UnitKind,
};

pub const SCHEMA: Schema = Schema {
    name: "Districts",
    summary: "A queen and a pretender feed their armies, court three provinces, and subjugate districts month by month.",
    rulebook: include_str!("../../../assets/rulebook/districts.md"),
    tables: include_str!("../../../assets/rules/districts.ron"),
    stages: &[
        "Weather",
        "Provinces",
        "Army status",
        "Seasonal activity",
        "The Scots",
        "Operations",
        "Victory points",
    ],
    turns: "months",
    has_secrets: false,
    offers_table: true,
    seats_of_provinces: Seats::Fortresses,
    most_places: 400,
    most_hexes: 40_000,
    sides: ["The Queen", "The Prince"],
    about_regions: "Each fortress on the map is the seat of a district, and every district must be in a region. Garrisons come with them.",
    region_roles: &[
        Role::new("Crown", Some(QUEEN), "It is loyal to the first side."),
        Role::new("Scots", Some(PRINCE), "It is allied to the second side, until it is talked round."),
        Role::new("Wavering", None, "Both sides court it."),
    ],
    about_forces: "Each side needs one army with its claimant. An army's first leader commands it. A unit's value is its cost in BP.",
    force_roles: &[
        Role::new("Queen", Some(QUEEN), "Its first leader is the first side's claimant."),
        Role::new("Crown", Some(QUEEN), "A field army, which falls with its region's capital."),
        Role::new("Garrison", Some(QUEEN), "A small force that watches a wavering province."),
        Role::new("Prince", Some(PRINCE), "A foreign army. Its last leader is the second side's claimant."),
        Role::new("Scots", Some(PRINCE), "A field army, which goes as its region goes."),
        Role::new("Landing", Some(PRINCE), "A foreign army that comes by sea, to its place."),
    ],
    unit_kinds: &[
        UnitKind::new("Foot", 4, 1..=9),
        UnitKind::new("Musketeers", 2, 1..=9),
        UnitKind::new("Highlanders", 3, 1..=9),
        UnitKind::new("Horse", 4, 1..=9),
        UnitKind::new("Dragoons", 3, 1..=9),
        UnitKind::new("Hussars", 4, 1..=9),
        UnitKind::new("Light horse", 3, 1..=9),
        UnitKind::new("Light guns", 3, 1..=9),
        UnitKind::new("Medium guns", 4, 1..=9),
    ],
    most_leaders: 4,
    has_depots: true,
    has_pools_and_seas: false,
    figures: &[
        Figure::new("year", 1649, 1..=9000, "The year that it begins."),
        Figure::new("month", 4, 0..=12, "The month that it begins; 0 leaves it to a D12."),
        Figure::new("months", 19, 1..=240, "The months that it lasts."),
        Figure::new("landing", 5, 1..=240, "The turn in which armies that come by sea are due."),
        Figure::new("first escort", 16, 0..=200, "The ships that came with the second side's claimant."),
        Figure::new("landing escort", 14, 0..=200, "The ships that come with each later army."),
    ],
};

pub fn draft(script: &mut Script, map: &Map) {
    let places = script.between_the_capitals(map, map.fortresses.iter().map(|it| it.hex));
    let (crown, rest) = places.split_at((places.len() * 2 / 5).max(1));
    let (wavering, scots) = rest.split_at(rest.len() * 2 / 5);
    let scots: Vec<_> = scots.iter().rev().cloned().collect();
    script.add_region("The Crown's lands", "Crown", crown);
    script.add_region("The Marches", "Wavering", wavering);
    script.add_region("The Prince's allies", "Scots", &scots);
    // About what its districts can feed.
    let scale = (crown.len() as u32).div_ceil(3).min(8);
    let units = [(3 * scale, "Foot"), (scale, "Horse"), (1, "Medium guns")];
    script.add_force("The Royal Army", "Queen", &crown[0], &["The Queen"], &units);
    script.add_force("The Crown's Second Army", "Crown", &crown[crown.len() - 1], &["The Marshal"], &units);
    script.add_force("The Prince's Army", "Prince", &scots[0], &["The Duke", "The Prince"], &units);
    script.add_force("The Allied Army", "Scots", &scots[scots.len() - 1], &["The Earl"], &units);
}

pub fn begin(board: &Board<War>, plan: &Plan) -> Result<War, Fault> {
    let district_at = |hex| board.provinces.at(hex).unwrap_or_default();
    let regions: Vec<_> = (plan.regions.iter())
        .map(|region| Region {
            name: region.name.clone(),
            temper: match region.role.side {
                Some(QUEEN) => Temper::Crown,
                Some(PRINCE) => Temper::Scots,
                None => Temper::Wavering,
            },
            allegiance: region.role.side,
            capital: district_at(region.places[0]),
            leaning: [0; 2],
            has_mustered: region.role.side.is_some(),
            weather: Weather::Clear,
        })
        .collect();
    let district = |(at, &hex)| {
        let outside = || Fault::in_field("regions", format!("{} is in no region", name(board, at)));
        let region = plan.region_at(hex).ok_or_else(outside)?;
        let garrisons = &board.tables.garrisons;
        let garrison = match (regions[region].temper, regions[region].capital == at) {
            (Temper::Scots, _) if hex == board.sides[PRINCE].capital => &garrisons.scots_capital,
            (Temper::Scots, true) => &garrisons.scots_provincial_capital,
            (Temper::Scots, false) => &garrisons.scots,
            (_, true) => &garrisons.english_capital,
            (_, false) => &garrisons.english,
        };
        let holder = regions[region].allegiance;
        Ok(District { region, holder, garrison: army::units(garrison), siege: None, has_scored: [false; 2] })
    };
    let districts = board.provinces.seats.iter().enumerate().map(district).collect::<Result<Vec<_>, _>>()?;
    if let Some(side) =
        Side::BOTH.into_iter().find(|&it| districts[district_at(board.sides[it].capital)].holder != Some(it))
    {
        return Err(Fault::in_field(
            "sides",
            format!("the capital of {} is not in a region of its own", board.name(side)),
        ));
    }
    let month = Month::new(plan.figure("year"), plan.figure("month").max(1));
    let crown_provinces = regions.iter().filter(|region| region.temper == Temper::Crown).count() as u32;
    let cause = |ships| Cause {
        activity: Activity::Defensive,
        newcomers: super::Posture::Passive,
        victory_points: 0,
        surplus: 0,
        sheds: Arm::Horse,
        ships,
        has_sailed: false,
        recruits_in: None,
        levy: None,
    };
    let ships = board.tables.provincial_ships;
    let mut war = War {
        month,
        first_month: Some(month).filter(|_| plan.figure("month") > 0),
        last_month: month.plus(plan.figure("months") - 1),
        stage: Stage::Weather,
        clashes: Vec::new(),
        regions,
        districts,
        armies: Vec::new(),
        next_army: 0,
        depots: Vec::new(),
        causes: [cause(ships * crown_provinces), cause(ships + plan.figure("first escort") as u32)],
        convoys: Vec::new(),
        sea_weather: Weather::Clear,
    };
    plan.forces.iter().try_for_each(|force| place(&mut war, board, plan, force))?;
    for side in Side::BOTH {
        if war.armies.iter().filter(|army| army.side == Some(side) && army.has_claimant()).count() != 1 {
            let role = SCHEMA.force_roles[side as usize * 3].name;
            return Err(Fault::in_field(
                "forces",
                format!("there must be one force with the role {role}, and it needs a leader"),
            ));
        }
    }
    Ok(war)
}

fn place(war: &mut War, board: &Board<War>, plan: &Plan, force: &PlannedForce) -> Result<(), Fault> {
    let district = force
        .hex
        .and_then(|hex| board.provinces.at(hex))
        .ok_or(Fault::in_force(force, "it needs a place"))?;
    let role = force.role.name;
    let side = force.role.side.unwrap_or(QUEEN);
    let units: Vec<_> = force
        .units
        .iter()
        .map(|&(kind, value)| Unit { kind: Kind::ALL[kind], value, left: value, is_green: false })
        .collect();
    if units.is_empty() {
        return Err(Fault::in_force(force, "it has no units"));
    } else if !matches!(role, "Landing" | "Garrison") && !war.is_home(district, side) {
        return Err(Fault::in_force(force, "it must begin in a district of its own side"));
    } else if role == "Garrison" && war.districts[district].holder == Some(PRINCE) {
        return Err(Fault::in_force(force, "it cannot begin in the enemy's land"));
    }
    let leader = |(at, leader): (usize, &crate::rules::contest::Leader)| Leader {
        name: leader.name.as_str().into(),
        rating: leader.rating,
        rank: match (role, at) {
            ("Queen", 0) => Rank::Claimant,
            ("Prince", _) if at + 1 == force.leaders.len() => Rank::Claimant,
            (_, 0) => Rank::Commander,
            _ => Rank::Alternate,
        },
    };
    let nation = match role {
        "Prince" | "Landing" => Nation::French,
        "Scots" => Nation::Scots,
        _ => Nation::English,
    };
    let army = Army {
        home: matches!(role, "Queen" | "Crown" | "Scots").then_some(war.districts[district].region),
        is_minor: role == "Garrison",
        leaders: force.leaders.iter().enumerate().map(leader).collect(),
        ..Army::new(force.name.clone(), side, nation, district, units)
    };
    if role == "Landing" {
        let turns = plan.figure("landing") as u32 - 1;
        let ships = plan.figure("landing escort") as u32;
        war.convoys.push(Convoy { army, depots: force.depots.clone(), turns, ships });
    } else {
        war.depots.extend(force.depots.iter().map(|&points| Depot { district, side, points }));
        war.enlist(army);
    }
    Ok(())
}
