//! Telling the player why the game has crashed, and where their work is saved.
//!
//! A fault in a graphics driver kills the game before it can show a message. So the game starts a watcher, which
//! is a second process of this program, and sends it the message to show in case of a crash. The watcher shows
//! the last message that it received when the pipe from the game closes.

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

/// Phrases in Bevy's panic messages that show what the computer lacks, each with advice for the player.
const ADVICE: [(&str, &str); 6] = [
    ("Unable to find a GPU", NO_DRIVER),
    ("Failed to create wgpu surface", NO_DRIVER),
    ("RequestDeviceError", NO_DRIVER),
    ("libxkbcommon", NO_LIBRARY),
    ("LibraryOpenError", NO_LIBRARY),
    ("Failed to build event loop", NO_DISPLAY),
];

/// The files of the campaign or map that is open, for a crash message to name. Some may not be written yet.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum FilePathsForCrashMessage {
    #[default]
    Nothing,
    Campaign(Vec<PathBuf>),
    Drawing(Vec<PathBuf>),
}

/// The message that the crash watcher is to show if the game exits now.
#[derive(Serialize, Deserialize)]
enum CrashBoxMessage {
    Nothing,
    Refusal(String),
    Crash(CrashReport),
}

/// What is known about a crash: its likely cause, the files that were open, and the error log.
#[derive(Clone, Default, Serialize, Deserialize)]
struct CrashReport {
    /// Advice for the player, if the crash came from a missing driver, library or display.
    advice: Option<String>,
    work: FilePathsForCrashMessage,
    /// The logged errors and panics, with backtraces, for a developer to read.
    log: String,
}

/// The game's connection to the process that watches it for crashes, and the report to send there.
struct CrashWatcherConnection {
    pipe: Option<ChildStdin>,
    report: CrashReport,
    is_dismissed: bool,
}

static WATCHER: Mutex<Option<CrashWatcherConnection>> = Mutex::new(None);

pub fn details_file() -> PathBuf {
    files::full_path(&folders::home().join("crash.txt"))
}

impl FilePathsForCrashMessage {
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

impl CrashReport {
    fn message(&self) -> String {
        let cause =
            self.advice.as_ref().map_or(STOPPED.into(), |advice| format!("The game cannot start: {advice}"));
        format!("{cause}\n\n{}", self.work.whereabouts())
    }

    /// Writes the report to `crash.txt`, and returns a sentence that tells the player where that file is.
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

/// Starts the watcher process and returns the pipe to it. If that fails, crashes are explained only on stderr.
fn start_a_watcher() -> Option<ChildStdin> {
    let mut command = Command::new(std::env::current_exe().ok()?);
    command.env(WATCHER_VARIABLE, "1").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    platform::start_without_a_new_console(&mut command);
    command.spawn().ok()?.stdin.take()
}

fn send(pipe: &mut Option<ChildStdin>, message: &CrashBoxMessage) {
    if let (Some(pipe), Ok(line)) = (pipe, serde_json::to_string(message)) {
        writeln!(pipe, "{line}").ok();
    }
}

/// Applies `change` to the crash report, and sends the report to the watcher if `change` returns `true`.
fn update(change: impl FnOnce(&mut CrashWatcherConnection) -> bool) {
    if let Some(watcher) = &mut *WATCHER.lock().unwrap_or_else(PoisonError::into_inner)
        && change(watcher)
    {
        let message = if watcher.is_dismissed {
            CrashBoxMessage::Nothing
        } else {
            CrashBoxMessage::Crash(watcher.report.clone())
        };
        send(&mut watcher.pipe, &message);
    }
}

/// Starts the crash watcher. From now until [`dismiss`] is called, any exit of the game is reported as a crash.
pub fn watch() {
    let watcher = CrashWatcherConnection {
        pipe: start_a_watcher(),
        report: CrashReport::default(),
        is_dismissed: false,
    };
    *WATCHER.lock().unwrap_or_else(PoisonError::into_inner) = Some(watcher);
    update(|_| true);
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        let advice = ADVICE.iter().find(|(sign, _)| message.contains(sign)).map(|(_, advice)| *advice);
        log(&format!("{panic}\n{}\n", Backtrace::force_capture()));
        // Unnamed threads are workers. The window notices their failures and carries on, so the game does not exit.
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

/// Prints an error on stderr. `eprintln!` is avoided because it panics if stderr is a closed pipe.
fn complain(text: &str) {
    writeln!(std::io::stderr(), "error: {text}").ok();
}

/// Reports that the game is about to exit because of an error, with any advice for the player.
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

/// Tells the watcher that the game is exiting normally, so that no crash is reported.
pub fn dismiss() {
    update(|watcher| {
        let was_watching = !watcher.is_dismissed;
        watcher.is_dismissed = true;
        was_watching
    });
}

pub fn note_open_work(work: FilePathsForCrashMessage) {
    update(|watcher| {
        let is_new = watcher.report.work != work;
        watcher.report.work = work;
        is_new
    });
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

/// Shows a system message box that says why a file could not be opened.
pub fn explain_refusal(problems: &Problems) {
    const MOST_LINES: usize = 8;
    let lines: Vec<_> = problems.0.iter().take(MOST_LINES).map(ToString::to_string).collect();
    let message = format!("That could not be opened.\n\n{}", lines.join("\n"));
    send(&mut start_a_watcher(), &CrashBoxMessage::Refusal(message));
}

pub fn is_the_watcher() -> bool {
    std::env::var_os(WATCHER_VARIABLE).is_some()
}

/// The watcher process's main function: waits for the game to exit, then shows any message that the game left.
pub fn wait_and_explain() {
    let messages =
        std::io::stdin().lines().map_while(Result::ok).filter_map(|line| serde_json::from_str(&line).ok());
    let message = match messages.last() {
        None | Some(CrashBoxMessage::Nothing) => return,
        Some(_) if platform::is_shutting_down() => return,
        Some(CrashBoxMessage::Refusal(message)) => message,
        Some(CrashBoxMessage::Crash(report)) => format!("{}\n\n{}", report.message(), report.write_details()),
    };
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title(TITLE)
        .set_description(message)
        .show();
}
