//! Tests of marches, battles and sieges.

use super::*;
use crate::rules::couriers::ALLIES;
use crate::rules::couriers::orders::BarredRoad;
use crate::rules::couriers::post::CourierMail;
use crate::rules::couriers::weather::Weather;

#[test]
fn of_two_roads_that_are_as_short_troops_take_the_one_clear_of_the_enemys_fortress() {
    let mut contest = contest();
    put(&mut contest, ALLIES, "White", TroopArm::Infantry, "Linz");
    send(&mut contest, "White", "Braunau");
    assert_eq!(place(days(&mut contest, 1), "White"), "Lambach");
}

#[test]
fn roads_take_10_or_6_halved_by_a_bridge_and_priority_decides_who_goes() {
    let board = contest().board();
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
    let mut contest = contest();
    let room = War::capacity(&board, contest.town("Stuttgart"), contest.town("Ulm"));
    let stuttgart = contest.town("Stuttgart");
    put(&mut contest, FRENCH, "Horse", TroopArm::Cavalry, "Stuttgart");
    put_infantry(&mut contest, FRENCH, room, "Stuttgart");
    put(&mut contest, FRENCH, "Van", TroopArm::Mixed, "Stuttgart");
    let ulm = contest.town("Ulm");
    for it in contest.units.iter_mut().filter(|it| it.town == stuttgart) {
        it.mandate.order.to = Some(ulm);
    }
    assert_eq!(
        days(&mut contest, 1)
            .traffic
            .iter()
            .filter(|&&road| road == (ulm.min(stuttgart), ulm.max(stuttgart)))
            .count(),
        room
    );
    assert_eq!(
        (place(&mut contest, "Van"), place(&mut contest, &format!("Blue {room}")) == "Ulm"),
        ("Ulm".into(), false)
    );
}

#[test]
fn divisions_that_find_a_road_full_report_what_they_did() {
    for (from, to, outcome) in
        [("Strasbourg", "Offenburg", "had to wait"), ("Stuttgart", "Ulm", "went by way of Aalen")]
    {
        let mut contest = contest();
        let (start, goal) = (contest.town(from), contest.town(to));
        let room = War::capacity(&contest.board(), start, goal);
        put_infantry(&mut contest, FRENCH, room + 2, from);
        for it in contest.units.iter_mut().filter(|it| it.is_division() && it.town == start) {
            it.mandate.order.to = Some(goal);
        }
        let report = format!(
            "The road from {from} to {to} was full, so Blue {} and Blue {} {outcome}.",
            room + 1,
            room + 2
        );
        days(&mut contest, 3).assert_told(&[&report]);
    }
}

#[test]
fn troops_that_find_the_enemy_gone_say_who_holds_the_town() {
    let mut contest = contest();
    put(&mut contest, ALLIES, "White", TroopArm::Infantry, "Offenburg").mandate.order.avoids_battle = true;
    put_infantry(&mut contest, FRENCH, 1, "Strasbourg");
    send(&mut contest, "Blue", "Offenburg");
    days(&mut contest, 2).assert_told(&["would not stand. We hold the town."]);
}

#[test]
fn foot_march_1_horse_2_and_headquarters_3_and_twice_that_forced_to_4() {
    let legs = |title: &str, typed: &str, change: fn(&mut TestWar)| {
        let mut contest = contest();
        contest.say("raise regular infantry").say("raise regular cavalry");
        change(&mut contest);
        let town = unit(days(contest.say(&format!("order {title}, Munich, alone{typed}")), 1), title).town;
        contest.board().ground.legs(contest.town("Strasbourg"), town)
    };
    let all = |typed| ["1st Infantry", "2nd Cavalry", "Headquarters"].map(|title| legs(title, typed, |_| ()));
    assert_eq!([all(""), all(", forced")], [[1, 2, 3], [2, 4, 4]]);
    assert_eq!(
        ["", ", forced"].map(|typed| legs("Headquarters", typed, |contest| give(
            contest,
            "Headquarters",
            TrainKind::Siege
        ))),
        [1, 2]
    );
    assert_eq!(
        legs("1st Infantry", ", forced", |contest| unit(contest, "1st Infantry").is_fatigued = true),
        1
    );
}

#[test]
fn mud_delays_or_tires_one_time_in_three() {
    for (delay, fatigue, after) in
        [(33, 1, ("Karlsruhe", false)), (34, 33, ("Stuttgart", true)), (34, 34, ("Stuttgart", false))]
    {
        let mut contest = contest();
        for state in &mut contest.states {
            state.weather = Weather::Mud;
        }
        days(
            contest
                .load(RollPurpose::Mud, None, delay)
                .load(RollPurpose::Fatigue, None, fatigue)
                .say("raise regular cavalry")
                .say("order 1st Cavalry, Stuttgart"),
            1,
        );
        assert_eq!(
            (&*place(&mut contest, "1st Cavalry"), unit(&mut contest, "1st Cavalry").is_fatigued),
            after
        );
    }
}

#[test]
fn attrition_is_at_most_10_per_cent_and_wagons_or_forage_may_save_it() {
    for (wagons, forage, steps) in [(66, 100, 5), (67, 50, 5), (67, 51, 4)] {
        let mut contest = contest();
        give(&mut contest, "Headquarters", TrainKind::Supply);
        put(&mut contest, FRENCH, "Tired", TroopArm::Infantry, "Strasbourg").is_fatigued = true;
        send(&mut contest, "Tired", "Offenburg");
        contest.load(RollPurpose::Attrition, None, 1).load(RollPurpose::Wagons, None, wagons).load(
            RollPurpose::Forage,
            None,
            forage,
        );
        assert_eq!(unit(days(&mut contest, 1), "Tired").steps, steps);
    }
    let mut contest = contest();
    let tired = put(&mut contest, FRENCH, "Tired", TroopArm::Infantry, "Brixen").clone();
    contest.day = 100;
    for state in &mut contest.states {
        state.weather = Weather::Snow;
    }
    assert_eq!(contest.attrition(&contest.board(), &tired), 10);
}

#[test]
fn a_column_keeps_together_and_those_left_out_stay() {
    let mut contest = contest();
    contest
        .say("corps Ney")
        .say("raise regular mixed, I Corps")
        .say("raise regular cavalry, I Corps")
        .say("raise regular infantry, I Corps");
    days(contest.say("order I Corps, Ulm, column, except 3rd Infantry"), 2);
    assert_eq!(
        ["I Corps", "1st Mixed", "2nd Cavalry", "3rd Infantry"].map(|it| place(&mut contest, it)),
        ["Stuttgart", "Stuttgart", "Stuttgart", "Strasbourg"]
    );
}

/// A position in which French divisions have just marched from Aalen into the Allied divisions at Donauwörth.
pub(super) fn at_donauworth(french: usize, allies: usize) -> TestWar {
    let mut contest = contest();
    put_infantry(&mut contest, ALLIES, allies, "Donauwörth");
    put_infantry(&mut contest, FRENCH, french, "Donauwörth");
    let aalen = contest.town("Aalen");
    let town = contest.town("Donauwörth");
    for it in contest.units.iter_mut().filter(|it| it.town == town && it.side == FRENCH) {
        it.came_from = Some(aalen);
    }
    contest.towns[town].holder = Some(ALLIES);
    contest
}

#[test]
fn a_battle_has_three_rounds_its_loser_goes_back_and_five_divisions_make_a_political_point() {
    for (french, points) in [(4, 0), (5, 1)] {
        let mut contest = at_donauworth(french, 7);
        days(contest.load(RollPurpose::Loss, FRENCH, 1), 1)
            .assert_told(&["Round 3", "The Coalition wins at Donauwörth"]);
        assert_eq!(
            (
                place(&mut contest, "Blue"),
                unit(&mut contest, "Blue").steps,
                Side::BOTH.map(|side| contest.political_points_of(side))
            ),
            ("Aalen".into(), 2, [-points, points])
        );
    }
    let mut contest = at_donauworth(5, 7);
    unit(&mut contest, "Headquarters").town = contest.town("Donauwörth");
    assert_eq!(days(contest.load(RollPurpose::Loss, FRENCH, 1), 1).political_points_of(ALLIES), 2);
}

#[test]
fn the_outmatched_and_the_shy_decline_and_the_broken_or_trapped_are_destroyed() {
    let mut contest = at_donauworth(1, 4);
    assert_eq!(
        (place(days(&mut contest, 1), "Blue"), contest.game.context.record.battles),
        ("Aalen".into(), 0)
    );
    let mut contest = at_donauworth(1, 1);
    unit(&mut contest, "Blue").mandate.order.avoids_battle = true;
    assert_eq!(place(days(&mut contest, 1), "Blue"), "Aalen");
    let mut contest = at_donauworth(1, 1);
    unit(&mut contest, "Blue").steps = 1;
    days(&mut contest, 1).assert_told(&["Blue is no more"]);
    let mut contest = at_donauworth(1, 4);
    for place in ["Aalen", "Augsburg", "Ingolstadt"] {
        put_infantry(&mut contest, ALLIES, 1, place);
    }
    days(&mut contest, 1).assert_told(&["Blue is no more"]);
}

#[test]
fn troops_march_to_the_guns_and_the_table_is_told_when_they_arrive() {
    let mut contest = at_donauworth(2, 2);
    for (title, is_fatigued) in [("Early", false), ("Late", true)] {
        let unit = put(&mut contest, FRENCH, title, TroopArm::Infantry, "Augsburg");
        unit.mandate.order.marches_to_the_guns = true;
        unit.is_fatigued = is_fatigued;
    }
    contest.game.offer_table(true).unwrap();
    contest.load(RollPurpose::DivisionalCommander, None, 5);
    let briefing = contest.load(RollPurpose::Guns, None, 50).say("done").play().table_copy(Some(FRENCH));
    assert!(
        briefing.contains("figures; its commander is good; arrives in reinforcement phase 1")
            && briefing.contains("D3 hits each; its commander is good; arrives in reinforcement phase 2"),
        "{briefing}"
    );
    let enemys = contest.table_copy(Some(FRENCH.other()));
    assert!(
        enemys.contains("White 2") && !enemys.contains("Early") && !briefing.contains("White 2"),
        "{enemys}"
    );
    assert!(enemys.contains("20,000 men at the start, attacking."), "{enemys}");
    assert!(["Early", "White 2"].iter().all(|name| contest.table_copy(None).contains(name)));
    contest.game.settle(Some(&[0, 0, 1, 0, 0, 0, 3, 5, 2])).unwrap();
    assert_eq!((unit(&mut contest, "Blue").steps, unit(&mut contest, "White 2").steps), (4, 3));
    assert!(
        place(&mut contest, "White 2") != "Donauwörth" && contest.units.iter().all(|it| *it.name != *"White")
    );
}

#[test]
fn a_sides_copy_does_not_change_with_the_enemys_units() {
    let mut contest = at_donauworth(2, 2);
    put(&mut contest, FRENCH, "Early", TroopArm::Infantry, "Augsburg").mandate.order.marches_to_the_guns =
        true;
    contest.game.offer_table(true).unwrap();
    contest.load(RollPurpose::Guns, None, 50).say("done").play();
    let club = crate::campaign::club::ClubSettings::usual();
    for reader in [FRENCH, ALLIES] {
        let before = [reader, reader.other()].map(|side| contest.game.table_copy(Some(side), club).unwrap());
        for (number, unit) in contest.units.iter_mut().filter(|unit| unit.side != reader).enumerate() {
            unit.name = format!("Division {number}").into();
            unit.is_fatigued = !unit.is_fatigued;
        }
        let after = [reader, reader.other()].map(|side| contest.game.table_copy(Some(side), club).unwrap());
        assert!(before[0] == after[0] && before[1] != after[1]);
    }
}

#[test]
fn a_siege_takes_a_step_on_one_day_in_10_or_5_or_with_the_sea_open_20_or_10() {
    for (fortress, has_train, one_in) in
        [("Braunau", false, 10), ("Braunau", true, 5), ("Trieste", false, 20), ("Trieste", true, 10)]
    {
        let mut contest = contest();
        put_infantry(&mut contest, FRENCH, 2, fortress);
        contest.say("corps Bernadotte");
        unit(&mut contest, "I Corps").town = contest.town(fortress);
        if has_train {
            give(&mut contest, "I Corps", TrainKind::Siege);
        }
        assert_eq!(
            unit(days(contest.load(RollPurpose::Siege, None, 1), 1), &format!("{fortress} Garrison")).steps,
            4
        );
        days(contest.load(RollPurpose::Capitulation, None, 25), 1);
        let letters = contest.couriers.iter().filter_map(|it| {
            if let CourierMail::Letter(mail) = &it.mail { Some(mail.0.why.concat()) } else { None }
        });
        assert!(
            letters.collect::<String>().contains(&format!("one day in {one_in}."))
                && contest.garrison_at(contest.town(fortress)).is_none()
        );
    }
}

#[test]
fn those_inside_fall_with_the_garrison_or_sally_when_they_are_stronger() {
    let mut contest = contest();
    put_infantry(&mut contest, FRENCH, 8, "Braunau");
    put_infantry(&mut contest, ALLIES, 2, "Braunau");
    assert!(unit(days(&mut contest, 1), "White").is_inside);
    let mut fallen = super::contest();
    fallen.game = contest.game.clone();
    unit(&mut fallen, "Braunau Garrison").steps = 1;
    days(fallen.load(RollPurpose::Siege, None, 1), 1)
        .assert_told(&["Braunau has surrendered", "White 2 is no more"]);
    contest.units.retain(|it| !it.name.starts_with("Blue "));
    days(&mut contest, 1).assert_told(&["sally out"]);
}

#[test]
fn the_player_picks_the_division_that_leads_a_column() {
    let mut contest = contest();
    contest.say("corps Ney").say("raise regular mixed, I Corps").say("raise regular cavalry, I Corps");
    contest.assert_refused("order I Corps, Ulm, column I Corps", "led by one of its own divisions");
    days(contest.say("order I Corps, Ulm, column 2nd Cavalry"), 1)
        .assert_told(&["in column behind 2nd Cavalry"]);
    assert_eq!(["2nd Cavalry", "1st Mixed"].map(|it| place(&mut contest, it)), ["Stuttgart", "Karlsruhe"]);
}

#[test]
fn a_relief_that_is_beaten_or_declines_goes_back_by_road_and_the_besieged_go_back_in() {
    for (relief, battles) in [(1, 0), (4, 1)] {
        let mut contest = contest();
        put_infantry(&mut contest, FRENCH, 12, "Braunau");
        put(&mut contest, ALLIES, "Defenders", TroopArm::Infantry, "Braunau");
        put_infantry(&mut contest, ALLIES, relief, "Lambach");
        days(&mut contest, 1);
        let [lambach, braunau] = ["Lambach", "Braunau"].map(|it| contest.town(it));
        for it in contest.units.iter_mut().filter(|it| it.town == lambach) {
            it.mandate.order.to = Some(braunau);
        }
        // A commander who is there in person does not decline.
        let mack = contest.wings[2].headquarters;
        if battles > 0 {
            contest.unit_mut(mack).unwrap().town = braunau;
        }
        days(contest.load(RollPurpose::Luck, None, 1), 1);
        assert_eq!(
            (&*place(&mut contest, "White"), contest.game.context.record.battles),
            ("Lambach", battles)
        );
        assert!(["Defenders", "Braunau Garrison"].iter().all(|it| unit(&mut contest, it).is_inside));
    }
}

#[test]
fn a_player_names_the_one_town_that_is_closed_to_the_enemys_retreat() {
    let retreat = |bars: fn(TownId) -> BarredRoad| {
        let mut contest = at_donauworth(5, 7);
        unit(&mut contest, "White").mandate.order.bars = bars(contest.town("Aalen"));
        let news = days(&mut contest, 1).news();
        (place(&mut contest, "Blue") == "Aalen", news.contains("The road to Aalen is barred"))
    };
    assert_eq!([retreat(BarredRoad::To), retreat(|_| BarredRoad::None)], [(false, true), (true, false)]);
    contest().say("order Headquarters, Ulm, bar Aalen").assert_told(&["barring the road to Aalen"]);
}

#[test]
fn after_a_table_battle_any_neighbour_that_the_enemy_does_not_control_will_do() {
    let mut contest = at_donauworth(2, 2);
    let [aalen, augsburg] = ["Aalen", "Augsburg"].map(|it| contest.town(it));
    unit(&mut contest, "White").mandate.order.bars = BarredRoad::To(aalen);
    contest.towns[augsburg].holder = Some(ALLIES);
    contest.game.offer_table(true).unwrap();
    let fields = contest.say("done").play().game.engagement().unwrap().fields;
    let ways = fields[1].values.describe();
    assert!(ways.contains("Aalen") && !ways.contains("Augsburg"), "{ways}");
    contest.game.settle(Some(&[1, 0, 0, 0, 0, 0, 0])).unwrap();
    assert_eq!(place(&mut contest, "Blue"), "Aalen");
}

#[test]
fn the_tables_papers_give_a_corps_artillery_and_its_commanders_rating() {
    let mut contest = at_donauworth(2, 2);
    contest.say("corps Davout").say("corps Bernadotte");
    give(&mut contest, "II Corps", TrainKind::Battery);
    for title in ["Headquarters", "I Corps", "II Corps"] {
        unit(&mut contest, title).town = contest.town("Donauwörth");
    }
    contest.game.offer_table(true).unwrap();
    let copy = contest.load(RollPurpose::Brigades, None, 1).say("done").play().table_copy(Some(FRENCH));
    for line in [
        "Napoleon; rated excellent, with no artillery",
        "Davout; rated excellent, with 3 batteries",
        "Bernadotte, grand battery; rated poor, with 6 batteries",
    ] {
        assert!(copy.contains(line), "{line}: {copy}");
    }
}

#[test]
fn a_marchs_arrow_follows_the_road_hex_by_hex() {
    let mut contest = contest();
    let board = contest.board();
    let arrow =
        contest.say("order Headquarters, Munich").seen_by(FRENCH).picture(&board).arrows.remove(0).through;
    assert_eq!([arrow[0], arrow[arrow.len() - 1]], ["Strasbourg", "Munich"].map(|it| contest.hex(it)));
    let is_a_road =
        |step: &[_]| board.map.neighbours(step[0]).any(|(next, crossing)| next == step[1] && crossing.road);
    assert!(arrow.windows(2).all(is_a_road));
}

#[test]
fn the_defeat_in_which_napoleon_is_killed_is_the_last_to_count_double() {
    for is_killed in [false, true] {
        let mut contest = at_donauworth(5, 7);
        unit(&mut contest, "Headquarters").town = contest.town("Donauwörth");
        contest.game.offer_table(true).unwrap();
        let fields = contest.say("done").play().game.engagement().unwrap().fields;
        let mut result = vec![0; fields.len()];
        result[0] = ALLIES as u32;
        let napoleon = fields.iter().position(|field| field.label.ends_with("Napoleon")).unwrap();
        result[napoleon] = u32::from(is_killed);
        contest.game.settle(Some(&result[..])).unwrap();
        assert_eq!((contest.political_points_of(ALLIES), contest.wings[0].is_emperors), (2, !is_killed));
    }
}
