//! The Areas rules, case by case.

use super::army::{Army, Unit};
use super::tables::{TrainingLevel, TroopKind};
use super::*;
use crate::rules::contest::testing;

type TestWar = testing::TestTwoSidedCampaign<War>;

/// A campaign at its first battle, with dice loaded so that each turn takes one month and has no events.
fn contest() -> TestWar {
    let mut contest = TestWar::new("civil-war-1642");
    contest.load(RollPurpose::Months, None, 1).load(RollPurpose::Event, None, 85).play();
    contest
}

/// Settles the battle from the table: 0 is a draw, 1 to 3 are the Royalists' victories from the greatest
/// down, and 4 to 6 are Parliament's.
fn result(contest: &mut TestWar, outcome: u32) -> &mut TestWar {
    contest.game.settle(Some(&[outcome])).unwrap();
    contest
}

/// A campaign at its second battle, after the Royalists have rolled `die` for their event.
fn after_the_event(die: u8) -> TestWar {
    let mut contest = contest();
    result(&mut contest, 0).load(RollPurpose::Event, ROYALISTS, die).play();
    contest
}

/// A campaign with the Royalists to act, with 7 points. They hold `ours` of Nottingham's neighbours and
/// Parliament holds `theirs`. Every other area but the capitals is neutral.
fn round_nottingham(holder: Option<Side>, works: u8, [ours, theirs]: [usize; 2]) -> TestWar {
    let mut contest = contest();
    let board = contest.board();
    let area = area_id(&contest, "Nottingham");
    let capitals = Side::BOTH.map(|side| AreaId::capital(&board, side));
    for other in contest.area_ids().filter(|other| !capitals.contains(other)) {
        contest.areas[other] = Area { holder: None, works: 0 };
    }
    let neighbours: Vec<_> = area.neighbours(&board).collect();
    for &neighbour in &neighbours[..ours] {
        contest.areas[neighbour].holder = Some(ROYALISTS);
    }
    for &neighbour in &neighbours[ours..ours + theirs] {
        contest.areas[neighbour].holder = Some(PARLIAMENT);
    }
    contest.areas[area] = Area { holder, works };
    result(&mut contest, 1);
    contest
}

fn area_id(contest: &TestWar, place: &str) -> AreaId {
    AreaId(contest.province(place))
}

#[track_caller]
fn assert_refused(contest: &mut TestWar, action: &str, reason: &str) {
    assert_eq!(contest.try_to(action), Err(reason.to_owned()));
}

fn points(contest: &TestWar) -> [u32; 2] {
    Side::BOTH.map(|side| contest.turn[side].points)
}

fn count(army: &Army, kind: TroopKind) -> usize {
    army.units.iter().filter(|unit| unit.kind == kind).count()
}

#[test]
fn the_first_turn_has_months_but_no_events_and_even_armies() {
    let mut contest = TestWar::new("civil-war-1642");
    contest.load(RollPurpose::Months, None, 6).load(RollPurpose::Event, None, 1).play();
    assert_eq!(contest.month, Month::new(1642, 11));
    assert!(
        contest.turn.iter().all(|it| it.event.is_none()
            && it.army.points() == 100
            && (13..=15).contains(&it.army.units.len()))
    );
    assert_eq!(["London", "Oxford"].map(|place| contest.areas[contest.province(place)].works), [2, 2]);
}

#[test]
fn victories_earn_7_6_or_5_to_3_and_after_a_draw_nobody_acts() {
    for (outcome, earned) in [(1, [7, 3]), (2, [6, 3]), (3, [5, 3]), (4, [3, 7]), (6, [3, 5])] {
        let mut contest = contest();
        assert_eq!(points(result(&mut contest, outcome)), earned);
        let winner = if outcome < 4 { ROYALISTS } else { PARLIAMENT };
        assert_eq!(contest.next(), NextRulesStep::Choice(winner));
        assert_eq!(contest.say("done").next(), NextRulesStep::Choice(winner.other()));
    }
    assert_eq!(result(&mut contest(), 0).next(), NextRulesStep::Turn);
}

#[test]
fn dice_give_a_result_by_their_margin() {
    // Both armies have the same training, so the only modifier is the Royalists' +1 for their better horse.
    for (faces, told) in [
        ([6, 3], "a major victory for Royalists"),
        ([4, 3], "a victory for Royalists"),
        ([3, 4], "a narrow victory for Parliament"),
    ] {
        let mut contest = contest();
        contest.turn[PARLIAMENT].army = contest.turn[ROYALISTS].army.clone();
        contest
            .load(RollPurpose::Battle, ROYALISTS, faces[0])
            .load(RollPurpose::Battle, PARLIAMENT, faces[1])
            .say("dice")
            .assert_told(&[told, "+1 for better horse"]);
    }
}

#[test]
fn neutralizing_and_claiming_cost_by_the_neighbours() {
    for (holder, works, neighbours, cost) in [
        (Some(PARLIAMENT), 0, [1, 3], 4),
        (Some(PARLIAMENT), 0, [2, 2], 2),
        (Some(PARLIAMENT), 0, [4, 0], 1),
        (Some(PARLIAMENT), 1, [4, 0], 2),
        (None, 0, [1, 3], 2),
        (None, 0, [4, 0], 1),
    ] {
        let mut contest = round_nottingham(holder, works, neighbours);
        assert_eq!(
            points(contest.say(if holder.is_some() { "neutralize Nottingham" } else { "claim Nottingham" }))
                [0],
            7 - cost
        );
    }
    let mut contest = round_nottingham(Some(PARLIAMENT), 0, [0, 2]);
    assert_refused(&mut contest, "neutralize Nottingham", "it borders no area of yours");
}

#[test]
fn a_siege_needs_3_or_5_costs_its_points_either_way_and_is_tried_once() {
    for (works, die, falls) in [(1, 2, false), (1, 3, true), (2, 4, false), (2, 5, true)] {
        let mut contest = round_nottingham(Some(PARLIAMENT), works, [2, 0]);
        contest.load(RollPurpose::Siege, None, die).say("neutralize Nottingham");
        assert_eq!(
            (contest.areas[contest.province("Nottingham")].holder.is_none(), points(&contest)[0]),
            (falls, 5)
        );
        let reason =
            if falls { "it is not the enemy's" } else { "a fortified area can be tried only once in a turn" };
        assert_refused(&mut contest, "neutralize Nottingham", reason);
    }
}

#[test]
fn an_area_just_claimed_is_no_base_for_claims_and_cannot_be_fortified() {
    let mut contest = round_nottingham(None, 0, [0, 0]);
    contest.say("claim Gloucester");
    assert_refused(&mut contest, "claim Cardiff", "it borders no area of yours");
    assert_refused(&mut contest, "fortify Gloucester", "it was claimed only this turn");
    let board = contest.board();
    let hereford = area_id(&contest, "Hereford");
    assert_eq!(
        contest.cost(&board, ROYALISTS, Action::Claim(hereford)),
        Err("it borders no area of yours that you held when the turn began")
    );
}

#[test]
fn fortifying_costs_4_once_a_turn_and_2_points_gather_1() {
    let mut contest = contest();
    result(&mut contest, 1).turn[ROYALISTS].points = 12;
    assert_refused(&mut contest, "fortify Oxford", "it is a fortress already");
    assert_refused(
        contest.say("fortify York"),
        "fortify Chester",
        "only one area can be fortified in a turn",
    );
    assert_eq!(
        (points(contest.say("gather").say("gather"))[0], contest.areas[contest.province("York")].works),
        (4, 1)
    );
    contest.say("done").say("done").play();
    assert_eq!(points(result(&mut contest, 3)), [7, 3]);
}

#[test]
fn the_lead_in_areas_adds_twice_itself_to_the_army() {
    let contest = after_the_event(85);
    assert_eq!(
        Side::BOTH.map(|side| (contest.held(side).count(), contest.turn[side].army.points())),
        [(12, 100), (16, 108)]
    );
}

#[test]
fn training_is_dealt_by_the_ratios_of_the_period() {
    let periods = [
        ((1643, 1), ["210", "210", "210", "210", "320", "321"]),
        ((1643, 2), ["210", "320", "320", "321", "321", "231"]),
        ((1644, 12), ["320", "321", "231", "231", "221", "121"]),
        ((1645, 1), ["321", "231", "221", "221", "121", "031"]),
    ];
    for ((year, month), ratios) in periods {
        for (die, ratio) in (1..).zip(ratios) {
            let mut contest = contest();
            contest.month = Month::new(year, month);
            contest.load(RollPurpose::Training, None, die).load(RollPurpose::Units, None, 3).run(War::muster);
            let parts: Vec<_> = ratio.bytes().map(|digit| f32::from(digit - b'0')).collect();
            for (level, part) in TrainingLevel::ALL.iter().zip(&parts) {
                let dealt =
                    contest.turn[ROYALISTS].army.units.iter().filter(|unit| unit.training == *level).count();
                assert!(
                    (dealt as f32 - 15.0 * part / parts.iter().sum::<f32>()).abs() < 1.0,
                    "{year} {die} {level:?}"
                );
            }
        }
    }
}

#[test]
fn parliament_reforms_by_40_70_and_100_per_cent() {
    for (from, face, old, new) in [
        ((1643, 3), 6, TroopKind::DutchHorse, TroopKind::SwedishHorse),
        ((1644, 12), 1, TroopKind::PikeAndShot, TroopKind::ShotHeavy),
    ] {
        let mut contest = contest();
        contest.month = Month::new(from.0, from.1 - 1);
        contest.load(RollPurpose::Kind, None, face).load(RollPurpose::Units, None, 3).load(
            RollPurpose::NewModel,
            None,
            5,
        );
        for converted in [0, 6, 11, 15, 15] {
            let army = &result(&mut contest, 0).play().turn[PARLIAMENT].army;
            assert_eq!([count(army, new), count(army, old)], [converted, 15 - converted]);
        }
    }
}

#[test]
fn the_new_model_is_rolled_for_each_month_and_scots_come_in_october_1643() {
    let mut contest = contest();
    contest.month = Month::new(1643, 8);
    contest.load(RollPurpose::Kind, None, 4).load(RollPurpose::NewModel, None, 4);
    for has_scots in [false, true] {
        assert_eq!(
            count(&result(&mut contest, 0).play().turn[PARLIAMENT].army, TroopKind::Scots) > 0,
            has_scots
        );
    }
    contest.month = Month::new(1644, 12);
    result(&mut contest, 0).load(RollPurpose::Months, None, 3).load(RollPurpose::Event, ROYALISTS, 25).play();
    assert_eq!((contest.news().matches("put off").count(), contest.month), (3, Month::new(1645, 2)));
    result(&mut contest, 0).load(RollPurpose::Months, None, 1).play();
    assert!(!contest.news().contains("New Model"));
}

#[test]
fn with_22_areas_the_royalists_field_no_pike_heavy_foot() {
    for (areas, is_pike_heavy) in [(21, true), (22, false)] {
        let mut contest = contest();
        let london = contest.province("London");
        for (index, area) in contest.areas.iter_mut().enumerate() {
            area.holder = Some(if index != london && index <= areas { ROYALISTS } else { PARLIAMENT });
        }
        result(&mut contest, 0).load(RollPurpose::Kind, None, 4).play();
        assert_eq!(count(&contest.turn[ROYALISTS].army, TroopKind::PikeHeavy) > 0, is_pike_heavy);
    }
}

#[test]
fn events_change_the_points_and_who_acts_first() {
    for (die, earned, first) in [
        (17, [5, 3], ROYALISTS),
        (20, [7, 3], ROYALISTS),
        (21, [5, 2], ROYALISTS),
        (24, [5, 4], ROYALISTS),
        (35, [6, 3], PARLIAMENT),
    ] {
        let mut contest = after_the_event(die);
        assert_eq!(
            (points(result(&mut contest, 2)), contest.next()),
            (earned, NextRulesStep::Choice(first)),
            "{die}"
        );
    }
}

#[test]
fn events_change_the_calendar_and_the_map() {
    assert_eq!([25, 28, 85, 100].map(|die| after_the_event(die).month.number()), [9, 11, 10, 10]);
    assert_eq!([37, 40].map(|die| after_the_event(die).held(ROYALISTS).count()), [11, 13]);
    let mut contest = after_the_event(41);
    result(contest.say("shelter Lancaster").play(), 4);
    assert_refused(&mut contest, "neutralize Lancaster", "its people are in arms this turn");
    contest.say("neutralize York");
    assert_refused(
        result(&mut after_the_event(84), 1),
        "claim Stafford",
        "your event forbids claims this turn",
    );
    let mut contest = after_the_event(33);
    result(&mut contest, 1).turn[ROYALISTS].points = 20;
    contest
        .load(RollPurpose::Siege, None, 2)
        .say("neutralize Hull")
        .assert_told(&["Hull falls", "+1 for the siege train"]);
}

#[test]
fn events_change_the_army_and_all_are_on_the_briefing() {
    let briefing = |die, face| {
        let mut contest = contest();
        result(&mut contest, 0)
            .load(RollPurpose::Event, ROYALISTS, die)
            .load(RollPurpose::Kind, ROYALISTS, face)
            .load(RollPurpose::Officer, None, face)
            .play();
        if contest.stage == TurnStage::PickUnit(ROYALISTS) {
            contest.say("auto");
        }
        (contest.next() == NextRulesStep::Battle).then(|| contest.table_copy(None))
    };
    for (die, face, shown) in [
        (1, 1, "raw, 7 points, extra"),
        (3, 6, "2 generals and a colonel"),
        (15, 1, "a general and 2 colonels"),
        (43, 1, "points, extra"),
        (45, 7, "poorly mounted\n"),
        (71, 7, "Cuirassiers  "),
        (73, 1, "Rabble  "),
        (75, 1, "a gallant colonel"),
        (77, 1, "Pike-heavy foot"),
        (79, 1, "points, untried"),
    ] {
        assert!(briefing(die, face).unwrap().contains(shown), "{die}: {}", briefing(die, face).unwrap());
    }
    let events = &contest().board().tables.events;
    assert_eq!(events.len(), 42);
    for die in 1..=84 {
        if let Some(page) = briefing(die, 1) {
            assert!(page.contains(&events[(die as usize - 1) / 2].text));
        }
    }
    after_the_event(29).assert_told(&["the higher of"]);
    after_the_event(32).assert_told(&["the lower of"]);
}

#[test]
fn london_wins_for_the_king_and_oxford_for_parliament_once_he_has_under_five_areas() {
    let mut contest = contest();
    result(&mut contest, 1).turn[ROYALISTS].points = 20;
    contest.load(RollPurpose::Siege, None, 6).say("neutralize London").say("claim London");
    assert_eq!(contest.next(), NextRulesStep::Over(Victory { side: ROYALISTS, on_points: false }));
    for (areas, is_won) in [(5, false), (4, true)] {
        let mut contest = round_nottingham(None, 0, [areas, 0]);
        let oxford = contest.province("Oxford");
        contest.areas[oxford].holder = Some(PARLIAMENT);
        assert_eq!(
            matches!(contest.say("done").next(), NextRulesStep::Over(Victory { side: PARLIAMENT, .. })),
            is_won
        );
    }
}

#[test]
fn after_the_last_year_the_side_with_more_areas_wins() {
    let mut contest = contest();
    contest.month = Month::new(1646, 11);
    contest.last_year = Some(1646);
    assert_eq!(result(&mut contest, 0).play().next(), NextRulesStep::Battle);
    assert_eq!(
        result(&mut contest, 0).play().next(),
        NextRulesStep::Over(Victory { side: PARLIAMENT, on_points: true })
    );
}

#[test]
fn an_area_that_an_event_brings_over_counts_as_claimed_this_turn() {
    let mut contest = after_the_event(39);
    let [area] = contest.turn[ROYALISTS].claimed[..] else { panic!("one area declares") };
    let order = format!("fortify {}", area.name(&contest.board()));
    assert_refused(result(&mut contest, 1), &order, "it was claimed only this turn");
    assert!(!contest.turn[ROYALISTS].held_at_first.contains(&area));
}

#[test]
fn an_area_that_revolts_was_still_yours_as_the_turn_began() {
    let mut contest = after_the_event(37);
    result(&mut contest, 1);
    assert_eq!((contest.held(ROYALISTS).count(), contest.turn[ROYALISTS].held_at_first.len()), (11, 12));
}

#[test]
fn a_claim_needs_one_neighbour_that_was_yours_and_still_is() {
    let mut contest = round_nottingham(None, 0, [1, 0]);
    let neighbours: Vec<_> = area_id(&contest, "Nottingham").neighbours(&contest.board()).collect();
    contest.areas[neighbours[0]].holder = None;
    contest.areas[neighbours[1]].holder = Some(ROYALISTS);
    let reason = "it borders no area of yours that you held when the turn began";
    assert_refused(&mut contest, "claim Nottingham", reason);
}

#[test]
fn the_player_chooses_the_horse_that_turn_cuirassiers_and_the_kind_of_an_extra_unit() {
    for (die, order, kind, training, horse_left) in [
        (71, "armour veteran Swedish horse", TroopKind::Cuirassiers, TrainingLevel::Seasoned, 1),
        (1, "add raw artillery", TroopKind::Artillery, TrainingLevel::Raw, 2),
        (43, "add seasoned Swedish horse", TroopKind::SwedishHorse, TrainingLevel::Seasoned, 3),
    ] {
        let mut contest = after_the_event(die);
        assert_eq!(contest.next(), NextRulesStep::Choice(ROYALISTS));
        contest.turn[ROYALISTS].army.units = vec![
            Unit::new(TroopKind::SwedishHorse, TrainingLevel::Raw),
            Unit::new(TroopKind::SwedishHorse, TrainingLevel::Veteran),
            Unit::new(TroopKind::Artillery, TrainingLevel::Veteran),
        ];
        assert_eq!(contest.say(order).next(), NextRulesStep::Battle);
        let army = &contest.turn[ROYALISTS].army;
        assert!(army.units.iter().any(|unit| (unit.kind, unit.training) == (kind, training)));
        assert_eq!(
            (count(army, TroopKind::SwedishHorse), army.units[0].training),
            (horse_left, TrainingLevel::Raw)
        );
    }
}
