//! Dividing the land into equal countries, and each country into seven equal provinces.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::land::Land;
use crate::map::Hex;
use crate::map::corner::gap;

const FORTRESSES: usize = 7;

/// The sites of each country's fortresses, with its capital first.
pub fn settle(
    land: &Land,
    countries: usize,
    is_on_a_river: impl Fn(Hex) -> bool,
    rng: &mut ChaCha8Rng,
) -> Vec<[Hex; FORTRESSES]> {
    let slant = rng.random_range(-50..=50) as f64 / 100.0 + 0.001;
    let mut half: Vec<_> =
        land.hexes().filter(|&hex| land.point(hex)[0] + land.point(hex)[1] * slant < 0.0).collect();
    half.sort_by_key(|hex| hex.distance(land.middle()));
    let middle: Vec<_> = half.drain(..half.len() * (countries % 2) / countries).collect();
    let site = |province: &Vec<Hex>| {
        let centre = centre(land, province);
        let drawback =
            |hex: &Hex| gap(land.point(*hex), centre) - f64::from(u8::from(is_on_a_river(*hex))) * 1.5;
        province.iter().copied().min_by(|a, b| drawback(a).total_cmp(&drawback(b))).unwrap_or(land.middle())
    };
    let mut homelands = Vec::new();
    for country in divide(land, half, countries / 2, rng) {
        // The capital lies a little behind the centre, seen from the enemy.
        let heart = centre(land, &country).map(|along| along * 1.2);
        let mut sites: Vec<_> = divide(land, country, FORTRESSES, rng).iter().map(site).collect();
        sites.sort_by(|a, b| gap(land.point(*a), heart).total_cmp(&gap(land.point(*b), heart)));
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

fn centre(land: &Land, hexes: &[Hex]) -> [f64; 2] {
    [0, 1].map(|axis| hexes.iter().map(|&hex| land.point(hex)[axis]).sum::<f64>() / hexes.len() as f64)
}

/// Into equal parts, by cutting across its length again and again.
fn divide(land: &Land, mut hexes: Vec<Hex>, parts: usize, rng: &mut ChaCha8Rng) -> Vec<Vec<Hex>> {
    if parts == 1 {
        return vec![hexes];
    }
    let centre = centre(land, &hexes);
    let spread =
        |axis: usize| hexes.iter().map(|&hex| (land.point(hex)[axis] - centre[axis]).abs()).sum::<f64>();
    let length = usize::from(spread(1) > spread(0));
    let slant = rng.random_range(-40..=40) as f64 / 100.0;
    let along = |hex: &Hex| land.point(*hex)[length] + land.point(*hex)[1 - length] * slant;
    hexes.sort_by(|a, b| along(a).total_cmp(&along(b)));
    let rest = hexes.split_off(hexes.len() * (parts / 2) / parts);
    [divide(land, hexes, parts / 2, rng), divide(land, rest, parts - parts / 2, rng)].concat()
}
