//! Tests that a contact in which both sides pass leaves the week's other meetings as they would have been.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::table::*;
use crate::map::Hex;

/// How often the named forces met in the latest week.
fn meetings(trial: &TestCampaign, pair: [&str; 2]) -> usize {
    let has_both = |event: &&Event| {
        let Event::Contact { sides } = event else { return false };
        pair.iter().all(|name| sides.iter().flat_map(|side| &side.forces).any(|force| *force.name == **name))
    };
    trial.events().filter(has_both).count()
}

/// Marches Blue's army and Red's column, with or without a Red van standing in hex B. Everyone passes.
fn march_past(has_a_van: bool, blue: &[&str], column: &[&str]) -> TestCampaign {
    let table = table().army("Blue Army", A, 500).army("Red Column", column[0], 500);
    let mut trial = if has_a_van { table.army("Red Van", B, 500) } else { table }.start();
    let van = if has_a_van { "Red Van,,Pass" } else { "" };
    let red = format!("Force,Route,On contact\nRed Column,{},Pass\n{van}", column[1..].join(" "));
    trial.sheet("Red", &red).unwrap();
    trial.march("Blue Army", blue, "Pass").week();
    trial
}

#[test]
fn armies_that_enter_a_hex_together_still_meet_after_one_has_passed_another_enemy() {
    let trial = march_past(true, &[B, C, D], &["0708", "0607", C, "0407"]);
    assert_eq!(trial.places_of(DispatchKind::Contact), [B, C]);
    assert_eq!([trial.hex("Blue Army"), trial.hex("Red Column")], [D, "0407"]);
}

#[test]
fn an_army_that_passed_an_enemy_is_still_gone_before_a_later_one_comes() {
    let trial = march_past(true, &[B, C, D], &["0708", "0608", "0607", C]);
    assert_eq!(trial.places_of(DispatchKind::Contact), [B]);
    assert_eq!([trial.hex("Blue Army"), trial.hex("Red Column")], [D, C]);
}

#[test]
fn passing_an_enemy_never_changes_who_else_is_met_or_where_anyone_ends() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let van = Hex::new(5, 6);
    let mut walk = |from: Hex, steps| {
        let mut hexes = vec![from];
        while hexes.len() <= steps {
            let next = hexes[hexes.len() - 1].neighbours()[random.random_range(0..6)];
            if next != van && (4..=6).contains(&next.column) && (7..=8).contains(&next.row) {
                hexes.push(next);
            }
        }
        hexes.into_iter().map(|hex| hex.number(9, 16)).collect::<Vec<_>>()
    };
    let mut times_met = 0;
    for _ in 0..40 {
        let [blue, column] = [walk(van, 2), walk(Hex::new(5, 9), 3)];
        let [blue, column] =
            [&blue, &column].map(|route| route.iter().map(String::as_str).collect::<Vec<_>>());
        let [with, without] = [true, false].map(|has_a_van| {
            let trial = march_past(has_a_van, &blue, &column);
            (meetings(&trial, ["Blue Army", "Red Column"]), trial.hex("Blue Army"), trial.hex("Red Column"))
        });
        assert_eq!(with, without, "{blue:?} and {column:?}");
        times_met += with.0;
    }
    assert!(times_met > 3, "{times_met}");
}

#[test]
fn fleets_keep_to_the_clock_after_passing() {
    let table = table().sea(3).fleet("Blue Fleet", "1003", 5).fleet("Red Van Fleet", "1004", 5);
    let mut trial = table.fleet("Red Fleet", "1009", 5).start();
    trial.sheet("Red", "Force,Route,On contact\nRed Van Fleet,,Pass\nRed Fleet,1006 1106,Pass").unwrap();
    trial.order("Blue Fleet", "1010,,Pass").week();
    assert_eq!(trial.places_of(DispatchKind::Contact), ["1004", "1006"]);
}
