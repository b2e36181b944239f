use std::fs::File;
use std::io;
use std::path::Path;

/// Held from reading a file to replacing it, so that two programs take turns and neither's change is lost.
/// It depends only on the file, and not on who runs the program or with what folders.
pub struct Lock {
    _file: Option<File>,
}

impl Lock {
    /// Waits for its turn. Where there can be no lock, as on a read-only disk, it goes on without one.
    pub fn on(path: &Path) -> Self {
        Self { _file: take(path).ok() }
    }
}

/// The lock is on its folder, since the file itself is replaced by a rename.
#[cfg(unix)]
fn take(path: &Path) -> io::Result<File> {
    let path = path.canonicalize().unwrap_or_else(|_| super::full_path(path));
    let folder = File::open(path.parent().unwrap_or(&path))?;
    folder.lock().map(|()| folder)
}

/// Windows cannot lock a folder, so the lock is a file beside this one, which goes when it is closed.
#[cfg(windows)]
fn take(path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    use super::in_use::{ACCESS_DENIED, SHARING_VIOLATION, is_windows_error};

    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    /// Access is denied for a moment while the last lock is deleted, and for ever in a read-only folder.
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
