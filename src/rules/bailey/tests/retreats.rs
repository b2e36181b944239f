//! Tests of a beaten army's choices, and of the way that it takes.

use super::table::*;

/// Red's army marches from `from` and beats Blue's, which stands in `at` and has yet to answer for its retreat.
fn beaten(table: TestScenario, at: &str, from: &str) -> TestCampaign {
    let mut trial = table.army("Blue Army", at, 1000).army("Red Army", from, 1000).start();
    trial.battle_dice(4, 6).march("Red Army", &[at], "Fight").manoeuvre().decide("Blue", "fight").manoeuvre();
    trial
}

#[test]
fn a_retreat_may_stop_at_a_fortress_or_go_on() {
    let table = || table().fortress("Midway", "Blue", F, 3);
    let mut stops = beaten(table(), G, H);
    assert_eq!(stops.options("Blue"), ["withdraw", "leave"]);
    stops.decide("Blue", "withdraw").week();
    let army = stops.force("Blue Army");
    assert_eq!(
        (stops.hex("Blue Army").as_str(), army.post.inside_walls, army.condition.compulsion),
        (F, true, None)
    );

    let mut goes_on = beaten(table(), G, H);
    assert_eq!(goes_on.decide("Blue", "leave").week().hex("Blue Army"), E);
    assert_eq!(goes_on.week().hex("Blue Army"), B);
    assert_eq!(goes_on.force("Blue Army").condition.retreats_to, None);
}

#[test]
fn a_full_retreat_does_not_end_where_a_week_does() {
    let mut trial = beaten(table().fortress("Midway", "Blue", E, 3), G, H);
    assert_eq!(trial.decide("Blue", "leave").week().hex("Blue Army"), E);
    assert_eq!(trial.week().hex("Blue Army"), B);
}

#[test]
fn a_retreat_does_not_leave_by_the_way_that_the_victor_came() {
    let trial = beaten(table(), C, B);
    let first_step =
        |event: &Event| if let Event::FellBack { route, .. } = event { Some(route[0]) } else { None };
    assert_ne!(trial.events().find_map(first_step).unwrap().number(9, 16), B);
}

#[test]
fn a_retreat_keeps_to_its_own_land_when_the_only_way_home_is_through_the_enemys() {
    // A sea cuts Blue's land in two, and the way round it leads past Red's fortress.
    let table = table().fortress("Outwork", "Blue", E, 3).fortress("Redoubt", "Red", "0908", 3);
    let table = (1..=8).fold(table, |table, column| table.terrain(&format!("{column:02}06"), '~'));
    let mut trial = beaten(table, E, "0609");
    trial.decide("Blue", "leave").manoeuvre();
    assert!(trial.force("Blue Army").hex().column <= 5, "{}", trial.story(None));
}

#[test]
fn an_army_in_retreat_can_be_ordered_to_surrender() {
    let mut trial = table().army("Blue Army", E, 1000).army("Red Army", F, 1000).start();
    trial.rig("Blue Army", |army| {
        army.condition.compulsion = Some(ForcedRetreatOrRest::Retreat { weeks: 1 });
        army.condition.supply = SupplyState::Out;
    });
    trial.order("Blue Army", ",Surrender,Pass").march("Red Army", &[E, D], "Pass").week();
    assert!(trial.find("Blue Army").is_none(), "{}", trial.story(None));
}

#[test]
fn a_loser_that_is_caught_may_surrender() {
    let mut trial = table().army("Blue Army", C, 1000).army("Red Army", E, 1000).start();
    trial.battle_dice(4, 6).march("Blue Army", &[D, E], "Ask").manoeuvre();
    trial.decide("Blue", "fight").decide("Red", "fight").manoeuvre().decide("Red", "follow").manoeuvre();
    assert_eq!(trial.options("Blue"), ["pass", "surrender"]);
    trial.decide("Blue", "surrender").manoeuvre();
    assert!(trial.find("Blue Army").is_none() && trial.battles().len() == 1);
}

#[test]
fn a_full_retreat_leads_away_from_the_victor_even_with_no_fortress_that_way() {
    // Blue's only other fortress, Northby, lies behind the victor.
    let mut trial = beaten(table().fortress("Midway", "Blue", D, 3), C, B);
    trial.decide("Blue", "leave").week().week();
    assert!(trial.force("Blue Army").hex().row > 8, "{}", trial.story(None));
}
