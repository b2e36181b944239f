//! Tests of river flotillas. A river runs down the whole map between columns 7 and 8, past Blue's fortress Quay at
//! 0702.

use super::table::*;

fn river() -> TestScenario {
    table().course(&meridian(7)).fortress("Quay", "Blue", "0702", 3).force("Blue Flotilla", "0702", "")
}

fn laden() -> TestScenario {
    river().army("Blue Army", "0702", 700)
}

fn hexsides_sailed(trial: &TestCampaign) -> usize {
    trial.events().map(|event| if let Event::Sailed { course, .. } = event { course.len() } else { 0 }).sum()
}

#[test]
fn a_flotillas_weekly_run_depends_on_the_weather_and_the_current() {
    for (die, down, up) in [(10, 24, 12), (4, 20, 10), (1, 16, 8)] {
        let mut upstream = meridian(7);
        upstream.reverse();
        for (course, expected) in [(meridian(7), down), (upstream, up)] {
            let table = table().course(&course).fortress("Quay", "Blue", "0702", 3).force(
                "Blue Flotilla",
                "0702",
                "",
            );
            let mut trial = table.start_in("Winter", 1).start();
            trial.dice(RollPurpose::Weather, die).order("Blue Flotilla", "0716").week();
            assert_eq!(hexsides_sailed(&trial), expected);
            assert_eq!(trial.force("Blue Flotilla").orders.route.len(), 1);
        }
    }
}

#[test]
fn a_flotilla_carries_750_points_and_any_equipment() {
    let mut trial = river().army_with("Blue Army", "0702", 750, "SiegeGuns, SiegeGuns, SupplyTrain").start();
    trial.rig("Blue Army", |army| army.troops.0[0].points += Points(1));
    assert!(
        trial
            .try_order("Blue Army", "0812,Barge")
            .unwrap_err()
            .contains("at most 750 points, and that would make 750.01")
    );
    trial.rig("Blue Army", |army| army.troops.0[0].points -= Points(1));
    assert_eq!(trial.order("Blue Army", "0812,Barge").week().hex("Blue Army"), "0812");
}

#[test]
fn an_army_cannot_march_and_then_board() {
    let mut trial = river().army("Blue Army", "0602", 700).start();
    assert!(
        trial.try_order("Blue Army", "0702 0710,Barge").unwrap_err().contains("must start the week next to")
    );
}

fn held_bridge() -> TestScenario {
    laden().bridge("0708/0808").army("Red Army", "0808", 600)
}

#[test]
fn an_enemy_beside_a_bridge_forces_a_landing_and_contact() {
    let mut trial = held_bridge().start();
    trial.order("Blue Army", "0712,Barge,Fight").march("Red Army", &[], "Fight").manoeuvre();
    assert_eq!(trial.places_of(DispatchKind::Contact), ["0808"]);
    trial.assert_told("Blue", "Enemy troops hold the bridge");
    trial.assert_told("Blue", "−1 attacking from boats");
}

#[test]
fn a_friend_on_the_other_bank_keeps_the_bridge_open() {
    let mut trial = held_bridge().army("Blue Corps", "0708", 300).start();
    assert_eq!(trial.order("Blue Army", "0712,Barge").week().hex("Blue Army"), "0712");
}

#[test]
fn a_flotilla_goes_down_a_tributary_and_up_the_main_river() {
    let tributary = ["0508/0509", "0509/0608", "0608/0609", "0609/0709", "0709/0710"].map(String::from);
    let table = table().course(&meridian(7)).course(&tributary).fortress("Quay", "Blue", "0508", 3);
    let mut trial = table.force("Blue Flotilla", "0508", "").start();
    trial.order("Blue Flotilla", "0806").manoeuvre();
    assert_eq!((hexsides_sailed(&trial), trial.force("Blue Flotilla").march.mp), (10, mp(2.0)));
}

#[test]
fn one_flotilla_to_a_fortress_and_only_on_a_river() {
    let refusal = |table: TestScenario| table.start_with_seed(1).err().unwrap().to_string();
    assert!(refusal(river().force("Blue Second Flotilla", "0702", "")).contains("already has a flotilla"));
    assert!(refusal(table().force("Blue Flotilla", "0503", "")).contains("beside a river"));

    let mut trial = river().fortress("Wharf", "Blue", "0705", 3).start_in("Summer", 12).start();
    trial.play();
    for answer in ["flotilla at Quay", "flotilla at Northby", "2 flotillas at Wharf"] {
        assert!(trial.try_decide("Blue", answer).unwrap_err().contains("one to itself"), "{answer}");
    }
    trial.decide("Blue", "flotilla").weeks(1);
    assert_eq!(trial.hex("Wharf Flotilla"), "0705");
}

#[test]
fn a_blocker_must_be_there_by_the_clock() {
    let mut trial = laden().bridge("0708/0808").army("Red Army", "0908", 600).start();
    trial.order("Blue Army", "0712,Barge").march("Red Army", &["0808"], "Fight").week();
    assert_eq!(trial.hex("Blue Army"), "0712");
}

#[test]
fn an_empty_flotilla_stops_short_of_a_held_bridge_and_cannot_slip_past_one() {
    let mut trial = held_bridge().start();
    trial.order("Blue Flotilla", "0712").week().assert_told("Blue", "finds the river closed");
    assert_eq!(hexsides_sailed(&trial), 12);

    let mut trial = held_bridge().start();
    trial.march("Red Army", &[], "Pass").order("Blue Army", "0712,Barge,Withdraw").week();
    trial.rig("Blue Army", |army| army.post.hex.row = 1).order("Blue Flotilla", "0712").week();
    assert_eq!(hexsides_sailed(&trial), 0);
    assert_eq!(trial.order("Blue Flotilla", "Quay").week().hex("Blue Flotilla"), "0702");
}

#[test]
fn an_enemy_fortress_closes_the_river_until_it_is_besieged() {
    let table = laden().fortress("Guard", "Red", "0808", 2).garrison("Red", "0808", 100);
    let mut trial = table.army("Blue Corps", "0809", 600).start();
    trial.order("Blue Army", "0712,Barge").order("Blue Corps", "Guard,Besiege").week();
    trial.assert_told("Blue", "The guns of Guard command the river");
    assert!(trial.places_of(DispatchKind::Contact).is_empty());
    assert_eq!(trial.order("Blue Army", "0712,Barge").week().hex("Blue Army"), "0712");
}

#[test]
fn a_long_journey_lands_each_week_and_counts_as_bivouacking() {
    let mut trial = laden().start();
    trial.order("Blue Army", "0816,Barge").week().assert_told("Blue", "Bivouacked in enemy land");
    assert_eq!(trial.force("Blue Army").post.aboard, None);
    assert_eq!(trial.week().hex("Blue Army"), "0816");
    assert_eq!(trial.force("Blue Army").orders.order, Order::Hold);
}

#[test]
fn passengers_share_one_route_and_can_change_it_together() {
    let mut trial = river().army("Blue Army", "0702", 400).army("Blue Corps", "0801", 300).start();
    let both = |first: &str, second: &str| {
        format!("Force,Route,Order\nBlue Army,{first},Barge\nBlue Corps,{second},Barge")
    };
    assert!(trial.sheet("Blue", &both("0816", "0710")).unwrap_err().contains("by another route"));
    trial.sheet("Blue", &both("0816", "0816")).unwrap();
    trial.week().sheet("Blue", &both("0710", "0710")).unwrap();
    assert_eq!([trial.week().hex("Blue Army"), trial.hex("Blue Corps")], ["0710", "0710"]);
}

#[test]
fn nobody_lands_in_trackless_forest() {
    let mut trial = laden().terrain("0714", 'F').terrain("0813", 'F').start();
    assert!(trial.try_order("Blue Army", "0714,Barge").unwrap_err().contains("nobody can land at 0714"));
    assert_eq!(trial.order("Blue Army", "0816,Barge").week().hex("Blue Army"), "0713");
}

#[test]
fn a_flotilla_supplies_while_the_river_is_open() {
    let far = || laden().bridge("0706/0806").army("Red Raiders", "0906", 150).start();
    let mut trial = far();
    assert!(!trial.order("Blue Army", "0712,Barge").week().force("Blue Army").condition.cut_off);
    assert!(trial.march("Red Raiders", &["0806"], "").week().force("Blue Army").condition.cut_off);
    trial.march("Red Raiders", &["0906"], "").week().assert_told("Blue", "a supply line from the barges");
}

#[test]
fn barges_are_captured_with_a_beaten_army_or_their_fortress() {
    for (die, is_taken) in [(3, true), (4, false)] {
        let mut trial = held_bridge().start();
        trial.battle_dice(4, 5).dice(RollPurpose::Capture, die);
        trial.order("Blue Army", "0712,Barge,Fight").march("Red Army", &[], "Fight").week();
        assert_eq!(
            trial.find("Prize Flotilla").is_some_and(|it| it.country() == trial.country("Red")),
            is_taken
        );
    }
    let mut trial = river().army("Red Army", "0602", 300).start();
    trial.march("Red Army", &["Quay"], "").week().assert_told("Red", "Red takes the Blue flotilla");
}

#[test]
fn a_routed_army_leaves_its_barges_for_a_city() {
    let mut trial = laden().start();
    trial
        .order("Blue Army", "0712,Barge")
        .week()
        .rig("Blue Army", |army| army.condition.compulsion = Some(ForcedRetreatOrRest::RetreatToCity));
    assert_eq!(trial.weeks(6).force("Blue Army").condition.compulsion, None);
}

#[test]
fn barges_on_the_far_bank_fall_with_the_fortress() {
    let mut trial = river().army("Red Army", "0602", 300).start();
    trial.order("Blue Flotilla", "0802").march("Red Army", &["Quay"], "").week();
    assert!(trial.find("Blue Flotilla").is_none());
}

#[test]
fn a_journey_that_may_land_troops_on_neutral_ground_is_warned_of() {
    let mut trial = laden().neutral("Grey", "Weston", "0609").start();
    trial.order("Blue Army", "0816,Barge");
    assert!(trial.game.orders_in_brief(trial.country("Blue").into())[0].contains("neutral Grey"));
}

#[test]
fn only_an_army_closes_a_bridge_or_keeps_it_open() {
    for (red, blue, lands) in [(250, 5, "0812"), (255, 250, "0806"), (255, 255, "0812")] {
        let table = laden().bridge("0706/0806").army("Red Guard", "0806", red);
        let mut trial = table.army("Blue Guard", "0706", blue).start();
        trial.march("Red Guard", &[], "Pass").order("Blue Army", "0812,Barge,Pass").week();
        assert_eq!(trial.hex("Blue Army"), lands);
    }
}

#[test]
fn only_one_flotilla_loads_at_a_fortress_in_a_week() {
    let table = laden().army("Blue Wing", "0702", 700).fortress("Wharf", "Blue", "0704", 3);
    let mut trial = table.force("Blue Second Flotilla", "0704", "").start();
    trial.order("Blue Second Flotilla", "0702").week();
    let sheet = "Force,Route,Order,Vessel\nBlue Army,0812,Barge,Blue Flotilla\nBlue Wing,0812,Barge,Blue Second Flotilla";
    let refusal = trial.sheet("Blue", sheet).unwrap_err();
    assert!(
        refusal.contains("only one flotilla may load at Quay in a week, and Blue Flotilla is"),
        "{refusal}"
    );
}

#[test]
fn a_week_on_the_river_ends_on_the_bank_that_the_route_names() {
    let ends =
        |route: &str| laden().start().order("Blue Army", &format!("{route},Barge")).week().hex("Blue Army");
    assert_eq!([ends("0714 0816"), ends("0813 0716")], ["0714", "0813"]);
}
