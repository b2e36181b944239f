//! The operating system's file dialogs, and opening a file in its usual program.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};

use bevy::tasks::block_on;
use bevy::winit::{EventLoopProxy, WINIT_WINDOWS, WinitUserEvent};

use super::crash;
use super::file_request::WantedFile;

/// How a file dialog ended.
pub enum FileDialogOutcome {
    File(PathBuf),
    Cancelled,
    /// This computer has no program that can show a file dialog.
    NoDialog,
}

/// The operating system's file dialogs and its opening of files. Tests supply a fake one.
pub trait Desktop {
    fn documents(&self) -> PathBuf;
    /// Opens a file dialog at `folder` without blocking. The outcome arrives later on the returned channel.
    fn choose(&self, title: &str, wanted: &WantedFile, folder: &Path) -> Receiver<FileDialogOutcome>;
    /// Opens a file or a folder in its usual program.
    fn open(&self, path: &Path) -> Result<(), String>;
}

/// The real operating system's file dialogs and file opening.
pub struct SystemDesktop {
    /// Wakes the window when a file dialog closes, since the window draws no frames while it has no input.
    pub event_loop: EventLoopProxy<WinitUserEvent>,
}

static HAS_NO_DIALOG: AtomicBool = AtomicBool::new(false);

impl Desktop for SystemDesktop {
    fn documents(&self) -> PathBuf {
        let Some(folders) = directories::UserDirs::new() else { return ".".into() };
        folders.document_dir().filter(|it| it.is_dir()).unwrap_or(folders.home_dir()).to_owned()
    }

    fn choose(&self, title: &str, wanted: &WantedFile, folder: &Path) -> Receiver<FileDialogOutcome> {
        let mut dialog = rfd::AsyncFileDialog::new().set_title(title).set_directory(folder);
        dialog = WINIT_WINDOWS.with_borrow(|all| {
            all.windows.values().fold(dialog, |dialog, window| dialog.set_parent(&**window))
        });
        if let WantedFile::Existing(kind) | WantedFile::New { kind, .. } = wanted {
            dialog = dialog.add_filter(kind.label, &kind.extensions());
        }
        HAS_NO_DIALOG.store(false, Ordering::Relaxed);
        let choosing: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match wanted {
            WantedFile::Existing(_) => Box::pin(dialog.add_filter("All files", &["*"]).pick_file()),
            WantedFile::New { kind, name } => {
                Box::pin(dialog.set_file_name(kind.file_name(name)).save_file())
            }
            WantedFile::Folder { .. } => Box::pin(dialog.pick_folder()),
        };
        let (sender, receiver) = channel();
        let event_loop = self.event_loop.clone();
        std::thread::spawn(move || {
            let choice = match block_on(choosing) {
                Some(file) => FileDialogOutcome::File(file.into()),
                None if HAS_NO_DIALOG.load(Ordering::Relaxed) => FileDialogOutcome::NoDialog,
                None => FileDialogOutcome::Cancelled,
            };
            sender.send(choice).ok();
            event_loop.send_event(WinitUserEvent::WakeUp).ok();
        });
        receiver
    }

    fn open(&self, path: &Path) -> Result<(), String> {
        opener::open(path).map_err(|error| format!("No program could open {}: {error}.", path.display()))
    }
}

/// The writer for errors that Bevy and other libraries log, which adds them to the crash report.
pub struct ErrorLog;

impl Write for ErrorLog {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let line = String::from_utf8_lossy(bytes);
        // rfd returns `None` both for Cancel and when it cannot show a dialog. Only this log line, about zenity,
        // its last resort, tells the two apart.
        if line.contains("with zenity") {
            HAS_NO_DIALOG.store(true, Ordering::Relaxed);
        }
        crash::log(&line);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
