use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

/// Held from reading a file to replacing it, so that two commands at once take turns and neither's change is lost.
pub struct Lock {
    _file: Option<File>,
}

impl Lock {
    /// The lock is on a stand-in, because the file itself is replaced by a rename.
    /// Where there can be no lock, the command still runs.
    pub fn on(path: &Path) -> Self {
        let mut hasher = DefaultHasher::new();
        path.canonicalize().as_deref().unwrap_or(path).hash(&mut hasher);
        let stand_in = std::env::temp_dir().join(format!("musket-{:016x}.lock", hasher.finish()));
        let file = File::create_new(&stand_in).or_else(|_| File::open(&stand_in));
        Self { _file: file.ok().filter(|file| file.lock().is_ok()) }
    }
}
