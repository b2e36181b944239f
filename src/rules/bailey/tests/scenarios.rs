use super::table::*;

const SCENARIO: &str = include_str!("../../../../examples/ford.scenario.ron");
const MAP: &str = include_str!("../../../../examples/ford.map.ron");

#[test]
fn a_broken_scenario_is_refused_with_its_place_and_cause() {
    for (good, bad, expected) in [
        ("format: 1", "format: 9", "line 2, `format`: format 9 is from a newer version"),
        ("HorseAndMusket", "Chess", "line 4, `rules`: there is no rule book \"Chess\""),
        ("ford.map", "fjord.map", "line 5, `map`: there is no file"),
        ("week: 1", "week: 13", "line 6, `start`: week 13 is not from 1 to 12"),
        ("Summer", "Sumer", "line 6, column"),
        (
            "[\"Southam\"]",
            "[\"Southum\"]",
            "line 9, country \"Red\": there is no fortress \"Southum\"; did you mean \"Southam\"?",
        ),
        ("[\"Southam\"]", "[\"Northby\"]", "Northby is already held by Blue"),
        ("[\"Southam\"]", "[]", "needs at least one fortress"),
        ("\"South\"", "\"north\"", "every country is in one alliance"),
        ("hex: \"0302\"", "hex: \"0101\"", "line 15, force \"Main Army\": hex 0101 is sea"),
        ("hex: \"0302\"", "hex: \"0502\"", "mountains with no road"),
        ("hex: \"0308\"", "hex: \"0307\"", "a garrison needs a fortress of its own side"),
        ("\"Main Army\"", "\"northby garrison\"", "another force of that country has that name"),
        ("count: 14", "count: 4000000000", "at most 500 units"),
        ("count: 14", "count: 14, points: 51", "full strength of 50"),
        ("count: 14", "cuont: 14", "line 16, column"),
        ("equipment:", "commander: (name: \"X\", rating: 3), equipment:", "rating of 3"),
    ] {
        let refusal =
            read_scenario(&SCENARIO.replacen(good, bad, 1), "ford.map.ron", MAP).err().unwrap().to_string();
        assert!(refusal.contains("test.scenario.ron: ") && refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn letter_case_makes_no_difference() {
    let (scenario, _) = read_scenario(&SCENARIO.to_lowercase(), "ford.map.ron", MAP).unwrap();
    assert_eq!(scenario.forces.iter().map(Force::points).sum::<Points>(), points(1900.0));
}

#[test]
fn a_fortress_that_nobody_holds_becomes_a_town() {
    let map = MAP.replace("fortresses: [", "fortresses: [(name: \"Ruin\", hex: \"0202\", class: 1),");
    let (scenario, warnings) = read_scenario(SCENARIO, "ford.map.ron", &map).unwrap();
    assert_eq!((scenario.board.map.fortresses.len(), &*scenario.board.map.towns[0].name), (2, "Ruin"));
    assert!(warnings.to_string().contains("no country holds Ruin"));
}

#[test]
fn silesia_has_the_printed_fortresses_and_its_armies() {
    let view = silesia(1).view(Viewer::Umpire);
    let summary = |country| {
        let strength = |garrisons| {
            view.forces
                .iter()
                .filter(|it| it.country() == country && it.banner.is_garrison == garrisons)
                .map(Force::points)
                .sum::<Points>()
        };
        format!(
            "{} {} {} {}",
            view.board.country(country).name,
            view.war.held_by(country).count(),
            strength(false),
            strength(true)
        )
    };
    let summaries: Vec<_> = view.board.listed_countries().into_iter().map(summary).collect();
    assert_eq!(
        summaries,
        ["Prussia 7 2,310 680", "Hanover 7 1,000 680", "Austria 7 2,310 680", "Saxony 7 1,000 680"]
    );
}

#[test]
fn every_problem_is_reported_at_once() {
    let broken = SCENARIO
        .replace("[\"Northby\"]", "[\"Norby\"]")
        .replace("[\"Southam\"]", "[\"Sotham\"]")
        .replace("0307", "0399");
    let refusal = read_scenario(&broken, "ford.map.ron", MAP).err().unwrap().to_string();
    assert!(["Norby", "Sotham", "0399"].iter().all(|fault| refusal.contains(fault)), "{refusal}");
}
