//! The Districts rules, case by case. Many cases are the worked examples of the published rules.

mod operations;
mod status;
mod supply;
mod table;

use super::unit::{self, TroopKind};
use super::*;
use crate::rules::contest::testing;

type TestWar = testing::TestTwoSidedCampaign<War>;

/// A campaign before its first month, with dice loaded for clear weather, no incidents, no sieges and no
/// change in the wavering regions. Neither side is asked about supply.
fn contest() -> TestWar {
    let mut contest = TestWar::new("prince-john-1649");
    for cause in &mut contest.causes {
        cause.is_asked_about_supply = false;
    }
    for (purpose, face) in [
        (RollPurpose::Weather, 6),
        (RollPurpose::Incident, 3),
        (RollPurpose::Siege, 6),
        (RollPurpose::Alignment, 3),
        (RollPurpose::RecruitingMonth, 6),
        (RollPurpose::Condition, 3),
        (RollPurpose::Fate, 99),
    ] {
        contest.load(purpose, None, face);
    }
    contest
}

fn army_id(contest: &TestWar, name: &str) -> ArmyId {
    contest.armies.iter().find(|army| army.name.contains(name)).unwrap_or_else(|| panic!("no {name}")).id
}

fn district_id(contest: &TestWar, place: &str) -> DistrictId {
    DistrictId(contest.province(place))
}

/// Asserts that an order is refused because it is not among those on offer.
#[track_caller]
fn assert_not_offered(contest: &mut TestWar, order: &str) {
    let refusal = contest.try_to(order).unwrap_err();
    assert!(refusal.starts_with(&format!("there is no choice \"{order}\"")), "{refusal}");
}

fn army<'a>(contest: &'a mut TestWar, name: &str) -> &'a mut Army {
    let id = army_id(contest, name);
    &mut contest.armies[id]
}

fn put(contest: &mut TestWar, name: &str, place: &str) {
    army(contest, name).district = district_id(contest, place);
}

/// Gives `side` a district, with no garrison in it.
fn hold(contest: &mut TestWar, place: &str, side: Side) {
    let district = district_id(contest, place);
    contest.districts[district].holder = Some(side);
    contest.districts[district].garrison = Vec::new();
}

fn add_depot(contest: &mut TestWar, place: &str, side: Side, points: u32) {
    let district = district_id(contest, place);
    contest.depots.push(Depot { district, side, points, is_scottish: Some(false) });
}

fn stored_at(contest: &TestWar, place: &str, side: Side) -> u32 {
    contest.stored_at(side, district_id(contest, place))
}

/// A campaign at the Prince's first operations, with Bertrand's French army in `place`. In a subjugation, the
/// attacker's dice all show `ours` and the garrison's all show `theirs`.
fn french_in(place: &str, [ours, theirs]: [u8; 2]) -> TestWar {
    let mut contest = contest();
    contest
        .play()
        .load(RollPurpose::Subjugation, PRINCE, ours)
        .load(RollPurpose::Subjugation, QUEEN, theirs)
        .load(RollPurpose::GarrisonLoss, None, 5);
    put(&mut contest, "Bertrand", place);
    hold(&mut contest, place, PRINCE);
    contest
}

/// A campaign in which Bertrand's French army has attacked the Eastershire Army, and the battle is pending.
fn at_battle() -> TestWar {
    let mut contest = french_in("Lincoln", [1, 6]);
    put(&mut contest, "Eastershire", "Norwich");
    let norwich = district_id(&contest, "Norwich");
    let lincoln = district_id(&contest, "Lincoln");
    let french = army(&mut contest, "Bertrand");
    french.district = norwich;
    french.came_from = Some(lincoln);
    contest.clashes.push(PendingBattle { attacker: PRINCE, district: norwich });
    contest
}

fn holder(contest: &TestWar, place: &str) -> Option<Side> {
    contest.districts[district_id(contest, place)].holder
}

#[test]
fn the_scenario_begins_with_the_published_orders_of_battle() {
    let mut contest = contest();
    let strengths: Vec<_> =
        contest.armies.iter().chain(contest.convoys.iter().map(|it| &it.army)).map(Army::points).collect();
    assert_eq!(strengths, [70, 65, 61, 20, 17, 20, 69, 65, 45, 68]);
    assert_eq!((contest.budget(&contest.board(), PRINCE), contest.held(QUEEN).count()), ((42, 86), 11));
    let garrisons = ["Glasgow", "Aberdeen", "Edinburgh", "York", "Newcastle"]
        .map(|place| unit::points(&contest.districts[district_id(&contest, place)].garrison));
    assert_eq!(garrisons, [7, 13, 16, 12, 18]);
    assert_eq!(
        (Side::BOTH.map(|side| contest.causes[side].ships), army(&mut contest, "Bertrand").leaders[0].rating),
        ([48, 32], 2)
    );
}

#[test]
fn weather_follows_the_season_and_a_die_can_choose_the_first_month() {
    let seasons = [
        (4, "rain rain clear clear clear clear"),
        (7, "rain clear clear clear clear clear"),
        (10, "cold rain rain clear clear clear"),
        (11, "extreme cold snow snow cold rain clear"),
    ];
    for (month, row) in seasons {
        let sky = |die| {
            let mut contest = contest();
            contest.month = Month::new(1649, month);
            contest.load(RollPurpose::Weather, None, die).step().regions[0].weather.name()
        };
        assert_eq!((1..=6).map(sky).collect::<Vec<_>>().join(" "), row);
    }
    let mut contest = contest();
    contest.month = Month::new(1649, 1);
    contest.first_month = None;
    assert_eq!(contest.load(RollPurpose::Start, None, 8).step().month.name(), "August");
}

#[test]
fn support_of_15_wins_a_region_whose_garrisons_then_fight() {
    let mut contest = contest();
    contest
        .load(RollPurpose::Alignment, QUEEN, 4)
        .load(RollPurpose::Alignment, PRINCE, 2)
        .run(War::court_wavering_regions);
    assert_eq!(contest.regions[3].leaning, [2, 0]);
    contest.causes[QUEEN].activity = Activity::Political;
    contest.run(War::court_wavering_regions);
    assert_eq!(contest.regions[3].leaning, [6, 0]);
    contest.regions[3].leaning[PRINCE] = 13;
    contest.load(RollPurpose::Alignment, PRINCE, 6).run(War::court_wavering_regions);
    assert_eq!(
        (holder(&contest, "York"), holder(&contest, "Chester"), contest.next()),
        (Some(PRINCE), None, NextRulesStep::Battle)
    );
    assert_eq!(army(&mut contest, "Northumberland").points(), 3 * 12 + 18);
}

#[test]
fn activity_goes_by_the_die_the_condition_and_the_season() {
    use Activity::*;
    for (month, condition, die, activity) in [
        (3, 3, 1, Defensive),
        (3, 1, 1, Political),
        (6, 3, 3, Offensive),
        (9, 3, 4, Defensive),
        (9, 5, 4, Offensive),
        (11, 3, 3, Political),
        (11, 6, 4, Offensive),
        (11, 6, 3, Defensive),
    ] {
        let mut contest = contest();
        contest.month = Month::new(1650, month);
        army(&mut contest, "Eastershire").condition = condition;
        contest.load(RollPurpose::Activity, None, die).run(War::set_the_activity);
        assert_eq!(contest.causes[QUEEN].activity, activity, "{month} {condition} {die}");
    }
    let queens_armies_with = |purpose: RollPurpose, activity, die, posture| {
        let mut contest = contest();
        contest.load(RollPurpose::Activity, None, activity).load(purpose, None, die).play();
        assert_eq!(
            contest.armies_of(PRINCE).filter(|army| army.posture == ArmyPosture::Offensive).count(),
            3
        );
        contest
            .armies
            .iter()
            .filter(|army| army.side == Some(QUEEN) && !army.is_minor && army.posture == posture)
            .count()
    };
    assert_eq!(
        [2, 3, 5].map(|die| queens_armies_with(RollPurpose::Extent, 6, die, ArmyPosture::Offensive)),
        [1, 2, 3]
    );
    assert_eq!(
        [4, 5].map(|die| queens_armies_with(RollPurpose::Defence, 1, die, ArmyPosture::Active)),
        [0, 3]
    );
}

#[test]
fn the_scots_turn_neutral_on_15_and_change_sides_on_18_but_only_for_politics() {
    for (activity, face, side, next) in [
        (Activity::Defensive, 6, Some(PRINCE), NextRulesStep::Turn),
        (Activity::Political, 4, Some(PRINCE), NextRulesStep::Turn),
        (Activity::Political, 5, None, NextRulesStep::Turn),
        (Activity::Political, 6, Some(QUEEN), NextRulesStep::Battle),
    ] {
        let mut contest = contest();
        put(&mut contest, "McMullin", "Edinburgh");
        contest.causes[QUEEN].activity = activity;
        contest.load(RollPurpose::Scots, None, face).run(War::court_the_scots);
        assert_eq!(
            (army(&mut contest, "McMullin").side, holder(&contest, "Glasgow"), contest.next()),
            (side, side, next)
        );
        let edinburgh = district_id(&contest, "Edinburgh");
        assert_eq!(army(&mut contest, "McMullin").district == edinburgh, side.is_some());
    }
}

#[test]
fn hungry_scots_are_fed_once_they_turn_neutral() {
    let mut contest = contest();
    army(&mut contest, "McMullin").months_hungry = 3;
    contest.causes[QUEEN].activity = Activity::Political;
    contest.load(RollPurpose::Scots, None, 5).run(War::court_the_scots);
    assert_eq!(army(&mut contest, "McMullin").months_hungry, 0);
}

#[test]
fn ten_ships_rolling_3_against_six_rolling_5_lose_two() {
    let mut contest = contest();
    contest.causes[PRINCE].ships = 10;
    contest.causes[QUEEN].ships = 6;
    contest
        .load(RollPurpose::Fleet, PRINCE, 3)
        .load(RollPurpose::Fleet, QUEEN, 5)
        .play()
        .say("seek battle at sea");
    assert_eq!(Side::BOTH.map(|side| contest.causes[side].ships), [6, 8]);
    contest.assert_told(&["D10: 3", "D6: 5"]);
    assert_not_offered(&mut contest, "seek battle at sea");
}

#[test]
fn no_battle_is_sought_at_sea_once_the_last_army_is_ashore() {
    let mut contest = contest();
    contest.play().convoys.clear();
    assert_not_offered(&mut contest, "seek battle at sea");
}

#[test]
fn the_scots_take_only_their_own_depots_when_they_change_sides() {
    let mut contest = contest();
    contest.causes[QUEEN].activity = Activity::Political;
    contest.load(RollPurpose::Scots, None, 6).run(War::court_the_scots);
    contest.run(War::take_stock);
    let stores =
        |contest: &TestWar, side| ["Edinburgh", "Glasgow", "Perth"].map(|it| stored_at(contest, it, side));
    assert_eq!([stores(&contest, PRINCE), stores(&contest, QUEEN)], [[50, 0, 0], [0, 16, 10]]);
    contest.run(|war, context| war.feed(context, PRINCE));
    assert_eq!((army(&mut contest, "Bertrand").points(), stores(&contest, PRINCE)), (69, [17, 0, 0]));

    put(&mut contest, "Bertrand", "Kelso");
    put(&mut contest, "McMullin", "Edinburgh");
    contest.run(War::take_stock);
    assert_eq!(stores(contest.assert_told(&["seizes 17 supply points"]), QUEEN), [17, 16, 10]);
}

#[test]
fn the_scots_take_their_depots_in_a_save_that_does_not_say_whose_they_are() {
    let mut contest = contest();
    contest.depots.iter_mut().for_each(|depot| depot.is_scottish = None);
    contest.causes[QUEEN].activity = Activity::Political;
    contest.load(RollPurpose::Scots, None, 6).run(War::court_the_scots);
    assert_eq!(["Edinburgh", "Glasgow", "Perth"].map(|it| stored_at(&contest, it, QUEEN)), [0, 16, 10]);
}

#[test]
fn the_second_french_army_lands_in_august_if_the_sea_is_clear() {
    for (weather, month) in [(6, "August"), (1, "September")] {
        let mut contest = contest();
        contest.load(RollPurpose::Fleet, None, 1);
        while !contest.convoys.is_empty() {
            let weather = if contest.month.number() == 8 { weather } else { 6 };
            if matches!(contest.next(), NextRulesStep::Choice(_)) {
                contest.say("done");
            } else {
                contest.load(RollPurpose::Weather, None, weather).step();
            }
        }
        assert_eq!(
            (contest.month.name(), army(&mut contest, "Rourniere").district),
            (month, district_id(&contest, "Dorchester"))
        );
        assert_eq!(
            (contest.next(), contest.depots.iter().rev().take(2).map(|it| it.points).sum::<u32>()),
            (NextRulesStep::Battle, 40)
        );
    }
}

#[test]
fn victory_points_decide_the_war_after_october_1650() {
    for (points, side) in [([10, 11], PRINCE), ([10, 10], QUEEN)] {
        let mut contest = contest();
        for side in Side::BOTH {
            contest.causes[side].victory_points = points[side];
        }
        contest.month = Month::new(1650, 9);
        contest.stage = TurnStage::Reckoning;
        assert_eq!(contest.step().next(), NextRulesStep::Turn);
        contest.stage = TurnStage::Reckoning;
        assert_eq!(contest.step().next(), NextRulesStep::Over(Victory { side, on_points: true }));
    }
}
