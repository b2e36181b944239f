//! Players make each kind of blunder on purpose, to show that it is found. The `general` then makes few.

use super::table::*;
use crate::campaign::UmpireRunOptions;

fn with_garrisons() -> TestScenario {
    table().highway().garrison("Blue", "0503", 200).garrison("Red", "0514", 200)
}

fn with_a_red_fortress(garrison: u32) -> TestScenario {
    with_garrisons().fortress("Midfort", "Red", D, 2).garrison("Red", D, garrison)
}

#[track_caller]
fn assert_blunders(trial: &TestCampaign, expected: &[(&str, &str)]) {
    let blunders = trial.game.blunders();
    let found: Vec<_> = blunders.iter().map(|it| (&*it.country, it.kind)).collect();
    assert_eq!(found, expected, "{}", trial.story(None));
}

#[test]
fn going_back_to_a_siege_that_was_left_for_another() {
    let table = with_a_red_fortress(120).fortress("Nextfort", "Red", E, 2).garrison("Red", E, 120);
    let mut trial = table.army("Blue Army", C, 900).start();
    trial.order("Blue Army", "0508,Besiege,Pass").weeks(1).order("Blue Army", "0509,Besiege,Pass").weeks(1);
    assert_blunders(&trial, &[]);
    assert_blunders(trial.order("Blue Army", "0508,Besiege,Pass").weeks(1), &[("Blue", "swaps sieges")]);
}

#[test]
fn attacking_again_at_worse_odds() {
    let mut trial = with_garrisons().army("Blue Army", C, 900).army("Red Army", D, 900).start();
    trial.battle_dice(4, 7).order("Red Army", ",Hold,Pass").march("Blue Army", &[D], "Fight").weeks(2);
    assert_blunders(&trial, &[]);
    trial.game.amend(&["move", "Blue Army", C]).unwrap();
    assert_blunders(
        trial.march("Blue Army", &[D], "Fight").weeks(1),
        &[("Blue", "attacks again at worse odds")],
    );
}

#[test]
fn returning_to_be_beaten_at_the_same_siege() {
    let mut trial = with_a_red_fortress(120).army("Blue Army", C, 900).army("Red Army", E, 900).start();
    trial
        .battle_dice(4, 7)
        .order("Blue Army", "0508,Besiege,Pass")
        .weeks(1)
        .march("Red Army", &[D], "Fight")
        .weeks(6);
    assert_blunders(&trial, &[]);
    trial.game.amend(&["move", "Blue Army", C]).unwrap();
    assert_blunders(
        trial.order("Blue Army", "0508,Besiege,Fight").weeks(1),
        &[("Blue", "returns to where it was beaten")],
    );
}

#[test]
fn looking_on_while_a_fortress_falls() {
    for (points, blunders) in [(1000, &[("Red", "does not relieve a siege")][..]), (500, &[])] {
        let table = with_a_red_fortress(120).army_with("Blue Army", C, 900, "SiegeGuns, SupplyTrain");
        let mut trial = table.army("Red Army", "0708", points).start();
        trial.order("Blue Army", "0508,Besiege,Pass").dice(RollPurpose::Surrender, 1).weeks(5);
        assert_eq!(trial.fortress("Midfort").holder, trial.country("Blue"));
        assert_blunders(&trial, blunders);
    }
}

#[test]
fn leaving_a_fortress_nearly_empty() {
    for (points, blunders) in [(50, &[("Red", "leaves a fortress nearly empty")][..]), (60, &[])] {
        let mut trial = with_a_red_fortress(points).army("Blue Army", C, 900).start();
        assert_blunders(trial.order("Blue Army", "0508,Besiege,Pass").weeks(1), blunders);
    }
}

#[test]
fn standing_idle_for_a_year_with_the_larger_army() {
    let mut trial = with_garrisons().army("Blue Army", "0503", 1500).army("Red Army", "0514", 600).start();
    assert_blunders(trial.weeks(40), &[]);
    assert_blunders(trial.weeks(8), &[("Blue", "stands idle for a year")]);
}

#[test]
fn passing_when_that_loses_the_war() {
    let table = table().highway().garrison("Blue", "0503", 200).fortress("Refuge", "Red", "0112", 2);
    let table = table.army("Red Army", "0504", 600);
    let mut trial = table.army("Blue Army", "0502", 900).start();
    let blue = trial.country("Blue");
    let southam = trial.view("Red").board.map.fortress_named("Southam").unwrap();
    trial.order("Red Army", "0503,Besiege,Pass").weeks(1).war().fortress_mut(southam).holder = blue;
    assert_blunders(
        trial.march("Blue Army", &["0503"], "Pass").weeks(1),
        &[("Red", "passes and loses the war")],
    );
}

#[test]
fn leaving_a_captured_capital_to_be_retaken() {
    let table = table().highway().fortress("Refuge", "Blue", "0102", 2).fortress("Byway", "Red", "0112", 2);
    let table =
        table.army("Blue Army", "0513", 900).army("Red Army", "0504", 900).army("Red Corps", "0714", 300);
    let mut trial = table.start();
    trial.march("Blue Army", &["0514"], "Pass").march("Red Army", &["0503"], "Pass").weeks(1);
    trial.march("Blue Army", &["0513", H], "Pass").weeks(1).order("Red Corps", "0514,March,Pass").weeks(1);
    let kinds: Vec<_> = trial.game.blunders().iter().filter(|it| it.turn == 3).map(|it| it.kind).collect();
    assert_eq!(kinds, ["leaves a captured capital weak"], "{}", trial.story(None));
}

#[test]
fn filling_a_fortress_by_an_exchange_and_then_besieging_it() {
    let table = with_garrisons().seat("Red", ComputerLevel::Idle).start_in("Summer", 12);
    let mut trial = table.army("Blue Army", "0513", 1400).start();
    trial.imprison("Blue", "Red", 200).imprison("Red", "Blue", 200).write("Blue", "Red", "Exchange").weeks(1);
    assert_blunders(&trial, &[]);
    assert_blunders(
        trial.order("Blue Army", "0514,Besiege,Pass").weeks(1),
        &[("Blue", "fills a fortress that it attacks")],
    );
}

#[test]
fn the_general_never_swaps_sieges_or_empties_its_fortresses_in_lombardy() {
    for seed in seeds(8) {
        let mut game = built_in("lombardy-1799", seed);
        while game.play(UmpireRunOptions::default()) != WhyPlayStopped::Over {}
        let mut blunders = game.blunders();
        blunders.retain(|it| ["swaps sieges", "leaves a fortress nearly empty"].contains(&it.kind));
        assert_eq!(blunders, []);
    }
}
