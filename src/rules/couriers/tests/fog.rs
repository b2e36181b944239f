//! Tests of couriers, and of what a commander can know.

use rayon::prelude::*;

use super::*;
use crate::rules::couriers::ALLIES;
use crate::rules::couriers::ids::WingId;
use crate::rules::couriers::knowledge::{EnemySighting, SightingSource};
use crate::rules::couriers::orders::PiquetOrder;

/// Plays whole campaigns among computer wings, calling `watch` with the war before and after every step.
fn campaigns(count: u64, watch: impl Fn(&War, &War, &Board<War>) + Sync) -> Vec<TestWar> {
    let play = |seed| {
        let mut contest = among_computers(seed);
        let mut before = contest.game.war.clone();
        while !matches!(contest.next(), NextRulesStep::Over(_)) {
            contest.game.run(false, &mut |game| {
                watch(&std::mem::replace(&mut before, game.war.clone()), &game.war, game.board())
            });
        }
        contest
    };
    (0..count).into_par_iter().map(play).collect()
}

#[test]
fn no_order_acts_before_it_arrives_and_no_news_outruns_its_courier() {
    let ended = campaigns(crate::testing::amount("CAMPAIGNS", 6), |before, war, board| {
        for (unit, was) in war.units.iter().filter_map(|unit| Some((unit, before.unit(unit.id)?))) {
            let mandate = &unit.mandate;
            let is_new = unit.order().to.is_some() && unit.order().to != was.order().to;
            if is_new && was.aboard.is_none() {
                let reach = 3 * (war.day - mandate.written + 1);
                assert!(
                    before.stage == DayStage::Couriers
                        && board.ground.legs(mandate.written_at, unit.town) <= reach,
                    "{}",
                    unit.name
                );
            }
        }
        // Every new sighting in a commander's records is from within a day's march of him, or old enough for a
        // courier to have brought it.
        for (at, wing) in war
            .wing_ids()
            .zip(&war.wings)
            .take(before.wings.len())
            .filter(|_| !matches!(before.stage, DayStage::Orders(_)))
        {
            let known = &before.wings[at].mind;
            let seats = [before.headquarters_town(at), war.headquarters_town(at)];
            // An ally's letter is written in the morning, so its courier also rides on the day of writing.
            let today = u32::from(before.stage == DayStage::Couriers);
            let is_in_time = |town, day: u32| {
                seats.iter().any(|&headquarters_town| {
                    board.ground.legs(headquarters_town, town) <= 2 + 3 * (war.day - day + today)
                })
            };
            let is_courier_news = |it: &&EnemySighting| {
                it.witness == SightingSource::Troops && known.sightings.get(&it.town) != Some(it)
            };
            // An overrun commander escapes to his depot at once, so his news can travel on from there.
            let was_carried = |day: u32| {
                let mut letters =
                    war.wings.iter().filter(|it| it.side == wing.side).flat_map(|it| &it.mind.inbox);
                letters.any(|it| {
                    it.written >= day
                        && it.text.contains("escapes to")
                        && is_in_time(it.written_at, it.written)
                })
            };
            for it in wing.mind.sightings.values().filter(is_courier_news) {
                assert!(
                    is_in_time(it.town, it.day) || was_carried(it.day),
                    "on day {}, {} has news of {} from day {}",
                    war.day,
                    wing.name,
                    town_name(board, it.town),
                    it.day
                );
            }
        }
    });
    let mut ridden = 0;
    for contest in &ended {
        for letter in contest.wings.iter().flat_map(|wing| &wing.mind.inbox).filter(|it| it.is_by_courier) {
            let legs = contest.board().ground.legs(letter.written_at, letter.received_at);
            let is_to_an_ally = letter.text.contains("are now marked on your map");
            let days = letter.received - letter.written
                + u32::from(is_to_an_ally || letter.topic == crate::rules::contest::NewsTopic::Orders);
            let is_from_the_sea = legs > 3 * days
                && contest.seas.iter().flat_map(|sea| &sea.ports).any(|&port| port == letter.written_at);
            assert!(
                legs <= (3 * days).max(1) || is_from_the_sea,
                "{legs} legs in {days} days: {}",
                letter.text
            );
            ridden += u32::from(legs > 3);
        }
    }
    assert!(ridden > 0);
    let letters = |contest: &TestWar| {
        contest
            .wings
            .iter()
            .flat_map(|it| &it.mind.inbox)
            .map(|it| format!("{} {}", it.from, it.text))
            .collect::<String>()
    };
    let story: String = ended.into_iter().map(|mut contest| contest.news() + &letters(&contest)).collect();
    let parts = [
        "is formed",
        "order is received",
        "awaits orders",
        "Piquets count",
        "A spy,",
        "country people",
        "Replacements have come in",
        "train has joined",
        "Round 3",
        "has surrendered",
        "is conquered",
        "Guerrillas rise",
        "proposes a treaty",
        "Squadron",
        "A letter goes",
        "votes for the treaty",
        "in column behind",
        "barring the road",
        "is sent by way of",
        "was full",
    ];
    assert_eq!(parts.into_iter().filter(|part| !story.contains(part)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn what_happens_far_off_changes_nothing_that_a_commander_sees_or_does() {
    let seen = |is_disturbed: bool| {
        let mut contest = contest();
        put_infantry(&mut contest, FRENCH, 2, "Passau");
        contest.say("govern Bavaria").say("corps Ney");
        unit(&mut contest, "I Corps").town = contest.town("Cham");
        days(&mut contest, 1);
        if is_disturbed {
            put_infantry(&mut contest, ALLIES, 9, "Munich");
            unit(&mut contest, "Blue").steps = 1;
            unit(&mut contest, "Blue 2").town = contest.town("Cham");
            // Changing the id hides the corps but keeps its cost, since a commander always knows his free points.
            unit(&mut contest, "I Corps").id.0 += 1_000;
        }
        contest
            .say("raise regular infantry, I Corps, Bavaria")
            .say("replace regular infantry, Bavaria")
            .say("transfer Blue, I Corps");
        let view = contest.seen_by(FRENCH);
        (serde_json::to_string(&view).unwrap(), view.advice(&contest.board(), FRENCH), contest.news())
    };
    assert_eq!(seen(false), seen(true));
}

#[test]
fn an_order_rides_three_legs_a_day_as_estimated_and_its_answer_as_long() {
    let mut contest = contest();
    contest.say("corps Ney").say("raise regular infantry, I Corps").say("line Munich");
    let munich = contest.town("Munich");
    for title in ["I Corps", "1st Infantry"] {
        unit(&mut contest, title).town = munich;
        let id = unit(&mut contest, title).id;
        contest.tell_commander_of(WingId(0), id);
    }
    contest
        .say("order I Corps, Landshut")
        .assert_told(&["The courier should deliver this on Thursday 26 September"]);
    assert_eq!([1, 1].map(|count| place(days(&mut contest, count), "1st Infantry")), ["Munich", "Landshut"]);
    let believed = |contest: &mut TestWar| {
        town_name(
            &contest.board(),
            contest.seen_by(FRENCH).own_units().find(|it| *it.name == *"1st Infantry").unwrap().town,
        )
        .to_owned()
    };
    assert_eq!([0, 1, 1].map(|count| believed(days(&mut contest, count))), ["Munich", "Munich", "Landshut"]);
    contest.assert_told(&["Ney, at Landshut, Thursday 26 September: I Corps has reached Landshut"]);
}

#[test]
fn by_the_rule_of_three_a_report_needs_a_line_and_a_courier_cannot_pass_the_enemy() {
    for has_line in [false, true] {
        let mut contest = contest();
        contest.say("lines mine");
        if has_line {
            contest.say("line Munich");
        }
        put(&mut contest, FRENCH, "Far", TroopArm::Infantry, "Munich");
        send(&mut contest, "Far", "Landshut");
        assert_eq!(days(&mut contest, 4).news().contains("Far has reached"), has_line);
        assert!(
            contest.wings[0].lines.iter().flat_map(|it| it.nodes.windows(2)).all(|pair| contest
                .board()
                .ground
                .legs(pair[0], pair[1])
                <= 3)
        );
    }
    let mut contest = contest();
    put(&mut contest, FRENCH, "Far", TroopArm::Infantry, "Krems");
    days(contest.say("order Far, Znaim"), 4);
    assert_eq!((place(&mut contest, "Far"), contest.seen_by(FRENCH).couriers.len()), ("Krems".into(), 1));
    contest.assert_refused("nudge Far, Milan", "within 3 legs of the courier");
    assert!(contest.say("recall Far").seen_by(FRENCH).couriers.is_empty());
}

#[test]
fn piquets_are_within_a_quarter_and_bounce_and_rumours_reach_two_legs_a_day_late() {
    for (die, count) in [(1, 30_000), (100, 50_000)] {
        let mut contest = contest();
        put_infantry(&mut contest, ALLIES, 4, "Rottweil");
        put(&mut contest, FRENCH, "Hussars", TroopArm::Cavalry, "Offenburg");
        days(contest.load(RollPurpose::Estimate, None, die).say("order Hussars, stand, piquets Rottweil"), 1);
        assert_eq!(contest.wings[0].mind.sightings[&contest.town("Rottweil")].men, count);
        put(&mut contest, ALLIES, "Uhlans", TroopArm::Cavalry, "Rottweil").mandate.order.piquets =
            PiquetOrder::Watch(contest.town("Offenburg"));
        days(&mut contest, 1).assert_told(&["could not get past"]);
    }
    for (enemy, is_heard) in [("Stuttgart", true), ("Ulm", false)] {
        let mut contest = contest();
        put_infantry(&mut contest, FRENCH, 1, "Strasbourg");
        put_infantry(&mut contest, ALLIES, 1, enemy);
        let town = contest.town(enemy);
        assert_eq!(
            days(&mut contest, 3).wings[0].mind.sightings.get(&town).map(|it| it.day),
            is_heard.then_some(1)
        );
    }
}

#[test]
fn a_spy_takes_2_or_3_days_each_way_and_waits_for_enough_divisions() {
    for (die, wanted, received) in [(1, 3, Some(4)), (2, 3, Some(6)), (1, 4, None)] {
        let mut contest = contest();
        put_infantry(&mut contest, ALLIES, 3, "Prague");
        days(contest.load(RollPurpose::Spy, None, die).say(&format!("spy Prague, {wanted}")), 7);
        assert_eq!(
            contest.wings[0].mind.inbox.iter().find(|it| *it.from == *"A spy").map(|it| it.received),
            received
        );
    }
}

#[test]
fn a_letter_to_an_ally_rides_too_and_waiting_ends_when_news_comes() {
    let mut contest = contest();
    contest.say("subordinate Ney").say("write Ney's Wing, Ulm, Make haste").say("wait").play();
    assert_eq!(contest.wings[5].mind.request.map(|it| it.0), Some(contest.town("Ulm")));
    let mut contest = super::contest();
    assert_eq!(contest.say("wait").play().day, 7);
    put(&mut contest, FRENCH, "Near", TroopArm::Infantry, "Mainz");
    send(&mut contest, "Near", "Kaiserslautern");
    assert_eq!(contest.say("wait").play().day, 9);
}

#[test]
fn divisions_hear_of_every_force_within_two_legs_every_day() {
    let mut contest = contest();
    put_infantry(&mut contest, FRENCH, 1, "Strasbourg");
    put_infantry(&mut contest, ALLIES, 1, "Stuttgart");
    put_infantry(&mut contest, ALLIES, 3, "Rottweil");
    days(&mut contest, 1);
    for yesterday in 0..3 {
        days(&mut contest, 1);
        let heard =
            ["Stuttgart", "Rottweil"].map(|it| contest.wings[0].mind.sightings[&contest.town(it)].day);
        assert_eq!(heard, [yesterday; 2]);
    }
}

#[test]
fn a_spy_watches_for_one_nation() {
    for (watched, is_told) in [("Austria", true), ("The Archduke's Army", true), ("Russia", false)] {
        let mut contest = contest();
        put_infantry(&mut contest, ALLIES, 3, "Prague");
        let news = days(contest.say(&format!("spy Prague, 3, {watched}")), 7).news();
        assert_eq!(news.contains("3 enemy divisions of Austria at Prague"), is_told);
    }
}

#[test]
fn a_courier_changes_lines_only_once() {
    for (cuts, arrives) in [(vec![1], true), (vec![1, 2], false)] {
        let mut contest = contest();
        let board = contest.board();
        let [home, far] = ["Strasbourg", "Vienna"].map(|it| contest.town(it));
        contest.units.retain(|unit| unit.side == FRENCH || unit.staff.is_some());
        contest.states.iter_mut().filter(|it| it.side.is_some()).for_each(|state| state.side = Some(FRENCH));
        contest.towns.iter_mut().for_each(|town| town.holder = Some(FRENCH));
        let nodes = [vec![home], contest.waypoints(&board, FRENCH, home, far)].concat();
        let ends = [vec![0], cuts, vec![nodes.len() - 1]].concat();
        lay_lines(
            contest.say("lines mine"),
            ends.windows(2).map(|it| nodes[it[0]..=it[1]].to_vec()).collect(),
        );
        put(&mut contest, FRENCH, "Far", TroopArm::Infantry, "Neustadt");
        send(&mut contest, "Far", "Vienna");
        assert_eq!(days(&mut contest, 7).news().contains("Far has reached"), arrives);
    }
}

#[test]
fn a_lost_report_can_be_nudged_home_or_called_off() {
    for (remedy, arrives) in [("nudge Headquarters, Ulm", true), ("recall Headquarters", false)] {
        let mut contest = contest();
        put(contest.say("lines mine"), FRENCH, "Far", TroopArm::Infantry, "Augsburg");
        send(&mut contest, "Far", "Munich");
        assert_eq!(days(&mut contest, 2).seen_by(FRENCH).couriers.len(), 1);
        assert!(contest.say(remedy).seen_by(FRENCH).couriers.is_empty());
        assert_eq!(days(&mut contest, 3).news().contains("Far has reached"), arrives);
    }
}

#[test]
fn a_lost_letter_to_an_ally_can_be_called_off() {
    let mut contest = contest();
    put_infantry(&mut contest, ALLIES, 1, "Mantua");
    unit(&mut contest, "Mantua Garrison").is_inside = true;
    days(contest.say("write Army of Italy, Hold out."), 5);
    contest.say("recall Army of Italy").assert_told(&["is called off, and his mail is lost"]);
}
