//! Tests of marches, battles and sieges.

use super::*;
use crate::rules::couriers::ALLIES;
use crate::rules::couriers::post::CourierMail;
use crate::rules::couriers::weather::Weather;

#[test]
fn of_two_roads_that_are_as_short_troops_take_the_one_clear_of_the_enemys_fortress() {
    let mut bench = bench();
    put(&mut bench, ALLIES, "White", TroopArm::Infantry, "Linz");
    send(&mut bench, "White", "Braunau");
    assert_eq!(place(days(&mut bench, 1), "White"), "Lambach");
}

#[test]
fn roads_take_10_or_6_halved_by_a_bridge_and_priority_decides_who_goes() {
    let board = bench().board();
    let roads = TownId::all(board.ground.names.len())
        .flat_map(|a| board.ground.neighbours[a].iter().map(move |&b| (a, b)));
    let kinds: std::collections::BTreeSet<_> = roads
        .map(|(a, b)| {
            (
                board.ground.road(a, b).is_major,
                board.ground.road(a, b).is_bridged,
                War::capacity(&board, a, b),
            )
        })
        .collect();
    assert_eq!(
        Vec::from_iter(kinds),
        [(false, false, 6), (false, true, 3), (true, false, 10), (true, true, 5)]
    );
    let mut bench = bench();
    let room = War::capacity(&board, bench.town("Stuttgart"), bench.town("Ulm"));
    let stuttgart = bench.town("Stuttgart");
    put(&mut bench, FRENCH, "Horse", TroopArm::Cavalry, "Stuttgart");
    put_infantry(&mut bench, FRENCH, room, "Stuttgart");
    put(&mut bench, FRENCH, "Van", TroopArm::Mixed, "Stuttgart");
    let ulm = bench.town("Ulm");
    for it in bench.units.iter_mut().filter(|it| it.town == stuttgart) {
        it.mandate.order.to = Some(ulm);
    }
    assert_eq!(
        days(&mut bench, 1)
            .traffic
            .iter()
            .filter(|&&road| road == (ulm.min(stuttgart), ulm.max(stuttgart)))
            .count(),
        room
    );
    assert_eq!(
        (place(&mut bench, "Van"), place(&mut bench, &format!("Blue {room}")) == "Ulm"),
        ("Ulm".into(), false)
    );
}

#[test]
fn foot_march_1_horse_2_and_headquarters_3_and_twice_that_forced_to_4() {
    let legs = |title: &str, typed: &str, change: fn(&mut Bench)| {
        let mut bench = bench();
        bench.say("raise regular infantry").say("raise regular cavalry");
        change(&mut bench);
        let town = unit(days(bench.say(&format!("order {title}, Munich, alone{typed}")), 1), title).town;
        bench.board().ground.legs(bench.town("Strasbourg"), town)
    };
    let all = |typed| ["1st Infantry", "2nd Cavalry", "Headquarters"].map(|title| legs(title, typed, |_| ()));
    assert_eq!([all(""), all(", forced")], [[1, 2, 3], [2, 4, 4]]);
    assert_eq!(
        ["", ", forced"].map(|typed| legs("Headquarters", typed, |bench| give(
            bench,
            "Headquarters",
            TrainKind::Siege
        ))),
        [1, 2]
    );
    assert_eq!(legs("1st Infantry", ", forced", |bench| unit(bench, "1st Infantry").is_fatigued = true), 1);
}

#[test]
fn mud_delays_or_tires_one_time_in_three() {
    for (delay, fatigue, after) in
        [(33, 1, ("Karlsruhe", false)), (34, 33, ("Stuttgart", true)), (34, 34, ("Stuttgart", false))]
    {
        let mut bench = bench();
        for state in &mut bench.states {
            state.weather = Weather::Mud;
        }
        days(
            bench
                .load(Roll::Mud, None, delay)
                .load(Roll::Fatigue, None, fatigue)
                .say("raise regular cavalry")
                .say("order 1st Cavalry, Stuttgart"),
            1,
        );
        assert_eq!((&*place(&mut bench, "1st Cavalry"), unit(&mut bench, "1st Cavalry").is_fatigued), after);
    }
}

#[test]
fn attrition_is_at_most_10_per_cent_and_wagons_or_forage_may_save_it() {
    for (wagons, forage, steps) in [(66, 100, 5), (67, 50, 5), (67, 51, 4)] {
        let mut bench = bench();
        give(&mut bench, "Headquarters", TrainKind::Supply);
        put(&mut bench, FRENCH, "Tired", TroopArm::Infantry, "Strasbourg").is_fatigued = true;
        send(&mut bench, "Tired", "Offenburg");
        bench.load(Roll::Attrition, None, 1).load(Roll::Wagons, None, wagons).load(
            Roll::Forage,
            None,
            forage,
        );
        assert_eq!(unit(days(&mut bench, 1), "Tired").steps, steps);
    }
    let mut bench = bench();
    let tired = put(&mut bench, FRENCH, "Tired", TroopArm::Infantry, "Brixen").clone();
    bench.day = 100;
    for state in &mut bench.states {
        state.weather = Weather::Snow;
    }
    assert_eq!(bench.attrition(&bench.board(), &tired), 10);
}

#[test]
fn a_column_keeps_together_and_those_left_out_stay() {
    let mut bench = bench();
    bench
        .say("corps Ney")
        .say("raise regular mixed, I Corps")
        .say("raise regular cavalry, I Corps")
        .say("raise regular infantry, I Corps");
    days(bench.say("order I Corps, Ulm, column, except 3rd Infantry"), 2);
    assert_eq!(
        ["I Corps", "1st Mixed", "2nd Cavalry", "3rd Infantry"].map(|it| place(&mut bench, it)),
        ["Stuttgart", "Stuttgart", "Stuttgart", "Strasbourg"]
    );
}

/// A position in which French divisions have just marched from Aalen into the Allied divisions at Donauwörth.
fn at_donauworth(french: usize, allies: usize) -> Bench {
    let mut bench = bench();
    put_infantry(&mut bench, ALLIES, allies, "Donauwörth");
    put_infantry(&mut bench, FRENCH, french, "Donauwörth");
    let aalen = bench.town("Aalen");
    let town = bench.town("Donauwörth");
    for it in bench.units.iter_mut().filter(|it| it.town == town && it.side == FRENCH) {
        it.came_from = Some(aalen);
    }
    bench.towns[town].holder = Some(ALLIES);
    bench
}

#[test]
fn a_battle_has_three_rounds_its_loser_goes_back_and_five_divisions_make_a_political_point() {
    for (french, points) in [(4, 0), (5, 1)] {
        let mut bench = at_donauworth(french, 7);
        days(bench.load(Roll::Loss, FRENCH, 1), 1)
            .assert_told(&["Round 3", "The Coalition wins at Donauwörth"]);
        assert_eq!(
            (
                place(&mut bench, "Blue"),
                unit(&mut bench, "Blue").steps,
                Side::BOTH.map(|side| bench.political_points_of(side))
            ),
            ("Aalen".into(), 2, [-points, points])
        );
    }
    let mut bench = at_donauworth(5, 7);
    unit(&mut bench, "Headquarters").town = bench.town("Donauwörth");
    assert_eq!(days(bench.load(Roll::Loss, FRENCH, 1), 1).political_points_of(ALLIES), 2);
}

#[test]
fn the_outmatched_and_the_shy_decline_and_the_broken_or_trapped_are_destroyed() {
    let mut bench = at_donauworth(1, 4);
    assert_eq!((place(days(&mut bench, 1), "Blue"), bench.game.umpire.record.battles), ("Aalen".into(), 0));
    let mut bench = at_donauworth(1, 1);
    unit(&mut bench, "Blue").mandate.order.avoids_battle = true;
    assert_eq!(place(days(&mut bench, 1), "Blue"), "Aalen");
    let mut bench = at_donauworth(1, 1);
    unit(&mut bench, "Blue").steps = 1;
    days(&mut bench, 1).assert_told(&["Blue is no more"]);
    let mut bench = at_donauworth(1, 4);
    for place in ["Aalen", "Augsburg", "Ingolstadt"] {
        put_infantry(&mut bench, ALLIES, 1, place);
    }
    days(&mut bench, 1).assert_told(&["Blue is no more"]);
}

#[test]
fn troops_march_to_the_guns_and_the_table_is_told_when_they_arrive() {
    let mut bench = at_donauworth(2, 2);
    for (title, is_fatigued) in [("Early", false), ("Late", true)] {
        let unit = put(&mut bench, FRENCH, title, TroopArm::Infantry, "Augsburg");
        unit.mandate.order.marches_to_the_guns = true;
        unit.is_fatigued = is_fatigued;
    }
    bench.game.offer_table(true).unwrap();
    let battle = bench.load(Roll::Guns, None, 50).say("done").play().game.engagement().unwrap();
    let briefing = battle.briefing(&bench.board()).to_string();
    assert!(
        briefing.contains("figures; arrives in reinforcement phase 1")
            && briefing.contains("D3 hits each; arrives in reinforcement phase 2"),
        "{briefing}"
    );
    bench.game.settle(Some(&[0, 0, 1, 0, 0, 0, 3, 5, 2])).unwrap();
    assert_eq!((unit(&mut bench, "Blue").steps, unit(&mut bench, "White 2").steps), (4, 3));
    assert!(
        place(&mut bench, "White 2") != "Donauwörth" && bench.units.iter().all(|it| *it.name != *"White")
    );
}

#[test]
fn a_siege_takes_a_step_on_one_day_in_10_or_5_or_with_the_sea_open_20_or_10() {
    for (fortress, has_train, one_in) in
        [("Braunau", false, 10), ("Braunau", true, 5), ("Trieste", false, 20), ("Trieste", true, 10)]
    {
        let mut bench = bench();
        put_infantry(&mut bench, FRENCH, 2, fortress);
        bench.say("corps Bernadotte");
        unit(&mut bench, "I Corps").town = bench.town(fortress);
        if has_train {
            give(&mut bench, "I Corps", TrainKind::Siege);
        }
        assert_eq!(unit(days(bench.load(Roll::Siege, None, 1), 1), &format!("{fortress} Garrison")).steps, 4);
        days(bench.load(Roll::Capitulation, None, 25), 1);
        let letters = bench.couriers.iter().filter_map(|it| {
            if let CourierMail::Letter(mail) = &it.mail { Some(mail.0.why.concat()) } else { None }
        });
        assert!(
            letters.collect::<String>().contains(&format!("one day in {one_in}."))
                && bench.garrison_at(bench.town(fortress)).is_none()
        );
    }
}

#[test]
fn those_inside_fall_with_the_garrison_or_sally_when_they_are_stronger() {
    let mut bench = bench();
    put_infantry(&mut bench, FRENCH, 8, "Braunau");
    put_infantry(&mut bench, ALLIES, 2, "Braunau");
    assert!(unit(days(&mut bench, 1), "White").is_inside);
    let mut fallen = super::bench();
    fallen.game = bench.game.clone();
    unit(&mut fallen, "Braunau Garrison").steps = 1;
    days(fallen.load(Roll::Siege, None, 1), 1)
        .assert_told(&["Braunau has surrendered", "White 2 is no more"]);
    bench.units.retain(|it| !it.name.starts_with("Blue "));
    days(&mut bench, 1).assert_told(&["sally out"]);
}
