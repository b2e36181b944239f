//! A save that a command reads, changes and writes back.

use std::path::Path;

use crate::campaign::{SaveFile, folders};
use crate::files::{Lock, Problem, Problems, TrackedFile};
use crate::rules::Game;

/// Other commands, and windows, wait for their turn until it is dropped.
pub struct OpenSave {
    pub game: Game,
    pub file: SaveFile,
    lock: Lock,
}

impl OpenSave {
    pub fn read(path: &Path) -> Result<Self, Problems> {
        let lock = Lock::on(path);
        let (game, file) = Game::open(path)?;
        let save = Self::new(game, file, lock);
        // While it can still be told which save it was moved or copied from. `resolve` tells of any failure.
        save.file.earlier().inherit(&*save.game).ok();
        Ok(save)
    }

    /// `may_replace` is asked, with the lock held, only if there is a file at `path`.
    pub fn create(
        game: Game,
        path: &Path,
        may_replace: impl FnOnce() -> Result<(), &'static str>,
    ) -> Result<Self, Problem> {
        let lock = Lock::on(path);
        let file = if path.exists() {
            may_replace().map_err(|cause| Problem::new(path.display(), cause))?;
            TrackedFile::as_it_is(path)
        } else {
            TrackedFile::absent(path)
        };
        let mut save = Self::new(game, file, lock);
        save.write().map(|()| save)
    }

    fn new(game: Game, file: TrackedFile, lock: Lock) -> Self {
        Self { file: SaveFile::new(file, game.name(), &folders::home()), game, lock }
    }

    pub fn write(&mut self) -> Result<(), Problem> {
        self.file.write_under(&self.lock, &self.game.to_save()).map_err(|why| why.problem(self.file.path()))
    }
}
