//! Tests of enemy forces meeting on the march, and of their choices to fight, withdraw or pass.

use super::table::*;

/// Plays a test twice, with the scenario's lists in order and reversed, and asserts that the results are the same.
fn both_ways(table: TestScenario, play: impl Fn(&mut TestCampaign)) -> TestCampaign {
    let [mut listed, mut reversed] = [table.start(), table.listed_in_reverse().start()];
    play(&mut listed);
    play(&mut reversed);
    assert_eq!(listed.story(None), reversed.story(None));
    assert_eq!(listed.game.view(Viewer::Umpire).forces, reversed.game.view(Viewer::Umpire).forces);
    listed
}

fn armies(red: &str) -> TestScenario {
    table().army("Blue Army", A, 1000).army("Red Army", red, 1000)
}

/// Marches the two armies, given each one's route and its order on contact.
fn meeting(table: TestScenario, blue: (&[&str], &str), red: (&[&str], &str)) -> TestCampaign {
    both_ways(table, |trial| {
        trial.march("Blue Army", blue.0, blue.1).march("Red Army", red.0, red.1).manoeuvre();
    })
}

fn hexes(trial: &TestCampaign) -> [String; 2] {
    [trial.hex("Blue Army"), trial.hex("Red Army")]
}

#[test]
fn armies_that_enter_a_hex_with_the_same_mp_meet() {
    let trial = meeting(armies(E), (&[B, C, D], "Ask"), (&[D, C, B], "Ask"));
    assert_eq!(trial.places_of(DispatchKind::Contact), [C]);
    assert_eq!(["Blue Army", "Red Army"].map(|name| trial.force(name).march.mp), [mp(1.0); 2]);
}

#[test]
fn armies_that_swap_hexes_miss() {
    let trial = meeting(armies(D), (&[B, C, D], "Fight"), (&[C, B, A], "Fight"));
    assert!(trial.places_of(DispatchKind::Contact).is_empty());
    assert_eq!(hexes(&trial), [D, A]);
}

#[test]
fn armies_that_cross_a_hex_at_different_times_miss() {
    let trial = meeting(armies("0407"), (&[B, C, D], "Fight"), (&[C, "0606", "0706"], "Fight"));
    assert!(trial.places_of(DispatchKind::Contact).is_empty());
    assert_eq!(hexes(&trial), [D, "0706"]);
}

#[test]
fn armies_with_the_same_destination_meet() {
    assert_eq!(meeting(armies(D), (&[B, C], "Pass"), (&[C], "Pass")).places_of(DispatchKind::Contact), [C]);
}

#[test]
fn an_army_is_not_met_in_the_hex_that_it_is_leaving() {
    let trial = meeting(armies(B).terrain(C, 'H'), (&[B], "Fight"), (&[C], "Fight"));
    assert!(trial.places_of(DispatchKind::Contact).is_empty());
    assert_eq!(hexes(&trial), [B, C]);
}

#[test]
fn armies_that_both_pass_march_on() {
    let trial = meeting(armies(B), (&[B, C, D], "Pass"), (&[], "Pass"));
    assert_eq!(trial.places_of(DispatchKind::Contact), [B]);
    assert_eq!(hexes(&trial), [D, B]);
}

#[test]
fn a_faster_army_that_withdraws_gets_away() {
    let trial = meeting(armies(B), (&[B, C, D], "Fight"), (&[], "Withdraw"));
    assert!(trial.battles().is_empty());
    assert_eq!(hexes(&trial), [D, E]);
}

#[test]
fn a_slower_army_that_withdraws_is_caught() {
    let trial = meeting(armies(B), (&[B, C, D], "Withdraw"), (&[], "Fight"));
    assert_eq!(trial.battles().len(), 1);
    trial.assert_told("Blue", "It has 2 MP left, and its pursuer has more");
}

#[test]
fn equal_mp_gets_away_and_the_follower_stops_short() {
    let trial = both_ways(armies(E), |trial| {
        trial.march("Blue Army", &[B, C, D], "Ask").march("Red Army", &[D, C, B], "Withdraw").manoeuvre();
        trial.decide("Blue", "fight").manoeuvre().decide("Blue", "follow").manoeuvre();
    });
    assert!(trial.battles().is_empty());
    assert_eq!(hexes(&trial), [C, D]);
    trial.assert_told("Blue", "a hex short");
}

#[test]
fn points_and_equipment_are_declared_but_never_class() {
    let what_blue_sees = |class: &str| {
        let red = format!("units: [(arm: Foot, class: {class}, count: 12)], equipment: [SiegeGuns]");
        let table = table().army("Blue Army", A, 1000).force("Red Army", B, &red);
        let trial = meeting(table, (&[B], "Ask"), (&[], "Ask"));
        let position = trial.game.position(Viewer::of(trial.country("Blue")));
        format!("{:?} {position:?} {}", trial.view("Blue"), trial.story(Some("Blue")))
    };
    assert!(what_blue_sees("Guard").contains("Red declares 600 points, with siege guns."));
    assert_eq!(what_blue_sees("Guard"), what_blue_sees("Militia"));
}

#[test]
fn troops_inside_a_fortress_are_not_contacted() {
    let trial = both_ways(armies(B).fortress("Midfort", "Red", B, 3), |trial| {
        trial.march("Blue Army", &[B, C, D], "Fight").order("Red Army", ",Inside,Fight").manoeuvre();
    });
    assert!(trial.places_of(DispatchKind::Contact).is_empty());
    assert_eq!(hexes(&trial), [D, B]);
}

#[test]
fn a_dead_heat_is_settled_by_the_die_and_not_the_listing() {
    let attacker = |face| {
        let trial = both_ways(armies(E), |trial| {
            trial
                .dice(RollPurpose::Attacker, face)
                .march("Blue Army", &[C], "Fight")
                .march("Red Army", &[C], "Fight")
                .manoeuvre();
        });
        trial.battles()[0].0
    };
    assert_ne!(attacker(5), attacker(6));
}

#[test]
fn both_withdraw() {
    assert_eq!(hexes(&meeting(armies(E), (&[C], "Withdraw"), (&[C], "Withdraw"))), [B, D]);
}

#[test]
fn one_withdraws_and_the_other_passes() {
    assert_eq!(hexes(&meeting(armies(B), (&[B], "Withdraw"), (&[], "Pass"))), ["0504", B]);
}

#[test]
fn fighting_at_given_odds() {
    for (red, battles) in [(650, 1), (700, 0)] {
        let table = table().army("Blue Army", A, 1000).army("Red Army", B, red);
        assert_eq!(meeting(table, (&[B], "Fight at 3:2"), (&[], "Pass")).battles().len(), battles);
    }
}

#[test]
fn enemies_that_begin_together_meet_only_if_one_is_ordered_to_fight() {
    assert!(meeting(armies(A), (&[], "Ask"), (&[], "Pass")).places_of(DispatchKind::Contact).is_empty());
    assert_eq!(meeting(armies(A), (&[], "Fight"), (&[], "Pass")).battles().len(), 1);
}

#[test]
fn withdrawing_inside_a_fortress_is_never_caught() {
    let trial = meeting(armies(B).fortress("Midfort", "Blue", B, 3), (&[B], "Withdraw"), (&[], "Fight"));
    assert!(trial.battles().is_empty() && trial.force("Blue Army").post.inside_walls);
}

#[test]
fn an_army_that_marches_out_of_a_fortress_meets_those_at_the_gates() {
    let mut trial = armies(B).fortress("Midfort", "Red", B, 3).start();
    trial.march("Blue Army", &[B], "Pass").order("Red Army", ",Inside").week();
    assert!(trial.order("Red Army", ",Hold").week().force("Red Army").post.inside_walls);
    assert_eq!(trial.march("Red Army", &[C], "Pass").week().places_of(DispatchKind::Contact), [B]);
    assert_eq!(trial.hex("Red Army"), C);
}

#[test]
fn a_force_with_nowhere_to_go_stands_and_surrenders_if_beaten() {
    let walled_in =
        ["0405", "0406", C, "0605", "0606"].iter().fold(armies(B), |table, hex| table.terrain(hex, 'M'));
    let mut trial = walled_in.army("Blue Reserve", A, 300).start();
    trial.battle_dice(10, 1).march("Blue Army", &[B], "Fight").march("Red Army", &[], "Withdraw").manoeuvre();
    assert_eq!(trial.places_of(DispatchKind::Surrender), [B]);
    assert!(trial.find("Red Army").is_none());
}

#[test]
fn a_force_withdraws_only_once_a_week() {
    // Red's picket delays Blue's wing, so that Red's army withdraws into the wing's path.
    let mut trial = armies(B).army("Blue Wing", "0709", 1000).army("Red Picket", "0609", 300).start();
    trial.march("Blue Army", &[B], "Fight").march("Blue Wing", &["0609", E], "Pass").march(
        "Red Picket",
        &[],
        "Pass",
    );
    trial.manoeuvre().decide("Red", "withdraw").manoeuvre();
    assert_eq!(trial.places_of(DispatchKind::Contact), [B, "0609", E]);
    assert!(
        !trial.options("Red").contains(&"withdraw".into()) && trial.options("Red").contains(&"fight".into())
    );
}

#[test]
fn allies_in_a_hex_fight_as_one_side() {
    let table = armies(B).country("Green", "North", "Eastwick", "0903").army("Green Army", "0405", 1000);
    let trial = both_ways(table, |trial| {
        trial
            .march("Blue Army", &[B], "Fight")
            .march("Green Army", &[B], "Pass")
            .march("Red Army", &[], "Pass")
            .manoeuvre();
    });
    trial.assert_told("Green", "2,000 points; die 10, +4 odds of 2:1");
}

#[test]
fn of_three_sides_the_two_largest_settle_first() {
    let table = armies(C).country("Green", "East", "Eastwick", "0903").army("Green Army", "0405", 400);
    let trial = both_ways(table, |trial| {
        trial
            .battle_dice(10, 8)
            .march("Blue Army", &[B], "Fight")
            .march("Green Army", &[B], "Fight")
            .march("Red Army", &[B], "Pass")
            .manoeuvre();
    });
    let story = trial.story(None);
    assert_eq!(trial.battles().len(), 2, "{story}");
    assert!(story.find("attacks Red Army").unwrap() < story.find("attacks Green Army").unwrap(), "{story}");
}

#[test]
fn unescorted_equipment_is_captured_and_the_march_goes_on() {
    let table = table().army("Blue Army", A, 1000).force("Red Guns", B, "equipment: [Engineers]");
    let mut trial = table.start();
    trial.march("Blue Army", &[B, C, D], "Ask").week();
    assert!(trial.force("Blue Army").has(Equipment::Engineers) && trial.find("Red Guns").is_none());
    assert_eq!(trial.hex("Blue Army"), D);
}

#[test]
fn marching_out_does_not_stop_an_enemy_that_is_leaving() {
    let mut trial = armies(B).fortress("Midfort", "Red", B, 3).start();
    trial.march("Blue Army", &[B], "Pass").order("Red Army", ",Inside").week();
    assert!(
        trial
            .march("Blue Army", &[A], "Fight")
            .march("Red Army", &[C], "Fight")
            .week()
            .places_of(DispatchKind::Contact)
            .is_empty()
    );
}
