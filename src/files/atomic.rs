use std::io::Write;
use std::path::Path;
use std::{fs, io};

use super::Problem;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overwrite {
    Allow,
    Refuse,
}

/// Writes beside `path` and renames, so that a failure leaves the old file whole.
pub fn write_atomically(path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<(), Problem> {
    replace(path, bytes, overwrite).map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::AlreadyExists => "the file exists; give --force to overwrite it".into(),
            io::ErrorKind::NotFound => "cannot be written: its folder does not exist".into(),
            kind => format!("cannot be written: {kind}"),
        };
        Problem::new(path.display(), cause)
    })
}

/// The same, making the file's folder if need be.
pub fn write_with_folder(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    make_folder(path.parent().unwrap_or(path))?;
    write_atomically(path, bytes, Overwrite::Allow)
}

pub fn make_folder(folder: &Path) -> Result<(), Problem> {
    fs::create_dir_all(folder)
        .map_err(|error| Problem::new(folder.display(), format!("cannot be made: {}", error.kind())))
}

fn replace(path: &Path, bytes: &[u8], overwrite: Overwrite) -> io::Result<()> {
    // Renaming onto a link would replace the link and leave its target stale.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut file = tempfile::Builder::new()
        .make_in(folder.unwrap_or(Path::new(".")), |name| fs::File::create_new(name))?;
    file.write_all(bytes)?;
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    match overwrite {
        Overwrite::Allow => file.persist(&path)?,
        Overwrite::Refuse => file.persist_noclobber(&path)?,
    };
    Ok(())
}
