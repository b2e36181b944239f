//! Randomly generated scenarios, which have names such as `random-4-17`, for four countries and the seed 17.

use super::bailey;
use crate::campaign::shelf::ScenarioText;
use crate::files::{Problem, Problems, SourceFile};
use crate::map::continent::{self, COUNTRIES, FEWEST_HEXES, MOST_HEXES, USUAL_HEXES};

const PREFIX: &str = "random-";
const MOST_WEEKS: u64 = 960;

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
    let (countries, seed, hexes, weeks) = check(numbers).map_err(|cause| Problem::new(name, cause))?;
    let continent = continent::generate(countries, hexes, seed);
    let text = bailey::random_scenario(&continent, seed, weeks, name).text();
    Ok(ScenarioText::with_its_map(SourceFile::new(name, text), continent.map.text()))
}

/// Reads the numbers in a random scenario's name: the countries, the seed and, optionally, the map's size in hexes
/// and then the war's length in weeks.
fn check(numbers: &[u64]) -> Result<(usize, u64, usize, Option<u32>), String> {
    let (countries, seed, hexes, weeks) = match *numbers {
        [countries, seed] => (countries, seed, countries.saturating_mul(USUAL_HEXES as u64), None),
        [countries, seed, hexes] => (countries, seed, hexes, None),
        [countries, seed, hexes, weeks @ 1..=MOST_WEEKS] => (countries, seed, hexes, Some(weeks as u32)),
        [_, _, _, _] => {
            return Err(format!("a war on a random continent lasts from 1 to {MOST_WEEKS} weeks"));
        }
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
        Ok((countries, seed, hexes, weeks))
    }
}
