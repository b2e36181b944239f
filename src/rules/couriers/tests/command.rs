//! Tests of points, depots, replacements and trains.

use super::*;
use crate::rules::couriers::ALLIES;
use crate::rules::couriers::ids::WingId;
use crate::rules::couriers::navy::SquadronKind;
use crate::rules::couriers::units::Commander;

#[test]
fn everything_has_its_printed_price() {
    let mut contest = contest();
    contest.wings[0].pool = 900;
    contest.say("pin Ulm, Mack?");
    let prices = [
        ("corps Davout", 4 + 9),
        ("raise regular infantry", 6),
        ("raise regular mixed", 8),
        ("raise regular cavalry", 12),
        ("raise conscript infantry", 3),
        ("raise veteran mixed", 16),
        ("raise elite cavalry", 60),
        ("raise guerrilla cavalry", 6),
        ("equip battery, I Corps", 20),
        ("equip siege, I Corps", 20),
        ("equip engineering, I Corps", 5),
        ("equip supply, I Corps", 2),
        ("abandon siege, I Corps", -20),
        ("spy Linz", 3),
        ("spy Graz", 3),
        ("spy Trent", 3),
        ("spy Prague", 3),
        ("discredit Linz", -3),
        ("line Mainz", 4),
        ("depot Mainz", 10),
        ("assemble transport, Comacchio", 3),
        ("assemble patrol, Comacchio", 5),
        ("assemble battle, Comacchio", 9),
        ("govern Baden", 0),
        ("raise regular infantry, I Corps, Baden", 6),
        ("close Mainz", -10),
        ("disband 1st Infantry", -6),
        ("subordinate Ney", 60),
    ];
    for (typed, price) in prices {
        assert_eq!(cost(&mut contest, typed), price, "{typed}");
    }
    assert_eq!(
        (contest.wings[5].free, place(&mut contest, "8th Baden"), cost(&mut contest, "dissolve Ney's Wing")),
        (50, "Karlsruhe".into(), -60)
    );
    contest.wings[0].is_british = true;
    let wing = &contest.wings[0];
    let tables = &contest.board().tables.clone();
    assert_eq!(TroopArm::OF_DIVISIONS.map(|arm| wing.price(tables, arm, TroopQuality::Regular)), [8, 10, 14]);
    assert_eq!(
        [SquadronKind::Transport, SquadronKind::Patrol, SquadronKind::Battle]
            .map(|rate| wing.price_of_squadron(tables, rate)),
        [2, 3, 5]
    );
    assert_eq!(
        (wing.price(tables, TroopArm::Infantry, TroopQuality::Conscript), tables.points.commander),
        (3, [3, 4, 5, 6, 7, 8, 9])
    );
    assert_eq!(tables.news.men[..3], [10_000, 7_500, 5_000]);
}

#[test]
fn the_pool_counts_allies_and_a_wing_has_four_corps() {
    let mut contest = contest();
    // The pool, plus four allies, less a depot and Napoleon's headquarters.
    assert_eq!(contest.wings[0].free, 240 + 20 - 10 - 13);
    assert!(
        contest
            .say("corps Ney")
            .say("corps Soult")
            .say("corps Murat")
            .say("corps Lannes")
            .try_to("corps Davout")
            .unwrap_err()
            .contains("at most 4")
    );
    assert!(
        contest
            .say("raise elite cavalry")
            .say("raise elite cavalry")
            .say("raise elite cavalry")
            .try_to("raise elite cavalry")
            .unwrap_err()
            .contains("it costs 60")
    );
}

#[test]
fn a_depot_opens_in_7_days_raises_by_its_forage_and_only_conscripts_when_threatened() {
    let mut contest = contest();
    days(contest.say("raise regular infantry"), 1)
        .say("line Mainz")
        .say("depot Mainz")
        .say("disband 1st Infantry");
    assert!(contest.try_to("close Strasbourg").unwrap_err().contains("Sunday 29 September"));
    let forage = contest.state_of(contest.town("Strasbourg")).forage;
    assert_eq!(
        (0..9).take_while(|_| contest.try_to("raise regular infantry").is_ok()).count() as u32,
        forage
    );
    assert_eq!([6, 1].map(|count| days(&mut contest, count).wings[0].depots[1].is_working), [false, true]);
    put_infantry(&mut contest, ALLIES, 2, "Heilbronn");
    days(&mut contest, 1).assert_refused("raise regular infantry", "only conscripts");
    contest.say("raise conscript infantry");
}

#[test]
fn a_field_depot_needs_a_governor_and_forwarding_costs_1_to_3_steps() {
    for (die, steps) in [(1, 4), (3, 2)] {
        let mut contest = contest();
        contest.say("line Ulm").assert_refused("depot Ulm", "in an ally that you govern");
        days(contest.say("govern Bavaria").say("depot Ulm").say("raise regular mixed"), 1)
            .load(RollPurpose::Forwarding, None, die)
            .say("forward 1st Mixed");
        assert_eq!(
            (place(&mut contest, "1st Mixed"), unit(&mut contest, "1st Mixed").steps),
            ("Ulm".into(), steps)
        );
    }
}

#[test]
fn replacements_march_up_and_are_scattered_and_then_destroyed_by_the_enemy() {
    let mut contest = contest();
    put(&mut contest, FRENCH, "Worn", TroopArm::Infantry, "Stuttgart").steps = 3;
    contest.assert_refused("replace veteran infantry", "cannot be made good");
    contest.say("replace regular infantry");
    assert_eq!([2, 1].map(|count| unit(days(&mut contest, count), "Worn").steps), [3, 4]);
    days(contest.say("replace regular infantry"), 1);
    let town = town_name(&contest.board(), contest.drafts[0].town).to_owned();
    contest.units.retain(|unit| unit.arm != TroopArm::Garrison);
    put_infantry(&mut contest, ALLIES, 1, &town);
    assert!(days(&mut contest, 1).drafts[0].is_straggling);
    put_infantry(&mut contest, ALLIES, 1, "Strasbourg");
    assert!(days(&mut contest, 1).assert_told(&["Stragglers are cut down"]).drafts.is_empty());
}

#[test]
fn wagons_end_fatigue_and_are_lost_one_time_in_three_and_can_be_requisitioned() {
    for (die, is_kept) in [(33, false), (34, true)] {
        let mut contest = contest();
        give(&mut contest, "Headquarters", TrainKind::Supply);
        put(&mut contest, FRENCH, "Tired", TroopArm::Infantry, "Offenburg").is_fatigued = true;
        days(contest.load(RollPurpose::Wagons, None, die), 1);
        assert_eq!(
            (
                unit(&mut contest, "Tired").is_fatigued,
                unit(&mut contest, "Headquarters").has(TrainKind::Supply)
            ),
            (false, is_kept)
        );
    }
    let mut contest = contest();
    days(contest.load(RollPurpose::Forage, None, 100).say("order Headquarters, stand, requisition"), 1);
    assert!(
        unit(&mut contest, "Headquarters").has(TrainKind::Supply)
            && !contest.towns[contest.town("Strasbourg")].has_forage
    );
}

#[test]
fn three_days_of_works_add_a_quarter_except_to_cavalry_and_a_march_loses_them() {
    let mut contest = contest();
    give(&mut contest, "Headquarters", TrainKind::Engineering);
    contest
        .say("raise regular infantry")
        .say("raise regular cavalry")
        .load(RollPurpose::Works, None, 1)
        .strengths = [100; 2];
    let worth = |contest: &mut TestWar| {
        ["1st Infantry", "2nd Cavalry"]
            .map(|it| unit(contest, it).clone())
            .map(|it| contest.unit_strength(&contest.board(), &it))
    };
    assert_eq!([2, 1].map(|count| worth(days(&mut contest, count))), [[1_000, 800], [1_250, 800]]);
    assert_eq!(worth(days(contest.say("order Headquarters, Offenburg"), 1)), [1_000, 800]);
}

#[test]
fn an_ally_takes_only_the_divisions_that_he_can_keep() {
    let mut contest = contest();
    contest.say("raise elite cavalry").say("raise elite cavalry").say("transfer 1st Cavalry, Army of Italy");
    contest.say("transfer 2nd Cavalry, Army of Italy").assert_told(&["no means to keep 2nd Cavalry"]);
    assert_eq!(["1st Cavalry", "2nd Cavalry"].map(|it| unit(&mut contest, it).wing), [WingId(1), WingId(0)]);
    let told = &contest.wings[1].mind.inbox[0].text;
    assert!(told.contains("1st Cavalry is now yours. It was at Strasbourg") && told.contains("stand fast"));
}

#[test]
fn a_commander_who_is_surrounded_escapes_to_his_depot_and_still_commands() {
    let mut contest = contest();
    unit(&mut contest, "Headquarters").town = contest.town("Pilsen");
    for place in ["Pilsen", "Cham", "Prague", "Budweis"] {
        put_infantry(&mut contest, ALLIES, 1, place);
    }
    assert_eq!(place(days(&mut contest, 1), "Headquarters"), "Strasbourg");
    assert_eq!(place(days(contest.say("order Napoleon, Offenburg"), 1), "Headquarters"), "Offenburg");
}

#[test]
fn an_allys_men_gather_in_its_capital_or_at_the_depot() {
    let mut contest = contest();
    contest.say("govern Bavaria").say("raise regular infantry, Napoleon, Bavaria");
    contest.say("raise regular infantry, Napoleon, Bavaria, depot");
    assert_eq!(["1st Bavaria", "2nd Bavaria"].map(|it| place(&mut contest, it)), ["Munich", "Strasbourg"]);
    contest.say("replace regular infantry, Bavaria").say("replace regular infantry, Bavaria, depot");
    contest.assert_told(&["set out from Munich", "set out from Strasbourg"]);
}

#[test]
fn a_fallen_commanders_deputy_is_free_and_a_general_can_take_over_at_his_price() {
    let mut contest = contest();
    assert!(
        contest.say("corps Ney").try_to("appoint Davout, I Corps").unwrap_err().contains("has a commander")
    );
    unit(&mut contest, "I Corps").staff.as_mut().unwrap().commander = Commander::deputy();
    let late_report = Unit { seen: 1, ..unit(&mut contest, "I Corps").clone() };
    assert_eq!(cost(days(&mut contest, 1), "appoint Davout, I Corps"), 9);
    contest.wings[0].mind.record_unit(late_report);
    contest.assert_refused("appoint Soult, I Corps", "it has a commander");
    assert_eq!(unit(&mut contest, "I Corps").description(), "Davout");
}

#[test]
fn a_letter_goes_round_the_enemys_states_by_a_neutral_one() {
    let mut contest = contest();
    days(contest.say("write Army of Italy, Hold the Adige."), 3);
    let text = "I have 0 divisions. My troops, and what I know of the enemy, are now marked on your map. Hold the Adige.";
    assert!(contest.wings[1].mind.inbox.iter().any(|letter| letter.text.contains(text)));
}

#[test]
fn a_report_from_the_march_that_comes_in_late_does_not_undo_the_evenings_news() {
    let mut contest = contest();
    let id = put(&mut contest, FRENCH, "Blue", TroopArm::Infantry, "Munich").id;
    let reports = [(DayStage::Marches, 5), (DayStage::Evening, 2)].map(|(stage, steps)| {
        contest.stage = stage;
        contest.snapshot(&Unit { steps, ..contest.unit(id).unwrap().clone() })
    });
    let mind = &mut contest.wings[0].mind;
    reports.into_iter().rev().for_each(|report| mind.record_unit(report));
    assert_eq!(mind.units.iter().find(|it| it.id == id).unwrap().steps, 2);
}

#[test]
fn only_the_divisions_that_an_order_is_for_are_expected_to_march_and_by_the_way_that_it_names() {
    let mut contest = contest();
    contest.say("corps Ney").say("raise regular infantry, I Corps").say("raise regular infantry, I Corps");
    let mut expected_after = |order: &str| {
        let view = contest.say(order).view_of(WingId(0));
        let board = contest.board();
        let legs = view.own_units().filter(|it| it.is_division()).map(|it| view.expected_leg(&board, it));
        legs.map(|leg| leg.map_or("nowhere", |town| town_name(&board, town))).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(expected_after("order I Corps, Rottweil"), "Offenburg, Offenburg");
    assert_eq!(expected_after("order I Corps, Rottweil, via Karlsruhe"), "Karlsruhe, Karlsruhe");
    assert_eq!(expected_after("order I Corps, Rottweil, except 1st Infantry"), "nowhere, Offenburg");
    assert_eq!(expected_after("order I Corps, Rottweil, alone"), "nowhere, nowhere");
}

#[test]
fn every_word_of_an_order_is_obeyed_and_repeated_or_else_refused() {
    let mut contest = contest();
    contest.say("corps Davout");
    for (part, cause) in [
        ("forced no", "`forced` stands alone"),
        ("garrison Stuttgart", "`garrison` stands alone"),
        ("avoid Stuttgart", "`avoid` stands alone"),
        ("via Stuttgart, via Ulm", "`via` is given twice"),
    ] {
        let refusal = contest.try_to(&format!("order Davout, Ulm, {part}")).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
    contest.say("order Davout, Ulm, via Stuttgart, forced, avoid");
    contest.assert_told(&["march on Ulm, by way of Stuttgart, by forced marches, avoiding battle."]);
}

#[test]
fn a_depot_can_raise_one_garrison_for_nothing() {
    let mut contest = contest();
    contest.assert_refused("raise regular garrison", "the depot has a garrison");
    contest.say("base Milan");
    contest.units.retain(|unit| *unit.name != *"Milan Garrison");
    contest.assert_refused("raise elite garrison", "regulars or conscripts");
    assert_eq!(cost(&mut contest, "raise regular garrison"), 0);
    assert_eq!(contest.garrison_at(contest.town("Milan")).map(|it| it.wing), Some(WingId(0)));
    contest
        .assert_told(&["A garrison is raised at Milan"])
        .assert_refused("raise regular garrison", "has a garrison");
}

#[test]
fn an_empty_corps_can_be_disbanded_and_its_general_is_spare_again() {
    let mut contest = contest();
    contest
        .say("corps Ney")
        .say("raise regular infantry, I Corps")
        .assert_refused("disband I Corps", "an empty corps");
    assert_eq!(cost(contest.say("transfer 1st Infantry, Headquarters"), "disband I Corps"), -(4 + 7));
    contest.say("corps Ney");
}

#[test]
fn a_home_depot_is_in_the_wings_own_nation() {
    let mut contest = contest();
    contest.hand_to(4).say("line Prague").assert_refused("depot Prague", "in your own nation");
    contest.say("line Brünn").say("depot Brünn").say("govern Bohemia").say("depot Prague");
    assert!(contest.wings[4].home_depot().is_some_and(|it| it.town == contest.town("Brünn")));
    assert!(contest.wings[4].field_depot().is_some_and(|it| it.town == contest.town("Prague")));
}

#[test]
fn recruits_keep_to_one_line_that_has_their_depot_on_it() {
    for (has_one_line, reached) in [(true, "Munich"), (false, "Strasbourg")] {
        let mut contest = contest();
        contest.say("lines mine");
        let [strasbourg, ulm, munich] = ["Strasbourg", "Ulm", "Munich"].map(|it| contest.town(it));
        let lines = if has_one_line {
            vec![vec![strasbourg, ulm, munich]]
        } else {
            vec![vec![strasbourg, ulm], vec![ulm, munich]]
        };
        lay_lines(&mut contest, lines);
        assert_eq!(contest.try_to("muster Munich").is_ok(), has_one_line);
        contest.wings[0].muster = Some(munich);
        days(contest.say("raise regular infantry").say("replace regular infantry"), 6);
        assert_eq!(
            (&*place(&mut contest, "1st Infantry"), contest.drafts[0].town),
            (reached, contest.town(reached))
        );
    }
}

#[test]
fn a_unit_that_joins_a_wing_is_numbered_if_one_there_has_its_name() {
    let names_in = |contest: &TestWar, wing: usize| -> Vec<String> {
        let view = contest.view_of(WingId(wing));
        let mut names: Vec<_> =
            view.own_units().filter(|it| it.is_division()).map(|it| it.name.to_string()).collect();
        names.sort();
        names
    };
    let mut contest = contest();
    let town = contest.town("Strasbourg");
    contest.say("raise regular infantry").say("subordinate Ney");
    for wing in [WingId(1), WingId(5)] {
        let id = contest.enlist(wing, "1st Infantry", TroopArm::Infantry, TroopQuality::Regular, town).id;
        contest.tell_commander_of(wing, id);
    }
    contest.say("dissolve Ney's Wing");
    assert_eq!(names_in(&contest, 0), ["1st Infantry", "1st Infantry 2"]);
    contest.say("transfer 1st Infantry, Army of Italy").assert_told(&["1st Infantry 2 is now yours"]);
    assert_eq!(names_in(&contest, 1), ["1st Infantry", "1st Infantry 2"]);
}
