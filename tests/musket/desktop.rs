//! Tests of how the real window works with the desktop: double-clicked files, file dialogs and error boxes.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::commands::at_the_ford;
use crate::home::TestHome;
use crate::screen::{GameWindow, PATIENCE};

/// Replaces zenity, which shows dialogs on Linux, by a script that records its arguments and prints `answer`'s path.
fn with_dialogs(home: TestHome, answer: &str) -> TestHome {
    let notes = home.path("dialog.txt");
    home.write("bin/zenity", format!("#!/bin/sh\necho \"$*\" >{notes:?}\necho {:?}\n", home.path(answer)));
    std::fs::set_permissions(home.path("bin/zenity"), PermissionsExt::from_mode(0o755)).unwrap();
    home
}

fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(25));
    }
}

/// Waits until the fake zenity has been run, and returns its arguments, which include the message.
fn shown_in_a_box(home: &TestHome) -> String {
    wait_until("a box is shown", || {
        std::fs::read(home.path("dialog.txt")).is_ok_and(|it| it.ends_with(b"\n"))
    });
    home.text("dialog.txt")
}

/// The processes that the game has started, by their folders in `/proc`.
fn children(screen: &GameWindow) -> Vec<PathBuf> {
    let parent = format!("\nPPid:\t{}\n", screen.game.0.id());
    let is_a_child =
        |it: &PathBuf| std::fs::read_to_string(it.join("status")).is_ok_and(|it| it.contains(&parent));
    std::fs::read_dir("/proc").unwrap().flatten().map(|it| it.path()).filter(is_a_child).collect()
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn a_file_alone_opens_as_what_it_is() {
    for (file, sign) in [
        ("ford.save", "button Blue is at the keyboard"),
        ("examples/ford.scenario.ron", "button Begin as Blue"),
        ("ford.musket", "button Begin as Blue"),
        ("examples/ford.map.ron", "button 2 Mountains"),
    ] {
        let home = at_the_ford();
        home.ok("pack examples/ford.scenario.ron -o ford.musket");
        GameWindow::with(home, file, 1.0, true).find(sign);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn save_as_writes_where_the_systems_dialog_says_and_quitting_shows_no_box() {
    let mut screen =
        GameWindow::with(with_dialogs(TestHome::new(), "Our war"), "play lombardy-1799", 1.0, true);
    for button in ["Menu", "Save as", "Dismiss", "Menu"] {
        screen.click(&format!("button {button}"));
    }
    let watchers = children(&screen);
    screen.click_to_quit("button Quit");
    assert_eq!(watchers.len(), 1);
    let is_running = || std::fs::read(watchers[0].join("cmdline")).is_ok_and(|it| !it.is_empty());
    wait_until("the watcher ends", || !is_running());
    assert!(screen.home.command("check").arg("Our war.save").status().unwrap().success());
    assert!(screen.home.text("dialog.txt").contains("--save") && !screen.home.path("crash.txt").exists());
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn a_system_with_no_dialog_is_noticed() {
    let mut screen = GameWindow::open("play lombardy-1799 --as France");
    for button in ["Menu", "Save as", "Write it there"] {
        screen.click(&format!("button {button}"));
    }
    screen.find("button Show its folder");
    assert_eq!(std::fs::read_dir(screen.home.path("Documents")).unwrap().count(), 1);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn a_crash_that_gives_no_warning_is_explained_in_a_box() {
    let mut screen =
        GameWindow::with(with_dialogs(TestHome::new(), ""), "play silesia-1757 --seed 1", 1.0, true);
    screen.click("button Send orders");
    screen.find("date Spring 1757, week 2");
    screen.game.0.kill().unwrap();
    let message = shown_in_a_box(&screen.home);
    let save = message.lines().find(|line| line.ends_with("autosave.save")).expect(&message);
    assert!(screen.home.command("check").arg(save).status().unwrap().success());
    assert!(
        message.contains("has stopped") && message.contains(screen.home.path("crash.txt").to_str().unwrap())
    );
    assert!(screen.home.text("crash.txt").contains(env!("CARGO_PKG_VERSION")));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn a_missing_graphics_driver_is_explained_in_a_box() {
    let home = with_dialogs(at_the_ford(), "");
    let mut game = home.command("ford.save");
    game.env("WGPU_BACKEND", "vulkan").env("VK_ICD_FILENAMES", "/none").env("VK_DRIVER_FILES", "/none");
    let mut screen = GameWindow::of(home, game, 1.0, false);
    assert_eq!(screen.game.0.wait().unwrap().code(), Some(1));
    let message = shown_in_a_box(&screen.home);
    assert!(message.contains("no usable graphics driver") && message.contains("ford.save"), "{message}");
    assert!(screen.home.text("crash.txt").contains("panicked at"));
}

#[test]
fn a_file_that_cannot_be_opened_is_explained_on_standard_error_and_in_a_box() {
    for (file, cause) in [
        ("gone.save", "gone.save: there is no such file"),
        ("one.save two.save", "two.save: the game opens one file at a time"),
        ("play gone.save", "gone.save: there is no such file"),
        ("examples/blue.csv", "blue.csv: a sheet is taken in"),
        ("torn.scenario.ron", "torn.scenario.ron: line 1"),
    ] {
        let home = with_dialogs(TestHome::new(), "");
        home.write("torn.scenario.ron", "(format: 1, na");
        let run = home.command(file).env("PATH", home.path("bin")).output().unwrap();
        let complaint = String::from_utf8(run.stderr).unwrap();
        assert!(run.status.code() == Some(1) && complaint.contains(cause), "{complaint}");
        assert!(shown_in_a_box(&home).contains(cause));
    }
}
