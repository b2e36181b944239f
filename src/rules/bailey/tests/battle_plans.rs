//! The house rule `battle-plans`: the secret plan, and then the reserve.

use super::table::*;
use crate::rules::bailey::decisions::ReasonForForceDecision;
use crate::rules::bailey::reckoning::battle_plans::{BattlefieldFacts, PlanQuestion, PointsByArm};
use crate::rules::bailey::tables::Tables;

fn evenly_matched() -> TestScenario {
    table().switch("battle_plans").army("Blue Army", A, 600).army("Red Army", B, 600)
}

/// Blue attacks, and both sides have been asked on contact and have chosen to fight.
fn joining_battle(table: TestScenario) -> TestCampaign {
    let mut trial = table.start();
    trial.march("Blue Army", &[B], "Ask").play();
    trial.decide("Blue", "fight").decide("Red", "fight").play();
    trial
}

/// The attacker's lead after the dice, given each side's plan and die.
fn lead(table: TestScenario, plans: [&str; 2], dice: [u8; 2]) -> i16 {
    let mut trial = joining_battle(table);
    trial.battle_dice(dice[0], dice[1]).decide("Blue", plans[0]).decide("Red", plans[1]).play();
    let DecisionSubject::Force(asked) = &trial.view("Blue").decisions[0].question else { panic!() };
    let ReasonForForceDecision::Reserve(question) = &asked.matter else { panic!() };
    question.margin
}

fn sorted(mut options: Vec<String>) -> Vec<String> {
    options.sort();
    options
}

#[test]
fn each_side_is_asked_for_its_plan_and_then_about_its_reserve() {
    let mut trial = joining_battle(evenly_matched());
    assert_eq!(sorted(trial.options("Blue")), ["assault", "flank", "probe"]);
    assert_eq!(sorted(trial.options("Red")), ["depth", "extend", "rearguard"]);
    assert!(trial.try_decide("Blue", "depth").is_err());
    trial.decide("Blue", "flank");
    let told_to_red = format!("{:?}{}", trial.view("Red").decisions, trial.story(Some("Red")));
    assert!(!told_to_red.to_lowercase().contains("flank"), "{told_to_red}");
    trial.game = reloaded(&trial.game);
    trial.decide("Red", "depth").play();
    assert_eq!(
        trial.game.waiting(Viewer::Umpire).iter().map(|it| it.kind).collect::<Vec<_>>(),
        [Some("reserve"); 2]
    );
    trial.decide("Blue", "commit").decide("Red", "keep").weeks(1);
    trial.assert_told("Red", "Blue chooses to turn a flank, and throws in the reserve.");
}

#[test]
fn a_plan_gains_by_answering_the_enemys_and_loses_by_caution() {
    for (attack, leads) in [("assault", [-1, 1, 1]), ("flank", [1, -1, 1]), ("probe", [-1, -1, 0])] {
        let found =
            ["depth", "extend", "rearguard"].map(|defence| lead(evenly_matched(), [attack, defence], [5, 5]));
        assert_eq!(found, leads, "{attack}");
    }
}

#[test]
fn a_plan_gains_by_suiting_the_army_and_the_ground() {
    let with = |arm: &str| {
        let units = format!("units: [{} (arm: {arm}, class: Line)], equipment: [SupplyTrain]", foot(600));
        table().switch("battle_plans").force("Blue Army", A, &units).army("Red Army", B, 600)
    };
    let against_a_rearguard = |table, plan| lead(table, [plan, "rearguard"], [5, 5]) - 1;
    assert_eq!(
        [against_a_rearguard(with("Guns"), "assault"), against_a_rearguard(with("Guns"), "flank")],
        [1, 0]
    );
    assert_eq!(
        [against_a_rearguard(with("Horse"), "assault"), against_a_rearguard(with("Horse"), "flank")],
        [0, 1]
    );
    // Hills give the defender 1, and spoil the turning move.
    assert_eq!(against_a_rearguard(with("Horse").terrain(B, 'h'), "flank"), -1);
    assert_eq!(lead(evenly_matched().terrain(B, 'h'), ["probe", "depth"], [5, 5]), -3);
    let wider = table().switch("battle_plans").army("Blue Army", A, 600).army("Red Army", B, 650);
    assert_eq!(lead(wider, ["probe", "extend"], [5, 5]), -2);
}

/// Fights the battle by standing choices, which are each side's Plan and Reserve.
fn by_post(blue: &str, red: &str, dice: [u8; 2]) -> TestCampaign {
    let mut trial = evenly_matched().start();
    trial.sheet("Blue", &format!("Force,Route,On contact,Plan,Reserve\nBlue Army,{B},Fight,{blue}")).unwrap();
    trial.sheet("Red", &format!("Force,Route,On contact,Plan,Reserve\nRed Army,,Fight,{red}")).unwrap();
    trial.battle_dice(dice[0], dice[1]).week();
    trial
}

#[test]
fn standing_choices_or_the_general_settle_a_battle_with_no_pause() {
    by_post("Assault + Depth,Keep", "Extend,Commit", [5, 5])
        .assert_told("Blue", "Red chooses to extend the line, and throws in");
    assert_eq!(by_post(",", ",", [5, 5]).battles().len(), 1);
}

#[test]
fn a_cautious_plan_limits_the_result_either_way() {
    for (blue, red, dice) in
        [("Probe,Keep", "Depth,Keep", [10, 1]), ("Assault,Keep", "Rearguard,Keep", [1, 10])]
    {
        assert_eq!(by_post(blue, red, dice).battles()[0].1.grade, DegreeOfVictory::Minor);
    }
}

#[test]
fn a_reserve_thrown_in_may_turn_the_day_and_costs_more_and_one_kept_covers_the_retreat() {
    let verdict = |blue, red| by_post(blue, red, [3, 6]).battles()[0].1;
    let [kept, committed] = ["Assault,Keep", "Assault,Commit"].map(|blue| verdict(blue, "Extend,Keep"));
    assert_eq!([kept.loser, committed.loser], [BattleRole::Attacker, BattleRole::Defender]);
    assert_eq!([kept.grade, committed.grade], [DegreeOfVictory::Questionable; 2]);
    assert_eq!(committed.winners_casualties, points(kept.winners_casualties.fraction() * 1.25));
    let has_cover = |blue| by_post(blue, "Depth,Keep", [1, 8]).story(Some("Blue")).contains("in reserve");
    assert_eq!([has_cover("Assault,Keep"), has_cover("Assault,Commit")], [true, false]);
}

#[test]
fn the_better_general_may_learn_the_enemys_plan_first() {
    let table = table()
        .switch("battle_plans")
        .army_under("Blue Army", A, 600, "Frederick", "rating: 2")
        .army("Red Army", B, 600);
    for (die, foresees) in [(2, true), (3, false)] {
        let mut trial = table.start();
        trial.dice(RollPurpose::Foresight, die).march("Blue Army", &[B], "Ask").play();
        trial.decide("Blue", "fight").decide("Red", "fight").play();
        assert_eq!(trial.options("Blue").is_empty(), foresees);
        trial.decide("Red", "extend").play();
        let question = trial.game.waiting(Viewer::Umpire)[0].text.clone().unwrap();
        assert_eq!(question.contains("sees that the enemy will extend the line"), foresees, "{question}");
    }
}

#[test]
fn detachments_hopeless_odds_and_baileys_table_have_no_plans() {
    let printed = table().switches(&["battle_plans", "printed_battle"]);
    let ours = table().switch("battle_plans");
    for (table, blue, red) in [(ours.clone(), 300, 250), (ours, 900, 300), (printed, 600, 600)] {
        let trial = joining_battle(table.army("Blue Army", A, blue).army("Red Army", B, red));
        assert_eq!(trial.battles().len(), 1, "{blue} against {red}");
    }
}

#[test]
fn the_chances_shown_for_a_plan_are_those_of_the_dice() {
    let trial = joining_battle(evenly_matched().terrain(B, 'h'));
    let view = trial.view("Blue");
    let DecisionSubject::Force(asked) = &view.decisions[0].question else { panic!() };
    let ReasonForForceDecision::Plan(question) = &asked.matter else { panic!() };
    for ours in BattleRole::Attacker.plans() {
        for theirs in BattleRole::Defender.plans() {
            let lead = lead(evenly_matched().terrain(B, 'h'), [ours.spelling(), theirs.spelling()], [5, 5]);
            let wins = (1..=10).flat_map(|die| (1..=10).filter(move |other| lead + die > *other)).count();
            assert_eq!(question.chances(ours, theirs, &view.board.tables).win as usize, wins);
        }
    }
}

#[test]
fn no_plan_wins_over_55_battles_in_100_against_the_generals_mix() {
    let tables = Tables::standard();
    let arms = |more: [bool; 3]| {
        let [foot, horse, guns] = more.map(|is_more| points(if is_more { 200.0 } else { 100.0 }));
        PointsByArm { foot, horse, guns }
    };
    // Every way for either side to have more of each arm, on open and on rough ground.
    let field = |case: u8| {
        let attacker = [1, 2, 4].map(|bit| case & bit != 0);
        let arms = [arms(attacker), arms(attacker.map(|is_more| !is_more))];
        BattlefieldFacts {
            arms,
            has_sound_foot: true,
            is_open_ground: case & 8 != 0,
            ..BattlefieldFacts::default()
        }
    };
    let question =
        |role, field| PlanQuestion { role, enemy: CountryId(0), field, lead: 0, enemys_plan: None };
    for role in [BattleRole::Attacker, BattleRole::Defender] {
        for plan in role.plans() {
            let mut halves_won = 0;
            for (field, roll) in (0..16).map(field).flat_map(|field| (1..=100).map(move |roll| (field, roll)))
            {
                let theirs = question(role.other(), field).generals_choice([roll; 2], &tables);
                let chances = question(role, field).chances(plan, theirs, &tables);
                halves_won += 2 * chances.win + chances.stand_off;
            }
            let per_cent = f64::from(halves_won) / 3_200.0;
            println!("{plan:?} wins {per_cent:.0}%");
            assert!(per_cent <= 55.0, "{plan:?} wins {per_cent}%");
        }
    }
}
