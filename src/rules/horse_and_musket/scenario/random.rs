//! The scenario for a random continent, in which every country has the same army.

use std::fmt::Write;

use crate::map::continent::{Continent, Homeland};

const COUNTRIES: [(&str, &str); 20] = [
    ("Aldmark", "Aldmarker"),
    ("Borovia", "Borovian"),
    ("Carinth", "Carinthine"),
    ("Drusia", "Drusian"),
    ("Estrany", "Estran"),
    ("Ferrand", "Ferrandese"),
    ("Gothmar", "Gothmarish"),
    ("Halvia", "Halvian"),
    ("Istramund", "Istramunder"),
    ("Jessany", "Jessan"),
    ("Korland", "Korlandish"),
    ("Lothary", "Lotharian"),
    ("Morvania", "Morvanian"),
    ("Neustria", "Neustrian"),
    ("Orlany", "Orlanese"),
    ("Pomeria", "Pomerian"),
    ("Quarnero", "Quarneran"),
    ("Rhenmark", "Rhenish"),
    ("Sarmany", "Sarman"),
    ("Tervia", "Tervian"),
];
const ALLIANCES: [&str; 2] = ["The Western League", "The Eastern League"];

/// As a scenario file has it, with its map called `map`.
pub fn text(continent: &Continent, seed: u64, map: &str) -> String {
    let (count, (mut countries, mut forces)) = (continent.homelands.len(), (String::new(), String::new()));
    let pairs = count / 2;
    for (at, (homeland, (name, adjective))) in continent.homelands.iter().zip(COUNTRIES).enumerate() {
        let alliance = ALLIANCES.get(at / pairs).filter(|_| pairs > 1).unwrap_or(&name);
        // Twins are of one temperament.
        let temperament = ["Steady", "Bold", "Cautious"][(seed % 3 + (at % pairs) as u64) as usize % 3];
        let fortresses = homeland.each_ref().map(|site| &site.name);
        writeln!(countries, "(name: {name:?}, adjective: {adjective:?}, alliance: {alliance:?}, temperament: {temperament}, fortresses: {fortresses:?}),").ok();
        forces += &army(name, adjective, homeland);
    }
    let odd = if count % 2 == 1 {
        format!(" {} has the middle, and no friends as yet.", COUNTRIES[count - 1].0)
    } else {
        String::new()
    };
    let briefing = format!(
        "Two sides with equal armies contend for a continent whose halves are alike, hill for hill.{odd}"
    );
    format!(
        "(format: 1, name: \"Continent {seed}\", rules: HorseAndMusket, map: {map:?}, briefing: {briefing:?},\n\
         start: (year: 1740, season: Spring, week: 1),\ncountries: [\n{countries}],\nforces: [\n{forces}])\n"
    )
}

fn army(country: &str, adjective: &str, homeland: &Homeland) -> String {
    let mut forces = String::new();
    let mut raise = |name: &str, kind: &str, place: &str, rest: &str| {
        writeln!(forces, "(name: {name:?}, country: {country:?}, kind: {kind}, hex: {place:?}, {rest}),")
            .ok();
    };
    let line = |foot: u32, horse: u32, guns: u32| {
        format!(
            "units: [(arm: Foot, class: Line, count: {foot}), (arm: Horse, class: Line, count: {horse}), (arm: Guns, class: Line, count: {guns})]"
        )
    };
    let train = "commander: (name: \"The Marshal\", rating: 1), equipment: [SiegeGuns, Engineers, SupplyTrain, SupplyTrain]";
    raise(&format!("{adjective} Army"), "Army", &homeland[0].name, &format!("{}, {train}", line(15, 5, 2)));
    raise(
        "Frontier Corps",
        "Army",
        &homeland[1].name,
        &format!("{}, equipment: [SupplyTrain]", line(7, 2, 1)),
    );
    for (site, battalions) in homeland.iter().zip([4, 2, 2, 1, 1, 1, 1]) {
        raise(
            &format!("{} Garrison", site.name),
            "Garrison",
            &site.name,
            &format!("units: [(arm: Foot, class: Militia, count: {battalions})]"),
        );
    }
    if let Some(site) = homeland.iter().find(|site| site.is_on_a_river) {
        raise(&format!("{} Flotilla", site.name), "Flotilla", &site.name, "");
    }
    forces
}
