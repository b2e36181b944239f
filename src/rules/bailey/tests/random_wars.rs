//! Property tests on random maps, forces, orders and answers.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::table::*;
use crate::map::Hex;
use crate::rules::bailey::board::{self, TerritoryKind};
use crate::rules::bailey::orders::{
    DiplomaticLetter, OrderSheet, SurrenderTerms, Transfer, TransferRecipient, WorkingCopyOfForces,
};
use crate::rules::bailey::phases;
use crate::rules::bailey::pieces::{Arm, TroopQualityClass, Troops, Unit};
use crate::rules::bailey::reckoning::marching::LandRouter;
use crate::rules::bailey::reckoning::voyage::WaterRouter;
use crate::rules::bailey::step::WeekStep;
use crate::rules::bailey::world::{self, CountryStates};

const COUNTRIES: [&str; 5] = ["Blue", "Red", "Green", "Grey", "Buff"];
const WEEKS: usize = 14;
// Bits of a war's seed.
const WITH_PEACE: u64 = 1 << 12;
const WITH_AIMS: u64 = 1 << 13;

/// A generated scenario, with the random numbers that will choose its players' orders.
#[derive(Clone, Debug)]
struct RandomWar {
    rough_ground: Vec<((u16, u16), char)>,
    /// The river: the column that it runs beside, whether it flows north, and which of its hexsides are bridged.
    river: (u16, bool, Vec<usize>),
    /// Each road, as its first hex and the direction of each step.
    roads: Vec<((u16, u16), Vec<usize>)>,
    /// The map rows of Red's and Blue's river fortresses, and then of their ports.
    sites: [u16; 4],
    /// Each army's country, hex, strength in tens of points, and equipment.
    armies: Vec<(usize, (u16, u16), u32, &'static str)>,
    /// Random numbers, used in turn to pick every order and answer.
    picks: Vec<u16>,
    seed: u64,
}

fn wars() -> impl Strategy<Value = RandomWar> {
    let hex = || (3..8_u16, 4..12_u16);
    let equipment =
        prop::sample::select(vec!["", "SupplyTrain", "SiegeGuns, Engineers", "PontoonTrain, SupplyTrain"]);
    let rough_ground = vec((hex(), prop::sample::select(vec!['w', 'h', 'H', 'F', 'M'])), 0..14);
    let armies = vec((0..4_usize, hex(), 1..150_u32, equipment), 4..14);
    let river = (3..7_u16, any::<bool>(), vec(6..24_usize, 0..8));
    let roads = vec((hex(), vec(0..6_usize, 1..8)), 0..5);
    (rough_ground, river, roads, [4..8_u16, 8..12, 9..15, 2..6], armies, vec(any::<u16>(), 997), any::<u64>())
        .prop_map(|(rough_ground, river, roads, sites, armies, picks, seed)| RandomWar {
            rough_ground,
            river,
            roads,
            sites,
            armies,
            picks,
            seed,
        })
}

impl RandomWar {
    fn table(&self) -> TestScenario {
        let number = |(column, row): (u16, u16)| format!("{column:02}{row:02}");
        let mut table =
            table().sea(2).highway().start_in("Autumn", 5).country("Green", "North", "Eastwick", "0807");
        table = table
            .country("Grey", "West", "Weston", "0209")
            .neutral("Buff", "Quietude", "0102")
            .seat("Grey", [ComputerLevel::Book, ComputerLevel::General][(self.seed >> 8) as usize % 2]);
        let (column, runs_north, bridges) = &self.river;
        let mut course = meridian(*column);
        if *runs_north {
            course.reverse();
        }
        table = bridges.iter().fold(table.course(&course), |table, &at| table.bridge(&course[at]));
        for (start, turns) in &self.roads {
            let walk = turns
                .iter()
                .scan(Hex::from(*start), |hex, &turn| Some(std::mem::replace(hex, hex.neighbours()[turn])));
            let is_land = |hex: &Hex| (1..=8).contains(&hex.column) && (1..=16).contains(&hex.row);
            let road: Vec<_> = walk.take_while(is_land).map(|hex| number(hex.into())).collect();
            table = table.road(&road.iter().map(String::as_str).collect::<Vec<_>>());
        }
        let sites =
            [(*column, self.sites[0]), (*column, self.sites[1]), (8, self.sites[2]), (8, self.sites[3])];
        for (at, (site, name)) in
            sites.into_iter().zip(["Upfort", "Downfort", "Harbour", "Haven"]).enumerate()
        {
            let country = COUNTRIES[1 - at % 2];
            let hex = number(site);
            table = table.fortress(name, country, &hex, 3 - at as u8 % 2).garrison(country, &hex, 60).army(
                &format!("{country} {name} Corps"),
                &hex,
                300,
            );
            table = if at < 2 {
                table.force(&format!("{country} Flotilla"), &hex, "")
            } else {
                table.fleet(&format!("{country} Fleet"), &hex, site.1 + 3)
            };
        }
        table = table.garrison("Red", "0514", 200).garrison("Blue", "0503", 200);
        let switch = |bit: u64| self.seed & bit != 0;
        table = table.house_rules(&format!(
            "\"switches\": (head_on_contact: {}, contact_as_printed: {}, open_board: {}, real_dice: {}, printed_battle: {}, sea_weather: {}, careers: {}, battle_plans: {}, common_events: {}, peace: {})",
            switch(1),
            switch(2) && switch(4),
            switch(8),
            switch(16),
            switch(32),
            switch(64),
            switch(1 << 9),
            switch(1 << 10),
            switch(1 << 11),
            switch(WITH_PEACE),
        ));
        if switch(WITH_AIMS) {
            table = with_aims_and_events(table);
        }
        for &(hex, letter) in self
            .rough_ground
            .iter()
            .filter(|(hex, _)| !sites.contains(hex) && self.armies.iter().all(|army| army.1 != *hex))
        {
            table = table.terrain(&number(hex), letter);
        }
        for (index, &(country, hex, tens, equipment)) in self.armies.iter().enumerate() {
            table = table.army_with(
                &format!("{} {index}", COUNTRIES[country]),
                &number(hex),
                tens * 10,
                equipment,
            );
        }
        table
    }

    /// Plays the war with random orders, calling `at_each_pause` whenever a save could be made.
    fn play(&self, table: &TestScenario, mut at_each_pause: impl FnMut(&mut TestCampaign)) -> TestCampaign {
        let mut trial = table.start_with_seed(self.seed).unwrap();
        let mut picks = self.picks.iter().map(|&pick| usize::from(pick)).cycle();
        let mut pick = |choices: usize| picks.next().unwrap() % choices;
        for _ in 0..WEEKS {
            for country in &COUNTRIES[..3] {
                let sheet = random_sheet(&trial.view(country), trial.country(country), &mut pick);
                trial.game.hand_in(trial.country(country), sheet).unwrap();
            }
            for pause in 0.. {
                assert!(pause < 200, "the week does not end");
                let progress = trial.play();
                at_each_pause(&mut trial);
                match progress {
                    WhyPlayStopped::Over => return trial,
                    WhyPlayStopped::TurnPlayed => break,
                    WhyPlayStopped::Waiting => {}
                }
                for country in COUNTRIES {
                    while let options @ [_, ..] = &trial.options(country)[..] {
                        trial.decide(country, &options[pick(options.len())]);
                    }
                }
            }
        }
        trial
    }
}

/// Adds aims of several kinds, and an event with each kind of effect, which may come in any week.
fn with_aims_and_events(table: TestScenario) -> TestScenario {
    let aims = [
        aim("Blue", 2, "Take(\"Upfort\")"),
        aim("Red", 3, "Take(\"Downfort\"), secret: true"),
        aim("Grey", 4, "Bring(points: 50, to: \"0507\")"),
        aim("Red", 5, "WinBattle(against: 200, grade: Minor)"),
    ];
    let effects = [
        "Arrive(pieces: \"6 foot, siege guns\", at: \"Downfort\", name: \"Blue Relief\")",
        "Arrive(pieces: \"2 horse\", at: \"Upfort\")",
        "Leave(300)",
        "Joins(\"Buff\")",
        "Quits(\"Green\")",
        "Subsidy(-500)",
        "Sickness(60)",
        "Rest",
        "Flood(weeks: 2)",
        "General((name: \"Lacy\", rating: 2))",
        "Recall(\"Lacy\")",
        "Score(-9)",
    ];
    let event = |(number, effect)| {
        let choices = format!("[(name: \"Yes\", effects: [{effect}]), (name: \"No\")]");
        event(&format!("News {number}"), &format!("when: (chance: 15), choices: {choices}"))
    };
    let events: Vec<_> = effects.into_iter().enumerate().map(event).collect();
    table.with("last_week: (year: 1757, season: Winter, week: 5)").aims(&aims).events(&events)
}

fn random_sheet(view: &View, country: CountryId, pick: &mut impl FnMut(usize) -> usize) -> OrderSheet {
    let mut working_copy = view.working_copy(country);
    let mut sheet = OrderSheet::default();
    for force in working_copy.forces.clone() {
        let other = working_copy.forces[pick(working_copy.forces.len())].id();
        let to = [
            TransferRecipient::Garrison,
            TransferRecipient::Force(other),
            TransferRecipient::New(working_copy.free_name("Corps")),
        ][pick(3)]
        .clone();
        let mut transfer = Transfer::everything(&force, to);
        transfer.units.truncate(pick(12));
        transfer.ships = transfer.ships.min(pick(9) as u16);
        if pick(4) == 0 && working_copy.transfer(&transfer).is_ok() {
            sheet.transfers.push(transfer);
        }
    }
    for force in working_copy.forces.clone() {
        let places = &view.board.map.fortresses;
        let anywhere = Hex::new(3 + pick(8) as u16, 4 + pick(8) as u16);
        let goal =
            [places[pick(places.len())].hex, Hex::new(5, 7), Hex::new(9, 8), force.hex(), anywhere, anywhere]
                [pick(6)];
        let mut order =
            [Order::March, Order::March, Order::Besiege, Order::ALL[pick(Order::ALL.len())]][pick(4)];
        for by_water in [Order::Barge, Order::Sail] {
            if working_copy.vessels_at_hand(&force, by_water).next().is_some() && pick(3) > 0 {
                order = by_water;
            }
        }
        let route = if order.is_by_water() || force.craft.is_vessel() {
            vec![goal]
        } else {
            LandRouter::new(&view.board, &view.war, &force).leg(force.hex(), goal).unwrap_or_default()
        };
        let orders = ForceOrders {
            route,
            order,
            terms: SurrenderTerms::ALL[pick(2)],
            bridge: view.board.map.neighbours(goal).find(|(_, crossing)| crossing.bridge).map(|(far, _)| far),
            on_contact: [
                OnContact::Ask,
                OnContact::Ask,
                OnContact::Fight,
                OnContact::Withdraw,
                OnContact::Pass,
            ][pick(5)],
            appoint: view.war.spare_generals(country).nth(pick(20)).map(|general| general.name.clone()),
            ..ForceOrders::default()
        };
        if working_copy.order(force.id(), orders.clone()).is_ok() {
            sheet.set(force.id(), orders);
        }
    }
    let to = CountryId(pick(COUNTRIES.len()) as u8);
    let (ours, theirs) = view.prisoners_with(country, to);
    let letter = [
        DiplomaticLetter::Exchange { with: to, give: theirs.half(), take: ours },
        DiplomaticLetter::Alliance(to),
        DiplomaticLetter::Notice,
        DiplomaticLetter::Peace,
    ]
    .get(pick(12))
    .cloned();
    sheet.letters.extend(letter.filter(|letter| view.check_letter(country, letter).is_ok()));
    sheet
}

/// Asserts that every force is somewhere legal, and that no move since `bookmark` overspent its MP.
pub fn assert_the_position_is_legal(game: &Game, bookmark: usize) {
    let mut view = game.view(Viewer::Umpire);
    // Count every bridge as whole, because one may have been broken after a force crossed it.
    view.war.broken_bridges.clear();
    for force in &view.forces {
        let can_enter = |from| {
            LandRouter { board: &view.board, war: &view.war, country: CountryId(0), has_pontoons: true }
                .step(from, force.hex())
                .is_ok()
        };
        let pilot = WaterRouter { board: &view.board, war: &view.war, country: force.country() };
        let has_footing = match (force.craft.berth(), force.post.aboard) {
            (Some(side), _) => view.board.map.is_river(side) && side.touches(force.hex()),
            (_, Some(fleet)) => {
                view.force(fleet).is_some_and(|fleet| fleet.hex() == force.hex() && fleet.craft.is_fleet())
            }
            _ if force.craft.is_fleet() => pilot.is_navigable(force.hex()),
            _ => force.hex().neighbours().into_iter().any(can_enter),
        };
        assert!(has_footing, "{force:?} stands where it could not go");
        assert!(
            !force.is_empty() && force.march.mp >= Mp::ZERO && force.march.mp <= force.march.allowance.mp(),
            "{force:?}"
        );
        let has_walls = view.war.friendly_fortress(&view.board, force.hex(), force.country()).is_some();
        assert!(has_walls || !force.post.inside_walls, "{force:?} is inside walls that are not its own");
    }
    let serving = view.forces.iter().flat_map(|force| &force.banner.commanders);
    let generals: Vec<_> = serving.chain(view.war.absent_generals.iter().map(|it| &it.general)).collect();
    assert!(generals.iter().all(|general| general.check().is_ok()), "{generals:?}");
    assert_eq!(view.war.ending.is_some(), view.step == WeekStep::Over);
    assert!(view.board.last_week.is_none_or(|last| view.date <= last), "the war has outlasted its last week");
    for event in all_events(game).skip(bookmark) {
        assert!(!matches!(event, Event::OrdersRefused { .. }), "{event:?}");
        if let Event::Sailed { course, allowance, mp_left, .. } = event {
            assert!(Mp(course.len() as i64) + *mp_left <= allowance.mp(), "{event:?} overspends");
        }
        if let Event::Marched { from, path, allowance, .. } = event {
            let stages =
                LandRouter { board: &view.board, war: &view.war, country: CountryId(0), has_pontoons: true }
                    .timetable(*from, path, allowance.mp());
            assert!(
                stages.len() == path.len() && stages.iter().all(|stage| stage.week == 1),
                "{event:?} overspends"
            );
        }
    }
}

/// Alters the facts about the enemies of `viewer` that `viewer` should have no way of knowing.
pub fn change_the_secrets(game: &mut Game, viewer: CountryId) {
    let view = game.view(Viewer::of(viewer));
    let world = &mut game.world;
    let is_watched = |hex: Hex| {
        view.board.tables.switches.open_board
            || view.war.territory(&view.board, hex, viewer) != TerritoryKind::Enemy
            || view.forces.iter().any(|force| force.hex().distance(hex) <= 2)
    };
    let hiding_place = view.board.map.hexes().find(|&hex| hex.column == 1 && !is_watched(hex));
    for country in view.board.country_ids().filter(|&country| !view.war.are_allied(country, viewer)) {
        let change = |working_copy: &mut WorkingCopyOfForces| {
            for force in &mut working_copy.forces {
                force.banner.name = format!("Secret {}", force.name()).into();
                // Only unwatched forces change in strength, because nearby cavalry would estimate the new figure.
                let times = if is_watched(force.hex()) { 1 } else { 2 };
                for unit in &mut force.troops.0 {
                    unit.class = TroopQualityClass::Guard;
                    unit.marks = 50;
                    unit.points = unit.points * times;
                }

                force.orders = ForceOrders::default();
                force.condition.supply = SupplyState::Out;
            }
            if let Some(hex) = hiding_place {
                let troops = Troops(vec![Unit::new(
                    "Hidden".into(),
                    Arm::Foot,
                    TroopQualityClass::Line,
                    points(900.0),
                )]);
                working_copy.put(Force { troops, ..working_copy.raise("Hidden Army", hex, false) });
            }
            Ok::<_, ()>(())
        };
        world::rearrange_forces(world, country, change).unwrap();
        let staff = &mut world.resource_mut::<CountryStates>().into_inner()[country];
        staff.ledger.dead = points(1.0);
        staff.overtures = vec![viewer];
    }
    let war = world.resource_mut::<board::War>().into_inner();
    war.scoring.aims.retain(|aim| !aim.is_secret || view.war.are_allied(aim.country, viewer));
    let foreign = war.fortresses.iter_mut().filter(|it| !view.war.are_allied(it.holder, viewer));
    for fortress in foreign {
        fortress.stores = points(1.0);
    }
}

fn all_that_is_known(game: &Game, country: CountryId, bookmark: usize) -> String {
    let viewer = Viewer::of(country);
    let View { war, forces, sightings, ledgers, decisions, captives, overtures, .. } = game.view(viewer);
    let recent = game.dispatches(viewer, bookmark.saturating_sub(100));
    format!(
        "{war:?}{forces:?}{sightings:?}{ledgers:?}{decisions:?}{captives:?}{overtures:?}{recent:?}{:?}{}",
        game.position(viewer),
        game.sheet(country)
    )
}

fn assert_secrets_do_not_show(game: &Game, country: CountryId) {
    if game.view(Viewer::Umpire).war.ending.is_some() {
        return;
    }
    let mut same = reloaded(game);
    let mut other = reloaded(game);
    change_the_secrets(&mut other, country);
    // Sightings are refreshed in both games, so that any change that is visible will show as a difference.
    phases::look_round(&mut same.world);
    phases::look_round(&mut other.world);
    assert!(same.briefing(country) == other.briefing(country), "the briefing differs");
    let [changed, known] = [other, same].map(|it| all_that_is_known(&it, country, game.bookmark()));
    let first_difference = changed.split('}').zip(known.split('}')).find(|(a, b)| a != b);
    assert_eq!((first_difference, changed.len()), (None, known.len()));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1757), failure_persistence: None, max_shrink_iters: 50, ..ProptestConfig::default() })]

    #[test]
    fn every_week_ends_in_a_legal_position_with_every_point_accounted_for(war in wars()) {
        war.play(&war.table(), |trial| assert_the_position_is_legal(&trial.game, trial.bookmark));
    }

    #[test]
    fn the_order_of_listing_changes_nothing(war in wars()) {
        // The country that is listed first speaks for its alliance in a peace, and comes first in the score.
        let war = RandomWar { seed: war.seed & !(WITH_PEACE | WITH_AIMS), ..war };
        let [listed, reversed] = [war.table(), war.table().listed_in_reverse()].map(|table| war.play(&table, |_| {}).game);
        prop_assert!(all_events(&listed).eq(all_events(&reversed)));
    }

    #[test]
    fn what_a_country_cannot_know_never_changes_its_view(war in wars()) {
        let mut pauses = 0..;
        war.play(&war.table(), |trial| {
            if pauses.next().unwrap() % 4 == war.seed % 4 {
                assert_secrets_do_not_show(&trial.game, trial.country("Blue"));
            }
        });
    }

    #[test]
    fn a_save_at_any_pause_plays_on_identically(war in wars()) {
        let straight = war.play(&war.table(), |_| {});
        let interrupted = war.play(&war.table(), |trial| trial.game = reloaded(&trial.game));
        prop_assert!(straight.game.to_save() == interrupted.game.to_save());
    }
}
