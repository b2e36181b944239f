//! Brigades: in scenarios, saves, reports and order sheets.

use super::table::*;
use crate::campaign::{PrintJob, PrintoutKind};

const ARMY: &str = r#"
    commander: (name: "Amherst", rating: 1),
    generals: [(name: "Forster", rating: 0), (name: "Gage", rating: 0)],
    brigadiers: {"1st Brigade": "Forster", "2nd Brigade": "Gage", "Light Brigade": "Gage"},
    units: [
        (arm: Foot, class: Line, names: ["Royals"]),
        (arm: Foot, class: Line, names: ["27th", "42nd"], brigade: "2nd Brigade"),
        (arm: Foot, class: Line, names: ["Rangers"], men: 400, brigade: "Light Brigade"),
        (arm: Foot, class: Line, names: ["17th", "55th"], brigade: "1st Brigade"),
    ]"#;

fn army() -> TestCampaign {
    table().force("Blue Army", A, ARMY).start()
}

/// The generals and units of a force that takes `takes` from the army.
fn detached(takes: &str) -> String {
    let mut trial = army();
    trial.sheet("Blue", &format!("Force,From,Takes,Route\nVan,Blue Army,{takes},")).unwrap();
    let van = trial.week().force("Van");
    let generals = van.banner.commanders.iter().map(|general| &*general.name);
    generals.chain(van.troops.0.iter().map(|unit| &*unit.name)).collect::<Vec<_>>().join(" ")
}

fn brigades_of(force: &Force) -> Vec<String> {
    force.brigades().iter().map(|brigade| format!("{brigade}: {}", brigade.units.len())).collect()
}

#[test]
fn a_brigade_is_detached_whole_with_its_brigadier() {
    assert_eq!(detached("1st brigade"), "Forster 17th 55th");
    assert_eq!(detached("Forster + 55th + 1st Brigade"), "Forster 17th 55th");
    assert_eq!(detached("1 foot + 1st Brigade"), "Forster 17th 55th Rangers");
    let refusal = army().sheet("Blue", "Force,From,Takes,Route\nVan,Blue Army,Light Brigde,").unwrap_err();
    assert!(refusal.contains("did you mean \"Light Brigade\""), "{refusal}");
}

#[test]
fn a_general_stays_while_one_of_his_brigades_does() {
    assert_eq!(detached("Light Brigade"), "Rangers");
    assert_eq!(detached("Light Brigade + 2nd Brigade"), "Gage 27th 42nd Rangers");
}

#[test]
fn a_brigade_that_is_divided_is_whole_again_when_it_rejoins() {
    let mut trial = army();
    trial.sheet("Blue", "Force,From,Takes,Route\nVan,Blue Army,55th,").unwrap();
    assert_eq!(brigades_of(&trial.week().force("Van")), ["1st Brigade: 1"]);
    trial.sheet("Blue", "Force,From,Takes,Route\nBlue Army,Van,all,").unwrap();
    assert_eq!(brigades_of(&trial.week().force("Blue Army"))[2], "1st Brigade under Forster: 2");
}

#[test]
fn brigades_survive_a_save_and_show_only_to_their_own_side() {
    let trial = TestCampaign { game: reloaded(&army().game), bookmark: 0 };
    assert_eq!(
        brigades_of(&trial.force("Blue Army")),
        ["2nd Brigade under Gage: 2", "Light Brigade under Gage: 1", "1st Brigade under Forster: 2"]
    );
    for (country, is_shown) in [("Blue", true), ("Red", false)] {
        let viewer = Viewer::of(trial.country(country));
        let mut notes = trial.game.position(viewer).forces.into_iter().map(|force| force.notes);
        assert_eq!(notes.any(|it| it.contains("1st Brigade under Forster (100 points)")), is_shown);
        let pages = trial
            .game
            .print(PrintJob { what: PrintoutKind::Briefing, ..PrintJob::default() }, viewer)
            .unwrap();
        assert_eq!(pages.iter().any(|page| format!("{page:?}").contains("Rangers")), is_shown);
    }
}

#[test]
fn two_brigadiers_of_one_country_cannot_lead_brigades_of_one_name() {
    let corps = r#"commander: (name: "Howe", rating: 0), brigadiers: {"1st Brigade": "Howe"},
        units: [(arm: Foot, class: Line, brigade: "1st Brigade")]"#;
    let refusal = table().force("Blue Army", A, ARMY).force("Blue Corps", A, corps).refusal();
    assert!(refusal.contains("another \"1st Brigade\", under Forster"), "{refusal}");
}

#[test]
fn a_brigadier_must_be_a_general_of_the_force_and_lead_one_of_its_brigades() {
    for (right, wrong, cause) in [
        ("\"1st Brigade\": \"Forster\"", "\"1st Brigade\": \"Foster\"", "did you mean \"Forster\""),
        (
            "\"1st Brigade\": \"Forster\"",
            "\"Guards\": \"Forster\"",
            "no brigade of this force called \"Guards\"",
        ),
        ("Light Brigade", "Light + Heavy", "may not hold , ; or +"),
    ] {
        let refusal = table().force("Blue Army", A, &ARMY.replace(right, wrong)).refusal();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_computer_general_divides_a_great_army_by_brigades() {
    let army = r#"
        commander: (name: "Amherst", rating: 1),
        generals: [(name: "Forster", rating: 0), (name: "Gage", rating: 0)],
        brigadiers: {"A": "Forster", "B": "Gage"},
        units: [
            (arm: Foot, class: Line, count: 13, brigade: "A"),
            (arm: Foot, class: Line, count: 12, brigade: "B"),
            (arm: Foot, class: Line, count: 11, brigade: "C"),
            (arm: Foot, class: Line, count: 10, brigade: "D"),
        ]"#;
    let mut trial = table().force("Blue Army", A, army).seat("Blue", ComputerLevel::General).start();
    let corps = trial.week().force("Gage's Corps");
    let brigades: Vec<_> = corps.brigades().iter().map(ToString::to_string).collect();
    assert_eq!(brigades, ["B under Gage", "D"]);
}
