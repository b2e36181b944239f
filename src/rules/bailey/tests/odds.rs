//! Tests of who attacks, and that the chances shown on contact are those of the battle that follows.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::table::*;
use crate::rules::bailey::decisions::{ReasonForForceDecision, WhatIsKnownOnContact};
use crate::rules::bailey::reckoning::battle::BattleChances;

fn what_is_known(trial: &TestCampaign, country: &str) -> (WhatIsKnownOnContact, crate::map::Hex) {
    let view = trial.view(country);
    let DecisionSubject::Force(question) = &view.decisions[0].question else { panic!("it is a contact") };
    let ReasonForForceDecision::Contact(known) = &question.matter else { panic!("it is a contact") };
    (known.clone(), question.hex)
}

/// Two armies of line troops in contact in hex B, with random strengths, generals, ground, trenches and hunger.
fn random_contact(seed: u64) -> TestCampaign {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let starts = [[A, B], [B, C], [A, C], [A, C]][seed as usize % 4];
    let mut table = table().terrain(B, ['.', 'h', 'H'][random.random_range(0..3)]);
    if random.random_bool(0.5) {
        table = table.bridge("0505/0506").bridge("0506/0507");
    }
    let points = 50 * random.random_range(8..=20);
    for (name, hex) in ["Blue Army", "Red Army"].into_iter().zip(starts) {
        let points = if seed % 4 == 3 { points } else { 50 * random.random_range(8..=20) };
        let general = format!("commander: (name: \"Chief\", rating: {})", random.random_range(-1..=2));
        table = table.force(name, hex, &format!("units: [{}], {general}", foot(points)));
    }
    let mut trial = table.start();
    for (name, hex) in ["Blue Army", "Red Army"].into_iter().zip(starts) {
        let supply =
            [SupplyState::Full, SupplyState::HalfRations, SupplyState::Out][random.random_range(0..3)];
        let is_entrenched = random.random_bool(0.5);
        trial.rig(name, |army| {
            army.condition.supply = supply;
            army.condition.is_entrenched = is_entrenched;
        });
        trial.march(name, if hex == B { &[] } else { &[B] }, "Ask");
    }
    trial.manoeuvre();
    trial
}

/// Fights the battle, and counts the pairs of dice with which its modifiers give Blue a win, a Stand Off and a defeat.
fn chances_as_fought(trial: &TestCampaign, answers: [&str; 2], who_attacks_die: u8) -> BattleChances {
    let mut trial = TestCampaign { game: reloaded(&trial.game), bookmark: 0 };
    trial
        .dice(RollPurpose::Attacker, who_attacks_die)
        .decide("Blue", answers[0])
        .decide("Red", answers[1])
        .manoeuvre();
    let blues_lead = |event: &Event| {
        let Event::Battle { sides, rolls, .. } = event else { return None };
        let lead = rolls[0].modifiers.total() - rolls[1].modifiers.total();
        Some(if sides[0].declared.country == trial.country("Blue") { lead } else { -lead })
    };
    let lead = trial.events().find_map(blues_lead).unwrap();
    let margins = || (1..=10).flat_map(|blue| (1..=10).map(move |red| blue + lead - red));
    let count = |sign| margins().filter(|margin: &i32| margin.signum() == sign).count() as u32;
    BattleChances { win: count(1), stand_off: count(0), lose: count(-1) }
}

#[test]
fn the_chances_shown_are_those_of_the_battle_whatever_each_side_answers() {
    for seed in 0..24 {
        let trial = random_contact(seed);
        let (known, hex) = what_is_known(&trial, "Blue");
        let shown = known.possible_battles(hex, &trial.view("Blue").board);
        for (case, answers) in
            [["fight", "fight"], ["fight", "pass"], ["pass", "fight"]].into_iter().enumerate()
        {
            let [first, second] = [1, 10].map(|die| chances_as_fought(&trial, answers, die));
            let fought = [(first.win + second.win) / 2, (first.lose + second.lose) / 2];
            let (_, chances) = shown[case.min(shown.len() - 1)];
            assert_eq!([chances.win, chances.lose], fought, "seed {seed}, {answers:?}");
        }
    }
}

#[test]
fn a_newcomer_attacks_even_if_it_passes() {
    for answer in ["Fight", "Pass"] {
        let mut trial = table().terrain(B, 'h').army("Blue Army", A, 1000).army("Red Army", B, 1000).start();
        trial.march("Blue Army", &[B], answer).march("Red Army", &[], "Fight").manoeuvre();
        assert_eq!(trial.battles()[0].0, trial.country("Blue"));
    }
}

#[test]
fn a_commander_is_declared_and_remembered() {
    let red = format!("units: [{}], commander: (name: \"Suvorov\", rating: 2)", foot(1000));
    let mut trial = table().army("Blue Army", A, 1000).force("Red Army", B, &red).start();
    trial.march("Blue Army", &[B, C], "Ask").march("Red Army", &[], "Pass").manoeuvre();
    let question = trial.game.waiting(Viewer::Umpire)[0].text.clone().unwrap();
    assert!(
        question.contains("Attacking: it wins 28 times in 100, assuming that the enemy are line"),
        "{question}"
    );
    trial.decide("Blue", "pass").week().assert_told("Blue", "Red declares 1,000 points under Suvorov (+2)");
    let blue = Viewer::of(trial.country("Blue"));
    assert!(format!("{:?}", trial.week().game.position(blue)).contains("under Suvorov (+2)"));
}

#[test]
fn a_picket_does_not_stop_the_week() {
    for (answer, is_taken) in [("Pass", true), ("Withdraw", false)] {
        let mut trial = table().army("Blue Army", A, 2000).army("Red Picket", B, 5).start();
        trial.march("Blue Army", &[B, "0606"], "Ask").march("Red Picket", &[], answer).week();
        assert_eq!((trial.hex("Blue Army").as_str(), trial.find("Red Picket").is_none()), ("0606", is_taken));
        trial.assert_told("Blue", if is_taken { "lays down its arms" } else { "falls back" });
    }
}

#[test]
fn armies_that_wait_together_intercept_together() {
    for (die, hex) in [(4, B), (3, "0504")] {
        let table = table().army("Blue Left", "0504", 550).army("Blue Right", "0504", 450);
        let mut trial = table.army("Red Army", C, 700).start();
        trial
            .sheet(
                "Blue",
                "Force,Route,Order,On contact\nBlue Left,,Intercept,Pass\nBlue Right,,Intercept,Pass",
            )
            .unwrap();
        trial.dice(RollPurpose::Book, die).march("Red Army", &[B], "Pass").manoeuvre();
        assert_eq!([trial.hex("Blue Left"), trial.hex("Blue Right")], [hex; 2], "{}", trial.story(None));
    }
}
