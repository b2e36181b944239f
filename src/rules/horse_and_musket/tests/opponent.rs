//! The computer countries, one table of the book at a time.

use super::{super::tables::Tables, table::*};

fn against_the_book() -> Table {
    table().highway().garrison("Blue", "0503", 200).garrison("Red", "0514", 200).seat("Red", Level::Book)
}

#[test]
fn it_invades_with_its_siege_train_takes_a_fortress_and_garrisons_it() {
    let table = against_the_book().fortress("Midfort", "Blue", D, 2).garrison("Blue", D, 120);
    let mut trial = table.army_with("Red Army", "0514", 1200, "SiegeGuns, Engineers").start();
    trial.dice(Purpose::Surrender, 1).dice(Purpose::Book, 5);
    assert_eq!(trial.week().week().places_of("siege"), [D]);
    assert_eq!(trial.week().week().week().fortress("Midfort").holder, trial.country("Red"));
    assert!(trial.week().points("Midfort Garrison") > points(90.0));
}

#[test]
fn it_does_not_invade_a_fortress_that_it_cannot_breach_but_buys_guns() {
    let mut trial = against_the_book()
        .seat("Blue", Level::Idle)
        .army("Red Army", "0514", 1200)
        .start_in("Summer", 12)
        .start();
    assert_eq!(trial.week().hex("Red Army"), "0514");
    assert!(trial.week().force("Red Army").has(Equipment::SiegeGuns));
}

#[test]
fn it_intercepts_an_invader_on_the_roll() {
    for (face, battles) in [(6, 1), (5, 0)] {
        let mut trial = against_the_book().army("Blue Army", E, 700).army("Red Army", "0514", 700).start();
        trial.dice(Purpose::Book, face).march("Blue Army", &[H], "Pass").week();
        assert_eq!(trial.battles().len(), battles, "{}", trial.story(None));
    }
}

#[test]
fn it_relieves_a_siege() {
    let table = against_the_book()
        .fortress("Midfort", "Red", D, 2)
        .garrison("Red", D, 120)
        .army("Red Army", "0514", 1200);
    let mut trial = table.army("Blue Army", C, 600).start();
    trial.dice(Purpose::Book, 1).order("Blue Army", "0508,Besiege,Pass").week();
    assert_eq!((trial.places_of("battle"), trial.fortress("Midfort").siege), (vec![D.to_owned()], None));
}

#[test]
fn it_refuses_a_bad_battle() {
    let mut trial = against_the_book().army("Blue Army", E, 1500).army("Red Army", H, 600).start();
    trial.march("Blue Army", &[H], "Fight").week();
    assert!(trial.battles().is_empty() && trial.story(None).contains("will not offer battle"));
}

#[test]
fn it_goes_into_winter_quarters() {
    let mut trial = against_the_book()
        .army_with("Red Army", D, 1000, "SiegeGuns, SupplyTrain")
        .start_in("Winter", 1)
        .start();
    assert_eq!(trial.week().week().week().hex("Red Army"), "0514");
}

#[test]
fn idle_only_holds() {
    let table = table().highway().seat("Red", Level::Idle).army_with("Red Army", H, 2000, "SiegeGuns").army(
        "Blue Army",
        F,
        300,
    );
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
fn the_manual_prints_the_tables_that_it_rolls_on() {
    let page = include_str!("../../../../docs/computer-countries.md");
    let book = Tables::standard().book;
    let signed = |value: i8| super::super::roll::signed(value.into());
    let row = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let (seasons, temper, walls) = (&book.invasion, &book.temperament, &book.garrison);
    for expected in [
        format!("a total of {} or more", book.acts_from),
        format!(
            "cautious {}, steady {}, bold {}",
            signed(temper.cautious),
            signed(temper.steady),
            signed(temper.bold)
        ),
        row(book.odds.iter().map(|(odds, _)| odds.to_string()).collect()),
        row(book.odds.iter().map(|(_, value)| *value).chain([book.worse_odds]).map(signed).collect()),
        format!("are added | {} |", signed(book.hungry)),
        format!("A fortress at stake | {} |", signed(book.fortress_at_stake)),
        format!("A capital at stake | {} |", signed(book.capital_at_stake)),
        format!("siege at stake | {} |", signed(book.siege_at_stake)),
        format!("came to fight | {} |", signed(book.committed)),
        [seasons.spring, seasons.summer, seasons.autumn, seasons.winter].map(signed).join(", "),
        format!("an army counts {} and a detachment {}", book.unseen_army, book.unseen_detachment),
        format!("garrison is {}, {} or {} points", walls.first, walls.second, walls.third),
        format!("a surplus of {} points", book.smallest_column),
        format!("A leader of {} points", book.smallest_invader),
        format!("any other of {} points", book.second_army),
        format!(
            "| 1 to {} | {} to {} |",
            book.objective_on[0],
            book.objective_on[0] + 1,
            book.objective_on[1]
        ),
    ] {
        assert!(page.contains(&expected), "the manual lacks: {expected}");
    }
}
