//! Tests of the house rule `sea-weather`. Columns 9 to 12 are sea, and Blue's port, Haven, is at 0803.

use super::table::*;
use crate::files::SourceFile;
use crate::map::MapFile;
use crate::rules::bailey::calendar::SeaWeather;

const STORM: u8 = 1;
const CALM: u8 = 2;

/// It is spring, when a die of 1 is a storm and 2 a calm.
fn coast() -> TestScenario {
    table().sea(4).switch("sea_weather").fortress("Haven", "Blue", "0803", 3).start_in("Spring", 1)
}

fn ships(trial: &TestCampaign, fleet: &str) -> u16 {
    trial.find(fleet).map_or(0, |fleet| fleet.craft.ships())
}

#[test]
fn each_season_has_its_printed_weather() {
    use SeaWeather::{Calm, Fair, Storm};
    let seasons = [
        ("Winter", [Storm, Storm, Fair]),
        ("Spring", [Storm, Calm, Fair]),
        ("Summer", [Calm, Calm, Fair]),
        ("Autumn", [Storm, Calm, Fair]),
    ];
    for (season, expected) in seasons {
        let on =
            |die| coast().start_in(season, 1).start().dice(RollPurpose::SeaWeather, die).week().war().seas[0];
        assert_eq!([1, 2, 3].map(on), expected, "{season}");
    }
}

#[test]
fn a_sea_is_a_body_of_water_unless_the_map_names_its_seas() {
    let seas = |names: &str| {
        let text =
            format!(r#"(format: 1, name: "Coast", terrain: ["~~~~~~.~~"], fortresses: [], seas: [{names}])"#);
        let (_, map, _) = MapFile::load(&SourceFile::new("coast.map.ron", &text)).unwrap();
        ["0101", "0601", "0901"].map(|hex| map.where_is_sea(map.sea_at(map.find(hex).unwrap()).unwrap()))
    };
    assert_eq!(seas(""), ["off 0101", "off 0101", "off 0801"]);
    let named = r#"(name: "The Sound", hex: "0201"), (name: "Great Belt", hex: "0501")"#;
    assert_eq!(seas(named), ["on the Sound", "on the Great Belt", "off 0801"]);
}

#[test]
fn a_calm_halves_a_fleets_movement() {
    let mut trial = coast().fleet("Blue Fleet", "0901", 5).start();
    trial
        .dice(RollPurpose::SeaWeather, CALM)
        .dice(RollPurpose::Weather, 1)
        .order("Blue Fleet", "0916")
        .week();
    assert_eq!(trial.hex("Blue Fleet"), "0907");
    trial.assert_told("Red", "A calm off Haven");
}

#[test]
fn fleets_do_not_fight_in_a_storm_or_a_calm() {
    for (die, battles) in [(STORM, 0), (CALM, 0), (3, 1)] {
        let mut trial = coast().fleet("Blue Fleet", "1008", 10).fleet("Red Fleet", "1010", 10).start();
        trial
            .dice(RollPurpose::SeaWeather, die)
            .order("Blue Fleet", "1010,,Fight")
            .order("Red Fleet", ",,Fight")
            .week();
        assert_eq!(trial.places_of(DispatchKind::Battle).len(), battles);
    }
}

#[test]
fn in_a_storm_ships_at_sea_sink_on_a_1_with_their_troops_and_those_in_port_are_safe() {
    for (die, is_sunk) in [(1, true), (2, false)] {
        let table = coast().fleet("Blue Fleet", "0803", 10).fleet("Blue Home Fleet", "0803", 4).army(
            "Blue Army",
            "0803",
            600,
        );
        let mut trial = table.start();
        trial.sheet("Blue", "Force,Route,Order,Vessel\nBlue Army,0810,Sail,Blue Fleet").unwrap();
        trial.week().dice(RollPurpose::SeaWeather, STORM).dice(RollPurpose::Wreck, die).week();
        assert_eq!(
            [ships(&trial, "Blue Fleet"), ships(&trial, "Blue Home Fleet")],
            [if is_sunk { 0 } else { 10 }, 4]
        );
        assert_eq!(trial.find("Blue Army").is_none(), is_sunk);
        trial.assert_told(
            "Blue",
            if is_sunk { "loses 10 ships in the storm, with 591 points aboard" } else { "rides out" },
        );
    }
}

#[test]
fn each_ship_rolls_once_in_a_week_wherever_it_began() {
    for start in ["0803", "1005"] {
        let mut trial = coast().fleet("Blue Fleet", start, 1000).start_with_seed(1).unwrap();
        trial.dice(RollPurpose::SeaWeather, STORM).order("Blue Fleet", "1010").week();
        assert!((870..930).contains(&ships(&trial, "Blue Fleet")), "{}", trial.story(None));
    }
}

/// Blue tries to leave Haven by the hex that Red's blockader is not in.
fn run_the_blockade(weather_die: u8) -> TestCampaign {
    let mut trial = coast().fleet("Blue Fleet", "0803", 10).fleet("Red Fleet", "0904", 10).start();
    trial
        .dice(RollPurpose::SeaWeather, weather_die)
        .order("Blue Fleet", "0903 1201,,Pass")
        .order("Red Fleet", ",,Fight")
        .week();
    trial
}

#[test]
fn a_blockader_meets_a_fleet_that_comes_out_and_has_the_advantage() {
    run_the_blockade(3).assert_told("Blue", "Red, 10 ships; die 10, +2 blockading: total 12");
}

#[test]
fn a_blockaded_fleet_slips_out_in_a_storm_and_not_in_a_calm() {
    let [storm, calm] = [STORM, CALM].map(run_the_blockade);
    assert_eq!([storm.hex("Blue Fleet"), calm.hex("Blue Fleet")], ["1201", "0803"]);
    storm.assert_told("Blue", "slips out of Haven");
    calm.assert_told("Blue", "cannot leave Haven");
}

#[test]
fn the_computer_keeps_its_fleet_in_port_through_a_storm() {
    for (die, sails) in [(STORM, false), (3, true)] {
        let table = coast()
            .fleet("Blue Fleet", "0803", 10)
            .army("Blue Army", "0813", 900)
            .seat("Blue", ComputerLevel::Book);
        let mut trial = table.start();
        trial.dice(RollPurpose::SeaWeather, die).dice(RollPurpose::Book, 1).week();
        assert_eq!(trial.hex("Blue Fleet") != "0803", sails);
    }
}

#[test]
fn no_troops_land_from_ships_that_the_weeks_storm_sinks() {
    let mut trial = coast().fleet("Blue Fleet", "0803", 10).army("Blue Army", "0803", 500).start();
    trial.sheet("Blue", "Force,Route,Order,Vessel\nBlue Army,0806,Sail,Blue Fleet").unwrap();
    trial.dice(RollPurpose::SeaWeather, STORM).dice(RollPurpose::Wreck, 1).week();
    assert!(trial.find("Blue Army").is_none(), "{}", trial.story(None));
}
