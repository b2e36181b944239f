//! Measures the real window's launch time, time per frame, idle CPU and memory on a map of 10,000 hexes. Linux only.

// These two modules belong to the tests, and this benchmark uses only part of each.
#[allow(dead_code)]
#[path = "../tests/musket/home.rs"]
mod home;
#[allow(dead_code)]
#[path = "../tests/musket/screen.rs"]
mod screen;

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use home::TestHome;
use screen::GameWindow;

const SIDE: usize = 100;
const LAUNCHES: usize = 5;
/// The number of clock ticks in a second, in the CPU times that `/proc` gives.
const TICKS: f64 = 100.0;

/// Writes a large scenario: twelve countries of seven fortresses and four armies each, with roads and rivers.
fn write_continent(home: &TestHome) {
    let hex = |column: usize, row: usize| format!("{column:03}{row:03}");
    let letter = |column: usize, row: usize| {
        b"......wwhhHFM"[(column / 2 * 7 + row / 2 * 11 + column * row % 3) % 13] as char
    };
    let terrain: Vec<String> = (1..=SIDE)
        .map(|row| (1..=SIDE).map(|column| if column % 8 == 5 { '.' } else { letter(column, row) }).collect())
        .collect();
    let lines = (5..SIDE).step_by(8);
    let mut roads: Vec<Vec<_>> =
        lines.clone().map(|column| (1..=SIDE).map(|row| hex(column, row)).collect()).collect();
    roads.extend((8..SIDE).step_by(13).map(|row| (1..=SIDE).map(|column| hex(column, row)).collect()));
    let mut rivers = Vec::new();
    let mut bridges = Vec::new();
    for column in (18..SIDE).step_by(16) {
        let side = |row, far| format!("{}/{}", hex(column, row), hex(column + 1, far));
        let course: Vec<_> = (1..SIDE).flat_map(|row| [side(row, row), side(row, row + 1)]).collect();
        rivers.push(format!("(name: \"River {column}\", course: {course:?})"));
        bridges.extend((8..SIDE).step_by(13).map(|row| side(row, row)));
    }
    let mut fortresses = Vec::new();
    let mut countries = Vec::new();
    let mut forces = Vec::new();
    for (country, column) in lines.enumerate() {
        let names: Vec<_> = (0..7).map(|at| format!("Fort {country} {at}")).collect();
        for (at, (name, class)) in names.iter().zip([3, 3, 2, 1, 2, 3, 3]).enumerate() {
            fortresses.push(format!("(name: {name:?}, hex: {:?}, class: {class})", hex(column, 8 + at * 13)));
            for (kind, count) in [("Garrison", 2), ("Army", 16)].into_iter().take(2 - at % 2) {
                let units = format!("[(arm: Foot, class: Line, count: {count})]");
                forces.push(format!("(name: \"{name} {kind}\", country: \"C{country}\", kind: {kind}, hex: {name:?}, units: {units})"));
            }
        }
        countries
            .push(format!("(name: \"C{country}\", alliance: \"A{}\", fortresses: {names:?})", country % 2));
    }
    let [rivers, fortresses, countries, forces] =
        [rivers, fortresses, countries, forces].map(|list| list.join(","));
    let map = format!(
        "terrain: {terrain:?}, rivers: [{rivers}], roads: {roads:?}, bridges: {bridges:?}, fortresses: [{fortresses}]"
    );
    home.write("big.map.ron", format!("(format: 1, name: \"Big\", {map})"));
    let start = "rules: HorseAndMusket, map: \"big.map.ron\", start: (year: 1757, season: Spring, week: 1)";
    home.write(
        "big.scenario.ron",
        format!("(format: 1, name: \"Big\", {start}, countries: [{countries}], forces: [{forces}])"),
    );
}

/// Starts the game, waits until the map is drawn, and returns the window and the time that took.
fn launch() -> (GameWindow, Duration) {
    let home = TestHome::new();
    write_continent(&home);
    let mut screen = GameWindow::with(home, "play big.scenario.ron --as C6 --seed 1", 1.0, false);
    let start = Instant::now();
    // Only the painted ground has the green of woods.
    let is_green =
        |[red, green, blue]: [u8; 3]| green > red.saturating_add(8) && green > blue.saturating_add(30);
    let is_map = |screen: &GameWindow| {
        // Ground is painted from the middle outwards, so the top left and the bottom right must both be there.
        [(10, 70), (700, 600)]
            .iter()
            .all(|(x, y)| (0..40).any(|step| is_green(screen.pixel((x + step * 6, y + step * 5)))))
    };
    screen.wait_for("map", |screen| is_map(screen).then_some(()));
    (screen, start.elapsed())
}

fn process_file(screen: &GameWindow, name: &str) -> String {
    fs::read_to_string(format!("/proc/{}/{name}", screen.game.0.id())).unwrap()
}

fn cpu_seconds(screen: &GameWindow) -> f64 {
    process_file(screen, "stat")
        .split(' ')
        .skip(13)
        .take(2)
        .map(|ticks| ticks.parse::<f64>().unwrap() / TICKS)
        .sum()
}

fn pan(screen: &GameWindow, caption: &str) {
    let before = screen.frames().len();
    for key in ["Right", "Down", "Left", "Up"] {
        screen.xdotool(&format!("keydown {key} sleep 3 keyup {key}"));
    }
    let mut frames = screen.frames().split_off(before);
    frames.sort();
    let [median, high] = [50, 95].map(|rank| frames[frames.len() * rank / 100] as f64 / 1e3);
    println!(
        "Own work a frame, panning {caption}: median {median:.2} ms, 95th percentile {high:.2} ms, over {} frames",
        frames.len()
    );
}

/// Times the editor's frames while the broadest brush crosses a map of 200 by 200 hexes, zoomed out and zoomed in.
fn brush() {
    let home = TestHome::new();
    home.ok("map from-earth --box 0,2,59,72.5 -o big.map.ron");
    let mut screen = GameWindow::with(home, "edit big.map.ron", 1.0, true);
    screen.click("button 2 Mountains");
    screen.click("button Very broad");
    screen.take_the_keyboard();
    for (caption, zoom) in [("all in view", 0), ("near by", 11)] {
        screen.xdotool(&format!(
            "mousemove 150 450 sleep 1 key --delay 300 --repeat {} plus sleep 3",
            zoom.max(1)
        ));
        let before = screen.frames().len();
        screen.xdotool("mousedown 1");
        for step in 0..60 {
            screen.xdotool(&format!("mousemove {} {} sleep 0.3", 250 + step * 11, 300 + step * 5));
        }
        screen.xdotool("mouseup 1 sleep 3");
        let mut frames = screen.frames().split_off(before);
        frames.sort();
        let [median, worst] = [frames.len() / 2, frames.len() - 1].map(|rank| frames[rank] as f64 / 1e3);
        println!(
            "Own work a frame, brushing {caption}: median {median:.2} ms, worst {worst:.2} ms, over {} frames",
            frames.len()
        );
    }
}

/// Times the command that cuts a map of about 2,000 hexes from the Earth.
fn cut() {
    let home = TestHome::new();
    let start = Instant::now();
    let said = home.ok("map from-earth --box 2,41,23,55 -o cut.map.ron");
    println!("{} It took {:.2?}", said.trim(), start.elapsed());
}

fn main() {
    cut();
    brush();
    let mut times: Vec<_> = (0..LAUNCHES).map(|_| launch().1).collect();
    times.sort();
    println!(
        "Launch to map: median {:.2?}, worst {:.2?}, of {LAUNCHES}",
        times[LAUNCHES / 2],
        times[LAUNCHES - 1]
    );

    let (screen, _) = launch();
    screen.xdotool("mousemove 500 500");
    screen.take_the_keyboard();
    sleep(Duration::from_secs(10));
    let start = Instant::now();
    let cpu = cpu_seconds(&screen);
    sleep(Duration::from_secs(30));
    println!("Idle: {:.2}% of a core", (cpu_seconds(&screen) - cpu) / start.elapsed().as_secs_f64() * 100.0);
    pan(&screen, "at the usual zoom");
    screen.xdotool("key --delay 300 minus minus minus");
    pan(&screen, "as far out as trees are drawn");
    screen.xdotool("key --delay 300 minus minus minus minus");
    pan(&screen, "far out");
    let status = process_file(&screen, "status");
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok());
    println!("Peak memory: {} MB", peak.unwrap() * 1024 / 1_000_000);
}
