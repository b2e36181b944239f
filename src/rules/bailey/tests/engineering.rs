//! Tests of bridges, entrenchments and the Intercept order.

use super::table::*;

fn sappers_at_the_bridge() -> TestScenario {
    table().highway().bridge("0505/0506").army_with("Blue Army", A, 1000, "Engineers")
}

fn is_broken(trial: &TestCampaign) -> bool {
    !trial.view("Red").war.broken_bridges.is_empty()
}

#[test]
fn a_bridge_is_broken_in_a_week_and_rebuilt_in_two() {
    let mut trial = sappers_at_the_bridge().start();
    assert!(is_broken(trial.order("Blue Army", ",Break bridge").week()));
    assert!(trial.try_order("Blue Army", B).unwrap_err().contains("the bridge is broken"));
    assert!(is_broken(trial.order("Blue Army", ",Rebuild bridge").week()));
    assert!(!is_broken(trial.week()));
    assert_eq!(trial.force("Blue Army").orders.order, Order::Hold);
}

#[test]
fn rebuilding_starts_again_if_it_is_interrupted() {
    let mut trial = sappers_at_the_bridge().start();
    for order in ["Break bridge", "Rebuild bridge", "Hold", "Rebuild bridge"] {
        assert!(is_broken(trial.order("Blue Army", &format!(",{order}")).week()));
    }
}

#[test]
fn a_broken_bridge_cuts_a_supply_line() {
    let mut trial = sappers_at_the_bridge().army("Blue Corps", F, 500).start();
    assert!(!trial.week().force("Blue Corps").condition.cut_off);
    assert!(trial.order("Blue Army", ",Break bridge").week().force("Blue Corps").condition.cut_off);
}

#[test]
fn work_at_the_end_of_a_march_waits_for_a_whole_week() {
    let mut trial = table().bridge("0506/0507").army_with("Blue Army", A, 1000, "Engineers").start();
    assert!(!is_broken(trial.order("Blue Army", "0506,Break bridge").week()));
    assert!(is_broken(trial.week()));
}

#[test]
fn work_needs_engineers_and_a_bridge() {
    assert!(
        table()
            .army("Blue Army", A, 500)
            .start()
            .try_order("Blue Army", ",Entrench")
            .unwrap_err()
            .contains("no engineers")
    );
    assert!(
        sappers_at_the_bridge()
            .start()
            .try_order("Blue Army", ",Rebuild bridge")
            .unwrap_err()
            .contains("no such bridge")
    );
}

#[test]
fn entrenchments_help_in_defence_until_the_force_moves() {
    let mut trial = table().army_with("Blue Army", A, 1000, "Engineers").army("Red Army", B, 1000).start();
    trial.order("Blue Army", ",Entrench,Pass").week().march("Red Army", &[A], "Fight").week();
    trial.assert_told("Blue", "+1 entrenched");
    assert!(!trial.march("Blue Army", &["0504"], "").week().force("Blue Army").condition.is_entrenched);
}

#[test]
fn a_players_army_intercepts_on_the_computers_roll_and_keeps_the_order() {
    for (face, hex) in [(6, C), (5, A)] {
        let mut trial = table().army("Blue Army", A, 700).army("Red Army", F, 700).start();
        trial
            .dice(RollPurpose::Book, face)
            .order("Blue Army", ",Intercept,Pass")
            .march("Red Army", &[C], "Pass")
            .week();
        assert_eq!(
            (trial.hex("Blue Army").as_str(), trial.force("Blue Army").orders.order),
            (hex, Order::Intercept)
        );
        trial.assert_told("Blue", "intercept the enemy at 0507");
    }
}

#[test]
fn the_book_breaks_a_bridge_before_a_stronger_enemy_and_mends_it_after() {
    let table = table().bridge("0513/0514").seat("Red", ComputerLevel::Book).army_with(
        "Red Army",
        "0514",
        400,
        "Engineers",
    );
    let mut trial = table.army("Blue Army", H, 2000).start();
    assert!(is_broken(trial.dice(RollPurpose::Book, 1).week()));
    trial.assert_told("Blue", "Red engineers break the bridge between Southam and 0513.");
    assert!(trial.week().force("Red Army").condition.is_entrenched);
    assert!(!is_broken(trial.march("Blue Army", &[A], "").week().week()));
}

#[test]
fn merged_forces_are_entrenched_as_the_larger_part_was() {
    for (taken, is_entrenched) in [("2 foot", true), ("all", false)] {
        let mut trial =
            table().army_with("Blue Army", A, 300, "Engineers").army("Blue Corps", A, 900).start();
        trial
            .order("Blue Army", ",Entrench")
            .week()
            .sheet("Blue", &format!("Force,Route,From,Takes\nBlue Army,,Blue Corps,{taken}"))
            .unwrap();
        assert_eq!(trial.week().force("Blue Army").condition.is_entrenched, is_entrenched);
    }
}

#[test]
fn engineers_under_siege_cannot_work_outside() {
    let table = table().fortress("Midfort", "Red", B, 2).bridge("0505/0506").army_with(
        "Red Army",
        B,
        300,
        "Engineers",
    );
    let mut trial = table.army("Blue Army", A, 1000).start();
    trial.order("Red Army", ",Inside").order("Blue Army", "0506,Besiege").week();
    assert!(trial.try_order("Red Army", ",Break bridge").unwrap_err().contains("is under siege"));
}
