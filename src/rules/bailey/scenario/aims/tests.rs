use super::means::{SideMeans, week_of_arrival};
use crate::campaign::shelf::{self, ScenarioText};
use crate::campaign::{Campaign, CampaignSetup, RuleBook, UmpireRunOptions, Viewer};
use crate::files::SourceFile;
use crate::rules;
use crate::rules::bailey::Game;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::scenario::Scenario;

/// Southam is five hexes of open ground south of Northby. Islay is on an island, and 0109 is walled in by mountains.
const MAP: &str = r#"(format: 1, name: "Test",
    terrain: ["....~~~", "....~~~", "....~~.", "....~~~", "....~~~", "....~~~", "....~~~", "MM..~~~", ".M..~~~"],
    fortresses: [(name: "Northby", hex: "0201", class: 1), (name: "Southam", hex: "0206", class: 1),
        (name: "Islay", hex: "0703", class: 3), (name: "Haven", hex: "0401", class: 3)])"#;
const SCENARIO: &str = r#"(format: 1, name: "Test", rules: HorseAndMusket, map: "test", any_fortresses: true,
    start: (year: 1777, season: Summer, week: 1), last_week: (year: 1777, season: Summer, week: 12),
    countries: [(name: "Blue", fortresses: ["Northby", "Haven"], generals: [(name: "Spare", rating: 0)]),
        (name: "Red", fortresses: ["Southam", "Islay"])],
    forces: [
        (name: "Army", country: "Blue", kind: Army, hex: "Northby", commander: (name: "Burgoyne", rating: 0),
            units: [(arm: Foot, class: Line, count: 10)]),
        (name: "Garrison", country: "Red", kind: Garrison, hex: "Southam", commander: (name: "Gates", rating: 0),
            units: [(arm: Foot, class: Line, count: 4)]),
    ],
    aims: [(alliance: "Blue", text: "Do it.", points: 1, goal: GOAL)], events: [],
)"#;

type Change = (&'static str, &'static str);
const GUNS: Change = ("count: 10)]", "count: 10)], equipment: [SiegeGuns]");
const FLEET: Change =
    ("forces: [", r#"forces: [(name: "Fleet", country: "Blue", kind: Fleet, hex: "Haven", ships: 4),"#);
const A_YEAR: Change = ("season: Summer, week: 12", "season: Winter, week: 12");

fn on_the_map(scenario: &str) -> ScenarioText {
    ScenarioText::with_its_map(SourceFile::new("test", scenario), MAP.into())
}

/// The warnings about a scenario in which Blue has one aim. `BY n` in `goal` gives the aim's last week.
fn warnings(goal: &str, changes: &[Change]) -> String {
    let goal = match goal.split_once(" BY ") {
        Some((goal, week)) => format!("{goal}, by: (year: 1777, season: Summer, week: {week})"),
        None => goal.into(),
    };
    let text = changes.iter().fold(SCENARIO.replace("GOAL", &goal), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    let read = rules::Scenario::read_for_its_author(&on_the_map(&text));
    let warnings = read.unwrap_or_else(|errors| panic!("{errors}")).1.0.into_iter().map(|it| it.to_string());
    warnings.filter(|warning| warning.contains("cannot be met")).collect()
}

#[track_caller]
fn assert_hopeless(goal: &str, changes: &[Change], cause: &str) {
    let warnings = warnings(goal, changes);
    assert!(warnings.contains(cause), "{goal}: {warnings}");
}

#[track_caller]
fn assert_possible(goal: &str, changes: &[Change]) {
    assert_eq!(warnings(goal, changes), "", "{goal}");
}

#[test]
fn a_place_must_be_reached_and_in_time() {
    assert_hopeless(
        r#"Bring(points: 50, to: "0109")"#,
        &[],
        r#"aim 1: "Do it" cannot be met: its side's troops have no way to 0109"#,
    );
    assert_hopeless(
        r#"Bring(points: 50, to: "0205") BY 1"#,
        &[],
        "no troops can get to 0205 before Summer 1777, week 2",
    );
    assert_possible(r#"Bring(points: 50, to: "0205") BY 2"#, &[]);
    assert_possible(r#"Bring(points: 50, to: "0204") BY 1"#, &[]);
}

#[test]
fn an_island_needs_ships_or_the_time_to_build_them_or_troops_that_arrive_there() {
    assert_hopeless(r#"Take("Islay")"#, &[], "no way to Islay");
    assert_possible(r#"Take("Islay")"#, &[FLEET]);
    assert_possible(r#"Take("Islay")"#, &[A_YEAR]);
    let rising = r#"events: [(name: "Rising", country: "Blue", text: "Up.", effects: [Arrive(pieces: "1 foot", at: "0109", name: "Clans")])]"#;
    assert_possible(r#"Bring(points: 50, to: "0109")"#, &[("events: []", rising)]);
}

#[test]
fn troops_that_are_no_force_of_their_own_arrive_in_a_garrison_whatever_place_is_named() {
    let recruits = r#"events: [(name: "Recruits", country: "Blue", text: "Up.", effects: [Arrive(pieces: "1 foot", at: "0109")])]"#;
    assert_hopeless(r#"Bring(points: 50, to: "0109")"#, &[("events: []", recruits)], "no way to 0109");
}

#[test]
fn a_secret_aim_that_cannot_be_met_is_not_quoted_to_those_who_start_the_campaign() {
    let file = on_the_map(&SCENARIO.replace("GOAL", r#"Take("Islay"), secret: true"#));
    assert!(rules::Scenario::read_for_its_author(&file).unwrap().1.to_string().contains("Do it"));
    assert!(!rules::Scenario::read(&file).unwrap().1.to_string().contains("Do it"));
}

#[test]
fn a_fortress_needs_an_army_and_the_means_and_time_for_a_siege() {
    let take = r#"Take("Southam")"#;
    assert_hopeless(
        take,
        &[("count: 10", "count: 5")],
        "only an army of over 250 points can besiege Southam",
    );
    assert_hopeless(take, &[GUNS, ("count: 4", "count: 11")], "500 points are too few to besiege the 550");
    assert_hopeless(take, &[GUNS, ("count: 10", "count: 7")], "with too few troops to open trenches");
    assert_hopeless(
        r#"Hold("Southam")"#,
        &[],
        "with no siege guns, Southam cannot fall before Autumn 1777, week 4",
    );
    assert_hopeless(
        r#"Take("Southam") BY 4"#,
        &[GUNS],
        "met: Southam cannot fall before Summer 1777, week 5",
    );
    assert_possible(r#"Take("Southam") BY 5"#, &[GUNS]);
    assert_possible(take, &[A_YEAR]);
    assert_possible(r#"Hold("Northby") BY 1"#, &[]);
    let train = r#"events: [(name: "Train", country: "Blue", text: "Guns.", effects: [Arrive(pieces: "siege guns")])]"#;
    assert_possible(take, &[("events: []", train)]);
}

#[test]
fn an_army_and_a_battle_need_the_troops() {
    assert_hopeless("KeepArmy(501)", &[], "can have only 500");
    assert_possible("KeepArmy(625)", &[A_YEAR]);
    assert_hopeless("KeepArmy(626)", &[A_YEAR], "can have only 625");
    assert_hopeless("WinBattle(against: 201, grade: Minor)", &[], "can have only 200");
    assert_possible("WinBattle(against: 200, grade: Minor)", &[]);
    let on_the_island = [(r#"hex: "Southam""#, r#"hex: "Islay""#)];
    assert_hopeless("WinBattle(against: 200, grade: Minor)", &on_the_island, "the armies cannot meet");
}

#[test]
fn a_blockade_needs_ships_and_enough_weeks() {
    assert_hopeless(
        r#"Blockade(port: "Islay", weeks: 1)"#,
        &[],
        "cannot be complete before Autumn 1777, week 1",
    );
    assert_hopeless(r#"Blockade(port: "Islay", weeks: 1)"#, &[(r#", "Haven"]"#, "]")], "has no ships");
    assert_hopeless(r#"Blockade(port: "Islay", weeks: 13)"#, &[FLEET], "cannot be complete");
    assert_possible(r#"Blockade(port: "Islay", weeks: 12)"#, &[FLEET]);
}

#[test]
fn a_general_must_serve_the_side_and_not_be_sure_of_recall() {
    assert_hopeless(r#"KeepGeneral("Gates")"#, &[], "Gates does not serve its side");
    assert_hopeless(r#"KeepGeneral("Spare")"#, &[], "only under the house rule for careers");
    let recall = (
        "events: []",
        r#"events: [(name: "Disgrace", country: "Blue", text: "Go.", effects: [Recall("Burgoyne")])]"#,
    );
    assert_hopeless(r#"KeepGeneral("Burgoyne")"#, &[recall], "is sure to recall Burgoyne");
    assert_possible(
        r#"KeepGeneral("Burgoyne")"#,
        &[recall, (r#"text: "Go.","#, r#"text: "Go.", when: (chance: 50),"#)],
    );
}

#[test]
fn an_aim_that_an_event_brings_is_judged_too() {
    let orders = r#"events: [(name: "Orders", country: "Blue", text: "Go.", when: (from: (year: 1777, season: Summer, week: 6)),
        effects: [NewAim((alliance: "Blue", text: "Stay.", points: 1, goal: KeepArmy(1), by: (year: 1777, season: Summer, week: 5)))])]"#;
    assert_hopeless(
        "KeepArmy(1)",
        &[("events: []", orders)],
        r#"event "Orders": "Stay" cannot be met: its time is up before it is set"#,
    );
}

#[test]
fn a_named_unit_brings_its_own_men_and_an_impossible_number_is_warned_of() {
    let rifles = r#"events: [(name: "Morgan", country: "Blue", text: "Rifles.",
        effects: [Arrive(units: [(name: "Riflemen", arm: Foot, class: Guard, men: 480)])])]"#;
    assert_hopeless("KeepArmy(513)", &[("events: []", rifles)], "can have only 512");
    let text = SCENARIO.replace("GOAL", "KeepArmy(1)").replace("events: []", &rifles.replace("480", "150"));
    let read = |text: &str| Scenario::read(&on_the_map(text));
    let warnings = read(&text).ok().unwrap().1.to_string();
    assert!(warnings.contains("Riflemen counts as 200 men and not 150"), "{warnings}");
    let refusal = read(&text.replace("Riflemen", "Rifles, Morgan's")).err().unwrap().to_string();
    assert!(refusal.contains("may not hold ,"), "{refusal}");
}

#[test]
fn no_built_in_or_random_scenario_has_an_aim_that_cannot_be_met() {
    let random = (1..=4).map(|seed| rules::random::name(2 + seed % 3, seed as u64));
    for name in shelf::names().into_iter().chain(random) {
        let file = rules::Scenario::file(&name).unwrap();
        let warnings = rules::Scenario::read_for_its_author(&file).unwrap().1.to_string();
        assert!(!warnings.contains("cannot be met"), "{warnings}");
    }
}

#[test]
fn no_force_in_play_gets_anywhere_sooner_than_was_thought_possible() {
    for (name, seed) in [("prague-1757", 1), ("prague-1757", 2), ("first-campaign", 1), ("flanders-1706", 1)]
    {
        let (scenario, _) = Scenario::read(&ScenarioText::find(name).unwrap()).unwrap();
        let Scenario { board, war, forces, events } = &scenario;
        let means: Vec<_> =
            board.country_ids().map(|it| SideMeans::of(war.side_of(it), board, forces, events)).collect();
        let mut game = Game::start(&scenario, &CampaignSetup { seed, ..CampaignSetup::default() }).unwrap();
        for week in 1..=5 {
            game.play(UmpireRunOptions { auto: true, every_die: None });
            for force in game.view(Viewer::Umpire).forces.iter().filter(|force| force.points() > Points::ZERO)
            {
                let soonest = week_of_arrival(&means[force.country().index()].journeys(week), force.hex());
                // Troops that an event has only just brought are counted from the next week.
                let is_new = forces.iter().all(|first| first.id() != force.id());
                assert!(
                    soonest.is_some_and(|soonest| soonest <= week + u32::from(is_new)),
                    "{name}, week {week}: {}",
                    force.name()
                );
            }
        }
    }
}
