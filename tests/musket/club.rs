//! Tests of the commands for an umpired campaign: briefings, order sheets, miniatures battles and printing.

use crate::commands::{after_the_first_week, at_the_ford, kinds};
use crate::desk::force;

#[test]
fn a_player_writes_orders_in_a_briefing_and_the_umpire_takes_them_in() {
    let desk = at_the_ford();
    desk.ok("brief ford.save --as Blue -o blue.save");
    desk.ok("orders blue.save examples/blue.csv --as Blue");
    desk.write("back.csv", desk.ok("sheet blue.save --as Blue"));
    for refused in ["resolve blue.save", "show blue.save --as Red", "brief ford.save --as Blue -o ford.save"]
    {
        assert_eq!(desk.run(refused).status, 1, "{refused}");
    }
    desk.ok("orders ford.save back.csv --as Blue");
    desk.ok("resolve ford.save --every-die 10");
    assert_eq!(force(&desk.json("show ford.save"), "Main Army").0, "0306");
    assert!(desk.run("orders ford.save back.csv --as Blue").err.contains("it is now Summer 1757, week 2"));
    assert!(desk.ok("gazette ford.save").contains("Summer 1757, week 1"));
}

#[test]
fn a_battle_goes_to_the_table_and_its_result_comes_back_in_a_file() {
    let desk = after_the_first_week();
    desk.ok("umpire ford.save rule switches.table_battles true");
    desk.write("attack.csv", "Force,Route,On contact\nMain Army,307,Fight\n");
    desk.write("stand.csv", "Force,Route,On contact\nCovering Army,,Pass\n");
    desk.ok("orders ford.save attack.csv --as Blue");
    desk.ok("orders ford.save stand.csv --as Red");
    assert_eq!(desk.run("resolve ford.save").status, 3);
    let id = desk.json("show ford.save")["waiting"][0]["id"].clone();
    desk.ok(&format!("decide ford.save --as Blue {id} table 120"));
    // A battle's id is the number of its hex, so the id reveals nothing about either side's other decisions.
    assert_eq!(id, 307);
    assert!(desk.ok("decide ford.save --as Red 307 dice").contains("needs the other side's consent"));
    desk.write("agreed.save", desk.read("ford.save"));
    assert!(desk.ok("decide agreed.save --as Blue 307 dice").contains("will now play on"));
    desk.write("twice.csv", "Entry,Value,Casualties\nWinner,Blue\nGrade,Minor\nRed,,10\nDefender,,1\n");
    assert!(
        desk.run("result ford.save --as Red 307 twice.csv").err.contains("line 5: Defender is given twice")
    );
    desk.ok("print ford.save -o red.pdf --as Red --what battle");
    let form = desk.ok(&format!("result ford.save --as Red {id}"));
    desk.write(
        "result.csv",
        form.replace("Winner,,", "Winner,Red,")
            .replace("Grade,,", "Grade,minor,")
            .replace("Attacker,,,", "Attacker,,12,"),
    );
    assert!(
        desk.ok(&format!("result ford.save --as Red {id} result.csv --check"))
            .contains("Blue must extricate")
    );
    assert_eq!(desk.run("resolve ford.save").status, 3);
    desk.ok(&format!("result ford.save --as Red {id} result.csv"));
    assert!(kinds(&desk.json("resolve ford.save --auto")).contains(&"battle"));
    assert!(force(&desk.json("show ford.save"), "Main Army").1 < 910.0);
}

#[test]
fn everything_is_printed_in_each_format() {
    let desk = after_the_first_week();
    for (what, words) in [
        ("map", "0302"),
        ("map --tiled --paper letter", "Southam"),
        ("counters", "Main"),
        ("orders", "Main Army"),
        ("blank-orders", "Route of march"),
        ("reference", "Extrication"),
        ("briefing", "Other forces seen"),
        ("gazette", "The Gazette"),
        ("history", "a history"),
    ] {
        desk.ok(&format!("print ford.save -o page.svg --as Blue --what {what}"));
        assert!(
            desk.text("page.svg").contains(words) && !desk.text("page.svg").contains("Covering"),
            "{what}"
        );
    }
    for (file, out, mark) in [
        ("examples/ford.map.ron", "map.png", &b"\x89PNG"[..]),
        ("examples/ford.scenario.ron", "map.pdf", b"%PDF"),
    ] {
        desk.ok(&format!("print {file} -o {out}"));
        assert!(desk.read(out).starts_with(mark));
    }
    assert!(desk.run("print ford.save -o map.doc").err.contains("must end in .pdf"));
    assert!(desk.run("print ford.save -o orders.pdf --what orders").err.contains("--as"));
}
