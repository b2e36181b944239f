//! Politics and navies.

use super::*;

fn conquer(bench: &mut Bench, capital: &str) {
    let town = bench.province(capital);
    let refuge = bench.province("Prague");
    bench.units.retain(|unit| unit.town != town || unit.staff.is_some());
    bench.units.iter_mut().filter(|unit| unit.town == town).for_each(|unit| unit.town = refuge);
    bench
        .wings
        .iter_mut()
        .flat_map(|wing| &mut wing.depots)
        .filter(|it| it.town == town)
        .for_each(|it| it.town = refuge);
    put(bench, FRENCH, capital, Arm::Infantry, capital).mandate.order.garrisons = pieces::Garrisons::There;
    days(bench, 1);
}

#[test]
fn a_garrison_conquers_for_1_or_5_political_points_and_a_power_loses_50_points() {
    let mut bench = bench();
    let salzburg = bench.towns[bench.province("Salzburg")].state;
    let pools = |bench: &Bench| [0, 2].map(|wing| bench.wings[wing].free);
    put(&mut bench, ALLIES, "Salzburgers", Arm::Infantry, "Radstadt").nation = Some(salzburg);
    bench.say("lines mine");
    let before = pools(days(&mut bench, 1));
    conquer(&mut bench, "Salzburg");
    assert_eq!(
        (unit(&mut bench, "Salzburg").steps, bench.wings[0].political_points, bench.leverage(1)),
        (4, 1, 1)
    );
    // Each pool also gains or loses a division's 6.
    assert_eq!(
        pools(bench.assert_told(&["Salzburgers is no more"])),
        [before[0] + 10 - 6, before[1] - 5 + 6]
    );
    let before = pools(&bench)[1];
    conquer(&mut bench, "Vienna");
    assert_eq!((bench.wings[0].political_points, bench.leverage(1), pools(&bench)[1]), (6, 3, before - 50));
    unit(&mut bench, "Vienna Garrison").steps = 0;
    assert_eq!(days(&mut bench, 1).assert_told(&["Austria is liberated"]).wings[0].political_points, 1);
}

#[test]
fn a_depot_taken_is_10_points_and_a_political_point_each_way() {
    let mut bench = bench();
    host(&mut bench, FRENCH, 1, "Udine");
    days(&mut bench, 1);
    assert_eq!(
        [0, 3].map(|wing| (bench.wings[wing].pool, bench.wings[wing].political_points)),
        [(250, 1), (100, -1)]
    );
}

#[test]
fn a_town_is_kept_only_beside_troops_and_a_neutral_joins_its_invaders_enemy() {
    let mut bench = bench();
    host(&mut bench, FRENCH, 1, "Pilsen");
    days(&mut bench, 1);
    send(&mut bench, "Blue", "Tabor");
    let pilsen = bench.province("Pilsen");
    assert_eq!(
        [1, 1].map(|count| days(&mut bench, count).towns[pilsen].holder),
        [Some(FRENCH), Some(ALLIES)]
    );
    put(&mut bench, FRENCH, "Rash", Arm::Infantry, "Bamberg");
    send(&mut bench, "Rash", "Nuremberg");
    assert_eq!(
        unit(
            days(&mut bench, 1).assert_told(&["Ansbach is invaded, and joins The Coalition"]),
            "Ansbach Garrison"
        )
        .side,
        ALLIES
    );
}

#[test]
fn guerrillas_rise_in_a_conquered_state_at_half_price_and_make_for_its_capital() {
    let mut bench = bench();
    assert!(bench.try_to("guerrillas Baden").is_err());
    unit(&mut bench, "Karlsruhe Garrison").steps = 0;
    put(&mut bench, ALLIES, "Occupiers", Arm::Garrison, "Karlsruhe");
    assert_eq!(cost(days(&mut bench, 1), "guerrillas Baden"), 3);
    assert!((0..4).any(|_| days(&mut bench, 1).news().contains("at Karlsruhe")));
}

#[test]
fn guerrillas_do_not_march_into_an_army_that_bars_the_way() {
    for is_barred in [false, true] {
        let mut bench = bench();
        unit(&mut bench, "Karlsruhe Garrison").steps = 0;
        put(&mut bench, ALLIES, "Occupiers", Arm::Garrison, "Karlsruhe");
        days(&mut bench, 1).say("guerrillas Baden");
        let board = bench.board();
        let capital = bench.province("Karlsruhe");
        let from = (0..bench.towns.len()).find(|&town| board.ground.legs(town, capital) == 2).unwrap();
        unit(&mut bench, "Baden Guerrillas").town = from;
        for &next in board.ground.neighbours[from]
            .iter()
            .filter(|&&it| is_barred && board.ground.legs(it, capital) == 1)
        {
            host(&mut bench, ALLIES, 3, name(&board, next));
        }
        let band = unit(days(&mut bench, 1), "Baden Guerrillas").town;
        assert_eq!(board.ground.legs(band, capital) == 1, !is_barred);
        assert!(!bench.news().contains("is upon us"));
    }
}

#[test]
fn a_treaty_needs_its_points_and_ends_the_war_by_deadline_consent_or_day_120() {
    let proposed = || {
        let mut bench = bench();
        assert!(bench.try_to("propose 14 days").unwrap_err().contains("you have 0"));
        conquer(&mut bench, "Salzburg");
        conquer(&mut bench, "Vienna");
        assert!(
            bench.try_to("propose 14 days, Venetia").is_err() && bench.try_to("propose 21 days").is_err()
        );
        assert!(
            bench
                .say("propose 14 days, Salzburg, peace 12")
                .try_to("propose 7 days, marriage")
                .unwrap_err()
                .contains("your own")
        );
        bench
    };
    let mut bench = proposed();
    assert_eq!(
        (days(&mut bench, 30).next(), bench.day),
        (Next::Over(Victory { side: FRENCH, on_points: false }), 16)
    );
    let mut bench = proposed();
    bench
        .say("done")
        .play()
        .say("done")
        .play()
        .say("accept")
        .assert_told(&["by consent: Salzburg to be an ally of France and 12 months of peace"]);
    let mut bench = proposed();
    bench.wings[0].political_points = 3;
    assert!(days(&mut bench, 1).treaty.is_none());
    bench.day = 119;
    assert_eq!(
        (days(&mut bench, 30).next(), bench.day),
        (Next::Over(Victory { side: FRENCH, on_points: true }), 120)
    );
}

fn enemy_squadron(bench: &mut Bench, berth: Berth) {
    let ours = bench.squadrons[0].clone();
    bench.squadrons.push(navy::Squadron {
        id: 9,
        side: ALLIES,
        wing: 3,
        rate: Rate::Battle,
        berth,
        course: None,
        signal: None,
        cargo: Vec::new(),
        ..ours
    });
}

#[test]
fn squadrons_take_5_to_9_days_unless_fast_and_are_limited() {
    let mut bench = bench();
    bench
        .load(Roll::Assembly, None, 1)
        .say("assemble patrol, Comacchio")
        .load(Roll::Assembly, None, 9)
        .say("assemble patrol, Comacchio");
    bench.say("assemble patrol, Comacchio, fast").say("assemble patrol, Comacchio, fast");
    assert_eq!(bench.squadrons.iter().map(|it| it.ready).collect::<Vec<_>>(), [5, 9, 0, 0]);
    assert!(
        bench.try_to("assemble patrol, Comacchio").unwrap_err().contains("only 4")
            && bench.try_to("assemble patrol, Venice").is_err()
    );
}

#[test]
fn a_transport_waits_for_two_divisions_and_lands_them_tired_and_at_a_third_unless_barred() {
    for is_guarded in [false, true] {
        let mut bench = bench();
        host(&mut bench, FRENCH, 2, "Comacchio");
        put(&mut bench, FRENCH, "Third", Arm::Infantry, "Comacchio");
        bench.load(Roll::Passage, None, 1).say("assemble transport, Comacchio, fast").squadrons[0].name =
            "Boats".into();
        assert!(
            bench
                .say("embark Boats, Blue")
                .say("embark Boats, Blue 2")
                .try_to("embark Boats, Third")
                .is_err()
        );
        let trieste = Berth::Port(bench.province("Trieste"));
        is_guarded.then(|| enemy_squadron(&mut bench, trieste));
        unit(&mut bench, "Blue 2").town = bench.province("Ferrara");
        days(bench.say("sail Boats, Trieste, land"), 2);
        assert_eq!(bench.squadrons[0].berth, Berth::Port(bench.province("Comacchio")));
        unit(&mut bench, "Blue 2").town = bench.province("Comacchio");
        // Out of port, two days in one gulf and one in the next.
        assert_eq!([3, 1].map(|count| days(&mut bench, count).squadrons[0].berth == trieste), [false, true]);
        let landed = unit(&mut bench, "Blue").clone();
        assert_eq!(
            (landed.aboard.is_some(), landed.is_fatigued, bench.worth(&bench.board(), &landed) < 334),
            (is_guarded, !is_guarded, !is_guarded)
        );
    }
}

#[test]
fn a_strait_is_shut_by_its_forts_and_nobody_fights_on_the_open_sea() {
    let mut bench = bench();
    bench.say("assemble battle, Comacchio, fast").load(Roll::Sighting, None, 1).squadrons[0].berth =
        Berth::Sea(1);
    let venice = bench.province("Venice");
    let squadron = bench.squadrons[0].clone();
    assert_eq!(bench.next_berth(&squadron, Berth::Port(venice)), None);
    bench.towns[venice].holder = Some(FRENCH);
    assert_eq!(bench.next_berth(&squadron, Berth::Port(venice)), Some(Berth::Sea(0)));
    bench.squadrons[0].berth = Berth::Sea(3);
    enemy_squadron(&mut bench, Berth::Sea(3));
    assert!(!days(&mut bench, 2).news().contains("engagement"));
}

#[test]
fn the_three_actions_at_sea_and_half_of_the_beaten_are_dispersed() {
    for (is_in_port, is_running, told) in
        [(false, false, "A meeting engagement"), (false, true, "A chase"), (true, true, "A breakout")]
    {
        for (die, left) in [(50, 1), (51, 2)] {
            let mut bench = bench();
            let berth = if is_in_port { Berth::Port(bench.province("Comacchio")) } else { Berth::Sea(1) };
            bench.say("assemble patrol, Comacchio, fast").squadrons[0].berth = berth;
            bench.squadrons[0].course =
                is_running.then_some(Course { to: Berth::Sea(3), lands_troops: false });
            enemy_squadron(&mut bench, berth);
            bench
                .load(Roll::Sighting, None, 1)
                .load(Roll::Defeat, FRENCH, 1)
                .load(Roll::Defeat, ALLIES, 100)
                .load(Roll::Wreck, None, die);
            assert_eq!(days(&mut bench, 1).assert_told(&[told]).squadrons.len(), left);
            // It is a Wednesday, and control lasts through Sunday.
            assert_eq!(
                [3, 1].map(|count| days(bench.load(Roll::Sighting, None, 100), count).master_of(1)),
                [Some(ALLIES).filter(|_| !is_in_port), None]
            );
        }
    }
}
