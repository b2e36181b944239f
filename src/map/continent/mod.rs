//! Random continents. Each is the same when turned through half a circle, so neither half has the better ground.
//!
//! Only whole numbers and the four operations on fractions are used, so a seed gives one map on every machine.

mod land;
mod names;
mod provinces;
mod rivers;
mod roads;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use self::land::Land;
use self::names::Names;
use super::{Draft, FortressClass, Hexside, River};

pub const COUNTRIES: std::ops::RangeInclusive<usize> = 2..=20;
/// For each country, with its share of the sea.
pub const USUAL_HEXES: usize = 150;
pub const FEWEST_HEXES: usize = 100;
pub const MOST_HEXES: usize = 40_000;

pub struct Continent {
    pub map: Draft,
    /// Each country's fortresses, best first: those of one half, then their twins, and last any odd one, in the middle.
    pub homelands: Vec<Vec<String>>,
}

pub fn generate(countries: usize, hexes: usize, seed: u64) -> Continent {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut land = Land::raise(hexes, rng);
    let mut names = Names::shuffled(rng);
    let courses = rivers::run(&land, rng);
    let is_on_a_river = |hex| courses.iter().flatten().any(|side: &Hexside| side.touches(hex));
    let homelands = provinces::settle(&land, countries, is_on_a_river, rng);
    homelands.iter().flatten().for_each(|&hex| land.clear(hex));

    let mut map = Draft::new("A random continent", land.columns, land.rows, |hex| land.terrain(hex));
    map.rivers = courses.into_iter().map(|course| River { name: names.river().into(), course }).collect();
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
    Continent { map, homelands }
}
