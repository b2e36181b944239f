//! Tests of the commands on scenarios of the four two-sided rule books.

use crate::home::TestHome;

const SCENARIOS: [&str; 4] = ["prince-john-1649", "civil-war-1642", "bingland", "danube-1805"];

#[test]
fn the_commands_work_under_each_rule_book() {
    for name in SCENARIOS {
        let home = TestHome::new();
        assert!(home.ok(&format!("check {name}")).contains("is sound"));
        home.ok(&format!("new {name} -o war.save --seed 1"));
        assert!(home.json("resolve war.save")["events"][0]["text"].is_string());
        let shown = home.json("show war.save");
        assert!(
            shown["week"].is_null() && shown["date"].is_string() && shown["fortresses"][0]["hex"].is_string()
        );
        home.ok("print war.save -o war.svg");
        assert!(home.text("war.svg").contains(shown["fortresses"][0]["name"].as_str().unwrap()));
        assert!(home.json(&format!("simulate {name} --games 1"))["games"][0]["winner"].is_string());
    }
}

#[test]
fn a_player_is_waited_for_and_answers_by_word_form_and_sheet() {
    let home = TestHome::new();
    home.ok("new civil-war-1642 -o war.save --as Royalists --seed 2");
    assert_eq!(home.command("resolve war.save").output().unwrap().status.code(), Some(3));
    home.write(
        "result.csv",
        home.ok("result war.save --as Royalists 1").replacen(",,", ",royalists: major victory,", 1),
    );
    assert!(home.ok("result war.save --as Royalists 1 result.csv").contains("7 strategic points"));
    assert!(home.ok("decide war.save --as Royalists 2 claim Stafford").contains("Stafford is claimed"));
    let before = home.read("war.save");
    home.write("orders.csv", "Order\nclaim Coventry\nclaim London\n");
    let refusal =
        String::from_utf8(home.command("orders war.save orders.csv --as Royalists").output().unwrap().stderr)
            .unwrap();
    assert!(
        refusal.contains("orders.csv: line 3: it is not neutral") && home.read("war.save") == before,
        "{refusal}"
    );
    home.write("orders.csv", "Order\nclaim Coventry\ndone\nclaim Reading\n");
    assert!(home.ok("orders war.save orders.csv --as Royalists").contains("only as far as line 3"));
}

#[test]
fn a_save_of_each_rule_book_from_its_first_release_opens_and_plays_on() {
    for name in SCENARIOS {
        let home = TestHome::new();
        home.write(
            "old.save",
            std::fs::read(format!("{}/tests/saves/{name}-2.save", env!("CARGO_MANIFEST_DIR"))).unwrap(),
        );
        let before = home.json("show old.save")["date"].clone();
        // Two turns are played, since an event under the Areas rules can put the calendar back a month.
        home.ok("resolve old.save");
        assert_ne!(home.json("resolve old.save")["date"], before, "{name}");
    }
}

#[test]
fn a_map_beside_its_scenario_is_found_in_any_case_and_never_passed_over_in_silence() {
    let home = TestHome::new();
    let scenario = include_str!("../../scenarios/bingland.scenario.ron");
    let check = |map: &str| {
        home.write("mine.scenario.ron", scenario.replace("\"bingland\"", &format!("{map:?}")));
        let output = home.command("check mine.scenario.ron").output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert!(check("bingland.map.ron").contains("there is no file"));
    assert!(check("bingland").contains("is sound"));
    home.write("bingland.map.ron", include_str!("../../maps/bingland.map.ron").replace("Dewitt", "Mytown"));
    assert!(check("bingland").contains("Dewitt"));
    assert!(check("Bingland.map.ron").contains("Dewitt"));
}

#[test]
fn a_count_of_0_is_warned_of() {
    let home = TestHome::new();
    for (scenario, count) in [
        (include_str!("../../scenarios/prince-john-1649.scenario.ron"), "count: 4, kind"),
        (include_str!("../../scenarios/first-campaign.scenario.ron"), "count: 4"),
    ] {
        home.write("mine.scenario.ron", scenario.replacen(count, &count.replace('4', "0"), 1));
        let output = home.command("check mine.scenario.ron").output().unwrap();
        let told = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(told.contains("0, so it has none"), "{told}");
    }
}
