//! A view of the war as a picture for the map: what each counter stands for and says.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::board::Board;
use super::chronicle::ForceAtWeekEnd;
use super::dispatches::DispatchWithAnimation;
use super::knowledge::{KnownStrength, Sighting};
use super::pieces::{Arm, Force, ForceId, ForceKind, SupplyState, VesselKind};
use super::reckoning::voyage::Berth;
use super::report;
use super::view::View;
use crate::campaign::{
    Counter, CounterForceKind, CounterId, CountersAndHoldings, CountryId, MapAndLiveries, PlaceHolding,
};
use crate::chart::{self, Colour, Emblem, Livery, MapDrawingLayer, MapMark, MapMarkKind, Point};
use crate::files::names::Name;
use crate::map::{Hex, Map};

impl From<ForceId> for CounterId {
    fn from(ForceId(country, number): ForceId) -> Self {
        Self((u64::from(country.0) << 32) | u64::from(number))
    }
}

impl From<CounterId> for ForceId {
    fn from(CounterId(id): CounterId) -> Self {
        Self(CountryId((id >> 32) as u8), id as u32)
    }
}

impl MapAndLiveries for Board {
    fn map(&self) -> &Map {
        &self.map
    }

    fn livery_of(&self, country: Option<CountryId>) -> Livery {
        country.map_or(Livery { colour: Colour::INK, emblem: Emblem(2) }, |it| self.country(it).livery())
    }

    fn governing_place(&self, hex: Hex) -> Option<Hex> {
        self.province(hex).map(|fortress| self.map.fortress(fortress).hex)
    }

    fn borders_and_places(&self, holdings: &[PlaceHolding]) -> MapDrawingLayer {
        self.politics(|fortress| holdings[fortress.index()].holder.unwrap_or(self.first_owner(fortress)))
    }
}

/// `holders` has the holder of each fortress, in the map's order.
pub fn holdings(board: &Board, holders: &[CountryId]) -> Arc<[PlaceHolding]> {
    let holding = |(id, &holder)| PlaceHolding {
        hex: board.map.fortress(id).hex,
        holder: Some(holder),
        works: 2,
        is_capital: board.capital(board.first_owner(id)) == Some(id),
        region: 0,
        note: String::new(),
    };
    board.map.fortress_ids().zip(holders).map(holding).collect()
}

/// Every counter that the viewer knows of. `forces` are the view's own, or those as new orders will leave them.
pub fn picture(view: &View, forces: &[Force]) -> CountersAndHoldings {
    // A garrison that is out of sight is taken for granted, unless its strength is known.
    let is_news = |it: &&Sighting| {
        it.kind != ForceKind::Garrison || it.in_sight || it.strength != KnownStrength::Unknown
    };
    let enemies = view.sightings.iter().filter(is_news).map(|sighting| enemy(view, sighting));
    CountersAndHoldings {
        holdings: holdings(&view.board, &view.war.holders()),
        counters: enemies.chain(forces.iter().map(|force| friend(view, force))).collect(),
        arrows: Vec::new(),
        marks: marks(view),
    }
}

/// The sieges, entrenchments and broken bridges that the viewer knows of, and the places of its side's open aims.
pub fn marks(View { board, war, forces, .. }: &View) -> Vec<MapMark> {
    let sieges = board.map.fortress_ids().filter(|&id| war.is_besieged(id)).map(|id| {
        let place = board.map.fortress(id);
        (
            place.hex,
            MapMarkKind::Siege {
                made: war.fortress(id).damage,
                steps: board.tables.siege.breach[place.class],
            },
        )
    });
    let works =
        forces.iter().filter(|it| it.condition.is_entrenched).map(|it| (it.hex(), MapMarkKind::Entrenchment));
    let bridges =
        war.broken_bridges.iter().map(|&[hex, far_bank]| (hex, MapMarkKind::BrokenBridge { far_bank }));
    let mut aims = BTreeMap::<_, u8>::new();
    // The umpire sees the forces of every side, and has no aims.
    let ours = forces
        .first()
        .map(Force::country)
        .filter(|&first| forces.iter().all(|it| war.are_allied(it.country(), first)));
    for aim in war
        .scoring
        .aims
        .iter()
        .filter(|aim| aim.is_open() && ours.is_some_and(|it| war.are_allied(it, aim.country)))
    {
        if let Some(&hex) = aim.goal.place() {
            let points = aims.entry(hex).or_default();
            *points = points.saturating_add(aim.points);
        }
    }
    let aims = aims.into_iter().map(|(hex, points)| (hex, MapMarkKind::Aim { points }));
    works.chain(sieges).chain(bridges).chain(aims).map(|(hex, kind)| MapMark { hex, kind }).collect()
}

/// A mark for the latest of the battles that `reports` tell of in each hex.
pub fn battle_marks(board: &Board, reports: &[DispatchWithAnimation]) -> Vec<MapMark> {
    let battles = reports.iter().filter(|report| report.dispatch.has_battle_report);
    let years: BTreeMap<_, _> = battles.filter_map(|it| Some((it.dispatch.place?, it.date.year()))).collect();
    let mark = |(hex, year)| MapMark {
        hex,
        kind: MapMarkKind::Battle { name: format!("{}, {year}", board.map.nearest_name(hex)) },
    };
    years.into_iter().map(mark).collect()
}

pub fn point_of(berth: Berth) -> Point {
    match berth {
        Berth::River(side) => chart::middle(side),
        Berth::Sea(hex) => chart::centre(hex),
    }
}

/// Where the force's counter lies, which for a flotilla is on its river.
pub fn place_of(force: &Force) -> Point {
    point_of(Berth::of(force.craft, force.hex()))
}

/// The one word of a name that best tells a force from its country's others.
fn caption(name: &str) -> Name {
    let is_telling =
        |word: &&str| !["Army", "Corps", "Fleet", "Flotilla", "Squadron", "Troops"].contains(word);
    match name.split(' ').rfind(is_telling).unwrap_or(name) {
        _ if name.starts_with("Detachment") => name.replace("Detachment", "Det.").into(),
        "Detachment" => name.split(' ').next().unwrap_or(name).into(),
        word => word.into(),
    }
}

/// The counter of a force of which only the country, the kind and perhaps the name are known.
pub fn plain(board: &Board, country: CountryId, kind: ForceKind, name: Option<Name>, hex: Hex) -> Counter {
    let nation = board.country(country);
    let role = match kind {
        ForceKind::Army => CounterForceKind::Army,
        ForceKind::Garrison => CounterForceKind::Garrison,
        ForceKind::Flotilla => CounterForceKind::Flotilla,
        _ => CounterForceKind::Other,
    };
    let description = match &name {
        Some(name) => format!("{name} ({}).", nation.name),
        None => format!("{} {}.", nation.adjective, kind.noun()),
    };
    Counter {
        caption: name.as_deref().map_or(nation.name.clone(), caption),
        description: description.into(),
        strength: if name.is_some() { "" } else { "?" }.into(),
        name,
        is_inside_walls: kind == ForceKind::Garrison,
        ..Counter::blank(Some(country), role, kind.device(false), hex)
    }
}

pub fn from_the_chronicle(
    board: &Board,
    ForceAtWeekEnd(country, kind, name, hex, size): &ForceAtWeekEnd,
) -> Counter {
    let strength = if *kind == ForceKind::Fleet { format!("{size} sail") } else { size.to_string() };
    Counter { strength: strength.into(), ..plain(board, *country, *kind, Some(name.clone()), *hex) }
}

fn friend(View { board, .. }: &View, force: &Force) -> Counter {
    let kind = force.kind(&board.tables);
    let plain = plain(board, force.country(), kind, Some(force.name().clone()), force.hex());
    let whereabouts = match force.post {
        post if post.aboard.is_some() => ", aboard ship",
        post if post.inside_walls && !force.banner.is_garrison => ", inside the walls",
        _ => "",
    };
    let strength = match force.craft {
        VesselKind::Fleet { ships } => format!("{ships} sail"),
        _ if force.troops.0.is_empty() => String::new(),
        _ => force.points().rounded().to_string(),
    };
    let country = &board.country(force.country()).name;
    Counter {
        id: Some(force.id().into()),
        at: place_of(force),
        device: kind.device(force.troops.count(Arm::Horse) == force.troops.0.len()),
        caption: force.banner.commanders.first().map_or(plain.caption.clone(), |chief| caption(&chief.name)),
        strength: strength.into(),
        description: format!("{} ({country}): {}{whereabouts}.", force.name(), force.size()).into(),
        faces_east: force.march.came_from.is_some_and(|from| from.column < force.hex().column),
        is_in_trouble: force.condition.supply != SupplyState::Full || force.condition.compulsion.is_some(),
        ..plain
    }
}

fn enemy(view: &View, sighting: &Sighting) -> Counter {
    let plain = plain(&view.board, sighting.country, sighting.kind, None, sighting.hex);
    let adjective = &view.board.country(sighting.country).adjective;
    let inside =
        if sighting.inside_walls && sighting.kind != ForceKind::Garrison { ", inside the walls" } else { "" };
    let last_seen = format!("{} {}", &sighting.date.season().spelling()[..3], sighting.date.week());
    let strength = match &sighting.strength {
        KnownStrength::Declared { points, date, .. } | KnownStrength::Estimated { points, date }
            if view.date.weeks_since(*date) > 1 =>
        {
            format!("({})", points.rounded())
        }
        KnownStrength::Declared { points, .. } => points.rounded().to_string(),
        KnownStrength::Estimated { points, .. } => format!("c. {points}"),
        KnownStrength::Included { .. } => String::new(),
        KnownStrength::Ships { ships, .. } => format!("{ships} sail"),
        KnownStrength::Unknown => "?".into(),
    };
    let notes = report::sighting_notes(sighting);
    let caption = match &sighting.strength {
        _ if !sighting.in_sight => last_seen.into(),
        KnownStrength::Declared { commander: Some(general), .. } => caption(&general.name),
        _ => plain.caption.clone(),
    };
    Counter {
        caption,
        strength: strength.into(),
        description: format!("{adjective} {}{inside}: {notes}.", sighting.kind.noun()).into(),
        is_inside_walls: sighting.inside_walls || plain.is_inside_walls,
        is_stale: !sighting.in_sight,
        ..plain
    }
}
