use super::table::*;

fn contacts(table: TestScenario, blue: &[&str], red: &[&str]) -> Vec<String> {
    let mut trial = table.start();
    trial
        .march("Blue Army", blue, "Pass")
        .march("Red Army", red, "Pass")
        .week()
        .places_of(DispatchKind::Contact)
}

fn armies(red: &str, switch: &str) -> TestScenario {
    table().army("Blue Army", A, 1000).army("Red Army", red, 900).switch(switch)
}

#[test]
fn with_the_house_rule_armies_that_would_swap_hexes_meet() {
    assert_eq!(contacts(armies(D, "head_on_contact"), &[B, C, D], &[C, B, A]), [C]);
    assert_eq!(contacts(armies(D, "head_on_contact").terrain(C, 'w'), &[B, C, D], &[C, B, A]), [C]);
}

#[test]
fn as_printed_only_a_shared_destination_or_the_same_mp_makes_contact() {
    assert!(contacts(armies(B, "contact_as_printed"), &[B, C, D], &[]).is_empty());
    assert_eq!(contacts(armies(B, "contact_as_printed"), &[B], &[]), [B]);
    assert_eq!(contacts(armies(E, "contact_as_printed"), &[B, C, D], &[D, C, B]), [C]);
}

#[test]
fn an_open_board_shows_every_counter_but_no_strength() {
    let sightings = armies("0116", "open_board").start().view("Blue").sightings;
    assert_eq!(sightings.into_iter().map(|it| it.strength).collect::<Vec<_>>(), [Default::default()]);
}

#[test]
fn a_scenario_can_change_any_number() {
    let rules = r#""march.allowance": 5, "march.across_country.forest_or_mountains": 4, "extrication.results.0.loss": 2.5, "extrication.results.0.then": {"Retreat": 2}"#;
    let mut trial = table().terrain(B, 'M').army("Blue Army", A, 1000).house_rules(rules).start();
    assert_eq!(trial.march("Blue Army", &[B, C, D], "").week().hex("Blue Army"), C);
    assert_eq!(
        reloaded(&trial.game).view(Viewer::Umpire).board.tables.extrication.results[0].loss.to_string(),
        "2.5"
    );
}

#[test]
fn a_bad_house_rule_is_refused_with_its_place_and_cause() {
    for (rule, expected) in [
        (
            r#""march.alowance": 4"#,
            r#"house rule "march.alowance": there is no rule "alowance"; did you mean "allowance"?"#,
        ),
        (r#""march.allowance": "far""#, "invalid type"),
        (r#""march.allowance.far": 1"#, "nothing called"),
        (r#""siege.surrender_on.9": 1"#, "one of its 4 rows"),
        (r#""troops.full_strength.foot": 1"#, "at most 20 units' worth"),
        (r#""march.by_road.open": 0"#, "every hex must cost something"),
        (r#""battle.grades.decisive.routed": 90"#, "over 100%"),
        (r#""printed_battle.rows.0.results": ["S"]"#, "one result for each of the odds"),
        (r#""switches.muster": true, "muster.points": 900000"#, "at most 1,000 of any unit"),
    ] {
        let refusal = table().house_rules(rule).start_with_seed(1).err().unwrap().to_string();
        assert!(refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn after_the_last_year_the_war_goes_to_the_better_fortresses() {
    let table =
        table().fortress("Midfort", "Red", "0114", 3).army("Blue Army", A, 900).with("last_year: 1757");
    let mut trial = table.start_in("Winter", 11).start();
    assert_eq!(trial.week().play(), WhyPlayStopped::Over);
    let tally = trial.game.tally();
    assert_eq!((tally.winner.as_deref(), tally.on_points), (Some("South"), true));
    trial.assert_told("Blue", "score more than its 6");
}

#[test]
fn head_on_contact_does_not_split_a_column() {
    let mut trial = armies(B, "head_on_contact").army("Blue Corps", A, 400).start();
    trial
        .march("Blue Army", &[B], "Pass")
        .march("Blue Corps", &[B], "Pass")
        .march("Red Army", &[A], "Pass")
        .week();
    assert_eq!(trial.places_of(DispatchKind::Contact), [B]);
    trial.assert_told("Red", "Blue declares 1,400 points");
}
