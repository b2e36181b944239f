//! Tests of prisoner exchanges, neutral countries, alliances and requests to allies.

use super::table::*;

fn are_allied(trial: &mut TestCampaign, a: &str, b: &str) -> bool {
    let a = trial.country(a);
    let b = trial.country(b);
    trial.war().are_allied(a, b)
}

fn with_prisoners(table: TestScenario) -> TestCampaign {
    let mut trial = table.start_in("Summer", 11).start();
    trial.imprison("Blue", "Red", 200).imprison("Red", "Blue", 150);
    trial
}

#[test]
fn exchanged_prisoners_appear_in_the_capital_at_the_interphase() {
    let mut trial = with_prisoners(table());
    assert_eq!(trial.write("Blue", "Red", "Exchange 100 for 120").play(), WhyPlayStopped::Waiting);
    assert_eq!(trial.options("Red"), ["refuse", "accept"]);
    assert!(trial.decide("Red", "accept").week().find("Northby Garrison").is_none());
    trial.play();
    assert_eq!(
        [trial.points("Northby Garrison"), trial.points("Southam Garrison")],
        [points(120.0), points(100.0)]
    );
    assert_eq!(trial.ledger("Blue").captive(), points(80.0));
}

#[test]
fn the_computer_takes_point_for_point_or_better_and_offers_it() {
    for (letter, answer) in
        [("Exchange", "accepts"), ("Exchange 150 for 20", "accepts"), ("Exchange 99.99 for 100", "refuses")]
    {
        let mut trial = with_prisoners(table().seat("Red", ComputerLevel::Book));
        trial.write("Blue", "Red", letter).week().assert_told("Blue", &format!("Red {answer} an exchange"));
    }
    let mut trial = with_prisoners(table().seat("Red", ComputerLevel::Book));
    trial.week().play();
    trial.decide("Blue", "accept").play();
    assert_eq!(trial.points("Northby Garrison"), points(150.0));
}

#[test]
fn a_letter_that_cannot_be_is_refused_and_a_good_one_is_written_back() {
    let mut trial = with_prisoners(table());
    for (to, letter, cause) in [
        ("Red", "Exchange 151 for 10", "line 2, Letter: Blue holds only 150"),
        ("Red", "Alliance", "every country left"),
        ("", "Leave alliance", "no ally"),
        ("Red", "Besiege Southam", "not an ally"),
        ("Rde", "Alliance", "did you mean \"Red\""),
        ("Red", "Greetings", "a letter is one of"),
    ] {
        let refusal = trial.try_write("Blue", to, letter).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
    let blue = trial.write("Blue", "Red", "exchange").country("Blue");
    let sheet = trial.game.sheet(blue);
    trial.sheet("Blue", &sheet).unwrap();
    assert!(sheet.contains("Red,Exchange 150 for 150") && trial.game.sheet(blue) == sheet);
}

/// Adds the neutral country Grey, whose province covers the west of the map and hex D.
fn with_a_neutral() -> TestScenario {
    table().neutral("Grey", "Weston", "0308").garrison("Grey", "0308", 100)
}

#[test]
fn a_neutral_joins_the_enemies_of_whoever_enters_and_meets_them_at_once() {
    let mut trial = with_a_neutral().army("Blue Army", B, 900).army("Grey Army", D, 500).start();
    trial.march("Grey Army", &[], "Pass").march("Blue Army", &[C, D], "Pass");
    assert!(trial.game.orders_in_brief(trial.country("Blue").into())[0].contains("enters neutral Grey"));
    trial.week().assert_told("Red", "Grey gives up its neutrality, and joins South");
    assert_eq!(trial.places_of(DispatchKind::Contact), [D]);
}

#[test]
fn automatic_routes_go_round_a_neutral() {
    let mut trial = with_a_neutral().army("Blue Army", A, 900).start();
    trial.march("Blue Army", &[H], "").weeks(5);
    assert!(trial.hex("Blue Army") == H && !trial.war().neutrals.is_empty());
}

#[test]
fn a_neutral_that_invades_joins_its_victims_enemies() {
    let mut trial = with_a_neutral().army("Grey Army", "0310", 900).start();
    trial.march("Grey Army", &[H], "").week();
    assert!(are_allied(&mut trial, "Grey", "Blue"));
}

#[test]
fn a_neutrals_capital_must_be_held_too() {
    let mut trial = with_a_neutral().army("Blue Army", "0513", 900).start();
    assert_eq!(
        trial.march("Blue Army", &["Southam"], "").week().fortress("Southam").holder,
        trial.country("Blue")
    );
}

fn four_sides() -> TestScenario {
    table()
        .country("Green", "South", "Eastwick", "0806")
        .country("Grey", "West", "Weston", "0209")
        .start_in("Summer", 11)
}

#[test]
fn an_alliance_takes_the_consent_of_every_member_at_the_interphase() {
    for (answer, is_made) in [("accept", true), ("refuse", false)] {
        let mut trial = four_sides().garrison("Red", "0514", 100).army("Blue Army", "0513", 900).start();
        trial
            .imprison("Blue", "Red", 100)
            .write("Blue", "Red", "Alliance")
            .order("Blue Army", "Southam,Besiege")
            .week()
            .play();
        assert!(trial.options("Grey").is_empty());
        trial.decide("Red", "accept").decide("Green", answer).play();
        assert_eq!(are_allied(&mut trial, "Blue", "Green"), is_made);
        assert_eq!(trial.fortress("Southam").siege.is_none(), is_made);
        assert_eq!(trial.find("Northby Garrison").is_some(), is_made);
    }
}

#[test]
fn two_treaties_cannot_take_in_every_country_between_them() {
    let mut trial = four_sides().start();
    trial.write("Blue", "Red", "Alliance").write("Grey", "Blue", "Alliance").week().play();
    for country in ["Red", "Green", "Blue"] {
        trial.decide(country, "accept");
    }
    trial.play();
    assert!(!are_allied(&mut trial, "Grey", "Red"));
    assert!(trial.story(None).contains("Events have overtaken"));
}

#[test]
fn a_country_leaves_after_a_seasons_notice_and_gives_up_its_allys_walls() {
    let mut trial = four_sides().garrison("Green", "0514", 100).garrison("Red", "0514", 100).start();
    trial.write("Green", "", "Leave alliance").week().assert_told("Blue", "after Autumn 1757, week 12");
    assert!(are_allied(trial.weeks(12), "Green", "Red"));
    assert!(!are_allied(trial.weeks(1), "Green", "Red"));
    assert!(!trial.force("Southam Defenders").post.inside_walls);
}

#[test]
fn the_computer_allies_only_against_a_stronger_third_side() {
    for (proposer, is_made) in [("Blue", true), ("Red", false)] {
        let mut trial = four_sides().seat("Grey", ComputerLevel::Book).start();
        trial.dice(RollPurpose::Book, 4).write(proposer, "Grey", "Alliance").week().play();
        for country in ["Blue", "Green"] {
            if trial.options(country).contains(&"accept".into()) {
                trial.decide(country, if is_made || country == "Green" { "accept" } else { "refuse" });
            }
        }
        trial.play();
        assert_eq!(are_allied(&mut trial, proposer, "Grey"), is_made, "{}", trial.story(None));
    }
}

#[test]
fn the_computer_leaves_an_ally_that_keeps_its_capital() {
    let mut trial =
        four_sides().fortress("Outpost", "Green", "0808", 3).seat("Green", ComputerLevel::Book).start();
    let capital = trial.view("Red").board.capital(trial.country("Green")).unwrap();
    let red = trial.country("Red");
    trial.war().fortress_mut(capital).holder = red;
    trial.weeks(2).assert_told("Red", "Green gives notice");
}

fn with_an_ally(equipment: &str) -> TestScenario {
    let table =
        table().highway().country("Green", "North", "Eastwick", "0803").seat("Green", ComputerLevel::Book);
    let table =
        table.fortress("Midfort", "Red", F, 2).fortress("Sidefort", "Red", "0808", 3).garrison("Red", F, 100);
    table.garrison("Green", "0803", 200).army_with("Green Army", "0803", 900, equipment).army(
        "Blue Army",
        "0203",
        500,
    )
}

#[test]
fn an_ally_besieges_covers_or_joins_as_it_is_asked() {
    for (letter, hex) in [("Besiege Midfort", F), ("Cover Northby", "0503"), ("Join Blue Army", "0203")] {
        let mut trial = with_an_ally("SiegeGuns, SupplyTrain").start();
        trial.write("Blue", "Green", letter).week().assert_told("Blue", "Green agrees to");
        assert_eq!(trial.weeks(4).hex("Green Army"), hex, "{letter}");
    }
}

#[test]
fn an_ally_that_declines_says_why() {
    let table = with_an_ally("");
    for (table, reason) in [
        (table.clone(), "lacks the numbers or the siege guns"),
        (table.clone().start_in("Winter", 1), "in winter"),
        (table.army("Red Army", "0902", 300), "enemy army in its own land"),
    ] {
        table.start().write("Blue", "Green", "Besiege Midfort").weeks(1).assert_told("Blue", reason);
    }
}
