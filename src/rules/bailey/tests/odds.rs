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
    (*known.clone(), question.hex)
}

/// Two sides in contact in hex B, with random strengths, generals, ground, weather, trenches, hunger and second corps.
/// Blue may have guards, but Red has only line troops. Every third contact is under Bailey's table.
fn random_contact(seed: u64) -> TestCampaign {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let starts = [[A, B], [B, C], [A, C], [A, C]][seed as usize % 4];
    let mut table = table().terrain(B, ['.', 'h', 'H'][random.random_range(0..3)]);
    if random.random_bool(0.5) {
        table = table.bridge("0505/0506").bridge("0506/0507");
    }
    if seed.is_multiple_of(3) {
        table = table.switch("printed_battle");
    }
    let corps: Vec<_> = [("Blue Corps", "0406", "Guard"), ("Red Corps", "0606", "Line")]
        .into_iter()
        .filter(|_| seed % 4 != 3 && random.random_bool(0.5))
        .collect();
    for (name, hex, class) in &corps {
        table = table.force(name, hex, &format!("units: [(arm: Foot, class: {class}, count: 7)]"));
    }
    let points = 50 * random.random_range(8..=20);
    for (name, hex) in ["Blue Army", "Red Army"].into_iter().zip(starts) {
        let points = if seed % 4 == 3 { points } else { 50 * random.random_range(8..=20) };
        let general = format!("commander: (name: \"Chief\", rating: {})", random.random_range(-1..=2));
        table = table.force(name, hex, &format!("units: [{}], {general}", foot(points)));
    }
    let mut trial = table.start();
    trial.die(RollPurpose::Weather, "Blue", random.random_range(1..=4));
    for (name, ..) in corps {
        trial.march(name, &[B], "Ask");
    }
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

/// Fights the battle with loaded dice, and says whether Blue wins. `None` for a Stand Off.
fn blue_wins(
    trial: &TestCampaign,
    answers: [&str; 2],
    who_attacks_die: u8,
    [blue, red]: [u8; 2],
) -> Option<bool> {
    let mut trial = TestCampaign { game: copied(&trial.game), bookmark: 0 };
    trial.dice(RollPurpose::Attacker, who_attacks_die).battle_dice(blue, red);
    for (country, answer) in ["Blue", "Red"].into_iter().zip(answers) {
        while !trial.options(country).is_empty() {
            trial.decide(country, answer);
        }
    }
    let (attacker, verdict) = trial.manoeuvre().battles()[0];
    let attacker_wins = verdict.loser == BattleRole::Defender;
    (verdict.grade != DegreeOfVictory::StandOff)
        .then_some(attacker_wins == (attacker == trial.country("Blue")))
}

fn copied(game: &Game) -> Game {
    Game::restore(game.state(), "copy").unwrap()
}

/// Blue's chances, found by fighting the battle with every die of Bailey's table, or every margin of ours.
fn chances_as_fought(trial: &TestCampaign, answers: [&str; 2], who_attacks_die: u8) -> BattleChances {
    let dice: Vec<([u8; 2], u32)> = if trial.view("Blue").board.tables.switches.printed_battle {
        (1..=10).map(|die| ([die; 2], 10)).collect()
    } else {
        let pairs = (1..=10).map(|blue| [blue, 1]).chain((2..=10).map(|red| [1, red]));
        pairs.map(|[blue, red]: [u8; 2]| ([blue, red], (10 - blue.abs_diff(red)).into())).collect()
    };
    let mut chances = BattleChances::default();
    for (dice, chance) in dice {
        match blue_wins(trial, answers, who_attacks_die, dice) {
            Some(true) => chances.win += chance,
            Some(false) => chances.lose += chance,
            None => chances.stand_off += chance,
        }
    }
    chances
}

#[test]
fn the_chances_shown_are_those_of_the_battle_whatever_each_side_answers() {
    for seed in seeds(24) {
        let trial = random_contact(seed);
        let (known, hex) = what_is_known(&trial, "Blue");
        let shown = known.possible_battles(hex, &trial.view("Blue").board);
        for (case, answers) in
            [["fight", "fight"], ["fight", "pass"], ["pass", "fight"]].into_iter().enumerate()
        {
            let first = chances_as_fought(&trial, answers, 1);
            let a_die_picks_the_attacker = known.roles.by_size.is_none() && case == 0;
            let second =
                if a_die_picks_the_attacker { chances_as_fought(&trial, answers, 10) } else { first };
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
        question
            .contains("Attacking: it wins 28 times in 100, and loses 64, assuming that the enemy are line"),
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

#[test]
fn a_commander_is_secret_until_he_is_declared() {
    let red = format!("units: [{}], commander: (name: \"Suvorov\", rating: 2)", foot(1000));
    let mut trial = table().army("Blue Army", A, 1000).force("Red Army", B, &red).start();
    let blue = Viewer::of(trial.country("Blue"));
    let known = format!("{:?}{}", trial.week().game.position(blue), trial.story(Some("Blue")));
    assert!(known.contains("strength unknown") && !known.contains("Suvorov"), "{known}");
}

#[test]
fn a_save_from_before_roles_and_commanders_were_declared_shows_the_true_chances() {
    let trial = random_contact(1);
    let mut state = serde_json::to_value(trial.game.state()).unwrap();
    for decision in state["play"]["desk"].as_array_mut().unwrap() {
        let known = &mut decision["question"]["Force"]["matter"]["Contact"];
        known["theirs"].as_object_mut().unwrap().remove("commander").unwrap();
        known.as_object_mut().unwrap().retain(|key, _| key == "ours" || key == "theirs");
    }
    let game = Game::restore(serde_json::from_value(state).unwrap(), "old.save").unwrap();
    assert_eq!(what_is_known(&TestCampaign { game, bookmark: 0 }, "Blue"), what_is_known(&trial, "Blue"));
}

#[test]
fn a_newcomer_is_still_the_attacker_in_a_later_week() {
    let mut trial = table().terrain(B, 'h').army("Blue Army", A, 1000).army("Red Army", B, 1000).start();
    trial.march("Blue Army", &[B], "Pass").order("Red Army", ",,Pass").week();
    trial.order("Red Army", ",,Fight").week();
    assert_eq!(trial.battles()[0].0, trial.country("Blue"));
}

#[test]
fn one_battle_does_not_change_the_chances_of_another_in_the_same_week() {
    let table = table().switch("printed_battle").army("Blue Army", A, 1000).army("Red Army", B, 300);
    let mut trial = table.army("Blue Corps", E, 1000).army("Red Corps", F, 1000).start();
    trial
        .sheet("Blue", &format!("Force,Route,On contact\nBlue Army,{B},Fight\nBlue Corps,{F},Fight"))
        .unwrap();
    trial.sheet("Red", "Force,Route,On contact\nRed Army,,Fight\nRed Corps,,Fight").unwrap();
    trial.dice(RollPurpose::Battle, 5).weeks(1);
    let story = trial.story(None);
    assert!(trial.battles().len() == 2 && !story.contains("this season's"), "{story}");
}
