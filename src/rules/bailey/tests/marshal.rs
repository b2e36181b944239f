//! Tests of the `marshal` level of computer opponent.

use super::random_wars::{assert_the_position_is_legal, change_the_secrets};
use super::table::*;
use crate::campaign::{Dice, UmpireRunOptions};
use crate::rules::bailey::phases;
use crate::rules::bailey::step::WeekStep;
use crate::rules::bailey::world::{CountryStates, TurnCursor};

fn deliberations(game: &Game) -> Vec<Event> {
    all_events(game).filter(|event| matches!(event, Event::LookedAhead { .. })).cloned().collect()
}

fn prague_with_a_prussian_marshal(seed: u64) -> Game {
    played_by("prague-1757", seed, |listed| [ComputerLevel::Marshal, ComputerLevel::General][listed])
}

#[test]
fn with_its_own_seed_fixed_neither_hidden_facts_nor_the_campaigns_dice_change_its_orders() {
    for (seed, weeks) in [(1, 0), (2, 5), (3, 6), (4, 13)] {
        let mut game = built_in("prague-1757", seed);
        for _ in 0..weeks {
            game.play(UmpireRunOptions::default());
        }
        while game.world.resource::<TurnCursor>().step != WeekStep::DefenceDeployment {
            phases::run_step(&mut game.world);
        }
        let prussia = game.seating("Prussia").unwrap().country;
        let orders = |mut game: Game, own_seed, dice| {
            phases::look_round(&mut game.world);
            let date = game.world.resource::<TurnCursor>().date;
            game.world.insert_resource(Dice::new(dice, date.0));
            let staff = &mut game.world.resource_mut::<CountryStates>().into_inner()[prussia];
            staff.seat = CountryController::Computer(ComputerLevel::Marshal);
            staff.memory.marshals_seed = Some(own_seed);
            let orders = super::general::orders_without_marching(&mut game, prussia);
            (orders, deliberations(&game))
        };
        let known = orders(reloaded(&game), 7, 1);
        let mut other = reloaded(&game);
        change_the_secrets(&mut other, prussia);
        assert_eq!(known.1.len(), 1);
        assert_eq!(orders(other, 7, 2), known);
        if weeks == 0 {
            assert_ne!(orders(reloaded(&game), 8, 1).1, known.1);
        }
    }
}

#[test]
fn a_seed_gives_the_same_game_on_any_number_of_cores_and_after_a_reload() {
    let two_weeks = |cores, is_reloaded| {
        let play = || {
            let mut game = prague_with_a_prussian_marshal(5);
            game.play(UmpireRunOptions::default());
            if is_reloaded {
                game = reloaded(&game);
            }
            game.play(UmpireRunOptions::default());
            all_events(&game).cloned().collect::<Vec<_>>()
        };
        rayon::ThreadPoolBuilder::new().num_threads(cores).build().unwrap().install(play)
    };
    assert_eq!(two_weeks(1, false), two_weeks(3, true));
}

#[test]
fn its_seed_differs_by_campaign_and_by_country() {
    let seeds =
        [(1, 0), (1, 1), (2, 0)].map(|(seed, country)| Dice::new(seed, 0).seed_for(CountryId(country)));
    assert!(seeds[0] != seeds[1] && seeds[0] != seeds[2] && seeds.iter().all(|&seed| seed > 2));
}

#[test]
fn what_it_believed_and_weighed_is_secret_until_the_replay() {
    let table =
        table().highway().last_week(3).garrison("Blue", "0503", 200).seat("Red", ComputerLevel::Marshal);
    let mut trial = table.army("Blue Army", B, 600).army("Red Army", H, 900).start();
    trial.weeks(1).assert_told("Red", "marshal resolves to");
    assert!(!trial.story(Some("Blue")).contains("marshal"));
    let replay = trial.weeks(2).game.snapshot(1, Viewer::Umpire).unwrap();
    let reasons =
        replay.dispatches.iter().find(|it| it.text.contains("marshal resolves")).unwrap().why.join(" ");
    assert!(
        reasons.contains("believes that the enemy has") && reasons.contains("chance of winning the war"),
        "{reasons}"
    );
}

#[test]
fn marshals_play_legally_at_sea_among_allies_and_against_each_other() {
    for name in ["baltic-1700", "three-crowns"] {
        let level =
            |listed: usize| [ComputerLevel::Marshal, ComputerLevel::General, ComputerLevel::Book][listed % 3];
        let mut game = played_by(name, 1, level);
        for _ in 0..2 {
            let bookmark = game.bookmark();
            assert_eq!(game.play(UmpireRunOptions::default()), WhyPlayStopped::TurnPlayed);
            assert_every_point_is_accounted_for(&game);
            assert_the_position_is_legal(&game, bookmark);
        }
        assert!(deliberations(&game).len() >= 2);
    }
}
