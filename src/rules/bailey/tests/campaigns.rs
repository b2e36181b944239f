//! Tests that play whole campaigns of the built-in scenarios, and save and reload them.

use std::io::Read;

use serde_json::{Value, json};

use super::table::*;
use crate::campaign::UmpireRunOptions;
use crate::campaign::save::UnpackedSave;

fn play(game: &mut Game) -> WhyPlayStopped {
    game.play(UmpireRunOptions::default())
}

#[test]
fn every_point_is_accounted_for_in_every_week_and_no_computer_order_is_refused() {
    for seed in 0..8 {
        let level = |_| [ComputerLevel::Book, ComputerLevel::General][seed as usize / 4];
        let mut game = played_by(["silesia-1757", "three-crowns"][seed as usize % 2], seed, level);
        for _ in 0..400 {
            play(&mut game);
            assert_every_point_is_accounted_for(&game);
        }
        assert_eq!(all_events(&game).find(|event| matches!(event, Event::OrdersRefused { .. })), None);
        assert!(
            game.dispatches(Viewer::Umpire, 0)
                .iter()
                .any(|dispatch| dispatch.kind == DispatchKind::Surrender)
        );
    }
}

#[test]
fn one_seed_gives_one_save_even_when_reloaded_every_week() {
    let [mut first, mut second, mut interrupted, mut other] = [5, 5, 5, 6].map(silesia);
    for _ in 0..100 {
        for game in [&mut first, &mut second, &mut interrupted, &mut other] {
            play(game);
        }
        interrupted = reloaded(&interrupted);
    }
    assert!(first.to_save() == second.to_save() && first.to_save() == interrupted.to_save());
    assert_ne!(first.view(Viewer::Umpire).forces, other.view(Viewer::Umpire).forces);
}

#[test]
fn a_country_reads_no_enemy_name_or_reasoning() {
    let mut game = silesia(2);
    for _ in 0..100 {
        play(&mut game);
    }
    let prussia = Viewer::of(game.seating("Prussia").unwrap().country);
    let [secret, told] = [Viewer::Umpire, prussia].map(|viewer| format!("{:?}", game.dispatches(viewer, 0)));
    for name in ["Army of Bohemia", "Saxon Army", "Army of Moravia"] {
        assert!(secret.contains(name) && !told.contains(name), "{name}");
    }
}

fn unpacked(game: &Game) -> Value {
    let mut json = String::new();
    flate2::read::GzDecoder::new(&game.to_save()[..]).read_to_string(&mut json).unwrap();
    serde_json::from_str(&json).unwrap()
}

fn open(bytes: Vec<u8>) -> Result<Game, String> {
    UnpackedSave::new("war.save".into(), bytes)
        .map_err(|it| it.to_string())?
        .restore()
        .map_err(|it| it.to_string())
}

#[test]
fn a_damaged_save_is_refused_with_its_place_and_cause() {
    let game = silesia(1);
    for (pointer, value, expected) in [
        ("/format", json!(99), "`format`: format 99 is from a newer version"),
        ("/state/play/forces/0/post/hex", json!([99, 99]), "off the map"),
        ("/state/play/forces/0/banner/id/0", json!(9), "its id"),
        ("/state/play/forces/0/troops/0/points", json!(-1), "`state.play.forces[0].troops[0].points`"),
        ("/state/play/war/fortresses/0/holder", json!(7), "names no country"),
        ("/state/play/skies", json!([]), "differ in length"),
        ("/state/setting/map/terrain/0", json!("?"), "terrain row 1"),
        ("/state/setting/tables/march/by_road/open", json!(0), "must cost something"),
    ] {
        let mut save = unpacked(&game);
        *save.pointer_mut(pointer).unwrap() = value;
        let refusal = open(save.to_string().into_bytes()).err().unwrap();
        assert!(refusal.contains("war.save") && refusal.contains(expected), "{refusal}");
    }
    let whole = game.to_save();
    assert!(open(whole[..whole.len() / 2].to_vec()).err().unwrap().contains("cut short"));
    assert!(open(b"Force,Route".to_vec()).err().unwrap().contains("not a saved campaign"));
}

#[test]
fn the_book_uses_every_kind_of_order() {
    let mut story = String::new();
    for seed in 0..16 {
        let mut game =
            played_by(["silesia-1757", "three-crowns"][seed as usize % 2], seed, |_| ComputerLevel::Book);
        for _ in 0..200 {
            play(&mut game);
        }
        story.extend(game.dispatches(Viewer::Umpire, 0).into_iter().map(|dispatch| dispatch.text));
    }
    for deed in [
        "by storm",
        "with the honours of war",
        "will make a sortie",
        "engineers break",
        "engineers rebuild",
        "is entrenched",
        "will ride for",
        "Convoy (",
        "Flotilla at",
        "Fleet at",
        "Battle at sea",
        "prisoners come home",
        "sign a treaty",
    ] {
        assert!(story.contains(deed), "never: {deed}");
    }
}

#[test]
fn a_save_with_an_impossible_vessel_is_refused() {
    let save = unpacked(&built_in("three-crowns", 1));
    let forces = save["state"]["play"]["forces"].as_array().unwrap();
    let at = forces.iter().position(|force| force["craft"]["Fleet"].is_object()).unwrap();
    for (part, field, value) in
        [("post", "aboard", forces[at]["banner"]["id"].clone()), ("craft", "Fleet", json!({"ships": 0}))]
    {
        let mut save = save.clone();
        save["state"]["play"]["forces"][at][part][field] = value;
        assert!(open(save.to_string().into_bytes()).err().unwrap().contains("the save is damaged: it is a"));
    }
}
