//! Dividing the land into equal countries, and each country into seven equal provinces.

use glam::DVec2;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::land::GeneratedTerrain;
use crate::map::Hex;

const FORTRESSES: usize = 7;

/// Chooses the hexes of each country's fortresses, with the country's capital first.
pub fn settle(
    land: &GeneratedTerrain,
    countries: usize,
    is_on_a_river: impl Fn(Hex) -> bool,
    rng: &mut ChaCha8Rng,
) -> Vec<[Hex; FORTRESSES]> {
    let slant = rng.random_range(-50..=50) as f64 / 100.0 + 0.001;
    let mut half: Vec<_> =
        land.hexes().filter(|&hex| land.point(hex).dot(DVec2::new(1.0, slant)) < 0.0).collect();
    half.sort_by_key(|hex| hex.distance(land.middle()));
    let middle: Vec<_> = half.drain(..half.len() * (countries % 2) / countries).collect();
    let site = |province: &Vec<Hex>| {
        let centre = centre(land, province);
        let drawback = |&hex: &Hex| {
            let river_bonus = if is_on_a_river(hex) { 1.5 } else { 0.0 };
            land.point(hex).distance_squared(centre) - river_bonus
        };
        province.iter().copied().min_by(|a, b| drawback(a).total_cmp(&drawback(b))).unwrap_or(land.middle())
    };
    let mut homelands = Vec::new();
    for country in divide(land, half, countries / 2, rng) {
        // A capital lies a little beyond its country's centre, on the side away from the middle of the map.
        let heart = centre(land, &country) * 1.2;
        let mut sites: Vec<_> = divide(land, country, FORTRESSES, rng).iter().map(site).collect();
        let from_heart = |hex: &Hex| land.point(*hex).distance_squared(heart);
        sites.sort_by(|a, b| from_heart(a).total_cmp(&from_heart(b)));
        sites[1..].shuffle(rng);
        homelands.push(std::array::from_fn(|at| sites[at]));
    }
    homelands.extend(
        homelands.clone().into_iter().map(|sites: [Hex; FORTRESSES]| sites.map(|hex| land.twin(hex))),
    );
    if !middle.is_empty() {
        let sites: Vec<_> = divide(land, middle[middle.len() / FORTRESSES..].to_vec(), FORTRESSES / 2, rng)
            .iter()
            .map(site)
            .collect();
        let sites: Vec<_> = [land.middle()]
            .into_iter()
            .chain(sites.into_iter().flat_map(|hex| [hex, land.twin(hex)]))
            .collect();
        homelands.push(std::array::from_fn(|at| sites[at]));
    }
    homelands
}

fn centre(land: &GeneratedTerrain, hexes: &[Hex]) -> DVec2 {
    hexes.iter().map(|&hex| land.point(hex)).sum::<DVec2>() / hexes.len() as f64
}

/// Divides `hexes` into `parts` areas of equal size, by repeatedly cutting an area across its longer axis.
fn divide(land: &GeneratedTerrain, mut hexes: Vec<Hex>, parts: usize, rng: &mut ChaCha8Rng) -> Vec<Vec<Hex>> {
    if parts == 1 {
        return vec![hexes];
    }
    let centre = centre(land, &hexes);
    let spread: DVec2 = hexes.iter().map(|&hex| (land.point(hex) - centre).abs()).sum();
    let slant = rng.random_range(-40..=40) as f64 / 100.0;
    let longer_axis = if spread.y > spread.x { DVec2::new(slant, 1.0) } else { DVec2::new(1.0, slant) };
    let along = |hex: &Hex| land.point(*hex).dot(longer_axis);
    hexes.sort_by(|a, b| along(a).total_cmp(&along(b)));
    let rest = hexes.split_off(hexes.len() * (parts / 2) / parts);
    [divide(land, hexes, parts / 2, rng), divide(land, rest, parts - parts / 2, rng)].concat()
}
