//! Tests of land battles, extrication and retreats.

use super::table::*;
use crate::map::Terrain;
use crate::rules::bailey::reckoning::extrication::{self, ExtricationFactors};
use crate::rules::bailey::reckoning::losses::Losses;
use crate::rules::bailey::tables::{DefeatSequel, Tables};

fn armies(blue: u32, red: u32) -> TestScenario {
    table().army("Blue Army", A, blue).army("Red Army", B, red)
}

/// Blue's army marches from hex A and attacks Red's in hex B, with the given battle dice.
fn attack(trial: &mut TestCampaign, blue_die: u8, red_die: u8) -> &mut TestCampaign {
    trial
        .battle_dice(blue_die, red_die)
        .march("Blue Army", &[B], "Fight")
        .march("Red Army", &[], "Pass")
        .manoeuvre()
}

fn extrication_modifiers(trial: &TestCampaign) -> i32 {
    let modifiers = |event: &Event| {
        if let Event::Extricated { roll, .. } = event { Some(roll.modifiers.total()) } else { None }
    };
    trial.events().find_map(modifiers).unwrap()
}

#[test]
fn a_margin_of_five_is_a_major_victory_with_its_losses() {
    let mut trial = armies(1000, 1000).start();
    let verdict = attack(&mut trial, 8, 3).battles()[0].1;
    assert_eq!((verdict.grade, verdict.loser), (DegreeOfVictory::Major, BattleRole::Defender));
    assert_eq!(
        [verdict.winners_casualties, verdict.losers_casualties, verdict.routed],
        [70.0, 180.0, 140.0].map(points)
    );
    let blue = trial.ledger("Blue");
    let red = trial.ledger("Red");
    assert_eq!(
        [blue.dead, blue.wounded.points(), trial.points("Blue Army")],
        [35.0, 17.5, 947.5].map(points)
    );
    assert_eq!([red.dead, red.captive(), trial.points("Red Army")], [90.0, 115.0, 795.0].map(points));
}

#[test]
fn an_extrication_total_of_three_costs_a_tenth_and_forces_a_retreat() {
    let mut trial = armies(1000, 1000).start();
    attack(trial.dice(RollPurpose::Extrication, 4), 8, 3);
    let red = trial.ledger("Red");
    assert_eq!(
        [trial.points("Red Army"), red.captive(), red.deserted],
        [715.5, 115.0 + 39.75, 39.75].map(points)
    );
    assert_eq!(trial.hex("Red Army"), D);
    assert!(trial.week().try_order("Red Army", C).unwrap_err().contains("must retreat this week"));
    assert_eq!(trial.week().hex("Red Army"), G);
    assert_eq!(trial.week().hex("Red Army"), G);
}

#[test]
fn equal_totals_are_a_stand_off_and_the_attacker_leaves() {
    let mut trial = armies(1000, 1000).start();
    let verdict = attack(&mut trial, 5, 5).battles()[0].1;
    assert_eq!((verdict.grade, verdict.loser), (DegreeOfVictory::StandOff, BattleRole::Attacker));
    assert_eq!([trial.points("Blue Army"), trial.points("Red Army")], [points(940.0); 2]);
    assert_eq!((extrication_modifiers(&trial), trial.ledger("Blue").captive()), (4, Points::ZERO));
}

#[test]
fn guards_fight_at_better_odds_than_their_declared_points() {
    let guard = "units: [(arm: Foot, class: Guard, count: 20)]";
    let mut trial = table().force("Blue Army", A, guard).army("Red Army", B, 1000).start();
    attack(&mut trial, 5, 5).assert_told("Blue", "Blue, 1,000 points; die 5, +2 odds of 3:2: total 7.");
    trial.assert_told("Red", "Blue declares 1,000 points");
    trial.assert_told("Red", "Blue, 1,000 points; total 7.");
}

#[test]
fn an_army_outnumbered_ten_to_one_surrenders() {
    let mut trial = armies(1000, 100).start();
    assert!(attack(&mut trial, 1, 10).battles().is_empty());
    assert_eq!(
        (trial.places_of(DispatchKind::Surrender), trial.ledger("Red").captive()),
        (vec![B.to_owned()], points(100.0))
    );
    assert_eq!(trial.force("Blue Army").march.mp, mp(2.0));
}

#[test]
fn a_small_winner_can_hurt_only_so_many() {
    let blue = format!("units: [{}], commander: (name: \"Hero\", rating: 2)", foot(200));
    let mut trial = table().force("Blue Army", A, &blue).army("Red Army", B, 900).start();
    trial.rig("Red Army", |army| army.condition.supply = SupplyState::Out);
    let verdict = attack(&mut trial, 10, 1).battles()[0].1;
    assert_eq!(verdict.grade, DegreeOfVictory::Decisive);
    assert_eq!(
        [verdict.losers_casualties, verdict.routed, verdict.winners_casualties],
        [96.0, 120.0, 8.0].map(points)
    );
}

/// In the printed example 35% of the loser gets off the table, which counts as a Major defeat.
#[test]
fn the_extrication_modifiers_add_up_as_printed() {
    let tables = Tables::standard();
    let circumstances = ExtricationFactors {
        grade: DegreeOfVictory::Major,
        terrain: Terrain::Woods,
        at_night: false,
        reserve_battalions: 5,
        reserve_regiments: 1,
        winners_used_regiments: 3,
        winners_reserve_regiments: 1,
    };
    let total = circumstances.modifiers(&tables).on(2).total();
    let row = extrication::result(total, &tables);
    assert_eq!(
        (total, row.loss.to_string(), row.then, row.capture_on),
        (1, "25".into(), DefeatSequel::Retreat(2), 5)
    );
}

#[test]
fn every_extrication_total_gives_its_printed_row() {
    let tables = Tables::standard();
    for total in -6..=14 {
        let expected = match total {
            7.. => ("0", DefeatSequel::Retreat(1), 3),
            4..=6 => ("5", DefeatSequel::Retreat(1), 3),
            2..=3 => ("10", DefeatSequel::Retreat(1), 3),
            1 => ("25", DefeatSequel::Retreat(2), 5),
            0 => ("30", DefeatSequel::Retreat(2), 5),
            -1 => ("50", DefeatSequel::RetreatToCity, 8),
            -2 => ("75", DefeatSequel::RetreatToCity, 8),
            _ => ("100", DefeatSequel::Surrender, 10),
        };
        let row = extrication::result(total, &tables);
        assert_eq!((row.loss.to_string().as_str(), row.then, row.capture_on), expected, "total {total}");
    }
}

#[test]
fn a_faster_winner_forces_a_second_battle_and_no_third() {
    let mut trial = table().army("Blue Army", C, 1000).army("Red Army", E, 1000).start();
    trial
        .battle_dice(4, 6)
        .march("Blue Army", &[D, E], "Fight")
        .manoeuvre()
        .decide("Red", "fight")
        .manoeuvre();
    assert_eq!(["Blue Army", "Red Army"].map(|name| trial.force(name).march.mp), [mp(0.0), mp(2.0)]);
    trial.battle_dice(1, 9).decide("Red", "follow").manoeuvre();
    let battles: Vec<_> =
        trial.battles().into_iter().map(|(attacker, verdict)| (attacker, verdict.grade)).collect();
    assert_eq!(
        battles,
        [
            (trial.country("Blue"), DegreeOfVictory::Questionable),
            (trial.country("Red"), DegreeOfVictory::Decisive)
        ]
    );
    assert_eq!(trial.places_of(DispatchKind::Battle), [E, D]);
    assert_eq!(trial.play(), WhyPlayStopped::TurnPlayed);
}

#[test]
fn reserves_count_on_a_roll_and_the_winners_cavalry_up_to_three() {
    let mixed = |horse| format!("units: [{} (arm: Horse, class: Line, count: {horse})]", foot(600));
    for (face, expected) in [(5, 1 - 3), (4, 1 - 3 + 1 + 2 - 2)] {
        let mut trial = table().force("Blue Army", A, &mixed(6)).force("Red Army", B, &mixed(1)).start();
        assert_eq!(extrication_modifiers(attack(trial.dice(RollPurpose::Reserves, face), 5, 5)), expected);
    }
}

#[test]
fn each_piece_of_equipment_is_rolled_for() {
    for (face, kept) in [(3, 0), (4, 1)] {
        let mut trial = armies(1000, 1000).start();
        attack(trial.dice(RollPurpose::Capture, face), 8, 3);
        assert_eq!(
            [trial.force("Red Army").baggage.len(), trial.force("Blue Army").baggage.len()],
            [kept, 2 - kept]
        );
    }
}

#[test]
fn a_rout_goes_to_the_nearest_fortress_and_reorganises() {
    let mut trial = armies(1000, 1000).start();
    attack(trial.dice(RollPurpose::Extrication, 1), 10, 1).week();
    assert_eq!(trial.force("Red Army").condition.compulsion, Some(ForcedRetreatOrRest::RetreatToCity));
    assert_eq!(trial.week().week().hex("Red Army"), "0514");
    assert!(trial.try_order("Red Army", H).unwrap_err().contains("reorganising"));
    assert_eq!(trial.week().try_order("Red Army", H), Ok(()));
}

#[test]
fn a_failed_extrication_takes_everything() {
    let horse = "units: [(arm: Horse, class: Line, count: 17)]";
    let mut trial = table().force("Blue Army", A, horse).army("Red Army", B, 1000).start();
    attack(trial.dice(RollPurpose::Extrication, 2), 10, 1);
    assert_eq!((trial.ledger("Red").dead, trial.ledger("Red").captive()), (points(120.0), points(880.0)));
    assert!(trial.force("Blue Army").has(Equipment::SupplyTrain));
}

#[test]
fn an_army_beaten_at_its_fortress_may_go_in_or_leave() {
    for (answer, hex, inside) in [("withdraw", B, true), ("leave", D, false)] {
        let mut trial = armies(1000, 1000).fortress("Midfort", "Red", B, 3).start();
        trial
            .battle_dice(8, 3)
            .march("Blue Army", &[B], "Fight")
            .manoeuvre()
            .decide("Red", "fight")
            .manoeuvre();
        trial.decide("Red", answer).manoeuvre();
        assert_eq!(
            (trial.hex("Red Army").as_str(), trial.force("Red Army").post.inside_walls),
            (hex, inside)
        );
    }
}

#[test]
fn a_winner_that_stays_keeps_its_route() {
    let mut trial = armies(1000, 1000).start();
    trial
        .battle_dice(8, 3)
        .march("Blue Army", &[B, "0606"], "Ask")
        .march("Red Army", &[], "Pass")
        .manoeuvre();
    trial.decide("Blue", "fight").manoeuvre().decide("Blue", "stay").week();
    assert_eq!(trial.hex("Blue Army"), B);
    assert_eq!(trial.week().hex("Blue Army"), "0606");
}

#[test]
fn a_remnant_joins_another_unit_of_its_arm_or_disbands() {
    let units = format!(
        "units: [{} (arm: Foot, class: Line, points: 5), (arm: Guns, class: Line, points: 5)]",
        foot(1000)
    );
    let mut trial = table().force("Blue Army", A, &units).army("Red Army", B, 1000).start();
    attack(&mut trial, 8, 3);
    let lost = Losses::from_casualties(points(70.0), &Tables::standard()).total();
    assert_eq!(trial.force("Blue Army").troops.0.len(), 20);
    assert_eq!(trial.ledger("Blue").deserted, points(1010.0) - lost - trial.points("Blue Army"));
    assert!(trial.ledger("Blue").deserted > points(4.0));
}

#[test]
fn a_routed_army_with_no_way_home_reorganises_where_it_stands() {
    let strait =
        (1..=9).fold(armies(1000, 1000), |table, column| table.terrain(&format!("{column:02}10"), '~'));
    let mut trial = strait.start();
    attack(trial.dice(RollPurpose::Extrication, 1), 10, 1).week();
    assert_eq!(trial.force("Red Army").condition.compulsion, Some(ForcedRetreatOrRest::Reorganise));
}

#[test]
fn only_units_that_are_there_count_as_reserves() {
    let mut one_battalion = armies(100, 50).start();
    assert_eq!(extrication_modifiers(attack(one_battalion.dice(RollPurpose::Reserves, 1), 3, 4)), 0);

    let one_regiment = format!("units: [{} (arm: Horse, class: Line, count: 1)]", foot(1000));
    let mut trial = table().force("Blue Army", A, &one_regiment).army("Red Army", B, 1000).start();
    let [two_battalions, fresh_regiment] = [1, -2];
    let modifiers = extrication_modifiers(attack(trial.dice(RollPurpose::Reserves, 1), 7, 4));
    assert_eq!(modifiers, two_battalions + fresh_regiment);
}

#[test]
fn the_winners_used_cavalry_goes_by_how_many_times_it_outnumbers_the_losers() {
    let used = |winners, losers| extrication::regiments_used(winners, losers, &Tables::standard());
    assert_eq!(
        [used(5, 5), used(6, 5), used(10, 5), used(11, 5), used(16, 5), used(40, 5)],
        [0, 1, 1, 2, 3, 3]
    );
    assert_eq!([used(0, 0), used(1, 0), used(2, 0), used(2, 9)], [0, 1, 2, 0]);
}
