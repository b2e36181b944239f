//! Running the real window on a virtual display (Xvfb), and driving it with xdotool.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::home::TestHome;

/// How long a test waits for something before it fails. No test passes by waiting this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// A child process that is killed, with its process group, when this value is dropped.
pub struct KillOnDrop(pub Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        // The whole process group is killed, so that the game's crash watcher does not survive to report a crash.
        Command::new("sh").args(["-c", &format!("kill -9 -{} 2>/dev/null", self.0.id())]).status().ok();
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// The game's real window, running on a virtual display of its own for a test to click on.
pub struct GameWindow {
    pub game: KillOnDrop,
    _server: KillOnDrop,
    display: String,
    /// The position of the window's top left corner on the display.
    origin: (i32, i32),
    pub home: TestHome,
}

impl GameWindow {
    pub fn open(arguments: &str) -> Self {
        Self::with(TestHome::new(), arguments, 1.0, true)
    }

    /// Runs `musket` on a display of that `scale`. Without `is_probed`, a test cannot find things on screen, but the
    /// game is not slowed by reporting them.
    pub fn with(home: TestHome, arguments: &str, scale: f32, is_probed: bool) -> Self {
        let game = home.command(arguments);
        Self::of(home, game, scale, is_probed)
    }

    /// Runs any command that opens the game, isolated from the tester's own folders and file dialogs.
    pub fn of(home: TestHome, mut game: Command, scale: f32, is_probed: bool) -> Self {
        let size = format!("{}x{}x24", 1600.0 * scale, 900.0 * scale);
        // Without `-noreset` the server restarts when the game quits, and meanwhile turns xdotool away.
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-screen", "0", &size, "-noreset", "-nolisten", "tcp", "-fbdir"])
            .arg(home.path(""))
            .stdout(Stdio::piped());
        let mut server = KillOnDrop(server.spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        std::fs::create_dir_all(home.path("Documents")).unwrap();
        home.write("user-dirs.dirs", format!("XDG_DOCUMENTS_DIR={:?}\n", home.path("Documents")));
        game.env("DISPLAY", &display)
            .env("XDG_CONFIG_HOME", home.path(""))
            .env("PATH", home.path("bin"))
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .env("MUSKET_METER", home.path("meter.txt"))
            .envs(is_probed.then(|| ("MUSKET_PROBE", home.path("probe.json"))))
            .env("WINIT_X11_SCALE_FACTOR", scale.to_string())
            .env("XDG_RUNTIME_DIR", home.path(""));
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut game, 0);
        Self { game: KillOnDrop(game.spawn().unwrap()), _server: server, display, origin: (0, 0), home }
    }

    pub fn marks(&self) -> BTreeMap<String, (i32, i32)> {
        serde_json::from_slice(&std::fs::read(self.home.path("probe.json")).unwrap_or_default())
            .unwrap_or_default()
    }

    /// Where the game last saw the pointer.
    pub fn pointer(&self) -> Option<(i32, i32)> {
        self.marks().into_iter().find(|(mark, _)| mark.starts_with("pointer")).map(|it| it.1)
    }

    pub fn wait_for<T>(&mut self, what: &str, sign: impl Fn(&Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = sign(self) {
                return found;
            }
            assert_eq!(self.game.0.try_wait().unwrap(), None, "the game has ended");
            assert!(start.elapsed() < PATIENCE, "no {what} among {:?}", self.marks().keys());
            std::thread::sleep(Duration::from_millis(25));
        }
    }

    /// Waits until something whose name begins with `name` is on screen, and returns its position.
    pub fn find(&mut self, name: &str) -> (i32, i32) {
        self.wait_for(name, |screen| {
            screen.marks().into_iter().find(|(mark, _)| mark.starts_with(name)).map(|it| it.1)
        })
    }

    /// Waits for a sign, or for the game to quit, which it must do cleanly. Returns whether the sign came.
    pub fn wait_unless_it_quits(&mut self, sign: impl Fn(&Self) -> bool) -> bool {
        let start = Instant::now();
        while !sign(self) {
            if let Some(status) = self.game.0.try_wait().unwrap() {
                assert!(status.success(), "the game has crashed");
                return false;
            }
            assert!(start.elapsed() < PATIENCE, "the game hangs, showing {:?}", self.marks());
            std::thread::sleep(Duration::from_millis(10));
        }
        true
    }

    /// The red, green and blue of a pixel, read from Xvfb's frame buffer, which is a file in XWD format.
    pub fn pixel(&self, (x, y): (i32, i32)) -> [u8; 3] {
        let mut file = std::fs::File::open(self.home.path("Xvfb_screen0")).unwrap();
        let mut read = |at: u64| {
            let mut word = [0; 4];
            file.seek(SeekFrom::Start(at)).and_then(|_| file.read_exact(&mut word)).unwrap();
            word
        };
        let [header, line, colours] = [0, 48, 76].map(|at| u64::from(u32::from_be_bytes(read(at))));
        let [blue, green, red, _] = read(header + colours * 12 + y as u64 * line + x as u64 * 4);
        [red, green, blue]
    }

    /// For each frame drawn so far, the microseconds of the game's own work.
    pub fn frames(&self) -> Vec<u64> {
        let meter = std::fs::read_to_string(self.home.path("meter.txt")).unwrap_or_default();
        meter.lines().filter_map(|line| line.parse().ok()).collect()
    }

    /// Gives the window the keyboard focus, since there is no window manager to do so.
    pub fn take_the_keyboard(&self) {
        self.xdotool("search --name Musket windowfocus --sync");
    }

    /// Measures where the window's contents begin on the display, which is needed when the window has a frame.
    pub fn find_the_origin(&mut self) {
        self.find("button");
        self.xdotool("mousemove 400 400");
        self.origin = self.wait_for("pointer", |screen| {
            let (x, y) = screen.pointer()?;
            (x <= 400 && y <= 400).then_some((400 - x, 400 - y))
        });
    }

    /// Moves the pointer onto the named thing. A panel may shift in its first frames, so this repeats until it is still.
    pub fn point_at(&mut self, name: &str) {
        let mut pointer = None;
        while pointer != Some(self.find(name)) {
            let (x, y) = self.find(name);
            self.xdotool(&format!("mousemove {} {}", x + self.origin.0, y + self.origin.1));
            // The thing may first be laid out off the screen, where the pointer cannot go, so a move also ends the wait.
            pointer = self.wait_for("pointer", |screen| {
                let marks = screen.marks();
                let has_arrived = marks.contains_key(&format!("pointer {x} {y}."));
                let has_moved =
                    marks.iter().find(|(mark, _)| mark.starts_with(name)).is_some_and(|it| *it.1 != (x, y));
                (has_arrived || has_moved).then_some(has_arrived.then_some((x, y)))
            });
        }
    }

    pub fn click(&mut self, name: &str) {
        self.point_at(name);
        self.release("click 1");
    }

    pub fn right_click(&mut self, name: &str) {
        self.point_at(name);
        self.release("click 3");
    }

    /// Clicks a button that ends the game, and asserts that the game exits cleanly.
    pub fn click_to_quit(&mut self, name: &str) {
        self.point_at(name);
        self.xdotool("click 1");
        self.wait_unless_it_quits(|_| false);
    }

    /// Releases the mouse button and waits until the game has seen that. A slow frame that also held the pointer's
    /// next move would miss the click.
    fn release(&mut self, how: &str) {
        let before = self.find("clicks");
        self.xdotool(how);
        self.wait_for("click", |screen| screen.marks().get("clicks").filter(|now| **now != before).copied());
    }

    /// Drags with the left button through each of the named things in turn.
    pub fn drag(&mut self, through: &[&str]) {
        self.point_at(through[0]);
        self.xdotool("mousedown 1");
        for name in through {
            self.point_at(name);
        }
        self.release("mouseup 1");
    }

    pub fn xdotool(&self, arguments: &str) {
        let status =
            Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is installed").success());
    }

    pub fn type_text(&self, text: &str) {
        let status = Command::new("xdotool").args(["type", text]).env("DISPLAY", &self.display).status();
        assert!(status.unwrap().success());
    }

    /// Stops the game and its display, and returns the folder with their files.
    pub fn close(self) -> TestHome {
        self.home
    }

    pub fn saved_position(&self) -> serde_json::Value {
        let save = std::fs::read_dir(self.home.path("saves")).unwrap().next().unwrap().unwrap();
        self.home.write("latest.save", std::fs::read(save.path()).unwrap());
        self.home.json("show latest.save")
    }
}
