//! What must hold whatever the ground, the forces, the orders and the answers.

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use super::{
    super::{
        orders::{OrderSheet, Recipient, Terms, Transfer},
        reckoning::marching::Marcher,
    },
    table::*,
};
use crate::map::Hex;

const COUNTRIES: [&str; 4] = ["Blue", "Red", "Green", "Grey"];
const WEEKS: usize = 14;

#[derive(Clone, Debug)]
struct War {
    rough_ground: Vec<((u16, u16), char)>,
    /// Country, hex, points and equipment.
    armies: Vec<(usize, (u16, u16), u32, &'static str)>,
    /// The source of every order and answer.
    whims: Vec<u16>,
    seed: u64,
}

fn wars() -> impl Strategy<Value = War> {
    let hex = || (3..8_u16, 4..12_u16);
    let equipment =
        prop::sample::select(vec!["", "SupplyTrain", "SiegeGuns, Engineers", "PontoonTrain, SupplyTrain"]);
    let rough_ground = vec((hex(), prop::sample::select(vec!['w', 'h', 'H', 'F', 'M'])), 0..14);
    let armies = vec((0..4_usize, hex(), 1..150_u32, equipment), 4..14);
    (rough_ground, armies, vec(any::<u16>(), 300), any::<u64>())
        .prop_map(|(rough_ground, armies, whims, seed)| War { rough_ground, armies, whims, seed })
}

impl War {
    fn table(&self) -> Table {
        let number = |(column, row): (u16, u16)| format!("{column:02}{row:02}");
        let mut table = table()
            .highway()
            .country("Green", "North", "Eastwick", "0806")
            .country("Grey", "West", "Weston", "0209");
        table = table
            .fortress("Upfort", "Red", B, 3)
            .fortress("Downfort", "Blue", F, 2)
            .bridge("0507/0508")
            .river("0407/0508");
        table = table
            .garrison("Red", B, 60)
            .garrison("Blue", F, 120)
            .garrison("Red", "0514", 200)
            .seat("Grey", Level::Book);
        let switch = |bit: u64| self.seed & bit != 0;
        table = table.house_rules(&format!(
            "\"switches\": (head_on_contact: {}, contact_as_printed: {}, open_board: {})",
            switch(1),
            switch(2) && switch(4),
            switch(8)
        ));
        for &(hex, letter) in
            self.rough_ground.iter().filter(|(hex, _)| self.armies.iter().all(|army| army.1 != *hex))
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

    /// Plays it out, calling `at_each_pause` whenever a save could be made.
    fn play(&self, table: &Table, mut at_each_pause: impl FnMut(&mut Trial)) -> Trial {
        let mut trial = table.start_with_seed(self.seed).unwrap();
        let mut whims = self.whims.iter().map(|&whim| usize::from(whim)).cycle();
        let mut whim = |choices: usize| whims.next().unwrap() % choices;
        for _ in 0..WEEKS {
            for country in &COUNTRIES[..3] {
                let sheet = random_sheet(&trial.view(country), trial.country(country), &mut whim);
                trial.game.hand_in(trial.country(country), sheet).unwrap();
            }
            for pause in 0.. {
                assert!(pause < 200, "the week does not end");
                let progress = trial.play();
                at_each_pause(&mut trial);
                match progress {
                    Progress::Over => return trial,
                    Progress::TurnPlayed => break,
                    Progress::Waiting => {}
                }
                for country in COUNTRIES {
                    while let options @ [_, ..] = &trial.options(country)[..] {
                        trial.decide(country, options[whim(options.len())]);
                    }
                }
            }
        }
        trial
    }
}

fn random_sheet(view: &View, country: CountryId, whim: &mut impl FnMut(usize) -> usize) -> OrderSheet {
    let (mut muster, mut sheet) = (view.muster(country), OrderSheet::default());
    for force in muster.forces.clone() {
        let other = muster.forces[whim(muster.forces.len())].id();
        let to = [Recipient::Garrison, Recipient::Force(other), Recipient::New(muster.free_name("Corps"))]
            [whim(3)]
        .clone();
        let mut transfer = Transfer::everything(&force, to);
        transfer.units.truncate(whim(12));
        if whim(4) == 0 && muster.transfer(&transfer).is_ok() {
            sheet.transfers.push(transfer);
        }
    }
    for force in muster.forces.clone() {
        let goal = [
            Hex::new(5, 6),
            Hex::new(5, 10),
            Hex::new(5, 7),
            force.hex(),
            Hex::new(3 + whim(5) as u16, 4 + whim(8) as u16),
        ][whim(5)];
        let orders = Orders {
            route: Marcher::new(&view.board, &view.war, &force).leg(force.hex(), goal).unwrap_or_default(),
            order: [Order::March, Order::March, Order::Besiege, Order::ALL[whim(Order::ALL.len())]][whim(4)],
            terms: Terms::ALL[whim(2)],
            bridge: view.board.map.neighbours(goal).find(|(_, crossing)| crossing.bridge).map(|(far, _)| far),
            on_contact: [
                OnContact::Ask,
                OnContact::Ask,
                OnContact::Fight,
                OnContact::Withdraw,
                OnContact::Pass,
            ][whim(5)],
            ..Orders::default()
        };
        if muster.order(force.id(), orders.clone()).is_ok() {
            sheet.set(force.id(), orders);
        }
    }
    sheet
}

fn assert_the_position_is_legal(trial: &mut Trial) {
    let mut view = trial.game.view(Viewer::Umpire);
    // A bridge may have been broken since it was crossed.
    view.war.broken_bridges.clear();
    for force in &view.forces {
        let can_enter = |from| {
            Marcher { board: &view.board, war: &view.war, has_pontoons: true }.step(from, force.hex()).is_ok()
        };
        assert!(
            force.hex().neighbours().into_iter().any(can_enter),
            "{force:?} stands where it could not go"
        );
        assert!(
            !force.is_empty() && force.march.mp >= Mp::ZERO && force.march.mp <= force.march.allowance.mp(),
            "{force:?}"
        );
        let has_walls = view.war.friendly_fortress(&view.board, force.hex(), force.country()).is_some();
        assert!(has_walls || !force.post.inside_walls, "{force:?} is inside walls that are not its own");
    }
    for event in trial.events() {
        assert!(!matches!(event, Event::OrdersRefused { .. }), "{event:?}");
        if let Event::Marched { from, path, allowance, .. } = event {
            let stages = Marcher { board: &view.board, war: &view.war, has_pontoons: true }.timetable(
                *from,
                path,
                allowance.mp(),
            );
            assert!(
                stages.len() == path.len() && stages.iter().all(|stage| stage.week == 1),
                "{event:?} overspends"
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1757), failure_persistence: None, max_shrink_iters: 50, ..ProptestConfig::default() })]

    #[test]
    fn every_week_ends_in_a_legal_position_with_every_point_accounted_for(war in wars()) {
        war.play(&war.table(), assert_the_position_is_legal);
    }

    #[test]
    fn the_order_of_listing_changes_nothing(war in wars()) {
        let [listed, reversed] = [war.table(), war.table().listed_in_reverse()].map(|table| war.play(&table, |_| {}).game);
        prop_assert!(all_events(&listed).eq(all_events(&reversed)));
    }

    #[test]
    fn a_save_at_any_pause_plays_on_identically(war in wars()) {
        let straight = war.play(&war.table(), |_| {});
        let interrupted = war.play(&war.table(), |trial| trial.game = reloaded(&trial.game));
        prop_assert!(straight.game.to_save() == interrupted.game.to_save());
    }
}
