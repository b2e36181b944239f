//! One file that holds a scenario and its map, as a friend with another data folder gets it.

use crate::home::TestHome;

const FORD: &str = "examples/ford.scenario.ron";

/// Packs a scenario, and returns a friend's folder that has only that file, called `name`.
fn sent(author: &TestHome, scenario: &str, name: &str) -> TestHome {
    author.ok(&format!("pack {scenario} -o sent --force"));
    let friend = TestHome::new();
    std::fs::remove_dir_all(friend.path("examples")).unwrap();
    friend.write(name, author.read("sent"));
    friend
}

#[test]
fn a_pack_of_any_rule_book_starts_the_same_campaign_as_its_scenario() {
    let author = TestHome::new();
    for scenario in
        [FORD, "prague-1757", "random-2-1", "prince-john-1649", "civil-war-1642", "bingland", "danube-1805"]
    {
        let friend = sent(&author, scenario, "war.musket");
        author.ok(&format!("new {scenario} -o war.save --seed 1 --force"));
        friend.ok("new war.musket -o war.save --seed 1");
        assert!(author.read("war.save") == friend.read("war.save"), "{scenario}");
        assert!(friend.ok("check war.musket").contains("the scenario is"));
    }
}

#[test]
fn a_pack_serves_in_every_command_whatever_it_is_called() {
    let author = TestHome::new();
    for name in
        ["war", "war.save", "war.map.ron", "war.csv", "war.tmx", "war.zip", "prague-1757", "random-2-1"]
    {
        let friend = sent(&author, FORD, name);
        assert!(friend.ok(&format!("check {name}")).contains("the scenario is"), "{name}");
        friend.ok(&format!("new {name} -o new.save --as Blue"));
        friend.ok(&format!("simulate {name} --games 1 --weeks 1 --seat Blue=idle"));
        friend.ok(&format!("print {name} --what counters --as Blue -o counters.svg"));
        friend.ok(&format!("pack {name} -o again"));
        assert_eq!(friend.read("again"), friend.read(name));
        let refusal = friend.run(&format!("play {name} --as Nobody")).err;
        assert!(refusal.contains("choose from Blue, Red"), "{name}: {refusal}");
    }
}

#[test]
fn a_pack_in_the_scenarios_folder_is_listed_and_goes_by_its_name() {
    let friend = sent(&TestHome::new(), FORD, "scenarios/our-war.musket");
    assert!(friend.ok("scenarios").contains("our-war"));
    friend.ok("new our-war -o war.save --as Blue");
}

#[test]
fn a_maps_credits_are_printed_from_a_campaign_that_began_from_a_pack() {
    let author = TestHome::new();
    let credit = "Roads <after> a survey by the club & friends.";
    for (scenario, map) in [("first-campaign", "weir-valley"), ("bingland", "bingland")] {
        let shipped =
            |file: String| std::fs::read_to_string(format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        author.write("ours.scenario.ron", shipped(format!("scenarios/{scenario}.scenario.ron")));
        author.write(
            &format!("{map}.map.ron"),
            format!("// {credit}\n{}", shipped(format!("maps/{map}.map.ron"))),
        );
        let friend = sent(&author, "ours.scenario.ron", "war.musket");
        assert!(friend.text("war.musket").contains(credit));
        friend.ok("new war.musket -o war.save");
        friend.ok("print war.save -o map.svg");
        author.ok(&format!("print {map}.map.ron -o map.svg"));
        for svg in [friend.text("map.svg"), author.text("map.svg")] {
            assert!(svg.contains("Roads &lt;after&gt; a survey by the club &amp; friends."), "{scenario}");
        }
    }
}

#[test]
fn a_pack_that_a_text_editor_or_a_mail_program_has_saved_again_reads_alike() {
    let friend = sent(&TestHome::new(), FORD, "war");
    let text = format!("\u{FEFF}{}", friend.text("war").replace('\n', "\r\n"));
    for bytes in [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        friend.write("resaved", bytes);
        friend.ok("pack resaved -o again --force");
        assert_eq!(friend.read("again"), friend.read("war"));
    }
}

#[test]
fn a_damaged_pack_is_refused_with_its_place_and_cause() {
    let friend = sent(&TestHome::new(), FORD, "war.musket");
    let good = friend.text("war.musket");
    for (text, cause) in [
        (good[..good.len() / 2].to_owned(), "war.musket: line "),
        (good.replacen("format: 1", "format: 2", 1), "format 2 is from a newer version"),
        (good.replace("week: 1", "week: 13"), "war.musket, in its scenario: line 6, `start`"),
        (good.replace("class: 1", "class: 7"), "war.musket, in its map: line 18"),
        (good.clone() + &" ".repeat(4 << 20), "over the limit of 4 MB"),
    ] {
        friend.write("war.musket", text);
        let run = friend.run("new war.musket -o war.save");
        assert!(run.status == 1 && run.err.contains(cause), "{cause}: {}", run.err);
    }
}

#[test]
fn packing_refuses_a_broken_scenario_and_replaces_only_another_pack_and_only_when_forced() {
    let home = TestHome::new();
    home.write("broken.scenario.ron", home.text(FORD));
    home.ok("pack bingland -o war.musket");
    let before = [home.read(FORD), home.read("war.musket")];
    for (command, cause) in [
        ("pack broken.scenario.ron -o war.musket --force".into(), "there is no file"),
        (format!("pack {FORD} -o war.musket"), "give --force"),
        (format!("pack {FORD} -o {FORD} --force"), "choose another name"),
        (format!("new {FORD} -o war.musket --force"), "choose another name"),
    ] {
        let run = home.run(&command);
        assert!(run.status == 1 && run.err.contains(cause), "{command}: {}", run.err);
    }
    assert_eq!([home.read(FORD), home.read("war.musket")], before);
}

#[test]
fn check_warns_of_an_aim_that_cannot_be_met() {
    let home = TestHome::new();
    let aim = r#"last_week: (year: 1757, season: Summer, week: 8),
        aims: [(alliance: "Blue", text: "Take Southam.", points: 3, goal: Take("Southam"))], countries:"#;
    home.write(FORD, home.text(FORD).replace("countries:", aim));
    let run = home.run(&format!("check {FORD}"));
    assert!(
        run.status == 0 && run.err.contains("\"Take Southam\" cannot be met: with no siege guns"),
        "{}",
        run.err
    );
}
