//! Random continents. Each continent is the same when turned through 180°, so neither half has better ground.
//!
//! The generator uses only integers and basic floating-point arithmetic, so a seed gives the same map on
//! every machine.

mod land;
mod names;
mod provinces;
mod rivers;
mod roads;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use self::land::GeneratedTerrain;
use self::names::PlaceNameStock;
use super::{FortressClass, Hexside, MapDraft, River};

pub const COUNTRIES: std::ops::RangeInclusive<usize> = 2..=20;
/// The default number of map hexes for each country, counting sea as well as land.
pub const USUAL_HEXES: usize = 150;
pub const FEWEST_HEXES: usize = 100;
pub const MOST_HEXES: usize = 40_000;

/// A randomly generated map, with the fortresses that each country starts with.
pub struct RandomContinent {
    pub map: MapDraft,
    /// The names of each country's fortresses, with its capital first. The countries of one half of the map
    /// come first, then their mirror images, and last the central country if the number of countries is odd.
    pub homelands: Vec<Vec<String>>,
}

pub fn generate(countries: usize, hexes: usize, seed: u64) -> RandomContinent {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut land = GeneratedTerrain::generate(hexes, rng);
    let mut names = PlaceNameStock::shuffled(rng);
    let courses = rivers::run(&land, rng);
    let is_on_a_river = |hex| courses.iter().flatten().any(|side: &Hexside| side.touches(hex));
    let homelands = provinces::settle(&land, countries, is_on_a_river, rng);
    for &hex in homelands.iter().flatten() {
        land.clear(hex);
    }

    let mut map = MapDraft::new("A random continent", land.columns, land.rows, |hex| land.terrain(hex));
    map.rivers = courses.into_iter().map(|course| River::new(names.river(), course)).collect();
    map.roads = roads::lay(&land, &map.map(), &homelands.concat());
    map.bridges.extend(map.fords());
    let mut found = |(hex, class)| {
        let name = names.place();
        map.found(&name, hex, Some(class));
        name
    };
    let homelands = homelands
        .into_iter()
        .map(|sites| sites.into_iter().zip(FortressClass::HOLDINGS).map(&mut found).collect())
        .collect();
    RandomContinent { map, homelands }
}
