//! Waiting for a file that another program has open. Windows will not replace such a file, and sometimes will
//! not read it.

use std::io;
use std::time::Duration;

pub const IN_USE: &str =
    "another program has it open, such as a spreadsheet or a PDF viewer. Close it there, and try again";

pub const ACCESS_DENIED: i32 = 5;
pub const SHARING_VIOLATION: i32 = 32;
pub const LOCK_VIOLATION: i32 = 33;

/// The pauses between attempts on a busy file. An antivirus or an indexer lets go of a file within a second
/// or two.
const PAUSES_MS: [u64; 8] = [10, 20, 40, 80, 160, 320, 640, 1280];

pub fn is_windows_error(error: &io::Error, codes: &[i32]) -> bool {
    cfg!(windows) && error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// Calls `attempt` again and again for a few seconds, for as long as it fails because the file is in use.
pub fn retry<T>(
    is_in_use: fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    for pause in PAUSES_MS {
        match attempt() {
            Err(error) if is_in_use(&error) => std::thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind::{NotFound, ResourceBusy};

    use super::*;

    /// The result of retrying an operation that first fails with each of `failures`, and the number of
    /// attempts made.
    fn after(failures: &[io::ErrorKind]) -> (Result<(), io::ErrorKind>, usize) {
        let mut tries = 0;
        let result = retry(
            |error| error.kind() == ResourceBusy,
            || {
                tries += 1;
                failures.get(tries - 1).map_or(Ok(()), |&kind| Err(kind.into()))
            },
        );
        (result.map_err(|error| error.kind()), tries)
    }

    #[test]
    fn only_a_file_in_use_is_waited_for_and_not_for_ever() {
        assert_eq!(after(&[ResourceBusy; 3]), (Ok(()), 4));
        assert_eq!(after(&[NotFound]), (Err(NotFound), 1));
        assert_eq!(after(&[ResourceBusy; 100]), (Err(ResourceBusy), PAUSES_MS.len() + 1));
    }
}
