//! Tests of Bailey's own Quick Battle table, under the house rule `printed-battle`.

use super::table::*;
use crate::rules::bailey::reckoning::printed_battle;
use crate::rules::bailey::tables::Tables;

/// The attacker's points against 600 defenders, for each column of the table.
const ATTACKERS: [u32; 9] = [150, 200, 300, 400, 600, 900, 1200, 1800, 2400];
const PRINTED: [(&[i32], &str); 10] = [
    (&[-4, -1], "S  aQ aL aM aD aD aD aD aD"),
    (&[0], "S  S  aQ aL aM aD aD aD aD"),
    (&[1], "dQ S  S  aQ aL aM aD aD aD"),
    (&[2, 3], "dL dQ S  S  aQ aL aM aD aD"),
    (&[4, 5], "dM dL dQ S  S  aQ aL aM aD"),
    (&[6, 7], "dD dM dL dQ S  S  aQ aL aM"),
    (&[8, 9], "dD dD dM dL dQ S  S  aQ aL"),
    (&[10], "dD dD dD dM dL dQ S  S  aQ"),
    (&[11], "dD dD dD dD dM dL dQ S  S"),
    (&[12, 15], "dD dD dD dD dD dM dL dQ S"),
];

fn armies(blue: u32, red: u32) -> TestScenario {
    table().switch("printed_battle").army("Blue Army", A, blue).army("Red Army", B, red)
}

/// Blue attacks Red in hex B.
fn attack(trial: &mut TestCampaign, die: u8) -> BattleResult {
    trial.dice(RollPurpose::Battle, die).march("Blue Army", &[B], "Fight").march("Red Army", &[], "Fight");
    trial.manoeuvre().battles()[0].1
}

fn cell(verdict: BattleResult) -> String {
    let winner = if verdict.loser == BattleRole::Defender { 'a' } else { 'd' };
    match verdict.grade {
        DegreeOfVictory::StandOff => "S".into(),
        DegreeOfVictory::Minor => format!("{winner}L"),
        grade => format!("{winner}{}", &grade.name()[..1]),
    }
}

/// What the attacker and the defender added to the die in the latest battle.
fn modifiers(trial: &TestCampaign) -> [i32; 2] {
    let of_battle = |event: &Event| {
        let Event::PrintedBattle { modifiers, .. } = event else { return None };
        Some(modifiers.each_ref().map(|side| side.total()))
    };
    trial.events().filter_map(of_battle).last().unwrap()
}

#[test]
fn every_cell_of_the_table_is_fought_as_printed() {
    for (totals, row) in PRINTED {
        for &total in totals {
            // Totals off the die are reached through a house rule on the worth of open ground.
            let die = total.clamp(1, 10);
            let rules =
                format!(r#""switches.printed_battle": true, "printed_battle.ground.open": {}"#, total - die);
            for (attackers, printed) in ATTACKERS.into_iter().zip(row.split_whitespace()) {
                let table =
                    table().house_rules(&rules).army("Blue Army", A, attackers).army("Red Army", B, 600);
                assert_eq!(
                    cell(attack(&mut table.start(), die as u8)),
                    printed,
                    "{attackers} points on {total}"
                );
            }
        }
    }
}

#[test]
fn odds_are_rounded_for_the_defender_and_stop_at_the_tables_edges() {
    let column = |attackers| printed_battle::column(points(attackers), points(600.0), &Tables::standard());
    assert_eq!([100.0, 199.0, 599.0, 600.0, 899.0, 900.0, 5000.0].map(column), [0, 0, 3, 4, 4, 5, 8]);
}

#[test]
fn class_counts_once_from_a_quarter_of_the_army_and_twice_over_a_half() {
    for (class, sign) in [("Guard", 1), ("Militia", -1)] {
        for (battalions, steps) in [(4, 0), (5, 1), (10, 1), (11, 2)] {
            let units = format!(
                "units: [(arm: Foot, class: {class}, count: {battalions}), {}]",
                foot(1000 - battalions * 50)
            );
            let mut trial = table()
                .switch("printed_battle")
                .force("Blue Army", A, &units)
                .force("Red Army", B, &units)
                .start();
            attack(&mut trial, 5);
            assert_eq!(modifiers(&trial), [-sign * steps, sign * steps], "{battalions} of {class}");
        }
    }
}

#[test]
fn the_ground_and_trenches_count_for_the_defender_and_the_weather_against_the_attacker() {
    for (terrain, worth) in [('w', 1), ('h', 1), ('H', 1), ('F', 2), ('M', 2)] {
        let mut trial = armies(1000, 1000).highway().terrain(B, terrain).start();
        attack(&mut trial, 5);
        assert_eq!(modifiers(&trial), [0, worth], "{terrain}");
    }
    for (weather_die, worth) in [(3, 1), (1, 2)] {
        let mut trial = armies(1000, 1000).bridge("0505/0506").start_in("Winter", 1).start();
        trial
            .dice(RollPurpose::Weather, weather_die)
            .rig("Red Army", |army| army.condition.is_entrenched = true);
        attack(&mut trial, 5);
        assert_eq!(modifiers(&trial), [worth, 2]);
    }
}

#[test]
fn hunger_and_generals_count_for_either_side() {
    for (supply, rating, for_the_defender) in [
        (SupplyState::HalfRations, 0, -1),
        (SupplyState::Out, 0, -2),
        (SupplyState::Full, -1, -1),
        (SupplyState::Full, 1, 1),
        (SupplyState::Full, 2, 1),
    ] {
        let army = format!("units: [{}], commander: (name: \"Chief\", rating: {rating})", foot(1000));
        let mut trial =
            table().switch("printed_battle").force("Blue Army", A, &army).force("Red Army", B, &army).start();
        for name in ["Blue Army", "Red Army"] {
            trial.rig(name, |army| army.condition.supply = supply);
        }
        attack(&mut trial, 5);
        assert_eq!(modifiers(&trial), [-for_the_defender, for_the_defender]);
    }
}

#[test]
fn victories_and_defeats_count_until_the_season_ends_and_a_stand_off_is_neither() {
    for (week, die, expected) in [(1, 3, [-1, -1]), (1, 8, [1, 1]), (1, 5, [0, 0]), (12, 3, [0, 0])] {
        let table = armies(1000, 1000).army("Blue Corps", "0106", 600).army("Red Corps", "0107", 600);
        let mut trial = table.start_in("Summer", week).start();
        attack(&mut trial, die);
        trial.weeks(1).march("Blue Corps", &["0107"], "Fight").march("Red Corps", &[], "Fight").manoeuvre();
        assert_eq!(modifiers(&trial), expected, "week {week}, die {die}");
    }
}

#[test]
fn the_printed_losses_are_shares_of_each_sides_own_points() {
    let stand_off = attack(&mut armies(1500, 1000).start(), 6);
    assert_eq!((stand_off.losers_casualties, stand_off.winners_casualties), (points(60.0), points(40.0)));
    let questionable = attack(&mut armies(1500, 1000).start(), 4);
    assert_eq!(
        (questionable.winners_casualties, questionable.losers_casualties),
        (points(135.0), points(100.0))
    );
}

#[test]
fn a_player_learns_only_the_grade_and_his_own_modifiers() {
    let guards = "units: [(arm: Foot, class: Guard, count: 20)]";
    let mut trial =
        table().switch("printed_battle").army("Blue Army", A, 1000).force("Red Army", B, guards).start();
    attack(&mut trial, 7);
    assert!(trial.story(None).contains("die 7, and with both sides' modifiers a total of 9"));
    trial.assert_told("Red", "+2 elite troops");
    let told = trial.story(Some("Blue"));
    assert!(
        told.contains("Questionable") && !["elite", "die 7", "total of 9"].iter().any(|it| told.contains(it)),
        "{told}"
    );
}

#[test]
fn players_who_roll_their_own_give_one_die_for_the_battle() {
    let table = table().house_rules(r#""switches.printed_battle": true, "switches.real_dice": true"#);
    let mut trial = table.army("Blue Army", A, 1000).army("Red Army", B, 1000).start();
    trial.march("Blue Army", &[B], "Fight").march("Red Army", &[], "Fight").manoeuvre();
    assert_eq!(cell(trial.decide("Blue", "dice 1 6").manoeuvre().battles()[0].1), "aL");
    trial.assert_told("Red", "Extrication die 6");
}
