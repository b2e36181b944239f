use super::table::*;
use crate::rules::bailey::knowledge::KnownStrength;

const HUSSARS: &str = "units: [(arm: Horse, class: Line, count: 2)]";

fn blue_sees(table: TestScenario) -> bool {
    !table.start().view("Blue").sightings.is_empty()
}

#[test]
fn an_enemy_is_seen_in_our_provinces_and_next_to_our_forces() {
    assert!(blue_sees(table().army("Red Army", C, 500)));
    assert!(!blue_sees(table().army("Red Army", D, 500)));
    assert!(blue_sees(table().army("Red Army", G, 500).army("Blue Army", F, 500)));
    assert!(!blue_sees(table().army("Red Army", H, 500).army("Blue Army", F, 500)));
    assert!(blue_sees(table().army("Red Army", H, 500).force("Blue Hussars", F, HUSSARS)));
}

#[test]
fn a_sighting_has_no_name_or_strength() {
    let trial = table().army("Red Army", C, 500).start();
    let position = trial.game.position(Viewer::of(trial.country("Blue")));
    let seen: Vec<_> =
        position.forces.iter().map(|it| (it.name.clone(), it.kind, it.points.clone())).collect();
    assert_eq!(seen, [(None, "Army", None)]);
}

#[test]
fn cavalry_estimates_an_adjacent_force_to_within_a_quarter() {
    for face in 1..=10 {
        let mut trial = table().army("Red Army", "0514", 1000).force("Blue Hussars", "0513", HUSSARS).start();
        let KnownStrength::Estimated { points: guess, .. } =
            trial.dice(RollPurpose::Estimate, face).week().view("Blue").sightings[0].strength
        else {
            panic!("it is scouted");
        };
        assert!((points(750.0)..=points(1250.0)).contains(&guess) && guess != points(1000.0), "{guess}");
    }
}

#[test]
fn an_enemy_that_marches_out_of_sight_is_remembered_where_it_was() {
    let mut trial = table().army("Red Army", C, 500).start();
    let view = trial.march("Red Army", &[F], "").week().week().view("Blue");
    let sighting = &view.sightings[0];
    assert_eq!(
        (view.board.map.number(sighting.hex).as_str(), sighting.in_sight, sighting.date.week()),
        (C, false, 1)
    );
}

#[test]
fn nothing_that_a_country_cannot_know_changes_what_it_sees() {
    let blue_sees = |table: TestScenario, red_orders: &str| {
        let mut trial = table.army("Blue Army", A, 1000).start();
        trial.march("Blue Army", &[B], "").sheet("Red", red_orders).unwrap();
        format!(
            "{:?}{}{}",
            trial.week().view("Blue"),
            trial.story(Some("Blue")),
            trial.game.sheet(trial.country("Blue"))
        )
    };
    assert_eq!(
        blue_sees(table().army("Red Army", H, 500), "Force,Route"),
        blue_sees(
            table().army("Red Army", "0113", 900).garrison("Red", "0514", 50),
            "Force,From,Takes,Route\nVan,Red Army,2 foot,0115"
        ),
    );
}

#[test]
fn a_force_that_leaves_the_total_it_was_counted_in_is_unknown_again() {
    let mut trial =
        table().army("Blue Army", A, 1000).army("Red Army", B, 900).army("Red Corps", B, 300).start();
    trial
        .march("Red Army", &[], "Pass")
        .march("Red Corps", &[], "Pass")
        .march("Blue Army", &[B], "Pass")
        .week();
    let is_included = |trial: &TestCampaign| {
        trial.view("Blue").sightings.iter().any(|it| matches!(it.strength, KnownStrength::Included { .. }))
    };
    assert!(is_included(&trial));
    assert!(!is_included(trial.march("Red Corps", &[C], "Pass").week()));
}
