//! Marches, subjugation, sieges and battles, and the victory points that they earn.

use super::*;

/// A campaign at the Prince's first operations, with Bertrand's French army in `place`. In a subjugation, the
/// attacker's dice all show `ours` and the garrison's all show `theirs`.
fn french_in(place: &str, [ours, theirs]: [u8; 2]) -> Bench {
    let mut bench = bench();
    bench
        .play()
        .load(RollPurpose::Subjugation, PRINCE, ours)
        .load(RollPurpose::Subjugation, QUEEN, theirs)
        .load(RollPurpose::GarrisonLoss, None, 5);
    put(&mut bench, "Bertrand", place);
    hold(&mut bench, place, PRINCE);
    bench
}

fn march<'a>(bench: &'a mut Bench, place: &str) -> &'a mut Bench {
    bench.say(&format!("Bertrand's Army: march to {place}"))
}

fn points(bench: &Bench) -> u32 {
    bench.causes[PRINCE].victory_points
}

#[test]
fn an_army_marches_two_districts_a_month_if_the_first_is_subjugated_and_one_in_rain() {
    let mut bench = french_in("Dumfries", [6, 1]);
    assert_not_offered(&mut bench, "Bertrand's Army: march to Lancaster");
    march(&mut bench, "Carlisle");
    march(&mut bench, "Lancaster");
    assert_not_offered(&mut bench, "Bertrand's Army: march to Chester");
    assert_eq!((points(&bench), holder(&bench, "Lancaster")), (20, Some(PRINCE)));
    let mut bench = super::bench();
    assert_eq!(army(bench.load(RollPurpose::Weather, None, 1).play(), "Bertrand").moves, 1);
}

#[test]
fn a_garrison_wins_a_tie_and_if_beaten_loses_a_die_and_retires() {
    let mut bench = french_in("Dumfries", [2, 3]);
    march(&mut bench, "Carlisle").assert_told(&["tied up", "3D6: 6", "2D6: 6"]);
    assert_not_offered(&mut bench, "Bertrand's Army: march to Lancaster");
    let back = army(bench.say("Bertrand's Army: turn back"), "Bertrand").district;
    assert_eq!(back, district_id(&bench, "Dumfries"));
    let mut bench = french_in("Dumfries", [3, 4]);
    let garrisons = |bench: &Bench| bench.districts.iter().map(|it| unit::points(&it.garrison)).sum::<u32>();
    assert_eq!(garrisons(&bench) - 5, garrisons(march(&mut bench, "Carlisle")));
    let mut bench = french_in("Sheffield", [3, 4]);
    put(&mut bench, "Jamieson", "Norwich");
    march(&mut bench, "Nottingham").assert_told(&["tied up", "garrison's 3D6: 12"]);
}

#[test]
fn a_siege_takes_4_bp_for_1_to_3_months_or_is_cut_short_by_assault() {
    for (die, months, starving, storming) in [(2, 1, 2, 3), (3, 2, 2, 2), (4, 2, 1, 2), (5, 3, 1, 1)] {
        for is_stormed in [false, true] {
            let mut bench = french_in("Dumfries", [6, 1]);
            march(
                bench.load(RollPurpose::Siege, None, 1).load(RollPurpose::SiegeLength, None, die).load(
                    RollPurpose::SiegeLoss,
                    None,
                    die,
                ),
                "Carlisle",
            );
            assert_eq!((army(&mut bench, "Bertrand").strength(), points(&bench)), (65, 0));
            if is_stormed {
                bench.say("assault at Carlisle");
            } else {
                for month in 1..=months {
                    bench.run(War::press_sieges);
                    assert_eq!(points(&bench), if month == months { 10 } else { 0 });
                }
            }
            assert_eq!(
                army(&mut bench, "Bertrand").strength(),
                69 - if is_stormed { storming } else { starving }
            );
        }
    }
}

#[test]
fn districts_score_once_and_a_capital_takes_its_army_and_depots_with_it() {
    let mut bench = french_in("Chester", [6, 1]);
    put(&mut bench, "Western", "Carmarthen");
    let stores = bench
        .depots
        .iter()
        .filter(|it| it.district == district_id(&bench, "Gloucester"))
        .map(|it| it.points)
        .sum::<u32>();
    assert_eq!(points(march(&mut bench, "Shrewsbury")), 20);
    march(&mut bench, "Gloucester")
        .assert_told(&["Western Army lays down its arms", &format!("{stores} supply points are seized")]);
    hold(&mut bench, "Shrewsbury", QUEEN);
    army(&mut bench, "Bertrand").moves = 1;
    assert_eq!(
        points(
            march(bench.load(RollPurpose::Subjugation, PRINCE, 1), "Shrewsbury")
                .assert_told(&["no garrison"])
        ),
        70
    );
    let mut bench = french_in("Norwich", [6, 1]);
    put(&mut bench, "Eastershire", "Lewes");
    assert_eq!(march(&mut bench, "Cambridge").next(), Next::Over(Victory { side: PRINCE, on_points: false }));
}

/// A campaign in which Bertrand's French army has attacked the Eastershire Army, and the battle is pending.
fn at_battle() -> Bench {
    let mut bench = french_in("Lincoln", [1, 6]);
    put(&mut bench, "Eastershire", "Norwich");
    let norwich = district_id(&bench, "Norwich");
    let lincoln = district_id(&bench, "Lincoln");
    let french = army(&mut bench, "Bertrand");
    french.district = norwich;
    french.came_from = Some(lincoln);
    bench.clashes.push(PendingBattle { attacker: PRINCE, district: norwich });
    bench
}

#[test]
fn a_battle_on_the_table_scores_by_its_result_form() {
    // A result form has the outcome, then each side's lost BP, standards, key units, veterans and leaders'
    // fates.
    for (values, scored, is_over) in [
        ([2, 20, 3, 2, 1, 0, 1, 5, 0, 0, 0, 0, 2, 0], [8, 15 + 3 + 4 + 4 + 4], false),
        ([3, 20, 0, 0, 0, 0, 2, 5, 0, 0, 0, 1, 0, 0], [7, 30 + 8], false),
        ([0, 0, 0, 0, 0, 0, 0, 5, 0, 0, 0, 2, 0, 1], [15 + 14 + 10, 0], true),
        ([2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0], [0, 15 + 20], true),
    ] {
        let mut bench = at_battle();
        bench.game.settle(Some(&values)).unwrap();
        assert_eq!(
            (Side::BOTH.map(|side| bench.causes[side].victory_points), matches!(bench.next(), Next::Over(_))),
            (scored, is_over)
        );
        assert_eq!(army(&mut bench, "Eastershire").points(), 70 - values[1]);
    }
}

#[test]
fn dice_add_the_modifiers_and_the_loser_falls_back() {
    let mut bench = at_battle();
    let french = army(&mut bench, "Bertrand");
    french.months_hungry = 3;
    for unit in &mut french.units {
        unit.is_green = true;
    }
    bench
        .load(RollPurpose::Battle, PRINCE, 2)
        .load(RollPurpose::Battle, QUEEN, 3)
        .load(RollPurpose::Loss, None, 5)
        .load(RollPurpose::Standard, None, 6)
        .say("dice");
    bench.assert_told(&[
        "2 (2 + 2, +2 for Duke Bertrand, −3 for hunger, −1 for untried levies)",
        "routs Bertrand's Army, losing 7 BP and costing the enemy 28",
        "standard",
        "falls back to Lincoln",
    ]);
    assert!(!army(&mut bench, "Bertrand").units[0].is_green);
}

#[test]
fn an_active_army_strikes_next_door_and_returns_and_a_passive_one_stays() {
    let mut bench = french_in("Chester", [1, 6]);
    put(&mut bench, "Western", "Shrewsbury");
    bench.say("done");
    army(&mut bench, "Western").posture = ArmyPosture::Passive;
    assert_not_offered(&mut bench, "Western Army: march to Chester");
    army(&mut bench, "Western").posture = ArmyPosture::Active;
    assert_not_offered(&mut bench, "Western Army: march to Gloucester");
    bench
        .say("Western Army: march to Chester")
        .load(RollPurpose::Battle, PRINCE, 1)
        .load(RollPurpose::Battle, QUEEN, 6)
        .say("dice");
    assert_eq!(
        (army(&mut bench, "Western").district, holder(&bench, "Chester")),
        (district_id(&bench, "Shrewsbury"), Some(PRINCE))
    );
}
