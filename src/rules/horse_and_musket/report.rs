//! A view as `musket show` gives it.

use super::{
    knowledge::{Sighting, Strength},
    orders::Order,
    pieces::{Equipment, Force, Kind, Supply},
    view::View,
};
use crate::{
    campaign::{CountryId, ForceReport, FortressReport, Position, Viewer, Waiting},
    files::words,
    map::FortressId,
};

pub fn position(view: &View, viewer: Viewer, waiting: Vec<Waiting>) -> Position {
    let (board, map) = (&view.board, &view.board.map);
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
        let (place, holder) = (map.fortress(id), view.war.fortress(id).holder);
        FortressReport {
            name: place.name.clone(),
            hex: map.number(place.hex),
            class: place.class.number(),
            holder: board.country(holder).name.clone(),
            notes: fortress_notes(view, id, viewer.is_among(view.war.side_of(holder))),
        }
    };
    Position {
        year: view.date.year() as i32,
        season: view.date.season().spelling(),
        week: view.date.week(),
        winner: view.war.winner.clone(),
        forces: friends.chain(enemies).collect(),
        fortresses: map.fortress_ids().map(fortress).collect(),
        waiting,
        date: view.date.to_string(),
    }
}

fn force_notes(force: &Force, view: &View) -> String {
    let notes = [
        (!force.banner.commanders.is_empty()).then(|| words::list(&force.banner.commanders)),
        Some(force.troops.describe()),
        (!force.baggage.is_empty()).then(|| Equipment::describe(&force.equipment())),
        (force.post.inside_walls && !force.banner.is_garrison).then(|| "inside the walls".into()),
        (force.condition.supply == Supply::HalfRations).then(|| "on half rations".into()),
        (force.condition.supply == Supply::Out).then(|| "out of supply".into()),
        force.condition.is_entrenched.then(|| "entrenched".into()),
        force.condition.compulsion.map(|compulsion| compulsion.to_string()),
        (!force.orders.route.is_empty())
            .then(|| format!("bound for {}", view.board.map.name_of(force.destination()))),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

pub fn sighting_notes(sighting: &Sighting) -> String {
    let strength = match &sighting.strength {
        Strength::Unknown => "strength unknown".into(),
        Strength::Estimated { points, date } => {
            format!("about {points} points, by our cavalry's count in {date}")
        }
        Strength::Declared { points, equipment, date } => {
            format!("declared {points} points with {} in {date}", Equipment::describe(equipment))
        }
        Strength::Included { date } => format!("counted in another force's declaration in {date}"),
    };
    if sighting.in_sight { strength } else { format!("last seen in {}; {strength}", sighting.date) }
}

pub fn fortress_notes(view: &View, id: FortressId, is_friendly: bool) -> String {
    let (board, fortress) = (&view.board, view.war.fortress(id));
    let breach = board.tables.siege.breach[board.map.fortress(id).class];
    let notes = [
        board.is_capital(id).then(|| format!("capital of {}", board.country(board.first_owner(id)).name)),
        fortress
            .siege
            .as_ref()
            .map(|siege| format!("besieged by {} since {}", board.country(siege.by).name, siege.since)),
        (fortress.damage >= breach).then(|| "breached".into()),
        (1..breach)
            .contains(&fortress.damage)
            .then(|| format!("{} of {breach} steps to a breach", fortress.damage)),
        is_friendly.then(|| format!("stores of {} point-weeks", fortress.stores.rounded())),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

pub fn orders_in_brief(view: &View, country: CountryId) -> Vec<String> {
    let mut muster = view.muster(country);
    muster.apply(&view.sheet).ok();
    let line = |force: &Force| {
        let (orders, place) = (&force.orders, view.board.map.name_of(force.destination()));
        let deed = match (force.condition.compulsion, orders.order) {
            (Some(compulsion), _) => compulsion.to_string(),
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
        let caution =
            if is_idle_at_walls { " It will not besiege the place unless its Order is Besiege." } else { "" };
        format!(
            "{} ({} points) {deed}. On contact: {}. Rations: {}.{caution}",
            force.name(),
            force.points().rounded(),
            orders.on_contact,
            orders.rations.spelling()
        )
    };
    muster.forces.iter().filter(|force| !force.banner.is_garrison).map(line).collect()
}
