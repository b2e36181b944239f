//! Each test names the source's section.

mod operations;
mod status;

use super::army::{self, Kind};
use super::*;
use crate::rules::contest::testing;

type Bench = testing::Bench<War>;

/// Before the first month, with fair weather, no incidents, no sieges, and provinces that stay undecided.
fn bench() -> Bench {
    let mut bench = Bench::new("prince-john-1649");
    for (purpose, face) in [
        (Roll::Weather, 6),
        (Roll::Incident, 3),
        (Roll::Siege, 6),
        (Roll::Alignment, 3),
        (Roll::RecruitingMonth, 6),
        (Roll::Condition, 3),
        (Roll::Fate, 99),
    ] {
        bench.load(purpose, None, face);
    }
    bench
}

fn at(bench: &Bench, name: &str) -> usize {
    bench.armies.iter().position(|army| army.name.contains(name)).unwrap_or_else(|| panic!("no {name}"))
}

fn army<'a>(bench: &'a mut Bench, name: &str) -> &'a mut Army {
    let at = at(bench, name);
    &mut bench.armies[at]
}

fn put(bench: &mut Bench, name: &str, place: &str) {
    army(bench, name).district = bench.province(place);
}

fn hold(bench: &mut Bench, place: &str, side: Side) {
    let district = bench.province(place);
    bench.districts[district].holder = Some(side);
    bench.districts[district].garrison = Vec::new();
}

fn holder(bench: &Bench, place: &str) -> Option<Side> {
    bench.districts[bench.province(place)].holder
}

#[test]
fn s3_the_orders_of_battle() {
    let mut bench = bench();
    let strengths: Vec<_> =
        bench.armies.iter().chain(bench.convoys.iter().map(|it| &it.army)).map(Army::points).collect();
    assert_eq!(strengths, [70, 65, 61, 20, 17, 20, 69, 65, 45, 68]);
    assert_eq!((bench.budget(&bench.board(), PRINCE), bench.held(QUEEN).count()), ((42, 86), 11));
    let garrisons = ["Glasgow", "Aberdeen", "Edinburgh", "York", "Newcastle"]
        .map(|place| army::points(&bench.districts[bench.province(place)].garrison));
    assert_eq!(garrisons, [7, 13, 16, 12, 18]);
    assert_eq!(
        (Side::BOTH.map(|side| bench.causes[side].ships), army(&mut bench, "Bertrand").leaders[0].rating),
        ([48, 32], 2)
    );
}

#[test]
fn s6_1_the_weather_table_and_a_start_by_the_dice() {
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
            bench.load(Roll::Weather, None, die).step().regions[0].weather.name()
        };
        assert_eq!((1..=6).map(sky).collect::<Vec<_>>().join(" "), row);
    }
    let mut bench = bench();
    bench.month = Month::new(1649, 1);
    bench.first_month = None;
    assert_eq!(bench.load(Roll::Start, None, 8).step().month.name(), "August");
}

#[test]
fn s6_2_the_difference_is_added_and_15_wins_a_province_whose_garrisons_then_fight() {
    let mut bench = bench();
    bench.load(Roll::Alignment, QUEEN, 4).load(Roll::Alignment, PRINCE, 2).run(War::court_the_provinces);
    assert_eq!(bench.regions[3].leaning, [2, 0]);
    bench.causes[QUEEN].activity = Activity::Political;
    bench.run(War::court_the_provinces);
    assert_eq!(bench.regions[3].leaning, [6, 0]);
    bench.regions[3].leaning[PRINCE] = 13;
    bench.load(Roll::Alignment, PRINCE, 6).run(War::court_the_provinces);
    assert_eq!(
        (holder(&bench, "York"), holder(&bench, "Chester"), bench.next()),
        (Some(PRINCE), None, Next::Battle)
    );
    assert_eq!(army(&mut bench, "Northumberland").points(), 3 * 12 + 18);
}

#[test]
fn s6_4_activity_goes_by_the_die_the_condition_and_the_season() {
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
        let mut bench = bench();
        bench.month = Month::new(1650, month);
        army(&mut bench, "Eastershire").condition = condition;
        bench.load(Roll::Activity, None, die).run(War::set_the_activity);
        assert_eq!(bench.causes[QUEEN].activity, activity, "{month} {condition} {die}");
    }
    let postured = |purpose: Roll, activity, die, posture| {
        let mut bench = bench();
        bench.load(Roll::Activity, None, activity).load(purpose, None, die).play();
        assert_eq!(
            bench
                .armies_of(PRINCE)
                .iter()
                .filter(|&&at| bench.armies[at].posture == Posture::Offensive)
                .count(),
            3
        );
        bench
            .armies
            .iter()
            .filter(|army| army.side == Some(QUEEN) && !army.is_minor && army.posture == posture)
            .count()
    };
    assert_eq!([2, 3, 5].map(|die| postured(Roll::Extent, 6, die, Posture::Offensive)), [1, 2, 3]);
    assert_eq!([4, 5].map(|die| postured(Roll::Defence, 1, die, Posture::Active)), [0, 3]);
}

#[test]
fn s6_5_the_scots_turn_neutral_on_15_and_change_sides_on_18_but_only_for_politics() {
    for (activity, face, side, next) in [
        (Activity::Defensive, 6, Some(PRINCE), Next::Turn),
        (Activity::Political, 4, Some(PRINCE), Next::Turn),
        (Activity::Political, 5, None, Next::Turn),
        (Activity::Political, 6, Some(QUEEN), Next::Battle),
    ] {
        let mut bench = bench();
        put(&mut bench, "McMullin", "Edinburgh");
        bench.causes[QUEEN].activity = activity;
        bench.load(Roll::Scots, None, face).run(War::court_the_scots);
        assert_eq!(
            (army(&mut bench, "McMullin").side, holder(&bench, "Glasgow"), bench.next()),
            (side, side, next)
        );
        assert_eq!(army(&mut bench, "McMullin").district == bench.province("Edinburgh"), side.is_some());
    }
}

#[test]
fn s4_1_ten_ships_rolling_3_against_six_rolling_5_lose_two() {
    let mut bench = bench();
    bench.causes[PRINCE].ships = 10;
    bench.causes[QUEEN].ships = 6;
    bench.load(Roll::Fleet, PRINCE, 3).load(Roll::Fleet, QUEEN, 5).play().say("seek battle at sea");
    assert_eq!(Side::BOTH.map(|side| bench.causes[side].ships), [6, 8]);
    assert!(bench.assert_told(&["D10: 3", "D6: 5"]).try_to("seek battle at sea").is_err());
}

#[test]
fn s3_2_the_second_french_army_lands_in_august_if_the_sea_is_clear() {
    for (weather, month) in [(6, "August"), (1, "September")] {
        let mut bench = bench();
        bench.load(Roll::Fleet, None, 1);
        while !bench.convoys.is_empty() {
            let weather = if bench.month.number() == 8 { weather } else { 6 };
            _ = if matches!(bench.next(), Next::Choice(_)) {
                bench.say("done")
            } else {
                bench.load(Roll::Weather, None, weather).step()
            };
        }
        assert_eq!(
            (bench.month.name(), army(&mut bench, "Rourniere").district),
            (month, bench.province("Dorchester"))
        );
        assert_eq!(
            (bench.next(), bench.depots.iter().rev().take(2).map(|it| it.points).sum::<u32>()),
            (Next::Battle, 40)
        );
    }
}

#[test]
fn s6_7_points_decide_it_after_october_1650() {
    for (points, side) in [([10, 11], PRINCE), ([10, 10], QUEEN)] {
        let mut bench = bench();
        Side::BOTH.into_iter().for_each(|side| bench.causes[side].victory_points = points[side]);
        bench.month = Month::new(1650, 9);
        bench.stage = Stage::Reckoning;
        assert_eq!(bench.step().next(), Next::Turn);
        bench.stage = Stage::Reckoning;
        assert_eq!(bench.step().next(), Next::Over(Victory { side, on_points: true }));
    }
}
