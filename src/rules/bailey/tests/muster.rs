//! Tests of choosing an army before the war, under the house rule `muster`.

use super::table::*;
use crate::campaign::CampaignSetup;
use crate::rules::Scenario;
use crate::rules::bailey::pieces::{Arm, TroopQualityClass};
use crate::rules::bailey::reckoning::levy::LevyItem;

fn before_the_war() -> TestScenario {
    let generals = r#"commander: (name: "Chief", rating: 2), generals: [(name: "Second", rating: 0)]"#;
    table()
        .sea(2)
        .switch("muster")
        .fortress("Haven", "Blue", "0805", 3)
        .force("Blue Army", A, &format!("units: [{}], {generals}", foot(500)))
        .army("Red Army", H, 500)
}

/// What a country's forces cost at the muster's prices.
fn cost(view: &View, country: CountryId) -> Points {
    let tables = &view.board.tables;
    let of_force = |force: &Force| {
        let units = force.troops.0.iter().map(|unit| LevyItem::of_class(unit.arm, unit.class));
        let items = units.chain(force.equipment().into_iter().map(LevyItem::Equipment));
        items.map(|item| item.price(tables)).sum::<Points>()
            + tables.fleets.price * force.craft.ships().into()
    };
    view.forces.iter().filter(|force| force.country() == country).map(of_force).sum()
}

#[test]
fn a_player_buys_an_army_and_the_first_weeks_orders_follow() {
    let mut trial = before_the_war().start();
    assert_eq!(
        (trial.game.waiting(Viewer::Umpire)[0].kind, trial.options("Blue")),
        (Some("muster"), vec!["standard".into()])
    );
    trial.decide("Blue", "16 foot, 2 guard horse, 4 militia, siege guns, 8 foot at Haven, 3 ships");
    assert!(trial.view("Blue").forces.is_empty() && trial.play() == WhyPlayStopped::Waiting);
    trial.decide("Red", "standard").week();

    let [army, second] = ["Army of Northby", "Army of Haven"].map(|name| trial.force(name));
    assert_eq!(
        (army.points(), army.troops.points_of_class(TroopQualityClass::Guard)),
        (points(920.0), points(120.0))
    );
    assert_eq!(
        trial.force("Northby Garrison").troops.points_of_class(TroopQualityClass::Militia),
        points(200.0)
    );
    assert_eq!([&*army.banner.commanders[0].name, &*second.banner.commanders[0].name], ["Chief", "Second"]);
    assert!(army.has(Equipment::SiegeGuns) && trial.force("Haven Squadron").craft.ships() == 3);
    assert!(trial.find("Blue Army").is_none() && trial.view("Blue").date == trial.view("Blue").board.start);
    trial.sheet("Blue", "Force,Route\nArmy of Northby,0504").unwrap();
    assert_eq!(trial.week().hex("Army of Northby"), "0504");
}

#[test]
fn a_muster_is_secret() {
    let mut trial = before_the_war().start();
    trial.decide("Blue", "standard").decide("Red", "standard").week();
    let told = format!("{:?}", trial.game.dispatches(Viewer::of(trial.country("Red")), 0));
    assert!(told.contains("Red musters") && !told.contains("Blue musters"), "{told}");
}

#[test]
fn a_muster_keeps_to_its_sum_its_prices_and_its_own_fortresses() {
    for (answer, refusal) in [
        ("60 foot", None),
        ("61 foot", Some("costs 3,050 points, and there are only 3,000")),
        ("80 militia", None),
        ("80 militia foot, militia guns", Some("costs 3,030 points")),
        ("8 guard foot, 48 line foot", None),
        ("7 foot guards, horse guards", Some("spends 615 points on guard, and the most is 600")),
        ("foot at Southam", Some("not a fortress of yours")),
        ("foot, ship at Northby", Some("not a port")),
        ("20 ships", Some("must muster some troops")),
        ("guard ships", Some("not understood")),
    ] {
        let result = before_the_war().start().try_decide("Blue", answer);
        match refusal {
            Some(words) => assert!(result.clone().unwrap_err().contains(words), "{answer}: {result:?}"),
            None => assert_eq!(result, Ok(()), "{answer}"),
        }
    }
}

#[test]
fn a_levy_raises_only_line_troops() {
    let mut trial = table().army("Blue Army", A, 900).start_in("Summer", 12).start();
    trial.play();
    assert_eq!(trial.try_decide("Blue", "guard foot").unwrap_err(), "a levy raises only line troops");
}

#[test]
fn a_scenario_sets_the_sum_and_a_save_at_the_muster_plays_on() {
    let table = table()
        .house_rules(r#""switches.muster": true, "muster.points": 1000"#)
        .seat("Red", ComputerLevel::Book);
    let mut trial = table.start();
    trial.game = reloaded(&trial.game);
    let view = trial.weeks(1).game.view(Viewer::Umpire);
    for country in view.board.country_ids() {
        assert!((points(950.0)..=points(1000.0)).contains(&cost(&view, country)));
    }
}

#[test]
fn computer_countries_muster_by_temperament_and_coast_and_then_make_war() {
    let switches =
        ["muster", "printed_battle", "sea_weather", "contact_as_printed"].map(|name| (name.into(), true));
    let Scenario::HorseAndMusket(scenario) = Scenario::find("baltic-1700").unwrap() else {
        panic!("it is of other rules")
    };
    let mut game =
        Game::start(&scenario, &CampaignSetup { seed: 1, seats: Vec::new(), switches: switches.into() })
            .unwrap();
    let view = game.view(Viewer::Umpire);
    let count = |name: &str, of_force: fn(&Force) -> usize| -> usize {
        let country = game.seating(name).unwrap().country;
        view.forces.iter().filter(|force| force.country() == country).map(of_force).sum()
    };
    let regiments = |force: &Force| force.troops.count(Arm::Horse);
    let ships = |force: &Force| force.craft.ships().into();
    assert!(count("Russia", regiments) > count("Poland", regiments));
    assert_eq!(["Sweden", "Poland", "Russia"].map(|name| count(name, ships)), [14, 4, 4]);
    for country in view.board.country_ids() {
        assert!((points(2950.0)..=points(3000.0)).contains(&cost(&view, country)));
    }
    for _ in 0..60 {
        game.run(true);
        assert_every_point_is_accounted_for(&game);
    }
    assert!(
        game.tally().battles > 0
            && !all_events(&game).any(|event| matches!(event, Event::OrdersRefused { .. }))
    );
}
