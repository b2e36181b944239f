//! Invented names for the fortresses and rivers of a random continent.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

const STEMS: [&str; 36] = [
    "Adel", "Aren", "Bel", "Born", "Bran", "Car", "Dorn", "Eber", "Elm", "Falk", "Fried", "Gal", "Grim",
    "Hal", "Hoch", "Isen", "Jor", "Kessel", "Lang", "Lind", "Mar", "Mor", "Nor", "Oster", "Pel", "Raven",
    "Rosen", "Sal", "Stern", "Tann", "Ull", "Ver", "Wald", "Wolf", "Yar", "Zell",
];
const TOWN_ENDINGS: [&str; 14] = [
    "au", "bach", "berg", "bruck", "burg", "eck", "feld", "furt", "heim", "itz", "mont", "stadt", "stein",
    "wick",
];
const RIVER_ENDINGS: [&str; 6] = ["a", "e", "ach", "er", "ow", "is"];

/// Shuffled stocks of invented place names and river names, for a random continent to draw from.
pub struct PlaceNameStock {
    places: Vec<String>,
    rivers: Vec<String>,
}

impl PlaceNameStock {
    pub fn shuffled(rng: &mut ChaCha8Rng) -> Self {
        let [places, rivers] = [&TOWN_ENDINGS[..], &RIVER_ENDINGS].map(|endings| {
            let mut names: Vec<_> = STEMS
                .iter()
                .flat_map(|stem| endings.iter().map(move |ending| format!("{stem}{ending}")))
                .collect();
            names.shuffle(rng);
            names
        });
        Self { places, rivers }
    }

    /// Takes an unused place name. The stock is large enough for the greatest number of countries.
    pub fn place(&mut self) -> String {
        self.places.pop().unwrap_or_default()
    }

    /// Takes the next river name. On a very large map the names repeat, which is allowed for rivers.
    pub fn river(&mut self) -> String {
        self.rivers.rotate_left(1);
        self.rivers[0].clone()
    }
}
