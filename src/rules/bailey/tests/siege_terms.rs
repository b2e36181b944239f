//! Tests of what lengthens, shortens and ends a siege: sallies, the honours of war, and armies outside the walls.

use super::table::*;

fn siege(class: u8, inside: u32) -> TestScenario {
    let table = table().fortress("Midfort", "Red", B, class).garrison("Red", B, inside);
    table.army_with("Blue Army", B, 1500, "SiegeGuns, Engineers, SupplyTrain")
}

fn besiege(trial: &mut TestCampaign, terms: &str) {
    trial
        .sheet("Blue", &format!("Force,Route,Order,Terms,On contact\nBlue Army,,Besiege,{terms},Pass"))
        .unwrap();
}

/// The mean length of the siege in weeks.
fn mean_weeks(table: &TestScenario, terms: &str) -> f64 {
    let weeks = |seed| {
        let mut trial = table.start_with_seed(seed).unwrap();
        besiege(&mut trial, terms);
        (1..100).find(|_| trial.weeks(1).fortress("Midfort").holder == trial.country("Blue")).unwrap()
    };
    seeds(20).map(weeks).sum::<u32>() as f64 / seeds(20).count() as f64
}

#[test]
fn a_full_garrison_holds_half_as_long_again_as_a_token_one() {
    for (class, full) in [(1, 400), (2, 200), (3, 70)] {
        let [token, full] = [9, full].map(|inside| mean_weeks(&siege(class, inside), "Prisoners"));
        println!("Class {class}: {token:.1} weeks with a token garrison, and {full:.1} with a full one");
        assert!(full >= token * 1.5, "class {class}: {token} and {full}");
    }
}

#[test]
fn the_honours_of_war_save_weeks_against_a_full_garrison() {
    let [prisoners, honours] = ["Prisoners", "Honours"].map(|terms| mean_weeks(&siege(2, 200), terms));
    println!("{prisoners:.1} weeks to take prisoners, and {honours:.1} with the honours of war");
    assert!(prisoners - honours >= 1.5, "{prisoners} and {honours}");
}

#[test]
fn a_sally_spoils_the_weeks_work() {
    for (die, damage) in [(4, 0), (5, 2)] {
        let mut trial = siege(2, 120).start();
        besiege(trial.dice(RollPurpose::Sally, die), "Prisoners");
        assert_eq!(trial.week().fortress("Midfort").damage, damage);
        trial.assert_told("Red", "a sally by so many spoils the work on 1 to 4");
    }
}

#[test]
fn a_garrison_takes_the_honours_half_way_to_a_breach_and_is_on_parole_until_the_interphase() {
    let mut trial = siege(2, 120).start();
    besiege(trial.dice(RollPurpose::Surrender, 3), "Honours");
    let garrison = trial.weeks(2).points("Red 0506 Garrison");
    trial.week().assert_told("Red", "are on parole");
    let red = trial.ledger("Red");
    assert_eq!((red.exchanged.points(), red.serving()), (garrison, Points::ZERO));
    assert_eq!(trial.weeks(9).ledger("Red").captive(), Points::ZERO);
}

#[test]
fn only_an_army_too_large_to_blockade_ends_a_siege_without_a_battle() {
    for (relief, goes_on) in [(300, true), (1100, true), (1600, false)] {
        let mut trial = siege(2, 120).army("Red Relief", C, relief).start();
        besiege(&mut trial, "Prisoners");
        trial.week().march("Red Relief", &[B], "Pass").week();
        assert!(trial.battles().is_empty());
        let siege = trial.fortress("Midfort").siege;
        assert_eq!(siege.map(|siege| siege.trenches_open), goes_on.then_some(relief == 300));
    }
}

#[test]
fn a_sortie_attacks_and_does_not_lift_the_siege_by_passing() {
    for (besieger, battles) in [("Pass", 0), ("Fight", 1)] {
        let mut trial = siege(1, 120).army("Red Army", B, 300).start();
        trial.rig("Red Army", |army| army.post.inside_walls = true).order("Red Army", ",Inside");
        trial.order("Blue Army", &format!(",Besiege,{besieger}")).week();
        trial.order("Red Army", ",Sortie,Pass").weeks(1);
        let attackers: Vec<_> = trial.battles().into_iter().map(|(attacker, _)| attacker).collect();
        assert_eq!(attackers, vec![trial.country("Red"); battles]);
        assert!(trial.fortress("Midfort").siege.is_some());
    }
}

#[test]
fn a_countrys_sieges_end_as_it_goes_out_of_the_war() {
    let table = table().garrison("Blue", "0503", 100).army("Blue Army", "0513", 300);
    let mut trial = table.army("Red Army", "0503", 300).start();
    trial.order("Blue Army", "0514").order("Red Army", ",Besiege");
    assert_eq!(trial.play(), WhyPlayStopped::Over);
    assert_eq!(trial.fortress("Northby").siege, None);
}

#[test]
fn troops_due_at_a_besieged_capital_go_to_a_free_fortress_or_wait() {
    for has_another in [true, false] {
        let table =
            table().start_in("Summer", 12).garrison("Blue", "0503", 100).army("Red Army", "0503", 300);
        let table = if has_another { table.fortress("Farfort", "Blue", "0101", 3) } else { table };
        let mut trial = table.start();
        trial.imprison("Blue", "Red", 200);
        trial.free_prisoners("Blue", "Red").order("Red Army", ",Besiege").weeks(1);
        assert!(trial.points("Blue 0503 Garrison") <= points(100.0));
        assert_eq!(trial.ledger("Blue").exchanged.points(), points(if has_another { 0.0 } else { 200.0 }));
    }
}

#[test]
fn a_sortie_of_all_the_defenders_neither_gives_up_the_fortress_nor_lifts_the_siege() {
    let table = table().fortress("Midfort", "Red", B, 1).army("Red Army", B, 600).army("Blue Army", B, 1000);
    let mut trial = table.start();
    trial.rig("Red Army", |army| army.post.inside_walls = true).order("Red Army", ",Inside");
    trial.order("Blue Army", ",Besiege,Pass").week().order("Red Army", ",Sortie,Pass").week();
    let fortress = trial.fortress("Midfort");
    assert_eq!((fortress.holder, fortress.siege.is_some()), (trial.country("Red"), true));
    assert!(trial.force("Red Army").post.inside_walls);
}

#[test]
fn a_general_who_takes_the_honours_of_war_goes_free() {
    let garrison = format!("units: [{}], commander: (name: \"Daun\", rating: 2)", foot(50));
    let table = table().fortress("Midfort", "Red", B, 3).force("Red Garrison", B, &garrison);
    let mut trial = table.army("Red Army", H, 500).army_with("Blue Army", B, 1000, "SiegeGuns").start();
    besiege(trial.dice(RollPurpose::Surrender, 1), "Honours");
    assert_eq!(trial.weeks(3).fortress("Midfort").holder, trial.country("Blue"));
    assert_eq!(&*trial.force("Red Army").banner.commanders[0].name, "Daun");
}
