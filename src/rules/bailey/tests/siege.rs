use super::table::*;
use crate::map::FortressClass;
use crate::rules::bailey::calendar::{Season, Weather};
use crate::rules::bailey::reckoning::outlook::SiegeForecastInputs;
use crate::rules::bailey::reckoning::siege::SiegeResources;
use crate::rules::bailey::tables::Tables;

/// A scenario with Blue's army outside Red's fortress Midfort, in hex B, and in supply from Blue's capital.
fn before_midfort(class: u8, inside: u32, besiegers: u32, equipment: &str) -> TestScenario {
    table().fortress("Midfort", "Red", B, class).garrison("Red", B, inside).army_with(
        "Blue Army",
        B,
        besiegers,
        equipment,
    )
}

fn besieging(table: TestScenario) -> TestCampaign {
    let mut trial = table.start();
    trial.order("Blue Army", ",Besiege");
    trial
}

fn has_fallen(trial: &TestCampaign) -> bool {
    trial.fortress("Midfort").holder == trial.country("Blue")
}

#[test]
fn a_siege_goes_from_trenches_to_breach_to_surrender() {
    let mut trial = besieging(before_midfort(2, 120, 1000, "SiegeGuns, Engineers"));
    trial.dice(RollPurpose::Trenches, 6).dice(RollPurpose::Surrender, 6);
    assert_eq!([(); 3].map(|()| trial.week().fortress("Midfort").damage), [2, 4, 6]);
    assert_eq!(trial.week().places_of(DispatchKind::Summons), [B]);
    let garrison = trial.points("Red 0506 Garrison");
    assert_eq!(trial.week().places_of(DispatchKind::Surrender), [B]);
    assert!(has_fallen(&trial));
    assert_eq!(
        (trial.ledger("Red").captive(), trial.force("Blue Army").orders.order),
        (garrison, Order::Hold)
    );
}

#[test]
fn without_siege_guns_a_second_class_fortress_can_only_be_starved() {
    let mut trial = besieging(before_midfort(2, 400, 1200, "Engineers"));
    trial.dice(RollPurpose::Surrender, 1);
    let mut weeks = 0;
    while !has_fallen(&trial) {
        assert_eq!(trial.week().fortress("Midfort").damage, 0);
        weeks += 1;
    }
    assert_eq!(weeks, 8);
    trial.assert_told("Blue", "with nothing left to eat");
}

#[test]
fn blockade_at_evens_and_trenches_at_two_to_one() {
    for (besiegers, trenches) in [(299, None), (300, Some(false)), (599, Some(false)), (600, Some(true))] {
        let mut trial = besieging(before_midfort(3, 300, besiegers, ""));
        assert_eq!(
            trial.week().fortress("Midfort").siege.map(|siege| siege.trenches_open),
            trenches,
            "{besiegers}"
        );
    }
}

#[test]
fn a_siege_must_be_declared() {
    assert_eq!(before_midfort(3, 60, 1000, "SiegeGuns").start().week().fortress("Midfort").siege, None);
}

#[test]
fn trenches_cost_both_sides_a_share_of_those_inside() {
    let mut trial = besieging(before_midfort(3, 200, 1000, ""));
    trial.week();
    assert_eq!(
        [trial.ledger("Blue").dead, trial.ledger("Red").dead, trial.ledger("Red").wounded.points()],
        [8.0, 4.0, 2.0].map(points)
    );
}

#[test]
fn the_trench_modifiers() {
    let mut trial = besieging(
        before_midfort(1, 200, 1000, "SiegeGuns, SiegeGuns, SiegeGuns, Engineers").start_in("Winter", 1),
    );
    trial.dice(RollPurpose::Weather, 1).rig("Blue Army", |army| army.condition.cut_off = true).week();
    let roll = "Die 10, +4 siege guns, +2 engineers, −3 snow, −4 frozen ground, −4 no supply line: total 5";
    trial.assert_told("Blue", roll);
    assert_eq!(trial.fortress("Midfort").damage, 0);
}

#[test]
fn a_lifted_siege_mends_and_its_summonses_start_again() {
    let mut trial = besieging(before_midfort(3, 60, 1000, "SiegeGuns"));
    assert_eq!(trial.week().week().week().fortress("Midfort").siege.unwrap().refusals, 1);
    let fortress = trial.order("Blue Army", ",Hold").week().fortress("Midfort");
    assert_eq!((fortress.siege, fortress.damage), (None, 2));
    assert_eq!(trial.order("Blue Army", ",Besiege").week().fortress("Midfort").siege.unwrap().refusals, 0);
}

#[test]
fn an_empty_fortress_falls_to_a_detachment_with_its_equipment() {
    let table = table()
        .fortress("Midfort", "Red", B, 2)
        .force("Red Garrison", B, "equipment: [SiegeGuns]")
        .army("Blue Army", A, 50);
    let mut trial = table.start();
    assert!(has_fallen(trial.march("Blue Army", &[B], "").week()));
    assert!(trial.force("Blue Army").has(Equipment::SiegeGuns));
}

#[test]
fn a_detachment_cannot_besiege() {
    assert!(
        before_midfort(3, 60, 250, "")
            .start()
            .try_order("Blue Army", ",Besiege")
            .unwrap_err()
            .contains("too small")
    );
}

#[test]
fn an_enemy_army_outside_the_walls_prevents_a_siege() {
    let mut trial = before_midfort(3, 60, 1000, "").army("Red Army", B, 300).start();
    trial.order("Blue Army", ",Besiege,Pass").order("Red Army", ",Hold,Pass").week();
    assert_eq!(trial.fortress("Midfort").siege, None);
    trial.assert_told("Blue", "still in the field");
}

#[test]
fn a_besieger_that_withdraws_is_caught() {
    let mut trial = before_midfort(2, 120, 1000, "").army("Red Army", E, 1000).start();
    trial.order("Blue Army", ",Besiege,Withdraw").week().march("Red Army", &[B], "Fight").manoeuvre();
    assert_eq!(trial.battles().len(), 1);
    trial.assert_told("Blue", "A besieger that withdraws is always caught.");
}

#[test]
fn a_retaken_fortress_goes_back_to_its_first_owner() {
    let table = table()
        .country("Green", "North", "Eastwick", "0903")
        .fortress("Midfort", "Green", B, 3)
        .army("Blue Army", A, 500);
    let mut trial = table.start();
    let midfort = trial.view("Blue").board.map.fortress_named("Midfort").unwrap();
    trial.war().fortress_mut(midfort).holder = trial.country("Red");
    assert_eq!(trial.march("Blue Army", &[B], "").week().fortress("Midfort").holder, trial.country("Green"));
}

#[test]
fn a_friends_guns_in_the_hex_serve_the_siege() {
    let mut trial = besieging(before_midfort(2, 120, 1000, "").army_with("Blue Escort", B, 50, "SiegeGuns"));
    assert_eq!(trial.week().fortress("Midfort").damage, 2);
}

#[test]
fn only_an_army_outside_saves_an_empty_fortress() {
    for (outside, falls) in [(250, true), (300, false)] {
        let table =
            table().fortress("Midfort", "Red", B, 3).army("Red Army", B, outside).army("Blue Army", B, 1000);
        assert_eq!(has_fallen(table.start().week()), falls);
    }
}

#[test]
fn a_siege_that_is_too_weak_learns_nothing_of_the_garrison() {
    let what_blue_learns = |inside| {
        let mut trial = besieging(before_midfort(3, inside, 300, ""));
        (trial.week().view("Blue").sightings, trial.story(Some("Blue")))
    };
    assert_eq!(what_blue_learns(400), what_blue_learns(900));
}

#[test]
fn a_beaten_relief_cannot_lift_the_siege_by_going_inside() {
    let mut trial = before_midfort(2, 120, 1000, "").army("Red Army", E, 1000).start();
    trial
        .order("Blue Army", ",Besiege,Fight")
        .week()
        .battle_dice(8, 5)
        .march("Red Army", &[B], "Fight")
        .week();
    assert_eq!((trial.hex("Red Army").as_str(), trial.fortress("Midfort").siege.is_some()), (C, true));
}

#[test]
fn unbreached_walls_are_stormed_on_a_high_roll_and_at_a_price() {
    for (class, face, falls) in [(3, 9, true), (3, 8, false), (2, 10, true), (2, 9, false)] {
        let mut trial = before_midfort(class, 200, 1000, "").start();
        trial.dice(RollPurpose::Storm, face).order("Blue Army", ",Storm").week();
        assert_eq!((has_fallen(&trial), trial.ledger("Blue").dead), (falls, points(100.0)));
        assert_eq!(
            (trial.ledger("Red").dead, trial.force("Blue Army").orders.order == Order::Besiege),
            (Points::ZERO, !falls)
        );
    }
}

#[test]
fn a_breach_is_stormed_on_four_for_half_the_price() {
    let mut trial = besieging(before_midfort(3, 200, 1000, ""));
    let dead = trial.week().week().ledger("Blue").dead;
    let inside = trial.points("Red 0506 Garrison");
    assert!(has_fallen(trial.dice(RollPurpose::Storm, 4).order("Blue Army", ",Storm").week()));
    assert_eq!(
        (trial.ledger("Blue").dead - dead, trial.ledger("Red").captive()),
        (inside.half().half(), inside)
    );
}

#[test]
fn a_storm_needs_two_to_one_and_a_breach_in_a_first_class_fortress() {
    for (table, why) in
        [(before_midfort(3, 200, 399, ""), "takes 2:1"), (before_midfort(1, 200, 1000, ""), "breached first")]
    {
        let mut trial = table.start();
        trial.order("Blue Army", ",Storm").week().assert_told("Blue", why);
        assert!(trial.fortress("Midfort").siege.is_some());
    }
}

#[test]
fn the_honours_of_war_widen_the_range_and_take_no_prisoners() {
    let mut trial = before_midfort(3, 100, 1000, "").start();
    trial
        .dice(RollPurpose::Surrender, 7)
        .sheet("Blue", "Force,Route,Order,Terms\nBlue Army,,Besiege,Honours")
        .unwrap();
    assert!(has_fallen(trial.week().week().week()));
    assert_eq!(
        (
            trial.ledger("Red").held_by(trial.country("Blue")),
            trial.ledger("Red").exchanged.points().rounded()
        ),
        (Points::ZERO, points(94.0))
    );
}

#[test]
fn a_sortie_makes_contact() {
    let mut trial = before_midfort(3, 600, 700, "").start();
    trial.order("Blue Army", ",Besiege,Pass").week();
    trial
        .sheet(
            "Red",
            "Force,Route,From,Takes,Order,On contact\nSally,,Red 0506 Garrison,11 foot,Sortie,Fight",
        )
        .unwrap();
    assert_eq!(trial.battle_dice(1, 10).week().battles()[0].0, trial.country("Red"));
    assert_eq!(trial.fortress("Midfort").siege, None);
}

#[test]
fn troops_may_be_surrendered_by_order_or_on_contact() {
    let mut besieged = besieging(before_midfort(2, 300, 400, ""));
    assert!(has_fallen(besieged.order("Red 0506 Garrison", ",Surrender").week()));
    let mut met = table().army("Blue Army", A, 500).army("Red Army", B, 300).start();
    met.march("Blue Army", &[B], "Fight").manoeuvre().decide("Red", "surrender").week();
    assert_eq!([besieged.ledger("Red").captive(), met.ledger("Red").captive()], [points(300.0); 2]);
}

#[test]
fn the_forecast_of_a_sieges_length_is_what_the_dice_give() {
    let table = table().highway().fortress("Midfort", "Red", A, 2).garrison("Red", A, 100).army_with(
        "Blue Army",
        A,
        1000,
        "SiegeGuns, Engineers",
    );
    let mut lengths: Vec<_> = (0..61)
        .map(|seed| {
            let mut trial = table.start_with_seed(seed).unwrap();
            trial.order("Blue Army", ",Besiege");
            (1..).find(|_| trial.weeks(1).fortress("Midfort").holder == trial.country("Blue")).unwrap()
        })
        .collect();
    lengths.sort();
    let works =
        SiegeResources { siege_guns: 1, has_engineers: true, weather: Weather::Fair, ..Default::default() };
    let [soon, likely, late] = SiegeForecastInputs {
        works,
        class: FortressClass::Second,
        inside: points(100.0),
        steps: 6,
        refusals: 0,
        with_honours: false,
    }
    .weeks(Season::Summer, &Tables::standard())
    .map(Option::unwrap);
    // The median of so few sieges may be a week out.
    assert!(likely.abs_diff(lengths[30]) <= 1, "{likely}: {lengths:?}");
    assert!(
        lengths.iter().filter(|weeks| (soon..=late).contains(weeks)).count() >= 49,
        "{soon} to {late}: {lengths:?}"
    );
}
