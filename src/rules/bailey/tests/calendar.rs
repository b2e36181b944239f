//! Tests of the interphase between seasons, and of winning the war.

use super::table::*;

fn levy(trial: &TestCampaign, country: &str) -> [Points; 2] {
    let DecisionSubject::Levy(levy) = &trial.view(country).decisions[0].question else {
        panic!("it is the interphase")
    };
    [levy.points, levy.room]
}

fn at_the_interphase(table: TestScenario) -> TestCampaign {
    let mut trial = table.seat("Red", ComputerLevel::Idle).start_in("Winter", 12).start();
    assert_eq!(trial.play(), WhyPlayStopped::Waiting);
    trial
}

#[test]
fn the_wounded_return_in_the_capital_and_the_season_turns() {
    let mut trial =
        table().army("Blue Army", A, 1000).army("Red Army", B, 1000).start_in("Summer", 12).start();
    trial.battle_dice(8, 3).march("Blue Army", &[B], "Fight").march("Red Army", &[], "Pass");
    assert_eq!(trial.play(), WhyPlayStopped::Waiting);
    trial.decide("Blue", "none").decide("Red", "none").week();
    assert_eq!(
        (trial.hex("Northby Garrison").as_str(), trial.points("Northby Garrison")),
        ("0503", points(17.5))
    );
    assert_eq!(trial.view("Blue").date.to_string(), "Autumn 1757, week 1");
}

#[test]
fn no_victory_while_a_capital_is_besieged() {
    let table = table()
        .fortress("Lastditch", "Red", "0114", 3)
        .garrison("Blue", "0503", 200)
        .army("Red Army", "0504", 300);
    let mut trial = table.army("Blue Army", "0513", 500).start();
    trial.march("Blue Army", &["0514"], "").order("Red Army", "0503,Besiege").week();
    assert_eq!(trial.fortress("Southam").holder, trial.country("Blue"));
    assert_eq!(trial.order("Red Army", ",Hold").play(), WhyPlayStopped::Over);
    assert_eq!(trial.game.tally().winner.as_deref(), Some("North"));
    assert!(trial.try_order("Blue Army", A).unwrap_err().contains("the campaign is over"));
}

#[test]
fn a_country_with_no_fortress_is_out_and_its_troops_desert() {
    let table = table().country("Green", "South", "Eastwick", "0908").army("Green Army", "0116", 400).army(
        "Blue Army",
        "0808",
        500,
    );
    let mut trial = table.start();
    trial.march("Blue Army", &["0908"], "").week().assert_told("Red", "Green is out of the war");
    assert_eq!((trial.find("Green Army"), trial.ledger("Green").deserted), (None, points(400.0)));
}

#[test]
fn the_year_turns_after_winter() {
    let mut trial = at_the_interphase(table());
    assert_eq!(trial.decide("Blue", "none").week().view("Blue").date.to_string(), "Spring 1758, week 1");
}

#[test]
fn conquests_yield_half_and_raise_the_ceiling() {
    let table = table().fortress("Midfort", "Red", "0504", 2).fortress("Outpost", "Blue", "0101", 3);
    let trial = at_the_interphase(table.army("Blue Army", "0504", 600));
    assert_eq!(levy(&trial, "Blue"), [120.0 + 30.0 + 30.0, 600.0 * 1.25 * 8.0 / 6.0 - 600.0].map(points));
}

#[test]
fn the_levy_buys_units_and_equipment_and_refills_with_the_rest() {
    let thin = "units: [(arm: Foot, class: Line, count: 20, points: 40)]";
    let mut trial = at_the_interphase(table().force("Blue Army", "0503", thin));
    assert!(trial.try_decide("Blue", "siege guns, 1 foot").unwrap_err().contains("costs 170 points"));
    assert!(trial.try_decide("Blue", "foot at Southam").unwrap_err().contains("not a fortress of yours"));
    trial.decide("Blue", "refill, 1 horse at Northby, supply train").week();
    assert_eq!([trial.points("Northby Garrison"), trial.points("Blue Army")], [60.0, 820.0].map(points));
    assert!(trial.force("Northby Garrison").has(Equipment::SupplyTrain));
}

#[test]
fn troops_stop_at_the_ceiling_but_equipment_does_not() {
    let mut trial = at_the_interphase(table().garrison("Blue", "0503", 200));
    assert!(trial.try_decide("Blue", "2 foot").unwrap_err().contains("room for only 50"));
    assert_eq!(trial.try_decide("Blue", "1 foot, engineers"), Ok(()));
}

#[test]
fn units_with_no_supply_line_are_not_refilled() {
    let mut trial = at_the_interphase(table().army("Blue Army", H, 1000));
    assert_eq!(trial.decide("Blue", "refill").week().ledger("Blue").raised, Points::ZERO);
}
