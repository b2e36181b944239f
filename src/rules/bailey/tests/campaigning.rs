//! Tests of the rules that reward a second corps, punish an invader who leaves an army behind him, and send armies
//! into winter quarters.

use super::table::*;
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::pieces::ForceKind;

#[test]
fn a_line_feeds_only_so_many_in_one_hex_and_the_trains_make_up_the_rest_while_they_last() {
    let mut trial = table().army("Blue Army", A, 1500).army_with("Blue Corps", A, 1000, "").start();
    assert_eq!(trial.week().force("Blue Army").food(), points(2000.0));
    trial.assert_told("Blue", "A supply line feeds only 1,500 points in one hex");
    assert_eq!(trial.week().week().force("Blue Corps").condition.supply, SupplyState::Full);
    assert_eq!(trial.week().force("Blue Corps").condition.supply, SupplyState::HalfRations);
    let army = trial.march("Blue Corps", &[B], "Ask").week().force("Blue Army");
    assert_eq!((army.condition.supply, army.food()), (SupplyState::Full, points(3000.0)));
}

#[test]
fn a_friendly_fortress_feeds_any_number() {
    let mut trial = table().army_with("Blue Army", "0503", 4000, "").start();
    assert_eq!(trial.week().force("Blue Army").condition.supply, SupplyState::Full);
}

#[test]
fn armies_that_reach_the_field_by_two_ways_have_a_second_corps() {
    for (start, points, has_one) in [("0406", 400, true), (A, 400, false), ("0406", 250, false)] {
        let table =
            table().army("Blue Army", A, 600).army("Blue Corps", start, points).army("Red Army", B, 1000);
        let mut trial = table.start();
        trial.march("Blue Army", &[B], "Fight").march("Blue Corps", &[B], "Fight").march(
            "Red Army",
            &[],
            "Fight",
        );
        assert_eq!(trial.manoeuvre().story(None).contains("+1 a second corps"), has_one, "{start} {points}");
    }
}

/// Blue's two corps wait a month, in one hex or in two, and then attack. Returns the share of battles that they win.
fn wins_after_a_month(second_camp: &str) -> f64 {
    let table = table().fortress("Depot", "Red", "0508", 3).army("Red Army", "0508", 2300).highway();
    let table = table.army("Blue Army", C, 1400).army_with("Blue Corps", second_camp, 1400, "");
    let is_won = |&seed: &u64| {
        let mut trial = table.start_with_seed(seed).unwrap();
        trial.weeks(4).march("Blue Army", &[D], "Fight").march("Blue Corps", &[D], "Fight").march(
            "Red Army",
            &[],
            "Fight",
        );
        trial.manoeuvre().battles()[0].1.loser == BattleRole::Defender
    };
    seeds(60).filter(is_won).count() as f64 / seeds(60).count() as f64
}

#[test]
fn marching_divided_and_fighting_united_pays() {
    let [as_one, divided] = [C, "0407"].map(wins_after_a_month);
    println!("As one stack they win {as_one:.2} of their battles, and as two corps {divided:.2}");
    assert!(divided >= as_one + 0.1, "{as_one} and {divided}");
}

/// Blue besieges Red's capital from a conquered fortress close by. Red has `points` in `hex`.
fn invasion(hex: &str, points: u32) -> TestScenario {
    let table =
        table().highway().fortress("Depot", "Blue", G, 3).garrison("Blue", G, 50).garrison("Red", "0514", 40);
    table.army_with("Blue Army", "0514", 1200, "SiegeGuns, SupplyTrain").army("Red Army", hex, points)
}

#[test]
fn an_enemy_army_behind_an_invader_cuts_its_line() {
    let cases =
        [(B, 500, true), ("0307", 500, true), (B, 450, false), ("0112", 500, false), ("0613", 500, false)];
    for (hex, points, is_cut) in cases {
        let mut trial = invasion(hex, points).start();
        trial.order("Blue Army", ",Besiege,Pass").week();
        assert_eq!(trial.force("Blue Army").condition.cut_off, is_cut, "{points} in {hex}");
        assert_eq!(trial.story(Some("Blue")).contains("Blue Army is cut off from Northby"), is_cut);
    }
}

#[test]
fn a_corps_that_watches_the_enemy_keeps_the_line_open() {
    for (points, is_cut) in [(300, false), (200, true)] {
        let mut trial = invasion(B, 900).army("Blue Corps", C, points).start();
        assert_eq!(trial.week().force("Blue Army").condition.cut_off, is_cut);
    }
}

#[test]
fn armies_that_pass_each_other_for_the_capitals_are_both_cut_off() {
    let table = invasion("0503", 1200)
        .fortress("Base", "Red", "0305", 3)
        .garrison("Red", "0305", 50)
        .garrison("Blue", "0503", 40);
    let mut trial = table.start();
    trial.week();
    assert!(["Blue Army", "Red Army"].iter().all(|name| trial.force(name).condition.cut_off));
    trial.assert_told("Red", "An enemy army at Southam is behind it");
}

#[test]
fn frozen_ground_slows_the_trenches() {
    for (season, damage) in [("Autumn", 2), ("Winter", 1)] {
        let mut trial = invasion("0116", 300).start_in(season, 1).start();
        trial.dice(RollPurpose::Trenches, 8).order("Blue Army", ",Besiege,Pass").week();
        assert_eq!(trial.fortress("Southam").damage, damage);
    }
}

#[test]
fn the_computers_armies_spend_most_of_the_winter_in_quarters() {
    let mut weeks_of_armies = Vec::new();
    for seed in seeds(2) {
        for mut game in ["silesia-1757", "lombardy-1799"].map(|name| built_in(name, seed)) {
            for _ in 0..96 {
                game.run(true);
                let view = game.view(Viewer::Umpire);
                if view.date.season() == Season::Winter && !game.is_over() {
                    let armies =
                        view.forces.iter().filter(|it| it.kind(&view.board.tables) == ForceKind::Army);
                    weeks_of_armies.extend(
                        armies.map(|it| {
                            view.war.friendly_fortress(&view.board, it.hex(), it.country()).is_some()
                        }),
                    );
                }
            }
        }
    }
    let share = weeks_of_armies.iter().filter(|&&is_in_quarters| is_in_quarters).count() as f64
        / weeks_of_armies.len() as f64;
    println!("Armies spend {share:.2} of the winter in quarters");
    assert!(share > 0.6, "{share}");
}

#[test]
fn a_large_army_is_seldom_lost_whole_at_even_odds() {
    let army = |regiments: u32| {
        format!("units: [(arm: Horse, class: Line, count: {regiments}), {}]", foot(2000 - regiments * 60))
    };
    let table = table().force("Blue Army", D, &army(10)).force("Red Army", E, &army(5));
    let is_lost_whole = |&seed: &u64| {
        let mut trial = table.start_with_seed(seed).unwrap();
        trial.march("Blue Army", &[E], "Fight").march("Red Army", &[], "Fight").manoeuvre();
        trial.story(None).contains("could not be extricated")
    };
    let lost = seeds(200).filter(is_lost_whole).count();
    println!("An army was lost whole in {lost} of {} battles", seeds(200).count());
    assert!(lost * 100 <= seeds(200).count());
}
