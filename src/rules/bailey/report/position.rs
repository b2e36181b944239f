//! The position as `musket show` prints it: forces, fortresses and countries, each with its notes.

use crate::campaign::{
    CountryId, CountryReport, ForceReport, FortressReport, OpenDecision, Viewer, WarStatusReport,
};
use crate::files::english;
use crate::map::{FortressId, Hexside, Map};
use crate::rules::bailey::generals::{Absence, AbsentGeneral};
use crate::rules::bailey::knowledge::{self, KnownStrength, Sighting};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{BrigadeInForce, Equipment, Force, ForceKind, SupplyState, VesselKind};
use crate::rules::bailey::reckoning::losses::TroopsAwayFromUnits;
use crate::rules::bailey::view::View;

pub fn position(view: &View, viewer: Viewer, waiting: Vec<OpenDecision>) -> WarStatusReport {
    let board = &view.board;
    let map = &view.board.map;
    let mut friends: Vec<_> = view.forces.iter().collect();
    friends.sort_by_key(|force| (board.country(force.country()).listed, force.banner.is_garrison));
    let friends = friends.into_iter().map(|force| ForceReport {
        name: Some(force.name().clone()),
        country: board.country(force.country()).name.clone(),
        kind: force.kind(&board.tables).spelling(),
        hex: map.number(force.hex()),
        points: Some(force.points().number()),
        last_seen: None,
        notes: force_notes(force, view),
    });
    let enemies = view.sightings.iter().map(|sighting| ForceReport {
        name: None,
        country: board.country(sighting.country).name.clone(),
        kind: sighting.kind.spelling(),
        hex: map.number(sighting.hex),
        points: None,
        last_seen: (!sighting.in_sight).then(|| sighting.date.to_string()),
        notes: sighting_notes(sighting),
    });
    let fortress = |id| {
        let place = map.fortress(id);
        let holder = view.war.fortress(id).holder;
        FortressReport {
            name: place.name.clone(),
            hex: map.number(place.hex),
            class: Some(place.class.number()),
            holder: Some(board.country(holder).name.clone()),
            notes: fortress_notes(view, id, viewer.is_among(view.war.side_of(holder))),
        }
    };
    WarStatusReport {
        year: Some(view.date.year() as i32),
        season: Some(view.date.season().spelling()),
        week: Some(view.date.week()),
        winner: view.war.winner.clone(),
        forces: friends.chain(enemies).collect(),
        fortresses: map.fortress_ids().map(fortress).collect(),
        countries: countries(view),
        waiting,
        date: view.date.to_string(),
        standing: super::standing(view),
    }
}

fn force_notes(force: &Force, view: &View) -> String {
    let brigades = force.brigades();
    let with_points = |brigade: &BrigadeInForce| format!("{brigade} ({} points)", brigade.points().rounded());
    let notes = [
        (!force.banner.commanders.is_empty()).then(|| english::list(&force.banner.commanders)),
        Some(match force.craft {
            VesselKind::None => force.troops.describe(),
            VesselKind::Fleet { .. } => force.size(),
            VesselKind::Flotilla { berth, .. } => mooring(berth, &view.board.map),
        }),
        (!brigades.is_empty()).then(|| english::list(brigades.iter().map(with_points))),
        force.post.aboard.and_then(|fleet| view.force(fleet)).map(|fleet| format!("aboard {}", fleet.name())),
        (!force.baggage.is_empty()).then(|| Equipment::describe(&force.equipment())),
        (force.post.inside_walls && !force.banner.is_garrison).then(|| "inside the walls".into()),
        (force.condition.supply == SupplyState::HalfRations).then(|| "on half rations".into()),
        (force.condition.supply == SupplyState::Out).then(|| "out of supply".into()),
        force.condition.is_entrenched.then(|| "entrenched".into()),
        force.duress(),
        (!force.orders.route.is_empty())
            .then(|| format!("bound for {}", view.board.map.name_of(force.destination()))),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// Says where a flotilla lies, such as "on the Elbe, at 0807/0907".
pub fn mooring(berth: Hexside, map: &Map) -> String {
    let [a, b] = berth.hexes().map(|bank| map.number(bank));
    format!("on the {}, at {a}/{b}", map.river_at(berth).map_or("river", |river| &river.name))
}

pub fn sighting_notes(sighting: &Sighting) -> String {
    let strength = match &sighting.strength {
        KnownStrength::Unknown if sighting.kind == ForceKind::Flotilla => "barges".into(),
        KnownStrength::Ships { ships, date } => {
            format!("declared {} in {date}", english::count((*ships).into(), "ship", "ships"))
        }
        KnownStrength::Unknown => "strength unknown".into(),
        KnownStrength::Estimated { points, date } => {
            format!("about {points} points, by our cavalry's count in {date}")
        }
        KnownStrength::Declared { points, equipment, commander, date } => {
            let under = knowledge::under(commander.as_ref());
            format!(
                "declared {} points{under} with {} in {date}",
                points.rounded(),
                Equipment::describe(equipment)
            )
        }
        KnownStrength::Included { date } => format!("counted in another force's declaration in {date}"),
    };
    if sighting.in_sight { strength } else { format!("last seen in {}; {strength}", sighting.date) }
}

pub fn fortress_notes(view: &View, id: FortressId, is_friendly: bool) -> String {
    let board = &view.board;
    let fortress = view.war.fortress(id);
    let breach = board.tables.siege.breach[board.map.fortress(id).class];
    let notes = [
        board.is_capital(id).then(|| format!("capital of {}", board.country(board.first_owner(id)).name)),
        fortress
            .siege
            .as_ref()
            .map(|siege| format!("besieged by {} since {}", board.country(siege.by).name, siege.since)),
        is_blockaded(view, id).then(|| "blockaded from the sea".into()),
        (is_friendly && view.is_restive(id)).then(|| {
            let least = board.tables.peace.least_garrison[board.map.fortress(id).class];
            format!("may rise, and yields no levy, with under {least} points there")
        }),
        (fortress.damage >= breach).then(|| "breached".into()),
        (1..breach)
            .contains(&fortress.damage)
            .then(|| format!("{} of {breach} steps to a breach", fortress.damage)),
        is_friendly.then(|| format!("stores of {} point-weeks", fortress.stores.rounded())),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// Whether a fleet that the viewer can see is blockading the fortress.
fn is_blockaded(view: &View, id: FortressId) -> bool {
    let map = &view.board.map;
    let holder = view.war.fortress(id).holder;
    let ours = view.forces.iter().filter(|it| it.craft.is_fleet()).map(|it| (it.country(), it.hex()));
    let seen = view
        .sightings
        .iter()
        .filter(|it| it.in_sight && it.kind == ForceKind::Fleet)
        .map(|it| (it.country, it.hex));
    ours.chain(seen).any(|(country, hex)| {
        map.is_sea(hex) && hex.distance(map.fortress(id).hex) == 1 && view.war.are_hostile(country, holder)
    })
}

/// Such as "Lacy (+1) is spare".
fn absence_in_words(AbsentGeneral { general, absence, .. }: &AbsentGeneral, view: &View) -> String {
    match *absence {
        Absence::Spare => format!("{general} is spare"),
        Absence::Wounded { until } => format!("{general} is away until {}", until.next()),
        Absence::Captive { of } => format!("{general} is a prisoner of {}", view.board.country(of).name),
    }
}

fn countries(view: &View) -> Vec<CountryReport> {
    let board = &view.board;
    let war = &view.war;
    let report = |id: CountryId| {
        let notice = war.notices.iter().find(|(country, _)| *country == id);
        let ledger = view.ledgers.iter().find(|(country, _)| *country == id).map(|(_, ledger)| ledger);
        let held = |(captor, pool): &(CountryId, TroopsAwayFromUnits)| {
            format!("{} points held by {}", pool.points().rounded(), board.country(*captor).name)
        };
        let notes = [
            war.is_out(id).then(|| "out of the war".into()),
            war.is_neutral(id).then(|| "neutral".into()),
            notice.map(|(_, after)| format!("leaves its alliance after {after}")),
            (ledger.is_none() && view.captives[id.index()] > Points::ZERO)
                .then(|| format!("we hold {} points of its troops", view.captives[id.index()].rounded())),
        ];
        let absent =
            war.absent_generals.iter().filter(|it| it.country == id).map(|it| absence_in_words(it, view));
        let prisoners = ledger.into_iter().flat_map(|ledger| &ledger.prisoners).map(held);
        CountryReport {
            name: board.country(id).name.clone(),
            alliance: war.alliance(id).clone(),
            neutral: war.is_neutral(id),
            notes: notes.into_iter().flatten().chain(prisoners).chain(absent).collect::<Vec<_>>().join("; "),
        }
    };
    board.listed_countries().into_iter().map(report).collect()
}
