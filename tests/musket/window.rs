//! The real window, under Xvfb and driven by xdotool. `.ci/run` installs both and includes these tests.

use std::{
    collections::BTreeMap,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use crate::desk::{Desk, force};

/// Only so that a failure ends. No test passes by waiting.
const PATIENCE: Duration = Duration::from_secs(120);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Screen {
    game: Process,
    _server: Process,
    display: String,
    desk: Desk,
}

impl Screen {
    fn open(arguments: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp"])
            .stdout(Stdio::piped());
        let mut server = Process(server.spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (display, desk) = (format!(":{number}"), Desk::new());
        let mut game = desk.command(arguments);
        game.env("DISPLAY", &display)
            .env("MUSKET_PROBE", desk.path("probe.json"))
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env("XDG_RUNTIME_DIR", desk.path(""));
        Self { game: Process(game.spawn().unwrap()), _server: server, display, desk }
    }

    /// Waits until something whose name starts so is on screen, and says where.
    fn find(&mut self, name: &str) -> (i32, i32) {
        let start = Instant::now();
        loop {
            let probe = std::fs::read(self.desk.path("probe.json")).unwrap_or_default();
            let marks: BTreeMap<String, (i32, i32)> = serde_json::from_slice(&probe).unwrap_or_default();
            if let Some((_, at)) = marks.iter().find(|(mark, _)| mark.starts_with(name)) {
                return *at;
            }
            assert_eq!(self.game.0.try_wait().unwrap(), None, "the game has ended");
            assert!(start.elapsed() < PATIENCE, "no \"{name}\" among {:?}", marks.keys());
            std::thread::sleep(Duration::from_millis(25));
        }
    }

    /// A panel may shift in its first frames, so this waits until the pointer rests on the thing.
    fn click(&mut self, name: &str) {
        let mut pointer = None;
        while pointer != Some(self.find(name)) {
            let (x, y) = self.find(name);
            self.xdotool(&format!("mousemove {x} {y}"));
            self.find(&format!("pointer {x} {y}."));
            pointer = Some((x, y));
        }
        self.xdotool("click 1");
    }

    fn xdotool(&self, arguments: &str) {
        let status =
            Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is installed").success());
    }

    fn saved_position(&self) -> serde_json::Value {
        let save = std::fs::read_dir(self.desk.path("saves")).unwrap().next().unwrap().unwrap();
        self.desk.write("latest.save", std::fs::read(save.path()).unwrap());
        self.desk.json("show latest.save")
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn a_march_ordered_with_the_mouse_is_made_when_the_week_is_played() {
    let mut screen = Screen::open("play silesia-1757 --as Prussia --seed 1");
    screen.click("counter Army of Silesia");
    screen.find("selected Army of Silesia");
    screen.click("hex 1710");
    screen.find("row Army of Silesia at 1711 March");
    screen.click("button Send orders");
    screen.find("date Spring 1757, week 2");
    screen.find("row Army of Silesia at 1710 Hold");
    let position = screen.saved_position();
    assert_eq!(force(&position, "Army of Silesia").0, "1710");
    // The King's Army began selected, and the map runs on under the panel that was clicked.
    assert_eq!(force(&position, "King's Army").0, "1106");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn the_title_screen_leads_into_a_campaign() {
    let mut screen = Screen::open("");
    screen.click("button New campaign");
    screen.click("button Begin as Prussia");
    screen.find("row King's Army at 1106 Hold");
}
