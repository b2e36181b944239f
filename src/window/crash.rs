//! Telling the player why the window has gone.
//!
//! A fault in a graphics driver leaves the game no chance to speak. So it starts a watcher, which is a
//! second process of this program, and keeps that told what to say. The watcher speaks when the game's
//! end of their pipe closes, unless the last word was to say nothing.

use std::backtrace::Backtrace;
use std::io::Write;
use std::path::PathBuf;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::{TITLE, platform};
use crate::campaign::folders;
use crate::files::{self, Problems};

const WATCHER_VARIABLE: &str = "MUSKET_WATCHER";
const MOST_DETAIL_BYTES: usize = 64_000;

const STOPPED: &str = "Horse & Musket has stopped unexpectedly.";
const NO_DRIVER: &str = if cfg!(target_os = "linux") {
    "no usable graphics driver was found. The window needs Vulkan or OpenGL; \
    on Debian or Ubuntu, install mesa-vulkan-drivers."
} else {
    "no usable graphics driver was found. Install the latest system updates, or the latest driver \
    from the maker of your graphics card, and try again."
};
const NO_LIBRARY: &str = "a library that the window needs is missing. \
    On Debian or Ubuntu, install libxkbcommon-x11-0, libxcursor1, libxi6 and libxrandr2.";
const NO_DISPLAY: &str = "no display could be opened. Run the game from a desktop, with DISPLAY or \
    WAYLAND_DISPLAY set. The commands that `musket --help` lists need none.";

/// Bevy panics with these words when the machine lacks something, and this is what to do about it.
const ADVICE: [(&str, &str); 6] = [
    ("Unable to find a GPU", NO_DRIVER),
    ("Failed to create wgpu surface", NO_DRIVER),
    ("RequestDeviceError", NO_DRIVER),
    ("libxkbcommon", NO_LIBRARY),
    ("LibraryOpenError", NO_LIBRARY),
    ("Failed to build event loop", NO_DISPLAY),
];

/// The files that may hold what is open. Not all of them exist yet.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum OpenWork {
    #[default]
    Nothing,
    Campaign(Vec<PathBuf>),
    Drawing(Vec<PathBuf>),
}

/// What the watcher is to say if the game ends now.
#[derive(Serialize, Deserialize)]
enum LastWord {
    Nothing,
    Refusal(String),
    Crash(Report),
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Report {
    /// What the machine lacks, if that is why.
    advice: Option<String>,
    work: OpenWork,
    /// Errors and panics, for whoever mends the fault.
    log: String,
}

struct Watcher {
    pipe: Option<ChildStdin>,
    report: Report,
    is_dismissed: bool,
}

static WATCHER: Mutex<Option<Watcher>> = Mutex::new(None);

pub fn details_file() -> PathBuf {
    files::full_path(&folders::home().join("crash.txt"))
}

impl OpenWork {
    fn whereabouts(&self) -> String {
        let newest = |files: &[PathBuf]| files::newest(files).map(|file| file.display().to_string());
        match self {
            Self::Nothing => {
                let folder = files::full_path(&folders::home().join("saves"));
                format!("No campaign was open. Your autosaves are in:\n{}", folder.display())
            }
            Self::Campaign(files) => match newest(files) {
                Some(file) => format!("Your campaign is saved in:\n{file}"),
                None => "The campaign had not been saved yet.".into(),
            },
            Self::Drawing(files) => match newest(files) {
                Some(file) => format!(
                    "Your map is kept in:\n{file}\nThe map editor will offer to recover any unsaved work."
                ),
                None => "The map had not been saved yet.".into(),
            },
        }
    }
}

impl Report {
    fn message(&self) -> String {
        let cause =
            self.advice.as_ref().map_or(STOPPED.into(), |advice| format!("The game cannot start: {advice}"));
        format!("{cause}\n\n{}", self.work.whereabouts())
    }

    /// Writes the details to their file, and says where that is.
    fn write_details(&self) -> String {
        use std::env::consts::{ARCH, OS};
        let log = &self.log;
        let hint = "With no panic below, it was ended from outside, or by a fault in a driver.";
        let version = env!("CARGO_PKG_VERSION");
        let text =
            format!("{TITLE} {version} on {OS} {ARCH}\n\n{}\n\n{hint}\n\n{log}", self.work.whereabouts());
        match files::write_with_folder(&details_file(), text.as_bytes()) {
            Ok(()) => format!("The details are in:\n{}", details_file().display()),
            Err(problem) => format!("The details could not be kept.\n{problem}"),
        }
    }
}

/// Without a watcher the game still runs, and explains a failure on standard error.
fn start_a_watcher() -> Option<ChildStdin> {
    let mut command = Command::new(std::env::current_exe().ok()?);
    command.env(WATCHER_VARIABLE, "1").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    platform::start_without_a_new_console(&mut command);
    command.spawn().ok()?.stdin.take()
}

fn send(pipe: &mut Option<ChildStdin>, word: &LastWord) {
    if let (Some(pipe), Ok(line)) = (pipe, serde_json::to_string(word)) {
        writeln!(pipe, "{line}").ok();
    }
}

/// Tells the watcher, if `change` says that it has changed anything.
fn update(change: impl FnOnce(&mut Watcher) -> bool) {
    if let Some(watcher) = &mut *WATCHER.lock().unwrap_or_else(PoisonError::into_inner)
        && change(watcher)
    {
        let word =
            if watcher.is_dismissed { LastWord::Nothing } else { LastWord::Crash(watcher.report.clone()) };
        send(&mut watcher.pipe, &word);
    }
}

/// From now until [`dismiss`], any end of the game is a crash.
pub fn watch() {
    let watcher = Watcher { pipe: start_a_watcher(), report: Report::default(), is_dismissed: false };
    *WATCHER.lock().unwrap_or_else(PoisonError::into_inner) = Some(watcher);
    update(|_| true);
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        let advice = ADVICE.iter().find(|(sign, _)| message.contains(sign)).map(|(_, advice)| *advice);
        log(&format!("{panic}\n{}\n", Backtrace::force_capture()));
        // A thread with no name is a worker, whose failure the window notices and deals with.
        if advice.is_none() && std::thread::current().name().is_none() {
            update(|watcher| {
                complain(&format!("{panic}\n{}", watcher.report.write_details()));
                false
            });
        } else {
            fail(advice);
            std::process::exit(1);
        }
    }));
}

/// `eprintln!` would panic at a closed pipe.
fn complain(text: &str) {
    writeln!(std::io::stderr(), "error: {text}").ok();
}

/// The game is about to end, and not at the player's wish.
pub fn fail(advice: Option<&str>) {
    update(|watcher| {
        watcher.report.advice = advice.map(str::to_owned);
        watcher.is_dismissed = advice == Some(NO_DISPLAY);
        if watcher.is_dismissed {
            complain(NO_DISPLAY);
        } else {
            let whereabouts = watcher.report.work.whereabouts();
            let details = watcher.report.write_details();
            complain(&format!("{}\n{whereabouts}\n{details}", advice.unwrap_or(STOPPED)));
        }
        true
    });
}

/// The game is ending at the player's wish.
pub fn dismiss() {
    update(|watcher| !std::mem::replace(&mut watcher.is_dismissed, true));
}

pub fn note_open_work(work: OpenWork) {
    update(|watcher| std::mem::replace(&mut watcher.report.work, work.clone()) != work);
}

pub fn log(text: &str) {
    update(|watcher| {
        let has_room = watcher.report.log.len() < MOST_DETAIL_BYTES;
        if has_room {
            watcher.report.log += text;
        }
        has_room
    });
}

/// Shows in a box why a file could not be opened.
pub fn explain_refusal(problems: &Problems) {
    const MOST_LINES: usize = 8;
    let lines: Vec<_> = problems.0.iter().take(MOST_LINES).map(ToString::to_string).collect();
    let message = format!("That could not be opened.\n\n{}", lines.join("\n"));
    send(&mut start_a_watcher(), &LastWord::Refusal(message));
}

pub fn is_the_watcher() -> bool {
    std::env::var_os(WATCHER_VARIABLE).is_some()
}

/// The whole life of the watcher.
pub fn wait_and_explain() {
    let words =
        std::io::stdin().lines().map_while(Result::ok).filter_map(|line| serde_json::from_str(&line).ok());
    let message = match words.last() {
        None | Some(LastWord::Nothing) => return,
        Some(_) if platform::is_shutting_down() => return,
        Some(LastWord::Refusal(message)) => message,
        Some(LastWord::Crash(report)) => format!("{}\n\n{}", report.message(), report.write_details()),
    };
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title(TITLE)
        .set_description(message)
        .show();
}
