//! Tests of the weekly rate of desertion.

use super::table::*;

/// Orders Blue's army to `hex` on `rations`, plays the week, and returns the points that deserted.
fn deserters(trial: &mut TestCampaign, hex: &str, rations: &str) -> Points {
    trial.order("Blue Army", &format!("{hex},,,{rations}")).week().ledger("Blue").deserted
}

fn blue_in(hex: &str) -> TestScenario {
    table().country("Green", "North", "Eastwick", "0908").army("Blue Army", hex, 1000)
}

#[test]
fn desertion_is_lowest_at_home() {
    assert_eq!([A, B].map(|to| deserters(&mut blue_in(A).start(), to, "")), [5.0, 10.0].map(points));
}

#[test]
fn desertion_is_higher_in_allied_land() {
    assert_eq!(
        ["0808", "0708"].map(|to| deserters(&mut blue_in("0808").start(), to, "")),
        [10.0, 15.0].map(points)
    );
}

#[test]
fn desertion_is_highest_in_enemy_land() {
    assert_eq!([H, "0513"].map(|to| deserters(&mut blue_in(H).start(), to, "")), [15.0, 20.0].map(points));
}

#[test]
fn autumn_rain_and_half_rations_add_to_desertion() {
    let mut trial = blue_in(H).start_in("Autumn", 1).start();
    assert_eq!(deserters(trial.dice(RollPurpose::Weather, 3), "0513", "Half"), points(60.0));
    trial.assert_told("Blue", "Marching in enemy land 2%, rain 2%, half rations 2%.");
}

#[test]
fn snow_and_lack_of_supply_add_to_desertion() {
    let mut trial = table().army_with("Blue Army", H, 1000, "").start_in("Winter", 1).start();
    assert_eq!(deserters(trial.dice(RollPurpose::Weather, 1), "0513", ""), points(100.0));
}

#[test]
fn nobody_deserts_in_a_friendly_city() {
    let mut trial = blue_in("0908").start_in("Winter", 1).start();
    assert_eq!(deserters(trial.dice(RollPurpose::Weather, 1), "", "Half"), Points::ZERO);
}

#[test]
fn troops_out_of_supply_desert_even_in_a_home_city() {
    let mut trial = table().army_with("Blue Army", "0503", 1000, "").army("Red Army", "0504", 1000).start();
    for fortress in &mut trial.war().fortresses {
        fortress.stores = Points::ZERO;
    }
    trial.order("Blue Army", ",Inside").order("Red Army", "0503,Besiege").week();
    assert_eq!(trial.ledger("Blue").deserted, points(45.0));
}

#[test]
fn land_outside_any_province_and_conquered_land_are_not_home() {
    assert_eq!(deserters(&mut table().army("Blue Army", D, 1000).start(), "", ""), points(15.0));
    let mut trial = table().fortress("Midfort", "Red", E, 3).army("Blue Army", D, 1000).start();
    let midfort = trial.view("Blue").board.map.fortress_named("Midfort").unwrap();
    trial.war().fortress_mut(midfort).holder = trial.country("Blue");
    assert_eq!(deserters(&mut trial, "", ""), points(10.0));
}
