//! Locking a file against other copies of this program.

use std::fs::File;
use std::io;
use std::path::Path;

/// A lock that is held from reading a file until replacing it, so that two programs take turns and neither
/// program's change is lost. The lock works whichever user runs the program, and from whichever folder.
pub struct FileLock {
    _file: Option<File>,
}

impl FileLock {
    /// Waits until the file at `path` can be locked. Where locking is impossible, as on a read-only disk,
    /// this returns without a lock.
    pub fn on(path: &Path) -> Self {
        Self { _file: take(path).ok() }
    }
}

/// Locks the folder that holds `path`, since the file itself is replaced by a rename and would lose its lock.
#[cfg(unix)]
fn take(path: &Path) -> io::Result<File> {
    let path = path.canonicalize().unwrap_or_else(|_| super::full_path(path));
    let folder = File::open(path.parent().unwrap_or(&path))?;
    folder.lock().map(|()| folder)
}

/// Windows cannot lock a folder, so this opens a lock file beside `path`, which Windows deletes when it is
/// closed.
#[cfg(windows)]
fn take(path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    use super::in_use::{ACCESS_DENIED, SHARING_VIOLATION, is_windows_error};

    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    /// How often to retry when access is denied. Access is denied briefly while the previous lock file is
    /// deleted, and permanently in a read-only folder.
    const MOST_DENIALS: u32 = 20;
    let mut beside = path.canonicalize()?.into_os_string();
    beside.push(".lock");
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    let mut denials = 0;
    loop {
        match options.open(&beside) {
            Err(error) if is_windows_error(&error, &[SHARING_VIOLATION]) => denials = 0,
            Err(error) if is_windows_error(&error, &[ACCESS_DENIED]) && denials < MOST_DENIALS => {
                denials += 1
            }
            result => return result,
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}
