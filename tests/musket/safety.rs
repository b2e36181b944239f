//! Checks that the commands, by default, lose no play, misread no file and reveal no secret.

use std::process::Stdio;

use crate::commands::at_the_ford;
use crate::home::{TestHome, force};

#[track_caller]
fn assert_refused(home: &TestHome, arguments: &str, cause: &str) {
    let run = home.run(arguments);
    assert!(run.status == 1 && run.err.contains(cause), "musket {arguments}: {} {}", run.status, run.err);
}

fn weeks_kept(home: &TestHome, save: &str) -> usize {
    home.ok(&format!("back {save}")).lines().count() - 1
}

#[test]
fn a_copy_has_a_history_of_its_own_and_a_moved_save_keeps_its_past() {
    let home = at_the_ford();
    for _ in 0..3 {
        home.ok("resolve ford.save --auto");
    }
    home.write("copy.save", home.read("ford.save"));
    for _ in 0..25 {
        home.ok("resolve copy.save --auto");
    }
    assert_eq!(["ford.save", "copy.save"].map(|save| weeks_kept(&home, save)), [3, 24]);
    std::fs::rename(home.path("ford.save"), home.path("moved.save")).unwrap();
    assert_eq!(weeks_kept(&home, "moved.save"), 3);
}

#[test]
fn going_back_gives_a_saves_own_orders_and_not_its_copys() {
    let home = at_the_ford();
    home.write("copy.save", home.read("ford.save"));
    for (save, choice) in [("ford.save", "Fight"), ("copy.save", "Withdraw")] {
        home.write("orders.csv", format!("Force,Route,On contact\nMain Army,,{choice}\n"));
        home.ok(&format!("orders {save} orders.csv --as Blue"));
        home.ok(&format!("resolve {save}"));
    }
    std::fs::rename(home.path("ford.save"), home.path("moved.save")).unwrap();
    home.ok("orders moved.save orders.csv --as Blue");
    home.ok("back moved.save 1 -o again.save");
    assert!(home.ok("sheet again.save --as Blue").contains("Hold,Fight"));
}

#[test]
fn every_quiet_week_is_kept() {
    let home = at_the_ford();
    assert_eq!(home.run("resolve ford.save --until-event").status, 3);
    assert_eq!(weeks_kept(&home, "ford.save"), 12);
}

#[test]
fn a_damaged_save_is_offered_its_last_sound_copy() {
    let home = at_the_ford();
    home.ok("resolve ford.save");
    let sound = home.read("ford.save");
    home.write("ford.save", "");
    assert_refused(&home, "show ford.save", "musket back ford.save 1 -o NEW.save");
    home.ok("back ford.save 1 -o new.save");
    assert!(home.read("new.save") == sound);
}

#[test]
#[cfg(unix)]
fn the_kept_copies_are_private() {
    use std::os::unix::fs::PermissionsExt;
    let home = at_the_ford();
    home.ok("resolve ford.save");
    let inside = |folder: std::path::PathBuf| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let copies = inside(home.path("earlier")).flat_map(inside).flat_map(inside);
    assert_eq!(
        Vec::from_iter(copies.map(|it| it.metadata().unwrap().permissions().mode() & 0o777)),
        [0o600; 2]
    );
}

#[test]
fn changes_at_the_same_moment_all_count_whatever_the_folders_of_each() {
    let home = at_the_ford();
    let raise = |number: u32| {
        let folder = home.path(&format!("own{number}"));
        std::fs::create_dir(&folder).unwrap();
        let mut command = home.command(&format!("umpire ford.save raise Blue New{number} 0302"));
        command.arg("1 foot").envs(["TMPDIR", "TMP", "MUSKET_HOME"].map(|name| (name, &folder)));
        command.stdout(Stdio::null()).spawn().unwrap()
    };
    let running: Vec<_> = (1..=8).map(raise).collect();
    assert!(running.into_iter().all(|mut command| command.wait().unwrap().success()));
    assert_eq!(home.ok("show ford.save").matches("New").count(), 8);
}

#[test]
fn one_kind_of_file_is_never_written_over_another() {
    let home = at_the_ford();
    let save = home.read("ford.save");
    let scenario = home.read("examples/ford.scenario.ron");
    for (name, arguments) in [
        ("map.pdf", "print ford.save -o map.pdf"),
        ("orders.csv", "sheet ford.save --as Blue -o orders.csv --force"),
        ("po.map.ron", "map convert examples/ford.map.ron po.map.ron --force"),
    ] {
        home.write(name, &save);
        assert_refused(&home, arguments, "is a saved campaign");
        assert!(home.read(name) == save);
    }
    assert_refused(&home, "new lombardy-1799 -o examples/ford.scenario.ron --force", "another kind of file");
    assert!(home.read("examples/ford.scenario.ron") == scenario);
}

#[test]
fn a_briefing_replaces_only_the_same_countrys_of_the_same_campaign() {
    let home = at_the_ford();
    home.ok("new examples/ford.scenario.ron -o other.save --as Blue --as Red --seed 2");
    home.ok("brief ford.save --as Blue -o blue.save");
    home.ok("brief ford.save --as Blue -o blue.save");
    for arguments in ["brief ford.save --as Red -o blue.save", "brief other.save --as Blue -o blue.save"] {
        assert_refused(&home, arguments, "is not this country's briefing");
    }
}

#[test]
fn a_lone_player_is_shown_only_his_own_view_and_the_umpires_pages_say_whose_they_are() {
    let home = TestHome::new();
    home.ok("new examples/ford.scenario.ron -o ford.save --as Blue --seed 1");
    assert!(!home.ok("resolve ford.save --auto").contains("Covering Army"));
    assert!(!home.ok("show ford.save").contains("Covering Army"));
    assert!(home.ok("show ford.save --as umpire").contains("Covering Army"));
    for what in ["map", "counters", "history"] {
        for (viewer, is_the_umpires) in [("", false), ("--as umpire", true)] {
            home.ok(&format!("print ford.save --what {what} -o page.svg {viewer}"));
            assert_eq!(home.text("page.svg").contains("The umpire's copy"), is_the_umpires, "{what}");
        }
    }
}

#[test]
fn show_and_resolve_say_whose_orders_are_in() {
    let home = at_the_ford();
    home.ok("orders ford.save examples/blue.csv --as Blue");
    for command in ["show", "resolve"] {
        let told = home.ok(&format!("{command} ford.save"));
        assert!(
            told.contains("Orders are in from Blue.") && told.contains("No orders are in from Red"),
            "{told}"
        );
    }
}

#[test]
fn a_workbook_goes_out_and_comes_back_as_the_same_orders() {
    let home = at_the_ford();
    let fresh = at_the_ford();
    home.ok("orders ford.save examples/blue.csv --as Blue");
    home.ok("sheet ford.save --as Blue -o orders.xlsx");
    fresh.write("orders.xlsx", home.read("orders.xlsx"));
    fresh.ok("orders ford.save orders.xlsx --as Blue");
    assert_eq!(fresh.ok("sheet ford.save --as Blue"), home.ok("sheet ford.save --as Blue"));
}

#[test]
fn digits_that_are_written_apart_stay_apart() {
    let home = at_the_ford();
    assert!(
        home.command("umpire ford.save rename")
            .args(["Main Army", "14th Foot"])
            .output()
            .unwrap()
            .status
            .success()
    );
    home.write("orders.csv", "Force,Route\n1/4th Foot,0303\n");
    assert_refused(&home, "orders ford.save orders.csv --as Blue", "no force of yours called \"1/4th Foot\"");
    home.write("orders.csv", "Force,Route\n14TH-foot,0303\n");
    home.ok("orders ford.save orders.csv --as Blue");
}

#[test]
fn a_hex_number_means_that_hex_even_where_a_town_has_it_for_a_name() {
    let home = TestHome::new();
    let town = "towns: [(name: \"0303\", hex: \"0402\")], fortresses:";
    home.write("examples/ford.map.ron", home.text("examples/ford.map.ron").replacen("fortresses:", town, 1));
    let warnings = home.run("new examples/ford.scenario.ron -o ford.save --as Blue --as Red").err;
    assert!(warnings.contains("the name is a hex number"), "{warnings}");
    home.write("orders.csv", "Force,Route\nMain Army,0303\n");
    home.ok("orders ford.save orders.csv --as Blue");
    home.ok("resolve ford.save");
    assert_eq!(force(&home.json("show ford.save"), "Main Army").0, "0303");
}

#[test]
fn a_list_of_places_may_have_the_usual_headings() {
    let home = TestHome::new();
    for header in ["city,lat,lng", "Name,LAT,long", "town,geo_lat,geo_lon"] {
        home.write("places.csv", format!("{header},population\nTurin,45.07,7.69,850000\n"));
        home.ok("map from-earth --box 6.5,43,14.5,47.2 -o po.map.ron --force --places places.csv");
        assert!(home.text("po.map.ron").contains("(name: \"Turin\", hex: \"0406"), "{header}");
    }
}

#[test]
fn a_rule_that_is_given_twice_is_refused() {
    let home = TestHome::new();
    let rules = "house_rules: {\"march.allowance\": 4, \"March.Allowance\": 5}, countries:";
    let scenario = home.text("examples/ford.scenario.ron").replacen("countries:", rules, 1);
    home.write("examples/twice.scenario.ron", scenario);
    assert_refused(&home, "check examples/twice.scenario.ron", "is given twice");
}

#[test]
fn the_users_scenario_wins_over_a_built_in_one_of_its_name() {
    let home = TestHome::new();
    home.write("scenarios/lombardy-1799.scenario.ron", home.read("examples/ford.scenario.ron"));
    home.write("scenarios/ford.map.ron", home.read("examples/ford.map.ron"));
    assert!(home.ok("new lombardy-1799 -o war.save --as Blue").contains("Players: Blue"));
}

#[test]
fn a_control_character_in_a_sheet_does_not_reach_the_terminal() {
    let home = at_the_ford();
    home.write("orders.csv", "Force,Route\n\u{1B}[2JGhost\u{9B},0302\n");
    assert_refused(&home, "orders ford.save orders.csv --as Blue", "\"\u{FFFD}[2JGhost\u{FFFD}\"");
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_a_failure() {
    let home = at_the_ford();
    for arguments in ["sheet ford.save --as Blue", "scenarios --json", "--help"] {
        let full_disk = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let run = home.command(arguments).stdout(full_disk).output().unwrap();
        let complaint = String::from_utf8(run.stderr).unwrap();
        assert!(
            run.status.code() == Some(1) && complaint.contains("standard output: cannot be written"),
            "{arguments}"
        );
    }
}

#[test]
fn a_printed_briefing_never_replaces_another_players() {
    let home = at_the_ford();
    for file in ["blue.pdf", "blue.svg", "blue.png"] {
        let print = |country: &str| format!("print ford.save --as {country} --what briefing -o {file}");
        home.ok(&print("Blue"));
        assert_refused(&home, &print("Red"), "another player's briefing");
        home.ok(&print("Blue"));
    }
}

#[test]
fn briefing_a_player_again_does_not_wipe_the_orders_in_the_briefing() {
    let home = at_the_ford();
    let brief = "brief ford.save --as Blue -o blue.briefing";
    home.write("blue.csv", "Force,Route\nMain Army,0303");
    home.ok(brief);
    home.ok("orders blue.briefing blue.csv --as Blue");
    assert_refused(&home, brief, "holds orders that are not in the save");
    home.ok("orders ford.save blue.csv --as Blue");
    home.ok(brief);
}

#[test]
fn a_part_of_an_order_in_a_column_of_its_own_is_refused_under_every_book() {
    let home = at_the_ford();
    home.write("via.csv", "Force,Route,Via\nMain Army,0305,Northby");
    assert_refused(&home, "orders ford.save via.csv --as Blue", "\"Northby\" is under \"Via\"");
    home.write("retreat.csv", "Force,Route,Plan B\nMain Army,0305,Retreat at once");
    assert_refused(&home, "orders ford.save retreat.csv --as Blue", "is under \"Plan B\"");
    home.ok("new danube-1805 -o danube.save --as France");
    home.run("resolve danube.save");
    home.write("pace.csv", "Order,Pace\nauto,forced");
    assert_refused(&home, "orders danube.save pace.csv --as France", "\"forced\" is under \"Pace\"");
}
