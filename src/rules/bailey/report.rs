//! A view as `musket show` gives it.

use super::knowledge::{Sighting, Strength};
use super::measures::Points;
use super::orders::{Letter, Order};
use super::pieces::{Craft, Equipment, Force, Kind, Supply};
use super::reckoning::losses::Pool;
use super::reckoning::voyage::{Berth, Leg, Pilot};
use super::view::View;
use crate::campaign::{CountryId, CountryReport, ForceReport, FortressReport, Position, Viewer, Waiting};
use crate::files::words;
use crate::map::{FortressId, Hexside, Map};

pub fn position(view: &View, viewer: Viewer, waiting: Vec<Waiting>) -> Position {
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
    Position {
        year: Some(view.date.year() as i32),
        season: Some(view.date.season().spelling()),
        week: Some(view.date.week()),
        winner: view.war.winner.clone(),
        forces: friends.chain(enemies).collect(),
        fortresses: map.fortress_ids().map(fortress).collect(),
        countries: countries(view),
        waiting,
        date: view.date.to_string(),
    }
}

fn force_notes(force: &Force, view: &View) -> String {
    let notes = [
        (!force.banner.commanders.is_empty()).then(|| words::list(&force.banner.commanders)),
        Some(match force.craft {
            Craft::None => force.troops.describe(),
            Craft::Fleet { .. } => force.size(),
            Craft::Flotilla { berth, .. } => mooring(berth, &view.board.map),
        }),
        force.post.aboard.and_then(|fleet| view.force(fleet)).map(|fleet| format!("aboard {}", fleet.name())),
        (!force.baggage.is_empty()).then(|| Equipment::describe(&force.equipment())),
        (force.post.inside_walls && !force.banner.is_garrison).then(|| "inside the walls".into()),
        (force.condition.supply == Supply::HalfRations).then(|| "on half rations".into()),
        (force.condition.supply == Supply::Out).then(|| "out of supply".into()),
        force.condition.is_entrenched.then(|| "entrenched".into()),
        force.duress(),
        (!force.orders.route.is_empty())
            .then(|| format!("bound for {}", view.board.map.name_of(force.destination()))),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// "on the Elbe, at 0807/0907"
pub fn mooring(berth: Hexside, map: &Map) -> String {
    let [a, b] = berth.hexes().map(|bank| map.number(bank));
    format!("on the {}, at {a}/{b}", map.river_at(berth).map_or("river", |river| &river.name))
}

pub fn sighting_notes(sighting: &Sighting) -> String {
    let strength = match &sighting.strength {
        Strength::Unknown if sighting.kind == Kind::Flotilla => "barges".into(),
        Strength::Ships { ships, date } => {
            format!("declared {} in {date}", words::count((*ships).into(), "ship", "ships"))
        }
        Strength::Unknown => "strength unknown".into(),
        Strength::Estimated { points, date } => {
            format!("about {points} points, by our cavalry's count in {date}")
        }
        Strength::Declared { points, equipment, date } => {
            format!("declared {} points with {} in {date}", points.rounded(), Equipment::describe(equipment))
        }
        Strength::Included { date } => format!("counted in another force's declaration in {date}"),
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
        (fortress.damage >= breach).then(|| "breached".into()),
        (1..breach)
            .contains(&fortress.damage)
            .then(|| format!("{} of {breach} steps to a breach", fortress.damage)),
        is_friendly.then(|| format!("stores of {} point-weeks", fortress.stores.rounded())),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// By a fleet that the viewer can see.
fn is_blockaded(view: &View, id: FortressId) -> bool {
    let map = &view.board.map;
    let holder = view.war.fortress(id).holder;
    let ours = view.forces.iter().filter(|it| it.craft.is_fleet()).map(|it| (it.country(), it.hex()));
    let seen = view
        .sightings
        .iter()
        .filter(|it| it.in_sight && it.kind == Kind::Fleet)
        .map(|it| (it.country, it.hex));
    ours.chain(seen).any(|(country, hex)| {
        map.is_sea(hex) && hex.distance(map.fortress(id).hex) == 1 && view.war.are_hostile(country, holder)
    })
}

pub fn orders_in_brief(view: &View, country: CountryId, is_wanted: impl Fn(&Force) -> bool) -> Vec<String> {
    let mut muster = view.muster(country);
    muster.apply(&view.sheet).ok();
    let line = |force: &Force| {
        let orders = &force.orders;
        let place = view.board.map.name_of(force.destination());
        let vessel = orders.vessel.and_then(|id| muster.force(id).ok()).map_or("", |vessel| vessel.name());
        let passenger = muster.forces.iter().find(|other| other.is_bound_by(force.id()));
        if let Some(passenger) = passenger {
            return format!(
                "{} ({}) is to carry {}, and takes no route of its own.",
                force.name(),
                force.size(),
                passenger.name()
            );
        }
        let deed = match (force.duress(), orders.order) {
            (Some(duress), _) => duress,
            (_, Order::March) if force.craft.is_vessel() => format!("sails to {place}"),
            (_, Order::Barge | Order::Sail) => format!("goes to {place} aboard {vessel}"),
            (_, Order::Hold) => format!("holds at {place}"),
            (_, Order::March) => format!("marches to {place}"),
            (_, Order::Besiege) => format!("is to besiege {place}"),
            (_, Order::Storm) => format!("is to storm {place}"),
            (_, Order::Sortie) => format!("is to sally out of {place}"),
            (_, Order::Intercept) => format!("waits at {place} to intercept"),
            (_, Order::Surrender) => format!("is to surrender at {place}"),
            (_, Order::Entrench) => format!("is to entrench at {place}"),
            (_, Order::BreakBridge) => format!("is to break a bridge at {place}"),
            (_, Order::RebuildBridge) => format!("is to rebuild a bridge at {place}"),
            (_, Order::Inside) => format!("is to keep inside {place}"),
        };
        let is_idle_at_walls = !orders.order.is_siege()
            && force.kind(&view.board.tables) == Kind::Army
            && view.war.enemy_fortress(&view.board, force.destination(), country).is_some();
        let caution = match (is_idle_at_walls, orders.order.is_by_water()) {
            (true, true) => " It can be ordered to besiege the place once it has landed.",
            (true, false) => " It will not besiege the place unless its Order is Besiege.",
            (false, _) => "",
        };
        let trespass = trespass(view, force).map(|warning| format!(" {warning}")).unwrap_or_default();
        let contact = if force.craft.berth().is_some() {
            String::new()
        } else {
            format!(" On contact: {}.", orders.on_contact)
        };
        let rations = if force.craft.is_vessel() {
            String::new()
        } else {
            format!(" Rations: {}.", orders.rations.spelling())
        };
        format!("{} ({}) {deed}.{contact}{rations}{caution}{trespass}", force.name(), force.size())
    };
    let letters = view.sheet.letters.iter().map(|letter| letter_in_brief(letter, view));
    muster
        .forces
        .iter()
        .filter(|force| !force.banner.is_garrison && is_wanted(force))
        .map(line)
        .chain(letters)
        .collect()
}

pub fn letter_in_brief(letter: &Letter, view: &View) -> String {
    let name = |country| &view.board.country(country).name;
    match letter {
        Letter::Exchange { with, give, take } => {
            format!("{} is offered {give} points of its prisoners for {take} of ours.", name(*with))
        }
        Letter::Alliance(with) => format!("{} will be offered an alliance at the interphase.", name(*with)),
        Letter::Notice => "We give notice of leaving our alliance.".into(),
        Letter::Request(ally, wish) => {
            format!("{} is asked to {}.", name(*ally), wish.describe(&view.board.map))
        }
    }
}

/// A warning, if the force's orders would end a neutrality.
pub fn trespass(view: &View, force: &Force) -> Option<String> {
    let board = &view.board;
    let country = force.country();
    let route = &force.orders.route[..];
    let mut trodden =
        if force.orders.order.is_by_water() { &route[route.len().saturating_sub(1)..] } else { route }
            .to_vec();
    // Barges land their troops each week, wherever the weather leaves them.
    if let (Some(vessel), Order::Barge) =
        (force.orders.vessel.and_then(|id| view.force(id)), force.orders.order)
    {
        let pilot = Pilot { board, war: &view.war, country };
        let bank = |leg: Leg| {
            if let Berth::River(side) = leg.to { pilot.bank(side, force.destination()) } else { None }
        };
        trodden.extend(pilot.course(vessel, route).unwrap_or_default().into_iter().filter_map(bank));
    }
    let holder = trodden
        .iter()
        .find_map(|&hex| view.war.trespass(board, hex, country))
        .filter(|_| !force.craft.is_vessel())?;
    let name = &board.country(holder).name;
    Some(if view.war.is_neutral(holder) {
        format!("Its route enters neutral {name}, which will then join your enemies.")
    } else {
        format!("Its route enters {name}, which ends your neutrality.")
    })
}

fn countries(view: &View) -> Vec<CountryReport> {
    let board = &view.board;
    let war = &view.war;
    let report = |id: CountryId| {
        let notice = war.notices.iter().find(|(country, _)| *country == id);
        let ledger = view.ledgers.iter().find(|(country, _)| *country == id).map(|(_, ledger)| ledger);
        let held = |(captor, pool): &(CountryId, Pool)| {
            format!("{} points held by {}", pool.points(), board.country(*captor).name)
        };
        let notes = [
            war.is_out(id).then(|| "out of the war".into()),
            war.is_neutral(id).then(|| "neutral".into()),
            notice.map(|(_, after)| format!("leaves its alliance after {after}")),
            (ledger.is_none() && view.captives[id.index()] > Points::ZERO)
                .then(|| format!("we hold {} points of its troops", view.captives[id.index()].rounded())),
        ];
        let prisoners = ledger.into_iter().flat_map(|ledger| &ledger.prisoners).map(held);
        CountryReport {
            name: board.country(id).name.clone(),
            alliance: war.alliance(id).clone(),
            neutral: war.is_neutral(id),
            notes: notes.into_iter().flatten().chain(prisoners).collect::<Vec<_>>().join("; "),
        }
    };
    board.listed_countries().into_iter().map(report).collect()
}
