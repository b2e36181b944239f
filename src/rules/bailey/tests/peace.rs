//! The house rule `peace`: suing, conceding, a separate peace, militia and risings.

use super::table::*;

/// A war in which North leads by `lead`.
fn led_by(lead: u8) -> TestScenario {
    table().switch("peace").last_week(12).aims(&[aim("Blue", lead, "Hold(\"Northby\")")])
}

fn with_armies(table: TestScenario, blue: u32, red: u32) -> TestScenario {
    table.army("Blue Army", "Northby", blue).army("Red Army", "Southam", red)
}

fn won_by_north(result: WarResult) -> Option<(EndedBy, WarResult, Option<String>)> {
    Some((EndedBy::Peace, result, Some("North".into())))
}

#[test]
fn the_computer_sues_only_when_it_is_far_behind_and_has_under_half_the_troops() {
    for (lead, red, sues) in [(8, 450, true), (7, 450, false), (8, 550, false)] {
        let mut trial = with_armies(led_by(lead), 1000, red).seat("Red", ComputerLevel::General).start();
        trial.play();
        assert_eq!(trial.options("Blue") == ["refuse", "accept"], sues, "{lead}, {red}");
    }
}

#[test]
fn accepting_ends_the_war_with_the_result_that_the_score_gives_and_refusing_plays_on() {
    let table = with_armies(led_by(8), 1000, 300).seat("Red", ComputerLevel::General);
    let [mut accepted, mut refused] = [(); 2].map(|()| table.start());
    accepted.play();
    assert_eq!(accepted.game.waiting(Viewer::Umpire)[0].kind, Some("peace"));
    assert_eq!(
        (accepted.decide("Blue", "accept").play(), accepted.ending()),
        (WhyPlayStopped::Over, won_by_north(WarResult::Clear))
    );
    refused.play();
    assert_eq!(refused.decide("Blue", "refuse").week().week().ending(), None);
}

#[test]
fn a_player_may_ask_and_the_computer_answers_with_its_reason() {
    let mut early = with_armies(led_by(3), 600, 900).seat("Red", ComputerLevel::General).start();
    early.write("Blue", "", "Peace").week();
    let dispatches = early.game.dispatches(Viewer::of(early.country("Blue")), 0);
    let answer = dispatches.iter().find(|it| it.text.contains("refuses")).expect("an answer");
    assert!(early.ending().is_none() && !answer.why.is_empty(), "{answer:?}");
    let mut beaten = with_armies(led_by(20), 300, 900).seat("Blue", ComputerLevel::General).start();
    beaten.write("Red", "", "Peace").play();
    assert_eq!(beaten.ending(), won_by_north(WarResult::Decisive));
}

#[test]
fn conceding_is_at_least_a_clear_defeat_and_needs_the_house_rule() {
    let mut trial = led_by(1).start();
    trial.write("Red", "", "Concede").play();
    assert_eq!(trial.ending(), won_by_north(WarResult::Clear));
    assert!(table().start().try_write("Red", "", "Concede").unwrap_err().contains("Peace"));
}

#[test]
fn a_lesser_ally_whose_capital_has_fallen_may_make_a_separate_peace() {
    for (die, is_out) in [(2, true), (3, false)] {
        let table = table()
            .switch("peace")
            .country("Grey", "South", "Greyby", B)
            .fortress("Greyfort", "Grey", "0912", 3);
        let table = table.army("Blue Army", A, 600).army("Red Army", "Southam", 600);
        let mut trial = table.seat("Grey", ComputerLevel::Book).start();
        trial.dice(RollPurpose::SeparatePeace, die).order("Blue Army", &format!("{B},Besiege")).weeks(1);
        let grey = trial.country("Grey");
        assert_eq!(trial.war().is_out(grey), is_out, "{}", trial.story(None));
    }
}

#[test]
fn a_threatened_fortress_raises_militia_once_a_year() {
    let table = table().army("Blue Army", H, 600);
    let mut trial = table.clone().switch("peace").start();
    trial.week().assert_told("Red", "Southam raises 100 points");
    assert_eq!(
        [trial.weeks(3).ledger("Red").raised, table.start().week().ledger("Red").raised],
        [points(100.0), Points::ZERO]
    );
}

#[test]
fn a_conquest_with_no_garrison_may_rise_and_yields_no_levy() {
    let conquer = || {
        let table = table().start_in("Summer", 11).switch("peace").fortress("Midfort", "Red", B, 2);
        let mut trial = table.army("Blue Army", A, 600).start();
        trial.order("Blue Army", &format!("{B},Besiege")).weeks(1);
        trial
    };
    let levy = |trial: &mut TestCampaign| {
        trial.play();
        let DecisionSubject::Levy(levy) = trial.view("Blue").decisions[0].question.clone() else { panic!() };
        levy.points
    };
    assert_eq!(levy(conquer().dice(RollPurpose::Rising, 1)), points(120.0 + 30.0));
    assert_eq!(levy(conquer().order("Blue Army", A)), points(120.0));
    let mut trial = conquer();
    trial
        .dice(RollPurpose::Rising, 1)
        .order("Blue Army", A)
        .weeks(1)
        .assert_told("Blue", "Midfort rises against Blue");
    assert_eq!(trial.fortress("Midfort").holder, trial.country("Red"));
}

#[test]
fn only_the_winners_default_answer_accepts_a_decisive_result() {
    let mut trial = led_by(20).country("Grey", "South", "Greyby", "0912").start();
    trial.write("Red", "", "Peace").play();
    assert_eq!([&trial.options("Blue")[0], &trial.options("Grey")[0]], ["accept", "refuse"]);
    assert_eq!(trial.weeks(1).ending(), None);
}
