//! The Districts rules, case by case. Many cases are the worked examples of the published rules.

mod operations;
mod status;

use super::unit::{self, TroopKind};
use super::*;
use crate::rules::contest::testing;

type Bench = testing::Bench<War>;

/// A campaign before its first month, with dice loaded for clear weather, no incidents, no sieges and no
/// change in the wavering regions.
fn bench() -> Bench {
    let mut bench = Bench::new("prince-john-1649");
    for (purpose, face) in [
        (RollPurpose::Weather, 6),
        (RollPurpose::Incident, 3),
        (RollPurpose::Siege, 6),
        (RollPurpose::Alignment, 3),
        (RollPurpose::RecruitingMonth, 6),
        (RollPurpose::Condition, 3),
        (RollPurpose::Fate, 99),
    ] {
        bench.load(purpose, None, face);
    }
    bench
}

fn army_id(bench: &Bench, name: &str) -> ArmyId {
    bench.armies.iter().find(|army| army.name.contains(name)).unwrap_or_else(|| panic!("no {name}")).id
}

fn district_id(bench: &Bench, place: &str) -> DistrictId {
    DistrictId(bench.province(place))
}

/// Asserts that an order is refused because it is not among those on offer.
#[track_caller]
fn assert_not_offered(bench: &mut Bench, order: &str) {
    let refusal = bench.try_to(order).unwrap_err();
    assert!(refusal.starts_with(&format!("there is no choice \"{order}\"")), "{refusal}");
}

fn army<'a>(bench: &'a mut Bench, name: &str) -> &'a mut Army {
    let id = army_id(bench, name);
    &mut bench.armies[id]
}

fn put(bench: &mut Bench, name: &str, place: &str) {
    army(bench, name).district = district_id(bench, place);
}

/// Gives `side` a district, with no garrison in it.
fn hold(bench: &mut Bench, place: &str, side: Side) {
    let district = district_id(bench, place);
    bench.districts[district].holder = Some(side);
    bench.districts[district].garrison = Vec::new();
}

fn holder(bench: &Bench, place: &str) -> Option<Side> {
    bench.districts[district_id(bench, place)].holder
}

#[test]
fn the_scenario_begins_with_the_published_orders_of_battle() {
    let mut bench = bench();
    let strengths: Vec<_> =
        bench.armies.iter().chain(bench.convoys.iter().map(|it| &it.army)).map(Army::points).collect();
    assert_eq!(strengths, [70, 65, 61, 20, 17, 20, 69, 65, 45, 68]);
    assert_eq!((bench.budget(&bench.board(), PRINCE), bench.held(QUEEN).count()), ((42, 86), 11));
    let garrisons = ["Glasgow", "Aberdeen", "Edinburgh", "York", "Newcastle"]
        .map(|place| unit::points(&bench.districts[district_id(&bench, place)].garrison));
    assert_eq!(garrisons, [7, 13, 16, 12, 18]);
    assert_eq!(
        (Side::BOTH.map(|side| bench.causes[side].ships), army(&mut bench, "Bertrand").leaders[0].rating),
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
            let mut bench = bench();
            bench.month = Month::new(1649, month);
            bench.load(RollPurpose::Weather, None, die).step().regions[0].weather.name()
        };
        assert_eq!((1..=6).map(sky).collect::<Vec<_>>().join(" "), row);
    }
    let mut bench = bench();
    bench.month = Month::new(1649, 1);
    bench.first_month = None;
    assert_eq!(bench.load(RollPurpose::Start, None, 8).step().month.name(), "August");
}

#[test]
fn support_of_15_wins_a_region_whose_garrisons_then_fight() {
    let mut bench = bench();
    bench
        .load(RollPurpose::Alignment, QUEEN, 4)
        .load(RollPurpose::Alignment, PRINCE, 2)
        .run(War::court_wavering_regions);
    assert_eq!(bench.regions[3].leaning, [2, 0]);
    bench.causes[QUEEN].activity = SeasonalActivity::Political;
    bench.run(War::court_wavering_regions);
    assert_eq!(bench.regions[3].leaning, [6, 0]);
    bench.regions[3].leaning[PRINCE] = 13;
    bench.load(RollPurpose::Alignment, PRINCE, 6).run(War::court_wavering_regions);
    assert_eq!(
        (holder(&bench, "York"), holder(&bench, "Chester"), bench.next()),
        (Some(PRINCE), None, Next::Battle)
    );
    assert_eq!(army(&mut bench, "Northumberland").points(), 3 * 12 + 18);
}

#[test]
fn activity_goes_by_the_die_the_condition_and_the_season() {
    use SeasonalActivity::*;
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
        let mut bench = bench();
        bench.month = Month::new(1650, month);
        army(&mut bench, "Eastershire").condition = condition;
        bench.load(RollPurpose::Activity, None, die).run(War::set_the_activity);
        assert_eq!(bench.causes[QUEEN].activity, activity, "{month} {condition} {die}");
    }
    let queens_armies_with = |purpose: RollPurpose, activity, die, posture| {
        let mut bench = bench();
        bench.load(RollPurpose::Activity, None, activity).load(purpose, None, die).play();
        assert_eq!(bench.armies_of(PRINCE).filter(|army| army.posture == ArmyPosture::Offensive).count(), 3);
        bench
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
        (SeasonalActivity::Defensive, 6, Some(PRINCE), Next::Turn),
        (SeasonalActivity::Political, 4, Some(PRINCE), Next::Turn),
        (SeasonalActivity::Political, 5, None, Next::Turn),
        (SeasonalActivity::Political, 6, Some(QUEEN), Next::Battle),
    ] {
        let mut bench = bench();
        put(&mut bench, "McMullin", "Edinburgh");
        bench.causes[QUEEN].activity = activity;
        bench.load(RollPurpose::Scots, None, face).run(War::court_the_scots);
        assert_eq!(
            (army(&mut bench, "McMullin").side, holder(&bench, "Glasgow"), bench.next()),
            (side, side, next)
        );
        let edinburgh = district_id(&bench, "Edinburgh");
        assert_eq!(army(&mut bench, "McMullin").district == edinburgh, side.is_some());
    }
}

#[test]
fn ten_ships_rolling_3_against_six_rolling_5_lose_two() {
    let mut bench = bench();
    bench.causes[PRINCE].ships = 10;
    bench.causes[QUEEN].ships = 6;
    bench
        .load(RollPurpose::Fleet, PRINCE, 3)
        .load(RollPurpose::Fleet, QUEEN, 5)
        .play()
        .say("seek battle at sea");
    assert_eq!(Side::BOTH.map(|side| bench.causes[side].ships), [6, 8]);
    bench.assert_told(&["D10: 3", "D6: 5"]);
    assert_not_offered(&mut bench, "seek battle at sea");
}

#[test]
fn the_second_french_army_lands_in_august_if_the_sea_is_clear() {
    for (weather, month) in [(6, "August"), (1, "September")] {
        let mut bench = bench();
        bench.load(RollPurpose::Fleet, None, 1);
        while !bench.convoys.is_empty() {
            let weather = if bench.month.number() == 8 { weather } else { 6 };
            if matches!(bench.next(), Next::Choice(_)) {
                bench.say("done");
            } else {
                bench.load(RollPurpose::Weather, None, weather).step();
            }
        }
        assert_eq!(
            (bench.month.name(), army(&mut bench, "Rourniere").district),
            (month, district_id(&bench, "Dorchester"))
        );
        assert_eq!(
            (bench.next(), bench.depots.iter().rev().take(2).map(|it| it.points).sum::<u32>()),
            (Next::Battle, 40)
        );
    }
}

#[test]
fn victory_points_decide_the_war_after_october_1650() {
    for (points, side) in [([10, 11], PRINCE), ([10, 10], QUEEN)] {
        let mut bench = bench();
        for side in Side::BOTH {
            bench.causes[side].victory_points = points[side];
        }
        bench.month = Month::new(1650, 9);
        bench.stage = TurnStage::Reckoning;
        assert_eq!(bench.step().next(), Next::Turn);
        bench.stage = TurnStage::Reckoning;
        assert_eq!(bench.step().next(), Next::Over(Victory { side, on_points: true }));
    }
}
