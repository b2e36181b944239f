//! The war as the map and the accounts show it: the truth, or one commander's idea of it.

use std::collections::BTreeMap;

use super::intelligence::men;
use super::mind::Witness;
use super::navy::Squadron;
use super::pieces::{Arm, Unit};
use super::{Berth, Stage, Standing, Town, War, hex, name};
use crate::chart::Device;
use crate::files::words::{self, Name};
use crate::paper::Document;
use crate::rules::contest::{Arrow, Board, Counter, Holding, Picture};

/// Counters that are not units have ids past any unit's.
const SIGHTINGS: u32 = 1 << 29;
const PINS: u32 = 1 << 30;

impl War {
    /// `None` if the news is of this morning.
    pub fn age(&self, day: u32) -> Option<Name> {
        (self.eyes.is_some() && day < self.day)
            .then(|| words::count((self.day - day) as usize, "day", "days").into())
    }

    /// Where it is going, as far as its commander knows, and whether that is only what he has ordered.
    pub fn heading(&self, unit: &Unit) -> Option<(Town, bool)> {
        let sent = &self.wing().mind.sent;
        let latest = [unit.id, unit.corps]
            .iter()
            .filter_map(|id| sent.get(id))
            .max_by_key(|sent| sent.mandate.written);
        match latest.filter(|sent| {
            self.eyes.is_some()
                && (sent.mandate.written > unit.mandate.written || sent.mandate.written == self.day)
        }) {
            Some(sent) => Some((sent.mandate.order.to?, true)),
            None => Some((unit.order().to?, false)),
        }
        .filter(|(to, _)| *to != unit.town)
    }

    fn group_counter(&self, board: &Board<Self>, group: &[&Unit]) -> Counter {
        let first = group[0];
        let seen = group.iter().map(|unit| unit.seen).min().unwrap_or(0);
        let strength: u32 = group.iter().map(|unit| unit.men(&board.tables)).sum();
        let corps =
            self.unit(first.corps).filter(|it| group.len() > 1 && it.id != self.wings[it.wing].headquarters);
        let title = match &first.staff {
            Some(staff) => &staff.commander.name,
            // Every wing has a I Corps.
            None if self.eyes.is_some_and(|wing| wing != first.wing) => &"Allies".into(),
            None => &corps.unwrap_or(first).name,
        };
        let device = match () {
            () if first.id == self.wings[first.wing].headquarters || strength == 0 => Device::Flag,
            () if group.iter().all(|unit| unit.arm == Arm::Cavalry || unit.staff.is_some()) => Device::Horse,
            () => Device::Foot,
        };
        let when = self.age(seen).map(|_| format!("As of {}.\n", self.day_name(seen))).unwrap_or_default();
        let units: Vec<_> = group.iter().map(|unit| format!("{}: {}.", unit.name, unit.state())).collect();
        Counter {
            points: (strength > 0).then(|| strength.div_ceil(1_000)),
            age: self.age(seen),
            is_in_trouble: group.iter().any(|unit| unit.is_inside),
            note: format!("{}. {when}{}", self.wings[first.wing].name, units.join("\n")),
            ..Counter::new(first.id, first.side, hex(board, first.town), title, device)
        }
    }

    fn squadron_counter(&self, board: &Board<Self>, squadron: &Squadron) -> Option<Counter> {
        let place = match squadron.berth {
            Berth::Port(town) => hex(board, town),
            Berth::Sea(sea) => self.seas[sea].hex?,
        };
        Some(Counter {
            kind: "Fleet",
            note: self.squadron_state(board, squadron),
            ..Counter::new(squadron.id, squadron.side, place, &squadron.name, Device::Ship)
        })
    }

    pub fn squadron_state(&self, board: &Board<Self>, it: &Squadron) -> String {
        let cargo = words::list(it.cargo.iter().filter_map(|&id| Some(&self.unit(id)?.name)));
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

    fn holding(&self, board: &Board<Self>, town: Town) -> Holding {
        let state = self.state_of(town);
        let is_fortress = board.is_fortress(town);
        let road = |&to: &Town| format!("{} ({})", name(board, to), Self::capacity(board, town, to));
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
                words::list(board.ground.neighbours[town].iter().map(road))
            )),
        ];
        Holding {
            hex: hex(board, town),
            side: self.towns[town].holder,
            works: is_fortress.into(),
            is_capital: state.capital == town,
            region: self.towns[town].state,
            note: remarks.into_iter().flatten().collect::<Vec<_>>().join(" "),
        }
    }
}

pub fn picture(war: &War, board: &Board<War>) -> Picture {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for unit in war.units.iter().filter(|unit| unit.arm != Arm::Garrison && unit.aboard.is_none()) {
        groups.entry((unit.town, unit.corps)).or_default().push(unit);
    }
    groups.values_mut().for_each(|group| group.sort_by_key(|unit| (unit.staff.is_none(), unit.id)));
    let mut counters: Vec<_> = groups.values().map(|group| war.group_counter(board, group)).collect();
    counters.extend(war.squadrons.iter().filter_map(|it| war.squadron_counter(board, it)));
    let mut arrows = Vec::new();
    if war.eyes.is_some() {
        let wing = war.wing();
        let mind = &war.wing().mind;
        for it in mind.sightings.values().filter(|it| it.men > 0) {
            let source = ["Rumour", "A spy", "Piquets", "Troops in sight of them"][it.witness as usize];
            let title = if it.witness == Witness::Rumour { "Rumour" } else { "Enemy" };
            counters.push(Counter {
                points: Some(it.men.div_ceil(1_000)),
                age: war.age(it.day),
                note: format!("{source}: {} on {}.", men(it.men), war.day_name(it.day)),
                ..Counter::new(
                    SIGHTINGS + it.town as u32,
                    wing.side.other(),
                    hex(board, it.town),
                    &title.into(),
                    Device::Foot,
                )
            });
        }
        let pin = |(&town, text): (&Town, &String)| Counter {
            kind: "Pin",
            ..Counter::new(PINS + town as u32, None, hex(board, town), &text.as_str().into(), Device::Pin)
        };
        counters.extend(mind.pins.iter().map(pin));
        for unit in groups.values().map(|group| group[0]).filter(|unit| Some(unit.wing) == war.eyes) {
            let Some((to, is_dashed)) = war.heading(unit) else { continue };
            let through = [unit.town]
                .into_iter()
                .chain(war.route(board, unit.side, unit.town, to))
                .map(|town| hex(board, town))
                .collect();
            arrows.push(Arrow { side: unit.side, through, is_dashed });
        }
    }
    let stage = match war.stage {
        Stage::Dawn | Stage::Orders(_) => 0,
        Stage::Couriers => 1,
        Stage::Fleets => 2,
        Stage::Marches => 3,
        Stage::Evening | Stage::Over(_) => 4,
    };
    Picture {
        stage,
        holdings: (0..war.towns.len()).map(|town| war.holding(board, town)).collect(),
        counters,
        arrows,
    }
}

pub fn accounts(war: &War, board: &Board<War>) -> Document {
    let mut page =
        Document::titled(if war.eyes.is_some() { "The war, as far as you know" } else { "The war" });
    for (at, wing) in
        war.wings.iter().enumerate().filter(|(at, _)| war.units.iter().any(|unit| unit.wing == *at))
    {
        page.heading(format!("{}: {} political points", wing.name, wing.political_points));
        let mut units: Vec<_> = war.units.iter().filter(|unit| unit.wing == at).collect();
        units.sort_by_key(|unit| (unit.arm == Arm::Garrison, unit.corps, unit.id));
        let row = |unit: &Unit| {
            let corps = war.unit(unit.corps).map(|it| it.name.to_string());
            let seen = war.eyes.map(|_| war.short_day(unit.seen));
            [
                unit.name.to_string(),
                corps.unwrap_or_default(),
                name(board, unit.town).into(),
                unit.state(),
                seen.unwrap_or_default(),
            ]
        };
        page.table(["Unit", "Under", "Place", "Is", "As of"], units.into_iter().map(row));
    }
    page.heading("The states");
    let row = |state: &super::politics::State| {
        let standing = match (state.standing, state.side.map(|side| board.name(side))) {
            (Standing::Power, Some(side)) => format!("A great power, of {side}"),
            (Standing::Province, Some(side)) => format!("A province of {side}"),
            (_, Some(side)) => format!("An ally of {side}"),
            (_, None) => "Neutral".into(),
        };
        let ruler = state
            .conqueror
            .map(|it| format!("Conquered by {}", war.wings[it].name))
            .or(state.governor.map(|it| format!("Governed by {}", war.wings[it].name)));
        [
            state.name.to_string(),
            name(board, state.capital).into(),
            standing,
            state.forage.to_string(),
            ruler.unwrap_or_default(),
        ]
    };
    page.table(["State", "Capital", "Standing", "Forage", "Now"], war.states.iter().map(row));
    page
}
