//! Tests of politics and navies.

use super::*;
use crate::rules::contest::Victory;
use crate::rules::couriers::ALLIES;
use crate::rules::couriers::ids::{SeaId, SquadronId, WingId};
use crate::rules::couriers::navy::{SailingOrder, Squadron, SquadronKind, SquadronLocation};
use crate::rules::couriers::orders::GarrisonOrder;

fn conquer(bench: &mut Bench, capital: &str) {
    let town = bench.town(capital);
    let refuge = bench.town("Prague");
    bench.units.retain(|unit| unit.town != town || unit.staff.is_some());
    for unit in bench.units.iter_mut().filter(|unit| unit.town == town) {
        unit.town = refuge;
    }
    for it in bench.wings.iter_mut().flat_map(|wing| &mut wing.depots).filter(|it| it.town == town) {
        it.town = refuge;
    }
    put(bench, FRENCH, capital, TroopArm::Infantry, capital).mandate.order.garrisons = GarrisonOrder::There;
    days(bench, 1);
}

#[test]
fn a_garrison_conquers_for_1_or_5_political_points_and_a_power_loses_50_points() {
    let mut bench = bench();
    let salzburg = bench.towns[bench.town("Salzburg")].state;
    let pools = |bench: &Bench| [0, 2].map(|wing| bench.wings[wing].free);
    put(&mut bench, ALLIES, "Salzburgers", TroopArm::Infantry, "Radstadt").nation = Some(salzburg);
    bench.say("lines mine");
    let before = pools(days(&mut bench, 1));
    conquer(&mut bench, "Salzburg");
    assert_eq!(
        (unit(&mut bench, "Salzburg").steps, bench.wings[0].political_points, bench.leverage(WingId(1))),
        (4, 1, 1)
    );
    // France also pays 6 points for its new division, and the Allies get back 6 for the one they lose.
    assert_eq!(
        pools(bench.assert_told(&["Salzburgers is no more"])),
        [before[0] + 10 - 6, before[1] - 5 + 6]
    );
    let before = pools(&bench)[1];
    conquer(&mut bench, "Vienna");
    assert_eq!(
        (bench.wings[0].political_points, bench.leverage(WingId(1)), pools(&bench)[1]),
        (6, 3, before - 50)
    );
    unit(&mut bench, "Vienna Garrison").steps = 0;
    assert_eq!(days(&mut bench, 1).assert_told(&["Austria is liberated"]).wings[0].political_points, 1);
}

#[test]
fn a_depot_taken_is_10_points_and_a_political_point_each_way() {
    let mut bench = bench();
    put_infantry(&mut bench, FRENCH, 1, "Udine");
    days(&mut bench, 1);
    assert_eq!(
        [0, 3].map(|wing| (bench.wings[wing].pool, bench.wings[wing].political_points)),
        [(250, 1), (100, -1)]
    );
}

#[test]
fn a_town_is_kept_only_beside_troops_and_a_neutral_joins_its_invaders_enemy() {
    let mut bench = bench();
    put_infantry(&mut bench, FRENCH, 1, "Pilsen");
    days(&mut bench, 1);
    send(&mut bench, "Blue", "Tabor");
    let pilsen = bench.town("Pilsen");
    assert_eq!(
        [1, 1].map(|count| days(&mut bench, count).towns[pilsen].holder),
        [Some(FRENCH), Some(ALLIES)]
    );
    put(&mut bench, FRENCH, "Rash", TroopArm::Infantry, "Bamberg");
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
    bench.assert_refused("guerrillas Baden", "a state of yours that is conquered");
    unit(&mut bench, "Karlsruhe Garrison").steps = 0;
    put(&mut bench, ALLIES, "Occupiers", TroopArm::Garrison, "Karlsruhe");
    assert_eq!(cost(days(&mut bench, 1), "guerrillas Baden"), 3);
    assert!((0..4).any(|_| days(&mut bench, 1).news().contains("at Karlsruhe")));
}

#[test]
fn guerrillas_do_not_march_into_an_army_that_bars_the_way() {
    for is_barred in [false, true] {
        let mut bench = bench();
        unit(&mut bench, "Karlsruhe Garrison").steps = 0;
        put(&mut bench, ALLIES, "Occupiers", TroopArm::Garrison, "Karlsruhe");
        days(&mut bench, 1).say("guerrillas Baden");
        let board = bench.board();
        let capital = bench.town("Karlsruhe");
        let from = bench.town_ids().find(|&town| board.ground.legs(town, capital) == 2).unwrap();
        unit(&mut bench, "Baden Guerrillas").town = from;
        for &next in board.ground.neighbours[from]
            .iter()
            .filter(|&&it| is_barred && board.ground.legs(it, capital) == 1)
        {
            put_infantry(&mut bench, ALLIES, 3, town_name(&board, next));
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
        bench.assert_refused("propose 14 days, Venetia", "Venetia is not conquered");
        bench.assert_refused("propose 21 days", "must be worth more than 0");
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

fn enemy_squadron(bench: &mut Bench, berth: SquadronLocation) {
    let ours = bench.squadrons[0].clone();
    bench.squadrons.push(Squadron {
        id: SquadronId(9),
        side: ALLIES,
        wing: WingId(3),
        rate: SquadronKind::Battle,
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
    bench.assert_refused("assemble patrol, Comacchio", "only 4");
    bench.assert_refused("assemble patrol, Venice", "cannot be assembled there");
}

#[test]
fn a_transport_waits_for_two_divisions_and_lands_them_tired_and_at_a_third_unless_barred() {
    for is_guarded in [false, true] {
        let mut bench = bench();
        put_infantry(&mut bench, FRENCH, 2, "Comacchio");
        put(&mut bench, FRENCH, "Third", TroopArm::Infantry, "Comacchio");
        bench.load(Roll::Passage, None, 1).say("assemble transport, Comacchio, fast").squadrons[0].name =
            "Boats".into();
        bench.say("embark Boats, Blue").say("embark Boats, Blue 2");
        bench.assert_refused("embark Boats, Third", "the squadron is full");
        let trieste = SquadronLocation::Port(bench.town("Trieste"));
        if is_guarded {
            enemy_squadron(&mut bench, trieste);
        }
        unit(&mut bench, "Blue 2").town = bench.town("Ferrara");
        days(bench.say("sail Boats, Trieste, land"), 2);
        assert_eq!(bench.squadrons[0].berth, SquadronLocation::Port(bench.town("Comacchio")));
        unit(&mut bench, "Blue 2").town = bench.town("Comacchio");
        // The voyage takes a day to leave port, two days in one gulf and one day in the next.
        assert_eq!([3, 1].map(|count| days(&mut bench, count).squadrons[0].berth == trieste), [false, true]);
        let landed = unit(&mut bench, "Blue").clone();
        assert_eq!(
            (landed.aboard.is_some(), landed.is_fatigued, bench.unit_strength(&bench.board(), &landed) < 334),
            (is_guarded, !is_guarded, !is_guarded)
        );
    }
}

#[test]
fn a_strait_is_shut_by_its_forts_and_nobody_fights_on_the_open_sea() {
    let mut bench = bench();
    bench.say("assemble battle, Comacchio, fast").load(Roll::Sighting, None, 1).squadrons[0].berth =
        SquadronLocation::Sea(SeaId(1));
    let venice = bench.town("Venice");
    let squadron = bench.squadrons[0].clone();
    assert_eq!(bench.next_berth(&squadron, SquadronLocation::Port(venice)), None);
    bench.towns[venice].holder = Some(FRENCH);
    assert_eq!(
        bench.next_berth(&squadron, SquadronLocation::Port(venice)),
        Some(SquadronLocation::Sea(SeaId(0)))
    );
    bench.squadrons[0].berth = SquadronLocation::Sea(SeaId(3));
    enemy_squadron(&mut bench, SquadronLocation::Sea(SeaId(3)));
    assert!(!days(&mut bench, 2).news().contains("engagement"));
}

#[test]
fn the_three_actions_at_sea_and_half_of_the_beaten_are_dispersed() {
    for (is_in_port, is_running, told) in
        [(false, false, "A meeting engagement"), (false, true, "A chase"), (true, true, "A breakout")]
    {
        for (die, left) in [(50, 1), (51, 2)] {
            let mut bench = bench();
            let berth = if is_in_port {
                SquadronLocation::Port(bench.town("Comacchio"))
            } else {
                SquadronLocation::Sea(SeaId(1))
            };
            bench.say("assemble patrol, Comacchio, fast").squadrons[0].berth = berth;
            bench.squadrons[0].course = is_running
                .then_some(SailingOrder { to: SquadronLocation::Sea(SeaId(3)), lands_troops: false });
            enemy_squadron(&mut bench, berth);
            bench
                .load(Roll::Sighting, None, 1)
                .load(Roll::Defeat, FRENCH, 1)
                .load(Roll::Defeat, ALLIES, 100)
                .load(Roll::Wreck, None, die);
            assert_eq!(days(&mut bench, 1).assert_told(&[told]).squadrons.len(), left);
            // The fight is on a Wednesday, and control of the sea lasts through Sunday.
            assert_eq!(
                [3, 1].map(|count| days(bench.load(Roll::Sighting, None, 100), count).master_of(SeaId(1))),
                [Some(ALLIES).filter(|_| !is_in_port), None]
            );
        }
    }
}
