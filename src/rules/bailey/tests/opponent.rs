//! Tests of the `book` level of computer opponent, one decision table at a time.

use super::table::*;

fn against_the_book() -> TestScenario {
    table()
        .highway()
        .garrison("Blue", "0503", 200)
        .garrison("Red", "0514", 200)
        .seat("Red", ComputerLevel::Book)
}

#[test]
fn the_book_invades_with_its_siege_train_takes_a_fortress_and_garrisons_it() {
    let table = against_the_book().fortress("Midfort", "Blue", D, 2).garrison("Blue", D, 120);
    let mut trial = table.army_with("Red Army", "0514", 1200, "SiegeGuns, Engineers").start();
    trial.dice(RollPurpose::Surrender, 1).dice(RollPurpose::Book, 5);
    assert_eq!(trial.week().week().places_of(DispatchKind::Siege), [D]);
    assert_eq!(trial.week().week().week().fortress("Midfort").holder, trial.country("Red"));
    assert!(trial.week().points("Midfort Garrison") > points(90.0));
}

#[test]
fn the_book_does_not_invade_a_fortress_that_it_cannot_breach_but_buys_guns() {
    let mut trial = against_the_book()
        .seat("Blue", ComputerLevel::Idle)
        .army("Red Army", "0514", 1200)
        .start_in("Summer", 12)
        .start();
    assert_eq!(trial.week().hex("Red Army"), "0514");
    assert!(trial.week().force("Red Army").has(Equipment::SiegeGuns));
}

#[test]
fn the_book_intercepts_an_invader_on_the_roll() {
    for (face, battles) in [(6, 1), (5, 0)] {
        let mut trial = against_the_book().army("Blue Army", E, 700).army("Red Army", "0514", 700).start();
        trial.dice(RollPurpose::Book, face).march("Blue Army", &[H], "Pass").week();
        assert_eq!(trial.battles().len(), battles, "{}", trial.story(None));
    }
}

#[test]
fn the_book_relieves_a_siege() {
    let table = against_the_book()
        .fortress("Midfort", "Red", D, 2)
        .garrison("Red", D, 120)
        .army("Red Army", "0514", 1200);
    let mut trial = table.army("Blue Army", C, 600).start();
    trial.dice(RollPurpose::Book, 1).order("Blue Army", "0508,Besiege,Pass").week();
    assert_eq!(
        (trial.places_of(DispatchKind::Battle), trial.fortress("Midfort").siege),
        (vec![D.to_owned()], None)
    );
}

#[test]
fn the_book_refuses_a_bad_battle() {
    let mut trial = against_the_book().army("Blue Army", E, 1500).army("Red Army", H, 600).start();
    trial.march("Blue Army", &[H], "Fight").week();
    assert!(trial.battles().is_empty() && trial.story(None).contains("will not offer battle"));
}

#[test]
fn the_book_goes_into_winter_quarters() {
    let mut trial = against_the_book()
        .army_with("Red Army", D, 1000, "SiegeGuns, SupplyTrain")
        .start_in("Winter", 1)
        .start();
    assert_eq!(trial.week().week().week().hex("Red Army"), "0514");
}

#[test]
fn idle_only_holds() {
    let table = table()
        .highway()
        .seat("Red", ComputerLevel::Idle)
        .army_with("Red Army", H, 2000, "SiegeGuns")
        .army("Blue Army", F, 300);
    let mut trial = table.start();
    trial.march("Blue Army", &[H], "Pass").week().week();
    assert_eq!((trial.hex("Red Army").as_str(), trial.game.tally().battles), (H, 0));
}

#[test]
fn hidden_facts_never_change_its_orders() {
    let red_after = |blue: u32| {
        let mut trial = against_the_book()
            .army("Blue Army", "0101", blue)
            .army_with("Red Army", "0514", 1200, "SiegeGuns")
            .start_with_seed(3)
            .unwrap();
        trial.week().week().force("Red Army")
    };
    assert_eq!(red_after(300), red_after(5000));
    assert!(!red_after(300).orders.route.is_empty());
}

#[test]
fn the_books_light_troops_ride_for_an_invaders_supply_line() {
    let hussars = "units: [(arm: Horse, class: Line, count: 2)]";
    let mut trial =
        against_the_book().army("Blue Army", C, 900).force("Red Hussars", "0707", hussars).start();
    assert_eq!(trial.week().hex("Red Hussars"), B);
    assert!(trial.force("Blue Army").condition.cut_off);
}

#[test]
fn the_book_sends_empty_trains_back_as_a_convoy() {
    let table = against_the_book().army_with("Red Army", "0503", 1200, "SiegeGuns, SupplyTrain");
    let mut trial = table.start();
    trial.rig("Red Army", |army| {
        army.condition.cut_off = true;
        army.baggage[1].stores = points(100.0);
    });
    let convoy = trial.week().force("Convoy");
    assert!(convoy.has(Equipment::SupplyTrain) && convoy.hex().row > 5);
}

#[test]
fn the_book_goes_by_barge_when_that_saves_a_week() {
    let table = against_the_book()
        .course(&meridian(7))
        .fortress("Quay", "Red", "0715", 3)
        .garrison("Red", "0715", 60);
    let table = table.force("Red Flotilla", "0715", "").army_with("Red Army", "0715", 700, "SiegeGuns");
    let mut trial = table.fortress("Upfort", "Blue", "0702", 3).start();
    assert!(trial.dice(RollPurpose::Book, 5).week().story(None).contains("lands from Red Flotilla"));
}

#[test]
fn the_book_invades_over_the_sea_with_as_much_as_its_fleet_can_carry() {
    let table = (1..=9).fold(table(), |table, column| table.terrain(&format!("{column:02}08"), '~'));
    let table =
        table.fortress("Harbour", "Red", E, 3).garrison("Blue", "0503", 200).seat("Red", ComputerLevel::Book);
    let mut trial = table
        .fleet("Red Fleet", "0108", 10)
        .army_with("Red Army", "0514", 1200, "SiegeGuns, SupplyTrain")
        .start();
    assert_eq!(
        trial
            .dice(RollPurpose::Surrender, 10)
            .weeks(9)
            .places_of(DispatchKind::Siege)
            .first()
            .map(String::as_str),
        Some("0503")
    );
    assert!(trial.points("Red Army") <= points(750.0));
}
