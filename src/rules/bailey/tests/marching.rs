use super::table::*;

const EIGHT_HEXES: [&str; 8] = [B, C, D, E, F, G, H, "0513"];

/// How far Blue gets along the eight hexes from A in a week.
fn hexes_marched(trial: &mut Trial) -> usize {
    let reached = trial.march("Blue Army", &EIGHT_HEXES, "").week().hex("Blue Army");
    EIGHT_HEXES.iter().position(|hex| *hex == reached).map_or(0, |at| at + 1)
}

fn blue_at_a() -> Table {
    table().army("Blue Army", A, 1000)
}

#[test]
fn m1_six_hexes_of_road_and_the_rest_stands() {
    let mut trial = blue_at_a().highway().start();
    assert_eq!(hexes_marched(&mut trial), 6);
    assert_eq!(trial.force("Blue Army").orders.route.len(), 2);
    assert_eq!(trial.week().hex("Blue Army"), "0513");
    assert_eq!(trial.force("Blue Army").orders.order, Order::Hold);
}

#[test]
fn m2_three_hexes_across_country() {
    assert_eq!(hexes_marched(&mut blue_at_a().start()), 3);
}

#[test]
fn m3_rain_and_snow() {
    assert_eq!(hexes_marched(blue_at_a().highway().start().dice(Purpose::Weather, 2)), 4);
    assert_eq!(
        hexes_marched(blue_at_a().highway().start_in("Winter", 1).start().dice(Purpose::Weather, 2)),
        2
    );
}

#[test]
fn m4_siege_guns_count_once() {
    let mut trial = table().highway().army_with("Blue Army", A, 1000, "SiegeGuns, SiegeGuns").start();
    assert_eq!(hexes_marched(trial.dice(Purpose::Weather, 1)), 2);
    trial.assert_told("Blue", "1 MP (3, −1 rain, −1 siege guns)");
}

#[test]
fn m5_the_minimum_move() {
    let mut trial = blue_at_a().highway().start_in("Winter", 1).start();
    trial.dice(Purpose::Weather, 1).rig("Blue Army", |army| army.condition.supply = Supply::Out);
    assert_eq!(hexes_marched(&mut trial), 1);
}

#[test]
fn m6_woods_then_hills() {
    assert_eq!(hexes_marched(&mut blue_at_a().terrain(B, 'w').terrain(C, 'h').start()), 1);
}

#[test]
fn m7_a_first_hex_that_costs_more_than_it_has() {
    let mut trial = blue_at_a().terrain(B, 'H').start();
    trial
        .rig("Blue Army", |army| army.condition.supply = Supply::Out)
        .march("Blue Army", &[B, C], "")
        .manoeuvre();
    let march = trial.force("Blue Army").march;
    assert_eq!((trial.hex("Blue Army").as_str(), march.allowance.mp(), march.mp), (B, mp(1.0), mp(0.0)));
}

#[test]
fn m8_forest_and_mountains_off_road_are_refused() {
    for (letter, name) in [('F', "forest"), ('M', "mountains")] {
        for route in ["0506 0507", "0507"] {
            let refusal = blue_at_a().terrain(C, letter).start().try_order("Blue Army", route).unwrap_err();
            assert!(refusal.contains("hex 0507 cannot be entered") && refusal.contains(name), "{refusal}");
        }
        assert_eq!(hexes_marched(&mut blue_at_a().highway().terrain(B, letter).start()), 1);
    }
}

#[test]
fn m9_the_road_must_join_the_hexes() {
    let mut trial = blue_at_a().road(&["0405", A]).road(&[B, "0606"]).start();
    assert_eq!(trial.march("Blue Army", &[B], "").manoeuvre().force("Blue Army").march.mp, mp(2.0));
}

#[test]
fn m10_a_bridge() {
    assert_eq!(hexes_marched(&mut blue_at_a().highway().bridge("0505/0506").start()), 4);
}

#[test]
fn m11_an_unbridged_river() {
    let mut trial = table().river("0505/0506").army_with("Blue Army", A, 1000, "PontoonTrain").start();
    trial.march("Blue Army", &[B, C], "").manoeuvre();
    assert_eq!((trial.hex("Blue Army").as_str(), trial.force("Blue Army").march.mp), (B, mp(0.0)));
    let refusal = blue_at_a().river("0505/0506").start().try_order("Blue Army", B).unwrap_err();
    assert!(refusal.contains("no pontoon train"), "{refusal}");
}

#[test]
fn m12_a_bridge_broken_after_the_order() {
    let table = blue_at_a().highway().bridge("0511/0512").army_with("Red Sappers", H, 50, "Engineers");
    let mut trial = table.start();
    trial.order("Red Sappers", ",Break bridge").march("Blue Army", &EIGHT_HEXES, "").week();
    assert_eq!(trial.week().hex("Blue Army"), G);
    trial.assert_told("Blue", "It cannot enter 0512: the bridge is broken");
}

#[test]
fn a_cavalry_detachment_has_four_mp_and_a_cavalry_army_three() {
    for (regiments, hexes) in [(4, 4), (5, 3)] {
        let units = format!("units: [(arm: Horse, class: Line, count: {regiments})]");
        assert_eq!(hexes_marched(&mut table().force("Blue Army", A, &units).start()), hexes);
    }
}

#[test]
fn a_force_keeps_the_weather_of_the_hex_where_it_began() {
    let mut trial = blue_at_a().highway().start();
    assert_eq!(hexes_marched(trial.die(Purpose::Weather, "Red", 1)), 6);
    assert_eq!(trial.march("Blue Army", &["0505"], "").week().hex("Blue Army"), C);
}

#[test]
fn the_weather_table() {
    for (season, expected) in [
        ("Spring", "RRRFFFFFFF"),
        ("Summer", "RRFFFFFFFF"),
        ("Autumn", "RRRFFFFFFF"),
        ("Winter", "SSRRRFFFFF"),
    ] {
        let weather = |face| {
            table().start_in(season, 1).start().dice(Purpose::Weather, face).week().view("Blue").weather[0]
        };
        assert_eq!((1..=10).map(|face| &weather(face).spelling()[..1]).collect::<String>(), expected);
    }
}
