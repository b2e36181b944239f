//! Tests of politics and navies.

use super::*;
use crate::files::SourceFile;
use crate::rules::contest::Victory;
use crate::rules::couriers::ALLIES;
use crate::rules::couriers::ids::{SeaId, SquadronId, WingId};
use crate::rules::couriers::navy::{NavalSquadron, SailingOrder, SquadronKind, SquadronLocation};
use crate::rules::couriers::orders::GarrisonDroppingOrder;

fn conquer(contest: &mut TestWar, capital: &str) {
    let town = contest.town(capital);
    let refuge = contest.town("Prague");
    contest.units.retain(|unit| unit.town != town || unit.staff.is_some());
    for unit in contest.units.iter_mut().filter(|unit| unit.town == town) {
        unit.town = refuge;
    }
    for it in contest.wings.iter_mut().flat_map(|wing| &mut wing.depots).filter(|it| it.town == town) {
        it.town = refuge;
    }
    put(contest, FRENCH, capital, TroopArm::Infantry, capital).mandate.order.garrisons =
        GarrisonDroppingOrder::There;
    days(contest, 1);
}

#[test]
fn a_garrison_conquers_for_1_or_5_political_points_and_a_power_loses_50_points() {
    let mut contest = contest();
    let salzburg = contest.towns[contest.town("Salzburg")].state;
    let pools = |contest: &TestWar| [0, 2].map(|wing| contest.wings[wing].free);
    put(&mut contest, ALLIES, "Salzburgers", TroopArm::Infantry, "Radstadt").nation = Some(salzburg);
    contest.say("lines mine");
    let before = pools(days(&mut contest, 1));
    conquer(&mut contest, "Salzburg");
    assert_eq!(
        (
            unit(&mut contest, "Salzburg").steps,
            contest.wings[0].political_points,
            contest.leverage(WingId(1))
        ),
        (4, 1, 1)
    );
    // France also pays 6 points for its new division, and the Allies get back 6 for the one they lose.
    assert_eq!(
        pools(
            contest
                .assert_told(&["conquered by France, with a garrison in Salzburg", "Salzburgers is no more"])
        ),
        [before[0] + 10 - 6, before[1] - 5 + 6]
    );
    let before = pools(&contest)[1];
    conquer(&mut contest, "Vienna");
    assert_eq!(
        (contest.wings[0].political_points, contest.leverage(WingId(1)), pools(&contest)[1]),
        (6, 3, before - 50)
    );
    unit(&mut contest, "Vienna Garrison").steps = 0;
    assert_eq!(days(&mut contest, 1).assert_told(&["Austria is liberated"]).wings[0].political_points, 1);
}

#[test]
fn a_depot_taken_is_10_points_and_a_political_point_each_way() {
    let mut contest = contest();
    put_infantry(&mut contest, FRENCH, 1, "Udine");
    days(&mut contest, 1);
    assert_eq!(
        [0, 3].map(|wing| (contest.wings[wing].pool, contest.wings[wing].political_points)),
        [(250, 1), (130, -1)]
    );
}

#[test]
fn a_town_is_kept_only_beside_troops_and_a_neutral_joins_its_invaders_enemy() {
    let mut contest = contest();
    put_infantry(&mut contest, FRENCH, 1, "Pilsen");
    days(&mut contest, 1);
    send(&mut contest, "Blue", "Tabor");
    let pilsen = contest.town("Pilsen");
    assert_eq!(
        [1, 1].map(|count| days(&mut contest, count).towns[pilsen].holder),
        [Some(FRENCH), Some(ALLIES)]
    );
    put(&mut contest, FRENCH, "Rash", TroopArm::Infantry, "Bamberg");
    send(&mut contest, "Rash", "Nuremberg");
    assert_eq!(
        unit(
            days(&mut contest, 1).assert_told(&["Ansbach is invaded, and joins The Coalition"]),
            "Ansbach Garrison"
        )
        .side,
        ALLIES
    );
}

#[test]
fn guerrillas_rise_in_a_conquered_state_at_half_price_and_make_for_its_capital() {
    let mut contest = contest();
    contest.assert_refused("guerrillas Baden", "a state that the enemy controls");
    unit(&mut contest, "Karlsruhe Garrison").steps = 0;
    put(&mut contest, ALLIES, "Occupiers", TroopArm::Garrison, "Karlsruhe");
    assert_eq!(cost(days(&mut contest, 1), "guerrillas Baden"), 3);
    assert!((0..4).any(|_| days(&mut contest, 1).news().contains("at Karlsruhe")));
}

#[test]
fn guerrillas_do_not_march_into_an_army_that_bars_the_way() {
    for is_barred in [false, true] {
        let mut contest = contest();
        unit(&mut contest, "Karlsruhe Garrison").steps = 0;
        put(&mut contest, ALLIES, "Occupiers", TroopArm::Garrison, "Karlsruhe");
        days(&mut contest, 1).say("guerrillas Baden");
        let board = contest.board();
        let capital = contest.town("Karlsruhe");
        let from = contest.town_ids().find(|&town| board.ground.legs(town, capital) == 2).unwrap();
        unit(&mut contest, "Baden Guerrillas").town = from;
        for &next in board.ground.neighbours[from]
            .iter()
            .filter(|&&it| is_barred && board.ground.legs(it, capital) == 1)
        {
            put_infantry(&mut contest, ALLIES, 3, town_name(&board, next));
        }
        let band = unit(days(&mut contest, 1), "Baden Guerrillas").town;
        assert_eq!(board.ground.legs(band, capital) == 1, !is_barred);
        assert!(!contest.news().contains("is upon us"));
    }
}

#[test]
fn a_treaty_needs_its_points_and_ends_the_war_by_deadline_consent_or_day_120() {
    let proposed = || {
        let mut contest = contest();
        assert!(contest.try_to("propose 14 days").unwrap_err().contains("you have 0"));
        conquer(&mut contest, "Salzburg");
        conquer(&mut contest, "Vienna");
        contest.assert_refused("propose 14 days, Venetia", "Venetia is not conquered");
        contest.assert_refused("propose 21 days", "must be worth more than 0");
        assert!(
            contest
                .say("propose 14 days, Salzburg, peace 12")
                .try_to("propose 7 days, marriage")
                .unwrap_err()
                .contains("your own")
        );
        contest
    };
    let mut contest = proposed();
    assert_eq!(
        (days(&mut contest, 30).next(), contest.day),
        (NextRulesStep::Over(Victory { side: FRENCH, on_points: false }), 16)
    );
    let mut contest = proposed();
    contest.say("subordinate Ney").assert_refused("accept", "has your vote already");
    for wing in 1..=3 {
        assert!(!matches!(contest.hand_to(wing).say("accept").next(), NextRulesStep::Over(_)));
    }
    contest.assert_told(&["The Archduke's Army votes for the treaty. Yet to vote: The Russian Army."]);
    contest
        .hand_to(4)
        .say("accept")
        .assert_told(&["by consent: Salzburg to be an ally of France and 12 months of peace"]);
    let mut contest = proposed();
    contest.wings[0].political_points = 3;
    assert!(days(&mut contest, 1).treaty.is_none());
    contest.day = 119;
    assert_eq!(
        (days(&mut contest, 30).next(), contest.day),
        (NextRulesStep::Over(Victory { side: FRENCH, on_points: true }), 120)
    );
}

fn enemy_squadron(contest: &mut TestWar, berth: SquadronLocation) {
    let ours = contest.squadrons[0].clone();
    contest.squadrons.push(NavalSquadron {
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
    let mut contest = contest();
    contest
        .load(RollPurpose::Assembly, None, 1)
        .say("assemble patrol, Comacchio")
        .load(RollPurpose::Assembly, None, 9)
        .say("assemble patrol, Comacchio");
    contest.say("assemble patrol, Comacchio, fast").say("assemble patrol, Comacchio, fast");
    assert_eq!(contest.squadrons.iter().map(|it| it.ready).collect::<Vec<_>>(), [5, 9, 0, 0]);
    contest.assert_refused("assemble patrol, Comacchio", "only 4");
    contest.assert_refused("assemble patrol, Venice", "cannot be assembled there");
}

#[test]
fn a_transport_waits_for_two_divisions_and_lands_them_tired_and_at_a_third_unless_barred() {
    for is_guarded in [false, true] {
        let mut contest = contest();
        put_infantry(&mut contest, FRENCH, 2, "Comacchio");
        put(&mut contest, FRENCH, "Third", TroopArm::Infantry, "Comacchio");
        contest.load(RollPurpose::Passage, None, 1).say("assemble transport, Comacchio, fast").squadrons[0]
            .name = "Boats".into();
        contest.say("embark Boats, Blue").say("embark Boats, Blue 2");
        contest.assert_refused("embark Boats, Third", "the squadron is full");
        let trieste = SquadronLocation::Port(contest.town("Trieste"));
        if is_guarded {
            enemy_squadron(&mut contest, trieste);
        }
        unit(&mut contest, "Blue 2").town = contest.town("Ferrara");
        days(contest.say("sail Boats, Trieste, land"), 2);
        assert_eq!(contest.squadrons[0].berth, SquadronLocation::Port(contest.town("Comacchio")));
        unit(&mut contest, "Blue 2").town = contest.town("Comacchio");
        // The voyage takes a day to leave port, two days in one gulf and one day in the next.
        assert_eq!(
            [3, 1].map(|count| days(&mut contest, count).squadrons[0].berth == trieste),
            [false, true]
        );
        let landed = unit(&mut contest, "Blue").clone();
        assert_eq!(
            (
                landed.aboard.is_some(),
                landed.is_fatigued,
                contest.unit_strength(&contest.board(), &landed) < 334
            ),
            (is_guarded, !is_guarded, !is_guarded)
        );
    }
}

#[test]
fn a_strait_is_shut_by_its_forts_and_nobody_fights_on_the_open_sea() {
    let mut contest = contest();
    contest.say("assemble battle, Comacchio, fast").load(RollPurpose::Sighting, None, 1).squadrons[0].berth =
        SquadronLocation::Sea(SeaId(1));
    let venice = contest.town("Venice");
    let squadron = contest.squadrons[0].clone();
    assert_eq!(contest.next_berth(&squadron, SquadronLocation::Port(venice)), None);
    contest.towns[venice].holder = Some(FRENCH);
    assert_eq!(
        contest.next_berth(&squadron, SquadronLocation::Port(venice)),
        Some(SquadronLocation::Sea(SeaId(0)))
    );
    contest.squadrons[0].berth = SquadronLocation::Sea(SeaId(3));
    enemy_squadron(&mut contest, SquadronLocation::Sea(SeaId(3)));
    assert!(!days(&mut contest, 2).news().contains("engagement"));
}

#[test]
fn the_three_actions_at_sea_and_half_of_the_beaten_are_dispersed() {
    for (is_in_port, is_running, told) in
        [(false, false, "A meeting engagement"), (false, true, "A chase"), (true, true, "A breakout")]
    {
        for (die, left) in [(50, 1), (51, 2)] {
            let mut contest = contest();
            let berth = if is_in_port {
                SquadronLocation::Port(contest.town("Comacchio"))
            } else {
                SquadronLocation::Sea(SeaId(1))
            };
            contest.say("assemble patrol, Comacchio, fast").squadrons[0].berth = berth;
            contest.squadrons[0].course = is_running
                .then_some(SailingOrder { to: SquadronLocation::Sea(SeaId(3)), lands_troops: false });
            enemy_squadron(&mut contest, berth);
            contest
                .load(RollPurpose::Sighting, None, 1)
                .load(RollPurpose::Defeat, FRENCH, 1)
                .load(RollPurpose::Defeat, ALLIES, 100)
                .load(RollPurpose::Wreck, None, die);
            assert_eq!(days(&mut contest, 1).assert_told(&[told]).squadrons.len(), left);
            // The fight is on a Wednesday, and control of the sea lasts through Sunday.
            assert_eq!(
                [3, 1]
                    .map(|count| days(contest.load(RollPurpose::Sighting, None, 100), count)
                        .master_of(SeaId(1))),
                [Some(ALLIES).filter(|_| !is_in_port), None]
            );
        }
    }
}

#[test]
fn a_capitals_fall_costs_50_points_only_to_the_wings_of_its_nation() {
    let mut contest = contest();
    contest.wings.iter_mut().for_each(|wing| wing.keeps_lines = false);
    let free = |contest: &TestWar| [2, 3, 4].map(|wing| contest.wings[wing].free);
    let before = free(&contest);
    conquer(&mut contest, "Vienna");
    assert_eq!(free(&contest), [before[0] - 50, before[1] - 50, before[2]]);
}

#[test]
fn a_nation_can_have_its_own_strength() {
    let file = ScenarioText::find("danube-1805").unwrap();
    let text = file.source.text.replace(r#"nation: "Russia""#, r#"nation: "Russia", strength: 120"#);
    let file = ScenarioText::with_its_map(SourceFile::new("mine", text), file.map("danube").unwrap().text);
    let mut contest = TestWar::seeded(&file, 1);
    let (board, town) = (contest.board(), contest.town("Linz"));
    let strengths = [2, 4].map(|wing| {
        let unit =
            contest.enlist(WingId(wing), "Foot", TroopArm::Infantry, TroopQuality::Regular, town).clone();
        contest.unit_strength(&board, &unit)
    });
    assert_eq!(strengths, [1_000, 1_200]);
}

#[test]
fn guerrillas_of_any_arm_rise_in_certain_states_that_are_yet_to_be_conquered() {
    let mut contest = contest();
    contest.assert_refused("guerrillas Bohemia", "Bohemia will not rise for you");
    assert_eq!(
        ["guerrillas The Tyrol", "guerrillas The Tyrol, cavalry"].map(|it| cost(&mut contest, it)),
        [3, 6]
    );
    let band = unit(&mut contest, "The Tyrol Guerrillas 2").clone();
    assert_eq!((band.arm, &*contest.state_of(band.town).name), (TroopArm::Cavalry, "The Tyrol"));
    contest.assert_refused("disband The Tyrol Guerrillas", "guerrillas cannot be disbanded");
    contest.hand_to(2).assert_refused("guerrillas The Tyrol", "a state that the enemy controls");
}

#[test]
fn governing_an_ally_garrisons_its_empty_fortresses_and_capital() {
    let mut contest = contest();
    contest
        .units
        .retain(|unit| !["Munich Garrison", "Ulm Garrison", "Passau Garrison"].contains(&&*unit.name));
    put_infantry(&mut contest, ALLIES, 1, "Passau");
    contest.say("govern Bavaria").assert_told(&["It garrisons Ulm and Munich."]);
    let garrisons =
        ["Munich", "Ulm", "Passau"].map(|it| contest.garrison_at(contest.town(it)).map(|it| it.quality));
    assert_eq!(garrisons, [Some(TroopQuality::Regular), Some(TroopQuality::Regular), None]);
}
