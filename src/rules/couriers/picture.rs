//! The counters, arrows and towns that the map shows: the truth, or one commander's idea of it.

use std::collections::BTreeMap;

use super::ids::TownId;
use super::knowledge::{EnemySighting, SightingSource};
use super::navy::{NavalSquadron, SquadronLocation};
use super::orders::MarchOrder;
use super::reports::{men_in_words, thousands};
use super::units::{TroopArm, Unit};
use super::{DayStage, War, town_hex, town_name};
use crate::chart::CounterSymbol;
use crate::files::english;
use crate::files::names::Name;
use crate::rules::contest::{Board, ForceOnMap, MarchOnMap, PlaceOnMap, WarOnMap};

/// The first counter id for sightings, above every unit's id.
const SIGHTINGS: u32 = 1 << 29;
/// The first counter id for pins, above every sighting's id.
const PINS: u32 = 1 << 30;

impl War {
    /// How old news of that day is, such as "3 days". `None` for today's news, and in the true state of the war.
    pub fn age(&self, day: u32) -> Option<Name> {
        (self.eyes.is_some() && day < self.day)
            .then(|| english::count((self.day - day) as usize, "day", "days").into())
    }

    /// The unit's destination as far as the viewing commander knows, and whether his order is still unconfirmed.
    pub fn heading(&self, unit: &Unit) -> Option<(TownId, bool)> {
        let unconfirmed = self.unconfirmed_order(unit);
        let to = unconfirmed.unwrap_or(unit.order()).to?;
        (to != unit.town).then_some((to, unconfirmed.is_some()))
    }

    /// The neighbouring town that the unit is expected to march to next.
    pub fn expected_leg(&self, board: &Board<Self>, unit: &Unit) -> Option<TownId> {
        let (to, _) = self.heading(unit)?;
        let by_way_of = match self.unconfirmed_order(unit) {
            Some(order) => order.via,
            None => unit.mandate.waypoints.first().copied(),
        };
        let goal = by_way_of.filter(|&town| town != unit.town).unwrap_or(to);
        self.route(board, unit.side, unit.town, goal).first().copied()
    }

    /// The latest order to the unit or its corps, if the unit is not yet known to have it.
    fn unconfirmed_order(&self, unit: &Unit) -> Option<&MarchOrder> {
        let latest = [unit.id, unit.corps]
            .iter()
            .filter_map(|id| self.wing().mind.sent.get(id))
            .filter(|sent| !sent.left_out.contains(&unit.id))
            .max_by_key(|sent| sent.mandate.written)?;
        let written = latest.mandate.written;
        (written > unit.mandate.written || written == self.day).then_some(&latest.mandate.order)
    }

    /// One counter for the units of a corps that are in the same town. Any headquarters comes first in `group`.
    fn group_counter(&self, board: &Board<Self>, group: &[&Unit]) -> ForceOnMap {
        let first = group[0];
        let seen = group.iter().map(|unit| unit.seen).min().unwrap_or(0);
        let strength: u32 = group.iter().map(|unit| unit.men(&board.tables)).sum();
        let corps =
            self.unit(first.corps).filter(|it| group.len() > 1 && it.id != self.wings[it.wing].headquarters);
        let title = match &first.staff {
            Some(staff) => &staff.commander.name,
            // Corps names repeat from wing to wing, so another wing's troops are labelled only as allies.
            None if self.eyes.is_some_and(|wing| wing != first.wing) => &"Allies".into(),
            None => &corps.unwrap_or(first).name,
        };
        let device = if first.id == self.wings[first.wing].headquarters || strength == 0 {
            CounterSymbol::Flag
        } else if group.iter().all(|unit| unit.arm == TroopArm::Cavalry || unit.staff.is_some()) {
            CounterSymbol::Horse
        } else {
            CounterSymbol::Foot
        };
        let when = self.age(seen).map(|_| format!("As of {}.\n", self.day_name(seen))).unwrap_or_default();
        let units: Vec<_> =
            group.iter().map(|unit| format!("{}: {}.", unit.name, unit.description())).collect();
        ForceOnMap {
            points: (strength > 0).then(|| strength.div_ceil(1_000)),
            age: self.age(seen),
            is_in_trouble: group.iter().any(|unit| unit.is_inside),
            note: format!("{}. {when}{}", self.wings[first.wing].name, units.join("\n")),
            ..ForceOnMap::new(first.id.0, first.side, town_hex(board, first.town), title, device)
        }
    }

    fn squadron_counter(&self, board: &Board<Self>, squadron: &NavalSquadron) -> Option<ForceOnMap> {
        let place = match squadron.berth {
            SquadronLocation::Port(town) => town_hex(board, town),
            SquadronLocation::Sea(sea) => self.seas[sea].hex?,
        };
        Some(ForceOnMap {
            kind: "Fleet",
            note: self.squadron_state(board, squadron),
            ..ForceOnMap::new(squadron.id.0, squadron.side, place, &squadron.name, CounterSymbol::Ship)
        })
    }

    pub fn squadron_state(&self, board: &Board<Self>, it: &NavalSquadron) -> String {
        let cargo = english::list(it.cargo.iter().filter_map(|&id| Some(&self.unit(id)?.name)));
        let remarks = [
            Some(format!("{} squadron, at {}.", it.rate.spelling(), self.berth_name(board, it.berth))),
            (it.ready > self.day).then(|| format!("Ready on {}.", self.day_name(it.ready))),
            it.signal
                .map(|it| it.0)
                .or(it.course)
                .map(|course| format!("Bound for {}.", self.berth_name(board, course.to))),
            (!cargo.is_empty()).then(|| format!("For {cargo}.")),
            it.is_flagship.then(|| "The flagship.".into()),
        ];
        remarks.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn holding(&self, board: &Board<Self>, town: TownId) -> PlaceOnMap {
        let state = self.state_of(town);
        let is_fortress = board.is_fortress(town);
        let road = |&to: &TownId| format!("{} ({})", town_name(board, to), Self::capacity(board, town, to));
        let remarks = [
            Some(format!("{} {}.", if state.capital == town { "The capital of" } else { "In" }, state.name)),
            self.sea_off(town).map(|sea| format!("A port on {}.", self.seas[sea].name)),
            self.garrison_at(town).map(|it| format!("Garrisoned by {}.", board.name(it.side))),
            self.wings
                .iter()
                .any(|wing| wing.depots.iter().any(|depot| depot.town == town))
                .then(|| "A depot.".into()),
            Some(format!(
                "\nRoads, with the divisions that each takes in a day: {}.",
                english::list(board.ground.neighbours[town].iter().map(road))
            )),
        ];
        PlaceOnMap {
            hex: town_hex(board, town),
            side: self.towns[town].holder,
            works: is_fortress.into(),
            is_capital: state.capital == town,
            region: self.towns[town].state.0,
            note: remarks.into_iter().flatten().collect::<Vec<_>>().join(" "),
        }
    }
}

fn sighting_counter(war: &War, board: &Board<War>, sighting: &EnemySighting) -> ForceOnMap {
    let source = ["Rumour", "A spy", "Piquets", "Troops in sight of them"][sighting.witness as usize];
    let title = if sighting.witness == SightingSource::Rumour { "Rumour" } else { "Enemy" };
    let id = SIGHTINGS + sighting.town.0 as u32;
    ForceOnMap {
        points: Some(thousands(sighting.men)),
        age: war.age(sighting.day),
        note: format!("{source}: {} on {}.", men_in_words(sighting.men), war.day_name(sighting.day)),
        ..ForceOnMap::new(
            id,
            war.wing().side.other(),
            town_hex(board, sighting.town),
            &title.into(),
            CounterSymbol::Foot,
        )
    }
}

fn pin_counter(board: &Board<War>, town: TownId, text: &str) -> ForceOnMap {
    ForceOnMap {
        kind: "Pin",
        ..ForceOnMap::new(PINS + town.0 as u32, None, town_hex(board, town), &text.into(), CounterSymbol::Pin)
    }
}

/// An arrow along the unit's route, dashed while the order is not known to have been received.
fn march_arrow(war: &War, board: &Board<War>, unit: &Unit) -> Option<MarchOnMap> {
    let (to, is_dashed) = war.heading(unit)?;
    let through = board.hexes_along(unit.town, &war.route(board, unit.side, unit.town, to));
    Some(MarchOnMap { side: unit.side, through, is_dashed })
}

pub fn picture(war: &War, board: &Board<War>) -> WarOnMap {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for unit in war.units.iter().filter(|unit| unit.arm != TroopArm::Garrison && unit.aboard.is_none()) {
        groups.entry((unit.town, unit.corps)).or_default().push(unit);
    }
    for group in groups.values_mut() {
        group.sort_by_key(|unit| (unit.staff.is_none(), unit.id));
    }
    let mut counters: Vec<_> = groups.values().map(|group| war.group_counter(board, group)).collect();
    counters.extend(war.squadrons.iter().filter_map(|it| war.squadron_counter(board, it)));
    let mut arrows = Vec::new();
    if let Some(wing) = war.eyes {
        let mind = &war.wings[wing].mind;
        let sightings = mind.sightings.values().filter(|it| it.men > 0);
        counters.extend(sightings.map(|it| sighting_counter(war, board, it)));
        counters.extend(mind.pins.iter().map(|(&town, text)| pin_counter(board, town, text)));
        let leaders = groups.values().map(|group| group[0]).filter(|unit| unit.wing == wing);
        arrows.extend(leaders.filter_map(|unit| march_arrow(war, board, unit)));
    }
    let stage = match war.stage {
        DayStage::Dawn | DayStage::Orders(_) => 0,
        DayStage::Couriers => 1,
        DayStage::Fleets => 2,
        DayStage::Marches => 3,
        DayStage::Evening | DayStage::Over(_) => 4,
    };
    WarOnMap {
        stage,
        holdings: war.town_ids().map(|town| war.holding(board, town)).collect(),
        counters,
        arrows,
    }
}
