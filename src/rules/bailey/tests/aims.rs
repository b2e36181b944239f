//! Aims, the score, the deadline and the grades of result.

use super::table::*;
use crate::campaign::CampaignSetup;
use crate::rules::Scenario;

/// Blue's army is one hex from Midfort, a Red fortress of the 3rd class with no garrison.
fn before_midfort() -> TestScenario {
    table().fortress("Midfort", "Red", B, 3).army("Blue Army", A, 600)
}

fn take_midfort(trial: &mut TestCampaign) -> &mut TestCampaign {
    trial.order("Blue Army", &format!("{B},Besiege")).weeks(1)
}

#[test]
fn a_place_that_is_taken_counts_for_good_and_one_that_is_held_only_while_it_is() {
    let aims = [
        aim("North", 4, "Take(\"Midfort\")"),
        aim("Blue", 3, "Hold(\"Midfort\")"),
        aim("Red", 5, "Hold(\"Midfort\")"),
    ];
    let mut trial = before_midfort().last_week(9).aims(&aims).start();
    assert_eq!(trial.scores(), [0, 5]);
    take_midfort(&mut trial).assert_told("Red", "An aim of North is met: Aim 4.");
    assert_eq!(trial.scores(), [4 + 3 + 1, -1]);
    trial.order("Blue Army", A).weeks(1);
    let red = trial.country("Red");
    let midfort = trial.view("Blue").board.map.fortress_named("Midfort").unwrap();
    trial.war().fortress_mut(midfort).holder = red;
    assert_eq!(trial.weeks(1).scores(), [4, 5]);
}

#[test]
fn an_aim_whose_week_has_passed_is_settled() {
    let by = format!("by: {}", summer(1));
    let aims = [
        aim("Blue", 4, &format!("Take(\"Midfort\"), {by}")),
        aim("Red", 5, &format!("Hold(\"Midfort\"), {by}")),
    ];
    let mut trial = before_midfort().last_week(9).aims(&aims).start();
    trial.weeks(1).assert_told("Blue", "An aim of North is missed");
    assert_eq!(take_midfort(&mut trial).scores(), [1, 5 - 1]);
}

#[test]
fn troops_must_be_brought_in_strength_and_an_army_kept_in_being() {
    let bring = |points| format!("Bring(points: {points}, to: \"{B}\")");
    let aims = [
        aim("Blue", 1, &bring(500)),
        aim("Blue", 2, &bring(700)),
        aim("Blue", 4, "KeepArmy(500)"),
        aim("Blue", 8, "KeepArmy(595)"),
    ];
    let mut trial = table().army("Blue Army", A, 600).last_week(9).aims(&aims).start();
    assert_eq!(trial.scores()[0], 4 + 8);
    assert_eq!(trial.march("Blue Army", &[B], "").weeks(1).scores()[0], 1 + 4);
}

#[test]
fn a_battle_must_be_large_and_clear_enough_and_great_victories_count() {
    let battle = |against, grade| format!("WinBattle(against: {against}, grade: {grade})");
    let aims = [
        aim("Blue", 2, &battle(600, "Major")),
        aim("Blue", 4, &battle(601, "Minor")),
        aim("Blue", 8, &battle(100, "Decisive")),
    ];
    let mut trial =
        table().army("Blue Army", A, 600).army("Red Army", B, 600).last_week(9).aims(&aims).start();
    trial.march("Blue Army", &[B], "Fight").order("Red Army", ",,Fight").battle_dice(8, 3).weeks(1);
    assert_eq!((trial.battles()[0].1.grade, trial.scores()), (DegreeOfVictory::Major, [2 + 1, 0]));
}

#[test]
fn a_general_who_is_killed_loses_the_aim_to_keep_him() {
    let table = table().army_under("Blue Army", A, 600, "Keith", "rating: 0").army("Red Army", B, 600);
    let mut trial =
        table.switch("careers").last_week(9).aims(&[aim("Blue", 3, "KeepGeneral(\"Keith\")")]).start();
    assert_eq!(trial.scores()[0], 3);
    trial.dice(RollPurpose::GeneralHit, 1).dice(RollPurpose::GeneralsFate, 1);
    assert_eq!(trial.march("Blue Army", &[B], "Fight").order("Red Army", ",,Fight").weeks(1).scores()[0], 0);
}

#[test]
fn a_blockade_must_be_kept_up_for_its_weeks() {
    let table = table().sea(4).fortress("Redport", "Red", "0810", 3).fortress("Blueport", "Blue", "0806", 3);
    let aims = [aim("Blue", 3, "Blockade(port: \"Redport\", weeks: 2)")];
    let mut trial = table.fleet("Blue Fleet", "Blueport", 5).last_week(9).aims(&aims).start();
    assert_eq!(trial.order("Blue Fleet", "0910").weeks(1).scores()[0], 0);
    assert_eq!(trial.weeks(1).scores()[0], 3);
}

#[test]
fn a_secret_aim_is_hidden_from_the_enemy_until_it_is_met() {
    let mut trial =
        before_midfort().last_week(9).aims(&[aim("Blue", 4, "Take(\"Midfort\"), secret: true")]).start();
    let known_to = |trial: &TestCampaign, country: &str| {
        let briefing = trial.game.briefing(trial.country(country));
        let briefed: Game =
            crate::campaign::save::UnpackedSave::new("it.save".into(), briefing).unwrap().restore().unwrap();
        [&trial.game, &briefed]
            .map(|game| game.view(Viewer::of(trial.country(country))).war.scoring.aims.len())
    };
    assert_eq!([known_to(&trial, "Blue"), known_to(&trial, "Red")], [[1, 1], [0, 0]]);
    assert_eq!(known_to(take_midfort(&mut trial), "Red"), [1, 1]);
}

#[test]
fn the_lead_over_par_at_the_deadline_gives_the_grade() {
    use WarResult::*;
    for (lead, par, result, winner) in [
        (1, 0, Draw, None),
        (2, 0, Marginal, Some("North")),
        (7, 0, Marginal, Some("North")),
        (8, 0, Clear, Some("North")),
        (16, 0, Decisive, Some("North")),
        (10, 10, Draw, None),
        (2, 10, Clear, Some("South")),
    ] {
        let table = table().last_week(2).aims(&[aim("Blue", lead, "Hold(\"Northby\")")]);
        let mut trial = table.with(&format!("par: {{\"North\": {par}}}")).start();
        assert_eq!((trial.view("Red").weeks_left(), trial.weeks(1).ending()), (Some(2), None));
        assert_eq!(trial.weeks(1).ending(), Some((EndedBy::Deadline, result, winner.map(String::from))));
        assert_eq!((trial.play(), trial.view("Red").weeks_left()), (WhyPlayStopped::Over, Some(0)));
    }
}

#[test]
fn every_capital_still_wins_outright_whatever_the_score() {
    let table = table().army("Blue Army", "0513", 600).fortress("Farfort", "Red", "0116", 3);
    let mut trial = table.last_week(9).aims(&[aim("Red", 50, "Hold(\"Farfort\")")]).start();
    trial.order("Blue Army", "0514,Besiege").weeks(1);
    assert_eq!(trial.ending(), Some((EndedBy::Capitals, WarResult::Decisive, Some("North".into()))));
}

#[test]
fn a_bad_aim_is_refused_with_its_place_and_cause() {
    for (bad, cause) in [
        (aim("Bleu", 1, "Take(\"Midfort\")"), "did you mean \"Blue\"?"),
        (aim("Blue", 0, "Take(\"Midfort\")"), "0 points are not from 1 to 100"),
        (aim("Blue", 1, "Take(\"Midfrot\")"), "did you mean \"Midfort\"?"),
        (aim("Blue", 1, "Hold(\"0101\")"), "not a fortress"),
        (aim("Blue", 1, "KeepGeneral(\"Nobody\")"), "Nobody"),
        (aim("Blue", 1, "KeepArmy(0)"), "more than 0 points"),
        (aim("Blue", 1, "Blockade(port: \"Midfort\", weeks: 2)"), "Midfort is not a port"),
        (aim("Blue", 1, "WinBattle(against: 1, grade: StandOff)"), "nobody wins a Stand Off"),
        (aim("Blue", 1, &format!("Take(\"Midfort\"), by: {}", summer(10))), "not a week of the war"),
    ] {
        let refusal = before_midfort().last_week(9).aims(&[aim("Red", 9, "KeepArmy(1)"), bad]).refusal();
        assert!(
            refusal.contains("test.scenario.ron: line 1")
                && refusal.contains("aim 2")
                && refusal.contains(cause),
            "{refusal}"
        );
    }
}

#[test]
fn a_random_continent_has_aims_for_every_side_and_a_last_week() {
    let game = Scenario::find("random-4-17").unwrap().start(&CampaignSetup::default()).unwrap();
    let standing = game.position(Viewer::Umpire).standing;
    let aims = standing.aims.unwrap();
    assert_eq!(standing.weeks_left, Some(144));
    assert!(
        standing.score.unwrap().keys().all(|alliance| aims
            .iter()
            .filter(|aim| aim.alliance == *alliance)
            .count()
            == 4)
    );
}

#[test]
fn the_computer_goes_for_the_fortress_that_an_aim_names() {
    for [wanted, other] in [["Westfort", "Eastfort"], ["Eastfort", "Westfort"]] {
        let table = table().fortress("Westfort", "Red", "0305", 3).fortress("Eastfort", "Red", "0705", 3);
        let table = table.army_with("Blue Army", A, 400, "SupplyTrain, Engineers");
        let table = table.garrison("Red", "0305", 40).garrison("Red", "0705", 40);
        let table = table.garrison("Red", "0514", 200).garrison("Blue", "0503", 100).last_week(12);
        let table = table.aims(&[aim("Blue", 8, &format!("Take({wanted:?})"))]).switch("open_board");
        let story = table.seat("Blue", ComputerLevel::General).start().weeks(2).story(None);
        let means_to_besiege = |fortress| story.contains(&format!("means to besiege {fortress}"));
        assert!(means_to_besiege(wanted) && !means_to_besiege(other), "{story}");
    }
}

#[test]
fn the_computer_sends_a_detachment_on_a_raid_that_an_aim_asks_for() {
    let aims = [aim("Blue", 3, "Bring(points: 50, to: \"0208\")")];
    let table = table().army("Blue Raiders", A, 100).last_week(12).aims(&aims);
    assert_eq!(table.seat("Blue", ComputerLevel::General).start().weeks(3).scores()[0], 3);
}
