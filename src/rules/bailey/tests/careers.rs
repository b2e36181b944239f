//! The house rule `careers`: generals' traits and fortunes, and regiments' names, experience and honours.

use super::table::*;
use crate::rules::bailey::generals::{Absence, Commander};
use crate::rules::bailey::kinds::{Experience, GeneralTrait};

/// Blue, under Keith with those `traits`, is about to attack Red.
fn keith_attacking(traits: &str) -> TestScenario {
    table()
        .switch("careers")
        .army_under("Blue Army", A, 600, "Keith", &format!("rating: 0, traits: [{traits}]"))
        .army("Red Army", B, 600)
}

fn fight(trial: &mut TestCampaign, blue: u8, red: u8) -> &mut TestCampaign {
    trial.march("Blue Army", &[B], "Fight").order("Red Army", ",,Fight").battle_dice(blue, red).weeks(1)
}

fn commander(trial: &TestCampaign) -> Commander {
    trial.force("Blue Army").banner.commanders[0].clone()
}

fn absence_of_keith(trial: &mut TestCampaign) -> Option<Absence> {
    trial.war().absent_generals.iter().find(|it| *it.general.name == *"Keith").map(|it| it.absence)
}

#[test]
fn each_trait_does_its_one_small_thing() {
    for quality in ["Cavalryman", "Rash"] {
        let mut trial = keith_attacking(quality).start();
        assert_eq!(fight(&mut trial, 5, 5).battles()[0].1.grade, DegreeOfVictory::Questionable, "{quality}");
    }
    for (quality, loser) in [("Stubborn", BattleRole::Attacker), ("Rash", BattleRole::Defender)] {
        let table = table().switch("careers").army("Blue Army", A, 600);
        let mut trial =
            table.army_under("Red Army", B, 600, "Daun", &format!("rating: 0, traits: [{quality}]")).start();
        let verdict = fight(&mut trial, 5, 5).battles()[0].1;
        assert_eq!((verdict.grade, verdict.loser), (DegreeOfVictory::Questionable, loser));
    }
    for (quality, end) in [("HardMarcher", H), ("", G), ("Slow", F)] {
        let table = table().highway().switch("careers");
        let mut trial = table
            .army_under("Blue Army", A, 600, "Keith", &format!("rating: 0, traits: [{quality}]"))
            .start();
        assert_eq!(trial.march("Blue Army", &LINE[1..], "").week().hex("Blue Army"), end, "{quality}");
    }
    let deserters = |quality| keith_attacking(quality).start().week().ledger("Blue").deserted;
    assert_eq!([deserters(""), deserters("GoodProvider")], [points(3.0), points(2.25)]);
    let steps = |quality| {
        let table = keith_attacking(quality).fortress("Midfort", "Red", "0405", 3).garrison("Red", "0405", 5);
        let mut trial = table.start();
        trial
            .dice(RollPurpose::Trenches, 5)
            .order("Blue Army", "0405,Besiege")
            .weeks(2)
            .fortress("Midfort")
            .damage
    };
    assert!(steps("Engineer") > steps(""));
}

#[test]
fn without_the_house_rule_traits_do_nothing_and_nobody_has_a_career() {
    let table = table()
        .army_under("Blue Army", A, 600, "Keith", "rating: 0, traits: [Rash]")
        .army("Red Army", B, 600);
    let mut trial = table.start();
    trial.dice(RollPurpose::GeneralHit, 1);
    assert_eq!(fight(&mut trial, 9, 5).battles()[0].1.grade, DegreeOfVictory::Minor);
    let army = trial.force("Blue Army");
    assert_eq!((commander(&trial), trial.war().absent_generals.len()), (Commander::new("Keith", 0), 0));
    assert!(
        army.troops
            .0
            .iter()
            .all(|unit| unit.marks == 0 && unit.points.rounded() == army.troops.0[0].points.rounded())
    );
}

#[test]
fn a_victory_may_earn_a_rating_or_a_trait_and_a_defeat_may_cost_one() {
    let after = |blue, red, die| {
        commander(fight(keith_attacking("").start().dice(RollPurpose::Reputation, die), blue, red))
    };
    assert_eq!([after(8, 3, 2).rating, after(8, 3, 4).rating, after(3, 8, 2).rating], [1, 0, -1]);
    assert_eq!(
        [after(8, 3, 1).traits, after(3, 8, 1).traits],
        [[GeneralTrait::HardMarcher], [GeneralTrait::Rash]]
    );
    assert_eq!([after(8, 3, 9), after(3, 8, 9)].map(|it| it.record.to_string()), ["1 victory", "1 defeat"]);
}

#[test]
fn a_general_may_be_killed_wounded_or_captured_and_a_spare_one_takes_his_place() {
    let hit = |fate| {
        let mut trial = keith_attacking("").start();
        fight(trial.die(RollPurpose::GeneralHit, "Blue", 2).dice(RollPurpose::GeneralsFate, fate), 4, 5);
        trial
    };
    let mut killed = hit(2);
    killed.assert_told("Red", "Keith (Blue) is killed");
    assert!(absence_of_keith(&mut killed).is_none() && *commander(&killed).name != *"Keith");
    let mut wounded = hit(5);
    assert!(matches!(absence_of_keith(wounded.weeks(4)), Some(Absence::Wounded { .. })));
    assert!(wounded.weeks(1).force("Blue Army").banner.commanders.iter().any(|it| *it.name == *"Keith"));
    let mut captured = hit(3);
    assert_eq!(absence_of_keith(captured.weeks(3)), Some(Absence::Captive { of: captured.country("Red") }));
    captured
        .imprison("Blue", "Red", 50)
        .imprison("Red", "Blue", 50)
        .write("Blue", "Red", "Exchange 50 for 50")
        .weeks(1);
    assert_eq!(absence_of_keith(&mut captured), None, "{}", captured.story(None));
}

#[test]
fn a_spare_general_is_appointed_by_the_order_sheet() {
    let mut trial = keith_attacking("").start();
    let blue = trial.country("Blue");
    let spare: Vec<_> = trial.war().spare_generals(blue).map(|general| general.name.clone()).collect();
    assert_eq!(spare.len(), 2);
    assert!(trial.sheet("Blue", "Force,Route,Appoint\nBlue Army,,Nobody").unwrap_err().contains("Nobody"));
    trial.sheet("Blue", &format!("Force,Route,Appoint\nBlue Army,,{}", spare[0])).unwrap();
    assert_eq!(commander(trial.week()).name, spare[0]);
}

#[test]
fn losses_fall_unevenly_but_come_to_the_same_and_those_who_bore_the_brunt_win_the_honour() {
    for seed in 1..=20 {
        let [with, without] =
            [keith_attacking(""), table().army("Blue Army", A, 600).army("Red Army", B, 600)].map(|table| {
                let mut trial = table.start_with_seed(seed).unwrap();
                trial
                    .dice(RollPurpose::Weather, 10)
                    .dice(RollPurpose::Reputation, 10)
                    .dice(RollPurpose::GeneralHit, 10);
                fight(&mut trial, 8, 5).force("Blue Army")
            });
        assert!((with.points() - without.points()).0.abs() < 50, "seed {seed}");
        let (honoured, others): (Vec<_>, Vec<_>) =
            with.troops.0.iter().partition(|unit| !unit.honours.is_empty());
        assert!(
            honoured.iter().all(|unit| others
                .iter()
                .all(|other| unit.points < other.points && unit.marks > other.marks))
        );
        assert!(with.troops.0.iter().any(|unit| unit.points != with.troops.0[0].points), "seed {seed}");
    }
}

#[test]
fn veterans_fight_better_and_desert_less_but_are_declared_as_their_points() {
    let veterans =
        "units: [(arm: Foot, class: Line, count: 13, experience: Veteran)], equipment: [SupplyTrain]";
    let mut trial =
        table().switch("careers").force("Blue Army", A, veterans).army("Red Army", B, 590).start();
    trial.march("Blue Army", &[B], "Fight").manoeuvre();
    let question = trial.game.waiting(Viewer::Umpire)[0].text.clone().unwrap();
    assert!(question.contains("Blue's 650") && !question.to_lowercase().contains("veteran"), "{question}");
    trial.decide("Red", "fight").battle_dice(5, 5).weeks(1).assert_told("Blue", "25% fewer (veterans)");
    assert_eq!(trial.battles()[0].1.grade, DegreeOfVictory::Questionable);
}

#[test]
fn recruits_dilute_a_regiment_and_new_ones_are_raw_with_names_of_their_nation() {
    let worn = "units: [(arm: Foot, class: Line, count: 6, experience: Veteran)]";
    let mut trial =
        table().start_in("Summer", 12).switch("careers").force("Blue Army", "Northby", worn).start();
    let blue = trial.country("Blue");
    trial.rig("Blue Army", |army| {
        army.troops.0[0].full_strength = points(100.0);
    });
    trial.play();
    trial.decide("Blue", "refill, 1 foot").decide("Red", "none").week();
    let view = trial.view("Blue");
    let units: Vec<_> =
        view.forces.iter().filter(|it| it.country() == blue).flat_map(|it| &it.troops.0).collect();
    let count =
        |experience| units.iter().filter(|unit| unit.experience(&view.board.tables) == experience).count();
    assert_eq!([Experience::Raw, Experience::Seasoned, Experience::Veteran].map(count), [1, 1, 5]);
    assert!(units.iter().all(|unit| !unit.name.starts_with(char::is_numeric)), "{units:?}");
}

#[test]
fn the_umpires_changes_keep_a_generals_career() {
    let mut trial = keith_attacking("Stubborn").start();
    trial.game.amend(&["commander", "Blue Army", "Keith +2"]).unwrap();
    assert_eq!(commander(&trial).to_string(), "Keith (+2, stubborn)");
    trial.game.amend(&["remove", "Blue Army"]).unwrap();
    assert_eq!(absence_of_keith(&mut trial), Some(Absence::Spare));
    assert!(trial.game.amend(&["rule", "switches.careers", "false"]).is_err());
}
