//! The scenario for a random continent, in which every country has the same army.

use super::file::{CountryEntry, ScenarioEntries};
use crate::map::continent::RandomContinent;
use crate::rules::bailey::board::Temperament;

#[rustfmt::skip]
const COUNTRIES: [(&str, &str); 20] = [
    ("Aldmark", "Aldmarker"), ("Borovia", "Borovian"), ("Carinth", "Carinthine"), ("Drusia", "Drusian"),
    ("Estrany", "Estran"), ("Ferrand", "Ferrandese"), ("Gothmar", "Gothmarish"), ("Halvia", "Halvian"),
    ("Istramund", "Istramunder"), ("Jessany", "Jessan"), ("Korland", "Korlandish"), ("Lothary", "Lotharian"),
    ("Morvania", "Morvanian"), ("Neustria", "Neustrian"), ("Orlany", "Orlanese"), ("Pomeria", "Pomerian"),
    ("Quarnero", "Quarneran"), ("Rhenmark", "Rhenish"), ("Sarmany", "Sarman"), ("Tervia", "Tervian"),
];
const ALLIANCES: [&str; 2] = ["The Western League", "The Eastern League"];

/// Writes the scenario for a generated continent. `map` is the name by which the scenario refers to its map.
/// The war lasts so many `weeks`, which are at least 1, or else as long as its suggested aims say.
pub fn of(continent: &RandomContinent, seed: u64, weeks: Option<u32>, map: &str) -> ScenarioEntries {
    let count = continent.homelands.len();
    let mut entries = ScenarioEntries::new(&format!("Continent {seed}"), map);
    let start = entries.start.checked().ok();
    entries.last_week = start.zip(weeks).map(|(start, weeks)| start.after(weeks - 1).into());
    let pairs = count / 2;
    for (listed, (fortresses, (name, adjective))) in
        continent.homelands.iter().cloned().zip(COUNTRIES).enumerate()
    {
        let alliance = ALLIANCES.get(listed / pairs).filter(|_| pairs > 1).map(|&name| name.into());
        // The two countries that mirror each other on the map get the same temperament, to keep the sides even.
        let temperament = Temperament::ALL[(seed % 3 + (listed % pairs) as u64 + 1) as usize % 3];
        entries.countries.push(CountryEntry {
            adjective: Some(adjective.into()),
            alliance,
            temperament,
            fortresses,
            ..CountryEntry::new(name)
        });
        entries.raise_standard_army(listed, &continent.map);
    }
    let odd = if count % 2 == 1 {
        format!(" {} has the middle, and no friends as yet.", COUNTRIES[count - 1].0)
    } else {
        String::new()
    };
    ScenarioEntries {
        briefing: format!(
            "Two sides with equal armies contend for a continent whose halves are alike, hill for hill.{odd}"
        ),
        ..entries
    }
}
