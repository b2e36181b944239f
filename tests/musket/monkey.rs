//! A test that sends random clicks and keys to the real window. The variable `ACTIONS` sets how many.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::home::TestHome;
use crate::screen::GameWindow;

const STARTS: [&str; 10] = [
    "play lombardy-1799 --as France --seed 1",
    "edit lombardy-1799",
    "play three-crowns --as Corsay --as Aldland --seed 1",
    "play civil-war-1642 --seed 1",
    "play prince-john-1649 --seed 1",
    "play bingland --seed 1",
    "play danube-1805 --seed 1",
    "edit danube-1805",
    "edit",
    "",
];
const KEYS: [&str; 20] = [
    "Escape",
    "Return",
    "BackSpace",
    "space",
    "Tab",
    "n",
    "h",
    "r",
    "m",
    "2",
    "0",
    "Home",
    "Left",
    "plus",
    "minus",
    "ctrl+z",
    "ctrl+y",
    "ctrl+s",
    "ctrl+Return",
    "F1",
];
const SIZE: (i32, i32) = (1280, 720);
/// The number of random actions between one look at the screen and the next.
const BURST: usize = 4;

/// The paths of the saves, scenarios and maps in the player's home folder.
fn kept(home: &TestHome) -> Vec<String> {
    let files = |folder| std::fs::read_dir(home.path(folder)).into_iter().flatten().flatten();
    let paths =
        ["saves", "scenarios"].into_iter().flat_map(files).map(|file| file.path().display().to_string());
    paths.filter(|path| path.ends_with(".save") || path.ends_with(".ron")).collect()
}

fn action(marks: &[(i32, i32)], rng: &mut impl RngExt) -> String {
    let mut anywhere = || (rng.random_range(0..SIZE.0), rng.random_range(0..SIZE.1));
    let [(x, y), (to_x, to_y)] = [anywhere(), anywhere()];
    let (mark_x, mark_y) = *marks.choose(rng).unwrap_or(&(x, y));
    match rng.random_range(0..10) {
        0..=4 => format!("mousemove {mark_x} {mark_y} click 1"),
        5 => format!("mousemove {x} {y} click {}", [1, 1, 3, 4, 5].choose(rng).unwrap()),
        6 => format!("mousemove {x} {y} mousedown 1 mousemove {to_x} {to_y} mouseup 1"),
        _ => format!("key {}", KEYS.choose(rng).unwrap()),
    }
}

/// Waits until the game has handled all input so far, by moving the pointer to the top edge and seeing it arrive.
/// Returns false if the game quits instead.
fn catch_up(screen: &mut GameWindow, turn: usize) -> bool {
    // If the interface changes size in the same frame, the position is reported a few pixels out.
    const TOLERANCE: i32 = 5;
    let rest = [2, 14][turn % 2];
    screen.xdotool(&format!("mousemove {rest} 2"));
    screen.wait_unless_it_quits(|screen| {
        screen.pointer().is_some_and(|(x, y)| (x - rest).abs() <= TOLERANCE && y <= TOLERANCE)
    })
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn random_clicks_and_keys_never_crash_it_or_lose_work() {
    let actions: usize = std::env::var("ACTIONS").map_or(200, |count| count.parse().unwrap());
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut done = 0;
    for start in STARTS.iter().cycle() {
        let home = TestHome::new();
        home.write("settings.ron", format!("(window: {SIZE:?}, pace: Skipped)"));
        let mut screen = GameWindow::with(home, start, 1.0, true);
        let mut seen = Vec::new();

        screen.find("button");
        screen.take_the_keyboard();
        for turn in 0..(actions / STARTS.len()).clamp(BURST, 500) / BURST {
            let marks = screen.marks().into_iter();
            let is_on_screen = |&(x, y): &(i32, i32)| (0..SIZE.0).contains(&x) && (0..SIZE.1).contains(&y);
            let buttons: Vec<_> = marks
                .filter(|(name, _)| !name.starts_with("hex"))
                .map(|mark| mark.1)
                .filter(is_on_screen)
                .collect();
            for _ in 0..BURST {
                screen.xdotool(&action(&buttons, &mut rng));
            }
            done += BURST;
            if !catch_up(&mut screen, turn) {
                break;
            }

            seen.extend(kept(&screen.home).into_iter().filter(|path| !path.contains("autosave")));
        }
        let has_drawn = screen.marks().keys().any(|mark| mark.starts_with("changes") && mark != "changes 0.");
        // Another thread writes the editor's recovery copy, so the test waits for it before killing the game.
        if screen.game.0.try_wait().unwrap().is_none() && has_drawn {
            screen.wait_for("copy", |screen| screen.home.path("unsaved").exists().then_some(()));
        }
        screen.game.0.kill().ok();
        let files = kept(&screen.home);
        assert!(seen.iter().all(|path| files.contains(path)), "{seen:?} have become {files:?}");
        for file in files.iter().filter(|file| file.ends_with(".save")) {
            assert!(screen.home.command("check").arg(file).output().unwrap().status.success(), "{file}");
        }
        assert_recovery_copies_hold_readable_maps(&screen.home);
        if done >= actions {
            return;
        }
    }
}

fn assert_recovery_copies_hold_readable_maps(home: &TestHome) {
    let copies =
        std::fs::read_dir(home.path("unsaved")).into_iter().flatten().flatten().map(|copy| copy.path());
    for copy in copies.filter(|copy| copy.extension().is_some_and(|ending| ending == "json")) {
        let (map, _): (String, Option<String>) =
            serde_json::from_slice(&std::fs::read(copy).unwrap()).unwrap();
        home.write("kept.map.ron", map);
        home.ok("map convert kept.map.ron kept.tmx --force");
    }
}
