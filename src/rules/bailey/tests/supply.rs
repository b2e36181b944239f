use super::table::*;

fn has_a_line(table: TestScenario) -> bool {
    !table.start().week().force("Blue Army").condition.cut_off
}

/// A map on which mountains to both sides leave the highway as the only route between the capitals.
fn defile() -> TestScenario {
    let sides = (1..=16).flat_map(|row| [format!("04{row:02}"), format!("06{row:02}")]);
    sides.fold(table().highway(), |table, hex| table.terrain(&hex, 'M'))
}

#[test]
fn a_supply_line_reaches_seven_hexes_by_road_and_no_more() {
    assert!(has_a_line(table().highway().army("Blue Army", F, 1000)));
    assert!(!has_a_line(table().highway().army("Blue Army", G, 1000)));
}

#[test]
fn a_hundred_points_cut_a_line() {
    assert!(!has_a_line(defile().army("Blue Army", D, 1000).army("Red Raiders", B, 100)));
    assert!(has_a_line(defile().army("Blue Army", D, 1000).army("Red Raiders", B, 99)));
}

#[test]
fn an_army_eats_through_its_train_to_half_rations_and_then_none() {
    let mut trial = table().army("Blue Army", H, 1000).start();
    let at_first = trial.rig("Blue Army", |army| army.baggage[0].stores = points(2600.0)).force("Blue Army");
    let mut week = |()| {
        // The deserters are put back each week, so that the army always needs the same amount of food.
        trial.game.run(false);
        let army = trial.rig("Blue Army", |army| army.troops = at_first.troops.clone()).force("Blue Army");
        (army.condition.supply, army.food())
    };
    let expected = [
        (SupplyState::Full, 1600.0),
        (SupplyState::Full, 600.0),
        (SupplyState::HalfRations, 100.0),
        (SupplyState::Out, 0.0),
    ];
    assert_eq!([(); 4].map(&mut week), expected.map(|(supply, food)| (supply, points(food))));
}

#[test]
fn a_forces_own_hex_never_blocks_its_line() {
    assert!(has_a_line(defile().army("Blue Army", D, 1000).army("Red Army", D, 1000)));
}

#[test]
fn an_enemy_fortress_cuts_a_line_unless_it_is_besieged() {
    let table = defile()
        .fortress("Midfort", "Red", B, 1)
        .garrison("Red", B, 200)
        .army("Blue Army", D, 1000)
        .army("Blue Corps", B, 400);
    let mut trial = table.start();
    assert!(trial.week().force("Blue Army").condition.cut_off);
    assert!(!trial.order("Blue Corps", ",Besiege").week().force("Blue Army").condition.cut_off);
}

#[test]
fn a_line_crosses_a_river_by_a_bridge_or_pontoons() {
    assert!(has_a_line(defile().bridge("0505/0506").army("Blue Army", F, 1000)));
    assert!(!has_a_line(defile().river("0505/0506").army("Blue Army", F, 1000)));
    assert!(has_a_line(defile().river("0505/0506").army("Blue Army", F, 1000).force(
        "Blue Pontoons",
        A,
        "equipment: [PontoonTrain]"
    )));
}

#[test]
fn a_small_force_alone_lives_off_the_land_except_in_winter() {
    let supply = |table: TestScenario| table.start().week().force("Blue Army").condition.supply;
    let forager = |points| table().army_with("Blue Army", H, points, "");
    assert_eq!(supply(forager(150)), SupplyState::Full);
    assert_eq!(supply(forager(155)), SupplyState::Out);
    assert_eq!(supply(forager(150).start_in("Winter", 1)), SupplyState::Out);
    assert_eq!(supply(forager(150).army_with("Blue Corps", H, 50, "")), SupplyState::Out);
}

#[test]
fn half_rations_eat_half_and_slow_the_next_week() {
    let mut trial = table().army("Blue Army", H, 1000).start();
    assert_eq!(trial.order("Blue Army", ",,,Half").week().force("Blue Army").food(), points(2500.0));
    assert_eq!(trial.march("Blue Army", &[A], "").week().hex("Blue Army"), F);
}

#[test]
fn trains_refill_on_a_line_up_to_six_in_a_hex() {
    let mut trial = table().army_with("Blue Army", A, 1000, &"SupplyTrain,".repeat(7)).start();
    trial.rig("Blue Army", |army| {
        for train in &mut army.baggage {
            train.stores = Points::ZERO;
        }
    });
    assert_eq!(trial.week().force("Blue Army").food(), points(18_000.0));
}

#[test]
fn the_besieged_eat_the_stores_before_their_trains_and_stores_refill_after() {
    let table = table().fortress("Midfort", "Red", B, 3).army("Red Army", B, 500).army("Blue Army", A, 900);
    let mut trial = table.start();
    trial.order("Red Army", ",Inside").order("Blue Army", "0506,Besiege").week();
    assert_eq!(
        (trial.fortress("Midfort").stores, trial.force("Red Army").food()),
        (points(200.0), points(3000.0))
    );
    assert_eq!(
        (trial.week().fortress("Midfort").stores, trial.force("Red Army").food()),
        (points(0.0), points(2700.0))
    );
    assert_eq!(trial.march("Blue Army", &[A], "").week().fortress("Midfort").stores, points(175.0));
}

#[test]
fn a_convoy_feeds_the_army_in_its_hex() {
    let mut trial = table()
        .army_with("Blue Army", H, 1000, "")
        .force("Blue Convoy", H, "equipment: [SupplyTrain]")
        .start();
    assert_eq!(
        (trial.week().force("Blue Army").condition.supply, trial.force("Blue Convoy").food()),
        (SupplyState::Full, points(2000.0))
    );
}
