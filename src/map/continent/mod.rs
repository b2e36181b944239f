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
use super::file::{FortressEntry, RiverEntry};
use super::{Hex, Hexside, MapFile};
use crate::files::{Problems, Source};

pub const COUNTRIES: std::ops::RangeInclusive<usize> = 2..=20;
/// For each country, with its share of the sea.
pub const USUAL_HEXES: usize = 150;
pub const FEWEST_HEXES: usize = 100;
pub const MOST_HEXES: usize = 40_000;

pub struct Continent {
    pub map: MapFile,
    /// Those of one half, then their twins in the same order, and last any odd one, which has the middle.
    pub homelands: Vec<Homeland>,
}

/// A country's 1, 2 and 4 fortresses, best first.
pub type Homeland = [Site; 7];

pub struct Site {
    pub name: String,
    pub is_on_a_river: bool,
}

pub fn generate(countries: usize, hexes: usize, seed: u64) -> Result<Continent, Problems> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (mut land, mut names) = (Land::raise(hexes, rng), Names::shuffled(rng));
    let courses = rivers::run(&land, rng);
    let is_on_a_river = |hex| courses.iter().flatten().any(|side: &Hexside| side.touches(hex));
    let homelands = provinces::settle(&land, countries, is_on_a_river, rng);
    homelands.iter().flatten().for_each(|&hex| land.clear(hex));

    let digits = if land.columns.max(land.rows) > 99 { 3 } else { 2 };
    let number = |hex: Hex| format!("{:0digits$}{:0digits$}", hex.column, hex.row);
    let side = |side: &Hexside| side.hexes().map(number).join("/");
    let mut file = MapFile::of_bare_ground("A random continent", land.letters());
    file.rivers = courses
        .iter()
        .map(|course| RiverEntry { name: names.river(), course: course.iter().map(side).collect() })
        .collect();
    let (map, _) = file.build(&Source::new("the random map", ""))?;
    let (roads, bridges) = roads::lay(&land, &map, &homelands.concat());
    file.roads = roads.into_iter().map(|road| road.into_iter().map(number).collect()).collect();
    file.bridges = bridges.iter().map(side).collect();
    let mut found = |(hex, class): (Hex, u32)| {
        let name = names.place();
        file.fortresses.push(FortressEntry { name: name.clone(), hex: number(hex), class });
        Site { name, is_on_a_river: is_on_a_river(hex) }
    };
    let homelands = homelands
        .into_iter()
        .map(|sites| std::array::from_fn(|at| found((sites[at], [1, 2, 2, 3, 3, 3, 3][at]))))
        .collect();
    Ok(Continent { map: file, homelands })
}
