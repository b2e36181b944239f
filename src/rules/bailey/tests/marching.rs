use super::table::*;

const EIGHT_HEXES: [&str; 8] = [B, C, D, E, F, G, H, "0513"];

/// Orders Blue's army along the eight hexes south of hex A, and returns how many it covers in a week.
fn hexes_marched(trial: &mut TestCampaign) -> usize {
    let reached = trial.march("Blue Army", &EIGHT_HEXES, "").week().hex("Blue Army");
    EIGHT_HEXES.iter().position(|hex| *hex == reached).map_or(0, |at| at + 1)
}

fn blue_at_a() -> TestScenario {
    table().army("Blue Army", A, 1000)
}

#[test]
fn an_army_marches_six_hexes_by_road_and_keeps_the_rest_of_its_route() {
    let mut trial = blue_at_a().highway().start();
    assert_eq!(hexes_marched(&mut trial), 6);
    assert_eq!(trial.force("Blue Army").orders.route.len(), 2);
    assert_eq!(trial.week().hex("Blue Army"), "0513");
    assert_eq!(trial.force("Blue Army").orders.order, Order::Hold);
}

#[test]
fn an_army_marches_three_hexes_across_country() {
    assert_eq!(hexes_marched(&mut blue_at_a().start()), 3);
}

#[test]
fn rain_and_snow_shorten_a_march() {
    assert_eq!(hexes_marched(blue_at_a().highway().start().dice(RollPurpose::Weather, 2)), 4);
    assert_eq!(
        hexes_marched(blue_at_a().highway().start_in("Winter", 1).start().dice(RollPurpose::Weather, 2)),
        2
    );
}

#[test]
fn several_siege_trains_slow_a_march_no_more_than_one() {
    let mut trial = table().highway().army_with("Blue Army", A, 1000, "SiegeGuns, SiegeGuns").start();
    assert_eq!(hexes_marched(trial.dice(RollPurpose::Weather, 1)), 2);
    trial.assert_told("Blue", "1 MP (3, −1 rain, −1 siege guns)");
}

#[test]
fn an_army_with_no_mp_still_moves_one_hex() {
    let mut trial = blue_at_a().highway().start_in("Winter", 1).start();
    trial.dice(RollPurpose::Weather, 1).rig("Blue Army", |army| army.condition.supply = SupplyState::Out);
    assert_eq!(hexes_marched(&mut trial), 1);
}

#[test]
fn an_army_stops_before_a_hex_that_it_cannot_pay_for() {
    assert_eq!(hexes_marched(&mut blue_at_a().terrain(B, 'w').terrain(C, 'h').start()), 1);
}

#[test]
fn a_first_hex_is_entered_even_if_it_costs_more_than_the_allowance() {
    let mut trial = blue_at_a().terrain(B, 'H').start();
    trial
        .rig("Blue Army", |army| army.condition.supply = SupplyState::Out)
        .march("Blue Army", &[B, C], "")
        .manoeuvre();
    let march = trial.force("Blue Army").march;
    assert_eq!((trial.hex("Blue Army").as_str(), march.allowance.mp(), march.mp), (B, mp(1.0), mp(0.0)));
}

#[test]
fn forest_and_mountains_off_road_are_refused() {
    for (letter, name) in [('F', "forest"), ('M', "mountains")] {
        for route in ["0506 0507", "0507"] {
            let refusal = blue_at_a().terrain(C, letter).start().try_order("Blue Army", route).unwrap_err();
            assert!(refusal.contains("hex 0507 cannot be entered") && refusal.contains(name), "{refusal}");
        }
        assert_eq!(hexes_marched(&mut blue_at_a().highway().terrain(B, letter).start()), 1);
    }
}

#[test]
fn a_road_counts_only_if_it_joins_the_two_hexes() {
    let mut trial = blue_at_a().road(&["0405", A]).road(&[B, "0606"]).start();
    assert_eq!(trial.march("Blue Army", &[B], "").manoeuvre().force("Blue Army").march.mp, mp(2.0));
}

#[test]
fn crossing_a_bridge_costs_an_extra_mp() {
    assert_eq!(hexes_marched(&mut blue_at_a().highway().bridge("0505/0506").start()), 4);
}

#[test]
fn an_unbridged_river_needs_a_pontoon_train() {
    let mut trial = table().river("0505/0506").army_with("Blue Army", A, 1000, "PontoonTrain").start();
    trial.march("Blue Army", &[B, C], "").manoeuvre();
    assert_eq!((trial.hex("Blue Army").as_str(), trial.force("Blue Army").march.mp), (B, mp(0.0)));
    let refusal = blue_at_a().river("0505/0506").start().try_order("Blue Army", B).unwrap_err();
    assert!(refusal.contains("no pontoon train"), "{refusal}");
}

#[test]
fn a_bridge_broken_after_the_order_halts_the_march() {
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
    assert_eq!(hexes_marched(trial.die(RollPurpose::Weather, "Red", 1)), 6);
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
            table().start_in(season, 1).start().dice(RollPurpose::Weather, face).week().view("Blue").weather
                [0]
        };
        assert_eq!((1..=10).map(|face| &weather(face).spelling()[..1]).collect::<String>(), expected);
    }
}
