//! Step 3.

use super::*;

/// The Queen has only the source's army of 7 foot, 4 horse and 2 batteries, those home districts, and no depots. It is summer.
fn example(homes: &[&str]) -> Bench {
    let mut bench = bench();
    bench.armies.retain(|army| army.side == Some(PRINCE) || army.has_claimant());
    army(&mut bench, "Eastershire").units = army::units(
        &[vec![(Kind::Foot, 4); 7], vec![(Kind::Horse, 5); 4], vec![(Kind::LightGuns, 3); 2]].concat(),
    );
    bench.month = Month::new(1649, 7);
    bench.depots = Vec::new();
    bench.districts.iter_mut().filter(|it| it.holder == Some(QUEEN)).for_each(|it| it.holder = None);
    homes.iter().for_each(|place| hold(&mut bench, place, QUEEN));
    bench
}

fn feed(bench: &mut Bench) -> &mut Bench {
    bench.run(|war, umpire| war.feed(umpire, QUEEN));
    bench
}

#[test]
fn s6_3_2_an_army_of_23_with_33_builds_a_depot_that_holds_2() {
    let mut bench = example(&["Cambridge", "Norwich", "Northampton", "Nottingham"]);
    assert_eq!(bench.budget(&bench.board(), QUEEN), (33, 23));
    feed(&mut bench).stage = Stage::Operations { side: QUEEN, is_first: true };
    assert_eq!(bench.say("Eastershire Army: build a depot").depots[0].points, 2);
    let yields = [4, 7, 10, 1].map(|month| {
        bench.month = Month::new(1650, month);
        ["Norwich", "Nottingham"].map(|place| bench.yield_of(&bench.board(), bench.province(place), QUEEN))
    });
    assert_eq!((yields, bench.budget(&bench.board(), QUEEN).1), ([[6, 3], [9, 6], [9, 6], [3, 1]], 8));
}

#[test]
fn s6_3_3_with_18_it_loses_5_and_fights_worse_each_month_until_it_is_fed() {
    let mut bench = example(&["Cambridge", "Norwich"]);
    bench.causes[QUEEN].sheds = Arm::Foot;
    let before = army(&mut bench, "Eastershire").points();
    assert_eq!(army(feed(&mut bench), "Eastershire").points(), before - 5);
    feed(feed(&mut bench)).assert_told(&["loses 5 BP", "fights at −3"]);
    let district = bench.province("Norwich");
    let left = army(&mut bench, "Eastershire").points();
    bench.depots.push(Depot { district, side: QUEEN, points: 10 });
    let fed = army(feed(&mut bench), "Eastershire");
    assert_eq!((fed.months_hungry, fed.points(), bench.depots[0].points), (0, left, 8));
}

#[test]
fn s6_6_1_4_an_army_that_is_cut_off_has_only_the_depot_beside_it() {
    let mut bench = example(&["Cambridge", "Norwich", "Northampton", "Colchester", "York"]);
    put(&mut bench, "Eastershire", "York");
    let district = bench.province("York");
    bench.depots.push(Depot { district, side: QUEEN, points: 10 });
    feed(&mut bench).assert_told(&["It needs 23 and has 16", "no line"]);
}

#[test]
fn s6_3_1_eleven_districts_buy_two_regiments_and_musketeers_in_the_month_rolled() {
    for (die, month) in [(2, "March"), (3, "April"), (5, "May")] {
        let mut bench = bench();
        bench.month = Month::new(1650, 3);
        bench.load(Roll::RecruitingMonth, QUEEN, die).play();
        while bench.stage != Stage::Recruiting(QUEEN) {
            bench.say("done").play();
        }
        assert_eq!(bench.month.name(), month);
        let mut other = bench.game.clone();
        let buy =
            |game: &mut crate::rules::contest::Contest<War>, row| game.act(QUEEN, &Action::Buy(row)).is_ok();
        // 40% is one regiment of horse, and 20% is no battery.
        assert_eq!([3, 4, 5].map(|row| buy(&mut other, row)), [true, false, false]);
        assert!(
            bench
                .say("buy foot at 4")
                .say("buy foot at 4")
                .say("buy musketeers at 3")
                .try_to("buy musketeers at 2")
                .is_err()
        );
        let cambridge = bench.province("Cambridge");
        let levy = army(bench.say("done"), "Levy");
        assert_eq!((levy.points(), levy.district, levy.units[0].is_green), (11, cambridge, true));
    }
}

#[test]
fn s6_3_1_6_recruits_muster_in_another_capital_if_need_be_and_never_join_the_french() {
    let mut bench = bench();
    hold(&mut bench, "Edinburgh", QUEEN);
    put(&mut bench, "Bertrand", "Aberdeen");
    put(&mut bench, "Crispin", "Aberdeen");
    bench.load(Roll::RecruitingMonth, PRINCE, 3).play().say("buy foot at 4").say("done").play();
    assert!(bench.try_to("Aberdeen Levy: join Bertrand's Army").is_err());
    assert!(
        army(bench.say("Aberdeen Levy: join Crispin's Command"), "Crispin").units.last().unwrap().is_green
    );
}

#[test]
fn s6_3_4_condition_moves_by_a_die_and_supply_between_1_and_6() {
    for (homes, before, die, after) in [
        (4, 3, 1, 2),
        (4, 3, 2, 3),
        (4, 3, 4, 4),
        (4, 6, 6, 6),
        (2, 3, 3, 2),
        (2, 3, 6, 4),
        (2, 1, 1, 1),
        (4, 0, 5, 5),
    ] {
        let mut bench = example(&["Cambridge", "Norwich", "Northampton", "Colchester"][..homes]);
        army(&mut bench, "Eastershire").condition = before;
        bench.load(Roll::Condition, None, die).run(War::check_the_armies);
        assert_eq!(army(&mut bench, "Eastershire").condition, after, "{homes} {before} {die}");
    }
}

/// The Prince's operations, after his French have had the incident of that total, with every die for its size a 3.
fn after_the_incident(total: i32) -> Bench {
    let mut bench = bench();
    bench.play().load(Roll::Incident, None, 1).load(Roll::IncidentSize, None, 3).news();
    let french = at(&bench, "Bertrand");
    loop {
        let before = bench.game.war.clone();
        bench.run(|war, umpire| war.look_for_an_incident(umpire, french, PRINCE));
        if bench.news().contains(&format!("then {total} (")) {
            return bench;
        }
        bench.game.war = before;
    }
}

#[test]
fn s6_3_5_the_incidents() {
    let state = |total| {
        let mut bench = after_the_incident(total);
        let stores = bench.stores(&bench.board(), PRINCE);
        let french = army(&mut bench, "Bertrand");
        (french.points(), french.strength(), stores)
    };
    let expected = [
        (66, 60, 32),
        (66, 63, 32),
        (69, 69, 23),
        (69, 69, 23),
        (69, 66, 32),
        (69, 66, 32),
        (63, 63, 32),
        (63, 63, 32),
        (67, 67, 32),
    ];
    assert_eq!([2, 3, 4, 5, 8, 9, 10, 11, 12].map(state), expected);
    assert_eq!(army(&mut after_the_incident(10), "Darling").points(), 17 + 6);
    let mut bench = after_the_incident(8);
    assert_eq!(army(bench.say("Bertrand's Army: replace the shot"), "Bertrand").strength(), 69);
    assert_eq!(bench.stores(&bench.board(), PRINCE), 24);
    for total in [6, 7] {
        let mut bench = after_the_incident(total);
        assert!(bench.try_to("Bertrand's Army: march to Kelso").is_err());
        bench.say("Bertrand's Army: pay the men").say("Bertrand's Army: march to Kelso");
        assert_eq!(bench.stores(&bench.board(), PRINCE), 32 - 17);
    }
}
