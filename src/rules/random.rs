//! Randomly generated scenarios, which have names such as `random-4-17`, for four countries and the seed 17.

use super::bailey;
use crate::campaign::shelf::ScenarioText;
use crate::files::{Problem, Problems, SourceFile};
use crate::map::continent::{self, COUNTRIES, FEWEST_HEXES, MOST_HEXES, USUAL_HEXES};

const PREFIX: &str = "random-";

pub fn name(countries: usize, seed: u64) -> String {
    format!("{PREFIX}{countries}-{seed}")
}

/// Generates the scenario that `name` describes. Returns `None` if `name` is not `random-` followed by numbers.
pub fn find(name: &str) -> Option<Result<ScenarioText, Problems>> {
    let lower_case = name.to_lowercase();
    let parts = lower_case.strip_prefix(PREFIX)?.split('-');
    let numbers: Vec<u64> = parts.map(|part| part.parse().ok()).collect::<Option<_>>()?;
    Some(generate(name, &numbers))
}

fn generate(name: &str, numbers: &[u64]) -> Result<ScenarioText, Problems> {
    let (countries, seed, hexes) = check(numbers).map_err(|cause| Problem::new(name, cause))?;
    let continent = continent::generate(countries, hexes, seed);
    let text = bailey::random_scenario(&continent, seed, name).text();
    Ok(ScenarioText::with_its_map(SourceFile::new(name, text), continent.map.text()))
}

/// Reads the numbers in a random scenario's name: the countries, the seed and, optionally, the map's size in hexes.
fn check(numbers: &[u64]) -> Result<(usize, u64, usize), String> {
    let (countries, seed, hexes) = match *numbers {
        [countries, seed] => (countries, seed, countries.saturating_mul(USUAL_HEXES as u64)),
        [countries, seed, hexes] => (countries, seed, hexes),
        _ => return Err("write it as random-COUNTRIES-SEED, such as random-4-17".into()),
    };
    let [countries, hexes] = [countries, hexes].map(|number| usize::try_from(number).unwrap_or(usize::MAX));
    if !COUNTRIES.contains(&countries) {
        Err(format!("a random continent has from {} to {} countries", COUNTRIES.start(), COUNTRIES.end()))
    } else if !(countries * FEWEST_HEXES..=MOST_HEXES).contains(&hexes) {
        Err(format!(
            "a continent for {countries} countries has from {} to {MOST_HEXES} hexes",
            countries * FEWEST_HEXES
        ))
    } else {
        Ok((countries, seed, hexes))
    }
}
