//! Tests of fleets. Columns 9 to 12 are sea. Blue's port, Haven, is at 0802, and Red's, Harbour, at 0815.

use super::table::*;

fn coast() -> TestScenario {
    table()
        .sea(4)
        .fortress("Haven", "Blue", "0802", 3)
        .fortress("Harbour", "Red", "0815", 3)
        .garrison("Red", "0815", 100)
}

fn expedition() -> TestScenario {
    coast().fleet("Blue Fleet", "0802", 20).army("Blue Army", "0802", 1000)
}

fn ships(trial: &TestCampaign, fleet: &str) -> u16 {
    trial.force(fleet).craft.ships()
}

#[test]
fn a_fleet_sails_12_hexes_and_fewer_in_bad_weather() {
    for (die, hex) in [(10, "0913"), (4, "0912"), (1, "0911")] {
        let mut trial = coast().fleet("Blue Fleet", "0901", 5).start_in("Winter", 1).start();
        assert_eq!(
            trial.dice(RollPurpose::Weather, die).order("Blue Fleet", "0916").week().hex("Blue Fleet"),
            hex
        );
    }
}

#[test]
fn troops_board_in_one_week_and_land_in_a_later_one() {
    let mut trial = expedition().start();
    trial.order("Blue Army", "0806,Sail").week().assert_told("Blue", "boards Blue Fleet");
    assert_eq!(trial.hex("Blue Army"), trial.hex("Blue Fleet"));
    assert_eq!(trial.week().hex("Blue Army"), "0806");
    assert_eq!(trial.force("Blue Army").orders, ForceOrders::default());
}

#[test]
fn boarding_takes_a_friendly_port_and_room() {
    let mut trial = coast()
        .fleet("Blue Fleet", "0802", 13)
        .army("Blue Army", "0802", 1000)
        .army("Blue Corps", "0803", 100)
        .start();
    assert!(trial.try_order("Blue Army", "0810,Sail").unwrap_err().contains("at most 975 points"));
    assert!(trial.try_order("Blue Corps", "0810,Sail").unwrap_err().contains("not in a friendly port"));
    assert!(trial.try_order("Blue Fleet", "0505").unwrap_err().contains("no way by sea"));
    assert!(trial.try_order("Blue Fleet", ",Entrench").unwrap_err().contains("can only sail or hold"));
}

#[test]
fn troops_aboard_are_unseen_and_can_be_given_a_new_beach() {
    let mut trial = expedition().start();
    trial.order("Blue Army", "0914,Sail").week().order("Blue Army", "0915").week();
    assert_eq!(
        trial.view("Red").sightings.iter().map(|it| it.kind.spelling()).collect::<Vec<_>>(),
        ["Fleet"]
    );
    assert!(trial.try_order("Blue Army", ",Entrench").unwrap_err().contains("can only sail or hold"));
    assert_eq!(trial.order("Blue Army", "0814").week().hex("Blue Army"), "0814");
}

#[test]
fn an_opposed_landing_attacks_from_boats() {
    let mut trial = expedition().army("Red Army", "0806", 900).start();
    trial.march("Red Army", &[], "Fight").order("Blue Army", "0806,Sail,Fight").week().week();
    trial.assert_told("Blue", "−1 attacking from boats");
}

fn battle(blue_die: u8, red_die: u8) -> TestCampaign {
    let mut trial = expedition().fleet("Red Fleet", "0904", 30).start();
    trial.die(RollPurpose::SeaBattle, "Blue", blue_die).die(RollPurpose::SeaBattle, "Red", red_die);
    let orders = "Force,Route,Order,On contact\nBlue Army,0904 0810,Sail,\nBlue Fleet,,,Fight";
    trial.sheet("Blue", orders).unwrap();
    trial.march("Red Fleet", &[], "Fight").manoeuvre();
    trial
}

#[test]
fn the_loser_loses_5_per_cent_a_point_with_the_troops_aboard_and_makes_for_port() {
    // Red adds 2 to its die for odds of 3:2, so it wins by a margin of 7.
    let mut trial = battle(3, 8);
    assert_eq!((ships(&trial, "Blue Fleet"), ships(&trial, "Red Fleet")), (13, 28));
    assert_eq!((trial.points("Blue Army"), trial.ledger("Blue").dead), (points(650.0), points(350.0)));
    assert_eq!(trial.hex("Blue Fleet"), "0802");
    assert!(!trial.story(Some("Red")).contains("aboard"));
    assert_eq!(trial.week().week().force("Blue Army").post.aboard, None);
}

#[test]
fn losses_go_to_the_nearest_ship_and_are_at_least_one_but_a_tie_costs_none() {
    let trial = battle(8, 5);
    assert_eq!((ships(&trial, "Blue Fleet"), ships(&trial, "Red Fleet")), (20, 28));
    let trial = battle(7, 5);
    assert_eq!((ships(&trial, "Blue Fleet"), ships(&trial, "Red Fleet")), (20, 30));
    assert_eq!([trial.hex("Blue Fleet"), trial.hex("Red Fleet")], ["0904", "0904"]);
    let mut trial = coast().fleet("Blue Fleet", "0903", 1).fleet("Red Fleet", "0904", 1).start();
    trial
        .die(RollPurpose::SeaBattle, "Blue", 9)
        .march("Blue Fleet", &["0904"], "Fight")
        .march("Red Fleet", &[], "Fight")
        .week();
    assert!(trial.find("Blue Fleet").is_none());
}

#[test]
fn a_beaten_fleet_takes_no_orders_until_it_is_in_port() {
    let mut trial = coast().fleet("Blue Fleet", "1216", 9).fleet("Red Fleet", "1215", 9).start();
    trial
        .die(RollPurpose::SeaBattle, "Blue", 8)
        .march("Red Fleet", &["1216"], "Fight")
        .march("Blue Fleet", &[], "Fight")
        .week();
    assert!(trial.try_order("Blue Fleet", "1210").unwrap_err().contains("must make for port"));
    assert_eq!(trial.week().hex("Blue Fleet"), "0802");
    trial.order("Blue Fleet", "1210");
}

#[test]
fn fleets_meet_as_armies_do() {
    let meeting = || coast().fleet("Blue Fleet", "0903", 9).fleet("Red Fleet", "0906", 12).start();
    let mut trial = meeting();
    trial.march("Blue Fleet", &["0909"], "").march("Red Fleet", &[], "Pass").play();
    assert_eq!(trial.options("Blue"), ["withdraw", "fight", "pass"]);
    assert_eq!(trial.decide("Blue", "pass").week().hex("Blue Fleet"), "0909");
    trial.assert_told("Blue", "Red declares 12 ships");

    let mut trial = meeting();
    assert_eq!(
        trial
            .march("Blue Fleet", &["0909"], "Fight")
            .march("Red Fleet", &[], "Withdraw")
            .week()
            .hex("Red Fleet"),
        "0815"
    );
    let mut trial = meeting();
    trial.march("Blue Fleet", &["0909"], "Withdraw").march("Red Fleet", &[], "Fight").week();
    assert_eq!(trial.places_of(DispatchKind::Battle), ["0906"]);
}

#[test]
fn a_fleet_in_port_is_not_met_but_falls_with_the_port() {
    let mut trial = coast().fleet("Blue Fleet", "0802", 9).army("Red Army", "0803", 500).start();
    trial.march("Red Army", &["Haven"], "Fight").week();
    assert!(trial.places_of(DispatchKind::Contact).is_empty());
    assert_eq!(
        (trial.force("Prize Fleet").country(), ships(&trial, "Prize Fleet")),
        (trial.country("Red"), 9)
    );
}

#[test]
fn a_besieged_port_eats_its_stores_only_under_blockade() {
    let mut trial = coast().army("Blue Corps", "0814", 300).fleet("Blue Fleet", "1210", 9).start();
    trial.dice(RollPurpose::Trenches, 1).order("Blue Corps", "Harbour,Besiege").week().week();
    assert_eq!(trial.fortress("Harbour").stores, points(700.0));
    assert!(trial.order("Blue Fleet", "Harbour").week().fortress("Harbour").stores < points(620.0));
}

#[test]
fn a_fleet_supplies_the_coast_while_the_sea_is_open() {
    let mut trial = coast()
        .army("Blue Army", "0711", 1000)
        .fleet("Blue Fleet", "0911", 9)
        .fleet("Red Fleet", "1201", 9)
        .start();
    assert!(!trial.week().force("Blue Army").condition.cut_off);
    assert!(trial.order("Red Fleet", "Haven").week().force("Blue Army").condition.cut_off);
}

#[test]
fn ships_are_bought_in_port_and_fleets_split_and_merge() {
    let mut trial =
        coast().fleet("Blue Fleet", "0802", 9).army("Blue Army", "0802", 300).start_in("Summer", 12).start();
    trial.play();
    assert!(trial.try_decide("Blue", "ship at Northby").unwrap_err().contains("not a port"));
    trial.decide("Blue", "3 ships").weeks(1);
    assert!(
        trial
            .sheet("Blue", "Force,From,Takes,Route\nBlue Army,Blue Fleet,2 ships,")
            .unwrap_err()
            .contains("only ships")
    );
    trial.sheet("Blue", "Force,From,Takes,Route\nVan,Blue Fleet,5 ships,0905").unwrap();
    let sheet = trial.game.sheet(trial.country("Blue"));
    trial.sheet("Blue", &sheet).unwrap();
    assert_eq!(
        (ships(trial.week(), "Blue Fleet"), ships(&trial, "Van"), trial.hex("Van").as_str()),
        (7, 5, "0905")
    );
}

#[test]
fn troops_can_be_landed_in_a_besieged_port() {
    let table = expedition().fortress("Outpost", "Blue", "0807", 2).garrison("Blue", "0807", 100);
    let mut trial = table.army("Red Army", "0808", 500).start();
    trial.order("Red Army", "Outpost,Besiege").order("Blue Army", "Outpost,Sail").week().week();
    assert!(trial.force("Blue Army").post.inside_walls && trial.fortress("Outpost").siege.is_none());
}

#[test]
fn nobody_lands_past_an_enemy_fleet_that_seeks_battle() {
    let mut trial = expedition().fleet("Red Fleet", "0905", 30).start();
    trial
        .march("Red Fleet", &[], "Pass")
        .march("Blue Fleet", &[], "Pass")
        .order("Blue Army", "0905 0805,Sail")
        .week();
    trial.march("Red Fleet", &[], "Fight").week();
    assert!(trial.points("Blue Army") < points(900.0) && trial.hex("Blue Army") != "0805");
}

#[test]
fn no_recruits_reach_troops_at_sea() {
    let mut trial = expedition().start_in("Summer", 11).start();
    let at_sea = trial.order("Blue Army", "0905,Sail").week().points("Blue Army");
    assert!(trial.weeks(1).points("Blue Army") < at_sea);
}
