//! Checking a scenario against its rule book's schema and its map.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::board::Charter;
use super::{
    Board, ForceEntry, Leader, Party, RegionEntry, Role, Schema, Script, SeaEntry, Seats, Side, System,
};
use crate::campaign::shelf::ScenarioFile;
use crate::chart::Colour;
use crate::files::words::{self, Name};
use crate::files::{Place, Problems, Review, Source};
use crate::map::{Hex, Map, MapFile};

const MOST_REGIONS: usize = 100;
const MOST_FORCES: usize = 100;
pub const MOST_UNITS: u32 = 100;
pub const MOST_DEPOTS: usize = 8;
pub const LARGEST_DEPOT: u32 = 999;
pub const USUAL_POOL: u32 = 200;
pub const LARGEST_POOL: u32 = 2_000;
const MOST_SEAS: usize = 40;
pub const CROSSINGS: RangeInclusive<u32> = 1..=30;
pub const RATINGS: RangeInclusive<i32> = -3..=3;

/// A scenario whose names have all been found.
pub struct Plan {
    pub regions: Vec<PlannedRegion>,
    pub forces: Vec<PlannedForce>,
    pub seas: Vec<PlannedSea>,
    figures: BTreeMap<&'static str, i32>,
}

pub struct PlannedRegion {
    pub name: Name,
    pub role: &'static Role,
    /// The first is its capital.
    pub places: Vec<Hex>,
}

pub struct PlannedForce {
    pub name: Name,
    pub role: &'static Role,
    pub hex: Option<Hex>,
    pub leaders: Vec<Leader>,
    /// Each with its kind, by its place in the schema, and its value.
    pub units: Vec<(usize, u32)>,
    pub depots: Vec<u32>,
    pub points: Option<u32>,
}

pub struct PlannedSea {
    pub name: Name,
    pub hex: Option<Hex>,
    pub days: (u32, u32),
    pub is_open: bool,
    pub ports: Vec<Hex>,
    /// By their places in the list, whichever of the two named the other.
    pub joins: Vec<usize>,
    pub forts: Vec<Hex>,
}

/// What a rule book finds wrong with a plan.
pub struct Fault(Place, String);

/// A checked scenario.
pub struct Ready<S: System> {
    pub(super) board: Arc<Board<S>>,
    pub(super) war: S,
}

impl Fault {
    pub fn in_field(field: &str, cause: impl Into<String>) -> Self {
        Self(Place::field(field), cause.into())
    }

    pub fn in_force(force: &PlannedForce, cause: impl Into<String>) -> Self {
        Self(force_place(&force.name), cause.into())
    }
}

fn force_place(name: &str) -> Place {
    Place::field("forces").entry(format_args!("force \"{name}\""), name)
}

impl Plan {
    pub fn figure(&self, name: &str) -> i32 {
        self.figures[name]
    }

    pub fn region_at(&self, hex: Hex) -> Option<usize> {
        self.regions.iter().position(|region| region.places.contains(&hex))
    }
}

impl<S: System> Ready<S> {
    pub fn read(file: &ScenarioFile) -> Result<(Self, Problems), Problems> {
        let script = Script::read(&file.source)?;
        let schema = S::SCHEMA;
        let (map_file, map, mut warnings) = MapFile::load(&file.map(&script.map)?)?;
        let mut reader = Reader { review: file.source.review(), schema, map: &map, names: BTreeSet::new() };
        reader.review.accept(&Place::field("name"), words::check_name(&script.name));
        let read = reader.is_within_limits(&script).then(|| (reader.sides(&script), reader.plan(&script)));
        let mut review = reader.review;
        let Some((Some(sides), plan)) = read.filter(|_| !review.has_errors()) else {
            return Err(review.into_problems());
        };
        let tables = Source::new(schema.name, schema.tables).parse_ron()?;
        let charter =
            Charter { title: script.name.into(), briefing: script.briefing, map_file, sides, tables };
        let board = Arc::new(Board::new(charter, map.clone()));
        match S::begin(&board, &plan) {
            Ok(war) => {
                warnings.0.extend(review.into_problems().0);
                Ok((Self { board, war }, warnings))
            }
            Err(Fault(place, cause)) => {
                review.error(&place, cause);
                Err(review.into_problems())
            }
        }
    }
}

struct Reader<'a> {
    review: Review<'a>,
    schema: &'static Schema,
    map: &'a Map,
    /// Those that are taken, each with the sort of thing that has it.
    names: BTreeSet<(&'static str, String)>,
}

fn within<T: PartialOrd + std::fmt::Display>(
    what: &str,
    value: T,
    range: &RangeInclusive<T>,
) -> Result<T, String> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(format!("{what} is from {} to {}, and not {value}", range.start(), range.end()))
    }
}

fn named<T>(what: &str, typed: &str, known: &[T], name: fn(&T) -> &'static str) -> Result<usize, String> {
    let found = known.iter().position(|it| words::same(name(it), typed));
    found.ok_or_else(|| words::unknown(what, typed, known.iter().map(name)))
}

impl Reader<'_> {
    fn is_within_limits(&mut self, script: &Script) -> bool {
        let schema = self.schema;
        let map = self.map;
        let listed = script.regions.iter().map(|region| region.places.len()).sum();
        let (places, what) = match schema.seats_of_provinces {
            Seats::Fortresses => (map.fortresses.len(), "fortresses on the map"),
            _ => (map.places().count(), "places on the map"),
        };
        for (field, what, count, most) in [
            ("map", what, places, schema.most_places),
            ("map", "hexes", usize::from(map.columns) * usize::from(map.rows), schema.most_hexes),
            ("regions", "regions", script.regions.len(), MOST_REGIONS),
            ("regions", "places in regions", listed, schema.most_places),
            ("forces", "forces", script.forces.len(), MOST_FORCES),
            ("seas", "seas", script.seas.len(), if schema.has_pools_and_seas { MOST_SEAS } else { 0 }),
            (
                "seas",
                "ports, forts and joins",
                script.seas.iter().map(|it| it.ports.len() + it.forts.len() + it.joins.len()).sum(),
                2 * schema.most_places,
            ),
        ] {
            if count > most {
                let cause = format!("there are {count} {what}, and these rules allow at most {most}");
                self.review.error(&Place::field(field), cause);
            }
        }
        !self.review.has_errors()
    }

    fn name(&mut self, place: &Place, sort: &'static str, name: &str) -> Name {
        if self.review.accept(place, words::check_name(name)).is_some()
            && !self.names.insert((sort, words::fold(name)))
        {
            self.review.error(place, format_args!("another {sort} has that name"));
        }
        name.into()
    }

    fn place(&mut self, place: &Place, name: &str) -> Option<Hex> {
        let found = match self.schema.seats_of_provinces {
            Seats::Fortresses => self.map.fortress_named(name).map(|id| self.map.fortress(id).hex),
            _ => (self.map.place_named(name))
                .ok_or_else(|| words::unknown("place", name, self.map.places().map(|it| it.0))),
        };
        self.review.accept(place, found)
    }

    fn role(&mut self, place: &Place, roles: &'static [Role], typed: &str) -> Option<&'static Role> {
        self.review.accept(place, named("role", typed, roles, |role| role.name)).map(|at| &roles[at])
    }

    fn sides(&mut self, script: &Script) -> Option<[Party; 2]> {
        if script.sides.len() != 2 {
            let cause = format!("these rules have two sides: {}", words::list(self.schema.sides));
            self.review.error(&Place::field("sides"), cause);
            return None;
        }
        let [first, second] = Side::BOTH.map(|side| {
            let entry = &script.sides[side as usize];
            let place = Place::field("sides").entry(format_args!("side \"{}\"", entry.name), &entry.name);
            entry.colour.iter().for_each(|text| _ = self.review.accept(&place, text.parse::<Colour>()));
            let name = self.name(&place, "side", &entry.name);
            let capital = self.place(&place, &entry.capital)?;
            Some(Party { name, colour: script.colours()[side], capital })
        });
        let sides = [first?, second?];
        if sides[0].capital == sides[1].capital {
            self.review.error(&Place::field("sides"), "the two sides have the same capital");
        }
        Some(sides)
    }

    fn plan(&mut self, script: &Script) -> Plan {
        let known = self.schema.figures;
        let mut figures: BTreeMap<_, _> = known.iter().map(|it| (it.name, it.usual)).collect();
        for (name, &value) in &script.figures {
            let figure = named("figure", name, known, |it| it.name).map(|at| &known[at]);
            let checked = figure.and_then(|it| Ok((it.name, within(it.name, value, &it.range)?)));
            figures.extend(self.review.accept(&Place::field("figures").value(name), checked));
        }
        Plan {
            regions: script.regions.iter().filter_map(|entry| self.region(entry)).collect(),
            forces: script.forces.iter().filter_map(|entry| self.force(entry)).collect(),
            seas: script.seas.iter().map(|entry| self.sea(entry, &script.seas)).collect(),
            figures,
        }
    }

    fn sea(&mut self, entry: &SeaEntry, all: &[SeaEntry]) -> PlannedSea {
        let place = Place::field("seas").entry(format_args!("sea \"{}\"", entry.name), &entry.name);
        let (least, most) = entry.days;
        self.review.accept(
            &place,
            within("a crossing", least, &CROSSINGS).and(within(
                "its longest crossing",
                most,
                &(least..=*CROSSINGS.end()),
            )),
        );
        for name in entry.joins.iter().filter(|name| all.iter().all(|sea| !words::same(&sea.name, name))) {
            self.review.error(&place, words::unknown("sea", name, all.iter().map(|sea| &*sea.name)));
        }
        for name in entry.ports.iter().filter(|name| !self.names.insert(("port", words::fold(name)))) {
            self.review.error(&place, format_args!("{name} is listed twice among the ports"));
        }
        let names = |a: &SeaEntry, b: &SeaEntry| {
            a.name != b.name && a.joins.iter().any(|name| words::same(name, &b.name))
        };
        PlannedSea {
            name: self.name(&place, "sea", &entry.name),
            hex: Some(&entry.hex)
                .filter(|hex| !hex.is_empty())
                .and_then(|hex| self.review.accept(&place, self.map.parse_hex(hex))),
            days: entry.days,
            is_open: entry.open,
            ports: entry.ports.iter().filter_map(|name| self.place(&place, name)).collect(),
            joins: (0..all.len()).filter(|&at| names(entry, &all[at]) || names(&all[at], entry)).collect(),
            forts: entry.forts.iter().filter_map(|name| self.place(&place, name)).collect(),
        }
    }

    fn region(&mut self, entry: &RegionEntry) -> Option<PlannedRegion> {
        let place = Place::field("regions").entry(format_args!("region \"{}\"", entry.name), &entry.name);
        if entry.places.is_empty() {
            self.review.error(&place, "it has no places");
        }
        for name in entry.places.iter().filter(|name| !self.names.insert(("place", words::fold(name)))) {
            self.review.error(&place, format_args!("{name} is listed twice among the regions"));
        }
        Some(PlannedRegion {
            name: self.name(&place, "region", &entry.name),
            places: entry.places.iter().filter_map(|name| self.place(&place, name)).collect(),
            role: self.role(&place, self.schema.region_roles, &entry.role)?,
        })
    }

    fn force(&mut self, entry: &ForceEntry) -> Option<PlannedForce> {
        let place = force_place(&entry.name);
        let schema = self.schema;
        let units = entry.units.iter().fold(0, |sum: u32, unit| sum.saturating_add(unit.count));
        let most_depots = if schema.has_depots { MOST_DEPOTS } else { 0 };
        let counts = within("the number of units", units, &(0..=MOST_UNITS))
            .and(within("the number of leaders", entry.leaders.len(), &(0..=schema.most_leaders)))
            .and(within("the number of depots", entry.depots.len(), &(0..=most_depots)));
        let largest_pool = if schema.has_pools_and_seas { LARGEST_POOL } else { 0 };
        self.review.accept(
            &place,
            counts.and(within("a pool of points", entry.points.unwrap_or(0), &(0..=largest_pool))),
        )?;
        for leader in &entry.leaders {
            self.review.accept(
                &place,
                words::check_name(&leader.name).and(within("a rating", leader.rating, &RATINGS)),
            );
        }
        for &points in &entry.depots {
            self.review.accept(&place, within("a depot", points, &(0..=LARGEST_DEPOT)));
        }
        let mut units = Vec::new();
        for unit in &entry.units {
            let checked =
                named("kind of unit", &unit.kind, schema.unit_kinds, |it| it.name).and_then(|kind| {
                    let (usual, values) = &schema.unit_kinds[kind].value;
                    Ok((kind, within("the value of such a unit", unit.value.unwrap_or(*usual), values)?))
                });
            if unit.count == 0 {
                self.review.warn(&place, format!("its count of {} is 0, so it has none", unit.kind));
            }
            units.extend(
                self.review.accept(&place, checked).iter().flat_map(|&it| vec![it; unit.count as usize]),
            );
        }
        Some(PlannedForce {
            name: self.name(&place, "force", &entry.name),
            hex: if entry.place.is_empty() { None } else { self.place(&place, &entry.place) },
            role: self.role(&place, schema.force_roles, &entry.role)?,
            leaders: entry.leaders.clone(),
            units,
            depots: entry.depots.clone(),
            points: entry.points,
        })
    }
}
