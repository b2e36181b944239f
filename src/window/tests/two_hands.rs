//! Files that the window shares with another window, a command or a text editor.

use std::fs;
use std::path::{Path, PathBuf};

use rand::{RngExt, SeedableRng};

use super::club::{FORD, campaign};
use super::player::Player;
use crate::campaign::{CountryId, Viewer, folders};
use crate::files::Source;
use crate::rules::{Game, Launch, Opening, Scenario};

fn saves(player: &Player) -> Vec<Game> {
    let autosaves = folders::list(&player.home.path().join("saves"), ".save");
    let own = folders::list(&player.desktop.documents, ".save");
    autosaves.into_iter().chain(own).map(|(_, path)| Game::load(&path).unwrap()).collect()
}

/// As a command does.
fn change(path: &Path, change: impl FnOnce(&mut Game)) {
    let mut game = Game::load(path).unwrap();
    change(&mut game);
    crate::files::write_with_folder(path, &game.to_save()).unwrap();
}

fn hand_in(game: &mut Game, country: &str, sheet: &str) {
    let country = game.seating(country).unwrap().country;
    game.hand_in_sheet_for(country, None, &Source::new("orders.csv", sheet)).unwrap();
}

/// Blue is at this keyboard, and Red plays by commands.
fn playing_blue() -> (Player, PathBuf) {
    let mut player = Player::at(None);
    let path = player.document("war.save");
    fs::write(&path, campaign(FORD, &["Blue", "Red"], &[]).to_save()).unwrap();
    let (game, file) = Game::open(&path).unwrap();
    let players = vec![game.seating("Blue").unwrap().country];
    player.restart(Launch::Campaign(Box::new(Opening { game, file: Some(file), players })));
    (player, path)
}

#[test]
fn a_second_window_is_not_rolled_back_by_the_first() {
    let mut first = Player::alone();
    first.week().beside(Launch::Title).press("Continue").week().week().week();
    assert!(first.press("Half").sees("Another window or a command has written"));
    let mut weeks: Vec<_> = saves(&first).iter().map(|game| game.tally().weeks).collect();
    weeks.sort();
    assert_eq!(weeks, [1, 4]);
}

#[test]
fn orders_that_a_command_hands_in_are_played_with_the_windows() {
    let (mut player, path) = playing_blue();
    player.click_hex("0303");
    change(&path, |game| hand_in(game, "Red", "Force,Route\nCovering Army,0308"));
    player.settle();
    assert!(player.sees("has taken up the change"));
    player.week().press("Menu").press("Save");
    let forces = Game::load(&path).unwrap().position(Viewer::Umpire).forces;
    let hex = |name: &str| &*forces.iter().find(|it| it.name.as_deref() == Some(name)).unwrap().hex;
    assert_eq!([hex("Main Army"), hex("Covering Army")], ["0303", "0308"]);
}

#[test]
fn a_change_that_cannot_be_taken_up_is_told_and_left_alone() {
    let (mut player, path) = playing_blue();
    player.click_hex("0303");
    change(&path, |game| hand_in(game, "Blue", "Force,Route\nMain Army,0301"));
    let theirs = fs::read(&path).unwrap();
    player.settle();
    assert!(player.sees("has changed"));
    player.press("Close").press("Menu").press("Save");
    assert!(fs::read(&path).unwrap() == theirs && player.desktop.dialogs.borrow().len() == 1);
    assert_eq!(player.route("Main Army"), "0303");
}

/// Each change leaves a mark of its own in the journal. Whatever has been acknowledged must stay in some save.
#[test]
fn no_acknowledged_change_is_lost_among_two_windows_commands_and_crashes() {
    for seed in 0..4 {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
        let mut first = Player::alone();
        let path = first.week().will_choose("war").press("Menu").press("Save as…").document("war.save");
        let second = first.beside(Launch::of_file(&path).unwrap());
        let mut windows = [first, second];
        let mut marks = Vec::new();
        for step in 0..30 {
            let window = &mut windows[rng.random_range(0..2)];
            let mark = format!("Army {step} of {seed}");
            let rename = |game: &mut dyn crate::campaign::Campaign| {
                let forces = game.position(Viewer::of(CountryId(0))).forces;
                let army = forces.into_iter().find(|it| it.kind == "Army").unwrap().name.unwrap();
                game.amend(&["rename", &army, &mark]).unwrap();
            };
            match rng.random_range(0..6) {
                0 => change(&path, |game| rename(&mut **game)),
                1 | 2 => {
                    let session: &mut crate::window::books::bailey::Session = window.sitting().unwrap();
                    rename(session.umpire.game().unwrap());
                    session.keeper.note_change();
                    window.settle();
                }
                3 => {
                    window
                        .will_choose(format!("copy {step}"))
                        .ui
                        .state_mut()
                        .handle(crate::window::app::Request::Save);
                    window.settle();
                    continue;
                }
                4 => {
                    window.restart(Launch::of_file(&path).unwrap());
                    continue;
                }
                _ => {
                    window.restart(Launch::Title).press("Continue");
                    continue;
                }
            }
            marks.push(mark);
            let told: String = saves(&windows[0])
                .iter()
                .flat_map(|it| it.dispatches(Viewer::Umpire, 0))
                .map(|it| it.text)
                .collect();
            assert_eq!(marks.iter().find(|mark| !told.contains(*mark)), None, "at step {step}");
        }
    }
}

#[test]
fn continue_opens_what_was_last_played_whatever_the_clock_says() {
    let mut player = Player::alone();
    let old = player.home.path().join("saves/old.save");
    crate::files::write_with_folder(&old, &campaign(FORD, &["Blue"], &[]).to_save()).unwrap();
    let ahead = std::time::SystemTime::now() + std::time::Duration::from_secs(7200);
    fs::File::options().write(true).open(old).unwrap().set_modified(ahead).unwrap();
    assert_eq!(player.week().restart(Launch::Title).press("Continue").session().seat.view.date.week(), 2);
}

#[test]
fn a_hotseat_game_goes_on_with_the_player_whose_turn_it_was() {
    let mut player = Player::hotseat(campaign(FORD, &["Blue", "Red"], &[]));
    player.press("Blue is at the keyboard").week().restart(Launch::Title).press("Continue");
    assert!(player.sees("Over to Red"));
    assert_eq!(player.press("Red is at the keyboard").week().session().seat.view.date.week(), 2);
}

#[test]
fn a_briefing_keeps_its_orders_and_is_not_named_like_the_umpires_save() {
    let mut umpire = Player::hotseat(campaign(FORD, &["Blue", "Red"], &[]));
    umpire.press("The umpire's seat…").press("Show everything").press("Write the briefings and the gazette…");
    umpire.press("Menu").press("Save as…");
    assert!(umpire.document("Umpire only, Summer 1757, week 1.save").exists());
    let briefing =
        umpire.document("Briefings, Summer 1757, week 1/Blue, Briefing, Summer 1757, week 1.briefing");
    let mut blue = Player::at(None);
    blue.drop_file(&briefing).click_hex("0304").press("Write the order sheet");
    assert_eq!(blue.restart(Launch::of_file(&briefing).unwrap()).route("Main Army"), "0303 0304");
}

#[test]
fn a_refused_sheet_stays_in_sight_and_playing_without_it_asks_first() {
    let mut umpire = Player::hotseat(campaign(FORD, &["Blue", "Red"], &[]));
    fs::write(umpire.document("blue.csv"), "Force,Route\nMain Armi,0303").unwrap();
    fs::write(umpire.document("red.csv"), "Force,Route\nCovering Army,0308").unwrap();
    umpire.press("The umpire's seat…").press("Show everything");
    umpire.will_choose("blue.csv").press("Take in Blue's sheet…");
    assert!(umpire.will_choose("red.csv").press("Take in Red's sheet…").sees("Main Armi"));
    assert!(umpire.press("Play the week").sees("Its orders are not in") && !umpire.sees("week 2"));
    assert!(umpire.press("Play the week without it").sees("Covering Army (Red) marches"));
}

/// The example scenario, copied with its map and open in the editor.
fn editing_a_copy() -> (Player, PathBuf) {
    let mut player = Player::at(None);
    let path = player.document("ford.scenario.ron");
    fs::copy(FORD, &path).unwrap();
    fs::copy(FORD.replace(".scenario.", ".map."), player.document("ford.map.ron")).unwrap();
    let work = crate::rules::editing::EditorDocument::open(path.to_str().unwrap()).unwrap();
    player.restart(Launch::Editor(Some(Box::new(work))));
    (player, path)
}

#[test]
fn the_editor_does_not_write_over_a_change_made_in_a_text_editor() {
    let (mut player, path) = editing_a_copy();
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("count: 14", "count: 19")).unwrap();
    assert!(
        player.press("2 Mountains").click_hex("0202").press("Save").sees("something else has changed it")
    );
    assert!(fs::read_to_string(&path).unwrap().contains("count: 19"));
}

#[test]
fn the_editor_spares_comments_and_another_scenario_on_the_same_map() {
    let (mut player, path) = editing_a_copy();
    let winter = player.document("winter.scenario.ron");
    fs::copy(&path, &winter).unwrap();
    let southam = player.hex("0308");
    let crate::window::app::Screen::Editor(editor) = &mut player.ui.state_mut().screen else { panic!() };
    editor.document.rename_place(southam, "Sudbury").unwrap();
    assert!(player.press("Save").sees("winter.scenario.ron needs the map as it was"));
    for scenario in [&path, &winter] {
        Scenario::find(scenario.to_str().unwrap()).unwrap();
    }
    assert!(fs::read_to_string(&path).unwrap().contains("Sudbury"));
    assert!(
        fs::read_to_string(player.document("ford.scenario.ron.old")).unwrap().contains("Trains start full")
    );
}
